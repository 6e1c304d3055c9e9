//! From the statements of all files to one application, or to all that is wrong with them.

use std::collections::{BTreeMap, BTreeSet};

use staffel_xml::{Outline, QName};

use crate::compile::{self, Optimisation, Written};
use crate::syntax::{self, Expression, File, Statement, Word};
use crate::*;

type Options = BTreeMap<&'static str, Word>;

/// Takes each file's path and text. The application is sound only if there is no problem.
pub fn read(bundle: &str, files: &[(&str, &str)], optimisation: Optimisation) -> (Application, Vec<Problem>) {
    let mut problems = Vec::new();
    let files: Vec<_> = files.iter().map(|(path, text)| syntax::parse(path, text, &mut problems)).collect();
    let application = Application { queues: Vec::new(), slicings: Vec::new(), rules: Vec::new() };
    let mut resolver = Resolver { bundle, application, written: Vec::new(), problems: Vec::new() };
    // A statement that cannot be read would be missed wherever its name is used.
    if problems.is_empty() {
        resolver.resolve(&files);
    }
    let Resolver { mut application, written, problems: more, .. } = resolver;
    problems.extend(more);
    if problems.is_empty() {
        compile::plan(&mut application, &written, optimisation, &mut problems);
    }
    (application, problems)
}

/// The locations of the schemas that one file names.
pub fn schemas_named_in(text: &str) -> Vec<String> {
    let statements = syntax::parse("", text, &mut Vec::new()).statements.into_iter();
    let locations = statements.filter_map(|(_, statement)| match statement {
        Statement::Queue { mut options } => Some(options.remove("schema")?.text),
        _ => None,
    });
    locations.collect()
}

struct Resolver<'f> {
    bundle: &'f str,
    application: Application,
    written: Vec<Written<'f>>,
    problems: Vec<Problem>,
}

impl<'f> Resolver<'f> {
    fn resolve(&mut self, files: &'f [File]) {
        let all = || files.iter().flat_map(|file| file.statements.iter().map(move |(name, it)| (file, name, it)));
        let mut declared = BTreeMap::new();
        for (_, name, statement) in all() {
            let noun = match statement {
                Statement::Queue { .. } => "queue",
                Statement::Slicing { .. } => "slicing",
                Statement::Rule { .. } => "rule",
            };
            if let Some(Place { file, line, .. }) = declared.insert((noun, &name.text), &name.place) {
                self.report(name, format!("{file}:{line} has a {noun} `{}` too", name.text), "rename one of them");
            }
        }
        let queues = all().filter_map(|(file, name, statement)| match statement {
            Statement::Queue { options } => Some((file, name, options)),
            _ => None,
        });
        let queues = Vec::from_iter(queues);
        queues.iter().for_each(|(file, name, options)| self.add_queue(file, name, options));
        queues.iter().enumerate().for_each(|(index, (_, _, options))| self.connect_response(index, options));
        for (file, name, statement) in all() {
            if let Statement::Slicing { sources, last, retention } = statement {
                self.add_slicing(file, name, sources, *last, retention.as_ref());
            }
        }
        for file in files {
            compile::check_prolog(file, &mut self.problems);
            file.prolog.iter().for_each(|(_, declaration)| self.check_names(file, &declaration.outline));
        }
        for (file, name, statement) in all() {
            if let Statement::Rule { queue, body, forwards_to } = statement {
                self.add_rule(file, name, queue, body, forwards_to.as_deref());
            }
        }
    }

    fn add_queue(&mut self, file: &File, name: &Word, options: &Options) {
        let text = |option| options.get(option).map(|word| word.text.clone());
        let queue = Queue {
            name: name.text.clone(),
            key: key_of([self.bundle, &name.text]),
            place: name.place.clone(),
            kind: self.note(kind(name, options)).unwrap_or(Kind::Basic),
            element: options.get("element").and_then(|word| self.note(element(file, word))),
            schema: text("schema").map(|location| Schema { location, namespace: String::new() }),
            response: None,
            retention: options.get("retain for").and_then(|word| self.note(word.retention())),
            targets: BTreeSet::new(),
            reads: BTreeSet::new(),
            homes: vec![0],
            leads_to_reply: false,
            passes: Vec::new(),
            leads_to_cycle: false,
            leads_to_read: false,
            split_key: Ok(None),
        };
        let is_rival = |other: &&Queue| matches!(other.kind, Kind::FromProcess(_)) && other.kind == queue.kind;
        if let Some(rival) = self.application.queues.iter().find(is_rival) {
            self.report(name, format!("the queue `{}` takes this operation too", rival.name), "forward from that one");
        }
        self.application.queues.push(queue);
    }

    fn connect_response(&mut self, queue: usize, options: &Options) {
        let Some((word, response)) = options.get("response").and_then(|word| Some((word, self.queue(word)?))) else {
            return;
        };
        let kinds = [queue, response].map(|index| &self.application.queues[index].kind);
        if kinds[0].is_incoming() && *kinds[1] != Kind::Reply {
            self.report(word, "the answers to callers need a queue of their own kind", "declare it with `kind reply`");
        }
        self.application.queues[queue].response = Some(response);
    }

    fn add_slicing(
        &mut self,
        file: &'f File,
        name: &Word,
        declared: &'f [(Vec<Word>, Expression)],
        last: Option<u32>,
        retention: Option<&Word>,
    ) {
        let (index, mut sources) = (self.application.slicings.len(), Vec::new());
        let mut definition = vec![self.bundle, &name.text];
        for (queues, key) in declared {
            if file.outlines(key).any(|it| !it.reads.is_empty() || !it.targets.is_empty() || it.uses_request) {
                let hint = "keep it, and all that its file declares, free of `qs:slice`, `qs:request` and `enqueue`";
                self.report(name, "a key may depend on nothing but its message", hint);
            }
            for word in queues {
                let Some(queue) = self.processing_queue(word) else { continue };
                if sources.iter().any(|(known, _)| *known == queue) {
                    self.report(word, "the slicing has this queue already", "for several keys, write `key (a, b)`");
                }
                sources.push((queue, compile::alone(file, &key.source)));
                self.written.push(Written { file, queue, part: Part::Slicing(index), body: key, forwards_to: None });
                definition.extend([&*word.text, &key.source]);
            }
            self.problems.extend(compile::check(file, key, &name.place));
            let is_code =
                |source: &&str| ["declare function", "declare variable"].iter().any(|it| source.starts_with(it));
            let prolog = file.prolog.iter().map(|(_, declaration)| &*declaration.source);
            definition.extend(prolog.filter(|source| key.outline.uses_prolog || !is_code(source)));
        }
        let (key, retention) = (key_of(definition), retention.and_then(|word| self.note(word.retention())));
        let (name, place) = (name.text.clone(), name.place.clone());
        self.application.slicings.push(Slicing { name, key, place, sources, last, retention });
    }

    fn add_rule(&mut self, file: &'f File, name: &Word, queue: &Word, body: &'f Expression, forwards_to: Option<&str>) {
        self.check_names(file, &body.outline);
        self.problems.extend(compile::check(file, body, &name.place));
        if file.outlines(body).all(|outline| outline.targets.is_empty()) {
            self.report(name, "this rule enqueues nothing", "write `enqueue message EXPRESSION into QUEUE`");
        }
        let (Some(queue), application) = (self.processing_queue(queue), &mut self.application) else { return };
        for Outline { targets, reads, .. } in file.outlines(body) {
            let targets = Vec::from_iter(targets.iter().filter_map(|(name, _)| application.queue(name)));
            let reads = Vec::from_iter(reads.iter().filter_map(|it| application.slicing(it.slicing.as_ref()?)));
            application.queues[queue].targets.extend(targets);
            application.queues[queue].reads.extend(reads);
        }
        let (part, forwards_to) =
            (Part::Rule(application.rules.len()), forwards_to.and_then(|it| application.queue(it)));
        self.written.push(Written { file, queue, part, body, forwards_to });
        application.rules.push(Rule { name: name.text.clone(), place: name.place.clone(), queue });
    }

    fn check_names(&mut self, file: &File, Outline { targets, reads, .. }: &Outline) {
        for (name, place) in targets.iter().filter(|(name, _)| self.application.queue(name).is_none()) {
            let hint = known("queue", self.application.queues.iter().map(|it| &it.name));
            self.problems.push(file.problem(place, format!("there is no queue `{name}`"), hint));
        }
        for read in reads {
            let message = match &read.slicing {
                Some(name) if self.application.slicing(name).is_some() => continue,
                Some(name) => format!("there is no slicing `{name}`"),
                None => "the second argument of `qs:slice` must be the name of a slicing, in quotes".into(),
            };
            let hint = known("slicing", self.application.slicings.iter().map(|it| &it.name));
            self.problems.push(file.problem(&read.place, message, hint));
        }
    }

    fn queue(&mut self, word: &Word) -> Option<usize> {
        let queue = self.application.queue(&word.text);
        if queue.is_none() {
            let hint = known("queue", self.application.queues.iter().map(|it| &it.name));
            self.report(word, format!("there is no queue `{}`", word.text), hint);
        }
        queue
    }

    /// A reply is processed wherever its caller is, which leaves no place for rules and slices.
    fn processing_queue(&mut self, word: &Word) -> Option<usize> {
        let queue = self.queue(word)?;
        if self.application.queues[queue].kind == Kind::Reply {
            self.report(word, "a queue of replies has no rules and no slicings", "enqueue a copy into a basic queue");
        }
        Some(queue)
    }

    fn report(&mut self, word: &Word, message: impl Into<String>, hint: impl Into<String>) {
        self.problems.push(word.place.problem(message, hint));
    }

    fn note<T>(&mut self, outcome: Result<T, Problem>) -> Option<T> {
        outcome.map_err(|problem| self.problems.push(problem)).ok()
    }
}

fn known<'n>(noun: &str, names: impl Iterator<Item = &'n String>) -> String {
    match Vec::from_iter(names.map(|name| format!("`{name}`"))).join(", ").as_str() {
        "" => format!("declare it with `create {noun}`"),
        names => format!("declare it with `create {noun}`, or use one of {names}"),
    }
}

fn kind(name: &Word, options: &Options) -> Result<Kind, Problem> {
    let one_of = |option, choices: &[&'static str]| match options.get(option) {
        None => Ok(None),
        Some(word) => choices.iter().copied().find(|choice| *choice == word.text).map(Some).ok_or_else(|| {
            word.place
                .problem(format!("there is no {option} `{}`", word.text), format!("write `{}`", choices.join("` or `")))
        }),
    };
    let text = |option| options.get(option).map(|word| word.text.clone());
    let operation = || match (text("service"), text("operation")) {
        (Some(service), Some(name)) => Ok(Operation { service, name }),
        _ => Err(name.place.problem("this gateway names no operation", "add `service NAME operation NAME`")),
    };
    one_of("mode", &["persistent"])?;
    let direction = one_of("kind", &["basic", "incoming", "outgoing", "reply"])?.unwrap_or("basic");
    let interfaces: &[_] = if direction == "incoming" { &["http", "bpel"] } else { &["http", "smtp", "bpel"] };
    let is_json = one_of("format", &["xml", "json"])? == Some("json");
    let (kind, own): (_, &[_]) = match (direction, one_of("interface", interfaces)?) {
        ("basic", _) => (Kind::Basic, &[]),
        ("reply", _) => (Kind::Reply, &[]),
        ("incoming", Some("http")) => (Kind::FromHttp, &["interface", "response"]),
        ("incoming", Some(_)) => (Kind::FromProcess(operation()?), &["interface", "service", "operation", "response"]),
        (_, Some("http")) => (Kind::ToHttp { url: text("url"), is_json }, &["interface", "url", "format", "response"]),
        (_, Some("smtp")) => (Kind::ToMail { url: text("url"), from: text("from") }, &["interface", "url", "from"]),
        (_, Some(_)) => (Kind::ToProcess(operation()?), &["interface", "service", "operation", "response"]),
        (_, None) => {
            let hint = format!("add `interface {}`", interfaces.join("` or `interface "));
            return Err(name.place.problem("this gateway has no interface", hint));
        }
    };
    let is_fitting =
        |option| own.contains(option) || ["kind", "mode", "element", "schema", "retain for"].contains(option);
    match options.iter().find(|(option, _)| !is_fitting(option)) {
        None => Ok(kind),
        Some((option, word)) => Err(word.place.problem(
            format!("`{option}` is not for a queue of the kind `{}`", kind.describe()),
            "remove it, or correct the queue's `kind` and `interface`",
        )),
    }
}

fn element(file: &File, word: &Word) -> Result<QName, Problem> {
    let (prefix, local) = word.text.split_once(':').unwrap_or(("", &word.text));
    let hint = || format!("add `declare namespace {prefix} = \"...\";`");
    match file.namespaces.get(prefix) {
        None if !prefix.is_empty() => Err(word.place.problem(format!("the prefix `{prefix}` is not declared"), hint())),
        namespace => Ok(QName::new(namespace.map_or("", String::as_str), local)),
    }
}
