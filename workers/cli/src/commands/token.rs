//! `staffel token`.

use anyhow::{Context, Result, bail};
use staffel_bpel::model::{SpaceAddress, check_name};
use staffel_gateway::Access;
use staffel_space::postgres::Database;

use super::providers::address;
use crate::arguments::{Settings, required};
use crate::output;

#[derive(clap::Args)]
pub struct Options {
    /// The one that opens the API and the console, but changes nothing
    #[arg(long, conflicts_with = "service")]
    read_only: bool,
    /// The one that opens only this service
    #[arg(long, value_name = "NAME")]
    service: Option<String>,
    /// One that opens only the spaces and jobs that are named. For the tuples of this space, and all its services
    #[arg(long = "space", value_name = "NAME", value_parser = space, conflicts_with_all = ["read_only", "service"])]
    spaces: Vec<String>,
    /// The same for the jobs and providers of this service
    #[arg(long, value_name = "SPACE/SERVICE", value_parser = address, conflicts_with_all = ["read_only", "service"])]
    jobs: Vec<SpaceAddress>,
}

fn space(name: &str) -> Result<String, String> {
    check_name("space", name).map(|()| name.to_owned())
}

pub fn run(settings: &Settings, options: Options) -> Result<()> {
    let token = match settings.token() {
        Some(token) => token.to_owned(),
        None => from_database(required(&settings.database_url, "database-url"))?,
    };
    let access = Access::new(token.clone());
    let services = options.jobs.iter().map(|at| format!("{}/{}", at.space, at.service));
    let scopes: Vec<_> = options.spaces.into_iter().chain(services).collect();
    let token = match options.service {
        None if !options.read_only && scopes.is_empty() => token,
        _ if access.is_lesser() => bail!("STAFFEL_TOKEN is not the full token, from which the others are derived"),
        Some(service) => access.service_token(&service),
        None if options.read_only => access.read_only_token(),
        None => access.limited_token(&scopes),
    };
    if settings.json {
        output::json(&token);
    } else {
        output::line(token);
    }
    Ok(())
}

/// Whoever can reach the database need not name the token.
pub fn find(settings: &Settings) -> Result<Option<String>> {
    match settings.token() {
        Some(token) => Ok(Some(token.to_owned())),
        None => settings.database_url.as_deref().filter(|url| !url.is_empty()).map(from_database).transpose(),
    }
}

fn from_database(url: &str) -> Result<String> {
    let database = Database::new(url)?;
    database
        .token()
        .with_context(|| format!("cannot read the token from Postgres at {database} (check STAFFEL_DATABASE_URL)"))
}
