//! Which attributes and children each element may have. Whatever passes here in silence the reader looks at, so
//! nothing is skipped unseen. What is missing is for the reader to report.

use roxmltree::Attribute;

use super::{extensions, failure_handling};
use crate::namespace::{self, BPEL, BPEL_1_1, BPEL_ABSTRACT, BPEL_DRAFT, ODE_RECOVERY};
use crate::source::Element;
use crate::xpath;

const ACTIVITIES: &str = "assign compensate compensateScope empty exit extensionActivity flow forEach if invoke pick \
    receive repeatUntil reply rethrow scope sequence throw validate wait while";
/// ODE reads these without a prefix.
const ODE_ATTRIBUTES: &str = "atomic route";

/// The attributes of an element and its children, in order. Of those, `name*` may repeat, `ACTIVITY` is any activity,
/// and `TEXT` is an expression.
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
        "catchAll" | "compensationHandler" | "terminationHandler" | "else" | "then" => ("", "ACTIVITY"),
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

        "assign" => ("validate expressionLanguage queryLanguage", "copy* extensionAssignOperation*"),
        "copy" => {
            ("keepSrcElementName ignoreMissingFromData ignoreUninitializedFromVariable insertMissingToData", "from to")
        }
        "from" => {
            ("variable part header property partnerLink endpointReference expressionLanguage", "query literal TEXT")
        }
        "to" => ("variable part header property partnerLink expressionLanguage", "query TEXT"),
        "query" => ("queryLanguage", "TEXT"),
        "validate" => ("variables", ""),
        "throw" => ("faultName faultVariable", ""),
        "compensateScope" => ("target", ""),
        "wait" => ("", "for until"),

        "sequence" => ("", "ACTIVITY*"),
        "if" => ("", "condition ACTIVITY elseif* else"),
        "elseif" | "while" => ("", "condition ACTIVITY"),
        "repeatUntil" => ("", "ACTIVITY condition"),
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
        "literal" => return check_literal(element),
        "extensionAssignOperation" => return extensions::check_use(element),
        "extensionActivity" => {
            let inside = extensions::content(element).into_iter().flat_map(Element::elements);
            inside.filter(|child| child.is(BPEL, "targets") || child.is(BPEL, "sources")).for_each(check);
            return extensions::check_use(element);
        }
        "extension" => extensions::check_declaration(element),
        "then" => drop(element.warning("<then> is from a draft of WS-BPEL").hint("remove it, and keep its activity")),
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
        element
            .warning(format!("the text in {element} means nothing and is ignored"))
            .hint("remove it, or put it in <documentation>");
    }

    let slots = || standard_children.split(' ').chain(children.split(' ')).enumerate();
    let mut seen = Vec::new();
    let mut furthest = None;
    for child in element.elements().filter(|child| is_to_be_read(*child)) {
        let fits = |(_, slot): &(usize, &str)| match slot.trim_end_matches('*') {
            "ACTIVITY" => is_activity(&child) || element.tag() == "if" && child.tag() == "then",
            "TEXT" => false,
            tag => tag == child.tag(),
        };
        match slots().find(fits) {
            None => refuse_child(element, child, children),
            Some((_, slot)) if seen.contains(&slot) => refuse_repetition(element, child, slot),
            Some((rank, slot)) => {
                match furthest {
                    // The operations of an `assign` may be mixed.
                    Some((latest, before)) if rank < latest && slot != "copy*" => {
                        child
                            .warning(format!("{child} is out of order"))
                            .hint(format!("the schema wants it before {before}"));
                    }
                    _ => furthest = Some((rank, child)),
                }
                seen.extend(Some(slot).filter(|slot| !slot.ends_with('*')));
                check(child);
            }
        }
    }
}

/// Other elements may have foreign attributes, but the schema gives this one none.
fn check_literal(literal: Element) {
    for attribute in literal.node.attributes() {
        let message = format!("<literal> takes no attributes, so `{}` is ignored", attribute.name());
        literal.file.span(attribute.range()).warning(message).hint("remove it; white space is always kept");
    }
}

/// Foreign elements may be ignored, except those that their author surely meant to have an effect.
fn is_to_be_read(element: Element) -> bool {
    match element.namespace() {
        _ if element.tag() == "documentation" => {}
        BPEL => return true,
        ODE_RECOVERY if element.tag() == "failureHandling" => drop(failure_handling::read(element)),
        "" | BPEL_1_1 | BPEL_ABSTRACT | BPEL_DRAFT => {
            element
                .breach(format!("{element} is not in the namespace of executable WS-BPEL 2.0, and has no effect"))
                .hint(format!("give it the prefix of `{BPEL}`"));
        }
        vendor if namespace::is_ode(vendor) => {
            element.error(format!("ODE's {element} is not supported")).hint("remove it");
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
    if name == "name" && !is_of_ode {
        at.warning(format!("{element} has no name, so this is ignored")).hint("remove it");
    } else if name == "atomic" && element.tag() == "scope" && attribute.value() != "no" {
        at.breach("a scope is never one transaction, so `atomic` has no effect")
            .hint("undo its work in a fault handler");
    } else if matches!(element.tag(), "from" | "to") && matches!(name, "query" | "expression") {
        // Passing over it would copy something else than was meant.
        at.error(format!("`{name}` as an attribute is BPEL4WS 1.1"))
            .hint(format!("write a query as a <query> inside {element}, and an expression as its text"));
    } else if !is_of_ode {
        let names = crate::finding::listing(allowed.iter().flat_map(|names| names.split_whitespace()));
        at.breach(format!("{element} has no attribute `{name}`")).hint(format!("it takes, with no prefix: {names}"));
    } else if attribute.value() != "no" {
        at.error(format!("ODE's attribute `{name}` is not supported")).hint("remove it");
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
    child.breach(format!("{child} does not belong in {parent}, and has no effect")).hint(hint);
}

fn refuse_repetition(parent: Element, child: Element, slot: &str) {
    match slot {
        "ACTIVITY" => child.error(format!("{parent} takes only one activity")).hint("put them in a <sequence>"),
        _ => child.error(format!("{parent} takes only one {child}")).hint("merge them, or remove one"),
    };
}
