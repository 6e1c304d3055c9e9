//! The `staffel` command.

mod arguments;
mod bulk;
mod bundle;
mod client;
mod commands;
mod correction;
mod findings;
#[cfg(test)]
mod help_examples;
mod input;
mod output;
mod placement;
mod server;
mod steering;

use std::process::ExitCode;

use clap::Parser;

use arguments::{Arguments, Command};
use commands::{
    actions, ad_hoc, archive, bench, check, completions, deploy, domains, graph, instances, messages, new, partition,
    partners, poison, processes, providers, queues, run, send, space, status, token, worker,
};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let Arguments { settings, command } = Arguments::parse();
    rustls::crypto::aws_lc_rs::default_provider().install_default().expect("nothing has installed one yet");
    let result = match command {
        Command::New { name } => new::run(&settings, &name),
        Command::Check { paths } => check::run(&settings, &paths),
        Command::Graph(options) => graph::run(&settings, &options),
        Command::Run(options) => run::run(&settings, &options),
        Command::Worker(options) => worker::run(&settings, options),
        Command::Deploy { bundle, placement } => deploy::deploy(&settings, &bundle, placement.as_deref()),
        Command::Undeploy { name } => deploy::undeploy(&settings, &name),
        Command::Send(options) => send::run(&settings, &options),
        Command::Partition(options) => partition::run(&settings, &options),
        Command::Domains(command) => domains::run(&settings, command),
        Command::Token(options) => token::run(&settings, options),
        Command::Status => status::run(&settings),
        Command::Messages(command) => messages::run(&settings, command),
        Command::Processes(command) => processes::run(&settings, command),
        Command::Partners(command) => partners::run(&settings, command),
        Command::Actions(limit) => actions::run(&settings, limit),
        Command::Instances(command) => instances::run(&settings, command),
        Command::Poison(command) => poison::run(&settings, command),
        Command::Space(command) => space::run(&settings, command),
        Command::Providers { command } => providers::run(&settings, command),
        Command::Queues { command } => queues::run(&settings, command),
        Command::Archive { command } => archive::run(&settings, command),
        Command::Submit(options) => ad_hoc::submit(&settings, options),
        Command::Collect { id, patience } => ad_hoc::collect(&settings, id, patience),
        Command::Bench(options) => bench::run(&settings, &options),
        Command::Completions { shell } => completions::run(&settings, shell),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::report(&settings, &error);
            ExitCode::FAILURE
        }
    }
}
