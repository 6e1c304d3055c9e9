//! Seeing instances: in the SQL views and on the command line.

use serde_json::json;

use crate::shop::*;
use crate::support::Fleet;

#[test]
fn the_views_show_a_waiting_and_a_finished_instance() {
    let fleet = Fleet::new();
    let worker = fleet.worker();
    let inner = r#"<scope name="Inner"><variables><variable name="copy" element="s:item"><from variable="item" part="body"/></variable></variables>"#;
    worker.deploy(&shop(&[OPEN, &format!("{inner}{ADD}</scope>"), "<throw name='fail' faultName='s:broken'/>"]));
    worker.tell("open", 1, "<ü & '\">");
    let rows =
        |sql: &str| fleet.column::<String>(&format!("SELECT concat_ws(' | ', {}", sql.replacen(" FROM", ") FROM", 1)));

    assert_eq!(rows("process, version, status, ended_at, fault FROM staffel.instances"), ["Sale | 1 | running"]);
    assert_eq!(
        rows("process, activity, waiting_for, since <= now() FROM staffel.tokens"),
        ["Sale | add | message | t"]
    );
    let variables = "scope, name, part, text, (xpath('/*/*[1]/text()', value))[1] FROM staffel.variables ORDER BY name";
    assert_eq!(rows(variables), ["Inner | copy | 1<ü & '\"> | 1", "Sale | item | body | 1<ü & '\"> | 1"]);

    worker.tell("add", 1, "!");
    assert_eq!(
        rows("status, fault, fault_namespace, ended_at >= started_at FROM staffel.instances"),
        ["faulted | broken | urn:shop | t"]
    );
    assert_eq!(rows(variables), ["Sale | extra | body | 1! | 1", "Sale | item | body | 1<ü & '\">! | 1"]);
    let history = [
        "main | 1 | Sale | started",
        "main | 2 | open | completed",
        "main | 3 | add | started",
        "main | 4 | add | completed",
        "main | 5 | assign:6 | completed",
        "main | 6 | fail | faulted",
        "main | 7 | Sale | faulted",
    ];
    assert_eq!(rows("domain, clock, activity, event FROM staffel.history ORDER BY clock"), history);
    fleet.assert_nothing_is_left();
}

#[test]
fn no_legal_document_breaks_the_view_of_variables() {
    let fleet = Fleet::new();
    let worker = fleet.worker();
    worker.deploy(&shop(&[OPEN]));
    let contents = [
        r#"<x xmlns="no URI: ü" a='">'>a&#13;<!-- <b> -->&amp;lt;<?c > ? ?><![CDATA[<d>]]></x>"#.to_owned(),
        format!("<{}/>long", "n".repeat(60_000)),
    ];
    for content in contents {
        let open = worker.soap("Shop", &format!("<item xmlns='urn:shop'><id>1</id>{content}</item>"));
        assert_eq!(open.header("SOAPAction", "open").send().status, 202);
    }
    assert_eq!(
        fleet.column::<String>("SELECT text FROM staffel.variables ORDER BY instance_id"),
        ["1a\r&lt;<d>", "1long"]
    );
    assert!(fleet.count("staffel.variables WHERE value IS NOT NULL") >= 1);
}

#[test]
fn the_command_line_sends_lists_and_shows() {
    let fleet = Fleet::new();
    let worker = fleet.worker();
    worker.staffel(&["deploy", "examples/loan-approval"]).succeed();
    let send = |file| worker.staffel(&["send", "LoanService", "request", file]);
    assert_eq!(send("examples/loan-approval/request.json").json(), json!({ "approved": true }));
    assert!(send("examples/loan-approval/request.xml").succeed().contains("approved>true<"));

    let listed = worker.staffel(&["instances", "list", "--process", "LoanApproval", "--status", "completed"]).json();
    let newest_first = "SELECT id::text FROM staffel.instances WHERE process = 'LoanApproval' ORDER BY started_at DESC";
    assert_eq!(json!([listed[0]["id"], listed[1]["id"]]), json!(fleet.column::<String>(newest_first)));
    assert_eq!(worker.staffel(&["instances", "list", "--limit", "4"]).succeed().lines().count(), 5);
    let shown = worker.staffel(&["instances", "show", listed[0]["id"].as_str().unwrap()]).succeed();
    assert!(shown.contains("Ada Lovelace") && shown.contains("askApprover"), "{shown}");
}

#[test]
fn a_listing_is_whole_across_pages() {
    let fleet = Fleet::new();
    let worker = fleet.worker();
    worker.deploy(&shop(&[OPEN]));
    in_parallel(1010, 16, |id| _ = worker.tell("open", id, ""));
    assert_eq!(worker.staffel(&["instances", "list"]).json().as_array().unwrap().len(), 1010);
}

#[test]
fn text_from_a_process_cannot_drive_the_terminal() {
    let fleet = Fleet::new();
    let worker = fleet.worker();
    worker.deploy(&shop(&[OPEN]));
    let instance = worker.tell("open", 1, "\u{9b}2J").header("staffel-instance").unwrap().to_owned();
    assert!(worker.staffel(&["instances", "show", &instance]).succeed().contains(r"\u{9b}2J"));
}
