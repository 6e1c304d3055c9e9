//! Making and withdrawing petitions.

use std::time::Duration;

use staffel_space::{Request, Work, WorkKind};
use uuid::Uuid;

use super::batch::Batch;
use crate::border::petitions::{self, Petition};
use crate::catalog::Process;
use crate::task::{Letter, Origin};

/// Far longer than a broker keeps a repeat of the petition.
const WITHDRAWAL_LIFETIME: Duration = Duration::from_secs(3600);

impl Batch<'_> {
    /// Only a stored message petitions, and only the oldest under its key, since that is the one that will be taken.
    /// Storing a message, or taking the one before it, has it routed again.
    pub(super) fn petition(&mut self, letter: &Letter, process: &Process, inlet: usize) {
        let Origin::Stored(routing) = letter.origin else { return };
        let (net, id) = (process.net(), routing.owner);
        let petition = Petition {
            process: process.shared_name().expect("only a split version has another registrar"),
            id,
            service: letter.service.clone(),
            operation: letter.operation.clone(),
            keys: net.inlets[inlet].petition(&letter.message),
        };
        self.replace_work(Work {
            process: Some(process.id),
            domain: Some(process.program.domains[net.registrar].clone()),
            body: petition.into_body(),
            ..Work::new(petitions::row_id(id), 0, WorkKind::Parcel, self.now)
        });
    }

    /// The word goes with the instance's parcels, so the registrar has it before it hears of the instance's end.
    pub(super) fn withdraw_petition(&mut self, message: Uuid, taker: Uuid) {
        let open = self.instances.get_mut(taker);
        if open.process.net().registrar != open.process.program.here {
            open.unsent.withdrawals.push(message);
            self.remove_work(petitions::row_id(message));
        }
    }

    /// At the registrar, which may not have had the petition yet.
    pub(super) fn heed_withdrawal(&mut self, id: Uuid) {
        self.changes.messages.retain(|stored| stored.id != id);
        self.changes.removed_messages.extend(self.messages.remove(&id).map(|stored| stored.id));
        if !self.requests.contains_key(&id) {
            let request = Request { id, fingerprint: petitions::FINGERPRINT, ..Request::default() };
            self.changes.requests.entry(id).or_insert((request, Some(self.now + WITHDRAWAL_LIFETIME)));
        }
    }
}
