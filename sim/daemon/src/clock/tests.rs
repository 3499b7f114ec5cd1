//! A counting allocator watches whole ticks: the flight, its frames, its notes and its copies for a rewind.

use assert_no_alloc::{AllocDisabler, assert_no_alloc, violation_count};
use tipstall_hal::{Controls, InputSpec};
use tipstall_meter::Job;
use tipstall_protocol::{Launch, PilotInput, Sticks};
use tipstall_store::Library;
use tokio::sync::watch;

use super::*;
use crate::commands::Commands;
use crate::memory::Choices;
use crate::notes::{self, Note};
use crate::staging::Staging;
use crate::{Options, events};

#[global_allocator]
static ALLOCATOR: AllocDisabler = AllocDisabler;

/// Working space grows to its size in these first ticks.
const WARM_UP: u64 = 10;
const MOST_SHOWN: usize = 20;

/// Calls to allocate or to free.
#[derive(Debug, Default)]
struct Calls {
    /// Each tick in which nothing happened and yet our own code made some, with the job that did.
    ours: Vec<(u64, Job, u64)>,
    rapiers: u64,
    /// Those of our own code in a tick with an event, which has words in it, and in the next, which frees them.
    eventful: u64,
}

fn calls_in(seconds: u64, sticks: Sticks, choose: impl FnOnce(&mut Options)) -> Calls {
    let (library, mut options) = (Library::stock(), Options::default());
    choose(&mut options);
    let Staging { mut stage, .. } =
        Staging::new(&options, &Choices::default(), &library, &mut Vec::new()).unwrap();
    let (_controls, pilot) = Controls::start(&[InputSpec::Keyboard], &library, &[], |_| {}).unwrap();
    let ((events, mut collector, log), (notes, mut inbox)) =
        (events::channel(Vec::new()), notes::channel(&stage.first_frame()));
    let (rate_hz, outlets) = (stage.rate_hz(), Outlets { events, notes, welcome: watch::Sender::default() });
    let (mut ticker, mut frames) = Ticker::new(
        stage,
        Flightline::new(vec![pilot]).0,
        Commands::new().1,
        outlets,
        Stats::new(rate_hz).into(),
    );

    let (mut calls, mut cursor, mut had_events) = (Calls::default(), 0, false);
    for tick in 0..seconds * u64::from(rate_hz.get()) {
        // The throttle is closed at first, to arm the motor, and a stick is never quite still.
        let sticks = if tick == 0 { Sticks::idle() } else { sticks.rudder((tick % 7) as f64 / 1000.0) };
        let work = || {
            ticker.listen();
            ticker.flightline.hands.inputs.fill(PilotInput::live(sticks));
            ticker.tick(Duration::ZERO);
        };
        let bill = tipstall_meter::measure(|| violation_count().into(), || assert_no_alloc(work));

        frames.update();
        collector.collect();
        while let Ok(note) = inbox.queue.pop() {
            if let Note::State(frame) = note {
                inbox.spare_frames.push(frame).unwrap();
            }
        }
        let events;
        (events, cursor, _) = log.since(cursor);
        calls.rapiers += bill.of(Job::Rapier);
        let ours = Job::ALL.iter().filter(|job| **job != Job::Rapier && bill.of(**job) > 0);
        if std::mem::replace(&mut had_events, !events.is_empty()) || had_events {
            calls.eventful += bill.total() - bill.of(Job::Rapier);
        } else if tick >= WARM_UP {
            calls
                .ours
                .extend(ours.map(|job| (tick, *job, bill.of(*job))).take(MOST_SHOWN - calls.ours.len()));
        }
    }
    calls
}

fn flying(aircraft: &str, launch: Launch) -> impl FnOnce(&mut Options) {
    move |options| (options.aircraft, options.launch) = (Some(aircraft.to_owned()), Some(launch))
}

#[test]
fn a_flight_allocates_nothing_while_its_rewind_buffer_fills_and_comes_round() {
    let calls = calls_in(65, Sticks::idle().throttle(0.5), flying("trainer", Launch::Air));
    assert_eq!((calls.ours, calls.rapiers), (Vec::new(), 0));
}

#[test]
fn no_stock_aircraft_allocates_aloft() {
    for (name, _) in Library::stock().all(tipstall_store::Kind::Aircraft) {
        let calls = calls_in(2, Sticks::idle().throttle(0.5), flying(&name, Launch::Air));
        assert_eq!((calls.ours, calls.rapiers), (Vec::new(), 0), "{name}");
    }
}

#[test]
fn nor_does_a_shared_flight() {
    let choose = |options: &mut Options| {
        flying("trainer", Launch::Air)(options);
        options.seats = (1..=16).map(|seat| format!("Pilot {seat}=keyboard").parse().unwrap()).collect();
    };
    assert_eq!(calls_in(2, Sticks::idle().throttle(0.5), choose).ours, []);
}

#[test]
fn on_the_ground_only_rapier_allocates() {
    let calls = calls_in(3, Sticks::idle().throttle(0.2), flying("trainer", Launch::Runway));
    assert_eq!(calls.ours, []);
    assert!(calls.rapiers > 3000, "{calls:?}");
}

#[test]
fn a_glide_from_the_approach_on_to_the_wheels_allocates_only_in_rapier_and_for_its_touchdown() {
    let choose = |options: &mut Options| {
        flying("trainer", Launch::Final)(options);
        options.damage.forgiving = Some(true);
    };
    let calls = calls_in(20, Sticks::idle(), choose);
    assert_eq!(calls.ours, []);
    assert!(calls.rapiers > 0 && calls.eventful > 0, "{calls:?}");
}

#[test]
fn computer_pilots_games_and_lessons_allocate_only_for_their_events() {
    for name in ["club-16", "swarm-30", "slalom", "paintball"] {
        let choose =
            |options: &mut Options| (options.scenario, options.record) = (Some(name.to_owned()), true);
        assert_eq!(calls_in(8, Sticks::idle(), choose).ours, [], "{name}");
    }
    let lesson = |options: &mut Options| options.lesson = Some("level-flight".to_owned());
    assert_eq!(calls_in(5, Sticks::idle().throttle(0.5), lesson).ours, []);
}

#[test]
fn the_count_sees_a_crash() {
    let calls = calls_in(6, Sticks::idle().throttle(1.0).elevator(-0.3), flying("trainer", Launch::Final));
    assert!(calls.eventful > 100, "{calls:?}");
}
