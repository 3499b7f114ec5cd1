//! What pilots do with models, flown by the sticks with autotrim off. None of it is in the
//! physics by name. `--nocapture` prints the figures.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use glam::{DQuat, DVec3};
use tipstall_flight::Motion;
use tipstall_protocol::{AircraftState, Launch, Sticks};
use tipstall_store::Kind;

use crate::harness::{Flight, alpha_deg, bank_deg, mean, most, pitch_deg, stock};
use crate::pilot::Pilot;

const TICK_S: f64 = 0.001;

fn cruising(name: &str) -> (Flight, Pilot) {
    let mut flight =
        Flight::new(&stock(Kind::Aircraft, name), &stock(Kind::Field, "flat"), Launch::Air, 1000);
    flight.hold(Sticks::idle()).for_s(TICK_S);
    let pilot = Pilot::new(&flight);
    (flight, pilot)
}

/// Power off and holding height, until the wing is nearly out of lift.
fn near_the_stall(name: &str) -> (Flight, Pilot) {
    let (mut flight, mut pilot) = cruising(name);
    flight
        .fly(|now| pilot.bank_and_pitch(now, 0.0, 0.3).throttle(1.0))
        .until(|now| now.height_above_ground_m > 180.0, 40.0);
    flight.fly(|now| pilot.at_height(now, 0.0, 182.0)).until(|now| alpha_deg(now) > 9.0, 30.0);
    (flight, pilot)
}

/// Pulled to the vertical from cruise.
fn straight_up(name: &str) -> (Flight, Pilot) {
    let (mut flight, mut pilot) = cruising(name);
    flight
        .fly(|now| pilot.toward(now, upright(), DVec3::ZERO).throttle(0.8))
        .until(|now| pitch_deg(now) > 80.0, 4.0);
    (flight, pilot.firmer())
}

fn upright() -> DQuat {
    DQuat::from_rotation_y(FRAC_PI_2)
}

/// Leans against any drift, and works the throttle to stop the climb.
fn hover(pilot: &mut Pilot, now: &AircraftState, twist_rad: f64) -> Sticks {
    let lean = (-0.06 * now.velocity_ned_m_s.with_z(0.0)).clamp_length_max(0.25);
    let wanted = DQuat::from_rotation_arc(DVec3::NEG_Z, (lean - DVec3::Z).normalize()) * upright();
    let throttle = (0.58 + 0.15 * now.velocity_ned_m_s.z).max(0.4);
    pilot.toward(now, wanted * DQuat::from_rotation_x(twist_rad), DVec3::ZERO).throttle(throttle)
}

/// About the vertical, positive to the right.
fn turns(states: &[AircraftState]) -> f64 {
    states.iter().map(|now| (now.attitude.world_from_body * now.rates_body_rad_s).z).sum::<f64>() * TICK_S
        / TAU
}

fn is_flying(now: &AircraftState) -> bool {
    alpha_deg(now).abs() < 8.0 && now.rates_body_rad_s.length() < 1.0
}

/// Levels the wings and eases out of the dive.
fn pull_out(flight: &mut Flight, pilot: &Pilot) {
    let mut pilot = pilot.clone().with_sticks_released();
    let easing = |now: &AircraftState| {
        let sticks = pilot.bank_and_pitch(now, 0.0, now.attitude.pitch_rad + 0.05);
        sticks.elevator(if bank_deg(now).abs() < 45.0 { 0.04 * (7.0 - alpha_deg(now)) + 0.15 } else { 0.0 })
    };
    flight.fly(easing).until(|now| pitch_deg(now) > 0.0 && bank_deg(now).abs() < 20.0, 8.0);
    assert!(!flight.now().damaged && !flight.now().on_ground);
}

#[test]
fn the_warbird_drops_a_wing_at_the_stall_and_recovers_where_the_trainer_only_nods() {
    let stall = |name: &str| {
        let (mut flight, pilot) = near_the_stall(name);
        let (entry, mut sticks) = (flight.now().clone(), flight.now().sticks);
        let easing_back = flight.fly(|_| {
            sticks = sticks.elevator(sticks.elevator + 0.25 * TICK_S);
            sticks
        });
        let states = easing_back.for_s(3.0);
        let worst_deg = most(&states, |now| bank_deg(now).abs());
        assert!(most(&states, alpha_deg) > 13.0, "{name} did not stall");
        flight.hold(Sticks::idle()).until(is_flying, 3.0);
        pull_out(&mut flight, &pilot);
        println!(
            "{name}: {worst_deg:.0} degrees of bank, {:.0} m lost",
            entry.height_above_ground_m - flight.now().height_above_ground_m
        );
        worst_deg
    };
    assert!(stall("warbird") > 60.0);
    assert!(stall("trainer") < 30.0);
}

#[test]
fn the_aerobat_and_the_sport_model_spin_either_way_until_they_are_told_to_stop() {
    for (name, side) in [("sport", 1.0), ("sport", -1.0), ("aerobat", 1.0), ("aerobat", -1.0)] {
        let (mut flight, pilot) = near_the_stall(name);
        // All of a 3D model's elevator would only parachute it.
        let spin = Sticks::idle().elevator(if name == "aerobat" { 0.5 } else { 1.0 }).rudder(side);
        flight.hold(spin).for_s(3.0);
        let states = flight.hold(spin).for_s(4.0);
        let (alpha, sink_m_s) = (mean(&states, alpha_deg), mean(&states, |now| now.velocity_ned_m_s.z));
        println!("{name}: {:.1} turns in 4 s, at {alpha:.0} degrees and {sink_m_s:.1} m/s", turns(&states));
        // A spiral dive would be unstalled, and gaining speed.
        assert!(side * turns(&states) > 2.0 && alpha > 20.0);
        assert!((states[3999].airspeed_m_s / states[0].airspeed_m_s - 1.0).abs() < 0.15);

        let taken_s =
            flight.hold(Sticks::idle().rudder(-side)).until(|now| side * now.rates_body_rad_s.z < 0.2, 2.0)
                + flight.hold(Sticks::idle()).until(is_flying, 2.0);
        println!("  out in {taken_s:.1} s");
        pull_out(&mut flight, &pilot);
    }
}

#[test]
fn the_trainer_leaves_a_spin_hands_off() {
    let (mut flight, _) = near_the_stall("trainer");
    let states = flight.hold(Sticks::idle().elevator(1.0).rudder(-1.0)).for_s(5.0);
    println!("trainer: {:.1} turns, at {:.0} degrees", turns(&states), mean(&states[2000..], alpha_deg));
    assert!(turns(&states) < -1.5 && mean(&states[2000..], alpha_deg) > 15.0);
    assert!((states[4999].airspeed_m_s / states[3000].airspeed_m_s - 1.0).abs() < 0.15);
    flight.hold(Sticks::idle()).until(is_flying, 2.5);
    flight.hold(Sticks::idle()).until(|now| pitch_deg(now) > 0.0, 6.0);
    assert!(!flight.now().damaged);
}

#[test]
fn the_aerobat_snaps_and_stops_when_the_sticks_are_centred() {
    let roll = |pop: Sticks, then: Sticks| {
        let (mut flight, mut pilot) = cruising("aerobat");
        flight
            .fly(|now| pilot.at_height(now, 0.0, 100.0).throttle(0.8))
            .until(|now| now.airspeed_m_s > 20.0, 8.0);
        let states = [flight.hold(pop).for_s(0.15), flight.hold(then).for_s(0.85)].concat();
        let rolled_deg = -states.iter().map(|now| now.rates_body_rad_s.x * TICK_S).sum::<f64>().to_degrees();
        flight.hold(Sticks::idle().throttle(0.5)).until(is_flying, 1.0);
        assert!(!flight.now().damaged);
        println!(
            "{rolled_deg:.0} degrees of roll in 1 s, at {:.0} degrees of attack",
            mean(&states, alpha_deg)
        );
        (rolled_deg, mean(&states, alpha_deg))
    };
    let snap = |aileron: f64, [pop, unloaded]: [f64; 2]| {
        let sticks = Sticks::idle().throttle(0.5).aileron(aileron).rudder(-1.0);
        roll(sticks.elevator(pop), sticks.elevator(unloaded))
    };
    let (rolled_deg, alpha) = snap(-0.4, [0.6, 0.3]);
    assert!(rolled_deg > 400.0 && alpha > 18.0);
    // It is the stall that rolls it: most of that is there with no aileron at all.
    let (rolled_deg, alpha) = snap(0.0, [0.6, 0.15]);
    assert!(rolled_deg > 200.0 && alpha > 18.0);
}

#[test]
fn the_3d_models_hover_on_their_controls_and_torque_roll_without_the_ailerons() {
    for name in ["aerobat", "foamie"] {
        let (mut flight, mut pilot) = straight_up(name);
        flight.fly(|now| hover(&mut pilot, now, 0.0)).for_s(8.0);
        let states = flight.fly(|now| hover(&mut pilot, now, 0.0)).for_s(6.0);
        let (throttle, aileron) =
            (mean(&states, |now| now.sticks.throttle), mean(&states, |now| now.sticks.aileron));
        println!("{name} hovers on {:.0}% throttle and {:.0}% aileron", 100.0 * throttle, 100.0 * aileron);
        assert!(most(&states, |now| now.airspeed_m_s) < 1.0 && most(&states, |now| -pitch_deg(now)) < -80.0);
        assert!(aileron > 0.05 && turns(&states).abs() < 0.1);

        let following = |now: &AircraftState| {
            let right = now.attitude.world_from_body * DVec3::Y;
            hover(&mut pilot, now, libm::atan2(right.x, right.y)).aileron(0.0)
        };
        let states = flight.fly(following).for_s(6.0);
        println!("  and torque-rolls {:.1} turns in 6 s", turns(&states));
        // Rolling left with the nose up is turning right, seen from above.
        assert!(turns(&states) > 1.0 && most(&states, |now| -pitch_deg(now)) < -65.0);
    }
}

#[test]
fn the_trainer_cannot_hover() {
    let (mut flight, mut pilot) = cruising("trainer");
    flight.fly(|now| pilot.at_height(now, 0.0, 100.0).throttle(1.0)).for_s(5.0);
    flight
        .fly(|now| pilot.toward(now, upright(), DVec3::ZERO).throttle(1.0))
        .until(|now| pitch_deg(now) > 80.0, 4.0);
    // It has less thrust than weight, so it stops and falls back.
    flight
        .fly(|now| hover(&mut pilot, now, 0.0).throttle(1.0))
        .until(|now| now.velocity_ned_m_s.z > 2.0, 20.0);
}

/// Flies north on its side or its back, holding height with the nose. Returns the last 6 s.
fn hold_height_rolled(name: &str, bank_rad: f64, throttle: f64) -> Vec<AircraftState> {
    let (mut flight, mut pilot) = cruising(name);
    flight.fly(|now| pilot.at_height(now, 0.0, 100.0).throttle(throttle)).for_s(3.0);
    let mut pitch_rad = 0.1;
    let mut rolled = |now: &AircraftState| {
        pitch_rad += 0.04 * now.velocity_ned_m_s.z * TICK_S;
        let nose_up = DQuat::from_rotation_y(pitch_rad + 0.04 * now.velocity_ned_m_s.z);
        pilot.toward(now, nose_up * DQuat::from_rotation_x(bank_rad), DVec3::ZERO).throttle(throttle)
    };
    flight.fly(&mut rolled).for_s(10.0);
    flight.fly(rolled).for_s(6.0)
}

#[test]
fn the_aerobat_holds_knife_edge_on_top_rudder() {
    for side in [1.0, -1.0] {
        let states = hold_height_rolled("aerobat", side * FRAC_PI_2, 0.75);
        let (rudder, slip_deg) =
            (mean(&states, |now| now.sticks.rudder), mean(&states, |now| now.sideslip_rad.to_degrees()));
        println!(
            "knife-edge: {:.0}% rudder, {slip_deg:.0} degrees, {:.1} m/s",
            100.0 * rudder,
            states[0].airspeed_m_s
        );
        assert!(most(&states, |now| now.velocity_ned_m_s.z.abs()) < 0.5 && side * rudder < -0.1);
        assert!(most(&states, |now| (side * bank_deg(now) - 90.0).abs()) < 5.0);
    }
}

#[test]
fn the_sport_model_flies_inverted_on_down_elevator() {
    let states = hold_height_rolled("sport", PI - 0.01, 0.6);
    println!(
        "inverted: {:.0}% elevator at {:.1} m/s",
        100.0 * mean(&states, |now| now.sticks.elevator),
        states[0].airspeed_m_s
    );
    assert!(
        most(&states, |now| now.velocity_ned_m_s.z.abs()) < 0.5
            && most(&states, |now| -bank_deg(now).abs()) < -170.0
    );
    assert!(most(&states, |now| now.sticks.elevator) < -0.1 && most(&states, alpha_deg) < 0.0);
}

#[test]
fn the_aerobat_slides_on_its_tail_and_then_flops_to_a_dive() {
    let (mut flight, mut pilot) = straight_up("aerobat");
    flight.fly(|now| pilot.toward(now, upright(), DVec3::ZERO).throttle(0.8)).for_s(3.0);
    flight
        .fly(|now| pilot.toward(now, upright(), DVec3::ZERO))
        .until(|now| now.velocity_ned_m_s.z > 0.0, 4.0);
    let states = flight.hold(Sticks::idle()).for_s(3.5);
    let backward_m_s =
        most(&states, |now| -(now.attitude.world_from_body.inverse() * now.velocity_ned_m_s).x);
    println!("tail slide: {backward_m_s:.1} m/s backward");
    assert!(backward_m_s > 3.0 && most(&states, |now| -pitch_deg(now)) > 70.0);
    flight.hold(Sticks::idle()).until(is_flying, 1.0);
}

#[test]
fn aileron_alone_first_yaws_a_glider_the_wrong_way_and_differential_helps() {
    let swing_deg = |text: &str| {
        let (aircraft, field) = (tipstall_store::Document::new("glider", text), stock(Kind::Field, "flat"));
        let mut flight = Flight::new(&aircraft, &field, Launch::Air, 1000);
        let heading_rad = flight.now().attitude.yaw_rad;
        let states = flight.hold(Sticks::idle().aileron(0.6)).for_s(0.6);
        let swing_deg = most(&states, |now| (heading_rad - now.attitude.yaw_rad).to_degrees());
        println!("adverse yaw: {swing_deg:.1} degrees by {:.0} of bank", bank_deg(flight.now()));
        assert!(bank_deg(flight.now()) > 20.0);
        swing_deg
    };
    let racer = stock(Kind::Aircraft, "slope-racer");
    let (with, without) =
        (swing_deg(racer.text()), swing_deg(&racer.text().replace("differential_percent = 35, ", "")));
    assert!(with > 1.0 && without > 1.5 * with);
}

#[test]
fn a_glider_floats_farther_just_off_the_grass_than_it_does_higher_up() {
    let float_m = |height_m: f64| {
        let (mut flight, mut pilot) = cruising("slope-racer");
        let trimmed = flight.world.trim(0).unwrap().motion;
        let (datum_ned_m, velocity_body_m_s) = (DVec3::NEG_Z * height_m, DVec3::X * 19.0);
        flight.world.start_from(
            0,
            Motion { datum_ned_m, velocity_body_m_s, world_from_body: DQuat::IDENTITY, ..trimmed },
        );
        flight.hold(Sticks::idle()).for_s(TICK_S);
        let level = |pilot: &mut Pilot, now: &AircraftState| pilot.at_height(now, 0.0, height_m);
        flight.fly(|now| level(&mut pilot, now)).until(|now| now.airspeed_m_s < 14.0, 30.0);
        let start = flight.now().clone();
        flight.fly(|now| level(&mut pilot, now)).until(|now| now.airspeed_m_s < 10.0 || now.on_ground, 30.0);
        assert!(
            !flight.now().on_ground && (start.height_above_ground_m - height_m).abs() < 0.15,
            "{start:?}"
        );
        flight.now().position_ned_m.distance(start.position_ned_m)
    };
    let (low_m, high_m) = (float_m(0.3), float_m(10.0));
    println!("float: {low_m:.0} m at 0.3 m, and {high_m:.0} m at 10 m");
    assert!(low_m > 1.1 * high_m);
}
