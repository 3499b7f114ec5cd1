//! Linux's clocks, scheduler and signals.

use std::io;
use std::time::Duration;

use nix::errno::Errno;
use nix::libc;
use nix::sys::mman::{MlockAllFlags, mlockall};
use nix::sys::resource::{RLIM_INFINITY, Resource, getrlimit, setrlimit};
use nix::time::{ClockId, ClockNanosleepFlags, clock_nanosleep};
use tokio::signal::unix::{SignalKind, signal};

use crate::Granted;

/// Above every ordinary program, and below the interrupt threads that deliver USB reports.
const PRIORITY: libc::rlim_t = 40;

/// Wakes the thread that made it on time.
#[non_exhaustive]
pub struct Timer;

impl Timer {
    /// For the calling thread.
    pub fn start() -> Self {
        // An ordinary thread's timers may otherwise be put off by 50 microseconds.
        nix::sys::prctl::set_timerslack(1).ok();
        Self
    }

    /// Returns once [`now`] has reached `deadline`.
    pub fn sleep_until(&self, deadline: Duration) {
        let absolute = ClockNanosleepFlags::TIMER_ABSTIME;
        while clock_nanosleep(ClockId::CLOCK_MONOTONIC, absolute, &deadline.into()) == Err(Errno::EINTR) {}
    }
}

/// Time on a clock that never jumps.
pub fn now() -> Duration {
    read(ClockId::CLOCK_MONOTONIC)
}

/// The processor time that all of this process's threads have used.
pub fn process_time() -> Duration {
    read(ClockId::CLOCK_PROCESS_CPUTIME_ID)
}

/// That of the calling thread.
pub fn thread_time() -> Duration {
    read(ClockId::CLOCK_THREAD_CPUTIME_ID)
}

fn read(clock: ClockId) -> Duration {
    clock.now().map(Duration::from).unwrap_or_default()
}

/// Catches an interrupt, terminate or hang-up signal from now on, and completes when one has come. It needs
/// a Tokio runtime.
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    let mut hang_up = signal(SignalKind::hangup())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
            _ = hang_up.recv() => {}
        }
    })
}

/// Asks that the calling thread comes first, and that the process is never paged out.
pub fn ask_for_real_time() -> Granted {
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
