//! Windows's clocks, scheduler and console events.
#![expect(unsafe_code, reason = "the standard library wraps none of these calls")]

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::ptr::null;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};
use windows_sys::Win32::Foundation::FILETIME;
use windows_sys::Win32::Media::{timeBeginPeriod, timeEndPeriod};
use windows_sys::Win32::System::Threading::{
    CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, CreateWaitableTimerExW, GetCurrentProcess, GetCurrentThread,
    GetProcessTimes, GetThreadTimes, INFINITE, SetThreadPriority, SetWaitableTimer,
    THREAD_PRIORITY_TIME_CRITICAL, TIMER_ALL_ACCESS, WaitForSingleObject,
};

use crate::Granted;

/// What Windows counts its times in.
const UNIT_NS: u64 = 100;

/// Wakes the thread that made it on time. Before Windows 10 version 1803, only to the millisecond.
pub struct Timer(Option<OwnedHandle>);

impl Timer {
    /// For the calling thread. While it lasts, every other wait in the process is good to 1 ms, and not 16.
    pub fn start() -> Self {
        // SAFETY: the timer has no name or attributes, and a handle that is not null is ours alone to close.
        Self(unsafe {
            timeBeginPeriod(1);
            let handle = CreateWaitableTimerExW(
                null(),
                null(),
                CREATE_WAITABLE_TIMER_HIGH_RESOLUTION,
                TIMER_ALL_ACCESS,
            );
            (!handle.is_null()).then(|| OwnedHandle::from_raw_handle(handle))
        })
    }

    /// Returns once [`now`] has reached `deadline`.
    pub fn sleep_until(&self, deadline: Duration) {
        // An absolute time would follow the calendar, which can jump. A relative one is negative.
        while let Some(left) = deadline.checked_sub(now()).filter(|left| !left.is_zero()) {
            let due = -((left.as_nanos() as u64).div_ceil(UNIT_NS) as i64);
            // SAFETY: the handle is open, `due` outlives the call, and there is no completion routine.
            let has_waited = self.0.as_ref().map(AsRawHandle::as_raw_handle).is_some_and(|timer| unsafe {
                SetWaitableTimer(timer, &raw const due, 0, None, null(), 0) != 0
                    && WaitForSingleObject(timer, INFINITE) == 0
            });
            if !has_waited {
                std::thread::sleep(left);
            }
        }
    }
}

impl Drop for Timer {
    fn drop(&mut self) {
        // SAFETY: it undoes the call in `start`.
        unsafe { timeEndPeriod(1) };
    }
}

/// Time on a clock that never jumps.
pub fn now() -> Duration {
    static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);
    EPOCH.elapsed()
}

/// The processor time that all of this process's threads have used.
pub fn process_time() -> Duration {
    // SAFETY: the handle is a constant that is always valid, and the call only writes the four times.
    used(|[made, ended, kernel, user]| unsafe {
        GetProcessTimes(GetCurrentProcess(), made, ended, kernel, user)
    })
}

/// That of the calling thread.
pub fn thread_time() -> Duration {
    // SAFETY: as above.
    used(|[made, ended, kernel, user]| unsafe {
        GetThreadTimes(GetCurrentThread(), made, ended, kernel, user)
    })
}

fn used(ask: impl FnOnce([&mut FILETIME; 4]) -> i32) -> Duration {
    let mut times = [FILETIME::default(); 4];
    ask(times.each_mut());
    let units =
        times[2..].iter().map(|time| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime));
    Duration::from_nanos(units.sum::<u64>() * UNIT_NS)
}

/// Catches Ctrl-C, Ctrl-Break and the closing of the console from now on, and completes when one has come. It
/// needs a Tokio runtime.
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let (mut interrupt, mut pause, mut close) = (ctrl_c()?, ctrl_break()?, ctrl_close()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = pause.recv() => {}
            _ = close.recv() => {}
        }
    })
}

/// Asks that the calling thread comes first. Memory is not locked.
pub fn ask_for_real_time() -> Granted {
    // SAFETY: the handle is a constant that is always valid.
    let priority = unsafe { SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_TIME_CRITICAL) != 0 };
    Granted { priority, locked_memory: false }
}
