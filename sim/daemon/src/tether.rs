//! Between a flight controller's thread and the tick thread, which never waits for it unless they are in lockstep.

use std::sync::{Arc, OnceLock};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use tipstall_protocol::{Link, PilotInput};
use triple_buffer::{Input, Output, triple_buffer};

/// As long as a receiver waits before its failsafe.
pub(crate) const SILENCE: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Default)]
struct Signal {
    input: PilotInput,
    /// When that was given, unless the controller is in lockstep, where no time passes without it.
    given: Option<Instant>,
    /// In lockstep, the count of steps that the flight may go on to.
    until_step: Option<u64>,
}

/// The tick thread's end.
pub(crate) struct Tether {
    signal: Output<Signal>,
    tick_thread: Arc<OnceLock<Thread>>,
}

/// The controller's end.
pub(crate) struct Reins {
    signal: Input<Signal>,
    last: Signal,
    tick_thread: Arc<OnceLock<Thread>>,
}

pub(crate) fn pair() -> (Tether, Reins) {
    let ((give, take), tick_thread) = (triple_buffer(&Signal::default()), Arc::<OnceLock<_>>::default());
    (
        Tether { signal: take, tick_thread: tick_thread.clone() },
        Reins { signal: give, last: Signal::default(), tick_thread },
    )
}

impl Tether {
    /// What the aircraft is to have, and in lockstep the count of steps that it is for.
    pub(crate) fn read(&mut self) -> (PilotInput, Option<u64>) {
        self.tick_thread.get_or_init(thread::current);
        let Signal { input, given, until_step } = *self.signal.read();
        let is_silent = input.link == Link::Ok && given.is_some_and(|given| given.elapsed() > SILENCE);
        (if is_silent { PilotInput::failsafe() } else { input }, until_step)
    }
}

impl Reins {
    /// The flight goes on in real time.
    pub(crate) fn give(&mut self, input: PilotInput) {
        self.send(Signal { input, given: Some(Instant::now()), until_step: None });
    }

    /// The flight goes on at once, as far as that count of steps, and waits there.
    pub(crate) fn give_until(&mut self, input: PilotInput, step: u64) {
        self.send(Signal { input, given: None, until_step: Some(step) });
    }

    /// In lockstep, the count of steps that the flight has been let go on to.
    pub(crate) fn until_step(&self) -> Option<u64> {
        self.last.until_step
    }

    /// The controller has gone: real time, and failsafe if it had ever been there.
    pub(crate) fn let_go(&mut self) {
        self.give(if self.last.input.link == Link::Waiting {
            PilotInput::waiting()
        } else {
            PilotInput::failsafe()
        });
    }

    fn send(&mut self, signal: Signal) {
        self.signal.write(signal);
        let was_in_lockstep = std::mem::replace(&mut self.last, signal).until_step.is_some();
        self.tick_thread.get().filter(|_| was_in_lockstep).into_iter().for_each(Thread::unpark);
    }
}
