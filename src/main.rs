//! The `tipstall` command: arguments in, library calls out.

mod analyze;
mod arguments;
// It needs a pseudo-terminal.
#[cfg(unix)]
mod bench;
mod codes;
mod devices;
#[cfg(feature = "viewer")]
mod fly;
mod import;
mod join;
mod logbook;
mod manual;
mod output;
mod packages;
mod recordings;
mod replay;
mod run;
mod serve;
mod tables;
mod training;

use std::io::IsTerminal;
use std::process::ExitCode;

use clap::Parser;
use tracing_subscriber::EnvFilter;

use crate::arguments::{Arguments, Subcommand};

/// The graphics and input crates have much to say that a pilot can do nothing about.
const USUAL_LOG: &str = "error,tipstall=info";

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    // The device tools show their own news, which a log would draw over.
    let log = if matches!(arguments.subcommand, Some(Subcommand::Devices(_))) { "off" } else { USUAL_LOG };
    tracing_subscriber::fmt()
        .with_env_filter(EnvFilter::try_from_default_env().unwrap_or_else(|_| log.into()))
        .with_writer(std::io::stderr)
        .with_ansi(std::io::stderr().is_terminal())
        .with_target(false)
        .without_time()
        .init();
    run(arguments).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    match arguments.subcommand {
        Some(Subcommand::Serve(options)) => serve::serve(*options)?,
        Some(Subcommand::Join(join)) => return join.run(),
        Some(Subcommand::Codes(codes)) => codes.run()?,
        Some(Subcommand::Manual(manual)) => manual.run()?,
        #[cfg(unix)]
        Some(Subcommand::Bench(bench)) => bench.run()?,
        Some(Subcommand::Run(run)) => run.run()?,
        Some(Subcommand::Replay(replay)) => return replay.run(),
        Some(Subcommand::Recordings(recordings)) => recordings.run()?,
        Some(Subcommand::Logbook(logbook)) => logbook.run()?,
        Some(Subcommand::Import(import)) => import.run()?,
        Some(Subcommand::Pack(pack)) => pack.run()?,
        Some(Subcommand::Packages(packages)) => packages.run()?,
        Some(Subcommand::Analyze(analyze)) => analyze.run()?,
        Some(Subcommand::Devices(devices)) => devices.run()?,
        #[cfg(feature = "viewer")]
        Some(Subcommand::View(view)) => fly::view(view)?,
        #[cfg(feature = "viewer")]
        None => return fly::fly(&arguments.flight, arguments.window),
        #[cfg(not(feature = "viewer"))]
        Some(Subcommand::View(_)) | None => anyhow::bail!(
            "this build has no viewer: run `tipstall serve`, or build without --no-default-features"
        ),
    }
    Ok(ExitCode::SUCCESS)
}
