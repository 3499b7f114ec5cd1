//! Events' way from the tick thread to the log and to scripts.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use rtrb::{Consumer, Producer, RingBuffer};
use schemars::JsonSchema;
use serde::Serialize;
use tipstall_protocol::{Event, Happening, printable};

/// The publisher empties the queue after every tick, so this is room for a pile-up during a stall.
const QUEUED: usize = 1024;
const KEPT: usize = 1000;

/// The tick thread's end. It never waits.
pub(crate) struct Sender {
    queue: Producer<Event>,
    log: Arc<EventLog>,
}

/// The publisher's end.
pub(crate) struct Collector {
    queue: Consumer<Event>,
    log: Arc<EventLog>,
    labels: Vec<String>,
}

#[derive(Default)]
pub(crate) struct EventLog {
    /// The newest, and the count of all that there have been.
    recent: Mutex<(VecDeque<Event>, u64)>,
    overflowed: AtomicU64,
}

/// The body of `GET /api/v1/events`.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Events")]
pub(crate) struct Page {
    /// Oldest first.
    pub(crate) events: Vec<Told>,
    /// How many there have been.
    pub(crate) cursor: u64,
    /// How many of those asked for are no longer kept.
    missed: u64,
    /// How many have been lost since the start, because too many came at once.
    overflowed: u64,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Event")]
pub(crate) struct Told {
    #[serde(flatten)]
    event: Event,
    /// In words.
    text: String,
}

/// `labels` name the aircraft in the log. A pilot's lone aircraft needs none.
pub(crate) fn channel(labels: Vec<String>) -> (Sender, Collector, Arc<EventLog>) {
    let ((producer, consumer), log) = (RingBuffer::new(QUEUED), Arc::<EventLog>::default());
    (
        Sender { queue: producer, log: log.clone() },
        Collector { queue: consumer, log: log.clone(), labels },
        log,
    )
}

impl Sender {
    pub(crate) fn send(&mut self, event: &Event) {
        if self.queue.push(event.clone()).is_err() {
            self.log.overflowed.fetch_add(1, Ordering::Relaxed);
        }
    }
}

impl Collector {
    pub(crate) fn collect(&mut self) {
        while let Ok(event) = self.queue.pop() {
            self.tell(&event);
            let (recent, count) = &mut *self.log.recent.lock().unwrap_or_else(PoisonError::into_inner);
            if recent.len() == KEPT {
                recent.pop_front();
            }
            recent.push_back(event);
            *count += 1;
        }
    }

    fn tell(&self, event: &Event) {
        let whose = self.labels.get(event.aircraft).map(|label| format!(", {}", printable(label)));
        let line = format_args!(
            "{:.3} s{}: {}",
            event.time_s,
            whose.unwrap_or_default(),
            event.what.naming(&self.labels)
        );
        match event.what {
            Happening::Diverged | Happening::CannotReach { .. } => tracing::warn!("{line}"),
            Happening::Contact(_)
            | Happening::Reached { .. }
            | Happening::Hit { .. }
            | Happening::Hint { .. } => {
                tracing::debug!("{line}")
            }
            _ => tracing::info!("{line}"),
        }
    }
}

impl EventLog {
    /// All that are kept of those after the first `after`, the count of all, and how many are not kept.
    /// A cursor from the future is from an earlier daemon, and so starts again.
    pub(crate) fn since(&self, after: u64) -> (Vec<Event>, u64, u64) {
        let (recent, count) = &*self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        let wanted = count.checked_sub(after).unwrap_or(*count);
        let had = wanted.min(recent.len() as u64);
        (recent.range(recent.len() - had as usize..).cloned().collect(), *count, wanted - had)
    }

    pub(crate) fn page(&self, after: u64, labels: &[String]) -> Page {
        let (events, cursor, missed) = self.since(after);
        let told = |event: Event| {
            let text = event.what.naming(labels).to_string();
            Told { event, text }
        };
        let overflowed = self.overflowed.load(Ordering::Relaxed);
        Page { events: events.into_iter().map(told).collect(), cursor, missed, overflowed }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn events(ticks: std::ops::Range<u64>) -> Vec<Event> {
        ticks.map(|tick| Event::new(tick, 0.0, 0, Happening::Diverged)).collect()
    }

    #[test]
    fn a_cursor_gives_each_event_once_and_every_loss_is_counted() {
        let (mut sender, mut collector, log) = channel(Vec::new());
        let seen = |after| {
            let Page { events, cursor, missed, overflowed } = log.page(after, &[]);
            (events.first().map(|told| told.event.tick), events.len(), cursor, missed, overflowed)
        };
        events(0..3).iter().for_each(|event| sender.send(event));
        collector.collect();
        assert_eq!(seen(1), (Some(1), 2, 3, 0, 0));
        assert_eq!(seen(3), (None, 0, 3, 0, 0));
        assert_eq!(seen(u64::MAX), seen(0));

        events(3..1032).iter().for_each(|event| sender.send(event));
        collector.collect();
        assert_eq!(seen(3), (Some(27), KEPT, 1027, 24, 5));
    }
}
