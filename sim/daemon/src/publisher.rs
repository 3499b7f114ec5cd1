//! The thread that hands each tick's state on, so that the tick thread does no I/O.
//! If it falls behind it skips to the newest state, but keeps every event.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, Thread};

use tipstall_hal::Controls;
use tipstall_protocol::{AircraftState, Frame, Snapshot, Welcome};
use tokio::sync::watch;

use crate::clock::Published;
use crate::cockpit::Output;
use crate::events::Collector;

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

/// `stations` are this machine's controls, by seat. Each is told when its aircraft is reset.
pub(crate) fn start(
    mut frames: triple_buffer::Output<Published>,
    mut events: Collector,
    mut outputs: Vec<Output>,
    stations: Arc<[Controls]>,
    welcome: watch::Receiver<Arc<Welcome>>,
) -> io::Result<(Publisher, watch::Receiver<Published>)> {
    let (latest, receiver) = watch::channel(frames.read().clone());
    let stop = Arc::new(AtomicBool::new(false));
    let (stopped, mut progress) = (stop.clone(), vec![None; stations.len()]);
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
            latest.send_modify(|latest| latest.clone_from(published));
            let origin = welcome.borrow().origin.into();
            outputs.iter_mut().for_each(|output| output.offer(&published.frame, origin));
            let Snapshot { training, aircraft, .. } = &published.frame.snapshot;
            for (seat, (controls, before)) in stations.iter().zip(&mut progress).enumerate() {
                let index = welcome.borrow().aircraft_of(seat);
                let Some(ours) = index.and_then(|index| aircraft.get(index)) else { continue };
                let now = Progress::of(&published.frame, ours);
                if before.replace(now).is_some_and(|before| now.is_a_fresh_start_after(before))
                    && (training.rewind, training.replay_s) == (None, None)
                {
                    controls.restart(ours.start.on_ground);
                }
            }
        }
    })?;
    Ok((Publisher { thread: handle.thread().clone(), stop }, receiver))
}

/// Which flight a frame is of, and how far into it.
#[derive(Clone, Copy)]
struct Progress {
    flight: (u32, u32),
    tick: u64,
}

impl Progress {
    fn of(Frame { staging, snapshot, .. }: &Frame, ours: &AircraftState) -> Self {
        Self { flight: (*staging, ours.resets), tick: snapshot.tick }
    }

    fn is_a_fresh_start_after(self, before: Self) -> bool {
        self.flight != before.flight || self.tick < before.tick
    }
}
