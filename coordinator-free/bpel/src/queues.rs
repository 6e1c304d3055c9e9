//! A bundle's `*.rules` files, and how they fit its schemas, settings and processes.

use staffel_rules::{Application, Kind, Operation, Optimisation, Problem, Queue};

use crate::deployment::{Settings, has_credentials, is_smtp_url};
use crate::finding::listing;
use crate::model::{Bundle, PartnerSettings, Rules, Service, ServiceId};
use crate::namespace::XSD;
use crate::source::{File, FileSet, Library, Span, bundle_path, is_http_url};

pub const EXTENSION: &str = "rules";

pub struct Queues<'a> {
    library: &'a Library<'a>,
    application: Application,
    is_sound: bool,
    schema_files: FileSet<'a>,
}

pub fn imports(file: &File) -> Vec<String> {
    let locations = file.text().map(staffel_rules::schemas_named_in).unwrap_or_default();
    locations.iter().filter_map(|location| bundle_path(file.path, location)).collect()
}

impl<'a> Queues<'a> {
    pub fn read(bundle: &str, library: &'a Library<'a>) -> Queues<'a> {
        let files = library.documents().map(|it| it.file).filter(|it| it.has_extension(EXTENSION) && !it.is_outside());
        let texts = files.filter_map(|file| match file.text() {
            Ok(text) => Some((file.path, text)),
            Err(error) => file.span_of(error).error(&error.message).hint("save it as UTF-8").none(),
        });
        let (application, problems) = staffel_rules::read(bundle, &Vec::from_iter(texts), Optimisation::Full);
        let mut queues = Queues { library, application, is_sound: problems.is_empty(), schema_files: FileSet::new() };
        for Problem { file, range, message, hint } in problems {
            queues.file(&file).span(range).error(message).hint(hint);
        }
        (0..queues.application.queues.len()).for_each(|index| queues.find_schema(index));
        queues
    }

    /// None if the files have errors, since those may hide any.
    pub fn gateways(&self) -> Option<Vec<&Queue>> {
        self.is_sound.then(|| self.application.queues.iter().filter(|queue| queue.kind.is_outgoing()).collect())
    }

    pub fn schema_files(&self) -> impl Iterator<Item = &'a str> {
        self.schema_files.iter().copied()
    }

    pub fn serve(&self, service: &str) -> bool {
        let takes = |queue: &Queue| matches!(&queue.kind, Kind::FromProcess(it) if it.service == service);
        !self.is_sound || self.application.queues.iter().any(takes)
    }

    pub fn add_to(self, bundle: &mut Bundle, settings: &Settings) {
        if !self.is_sound || self.application.queues.is_empty() {
            return;
        }
        let gateway = |queue: &Queue| queue.kind.is_outgoing().then(|| settings.for_gateway(queue));
        let gateways: Vec<_> = self.application.queues.iter().map(gateway).collect();
        for (queue, settings) in self.application.queues.iter().zip(&gateways) {
            self.check_schema(queue, bundle);
            match (&queue.kind, settings) {
                (Kind::FromProcess(operation) | Kind::ToProcess(operation), _) => {
                    self.check_operation(queue, operation, bundle)
                }
                (_, Some(settings)) => self.check_address(queue, settings),
                _ => {}
            }
        }
        bundle.rules = Some(Rules { application: self.application, gateways });
    }

    fn file(&self, path: &str) -> &'a File<'a> {
        self.library.get(path).expect("it was read").file
    }

    fn at(&self, queue: &Queue) -> Span<'a> {
        self.file(&queue.place.file).span(queue.place.range.clone())
    }

    fn find_schema(&mut self, index: usize) {
        let at = self.at(&self.application.queues[index]);
        let Queue { schema: Some(schema), place, .. } = &mut self.application.queues[index] else { return };
        let Some(document) = bundle_path(&place.file, &schema.location).and_then(|path| self.library.get(&path)) else {
            at.error(format!("the schema `{}` is not in the bundle", schema.location))
                .hint("add the file, or correct the location, which is relative to this file");
            return;
        };
        match document.required_root() {
            Some(root) if root.is(XSD, "schema") => {
                schema.namespace = root.target_namespace().to_owned();
                self.schema_files.extend(self.library.closure(root));
            }
            Some(_) => _ = at.error(format!("`{}` is no XML schema", schema.location)).hint("name an .xsd file"),
            None => {}
        }
    }

    fn check_schema(&self, queue: &Queue, bundle: &Bundle) {
        let Some(schema) = queue.schema.as_ref().filter(|_| !self.schema_files.is_empty()) else { return };
        let is_missing = |name: &&_| !bundle.shapes.has_element(name) || name.namespace != schema.namespace;
        if let Some(error) = bundle.schemas.error() {
            self.at(queue).error(error).hint("mend the schema");
        } else if let Some(element) = queue.element.as_ref().filter(is_missing) {
            self.at(queue)
                .error(format!("`{}` declares no element `{element}`", schema.location))
                .hint(format!("its namespace is `{}`; give the element a prefix for that", schema.namespace));
        }
    }

    fn check_address(&self, queue: &Queue, settings: &PartnerSettings) {
        let is_mail = matches!(queue.kind, Kind::ToMail { .. });
        let (is_fit, example): (fn(&str) -> bool, _) =
            if is_mail { (is_smtp_url, "smtp://HOST:PORT") } else { (is_http_url, "https://HOST/PATH") };
        let urls = [queue.kind.url(), settings.url.as_deref()];
        if queue.kind.url().is_some_and(has_credentials) {
            self.at(queue)
                .error("`url` must not hold credentials, since a bundle is stored as it is")
                .hint(format!("set `username_env` and `password_env` under [partners.{}] in staffel.toml", queue.name));
        } else if urls == [None, None] || !urls.into_iter().flatten().all(is_fit) {
            self.at(queue)
                .error(format!("this gateway needs a URL such as {example}"))
                .hint(format!("give it `url \"...\"`, or set `url` under [partners.{}] in staffel.toml", queue.name));
        }
    }

    fn check_operation(&self, queue: &Queue, wanted: &Operation, bundle: &Bundle) {
        let links = || bundle.processes.iter().flat_map(|process| &process.declarations.partner_links);
        let provided = || links().filter_map(|link| link.provides);
        let find = |id: ServiceId| Some(&bundle.services[id]).filter(|it| it.name.local == wanted.service);
        let (at, is_incoming) = (self.at(queue), queue.kind.is_incoming());
        let (service, verb) = match is_incoming {
            true => (links().flat_map(|link| &link.partner).find_map(|partner| find(partner.service)), "calls"),
            false => (provided().find_map(find), "provides"),
        };
        if is_incoming && provided().find_map(find).is_some() {
            at.error(format!("a process provides `{}` already", wanted.service))
                .hint("only one of them can take its calls");
        }
        let Some(Service { operations, .. }) = service else {
            at.warning(format!("no process of this bundle {verb} a service `{}`", wanted.service))
                .hint("correct the name, or deploy a bundle that does");
            return;
        };
        match operations.iter().find(|operation| operation.name == wanted.name) {
            None => {
                at.error(format!("`{}` has no operation `{}`", wanted.service, wanted.name))
                    .hint(format!("its operations: {}", listing(operations.iter().map(|it| &it.name))));
            }
            Some(operation) if operation.output.is_none() && queue.response.is_some() => {
                at.error(format!("`{}` is one-way", wanted.name)).hint("remove `response`");
            }
            Some(operation) if operation.output.is_some() && queue.response.is_none() => {
                at.error(format!("`{}` has a reply", wanted.name)).hint("add `response QUEUE`");
            }
            Some(_) => {}
        }
    }
}
