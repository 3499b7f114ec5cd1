//! From options and files to a flight that is ready to tick.

use std::hash::{BuildHasher, RandomState};

use tipstall_field::Field;
use tipstall_protocol::{Command, Frame, Seat, WeatherChanges, Welcome, printable};
use tipstall_recording::Archive;
use tipstall_scenario::{Scenario, USUAL_RATE_HZ};
use tipstall_sortie::Sortie;
use tipstall_store::{Kind, Library};

use crate::lineup::{Entry, Lineup, Plane, Seating, Site, signed};
use crate::live::Live;
use crate::memory::Choices;
use crate::replay::Playing;
use crate::stage::Stage;
use crate::{FaultSpec, Options, ServeError, note, permits};

/// With more, their files might not fit a message, nor their outlines a frame.
pub(crate) const MOST_WATCHED: usize = 500;
const USUAL_AIRCRAFT: &str = "trainer";
const USUAL_FIELD: &str = "club";

pub(crate) struct Staging {
    pub(crate) stage: Stage,
    pub(crate) welcome: Welcome,
    /// A replay, or a scenario with no player, has none.
    pub(crate) lineup: Option<Lineup>,
}

impl Staging {
    /// Trims every aircraft, so that the tick thread never has to. Adds to `faults` all that is wrong
    /// with the files. `last` fills what the options leave open.
    pub(crate) fn new(
        options: &Options,
        last: &Choices,
        library: &Library,
        faults: &mut Vec<ServeError>,
    ) -> Option<Self> {
        if let Some(name) = &options.replay {
            let path = note(faults, Archive::locate(library, name))?;
            let (playing, welcome) =
                note(faults, Playing::open(&path, 0.0, options.rate_hz.unwrap_or(USUAL_RATE_HZ)))?;
            return Some(Self { stage: Stage::Replay(playing.into()), welcome, lineup: None });
        }
        let mut game = None;
        if let Some(name) = &options.scenario {
            let mut scenario = note(faults, watchable(name, library))?;
            let weather = air(options, &scenario.field);
            note(faults, scenario.field.change_weather(&weather))?;
            if !scenario.has_player() {
                return Some(Self::watched(scenario, weather, options));
            }
            game = Some((scenario, weather));
        }

        // A game or a lesson stands in for a free flight, which the pilot can go back to.
        let (mut lineup, mut sortie) = Self::flown(options, last, library, faults)?;
        note(faults, seat_everyone(options, &mut lineup, &mut sortie))?;
        let diversion = match (game, &options.lesson) {
            (Some((scenario, weather)), _) => Some(lineup.play(scenario, weather)),
            (None, Some(name)) => Some(note(faults, lineup.teach(name, options.demonstration, Seat::OWN))?),
            (None, None) => None,
        };
        if let Some(diversion) = diversion {
            sortie = diversion;
            options.damage.commands().for_each(|command| sortie.prepare(command));
        }
        if let Some((name, from_s)) = &options.ghost {
            let path = note(faults, Archive::locate(library, name))?;
            note(faults, lineup.summon(&path, *from_s))?;
        }
        Some(Self { stage: lineup.stage(sortie), welcome: lineup.welcome(), lineup: Some(lineup) })
    }

    fn watched(mut scenario: Scenario, weather: WeatherChanges, options: &Options) -> Self {
        scenario.rate_hz = options.rate_hz.unwrap_or(scenario.rate_hz);
        let (mut sortie, welcome) = showing(scenario, weather);
        sortie.warnings().iter().for_each(|warning| tracing::warn!("{warning}"));
        options.damage.commands().for_each(|command| sortie.prepare(command));
        let mut live = Live::new(sortie, welcome.clone(), None);
        if options.record {
            live.record(welcome.clone());
        }
        Self { stage: Stage::Live(live.into()), welcome, lineup: None }
    }

    fn flown(
        options: &Options,
        last: &Choices,
        library: &Library,
        faults: &mut Vec<ServeError>,
    ) -> Option<(Lineup, Sortie)> {
        let last_flown = last.aircraft.as_ref().filter(|_| options.aircraft.is_none());
        let last_flown =
            last_flown.and_then(|(name, launch)| Some((still(Entry::read(library, name))?, *launch)));
        let flown = last_flown.or_else(|| {
            let entry = given_or_usual(options.aircraft.as_deref(), USUAL_AIRCRAFT, library, Entry::read);
            Some((note(faults, entry)?, None))
        });
        let last_site =
            last.field.as_ref().filter(|_| options.field.is_none()).and_then(|(name, weather)| {
                let mut site = still(Site::read(library, name))?;
                still(site.change_weather(*weather));
                Some(site)
            });
        let site = last_site.or_else(|| {
            note(faults, given_or_usual(options.field.as_deref(), USUAL_FIELD, library, Site::read))
        });
        let ((ours, last_launch), mut site) = (flown?, site?);
        note(faults, site.change_weather_for_now(air(options, &site.field)))?;

        let rate_hz = options.rate_hz.unwrap_or(USUAL_RATE_HZ);
        let mut lineup = Lineup::new(library, ours, site, Seating::new(options.own_pilot()), rate_hz);
        let mut sortie = lineup.free_flight(options.launch.or(last_launch));
        sortie.prepare(Command::SetAutoReset { after_s: options.auto_reset.or(last.auto_reset) });
        options.damage.or(last.damage).commands().for_each(|command| sortie.prepare(command));
        for command in options.faults.iter().map(FaultSpec::command) {
            note(faults, permits::can_fail(&lineup.ours.airframe, &command).map_err(ServeError::Fault))?;
            lineup.note_faults(&command);
            sortie.prepare(command);
        }
        Some((lineup, sortie))
    }
}

/// Adds this machine's other radios to the free flight. A shared daemon's own aircraft waits for a pilot.
fn seat_everyone(options: &Options, lineup: &mut Lineup, sortie: &mut Sortie) -> Result<(), ServeError> {
    let mut frame = Frame::default();
    sortie.observe(&mut frame);
    lineup.note(&frame);
    for (pilot, _) in options.local_pilots() {
        let plane = Plane::new(&lineup.ours.name, lineup.ours.airframe.clone());
        lineup.seating.add(pilot, plane, &[]).map_err(|why| ServeError::Seat(why.to_string()))?;
    }
    let is_shared = options.lan || !options.seats.is_empty();
    lineup.seating.own_mut().is_taken = options.flies_at_once || options.controller.is_some() || !is_shared;
    if options.ghost.is_some() && is_shared {
        return Err(ServeError::Seat(
            "a ghost flies only with a lone pilot: leave out --lan and --seat".to_owned(),
        ));
    }
    lineup.board_all(sortie);
    Ok(())
}

/// A scenario that is small enough to be sent to a viewer.
pub(crate) fn watchable(name: &str, library: &Library) -> Result<Scenario, ServeError> {
    let scenario = Scenario::read(&library.find(Kind::Scenario, name)?, library)?;
    match scenario.labels().len() {
        ..=MOST_WATCHED => Ok(scenario),
        aircraft => Err(ServeError::Crowded(aircraft)),
    }
}

/// `scenario`'s field has been given `weather`.
pub(crate) fn showing(scenario: Scenario, weather: WeatherChanges) -> (Sortie, Welcome) {
    tracing::info!("{}: {} s at {} Hz", printable(&scenario.name), scenario.length_s, scenario.rate_hz);
    let welcome = signed(scenario.welcome(), &scenario.field);
    (Sortie::of_scenario(scenario, weather), welcome)
}

/// A fault in the user's own copy of the usual one must not keep them from the menu.
fn given_or_usual<T>(
    given: Option<&str>,
    usual: &str,
    library: &Library,
    read: fn(&Library, &str) -> Result<T, ServeError>,
) -> Result<T, ServeError> {
    match given {
        Some(name) => read(library, name),
        None => read(library, usual).or_else(|why| {
            tracing::warn!("the stock {usual} stands in for your own, because {why}");
            read(&Library::stock(), usual)
        }),
    }
}

/// The weather that the options ask for at `field`.
fn air(options: &Options, field: &Field) -> WeatherChanges {
    let mut weather = options.wind.map(|wind| wind.over(field)).unwrap_or_default();
    // The seed also draws the failures, and one that was the same every evening would be no surprise.
    let by_chance = || RandomState::new().hash_one(());
    weather.seed = options.seed.or_else(|| (!options.faults.is_empty()).then(by_chance));
    weather
}

/// A file that has gone or been spoilt since the last flight must not stop this one.
fn still<T>(outcome: Result<T, impl std::fmt::Display>) -> Option<T> {
    outcome.inspect_err(|why| tracing::warn!("the last flight's choice is passed over, because {why}")).ok()
}
