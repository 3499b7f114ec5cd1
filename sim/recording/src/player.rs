//! Any moment of a recording, with little more than that moment in memory.

use tipstall_protocol::{Event, Frame, Welcome};

use crate::reader::{Moment, describe};
use crate::{Recording, RecordingError};

/// Plays a recording, in any order and at any speed.
pub struct Player {
    recording: Recording,
    /// Each block that holds states, with the time of its first.
    starts: Vec<(f64, usize)>,
    /// Which of those is in memory, with as much as reaches into the next.
    loaded: Option<usize>,
    frames: Vec<Frame>,
    events: Vec<(f64, Event)>,
}

impl Player {
    /// Refuses a recording that has no state to show.
    pub fn new(recording: Recording) -> Result<Self, RecordingError> {
        let blocks = recording.blocks.iter().enumerate();
        let starts = blocks.filter_map(|(index, block)| Some((block.from_s?, index))).collect();
        let mut player = Self { recording, starts, loaded: None, frames: Vec::new(), events: Vec::new() };
        match player.frame_at(0.0)? {
            Some(_) => Ok(player),
            None => Err(RecordingError::NotAFlight(player.recording.source.path)),
        }
    }

    /// What is being played.
    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// The moment `at_s` into it, between the states on either side. None where those cannot be read.
    pub fn frame_at(&mut self, at_s: f64) -> Result<Option<Frame>, RecordingError> {
        self.load(self.starts.partition_point(|(from_s, _)| *from_s <= at_s).saturating_sub(1))?;
        let next = self.frames.partition_point(|frame| frame.clock_s <= at_s);
        let before = next.checked_sub(1).and_then(|before| self.frames.get(before));
        Ok(match (before, self.frames.get(next)) {
            (Some(before), Some(next)) => {
                let mut frame = next.clone();
                frame.move_to(at_s, before);
                Some(frame)
            }
            (before, next) => before.or(next).cloned(),
        })
    }

    /// What happened after `from_s` and up to `to_s`, which was the last moment asked for.
    pub fn events_between(&self, from_s: f64, to_s: f64) -> impl Iterator<Item = &Event> {
        self.events.iter().filter(move |(at_s, _)| from_s < *at_s && *at_s <= to_s).map(|(_, event)| event)
    }

    /// A number that differs between two moments if [`Self::welcome_at`] may.
    pub fn edition_at(&self, at_s: f64) -> usize {
        self.recording.changes.partition_point(|(changed_s, _)| *changed_s <= at_s)
    }

    /// What a viewer had been told by then, of the tuning and the weather.
    pub fn welcome_at(&self, at_s: f64) -> Welcome {
        let mut welcome = self.recording.welcome().clone();
        let changes = self.recording.changes.iter().take(self.edition_at(at_s));
        changes.for_each(|(_, change)| describe(change, &mut welcome));
        welcome
    }

    fn load(&mut self, start: usize) -> Result<(), RecordingError> {
        if self.loaded.replace(start) == Some(start) {
            return Ok(());
        }
        (self.frames, self.events) = (Vec::new(), Vec::new());
        // From the one before, which has the events that lead up to this one's first state.
        let block = |start: usize| self.starts.get(start).map(|(_, block)| *block);
        let first = start.checked_sub(1).and_then(block).unwrap_or(0);
        for block in first..block(start + 1).map_or(self.recording.blocks.len(), |next| next + 1) {
            for (at_s, moment) in self.recording.moments(block)? {
                match moment {
                    Moment::Event(event) => self.events.push((at_s, event)),
                    Moment::State(frame) => self.frames.push(*frame),
                }
            }
        }
        Ok(())
    }
}
