//! Pilots coming, going and changing aircraft, while the others fly on.

use tipstall_protocol::{BuddySettings, Hello, NamedText, Seat};
use tipstall_sortie::{Boarding, Sortie};
use tipstall_world::Model;

use super::{Lineup, Plane, SeatError, Seating};
use crate::flightline::Pair;
use crate::stage::Order;

impl Lineup {
    /// Makes `change`, and returns what the tick thread must then do. In a game or a lesson that is little: a
    /// newcomer watches until the next.
    pub(crate) fn reseat<T>(
        &mut self,
        change: impl FnOnce(&mut Self) -> Result<T, SeatError>,
    ) -> Result<(T, Order), SeatError> {
        let before = self.seating.boardings(&self.own_file());
        let outcome = change(self)?;
        // A ghost has the place after the last aircraft, which a newcomer needs.
        if self.seating.is_shared() && self.ghost.take().is_some() && self.diversion.is_none() {
            return Ok((outcome, self.restage()));
        }
        let is_news = |now: &Boarding| {
            let is_as_it_was =
                before.get(now.aircraft).is_some_and(|was| was.pilot == now.pilot && was.file == now.file);
            !is_as_it_was && self.diversion.is_none()
        };
        let boardings = self.seating.boardings(&self.own_file()).into_iter().filter(is_news);
        let boardings =
            boardings.map(|it| self.with_its_model(it)).map(|(it, model)| (it, Some(model))).collect();
        let pair = self.seating.buddy.as_ref().and_then(|(student, settings)| Pair::new(*student, settings));
        Ok((outcome, Order::Reseat { boardings, pair }))
    }

    /// The same, for a change that has no result.
    pub(crate) fn rearrange(
        &mut self,
        change: impl FnOnce(&mut Seating) -> Result<(), SeatError>,
    ) -> Result<Order, SeatError> {
        self.reseat(|lineup| change(&mut lineup.seating)).map(|((), order)| order)
    }

    /// Gives the seat, and the number of this arrival.
    pub(crate) fn admit(&mut self, hello: &Hello, plane: Plane) -> Result<((usize, u64), Order), SeatError> {
        // Whoever has left a game still has an aircraft in it, under their name.
        let busy = self.diversion.as_ref().map(|welcome| welcome.seats.clone()).unwrap_or_default();
        self.reseat(|lineup| lineup.seating.admit(hello, plane, &busy))
    }

    pub(crate) fn give(&mut self, seat: usize, plane: Plane) -> Result<Order, SeatError> {
        self.rearrange(|seating| seating.give(seat, plane))
    }

    pub(super) fn set_buddy(
        &mut self,
        student: usize,
        settings: Option<BuddySettings>,
    ) -> Result<Order, SeatError> {
        let instructor = settings.as_ref().and_then(|settings| settings.instructor_seat);
        if self.diversion.as_ref().zip(instructor).is_some_and(|(on, seat)| on.seats.contains(&seat)) {
            return Err(
                "that instructor has an aircraft in this game or lesson: pair them in free flight first"
                    .into(),
            );
        }
        self.rearrange(|seating| {
            seating.buddy = None;
            settings.map_or(Ok(()), |settings| seating.pair(student, settings))
        })
    }

    /// Adds every other seat's aircraft to a free flight that is yet to begin.
    pub(crate) fn board_all(&self, sortie: &mut Sortie) {
        let boardings = self.seating.boardings(&self.own_file());
        if boardings.len() > 1 || !self.seating.flies(Seat::OWN) {
            let needed = boardings.into_iter().filter(|it| it.aircraft != Seat::OWN || it.pilot.is_empty());
            sortie.prepare_boardings(needed.map(|boarding| self.with_its_model(boarding)));
        }
    }

    pub(crate) fn own_file(&self) -> NamedText {
        NamedText { name: self.ours.name.clone(), text: self.ours.airframe.text.clone() }
    }

    fn with_its_model(&self, boarding: Boarding) -> (Boarding, Model) {
        let plane = self.seating.places()[boarding.aircraft].plane.as_ref();
        (boarding, plane.map_or_else(|| Model::new(self.ours.airframe.clone()), |plane| plane.model.clone()))
    }

    /// Those that are taken.
    pub(crate) fn seats(&self) -> Vec<Seat> {
        let taken = self.seating.places().iter().enumerate().filter(|(_, place)| place.is_taken);
        let seats = taken.map(|(number, place)| {
            let mut seat = Seat::default();
            (seat.number, seat.pilot, seat.is_local) = (number, place.pilot.clone(), place.guest.is_none());
            seat.aircraft = place.plane.as_ref().map_or(&self.ours.name, |plane| &plane.file.name).clone();
            seat.is_connected = place.guest.as_ref().is_none_or(|guest| guest.is_connected);
            seat
        });
        seats.collect()
    }
}
