use jiff::Timestamp;
use staffel_xml::{EvalError, Host, Language, LastStep, NodeKind, QName, Selected, Tree, Value, XPath};

const ORDER: &str = r#"<order xmlns:p="urn:p" id="9007199254740993"><item n="10">pear</item><item n="9">fig</item>
<item n="10">apple</item><p:due>2030-01-31</p:due></order>"#;
/// The name, type and text of each.
const SIMPLE: [(&str, &str, &str); 6] = [
    ("n", "int", "2"),
    ("s", "string", "12"),
    ("no", "boolean", "false"),
    ("day", "date", "2030-01-01"),
    ("blank", "date", ""),
    ("long", "long", "9007199254740993"),
];

pub fn expression(language: Language, source: &str) -> XPath {
    let namespaces = [
        ("p", "urn:p"),
        ("xsd", "http://www.w3.org/2001/XMLSchema"),
        ("xdt", "http://www.w3.org/2003/11/xpath-datatypes"),
        ("saxon", "http://saxon.sf.net/"),
    ];
    XPath::in_language(language, source, namespaces.map(|(prefix, name)| (prefix.into(), name.into())).into())
}

struct Variables<'a>(&'a XPath, Tree);

impl Variables<'_> {
    fn simple(&self, index: usize) -> Option<&(&str, &str, &str)> {
        SIMPLE.iter().find(|(name, ..)| *name == self.0.variables()[index])
    }
}

impl Host for Variables<'_> {
    type Error = String;

    fn variable(&self, index: usize) -> Result<Value, String> {
        let tree = match (self.0.variables()[index].as_str(), self.simple(index)) {
            (name, Some((.., text))) => Tree::element(&QName::new("", name), text),
            ("v.part", _) => self.1.clone(),
            (name, _) => return Err(format!("{name} is unset")),
        };
        Ok(Value::Nodes(vec![Selected::root(tree)]))
    }

    fn call(&self, name: &QName, arguments: &[Value]) -> Result<Value, String> {
        Ok(Value::String(format!("{name}({})", arguments.iter().map(Value::string).collect::<Vec<_>>().join(" "))))
    }

    fn simple_type(&self, index: usize) -> Option<&str> {
        self.simple(index).map(|(_, name, _)| *name)
    }

    fn now(&self) -> Option<Timestamp> {
        "2031-02-03T04:05:06Z".parse().ok()
    }
}

/// Each line is `source => result`. An error begins with `!`, and may be given in part.
#[track_caller]
pub fn check(language: Language, cases: &str) {
    let mut failures = Vec::new();
    for (source, expected) in
        cases.lines().filter(|line| !line.starts_with('#')).map(|it| it.split_once(" => ").unwrap())
    {
        let stored = rmp_serde::to_vec(&expression(language, source)).unwrap();
        let expression: XPath = rmp_serde::from_slice(&stored).unwrap();
        let show = |it: &Selected| match it.node().kind() {
            NodeKind::Element => it.node().to_tree().to_xml().replace(r#" xmlns:p="urn:p""#, ""),
            _ => it.node().text().into_owned(),
        };
        let actual = match expression.evaluate(None, &Variables(&expression, Tree::parse(ORDER).unwrap())) {
            Ok(Value::Nodes(nodes)) => format!("[{}]", nodes.iter().map(show).collect::<Vec<_>>().join(", ")),
            Ok(Value::String(text)) => format!("'{text}'"),
            Ok(other) => other.string(),
            Err(EvalError::Expression(why) | EvalError::Host(why)) => format!("!{why}"),
        };
        let is_that_error = actual.starts_with('!') && expected.strip_prefix('!').is_some_and(|it| actual.contains(it));
        if actual != expected && !is_that_error {
            failures.push(format!("{source} => {actual}, not {expected}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_language() {
    check(Language::XPath2, include_str!("xpath2.txt"));
}

#[test]
fn only_free_variables_and_contexts_are_reported() {
    let bound = expression(Language::XPath2, "for $a in $b/c/string() return ($a[. = $d], $p:e)");
    assert_eq!(bound.variables(), ["b", "d"]);
    assert_eq!(bound.calls()[0].name, QName::new("urn:p", "$e"));
    assert!(!bound.needs_context());
    assert!(expression(Language::XPath2, "if (a) then 1 else 2").needs_context());
    assert_eq!(expression(Language::XPath2, "$b/c[$d]").leading_variable(), Some("b"));
}

#[test]
fn a_path_gives_up_its_last_step() {
    let split = |source| {
        let path = expression(Language::XPath2, source);
        path.split_last_step().map(|(rest, step)| (rest.source().to_owned(), step.clone()))
    };
    assert_eq!(split("$a/b[c/d]/child::p:e"), Some(("$a/b[c/d]".into(), LastStep::Child(QName::new("urn:p", "e")))));
    assert_eq!(split("@a"), Some((".".into(), LastStep::Attribute(QName::new("", "a")))));
    assert_eq!(split("a/text()"), Some(("a".into(), LastStep::Text)));
    assert_eq!(["$a", "$a//b", "$a/b[c/d]", "$a/*", "."].map(split), [None, None, None, None, None]);
}

#[test]
fn long_rows_of_operators_need_little_stack() {
    let row = |operand, operator| vec![operand; 100].join(operator);
    check(Language::XPath2, &format!("{} => 100\n{} => false", row("1", " + "), row("$no", " or ")));
}
