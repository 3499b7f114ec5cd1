//! The operating system's clock and scheduler.

use std::time::Duration;

use nix::errno::Errno;
use nix::libc;
use nix::time::{ClockId, ClockNanosleepFlags, clock_nanosleep};

/// Above every ordinary program, and below the interrupt threads that deliver USB reports.
const PRIORITY: libc::c_int = 40;

/// Time on a clock that never jumps.
pub(crate) fn now() -> Duration {
    ClockId::CLOCK_MONOTONIC.now().map(Duration::from).unwrap_or_default()
}

pub(crate) fn sleep_until(deadline: Duration) {
    let absolute = ClockNanosleepFlags::TIMER_ABSTIME;
    while clock_nanosleep(ClockId::CLOCK_MONOTONIC, absolute, &deadline.into()) == Err(Errno::EINTR) {}
}

/// Asks that the calling thread be woken on time. Returns whether it got real-time priority,
/// which most desktop users may not have.
#[expect(unsafe_code, reason = "nix does not wrap sched_setscheduler")]
pub(crate) fn ask_for_priority() -> bool {
    // An ordinary thread's timers may otherwise be put off by 50 microseconds.
    nix::sys::prctl::set_timerslack(1).ok();
    let parameters = libc::sched_param { sched_priority: PRIORITY };
    // SAFETY: the call only reads `parameters`, which outlives it.
    unsafe { libc::sched_setscheduler(0, libc::SCHED_FIFO, &raw const parameters) == 0 }
}
