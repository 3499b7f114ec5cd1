//! Flying, and standing, in moving air.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::DVec2;
use tipstall_field::Field;
use tipstall_protocol::{AircraftState, Launch, Sticks};
use tipstall_store::Kind;

use crate::harness::{Flight, fleet, mean, most, stock};
use crate::pilot::{Pilot, bank_for_track};

fn field(name: &str) -> Field {
    Field::read(&stock(Kind::Field, name)).unwrap()
}

fn windy(speed_m_s: f64, from_rad: f64) -> Field {
    let mut flat = field("flat");
    flat.set_wind(speed_m_s, from_rad).unwrap();
    flat
}

fn start(aircraft: &str, field: Field, launch: Launch, rate_hz: u32) -> Flight {
    let mut flight = Flight::at(&stock(Kind::Aircraft, aircraft), field, Some(launch), rate_hz);
    flight.hold(Sticks::idle()).for_s(0.001);
    flight
}

/// One who learned the model on a calm day.
fn pilot_of(aircraft: &str) -> Pilot {
    Pilot::new(&start(aircraft, field("flat"), Launch::Air, 500))
}

#[test]
fn the_trainer_crabs_down_a_gusty_crosswind_kicks_straight_and_lands_on_the_strip() {
    for side in [1.0, -1.0] {
        let (mut flight, mut pilot) =
            (start("trainer", windy(3.5, side * FRAC_PI_2), Launch::Final, 500), pilot_of("trainer"));
        let strip = field("flat").strip;
        let heading_rad = if flight.now().velocity_ned_m_s.x > 0.0 { 0.0 } else { TAU / 2.0 };
        let ahead = DVec2::from_angle(heading_rad);
        let bank = |now: &AircraftState| {
            bank_for_track(now, heading_rad - 0.06 * ahead.x * now.position_ned_m.y, 0.35)
        };
        let nose_off_rad = |now: &AircraftState| ahead.angle_to(DVec2::from_angle(now.attitude.yaw_rad));

        let approach = flight.fly(|now| pilot.at_speed(now, bank(now), 12.0).throttle(0.2)).for_s(3.0);
        let crab_deg = mean(&approach, nose_off_rad).to_degrees();
        flight
            .fly(|now| pilot.at_speed(now, bank(now), 12.0).throttle(0.2))
            .until(|now| now.height_above_ground_m < 1.0, 20.0);
        let flare = |now: &AircraftState| {
            pilot.bank_and_pitch(now, 0.5 * bank(now), 0.07).rudder(-3.0 * nose_off_rad(now))
        };
        flight.fly(flare).until(|now| now.on_ground, 8.0);
        let touchdown = flight.now().clone();
        let roll_out = |now: &AircraftState| {
            Sticks::idle().rudder(-2.0 * nose_off_rad(now)).aileron(0.5 * side * ahead.x).elevator(-0.3)
        };
        flight.fly(roll_out).until(|now| now.velocity_ned_m_s.length() < 0.1, 20.0);

        println!(
            "crosswind: crabbed {crab_deg:.0} degrees, touched at {:.0}",
            nose_off_rad(&touchdown).to_degrees()
        );
        assert!(
            side * ahead.x * crab_deg > 12.0
                && nose_off_rad(&touchdown).to_degrees().abs() < crab_deg.abs() * 0.7
        );
        let now = flight.now();
        assert!(
            strip.is_within(touchdown.position_ned_m, 0.0) && strip.is_within(now.position_ned_m, 0.0),
            "{now:?}"
        );
        assert!(!now.damaged && now.gear.iter().all(|wheel| wheel.load_n > 0.0), "{now:?}");
    }
}

#[test]
fn the_thermal_glider_climbs_in_a_thermal_and_sinks_on_the_same_circles_without_one() {
    let gain_m = |air: Field| {
        let (day, mut pilot) = (field("thermal"), pilot_of("thermal-glider"));
        let mut flight = start("thermal-glider", air, Launch::Air, 500);
        let near = day
            .thermals_near(flight.now().position_ned_m, 400.0, 0.0)
            .filter(|thermal| thermal.remaining_s > 150.0);
        let distance_m =
            |thermal: &tipstall_field::Thermal| thermal.centre_ned_m.distance(flight.now().position_ned_m);
        let thermal = near
            .filter(|thermal| thermal.lift_m_s > 1.5)
            .min_by(|a, b| distance_m(a).total_cmp(&distance_m(b)))
            .unwrap();
        let mut core = thermal.centre_ned_m.truncate();
        let mut circle = |now: &AircraftState| {
            core += thermal.drift_ned_m_s.truncate() * 0.002;
            let to_core = core - now.position_ned_m.truncate();
            // Straight at the core from afar, and round it to the right at 15 m.
            let track_rad = to_core.to_angle() - FRAC_PI_2 * (15.0 / to_core.length()).min(1.4);
            let turning_rad = 0.35 * (15.0 / to_core.length()).min(1.0);
            pilot.at_speed(now, turning_rad + bank_for_track(now, track_rad, 0.3), 7.5)
        };
        flight.fly(&mut circle).for_s(50.0);
        let states = flight.fly(circle).for_s(60.0);
        flight.now().height_above_ground_m - states[0].height_above_ground_m
    };
    let (rising_m, calm_m) = (gain_m(field("thermal")), gain_m(field("flat")));
    println!("thermal: {rising_m:+.0} m in a minute, and {calm_m:+.0} m in calm air");
    assert!(rising_m > 40.0 && calm_m < -20.0);
}

#[test]
fn the_slope_racer_stays_up_along_the_ridge_only_while_the_wind_blows() {
    let height_m = |slope: Field, seconds: f64| {
        let (mut flight, mut pilot) =
            (start("slope-racer", slope, Launch::Hand, 500), pilot_of("slope-racer"));
        let (launch, mut eastward) = (flight.now().position_ned_m, 1.0_f64);
        // Beats along the face, always turning away from the hill.
        let beat = |now: &AircraftState| {
            let from_launch = now.position_ned_m - launch;
            if eastward * from_launch.y > 90.0 {
                eastward = -eastward;
            }
            let track_rad = eastward * (FRAC_PI_2 + 0.03 * (from_launch.x - 45.0)).clamp(0.0, 1.9);
            let off_rad = track_rad - now.velocity_ned_m_s.truncate().to_angle();
            // Straight out from the hand, until it is clear of the brow.
            let bank_rad = if from_launch.x < 20.0 { -now.attitude.yaw_rad } else { off_rad };
            pilot.at_speed(now, bank_rad.clamp(-0.6, 0.6), 15.0).throttle(1.0)
        };
        let states = flight.fly(beat).for_s(seconds);
        assert!(
            states.iter().all(|now| !now.on_ground)
                && most(&states, |now| now.position_ned_m.y - launch.y) > 60.0
        );
        launch.z - flight.now().position_ned_m.z
    };
    let mut calm = field("slope");
    calm.set_wind(0.0, 0.0).unwrap();
    let (soaring_m, sinking_m) = (height_m(field("slope"), 120.0), height_m(calm, 14.0));
    println!("slope: {soaring_m:+.0} m after two minutes, and {sinking_m:+.0} m after 14 s with no wind");
    assert!(soaring_m > 10.0 && sinking_m < -10.0);
}

/// Its minute on the grass in each of eight winds, once it has come to rest.
fn parked(name: &str, wind_m_s: f64) -> impl Iterator<Item = Vec<AircraftState>> {
    // The wind gets up afterwards, or a runway start would face into it.
    let set_down = start(name, field("flat"), Launch::Runway, 250);
    (0..8).map(move |point| {
        let mut flight = set_down.clone();
        flight.world.set_wind(wind_m_s, TAU * f64::from(point) / 8.0).unwrap();
        flight.hold(Sticks::idle()).for_s(4.0);
        flight.hold(Sticks::idle()).for_s(60.0)
    })
}

fn moved_m(states: &[AircraftState]) -> f64 {
    most(states, |now| now.position_ned_m.distance(states[0].position_ned_m))
}

#[test]
fn no_outdoor_model_creeps_or_jitters_when_parked_in_a_breeze_from_any_side() {
    let (mut farthest_m, mut fastest_deg_s) = (0.0_f64, 0.0_f64);
    for name in fleet().iter().filter(|name| *name != "foamie") {
        for states in parked(name, 2.0) {
            farthest_m = farthest_m.max(moved_m(&states));
            fastest_deg_s =
                fastest_deg_s.max(most(&states, |now| now.rates_body_rad_s.length().to_degrees()));
            assert!(
                farthest_m < 0.001 && fastest_deg_s < 1.0,
                "{name}: {farthest_m} m, {fastest_deg_s} deg/s"
            );
            assert!(states.iter().all(|now| !now.damaged));
        }
    }
    println!("parked: at most {:.2} mm and {fastest_deg_s:.2} deg/s", 1e3 * farthest_m);
}

#[test]
fn a_strong_wind_shifts_the_park_flyer_but_not_the_warbird() {
    assert!(parked("park-flyer", 8.0).any(|states| moved_m(&states) > 0.1));
    assert!(parked("warbird", 8.0).all(|states| moved_m(&states) < 0.01));
}
