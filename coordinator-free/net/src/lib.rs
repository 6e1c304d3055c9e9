//! Staffel's token net: its compiler and its firing function.
