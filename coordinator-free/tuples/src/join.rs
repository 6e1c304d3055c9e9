//! `sync`: one tuple for each of several templates, such that their variables agree.

use crate::shelf::Search;
use crate::template::Bindings;
use crate::{Halt, Row, Shelf, Template};

struct Join<'j> {
    shelf: &'j mut Shelf,
    space: &'j str,
    templates: &'j [Template],
    /// By template: its matches so far whatever the others bind, so that none is evaluated twice.
    unbound: Vec<(Search<'j>, Vec<(Row, Bindings)>)>,
    chosen: Vec<Row>,
    /// The search goes on even so, to learn all that it lacks in one round.
    has_missed: bool,
}

/// The oldest tuple for the first template that can be completed, and so on.
pub fn find(shelf: &mut Shelf, space: &str, templates: &[Template]) -> Result<Vec<Row>, Halt> {
    let unbound = templates.iter().map(|template| (Search::new(space, template), Vec::new())).collect();
    let mut join = Join { shelf, space, templates, unbound, chosen: Vec::new(), has_missed: false };
    // Or it would try every choice for the others before it found that one has too few.
    for (level, template) in templates.iter().enumerate() {
        let alike_before = templates[..level].iter().filter(|other| *other == template).count();
        let first = templates.iter().position(|other| other == template).expect("it is one of them");
        if join.nth_unbound(first, alike_before)?.is_none() && !join.has_missed {
            return Err(Halt::NoMatch);
        }
    }
    match !join.has_missed && join.complete(&Bindings::new())? {
        _ if join.has_missed => Err(Halt::Missing),
        true => Ok(join.chosen),
        false => Err(Halt::NoMatch),
    }
}

impl Join<'_> {
    fn complete(&mut self, bindings: &Bindings) -> Result<bool, Halt> {
        let level = self.chosen.len();
        let Some(template) = self.templates.get(level) else { return Ok(true) };
        // Templates that are alike get their tuples in order, since any other order would do no better.
        let alike = self.templates[..level].iter().rposition(|other| other == template);
        let floor = alike.map_or(0, |alike| self.chosen[alike].position);
        let narrowed = Search::given(self.space, template, bindings);
        let mut narrowed = Some(narrowed).filter(|search| search.probe != self.unbound[level].0.probe);
        for index in 0.. {
            self.shelf.check_time()?;
            let found = match &mut narrowed {
                Some(search) => noting_miss(self.shelf.next(search), &mut self.has_missed)?,
                None => match self.nth_unbound(level, index)? {
                    Some((_, own)) if own.iter().any(|(name, it)| bindings.get(name).is_some_and(|old| old != it)) => {
                        continue;
                    }
                    found => found.cloned(),
                },
            };
            let Some((row, mut own)) = found else { break };
            if row.position > floor && self.chosen.iter().all(|other| other.position != row.position) {
                own.extend(bindings.clone());
                self.chosen.push(row);
                if self.complete(&own)? {
                    return Ok(true);
                }
                self.chosen.pop();
            }
        }
        Ok(false)
    }

    fn nth_unbound(&mut self, level: usize, index: usize) -> Result<Option<&(Row, Bindings)>, Halt> {
        let (search, found) = &mut self.unbound[level];
        while found.len() <= index
            && let Some(next) = noting_miss(self.shelf.next(search), &mut self.has_missed)?
        {
            found.push(next);
        }
        Ok(found.get(index))
    }
}

fn noting_miss<T>(result: Result<Option<T>, Halt>, has_missed: &mut bool) -> Result<Option<T>, Halt> {
    *has_missed |= matches!(result, Err(Halt::Missing));
    result.or_else(|halt| if halt == Halt::Missing { Ok(None) } else { Err(halt) })
}
