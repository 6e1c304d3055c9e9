//! What holds for every process. The keeper itself asserts that an instance leaves nothing behind.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use staffel_net::{Event, FIRINGS_PER_STRATUM_MAX, Inlet, Program};

use crate::fixture;
use crate::keeper::Keeper;
use crate::random_process::{self, Dice};

const SEEDS: u64 = 250;
/// Without an end to it, messages for an event handler can come faster than their runs fire.
const INTERRUPTED_STRATA_MAX: usize = 1500;

fn for_random_processes(property: impl Fn(&Program, u64)) {
    for seed in 0..SEEDS {
        let body = random_process::draw(&mut Dice(seed));
        let outcome = catch_unwind(AssertUnwindSafe(|| property(&fixture::program(&body), seed)));
        assert!(outcome.is_ok(), "seed {seed} fails:\n{body}");
    }
}

/// Drives an instance to its end with random events, and returns its transcript.
fn play(program: &Program, seed: u64, budget: usize, interrupts: bool) -> String {
    let (mut keeper, mut dice) = (Keeper::new(program, budget), Dice(seed));
    keeper.obey("start 7");
    loop {
        while let Some(token) = keeper.continuation {
            if interrupts
                && keeper.costs.len() < INTERRUPTED_STRATA_MAX
                && dice.below(3) == 0
                && !commands(&keeper).is_empty()
            {
                break;
            }
            keeper.stratum(Event::Due(token));
        }
        if keeper.ending.is_some() {
            break;
        }
        let commands = commands(&keeper);
        assert!(
            !commands.is_empty() && keeper.costs.len() < 50_000,
            "the instance hangs:\n{}{}",
            keeper.news(),
            keeper.state()
        );
        let command = &commands[dice.below(commands.len())];
        keeper.obey(&if dice.below(10) == 0 { command.replace("answer", "refuse") } else { command.clone() });
    }
    assert_tokens_and_locks_held(std::slice::from_ref(&keeper));
    keeper.news() + &keeper.state()
}

pub fn assert_tokens_and_locks_held(keepers: &[Keeper]) {
    let mut seen = BTreeSet::new();
    for record in keepers.iter().flat_map(|keeper| &keeper.history) {
        let label = keepers[0].label(record.activity);
        assert!(!label.starts_with("once") || seen.insert((record.activity, record.event)), "doubled: {record:?}");
        assert_ne!(label, "intruded", "isolation is broken");
    }
}

/// The commands that the instance is waiting for.
pub fn commands(keeper: &Keeper) -> Vec<String> {
    let mut labels: Vec<_> = keeper.calls.values().map(|call| keeper.label(call.activity)).collect();
    labels.sort_unstable();
    let calls = labels.chunk_by(|a, b| a == b).flat_map(|calls| (1..).zip(calls));
    let mut commands: Vec<_> = calls.map(|(nth, label)| format!("answer {label}#{nth} {nth}")).collect();
    commands.extend((!keeper.timers.is_empty()).then(|| "ring".into()));
    if !keeper.subscriptions.is_empty() {
        let name = |inlet: &Inlet| &keeper.program.services[inlet.service].operations[inlet.operation].name[..];
        let is_received = |command: &&str| keeper.net().inlets.iter().any(|inlet| command.starts_with(name(inlet)));
        commands.extend(["tell 1", "pair 1 x"].into_iter().filter(is_received).map(str::to_owned));
    }
    commands
}

#[test]
fn every_instance_ends_and_the_budget_changes_nothing() {
    for_random_processes(|program, seed| {
        assert_eq!(play(program, seed, 1, false), play(program, seed, FIRINGS_PER_STRATUM_MAX, false));
    });
}

#[test]
fn every_instance_ends_though_events_arrive_between_any_two_firings() {
    for_random_processes(|program, seed| assert!(!play(program, seed, 1, true).contains("= running")));
}
