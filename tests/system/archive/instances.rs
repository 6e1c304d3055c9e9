//! Instances that a policy sends to the archive.

use super::*;
use crate::shop::*;

impl Node {
    fn set_policy(&self, flags: &str) -> Result<String, String> {
        let outcome = self
            .worker
            .staffel(&Vec::from_iter(["processes", "set", "Sale"].into_iter().chain(flags.split(' '))))
            .run();
        if outcome.status == Some(0) { Ok(outcome.stdout) } else { Err(outcome.stderr) }
    }
}

#[test]
fn an_instance_is_found_by_its_key_and_opens_as_it_was() {
    let archive = Archive::of(&[("a", "rhine"), ("b", "alps")], 2);
    let (owner, _second) = (&archive.nodes[0], archive.nodes[0].another_worker());
    owner.worker.deploy(&shop(&[OPEN, CLOSE]));
    (1..=3).for_each(|id| _ = owner.worker.tell("open", id, &format!("{id} <Grüße> {}", "x".repeat(5000))));
    owner.worker.json("Shop", "close", &item(1, "")).header("Idempotency-Key", "once").send();
    owner.worker.ask("close", 2, "");
    owner.fleet.await_count("staffel.instances WHERE status = 'completed'", 2);
    let id =
        owner.fleet.column::<String>("SELECT instance_id::text FROM staffel.business_keys WHERE value = '1'").remove(0);
    let before = owner.worker.staffel(&["instances", "show", &id]).json();

    owner.set_policy("--archive-after 1s").unwrap();
    owner.fleet.await_count("staffel.instances", 1);
    assert_eq!([owner.fleet.count("staffel.archived"), owner.fleet.count("staffel_private.sealed_instance")], [2, 0]);
    assert!(owner.worker.staffel(&["instances", "show", &id]).fail().contains("has been archived"));
    let entry = owner.does("search --key id=1")[0].take();
    assert_eq!([&entry["id"], &entry["name"], &entry["status"]], [&*id, "Sale", "completed"]);
    let after = owner.does(&format!("get {id} --identity {}", archive.key));
    for (key, value) in
        before.as_object().unwrap().iter().filter(|(key, _)| !["tokens", "poisoned"].contains(&key.as_str()))
    {
        assert_eq!(after[key], *value, "{key}");
    }
    assert!(after["replies"][0]["parts"]["body"].as_str().unwrap().contains("1 &lt;Grüße"), "{after}");

    let folder = archive.path("unpacked");
    owner.does(&format!("get {id} --identity {} --out {folder}", archive.key));
    staffel(&["check", &format!("{folder}/{}", after["definition"].as_str().unwrap())]).succeed();
    assert!(
        owner
            .refuses(&format!("delete {id} --identity {}", archive.key))
            .contains(entry["container"].as_str().unwrap())
    );
}

#[test]
fn instances_stay_in_postgres_until_all_their_copies_are_verified() {
    let archive = Archive::of(&[("a", "rhine"), ("b", "alps")], 2);
    let (owner, other) = (&archive.nodes[0], &archive.nodes[1]);
    owner.worker.deploy(&shop(&[OPEN]));
    owner.worker.tell("open", 1, "tea");
    other.join("--region alps --quota 0");
    owner.set_policy("--archive-after 1s").unwrap();
    let await_trouble = |line, cause: &str| eventually(cause, || owner.does(line).to_string().contains(cause));
    await_trouble(
        "status",
        "stay in Postgres: too few nodes for 2 copies: 1 of 2 can take one; b takes no copy: its store is full",
    );

    // Room for the instance, but not for its container, which has the definition too.
    other.join("--region alps --quota 900B");
    await_trouble("status", "stay in Postgres: 1 of 2 copies are sound");
    assert_eq!(owner.fleet.count("staffel.instances"), 1);
    eventually("the metrics show it", || metric(&owner.worker, "containers_unconfirmed") == 1.0);

    owner.fleet.execute("UPDATE staffel_private.instance SET clock = clock + 1");
    other.join("--region alps --quota 1MB");
    owner.fleet.await_count("staffel.instances", 0);
    assert_eq!(owner.fleet.count("staffel.archived"), 2, "one that has changed meanwhile is sealed again");
}

#[test]
fn a_copy_beyond_a_quota_counts_and_is_mended_while_no_other_node_can_take_it() {
    let archive = Archive::of(&[("a", "rhine"), ("b", "alps")], 2);
    let (owner, file) = (&archive.nodes[0], archive.put("file", b"content"));
    owner.join("--region rhine --quota 1500B");
    owner.worker.deploy(&shop(&[OPEN]));
    owner.worker.tell("open", 1, "tea");
    owner.set_policy("--archive-after 1s").unwrap();
    owner.fleet.await_count("staffel.instances", 0);
    corrupt(&archive.copies_of(&file)[0]);
    eventually("it is mended", || owner.worker.staffel(&["archive", "check", &file]).run().status == Some(0));
}

#[test]
fn instances_whose_only_copy_is_lost_are_sealed_again() {
    let archive = Archive::of(&[("a", "rhine"), ("b", "alps")], 2);
    let (owner, other) = (&archive.nodes[0], &archive.nodes[1]);
    other.join("--region alps --quota 900B");
    owner.worker.deploy(&shop(&[OPEN]));
    owner.worker.tell("open", 1, "tea");
    owner.set_policy("--archive-after 1s").unwrap();
    eventually("it is stuck", || owner.does("status")["trouble"].to_string().contains("1 of 2 copies"));
    fs::remove_dir_all(archive.path("stores/a")).unwrap();
    owner.join("--region rhine --quota 1GB");
    other.join("--region alps --quota 1GB");
    owner.fleet.await_count("staffel.instances", 0);
    assert_eq!(["staffel.archived", "staffel.containers"].map(|view| owner.fleet.count(view)), [1, 1]);
}

#[test]
fn a_process_is_archived_or_purged_and_never_both() {
    let outsider = Node::start("outsider", &[]);
    outsider.worker.deploy(&shop(&[OPEN]));
    assert!(outsider.set_policy("--archive-after 1d").unwrap_err().contains("cannot archive yet"));

    let archive = Archive::of(&[("a", "rhine")], 1);
    let owner = &archive.nodes[0];
    let controls = || owner.fleet.column::<String>("SELECT setting || ' ' || value FROM staffel.controls");
    owner.worker.deploy(&shop(&[OPEN]));
    owner.set_policy("--retention 1h").and(owner.set_policy("--archive-after 1d")).unwrap();
    assert!(owner.set_policy("--retention 1h").unwrap_err().contains("both archived and purged"));
    assert_eq!(controls(), ["archive_after 86400"]);
    assert!(owner.worker.staffel(&["processes", "list"]).succeed().contains("1d, then archived"));
    owner.set_policy("--retention 1h --archive-after never").unwrap();
    assert_eq!(controls(), ["retention 3600"]);
}
