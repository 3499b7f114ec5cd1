//! `tipstall recordings`.

use std::io::{self, Write};

use anyhow::Context;
use clap::Args;
use serde_json::json;
use tipstall_recording::{Archive, Stored};
use tipstall_store::Library;

use crate::output::finished;

#[derive(Args)]
pub(crate) struct Recordings {
    /// Save this one from being pruned; `last` is the newest
    #[arg(long, value_name = "NAME")]
    keep: Option<String>,
    /// Let this one be pruned again
    #[arg(long, value_name = "NAME")]
    release: Option<String>,
    /// Whose recordings
    #[arg(long, value_name = "NAME")]
    pilot: Option<String>,
    /// Print JSON in place of the table
    #[arg(long)]
    json: bool,
}

impl Recordings {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let library = Library::from_environment().for_pilot(self.pilot.as_deref());
        let archive =
            Archive::of(&library).context("there is no settings folder: set TIPSTALL_HOME to one")?;
        for (name, keep) in [(&self.keep, true), (&self.release, false)] {
            name.as_ref().map(|name| archive.keep(name, keep)).transpose()?;
        }
        let (all, out) = (archive.list(), &mut io::stdout().lock());
        finished(match self.json {
            true => writeln!(out, "{}", json!({ "recordings": serde_json::to_value(all)? })),
            false => write_table(out, &all, &archive),
        })
    }
}

fn write_table(out: &mut impl Write, all: &[Stored], archive: &Archive) -> io::Result<()> {
    let width = all.iter().map(|it| it.name.chars().count()).max().unwrap_or_default();
    for Stored { name, bytes, is_kept, .. } in all {
        writeln!(
            out,
            "{name:width$}  {:6.1} MB{}",
            *bytes as f64 / 1e6,
            if *is_kept { "  kept" } else { "" }
        )?;
    }
    let which = if all.is_empty() { "There are no recordings yet" } else { "They are" };
    writeln!(out, "{which} in {}", archive.folder().display())
}
