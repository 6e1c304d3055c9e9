//! Steady load: clients that hold one conversation after another with a process that calls two partners.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicUsize, Ordering::Relaxed};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::balancer::Balancer;
use super::checker::assert_sound;
use super::client::{Client, Conversation, Told};
use super::evidence::{Evidence, Stored};
use super::partners::{COURIER_MARK, SUPPLIER_MARK, Witness};
use crate::shop::*;
use crate::support::{Fleet, Worker, eventually};

const NAP: &str = r#"<wait name="nap"><for>'PT0.05S'</for></wait>"#;
const SHIP: &str =
    r#"<invoke name="ship" partnerLink="courier" operation="order" inputVariable="item" outputVariable="item"/>"#;
/// The call that may be parked comes after the reply, so that no client waits for a person.
const PROCESS: [&str; 9] = [OPEN, ORDER, ADD, NAP, ADD, ORDER, ADD, CLOSE, SHIP];

pub struct Load {
    fleet: Fleet,
    shared: Arc<Shared>,
    clients: Vec<JoinHandle<Vec<Conversation>>>,
}

struct Shared {
    balancer: Balancer,
    supplier: Witness,
    courier: Witness,
    next_id: AtomicI64,
    ended: AtomicUsize,
    is_over: AtomicBool,
    is_abandoned: AtomicBool,
}

impl Load {
    pub const CLIENTS: usize = 8;
    /// After this a client gives a request up, and repeats it at the next worker.
    pub const REQUEST_TIMEOUT: Duration = Duration::from_secs(2);

    /// Returns once it is in full swing.
    pub fn start(fleet: &Fleet, workers: &[Worker]) -> Load {
        Load::with(fleet, workers, Load::CLIENTS, Load::REQUEST_TIMEOUT)
    }

    pub fn with(fleet: &Fleet, workers: &[Worker], clients: usize, request_timeout: Duration) -> Load {
        let (supplier, courier) = (Witness::start(SUPPLIER_MARK), Witness::start(COURIER_MARK));
        let settings = format!(
            "idempotent = true\ntimeout = '5m'\n[partners.courier]\nurl = '{}'\nformat = 'json'\ntimeout = '5m'",
            courier.url()
        );
        workers[0].deploy(&supplied(&PROCESS, &supplier.url(), &settings));
        for worker in workers {
            eventually("the worker knows the shop", || worker.get("/services/Shop?wsdl").send().status == 200);
        }
        let shared = Arc::new(Shared {
            balancer: Balancer::new(request_timeout),
            supplier,
            courier,
            next_id: AtomicI64::new(0),
            ended: AtomicUsize::new(0),
            is_over: AtomicBool::new(false),
            is_abandoned: AtomicBool::new(false),
        });
        shared.balancer.serve(workers);
        let mut load = Load { fleet: fleet.clone(), clients: Vec::new(), shared };
        load.add_clients(clients);
        load.await_progress();
        load
    }

    pub fn add_clients(&mut self, count: usize) {
        for shared in std::iter::repeat_n(self.shared.clone(), count) {
            self.clients.push(thread::spawn(move || shared.run_client()));
        }
    }

    /// How many requests have got 503.
    pub fn unavailable_responses(&self) -> usize {
        self.shared.balancer.unavailable_responses.load(Relaxed)
    }

    /// From now on requests go to these.
    pub fn serve<'a>(&self, workers: impl IntoIterator<Item = &'a Worker>) {
        self.shared.balancer.serve(workers);
    }

    pub fn keep_connections(&self, keeps: bool) {
        self.shared.balancer.keeps_connections.store(keeps, Relaxed);
    }

    /// It is idempotent.
    pub fn supplier(&self) -> &Witness {
        &self.shared.supplier
    }

    /// It is not idempotent.
    pub fn courier(&self) -> &Witness {
        &self.shared.courier
    }

    pub fn conversations_ended(&self) -> usize {
        self.shared.ended.load(Relaxed)
    }

    /// Waits until more conversations have ended than can have been under way.
    #[track_caller]
    pub fn await_progress(&self) {
        let goal = self.conversations_ended() + 2 * self.clients.len();
        eventually("conversations go on", || self.conversations_ended() >= goal);
    }

    /// Lets the conversations end and the fleet come to rest, and checks that nothing was lost or done twice.
    #[track_caller]
    pub fn check(mut self) -> Evidence {
        self.shared.is_over.store(true, Relaxed);
        let conversations = self.clients.drain(..).flat_map(|client| client.join().unwrap()).collect();
        let stored = Stored::once_at_rest(&self.fleet);
        let (orders, shipments) = (self.supplier().take_seen(), self.courier().take_seen());
        let evidence = Evidence { conversations, orders, shipments, stored };
        assert_sound(&evidence);
        evidence
    }
}

impl Shared {
    fn run_client(&self) -> Vec<Conversation> {
        let client = Client { balancer: &self.balancer, is_abandoned: &self.is_abandoned };
        let mut conversations = Vec::new();
        while !self.is_over.load(Relaxed) {
            let conversation = client.converse(self.next_id.fetch_add(1, Relaxed));
            if conversation.messages.iter().any(|sent| matches!(sent.told, Told::Replied(_))) {
                self.ended.fetch_add(1, Relaxed);
            }
            conversations.push(conversation);
            [&self.supplier, &self.courier].into_iter().for_each(Witness::condense);
        }
        conversations
    }
}

impl Drop for Load {
    fn drop(&mut self) {
        self.shared.is_over.store(true, Relaxed);
        self.shared.is_abandoned.store(true, Relaxed);
    }
}
