//! Who is here, and what each client is told of that.

use std::collections::BTreeMap;
use std::sync::Arc;

use tipstall_protocol::{Club, Role, Seat, Tuning, Vantage, Welcome};
use tokio::task::spawn_blocking;

use crate::Services;
use crate::access::Caller;
use crate::commands::CommandError;
use crate::lineup::Lineup;
use crate::listening::Premises;

/// The seats, as they can be read without waiting for the line-up.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Company {
    pub(crate) club: Club,
    /// Who has the daemon's own controls, even while their aircraft is off the field.
    own_pilot: String,
    /// By seat, the number of the connection that each guest's is held by.
    pub(crate) arrivals: BTreeMap<usize, u64>,
}

/// Where one viewer or guest stands.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Standpoint {
    pub(crate) caller: Caller,
    /// A seat whose aircraft it has asked to see first.
    pub(crate) watching: Option<usize>,
}

impl Company {
    pub(crate) fn of(lineup: Option<&Lineup>, premises: &Premises) -> Self {
        let mut company = Self::default();
        company.club.name = premises.charter.as_ref().map(|charter| charter.name.clone()).unwrap_or_default();
        company.own_pilot = lineup.map_or(Seat::UNNAMED, |lineup| &lineup.seating.own().pilot).to_owned();
        if let Some(lineup) = lineup {
            (company.club.seats, company.club.buddy) = (lineup.seats(), lineup.seating.buddy.clone());
            let places = lineup.seating.places().iter().enumerate();
            company.arrivals =
                places.filter_map(|(seat, place)| Some((seat, place.guest.as_ref()?.arrival))).collect();
        }
        company
    }

    /// That whose aircraft `seat` flies: an instructor on the buddy box flies the student's.
    pub(crate) fn flown_seat(&self, seat: usize) -> usize {
        let pair = self.club.buddy.as_ref().filter(|(_, settings)| settings.instructor_seat == Some(seat));
        pair.map_or(seat, |(student, _)| *student)
    }

    pub(crate) fn seat(&self, number: usize) -> Option<&Seat> {
        self.club.seats.iter().find(|seat| seat.number == number)
    }
}

impl Standpoint {
    /// The aircraft that it is shown first, and whether its own sticks move that one.
    pub(crate) fn chief(&self, welcome: &Welcome, company: &Company) -> (usize, bool) {
        if welcome.seats.is_empty() || company.club.is_visit {
            return (0, true);
        }
        let flown_from = |seat: Option<usize>| welcome.aircraft_of(company.flown_seat(seat?));
        let (own, anyones) =
            (flown_from(self.caller.seat), welcome.pilots.iter().position(|it| !it.is_empty()));
        let chief = flown_from(self.watching).or(own).or(anyones).unwrap_or_default();
        (chief, own == Some(chief))
    }

    /// `welcome` as it is to be sent, with that aircraft first.
    pub(crate) fn welcome(&self, welcome: &Welcome, company: &Company) -> Welcome {
        let ((chief, _), mut welcome) = (self.chief(welcome, company), welcome.clone());
        Vantage::of(chief).turn_welcome(&mut welcome);
        if let Some(file) = welcome.aircraft.first().filter(|_| chief != 0 && welcome.programme.is_none()) {
            welcome.aircraft_name.clone_from(&file.name);
        }
        if chief != 0 || !self.caller.is_local || self.caller.is_locked {
            welcome.tuning = Tuning::default();
        }
        if !self.caller.is_local {
            // On a guest's machine there is one seat, which is its own.
            let flown = self.caller.seat.map(|seat| company.flown_seat(seat));
            welcome
                .seats
                .iter_mut()
                .for_each(|seat| *seat = if Some(*seat) == flown { Seat::OWN } else { Seat::MOST });
            let files = welcome.aircraft.iter_mut().chain([&mut welcome.field]).map(|file| &mut file.name);
            files.chain([&mut welcome.aircraft_name, &mut welcome.field_name]).for_each(drop_the_folders);
        }
        welcome
    }
}

/// Where this machine keeps its files is nobody else's business.
pub(crate) fn drop_the_folders(name: &mut String) {
    name.drain(..name.rfind(['/', '\\']).map_or(0, |last| last + 1));
}

impl Services {
    /// Tells every client what `lineup` has become.
    pub(crate) fn announce(&self, lineup: &Lineup) {
        let (welcome, mut company) = (Arc::new(lineup.welcome()), Company::of(Some(lineup), &self.premises));
        // A replay keeps its own up to date.
        let is_a_replays = |known: &Welcome| known.replay.is_some() && known.staging == welcome.staging;
        self.welcome.send_if_modified(|known| {
            !is_a_replays(known) && std::mem::replace(known, welcome.clone()) != welcome
        });
        let is_here = |pilot: &String| {
            *pilot == company.own_pilot || company.club.seats.iter().any(|it| it.pilot == *pilot)
        };
        self.books.pages.send_modify(|pages| pages.retain(|pilot, _| is_here(pilot)));
        self.company.send_modify(|known| {
            // The next pilot in a seat must not start with the last one's sticks.
            let freed = known.arrivals.keys().filter(|seat| !company.arrivals.contains_key(seat));
            freed.for_each(|seat| self.leads.report(*seat, None));
            company.club.neighbours = known.club.neighbours.take();
            *known = company;
        });
    }

    /// The club as the client at `standpoint` is told it.
    pub(crate) fn club_for(&self, standpoint: &Standpoint) -> Club {
        let (company, welcome) = (self.company.borrow().clone(), self.welcome.borrow().clone());
        let (Standpoint { caller, .. }, (chief, is_own)) = (standpoint, standpoint.chief(&welcome, &company));
        let mut club = company.club;
        club.is_locked = caller.is_locked;
        // On a visit, the other daemon has said the rest.
        if !club.is_visit {
            (club.role, club.seat) = (caller.role, caller.seat);
            club.watching = welcome.pilots.get(chief).filter(|_| !is_own).cloned();
            let is_instructor = caller.role == Role::Instructor;
            club.invitation =
                self.premises.invitation(is_instructor).filter(|_| is_instructor || caller.is_local);
        }
        if !caller.is_local {
            club.neighbours = None;
            club.seats.iter_mut().for_each(|seat| drop_the_folders(&mut seat.aircraft));
        }
        club
    }

    /// Whose logbook goes with `seat`. On a visit it is the other daemon's, and has no name here.
    pub(crate) fn pilot_in(&self, seat: usize) -> String {
        let company = self.company.borrow();
        match company.seat(seat) {
            _ if company.club.is_visit => String::new(),
            Some(seat) => seat.pilot.clone(),
            None => company.own_pilot.clone(),
        }
    }

    pub(crate) async fn take_own_seat(self: &Arc<Self>) {
        if self.visit().is_none() && self.company.borrow().seat(Seat::OWN).is_none() {
            let take = |lineup: &mut Lineup| {
                Ok(lineup.rearrange(|seating| {
                    seating.own_mut().is_taken = true;
                    Ok(())
                })?)
            };
            self.rearrange(take).await.ok();
        }
    }

    pub(crate) async fn find_clubs(&self) -> Result<(), CommandError> {
        self.company.send_modify(|company| company.club.neighbours = None);
        let found = spawn_blocking(tipstall_club::search).await?;
        let neighbours = found.as_ref().map_or(Vec::new(), Vec::clone);
        self.company.send_modify(|company| company.club.neighbours = Some(neighbours));
        found.map(drop).map_err(|why| CommandError::NotNow(why.to_string()))
    }
}
