//! Opening a recording, and reading it a chunk at a time.

use std::path::Path;

use tipstall_protocol::{Command, Event, Frame, Happening, Welcome};
use tipstall_sortie::Change;

use crate::RecordingError;
use crate::container::Message;
use crate::source::{Ending, Source};
use crate::state::Scene;
use crate::topics::{Opening, Topic};

/// More would not be told apart on a scrubber.
const MOST_MARKS: usize = 500;
/// A wreck sheds its parts over this long, and gets one mark.
const ONE_CRASH_S: f64 = 2.0;

/// A recording, as far as its file is whole.
pub struct Recording {
    pub(crate) source: Source,
    pub(crate) opening: Opening,
    began_ns: u64,
    length_s: f64,
    /// Those of the file's records that hold messages.
    pub(crate) blocks: Vec<Block>,
    marks: Vec<(f64, String)>,
    last_break_s: Option<f64>,
    /// Those that a viewer must be told of, each with its time.
    pub(crate) changes: Vec<(f64, Change)>,
    ending: Ending,
}

pub(crate) struct Block {
    offset: u64,
    /// That of its first state, if it has one.
    pub(crate) from_s: Option<f64>,
}

/// Something that a replay shows.
pub(crate) enum Moment {
    Event(Event),
    State(Box<Frame>),
}

impl Recording {
    /// Reads the file through once, and keeps only where things are in it.
    pub fn open(path: &Path) -> Result<Self, RecordingError> {
        let mut source = Source::open(path)?;
        let (start, mut first) = (source.offset, None);
        while first.is_none()
            && let Some(messages) = source.next()?
        {
            first = messages.into_iter().next();
        }
        let opened = first.and_then(|first| Some((serde_json::from_slice(&first.json).ok()?, first.time_ns)));
        let (opening, began_ns) = opened.ok_or_else(|| RecordingError::NotAFlight(path.to_owned()))?;
        source.go_to(start)?;

        let (blocks, marks, changes) = (Vec::new(), Vec::new(), Vec::new());
        let mut recording = Self {
            source,
            opening,
            began_ns,
            length_s: 0.0,
            blocks,
            marks,
            last_break_s: None,
            changes,
            ending: Ending::Cut,
        };
        while let (offset, Some(messages)) = (recording.source.offset, recording.source.next()?) {
            recording.index(offset, &messages);
        }
        recording.ending = recording.source.ending()?;
        Ok(recording)
    }

    fn index(&mut self, offset: u64, messages: &[Message]) {
        let mut from_s = None;
        for message in messages {
            let at_s = self.time_of(message);
            match message.topic {
                Topic::State => (from_s, self.length_s) = (from_s.or(Some(at_s)), self.length_s.max(at_s)),
                Topic::Events => {
                    serde_json::from_slice(&message.json).into_iter().for_each(|it| self.mark(at_s, &it))
                }
                Topic::Changes => {
                    let is_seen = |it: &Change| {
                        matches!(
                            it,
                            Change::Refit(_) | Change::Board(_) | Change::Command(Command::SetWeather(_))
                        )
                    };
                    self.changes.extend(
                        serde_json::from_slice(&message.json).ok().filter(is_seen).map(|it| (at_s, it)),
                    );
                }
                _ => {}
            }
        }
        self.blocks.extend((!messages.is_empty()).then_some(Block { offset, from_s }));
    }

    fn mark(&mut self, at_s: f64, event: &Event) {
        use Happening::*;
        let is_news = match event.what {
            Break(_) => self.last_break_s.replace(at_s).is_none_or(|last_s| at_s > last_s + ONE_CRASH_S),
            Rewound { .. } | HandedOver { .. } | Failed { .. } | Judged(_) => true,
            _ => false,
        };
        if is_news && self.marks.len() < MOST_MARKS {
            self.marks.push((at_s, event.what.naming(self.opening.welcome.labels()).to_string()));
        }
    }

    /// Its file's name, without the ending.
    pub fn name(&self) -> String {
        crate::archive::name_of(&self.source.path)
    }

    /// The flying time from its start to its last state.
    pub fn length_s(&self) -> f64 {
        self.length_s
    }

    /// Why it goes no farther.
    pub fn ending(&self) -> Ending {
        self.ending
    }

    /// What a viewer was told as it began.
    pub fn welcome(&self) -> &Welcome {
        &self.opening.welcome
    }

    /// When its breaks, rewinds, hand-overs, failures and verdicts come, each in words.
    pub fn marks(&self) -> &[(f64, String)] {
        &self.marks
    }

    /// Every state in order. Each one's clock is its time into the recording.
    pub fn frames(&mut self) -> impl Iterator<Item = Result<Frame, RecordingError>> {
        (0..self.blocks.len()).flat_map(|block| match self.moments(block) {
            Ok(moments) => {
                moments.into_iter().filter_map(|(_, moment)| moment.into_frame()).map(Ok).collect()
            }
            Err(why) => vec![Err(why)],
        })
    }

    pub(crate) fn messages(&mut self, block: usize) -> Result<Vec<Message>, RecordingError> {
        let Some(block) = self.blocks.get(block) else { return Ok(Vec::new()) };
        self.source.go_to(block.offset)?;
        Ok(self.source.next()?.unwrap_or_default())
    }

    /// A block's events and states, each with its time. One that cannot be understood, as of
    /// a model whose numbers ran away, is passed over; but some state must be.
    pub(crate) fn moments(&mut self, block: usize) -> Result<Vec<(f64, Moment)>, RecordingError> {
        let (mut scene, mut moments) = (None::<Scene>, Vec::new());
        for message in self.messages(block)? {
            let at_s = self.time_of(&message);
            let moment = match message.topic {
                Topic::Scene => {
                    scene = serde_json::from_slice(&message.json).ok();
                    None
                }
                Topic::State => serde_json::from_slice(&message.json).ok().map(|snapshot| {
                    let mut frame = scene.take().unwrap_or_default().with(snapshot);
                    frame.clock_s = at_s;
                    Moment::State(frame.into())
                }),
                Topic::Events => serde_json::from_slice(&message.json).ok().map(Moment::Event),
                _ => None,
            };
            moments.extend(moment.map(|moment| (at_s, moment)));
        }
        let has_states = self.blocks.get(block).is_some_and(|block| block.from_s.is_some());
        if has_states && !moments.iter().any(|(_, moment)| matches!(moment, Moment::State(_))) {
            return Err(self.unsuitable("its states cannot be understood: a later Tipstall may play it"));
        }
        Ok(moments)
    }

    fn time_of(&self, message: &Message) -> f64 {
        message.time_ns.saturating_sub(self.began_ns) as f64 / 1e9
    }

    pub(crate) fn unsuitable(&self, why: impl ToString) -> RecordingError {
        RecordingError::Unsuitable { path: self.source.path.clone(), why: why.to_string() }
    }
}

impl Moment {
    pub(crate) fn into_frame(self) -> Option<Frame> {
        match self {
            Self::State(frame) => Some(*frame),
            Self::Event(_) => None,
        }
    }
}

/// Brings `welcome` up to date with `change`.
pub(crate) fn describe(change: &Change, welcome: &mut Welcome) {
    match (change, welcome.aircraft.first_mut()) {
        (Change::Refit(file), Some(ours)) => ours.text.clone_from(&file.text),
        (Change::Board(boarding), _) => boarding.describe(welcome),
        (Change::Command(Command::SetWeather(weather)), _) => welcome.weather = weather.or(welcome.weather),
        _ => {}
    }
}
