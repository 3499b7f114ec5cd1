//! A sortie against the clock: slowed, rewound, haunted, and noted for its recording.

mod haunting;
mod rewinder;
mod sticks;

use tipstall_protocol::{BuddyState, Command, Event, Frame, Happening, Holder, NamedText, Speed, Welcome};
use tipstall_recording::STATES_A_SECOND;
use tipstall_scenario::StateHash;
use tipstall_sortie::{Boarding, Change, Sortie};
use tipstall_world::Model;

pub(crate) use self::haunting::Haunting;
use self::rewinder::Rewinder;
use self::sticks::Sticks;
use crate::flightline::Hands;
use crate::notes::{Heading, Note};
use crate::stage::Outlets;

pub(crate) struct Live {
    sortie: Sortie,
    /// Until its recording has begun. What nobody flies is not recorded unless that is asked for.
    pub(crate) heading: Option<Box<Heading>>,
    pub(crate) ghost: Option<Haunting>,
    rewinder: Rewinder,
    ticks_a_state: u64,
    speed: Speed,
    /// The part of a step that slow motion has yet to take.
    owed: f64,
    sticks: Sticks,
    /// Whether anything has been done to it since the last step.
    has_changed: bool,
    holder: Holder,
    /// What has happened that the sortie does not know of, and to which aircraft.
    news: Vec<(usize, Happening)>,
}

impl Live {
    /// `welcome` describes `sortie`, without the ghost.
    pub(crate) fn new(sortie: Sortie, welcome: Welcome, ghost: Option<Haunting>) -> Self {
        let ticks_a_state = (sortie.rate_hz().get() / STATES_A_SECOND).max(1).into();
        let mut live = Self {
            heading: None,
            ghost,
            rewinder: Rewinder::new(&sortie, ticks_a_state),
            ticks_a_state,
            speed: Speed::REAL,
            owed: 0.0,
            sticks: Sticks::new(&welcome.seats),
            has_changed: true,
            holder: Holder::default(),
            news: Vec::new(),
            sortie,
        };
        if live.sortie.is_piloted() {
            live.record(welcome);
        }
        live
    }

    /// Has it recorded, whoever flies it.
    pub(crate) fn record(&mut self, welcome: Welcome) {
        self.heading = Some(Heading { setup: self.sortie.setup().clone(), welcome }.into());
    }

    pub(crate) fn sortie(&self) -> &Sortie {
        &self.sortie
    }

    /// By aircraft.
    pub(crate) fn seats(&self) -> &[usize] {
        self.sticks.seats()
    }

    pub(crate) fn apply(&mut self, aircraft: usize, command: &Command, outlets: &mut Outlets) {
        match *command {
            _ if command.is_about_time() && self.sortie.is_test() => {}
            Command::HoldRewind { held: true } => self.rewinder.hold(&self.sortie),
            Command::HoldRewind { held: false } => {
                self.rewinder.reached().into_iter().for_each(|age| self.rewind(age, outlets))
            }
            Command::Rewind { seconds } => {
                let ticks = seconds * f64::from(self.sortie.rate_hz().get());
                self.rewind(self.sortie.age().saturating_sub(ticks as u64), outlets);
            }
            Command::SetSpeed { speed } if speed <= Speed::REAL => self.speed = speed,
            Command::ToggleSlowMotion => self.speed = toggled(self.speed),
            Command::Pause if self.sortie.is_paused() => {}
            _ => {
                let is_a_start =
                    matches!(command, Command::Reset | Command::SetLaunch { .. } | Command::NextLaunch);
                if is_a_start && self.seats().len() == 1 {
                    self.rewinder.give_up();
                }
                self.sortie.apply_to(aircraft, command);
                let command = command.clone();
                let change = if aircraft == 0 {
                    Change::Command(command)
                } else {
                    Change::CommandTo { aircraft, command }
                };
                self.note(change, outlets);
            }
        }
    }

    /// Leaves in `model` the one that is left over.
    pub(crate) fn refit(&mut self, model: &mut Model, file: NamedText, outlets: &mut Outlets) {
        *model = self.sortie.refit(model.clone());
        self.note(Change::Refit(file), outlets);
    }

    /// Likewise.
    pub(crate) fn board(&mut self, boarding: Boarding, model: &mut Option<Model>, outlets: &mut Outlets) {
        *model = model.take().and_then(|model| self.sortie.board(&boarding, model));
        self.sticks.make_room_for(boarding.aircraft);
        self.note(Change::Board(boarding), outlets);
    }

    fn rewind(&mut self, to_age: u64, outlets: &mut Outlets) {
        if self.sortie.earliest_age().is_none() {
            return self.rewinder.give_up();
        }
        let from_age = self.sortie.age();
        self.sortie.rewind(to_age);
        let by_s = self.rewinder.count_down(from_age, &self.sortie);
        self.note(Change::Rewind(to_age), outlets);
        self.news.push((0, Happening::Rewound { by_s }));
    }

    fn note(&mut self, change: Change, outlets: &mut Outlets) {
        self.has_changed = true;
        outlets.notes.add(|| Note::Change(change.into()));
    }

    /// Returns whether time has moved.
    pub(crate) fn tick(
        &mut self,
        hands: &Hands,
        may_step: bool,
        frame: &mut Frame,
        outlets: &mut Outlets,
    ) -> bool {
        let BuddyState { aircraft, holder, .. } = self.buddy(hands).unwrap_or_default();
        if std::mem::replace(&mut self.holder, holder) != holder {
            self.news.push((aircraft, Happening::HandedOver { to: holder }));
        }
        self.rewinder.advance(&self.sortie);
        self.sticks.read(hands);
        let stepped = (may_step && self.is_a_step_due()).then(|| {
            let first = self.sticks.give(&mut self.sortie, &mut outlets.notes);
            (first, self.sortie.step(first.flown()))
        });
        Haunting::vanish(self.ghost.as_mut(), frame);
        self.observe(hands, frame);

        let (tick, time_s) = (frame.snapshot.tick, frame.snapshot.time_s);
        self.news
            .drain(..)
            .for_each(|(aircraft, what)| tell(&Event::new(tick, time_s, aircraft, what), outlets));
        if let Some((input, has_moved)) = stepped {
            outlets.notes.add(|| Note::Step { input, hash: StateHash::of(frame), has_moved });
            self.sortie.events().iter().for_each(|event| tell(event, outlets));
            if has_moved && self.sortie.age().is_multiple_of(self.ticks_a_state) {
                outlets.notes.add_state(|state| self.observe(hands, state));
                self.rewinder.film(&self.sortie);
            }
        }
        self.rewinder.show(
            &self.sortie,
            hands.inputs[self.seats().first().copied().unwrap_or_default()].sticks,
            frame,
        );
        self.ghost.iter_mut().for_each(|ghost| ghost.appear(frame));
        stepped.is_some_and(|(_, has_moved)| has_moved)
    }

    fn is_a_step_due(&mut self) -> bool {
        self.owed += self.speed.factor();
        let is_due = self.owed >= 1.0;
        self.owed = self.owed.fract();
        // Stopped, the same inputs again would change nothing, and only lengthen the recording.
        let is_idle = self.sortie.is_stopped() && !self.has_changed && self.sticks.are_as_given();
        let steps = is_due && !is_idle && !self.rewinder.is_busy();
        self.has_changed &= !steps;
        steps
    }

    fn buddy(&self, hands: &Hands) -> Option<BuddyState> {
        let (student, mut buddy) = hands.buddy?;
        buddy.aircraft = self.seats().iter().position(|seat| *seat == student)?;
        Some(buddy)
    }

    fn observe(&self, hands: &Hands, frame: &mut Frame) {
        self.sortie.observe(frame);
        let training = &mut frame.snapshot.training;
        (training.speed, training.buddy) = (self.speed, self.buddy(hands));
        (training.rewind, training.replay_s) = (None, None);
    }
}

fn tell(event: &Event, outlets: &mut Outlets) {
    outlets.events.send(event);
    outlets.notes.add(|| Note::Event(event.clone().into()));
}

/// What a slow-motion button changes `speed` to.
pub(crate) fn toggled(speed: Speed) -> Speed {
    if speed == Speed::REAL { Speed::HALF } else { Speed::REAL }
}
