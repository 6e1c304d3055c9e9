//! What a batch must lock and read for its tasks.

use staffel_space::Wanted;

use crate::Catalog;
use crate::ad_hoc::RESULTS;
use crate::operations::Target;
use crate::task::{Origin, Task};

/// Whether it may have rules evaluated.
pub fn is_for_rules(task: &Task) -> bool {
    matches!(task, Task::Posting(_)) || task.work().is_some_and(|work| work.is_of_queues())
}

pub fn of(tasks: &[Task], catalog: &Catalog) -> Wanted {
    let mut wanted = Wanted::default();
    for task in tasks {
        wanted.routes |= is_for_rules(task);
        let (of_instance, of_message) = match task {
            Task::Letter(letter) => {
                wanted.routes = true;
                // One subscription for each message, and one more to notice two that compete.
                letter.routing.keys.routing.iter().for_each(|key| *wanted.routing_keys.entry(*key).or_insert(1) += 1);
                wanted.conversations.extend(&letter.routing.keys.conversations);
                if let Origin::Client(client) = &letter.origin
                    && (client.fingerprint.is_some() || client.in_doubt)
                {
                    wanted.requests.push(client.request);
                }
                (matches!(letter.origin, Origin::Call(_)), matches!(letter.origin, Origin::Stored(_)))
            }
            Task::Posting(posting) => {
                if let Origin::Client(client) = &posting.origin
                    && (client.fingerprint.is_some() || client.in_doubt)
                {
                    wanted.requests.push(client.request);
                }
                (true, false)
            }
            // An answer needs no row: its token is there or it is not.
            Task::Called(called) if called.1.is_ok() && !called.0.id.is_of_queues() => {
                wanted.instances.insert(called.0.id.owner);
                continue;
            }
            Task::Called(_) => (true, false),
            Task::Errand { space, .. } => {
                wanted.spaces.insert(space.clone());
                (true, false)
            }
            Task::Answer(answer) => {
                wanted.spaces.insert(answer.space.clone());
                wanted.work.push(answer.call);
                (true, false)
            }
            Task::Space(task) => {
                wanted.spaces.extend(task.spaces.iter().cloned());
                wanted.requests.extend(task.key.map(|(id, _)| id));
                wanted.requests.extend(task.doubt.as_ref().map(|(witness, _)| witness));
                continue;
            }
            Task::Arrival(arrival) => {
                wanted.messages.extend(&arrival.parcel.withdrawals);
                wanted.requests.extend(&arrival.parcel.withdrawals);
                (true, false)
            }
            Task::Due(_) | Task::Park { .. } => (true, true),
            Task::Order(order) => match order.target {
                Target::Parked { .. } => (true, true),
                Target::Instance(id) => {
                    wanted.instances.insert(id);
                    wanted.positions.extend(order.premise.as_ref().and_then(|it| it.activity.as_ref()).map(|_| id));
                    continue;
                }
                Target::Message(id) => {
                    wanted.messages.insert(id);
                    continue;
                }
            },
            Task::Confirmed { .. } => continue,
        };
        if let Some(work) = task.work() {
            wanted.work.push(work);
            wanted.instances.extend((of_instance && !work.is_of_queues()).then_some(work.owner));
            wanted.messages.extend((of_message && !work.is_of_queues()).then_some(work.owner));
        }
    }
    let is_the_engines = |space: &&String| *space == RESULTS || !catalog.spaces.of(space).is_empty();
    wanted.founded_spaces = wanted.spaces.iter().filter(is_the_engines).cloned().collect();
    wanted
}
