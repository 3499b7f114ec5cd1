//! `tipstall replay`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::bail;
use clap::Args;
use tipstall_recording::{Archive, Ending, Recording};
use tipstall_store::Library;

use crate::arguments::Window;
use crate::output::{finished, progress_bar};
use crate::tables::StateTable;

#[derive(Args)]
pub(crate) struct Replay {
    /// A recording's path or name, or `last`
    #[arg(value_name = "FILE")]
    recording: PathBuf,
    /// Fly its inputs again with no viewer, and name the first tick that differs
    #[arg(long)]
    verify: bool,
    /// Write its states to this CSV file, with no viewer
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Print the result of --verify as JSON
    #[arg(long, requires = "verify")]
    json: bool,
    /// Whose recordings to look in
    #[arg(long, value_name = "NAME")]
    pilot: Option<String>,
    #[command(flatten)]
    window: Window,
}

impl Replay {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        let library = Library::from_environment().for_pilot(self.pilot.as_deref());
        let path = Archive::locate(&library, &self.recording)?;
        if !self.verify && self.csv.is_none() {
            return watch(&path, self.window);
        }
        let mut recording = Recording::open(&path)?;
        let (name, length_s) = (path.display(), recording.length_s());
        match recording.ending() {
            Ending::Whole => {}
            Ending::Cut => tracing::warn!(
                "{name} is cut short, or is still being made: it goes as far as {length_s:.1} s"
            ),
            _ => tracing::warn!("{name} is damaged after {length_s:.1} s: `mcap recover` may save the rest"),
        }
        self.csv.iter().try_for_each(|csv| export(&mut recording, csv))?;
        if self.verify {
            verify(&mut recording, self.json)?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

#[cfg(feature = "viewer")]
fn watch(path: &Path, window: Window) -> anyhow::Result<ExitCode> {
    crate::fly::replay(path, window)
}

#[cfg(not(feature = "viewer"))]
fn watch(_: &Path, _: Window) -> anyhow::Result<ExitCode> {
    bail!("this build has no viewer: use --verify or --csv, or `tipstall serve --replay FILE`")
}

fn export(recording: &mut Recording, path: &Path) -> anyhow::Result<()> {
    let welcome = recording.welcome();
    let labels = match welcome.labels() {
        [] => welcome.aircraft.iter().map(|file| file.name.clone()).collect(),
        labels => labels.to_vec(),
    };
    let mut table = StateTable::create(path)?;
    for frame in recording.frames() {
        let frame = frame?;
        // The flight's own time goes back at a rewind.
        table.add(frame.clock_s, &frame.snapshot, &labels)?;
    }
    Ok(table.finish()?)
}

fn verify(recording: &mut Recording, as_json: bool) -> anyhow::Result<()> {
    let progress = progress_bar(recording.length_s() as u64)?;
    let outcome = recording.verify(|at_s| progress.set_position(at_s as u64))?;
    drop(progress);
    if as_json {
        finished(writeln!(io::stdout(), "{}", serde_json::to_string(&outcome)?))?;
    }
    match outcome.first_difference {
        Some(first) => bail!(
            "tick {} differs, {:.3} s into the recording. If another release made it, the physics has \
             changed since, and it can still be played",
            first.tick,
            first.at_s
        ),
        None if outcome.ending == Ending::Spoilt => {
            bail!("only its first {} ticks could be checked", outcome.ticks)
        }
        None if as_json => Ok(()),
        None => {
            let (ticks, hash) = (outcome.ticks, outcome.state_hash);
            finished(writeln!(
                io::stdout(),
                "All {ticks} ticks are the same to the last bit. The last state is {hash}."
            ))
        }
    }
}
