//! `if`, `while` and `repeatUntil`.

use staffel_bpel::model::Expression;

use crate::frame::Token;
use crate::net::PlaceId;
use crate::step::{Fired, Step};

pub fn fire(branches: &[(Expression, PlaceId)], otherwise: PlaceId, round: bool, step: &mut Step) -> Fired {
    let mut chosen = otherwise;
    for (condition, place) in branches {
        if step.evaluate(condition)?.boolean() {
            chosen = *place;
            break;
        }
    }
    if round {
        step.queue(Token::new(chosen, step.token.frame));
    } else {
        step.go(chosen);
    }
    Ok(())
}
