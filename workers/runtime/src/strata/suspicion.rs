//! Finding the task that kills every worker that takes it.
//!
//! While workers have lately been dying, each notes its *hand* before it fires: a mark for every task of the batch. A
//! task that was in a dead worker's hand goes into a batch of its own. One that was alone there too often is parked.

use std::collections::BTreeMap;
use std::sync::Mutex;

use staffel_space::{Hand, WorkId};
use uuid::Uuid;

use crate::limits::DEATHS_MAX;
use crate::lock::locked;
use crate::operations::Target;
use crate::requests::short_digest;
use crate::task::{Client, Letter, Origin, Task};

/// The same for a task at every worker.
pub type Mark = i64;

/// The hands of the workers that have lately died.
#[derive(Default)]
pub struct Suspects(Mutex<Record>);

#[derive(Default)]
struct Record {
    hands: Vec<Hand>,
    /// With how many workers died holding nothing else.
    marks: BTreeMap<Mark, usize>,
}

pub enum Standing {
    Clear,
    Suspect,
    Deadly,
}

impl Suspects {
    pub fn learn(&self, hands: Vec<Hand>) {
        let mut record = locked(&self.0);
        if record.hands == hands {
            return;
        }
        record.marks.clear();
        for Hand { marks, .. } in &hands {
            marks.iter().for_each(|mark| *record.marks.entry(*mark).or_default() += usize::from(marks.len() == 1));
        }
        record.hands = hands;
    }

    pub fn have_workers_died(&self) -> bool {
        !locked(&self.0).hands.is_empty()
    }

    pub fn are_any(&self) -> bool {
        !locked(&self.0).marks.is_empty()
    }

    pub fn standing(&self, mark: Mark) -> Standing {
        match locked(&self.0).marks.get(&mark) {
            None => Standing::Clear,
            Some(..DEATHS_MAX) => Standing::Suspect,
            Some(_) => Standing::Deadly,
        }
    }

    /// Whether one task is to blame for that worker's death, and so not the calls that it was making.
    pub fn explain(&self, worker: Uuid) -> bool {
        locked(&self.0).hands.iter().any(|hand| hand.worker == worker && hand.marks.len() == 1)
    }

    /// Returns those that were suspected.
    pub fn acquit(&self, marks: impl IntoIterator<Item = Mark>) -> Vec<Mark> {
        let mut record = locked(&self.0);
        marks.into_iter().filter(|mark| record.marks.remove(mark).is_some()).collect()
    }
}

/// None for a task that fires nothing, or that nobody would bring again.
pub fn mark(task: &Task) -> Option<Mark> {
    match task {
        Task::Due(work) => Some(of_row(*work, "due")),
        Task::Called(called) => Some(of_row(called.0.id, "taken")),
        Task::Arrival(arrival) => arrival.trouble.is_none().then(|| of_row(arrival.parcel.id_at_recipient(), "taken")),
        Task::Letter(letter) => match &letter.origin {
            Origin::Call(call) => Some(of_row(call.id, "taken")),
            Origin::Stored(routing) => Some(of_message(routing.owner)),
            Origin::Client(Client { trouble: Some(_), .. }) => None,
            Origin::Client(_) => Some(of_content(letter)),
        },
        Task::Posting(posting) => match &posting.origin {
            Origin::Client(Client { trouble: Some(_), .. }) => None,
            Origin::Call(call) => Some(of_row(call.id, "taken")),
            _ => Some(short_digest(
                posting.body.consignment.messages.iter().flat_map(|it| [&it.queue, it.message.text()]),
            )),
        },
        Task::Errand { call, .. } => Some(of_row(call.id, "taken")),
        Task::Answer(answer) => Some(of_row(answer.row, "taken")),
        Task::Confirmed { .. } | Task::Park { .. } | Task::Order(_) | Task::Space(_) => None,
    }
}

/// What an operator has mended gets a new chance.
pub fn pardoned_by(task: &Task) -> Vec<Mark> {
    match task {
        Task::Order(order) => match order.target {
            Target::Parked { work, .. } => vec![of_row(work, "due"), of_row(work, "taken"), of_message(work.owner)],
            Target::Message(id) => vec![of_message(id)],
            Target::Instance(_) => Vec::new(),
        },
        // One that was parked as it came is routed only once it has been replayed.
        Task::Letter(letter) if matches!(letter.origin, Origin::Stored(_)) => vec![of_content(letter)],
        _ => Vec::new(),
    }
}

/// A caller may repeat a message without a key.
fn of_content(Letter { service, operation, request, message, .. }: &Letter) -> Mark {
    let parts = message.parts.iter().map(|(_, value)| value.to_xml());
    short_digest([format!("{service} {operation} {request:?}")].into_iter().chain(parts))
}

fn of_row(WorkId { owner, serial }: WorkId, phase: &str) -> Mark {
    short_digest([owner.as_bytes(), &serial.to_be_bytes()[..], phase.as_bytes()])
}

fn of_message(id: Uuid) -> Mark {
    short_digest([id])
}
