//! Whether requests and replies pair up (section 10.4.1).

use std::collections::BTreeMap;

use super::Reader;
use super::outline::{Outline, Role};
use crate::model::{ExchangeId, PartnerLinkId};
use crate::source::Element;

/// The requests and replies of each request-response operation, in the order in which they are read.
pub type Turns<'a> = BTreeMap<(PartnerLinkId, usize), Vec<Turn<'a>>>;

pub struct Turn<'a> {
    element: Element<'a>,
    /// Its activity or handler in the outline.
    node: usize,
    /// `None` after an error.
    exchange: Option<ExchangeId>,
}

impl Turn<'_> {
    fn is_reply(&self) -> bool {
        self.element.tag() == "reply"
    }
}

impl<'a> Reader<'_, 'a> {
    pub(super) fn note_turn(
        &mut self,
        element: Element<'a>,
        link: PartnerLinkId,
        operation: usize,
        exchange: Option<ExchangeId>,
    ) {
        let turn = Turn { element, node: self.outline.current(), exchange };
        self.turns.entry((link, operation)).or_default().push(turn);
    }
}

pub fn check(outline: &Outline, turns: &Turns) {
    for turns in turns.values() {
        check_replies(turns);
        check_overlaps(outline, turns);
    }
}

/// Where exchanges are named, each reply must be in that of a request.
fn check_replies(turns: &[Turn]) {
    let (replies, requests): (Vec<&Turn>, Vec<&Turn>) = turns.iter().partition(|turn| turn.is_reply());
    let Some(first) = requests.first() else { return };
    let is_named = |turn: &Turn| turn.element.has("messageExchange");
    let are_named = requests.iter().any(|request| is_named(request));
    for reply in replies.iter().filter(|reply| reply.exchange.is_some() && (are_named || is_named(reply))) {
        if requests.iter().all(|request| request.exchange != reply.exchange) {
            reply
                .element
                .at("messageExchange")
                .breach("no request for this operation is received in the message exchange of this <reply>")
                .rule("SA00061")
                .hint(format!("name the same `messageExchange` here as at {}", first.element.place()));
        }
    }
}

/// Only a warning, because the standard also defines the fault.
fn check_overlaps(outline: &Outline, turns: &[Turn]) {
    let mut open: BTreeMap<ExchangeId, &Turn> = BTreeMap::new();
    for (turn, exchange) in turns.iter().filter_map(|turn| Some((turn, turn.exchange?))) {
        if turn.is_reply() {
            open.remove(&exchange);
        } else if let Some(earlier) = open.insert(exchange, turn)
            && may_overlap(outline, earlier, turn)
        {
            let place = earlier.element.place();
            let message = format!("the request at {place} may still be open here, which raises `conflictingRequest`");
            turn.element.warning(message).rule("SA00060");
        }
    }
}

/// False if they are in different branches of an `if` or a `pick`, or one is in a handler.
fn may_overlap(outline: &Outline, earlier: &Turn, later: &Turn) -> bool {
    let common = outline.ancestors(later.node).find(|&node| outline.contains(node, earlier.node));
    earlier.node != later.node
        && common.is_some_and(|node| matches!(outline.nodes[node].role, Role::Sequence | Role::Flow))
}
