//! What an instructor would notice. Every threshold here is an estimate.

mod aileron;
mod landings;
mod spells;
mod swings;
mod turns;

use tipstall_protocol::{AircraftState, WeakSpot};

use self::aileron::WrongWayAileron;
use self::landings::{DownwindLandings, HardLandings};
use self::swings::OverControl;
use self::turns::{OneWayTurns, SinkingTurns};
use crate::Setting;

/// More marks than this would hide the track.
const MOST_MOMENTS: usize = 32;

/// One frame of the pilot's own flying.
pub(crate) struct Moment<'a> {
    /// Since the flight began.
    pub(crate) time_s: f32,
    pub(crate) dt: f64,
    pub(crate) ours: &'a AircraftState,
    /// Every other moment is in the air.
    pub(crate) is_touchdown: bool,
}

/// Watches for one weak spot, in a fixed space.
trait Habit: Send {
    fn watch(&mut self, now: &Moment<'_>);
    /// The next moment will not follow from the last: it is down, rewound, or in other hands.
    fn interrupt(&mut self);
    fn weak_spot(&self) -> Option<WeakSpot>;
}

/// The most dangerous comes first.
pub(crate) struct Habits(Vec<Box<dyn Habit>>);

impl Habits {
    pub(crate) fn for_setting(setting: &Setting) -> Self {
        // A lesson or a scenario says where to go, and a race or a fight is meant to be flown hard.
        let is_free = setting.exercise.is_none();
        let is_gentle = is_free || setting.lesson.is_some();
        // On a slope the lift decides where to fly, whichever way the strip lies.
        let site = setting.site.clone().filter(|site| is_gentle && site.is_level());
        let when = |applies: bool, habit: Box<dyn Habit>| applies.then_some(habit);
        let habits = [
            site.map(spells::behind_the_line),
            when(true, Box::<WrongWayAileron>::default()),
            when(true, spells::stalling_low()),
            when(is_gentle, spells::spiral_dive()),
            when(true, Box::<DownwindLandings>::default()),
            when(true, Box::<HardLandings>::default()),
            when(is_gentle, Box::<SinkingTurns>::default()),
            when(is_gentle, Box::<OverControl>::default()),
            when(is_free, spells::too_far()),
            when(is_free, Box::<OneWayTurns>::default()),
        ];
        Self(habits.into_iter().flatten().collect())
    }

    pub(crate) fn watch(&mut self, now: &Moment<'_>) {
        self.0.iter_mut().for_each(|habit| habit.watch(now));
    }

    pub(crate) fn interrupt(&mut self) {
        self.0.iter_mut().for_each(|habit| habit.interrupt());
    }

    /// A student can work on one thing at a time.
    pub(crate) fn weak_spot(&self) -> Option<WeakSpot> {
        self.0.iter().find_map(|habit| habit.weak_spot())
    }
}

/// How often something happened, and when it first did.
#[derive(Default)]
struct Occasions {
    count: u32,
    moments_s: Vec<f32>,
}

impl Occasions {
    fn add(&mut self, time_s: f32) {
        self.count += 1;
        if self.moments_s.len() < MOST_MOMENTS {
            self.moments_s.push(time_s);
        }
    }

    fn named(&self, title: &str, detail: String) -> WeakSpot {
        let mut spot = WeakSpot::default();
        (spot.title, spot.detail, spot.moments_s) = (title.to_owned(), detail, self.moments_s.clone());
        spot
    }
}
