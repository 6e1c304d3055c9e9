//! Damage, loss, return and retirement.

use super::*;

#[test]
fn a_corrupt_or_missing_copy_is_replaced_on_schedule() {
    let archive = Archive::of(&[("a", "rhine"), ("b", "alps"), ("c", "coast")], 3);
    let id = archive.put("file", b"content");
    let (copies, sound) = (archive.copies_of(&id), fs::read(&archive.copies_of(&id)[0]).unwrap());
    corrupt(&copies[1]);
    fs::remove_file(&copies[2]).unwrap();
    // The other two would not look at their own for a day.
    archive.nodes[0].join("--region rhine --quota 1GB --check-every 1s");
    eventually("all are sound", || {
        Vec::from_iter(archive.copies_of(&id).iter().map(|path| fs::read(path).is_ok_and(|it| it == sound)))
            == [true; 3]
    });
    assert_eq!(metric(&archive.nodes[1].worker, "copies_damaged_total"), 1.0);
}

#[test]
fn a_lost_node_is_replaced_and_when_it_returns_the_surplus_is_trimmed() {
    let mut archive = Archive::of(&[("a", "rhine"), ("b", "alps")], 2);
    let [kept, deleted] = ["kept", "deleted"].map(|name| archive.put(name, b"content"));
    archive.add("c", "--region rhine --quota 1GB", &[]);
    archive.nodes[1].worker.kill();
    archive.await_holders(&kept, &["a", "b", "c"]);
    eventually("the metrics show it", || metric(&archive.nodes[0].worker, r#"nodes{standing="lost"}"#) == 1.0);
    assert_eq!(archive.nodes[0].does(&format!("delete {deleted} --identity {}", archive.key))["to_follow"][0], "b");

    archive.nodes[1].worker = archive.nodes[1].another_worker();
    eventually("one is trimmed", || archive.holders_of(&kept).len() == 2);
    assert!(archive.holders_of(&kept).contains(&"b".into()));
    archive.await_holders(&deleted, &[]);
    assert!(archive.nodes[1].refuses(&format!("get {deleted} --sealed")).contains("has deleted"));
}

#[test]
fn a_retiring_node_keeps_its_copies_until_another_has_them() {
    let mut archive = Archive::of(&[("a", "rhine"), ("b", "alps")], 2);
    let id = archive.put("file", b"content");
    archive.nodes[1].does("retire");
    archive.nodes[1].worker.staffel(&["archive", "check", &id]).succeed();
    assert_eq!(archive.holders_of(&id), ["a", "b"]);
    archive.add("c", "--region coast --quota 1GB", &[]);
    archive.await_holders(&id, &["a", "c"]);
    eventually("it is retired", || {
        archive.nodes[0].worker.staffel(&["archive"]).succeed().contains("present, retired")
    });
    archive.nodes[0].worker.staffel(&["domains", "remove", "b"]).succeed();
    eventually("it is forgotten", || archive.nodes[0].does("status")["nodes"].as_array().unwrap().len() == 2);
}

#[test]
fn a_node_whose_disk_is_replaced_gets_its_copies_again() {
    let archive = Archive::of(&[("a", "rhine"), ("b", "alps")], 2);
    let id = archive.put("file", b"content");
    fs::remove_dir_all(archive.path("stores/b")).unwrap();
    archive.nodes[0].fleet.await_count("staffel.containers WHERE at_risk", 1);
    archive.nodes[1].join("--region alps --quota 1GB");
    archive.await_holders(&id, &["a", "b"]);
    archive.nodes[0].fleet.await_count("staffel.containers WHERE at_risk", 0);
}
