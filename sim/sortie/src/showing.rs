//! A scenario or a lesson, which can be paused and started again.

use std::sync::Arc;

use educe::Educe;
use tipstall_lesson::Attempt;
use tipstall_protocol::{Command, DamageChanges, Event, FaultPlan, Frame, PilotInput};
use tipstall_scenario::Run;

#[derive(Educe)]
#[educe(Clone)]
pub(crate) struct Showing {
    /// Shared between keyframes.
    start: Arc<Act>,
    pub(crate) act: Act,
    pub(crate) is_paused: bool,
}

#[derive(Educe)]
#[educe(Clone)]
pub(crate) enum Act {
    Scenario(Box<Run>),
    Lesson { attempt: Box<Attempt>, is_test: bool, is_demonstration: bool },
}

impl Showing {
    pub(crate) fn new(act: Act) -> Self {
        Self { start: Arc::new(act.clone()), act, is_paused: false }
    }

    pub(crate) fn apply(&mut self, aircraft: usize, command: &Command) {
        match command {
            // One player's crash does not end everyone's game.
            Command::Reset if self.act.players() > 1 => self.act.apply(aircraft, command),
            Command::Reset => self.act = Act::clone(&self.start),
            Command::Pause => self.is_paused = true,
            Command::Resume => self.is_paused = false,
            // At the end, a pause could not be seen, and would only hold up the next showing.
            Command::TogglePause => self.is_paused = !(self.is_paused || self.act.has_ended()),
            // These are for now, while a switch or a timed failure stays as it is through a reset.
            Command::FlyManoeuvre { .. }
            | Command::Fail(FaultPlan { after_s: None, within_s: None, .. })
            | Command::NameFault { .. }
            | Command::RevealFaults => self.act.apply(aircraft, command),
            _ => [Arc::make_mut(&mut self.start), &mut self.act]
                .into_iter()
                .for_each(|act| act.apply(aircraft, command)),
        }
    }
}

impl Act {
    pub(crate) fn players(&self) -> usize {
        match self {
            Self::Scenario(run) => run.scenario().players(),
            Self::Lesson { is_demonstration, .. } => (!is_demonstration).into(),
        }
    }

    /// A lesson flies on after its verdict.
    pub(crate) fn has_ended(&self) -> bool {
        matches!(self, Self::Scenario(run) if run.ticks_left() == 0)
    }

    pub(crate) fn warnings(&self) -> Vec<String> {
        match self {
            Self::Scenario(run) => run.warnings().collect(),
            Self::Lesson { .. } => Vec::new(),
        }
    }

    fn apply(&mut self, aircraft: usize, command: &Command) {
        let run = match self {
            Self::Lesson { attempt, .. } => return attempt.apply(command),
            Self::Scenario(run) => run,
        };
        let mut damage = DamageChanges::default();
        match *command {
            Command::SetWobble(coupling) => damage.wobble = Some(coupling),
            Command::SetStrength { strength } => damage.strength = Some(strength),
            Command::SetForgiving { on } => damage.forgiving = Some(on),
            Command::ToggleForgiving => damage.forgiving = Some(run.damage_changes().forgiving != Some(true)),
            _ => return run.obey(aircraft, command),
        }
        run.change_damage(damage);
    }

    pub(crate) fn play(&mut self, inputs: &[PilotInput]) {
        match self {
            Self::Scenario(run) => run.play(inputs),
            Self::Lesson { attempt, .. } => attempt.play(inputs.first().copied().unwrap_or_default()),
        }
    }

    pub(crate) fn events(&self) -> &[Event] {
        match self {
            Self::Scenario(run) => run.events(),
            Self::Lesson { attempt, .. } => attempt.events(),
        }
    }

    pub(crate) fn observe(&self, frame: &mut Frame) {
        match self {
            Self::Scenario(run) => run.observe(frame),
            Self::Lesson { attempt, .. } => attempt.observe(frame),
        }
    }
}
