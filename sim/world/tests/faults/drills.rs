//! The presets, and failures at random, on every stock aircraft.

use tipstall_protocol::{Command, Drill, Fault, Happening, Launch, PilotInput, Sticks, WeatherChanges};
use tipstall_world::check_drill;

use crate::harness::{Flight, fleet};
use crate::{RATE_HZ, airframe, command};

#[test]
fn a_maiden_hides_one_mistake_from_the_start_and_each_flight_draws_afresh() {
    for aircraft in fleet() {
        let mut flight = Flight::of(&aircraft, Launch::Hand).with("dead-stick@5").with("maiden");
        flight.news_in(0.0);
        let mut kinds = Vec::new();
        for _ in 0..24 {
            let faults = &flight.now().faults;
            assert_eq!((faults.known.len(), faults.planned, faults.drill), (0, 1, Some(Drill::Maiden)));
            flight.command(Command::RevealFaults);
            kinds.push(flight.told().0);
            flight.command(Command::Reset);
        }
        let mistakes = [Fault::ReversedServo, Fault::TailHeavy, Fault::OutOfTrim];
        let is_fair =
            kinds.iter().all(|it| mistakes.contains(it)) && mistakes.iter().all(|it| kinds.contains(it));
        assert!(is_fair, "{aircraft}: {kinds:?}");
    }
}

#[test]
fn the_weathers_seed_decides_what_is_drawn() {
    let drawn = |seed| {
        let (mut flight, mut weather) = (Flight::aloft("trainer"), WeatherChanges::default());
        weather.seed = Some(seed);
        flight.command(Command::SetWeather(weather));
        flight.with("random").told()
    };
    assert!(drawn(1) == drawn(1) && (2..6).any(|seed| drawn(seed) != drawn(1)));
}

#[test]
fn in_the_other_drills_one_hidden_thing_fails_between_15_and_75_seconds_if_the_aircraft_has_it() {
    for (index, aircraft) in fleet().into_iter().enumerate() {
        let is_glider = airframe(&aircraft).drives.is_empty();
        assert_eq!(check_drill(&airframe(&aircraft), Drill::EngineOut).is_err(), is_glider);
        // A flight is long, so each powered aircraft has one of the two.
        let spec = if is_glider || index % 2 == 0 { "emergency" } else { "engine-out" };
        let mut flight = Flight::aloft(&aircraft).with(spec);
        flight.command(Command::SetLevelling { on: true });
        let (start_s, sticks) = (flight.time_s(), Sticks::idle().throttle(flight.cruise().throttle));
        let fault = (0..76 * RATE_HZ).find_map(|_| {
            assert!(flight.now().faults.known.is_empty() && flight.now().faults.planned == 1);
            flight.world.apply(0, &Command::RevealFaults);
            flight.tick(PilotInput::live(sticks));
            flight.world.events().iter().find_map(|event| match event.what {
                Happening::Failed { fault, .. } => Some(fault),
                _ => None,
            })
        });
        let after_s = flight.time_s() - start_s;
        assert!(fault.is_some() && (15.0..75.1).contains(&after_s), "{aircraft}: {fault:?} at {after_s}");
        assert!(spec == "emergency" || fault == Some(Fault::DeadStick));
    }
}

#[test]
fn only_what_an_aircraft_can_have_is_drawn_and_it_flies_on_soundly_with_all_of_it() {
    for aircraft in fleet() {
        let (built, mut flight) = (airframe(&aircraft), Flight::aloft(&aircraft));
        (0..40).for_each(|_| flight.command(command("random")));
        for kind in Fault::ALL {
            let can_have = match kind {
                Fault::DeadStick => !built.drives.is_empty(),
                Fault::WeakBattery => !built.drives.is_empty() && built.tanks.is_empty(),
                _ => true,
            };
            assert_eq!(flight.now().faults.known.contains(kind), can_have, "{aircraft}: {kind:?}");
        }
        flight.news_in(1.0);
        assert!(flight.now().resets == 0 && flight.now().airspeed_m_s < 40.0, "{aircraft}");
    }
}
