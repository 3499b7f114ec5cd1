//! The tick thread. It sleeps to absolute deadlines, and otherwise never waits.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use tipstall_hal::Pilot;
use tipstall_protocol::{Command, Frame};
use tokio::sync::oneshot;
use triple_buffer::{Input, Output, triple_buffer};

use crate::commands::Orders;
use crate::publisher::Publisher;
use crate::realtime;
use crate::stage::{Hands, Order, Outlets, Stage};
use crate::stats::Stats;

/// After a shorter stall the missed ticks are run at once. After a longer one, such as a
/// suspend, the flight carries on from where it stopped: the pilot could not have flown the gap.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(100);

/// What the tick thread leaves for the rest of the daemon.
#[derive(Clone, Default)]
pub(crate) struct Published {
    pub(crate) frame: Frame,
    pub(crate) commands_applied: u64,
}

pub(crate) struct Ticker {
    stage: Stage,
    pilot: Pilot,
    /// While the wizard is open, whether the flight was paused before it.
    was_paused: Option<bool>,
    orders: Orders,
    commands_applied: u64,
    staging: u32,
    outlets: Outlets,
    published: Input<Published>,
    stats: Arc<Stats>,
}

/// Stops the tick thread when dropped.
pub(crate) struct Running {
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Ticker {
    pub(crate) fn new(
        mut stage: Stage,
        pilot: Pilot,
        orders: Orders,
        mut outlets: Outlets,
        stats: Arc<Stats>,
    ) -> (Self, Output<Published>) {
        stage.begin(&mut outlets);
        let first = Published { frame: stage.first_frame(), commands_applied: 0 };
        let (published, frames) = triple_buffer(&first);
        (
            Self {
                stage,
                outlets,
                pilot,
                was_paused: None,
                orders,
                commands_applied: 0,
                staging: 0,
                published,
                stats,
            },
            frames,
        )
    }

    /// The receiver completes when the thread ends, however it does.
    pub(crate) fn start(self, publisher: Publisher) -> io::Result<(Running, oneshot::Receiver<()>)> {
        let stop = Arc::new(AtomicBool::new(false));
        let (stopped, (alive, ended)) = (stop.clone(), oneshot::channel());
        let thread = thread::Builder::new().name("tick".to_owned()).spawn(move || {
            self.run(&publisher, &stopped);
            drop(alive);
        })?;
        Ok((Running { stop, thread: Some(thread) }, ended))
    }

    fn run(mut self, publisher: &Publisher, stop: &AtomicBool) {
        self.stats.set_realtime_priority(realtime::ask_for_priority());
        let start = realtime::now();
        let mut schedule = Schedule { rate_hz: self.stage.rate_hz().get(), epoch: start, ticks: 0 };
        while !stop.load(Ordering::Relaxed) {
            let deadline = schedule.deadline();
            realtime::sleep_until(deadline);
            let lateness = realtime::now().saturating_sub(deadline);
            self.tick(deadline - start);
            publisher.wake();
            let overran = schedule.advance(realtime::now());
            self.stats.record(lateness, overran);
        }
    }

    fn wait_for_the_wizard(&mut self) {
        if self.pilot.is_setting_up() {
            self.was_paused.get_or_insert(self.stage.is_paused());
            self.stage.apply(&Command::Pause, &mut self.outlets);
        } else if self.was_paused.take() == Some(false) {
            self.stage.apply(&Command::Resume, &mut self.outlets);
        }
    }

    fn tick(&mut self, clock: Duration) {
        self.orders.for_each(|order| {
            if let Order::Restage { staging, .. } | Order::Haunt { staging, .. } = order {
                self.staging = *staging;
            }
            self.stage.carry_out(order, &mut self.outlets);
            self.commands_applied += 1;
        });
        self.wait_for_the_wizard();
        let hands = Hands { input: self.pilot.read(), buddy: self.pilot.buddy() };
        let published = self.published.input_buffer_mut();
        self.stage.tick(hands, &mut published.frame, &mut self.outlets);
        (published.frame.clock_s, published.frame.staging) = (clock.as_secs_f64(), self.staging);
        published.commands_applied = self.commands_applied;
        self.published.publish();
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        self.thread.take().map(JoinHandle::join);
    }
}

/// Deadlines are counted from an epoch, so a rate that does not divide a second cannot drift.
struct Schedule {
    rate_hz: u32,
    epoch: Duration,
    ticks: u64,
}

impl Schedule {
    fn deadline(&self) -> Duration {
        self.epoch + Duration::from_secs(self.ticks) / self.rate_hz
    }

    /// Moves on to the next tick. Returns whether `now` is past its deadline already.
    fn advance(&mut self, now: Duration) -> bool {
        self.ticks += 1;
        let behind = now.saturating_sub(self.deadline());
        if behind > LONGEST_CATCH_UP {
            (self.epoch, self.ticks) = (now, 0);
        }
        !behind.is_zero()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_awkward_rate_does_not_drift() {
        let mut schedule = Schedule { rate_hz: 300, epoch: Duration::ZERO, ticks: 0 };
        assert!((0..30_000).all(|_| !schedule.advance(Duration::ZERO)));
        assert_eq!(schedule.deadline(), Duration::from_secs(100));
    }

    #[test]
    fn a_short_stall_is_made_up_and_a_long_one_is_let_go() {
        let mut schedule = Schedule { rate_hz: 1000, epoch: Duration::ZERO, ticks: 0 };
        assert!(schedule.advance(Duration::from_millis(30)));
        assert_eq!(schedule.deadline(), Duration::from_millis(1));
        assert!(schedule.advance(Duration::from_secs(60)));
        assert_eq!(schedule.deadline(), Duration::from_secs(60));
    }
}
