//! What goes wrong is named, and costs nothing.

use serde_json::json;

use super::*;
use crate::shop::{OPEN, shop};
use crate::support::Request;

#[test]
fn too_few_nodes_and_a_full_store_are_named() {
    let mut archive = Archive::of(&[("a", "rhine")], 2);
    let put = format!("put {}", archive.path("file"));
    fs::write(archive.path("file"), noise(2000)).unwrap();
    assert!(archive.nodes[0].refuses(&put).contains("too few nodes for 2 copies: 1 of 1"));
    archive.add("b", "--region alps --quota 3kB", &[]);
    archive.nodes[0].does(&put);
    assert!(archive.nodes[0].refuses(&put).contains("b takes no copy: its store is full"));
    assert!(archive.nodes[0].refuses(&format!("put {}", archive.path("stores"))).contains("no plain file"));
    assert_eq!(archive.nodes[0].fleet.count("staffel.containers"), 1);
}

#[test]
fn a_wrong_key_opens_and_deletes_nothing() {
    let archive = Archive::of(&[("a", "rhine"), ("b", "alps")], 2);
    let (id, wrong, out) = (archive.put("file", b"mine"), archive.path("wrong.key"), archive.path("out"));
    staffel(&["archive", "keygen", &wrong]).succeed();
    for node in &archive.nodes {
        assert!(node.refuses(&format!("get {id} --identity {wrong} --out {out}")).contains("not sealed to this key"));
        assert!(node.refuses(&format!("delete {id} --identity {wrong}")).contains("only an owner can delete"));
    }
    let owner = &archive.nodes[0];
    assert!(owner.refuses(&format!("get {id}")).contains("--identity"));
    assert!(owner.refuses(&format!("get {id} --identity {}", archive.path("file"))).contains("no file of age keys"));
    assert!(owner.refuses(&format!("get {id} --identity {} --out {wrong}", archive.key)).contains("exists already"));
    let secret = fs::read_to_string(&wrong).unwrap().lines().last().unwrap().to_owned();
    let refusal = owner.refuses(&format!("own {secret}"));
    assert!(refusal.contains("no owner's public key") && !refusal.contains(&secret));
    assert_eq!((Path::new(&out).exists(), archive.get(0, &id)), (false, b"mine".to_vec()));
}

#[test]
fn a_damaged_copy_is_passed_over_and_with_no_other_nothing_is_saved() {
    let archive = Archive::of(&[("a", "rhine"), ("b", "alps")], 2);
    let [one, both] = ["one", "both"].map(|name| archive.put(name, b"content"));
    archive.copies_of(&both).iter().chain(&archive.copies_of(&one)[..1]).for_each(|path| corrupt(path));
    assert_eq!(archive.get(0, &one), b"content");
    let refusal =
        archive.nodes[0].refuses(&format!("get {both} --identity {} --out {}", archive.key, archive.path("out")));
    assert!(refusal.contains("no sound copy") && refusal.contains("the copy at b is damaged"), "{refusal}");
    assert!(archive.nodes[0].refuses(&format!("check {both}")).contains("is lost"));
    assert_eq!((Path::new(&archive.path("out")).exists(), archive.copies_of(&both).len()), (false, 2));
}

#[test]
fn a_worker_with_another_folder_says_so_and_harms_nothing() {
    let mut archive = Archive::of(&[("a", "rhine")], 1);
    let id = archive.put("file", b"content");
    let stray = archive.nodes[0]
        .fleet
        .worker_with(&["--archive-store", &archive.path("elsewhere")], &[("STAFFEL_DOMAIN", "a")]);
    for line in [["archive", "check", &id], ["archive", "put", &archive.path("file")]] {
        assert!(stray.staffel(&line).fail().contains("need the same STAFFEL_ARCHIVE_STORE"));
    }
    assert_eq!(archive.nodes[0].does(&format!("check {id}"))["copies"][0]["copy"], "sound");

    archive.nodes[0].worker.kill();
    stray.deploy(&shop(&[OPEN]));
    stray.tell("open", 1, "tea");
    stray.staffel(&["processes", "set", "Sale", "--archive-after", "1s"]).succeed();
    let _healthy = archive.nodes[0].another_worker();
    archive.nodes[0].fleet.await_count("staffel.instances", 0);
}

#[test]
fn what_the_api_is_given_is_checked() {
    let archive = Archive::of(&[("a", "rhine")], 1);
    let Node { worker, fleet, .. } = &archive.nodes[0];
    let send = |request: Request| request.header("Authorization", &format!("Bearer {}", fleet.token())).send();
    let post = |path: &str, body: String| {
        send(Request::post(&worker.url(&format!("/api/archive/{path}")), "application/json", body))
    };
    for query in ["", "name=..", "name=a/b", "name=a%0Ab", "name=a&key=b", "name=a&key=b%3D", "nam=a"] {
        assert_eq!(post(&format!("containers?{query}"), "x".into()).status, 400, "{query}");
    }
    assert_eq!(post("join", json!({ "region": " ", "operator": "x", "quota_bytes": 1 }).to_string()).status, 400);
    assert_eq!(post("own", json!({ "owners": [], "copies": 1 }).to_string()).status, 400);
    assert!(send(worker.get("/api/archive/room?bytes=70000000000")).body.contains("64 GiB at most"));
    assert_eq!(post("containers?name=a&key=b%3Dc", "x".into()).status, 200);
}
