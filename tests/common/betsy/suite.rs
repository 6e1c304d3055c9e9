//! The suite's files, and its `cases.json` as types.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;

pub const RUN_TIME_GROUPS: [&str; 4] = ["basic", "scopes", "structured", "cfpatterns"];
/// What every process of the suite provides.
pub const SERVICE: &str = "TestInterfaceService";
pub const REPLY_TIMEOUT: Duration = Duration::from_secs(15);
pub const INTERFACE_NAMESPACE: &str = "http://dsg.wiai.uniba.de/betsy/activities/wsdl/testinterface";

pub struct Suite {
    folder: PathBuf,
}

impl Suite {
    pub fn find() -> Option<Suite> {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/conformance/betsy");
        folder.is_dir().then_some(Suite { folder })
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.folder.join(file)).expect(file)
    }

    /// A test's files by path, with its service renamed and the addresses filled in.
    pub fn files(&self, test: &Test, service: &str, partner_address: &str) -> Vec<(String, String)> {
        let files = test.files.iter().chain([&test.bpel]).map(|file| {
            let text = self.read(file).replace(SERVICE, service).replace("PARTNER_IP_AND_PORT", partner_address);
            (file.clone(), text.replace("ENDPOINT_URL", &format!("http://127.0.0.1:1/services/{service}")))
        });
        files.collect()
    }

    pub fn tests(&self, groups: &[&str]) -> Vec<Test> {
        let cases: Value = serde_json::from_str(&self.read("cases.json")).unwrap();
        let tests = cases["tests"].as_array().unwrap().iter();
        let wanted = tests.filter(|test| groups.iter().any(|group| test["group"] == *group));
        wanted.map(|test| serde_json::from_str(&test.to_string()).unwrap()).collect()
    }
}

#[derive(Deserialize)]
pub struct Test {
    pub name: String,
    pub group: String,
    pub bpel: String,
    pub files: Vec<String>,
    cases: Vec<Case>,
    corrected_cases: Option<Vec<Case>>,
    pub partner_response: Option<PartnerResponse>,
}

impl Test {
    pub fn cases(&self) -> &[Case] {
        self.corrected_cases.as_ref().unwrap_or(&self.cases)
    }
}

#[derive(Deserialize)]
#[serde(untagged)]
pub enum PartnerResponse {
    Http { http_status: u16, body: String },
    Network { network: Network },
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Network {
    UnresolvableHost,
    UnreachableHost,
    NeverAnswers,
}

#[derive(Deserialize)]
pub struct Case {
    pub steps: Vec<Step>,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Step {
    Deploy,
    Send {
        operation: Operation,
        input: i32,
        expect: ExpectedReply,
        #[serde(default)]
        leave_open: bool,
    },
    Wait {
        ms: u64,
    },
    PartnerReset,
    PartnerCheck {
        expect: ExpectedProbes,
    },
}

#[derive(Debug, Deserialize)]
pub enum Operation {
    #[serde(rename = "startProcessSync")]
    Sync,
    #[serde(rename = "startProcessSyncString")]
    SyncString,
    #[serde(rename = "startProcessAsync")]
    Async,
}

impl Operation {
    pub fn soap_action(&self) -> &'static str {
        match self {
            Operation::Sync => r#""sync""#,
            Operation::SyncString => r#""syncString""#,
            Operation::Async => r#""async""#,
        }
    }

    pub fn body(&self, input: i32) -> String {
        let element = match self {
            Operation::Sync => "testElementSyncRequest",
            Operation::SyncString => "testElementSyncStringRequest",
            Operation::Async => "testElementAsyncRequest",
        };
        format!(r#"<{element} xmlns="{INTERFACE_NAMESPACE}">{input}</{element}>"#)
    }
}

#[derive(Debug, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
pub enum ExpectedReply {
    Accepted { accepted: bool },
    Output { output: i32 },
    OutputAtLeast { output_at_least: i32 },
    OutputString { output_string: String },
    NotFault { not_fault: bool },
    Fault { fault_contains: String, fault_data: Option<i32> },
    Exit { exit: bool },
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ExpectedProbes {
    Calls(u32),
    ConcurrentCallsAtLeast(u32),
}
