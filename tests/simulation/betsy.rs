//! betsy's run-time tests, each under several seeds.

use std::env;

use crate::common::betsy::report::{run_all, show};
use crate::common::betsy::suite::{RUN_TIME_GROUPS, Suite};
use crate::script::Script;
use crate::storm::Weather;

const ROUNDS_BY_DEFAULT: u64 = 3;
/// A seed is the test's number times this, plus the round. So a seed is all that a replay needs.
const SEEDS_PER_TEST: u64 = 1_000_000;

#[test]
fn unsplit_in_calm() {
    Trial { name: "unsplit_in_calm", weather: Weather::Calm }.run();
}

#[test]
fn unsplit_in_storm() {
    Trial { name: "unsplit_in_storm", weather: Weather::Rough }.run();
}

struct Trial {
    name: &'static str,
    /// A test that depends on timing has calm weather all the same.
    weather: Weather,
}

fn setting(variable: &str) -> Option<u64> {
    env::var(variable).ok().map(|text| text.parse().unwrap_or_else(|_| panic!("{variable} must be a whole number")))
}

impl Trial {
    fn run(&self) {
        if let Some(seed) = setting("STAFFEL_TEST_SEED") {
            return self.replay(seed);
        }
        let rounds = setting("STAFFEL_TEST_ROUNDS").unwrap_or(ROUNDS_BY_DEFAULT);
        assert!((1..=SEEDS_PER_TEST).contains(&rounds), "STAFFEL_TEST_ROUNDS must be from 1 to {SEEDS_PER_TEST}");
        run_all(&format!("{}, {rounds} rounds", self.name), &RUN_TIME_GROUPS, |suite, number, test| {
            let script = Script::new(suite, test);
            let seeds = (0..rounds).map(|round| number as u64 * SEEDS_PER_TEST + round);
            let failures: Vec<_> = seeds.filter_map(|seed| Some((seed, self.judge(&script, seed).0.err()?))).collect();
            let Some((seed, cause)) = failures.first() else { return Ok(()) };
            let seeds: Vec<_> = failures.iter().map(|(seed, _)| seed).collect();
            Err(format!(
                "failed under the seeds {seeds:?}\n{cause}\n\
                 To replay: STAFFEL_TEST_SEED={seed} cargo test --workspace --test simulation {}\n",
                self.name
            ))
        });
    }

    fn replay(&self, seed: u64) {
        let suite = Suite::find().expect("a replay needs ../shared/conformance/betsy");
        let tests = suite.tests(&RUN_TIME_GROUPS);
        let test = tests.get((seed / SEEDS_PER_TEST) as usize).expect("STAFFEL_TEST_SEED should be that of a test");
        let (verdict, trace) = self.judge(&Script::new(&suite, test), seed);
        show(&format!("{}\n{}", test.bpel, trace.join("\n")));
        verdict.unwrap_or_else(|cause| panic!("{cause}"));
    }

    /// Returns the trace too.
    fn judge(&self, script: &Script, seed: u64) -> (Result<(), String>, Vec<String>) {
        let weather = if script.depends_on_timing() { Weather::Calm } else { self.weather };
        let run = script.play(seed, weather);
        (run.outcome.map(drop), run.trace)
    }
}
