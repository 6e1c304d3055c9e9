//! From a bundle's bytes to its model.

use crate::deployment::{Descriptor, Services, Settings, select_processes};
use crate::finding::{Finding, Severity};
use crate::model::{Bundle, Position, Sources};
use crate::queues::Queues;
use crate::source::{Document, File, FileSet, Library};
use crate::wsdl::{Catalog, Definitions};
use crate::{parameters, process, rules};

/// Reads a whole bundle. The bundle is `Some` exactly when no finding is an error. Findings are sorted by file and
/// position.
pub fn read(sources: &Sources) -> (Option<Bundle>, Vec<Finding>) {
    staffel_xml::on_large_stack(|| read_sources(sources))
}

fn read_sources(sources: &Sources) -> (Option<Bundle>, Vec<Finding>) {
    let is_for_ode = sources.files.contains_key("deploy.xml");
    let files: Vec<File> =
        sources.files.iter().map(|(path, bytes)| File::new(path, bytes).for_ode(is_for_ode)).collect();
    let documents: Vec<Document> = files.iter().map(Document::parse).collect();
    let library = Library::new(&documents);
    let mut bundle = read_bundle(&sources.name, &library);

    let mut findings: Vec<Finding> = files.iter().flat_map(File::take_findings).collect();
    if !has_error(&findings) {
        parameters::read(&library, &mut bundle);
        findings.extend(files.iter().flat_map(File::take_findings));
    }
    // A definition that is used twice is checked twice.
    findings.sort_by(|a, b| (&a.file, a.position.offset, &a.message).cmp(&(&b.file, b.position.offset, &b.message)));
    findings.dedup();
    for finding in findings.iter_mut().filter(|finding| finding.hint.is_none()) {
        finding.hint = finding.rule.and_then(rules::advice).map(str::to_owned);
    }
    if bundle.processes.is_empty() && bundle.rules.is_none() && !has_error(&findings) {
        findings.insert(0, nothing_to_deploy(&sources.name));
    }
    ((!has_error(&findings)).then_some(bundle), findings)
}

fn read_bundle(name: &str, library: &Library) -> Bundle {
    let descriptor = Descriptor::read(library);
    let queues = Queues::read(name, library);
    let settings = Settings::read(library, queues.gateways().as_deref());
    let selected = select_processes(library, descriptor.as_ref());
    let imported: Vec<FileSet> = selected.iter().map(|process| library.closure(process.root)).collect();
    let catalog = Catalog::new(library, &imported.iter().flatten().copied().chain(queues.schema_files()).collect());

    let mut services = Services::new(descriptor.as_ref());
    let mut processes = Vec::new();
    let mut calls = Vec::new();
    for (process, imported) in selected.iter().zip(imported) {
        let definitions = Definitions::new(&catalog, process.root, imported);
        let (process, its_calls) = process::read(process, &definitions, &settings, &mut services);
        processes.push(process);
        calls.extend(its_calls);
    }
    services.warn_of_missing_addresses(&calls, |service| queues.serve(service));
    library.warn_of_unreadable_files();
    let (services, Catalog { shapes, schemas, .. }) = (services.into_table(), catalog);
    let mut bundle = Bundle { name: name.to_owned(), processes, services, shapes, schemas, rules: None };
    queues.add_to(&mut bundle, &settings);
    bundle
}

fn has_error(findings: &[Finding]) -> bool {
    findings.iter().any(|finding| finding.severity == Severity::Error)
}

fn nothing_to_deploy(bundle: &str) -> Finding {
    Finding {
        severity: Severity::Error,
        rule: None,
        message: "the bundle has no process to deploy".to_owned(),
        hint: Some(
            "it needs a `.bpel` file, listed as active if there is a deploy.xml, or a `.rules` file with a queue"
                .to_owned(),
        ),
        file: bundle.to_owned(),
        position: Position { line: 1, column: 1, offset: 0 },
        length: 0,
    }
}
