//! The thread that hands each tick's state on, so that the tick thread does no I/O.
//! If it falls behind it skips to the newest state, but keeps every event.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, Thread};

use tipstall_hal::Controls;
use tipstall_protocol::AircraftState;
use tokio::sync::watch;

use crate::clock::Published;
use crate::events::Collector;
use crate::output::Output;

/// Ends the thread when dropped.
pub(crate) struct Publisher {
    thread: Thread,
    stop: Arc<AtomicBool>,
}

impl Publisher {
    pub(crate) fn wake(&self) {
        self.thread.unpark();
    }
}

impl Drop for Publisher {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        self.wake();
    }
}

/// `controls` are told of each reset.
pub(crate) fn start(
    mut frames: triple_buffer::Output<Published>,
    mut events: Collector,
    mut outputs: Vec<Output>,
    controls: Arc<Controls>,
) -> io::Result<(Publisher, watch::Receiver<Published>)> {
    let (latest, receiver) = watch::channel(frames.read().clone());
    let stop = Arc::new(AtomicBool::new(false));
    let stopped = stop.clone();
    let handle = thread::Builder::new().name("publisher".to_owned()).spawn(move || {
        while !stopped.load(Ordering::Relaxed) {
            thread::park();
            if !frames.updated() {
                continue;
            }
            let published = frames.read();
            // First, so that whoever sees a break in the state finds its event.
            events.collect();
            // Before the outputs, so that HTTP is never behind what has been streamed.
            let before = latest.send_replace(published.clone());
            outputs.iter_mut().for_each(|output| output.offer(&published.frame));
            let training = &published.frame.snapshot.training;
            if let (Some(was), Some(now)) = (ours(&before), ours(published))
                && (training.rewind, training.replay_s) == (None, None)
                && ((now.resets, published.frame.staging) != (was.resets, before.frame.staging)
                    || published.frame.snapshot.tick < before.frame.snapshot.tick)
            {
                controls.restart(now.start.on_ground);
            }
        }
    })?;
    Ok((Publisher { thread: handle.thread().clone(), stop }, receiver))
}

fn ours(published: &Published) -> Option<&AircraftState> {
    published.frame.snapshot.aircraft.first()
}
