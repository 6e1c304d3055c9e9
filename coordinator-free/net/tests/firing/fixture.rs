//! Puts a test's activities into `test.bpel`, and compiles them.

use staffel_bpel::Finding;
use staffel_bpel::model::{Bundle, Sources};
use staffel_bpel::placement::{DomainId, Homes};
use staffel_net::Program;

use crate::shorthand;

/// Unless the body has start activities of its own, it is a sequence that follows the message `start`.
pub fn starts_itself(body: &str) -> bool {
    body.contains("createInstance") || body.contains("{start ")
}

pub fn compile(body: &str) -> Result<Program, Vec<Finding>> {
    in_one_domain(bundle(body))
}

pub fn bundle(body: &str) -> Bundle {
    let body = if starts_itself(body) { body.into() } else { format!("<sequence>{{start start}}{body}</sequence>") };
    // All on one line, so that lines count from the start of the body.
    let frame = include_str!("test.bpel").replace('\n', " ");
    let process = frame.replace("</process>", &format!("{}</process>", shorthand::expand(&body)));
    let files = [
        ("p.bpel", process.as_str()),
        ("test.wsdl", include_str!("test.wsdl")),
        ("test.xsl", include_str!("test.xsl")),
    ];
    let sources = Sources { name: "test".into(), files: files.map(|(path, text)| (path.into(), text.into())).into() };
    let (bundle, findings) = staffel_bpel::read(&sources);
    bundle.unwrap_or_else(|| panic!("the reader refuses {body}: {findings:#?}"))
}

pub fn in_one_domain(bundle: Bundle) -> Result<Program, Vec<Finding>> {
    let homes = Homes::central(&bundle, "home");
    staffel_net::compile(bundle, &homes, DomainId(0))
}

pub fn program(body: &str) -> Program {
    stored(&compile(body).unwrap())
}

/// The program as a worker has it: read back from storage.
pub fn stored(program: &Program) -> Program {
    rmp_serde::from_slice(&rmp_serde::to_vec(program).unwrap()).unwrap()
}
