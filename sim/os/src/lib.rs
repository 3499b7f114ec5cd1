//! All that the daemon and the viewer ask of the operating system itself: a fine timer, priority, processor
//! time and the signals to stop.

#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(not(windows), path = "linux.rs")]
mod system;

pub use system::{Timer, ask_for_real_time, now, process_time, stop_signal, thread_time};

/// What the system has agreed to. Most desktop users are allowed neither, and the tick goes on without.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Granted {
    /// Whether the thread comes before every ordinary program's.
    pub priority: bool,
    /// Whether the process is never paged out.
    pub locked_memory: bool,
}
