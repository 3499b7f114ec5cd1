//! `tipstall run`.

mod interrupt;
mod record;
mod summary;

use std::io::{self, Write};
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::Args;
use tipstall_protocol::{Frame, WeatherChanges};
use tipstall_scenario::{LONGEST_S, Scenario};
use tipstall_store::{Kind, Library};

use self::interrupt::Interrupt;
use self::record::Record;
use self::summary::Summary;
use crate::arguments::{Damage, rate};
use crate::output::{finished, progress_bar};
use crate::tables::{ContactLog, StateTable};

const MOST_THREADS: usize = 256;
/// Moving the bar reads the clock, which is too dear for every tick.
const TICKS_A_MOVE: u64 = 64;

#[derive(Args)]
pub(crate) struct Run {
    /// A scenario's name or path, such as crash-course
    scenario: String,
    /// How long to fly it [default: the scenario's length]
    #[arg(long, value_name = "N", value_parser = seconds, allow_negative_numbers = true)]
    seconds: Option<f64>,
    /// A whole number that decides the gusts, the thermals and computer pilots' choices [default: the scenario's]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Ticks a second, from 250 to 4000 [default: the scenario's]
    #[arg(long, value_name = "HZ", value_parser = rate)]
    rate: Option<NonZeroU32>,
    /// Threads to share the aircraft among, which cannot change the result [default: one for 16 aircraft]
    #[arg(long, value_name = "N", value_parser = threads)]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    damage: Damage,
    /// Write each aircraft's state to this CSV file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// States a second in that file, up to the tick rate
    #[arg(long, value_name = "HZ", default_value_t = 50, requires = "csv")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    csv_rate: u32,
    /// Write every contact and break to this CSV file
    #[arg(long, value_name = "FILE")]
    contacts: Option<PathBuf>,
    /// Record it to this MCAP file, for `tipstall replay`
    #[arg(long, value_name = "FILE.mcap")]
    record: Option<PathBuf>,
    /// Print JSON in place of the summary
    #[arg(long)]
    json: bool,
}

impl Run {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let (scenario, weather) = self.read_scenario()?;
        let (labels, rate_hz) = (scenario.labels(), scenario.rate_hz);
        let interrupt = Interrupt::watch().context("cannot watch for Ctrl-C")?;
        let mut states = self.csv.as_deref().map(StateTable::create).transpose()?;
        let mut contacts = self.contacts.as_deref().map(ContactLog::create).transpose()?;
        if let (Some(states), Some(contacts)) = (&states, &contacts) {
            ensure!(states.path() != contacts.path(), "--csv and --contacts are one file: give each its own");
        }
        let (damage, record) = (self.damage.into(), self.record.as_deref());
        let mut record = record.map(|path| Record::create(path, &scenario, weather, damage)).transpose()?;

        let mut run = tipstall_scenario::Run::new(scenario);
        run.warnings().for_each(|warning| tracing::warn!("{warning}"));
        run.change_damage(damage);
        let threads = self.threads.unwrap_or_else(|| run.useful_threads());
        run.set_threads(threads).context("cannot start that many threads; give fewer with --threads")?;

        let (mut summary, mut frame) = (Summary::new(labels.clone()), Frame::default());
        let progress = progress_bar(run.ticks_left())?;
        loop {
            if let Some(states) = states.as_mut().filter(|_| is_due(run.tick(), self.csv_rate, rate_hz)) {
                run.observe(&mut frame);
                states.add(frame.snapshot.time_s, &frame.snapshot, &labels)?;
            }
            record.iter_mut().try_for_each(|record| record.add(&run))?;
            if run.ticks_left() == 0 {
                break;
            }
            ensure!(!interrupt.has_come(), "interrupted, so no file was written");
            run.step();
            for event in run.events() {
                summary.add(event);
                contacts.iter_mut().try_for_each(|contacts| contacts.add(event, &labels))?;
            }
            if run.tick().is_multiple_of(TICKS_A_MOVE) {
                progress.set_position(run.tick());
            }
        }
        drop(progress);
        states.map(StateTable::finish).transpose()?;
        contacts.map(ContactLog::finish).transpose()?;
        record.map(Record::finish).transpose()?;

        run.observe(&mut frame);
        let mut out = io::stdout().lock();
        finished(match self.json {
            true => writeln!(out, "{}", summary.json(run.scenario(), &frame)),
            false => summary.write(&mut out, run.scenario(), &frame),
        })
    }

    /// With the weather that it has been given in place of its own.
    fn read_scenario(&self) -> anyhow::Result<(Scenario, WeatherChanges)> {
        let library = Library::from_environment();
        let mut scenario = Scenario::read(&library.find(Kind::Scenario, &self.scenario)?, &library)?;
        scenario.length_s = self.seconds.unwrap_or(scenario.length_s);
        scenario.rate_hz = self.rate.unwrap_or(scenario.rate_hz);
        let mut weather = WeatherChanges::default();
        weather.seed = self.seed;
        scenario.field.change_weather(&weather)?;
        Ok((scenario, weather))
    }
}

/// Whether `tick` is the first at or after a moment that gets rows.
fn is_due(tick: u64, rows_hz: u32, ticks_hz: NonZeroU32) -> bool {
    tick * u64::from(rows_hz) % u64::from(ticks_hz.get()) < rows_hz.into()
}

fn seconds(text: &str) -> Result<f64, String> {
    let number = text.trim().trim_end_matches(['s', 'S']).trim_end();
    // 1,000 is a thousand to some people, and one to others.
    if number.split_once(',').is_some_and(|(_, decimals)| decimals.len() == 3) {
        return Err("write thousands bare (1500) and decimals with a point (1.5)".to_owned());
    }
    let seconds =
        number.replace(',', ".").parse().ok().filter(|seconds| (0.001..=LONGEST_S).contains(seconds));
    seconds.ok_or(format!("use a number of seconds from 0.001 to {LONGEST_S}"))
}

fn threads(text: &str) -> Result<NonZeroUsize, String> {
    let threads = text.parse().ok().filter(|threads: &NonZeroUsize| threads.get() <= MOST_THREADS);
    threads.ok_or(format!("use a whole number from 1 to {MOST_THREADS}"))
}
