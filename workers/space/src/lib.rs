//! Staffel's process spaces: Postgres with RabbitMQ, and their twin in memory.
