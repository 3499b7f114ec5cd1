//! The way from the tick thread to the recording and the logbook.

use rtrb::{Consumer, Producer, PushError, RingBuffer};
use tipstall_protocol::{Event, Frame, Welcome};
use tipstall_recording::Input;
use tipstall_scenario::StateHash;
use tipstall_sortie::{Change, Setup};

/// At 1000 Hz the disk may stall for sixteen seconds, or three with sixteen pilots, and no step is lost.
const QUEUED: usize = 16_384;
/// Five seconds' worth. Past that states are skipped, which only makes a replay less smooth.
const FRAMES: usize = 128;

/// A sortie that is about to begin.
pub(crate) struct Heading {
    pub(crate) setup: Setup,
    pub(crate) welcome: Welcome,
}

pub(crate) enum Note {
    /// The last sortie is over. With no heading, nothing is recorded of what follows it.
    Begin(Option<Box<Heading>>),
    Step {
        input: Input,
        hash: StateHash,
        has_moved: bool,
    },
    /// What the pilot of any aircraft but the first holds, from the next step on.
    Hold(usize, Input),
    Change(Box<Change>),
    Event(Box<Event>),
    State(Box<Frame>),
    /// Some have been lost.
    Gap,
}

/// The tick thread's end. It never waits.
pub(crate) struct Notes {
    queue: Producer<Note>,
    spare_frames: Consumer<Box<Frame>>,
    is_recording: bool,
    /// What could not be queued, and must come before anything else.
    beginning: Option<Note>,
    has_a_gap: bool,
}

/// The other end.
pub(crate) struct Inbox {
    pub(crate) queue: Consumer<Note>,
    /// Each state's memory goes back, to be used again.
    pub(crate) spare_frames: Producer<Box<Frame>>,
}

/// With room for states of the size of `sample`.
pub(crate) fn channel(sample: &Frame) -> (Notes, Inbox) {
    let ((queue, queued), (mut hand_back, spare_frames)) = (RingBuffer::new(QUEUED), RingBuffer::new(FRAMES));
    while hand_back.push(sample.clone().into()).is_ok() {}
    let notes = Notes { queue, spare_frames, is_recording: false, beginning: None, has_a_gap: false };
    (notes, Inbox { queue: queued, spare_frames: hand_back })
}

impl Notes {
    pub(crate) fn begin(&mut self, heading: Option<Box<Heading>>) {
        (self.is_recording, self.has_a_gap) = (heading.is_some(), false);
        self.beginning = Some(Note::Begin(heading));
        self.catch_up();
    }

    /// The note is made only if it is wanted.
    pub(crate) fn add(&mut self, note: impl FnOnce() -> Note) {
        if self.has_room() {
            self.queue.push(note()).ok();
        } else {
            self.has_a_gap = self.is_recording;
        }
    }

    pub(crate) fn add_state(&mut self, observe: impl FnOnce(&mut Frame)) {
        if self.has_room()
            && let Ok(mut frame) = self.spare_frames.pop()
        {
            observe(&mut frame);
            self.add(|| Note::State(frame));
        }
    }

    fn has_room(&mut self) -> bool {
        self.catch_up() && self.is_recording && !self.queue.is_full()
    }

    /// Returns whether nothing is left waiting.
    fn catch_up(&mut self) -> bool {
        let refused = self.beginning.take().and_then(|note| self.queue.push(note).err());
        self.beginning = refused.map(|PushError::Full(note)| note);
        // After a long stall there must be room for more than the news of it, or gaps would follow one another.
        if self.beginning.is_none() && self.has_a_gap && self.queue.slots() > QUEUED / 2 {
            self.has_a_gap = self.queue.push(Note::Gap).is_err();
        }
        self.beginning.is_none() && !self.has_a_gap
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_lost_to_a_stalled_reader_is_owned_up_to_before_anything_newer() {
        let (mut notes, mut inbox) = channel(&Frame::default());
        notes.is_recording = true;
        let rewind = |age| Note::Change(Change::Rewind(age).into());
        (0..QUEUED as u64 + 5).for_each(|age| notes.add(|| rewind(age)));
        assert_eq!(std::iter::from_fn(|| inbox.queue.pop().ok()).count(), QUEUED);

        notes.add(|| rewind(0));
        assert!(matches!([inbox.queue.pop(), inbox.queue.pop()], [Ok(Note::Gap), Ok(Note::Change(_))]));
    }
}
