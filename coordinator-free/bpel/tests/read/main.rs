//! Each test edits one small valid bundle, and looks at the findings or the model.

mod data;
mod deployment;
mod descriptors;
mod fixture;
mod grammar;
mod handlers;
mod imports;
mod languages;
mod leniency;
mod links;
mod messaging;
mod model;
mod parameters;
mod publishing;
mod rules;
mod transforms;
