//! Flying it again, and going back.

use tipstall_protocol::{Command, Happening, Holder, Launch, NamedText, Sticks, WeatherChanges};
use tipstall_scenario::{Scenario, StateHash};
use tipstall_sortie::{Change, Sortie};
use tipstall_store::{Kind, Library};

use crate::rig::{Outing, cruise, opened};

/// Thumbs that never rest, on an 11-bit radio whose four sticks all jitter by a count or two at every tick.
fn restless(tick: u64, mut chance: u64) -> Sticks {
    let mut stick = |period_s: f64, reach: f64, about: f64| {
        chance = chance.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        let wanted = about + reach * libm::sin(tick as f64 / 1000.0 * std::f64::consts::TAU / period_s);
        ((wanted * 1023.5).round() + (chance >> 62) as f64) / 1023.5
    };
    let sticks = Sticks::idle().aileron(stick(3.1, 0.3, 0.3)).elevator(stick(2.3, 0.2, 0.2));
    sticks.throttle(stick(7.0, 0.2, 0.6)).rudder(stick(5.0, 0.2, 0.0))
}

#[test]
fn ten_minutes_with_a_break_a_rewind_and_a_hand_over_take_under_ten_megabytes_and_repeat_to_the_bit() {
    let mut outing = Outing::new(Launch::Air, 1000);
    outing.dive_until_broken();
    outing.rewind(60.0);
    outing.step(Sticks::idle());
    outing.command(Command::SetLevelling { on: true });
    outing.tell(Happening::HandedOver { to: Holder::Student });
    let mut aloft = 0;
    for tick in 0..600_000_u64 {
        if tick % 200_000 == 199_999 {
            outing.command(Command::Reset);
        }
        outing.step(restless(
            tick,
            tick.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29).wrapping_mul(tick | 1),
        ));
        aloft += u64::from(!outing.ours().on_ground);
    }
    assert!(aloft > 570_000, "a parked model would be easy to pack: {aloft}");
    let (hash, bytes) = (StateHash::of(&outing.frame).to_string(), outing.finish());
    println!("{} bytes", bytes.len());
    assert!(bytes.len() < 10_000_000, "{} bytes", bytes.len());

    let mut recording = opened(&bytes);
    let marks: Vec<&str> = recording.marks().iter().map(|(_, words)| words.as_str()).collect();
    assert_eq!(marks[1..], ["rewound 60.0 s", "the student has control"]);
    let outcome = recording.verify(drop).unwrap();
    assert!(outcome.ticks > 600_000);
    assert_eq!((outcome.first_difference, outcome.state_hash), (None, hash));
}

#[test]
fn one_wrong_input_is_found_at_its_very_tick() {
    let mut outing = Outing::new(Launch::Air, 1000);
    outing.hold(cruise(), 1.233);
    outing.step_misrecorded(cruise(), cruise().elevator(1.0 / 65_536.0));
    outing.hold(cruise(), 1.0);
    let first = opened(&outing.finish()).verify(drop).unwrap().first_difference.unwrap();
    assert_eq!((first.tick, first.at_s), (1235, 1.235));
}

#[test]
fn a_rewind_through_a_crash_flies_on_in_the_same_air_with_the_present_settings() {
    let (mut straight, mut crashed) = (Outing::new(Launch::Air, 250), Outing::new(Launch::Air, 250));
    straight.hold(cruise(), 4.996);
    crashed.hold(cruise(), 4.996);
    assert_eq!(crashed.sortie.age(), 1250);
    crashed.dive_until_broken();
    crashed.hold(cruise(), 2.0);
    crashed.command(Command::SetForgiving { on: true });
    crashed.change(Change::Rewind(1300));

    straight.command(Command::SetForgiving { on: true });
    assert!(crashed.frame == straight.frame && !crashed.ours().damaged);
    [&mut straight, &mut crashed].into_iter().for_each(|outing| outing.hold(cruise().aileron(0.1), 3.0));
    assert!(crashed.frame == straight.frame);
}

#[test]
fn a_rewind_reaches_a_minute_and_no_farther_and_not_past_a_change_of_weather() {
    let mut outing = Outing::new(Launch::Runway, 250);
    outing.hold(Sticks::idle(), 70.0);
    outing.change(Change::Rewind(0));
    assert_eq!(outing.frame.snapshot.time_s, 10.0);

    outing.hold(Sticks::idle(), 2.0);
    outing.command(Command::SetWeather(WeatherChanges::default()));
    outing.hold(Sticks::idle(), 2.0);
    outing.change(Change::Rewind(0));
    assert_eq!(outing.frame.snapshot.time_s, 12.0);
}

#[test]
fn tuning_weather_and_a_pause_are_flown_again_too() {
    let mut outing = Outing::new(Launch::Air, 250);
    outing.hold(cruise(), 1.0);
    let text = Library::stock().find(Kind::Aircraft, "sport").unwrap().text().to_owned();
    outing.change(Change::Refit(NamedText { name: "tuned".to_owned(), text }));
    outing.command(Command::Pause);
    outing.hold(Sticks::idle(), 0.1);
    let mut weather = WeatherChanges::default();
    weather.wind_m_s = Some(0.1 + 0.2);
    outing.command(Command::SetWeather(weather));
    outing.command(Command::Resume);
    outing.hold(cruise(), 1.0);
    let outcome = opened(&outing.finish()).verify(drop).unwrap();
    assert_eq!((outcome.ticks, outcome.first_difference), (501, None));
}

#[test]
fn every_stock_scenario_that_can_be_watched_is_built_again_from_its_recording_alone() {
    let library = Library::stock();
    for name in library.names(Kind::Scenario) {
        let scenario = Scenario::read(&library.find(Kind::Scenario, &name).unwrap(), &library).unwrap();
        let welcome = scenario.welcome();
        if welcome.aircraft.len() <= 32 {
            let mut outing = Outing::of(Sortie::of_scenario(scenario, WeatherChanges::default()), welcome);
            outing.hold(cruise(), 0.3);
            outing.command(Command::Reset);
            outing.hold(cruise(), 0.1);
            assert_eq!(opened(&outing.finish()).verify(drop).unwrap().first_difference, None, "{name}");
        }
    }
}
