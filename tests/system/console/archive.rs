//! The archive's nodes, and where the copies are.

use super::operator::{ENTER, Operator, ROWS};
use crate::archive::Archive;

#[test]
fn an_operator_finds_a_file_and_sees_its_copies_and_what_is_at_risk() {
    let mut archive = Archive::of(&[("basel", "rhine"), ("oslo", "north")], 2);
    let id = archive.put("<img id=planted>.pdf", b"content");
    archive.nodes[1].worker.kill();
    let operator = Operator::sign_in(&archive.nodes[0].worker);
    operator.press("gc");
    operator.await_text("[aria-label=Nodes]", "lost");
    operator.await_text("[aria-label='Containers at risk']", "1 of 2 copies are sound");
    operator.fill(".filters [name=key]", &format!("case=7{ENTER}"));
    operator.await_page("archive?key=case%3D7");
    operator.await_text(ROWS, "<img id=planted>.pdf");
    operator.screenshot("archive");

    operator.click(&format!("{ROWS} a[href*='{id}']"));
    operator.await_page(&format!("archive/{id}"));
    assert_eq!(operator.texts("[aria-label=Copies] .badge"), ["sound", "unknown"]);
    operator.screenshot("container");
}
