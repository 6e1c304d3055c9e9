//! The shop of `examples/order-rules`, from its orders to their mails.

use std::time::{Duration, Instant};

use futures_util::{StreamExt, stream};
use serde_json::{Value, json};

use crate::lab::{CLIENTS, Lab, median};
use crate::rig::memory_bytes;
use crate::smtp_sink::SmtpSink;
use crate::support::{Fleet, Worker};
use crate::throughput::briefly;

const SHOP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/order-rules/shop");
const CUSTOMERS: usize = 5_000;
const ITEMS: usize = 1_000;
const ORDERS_TIMED: usize = 10_000;
/// In its first seconds a worker notes each batch before it fires it.
const WARMING_UP: Duration = Duration::from_secs(4);
/// The request, and the answer to each of three calls.
const STEPS_OF_CALLS3: f64 = 4.0;
const MILLION: i64 = 1_000_000;

struct Shop<'a> {
    lab: &'a Lab,
    worker: Worker,
    fleet: &'a Fleet,
    sink: SmtpSink,
}

impl<'a> Shop<'a> {
    fn open(lab: &'a Lab, fleet: &'a Fleet) -> Shop<'a> {
        let start = Instant::now();
        let shop = Shop { lab, worker: fleet.worker(), fleet, sink: lab.runtime.block_on(SmtpSink::start()) };
        shop.worker.staffel(&["deploy", SHOP]).succeed();
        shop.worker.staffel(&["partners", "set", "mail", "--address", &shop.sink.url]).succeed();
        let customer = |id: usize| json!({ "customerID": id.to_string(), "name": "Ada", "email": "ada@customer.example", "address": "2 Engine Row" });
        shop.post_all("customers", CLIENTS, (0..CUSTOMERS).map(customer));
        shop.post_all(
            "deliveries",
            CLIENTS,
            (0..ITEMS).map(|sku| json!({ "sku": sku.to_string(), "quantity": MILLION })),
        );
        while start.elapsed() < WARMING_UP {
            shop.sell(1_000, CLIENTS, 2);
        }
        shop
    }

    /// The time until the last order's mail has arrived.
    fn sell(&self, orders: usize, clients: usize, items: usize) -> Duration {
        let (start, first) = (Instant::now(), *self.sink.mails.borrow());
        let item = |number: usize| json!({ "sku": (number * 7919 % ITEMS).to_string(), "quantity": 2, "price": 4.5 });
        let order = |id: usize| {
            let items = Vec::from_iter((id * items..(id + 1) * items).map(item));
            json!({ "orderID": id.to_string(), "customerID": (id * 31 % CUSTOMERS).to_string(), "items": { "item": items } })
        };
        self.post_all("incomingRequests", clients, (first..first + orders).map(order));
        self.lab.runtime.block_on(self.sink.mails.subscribe().wait_for(|mails| *mails == first + orders)).unwrap();
        start.elapsed()
    }

    fn post_all(&self, queue: &str, clients: usize, messages: impl Iterator<Item = Value>) {
        let url = self.worker.url(&format!("/queues/shop/{queue}"));
        let post = async |message: Value| {
            let response = self.lab.client.post(&url).json(&message).send().await.unwrap();
            let (status, reply) = (response.status(), response.text().await.unwrap());
            let is_confirmed = queue != "incomingRequests" || reply.contains("2 Engine Row");
            assert!(status.is_success() && is_confirmed, "{status} {reply:.2000}");
        };
        self.lab.runtime.block_on(stream::iter(messages).for_each_concurrent(clients, post));
    }

    fn messages(&self) -> i64 {
        self.fleet.count("staffel.queue_messages")
    }

    /// Messages a second, and orders.
    fn rates(&self) -> [f64; 2] {
        let before = self.messages();
        let seconds = self.sell(ORDERS_TIMED, CLIENTS, 2).as_secs_f64();
        [(self.messages() - before) as f64 / seconds, ORDERS_TIMED as f64 / seconds]
    }

    fn close(mut self) {
        assert_eq!(self.fleet.count("staffel.poisoned"), 0);
        self.worker.signal("TERM");
        self.worker.wait();
    }
}

fn rates_on(lab: &Lab, fleet: &Fleet) -> [f64; 2] {
    let shop = Shop::open(lab, fleet);
    let rates = shop.rates();
    shop.close();
    rates
}

pub fn beside_calls3(lab: &Lab) {
    let steps = || STEPS_OF_CALLS3 * briefly(&lab.fleet(), 1, "calls3")["per_second"].as_f64().unwrap();
    let runs = [(); 3].map(|()| (rates_on(lab, &lab.fleet()), steps()));
    let [messages, orders] = [0, 1].map(|it| median(runs.iter().map(|(rates, _)| rates[it]).collect()));
    let steps = median(runs.iter().map(|(_, steps)| *steps).collect());
    println!("the shop: {messages:.0} messages a second, from {orders:.0} orders");
    println!("calls3: {steps:.0} steps a second; the shop has {:.0}%", 100.0 * messages / steps);
}

pub fn million(lab: &Lab) {
    let full = lab.fleet();
    let shop = Shop::open(lab, &full);
    while shop.messages() < MILLION {
        shop.sell(ORDERS_TIMED, CLIENTS, 2);
    }
    println!("the worker that took them all: {} MB", memory_bytes(shop.worker.process_id()) / 1_000_000);
    shop.close();
    let runs = [(); 3].map(|()| [rates_on(lab, &lab.fleet())[0], rates_on(lab, &full)[0]]);
    let [empty, filled] = [0, 1].map(|it| median(runs.iter().map(|run| run[it]).collect()));
    println!(
        "a new history and one of a million: {empty:.0} and {filled:.0} messages a second, {:.0}%",
        100.0 * filled / empty
    );
    time_commands(&Shop::open(lab, &full));
}

fn time_commands(shop: &Shop) {
    let report = |what: &str, run: &dyn Fn()| {
        let time = |_| {
            let start = Instant::now();
            run();
            start.elapsed().as_secs_f64() * 1e3
        };
        println!("{what}: {:.0} ms", median((0..11).map(time).collect()));
    };
    for line in ["queues list", "queues tail movements", "queues slice stockOfItem 7"] {
        report(line, &|| _ = shop.worker.staffel(&Vec::from_iter(line.split(' '))).succeed());
    }
    let newest = "SELECT source FROM staffel.queue_messages WHERE queue = 'customers' ORDER BY position DESC LIMIT 100";
    report("the newest 100 of a queue, in SQL", &|| assert_eq!(shop.fleet.column::<String>(newest).len(), 100));
}

pub fn sizes(lab: &Lab) {
    let fleet = lab.fleet();
    let shop = Shop::open(lab, &fleet);
    for items in [2, 200, 2_000, 20_000] {
        let times = (0..5).map(|_| shop.sell(1, 1, items).as_secs_f64() * 1e3);
        println!("one order of {items} items, until its mail: {:.1} ms", median(times.collect()));
    }
    shop.close();
}
