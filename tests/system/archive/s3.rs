//! A node whose store is a real S3 server: SeaweedFS, which `tests/run` installs where there is micromamba.

use std::io::Write;
use std::process::{Child, Command, Stdio};

use serde_json::json;

use super::*;
use crate::support::{Request, free_port};

const WEED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/target/seaweedfs/bin/weed");

struct Seaweed {
    server: Child,
    s3: String,
    /// It shows the buckets as folders, with no login.
    filer: String,
    _folder: TempDir,
}

impl Seaweed {
    fn start() -> Seaweed {
        let (folder, mut command) = (TempDir::new().unwrap(), Command::new(WEED));
        let credentials = json!([{ "accessKey": "staffel", "secretKey": "secret" }]);
        let users = json!({ "identities": [{ "name": "staffel", "credentials": credentials, "actions": ["Admin"] }] });
        fs::write(folder.path().join("users.json"), users.to_string()).unwrap();
        let flags = "server -dir=. -ip=127.0.0.1 -master.telemetry=false -master.volumeSizeLimitMB=64 -volume.max=32 \
                     -volume.minFreeSpace=0 -s3 -s3.config=users.json -s3.port.iceberg=0 -s3.localSocket=s3.sock -filer.localSocket=filer.sock";
        command.args(flags.split_whitespace()).current_dir(folder.path()).stdout(Stdio::null()).stderr(Stdio::null());
        let [_, _, filer, s3] = ["master", "volume", "filer", "s3"].map(|part| {
            let port = free_port();
            command.args([format!("-{part}.port={port}"), format!("-{part}.port.grpc={}", free_port())]);
            format!("http://127.0.0.1:{port}")
        });
        let seaweed = Seaweed { server: command.spawn().unwrap(), s3, filer, _folder: folder };
        eventually("S3 answers", || Request::get(&seaweed.s3).try_send().is_ok());
        let bucket = || Request::post(&format!("{}/buckets/loans/", seaweed.filer), "", "").try_send();
        eventually("the bucket is made", || bucket().is_ok_and(|it| it.status == 201));
        seaweed
    }

    fn copies(&self) -> Vec<String> {
        let listing = Request::get(&format!("{}/buckets/loans/archive/b/", self.filer))
            .header("Accept", "application/json")
            .send()
            .json();
        let paths =
            listing["Entries"].as_array().into_iter().flatten().map(|it| it["FullPath"].as_str().unwrap().to_owned());
        paths.filter(|path| path.ends_with(".age")).collect()
    }
}

impl Drop for Seaweed {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}

#[test]
fn a_node_on_s3_takes_verifies_serves_and_deletes_its_copies() {
    if !Path::new(WEED).exists() {
        // Past the harness, which would hide it.
        return writeln!(std::io::stderr(), "SKIPPING the archive on S3: there is no {WEED}").unwrap();
    }
    let (seaweed, mut archive) = (Seaweed::start(), Archive::of(&[("a", "rhine")], 2));
    let variables = |secret| {
        [
            ("STAFFEL_ARCHIVE_STORE", "s3://loans/archive"),
            ("AWS_ENDPOINT", &*seaweed.s3),
            ("AWS_ALLOW_HTTP", "true"),
            ("AWS_ACCESS_KEY_ID", "staffel"),
            ("AWS_SECRET_ACCESS_KEY", secret),
        ]
    };
    let refusal = Node::start("b", &variables("wrong")).refuses("join --region alps --operator b --quota 1GB");
    assert!(refusal.contains("s3://loans/archive has failed") && refusal.contains("403"), "{refusal}");
    archive.add("b", "--region alps --quota 1GB", &variables("secret"));

    // It takes two parts.
    let content = noise(9 << 20);
    let id = archive.put("file", &content);
    let first = seaweed.copies().remove(0);
    assert_eq!(Request::put(&format!("{}{first}", seaweed.filer), &json!("rot")).send().status, 201);
    archive.nodes[1].does("check");
    eventually("the copy in S3 is replaced", || matches!(&seaweed.copies()[..], [only] if *only != first));

    fs::remove_file(&archive.copies_of(&id)[0]).unwrap();
    assert!(archive.get(0, &id) == content);
    archive.nodes[1].join("--region alps --quota 2GB");
    archive.nodes[0].does(&format!("delete {id} --identity {}", archive.key));
    assert_eq!(seaweed.copies(), [""; 0]);
}
