//! Staffel's SQL: migrations, public views and queries.
