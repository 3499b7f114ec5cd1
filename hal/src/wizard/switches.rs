//! Finding the button or switch for one function or action.

use std::time::{Duration, Instant};

use tipstall_protocol::Function;

use crate::hub::{Baseline, DELIBERATE_MOVE, Roster, Spot};
use crate::profile::{Action, Target};

/// A control that is back within this time was tapped. One that is not was left where it was put.
const TAP: Duration = Duration::from_millis(800);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Job {
    Action(Action),
    Function(Function),
}

/// Each with what it is for. The most wanted come first, since the pilot can stop at any one.
pub(super) const JOBS: [(Job, &str); 20] = [
    (Job::Action(Action::Reset), "start the flight again"),
    (Job::Action(Action::Pause), "pause"),
    (Job::Action(Action::Camera), "change the view"),
    (Job::Function(Function::Flaps), "lower the flaps fully"),
    (Job::Function(Function::Retracts), "raise the wheels"),
    (Job::Function(Function::ThrottleCut), "cut the motor"),
    (Job::Function(Function::Brake), "brake the wheels"),
    (Job::Function(Function::Spoilers), "open the spoilers fully"),
    (Job::Function(Function::Reverse), "reverse the motor"),
    (Job::Action(Action::LowRates), "choose low rates"),
    (Job::Action(Action::Autotrim), "switch autotrim on"),
    (Job::Action(Action::Rewind), "rewind the flight"),
    (Job::Action(Action::Trainer), "let a student fly on the buddy box"),
    (Job::Action(Action::SlowMotion), "fly in slow motion"),
    (Job::Action(Action::DeadStick), "stop the motor, for practice"),
    (Job::Function(Function::Smoke), "trail smoke"),
    (Job::Function(Function::Panic), "recover to level flight"),
    (Job::Action(Action::Levelling), "switch self-levelling on"),
    (Job::Function(Function::Trigger), "fire paintballs"),
    (Job::Function(Function::Boost), "boost the motor in a race"),
];

/// How a switch works its job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    Follow,
    Hold,
    Toggle,
    Step,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct FoundSwitch {
    pub(super) job: Job,
    pub(super) spot: Spot,
    /// Its raw positions.
    pub(super) off: f64,
    pub(super) on: f64,
    /// Whether it stays where it is put, as a button does not.
    pub(super) latching: bool,
}

pub(super) struct SwitchHunt {
    job: Job,
    aim: &'static str,
    baseline: Baseline,
    /// With when it first moved.
    found: Option<(FoundSwitch, Instant)>,
}

impl Job {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Action(action) => action.key(),
            Self::Function(function) => function.name(),
        }
    }

    pub(super) fn target(self) -> Option<Target> {
        match self {
            Self::Action(_) => None,
            Self::Function(function) => Some(Target::Function(function)),
        }
    }
}

impl Way {
    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Follow => "follow",
            Self::Hold => "hold",
            Self::Toggle => "toggle",
            Self::Step => "step",
        }
    }
}

impl FoundSwitch {
    pub(super) fn way(&self) -> Way {
        use Function::{Brake, Flaps, Spoilers};
        match (self.job, self.latching) {
            (Job::Function(Flaps | Spoilers | Brake), true) if self.spot.input.is_axis() => Way::Follow,
            (_, true) => Way::Hold,
            (Job::Function(function), _) if Target::Function(function).is_sprung() => Way::Hold,
            (Job::Action(action), _) if action.is_sprung() => Way::Hold,
            (Job::Function(Flaps), _) => Way::Step,
            _ => Way::Toggle,
        }
    }
}

impl SwitchHunt {
    pub(super) fn new((job, aim): (Job, &'static str)) -> Self {
        Self { job, aim, baseline: Baseline::default(), found: None }
    }

    /// The move that is wanted: its name, and the words for it.
    pub(super) fn request(&self) -> (&'static str, String) {
        match self.found {
            Some((found, _)) if found.latching => ("off", "Now move it back.".to_owned()),
            _ => ("on", format!("To {}: tap a button, or move a switch and leave it there.", self.aim)),
        }
    }

    /// Returns the control once it is back where it was.
    pub(super) fn observe(&mut self, flown: &[Spot], roster: &Roster, now: Instant) -> Option<FoundSwitch> {
        // Axes are listed first. Some dongles send a channel as a button too, and the axis says more.
        let mut moves = self.baseline.moves(roster);
        moves.retain(|(spot, distance)| distance.abs() > DELIBERATE_MOVE && !flown.contains(spot));
        if let Some((spot, distance)) = moves.first().copied()
            && self.found.is_none_or(|(found, _)| spot.input.is_axis() && !found.spot.input.is_axis())
        {
            let on = roster.position(spot)?;
            self.found =
                Some((FoundSwitch { job: self.job, spot, off: on - distance, on, latching: false }, now));
        }

        let (found, since) = self.found.as_mut()?;
        let raw = roster.position(found.spot)?;
        if (raw - found.off).abs() > (found.on - found.off).abs() {
            found.on = raw;
        }
        found.latching |= now.saturating_duration_since(*since) > TAP;
        ((raw - found.off).abs() < DELIBERATE_MOVE / 2.0).then_some(*found)
    }
}
