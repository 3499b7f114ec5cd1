//! Every seat's controls, as the tick thread reads them. It never waits or allocates.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use tipstall_hal::{BuddyBox, Pilot};
use tipstall_protocol::{BuddySettings, BuddyState, Function, Grip, Link, PilotInput, Seat, Sticks};
use triple_buffer::{Input, Output, triple_buffer};

use crate::tether::{SILENCE, Tether};

/// What the controls give for one tick.
#[derive(Clone, Default)]
pub(crate) struct Hands {
    /// By seat. A student's is what the buddy box has made of both pilots'.
    pub(crate) inputs: [PilotInput; Seat::MOST],
    /// With the student's seat.
    pub(crate) buddy: Option<(usize, BuddyState)>,
    /// The daemon's own, for sending on to another.
    pub(crate) own: Grip,
    /// In lockstep with a flight controller, the count of steps that the flight may go on to.
    pub(crate) until_step: Option<u64>,
}

/// A buddy box between two seats.
pub(crate) struct Pair {
    student: usize,
    instructor: usize,
    settings: BuddySettings,
    mixer: BuddyBox,
}

pub(crate) struct Flightline {
    /// By seat: this machine's controls, and then the guests'.
    local: Vec<Pilot>,
    remote: Vec<Output<Heard>>,
    disarmings: [u32; Seat::MOST],
    pair: Option<Box<Pair>>,
    /// With a flight controller, which then stands between the first seat and its aircraft.
    pub(crate) tether: Option<Tether>,
    pub(crate) hands: Hands,
}

/// The network's ends of the guests' controls, by seat.
pub(crate) struct Leads(Vec<Mutex<Input<Heard>>>);

type Heard = Option<(Grip, Instant)>;

impl Pair {
    pub(crate) fn new(student: usize, settings: &BuddySettings) -> Option<Box<Self>> {
        let (instructor, mixer) = (settings.instructor_seat?, BuddyBox::new(settings.clone()));
        Some(Self { student, instructor, settings: settings.clone(), mixer }.into())
    }
}

impl Leads {
    /// With none, nobody is in the seat.
    pub(crate) fn report(&self, seat: usize, grip: Option<Grip>) {
        if let Some(lead) = self.0.get(seat) {
            lead.lock()
                .unwrap_or_else(PoisonError::into_inner)
                .write(grip.map(|grip| (grip, Instant::now())));
        }
    }
}

impl Flightline {
    pub(crate) fn new(local: Vec<Pilot>) -> (Self, Leads) {
        let (leads, remote): (Vec<_>, _) = (0..Seat::MOST).map(|_| triple_buffer(&None)).unzip();
        let (disarmings, pair, tether, hands) = Default::default();
        (
            Self { local, remote, disarmings, pair, tether, hands },
            Leads(leads.into_iter().map(Mutex::new).collect()),
        )
    }

    /// Whether the wizard is open on the daemon's own controls.
    pub(crate) fn is_setting_up(&mut self) -> bool {
        self.local.first_mut().is_some_and(Pilot::is_setting_up)
    }

    /// Leaves in `pair` the one that is not wanted. One that is as it was goes on undisturbed.
    pub(crate) fn change_pair(&mut self, pair: &mut Option<Box<Pair>>) {
        let both = self.pair.as_ref().zip(pair.as_ref());
        if !both.is_some_and(|(old, new)| old.student == new.student && old.settings == new.settings) {
            std::mem::swap(&mut self.pair, pair);
        }
    }

    /// Brings the hands of `seats` up to date, `dt` after the last time. Returns whether an instructor's link
    /// has just been lost.
    pub(crate) fn read(&mut self, seats: &[usize], dt: f64) -> bool {
        self.hands.own = self.grip(Seat::OWN);
        seats.iter().for_each(|seat| self.take(*seat));
        if let Some(tether) = &mut self.tether {
            (self.hands.inputs[Seat::OWN], self.hands.until_step) = tether.read();
        }
        let of_a_radio = |seat: &usize| Some((*seat, self.local.get_mut(*seat)?.buddy()?));
        self.hands.buddy = seats.iter().find_map(of_a_radio);

        let Some(instructor) =
            self.pair.as_ref().filter(|it| seats.contains(&it.student)).map(|it| it.instructor)
        else {
            return false;
        };
        if !seats.contains(&instructor) {
            self.take(instructor);
        }
        let (is_giving, inputs) = (self.grip(instructor).is_giving, &mut self.hands.inputs);
        let Some(Pair { student, mixer, .. }) = self.pair.as_deref_mut() else { return false };
        let was_there = mixer.state().instructor_link == Link::Ok;
        inputs[*student] = mixer.step(inputs[instructor], inputs[*student], is_giving, dt);
        self.hands.buddy = Some((*student, mixer.state()));
        was_there && inputs[instructor].link == Link::Failsafe
    }

    fn take(&mut self, seat: usize) {
        let grip = self.grip(seat);
        // One tick of waiting disarms the motor.
        let is_disarmed = std::mem::replace(&mut self.disarmings[seat], grip.disarmings) != grip.disarmings;
        self.hands.inputs[seat] = if is_disarmed { PilotInput::waiting() } else { grip.input() };
    }

    fn grip(&mut self, seat: usize) -> Grip {
        match self.local.get_mut(seat) {
            Some(pilot) => pilot.grip(),
            None => self.remote[seat].read().map(|(grip, at)| after(at.elapsed(), grip)).unwrap_or_default(),
        }
    }
}

/// What `grip` has become after this long with no other.
fn after(silence: Duration, mut grip: Grip) -> Grip {
    if silence > SILENCE {
        grip.is_giving = false;
        if grip.link == Link::Ok {
            let hold =
                |sticks: Sticks, function: &Function| sticks.set(*function, grip.sticks.get(*function));
            (grip.sticks, grip.link) =
                (Function::HELD_IN_FAILSAFE.iter().fold(Sticks::idle(), hold), Link::Failsafe);
        }
    }
    grip
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_a_second_of_silence_centres_the_sticks_closes_the_throttle_and_leaves_the_flaps() {
        let (mut grip, flaps) = (Grip::default(), Sticks::idle().set(Function::Flaps, 0.5));
        (grip.sticks, grip.link, grip.is_giving) = (flaps.throttle(1.0).aileron(0.4), Link::Ok, true);
        assert_eq!(after(Duration::from_millis(490), grip), grip);
        let lost = after(Duration::from_millis(510), grip);
        assert_eq!((lost.input(), lost.is_giving), (PilotInput::failsafe_at(flaps), false));
    }
}
