//! `sync`: one tuple for each of several templates, such that their variables agree.

use crate::shelf::Search;
use crate::template::Bindings;
use crate::{Halt, Row, Shelf, Template};

struct Join<'j> {
    shelf: &'j mut Shelf,
    space: &'j str,
    chosen: Vec<Row>,
    /// The search goes on even so, to learn all that it lacks in one round.
    has_missed: bool,
}

/// The oldest tuple for the first template that can be completed, and so on.
pub fn find(shelf: &mut Shelf, space: &str, templates: &[Template]) -> Result<Vec<Row>, Halt> {
    let mut join = Join { shelf, space, chosen: Vec::new(), has_missed: false };
    match join.complete(templates, &Bindings::new())? {
        _ if join.has_missed => Err(Halt::Missing),
        true => Ok(join.chosen),
        false => Err(Halt::NoMatch),
    }
}

impl Join<'_> {
    fn complete(&mut self, templates: &[Template], bindings: &Bindings) -> Result<bool, Halt> {
        let Some((template, rest)) = templates.split_first() else { return Ok(true) };
        let mut search = Search::given(self.space, template, bindings);
        loop {
            let (row, bindings) = match self.shelf.next(&mut search) {
                Ok(Some((row, _))) if self.chosen.iter().any(|other| other.position == row.position) => continue,
                Ok(Some((row, bindings))) => (row.clone(), bindings),
                Ok(None) => return Ok(false),
                Err(Halt::Missing) => {
                    self.has_missed = true;
                    return Ok(false);
                }
                Err(other) => return Err(other),
            };
            self.chosen.push(row);
            if self.complete(rest, &bindings)? {
                return Ok(true);
            }
            self.chosen.pop();
        }
    }
}
