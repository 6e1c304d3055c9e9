use staffel_xml::{NoHost, Node, NodeId, NodeKind, Tree, Value, XML_DEPTH_MAX, XPath};

enum Edit<'a> {
    Content(&'a str),
    Element(&'a str),
    Text(&'a str),
}

fn select(tree: &Tree, path: &str) -> Vec<NodeId> {
    let Ok(Value::Nodes(nodes)) = XPath::new(path, vec![]).evaluate(Some(tree), &NoHost) else { panic!("{path}") };
    nodes.iter().map(|selected| selected.id).collect()
}

/// Names and values, free of prefixes. It also checks the links to parents.
fn outline(node: Node) -> String {
    let members = node.attributes().chain(node.elements());
    let members: String = members.inspect(|it| assert_eq!(it.parent().unwrap().id(), node.id())).map(outline).collect();
    format!("({} {:?} {members})", node.name(), node.text())
}

#[track_caller]
fn check(before: &str, path: &str, edit: Edit, after: &str) {
    let mut tree = Tree::parse(before).unwrap();
    let (clone, target) = (tree.clone(), select(&tree, path)[0]);
    match edit {
        Edit::Content(source) => tree.replace_element(target, Tree::parse(source).unwrap().root(), false),
        Edit::Element(source) => tree.replace_element(target, Tree::parse(source).unwrap().root(), true),
        Edit::Text(text) => tree.replace_text(target, text),
    }
    assert_eq!(tree.to_xml().replace('"', "'"), after);
    assert_eq!(outline(tree.root()), outline(Tree::parse(after).unwrap().root()));
    assert_eq!(clone.to_xml().replace('"', "'"), before);
}

#[test]
fn elements() {
    let before = "<a><b x='1'><c/></b><d/></a>";
    check(before, "b", Edit::Content("<s y='2'>t<e/><f/></s>"), "<a><b y='2'>t<e/><f/></b><d/></a>");
    check(before, "b", Edit::Element("<s/>"), "<a><s/><d/></a>");
    check(before, ".", Edit::Content("<s>1</s>"), "<a>1</a>");
    check(before, ".", Edit::Element("<s>1</s>"), "<s>1</s>");
}

#[test]
fn namespaces_keep_their_meaning() {
    check("<a xmlns='u'/>", ".", Edit::Content("<s xmlns='v'>1</s>"), "<a xmlns='u'>1</a>");
    check("<a xmlns='u'/>", ".", Edit::Content("<s><b/></s>"), "<ns1:a xmlns:ns1='u'><b/></ns1:a>");
    check("<a/>", ".", Edit::Content("<s xmlns='v'><b/></s>"), "<a><b xmlns='v'/></a>");
    check("<a xmlns='u'><b/></a>", "*", Edit::Element("<s/>"), "<a xmlns='u'><s xmlns=''/></a>");
    check(
        "<p:a xmlns:p='u'><p:b/></p:a>",
        "*",
        Edit::Content("<s xmlns:p='v' type='p:int'/>"),
        "<p:a xmlns:p='u'><ns1:b xmlns:p='v' xmlns:ns1='u' type='p:int'/></p:a>",
    );
}

#[test]
fn text() {
    let before = "<a><b x='1'>t<c/></b>u</a>";
    check(before, "b", Edit::Text("<\0"), "<a><b x='1'>&lt;\u{fffd}</b>u</a>");
    check(before, "b", Edit::Text(""), "<a><b x='1'/>u</a>");
    check(before, "b/c", Edit::Text("v"), "<a><b x='1'>t<c>v</c></b>u</a>");
    check(before, "b/@x", Edit::Text("\t"), "<a><b x='&#9;'>t<c/></b>u</a>");
    check(before, "b/text()", Edit::Text("v"), "<a><b x='1'>v<c/></b>u</a>");
    check(before, "b/text()", Edit::Text(""), "<a><b x='1'><c/></b>u</a>");
    let xsi = "xmlns:i='http://www.w3.org/2001/XMLSchema-instance'";
    check(&format!("<a {xsi} i:nil='true' x='1'/>"), ".", Edit::Text("v"), &format!("<a {xsi} x='1'>v</a>"));
}

#[test]
fn random_edits_agree_with_the_text() {
    let sources = [
        "<a xmlns='u' x='1'><b>t</b><c xmlns=''><d/>u</c></a>",
        "<p:a xmlns:p='v' p:x='2'><p:b xmlns:p='u' p:y='3'/><!--c--><e/></p:a>",
        "<ns1:a xmlns:ns1='w' xmlns='v'><b><c/><c>t</c></b></ns1:a>",
    ]
    .map(|text| Tree::parse(text).unwrap());
    let mut seed = 1u64;
    let mut below = |bound: usize| {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (seed >> 33) as usize % bound
    };
    let mut tree = sources[0].clone();
    for round in 0..1500 {
        let targets = select(&tree, "/*//node() | /*//@*");
        let target = if targets.is_empty() { NodeId::ROOT } else { targets[below(targets.len())] };
        if tree.node(target).kind() == NodeKind::Element && below(3) > 0 || targets.len() < 4 {
            let target = if targets.len() < 4 { NodeId::ROOT } else { target };
            let (source, rename) = (sources[below(3)].root(), below(2) == 0);
            let name = if rename { source.name() } else { tree.node(target).name() };
            tree.replace_element(target, source, rename);
            let expected = outline(source).replacen(&source.name().to_string(), &name.to_string(), 1);
            assert_eq!(outline(tree.node(target)), expected, "round {round}");
        } else {
            tree.replace_text(target, &"x".repeat(below(3) * 100));
        }
        assert_eq!(outline(tree.root()), outline(Tree::parse(&tree.to_xml()).unwrap().root()), "round {round}");
    }
}

#[test]
fn a_tree_that_is_not_shared_is_edited_in_place() {
    let mut tree = Tree::parse("<a><b>kept</b><c x='old'/></a>").unwrap();
    let address = |tree: &Tree| tree.root().elements().next().unwrap().text().as_ptr();
    let (before, target) = (address(&tree), tree.root().elements().nth(1).unwrap().id());
    tree.replace_text(target, "new");
    assert_eq!((address(&tree), tree.to_xml().as_str()), (before, r#"<a><b>kept</b><c x="old">new</c></a>"#));
}

#[test]
fn a_tree_that_edits_made_too_deep_is_noticed_and_still_usable() {
    let wrapper = Tree::parse("<a><a/></a>").unwrap();
    let inner = wrapper.root().elements().next().unwrap().id();
    let mut tree = Tree::parse("<a/>").unwrap();
    for depth in 2..=2 * XML_DEPTH_MAX {
        assert_eq!(wrapper.has_room_for(inner, tree.root()), depth <= XML_DEPTH_MAX);
        let source = std::mem::replace(&mut tree, wrapper.clone());
        tree.replace_element(inner, source.root(), false);
    }
    let stored: Tree = rmp_serde::from_slice(&rmp_serde::to_vec(&tree).unwrap()).unwrap();
    assert_eq!(select(&stored, "//a").len(), 2 * XML_DEPTH_MAX);
    let mut json = Vec::new();
    staffel_xml::Shapes::default().write_json(stored.root(), None, &mut json);
    assert_eq!(json.iter().filter(|&&byte| byte == b'{').count(), XML_DEPTH_MAX);
}
