//! Abbreviations in braces for the wordiest elements of BPEL.

pub fn expand(text: &str) -> String {
    let Some((before, rest)) = text.split_once('{') else { return text.to_owned() };
    let (abbreviation, after) = rest.split_once('}').expect("a closing brace");
    format!("{before}{}{}", element(abbreviation), expand(after))
}

fn element(abbreviation: &str) -> String {
    const CLIENT: &str = r#"partnerLink="client" variable="in""#;
    let words: Vec<_> = abbreviation.split(' ').collect();
    match words[..] {
        ["do", name] => format!(r#"<empty name="{name}"/>"#),
        ["set", to, ref from @ ..] => {
            format!(r#"<assign name="set {to}"><copy><from>{}</from><to>${to}</to></copy></assign>"#, from.join(" "))
        }
        ["box", content] => format!(
            r#"<assign name="fill"><copy><from><literal><box xmlns="urn:t">{content}</box></literal></from>{}"#,
            r#"<to variable="box"/></copy></assign>"#
        ),
        ["throw", fault] => format!(r#"<throw name="throw" faultName="{fault}"/>"#),
        ["wait", duration] => format!(r#"<wait name="wait"><for>'{duration}'</for></wait>"#),
        ["call", name] => format!(
            r#"<invoke name="{name}" partnerLink="partner" operation="call" inputVariable="in" outputVariable="out"/>"#
        ),
        [kind @ ("start" | "receive"), operation, ref sets @ ..] => {
            let creates = if kind == "start" { "yes" } else { "no" };
            let attributes = format!(r#"name="{operation}" operation="{operation}" createInstance="{creates}""#);
            format!("<receive {CLIENT} {attributes}>{}</receive>", correlations(sets))
        }
        ["reply", ref sets @ ..] => {
            format!(r#"<reply name="reply" {CLIENT} operation="ask">{}</reply>"#, correlations(sets))
        }
        ["correlate", ref sets @ ..] => correlations(sets),
        ["links", ref links @ ..] => list("links", links, |link| format!(r#"<link name="{link}"/>"#)),
        ["after", ref links @ ..] => list("targets", links, |link| format!(r#"<target linkName="{link}"/>"#)),
        // `a` is true, and `!a` false.
        ["then", ref links @ ..] => list("sources", links, |link| match link.strip_prefix('!') {
            Some(link) => {
                format!(r#"<source linkName="{link}"><transitionCondition>false()</transitionCondition></source>"#)
            }
            None => format!(r#"<source linkName="{link}"/>"#),
        }),
        ["count", first, last] => {
            format!("<startCounterValue>{first}</startCounterValue><finalCounterValue>{last}</finalCounterValue>")
        }
        ["undo", name] => format!(r#"<compensationHandler><empty name="{name}"/></compensationHandler>"#),
        ["undoable", name] => expand(&format!(r#"<scope name="{name}">{{undo undo{name}}}{{do do{name}}}</scope>"#)),
        ["local", name, ref from @ ..] => format!(
            r#"<variables><variable name="{name}" type="xsd:int"><from>{}</from></variable></variables>"#,
            from.join(" ")
        ),
        ["catchAll"] => r#"<faultHandlers><catchAll><empty name="handler"/></catchAll></faultHandlers>"#.into(),
        _ => panic!("no such abbreviation: {abbreviation}"),
    }
}

/// Each is written `set=initiate`.
fn correlations(sets: &[&str]) -> String {
    list("correlations", sets, |usage| {
        let (set, initiate) = usage.split_once('=').expect("set=initiate");
        format!(r#"<correlation set="{set}" initiate="{initiate}"/>"#)
    })
}

fn list(tag: &str, items: &[&str], write: impl Fn(&str) -> String) -> String {
    let items: String = items.iter().map(|item| write(item)).collect();
    if items.is_empty() { items } else { format!("<{tag}>{items}</{tag}>") }
}
