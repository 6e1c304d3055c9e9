//! `staffel graph`.

use std::fs;

use roxmltree::Document;

use crate::support::staffel;

const LOANS: &str = "examples/loan-approval";
const PLACEMENT: &str = r#"
domains = ["bank", "prüfer"]
services = { LoanService = "bank", AssessorService = "prüfer", ApproverService = "bank" }
[processes]
LoanApproval = { home = "bank", activities = { assess = "prüfer" } }
Assessor = { home = "prüfer" }
Approver = { home = "bank" }
"#;

fn processes(svg: &str) -> Vec<String> {
    let svg = Document::parse(svg).unwrap();
    svg.descendants().filter_map(|node| node.attribute("data-process")).map(str::to_owned).collect()
}

fn home(svg: &str, key: &str) -> String {
    let svg = Document::parse(svg).unwrap();
    let node = svg.descendants().find(|node| node.attribute("data-key") == Some(key)).unwrap();
    node.attribute("data-domain").unwrap().to_owned()
}

#[test]
fn all_processes_are_drawn_unless_one_is_named() {
    let all = staffel(&["graph", LOANS]).succeed();
    assert_eq!(processes(&all), ["LoanApproval", "Assessor", "Approver"]);
    assert_eq!(home(&all, "assess"), "main");
    assert_eq!(processes(&staffel(&["graph", LOANS, "--process", "Assessor"]).succeed()), ["Assessor"]);
}

#[test]
fn the_same_drawing_goes_to_a_file_or_into_json() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("loans.svg");
    let printed = staffel(&["graph", LOANS]).succeed();
    assert_eq!(staffel(&["graph", LOANS]).json()["svg"], printed.trim_end());
    assert_eq!(staffel(&["graph", LOANS, "--out", out.to_str().unwrap()]).json()["out"], out.to_str().unwrap());
    assert_eq!(fs::read_to_string(out).unwrap(), printed);
}

#[test]
fn a_placement_gives_the_domains_however_it_was_saved() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let draw = |bytes: &[u8]| {
        fs::write(&file, bytes).unwrap();
        staffel(&["graph", LOANS, "--placement", file.path().to_str().unwrap()]).succeed()
    };
    let svg = draw(PLACEMENT.as_bytes());
    assert_eq!([home(&svg, "assess"), home(&svg, "askApprover")], ["prüfer", "bank"]);
    let windows = format!("\u{feff}{}", PLACEMENT.replace('\n', "\r\n"));
    assert_eq!(draw(windows.as_bytes()), svg);
    assert_eq!(draw(&Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes))), svg);
}

#[test]
fn what_cannot_be_drawn_is_refused_with_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    fs::write(path("torn.toml"), "domains = [\n\n= 1").unwrap();
    fs::write(path("stale.toml"), PLACEMENT.replace("assess = \"prüfer\"", "asses = \"moon\", reply = \"mars\""))
        .unwrap();
    fs::write(path("torn.bpel"), "<process").unwrap();
    let refused = |arguments: &[&str], cause: &str| {
        let outcome = staffel(&[&["graph"], arguments].concat()).run();
        assert!(
            outcome.status == Some(1) && outcome.stdout.is_empty() && outcome.stderr.contains(cause),
            "{outcome:?}"
        );
    };
    refused(&[LOANS, "--process", "Loan"], "no process `Loan`; it has `Approver`, `Assessor`, `LoanApproval`");
    refused(&[LOANS, "--placement", &path("absent.toml")], "cannot read");
    refused(&[LOANS, "--placement", &path("torn.toml")], "torn.toml is not a placement: line 3");
    refused(&[LOANS, "--placement", &path("stale.toml")], "has no activity `asses`");
    refused(&[LOANS, "--placement", &path("stale.toml")], "unknown domain `mars`");
    refused(&[LOANS, "--out", &path("absent/loans.svg")], "cannot write");
    refused(&[&path("torn.bpel")], "torn.bpel:1:");
}
