//! What a composer is told.

use glam::{DQuat, DVec3};
use tipstall_protocol::{Event, Holder, Snapshot, Tone};

/// The flight and its listener at one time. Start from the default and change what you need.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Moment<'a> {
    /// Real time, from any start. It runs through a pause.
    pub clock_s: f64,
    /// With none, or a paused one, the sound fades out.
    pub snapshot: Option<&'a Snapshot>,
    /// What has happened since the last moment.
    pub events: &'a [Event],
    /// One that begins now. It is heard even in a pause.
    pub signal: Option<Signal>,
    /// Who hears it.
    pub listener: Listener,
    /// How loudly.
    pub mix: Mix,
}

/// A short tune, for a pilot who cannot look away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Signal {
    /// In place of a hint's words.
    Hint(Tone),
    /// Control has passed on the buddy box.
    HandedTo(Holder),
    /// One second of the count after a rewind.
    Countdown,
}

/// A pair of ears. Their velocity is found from how they move, and a jump is taken as a cut.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Listener {
    /// From the middle of the strip.
    pub position_ned_m: DVec3,
    /// The head's axes are forward, right and down.
    pub world_from_head: DQuat,
    /// Above the ground, which reflects sound.
    pub height_m: f64,
    /// The speed of the air there, over the ground.
    pub wind_m_s: f64,
    /// Whether there are walls to echo.
    pub is_indoors: bool,
}

/// The pilot's choices.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Mix {
    /// A factor on everything, from 0 to 1.
    pub gain: f32,
    /// When the first aircraft's vario sounds.
    pub vario: Vario,
    /// A factor on the vario, from 0 to 1.
    pub vario_gain: f32,
}

impl Default for Mix {
    fn default() -> Self {
        Self { gain: 1.0, vario: Vario::Off, vario_gain: 1.0 }
    }
}

/// When the pilot's radio sounds the rate of climb. It is always silent on the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Vario {
    /// For a glider, while any motor that it has is off.
    Auto,
    /// For any aircraft.
    On,
    /// Never.
    Off,
}
