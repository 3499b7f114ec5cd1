//! The thread that hands each tick's state on, so that the tick thread does no I/O.
//! If it falls behind it skips to the newest state, but keeps every event.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, Thread};

use tipstall_hal::Controls;
use tipstall_protocol::{Frame, Snapshot};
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
            let before = Progress::of(&latest.borrow().frame);
            latest.send_modify(|latest| latest.clone_from(published));
            outputs.iter_mut().for_each(|output| output.offer(&published.frame));
            let Snapshot { training, aircraft, .. } = &published.frame.snapshot;
            if let Some(now) = aircraft.first()
                && (training.rewind, training.replay_s) == (None, None)
                && Progress::of(&published.frame).is_a_fresh_start_after(before)
            {
                controls.restart(now.start.on_ground);
            }
        }
    })?;
    Ok((Publisher { thread: handle.thread().clone(), stop }, receiver))
}

/// Which flight a frame is of, and how far into it.
#[derive(Clone, Copy)]
struct Progress {
    flight: (u32, Option<u32>),
    tick: u64,
}

impl Progress {
    fn of(Frame { staging, snapshot, .. }: &Frame) -> Self {
        Self { flight: (*staging, snapshot.aircraft.first().map(|ours| ours.resets)), tick: snapshot.tick }
    }

    fn is_a_fresh_start_after(self, before: Self) -> bool {
        self.flight != before.flight || self.tick < before.tick
    }
}
