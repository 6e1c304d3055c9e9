//! Three nodes, which each take a copy of everything.

use std::fs::{self, File};
use std::io::Write;
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::lab::{Lab, median};
use crate::support::{Fleet, Worker};
use crate::throughput::bench;

const MEBIBYTE: usize = 1 << 20;

struct Nodes {
    all: Vec<(Worker, Fleet)>,
    folder: TempDir,
}

impl Nodes {
    fn start(lab: &Lab) -> Nodes {
        let mut nodes = Nodes { all: Vec::new(), folder: TempDir::new().unwrap() };
        let names = ["basel", "oslo", "boston"];
        for name in names {
            let fleet = lab.fleet();
            nodes.all.push((
                fleet.worker_with(&["--archive-store", &nodes.path("stores")], &[("STAFFEL_DOMAIN", name)]),
                fleet,
            ));
        }
        for (name, (worker, fleet)) in names.iter().zip(&nodes.all) {
            let key = worker.staffel(&["domains", "key"]).succeed();
            for (other, _) in nodes.all.iter().filter(|(other, _)| other.address() != worker.address()) {
                other.staffel(&["domains", "add", name, "--amqp-url", fleet.amqp_url(), "--key", &key]).succeed();
            }
        }
        for (name, (worker, _)) in names.iter().zip(&nodes.all) {
            worker.staffel(&["archive", "join", "--region", name, "--operator", name, "--quota", "100GB"]).succeed();
        }
        let public = nodes.run(&["keygen", &nodes.path("key")]);
        nodes.run(&["own", public.trim()]);
        nodes
    }

    fn path(&self, name: &str) -> String {
        self.folder.path().join(name).to_str().unwrap().into()
    }

    fn run(&self, arguments: &[&str]) -> String {
        self.all[0].0.staffel(&[&["archive"], arguments].concat()).succeed()
    }

    /// Prints its time and the most memory that it has held.
    fn measure(&self, what: &str, arguments: &[&str]) {
        let ((worker, fleet), start, mut peak) = (&self.all[0], Instant::now(), 0);
        let mut command = Command::new(env!("CARGO_BIN_EXE_staffel"));
        command.arg("archive").args(arguments).args(["--url", &worker.url(""), "--token", &fleet.token()]);
        let mut child = command.stdout(File::create(self.path("output")).unwrap()).spawn().unwrap();
        while child.try_wait().unwrap().is_none() {
            peak = peak.max(peak_mebibytes(child.id()));
            thread::sleep(Duration::from_millis(5));
        }
        assert!(child.wait().unwrap().success());
        println!("{what}: {:.2} s; the command {peak} MiB", start.elapsed().as_secs_f64());
    }
}

fn peak_mebibytes(process: u32) -> u64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let kilobytes =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse::<u64>().ok());
    kilobytes.unwrap_or(0) / 1024
}

pub fn instances(lab: &Lab) {
    let nodes = Nodes::start(lab);
    let (worker, fleet) = &nodes.all[0];
    let set = |time| worker.staffel(&["processes", "set", "Calls3", "--archive-after", time]).succeed();
    let runs = [(); 3].map(|()| {
        let completed =
            bench(std::slice::from_ref(worker), "calls3 --warm-up=4s --time=4s")["per_second"].as_f64().unwrap();
        thread::sleep(Duration::from_secs(2));
        let (count, start) = (fleet.count("staffel.instances"), Instant::now());
        set("1s");
        while fleet.count("(SELECT FROM staffel.instances LIMIT 1) any_left") > 0 {
            thread::sleep(Duration::from_millis(100));
        }
        let archived = count as f64 / start.elapsed().as_secs_f64();
        println!("{count} instances: {completed:.0} completed and {archived:.0} archived a second");
        set("never");
        [completed, archived]
    });
    let [completed, archived] = [0, 1].map(|it| median(runs.iter().map(|run| run[it]).collect()));
    println!(
        "calls3: {completed:.0} completed and {archived:.0} archived a second, {:.0}%",
        100.0 * archived / completed
    );
    let sizes = "SELECT format('%s entries: %s bytes each in the index, %s in a copy', count(*),
                   pg_total_relation_size('staffel_private.archive_entry') / count(*),
                   (SELECT sum(bytes)::bigint FROM staffel.containers) / count(*)) FROM staffel.archived";
    println!("{}", fleet.column::<String>(sizes)[0]);
    let id = fleet.column::<String>("SELECT id::text FROM staffel.archived ORDER BY id DESC LIMIT 1").remove(0);
    nodes.measure("search by id", &["search", &id]);
    nodes.measure("get an instance", &["get", &id, "--identity", &nodes.path("key")]);
    nodes.measure("recover the index", &["recover", "--identity", &nodes.path("key")]);
}

pub fn file(lab: &Lab) {
    for mebibytes in [102, 1024] {
        let (nodes, mut piece, mut random) = (Nodes::start(lab), vec![0; MEBIBYTE], fastrand::Rng::with_seed(1));
        let mut file = File::create(nodes.path("file")).unwrap();
        for _ in 0..mebibytes {
            random.fill(&mut piece);
            file.write_all(&piece).unwrap();
        }
        nodes.measure(&format!("put {mebibytes} MiB"), &["put", &nodes.path("file")]);
        let id = nodes.all[0].1.column::<String>("SELECT id::text FROM staffel.archived").remove(0);
        nodes.measure("get it", &["get", &id, "--identity", &nodes.path("key"), "--out", &nodes.path("back")]);
        assert!(Command::new("cmp").args([nodes.path("file"), nodes.path("back")]).status().unwrap().success());
        println!(
            "the workers at most: {:?} MiB",
            Vec::from_iter(nodes.all.iter().map(|(it, _)| peak_mebibytes(it.process_id())))
        );
    }
}
