//! One binary for all the tests of the public interface, so that there is one to link.

mod edit;
mod json;
mod large;
mod parse;
mod patterns;
mod schemas;
mod shapes;
mod time;
mod xpath;
mod xpath2;
mod xquery;
mod xslt;
