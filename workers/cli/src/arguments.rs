//! The command line.

use std::net::IpAddr;
use std::path::PathBuf;
use std::time::Duration;

use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum, value_parser};
use jiff::Timestamp;
use uuid::Uuid;

/// Runs WS-BPEL 2.0 processes on a fleet of workers, with no coordinator.
#[derive(Parser)]
#[command(name = "staffel", version)]
#[command(after_help = "Examples:
  staffel new shop          # write a small working bundle
  staffel run shop          # run one instance, with no server
  staffel run shop --serve  # serve it, and reload it on save
  staffel worker            # join the fleet, on Postgres and RabbitMQ
  staffel deploy shop
  staffel send shop quote shop/request.json")]
pub struct Arguments {
    #[command(flatten)]
    pub settings: Settings,
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Args)]
#[command(next_help_heading = "Settings")]
pub struct Settings {
    /// The domain's Postgres
    #[arg(long, global = true, env = "STAFFEL_DATABASE_URL", value_name = "URL", hide_env_values = true)]
    pub database_url: Option<String>,
    /// The domain's RabbitMQ
    #[arg(long, global = true, env = "STAFFEL_AMQP_URL", value_name = "URL", hide_env_values = true)]
    pub amqp_url: Option<String>,
    /// The worker's HTTP address
    #[arg(long, global = true, env = "STAFFEL_LISTEN", value_name = "ADDRESS", default_value = "127.0.0.1:8080")]
    pub listen: String,
    /// The domain's name
    #[arg(long, global = true, env = "STAFFEL_DOMAIN", value_name = "NAME", default_value = "main")]
    pub domain: String,
    /// The worker that other commands talk to
    #[arg(long, global = true, env = "STAFFEL_URL", default_value = "http://127.0.0.1:8080", value_parser = url, hide_env_values = true)]
    pub url: reqwest::Url,
    /// Opens the management API [default: the one in the database]
    #[arg(long, global = true, env = "STAFFEL_TOKEN", hide_env_values = true)]
    token: Option<String>,
    /// Print one JSON value
    #[arg(long, global = true)]
    pub json: bool,
}

impl Settings {
    /// The worker's URL as it may be shown: without a password.
    pub fn worker(&self) -> String {
        self.url.origin().ascii_serialization() + self.url.path().trim_end_matches('/')
    }

    /// A blank token, such as an unset variable passed along, is no token.
    pub fn token(&self) -> Option<&str> {
        self.token.as_deref().map(str::trim).filter(|token| !token.is_empty())
    }
}

/// Ends the program as wrong usage if a setting that this command needs is missing.
pub fn required<'a>(setting: &'a Option<String>, flag: &str) -> &'a str {
    setting.as_deref().filter(|value| !value.is_empty()).unwrap_or_else(|| {
        let variable = flag.to_uppercase().replace('-', "_");
        let message = format!("this command needs --{flag}, or STAFFEL_{variable} in the environment");
        Arguments::command().error(ErrorKind::MissingRequiredArgument, message).exit()
    })
}

#[derive(Subcommand)]
pub enum Command {
    /// Write a small working bundle into a new folder
    #[command(after_help = "Examples:
  staffel new order-desk
  staffel new bundles/billing && staffel run bundles/billing")]
    New {
        /// The folder. Its name is also that of the bundle, its process and its service
        name: PathBuf,
    },
    /// Check bundles, or single .bpel or .rules files
    #[command(after_help = "Examples:
  staffel check shop
  staffel check shop billing.zip drafts/refund.bpel
  staffel check shop --json | jq -r '.[].message'")]
    Check {
        /// Folders, zips or .bpel files
        #[arg(required = true)]
        paths: Vec<PathBuf>,
    },
    /// Draw the processes of a bundle as SVG, coloured by domain
    #[command(after_help = "Examples:
  staffel graph shop --out shop.svg
  staffel graph loans --process LoanApproval --placement placement.toml > loans.svg")]
    Graph(crate::commands::graph::Options),
    /// Run one instance in memory and print its steps and reply, or serve a bundle from memory
    #[command(after_help = "Examples:
  staffel run shop          # on its request.xml or request.json
  staffel run shop --input big-order.json
  staffel run shop --send customers=ada.json --send orders=order.xml
  staffel run shop --serve  # with the console; reloads on save
  staffel run shop --serve --listen 127.0.0.1:9090")]
    Run(Run),
    /// Be one member of the fleet: serve HTTP and compete for work
    #[command(after_help = "Examples:
  staffel worker --database-url postgresql://staffel@localhost/staffel --amqp-url amqp://localhost
  staffel worker --listen 0.0.0.0:8080  # with STAFFEL_DATABASE_URL and STAFFEL_AMQP_URL set")]
    Worker(Worker),
    /// Deploy a folder or zip as a new version; running instances finish on theirs
    #[command(after_help = "Examples:
  staffel deploy shop
  staffel deploy shop.zip --url http://staffel.example:8080  # with STAFFEL_TOKEN set
  staffel deploy loans --placement placement.toml")]
    Deploy {
        /// A folder, a zip or a .bpel file
        bundle: PathBuf,
        /// Split it over the domains of this file, which `staffel partition` writes
        #[arg(long, value_name = "FILE")]
        placement: Option<PathBuf>,
    },
    /// Start no new instances of a bundle, and free its service names
    #[command(after_help = "Examples:
  staffel undeploy shop")]
    Undeploy { name: String },
    /// Start one instance of a process that is not deployed, in the domains that offer its services
    #[command(after_help = "Examples:
  staffel submit survey --input site.json  # prints the id by which to collect it")]
    Submit(crate::commands::ad_hoc::Submit),
    /// Print the reply of a process that was submitted, or wait for it
    #[command(after_help = "Examples:
  staffel collect 01923f6e-8c1a-7b52-9d3e-5a7c1e0f4b21 --timeout 10s")]
    Collect {
        id: Uuid,
        #[command(flatten)]
        patience: crate::commands::space::Patience,
    },
    /// Write, read and take tuples
    #[command(
        subcommand,
        after_help = r#"Examples:
  staffel space create jobs
  staffel space write jobs '["job", 7]'
  staffel space take jobs '["job", null]'"#
    )]
    Space(crate::commands::space::Space),
    /// List and register those who provide services in spaces
    #[command(after_help = "Examples:
  staffel providers register ada field/Repair --cost 40
  staffel providers list")]
    Providers {
        #[command(subcommand)]
        command: Option<crate::commands::providers::Providers>,
    },
    /// List the queues of rules, send to them, and read their history
    #[command(after_help = "Examples:
  staffel queues send orders order.xml
  staffel queues tail orders --follow")]
    Queues {
        #[command(subcommand)]
        command: Option<crate::commands::queues::Queues>,
    },
    /// Keep ended instances and other files sealed, in copies at several domains
    #[command(after_help = "Examples:
  staffel archive join --region basel --operator bank --quota 500GB
  staffel archive put contract.pdf --key loan=4711
  staffel archive search --key loan=4711")]
    Archive {
        #[command(subcommand)]
        command: Option<crate::commands::archive::Archive>,
    },
    /// Send an XML or JSON message and print the reply
    #[command(after_help = "Examples:
  staffel send shop quote shop/request.json
  staffel send shop quote order.xml --idempotency-key order-1042
  echo '{\"item\": \"Cup\", \"quantity\": 2, \"price\": 4.5}' | staffel send shop quote -")]
    Send(Send),
    /// Decide in which domain each activity and variable of a bundle lives
    #[command(after_help = "Examples:
  staffel partition loans --domains domains.toml --out placement.toml
  staffel partition loans --from-history --out placement.toml  # asks the connected domains
  staffel partition loans --domains domains.toml --shuffle 7   # a random legal placement")]
    Partition(crate::commands::partition::Options),
    /// Print the token of the management API, or a lesser one
    #[command(after_help = "Examples:
  staffel token                        # with STAFFEL_DATABASE_URL set
  staffel token --read-only            # for dashboards, and people who only look
  staffel token --service LoanService  # for its callers, if it is in STAFFEL_PROTECTED_SERVICES")]
    Token(crate::commands::token::Options),
    /// The other domains that this one works with
    #[command(subcommand)]
    #[command(after_help = "Examples:
  staffel domains key  # give this to the other domain
  staffel domains add risk --amqp-url amqps://risk.example --key \"$RISK_KEY\"
  staffel domains list")]
    Domains(crate::commands::domains::Domains),
    /// The workers, the backlog, and what needs attention
    #[command(after_help = "Examples:
  staffel status
  staffel status --json | jq .parked")]
    Status,
    /// Find, show, suspend, resume and terminate instances, and set their variables
    #[command(subcommand)]
    #[command(after_help = "Examples:
  staffel instances list --activity assess  # which are stuck on this call?
  staffel instances list --key orderId=4711
  staffel instances suspend --process LoanApproval --since 1h --dry-run")]
    Instances(crate::commands::instances::Instances),
    /// See and repair parked work
    #[command(subcommand)]
    #[command(after_help = "Examples:
  staffel poison list
  staffel poison replay --cause 'no connection'")]
    Poison(crate::commands::poison::Poison),
    /// Messages that no instance has taken, and why
    #[command(subcommand)]
    #[command(after_help = "Examples:
  staffel messages list
  staffel messages why 019b7c4e-5f3a-7c21-8a6e-2d94b1f07c55")]
    Messages(crate::commands::messages::Messages),
    /// List, pause and resume processes, and set their retention
    #[command(subcommand)]
    #[command(after_help = "Examples:
  staffel processes list
  staffel processes set LoanApproval --retention 90d")]
    Processes(crate::commands::processes::Processes),
    /// List, pause and resume partners, correct their address, and cap their calls
    #[command(subcommand)]
    #[command(after_help = "Examples:
  staffel partners list
  staffel partners set assessor --address http://risk.example/assess")]
    Partners(crate::commands::partners::Partners),
    /// What operators have done, the newest first
    #[command(after_help = "Examples:
  staffel actions --limit 20")]
    Actions(Limit),
    /// Load a fleet fully with three small processes of its own, and measure it. Other work slows down meanwhile
    #[command(after_help = "Examples:
  staffel bench
  staffel bench calls3 --clients 1
  staffel bench --worker http://10.0.0.1:8080 --worker http://10.0.0.2:8080 --partner 10.0.0.9:9000")]
    Bench(crate::commands::bench::Options),
    /// Print a script with which a shell completes commands and flags
    #[command(after_help = "Examples:
  source <(staffel completions bash)  # in ~/.bashrc
  source <(staffel completions zsh)   # in ~/.zshrc, after compinit
  staffel completions fish > ~/.config/fish/completions/staffel.fish")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Run {
    /// A folder, a zip or a .bpel file
    pub bundle: PathBuf,
    /// The message, in XML or JSON [default: the bundle's request.xml or request.json]
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// Where to send it, if it fits several services
    #[arg(long)]
    pub service: Option<String>,
    /// Where to send it, if it fits several operations
    #[arg(long)]
    pub operation: Option<String>,
    /// Try its rules: send this message to that queue. Several are sent in turn
    #[arg(long, value_name = "QUEUE=FILE", value_parser = crate::commands::run::queue_and_file)]
    #[arg(conflicts_with_all = ["input", "service", "operation", "serve"])]
    pub send: Vec<(String, PathBuf)>,
    /// Serve the bundle over HTTP until interrupted, and reload it on save. Nothing is kept
    #[arg(long, conflicts_with_all = ["input", "service", "operation"])]
    pub serve: bool,
    #[command(flatten)]
    pub engine: Engine,
}

#[derive(Args)]
pub struct Worker {
    /// How long to wait at the start for Postgres and RabbitMQ
    #[arg(long, env = "STAFFEL_STARTUP_TIMEOUT", default_value = "15s", value_parser = duration, value_name = "TIME")]
    pub startup_timeout: Duration,
    /// Where this domain keeps the archive's copies: a folder that all its workers share, or s3://BUCKET/PREFIX
    /// [default: ~/.local/share/staffel/archive]
    #[arg(long, env = "STAFFEL_ARCHIVE_STORE", value_name = "PLACE")]
    pub archive_store: Option<staffel_archive::Location>,
    #[command(flatten)]
    pub engine: Engine,
}

#[derive(Args)]
pub struct Engine {
    /// How long a caller waits for a reply before getting 504
    #[arg(long, env = "STAFFEL_REPLY_TIMEOUT", default_value = "60s", value_parser = duration, value_name = "TIME")]
    pub reply_timeout: Duration,
    /// How long an early message waits for its instance
    #[arg(long, env = "STAFFEL_MESSAGE_LIFETIME", default_value = "24h", value_parser = duration, value_name = "TIME")]
    pub message_lifetime: Duration,
    /// How many messages may wait for their instances before further ones get 503
    #[arg(long, env = "STAFFEL_UNMATCHED_MAX", value_name = "NUMBER")]
    #[arg(default_value_t = staffel_runtime::limits::UNMATCHED_MESSAGES_MAX, value_parser = value_parser!(u64).range(..1 << 62))]
    pub unmatched_max: u64,
    /// How long to finish requests and calls after SIGTERM
    #[arg(long, env = "STAFFEL_DRAIN_TIMEOUT", default_value = "45s", value_parser = duration, value_name = "TIME")]
    pub drain_timeout: Duration,
    /// Where partners reach the fleet, for the addresses that processes give out [default: each WSDL's own address]
    #[arg(long, env = "STAFFEL_PUBLIC_URL", value_parser = url, value_name = "URL")]
    pub public_url: Option<reqwest::Url>,
    /// Hosts that a process may call at an address taken from a message, besides those that its bundle names
    #[arg(long, env = "STAFFEL_ALLOWED_HOSTS", value_delimiter = ',', value_name = "HOST[:PORT]")]
    pub allowed_hosts: Vec<String>,
    /// PEM certificates of private authorities that the certificates of partners and brokers may come from
    #[arg(long, env = "STAFFEL_CA_FILE", value_name = "FILE")]
    pub ca_file: Option<PathBuf>,
    /// Partners' host names that are not looked up: each is at this IP address, or with none, unreachable
    #[arg(long, env = "STAFFEL_RESOLVE", value_delimiter = ',', value_parser = resolution, value_name = "HOST=[IP]")]
    pub resolve: Vec<(String, Option<IpAddr>)>,
    /// Services that refuse callers without their token, or * for all
    #[arg(long, env = "STAFFEL_PROTECTED_SERVICES", value_delimiter = ',', value_name = "SERVICE")]
    pub protected_services: Vec<String>,
    /// Domains whose ad-hoc processes may come here to call its services, or * for all that it has added
    #[arg(long, env = "STAFFEL_AD_HOC_FROM", value_delimiter = ',', value_name = "DOMAIN")]
    pub ad_hoc_from: Vec<String>,
    /// How the log is written to standard error
    #[arg(long, env = "STAFFEL_LOG_FORMAT", default_value = "text", value_name = "FORMAT")]
    pub log_format: LogFormat,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum LogFormat {
    Text,
    /// One object on each line
    Json,
}

#[derive(Args)]
pub struct Send {
    pub service: String,
    pub operation: String,
    /// JSON, a SOAP envelope or only the body's XML; - for standard input
    pub file: PathBuf,
    /// A repeat under this key takes no effect, and gets the first reply
    #[arg(long, value_name = "KEY")]
    pub idempotency_key: Option<String>,
}

#[derive(Args, Clone, Copy)]
pub struct Limit {
    /// At most this many [default: 100 on a terminal, otherwise all]
    #[arg(long)]
    pub limit: Option<usize>,
}

pub fn duration(text: &str) -> Result<Duration, String> {
    const HOURS_MAX: i64 = 100 * 365 * 24;
    let parsed = text.parse::<jiff::SignedDuration>().ok().filter(|parsed| parsed.as_hours() <= HOURS_MAX);
    parsed.and_then(|parsed| parsed.try_into().ok()).ok_or_else(|| "write it like 500ms, 30s, 10m or 24h".into())
}

fn resolution(text: &str) -> Result<(String, Option<IpAddr>), &'static str> {
    const FORM: &str = "write it like partner.example=10.0.0.7, or partner.example= for no address";
    let (host, address) = text.trim().split_once('=').filter(|(host, _)| !host.is_empty()).ok_or(FORM)?;
    let address = (!address.is_empty()).then(|| address.parse()).transpose().map_err(|_| FORM)?;
    Ok((host.to_owned(), address))
}

pub fn url(text: &str) -> Result<reqwest::Url, &'static str> {
    let url = reqwest::Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    url.ok_or("write it like http://127.0.0.1:8080")
}

/// A moment, or how long ago it was.
pub fn moment(text: &str) -> Result<Timestamp, &'static str> {
    let ago = staffel_xml::parse_duration(text).map(|ago| Timestamp::now() - ago);
    let midnight = || format!("{text}T00:00Z").parse().ok();
    ago.or_else(|| text.parse().ok())
        .or_else(midnight)
        .ok_or("write it like 15m or 2d (ago), 2027-01-31, or 2027-01-31T14:00Z")
}

pub fn id(text: &str) -> Result<Uuid, &'static str> {
    text.parse().map_err(|_| "give the whole id, as the listing shows it")
}
