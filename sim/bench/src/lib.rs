//! Measures whether a machine keeps up.
//!
//! Real daemons are flown by a receiver on a pseudo-terminal and watched over the link, so the figures
//! are of all that a pilot's sticks go through. They keep to loopback and to a scratch folder.

mod club;
mod daemon;
mod latency;
mod pilot;
mod radio;
mod report;
mod simulation;
mod soak;
mod solo;
mod spectator;
mod table;
mod upsets;

use std::io;
use std::path::Path;
use std::time::Duration;

use tipstall_link::LinkError;
use tipstall_protocol::Rewinding;
use tipstall_store::{FindError, Problems};

pub use crate::report::Report;
pub use crate::soak::Minute;

/// How long each measurement goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Length {
    /// About three minutes in all.
    Full,
    /// A tenth as long, which is too short to fill the rewind buffer or to count rare overruns.
    Quick,
}

impl Length {
    fn of(self, full_s: f64) -> Duration {
        Duration::from_secs_f64(if self == Self::Full { full_s } else { full_s / 10.0 })
    }
}

/// Why there are no figures.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BenchError {
    /// The system would not give it a process, a socket or a pseudo-terminal.
    #[error("cannot set the measurement up: {0}")]
    System(#[from] io::Error),
    /// A daemon ended, or was cut off.
    #[error("the daemon that was being measured has gone: {0}")]
    Gone(String),
    /// By Ctrl-C.
    #[error("interrupted")]
    Interrupted,
    /// A daemon did not do something in time.
    #[error("gave up waiting for {0}: close other programs, and try again")]
    Stuck(&'static str),
    /// A stock scenario is missing.
    #[error(transparent)]
    Missing(#[from] FindError),
    /// A stock scenario has faults.
    #[error(transparent)]
    File(#[from] Problems),
}

impl From<LinkError> for BenchError {
    fn from(why: LinkError) -> Self {
        Self::Gone(why.to_string())
    }
}

/// Takes every measurement in turn. `program` is the `tipstall` command, and `begin` is told as each starts.
pub fn measure(program: &Path, length: Length, mut begin: impl FnMut(&str)) -> Result<Report, BenchError> {
    begin("the cost of each model");
    let tick = simulation::tick(length.of(60.0))?;
    begin("30 aircraft, and then 300");
    let crowd = simulation::crowd(length.of(20.0))?;
    begin("a bare relay from a serial port");
    let relay_us = latency::of_a_relay(length.of(6.0))?;
    begin("one aircraft, live");
    let solo = live(solo::fly(program, length.of(Rewinding::LONGEST_S + 1.0), relay_us))?;
    begin("sixteen aircraft and sixteen viewers, live");
    let club = live(club::fly(program, length.of(30.0)))?;
    Ok(Report::new(tick, crowd, solo, club))
}

/// Flies one daemon for `minutes`, with a crash in each, or until `tell` returns false.
pub fn soak(program: &Path, minutes: u32, tell: impl FnMut(Minute) -> bool) -> Result<(), BenchError> {
    live(soak::fly(program, minutes, tell))
}

/// Ctrl-C ends `flight` tidily, so that its scratch folder goes too.
fn live<T>(flight: impl Future<Output = Result<T, BenchError>>) -> Result<T, BenchError> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let flown = runtime.block_on(async {
        tokio::select! {
            biased;
            Ok(()) = tokio::signal::ctrl_c() => Err(BenchError::Interrupted),
            flown = flight => flown,
        }
    });
    // A probe may still be waiting on a daemon that has gone.
    runtime.shutdown_background();
    flown
}
