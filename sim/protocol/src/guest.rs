//! What a daemon that has joined another sends to it.

use serde::{Deserialize, Serialize};

use crate::{Command, Function, Link, MainControl, NamedText, PilotInput, Sticks};

/// A message from a guest to its host. Each but the first is answered, in order, as done or refused.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ToHost {
    /// Sent first.
    Hello(Hello),
    /// For that seat, or else for the guest's own.
    Command(Command, Option<usize>),
    /// The guest is to fly the aircraft of this file.
    Bring(NamedText),
}

/// Who has come.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Hello {
    /// The guest's [`crate::DIALECT`].
    pub dialect: u64,
    /// The pilot code or the instructor code.
    pub code: Option<String>,
    /// What they are called.
    pub pilot: String,
    /// A secret of their own. Only whoever has it can take their seat again.
    pub ticket: String,
    /// What they fly. With none, they only watch.
    pub aircraft: Option<NamedText>,
    /// How a new seat's autotrim switch is to stand.
    pub autotrim: bool,
    /// Likewise self-levelling.
    pub levelling: bool,
}

/// A pilot's controls at one moment. It holds positions and totals, so that any one may be lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Grip {
    /// After the pilot's own profile.
    pub sticks: Sticks,
    /// Whether their radio is reaching their own machine.
    pub link: Link,
    /// Goes up whenever the motor must wait to see a low throttle again.
    pub disarmings: u32,
    /// Whether the buddy box's switch is held.
    pub is_giving: bool,
}

impl Grip {
    /// Whether every position is a number.
    pub fn is_finite(&self) -> bool {
        let main = MainControl::ALL.into_iter().map(|control| control.of(&self.sticks));
        let functions = Function::ALL.iter().map(|function| self.sticks.get(*function));
        main.chain(functions).chain(self.sticks.direct.into_iter().flatten().flatten()).all(f64::is_finite)
    }

    /// What the aircraft is given.
    pub fn input(&self) -> PilotInput {
        PilotInput { sticks: self.sticks, link: self.link }
    }
}
