//! Things that go wrong with a model, made to happen for practice.

use educe::Educe;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One kind of failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fault {
    /// Every motor and engine stops, and will not start.
    DeadStick,
    /// The battery has little charge left, and sags under load.
    WeakBattery,
    /// A servo stays where it is.
    StuckServo,
    /// A control works the wrong way.
    ReversedServo,
    /// A part comes off.
    LostPart,
    /// The receiver goes into failsafe for a few seconds.
    LinkLoss,
    /// The balance point is too far aft.
    TailHeavy,
    /// The trims are out.
    OutOfTrim,
}

impl Fault {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::DeadStick,
        Self::WeakBattery,
        Self::StuckServo,
        Self::ReversedServo,
        Self::LostPart,
        Self::LinkLoss,
        Self::TailHeavy,
        Self::OutOfTrim,
    ];

    /// What files and JSON call it.
    pub const fn name(self) -> &'static str {
        self.words().0
    }

    /// What a pilot calls it.
    pub const fn title(self) -> &'static str {
        self.words().1
    }

    const fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::DeadStick => ("dead_stick", "Dead stick"),
            Self::WeakBattery => ("weak_battery", "Weak battery"),
            Self::StuckServo => ("stuck_servo", "Stuck servo"),
            Self::ReversedServo => ("reversed_servo", "Reversed servo"),
            Self::LostPart => ("lost_part", "Lost part"),
            Self::LinkLoss => ("link_loss", "Link loss"),
            Self::TailHeavy => ("tail_heavy", "Tail heavy"),
            Self::OutOfTrim => ("out_of_trim", "Out of trim"),
        }
    }
}

/// A failure to be caused. With no time it comes at once, and a reset mends it. With one, it is set
/// again for every flight.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, Educe)]
#[educe(Clone)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct FaultPlan {
    /// With none, one that the aircraft can have is drawn at random.
    pub fault: Option<Fault>,
    /// Which control, servo or part, such as "elevator" or "left wheel". With none, one is drawn.
    pub part: Option<String>,
    /// It comes after this long in the air.
    pub after_s: Option<f64>,
    /// It comes at a random moment, up to this much later.
    pub within_s: Option<f64>,
    /// Whether nothing tells the pilot of it, until they have named it or asked.
    pub hidden: bool,
}

/// A preset that hides one failure, drawn afresh for each flight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Drill {
    /// A mistake in the building is there from the start.
    Maiden,
    /// The motor stops at some point.
    EngineOut,
    /// Something fails at some point.
    Emergency,
}

impl Drill {
    /// Every drill.
    pub const ALL: &[Self] = &[Self::Maiden, Self::EngineOut, Self::Emergency];
}

/// What may be told of an aircraft's failures.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, Educe)]
#[educe(Clone)]
#[serde(default)]
#[non_exhaustive]
pub struct FaultsState {
    /// Those that it has, and that are not hidden.
    pub known: Vec<Fault>,
    /// How many have been set to come, or are hidden.
    pub planned: u32,
    /// The drill that is on.
    pub drill: Option<Drill>,
}
