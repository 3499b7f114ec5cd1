//! What a pilot has chosen to fly or watch, and changing it while the daemon runs.
//!
//! All the slow work is done here, so that the tick thread has only to swap one value for another.

mod picks;
mod seating;
mod sharing;

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tipstall_airframe::Airframe;
use tipstall_field::{BadWeather, Field};
use tipstall_lesson::Lesson;
use tipstall_protocol::{
    AircraftState, Command, Excerpt, Frame, Launch, NamedText, Seat, WeatherChanges, Welcome, printable,
};
use tipstall_recording::{Archive, Ghost, Recording, RecordingError};
use tipstall_scenario::Scenario;
use tipstall_sortie::{Sortie, settings_of};
use tipstall_store::{Document, Kind, LARGEST_FILE_BYTES, Library};
use tipstall_world::Model;

pub(crate) use self::picks::{Entry, Site};
pub(crate) use self::seating::{Plane, SeatError, Seating};
use crate::ServeError;
use crate::catalogue::title_of;
use crate::live::{Haunting, Live};
use crate::permits::can_fail;
use crate::replay::Playing;
use crate::stage::{Order, Stage};
use crate::staging::{showing, watchable};
use crate::tuner::TuneError;
use crate::visit::Relay;

/// More than an aircraft holds.
const MOST_FAULTS_KEPT: usize = 32;
/// A scenario with more aircraft keeps its own tick rate, since few machines could fly it at the daemon's.
const CROWD: usize = 32;

#[derive(Clone)]
pub(crate) struct Lineup {
    library: Library,
    pub(crate) rate_hz: NonZeroU32,
    staging: u32,
    pub(crate) ours: Entry,
    pub(crate) site: Site,
    /// By name, those that were left with tuning that is not saved.
    set_aside: BTreeMap<String, Entry>,
    pub(crate) seating: Seating,
    /// Of any scenario, lesson, replay or visit that is on in place of the free flight.
    diversion: Option<Welcome>,
    /// With the title of its field.
    ghost: Option<(Arc<Ghost>, Excerpt, String)>,
    /// The drill and the timed failures of the free flight, which each new one is given.
    faults: Vec<Command>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum LineupError {
    #[error("nothing that is installed is called `{}`: use one of {}", printable(.0), .1.join(", "))]
    NotInstalled(String, Vec<String>),
    #[error("the design is over {} KiB, the limit: use fewer or simpler meshes", LARGEST_FILE_BYTES >> 10)]
    TooLong,
    #[error(transparent)]
    File(#[from] ServeError),
    #[error(transparent)]
    Weather(#[from] BadWeather),
    #[error(transparent)]
    Tuning(#[from] TuneError),
    #[error(transparent)]
    Seat(#[from] SeatError),
}

impl Lineup {
    pub(crate) fn new(
        library: &Library,
        ours: Entry,
        site: Site,
        seating: Seating,
        rate_hz: NonZeroU32,
    ) -> Self {
        Self {
            library: library.clone(),
            rate_hz,
            staging: 0,
            ours,
            site,
            seating,
            set_aside: BTreeMap::new(),
            diversion: None,
            ghost: None,
            faults: Vec::new(),
        }
    }

    pub(crate) fn obeys(command: &Command) -> bool {
        use Command::*;
        let is_tuning = matches!(command, Tune { .. } | SaveTuning | RevertTuning);
        is_tuning
            || matches!(command, SetAircraft { .. } | SetField { .. } | SetScenario { .. } | SetWeather(_))
            || matches!(
                command,
                FlyDesign { .. }
                    | SetLesson { .. }
                    | Replay { .. }
                    | SetGhost { .. }
                    | SetPilot { .. }
                    | Dismiss
                    | SetBuddy { .. }
            )
    }

    /// Takes note of the aids and launches in `frame`, which the next flight carries on with.
    pub(crate) fn note(&mut self, frame: &Frame) {
        if self.diversion.is_none()
            && frame.staging == self.staging
            && frame.snapshot.training.rewind.is_none()
        {
            self.seating.note(&frame.snapshot.aircraft);
        }
    }

    /// Carries out a command for `seat`. Returns what the tick thread must then do.
    pub(crate) fn obey(&mut self, command: Command, seat: usize) -> Result<Order, LineupError> {
        let is_shared = self.seating.is_shared();
        match &command {
            Command::SetAircraft { name } if seat != Seat::OWN => {
                let Entry { name, airframe, .. } =
                    Entry::read(&self.library, &self.installed(Kind::Aircraft, name)?)?;
                return Ok(self.give(seat, Plane::new(&name, airframe))?);
            }
            Command::SetAircraft { name } => {
                let next = self.take_out(name)?;
                return self.fly(next);
            }
            Command::FlyDesign { text } => {
                if text.len() > LARGEST_FILE_BYTES {
                    return Err(LineupError::TooLong);
                }
                let next = Entry::of_design(&self.library, text)?;
                if seat != Seat::OWN {
                    return Ok(self.give(seat, Plane::new(&next.name, next.airframe))?);
                }
                self.set_tuning_aside();
                return self.fly(next);
            }
            Command::SetField { name } => {
                self.site = Site::read(&self.library, &self.installed(Kind::Field, name)?)?;
                return Ok(self.restage());
            }
            Command::SetScenario { name: Some(name) } => {
                let scenario = watchable(&self.installed(Kind::Scenario, name)?, &self.library)?;
                let sortie = self.play(scenario, WeatherChanges::default());
                return Ok(self.order_to_fly(sortie));
            }
            Command::SetLesson { name, demonstration } => {
                let student = if self.seating.flies(seat) { seat } else { self.seating.players()[0] };
                let sortie = self.teach(&self.installed(Kind::Lesson, name)?, *demonstration, student)?;
                return Ok(self.order_to_fly(sortie));
            }
            Command::SetPilot { name } => {
                let order = self.rearrange(|seating| seating.rename(seat, name.as_deref()))?;
                // Alone, a new pilot starts a recording of their own. A game or a lesson has been the last one's.
                let has_been_flown = self.diversion.as_ref().map_or(!is_shared, |it| it.seats == [seat]);
                return Ok(if has_been_flown { self.restage() } else { order });
            }
            Command::Dismiss => return Ok(self.rearrange(|seating| seating.free(seat))?),
            Command::SetBuddy { buddy } => return Ok(self.set_buddy(seat, buddy.clone())?),
            Command::SetGhost { recording: Some(_), .. } if self.seating.places().len() > 1 => {
                return Err(SeatError::from("a ghost flies only with a lone pilot: choose an aircraft again once the others have left").into());
            }
            Command::Tune { .. } | Command::RevertTuning | Command::SaveTuning
                if seat != Seat::OWN || !self.seating.flies(seat) =>
            {
                return Err(SeatError::from(
                    "only the aircraft of the daemon's own radio can be tuned, while it is flying",
                )
                .into());
            }
            Command::Replay { recording, from_s } => {
                let (playing, mut welcome) =
                    Playing::open(&self.recorded(recording)?, *from_s, self.rate_hz)?;
                welcome.replay.iter_mut().for_each(|replay| replay.can_be_left = true);
                self.diversion = Some(welcome);
                return Ok(Order::Restage {
                    stage: Stage::Replay(playing.into()),
                    staging: self.next_staging(),
                });
            }
            Command::SetGhost { recording, from_s } => {
                match recording {
                    Some(name) => self.summon(&self.recorded(name)?, *from_s)?,
                    None => self.ghost = None,
                }
                return Ok(Order::Haunt { ghost: self.haunting(), staging: self.next_staging() });
            }
            Command::SetScenario { name: None } if self.diversion.is_some() => return Ok(self.restage()),
            Command::Tune { key, value } => {
                self.ours.airframe = self.ours.tuner.tune(key, *value)?;
                return Ok(self.refit());
            }
            Command::RevertTuning => {
                self.ours.airframe = self.ours.tuner.revert()?;
                return Ok(self.refit());
            }
            Command::SaveTuning => self.ours.tuner.save()?,
            Command::SetWeather(changes) => self.site.change_weather(*changes)?,
            _ => {}
        }
        Ok(Order::Command(0, command))
    }

    /// The aircraft of this name, with any tuning that it was set aside with.
    fn take_out(&mut self, name: &str) -> Result<Entry, LineupError> {
        // One that was given by its path can be gone back to.
        let set_aside = Some(name.to_lowercase()).filter(|name| self.set_aside.contains_key(name));
        let name = set_aside.map_or_else(|| self.installed(Kind::Aircraft, name), Ok)?;
        self.set_tuning_aside();
        Ok(self.set_aside.remove(&name).map_or_else(|| Entry::read(&self.library, &name), Ok)?)
    }

    fn set_tuning_aside(&mut self) {
        if self.ours.tuner.status().is_unsaved {
            self.set_aside.insert(self.ours.name.to_lowercase(), self.ours.clone());
        }
    }

    /// Others who share the flight carry on.
    fn fly(&mut self, next: Entry) -> Result<Order, LineupError> {
        if self.seating.is_shared() {
            let change = |lineup: &mut Self| {
                lineup.change_to(next);
                Ok(())
            };
            return Ok(self.reseat(change)?.1);
        }
        self.change_to(next);
        Ok(self.restage())
    }

    fn change_to(&mut self, next: Entry) {
        self.seating
            .own_mut()
            .launch
            .take_if(|launch| launch.starts_on_ground() && !next.starts_like(&self.ours));
        self.ours = next;
    }

    /// The sortie of `scenario`, whose field has been given `weather`. All who have a seat play it.
    pub(crate) fn play(&mut self, mut scenario: Scenario, weather: WeatherChanges) -> Sortie {
        let seats = if scenario.has_player() { self.seating.players() } else { Vec::new() };
        if scenario.labels().len() <= CROWD {
            scenario.rate_hz = self.rate_hz;
        }
        scenario.share_among(&self.pilots_in(&seats));
        self.divert_to(showing(scenario, weather), seats)
    }

    /// The sortie of a lesson, by its name or path, for the student in that seat.
    pub(crate) fn teach(
        &mut self,
        name: &str,
        is_demonstration: bool,
        student: usize,
    ) -> Result<Sortie, ServeError> {
        let lesson =
            Lesson::read(&name.to_lowercase(), &self.library.find(Kind::Lesson, name)?, &self.library)?;
        let field = lesson.field.clone();
        let (sortie, welcome) = Sortie::of_lesson(lesson, self.rate_hz, is_demonstration);
        Ok(self.divert_to((sortie, signed(welcome, &field)), vec![student]))
    }

    /// `seats` fly its first aircraft.
    fn divert_to(&mut self, (mut sortie, mut welcome): (Sortie, Welcome), seats: Vec<usize>) -> Sortie {
        welcome.programme.iter_mut().for_each(|programme| programme.can_be_left = true);
        for (aircraft, seat) in seats.iter().enumerate().filter(|_| sortie.is_piloted()).collect::<Vec<_>>() {
            let last = &self.seating.places()[*seat].last;
            sortie.prepare_for(aircraft, Command::SetAutotrim { on: last.autotrim });
            sortie.prepare_for(aircraft, Command::SetLevelling { on: last.aids.levelling });
        }
        (welcome.pilots, welcome.seats) = (self.pilots_in(&seats), seats);
        self.diversion = Some(welcome);
        sortie
    }

    fn pilots_in(&self, seats: &[usize]) -> Vec<String> {
        seats.iter().map(|seat| self.seating.places()[*seat].pilot.clone()).collect()
    }

    /// Puts another daemon's flight in place of this one's. That one then says what it is.
    pub(crate) fn visit(&mut self, relay: Relay) -> Order {
        self.diversion = Some(Welcome::default());
        Order::Restage { stage: Stage::Relay(relay.into()), staging: self.next_staging() }
    }

    /// Takes the flight at `from_s` in that recording for the ghost.
    pub(crate) fn summon(&mut self, path: &Path, from_s: f64) -> Result<(), ServeError> {
        let (mut recording, mut excerpt) = (Recording::open(path)?, Excerpt::default());
        (excerpt.name, excerpt.from_s) = (recording.name(), from_s);
        let field = title_of(&recording.welcome().field);
        if field != self.field_title() {
            return Err(ServeError::GhostElsewhere(printable(&field).to_string()));
        }
        let ghost = Ghost::of(&mut recording, from_s)?;
        // A viewer that could not build it would show nothing at all.
        Airframe::read(&Document::new(&ghost.aircraft().name, &ghost.aircraft().text))?;
        self.ghost = Some((ghost.into(), excerpt, field));
        Ok(())
    }

    fn field_title(&self) -> String {
        title_of(self.diversion.as_ref().map_or(&self.site.file, |welcome| &welcome.field))
    }

    /// It is seen only at its own field.
    fn ghost_here(&self) -> Option<(&Arc<Ghost>, &Excerpt)> {
        let (ghost, excerpt, field) = self.ghost.as_ref()?;
        (*field == self.field_title()).then_some((ghost, excerpt))
    }

    /// Remembers any failure that `command` sets for every free flight.
    pub(crate) fn note_faults(&mut self, command: &Command) {
        match command {
            _ if self.diversion.is_some() => {}
            Command::Mend => self.faults.clear(),
            Command::SetDrill { .. } => self.faults = vec![command.clone()],
            Command::Fail(plan) if plan.after_s.or(plan.within_s).is_some() => {
                self.faults.drain(..self.faults.len().saturating_sub(MOST_FAULTS_KEPT));
                self.faults.push(command.clone());
            }
            _ => {}
        }
    }

    fn recorded(&self, name: &str) -> Result<PathBuf, ServeError> {
        let archive =
            Archive::of(&self.library).ok_or_else(|| RecordingError::Unknown(printable(name).to_string()))?;
        Ok(archive.find(name)?.path)
    }

    /// The pilot's own aircraft, while something else is on in its place.
    pub(crate) fn left_behind(&self) -> Option<&AircraftState> {
        self.diversion.as_ref().map(|_| &self.seating.own().last)
    }

    pub(crate) fn warn_of_unsaved_tuning(&self) {
        for entry in self.set_aside.values().chain([&self.ours]).filter(|it| it.tuner.status().is_unsaved) {
            tracing::warn!(
                "the tuning of {} was not saved: click Save to keep it next time",
                printable(&entry.name)
            );
        }
    }

    /// Whoever sends a command may not have this machine's files opened by path.
    fn installed(&self, kind: Kind, name: &str) -> Result<String, LineupError> {
        let (wanted, names) = (name.trim().to_lowercase(), self.library.names(kind));
        if names.contains(&wanted) { Ok(wanted) } else { Err(LineupError::NotInstalled(wanted, names)) }
    }

    fn refit(&self) -> Order {
        let Airframe { name, text, .. } = &self.ours.airframe;
        Order::Refit(
            Model::new(self.ours.airframe.clone()).into(),
            NamedText { name: name.clone(), text: text.clone() },
        )
    }

    /// Starts the free flight afresh, for everyone.
    pub(crate) fn restage(&mut self) -> Order {
        if !self.faults.is_empty() {
            self.site.draw_afresh();
        }
        self.seating.tidy();
        let mut sortie = self.free_flight(self.seating.own().launch);
        let faults = self.faults.iter().filter(|command| can_fail(&self.ours.airframe, command).is_ok());
        faults.for_each(|command| sortie.prepare(command.clone()));
        settings_of(&self.seating.own().last).into_iter().for_each(|command| sortie.prepare(command));
        self.board_all(&mut sortie);
        self.diversion = None;
        self.order_to_fly(sortie)
    }

    fn order_to_fly(&mut self, sortie: Sortie) -> Order {
        Order::Restage { staging: self.next_staging(), stage: self.stage(sortie) }
    }

    fn next_staging(&mut self) -> u32 {
        self.staging = self.staging.wrapping_add(1);
        self.staging
    }

    /// `sortie` is the one that this now describes.
    pub(crate) fn stage(&self, sortie: Sortie) -> Stage {
        sortie.warnings().iter().for_each(|warning| tracing::warn!("{warning}"));
        Stage::Live(Live::new(sortie, self.welcome_without_the_ghost(), self.haunting()).into())
    }

    fn haunting(&self) -> Option<Haunting> {
        let (ghost, _) = self.ghost_here()?;
        Some(Haunting::new(ghost.clone(), self.diversion.as_ref().map_or(1, |it| it.aircraft.len())))
    }

    pub(crate) fn free_flight(&self, launch: Option<Launch>) -> Sortie {
        let (airframe, Site { field, file, air, .. }) = (&self.ours.airframe, &self.site);
        tracing::info!(
            "{}: {:.2} m, {:.2} kg, at {}, {} Hz",
            printable(&airframe.name),
            airframe.span_m(),
            airframe.mass().kg,
            printable(&field.name),
            self.rate_hz
        );
        Sortie::free(airframe.clone(), launch, (field.clone(), file, *air), self.rate_hz)
    }

    pub(crate) fn welcome(&self) -> Welcome {
        let mut welcome = self.welcome_without_the_ghost();
        if let Some((ghost, excerpt)) = self.ghost_here().filter(|_| welcome.replay.is_none()) {
            welcome.aircraft.push(ghost.aircraft().clone());
            welcome.ghost = Some(excerpt.clone());
        }
        welcome
    }

    fn welcome_without_the_ghost(&self) -> Welcome {
        if let Some(diversion) = &self.diversion {
            let mut welcome = diversion.clone();
            welcome.staging = self.staging;
            return welcome;
        }
        let Self { ours, site, .. } = self;
        let mut welcome = Welcome::default();
        (welcome.staging, welcome.tuning) = (self.staging, ours.tuner.status());
        (welcome.aircraft_name, welcome.field_name) = (ours.name.clone(), site.name.clone());
        self.seating.boardings(&self.own_file()).iter().for_each(|boarding| boarding.describe(&mut welcome));
        welcome.seats = (0..welcome.pilots.len()).collect();
        welcome.field = site.file.clone();
        signed(welcome, &site.field)
    }
}

/// With what a viewer needs in order to be sure that it sees what is being flown.
pub(crate) fn signed(mut welcome: Welcome, field: &Field) -> Welcome {
    welcome.dialect = tipstall_protocol::DIALECT;
    welcome.origin = [field.origin.latitude_rad, field.origin.longitude_rad, field.origin.altitude_m];
    (welcome.fingerprint, welcome.weather) = (field.fingerprint(), field.weather());
    welcome
}
