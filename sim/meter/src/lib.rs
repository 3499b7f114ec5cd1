//! Tells which model a tick's time or allocations go to.
//!
//! The simulation only says which [`Job`] it begins, and so knows no clock. Unless the thread is being
//! [measured](measure), that costs one comparison.

use std::cell::Cell;

/// A part of a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Job {
    /// Computer pilots and their instruments.
    Pilots,
    /// The receiver, the aids, the mixer and the servos.
    Controls,
    /// Sampling the wind and the ground.
    Weather,
    /// Batteries, motors, engines and propellers.
    Power,
    /// Lift and drag.
    Aerodynamics,
    /// Springs and tyres.
    Wheels,
    /// Moving bodies, looking ahead for blows, and dealing them.
    Collisions,
    /// Contacts that last: putting bodies into rapier, stepping it, and copying it while it has any.
    Rapier,
    /// Wobble and breakage.
    Structure,
    /// All else: events, judging, frames and copies for a rewind.
    Bookkeeping,
}

impl Job {
    /// Every one, in the order of a tick.
    pub const ALL: &[Self] = &[
        Self::Pilots,
        Self::Controls,
        Self::Weather,
        Self::Power,
        Self::Aerodynamics,
        Self::Wheels,
        Self::Collisions,
        Self::Rapier,
        Self::Structure,
        Self::Bookkeeping,
    ];

    /// One word, in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Pilots => "pilots",
            Self::Controls => "controls",
            Self::Weather => "weather",
            Self::Power => "power",
            Self::Aerodynamics => "aerodynamics",
            Self::Wheels => "wheels",
            Self::Collisions => "collisions",
            Self::Rapier => "rapier",
            Self::Structure => "structure",
            Self::Bookkeeping => "bookkeeping",
        }
    }

    /// Charges this thread's work to this job, until the next one begins.
    #[inline]
    pub fn begin(self) {
        if IS_MEASURING.get() {
            switch_to(self);
        }
    }
}

/// How far a counter went up during each job.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bill([u64; Job::ALL.len()]);

impl Bill {
    /// During this job.
    pub fn of(&self, job: Job) -> u64 {
        self.0[job as usize]
    }

    /// During all of them.
    pub fn total(&self) -> u64 {
        self.0.iter().sum()
    }
}

#[derive(Clone, Copy)]
struct Meter {
    read: fn() -> u64,
    job: Job,
    /// As that job began.
    reading: u64,
    bill: Bill,
}

thread_local! {
    /// Apart from the meter, so that the usual case reads one byte.
    static IS_MEASURING: Cell<bool> = const { Cell::new(false) };
    static METER: Cell<Option<Meter>> = const { Cell::new(None) };
}

/// Does `work`, and shares out what the counter that `read` gives went up by. Jobs on other threads are not seen.
pub fn measure(read: fn() -> u64, work: impl FnOnce()) -> Bill {
    METER.set(Some(Meter { read, job: Job::Bookkeeping, reading: read(), bill: Bill::default() }));
    IS_MEASURING.set(true);
    work();
    Job::Bookkeeping.begin();
    IS_MEASURING.set(false);
    METER.take().map(|meter| meter.bill).unwrap_or_default()
}

#[cold]
fn switch_to(job: Job) {
    let Some(mut meter) = METER.get() else { return };
    let reading = (meter.read)();
    meter.bill.0[meter.job as usize] += reading.saturating_sub(meter.reading);
    METER.set(Some(Meter { job, reading, ..meter }));
}

#[cfg(test)]
mod tests {
    use super::*;

    thread_local!(static SPENT: Cell<u64> = const { Cell::new(100) });

    #[test]
    fn each_job_is_charged_until_the_next_begins() {
        let spend = |job: Job, amount: u64| {
            job.begin();
            SPENT.set(SPENT.get() + amount);
        };
        spend(Job::Wheels, 50);
        let bill = measure(
            || SPENT.get(),
            || {
                [(Job::Power, 1), (Job::Rapier, 20), (Job::Power, 300)]
                    .into_iter()
                    .for_each(|(job, it)| spend(job, it))
            },
        );
        assert_eq!([Job::Power, Job::Rapier, Job::Wheels].map(|job| bill.of(job)), [301, 20, 0]);
        assert_eq!(bill.total(), 321);
    }
}
