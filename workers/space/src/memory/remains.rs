//! A look into the twin's tables, for the checks of a simulation.

use staffel_tuples::{Link, Until};
use uuid::Uuid;

use super::MemoryStore;
use crate::Work;

impl MemoryStore {
    pub async fn outbox(&self) -> Vec<Work> {
        self.tables.lock().await.work.values().cloned().collect()
    }

    /// What the instance holds besides its own row, its history and the variables of its process.
    pub async fn remains_of(&self, instance: Uuid) -> Vec<&'static str> {
        let tables = self.tables.lock().await;
        let first_page = tables.instances.get(&instance).map(|stored| &stored.head.first_page);
        let mut remains: Vec<_> = first_page.iter().flat_map(|page| &page.waiting).map(|_| "token").collect();
        remains.extend(tables.pages_of(instance).map(|_| "page"));
        remains.extend(tables.values_of(instance).filter(|(key, _)| key.frame > 0).map(|_| "value of a scope"));
        remains.extend(tables.work_of(instance).map(|work| work.kind.name()));
        remains.extend(tables.subscriptions.iter().filter(|it| it.instance == instance).map(|_| "subscription"));
        remains.extend(tables.conversations.values().filter(|holder| **holder == instance).map(|_| "conversation"));
        let tuples = tables.spaces.index.linked(Link { instance, until: Until::End }, Until::Call(u64::MAX));
        remains.extend(tuples.map(|_| "tuple"));
        remains
    }
}
