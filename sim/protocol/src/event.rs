//! Things that happen at one moment, and so could fall between two snapshots.

use educe::Educe;
use glam::DVec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Fault, Holder, Tone, Verdict};

/// Something that happened to one aircraft.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Event {
    /// The first tick whose snapshot shows it.
    pub tick: u64,
    /// `tick` divided by the tick rate.
    pub time_s: f64,
    /// Index into [`crate::Snapshot::aircraft`].
    pub aircraft: usize,
    /// What it was.
    #[serde(flatten)]
    pub what: Happening,
}

impl Event {
    /// What happened to the aircraft at index `aircraft`, and when.
    pub fn new(tick: u64, time_s: f64, aircraft: usize, what: Happening) -> Self {
        Self { tick, time_s, aircraft, what }
    }
}

/// In JSON, `type` is the variant's name in snake case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Happening {
    /// A part of it, or of its debris, hit something. Two aircraft that meet each have one.
    Contact(Contact),
    /// One of its joints failed.
    Break(CrashReport),
    /// A part was let go on command, with no load to blame.
    Lost {
        /// Its name.
        part: String,
    },
    /// The place that was chosen for it was blocked, so it started somewhere else.
    Moved {
        /// How far from that place.
        by_m: f64,
    },
    /// Its state stopped being finite, so it was reset.
    Diverged,
    /// A paintball hit it.
    Hit {
        /// Where.
        part: String,
        /// Whose it was, as an index into [`crate::Snapshot::aircraft`].
        by_aircraft: usize,
    },
    /// Its computer pilot has reached a waypoint.
    Reached {
        /// Its name.
        waypoint: String,
    },
    /// Its computer pilot has given up a waypoint and gone on to the next, or given up a race at a gate.
    CannotReach {
        /// Its name.
        waypoint: String,
    },
    /// Its computer pilot has finished, or is short of charge, fuel or height, and is coming in.
    GoingHome,
    /// Its computer pilot has lost power, and is gliding in.
    DeadStick,
    /// Its computer pilot has brought it to rest, in whatever state.
    CameToRest,
    /// It has been given a failure, or a hidden one has been named or asked for.
    Failed {
        /// The kind.
        fault: Fault,
        /// Such as "the elevator works the wrong way".
        detail: String,
    },
    /// Its pilot has named a failure that it does not have.
    NotAtFault {
        /// The kind that was named.
        fault: Fault,
    },
    /// Control has passed on the buddy box.
    HandedOver {
        /// Who has it now.
        to: Holder,
    },
    /// Its flight has been taken back to this moment.
    Rewound {
        /// From how much later.
        by_s: f64,
    },
    /// A lesson has something to say, to a pilot who cannot look away.
    Hint {
        /// A few words, to be spoken.
        words: String,
        /// What to sound in their place.
        tone: Tone,
    },
    /// An attempt at a lesson is over.
    Judged(Verdict),
}

/// What hit what, and how hard.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, Educe)]
#[educe(Clone)]
#[serde(default)]
#[non_exhaustive]
pub struct Contact {
    /// The aircraft's own part, such as "left wing".
    pub part: String,
    /// What it met: "ground", "tree", "pole", "blast", or another aircraft's part.
    pub against: String,
    /// That other aircraft, as an index into [`crate::Snapshot::aircraft`].
    pub other_aircraft: Option<usize>,
    /// Where they met.
    #[schemars(with = "[f64; 3]")]
    pub position_ned_m: DVec3,
    /// How fast they came together, square to their surfaces.
    pub closing_m_s: f64,
    /// What passed between them, up to any break.
    pub impulse_n_s: f64,
}

/// Which joint failed, and why.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, Educe)]
#[educe(Clone)]
#[serde(default)]
#[non_exhaustive]
pub struct CrashReport {
    /// Such as "right wing root".
    pub joint: String,
    /// Index of the airframe's segment that the joint held.
    pub segment: usize,
    /// The kind of load that took most of its strength.
    pub failure: Failure,
    /// What it was asked to carry of that kind, in [`Failure::unit`].
    pub load: f64,
    /// What it could carry of that kind, beside its other loads.
    pub limit: f64,
    /// The speed of the centre of mass over the ground, just before.
    pub speed_m_s: f64,
    /// What an accelerometer at the centre of mass read, in g. For a blow, this and `load` are the
    /// peaks that would have come had the joint held.
    pub load_factor_g: f64,
    /// What hit it. With none, the air or its own power broke it.
    pub contact: Option<Contact>,
}

/// The way that a joint gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Failure {
    /// It folds.
    #[default]
    Bending,
    /// It twists off.
    Torsion,
    /// It slides apart.
    Shear,
    /// It pulls apart.
    Tension,
    /// It crushes or buckles.
    Compression,
}

impl Failure {
    /// Of a load of this kind.
    pub const fn unit(self) -> &'static str {
        match self {
            Self::Bending | Self::Torsion => "N m",
            Self::Shear | Self::Tension | Self::Compression => "N",
        }
    }
}
