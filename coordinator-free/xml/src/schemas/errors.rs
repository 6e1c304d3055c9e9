//! Keeps the first errors of a validation, and counts the others.

use std::cell::{Cell, RefCell};

use staffel_limits::VALIDATION_ERRORS_MAX;
use xsd_schema::validation::{ValidationError, ValidationSink, ValidationWarning};

const SHOWN_MAX: usize = 3;
/// The library quotes the offending value, however long it is.
const CHARACTERS_MAX: usize = 400;

#[derive(Default)]
pub struct Errors {
    shown: RefCell<Vec<String>>,
    count: Cell<usize>,
}

impl Errors {
    pub fn are_too_many(&self) -> bool {
        self.count.get() > VALIDATION_ERRORS_MAX
    }

    pub fn summary(self) -> Option<String> {
        let others = match self.count.get() {
            0 => return None,
            1..=SHOWN_MAX => None,
            _ if self.are_too_many() => Some("and many more".to_owned()),
            count => Some(format!("and {} more", count - SHOWN_MAX)),
        };
        Some(Vec::from_iter(self.shown.into_inner().into_iter().chain(others)).join("; "))
    }
}

pub fn shortened(text: &str) -> String {
    text.chars().take(CHARACTERS_MAX).collect()
}

impl ValidationSink for &Errors {
    fn on_error(&mut self, error: ValidationError) {
        if self.count.replace(self.count.get() + 1) < SHOWN_MAX {
            let message = shortened(&error.message);
            self.shown
                .borrow_mut()
                .push(error.element_path().map_or(message.clone(), |path| format!("at {path}: {message}")));
        }
    }

    fn on_warning(&mut self, _: ValidationWarning) {}
}
