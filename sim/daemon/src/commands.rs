//! The tick thread's queue of orders, and why a command may not reach it.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use rtrb::{Consumer, Producer, RingBuffer};
use tipstall_hal::ControlsError;
use tokio::task::JoinError;

use crate::books::BooksError;
use crate::lineup::{LineupError, SeatError};
use crate::stage::Order;

/// The tick thread empties the queue every tick, so only a flood fills this.
const CAPACITY: usize = 64;

/// Senders share a lock. The tick thread, which reads, never takes it.
pub(crate) struct Commands(Mutex<Counter>);

struct Counter {
    queue: Producer<Order>,
    spent: Consumer<Order>,
    sent: u64,
}

/// The tick thread's end. It hands each order back, since freeing a world takes many ticks.
pub(crate) struct Orders {
    queue: Consumer<Order>,
    spent: Producer<Order>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum CommandError {
    #[error("too many commands at once: wait for each answer")]
    Flood,
    #[error(
        "a scenario has its own aircraft, field and weather, and no pilot can do that in it: go back to free flight first"
    )]
    NoPilot,
    #[error(
        "a lesson has its own aircraft, start and weather, no drills, and no help in a demonstration: leave it first"
    )]
    InALesson,
    #[error("a recording is being played: it can be paused, moved about in, slowed or speeded")]
    Replaying,
    #[error(transparent)]
    Books(#[from] BooksError),
    #[error("{0}")]
    NotNow(String),
    #[error("{0}")]
    Forbidden(&'static str),
    #[error("that seat has no aircraft in this flight: it gets one at the next")]
    NoAircraft,
    #[error(transparent)]
    Controls(#[from] ControlsError),
    #[error(transparent)]
    Lineup(#[from] LineupError),
    #[error("the command was cut short: {0}")]
    Cut(#[from] JoinError),
}

impl From<SeatError> for CommandError {
    fn from(why: SeatError) -> Self {
        Self::Lineup(why.into())
    }
}

impl Commands {
    pub(crate) fn new() -> (Arc<Self>, Orders) {
        // A whole queue may be handed back, and one more order sent, before the next look.
        let ((send, receive), (hand_back, collect)) =
            (RingBuffer::new(CAPACITY), RingBuffer::new(CAPACITY + 2));
        let counter = Counter { queue: send, spent: collect, sent: 0 };
        (Arc::new(Self(Mutex::new(counter))), Orders { queue: receive, spent: hand_back })
    }

    /// Returns how many orders will have been carried out once this one has.
    pub(crate) fn send(&self, order: Order) -> Result<u64, CommandError> {
        let counter = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        while let Ok(spent) = counter.spent.pop() {
            // Senders have frames and sticks to pass on, and a whole field is slow to free.
            if matches!(spent, Order::Restage { .. } | Order::Haunt { .. } | Order::Reseat { .. }) {
                thread::Builder::new().spawn(move || drop(spent)).ok();
            }
        }
        counter.queue.push(order).map_err(|_| CommandError::Flood)?;
        counter.sent += 1;
        Ok(counter.sent)
    }

    pub(crate) fn sent(&self) -> u64 {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).sent
    }
}

impl Orders {
    /// Only those that are waiting now, so that a flood cannot hold up the tick.
    pub(crate) fn for_each(&mut self, mut carry_out: impl FnMut(&mut Order)) {
        for _ in 0..self.queue.slots() {
            if let Ok(mut order) = self.queue.pop() {
                carry_out(&mut order);
                self.spent.push(order).ok();
            }
        }
    }
}
