//! The queue of commands into the tick thread.

use std::sync::{Arc, Mutex, PoisonError};

use rtrb::{Consumer, Producer, RingBuffer};
use tipstall_protocol::Command;

/// The tick thread empties the queue every tick, so only a flood fills this.
const CAPACITY: usize = 64;

/// Senders share a lock. The tick thread, which reads, never takes it.
pub(crate) struct Commands(Mutex<(Producer<Command>, u64)>);

impl Commands {
    pub(crate) fn new() -> (Arc<Self>, Consumer<Command>) {
        let (producer, consumer) = RingBuffer::new(CAPACITY);
        (Arc::new(Self(Mutex::new((producer, 0)))), consumer)
    }

    /// Returns how many commands will have been applied once this one has, or `None` if the
    /// queue is full.
    pub(crate) fn send(&self, command: Command) -> Option<u64> {
        let (queue, sent) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        queue.push(command).ok()?;
        *sent += 1;
        Some(*sent)
    }
}
