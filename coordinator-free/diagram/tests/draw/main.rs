//! Draws processes, and reads the SVG back.

mod domains;
mod fixture;
mod geometry;
mod layout;
mod text;
