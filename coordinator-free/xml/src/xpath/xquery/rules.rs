//! What rules add to XQuery: `enqueue message`, and a body of several expressions that each end in `;`.

use std::ops::Range;

use super::{Scanner, Sharing, Translated, Translator, intrinsic, quoted};

/// The calls that a host of rules gets for what is no function. Their names have no namespace.
pub mod rule_calls {
    /// With the value of each of the body's expressions in turn.
    pub const OUTCOME: &str = "outcome";
    /// With the messages and the name of the queue. The other two have a duration or a time besides.
    pub const ENQUEUE: &str = "enqueue";
    pub const ENQUEUE_AFTER: &str = "enqueue-after";
    pub const ENQUEUE_AT: &str = "enqueue-at";

    pub const ALL: [&str; 4] = [OUTCOME, ENQUEUE, ENQUEUE_AFTER, ENQUEUE_AT];
}

/// What can be told of a piece of a file of rules without running it. Places count back from the end of the file.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    /// The queues that it enqueues into.
    pub targets: Vec<(String, Range<usize>)>,
    pub reads: Vec<SliceRead>,
    pub uses_request: bool,
    /// Whether it calls a function or uses a variable that the file declares.
    pub uses_prolog: bool,
    /// The expression in a uniform spelling, if its value depends on nothing but the message.
    pub closed: Option<String>,
}

/// A call of `qs:slice`.
#[derive(Clone, Debug)]
pub struct SliceRead {
    /// None unless it is a literal.
    pub slicing: Option<String>,
    /// As in [`Outline::closed`].
    pub key: Option<String>,
    pub place: Range<usize>,
}

/// After an error, the scanner stands where that was found.
impl Scanner<'_> {
    pub fn pass_rule(&mut self) -> Result<Outline, String> {
        self.outline(|translator| translator.expression().map(drop))
    }

    /// An expression with no comma at its top.
    pub fn pass_single(&mut self) -> Result<Outline, String> {
        self.outline(|translator| {
            translator.outline.closed = translator.argument()?.1;
            Ok(())
        })
    }

    /// Without its `;`. It passes nothing if none comes next.
    pub fn pass_declaration(&mut self) -> Result<Outline, String> {
        self.outline(|translator| translator.declaration().map(drop))
    }

    fn outline(&mut self, read: impl FnOnce(&mut Translator) -> Result<(), String>) -> Result<Outline, String> {
        let mut translator = Translator::new(self.0, true, Sharing::finding());
        let outcome = crate::on_large_stack(|| read(&mut translator));
        *self = translator.input;
        outcome.map(|()| translator.outline)
    }
}

impl Translator<'_> {
    pub fn rules(&mut self) -> Translated {
        let mut outcomes = Vec::new();
        while !self.input.skip().is_empty() {
            outcomes.push(intrinsic(rule_calls::OUTCOME, &[self.expression()?]));
            self.input.expect(";")?;
        }
        Ok(format!("({})", outcomes.join(", ")))
    }

    pub fn enqueue(&mut self) -> Translated {
        self.input.expect("enqueue message")?;
        let messages = self.single()?;
        self.input.expect("into")?;
        let queue = self.input.name()?;
        self.outline.targets.push((queue.to_owned(), self.input.0.len()..self.input.0.len() + queue.len()));
        self.sharing.openings += 1;
        Ok(match self.input.eat_any(&["after", "at"]) {
            None => intrinsic(rule_calls::ENQUEUE, &[messages, quoted(queue)]),
            Some("after") => intrinsic(rule_calls::ENQUEUE_AFTER, &[messages, quoted(queue), self.single()?]),
            Some(_) => intrinsic(rule_calls::ENQUEUE_AT, &[messages, quoted(queue), self.single()?]),
        })
    }

    /// Its translation, and the same again if it is closed.
    pub fn argument(&mut self) -> Result<(String, Option<String>), String> {
        let (openings, text) = (self.sharing.openings, self.single()?);
        // Of all that a translation can hold, only a literal can have this character.
        let closed = self.sharing.is_closed_since(openings).then(|| text.replace('&', "&amp;"));
        Ok((text, closed))
    }

    /// `start` is how much of the input was left before the function's name.
    pub fn note_call(&mut self, name: &str, arguments: &[(String, Option<String>)], start: usize) {
        if let ("qs:slice", [(_, key), (slicing, _), ..]) = (name, arguments) {
            let literal = slicing.strip_prefix('"').and_then(|it| it.strip_suffix('"')).filter(|it| !it.contains('"'));
            let (slicing, place) = (literal.map(str::to_owned), start - name.len()..start);
            self.outline.reads.push(SliceRead { slicing, key: key.clone(), place });
        }
        self.outline.uses_request |= name == "qs:request";
        let is_declared = self.module.functions.iter().any(|function| function.name == name);
        if is_declared || name.split_once(':').is_some_and(|(prefix, _)| !["fn", "xs", "qs"].contains(&prefix)) {
            self.outline.uses_prolog = true;
            // It may construct nodes, or enqueue.
            self.sharing.openings += 1;
        }
    }
}
