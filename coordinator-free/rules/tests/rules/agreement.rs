//! What the compiler does to rules changes only their cost.

use staffel_rules::{Optimisation, Stratum};
use uuid::Uuid;

use crate::fixture::{consignment, serial};
use crate::random_rules::Draw;
use crate::serial::{Entry, Serial, check};

const SEEDS: u64 = 100;
const MESSAGES: u128 = 12;

fn entries(stratum: &Stratum) -> Vec<Entry> {
    stratum.processed.iter().map(|it| Entry::of(&it.pending)).collect()
}

#[test]
fn optimised_and_unoptimised_rules_agree() {
    let (mut processed, mut failures) = (0, 0);
    for seed in 0..SEEDS {
        let mut draw = Draw::new(seed, true);
        let rules = draw.application();
        let mut both = [Optimisation::Full, Optimisation::None].map(|optimisation| Serial::new(&rules, optimisation));
        for number in 0..MESSAGES {
            let (queue, text) = draw.message();
            let [full, none] = both.each_mut().map(|serial| {
                let stratum = serial.process(consignment(number, &format!("q{queue}"), &text), false);
                let slices = Vec::from_iter(stratum.processed.iter().map(|it| it.slices.clone()));
                (entries(&stratum), slices, Vec::from_iter(stratum.leaving.into_iter().map(|it| it.sequel)))
            });
            assert_eq!(full, none, "seed {seed}, message {number}\n{rules}");
            (processed, failures) = (processed + full.0.len(), failures + full.2.len());
        }
    }
    assert!(processed > 3000 && failures > 30, "{processed} messages, {failures} failures");
}

#[test]
fn the_check_of_histories_finds_a_loss_a_repeat_and_a_wrong_order() {
    let rules = "create queue in; create queue out; create slicing all on in key 1;
                 create rule count for in enqueue message <n>{count(qs:slice(1, 'all'))}</n> into out;";
    let mut serial = Serial::new(rules, Optimisation::Full);
    let history =
        Vec::from_iter((1..=2).flat_map(|number| entries(&serial.process(consignment(number, "in", "<m/>"), false))));
    let verdict = |order: &[usize], parked: &[Uuid]| {
        let changed = order.iter().map(|index| history[*index].clone()).collect();
        check(rules, &[changed], vec![history[0].clone(), history[2].clone()], parked).err().unwrap_or_default()
    };
    assert_eq!([verdict(&[0, 1, 2, 3], &[]), verdict(&[0, 2, 3], &[history[1].id])], ["", ""]);
    assert!(verdict(&[0, 1, 2], &[]).contains("is lost"));
    assert!(verdict(&[0, 1, 1, 2, 3], &[]).contains("twice"));
    assert!(verdict(&[2, 3, 0, 1], &[]).contains("expected"));
    assert!(verdict(&[1, 0, 2, 3], &[]).contains("comes after"));
}

#[test]
fn a_slice_that_rules_share_or_read_in_a_loop_is_read_once() {
    let rules = "create queue in; create queue out; create slicing s on in key /m/@k;
        create rule one for in let $key := /m/@k return enqueue message <a>{count(qs:slice($key, 's'))}</a> into out;
        create rule two for in let $k := /m/@k return for $i in 1 to 3 return enqueue message qs:slice($k, 's') into out;";
    let reads = [Optimisation::Full, Optimisation::None].map(|optimisation| {
        let (mut serial, message) = (Serial::new(rules, optimisation), r#"<m k="1"/>"#);
        serial.send("in", message);
        serial.send("in", message).processed[0].handled_bytes / message.len() - 1
    });
    assert_eq!(reads, [1, 4]);
}

#[test]
fn an_unchanged_message_is_neither_copied_nor_parsed_again() {
    let mut serial = serial(
        "create queue next; create rule pass for in enqueue message . into next;
         create rule copy for in enqueue message qs:message() into out;
         create queue picky; create rule pick for picky if (/m) then enqueue message /m into out else ();",
    );
    let forwarded = serial.send("in", "<m/>").processed;
    assert!(forwarded.len() == 3 && !forwarded[0].pending.message.is_parsed());
    for all in [forwarded, serial.send("picky", "<m/>").processed] {
        assert!(all.iter().all(|it| it.pending.message.is_same(&all[0].pending.message)));
    }
}
