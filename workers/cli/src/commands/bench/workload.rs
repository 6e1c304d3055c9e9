//! The processes in `workers/cli/bench`, and what a client says to each.

use clap::ValueEnum;
use serde::Serialize;
use staffel_bpel::model::Sources;

use super::Options;

pub const BUNDLE: &str = "staffel-bench";
/// With its key, a note comes to about 300 bytes of JSON.
pub const TEXT_BYTES: usize = 244;

const FILES: [(&str, &str); 4] = [
    ("bench.wsdl", include_str!("../../../bench/bench.wsdl")),
    ("calls3.bpel", include_str!("../../../bench/calls3.bpel")),
    ("fanout.bpel", include_str!("../../../bench/fanout.bpel")),
    ("signal.bpel", include_str!("../../../bench/signal.bpel")),
];

/// Each is named like its process.
#[derive(Clone, Copy, Debug, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Workload {
    /// Three calls in sequence, then a reply
    Calls3,
    /// Eight calls in parallel, then a reply
    Fanout,
    /// Starts, waits for a correlated message, and is asked for its result
    Signal,
}

impl Workload {
    pub fn service(self) -> String {
        format!("StaffelBench{self:?}")
    }

    /// Only the last has a reply.
    pub fn operations(self) -> &'static [&'static str] {
        match self {
            Workload::Calls3 | Workload::Fanout => &["measure"],
            Workload::Signal => &["open", "signal", "measure"],
        }
    }

    pub fn reply(self) -> usize {
        match self {
            Workload::Calls3 | Workload::Signal => TEXT_BYTES,
            Workload::Fanout => 8 * TEXT_BYTES,
        }
    }
}

pub fn bundle(partner_url: &str, Options { soap, concurrency, partner_delay, .. }: &Options) -> Sources {
    let (format, timeout) = (if *soap { "soap" } else { "json" }, partner_delay.as_secs() + 10);
    let concurrency = concurrency.map(|calls| format!("concurrency = {calls}")).unwrap_or_default();
    let settings = format!(
        "[partners.echo]\nurl = '{partner_url}'\nformat = '{format}'\nidempotent = true\n\
         timeout = '{timeout}s'\nretry_for = '0s'\n{concurrency}"
    );
    let files = FILES.into_iter().chain([("staffel.toml", &*settings)]);
    Sources { name: BUNDLE.into(), files: files.map(|(path, text)| (path.into(), text.into())).collect() }
}
