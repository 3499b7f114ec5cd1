//! All the state of a sortie at one tick.

use educe::Educe;
use tipstall_protocol::{Command, Event, Frame, PilotInput, Seat};
use tipstall_world::{Model, World};

use crate::Boarding;
use crate::showing::{Act, Showing};

/// The first pilot's aircraft.
pub(crate) const OURS: usize = 0;

#[derive(Educe)]
#[educe(Clone)]
pub(crate) enum Flight {
    Free(Box<World>),
    Staged(Box<Showing>),
}

impl Flight {
    fn act(&self) -> Option<&Act> {
        match self {
            Self::Free(_) => None,
            Self::Staged(showing) => Some(&showing.act),
        }
    }

    pub(crate) fn is_piloted(&self) -> bool {
        self.pilots() > 0
    }

    /// How many of its first aircraft may be flown by people.
    pub(crate) fn pilots(&self) -> usize {
        self.act().map_or(Seat::MOST, Act::players)
    }

    pub(crate) fn is_test(&self) -> bool {
        matches!(self.act(), Some(Act::Lesson { is_test: true, is_demonstration: false, .. }))
    }

    pub(crate) fn is_paused(&self) -> bool {
        match self {
            Self::Free(world) => world.is_paused(),
            Self::Staged(showing) => showing.is_paused,
        }
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.is_paused() || self.act().is_some_and(Act::has_ended)
    }

    pub(crate) fn warnings(&self) -> Vec<String> {
        match self {
            Self::Free(world) => {
                let why = world.trim(OURS).and_then(|trim| trim.unbalanced);
                Vec::from_iter(why.map(|why| format!("the aircraft cannot be trimmed: {why}")))
            }
            Self::Staged(showing) => showing.act.warnings(),
        }
    }

    pub(crate) fn apply(&mut self, aircraft: usize, command: &Command) {
        match self {
            Self::Free(world) => world.apply(aircraft, command),
            Self::Staged(showing) => showing.apply(aircraft, command),
        }
    }

    pub(crate) fn board(&mut self, boarding: &Boarding, model: Model) -> Option<Model> {
        let Self::Free(world) = self else { return Some(model) };
        let old = world.respawn(boarding.aircraft, model, boarding.launch);
        boarding.settings.iter().for_each(|command| world.apply(boarding.aircraft, command));
        if boarding.pilot.is_empty() {
            world.send_away(boarding.aircraft);
        }
        old
    }

    pub(crate) fn refit(&mut self, model: Model) -> Model {
        match self {
            Self::Free(world) => world.refit(OURS, model),
            Self::Staged(_) => model,
        }
    }

    pub(crate) fn step(&mut self, inputs: &[PilotInput]) {
        let is_stopped = self.is_stopped();
        match self {
            // Even in a pause, the sticks are shown.
            Self::Free(world) => world.step(inputs),
            Self::Staged(_) if is_stopped => {}
            Self::Staged(showing) => showing.act.play(inputs),
        }
    }

    /// Those of the last step, in which time may not have moved.
    pub(crate) fn events(&self, has_moved: bool) -> &[Event] {
        match self {
            Self::Free(world) => world.events(),
            Self::Staged(showing) if has_moved => showing.act.events(),
            Self::Staged(_) => &[],
        }
    }

    pub(crate) fn observe(&self, frame: &mut Frame) {
        match self {
            Self::Free(world) => {
                world.observe(frame);
                world.inspect(OURS, &mut frame.insight);
            }
            Self::Staged(showing) => showing.act.observe(frame),
        }
        // The frame may last have held another kind of flight.
        if !matches!(self.act(), Some(Act::Lesson { .. })) {
            frame.snapshot.training.lesson = None;
        }
        if !matches!(self.act(), Some(Act::Scenario(_))) {
            frame.contest.standings.clear();
            frame.contest.is_won = None;
        }
        frame.snapshot.paused = self.is_stopped();
    }
}
