//! Dry runs: orders are carried out like any batch, which is then rolled back.

use std::panic::AssertUnwindSafe;

use futures_util::FutureExt;
use staffel_space::{Error, Result};

use super::batch::{self, Fate, Stop};
use super::{describe_panic, set_aside};
use crate::Worker;
use crate::task::Task;

/// Answers each order as a commit would have.
pub async fn rehearse(worker: &Worker, orders: Vec<Task>) -> Result<()> {
    let mut pieces = vec![orders];
    while let Some(mut tasks) = pieces.pop() {
        let catalog = worker.refresh_catalog().await?;
        let fates =
            async { batch::prepare(worker, &catalog, &tasks, false).await.map(|(_, fates, _rolled_back)| fates) };
        let why = match AssertUnwindSafe(fates).catch_unwind().await {
            Ok(Ok(fates)) => {
                let put_off = tasks.into_iter().zip(fates).filter_map(|outcome| match outcome {
                    (Task::Order(order), Fate::Obeyed(obedience)) => order.obeyed.send(obedience).ok().and(None),
                    (task, _) => Some(task),
                });
                pieces.extend(Some(put_off.collect::<Vec<_>>()).filter(|rest| !rest.is_empty()));
                continue;
            }
            Ok(Err(Stop::Outdated)) => {
                pieces.push(tasks);
                continue;
            }
            Ok(Err(Stop::Failed(Error::Refused(why)))) => why,
            Ok(Err(Stop::Failed(error) | Stop::InDoubt(error))) => return Err(error),
            Ok(Err(Stop::TooSlow(_))) => "one step takes too long".into(),
            Err(panic) => describe_panic(&*panic),
        };
        match tasks.len() {
            1 => _ = set_aside(tasks.remove(0), &why),
            count => pieces.extend([tasks.split_off(count / 2), tasks]),
        }
    }
    Ok(())
}
