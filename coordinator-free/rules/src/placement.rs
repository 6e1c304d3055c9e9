//! Which queues must stay together, and where each lives.

use std::collections::BTreeMap;

use crate::{Application, Kind, Queue, key_of};

/// Queues that share slices, or whose rules read them. No rule outside it reads its messages.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fragment {
    pub queues: Vec<usize>,
    pub has_slices: bool,
    /// Why several domains cannot share its messages by their key, if that is so.
    pub obstacle: Option<String>,
}

impl Application {
    /// Queues of replies are in none.
    pub fn fragments(&self) -> Vec<Fragment> {
        let mut groups = Vec::from_iter(0..self.queues.len());
        for (index, slicing) in self.slicings.iter().enumerate() {
            let readers = (0..self.queues.len()).filter(|queue| self.queues[*queue].reads.contains(&index));
            let joined = Vec::from_iter(slicing.sources.iter().map(|(it, _)| *it).chain(readers).map(|it| groups[it]));
            let least = joined.iter().copied().min().expect("a slicing has a queue");
            groups.iter_mut().filter(|group| joined.contains(group)).for_each(|group| *group = least);
        }
        let mut members = BTreeMap::<_, Vec<_>>::new();
        let placed = groups.into_iter().enumerate().filter(|(index, _)| self.queues[*index].kind != Kind::Reply);
        placed.for_each(|(index, group)| members.entry(group).or_default().push(index));
        let obstacle = |index: &usize| match &self.queues[*index] {
            Queue { name, kind: Kind::ToProcess(_), .. } => {
                Some(format!("`{name}` stays with the service that it calls"))
            }
            Queue { name, split_key, .. } => split_key.as_ref().err().map(|why| format!("`{name}` {why}")),
        };
        let fragments = members.into_values().map(|queues| Fragment {
            has_slices: queues.iter().any(|index| self.slicings_of(*index).next().is_some()),
            obstacle: queues.iter().find_map(obstacle),
            queues,
        });
        fragments.collect()
    }

    /// `named` has the homes that a placement gives, and `offered` the domain of a service. A fragment for which neither
    /// says anything lives in the first domain.
    pub fn homes(
        &self,
        named: &BTreeMap<String, Vec<u32>>,
        offered: impl Fn(&str) -> Option<u32>,
    ) -> Result<Vec<Vec<u32>>, Vec<String>> {
        let (mut homes, mut problems) = (vec![vec![0]; self.queues.len()], Vec::new());
        for name in named.keys() {
            match self.queue(name).map(|index| &self.queues[index].kind) {
                None => problems.push(format!("the bundle has no queue `{name}`")),
                Some(Kind::Reply) => problems.push(format!("`{name}` takes no place: a reply goes to its caller")),
                Some(_) => {}
            }
        }
        for Fragment { queues, obstacle, .. } in self.fragments() {
            let mut wishes = Vec::new();
            for Queue { name, kind, .. } in queues.iter().map(|index| &self.queues[*index]) {
                wishes.extend(named.get(name).map(|homes| (format!("the queue `{name}`"), homes.clone())));
                if let Kind::ToProcess(operation) = kind {
                    let what = format!("the service `{}`, which `{name}` calls", operation.service);
                    wishes.extend(offered(&operation.service).map(|home| (what, vec![home])));
                }
            }
            let Some((first, wished)) = wishes.first() else { continue };
            if let Some((other, _)) = wishes.iter().find(|(_, homes)| homes != wished) {
                problems.push(format!("{first} must live with {other}"));
            } else if wished.is_empty() {
                problems.push(format!("{first} is placed in no domain"));
            } else if let Some(obstacle) = obstacle.filter(|_| wished.len() > 1) {
                problems.push(format!("{first} cannot be split: {obstacle}"));
            }
            queues.into_iter().for_each(|index| homes[index].clone_from(wished));
        }
        if problems.is_empty() { Ok(homes) } else { Err(problems) }
    }
}

impl Queue {
    pub fn home_of_key(&self, key: &str) -> u32 {
        match self.homes[..] {
            [only] => only,
            ref homes => homes[(key_of([key]) as u64 % homes.len() as u64) as usize],
        }
    }
}
