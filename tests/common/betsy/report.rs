//! Running many tests side by side, and saying how they went.

use std::io::{self, Write};
use std::sync::Mutex;
use std::thread;

use super::suite::{Suite, Test};

/// On servers, tests mostly wait.
const TESTS_AT_ONCE_MIN: usize = 8;

/// `run` gets each test of the groups with its number, and says why it failed, if so.
pub fn run_all(title: &str, groups: &[&str], run: impl Fn(&Suite, usize, &Test) -> Result<(), String> + Sync) {
    let Some(suite) = Suite::find() else {
        return show(&format!("betsy {title}: SKIPPED, because ../shared/conformance/betsy is absent"));
    };
    let tests = suite.tests(groups);
    let queue = Mutex::new(tests.iter().enumerate());
    let next = || queue.lock().unwrap().next();
    let outcomes = Mutex::new(Vec::new());
    let cores = thread::available_parallelism().map_or(1, usize::from);
    thread::scope(|scope| {
        for _ in 0..cores.max(TESTS_AT_ONCE_MIN) {
            scope.spawn(|| {
                while let Some((number, test)) = next() {
                    let outcome = run(&suite, number, test);
                    outcomes.lock().unwrap().push((test, outcome));
                }
            });
        }
    });
    let outcomes = outcomes.into_inner().unwrap();

    let (mut summary, mut failures) = (String::new(), Vec::new());
    for group in groups {
        let of_group: Vec<_> = outcomes.iter().filter(|(test, _)| test.group == *group).collect();
        assert!(!of_group.is_empty(), "the suite has no group `{group}`");
        let passed = of_group.iter().filter(|(_, outcome)| outcome.is_ok()).count();
        summary += &format!("\nbetsy {title}: {group:<10} {passed} of {} passed", of_group.len());
        failures.extend(
            of_group
                .iter()
                .filter_map(|(test, outcome)| Some(format!("--- {}: {}", test.bpel, outcome.as_ref().err()?))),
        );
    }
    show(&summary);
    assert!(failures.is_empty(), "{} of {} tests failed:\n{}", failures.len(), tests.len(), failures.join("\n"));
}

/// Unlike `eprintln!`, this is seen when the test passes, too.
pub fn show(text: &str) {
    io::stderr().write_all(format!("{text}\n").as_bytes()).unwrap();
}
