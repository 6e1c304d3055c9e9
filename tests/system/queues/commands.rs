//! `staffel check`, `run` and `queues`, and the demo.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use super::*;
use crate::support::staffel;

const SLICED: &str =
    "create slicing s on in key /m/@k retain last 2; create rule copy for in enqueue message . into out;";

fn field(rows: &Value, name: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[name].clone()).collect()
}

#[test]
fn check_names_the_file_line_and_column() {
    let checked = |rules: &str| staffel(&["check", bundle(rules).path()]).run();
    let wrong = checked("create rule r for in\n  enqueue message <ä/> into uot;");
    assert!(
        wrong.status == Some(1) && wrong.stdout.contains("test.rules:4:29") && wrong.stdout.contains("`in`, `out`"),
        "{wrong:?}"
    );
    let gateway = "create queue q kind outgoing interface";
    assert!(checked(&format!("{gateway} http;")).stdout.contains("needs a URL"));
    assert!(checked(&format!("{gateway} smtp url 'http://a';")).stdout.contains("such as smtp://"));
    assert!(checked(&format!("{gateway} http url 'http://a:b@c';")).stdout.contains("must not hold credentials"));
    let pinned = bundle(&format!("{gateway} http url 'http://a';")).with("staffel.toml", "partners.q.home = 'east'");
    assert!(staffel(&["check", pinned.path()]).run().stdout.contains("`home` is no setting of a queue's gateway"));
    assert!(checked("create queue q schema 'none.xsd';").stdout.contains("is not in the bundle"));
}

#[test]
fn a_file_as_windows_saves_it_gives_the_same_messages() {
    let rules = "create queue in; create queue out;\ncreate rule r for in enqueue message <a>ä\nb</a> into out;\n";
    let windows = format!("\u{feff}{}", rules.replace('\n', "\r\n"));
    let saved =
        [rules.into(), windows.clone().into_bytes(), windows.encode_utf16().flat_map(u16::to_le_bytes).collect()];
    for bytes in saved {
        let bundle = Bundle::new("test").with("TEST.RULES", bytes).with("request.xml", "<m/>");
        assert_eq!(
            field(&staffel(&["run", bundle.path()]).json()["messages"], "message"),
            json!(["<m/>", "<a>ä\nb</a>"])
        );
    }
}

#[test]
fn run_sends_several_messages_in_turn_and_fails_if_one_is_parked() {
    let bundle = Bundle::new("shop");
    let bundle = fs::read_dir(SHOP).unwrap().map(Result::unwrap).fold(bundle, |bundle, file| {
        let text = fs::read_to_string(file.path()).unwrap();
        bundle.with(
            file.file_name().to_str().unwrap(),
            regex::Regex::new("queue mail .*;").unwrap().replace(&text, "queue mail;").as_ref(),
        )
    });
    let [customer, order] =
        ["customers=%/customer.json", "incomingRequests=%/order.xml"].map(|it| it.replace('%', SHOP));
    let ran = staffel(&["run", bundle.path(), "--send", &customer, "--send", &order]).json();
    assert!(ran["replies"][1].as_str().unwrap().contains("<total>28.9</total>"));
    assert_eq!(
        (field(&ran["instances"], "status"), &ran["messages"][9]["queue"]),
        (json!(["completed"]), &json!("mail"))
    );
    let stranger = staffel(&["run", bundle.path(), "--input", &format!("{SHOP}/order.xml")]).fail();
    assert!(
        stranger.contains("sendOrderConfirmation has parked a message") && stranger.contains("no customer 4711"),
        "{stranger}"
    );
}

#[test]
fn queues_are_listed_sent_to_and_read() {
    let office = Office::with(SLICED);
    let queues = |arguments: &[&str]| office.worker.staffel(&[&["queues"], arguments].concat());
    (1..=3).for_each(|number| _ = queues(&["send", "in", "-"]).stdin(&format!("<m k='a'>{number}</m>")).succeed());
    queues(&["send", "test/out", "-"]).stdin(r#"{"direct": "\u009b"}"#).succeed();
    assert!(queues(&["send", "none", "-"]).stdin("<a/>").fail().contains("there is no queue none"));

    assert_eq!(field(&queues(&[]).json(), "processed"), json!([3, 4]));
    let newest = json!([r#"<m k="a">2</m>"#, r#"<m k="a">3</m>"#]);
    assert_eq!(field(&queues(&["tail", "in", "-n", "2"]).json(), "message"), newest);
    assert_eq!(field(&queues(&["slice", "s", "a"]).json(), "message"), newest);
    assert_eq!(field(&queues(&["tail", "test/", "-n", "3"]).json(), "queue"), json!(["in", "out", "out"]));
    assert!(!queues(&["tail", "out"]).succeed().contains('\u{9b}'));
    assert!(
        office
            .worker
            .get("/metrics")
            .send()
            .body
            .contains(r#"staffel_queue_messages_total{bundle="test",queue="out"} 4"#)
    );
}

#[test]
fn tail_follows() {
    let office = Office::with("");
    office.send("<old/>");
    let mut tail = Command::new(env!("CARGO_BIN_EXE_staffel"));
    tail.args([
        "queues",
        "tail",
        "in",
        "--follow",
        "--json",
        "--url",
        &office.worker.url(""),
        "--token",
        &office.fleet.token(),
    ]);
    let mut tail = tail.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(tail.stdout.take().unwrap()).lines();
    let seen = ["<one/>", "<two/>", "<three/>"].map(|next| {
        let line = lines.next().unwrap().unwrap();
        office.send(next);
        serde_json::from_str::<Value>(&line).unwrap()["message"].take()
    });
    tail.kill().and_then(|()| tail.wait()).unwrap();
    assert_eq!(seen, ["<old/>", "<one/>", "<two/>"]);
}

#[test]
fn the_demo_of_the_shop_plays_through() {
    let played =
        Command::new(format!("{SHOP}/../demo")).env("STAFFEL", env!("CARGO_BIN_EXE_staffel")).output().unwrap();
    let [stdout, stderr] = [&played.stdout, &played.stderr].map(|text| String::from_utf8_lossy(text));
    assert!(played.status.success() && stdout.contains("All went as it should"), "{stdout}{stderr}");
}
