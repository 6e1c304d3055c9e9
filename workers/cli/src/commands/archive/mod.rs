//! `staffel archive`. Secret keys are used here, and go to no worker.

mod contents;
mod keys;
mod nodes;
mod opening;

use std::path::PathBuf;

use anyhow::Result;
use clap::Subcommand;
use staffel_space::EntryFilter;
use uuid::Uuid;

use crate::arguments::{self, Limit, Settings};
use crate::client::Client;
use keys::Identity;

#[derive(Subcommand)]
pub enum Archive {
    /// The nodes, their copies, and what is at risk
    #[command(after_help = "Examples:
  staffel archive status")]
    Status,
    /// Write an owner's secret key into a new file, and print the public one
    #[command(after_help = "Examples:
  staffel archive keygen owner.key")]
    Keygen {
        file: PathBuf,
        /// Its containers then need age 1.3 or later to be opened without Staffel
        #[arg(long)]
        post_quantum: bool,
    },
    /// Print the public key of a file from `keygen` or `age-keygen`
    #[command(after_help = "Examples:
  staffel archive public-key owner.key")]
    PublicKey { file: PathBuf },
    /// Hold copies for the domains that this one has added, or change what it has declared
    #[command(after_help = "Examples:
  staffel archive join --region basel --operator bank --hazard flood --hazard earthquake --quota 500GB")]
    Join(nodes::Join),
    /// Hand this node's copies on to the others, and take no more
    #[command(after_help = "Examples:
  staffel archive retire")]
    Retire,
    /// Say who can read and delete the containers that this domain seals from now on
    #[command(after_help = "Examples:
  staffel archive own \"$PUBLIC_KEY\" \"$SPARE_PUBLIC_KEY\" --copies 3")]
    Own {
        #[arg(required = true, value_name = "PUBLIC_KEY")]
        owners: Vec<String>,
        #[arg(long, default_value_t = 3, value_name = "COUNT")]
        copies: u32,
    },
    /// Seal a file, and wait until all its copies are verified
    #[command(after_help = "Examples:
  staffel archive put contract.pdf --key loan=4711")]
    Put {
        file: PathBuf,
        /// To find it by
        #[arg(long, value_name = "NAME=VALUE", value_parser = contents::key)]
        key: Vec<String>,
    },
    /// Find the instances and files that this domain has archived, the newest first
    #[command(after_help = "Examples:
  staffel archive search --key loan=4711
  staffel archive search --name LoanApproval --limit 10")]
    Search {
        #[arg(value_parser = arguments::id)]
        id: Option<Uuid>,
        /// A business key
        #[arg(long, value_name = "[NAME=]VALUE")]
        key: Option<String>,
        /// Of the process, or the file
        #[arg(long, visible_alias = "process")]
        name: Option<String>,
        #[arg(long, value_name = "ID", value_parser = arguments::id)]
        container: Option<Uuid>,
        #[command(flatten)]
        limit: Limit,
    },
    /// Print an instance, save a file, or unpack a container
    #[command(after_help = "Examples:
  staffel archive get 019b7c4e-5f3a-7c21-8a6e-2d94b1f07c55 --identity owner.key
  staffel archive get 019b7c4e-5f3a-7c21-8a6e-2d94b1f07c55 --sealed --out - | age -d -i owner.key | tar xz")]
    Get(opening::Get),
    /// The containers that this domain holds or has in its index
    #[command(after_help = "Examples:
  staffel archive containers --at-risk")]
    Containers {
        /// Only those with too few copies
        #[arg(long)]
        at_risk: bool,
        #[command(flatten)]
        limit: Limit,
    },
    /// Verify and repair the copies of one container now, or begin to verify all of this node's
    #[command(after_help = "Examples:
  staffel archive check 019b7c4e-5f3a-7c21-8a6e-2d94b1f07c55")]
    Check {
        /// Of a container, or of what is in it
        #[arg(value_parser = arguments::id)]
        id: Option<Uuid>,
    },
    /// Delete a container at all nodes, for good
    #[command(after_help = "Examples:
  staffel archive delete 019b7c4e-5f3a-7c21-8a6e-2d94b1f07c55 --identity owner.key")]
    Delete {
        #[arg(value_parser = arguments::id)]
        container: Uuid,
        #[command(flatten)]
        identity: Identity,
    },
    /// Find an owner's containers at all nodes, and build this domain's index from them
    #[command(after_help = "Examples:
  staffel archive recover --identity owner.key")]
    Recover(Identity),
}

pub fn run(settings: &Settings, command: Option<Archive>) -> Result<()> {
    let client = || Client::for_management(settings);
    match command.unwrap_or(Archive::Status) {
        Archive::Keygen { file, post_quantum } => keys::generate(settings, &file, post_quantum),
        Archive::PublicKey { file } => keys::show_public(settings, &file),
        Archive::Status => nodes::show(settings, client()?.get(&["api", "archive"])?),
        Archive::Join(join) => nodes::join(&client()?, join),
        Archive::Retire => nodes::order(&client()?, "retire", &()),
        Archive::Own { owners, copies } => nodes::own(&client()?, owners, copies),
        Archive::Check { id: None } => nodes::order(&client()?, "check", &()),
        Archive::Check { id: Some(id) } => contents::check(&client()?, id),
        Archive::Put { file, key } => contents::put(&client()?, &file, &key),
        Archive::Search { id, key, name, container, limit } => {
            contents::search(&client()?, &EntryFilter { id, key, name, container, ..EntryFilter::default() }, limit)
        }
        Archive::Containers { at_risk, limit } => contents::list(&client()?, at_risk, limit),
        Archive::Delete { container, identity } => contents::delete(&client()?, container, &identity.keys()?),
        Archive::Get(get) => opening::get(&client()?, get),
        Archive::Recover(identity) => opening::recover(&client()?, &identity.keys()?),
    }
}
