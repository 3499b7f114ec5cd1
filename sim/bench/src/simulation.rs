//! The simulation alone, as fast as it will go.

use std::num::NonZeroUsize;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use serde::Serialize;
use tipstall_meter::Job;
use tipstall_scenario::{Run, Scenario};
use tipstall_store::{Kind, Library};

use crate::BenchError;

/// One trainer, flown round the club field by a computer pilot.
#[derive(Debug, Serialize)]
pub(crate) struct Tick {
    pub(crate) whole_us: f64,
    pub(crate) models: Vec<Model>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Model {
    pub(crate) name: &'static str,
    pub(crate) us: f64,
}

#[derive(Debug, Serialize)]
pub(crate) struct Crowd {
    /// One aircraft's share of a tick on one thread, among 30 and among 300.
    pub(crate) among_30_us: f64,
    pub(crate) among_300_us: f64,
    /// Simulated seconds of 300 aircraft to a real one, with this many threads.
    pub(crate) pace: f64,
    pub(crate) threads: NonZeroUsize,
}

struct Flight {
    start: Run,
    ticks: u64,
}

/// Over the first `length` of the flight.
pub(crate) fn tick(length: Duration) -> Result<Tick, BenchError> {
    static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);
    let flight = Flight::new("circuit", length)?;
    let whole_us = flight.us_each();
    // Reading the clock so often slows the tick, so only the shares are taken from this flight.
    let bill = tipstall_meter::measure(|| EPOCH.elapsed().as_nanos() as u64, || _ = flight.fly());
    let model =
        |job: &Job| Model { name: job.name(), us: whole_us * bill.of(*job) as f64 / bill.total() as f64 };
    Ok(Tick { whole_us, models: Job::ALL.iter().map(model).collect() })
}

pub(crate) fn crowd(length: Duration) -> Result<Crowd, BenchError> {
    let (few, mut many) = (Flight::new("swarm-30", length)?, Flight::new("swarm-300", length)?);
    let (among_30_us, among_300_us) = (few.us_each(), many.us_each());
    let threads = many.start.useful_threads();
    many.start.set_threads(threads)?;
    Ok(Crowd { among_30_us, among_300_us, pace: length.div_duration_f64(many.fly()), threads })
}

impl Flight {
    fn new(name: &str, length: Duration) -> Result<Self, BenchError> {
        let library = Library::stock();
        let mut scenario = Scenario::read(&library.find(Kind::Scenario, name)?, &library)?;
        scenario.length_s = length.as_secs_f64();
        let start = Run::new(scenario);
        Ok(Self { ticks: start.ticks_left(), start })
    }

    fn fly(&self) -> Duration {
        let (mut run, began) = (self.start.clone(), Instant::now());
        (0..self.ticks).for_each(|_| run.step());
        began.elapsed()
    }

    /// For one aircraft in one tick.
    fn us_each(&self) -> f64 {
        1e6 * self.fly().as_secs_f64() / self.ticks as f64 / self.start.scenario().labels().len() as f64
    }
}
