//! Files, keys, the format, and the demo.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use serde_json::json;

use super::*;

#[test]
fn a_file_goes_to_the_nodes_that_differ_most_and_comes_back_whole() {
    let archive = Archive::of(&[("a", "rhine"), ("b", "alps"), ("c", "coast")], 2);
    archive.nodes[0].join("--region alps --hazard flood --quota 1GB");
    archive.nodes[2].join("--region coast --hazard Flood --quota 1GB");
    let _second = archive.nodes[1].another_worker();
    for (name, content) in [("Vertrag für Ada.pdf", noise(3 << 20)), (&*"n".repeat(200), Vec::new())] {
        let id = archive.put(name, &content);
        assert_eq!(archive.holders_of(&id), ["b", "c"]);
        assert!(archive.get(0, &id) == content);
        assert_eq!(archive.nodes[0].does(&format!("search {id}"))[0]["name"], name);
    }
    let found = |line| archive.nodes[0].does(line).as_array().unwrap().len();
    assert_eq!(
        ["search --key case=7", "search --key 7", "search --key other=7", "search --name none"].map(found),
        [2, 2, 0, 0]
    );
    assert_eq!(archive.nodes[0].fleet.count("staffel.containers WHERE holders = '{b,c}' AND NOT at_risk"), 2);
    assert_eq!(archive.nodes[1].does("search"), json!([]), "a holder learns nothing of what is in it");
}

#[test]
fn a_copy_opens_with_age_and_tar_alone() {
    let archive = Archive::of(&[("a", "rhine")], 1);
    let spare = archive.path("spare.key");
    assert!(Command::new("age-keygen").args(["-o", &spare]).output().expect("tests/run installs age").status.success());
    let saved_on_windows = format!("\u{feff}{}", fs::read_to_string(&spare).unwrap().replace('\n', "\r\n"));
    let public = [(&*archive.key, ""), ("-", &*saved_on_windows)]
        .map(|(file, text)| staffel(&["archive", "public-key", file]).stdin(text).succeed());
    archive.nodes[0].does(&format!("own {} {} --copies 1", public[0].trim(), public[1].trim()));
    let id = archive.put("letter.txt", b"in confidence");

    let copy = &archive.copies_of(&id)[0];
    let script = r#"set -o pipefail; age -d -i "$0" "$1" | tar xzO files/letter.txt && echo && sha256sum "$1""#;
    let opened = Command::new("bash").args(["-c", script, &spare]).arg(copy).output().unwrap();
    let label: Value = serde_json::from_slice(&fs::read(label_of(copy)).unwrap()).unwrap();
    let expected = format!("in confidence\n{}", label["sha256"].as_str().unwrap());
    assert!(String::from_utf8_lossy(&opened.stdout).starts_with(&expected), "{opened:?}");
    archive.nodes[0].does(&format!("get {id} --sealed --out {}", archive.path("sealed")));
    assert!(fs::read(archive.path("sealed")).unwrap() == fs::read(copy).unwrap());
    archive.nodes[0].does(&format!("delete {id} --identity {spare}"));
    assert_eq!((archive.copies_of(&id), archive.nodes[0].does("search")), (Vec::new(), json!([])));
}

#[test]
fn a_new_key_is_private_replaces_none_and_may_be_post_quantum() {
    let mut archive = Archive::of(&[("a", "rhine")], 1);
    assert_eq!(fs::metadata(&archive.key).unwrap().permissions().mode() & 0o777, 0o600);
    assert!(staffel(&["archive", "keygen", &archive.key]).fail().contains("exists"));
    let classic = staffel(&["archive", "public-key", &archive.key]).succeed();
    archive.key = archive.path("new.key");
    let public = staffel(&["archive", "keygen", &archive.key, "--post-quantum"]).succeed();
    assert!(
        archive.nodes[0]
            .refuses(&format!("own {} {}", public.trim(), classic.trim()))
            .contains("cannot be used together")
    );
    archive.nodes[0].does(&format!("own {} --copies 1", public.trim()));
    assert_eq!(archive.get(0, &archive.put("file", b"for later")), b"for later");
}

#[test]
fn the_demo_of_the_archive_plays_through() {
    let demo = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/archive/demo");
    let played = Command::new(demo).env("STAFFEL", env!("CARGO_BIN_EXE_staffel")).output().unwrap();
    let [stdout, stderr] = [&played.stdout, &played.stderr].map(|text| String::from_utf8_lossy(text));
    assert!(played.status.success() && stdout.contains("All went as it should"), "{stdout}{stderr}");
}
