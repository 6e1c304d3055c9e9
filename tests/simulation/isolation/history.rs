//! What the providers have carried out, and whether some serial order of the instances gives the same.

use std::collections::{BTreeMap, BTreeSet};

use staffel_space::listing::InstanceRow;
use uuid::Uuid;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Access {
    Read,
    Write,
    Undo,
}

#[derive(Debug, Default)]
pub struct History {
    keys: BTreeSet<String>,
    by_resource: BTreeMap<String, Vec<(Uuid, Access)>>,
    pub endings: Vec<InstanceRow>,
    pub are_ends_timed: bool,
}

impl History {
    /// A call that is offered again is carried out only once.
    pub fn add(&mut self, key: &str, resource: String, access: Access) {
        if self.keys.insert(key.to_owned()) {
            let instance = key.rsplit_once('-').unwrap().0.parse().unwrap();
            self.by_resource.entry(resource).or_default().push((instance, access));
        }
    }

    /// Returns how many pairs of completed instances conflict.
    pub fn check(&self) -> Result<usize, String> {
        let completed = self.endings.iter().filter(|row| row.status == "completed");
        let ends: BTreeMap<_, _> = completed.map(|row| (row.id, row.ended_at)).collect();
        let mut edges = BTreeSet::new();
        for accesses in self.by_resource.values() {
            let lasting: Vec<_> = accesses.iter().filter(|(instance, _)| ends.contains_key(instance)).collect();
            for (index, (later, access)) in lasting.iter().enumerate() {
                let earlier = lasting[..index]
                    .iter()
                    .filter(|(it, other)| it != later && [access, other].contains(&&Access::Write));
                edges.extend(earlier.map(|(earlier, _)| (*earlier, *later)));
            }
        }
        let mut left = edges.clone();
        while let Some(&(first, _)) = left.iter().find(|(first, _)| left.iter().all(|(_, later)| later != first)) {
            left.retain(|(earlier, _)| *earlier != first);
        }
        if !left.is_empty() {
            return Err(format!("the completed instances are in a cycle: {left:?}"));
        }
        if let Some(edge) = edges.iter().find(|(earlier, later)| self.are_ends_timed && ends[later] < ends[earlier]) {
            return Err(format!("these finished in the other order: {edge:?}"));
        }
        self.by_resource.iter().try_for_each(|(resource, accesses)| {
            check_undoing(accesses, |instance| ends.contains_key(instance))
                .map_err(|why| format!("at {resource}: {why}"))
        })?;
        Ok(edges.len())
    }
}

/// Each write of an instance that failed is undone, after all later writes, and no instance that lasts has seen it.
fn check_undoing(accesses: &[(Uuid, Access)], lasts: impl Fn(&Uuid) -> bool) -> Result<(), String> {
    let mut dirty = Vec::new();
    for (instance, access) in accesses {
        match (lasts(instance), access) {
            (true, _) if !dirty.is_empty() => return Err(format!("{instance} has seen the writes of {dirty:?}")),
            (false, Access::Write) => dirty.push(instance),
            (_, Access::Undo) if dirty.pop() != Some(instance) => return Err(format!("{instance} undoes out of turn")),
            _ => {}
        }
    }
    if dirty.is_empty() { Ok(()) } else { Err(format!("the writes of {dirty:?} were never undone")) }
}
