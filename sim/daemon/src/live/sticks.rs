//! Each pilot's input, from their seat to their aircraft and the recording.

use tipstall_protocol::{Link, Seat};
use tipstall_recording::Input;
use tipstall_sortie::Sortie;

use crate::flightline::Hands;
use crate::notes::{Note, Notes};

/// All are by aircraft.
pub(super) struct Sticks {
    seats: Vec<usize>,
    /// For the next step.
    next: [Input; Seat::MOST],
    given: [Input; Seat::MOST],
    /// One tick of waiting disarms a motor, and must not be missed for coming between steps.
    must_disarm: [bool; Seat::MOST],
}

impl Sticks {
    pub(super) fn new(seats: &[usize]) -> Self {
        let (next, given, must_disarm) = Default::default();
        let mut sticks = Self { seats: Vec::with_capacity(Seat::MOST), next, given, must_disarm };
        sticks.seats.extend(seats);
        sticks
    }

    pub(super) fn seats(&self) -> &[usize] {
        &self.seats
    }

    /// In a free flight, each aircraft has its seat's number.
    pub(super) fn make_room_for(&mut self, aircraft: usize) {
        self.seats.extend(self.seats.len()..=aircraft);
    }

    pub(super) fn read(&mut self, hands: &Hands) {
        for (aircraft, seat) in self.seats.iter().enumerate() {
            let (held, must_disarm) = (hands.inputs[*seat], &mut self.must_disarm[aircraft]);
            // Once the aircraft has been given it, there is nothing to miss.
            *must_disarm =
                (*must_disarm || held.link == Link::Waiting) && self.given[aircraft] != Input::default();
            self.next[aircraft] =
                if *must_disarm || held.link == Link::Waiting { Input::default() } else { held.into() };
        }
    }

    pub(super) fn are_as_given(&self) -> bool {
        self.next == self.given
    }

    /// Gives `sortie` all but the first, which is returned.
    pub(super) fn give(&mut self, sortie: &mut Sortie, notes: &mut Notes) -> Input {
        for (aircraft, (input, given)) in
            self.next.iter().zip(&mut self.given).enumerate().take(self.seats.len())
        {
            if std::mem::replace(given, *input) != *input && aircraft > 0 {
                sortie.hold(aircraft, input.flown());
                notes.add(|| Note::Hold(aircraft, *input));
            }
        }
        self.next[0]
    }
}
