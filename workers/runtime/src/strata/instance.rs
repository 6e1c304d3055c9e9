//! The instances that a batch has locked or made.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use staffel_net::{Ending, FrameId, Head, Marking, Net, Page, PageId, SlotId, TupleKey, ValueKey};
use staffel_space::{
    Changes, Error, FoundInstance, HistoryStep, Instance, PageKey, PageState, RestingToken, Result, Status,
    Transaction, VariableKey,
};
use staffel_tuples::{Link, Until};
use staffel_xml::Tree;
use uuid::Uuid;

use super::crossing::Crossing;
use super::packing::Unsent;
use crate::catalog::Process;
use crate::{Catalog, Trace, codec};

pub struct Instances {
    locked: HashMap<Uuid, FoundInstance>,
    open: BTreeMap<Uuid, Open>,
}

pub struct Open {
    pub process: Process,
    pub marking: Marking,
    /// Whether a stratum of it is waiting for tuples, which no other may get in between.
    pub busy: bool,
    /// At some time in this batch, so that work may have been held even if it is running again.
    pub was_suspended: bool,
    clock: u64,
    steps: Vec<HistoryStep>,
    crossing: Option<Box<Crossing>>,
    pub unsent: Unsent,
    /// That of the last message which had one.
    pub trace: Option<Trace>,
    is_admitted: bool,
}

impl Open {
    fn new(process: Process, marking: Marking, clock: u64) -> Open {
        Open {
            process,
            was_suspended: marking.is_suspended(),
            marking,
            busy: false,
            clock,
            steps: Vec::new(),
            crossing: None,
            unsent: Unsent::default(),
            trace: None,
            is_admitted: false,
        }
    }

    pub fn status(&self) -> Status {
        match self.marking.ending() {
            None if self.marking.is_suspended() => Status::Suspended,
            None => Status::Running,
            Some(Ending::Completed) => Status::Completed,
            Some(Ending::Terminated) => Status::Terminated,
            Some(Ending::Faulted(name)) => {
                Status::Faulted { namespace: name.namespace.clone(), name: name.local.clone() }
            }
        }
    }

    pub fn crossing(&mut self) -> &mut Crossing {
        self.crossing.get_or_insert_default()
    }

    /// Puts the steps from here on after those of another domain.
    pub fn follow_clock(&mut self, clock: u64) {
        self.clock = self.clock.max(clock);
    }

    pub fn note(&mut self, activity: u32, event: &'static str, detail: Option<String>) {
        self.clock += 1;
        self.steps.push(HistoryStep { activity, event, detail });
    }
}

impl Instances {
    pub fn new(found: Vec<FoundInstance>) -> Instances {
        Instances { locked: found.into_iter().map(|instance| (instance.id, instance)).collect(), open: BTreeMap::new() }
    }

    pub fn create(&mut self, id: Uuid, process: Process) {
        self.open.insert(id, Open::new(process, Marking::default(), 0));
    }

    /// Decodes an instance, which will then be written back. False if it is not locked, or its version is gone.
    pub fn open(&mut self, id: Uuid, catalog: &Catalog) -> Result<bool> {
        if !self.open.contains_key(&id)
            && let Some(found) = self.locked.get(&id).filter(|found| found.status.is_some())
            && let Some(process) = catalog.process(found.process)
        {
            let ((head, page), crossing, trace): ((Head, Page), _, _) =
                codec::decode(&found.state, &format!("instance {id}"))?;
            let open = Open::new(process.clone(), Marking::new(head, page), found.clock);
            self.open.insert(id, Open { crossing, trace, ..open });
        }
        Ok(self.open.contains_key(&id))
    }

    /// Opens an instance that cannot be decoded as an empty one, which is good only for being terminated.
    pub fn open_blank(&mut self, id: Uuid, catalog: &Catalog) {
        let found = &self.locked[&id];
        let process = catalog.process(found.process).expect("it was to be decoded").clone();
        let unsent = Unsent { is_abandoned: process.program.is_split(), ..Unsent::default() };
        self.open.insert(id, Open { unsent, ..Open::new(process, Marking::default(), found.clock) });
    }

    /// None if it is not here, and `purged` if only its id is.
    pub fn status_of(&self, id: Uuid) -> Option<&'static str> {
        let stored = || self.locked.get(&id).map(|found| found.status.unwrap_or("purged"));
        self.open.get(&id).map(|open| open.status().name()).or_else(stored)
    }

    pub fn is_suspended(&self, id: Uuid) -> bool {
        self.status_of(id) == Some("suspended")
    }

    pub fn has_ended(&self, id: Uuid) -> bool {
        !matches!(self.status_of(id), None | Some("running" | "suspended"))
    }

    /// For a parcel, which may be the first that this domain hears of its instance.
    pub fn open_or_admit(&mut self, id: Uuid, process: &Process, catalog: &Catalog) -> Result<()> {
        if !self.locked.contains_key(&id) {
            let new = || Open { is_admitted: true, ..Open::new(process.clone(), Marking::default(), 0) };
            self.open.entry(id).or_insert_with(new);
        }
        if self.open(id, catalog)? && self.open[&id].process.id == process.id {
            return Ok(());
        }
        Err(Error::Refused(format!("the parcel names another process than that of instance {id}")))
    }

    pub fn get_mut(&mut self, id: Uuid) -> &mut Open {
        self.open.get_mut(&id).expect("the instance was opened")
    }

    pub fn if_open(&mut self, id: Uuid) -> Option<&mut Open> {
        self.open.get_mut(&id)
    }

    pub fn process_of(&self, id: Uuid) -> Option<i32> {
        self.locked.get(&id).map(|found| found.process)
    }

    pub fn is_busy(&self, id: Uuid) -> bool {
        self.open.get(&id).is_some_and(|open| open.busy)
    }

    pub fn lacking_page(&self, id: Uuid, frame: u64) -> Option<(Uuid, TupleKey)> {
        let page = FrameId(frame).page();
        (!self.open.get(&id)?.marking.has_page(page)).then_some((id, TupleKey::Page(page)))
    }

    /// Supplies missing tuples, and returns how many bytes the values had.
    pub async fn fetch(
        &mut self,
        missing: BTreeSet<(Uuid, TupleKey)>,
        transaction: &mut dyn Transaction,
    ) -> Result<usize> {
        let (mut pages, mut values) = (Vec::new(), Vec::new());
        for (instance, key) in missing {
            match key {
                TupleKey::Page(PageId(number)) => pages.push(PageKey { instance, number }),
                TupleKey::Value(key) => values.push(variable_key(instance, key)),
            }
        }
        let fetched = transaction.fetch(&pages, &values).await?;
        for key in pages {
            let page =
                fetched.pages.get(&key).map(|bytes| codec::decode(bytes, "a page of an instance")).transpose()?;
            self.get_mut(key.instance).marking.supply_page(PageId(key.number), page.unwrap_or_default());
        }
        for key in values {
            let damaged = |why| Error::Refused(format!("a variable of instance {} {why}", key.instance));
            let text = fetched.values.get(&key).ok_or_else(|| damaged("is missing from the database".into()))?;
            let value = Tree::parse(text).map_err(|error| damaged(format!("is not well-formed: {error}")))?;
            self.get_mut(key.instance)
                .marking
                .supply_value(ValueKey { frame: FrameId(key.frame), slot: SlotId(key.slot) }, value);
        }
        Ok(fetched.values.values().map(String::len).sum())
    }

    pub fn write_to(self, changes: &mut Changes) {
        for (instance, open) in self.open {
            let status = open.status();
            let Open {
                process, marking, clock, steps, mut crossing, unsent, trace, is_admitted, was_suspended, ..
            } = open;
            if !unsent.is_empty() {
                unsent.pack((instance, &process), (clock, &trace), &mut crossing.get_or_insert_default().post, changes);
            }
            if status.has_ended() && process.controls.calls_through_spaces {
                changes.withdrawn.insert(Link { instance, until: Until::End });
            }
            let changed = marking.changed();
            for (PageId(number), page) in changed.pages {
                let key = PageKey { instance, number };
                if page.is_empty() {
                    changes.removed_pages.push(key);
                } else {
                    changes
                        .pages
                        .push((key, PageState { state: codec::encode(page), waiting: waiting(page, process.net()) }));
                }
            }
            for (key, value) in changed.values {
                match value {
                    Some(value) => changes.values.push((variable_key(instance, key), value.to_xml())),
                    None => changes.removed_values.push(variable_key(instance, key)),
                }
            }
            let first_page = PageState {
                state: codec::encode(&(marking.head(), crossing, trace)),
                waiting: waiting(marking.head().1, process.net()),
            };
            let (process, needs_clearing) = (process.id, marking.needs_clearing());
            changes.instances.push(Instance {
                id: instance,
                process,
                status,
                was: self.locked.get(&instance).and_then(|found| found.status),
                was_suspended,
                clock,
                steps,
                first_page,
                needs_clearing,
                is_admitted,
            });
        }
    }
}

fn variable_key(instance: Uuid, key: ValueKey) -> VariableKey {
    VariableKey { instance, frame: key.frame.0, slot: key.slot.0 }
}

fn waiting(page: &Page, net: &Net) -> Vec<RestingToken> {
    let tokens = page.waiting(net);
    tokens
        .map(|token| RestingToken { activity: token.activity.0, waiting_for: token.waiting_for, since: token.since })
        .collect()
}
