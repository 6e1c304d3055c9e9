//! Sending many statements in one round trip.

use std::task::Poll;

use deadpool_postgres::Client;
use futures_util::poll;
use tokio_postgres::Row;
use tokio_postgres::types::ToSql;

use crate::Result;

pub type Parameter<'a> = Box<dyn ToSql + Send + Sync + 'a>;

/// Boxes the parameters of a statement.
macro_rules! parameters {
    ($($value:expr),* $(,)?) => { vec![$(Box::new($value) as $crate::postgres::pipeline::Parameter),*] };
}

/// Turns rows into one array for each column, which `unnest` turns back into rows.
macro_rules! columns {
    ($rows:expr, |$row:pat_param| [$($column:expr),+ $(,)?]) => {
        $crate::postgres::pipeline::parameters![$({
            #[allow(unused_variables)]
            let column = $rows.iter().map(|$row| $column).collect::<Vec<_>>();
            column
        }),+]
    };
}

pub(super) use {columns, parameters};

#[derive(Default)]
pub struct Pipeline<'a> {
    statements: Vec<(&'static str, Vec<Parameter<'a>>)>,
}

/// Where to find the rows of a statement that was added.
#[derive(Clone, Copy)]
pub struct Ticket(Option<usize>);

pub struct Answers(Vec<Vec<Row>>);

impl Answers {
    /// None, for a statement that was left out.
    pub fn rows(&self, ticket: Ticket) -> impl Iterator<Item = &Row> {
        ticket.0.into_iter().flat_map(|index| &self.0[index])
    }
}

impl<'a> Pipeline<'a> {
    pub fn add(&mut self, sql: &'static str, parameters: Vec<Parameter<'a>>) -> Ticket {
        self.statements.push((sql, parameters));
        Ticket(Some(self.statements.len() - 1))
    }

    /// Leaves the statement out if it has no rows to work on.
    pub fn add_for(&mut self, rows: usize, sql: &'static str, parameters: Vec<Parameter<'a>>) -> Ticket {
        if rows == 0 { Ticket(None) } else { self.add(sql, parameters) }
    }

    pub async fn run(self, client: &Client) -> Result<Answers> {
        let mut prepared = Vec::with_capacity(self.statements.len());
        for (sql, parameters) in &self.statements {
            let parameters: Vec<_> = parameters.iter().map(|parameter| &**parameter as &(dyn ToSql + Sync)).collect();
            prepared.push((client.prepare_cached(sql).await?, parameters));
        }
        // The first poll sends. One by one, so that a statement that cannot be encoded stops the COMMIT behind it.
        let mut sent = Vec::with_capacity(prepared.len());
        for (statement, parameters) in &prepared {
            let mut pending = Box::pin(client.query(statement, parameters));
            let early = poll!(&mut pending);
            let has_failed = matches!(early, Poll::Ready(Err(_)));
            sent.push((pending, early));
            if has_failed {
                break;
            }
        }
        // In order, since the statements behind a failed one only say that the transaction is aborted.
        let mut answers = Vec::with_capacity(sent.len());
        for (pending, early) in sent {
            answers.push(if let Poll::Ready(rows) = early { rows } else { pending.await }?);
        }
        Ok(Answers(answers))
    }
}
