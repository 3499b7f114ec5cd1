//! A recording in place of a flight. Nobody is flying, so here the tick thread may wait for the disk.

use std::num::NonZeroU32;
use std::path::Path;
use std::sync::Arc;

use tipstall_field::Field;
use tipstall_protocol::{Command, DIALECT, Frame, Replay, Speed, Welcome};
use tipstall_recording::{Player, Recording};
use tipstall_store::Document;

use crate::ServeError;
use crate::live::toggled;
use crate::stage::Outlets;
use crate::staging::MOST_WATCHED;

pub(crate) struct Playing {
    player: Player,
    pub(crate) rate_hz: NonZeroU32,
    pub(crate) is_paused: bool,
    at_s: f64,
    speed: Speed,
    /// Of the tuning and the weather that viewers were last told of.
    edition: usize,
    /// It stays up if the file can no longer be read.
    shown: Frame,
}

impl Playing {
    /// With what a viewer needs to draw it.
    pub(crate) fn open(path: &Path, from_s: f64, rate_hz: NonZeroU32) -> Result<(Self, Welcome), ServeError> {
        let player = Player::new(Recording::open(path)?)?;
        let (recording, mut replay) = (player.recording(), Replay::default());
        (replay.name, replay.length_s) = (recording.name(), recording.length_s());
        replay.marks = recording.marks().to_vec();
        let mut welcome = recording.welcome().clone();
        if welcome.aircraft.len() > MOST_WATCHED {
            return Err(ServeError::CrowdedRecording(welcome.aircraft.len()));
        }
        // This release may not put each tree where the one that recorded it did.
        welcome.fingerprint =
            Field::read(&Document::new(&welcome.field.name, &welcome.field.text))?.fingerprint();
        (welcome.dialect, welcome.staging, welcome.replay) = (DIALECT, 0, Some(replay));
        let (speed, shown) = (Speed::REAL, Frame::default());
        let mut playing = Self { player, rate_hz, is_paused: false, at_s: 0.0, speed, edition: 0, shown };
        playing.seek(from_s);
        Ok((playing, welcome))
    }

    pub(crate) fn apply(&mut self, command: &Command) {
        match *command {
            Command::Reset => self.seek(0.0),
            Command::Seek { to_s } => self.seek(to_s),
            Command::Pause => self.is_paused = true,
            Command::Resume => self.is_paused = false,
            Command::TogglePause if self.has_ended() => (self.at_s, self.is_paused) = (0.0, false),
            Command::TogglePause => self.is_paused ^= true,
            Command::SetSpeed { speed } => self.speed = speed,
            Command::ToggleSlowMotion => self.speed = toggled(self.speed),
            _ => {}
        }
    }

    fn seek(&mut self, to_s: f64) {
        self.at_s = to_s.max(0.0).min(self.player.recording().length_s());
    }

    fn has_ended(&self) -> bool {
        self.at_s >= self.player.recording().length_s()
    }

    pub(crate) fn tick(&mut self, frame: &mut Frame, outlets: &mut Outlets) {
        let from_s = self.at_s;
        if !self.is_paused {
            self.seek(from_s + self.speed.factor() / f64::from(self.rate_hz.get()));
        }
        self.observe(frame);
        self.player.events_between(from_s, self.at_s).for_each(|event| outlets.events.send(event));
        if self.edition != self.player.edition_at(self.at_s) {
            outlets.welcome.send_if_modified(|welcome| self.bring_up_to_date(welcome));
        }
    }

    /// Returns false if viewers are being told of something else, as when this is just coming or going.
    fn bring_up_to_date(&mut self, welcome: &mut Arc<Welcome>) -> bool {
        let is_ours = welcome.replay.as_ref().is_some_and(|it| it.name == self.player.recording().name());
        if is_ours {
            let (then, welcome) = (self.player.welcome_at(self.at_s), Arc::make_mut(welcome));
            (welcome.aircraft, welcome.pilots, welcome.weather) = (then.aircraft, then.pilots, then.weather);
            self.edition = self.player.edition_at(self.at_s);
        }
        is_ours
    }

    pub(crate) fn observe(&mut self, frame: &mut Frame) {
        match self.player.frame_at(self.at_s) {
            Ok(Some(shown)) => self.shown = shown,
            Ok(None) => {}
            Err(why) => tracing::warn!("{why}"),
        }
        frame.clone_from(&self.shown);
        frame.snapshot.paused = self.is_paused || self.has_ended();
        (frame.snapshot.training.speed, frame.snapshot.training.replay_s) = (self.speed, Some(self.at_s));
    }
}
