//! The tick thread. It sleeps to absolute deadlines, and otherwise never waits.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use educe::Educe;
use tipstall_os::{Timer, ask_for_real_time, now};
use tipstall_protocol::{Command, Frame, Seat};
use tokio::sync::oneshot;
use triple_buffer::{Input, Output, triple_buffer};

use crate::commands::Orders;
use crate::flightline::Flightline;
use crate::publisher::Publisher;
use crate::schedule::Schedule;
use crate::stage::{Order, Outlets, Stage};
use crate::stats::Stats;

/// What the tick thread leaves for the rest of the daemon.
#[derive(Default, Educe)]
#[educe(Clone)]
pub(crate) struct Published {
    pub(crate) frame: Frame,
    pub(crate) commands_applied: u64,
    /// How many steps have moved time. Unlike the tick, it never goes back.
    pub(crate) steps: u64,
}

pub(crate) struct Ticker {
    stage: Stage,
    flightline: Flightline,
    /// While the wizard is open, whether the flight was paused before it.
    was_paused: Option<bool>,
    orders: Orders,
    commands_applied: u64,
    steps: u64,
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
        flightline: Flightline,
        orders: Orders,
        mut outlets: Outlets,
        stats: Arc<Stats>,
    ) -> (Self, Output<Published>) {
        stage.begin(&mut outlets);
        let first = Published { frame: stage.first_frame(), ..Published::default() };
        let (published, frames) = triple_buffer(&first);
        (
            Self {
                stage,
                outlets,
                flightline,
                was_paused: None,
                orders,
                commands_applied: 0,
                steps: 0,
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
        let (timer, granted, start) = (Timer::start(), ask_for_real_time(), now());
        self.stats.begin(granted, start);
        let mut schedule = Schedule::new(self.stage.rate_hz(), start);
        while !stop.load(Ordering::Relaxed) {
            if self.flightline.hands.until_step.is_some() {
                self.keep_in_lockstep(publisher, start);
                schedule = Schedule::new(self.stage.rate_hz(), now());
                continue;
            }
            timer.sleep_until(schedule.alarm());
            let (began, rate_hz) = (now(), self.stage.rate_hz());
            self.listen();
            self.tick(schedule.deadline() - start);
            publisher.wake();
            let ended = now();
            self.stats.record(&schedule.advance(began, ended), ended);
            if self.stage.rate_hz() != rate_hz {
                schedule = Schedule::new(self.stage.rate_hz(), schedule.deadline());
                self.stats.set_rate(self.stage.rate_hz());
            }
        }
    }

    /// One tick at a flight controller's pace. While it thinks, the clock still ticks for commands and viewers.
    fn keep_in_lockstep(&mut self, publisher: &Publisher, start: Duration) {
        let before = self.steps;
        self.listen();
        self.tick(now() - start);
        let is_waiting = self.steps == before || !self.may_step();
        if is_waiting {
            publisher.wake();
            thread::park_timeout(Duration::from_secs(1) / self.stage.rate_hz().get());
        }
    }

    fn may_step(&self) -> bool {
        self.flightline.hands.until_step.is_none_or(|until| self.steps < until)
    }

    /// Other pilots are not kept waiting.
    fn wait_for_the_wizard(&mut self) {
        if self.flightline.is_setting_up() && self.stage.seats().iter().all(|seat| *seat == Seat::OWN) {
            self.was_paused.get_or_insert(self.stage.is_paused());
            self.stage.apply(0, &Command::Pause, &mut self.outlets);
        } else if self.was_paused.take() == Some(false) {
            self.stage.apply(0, &Command::Resume, &mut self.outlets);
        }
    }

    /// Carries out the orders that have come, and reads the controls.
    fn listen(&mut self) {
        self.orders.for_each(|order| {
            match order {
                Order::Restage { staging, .. } | Order::Haunt { staging, .. } => self.staging = *staging,
                Order::Reseat { pair, .. } => self.flightline.change_pair(pair),
                _ => {}
            }
            self.stage.carry_out(order, &mut self.outlets);
            self.commands_applied += 1;
        });
        self.wait_for_the_wizard();
        if self.flightline.read(self.stage.seats(), f64::from(self.stage.rate_hz().get()).recip()) {
            self.stage.apply(0, &Command::Pause, &mut self.outlets);
        }
    }

    fn tick(&mut self, clock: Duration) {
        let (may_step, published) = (self.may_step(), self.published.input_buffer_mut());
        self.steps += u64::from(self.stage.tick(
            &self.flightline.hands,
            may_step,
            &mut published.frame,
            &mut self.outlets,
        ));
        // Another daemon's frames keep its clock, by which a viewer spaces them.
        if !matches!(self.stage, Stage::Relay(_)) {
            (published.frame.clock_s, published.frame.staging) = (clock.as_secs_f64(), self.staging);
        }
        (published.commands_applied, published.steps) = (self.commands_applied, self.steps);
        self.published.publish();
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        self.thread.take().map(JoinHandle::join);
    }
}

#[cfg(test)]
mod tests;
