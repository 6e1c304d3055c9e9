//! betsy's invalid processes, and the valid ones that they were made from. The suite is not part of this repository.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::Path;

use serde::Deserialize;
use staffel_bpel::model::Sources;
use staffel_bpel::{Finding, Severity};

#[derive(Deserialize)]
struct Cases {
    tests: Vec<Test>,
}

#[derive(Deserialize)]
struct Test {
    name: String,
    bpel: String,
    files: Vec<String>,
    rule: Option<String>,
    derived_from: Option<String>,
    caveat: Option<Caveat>,
}

#[derive(Deserialize)]
struct Caveat {
    kind: String,
}

#[test]
fn every_invalid_process_is_refused_for_its_rule_and_its_original_is_accepted() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/conformance/betsy");
    if !folder.is_dir() {
        return show("static analysis: SKIPPED, because ../shared/conformance/betsy is absent");
    }
    let Cases { tests } = serde_json::from_slice(&fs::read(folder.join("cases.json")).unwrap()).unwrap();
    let (mut failures, mut named, mut excused) = (Vec::new(), 0, 0);
    for (test, rule) in tests.iter().filter_map(|test| Some((test, test.rule.as_deref()?))) {
        let errors = errors_in(test, &folder);
        if errors.iter().any(|error| error.rule == Some(rule)) {
            named += 1;
        } else if test.caveat.as_ref().is_some_and(|caveat| caveat.kind == "suite-defect") {
            excused += 1;
        } else {
            failures.push(format!("{} is not refused for {rule}: {errors:?}", test.name));
        }
        failures.extend(errors.iter().filter(|error| error.hint.is_none()).map(|error| format!("no hint: {error}")));
    }
    let originals: BTreeSet<&str> = tests.iter().filter_map(|test| test.derived_from.as_deref()).collect();
    for name in &originals {
        let original = tests.iter().find(|test| test.name == *name).expect(name);
        failures.extend(errors_in(original, &folder).iter().map(|error| format!("{name} is refused: {error}")));
    }
    show(&format!("static analysis: {named} refused for their rule, {excused} excused, {} originals", originals.len()));
    assert!(named > 0 && failures.is_empty(), "{}", failures.join("\n"));
}

fn errors_in(test: &Test, folder: &Path) -> Vec<Finding> {
    let files = test.files.iter().chain([&test.bpel]).map(|path| (path.clone(), fs::read(folder.join(path)).unwrap()));
    let (_, mut findings) = staffel_bpel::read(&Sources { name: test.name.clone(), files: files.collect() });
    findings.retain(|finding| finding.severity == Severity::Error);
    findings
}

/// Past the test harness, which would swallow it.
fn show(line: &str) {
    io::stderr().write_all(format!("{line}\n").as_bytes()).unwrap();
}
