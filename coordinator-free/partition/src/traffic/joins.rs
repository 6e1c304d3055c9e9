//! Which joins hold whenever they are reached. The engine tells that from the structure alone, never from probabilities.

use staffel_bpel::model::ActivityKind;

use crate::tree::Tree;

/// By node.
pub fn certain(tree: &Tree) -> Vec<bool> {
    let links = tree.process.declarations.links.len();
    let (mut flows, mut targets) = (vec![0; links], vec![None; links]);
    for node in tree.nodes() {
        if let Some(ActivityKind::Flow { links, .. }) = tree.kind(node) {
            links.iter().for_each(|link| flows[link.0 as usize] = node);
        }
        let plain = tree.targets(node).filter(|targets| targets.join_condition.is_none());
        plain.into_iter().flat_map(|it| &it.links).for_each(|link| targets[link.0 as usize] = Some(node));
    }
    // By link, how many things could make it false; by node, the links that are false if its join is.
    let (mut doubts, mut dependent) = (vec![0; links], vec![Vec::new(); tree.nodes().len()]);
    for (node, source) in tree.nodes().flat_map(|node| tree.sources(node).iter().map(move |it| (node, it))) {
        let link = source.link.0 as usize;
        let left = || tree.around(node).take_while(|outer| *outer != flows[link]);
        doubts[link] = usize::from(source.transition_condition.is_some() || left().any(|it| may_leave_out(tree, it)));
        for joining in left().chain([node]).filter(|it| tree.targets(*it).is_some()) {
            doubts[link] += 1;
            dependent[joining].push(link);
        }
    }
    let mut true_links: Vec<_> = (0..links).filter(|link| doubts[*link] == 0).collect();
    let mut certain = vec![false; tree.nodes().len()];
    while let Some(link) = true_links.pop() {
        let Some(target) = targets[link] else { continue };
        certain[target] = true;
        for link in std::mem::take(&mut dependent[target]) {
            doubts[link] -= 1;
            true_links.extend((doubts[link] == 0).then_some(link));
        }
    }
    certain
}

/// Whether it can complete without some activity inside it having done so.
fn may_leave_out(tree: &Tree, node: usize) -> bool {
    match tree.kind(node) {
        Some(ActivityKind::If { .. }) => true,
        Some(ActivityKind::Pick { .. }) => tree.inner(node).nth(1).is_some(),
        _ => tree.scope(node).is_some(),
    }
}
