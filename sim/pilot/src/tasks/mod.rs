//! The top layer: a computer pilot, who always works at the most urgent of a stack of tasks.

mod approach;
mod character;
mod cockpit;
mod demonstrator;
mod fight;
mod landing;
mod orders;
mod race;
mod route;
mod stack;
mod take_off;

use educe::Educe;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use tipstall_protocol::{Handling, Sticks};

pub use self::character::{Character, Skill, Temper};
use self::cockpit::Cockpit;
pub use self::demonstrator::{Demonstrator, Routine};
pub use self::orders::{Orders, Route, Waypoint};
use self::stack::Stack;
use crate::director::Director;
use crate::{Autopilot, Instruments, Outlook};

/// Flies any aircraft to its [`Orders`], by the sticks alone.
#[derive(Debug, Educe)]
#[educe(Clone)]
pub struct Pilot {
    director: Director,
    character: Character,
    chance: Pcg32,
    stack: Stack,
    report: Option<Report>,
}

/// What a pilot calls out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Report {
    /// The waypoint at this index has been reached.
    Reached(usize),
    /// The waypoint at this index has been given up.
    CannotReach(usize),
    /// A gate has been passed, after this many others.
    Passed(usize),
    /// The race has been given up, after too many misses of the gate at this index.
    CannotPass(usize),
    /// It has picked the aircraft at this index to go for.
    Attacking(usize),
    /// It is breaking away from an attacker.
    Evading,
    /// The job is done, or charge, fuel, ammunition or a glider's height is running out.
    GoingHome,
    /// The motor has stopped.
    DeadStick,
    /// It is on the ground, and has stopped.
    CameToRest,
}

impl Pilot {
    /// For an aircraft that handles so. The same `seed` makes the same choices.
    pub fn new(handling: &Handling, orders: Orders, character: Character, seed: u64) -> Self {
        let mut chance = Pcg32::seed_from_u64(seed);
        let director = Director::new(Autopilot::new(handling), chance.random());
        Self { director, character, chance, stack: Stack::new(orders), report: None }
    }

    /// The sticks for the next `dt` seconds.
    pub fn fly(&mut self, now: &Instruments, outlook: &Outlook, dt: f64) -> Sticks {
        let Self { director, character, chance, stack, report } = self;
        *report = None;
        stack.fly(&mut Cockpit { director, now, outlook, character: *character, chance, report, dt })
    }

    /// What they called out in the last tick.
    pub fn report(&self) -> Option<Report> {
        self.report
    }
}
