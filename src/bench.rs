//! `tipstall bench`.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use clap::Args;
use serde::Serialize;
use tipstall_bench::{Length, Minute};

use crate::output::finished;

/// A week.
const LONGEST_SOAK_MINUTES: i64 = 7 * 24 * 60;

#[derive(Args)]
pub(crate) struct Bench {
    /// Take half a minute in place of three, for rough figures
    #[arg(long)]
    quick: bool,
    /// Fly one daemon for this long instead, and print its memory and its clock's drift each minute
    #[arg(long, value_name = "MINUTES", conflicts_with = "quick")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=LONGEST_SOAK_MINUTES))]
    soak: Option<u32>,
    /// Print JSON in place of the tables
    #[arg(long)]
    json: bool,
}

impl Bench {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let program = std::env::current_exe()?;
        if let Some(minutes) = self.soak {
            return self.soak(&program, minutes);
        }
        let (length, time) =
            if self.quick { (Length::Quick, "half a minute") } else { (Length::Full, "three minutes") };
        tracing::info!("this takes {time}: leave the machine idle");
        let report = tipstall_bench::measure(&program, length, |what| tracing::info!("measuring {what}"))?;
        finished(self.print(&report))
    }

    fn soak(&self, program: &Path, minutes: u32) -> anyhow::Result<()> {
        let mut written = if self.json { Ok(()) } else { writeln!(io::stdout(), "{}", Minute::HEADING) };
        tipstall_bench::soak(program, minutes, |minute| {
            written = self.print(&minute);
            written.is_ok()
        })?;
        finished(written)
    }

    fn print(&self, figures: &(impl Display + Serialize)) -> io::Result<()> {
        let text = if self.json { serde_json::to_string(figures)? } else { figures.to_string() };
        writeln!(io::stdout(), "{}", text.trim_end())
    }
}
