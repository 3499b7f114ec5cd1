//! A whole flight at the club field, as a student would fly it.

use std::f64::consts::{PI, TAU};

use tipstall_field::Field;
use tipstall_protocol::{AircraftState, Command, Launch, Sticks};
use tipstall_store::Kind;

use crate::harness::{Flight, steer, stock};

const CIRCUIT_HEIGHT_M: f64 = 25.0;

fn heading_error_deg(now: &AircraftState, heading_rad: f64) -> f64 {
    ((heading_rad - now.attitude.yaw_rad + PI).rem_euclid(TAU) - PI).to_degrees()
}

fn head_for(now: &AircraftState, heading_rad: f64, pitch_deg: f64) -> Sticks {
    steer(now, heading_error_deg(now, heading_rad).clamp(-30.0, 30.0), pitch_deg)
}

fn cruise(now: &AircraftState, heading_rad: f64) -> Sticks {
    head_for(now, heading_rad, (2.0 + CIRCUIT_HEIGHT_M - now.height_above_ground_m).clamp(-8.0, 12.0))
        .throttle(0.65)
}

fn fly_a_circuit(rate_hz: u32, autotrim: bool) {
    let club = stock(Kind::Field, "club");
    let strip = Field::read(&club).unwrap().strip;
    let mut flight = Flight::new(&stock(Kind::Aircraft, "trainer"), &club, Launch::Runway, rate_hz);
    flight.command(Command::SetAutotrim { on: autotrim });
    let place = |now: &AircraftState| strip.locate(now.position_ned_m);
    let centre_line = |now: &AircraftState| strip.heading_rad - (0.03 * place(now).y).clamp(-1.0, 1.0);
    let keep_straight =
        |now: &AircraftState| Sticks::idle().rudder(0.04 * heading_error_deg(now, centre_line(now)));
    let start_m = place(flight.now()).x;

    flight.hold(Sticks::idle()).for_s(0.5);
    flight.fly(|now| keep_straight(now).throttle(1.0)).until(|now| now.airspeed_m_s > 10.0, 5.0);
    let climb = |now: &AircraftState| head_for(now, strip.heading_rad, 15.0).throttle(1.0);
    flight.fly(climb).until(|now| now.height_above_ground_m > 0.5, 2.0);
    println!("take-off run: {:.0} m", place(flight.now()).x - start_m);
    flight.fly(climb).until(|now| now.height_above_ground_m > 20.0, 12.0);

    let [crosswind, downwind, base] = [1.0, 2.0, 3.0].map(|turns| strip.heading_rad - turns * PI / 2.0);
    flight.fly(|now| cruise(now, crosswind)).until(|now| place(now).y < -60.0, 15.0);
    flight.fly(|now| cruise(now, downwind)).until(|now| place(now).x < -190.0, 40.0);
    flight.fly(|now| cruise(now, base)).until(|now| place(now).y > -40.0, 15.0);

    let approach = |now: &AircraftState| {
        let above_slope_m = now.height_above_ground_m - (-45.0 - place(now).x) / 8.0;
        head_for(now, centre_line(now), (-1.0 - 2.0 * above_slope_m).clamp(-12.0, 6.0))
            .throttle(0.3 * (11.5 - now.airspeed_m_s))
    };
    flight.fly(approach).until(|now| now.height_above_ground_m < 1.2, 40.0);
    flight.fly(|now| head_for(now, centre_line(now), 8.0)).until(|now| now.on_ground, 8.0);
    let touchdown = flight.now().clone();
    flight.fly(keep_straight).until(|now| now.airspeed_m_s < 0.05, 20.0);

    println!(
        "touchdown at {:.1} m/s, sinking {:.1} m/s",
        touchdown.airspeed_m_s, touchdown.velocity_ned_m_s.z
    );
    let now = flight.now();
    assert!(
        strip.is_within(touchdown.position_ned_m, 0.0) && strip.is_within(now.position_ned_m, 0.0),
        "{touchdown:?} {now:?}"
    );
    assert!(!now.damaged && now.gear.iter().all(|wheel| wheel.load_n > 1.0), "{now:?}");
}

#[test]
fn the_trainer_takes_off_flies_a_circuit_and_lands_undamaged() {
    fly_a_circuit(1000, false);
}

#[test]
fn it_does_so_with_autotrim_on_and_at_the_slowest_and_fastest_tick_rates() {
    fly_a_circuit(1000, true);
    fly_a_circuit(250, false);
    fly_a_circuit(4000, false);
}
