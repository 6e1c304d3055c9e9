//! Rules over several domains.

use serde_json::json;
use tempfile::NamedTempFile;

use super::*;
use crate::support::{Domains, Site};

const COUNTING: &str = "
    create queue ask kind incoming interface http response answers; create queue answers kind reply;
    create slicing total on out key /n/@k retain last 1;
    create rule add for ask
      let $count := <n k='{/m/@k}'>{sum(qs:slice(/m/@k, 'total')) + 1}</n>
      return (enqueue message $count into out, enqueue message $count into answers);";

fn file(text: &str) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    file
}

impl Site {
    fn place_rules(&self, rules: &str, placement: &str) -> Result<(), String> {
        let (bundle, placement) = (bundle(rules), file(placement));
        let outcome =
            self.worker.staffel(&["deploy", bundle.path(), "--placement", placement.path().to_str().unwrap()]).run();
        if outcome.status == Some(0) { Ok(()) } else { Err(outcome.stderr) }
    }

    #[track_caller]
    fn count_each_key(&self, expected: usize) {
        for key in 0..12 {
            assert_eq!(
                self.worker.to_queue("ask", &format!("<m k='{key}'/>")).send().body,
                format!("<n k=\"{key}\">{expected}</n>")
            );
        }
    }
}

#[test]
fn a_hot_queue_is_split_by_its_measured_load_and_its_history_follows() {
    let domains = Domains::connected(&["east", "west"]);
    let (east, west) = (&domains["east"], &domains["west"]);
    east.worker.deploy(&bundle(COUNTING));
    east.count_each_key(1);

    let (source, sites, placement) = (bundle(COUNTING), file("[domains.east]\n[domains.west]"), file(""));
    let partition = |flags: &[&str]| {
        let files = ["--domains", sites.path().to_str().unwrap(), "--out", placement.path().to_str().unwrap()];
        east.worker.staffel(&[&["partition", source.path()], &files[..], flags].concat()).json()
    };
    assert_eq!(partition(&[])["placement"]["domains"], json!(["east"]));
    let measured = partition(&["--from-history"]);
    assert_eq!(measured["placement"]["queues"]["ask"], json!(["east", "west"]));
    assert_eq!(measured["report"]["queues"]["loads"], json!({ "east": 0.5, "west": 0.5 }));

    west.place_rules(COUNTING, &std::fs::read_to_string(&placement).unwrap()).unwrap();
    east.count_each_key(2);
    west.count_each_key(3);
    let held = [east, west].map(|site| site.fleet.history("out").len());
    assert!(held[0] + held[1] == 36 && held.iter().all(|count| *count > 0 && count % 3 == 0), "{held:?}");

    assert!(west.worker.staffel(&["deploy", source.path()]).fail().contains("east has history of the queue out"));
    east.place_rules(COUNTING, "domains = ['west', 'east']").unwrap();
    east.count_each_key(4);
    west.worker.deploy(&source);
    west.count_each_key(5);
    assert_eq!([east, west].map(|site| site.fleet.history("out").len()), [0, 60]);
}

#[test]
fn messages_of_any_size_wait_for_a_domain_that_is_away() {
    let mut domains = Domains::connected(&["east", "west"]);
    let (rules, placement) =
        ("create rule r for in enqueue message . into out;", "domains = ['east', 'west']\nqueues.out = 'west'");
    domains["east"].place_rules(rules, placement).unwrap();
    domains.site_mut("west").cut_off();
    let messages = ["<small/>".to_owned(), format!("<large>{}</large>", "x".repeat(12 << 20))];
    messages.iter().for_each(|text| assert_eq!(domains["east"].worker.to_queue("in", text).send().status, 202));
    assert_eq!(domains["east"].worker.staffel(&["queues"]).json()[1]["waiting"], 2);
    domains.site_mut("west").restore();
    domains["east"].fleet.await_empty_outbox();
    let arrived = domains["west"].fleet.history("out");
    assert!(arrived.len() == 2 && messages.iter().all(|text| arrived.contains(text)));
}

#[test]
fn a_placement_that_would_tear_a_slice_is_refused() {
    let east = Site::start("east");
    let refusal =
        |queues| east.place_rules(COUNTING, &format!("domains = ['east', 'west']\n[queues]\n{queues}")).unwrap_err();
    assert!(refusal("ask = 'east'\nout = 'west'").contains("must live with"));
    assert!(refusal("ask = 'north'").contains("unknown domain `north`"));
    assert!(refusal("ask = 7").contains("a queue is placed in"));
}
