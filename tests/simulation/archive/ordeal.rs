//! What befalls the nodes.

use futures_util::future::join_all;
use tokio::time::sleep;

use super::Archive;
use crate::domain::Domain;

const EVENTS: usize = 24;
const DESTROYED_MAX: usize = 2;

impl Archive<'_> {
    /// Events overlap. When it returns, only what is destroyed is away.
    pub(super) async fn undergo_ordeal(&self, has_damage: bool) {
        let dice = &self.simulation.world.dice;
        let events = (0..EVENTS).map(async |_| {
            // They come in clusters, so that nodes act on different views.
            sleep(dice.milliseconds(1..=8) * 4000 + dice.milliseconds(0..=400)).await;
            let survivors = self.survivors();
            let node = survivors[dice.index(survivors.len())];
            match dice.index(if has_damage { 14 } else { 10 }) {
                0 => self.part().await,
                1 => self.stop_for_a_while(node).await,
                2 => self.delete_at(node).await,
                3 | 4 => self.retire(node).await,
                5..10 => _ = node.attempt(async |worker| worker.join_archive(self.joining()).await).await,
                10 | 11 => self.corrupt(node).await,
                12 => self.wipe(node).await,
                _ => self.destroy(node).await,
            }
        });
        join_all(events).await;
    }

    fn note(&self, node: &Domain, event: impl std::fmt::Display) {
        self.simulation.world.trace.note(format_args!("{}: {event}", node.site.name));
    }

    async fn part(&self) {
        let (dice, domains) = (&self.simulation.world.dice, &self.simulation.domains);
        let ((one, other), length) =
            (domains.iter().partition::<Vec<_>, _>(|_| dice.one_in(2)), dice.milliseconds(1..=25_000));
        for (one, other) in one.iter().flat_map(|one| other.iter().map(move |other| (one, other))) {
            // Some third node may still reach both.
            if !dice.one_in(5) {
                self.note(one, format_args!("is parted from {} for {length:?}", other.site.name));
                self.simulation.network.part(one.site.name, other.site.name, length);
            }
        }
        sleep(length).await;
    }

    async fn stop_for_a_while(&self, node: &Domain) {
        self.note(node, "stops");
        node.stop();
        sleep(self.simulation.world.dice.milliseconds(1..=25_000)).await;
        if !self.destroyed.borrow().contains(node.site.name) {
            self.note(node, "returns");
            node.restart().await;
        }
    }

    async fn retire(&self, node: &Domain) {
        self.note(node, "retires");
        node.attempt(async |worker| worker.archive().retire().await).await;
        sleep(self.simulation.world.dice.milliseconds(0..=3000)).await;
        node.attempt(async |worker| worker.join_archive(self.joining()).await).await;
    }

    async fn delete_at(&self, node: &Domain) {
        let ids = Vec::from_iter(self.files.borrow().keys().copied());
        let Some(&id) = ids.get(self.simulation.world.dice.index(ids.len() + 1)) else { return };
        let deleted = node.attempt(async |worker| {
            let label = worker.archive().container(id).await?.container.label;
            self.disks.truth().containers.get_mut(&id).unwrap().may_be_deleted = true;
            worker.archive().delete(id, &self.keys[0].order_deletion(&label)).await
        });
        if let Some(Ok(_)) = deleted.await {
            self.note(node, format_args!("{id} is deleted"));
            self.deleted.borrow_mut().insert(id, node.site.name);
        }
    }

    async fn corrupt(&self, node: &Domain) {
        let mut files = self.disks.files_in(node.site.name).await;
        files.retain(|path| path.extension().is_some());
        if let Some(path) = files.get(self.simulation.world.dice.index(files.len() + 1)) {
            self.note(node, format_args!("{path} is corrupted"));
            self.disks.corrupt(path).await;
        }
    }

    async fn wipe(&self, node: &Domain) {
        self.note(node, "is wiped");
        self.disks.wipe(node.site.name).await;
        sleep(self.simulation.world.dice.milliseconds(0..=15_000)).await;
        node.attempt(async |worker| worker.join_archive(self.joining()).await).await;
    }

    async fn destroy(&self, node: &Domain) {
        if self.destroyed.borrow().len() < DESTROYED_MAX {
            self.note(node, "is destroyed");
            self.destroyed.borrow_mut().insert(node.site.name);
            node.stop();
            self.disks.wipe(node.site.name).await;
        }
    }
}
