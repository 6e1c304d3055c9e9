use staffel_xml::{Call, EvalError, Host, NoHost, QName, Selected, Tree, Value, XPath};

fn xpath(source: &str) -> XPath {
    XPath::new(source, vec![("p".into(), "urn:p".into()), (String::new(), "urn:ignored".into())])
}

fn document() -> Tree {
    Tree::parse(include_str!("xpath.xml")).unwrap()
}

struct Variables<'a> {
    expression: &'a XPath,
    tree: Tree,
}

impl Host for Variables<'_> {
    type Error = String;

    fn variable(&self, index: usize) -> Result<Value, String> {
        match self.expression.variables()[index].as_str() {
            "v.part" | "copy" => Ok(Value::Nodes(vec![Selected::root(self.tree.clone())])),
            "other" => Ok(Value::Nodes(vec![Selected::root(Tree::parse("<o><n>2</n></o>").unwrap())])),
            "two" => Ok(Value::Number(2.0)),
            "yes" => Ok(Value::Boolean(true)),
            name => Err(format!("{name} is unset")),
        }
    }

    fn call(&self, name: &QName, arguments: &[Value]) -> Result<Value, String> {
        match name.local.as_str() {
            "query" => xpath(&arguments[0].string()).evaluate(Some(&self.tree), &NoHost).map_err(|it| it.to_string()),
            _ => Err(format!("no {name}")),
        }
    }
}

#[track_caller]
fn check<'a>(context: Option<&Tree>, cases: impl IntoIterator<Item = (&'a str, &'a str)>) {
    let mut failures = Vec::new();
    for (source, expected) in cases {
        let expression = xpath(source);
        let actual = match expression.evaluate(context, &Variables { expression: &expression, tree: document() }) {
            Ok(Value::Nodes(nodes)) => {
                format!("[{}]", nodes.iter().map(|it| it.node().text()).collect::<Vec<_>>().join(", "))
            }
            Ok(Value::String(text)) => format!("'{text}'"),
            Ok(other) => other.string(),
            Err(EvalError::Expression(message)) => format!("!{message}"),
            Err(EvalError::Host(message)) => format!("host: {message}"),
        };
        if actual != expected {
            failures.push(format!("{source} => {actual}, not {expected}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_language() {
    let cases = include_str!("xpath.txt").lines().filter(|line| !line.starts_with('#'));
    check(Some(&document()), cases.map(|line| line.split_once(" => ").unwrap()));
}

#[test]
fn variables_and_extension_functions() {
    check(
        None,
        [
            ("$two", "2"),
            ("$v.part/g/h", "[x, y, z]"),
            ("$v.part/g/@k", "[a, b]"),
            ("$v.part/n[$two]", "[2]"),
            ("$v.part/n[. = $other/n]", "[2]"),
            ("$two = 2 = $yes", "true"),
            ("$two * $two - $two div $two", "3"),
            ("$other/n | $v.part/n[1]", "[2, 1]"),
            ("count($v.part | $v.part)", "1"),
            ("count($v.part | $copy)", "2"),
            ("false() and $unset", "false"),
            ("$v.part/none[$unset]", "[]"),
            ("$yes and $unset", "host: unset is unset"),
            ("$unset/a", "host: unset is unset"),
            ("p:query('g[2]')/h", "[z]"),
            ("p:query('count(n)') + 1", "4"),
            ("p:other()", "host: no {urn:p}other"),
            ("$two/a", "!only a node-set can be followed by `/`, not a string, number or boolean"),
            ("a", "!there is no context node here; start the path with a variable"),
            ("string()", "!there is no context node here; start the path with a variable"),
            (" ", "!the expression is empty"),
        ],
    );
}

#[test]
fn long_and_deep_expressions_do_not_overflow_the_stack() {
    let sum = |terms: usize| vec!["1"; terms].join(" + ");
    let nested = |open: &str, close: &str, depth| format!("{}1{}", open.repeat(depth), close.repeat(depth));
    let too_deep = "!the expression is nested too deeply";
    check(
        Some(&document()),
        [
            (&*sum(250), "250"),
            (&*format!("count({})", nested("self::*[", "]", 22)), "1"),
            (&*nested("number(", ")", 47), "1"),
            (&*nested("true() = (", ")", 46), "true"),
            (&*format!("{}1 or $unset", "0 or ".repeat(200)), "true"),
            (&*nested("number(", ")", 80), too_deep),
            (&*sum(10_000), too_deep),
            (&*nested("(", ")", 10_000), too_deep),
        ],
    );
}

#[test]
fn what_an_expression_uses() {
    for (source, variables, needs_context, leading) in [
        ("$a.b/c[$d = .]/e", "a.b d", false, Some("a.b")),
        ("($a/b)[1]", "a", false, Some("a")),
        ("$a", "a", false, Some("a")),
        ("$b + $a + $b", "b a", false, None),
        ("$a | $b", "a b", false, None),
        ("a[$b]", "b", true, None),
        ("/", "", true, None),
        ("position()", "", true, None),
        ("string()", "", true, None),
        ("string($a/.)", "a", false, None),
    ] {
        let stored: XPath = rmp_serde::from_slice(&rmp_serde::to_vec(&xpath(source)).unwrap()).unwrap();
        let actual = (stored.variables().join(" "), stored.needs_context(), stored.leading_variable());
        assert_eq!(actual, (variables.into(), needs_context, leading), "{source}");
    }
    let call = Call { name: QName::new("urn:p", "f"), arguments: vec![Some("a".into()), None] };
    assert_eq!(xpath("1 + p:f('a', $b)").calls(), [call]);
}

#[test]
fn a_selection_points_into_the_tree_that_the_host_gave() {
    for source in ["$v.part/g/@p:k", "$v.part/g[2]/@p:k"] {
        let expression = xpath(source);
        let host = Variables { expression: &expression, tree: document() };
        let Ok(Value::Nodes(nodes)) = expression.evaluate(None, &host) else { panic!("{source}") };
        assert!(nodes[0].tree.is_same(&host.tree));
        assert_eq!(host.tree.node(nodes[0].id).name(), QName::new("urn:p", "k"));
    }
}

#[test]
fn an_expression_outlives_the_cache_and_crosses_threads() {
    let (kept, tree) = (xpath("count(g/h)"), document());
    let count = |expression: &XPath| expression.evaluate(Some(&tree), &NoHost).unwrap().number();
    assert_eq!(count(&kept), 3.0);
    for number in 0..5000 {
        assert_eq!(count(&xpath(&format!("count(n{number})"))), 0.0);
    }
    assert_eq!(count(&kept), 3.0);
    assert_eq!(std::thread::scope(|scope| scope.spawn(|| count(&kept)).join().unwrap()), 3.0);
}
