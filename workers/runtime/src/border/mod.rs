//! The border: what this domain says to the domains that it has added, and what it hears from them.
//!
//! A dispatch may be lost, repeated or overtaken. Whoever needs it to arrive sends it again.

mod asking;
mod dispatch;
mod envelope;
mod experience;
mod incoming;
mod inquiry;
mod mailbox;
pub(crate) mod offers;
pub(crate) mod parcels;
mod peers;
pub(crate) mod petitions;
mod questions;
mod removal;
pub(crate) mod shipments;

use std::collections::BTreeMap;
use std::sync::Arc;

use staffel_space::{Courier, Result, Store};
use tokio::sync::{Mutex, Notify, watch};

use crate::{Worker, rollout};
use asking::Asks;
pub use dispatch::{Answer, Dispatch, Question};
use envelope::Identity;
pub use experience::Experience;
pub use inquiry::{InstanceView, Located, Spread, Unknown};
pub(crate) use mailbox::{note_bad_signature, take_forwarded};
pub use offers::{DomainOffer, Offers};
use peers::Neighbour;
pub use peers::{PeerStatus, Traffic};
pub(crate) use questions::Refusal;
pub use removal::{Removed, Stranded};

pub(crate) struct Border {
    identity: Identity,
    courier: Arc<dyn Courier>,
    neighbours: watch::Sender<BTreeMap<String, Arc<Neighbour>>>,
    /// Keeps an older load of the peers from replacing a newer one.
    loading: Mutex<()>,
    asks: Asks,
    /// Rung when a domain has come within reach, to which word of a version may be owed.
    pub returns: Notify,
    backlog: parcels::Backlog,
}

impl Border {
    pub async fn new(domain: &str, store: &dyn Store, courier: Arc<dyn Courier>) -> Result<Border> {
        Ok(Border {
            identity: Identity::new(domain, &store.border().seed(envelope::new_seed()).await?),
            courier,
            neighbours: watch::Sender::default(),
            loading: Mutex::new(()),
            asks: Asks::default(),
            returns: Notify::new(),
            backlog: parcels::Backlog::default(),
        })
    }

    fn neighbour(&self, name: &str) -> Option<Arc<Neighbour>> {
        self.neighbours.borrow().get(name).cloned()
    }
}

pub(crate) async fn run(worker: Arc<Worker>) {
    tokio::join!(biased; peers::follow(&worker), peers::greet(&worker), mailbox::collect(&worker), parcels::resend(&worker), rollout::run(&worker));
}

impl Worker {
    /// Never waits. False if it was dropped at once: that domain is not added, out of reach, or far behind.
    pub fn dispatch(&self, to: &str, dispatch: &Dispatch) -> bool {
        let neighbour = self.border.neighbour(to).filter(|neighbour| neighbour.line.trouble().is_none());
        neighbour.is_some_and(|neighbour| neighbour.send(self.border.identity.seal(&neighbour.peer, dispatch)))
    }

    /// Asks all added domains for whatever this one may have missed.
    pub(crate) fn greet_all(&self) {
        self.peer_names().iter().for_each(|name| _ = self.dispatch(name, &Dispatch::Hello));
    }

    /// Whether that domain's broker takes messages from this worker. Its workers may be away all the same.
    pub fn can_reach(&self, to: &str) -> bool {
        self.border.neighbour(to).is_some_and(|neighbour| neighbour.line.trouble().is_none())
    }

    /// As other domains give it to `staffel domains add`.
    pub fn public_key(&self) -> String {
        envelope::show_key(&self.border.identity.key)
    }
}
