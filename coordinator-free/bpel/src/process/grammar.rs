//! Which attributes and children each element may have, in any order. Whatever passes here the reader looks at, so
//! nothing is skipped unseen. What is missing is for the reader to report.

use roxmltree::Attribute;

use crate::namespace::{self, BPEL, BPEL_1_1, BPEL_ABSTRACT, BPEL_DRAFT};
use crate::source::Element;
use crate::xpath;

const ACTIVITIES: &str = "assign compensate compensateScope empty exit extensionActivity flow forEach if invoke pick \
    receive repeatUntil reply rethrow scope sequence throw validate wait while";
/// ODE reads these without a prefix.
const ODE_ATTRIBUTES: &str = "atomic header ignoreUninitializedFromVariable insertMissingToData route";

/// The attributes of an element and its children. Of those, `name*` may repeat, `ACTIVITY` is any activity, and `TEXT`
/// is an expression.
fn production(element: Element) -> (&'static str, &'static str) {
    let parent = element.parent().map(Element::tag);
    match element.tag() {
        "process" => (
            "name targetNamespace queryLanguage expressionLanguage suppressJoinFailure exitOnStandardFault",
            "extensions import* partnerLinks messageExchanges variables correlationSets faultHandlers eventHandlers \
             ACTIVITY",
        ),
        "scope" => (
            "isolated exitOnStandardFault",
            "partnerLinks messageExchanges variables correlationSets faultHandlers compensationHandler \
             terminationHandler eventHandlers ACTIVITY",
        ),
        "extensions" => ("", "extension*"),
        "extension" => ("namespace mustUnderstand", ""),
        "import" => ("namespace location importType", ""),
        "partnerLinks" => ("", "partnerLink*"),
        "partnerLink" => ("name partnerLinkType myRole partnerRole initializePartnerRole", ""),
        "messageExchanges" => ("", "messageExchange*"),
        "messageExchange" | "link" => ("name", ""),
        "variables" => ("", "variable*"),
        "variable" => ("name messageType type element", "from"),
        "correlationSets" => ("", "correlationSet*"),
        "correlationSet" => ("name properties", ""),

        "faultHandlers" => ("", "catch* catchAll"),
        "catch" => ("faultName faultVariable faultMessageType faultElement", "ACTIVITY"),
        "catchAll" | "compensationHandler" | "terminationHandler" | "else" => ("", "ACTIVITY"),
        "eventHandlers" => ("", "onEvent* onAlarm*"),
        "onEvent" => (
            "partnerLink portType operation messageType element variable messageExchange",
            "correlations fromParts scope",
        ),
        "onAlarm" if parent == Some("eventHandlers") => ("", "for until repeatEvery scope"),

        "receive" => {
            ("partnerLink portType operation variable createInstance messageExchange", "correlations fromParts")
        }
        "reply" => ("partnerLink portType operation variable faultName messageExchange", "correlations toParts"),
        "invoke" => (
            "partnerLink portType operation inputVariable outputVariable",
            "correlations catch* catchAll compensationHandler toParts fromParts",
        ),
        "pick" => ("createInstance", "onMessage* onAlarm*"),
        "onMessage" => ("partnerLink portType operation variable messageExchange", "correlations fromParts ACTIVITY"),
        "onAlarm" => ("", "for until ACTIVITY"),
        "correlations" => ("", "correlation*"),
        "correlation" => ("set initiate pattern", ""),
        "fromParts" => ("", "fromPart*"),
        "fromPart" => ("part toVariable", ""),
        "toParts" => ("", "toPart*"),
        "toPart" => ("part fromVariable", ""),

        "assign" => ("validate", "copy* extensionAssignOperation*"),
        "copy" => ("keepSrcElementName ignoreMissingFromData", "from to"),
        "from" => ("variable part property partnerLink endpointReference expressionLanguage", "query literal TEXT"),
        "to" => ("variable part property partnerLink expressionLanguage", "query TEXT"),
        "query" => ("queryLanguage", "TEXT"),
        "validate" => ("variables", ""),
        "throw" => ("faultName faultVariable", ""),
        "compensateScope" => ("target", ""),
        "wait" => ("", "for until"),

        "sequence" => ("", "ACTIVITY*"),
        "if" => ("", "condition elseif* else ACTIVITY"),
        "elseif" | "while" | "repeatUntil" => ("", "condition ACTIVITY"),
        "forEach" => ("counterName parallel", "startCounterValue finalCounterValue completionCondition scope"),
        "completionCondition" => ("", "branches"),
        "branches" => ("expressionLanguage successfulBranchesOnly", "TEXT"),
        "flow" => ("", "links ACTIVITY*"),
        "links" => ("", "link*"),
        "targets" => ("", "joinCondition target*"),
        "target" => ("linkName", ""),
        "sources" => ("", "source*"),
        "source" => ("linkName", "transitionCondition"),
        "condition"
        | "joinCondition"
        | "transitionCondition"
        | "startCounterValue"
        | "finalCounterValue"
        | "for"
        | "until"
        | "repeatEvery" => ("expressionLanguage", "TEXT"),
        _ => ("", ""),
    }
}

fn has_word(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

pub fn is_activity(element: &Element) -> bool {
    element.namespace() == BPEL && has_word(ACTIVITIES, element.tag())
}

pub fn check(element: Element) {
    match element.tag() {
        "literal" => return,
        "extensionActivity" | "extensionAssignOperation" => return refuse_extension(element),
        "extension" => check_extension_declaration(element),
        _ => {}
    }
    let (attributes, children) = production(element);
    let (standard_attributes, standard_children) =
        if is_activity(&element) { ("name suppressJoinFailure", "targets sources") } else { ("", "") };
    for attribute in element.node.attributes() {
        check_attribute(element, attribute, [attributes, standard_attributes]);
    }
    xpath::check_language(element, "expressionLanguage");
    xpath::check_language(element, "queryLanguage");
    if !has_word(children, "TEXT") && !element.text().trim().is_empty() {
        element.warning(format!("the text in {element} means nothing and is ignored"));
    }

    let mut seen = Vec::new();
    for child in element.elements().filter(|child| is_to_be_read(*child)) {
        let fits = |slot: &&str| match slot.trim_end_matches('*') {
            "ACTIVITY" => is_activity(&child),
            "TEXT" => false,
            tag => tag == child.tag(),
        };
        match children.split(' ').chain(standard_children.split(' ')).find(fits) {
            None => refuse_child(element, child, children),
            Some(slot) if seen.contains(&slot) => refuse_repetition(element, child, slot),
            Some(slot) => {
                seen.extend(Some(slot).filter(|slot| !slot.ends_with('*')));
                check(child);
            }
        }
    }
}

/// Foreign elements may be ignored, except those that their author surely meant to have an effect.
fn is_to_be_read(element: Element) -> bool {
    match element.namespace() {
        _ if element.tag() == "documentation" => {}
        BPEL => return true,
        "" | BPEL_1_1 | BPEL_ABSTRACT | BPEL_DRAFT => {
            element
                .error(format!("{element} is not in the namespace of executable WS-BPEL 2.0"))
                .hint(format!("give it the prefix of `{BPEL}`"));
        }
        vendor if namespace::is_ode(vendor) => {
            element.error(format!("ODE's {element} is not supported yet"));
        }
        _ => {}
    }
    false
}

fn check_attribute(element: Element, attribute: Attribute, allowed: [&str; 2]) {
    let name = attribute.name();
    let is_of_ode = match attribute.namespace() {
        None if allowed.iter().any(|names| has_word(names, name)) => return,
        None | Some(BPEL) => has_word(ODE_ATTRIBUTES, name),
        Some(vendor) if namespace::is_ode(vendor) => true,
        Some(_) => return,
    };
    let at = element.file.span(attribute.range());
    if !is_of_ode {
        let names = crate::finding::listing(allowed.iter().flat_map(|names| names.split_whitespace()));
        at.error(format!("{element} has no attribute `{name}`")).hint(format!("it takes, with no prefix: {names}"));
    } else if attribute.value() != "no" {
        at.error(format!("ODE's attribute `{name}` is not supported yet"));
    }
}

fn refuse_child(parent: Element, child: Element, children: &str) {
    let describe = |slot: &str| match slot.trim_end_matches('*') {
        "ACTIVITY" => "an activity".to_owned(),
        "TEXT" => "an expression".to_owned(),
        tag => format!("<{tag}>"),
    };
    let allowed: Vec<String> = children.split_whitespace().map(describe).collect();
    let hint = if allowed.is_empty() { "remove it".to_owned() } else { format!("it takes {}", allowed.join(", ")) };
    child.error(format!("{child} does not belong in {parent}")).hint(hint);
}

fn refuse_repetition(parent: Element, child: Element, slot: &str) {
    match slot {
        "ACTIVITY" => child.error(format!("{parent} takes only one activity")).hint("put them in a <sequence>"),
        _ => child.error(format!("{parent} takes only one {child}")),
    };
}

fn refuse_extension(element: Element) {
    let content = element.elements().find(|child| !child.is(BPEL, "documentation"));
    let name = content.map(|it| format!(" `{{{}}}{}`", it.namespace(), it.tag())).unwrap_or_default();
    element.error(format!("the {element}{name} is not supported")).hint("use standard activities, or call a partner");
}

fn check_extension_declaration(extension: Element) {
    if let (Some(namespace), true) = (extension.required("namespace"), extension.is_yes("mustUnderstand")) {
        extension
            .at("namespace")
            .error(format!("the extension `{namespace}` must be understood, and Staffel does not have it"))
            .rule("SA00009")
            .hint("if the process is right without it, write `mustUnderstand=\"no\"`");
    }
}
