//! Computer pilots, waypoints and spawners in a scenario's file.

use std::num::NonZeroUsize;

use tipstall_protocol::Happening;
use tipstall_scenario::{Run, StateHash};

use crate::harness::{fly_to, now, read, scenario, stock};

const ALOFT: &str = "[[aircraft]]\nmodel = 'trainer'\nstart = { height_m = 30 }\n";

#[test]
fn a_route_is_told_by_its_waypoints_names_in_any_letter_case() {
    let mut run = Run::new(scenario(&format!(
        "rate_hz = 250\nwaypoints = [{{ name = 'Oak', north_m = 60, height_m = 30, next = 'BARN' }},
        {{ name = 'Barn', north_m = 150, east_m = 40, height_m = 30 }}]\n{ALOFT}pilot = {{ task = 'Route', from = 'oak' }}"
    )));
    let told: Vec<String> =
        fly_to(&mut run, 20.0).iter().map(|event| event.what.naming(&[]).to_string()).collect();
    assert_eq!(told, ["reached Oak", "reached Barn", "coming in to land"]);
}

#[test]
fn a_faulty_route_is_refused_by_the_name_of_its_waypoint() {
    let oak = "name = 'Oak', north_m = 60, height_m = 20";
    for (keys, pilot, message) in [
        (format!("waypoints = [{{ {oak}, next = 'Elm' }}]"), "from = 'Oak'", "no waypoint is called `Elm`"),
        (format!("waypoints = [{{ {oak} }}]"), "from = 'Ash'", "use one of: Oak"),
        (String::new(), "from = 'Ash'", "add it to `waypoints`"),
        (format!("waypoints = [{{ {oak} }}, {{ {oak} }}]"), "from = 'Oak'", "two waypoints are called `Oak`"),
        (format!("waypoints = [{{ {oak}, manoeuvre = 'flick' }}]"), "from = 'Oak'", "use loop, roll"),
        (
            format!("poles = [{{ north_m = 60, height_m = 25 }}]\nwaypoints = [{{ {oak} }}]"),
            "from = 'Oak'",
            "`Oak` cannot be reached",
        ),
    ] {
        let problems = read(&format!("{keys}\n{ALOFT}pilot = {{ task = 'route', {pilot} }}")).unwrap_err();
        assert!(problems.to_string().contains(message), "{problems}");
    }
}

#[test]
fn a_spawner_brings_on_numbered_copies_in_a_row_and_up_to_the_limit() {
    let row = scenario(&format!("{ALOFT}label = 'Drone'\ncopies = 3\nevery_s = 0.1\nspacing_m = 20"));
    assert_eq!(row.labels(), ["Drone", "Drone 2", "Drone 3"]);
    let mut run = Run::new(row);
    fly_to(&mut run, 0.15);
    let east_m: Vec<f64> = now(&run).snapshot.aircraft.iter().map(|it| it.position_ned_m.y.round()).collect();
    assert_eq!(east_m, [0.0, 20.0]);
    let problems = read(&format!("{ALOFT}copies = 600\n{ALOFT}copies = 600")).unwrap_err();
    assert!(problems.to_string().contains("at most 1000 in all"), "{problems}");
}

#[test]
fn two_pilots_who_meet_head_on_miss_each_other() {
    let mut run = Run::new(scenario(&format!(
        "rate_hz = 250\nwaypoints = [{{ name = 'N', north_m = 300, height_m = 30 }}, {{ name = 'S', north_m = -200, height_m = 30 }}]
        {ALOFT}pilot = {{ task = 'route', from = 'N' }}
        [[aircraft]]\nmodel = 'trainer'\nstart = {{ north_m = 120, height_m = 30, heading_deg = 180 }}
        pilot = {{ task = 'route', from = 'S' }}"
    )));
    let apart_m = (0..2500).map(|_| {
        run.step();
        let aircraft = now(&run).snapshot.aircraft;
        aircraft[0].position_ned_m.distance(aircraft[1].position_ned_m)
    });
    let nearest_m = apart_m.fold(f64::MAX, f64::min);
    assert!((2.5..15.0).contains(&nearest_m), "{nearest_m}");
}

#[test]
fn a_pilot_with_nothing_that_can_fly_just_comes_down() {
    let mut run = Run::new(scenario(
        "[models.brick]\nlike = 'trainer'\nparts.wing = false\n[[aircraft]]\nmodel = 'brick'
        start = { height_m = 10, speed_m_s = 10 }\npilot = { task = 'circuit' }",
    ));
    let events = fly_to(&mut run, 12.0);
    assert!(events.iter().all(|event| event.what != Happening::Diverged));
    assert!(now(&run).snapshot.aircraft[0].crashed);
}

#[test]
fn the_stock_circuit_is_still_being_flown_after_two_minutes() {
    let mut run = Run::new(stock("circuit"));
    assert_eq!(fly_to(&mut run, 130.0), []);
    assert!((now(&run).snapshot.aircraft[0].height_above_ground_m - 25.0).abs() < 3.0);
}

#[test]
fn sixteen_share_the_club_whole_and_to_the_same_bits_on_any_number_of_threads() {
    let mut run = Run::new(stock("club-16"));
    run.set_threads(NonZeroUsize::new(2).unwrap()).unwrap();
    fly_to(&mut run, 15.0);
    let mut alone = run.clone();
    alone.set_threads(NonZeroUsize::MIN).unwrap();
    [&mut run, &mut alone].into_iter().for_each(|run| _ = fly_to(run, 17.0));
    assert_eq!(StateHash::of(&now(&run)), StateHash::of(&now(&alone)));
    let aircraft = now(&run).snapshot.aircraft;
    assert_eq!(aircraft.iter().filter(|it| !it.on_ground && !it.damaged).count(), 16);
}

#[test]
fn the_swarm_has_three_hundred() {
    assert_eq!(stock("swarm-300").labels().len(), 300);
}

#[test]
fn an_aircraft_leaves_at_an_exit_and_a_reset_brings_it_back() {
    let mut run = Run::new(scenario(&format!(
        "waypoints = [{{ name = 'Out', north_m = 30, height_m = 30, exit = true }}]
        events = [{{ at_s = 4, kind = 'reset', aircraft = 'trainer' }}]\n{ALOFT}pilot = {{ task = 'route', from = 'Out' }}"
    )));
    for (time_s, is_away) in [(1.0, false), (3.9, true), (5.0, false)] {
        fly_to(&mut run, time_s);
        let frame = now(&run);
        assert_eq!((frame.snapshot.aircraft[0].away, frame.bodies.is_empty()), (is_away, is_away));
    }
}

#[test]
fn a_take_off_and_a_minute_of_circuits_in_gusts_go_alike_at_any_rate() {
    let track = |rate_hz: u32| {
        let mut circuit = stock("circuit");
        circuit.rate_hz = rate_hz.try_into().unwrap();
        let mut run = Run::new(circuit);
        Vec::from_iter((1..=60).map(|second| {
            fly_to(&mut run, second.into());
            now(&run).snapshot.aircraft[0].position_ned_m
        }))
    };
    let reference = track(2000);
    for rate_hz in [250, 500, 1000] {
        let worst_m = track(rate_hz).iter().zip(&reference).map(|(a, b)| a.distance(*b)).fold(0.0, f64::max);
        println!("At {rate_hz} Hz it is never more than {worst_m:.2} m from where it is at 2000 Hz");
        assert!(worst_m < 1.4, "{worst_m} m at {rate_hz} Hz is more than the trainer's span");
    }
}
