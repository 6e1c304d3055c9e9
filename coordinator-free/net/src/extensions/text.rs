//! ODE's functions on text and URLs.

use std::fmt::Write;
use std::sync::LazyLock;

use staffel_xml::{Host, Language, NoHost, QName, Tree, Value, XPath, is_element_name};

use super::nodes::only_element;

static TOKENIZE: LazyLock<XPath> = LazyLock::new(|| XPath::in_language(Language::XPath2, "tokenize($a, $b)", vec![]));
static RESOLVE: LazyLock<XPath> = LazyLock::new(|| XPath::in_language(Language::XPath2, "resolve-uri($a, $b)", vec![]));

struct Strings([String; 2]);

impl Host for Strings {
    type Error = String;

    fn variable(&self, index: usize) -> Result<Value, String> {
        Ok(Value::String(self.0[index].clone()))
    }

    fn call(&self, name: &QName, arguments: &[Value]) -> Result<Value, String> {
        NoHost.call(name, arguments)
    }
}

fn apply(function: &XPath, arguments: [String; 2]) -> Result<Value, String> {
    function.evaluate(None, &Strings(arguments)).map_err(|error| error.to_string())
}

fn text(value: &Value) -> Result<String, String> {
    match value {
        Value::Nodes(nodes) if nodes.len() != 1 => Err(format!("it needs one text, and got {} nodes", nodes.len())),
        Value::Nodes(_) => Ok(value.string().trim().to_owned()),
        other => Ok(other.string()),
    }
}

/// `(text, pattern, name, namespace?)`. As in Java, empty pieces at the end are dropped.
pub fn split(arguments: &[Value]) -> Result<Tree, String> {
    let name = QName::new(arguments.get(3).map(Value::string).unwrap_or_default(), arguments[2].string());
    if !is_element_name(&name.namespace, &name.local) {
        return Err(format!("`{name}` is no name for an element"));
    }
    let mut pieces = match apply(&TOKENIZE, [text(&arguments[0])?, arguments[1].string()])? {
        Value::Nodes(pieces) => pieces.iter().map(|piece| piece.node().text().into_owned()).collect(),
        only => vec![only.string()],
    };
    while pieces.pop_if(|last| last.is_empty()).is_some() {}
    let elements: Vec<_> = pieces.iter().map(|piece| Tree::element(&name, piece.trim())).collect();
    let wrapper = Tree::element(&QName::new("", "wrapper"), "");
    wrapper.root().with_members(&elements.iter().map(Tree::root).collect::<Vec<_>>())
}

/// `(base, relative)`
pub fn combine_url(arguments: &[Value]) -> Result<String, String> {
    apply(&RESOLVE, [text(&arguments[1])?, text(&arguments[0])?]).map(|url| url.string())
}

/// `(template, element)` or `(template, name, value, ...)`. Fills in each `{name}` and `{name=default}`.
pub fn expand(arguments: &[Value], keeps_unknown: bool) -> Result<String, String> {
    let values: Vec<(String, String)> = match &arguments[1..] {
        [pairs] => only_element(pairs)?.elements().map(|it| (it.local().into(), it.text().into())).collect(),
        pairs => pairs.chunks(2).map(|it| Ok((text(&it[0])?, text(&it[1])?))).collect::<Result<_, String>>()?,
    };
    let template = text(&arguments[0])?;
    let (mut rest, mut url) = (template.as_str(), String::new());
    while let Some((before, after)) = rest.split_once('{')
        && let Some((field, after)) = after.split_once('}')
    {
        if field.contains('|') {
            return Err(format!("`{{{field}}}` has an operator, and only names can be filled in"));
        }
        let (name, default) = field.split_once('=').map_or((field, None), |(name, default)| (name, Some(default)));
        url.push_str(before);
        match values.iter().rfind(|(known, _)| known == name).map(|(_, value)| value.as_str()).or(default) {
            Some(value) => escape(value, &mut url),
            None if keeps_unknown => url.extend(["{", field, "}"]),
            None => {}
        }
        rest = after;
    }
    Ok(url + rest)
}

/// Leaves only what RFC 2396 calls unreserved.
fn escape(value: &str, url: &mut String) {
    for byte in value.bytes() {
        if byte.is_ascii_alphanumeric() || b"-_.!~*'()".contains(&byte) {
            url.push(byte.into());
        } else {
            write!(url, "%{byte:02X}").expect("a string takes everything");
        }
    }
}
