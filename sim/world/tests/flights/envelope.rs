//! Every stock aircraft trims, and flies within a tenth of its predicted envelope.
//! `--nocapture` prints both.

use std::sync::Arc;

use glam::{DQuat, DVec3};
use tipstall_airframe::Airframe;
use tipstall_flight::{Envelope, Reference, Trim};
use tipstall_protocol::{AircraftState, Function, GRAVITY_M_S2, Launch, Sticks};
use tipstall_store::{Document, Kind};

use crate::harness::{Flight, alpha_deg, fleet, mean, most, stock};
use crate::pilot::Pilot;

const RATE_HZ: u32 = 500;

/// With the throttle cut, as the predictions are.
fn dead_stick(sticks: Sticks) -> Sticks {
    sticks.set(Function::ThrottleCut, 1.0)
}

/// A cruising aircraft and a pilot who has the feel of it.
#[derive(Clone)]
struct Sortie {
    flight: Flight,
    pilot: Pilot,
}

impl Sortie {
    fn new(aircraft: &Document) -> Self {
        let mut flight = Flight::new(aircraft, &stock(Kind::Field, "flat"), Launch::Air, RATE_HZ);
        flight.hold(Sticks::idle()).for_s(0.001);
        Self { pilot: Pilot::new(&flight), flight }
    }

    fn trim(&self) -> &Trim {
        self.flight.world.trim(0).unwrap()
    }

    /// Flies for `settle_s`, and returns the states of `then_s` more.
    fn fly(
        mut self,
        (settle_s, then_s): (f64, f64),
        mut sticks: impl FnMut(&mut Pilot, &AircraftState) -> Sticks,
    ) -> Vec<AircraftState> {
        self.flight.fly(|now| sticks(&mut self.pilot, now)).for_s(settle_s);
        let states = self.flight.fly(|now| sticks(&mut self.pilot, now)).for_s(then_s);
        assert!(!self.flight.now().damaged && !self.flight.now().on_ground, "{:?}", self.flight.now());
        states
    }

    /// Holds an airspeed, and returns the rate of climb with any change of speed traded for height.
    fn climb_m_s(mut self, throttle: f64, speed_m_s: f64, expected_m_s: f64) -> f64 {
        self.pilot = self.pilot.expecting_pitch(libm::asin(expected_m_s / speed_m_s));
        let states = self.fly((8.0, 3.0), |pilot, now| {
            pilot.at_speed(now, 0.0, speed_m_s).throttle(throttle).set(Function::ThrottleCut, 1.0 - throttle)
        });
        let energy_m = |now: &AircraftState| {
            now.height_above_ground_m + now.airspeed_m_s * now.airspeed_m_s / (2.0 * GRAVITY_M_S2)
        };
        (energy_m(&states[states.len() - 1]) - energy_m(&states[0])) / 3.0
    }

    fn top_speed_m_s(self) -> f64 {
        let states = self.fly((12.0, 1.0), |pilot, now| pilot.at_height(now, 0.0, 100.0).throttle(1.0));
        mean(&states, |now| now.airspeed_m_s)
    }

    /// The elevator is eased back over 12 s. The stalling speed is the least airspeed over the root of the lift.
    fn stall_speed_m_s(mut self, levers: Sticks) -> f64 {
        let mut elevator = 0.0;
        let easing = self.flight.fly(|now| {
            elevator += (0.02 + 0.25 * elevator) / f64::from(RATE_HZ);
            let aileron = self.pilot.bank_and_pitch(now, 0.0, now.attitude.pitch_rad).aileron;
            dead_stick(levers.aileron(aileron).elevator(elevator))
        });
        1.0 / most_before_the_break(&easing.for_s(12.0)).sqrt()
    }

    /// Winds up a descending turn, with the elevator coming back and the bank holding the speed.
    fn turn_rate_rad_s(mut self) -> f64 {
        let (speed_m_s, mut elevator) = (self.trim().airspeed_m_s, 0.0);
        self.flight.fly(|now| dead_stick(self.pilot.at_speed(now, 0.7, speed_m_s))).for_s(4.0);
        elevator += self.flight.now().sticks.elevator;
        let winding_up = self.flight.fly(|now| {
            elevator += (0.04 + 0.25 * elevator.abs()) / f64::from(RATE_HZ);
            let carrying = libm::cos(now.attitude.pitch_rad) / lift_g(now).max(1.0);
            let bank_rad = libm::acos(carrying) + 0.15 * (speed_m_s - now.airspeed_m_s);
            dead_stick(
                self.pilot
                    .bank_and_pitch(now, bank_rad.clamp(0.2, 1.4), now.attitude.pitch_rad)
                    .elevator(elevator),
            )
        });
        let load_g = most_before_the_break(&winding_up.for_s(7.0)) * speed_m_s * speed_m_s;
        GRAVITY_M_S2 * (load_g * load_g - 1.0).sqrt() / speed_m_s
    }

    fn roll_rate_rad_s(mut self) -> f64 {
        let rolling = self.flight.cruise().aileron(1.0);
        most(&self.flight.hold(rolling).for_s(1.0), |now| now.rates_body_rad_s.x)
    }

    fn endurance_s(mut self) -> f64 {
        let (speed_m_s, mut throttle) = (self.trim().airspeed_m_s, self.flight.cruise().throttle);
        let cruising = self.flight.fly(|now| {
            let short_m_s = speed_m_s - now.airspeed_m_s;
            throttle += 0.05 * short_m_s / f64::from(RATE_HZ);
            self.pilot.at_height(now, 0.0, 100.0).throttle(throttle + 0.05 * short_m_s)
        });
        cruising.until(|now| now.power.low_voltage || now.power.engines_running.contains(&false), 600.0)
    }
}

fn lift_g(now: &AircraftState) -> f64 {
    -(DQuat::from_rotation_y(now.angle_of_attack_rad) * now.specific_force_body_m_s2).z / GRAVITY_M_S2
}

/// The most lift for the square of the airspeed, up to where that first falls away.
fn most_before_the_break(states: &[AircraftState]) -> f64 {
    let lift = |now: &AircraftState| lift_g(now) / (now.airspeed_m_s * now.airspeed_m_s);
    let (start, mut best) = (lift(&states[0]), 0.0_f64);
    let has_broken = |now: &AircraftState| {
        best = best.max(lift(now));
        best > 1.2 * start && alpha_deg(now) > 6.0 && lift(now) < 0.95 * best
    };
    most(&states[..states.iter().position(has_broken).unwrap_or(states.len())], lift)
}

/// Ballast at the neutral point needs no change of elevator at the same airspeed, so two
/// positions of it find that point.
fn static_margin(aircraft: &Document, trim: &Trim) -> f64 {
    let (mass, chord_m) = (trim.craft.mass(), Reference::of(trim.craft.airframe()).chord_m);
    let elevator = |ballast_kg: f64, margin: f64| {
        let place = mass.centre - DVec3::X * margin * chord_m;
        let ballast = format!(
            "[parts.lead]\nkind = 'ballast'\non = 'fuselage'\nhidden = true\nmass_kg = {ballast_kg}
            aft_m = {}\nup_m = {}\nlength_mm = 9\nwidth_mm = 9\nheight_mm = 9",
            -place.x, -place.z
        );
        let sortie = Sortie::new(&Document::new("ballasted", &format!("{}\n{ballast}", aircraft.text())));
        let trimmed = sortie.trim().sticks.elevator;
        let states =
            sortie.fly((16.0, 4.0), |pilot, now| dead_stick(pilot.at_speed(now, 0.0, trim.airspeed_m_s)));
        trimmed + mean(&states, |now| now.sticks.elevator)
    };
    let [light, forward, aft] =
        [(0.0005, 0.0), (0.05 * mass.kg, 0.0), (0.05 * mass.kg, 0.2)].map(|(kg, at)| elevator(kg, at));
    0.2 * (forward - light) / (forward - aft)
}

/// The same aircraft at the same weight, with about a minute's charge or fuel.
fn short_of_energy(aircraft: &Document, airframe: &Airframe) -> Document {
    let mut flight = Sortie::new(aircraft).flight;
    flight.hold(flight.cruise()).for_s(0.5);
    let minute_mah = (flight.now().power.current_a * 60.0 / 3.6).max(50.0);
    let shorten = |line: &str| match line.split_once(" = ") {
        Some(("capacity_ml", _)) => {
            format!("capacity_ml = 6\nmass_kg = {}", airframe.segments[airframe.tanks[0].segment].mass.kg)
        }
        Some(("capacity_mah", _)) => format!("capacity_mah = {minute_mah}\nc_rating = 200"),
        Some(("c_rating", _)) => String::new(),
        _ => line.to_owned(),
    };
    Document::new("short", &aircraft.text().lines().map(shorten).collect::<Vec<_>>().join("\n"))
}

fn compare(name: &str) -> Vec<String> {
    let aircraft = stock(Kind::Aircraft, name);
    let sortie = Sortie::new(&aircraft);
    let trim = sortie.trim();
    assert_eq!(trim.unbalanced.map(|why| why.to_string()), None, "{name}");
    let predicted = Envelope::predict(trim);
    assert!(predicted.warnings.is_empty(), "{name}: {:?}", predicted.warnings);

    let (glide_ratio, glide_m_s) = (predicted.glide_ratio.unwrap(), predicted.glide_speed_m_s.unwrap());
    let path = -glide_m_s / sortie.clone().climb_m_s(0.0, glide_m_s, -glide_m_s / glide_ratio);
    let mut pairs = vec![
        ("stall m/s", predicted.stall_speed_m_s.unwrap(), sortie.clone().stall_speed_m_s(Sticks::idle())),
        ("glide", glide_ratio, (path * path - 1.0).sqrt()),
        (
            "turn deg/s",
            predicted.turn_rate_rad_s.unwrap().to_degrees(),
            sortie.clone().turn_rate_rad_s().to_degrees(),
        ),
        (
            "roll deg/s",
            predicted.roll_rate_rad_s.unwrap().to_degrees(),
            sortie.clone().roll_rate_rad_s().to_degrees(),
        ),
        ("margin %", 100.0 * predicted.static_margin, 100.0 * static_margin(&aircraft, trim)),
    ];
    if !trim.craft.airframe().drives.is_empty() {
        let (climb_m_s, at_m_s) = (predicted.climb_m_s.unwrap(), predicted.climb_speed_m_s.unwrap());
        let short = short_of_energy(&aircraft, trim.craft.airframe());
        let endurance_s =
            Envelope::predict(&Trim::find(Arc::new(Airframe::read(&short).unwrap()))).endurance_s;
        pairs.extend([
            ("top m/s", predicted.top_speed_m_s.unwrap(), sortie.clone().top_speed_m_s()),
            ("climb m/s", climb_m_s, sortie.clone().climb_m_s(1.0, at_m_s, climb_m_s)),
            ("short endurance s", endurance_s.unwrap(), Sortie::new(&short).endurance_s()),
        ]);
    }
    let cells: Vec<String> =
        pairs.iter().map(|(what, said, flown)| format!("{what} {said:.1} {flown:.1}")).collect();
    println!("{name}, predicted and flown: {}", cells.join("; "));
    let is_close = |(_, said, flown): &(&str, f64, f64)| (said / flown - 1.0).abs() <= 0.1;
    pairs
        .iter()
        .zip(cells)
        .filter(|(pair, _)| !is_close(pair))
        .map(|(_, cell)| format!("{name}: {cell}"))
        .collect()
}

#[test]
fn every_stock_aircraft_trims_and_flies_within_a_tenth_of_its_predicted_envelope() {
    assert_eq!(fleet().iter().flat_map(|name| compare(name)).collect::<Vec<_>>(), Vec::<String>::new());
}

#[test]
fn flaps_lower_the_stalling_speed_and_brakes_steepen_the_glide_without_upsetting_the_trim() {
    for (name, lever) in [
        ("warbird", Function::Flaps),
        ("twin", Function::Flaps),
        ("thermal-glider", Function::Spoilers),
        ("slope-racer", Function::Spoilers),
        ("discus-glider", Function::Spoilers),
    ] {
        let sortie = Sortie::new(&stock(Kind::Aircraft, name));
        let (speed_m_s, sticks) = (sortie.trim().airspeed_m_s, Sticks::idle());
        let [clean, dirty] = [0.0, 1.0].map(|position| {
            let gliding = sortie
                .clone()
                .fly((9.0, 2.0), |pilot, now| pilot.at_speed(now, 0.0, speed_m_s).set(lever, position));
            let mut slowing = sortie.clone();
            slowing
                .flight
                .fly(|now| slowing.pilot.at_speed(now, 0.0, speed_m_s).set(lever, position))
                .for_s(5.0);
            let stall_m_s = slowing.stall_speed_m_s(sticks.set(lever, position));
            (
                mean(&gliding, |now| now.velocity_ned_m_s.z),
                mean(&gliding, |now| now.sticks.elevator),
                stall_m_s,
            )
        });
        println!("{name}: sink, elevator and stall go from {clean:.2?} to {dirty:.2?}");
        assert!((dirty.1 - clean.1).abs() < 0.2, "{name} needs another mix to its elevator");
        if lever == Function::Flaps {
            assert!(dirty.2 < 0.95 * clean.2 && dirty.0 > 1.1 * clean.0);
        } else {
            assert!(dirty.0 > 2.0 * clean.0);
        }
    }
}
