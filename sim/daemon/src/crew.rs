//! Threads that serve a flight controller or a cockpit's wires, and end with the daemon.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// When dropped, it tells its threads to end, and waits for them.
#[derive(Default)]
pub(crate) struct Crew {
    is_over: Arc<AtomicBool>,
    threads: Vec<JoinHandle<()>>,
}

/// One thread's way of knowing when to end.
pub(crate) struct Shift(Arc<AtomicBool>);

impl Crew {
    pub(crate) fn hire(&mut self, name: &str, work: impl FnOnce(Shift) + Send + 'static) -> io::Result<()> {
        let shift = Shift(self.is_over.clone());
        self.threads.push(thread::Builder::new().name(name.to_owned()).spawn(move || work(shift))?);
        Ok(())
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        self.is_over.store(true, Ordering::Relaxed);
        for thread in self.threads.drain(..) {
            thread.thread().unpark();
            thread.join().ok();
        }
    }
}

impl Shift {
    pub(crate) fn goes_on(&self) -> bool {
        !self.0.load(Ordering::Relaxed)
    }

    /// For at most this long.
    pub(crate) fn rest(&self, time: Duration) {
        if self.goes_on() {
            thread::park_timeout(time);
        }
    }
}
