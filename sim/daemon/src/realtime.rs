//! The operating system's clock and scheduler.

use std::time::Duration;

use nix::errno::Errno;
use nix::libc;
use nix::sys::mman::{MlockAllFlags, mlockall};
use nix::sys::resource::{RLIM_INFINITY, Resource, getrlimit, setrlimit};
use nix::time::{ClockId, ClockNanosleepFlags, clock_nanosleep};

/// Above every ordinary program, and below the interrupt threads that deliver USB reports.
const PRIORITY: libc::rlim_t = 40;

/// What the system has agreed to. Most desktop users are allowed neither, and the tick goes on without.
#[derive(Clone, Copy)]
pub(crate) struct Granted {
    pub(crate) priority: bool,
    pub(crate) locked_memory: bool,
}

/// Time on a clock that never jumps.
pub(crate) fn now() -> Duration {
    ClockId::CLOCK_MONOTONIC.now().map(Duration::from).unwrap_or_default()
}

/// What all of this process's threads have used.
pub(crate) fn processor_time() -> Duration {
    ClockId::CLOCK_PROCESS_CPUTIME_ID.now().map(Duration::from).unwrap_or_default()
}

pub(crate) fn sleep_until(deadline: Duration) {
    let absolute = ClockNanosleepFlags::TIMER_ABSTIME;
    while clock_nanosleep(ClockId::CLOCK_MONOTONIC, absolute, &deadline.into()) == Err(Errno::EINTR) {}
}

/// Asks that the calling thread be woken on time, and that the process is never paged out.
pub(crate) fn ask() -> Granted {
    // An ordinary thread's timers may otherwise be put off by 50 microseconds.
    nix::sys::prctl::set_timerslack(1).ok();
    let locked_memory = lock_memory();
    let allowed = raise_limit(Resource::RLIMIT_RTPRIO).min(PRIORITY);
    Granted { priority: [PRIORITY, allowed].into_iter().any(take_priority), locked_memory }
}

#[expect(unsafe_code, reason = "nix does not wrap sched_setscheduler")]
fn take_priority(priority: libc::rlim_t) -> bool {
    let parameters = libc::sched_param { sched_priority: priority as libc::c_int };
    // SAFETY: the call only reads `parameters`, which outlives it.
    unsafe { libc::sched_setscheduler(0, libc::SCHED_FIFO, &raw const parameters) == 0 }
}

fn lock_memory() -> bool {
    // Only pages that are used: the program has a whole viewer in it.
    let once_used = MlockAllFlags::from_bits_retain(libc::MCL_ONFAULT);
    // Under a limit, locking would one day make an allocation fail. With a limit of nothing, only a process
    // that is above limits is let lock at all.
    let is_safe = raise_limit(Resource::RLIMIT_MEMLOCK) == RLIM_INFINITY
        || setrlimit(Resource::RLIMIT_MEMLOCK, 0, 0).is_ok();
    is_safe && mlockall(MlockAllFlags::MCL_CURRENT | MlockAllFlags::MCL_FUTURE | once_used).is_ok()
}

/// As far as it may go. Returns what it is then.
fn raise_limit(resource: Resource) -> libc::rlim_t {
    let Ok((soft, hard)) = getrlimit(resource) else { return 0 };
    [RLIM_INFINITY, hard]
        .into_iter()
        .find(|limit| setrlimit(resource, *limit, *limit).is_ok())
        .unwrap_or(soft)
}
