//! Who sits where, and what each flies. In a free flight, each aircraft has its seat's number.

use tipstall_airframe::Airframe;
use tipstall_club::{check_name, is_same_name};
use tipstall_hal::BuddyBox;
use tipstall_protocol::{AircraftState, BuddySettings, Hello, Launch, NamedText, Seat, printable};
use tipstall_sortie::{Boarding, settings_of};
use tipstall_world::Model;

#[derive(Clone)]
pub(crate) struct Seating {
    /// By number. The first is always the daemon's own.
    places: Vec<Place>,
    /// The student's seat, and the settings that name the instructor's.
    pub(crate) buddy: Option<(usize, BuddySettings)>,
    arrivals: u64,
}

#[derive(Clone)]
pub(crate) struct Place {
    pub(crate) pilot: String,
    pub(crate) is_taken: bool,
    /// None for this machine's own controls.
    pub(crate) guest: Option<Guest>,
    /// None for the first seat, whose aircraft can be tuned and so is the line-up's.
    pub(super) plane: Option<Plane>,
    /// With none, its aircraft's usual one.
    pub(super) launch: Option<Launch>,
    /// Its aircraft as last seen in free flight, for its aids and settings.
    pub(crate) last: AircraftState,
}

#[derive(Clone)]
pub(crate) struct Guest {
    ticket: String,
    /// Each connection that takes a seat has a number of its own.
    pub(crate) arrival: u64,
    pub(crate) is_connected: bool,
}

/// An aircraft that is ready to be brought on.
#[derive(Clone)]
pub(crate) struct Plane {
    pub(super) file: NamedText,
    pub(super) model: Model,
    has_wheels: bool,
}

/// Each message names the cause and the remedy.
#[derive(Debug, thiserror::Error)]
pub(crate) enum SeatError {
    #[error("all {} seats are taken: join with --watch, or ask the instructor to free one", Seat::MOST - 1)]
    Full,
    #[error("{} has a seat already: choose another name, or ask the instructor to free it", printable(.0))]
    NameTaken(String),
    #[error("nobody is in seat {0}: `GET /api/v1/club` lists those that are taken")]
    Empty(usize),
    #[error("{0}")]
    Unsuitable(String),
}

impl From<&str> for SeatError {
    fn from(why: &str) -> Self {
        Self::Unsuitable(why.to_owned())
    }
}

impl Plane {
    /// Trims it, which takes many ticks.
    pub(crate) fn new(name: &str, airframe: Airframe) -> Self {
        let (file, has_wheels) =
            (NamedText { name: name.to_owned(), text: airframe.text.clone() }, !airframe.wheels.is_empty());
        Self { file, has_wheels, model: Model::new(airframe) }
    }
}

impl Seating {
    pub(crate) fn new(pilot: String) -> Self {
        let own = Place {
            pilot,
            is_taken: true,
            guest: None,
            plane: None,
            launch: None,
            last: AircraftState::default(),
        };
        Self { places: vec![own], buddy: None, arrivals: 0 }
    }

    pub(crate) fn places(&self) -> &[Place] {
        &self.places
    }

    pub(crate) fn own(&self) -> &Place {
        &self.places[Seat::OWN]
    }

    pub(crate) fn own_mut(&mut self) -> &mut Place {
        &mut self.places[Seat::OWN]
    }

    pub(crate) fn taken(&mut self, seat: usize) -> Result<&mut Place, SeatError> {
        self.places.get_mut(seat).filter(|place| place.is_taken).ok_or(SeatError::Empty(seat))
    }

    /// Whether anyone but the daemon's own pilot has a seat.
    pub(super) fn is_shared(&self) -> bool {
        self.places[1..].iter().any(|place| place.is_taken)
    }

    /// An instructor on the buddy box has no aircraft of their own.
    pub(super) fn flies(&self, seat: usize) -> bool {
        let instructor = self.buddy.as_ref().and_then(|(_, settings)| settings.instructor_seat);
        self.places.get(seat).is_some_and(|place| place.is_taken) && instructor != Some(seat)
    }

    /// Who would start a game now.
    pub(super) fn players(&self) -> Vec<usize> {
        let is_here = |seat: &usize| self.places[*seat].guest.as_ref().is_none_or(|guest| guest.is_connected);
        let seats: Vec<usize> =
            (0..self.places.len()).filter(|seat| self.flies(*seat)).filter(is_here).collect();
        if seats.is_empty() { vec![Seat::OWN] } else { seats }
    }

    /// Takes note of each aircraft of a free flight.
    pub(crate) fn note(&mut self, aircraft: &[AircraftState]) {
        for (place, state) in
            self.places.iter_mut().zip(aircraft).filter(|(_, state)| !state.away && !state.ghost)
        {
            (place.launch, place.last) = (Some(state.start.launch), state.clone());
        }
    }

    /// Gives `pilot` the lowest free seat that is not among `busy`, or their old one that is. It starts with the first seat's settings.
    pub(crate) fn add(&mut self, pilot: &str, plane: Plane, busy: &[usize]) -> Result<usize, SeatError> {
        self.check_name(pilot, None)?;
        let is_free =
            |seat: &usize| !busy.contains(seat) && self.places.get(*seat).is_none_or(|it| !it.is_taken);
        let was_theirs = |seat: &usize| *seat != Seat::OWN && is_same_name(&self.places[*seat].pilot, pilot);
        let seat =
            busy.iter().copied().find(was_theirs).or((1..Seat::MOST).find(is_free)).ok_or(SeatError::Full)?;
        let mut last = AircraftState::default();
        (last.start, last.damage) = (self.own().last.start, self.own().last.damage);
        let launch = self.own().launch.filter(|launch| !launch.starts_on_ground());
        let place =
            Place { pilot: pilot.to_owned(), is_taken: true, guest: None, plane: Some(plane), launch, last };
        match self.places.get_mut(seat) {
            Some(old) => *old = place,
            None => self.places.push(place),
        }
        Ok(seat)
    }

    /// Gives a guest their own seat again, or a new one. Returns it, and the number of this arrival.
    pub(super) fn admit(
        &mut self,
        hello: &Hello,
        plane: Plane,
        busy: &[usize],
    ) -> Result<(usize, u64), SeatError> {
        let is_theirs = |place: &Place| {
            let has_the_ticket = place.guest.as_ref().is_some_and(|guest| guest.ticket == hello.ticket);
            place.is_taken && has_the_ticket && is_same_name(&place.pilot, &hello.pilot)
        };
        let seat = match self.places.iter().position(is_theirs) {
            Some(seat) => seat,
            None => {
                let seat = self.add(hello.pilot.trim(), plane, busy)?;
                let last = &mut self.places[seat].last;
                (last.autotrim, last.aids.levelling) = (hello.autotrim, hello.levelling);
                seat
            }
        };
        self.arrivals += 1;
        self.places[seat].guest =
            Some(Guest { ticket: hello.ticket.clone(), arrival: self.arrivals, is_connected: true });
        Ok((seat, self.arrivals))
    }

    pub(crate) fn free(&mut self, seat: usize) -> Result<(), SeatError> {
        let place = self.taken(seat)?;
        if place.guest.is_none() && seat != Seat::OWN {
            return Err(
                "that radio is this machine's: give it to another pilot, or start without its --seat".into(),
            );
        }
        (place.is_taken, place.guest) = (false, None);
        self.buddy.take_if(|(student, settings)| *student == seat || settings.instructor_seat == Some(seat));
        Ok(())
    }

    pub(super) fn rename(&mut self, seat: usize, pilot: Option<&str>) -> Result<(), SeatError> {
        pilot.map_or(Ok(()), |pilot| self.check_name(pilot, Some(seat)))?;
        match (self.places.get_mut(seat).ok_or(SeatError::Empty(seat))?, pilot) {
            (place, _) if place.guest.is_some() || (!place.is_taken && seat != Seat::OWN) => {
                Err("only a radio on this machine can be given to another pilot".into())
            }
            (_, None) if seat != Seat::OWN => Err("give this seat's pilot a name".into()),
            (place, pilot) => {
                pilot.unwrap_or(Seat::UNNAMED).trim().clone_into(&mut place.pilot);
                Ok(())
            }
        }
    }

    fn check_name(&self, pilot: &str, own_seat: Option<usize>) -> Result<(), SeatError> {
        check_name(pilot)?;
        let others = self
            .places
            .iter()
            .enumerate()
            .filter(|(seat, it)| Some(*seat) != own_seat && (it.is_taken || *seat == Seat::OWN));
        let mut names = others.map(|(_, place)| place.pilot.as_str()).chain([Seat::UNNAMED]);
        match names.any(|name| is_same_name(name, pilot)) {
            true => Err(SeatError::NameTaken(pilot.to_owned())),
            false => Ok(()),
        }
    }

    pub(super) fn give(&mut self, seat: usize, plane: Plane) -> Result<(), SeatError> {
        let place = self.taken(seat)?;
        let starts_alike = place.plane.as_ref().is_some_and(|old| old.has_wheels == plane.has_wheels);
        place.launch = place.launch.filter(|launch| starts_alike || !launch.starts_on_ground());
        place.plane = Some(plane);
        Ok(())
    }

    pub(super) fn pair(&mut self, student: usize, settings: BuddySettings) -> Result<(), SeatError> {
        BuddyBox::check(&settings).map_err(SeatError::Unsuitable)?;
        let instructor = settings.instructor_seat.filter(|instructor| *instructor != student);
        let instructor = instructor
            .ok_or("the student and the instructor need a seat each: give the student's as `seat`")?;
        [student, instructor].into_iter().try_for_each(|seat| self.taken(seat).map(drop))?;
        self.buddy = Some((student, settings));
        Ok(())
    }

    /// Forgets the empty seats at the end, for a flight that is about to start afresh.
    pub(super) fn tidy(&mut self) {
        self.places.truncate(self.places.iter().rposition(|place| place.is_taken).unwrap_or_default() + 1);
    }

    /// How each seat's aircraft stands in a free flight. `own_file` is that of the first.
    pub(super) fn boardings(&self, own_file: &NamedText) -> Vec<Boarding> {
        let boarding = |(seat, place): (usize, &Place)| {
            let mut boarding = Boarding::default();
            (boarding.aircraft, boarding.launch, boarding.settings) =
                (seat, place.launch, settings_of(&place.last).into());
            boarding.pilot = if self.flies(seat) { place.pilot.clone() } else { String::new() };
            boarding.file = place.plane.as_ref().map_or(own_file, |plane| &plane.file).clone();
            boarding
        };
        self.places.iter().enumerate().map(boarding).collect()
    }
}
