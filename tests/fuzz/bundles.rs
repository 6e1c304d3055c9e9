//! BPEL, WSDL, schemas and descriptors, through the reader and the compiler.

use std::fs;
use std::path::Path;

use staffel_bpel::model::Sources;
use staffel_bpel::placement::Placement;
use staffel_rules::Optimisation;
use staffel_runtime::{build, check_placement};

use crate::mutation::{mutate, of_texts, pick};
use crate::rounds::check;

const SETTINGS: &str = "[invoke]\ntimeout = \"5s\"\nconcurrency = 8\nidempotent = true\n\
    [partners.adder]\nurl = \"http://127.0.0.1:1/a\"\nformat = \"json\"\n";
const DESCRIPTOR: &str = r#"<deploy xmlns="http://www.apache.org/ode/schemas/dd/2007/03" xmlns:d="urn:desk">
    <process name="d:Desk"><active>true</active>
    <provide partnerLink="client"><service name="d:Desk" port="Desk"/></provide>
    <invoke partnerLink="adder"><service name="d:Desk" port="Desk"/></invoke></process></deploy>"#;
const POLICY: &str = r#"<PolicyAttachment xmlns="http://www.w3.org/ns/ws-policy" xmlns:d="urn:desk"
    xmlns:ps="http://www.iaas.uni-stuttgart.de/ns/2009/process-space" xmlns:b="http://docs.oasis-open.org/wsbpel/2.0/process/executable">
    <AppliesTo><ps:Reference process="d:Desk" path="//b:invoke"><ps:Configuration name="c"/></ps:Reference></AppliesTo>
    <Policy><d:Region>eu</d:Region><ExactlyOne><d:Signed/><All><d:Transport><Policy><d:Tls/></Policy></d:Transport></All></ExactlyOne></Policy>
    </PolicyAttachment>"#;

pub fn folder(path: &str) -> Sources {
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap().map(|it| it.unwrap().path());
    let files = files.map(|file| (file.file_name().unwrap().to_str().unwrap().to_owned(), fs::read(file).unwrap()));
    let is_source =
        |name: &str| [".bpel", ".wsdl", ".xsd", ".rules", "staffel.toml"].iter().any(|end| name.ends_with(end));
    Sources { name: "fuzz".into(), files: files.filter(|(name, _)| is_source(name)).collect() }
}

pub fn samples() -> Vec<Sources> {
    let mut desk = folder("tests/system/desk");
    let descriptors = [("staffel.toml", SETTINGS), ("deploy.xml", DESCRIPTOR), ("hints.xml", POLICY)];
    desk.files.extend(descriptors.map(|(path, text)| (path.into(), text.into())));
    let others = [
        "examples/three-sites",
        "tests/system/starting/forms",
        "coordinator-free/diagram/tests/draw",
        "examples/order-rules/shop",
    ];
    others.map(folder).into_iter().chain([desk]).collect()
}

#[test]
fn a_bundle_gives_a_program_or_findings() {
    let samples = samples();
    samples.iter().for_each(|sample| assert!(build(sample, "main").0.is_some(), "{:?}", build(sample, "main").1));
    let draw = |rng: &mut fastrand::Rng| {
        let sample = pick(rng, &samples);
        let (path, bytes) = rng.choice(&sample.files).unwrap();
        let kin = samples.iter().flat_map(|it| &it.files).filter(|(other, _)| other.ends_with(&path[path.len() - 3..]));
        let donor = pick(rng, &kin.collect::<Vec<_>>()).1;
        ((Sources { name: "fuzz".into(), files: sample.files.clone() }, path.clone()), mutate(rng, bytes, donor))
    };
    check(400, draw, |(mut sources, path), bytes| {
        staffel_bpel::imports(&path, bytes);
        sources.files.insert(path, bytes.to_vec());
        let (program, findings) = build(&sources, "main");
        assert_eq!(program.is_none(), findings.iter().any(|it| it.severity == staffel_bpel::Severity::Error));
        let stored = program.map(|program| rmp_serde::to_vec(&program).unwrap());
        stored.inspect(|bytes| drop(rmp_serde::from_slice::<staffel_net::Program>(bytes).unwrap())).is_some()
    });
}

#[test]
fn rules() {
    check(1000, of_texts(&[include_str!("../../examples/order-rules/shop/shop.rules")]), |(), bytes| {
        let files = [("fuzz.rules", &*String::from_utf8_lossy(bytes))];
        let problems = staffel_xml::on_large_stack(|| staffel_rules::read("fuzz", &files, Optimisation::Full).1);
        problems.iter().for_each(|problem| assert!(files[0].1.get(problem.range.clone()).is_some(), "{problem:?}"));
        problems.is_empty()
    });
}

#[test]
fn placements() {
    let sources = folder("examples/three-sites");
    check(300, of_texts(&[include_str!("../../examples/three-sites/placement.toml")]), move |(), bytes| {
        Placement::parse(&String::from_utf8_lossy(bytes)).is_ok_and(|it| check_placement(&sources, it).is_ok())
    });
}
