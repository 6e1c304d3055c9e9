//! Putting the values of an object's keys in the order that the content model asks for.

use serde_json::Value;

use crate::shapes::{Complex, Particle, Term};

/// What an object gives for one field.
#[derive(Clone, Copy, Default)]
pub(super) struct Given<'a> {
    pub values: &'a [Value],
    placed: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Placement {
    /// These values of a field, by index.
    Field { field: usize, start: usize, end: usize },
    /// All the keys that the type does not declare.
    Undeclared,
}

/// The error says what is missing or too much.
pub(super) fn arrange(complex: &Complex, given: &mut [Given], has_undeclared: bool) -> Result<Vec<Placement>, String> {
    let order = Vec::with_capacity(given.len());
    let mut arranger = Arranger { complex, given, undeclared_left: has_undeclared, order };
    complex.content.iter().try_for_each(|particle| arranger.place(particle, 0))?;
    if let Some(field) = (0..complex.fields.len()).find(|&field| arranger.left(field) > 0) {
        return Err(arranger.surplus(field));
    }
    arranger.place_undeclared();
    Ok(arranger.order)
}

struct Arranger<'a, 'v> {
    complex: &'a Complex,
    given: &'a mut [Given<'v>],
    undeclared_left: bool,
    order: Vec<Placement>,
}

impl Arranger<'_, '_> {
    /// `later` is the number of rounds that enclosing groups have yet to make, each of which needs its share.
    fn place(&mut self, particle: &Particle, later: usize) -> Result<(), String> {
        match &particle.term {
            Term::Field(field) => return self.place_field(*field, particle, later),
            Term::Wildcard => self.place_undeclared(),
            Term::Sequence(members) | Term::Choice(members) => {
                for round in 0..particle.max {
                    let needed = self.rounds_needed(&particle.term);
                    let is_required = round < particle.min;
                    if !is_required && needed <= later.saturating_mul(particle.min) {
                        break;
                    }
                    let placed_before = self.order.len();
                    if let Term::Choice(_) = particle.term {
                        self.place_choice(members)?;
                    } else {
                        let later = later.max(needed.min(particle.max - round).saturating_sub(1));
                        members.iter().try_for_each(|member| self.place(member, later))?;
                    }
                    if self.order.len() == placed_before {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    fn place_field(&mut self, field: usize, particle: &Particle, later: usize) -> Result<(), String> {
        let (left, Given { values, placed: start }) = (self.left(field), self.given[field]);
        if left < particle.min {
            let key = &self.complex.fields[field].key;
            return Err(match (values.len(), self.complex.fields[field].repeatable) {
                (0, false) => format!("the required key {key:?} is missing"),
                (count, _) => format!("{key:?} has {}; expected at least {}", items(count), start + particle.min),
            });
        }
        let count = left.saturating_sub(later.saturating_mul(particle.min)).clamp(particle.min, particle.max);
        if count > 0 {
            self.given[field].placed += count;
            self.order.push(Placement::Field { field, start, end: start + count });
        }
        Ok(())
    }

    fn place_undeclared(&mut self) {
        if std::mem::take(&mut self.undeclared_left) {
            self.order.push(Placement::Undeclared);
        }
    }

    fn place_choice(&mut self, branches: &[Particle]) -> Result<(), String> {
        // Branches may share fields. Of equally good ones, the first wins.
        let candidates = branches.iter().rev().map(|branch| (branch, self.fields_left(&branch.term)));
        let best = candidates.filter(|&(_, left)| left > 0).max_by_key(|&(branch, left)| (self.can_fill(branch), left));
        match best {
            Some((branch, _)) => self.place(branch, 0),
            None if branches.is_empty() || branches.iter().any(|branch| self.can_fill(branch)) => Ok(()),
            None => {
                let keys: Vec<_> = branches.iter().filter_map(|branch| self.first_key(branch)).collect();
                Err(format!("expected one of the keys {}", keys.join(", ")))
            }
        }
    }

    fn left(&self, field: usize) -> usize {
        self.given[field].values.len() - self.given[field].placed
    }

    fn fields_left(&self, term: &Term) -> usize {
        match term {
            Term::Field(field) => self.left(*field).min(1),
            Term::Wildcard => self.undeclared_left.into(),
            Term::Sequence(members) | Term::Choice(members) => {
                members.iter().map(|it| self.fields_left(&it.term)).sum()
            }
        }
    }

    fn can_fill(&self, particle: &Particle) -> bool {
        particle.min == 0
            || match &particle.term {
                Term::Field(field) => self.left(*field) >= particle.min,
                Term::Wildcard => true,
                Term::Sequence(members) => members.iter().all(|member| self.can_fill(member)),
                Term::Choice(members) => members.iter().any(|member| self.can_fill(member)),
            }
    }

    /// How often the term must occur to take all the values that are left for it.
    fn rounds_needed(&self, term: &Term) -> usize {
        let of_member = |member: &Particle| self.rounds_needed(&member.term).div_ceil(member.max);
        match term {
            Term::Field(field) => self.left(*field),
            Term::Wildcard => self.undeclared_left.into(),
            Term::Sequence(members) => members.iter().map(of_member).max().unwrap_or(0),
            Term::Choice(members) => members.iter().map(of_member).sum(),
        }
    }

    fn first_key(&self, particle: &Particle) -> Option<String> {
        match &particle.term {
            Term::Field(field) => Some(format!("{:?}", self.complex.fields[*field].key)),
            Term::Wildcard => None,
            Term::Sequence(members) | Term::Choice(members) => members.iter().find_map(|it| self.first_key(it)),
        }
    }

    fn surplus(&self, field: usize) -> String {
        let (fields, Given { values, placed }) = (&self.complex.fields, self.given[field]);
        let key = &fields[field].key;
        if placed > 0 {
            return format!("{key:?} has {}; expected at most {placed}", items(values.len()));
        }
        let chosen = fields.iter().zip(&*self.given).filter(|(field, given)| field.in_choice && given.placed > 0);
        let chosen: Vec<_> = chosen.map(|(field, _)| format!("{:?}", field.key)).collect();
        format!("{key:?} cannot be given together with {}; the schema has a choice here", chosen.join(" and "))
    }
}

fn items(count: usize) -> String {
    if count == 1 { "1 item".into() } else { format!("{count} items") }
}
