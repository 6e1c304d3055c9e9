//! The archive.

mod commands;
mod instances;
mod recovery;
mod refusals;
mod repair;
mod s3;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{Fleet, Worker, eventually, staffel};

/// Domains that have added each other. Each has a folder below `stores`, unless it has been given another store.
pub struct Archive {
    pub nodes: Vec<Node>,
    folder: TempDir,
    /// The file of the owner's secret key.
    key: String,
}

pub struct Node {
    pub name: String,
    pub worker: Worker,
    pub fleet: Fleet,
    variables: Vec<(String, String)>,
}

impl Node {
    fn start(name: &str, variables: &[(&str, &str)]) -> Node {
        let (fleet, variables) = (Fleet::new(), [&[("STAFFEL_DOMAIN", name)], variables].concat());
        let worker = fleet.worker_with(&[], &variables);
        Node {
            name: name.into(),
            worker,
            fleet,
            variables: variables.iter().map(|&(name, it)| (name.into(), it.into())).collect(),
        }
    }

    fn another_worker(&self) -> Worker {
        self.fleet.worker_with(&[], &Vec::from_iter(self.variables.iter().map(|(name, it)| (&**name, &**it))))
    }

    /// A subcommand of `archive`, whose words have no blanks.
    #[track_caller]
    pub fn does(&self, line: &str) -> Value {
        self.worker.staffel(&Vec::from_iter(["archive"].into_iter().chain(line.split(' ')))).json()
    }

    #[track_caller]
    fn refuses(&self, line: &str) -> String {
        self.worker.staffel(&Vec::from_iter(["archive"].into_iter().chain(line.split(' ')))).fail()
    }

    #[track_caller]
    fn join(&self, flags: &str) {
        self.does(&format!("join --operator {} --lost-after 2s {flags}", self.name));
    }

    fn meet(&self, other: &Node) {
        for (one, other) in [(self, other), (other, self)] {
            let key = other.worker.staffel(&["domains", "key"]).succeed();
            one.worker
                .staffel(&["domains", "add", &other.name, "--amqp-url", other.fleet.amqp_url(), "--key", &key])
                .succeed();
        }
    }
}

impl Archive {
    /// Each node is a name and its region. The first seals for the owner.
    pub fn of(nodes: &[(&str, &str)], copies: usize) -> Archive {
        let folder = TempDir::new().unwrap();
        let key = folder.path().join("owner.key").to_str().unwrap().to_owned();
        let (public, mut archive) =
            (staffel(&["archive", "keygen", &key]).succeed(), Archive { nodes: Vec::new(), folder, key });
        nodes.iter().for_each(|(name, region)| archive.add(name, &format!("--region {region} --quota 1GB"), &[]));
        archive.nodes[0].does(&format!("own {} --copies {copies}", public.trim()));
        archive
    }

    fn add(&mut self, name: &str, flags: &str, variables: &[(&str, &str)]) {
        let stores = self.path("stores");
        let node = Node::start(name, &[&[("STAFFEL_ARCHIVE_STORE", &*stores)], variables].concat());
        self.nodes.iter().for_each(|other| node.meet(other));
        node.join(flags);
        self.nodes.push(node);
    }

    fn path(&self, name: &str) -> String {
        self.folder.path().join(name).to_str().unwrap().to_owned()
    }

    /// At the first node. Gives the container.
    #[track_caller]
    pub fn put(&self, name: &str, content: &[u8]) -> String {
        fs::write(self.path(name), content).unwrap();
        self.nodes[0].worker.staffel(&["archive", "put", &self.path(name), "--key", "case=7"]).json()["id"]
            .as_str()
            .unwrap()
            .into()
    }

    #[track_caller]
    fn get(&self, node: usize, id: &str) -> Vec<u8> {
        let out = self.path("got");
        self.nodes[node].does(&format!("get {id} --identity {} --out {out}", self.key));
        let content = fs::read(&out).unwrap();
        fs::remove_file(out).unwrap();
        content
    }

    /// Those in the folders.
    fn copies_of(&self, id: &str) -> Vec<PathBuf> {
        let folders = fs::read_dir(self.path("stores")).unwrap().map(|it| it.unwrap().path());
        let files = folders.flat_map(|folder| fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path()));
        let mut copies =
            Vec::from_iter(files.filter(|it| it.to_str().is_some_and(|it| it.contains(id) && it.ends_with(".age"))));
        copies.sort();
        copies
    }

    fn holders_of(&self, id: &str) -> Vec<String> {
        self.copies_of(id)
            .iter()
            .map(|path| path.parent().unwrap().file_name().unwrap().to_str().unwrap().into())
            .collect()
    }

    #[track_caller]
    fn await_holders(&self, id: &str, expected: &[&str]) {
        eventually(&format!("{expected:?} hold it"), || self.holders_of(id) == expected);
    }
}

fn noise(bytes: usize) -> Vec<u8> {
    let mut content = vec![0; bytes];
    fastrand::Rng::with_seed(7).fill(&mut content);
    content
}

fn label_of(copy: &Path) -> String {
    copy.to_str().unwrap().replace("tar.gz.age", "json")
}

fn corrupt(path: &Path) {
    let mut bytes = fs::read(path).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(path, bytes).unwrap();
}

fn metric(worker: &Worker, name: &str) -> f64 {
    let (text, name) = (worker.get("/metrics").send().body, format!("staffel_archive_{name} "));
    text.lines().find_map(|line| line.strip_prefix(&name)).expect(&name).parse().unwrap()
}
