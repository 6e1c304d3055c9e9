//! Writing elements. All text and all values pass through here, and are escaped.

use std::fmt::Display;

use staffel_xml::{escape_attribute, escape_text};

pub type Attributes<'a> = &'a [(&'a str, &'a dyn Display)];

#[derive(Default)]
pub struct Markup(pub String);

impl Markup {
    pub fn open(&mut self, tag: &str, attributes: Attributes) {
        self.start(tag, attributes);
        self.0 += ">";
    }

    pub fn close(&mut self, tag: &str) {
        self.0.extend(["</", tag, ">\n"]);
    }

    pub fn empty(&mut self, tag: &str, attributes: Attributes) {
        self.start(tag, attributes);
        self.0 += "/>";
    }

    pub fn text(&mut self, tag: &str, attributes: Attributes, text: &str) {
        self.open(tag, attributes);
        escape_text(text, &mut self.0);
        self.0.extend(["</", tag, ">"]);
    }

    fn start(&mut self, tag: &str, attributes: Attributes) {
        self.0.extend(["<", tag]);
        for (name, value) in attributes {
            self.0.extend([" ", name, "=\""]);
            escape_attribute(&value.to_string(), &mut self.0);
            self.0 += "\"";
        }
    }
}
