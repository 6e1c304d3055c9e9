//! An owner who has only the key, and containers that an earlier release has sealed.
//!
//! A release that changes a format adds a store, by running this with `STAFFEL_TEST_NEW_DUMP=NAME`.

use serde_json::json;

use super::*;
use crate::shop::*;
use crate::stored::dump_of;

const KEPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/system/archive/kept");

/// An instance, a file, and a file that is deleted.
fn fill(archive: &Archive) {
    let owner = &archive.nodes[0];
    owner.worker.deploy(&shop(&[OPEN]));
    owner.worker.tell("open", 1, "tea");
    owner.worker.staffel(&["processes", "set", "Sale", "--archive-after", "1s"]).succeed();
    owner.fleet.await_count("staffel.instances", 0);
    let [_, deleted] = ["kept", "deleted"].map(|name| archive.put(name, b"content"));
    owner.does(&format!("delete {deleted} --identity {}", archive.key));
}

#[track_caller]
fn expect_contents(archive: &Archive, node: usize) {
    let found = |key| archive.nodes[node].does(&format!("search --key {key}"))[0]["id"].as_str().unwrap().to_owned();
    assert_eq!(archive.get(node, &found("case=7")), b"content");
    let instance = archive.nodes[node].does(&format!("get {} --identity {}", found("id=1"), archive.key));
    assert!(instance["variables"][0]["value"].as_str().unwrap().contains("tea"), "{instance}");
}

#[test]
fn an_owner_who_has_lost_all_but_the_key_recovers_the_archive() {
    let mut archive = Archive::of(&[("a", "rhine"), ("b", "alps")], 2);
    fill(&archive);
    let index = archive.nodes[0].does("search");
    drop(archive.nodes.remove(0));
    fs::remove_dir_all(archive.path("stores/a")).unwrap();

    archive.add("a", "--region rhine --quota 1GB", &[]);
    let wrong = archive.path("wrong.key");
    staffel(&["archive", "keygen", &wrong]).succeed();
    assert_eq!(archive.nodes[1].does(&format!("recover --identity {wrong}"))["containers"], 0);
    let recovered = archive.nodes[1].does(&format!("recover --identity {}", archive.key));
    assert_eq!(
        (recovered, archive.nodes[1].does("search")),
        (json!({ "containers": 2, "entries": 2, "problems": {} }), index)
    );
    expect_contents(&archive, 1);
}

#[test]
fn recovery_fails_while_a_domain_is_silent_even_if_it_has_never_answered() {
    let mut archive = Archive::of(&[("a", "rhine")], 1);
    let newcomer = Node::start("b", &[("STAFFEL_ARCHIVE_STORE", &archive.path("stores"))]);
    newcomer.meet(&archive.nodes[0]);
    archive.nodes[0].worker.kill();
    newcomer.join("--region alps --quota 1GB");
    assert!(newcomer.refuses(&format!("recover --identity {}", archive.key)).contains("some may be missing"));
}

#[test]
fn a_label_that_has_rotted_is_not_believed() {
    let mut archive = Archive::of(&[("a", "rhine"), ("b", "alps")], 2);
    let id = archive.put("file", b"content");
    let copies = archive.copies_of(&id);
    drop(archive.nodes.pop());
    let path = label_of(&copies[1]);
    let label = fs::read_to_string(&path).unwrap();
    fs::write(&path, label.replace(r#""copies": 2"#, r#""copies": 0"#)).unwrap();
    archive.add("b", "--region alps --quota 1GB", &[]);
    let is_sound = |copy: &PathBuf| fs::read_to_string(label_of(copy)).is_ok_and(|it| it == label);
    eventually("both have it", || Vec::from_iter(archive.copies_of(&id).iter().map(is_sound)) == [true; 2]);
}

#[test]
fn every_kept_store_opens_with_its_database_and_without() {
    if let Ok(name) = std::env::var("STAFFEL_TEST_NEW_DUMP") {
        let (mut archive, kept) = (Archive::of(&[("a", "rhine")], 1), Path::new(KEPT).join(name));
        fill(&archive);
        archive.nodes[0].worker.kill();
        copy_files(Path::new(&archive.path("stores/a")), &kept.join("store"));
        fs::copy(&archive.key, kept.join("test-owner.key")).unwrap();
        fs::write(kept.join("dump.sql"), dump_of(&archive.nodes[0].fleet)).unwrap();
    }
    for (kept, has_database) in
        fs::read_dir(KEPT).unwrap().map(|it| it.unwrap().path()).flat_map(|it| [(it.clone(), true), (it, false)])
    {
        let key = kept.join("test-owner.key").to_str().unwrap().to_owned();
        let (mut archive, fleet) = (Archive { nodes: Vec::new(), folder: TempDir::new().unwrap(), key }, Fleet::new());
        copy_files(&kept.join("store"), Path::new(&archive.path("stores/a")));
        if has_database {
            fleet.execute(&fs::read_to_string(kept.join("dump.sql")).unwrap());
        }
        let worker = fleet.worker_with(&["--archive-store", &archive.path("stores")], &[("STAFFEL_DOMAIN", "a")]);
        archive.nodes.push(Node { name: "a".into(), worker, fleet, variables: Vec::new() });
        if !has_database {
            archive.nodes[0].join("--region rhine --quota 1GB");
            archive.nodes[0].does(&format!("recover --identity {}", archive.key));
        }
        expect_contents(&archive, 0);
    }
}

fn copy_files(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    fs::read_dir(from)
        .unwrap()
        .map(Result::unwrap)
        .for_each(|file| _ = fs::copy(file.path(), to.join(file.file_name())).unwrap());
}
