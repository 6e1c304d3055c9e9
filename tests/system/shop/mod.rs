//! The process that most tests vary: a `Shop` service, whose partners `supplier` and `courier` are `Supplier`s.
//!
//! Every message is an `item` with an `id`, by which the set `order` correlates, and a `text`.

use serde_json::{Value, json};

use crate::support::{Answer, Bundle, Call, Fleet, Partner, Response, Worker, eventually};

pub const ASK: &str =
    r#"<receive name="ask" partnerLink="client" operation="ask" variable="item" createInstance="yes"/>"#;
pub const ANSWER: &str = r#"<reply name="answer" partnerLink="client" operation="ask" variable="item"/>"#;
pub const OPEN: &str = r#"<receive name="open" partnerLink="client" operation="open" variable="item" createInstance="yes">
    <correlations><correlation set="order" initiate="yes"/></correlations></receive>"#;
/// Appends the text of an `add` to the item's.
pub const ADD: &str = r#"<sequence>
    <receive name="add" partnerLink="client" operation="add" variable="extra"><correlations><correlation set="order"/></correlations></receive>
    <assign><copy><from>concat($item.body/s:text, $extra.body/s:text)</from><to>$item.body/s:text</to></copy></assign></sequence>"#;
pub const CLOSE: &str = r#"<sequence>
    <receive name="close" partnerLink="client" operation="close" variable="extra"><correlations><correlation set="order"/></correlations></receive>
    <reply partnerLink="client" operation="close" variable="item"/></sequence>"#;
pub const ORDER: &str =
    r#"<invoke name="order" partnerLink="supplier" operation="order" inputVariable="item" outputVariable="item"/>"#;

/// The bundle `shop`, whose process `Sale` does these activities in sequence, starting on line 2.
pub fn shop(activities: &[&str]) -> Bundle {
    shop_named("shop", activities)
}

pub fn shop_named(name: &str, activities: &[&str]) -> Bundle {
    let links = r#"<partnerLink name="client" partnerLinkType="s:Shop" myRole="shop"/>
        <partnerLink name="supplier" partnerLinkType="s:Supplier" partnerRole="supplier"/>
        <partnerLink name="courier" partnerLinkType="s:Supplier" partnerRole="supplier"/>"#;
    Bundle::new(name).with("shop.wsdl", include_str!("shop.wsdl")).with("sale.bpel", process("Sale", links, activities))
}

/// The bundle `depot`, whose process provides `Supplier` to its partner link `client`.
pub fn depot(activities: &[&str]) -> Bundle {
    let links = r#"<partnerLink name="client" partnerLinkType="s:Supplier" myRole="supplier"/>"#;
    Bundle::new("depot")
        .with("shop.wsdl", include_str!("shop.wsdl"))
        .with("depot.bpel", process("Depot", links, activities))
}

/// The bundle `shop`, whose process also provides `Supplier`, to its partner link `trade`.
pub fn wholesaler(activities: &[&str]) -> Bundle {
    let links = r#"<partnerLink name="client" partnerLinkType="s:Shop" myRole="shop"/>
        <partnerLink name="trade" partnerLinkType="s:Supplier" myRole="supplier"/>"#;
    shop(&[]).with("sale.bpel", process("Sale", links, activities))
}

fn process(name: &str, links: &str, activities: &[&str]) -> String {
    let head = format!(
        r#"<process name="{name}" targetNamespace="urn:shop" xmlns="http://docs.oasis-open.org/wsbpel/2.0/process/executable"
            xmlns:s="urn:shop" xmlns:staffel="urn:staffel">
        <import namespace="urn:shop" location="shop.wsdl" importType="http://schemas.xmlsoap.org/wsdl/"/>
        <partnerLinks>{links}</partnerLinks>
        <variables><variable name="item" messageType="s:Item"/><variable name="extra" messageType="s:Item"/></variables>
        <correlationSets><correlationSet name="order" properties="s:id"/></correlationSets><sequence>"#
    );
    format!("{}\n{}\n</sequence></process>", head.replace('\n', " "), activities.join("\n"))
}

/// A shop that calls its supplier in JSON at that URL, with further lines for `staffel.toml`.
pub fn supplied(activities: &[&str], url: &str, settings: &str) -> Bundle {
    shop(activities)
        .with("staffel.toml", format!("[partners.supplier]\nurl = \"{url}\"\nformat = \"json\"\n{settings}\n"))
}

pub fn set_text(expression: &str) -> String {
    format!("<assign><copy><from>{expression}</from><to>$item.body/s:text</to></copy></assign>")
}

pub fn item(id: i64, text: &str) -> Value {
    json!({ "id": id, "text": text })
}

/// A text that does not fit in its instance's row.
pub fn large() -> String {
    "x".repeat(10_000)
}

/// What a supplier makes of an item.
pub fn supply(call: &Call) -> Answer {
    Answer::json(item(id_of(call), &format!("{}+", call.json()["text"].as_str().unwrap())))
}

pub fn id_of(call: &Call) -> i64 {
    call.json()["id"].as_i64().unwrap()
}

/// A supplier that holds every call until the gate is opened, by sending `true`.
pub fn gated_supplier() -> (Partner, tokio::sync::watch::Sender<bool>) {
    let gate = tokio::sync::watch::Sender::new(false);
    let opened = gate.subscribe();
    let partner = Partner::start(move |call| {
        let mut opened = opened.clone();
        async move {
            _ = opened.wait_for(|open| *open).await;
            supply(&call)
        }
    });
    (partner, gate)
}

impl Worker {
    #[track_caller]
    pub fn deploy(&self, bundle: &Bundle) {
        self.staffel(&["deploy", bundle.path()]).succeed();
    }

    /// Sends a one-way message to the shop.
    #[track_caller]
    pub fn tell(&self, operation: &str, id: i64, text: &str) -> Response {
        let response = self.json("Shop", operation, &item(id, text)).send();
        assert_eq!(response.status, 202, "{response:?}");
        response
    }

    /// The text of the shop's reply.
    #[track_caller]
    pub fn ask(&self, operation: &str, id: i64, text: &str) -> String {
        let response = self.json("Shop", operation, &item(id, text)).send();
        assert_eq!(response.status, 200, "{response:?}");
        response.json()["text"].as_str().unwrap().to_owned()
    }
}

impl Fleet {
    #[track_caller]
    pub fn await_count(&self, rows: &str, count: i64) {
        eventually(&format!("there are {count} {rows}"), || self.count(rows) == count);
    }

    /// Waits until that many instances have completed, and checks that nothing else is left of them or of others.
    #[track_caller]
    pub fn await_completion(&self, instances: i64) {
        self.await_count("staffel.instances WHERE status = 'completed'", instances);
        assert_eq!(self.count("staffel.instances"), instances);
        self.assert_nothing_is_left();
    }

    #[track_caller]
    pub fn assert_nothing_is_left(&self) {
        self.await_count("staffel_private.outbox", 0);
        for table in ["page", "subscription", "conversation", "stored_value WHERE frame > 0"] {
            assert_eq!(self.count(&format!("staffel_private.{table}")), 0, "{table}");
        }
        assert_eq!(self.count("staffel.tokens"), 0);
    }
}

/// Runs `each` for the ids from 0, on several threads.
pub fn in_parallel(count: i64, threads: i64, each: impl Fn(i64) + Sync) {
    std::thread::scope(|scope| {
        for thread in 0..threads {
            let each = &each;
            scope.spawn(move || (thread..count).step_by(threads as usize).for_each(each));
        }
    });
}
