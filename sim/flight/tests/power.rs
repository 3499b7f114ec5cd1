//! Motors, engines, propellers and fans on a test stand.
#![cfg(test)]

use std::sync::Arc;

use glam::DVec3;
use tipstall_airframe::{Airframe, Family, Propeller};
use tipstall_flight::{Craft, Motion, Surroundings, Wrench, propeller_curve};
use tipstall_protocol::{AircraftState, Channels, PowerState};
use tipstall_store::Document;

const INCH_M: f64 = 0.0254;
/// Hidden and heavy, so that the air has nothing else to push on.
const BOX: &str = "hidden = true, length_m = 0.5, width_m = 0.5, height_m = 0.5, mass_kg = 5";
const MOTOR: &str = "kind = 'motor', on = 'stand', diameter_mm = 35, length_mm = 36, kv_rpm_v = 900, resistance_mohm = 60, no_load_a = 0.8";
const PROPELLER: &str = "kind = 'propeller', on = 'motor', diameter_in = 10, pitch_in = 6";

struct Stand {
    craft: Craft,
    channels: Channels,
    motion: Motion,
    dt: f64,
    load: Wrench,
}

fn read(parts: &str) -> Result<Airframe, String> {
    let text = format!("format = 1\nname = 'Stand'\n[parts]\nstand = {{ kind = 'ballast', {BOX} }}\n{parts}");
    Airframe::read(&Document::new("stand", &text)).map_err(|problems| problems.to_string())
}

fn battery(name: &str, keys: &str) -> String {
    format!("{name} = {{ kind = 'battery', on = 'stand', {BOX}, {keys} }}\n")
}

impl Stand {
    fn new(parts: &str) -> Self {
        let craft = Craft::new(Arc::new(read(parts).unwrap()));
        Self {
            craft,
            channels: Channels::default(),
            motion: Motion::default(),
            dt: 0.002,
            load: Wrench::default(),
        }
    }

    fn electric(motor: &str, propeller: &str) -> Self {
        let pack = battery("pack", "cells = 3, capacity_mah = 2200");
        Self::new(&format!("{pack}motor = {{ {MOTOR}{motor} }}\npropeller = {{ {PROPELLER}{propeller} }}"))
    }

    fn glow(engine: &str) -> Self {
        Self::new(&format!(
            "{}tank = {{ kind = 'tank', on = 'stand', capacity_ml = 30 }}
            engine = {{ kind = 'engine', on = 'stand', displacement_cu_in = 0.46{engine} }}
            propeller = {{ kind = 'propeller', on = 'engine', diameter_in = 11, pitch_in = 6, family = 'sport' }}",
            battery("receiver", "cells = 2, capacity_mah = 800")
        ))
    }

    fn fan(kv: u32) -> Self {
        Self::new(&format!(
            "{}motor = {{ kind = 'motor', on = 'stand', diameter_mm = 28, length_mm = 42, kv_rpm_v = {kv}, resistance_mohm = 22, no_load_a = 2.5 }}
            fan = {{ kind = 'fan', on = 'motor', diameter_mm = 70, blades = 12 }}",
            battery("pack", "cells = 4, capacity_mah = 3300, c_rating = 40")
        ))
    }

    fn moving(&mut self, velocity_body_m_s: DVec3) -> &mut Self {
        self.motion.velocity_body_m_s = velocity_body_m_s;
        self
    }

    fn run(&mut self, throttle: f64, seconds: f64) -> PowerState {
        self.channels.throttle = throttle;
        for _ in 0..(seconds / self.dt).round() as u32 {
            self.load = self.craft.step(&self.channels, &self.motion, &Surroundings::aloft(), self.dt);
        }
        let mut state = AircraftState::default();
        self.craft.describe(&mut state);
        state.power
    }

    fn rpm(&mut self, throttle: f64, seconds: f64) -> f64 {
        self.run(throttle, seconds).propellers_rpm[0]
    }

    /// How many whole seconds pass before `is_done`.
    fn seconds_until(&mut self, throttle: f64, is_done: impl Fn(&PowerState) -> bool) -> f64 {
        f64::from((1..2000).find(|_| is_done(&self.run(throttle, 1.0))).unwrap())
    }
}

/// Figures from the UIUC Propeller Database (Brandt, Deters, Ananda, Dantsker and Selig), at
/// advance ratios of 0, 0.2, 0.4 and 0.6.
#[test]
fn each_family_is_near_the_wind_tunnel() {
    for (family, diameter, pitch, rpm, thrust, power) in [
        (
            "thin-electric",
            10.0,
            7.0,
            6300.0,
            [0.1134, 0.1043, 0.0859, 0.0437],
            [0.0511, 0.0534, 0.0535, 0.0372],
        ),
        (
            "thin-electric",
            14.0,
            7.0,
            6000.0,
            [0.0967, 0.0856, 0.0471, 0.0037],
            [0.0299, 0.033, 0.0262, 0.0089],
        ),
        ("slow-flyer", 8.0, 3.8, 7000.0, [0.1142, 0.0897, 0.0578, 0.0128], [0.0481, 0.0445, 0.0374, 0.0245]),
        ("sport", 10.0, 6.0, 6300.0, [0.1153, 0.1039, 0.0819, 0.0395], [0.0497, 0.0515, 0.0515, 0.035]),
        ("sport", 7.0, 6.0, 7000.0, [0.0953, 0.0901, 0.0839, 0.0594], [0.0723, 0.0677, 0.0676, 0.0589]),
    ] {
        let propeller = Propeller::new(diameter * INCH_M, pitch * INCH_M, family.parse().unwrap()).unwrap();
        let curve = propeller_curve(&propeller, rpm).unwrap();
        let (mut thrust_error, mut power_error) = (0.0, 0.0);
        for (index, j) in [0.0, 0.2, 0.4, 0.6].into_iter().enumerate() {
            let ours = curve.iter().find(|point| point.j == j).unwrap();
            thrust_error += (ours.ct - thrust[index]).abs() / thrust[0] / 4.0;
            power_error += (ours.cp - power[index]).abs() / power[0] / 4.0;
        }
        println!("{family} {diameter}x{pitch}: thrust {thrust_error:.3}, power {power_error:.3}");
        assert!(thrust_error < 0.08 && power_error < 0.1);
        assert!(curve.last().unwrap().ct < 0.0);
        assert!(curve.iter().all(|point| point.ct <= 0.0 || point.ct * point.j < 0.85 * point.cp));
    }
}

#[test]
fn a_propeller_that_cannot_be_is_refused_with_its_range() {
    assert!(
        Propeller::new(2.54, 0.1, Family::Sport)
            .unwrap_err()
            .contains("100 inches is out of range: use 2 to 40")
    );
    assert!(Propeller::new(0.25, f64::NAN, Family::Sport).unwrap_err().contains("pitch"));
    assert!("scale".parse::<Family>().unwrap_err().contains("thin-electric, slow-flyer, sport"));
    let propeller = Propeller::new(0.25, 0.15, Family::Sport).unwrap();
    assert!(propeller_curve(&propeller, 0.0).unwrap_err().contains("500 to 60000"));
}

#[test]
fn nose_up_a_clockwise_propeller_rolls_left_yaws_left_and_lifts() {
    for (rotation, sense) in [("clockwise", 1.0), ("anticlockwise", -1.0)] {
        let mut stand = Stand::electric("", &format!(", rotation = '{rotation}'"));
        stand.moving(DVec3::new(12.0, 0.0, 4.0)).run(1.0, 1.0);
        let Wrench { force_n, moment_nm } = stand.load;
        println!("{force_n:.3} {moment_nm:.4}");
        assert!(moment_nm.x * sense < -0.1 && moment_nm.z * sense < -0.01);
        assert!((0.01..0.15).contains(&(-force_n.z / force_n.x)));
        assert!(stand.craft.spin_momentum().x * sense > 0.0);
    }
}

#[test]
fn a_twin_cancels_its_torque_unless_both_turn_the_same_way() {
    for (keys, has_torque) in [("", false), (", counter_rotating = false", true)] {
        let mut stand = Stand::electric(", mirror = true, right_mm = 200", keys);
        stand.run(1.0, 1.0);
        assert_eq!(stand.load.moment_nm.length() > 1e-9, has_torque);
    }
}

#[test]
fn a_propeller_windmills_either_way_unless_braked_and_folds_if_it_can() {
    let glide = |motor: &str, propeller: &str, speed_m_s: f64| {
        let mut stand = Stand::electric(motor, propeller);
        stand.moving(DVec3::X * speed_m_s).run(0.5, 0.5);
        let state = stand.run(0.0, 5.0);
        println!("{motor}{propeller}: {:.0} rpm, {:.3} N", state.propellers_rpm[0], state.thrust_n);
        (state.propellers_rpm[0], -state.thrust_n)
    };
    let (free, braked) = (glide("", "", 15.0), glide(", brake = true", "", 15.0));
    // It would screw through the air at 5900 rpm.
    assert!((2000.0..5900.0).contains(&free.0) && braked.0 < 100.0);
    // Stopped, it is a plate of about 36 square centimetres.
    assert!((braked.1 / (0.5 * 1.225 * 225.0 * 0.0036 * 1.2) - 1.0).abs() < 0.3);
    assert!(glide(", brake = true", ", folding = true", 15.0).1 < 0.05 * braked.1);
    assert_eq!(glide("", ", folding = true", 15.0).1.round(), free.1.round());
    assert!(glide("", "", -15.0).0 < -1000.0);
}

#[test]
fn only_a_reversing_controller_reverses_and_a_cut_stops_either() {
    for (keys, shares) in [("", 0.95..1.05), (", reverse = true", -0.8..-0.2)] {
        let mut stand = Stand::electric(keys, "");
        let forward = stand.run(1.0, 1.0);
        stand.channels.reverse = true;
        let most_a = (0..500).map(|_| stand.run(1.0, 0.002).current_a).fold(0.0, f64::max);
        let share = stand.run(1.0, 0.1).thrust_n / forward.thrust_n;
        assert!(shares.contains(&share) && most_a < 4.0 * forward.current_a, "{share}, {most_a} A");
        stand.channels.throttle_cut = true;
        assert_eq!(stand.run(1.0, 0.01).current_a, 0.0);
    }
}

#[test]
fn low_voltage_cuts_the_motor_until_the_throttle_has_been_closed() {
    let mut stand = Stand::electric("", "");
    stand.dt = 0.01;
    stand.seconds_until(1.0, |state| state.low_voltage);
    let cut = stand.run(1.0, 10.0);
    assert!(cut.low_voltage && cut.current_a == 0.0 && (0.02..0.1).contains(&cut.charge_left), "{cut:?}");
    assert!(!stand.run(0.0, 0.1).low_voltage && stand.run(0.4, 1.0).thrust_n > 1.0);
}

#[test]
fn a_higher_c_rating_sags_less_and_each_motor_draws_on_its_own_battery() {
    let sag_v = |rating: u32| {
        let packs = battery("receiver", "cells = 2, capacity_mah = 500")
            + &battery("Main", &format!("cells = 3, capacity_mah = 2200, c_rating = {rating}"));
        let mut stand = Stand::new(&format!(
            "{packs}motor = {{ {MOTOR}, battery = 'main' }}\npropeller = {{ {PROPELLER} }}"
        ));
        12.6 - stand.run(1.0, 1.0).battery_v
    };
    assert!(sag_v(25) < 1.0 && (0.0..0.7 * sag_v(25)).contains(&sag_v(100)));

    let packs = battery("pack", "cells = 3, capacity_mah = 2200, mirror = true, right_mm = 150");
    let twin = read(&format!(
        "{packs}motor = {{ {MOTOR}, mirror = true, right_mm = 200 }}\npropeller = {{ {PROPELLER} }}"
    ));
    assert_eq!(twin.unwrap().drives.iter().map(|drive| drive.source).collect::<Vec<_>>(), [0, 1]);
}

#[test]
fn wiring_that_cannot_work_is_refused_by_name() {
    let pack = |name| battery(name, "cells = 3, capacity_mah = 2200");
    let drive = |keys| format!("motor = {{ {MOTOR}{keys} }}\npropeller = {{ {PROPELLER} }}");
    let engine = |keys| {
        format!(
            "motor = {{ kind = 'engine', on = 'stand', displacement_cc = 7{keys} }}\npropeller = {{ {PROPELLER} }}"
        )
    };
    let fan = format!(
        "motor = {{ {MOTOR}, reverse = true }}\nfan = {{ kind = 'fan', on = 'motor', diameter_mm = 70, blades = 5 }}"
    );
    for (parts, expected) in [
        (pack("a") + &pack("b") + &drive(""), "add battery = \"...\", naming one of: a, b"),
        (pack("a") + &drive(", battery = 'stand'"), "no battery is called `stand`"),
        (pack("a") + &engine(""), "`motor` has no tank"),
        (pack("a") + &engine(", idle_rpm = 9000"), "the idle is too fast"),
        (pack("a") + &fan, "`fan` cannot blow backwards"),
        (drive(""), "nothing powers the servos"),
    ] {
        let message = read(&parts).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn engines_and_fans_weigh_about_what_real_ones_do() {
    for (stand, name, grams) in [
        (Stand::glow(""), "engine", 400.0..550.0),
        (Stand::glow(""), "propeller", 30.0..55.0),
        (Stand::fan(3100), "fan", 40.0..90.0),
    ] {
        let segment = stand.craft.airframe().segments.iter().find(|segment| segment.name == name).unwrap();
        assert!(grams.contains(&(1000.0 * segment.mass.kg)), "{name}: {:?}", segment.mass);
    }
}

#[test]
fn a_46_idles_and_turns_an_11x6_as_one_does() {
    let mut stand = Stand::glow("");
    let [idle, half, full] = [0.0, 0.5, 1.0].map(|throttle| stand.rpm(throttle, 3.0));
    println!("{idle:.0}, {half:.0} and {full:.0} rpm, {:.1} N", stand.load.force_n.x);
    assert!(
        (idle - 2500.0).abs() < 50.0 && (6500.0..9000.0).contains(&half) && (full - 12_500.0).abs() < 500.0
    );
    assert!((stand.rpm(0.0, 4.0) - 2500.0).abs() < 50.0);
}

#[test]
fn an_engine_burns_nearly_an_ounce_a_minute_and_then_its_propeller_stops() {
    let mut stand = Stand::glow(", starter = true");
    stand.dt = 0.01;
    let seconds = stand.seconds_until(1.0, |state| state.engines_running == [false]);
    println!("30 ml in {seconds} s");
    assert!((55.0..100.0).contains(&seconds));
    stand.channels.starter = true;
    let dead = stand.moving(DVec3::X * 20.0).run(0.0, 4.0);
    assert_eq!((dead.fuel_left, dead.propellers_rpm[0]), (Some(0.0), 0.0));
}

#[test]
fn a_cut_engine_stays_dead_until_a_starter_turns_it() {
    for (keys, restarts_itself) in [("", false), (", starter = true", true)] {
        let mut stand = Stand::glow(keys);
        stand.channels.throttle_cut = true;
        assert_eq!(stand.rpm(0.0, 2.0), 0.0);
        stand.channels.throttle_cut = false;
        assert_eq!(stand.run(1.0, 2.0).engines_running, [false]);
        assert_eq!(stand.run(0.0, 2.0).engines_running, [restarts_itself]);
        stand.channels.starter = true;
        assert!((stand.rpm(0.0, 3.0) - 2500.0).abs() < 50.0);
    }
}

#[test]
fn a_70_mm_fan_gives_the_thrust_and_takes_the_current_of_one() {
    for kv in [2800, 3100, 3400] {
        let state = Stand::fan(kv).run(1.0, 2.0);
        println!(
            "{kv} Kv: {:.1} N, {:.0} A, {:.0} rpm",
            state.thrust_n, state.current_a, state.propellers_rpm[0]
        );
        assert!((12.0..17.5).contains(&state.thrust_n) && (48.0..78.0).contains(&state.current_a));
    }
}

#[test]
fn a_fan_spools_up_has_no_torque_and_drags_at_its_intake() {
    let mut stand = Stand::fan(3100);
    let (early_n, static_n) = (stand.run(1.0, 0.25).thrust_n, stand.run(1.0, 2.0).thrust_n);
    assert!(early_n < 0.3 * static_n && stand.load.moment_nm.length() < 1e-3);
    let fast_n = stand.moving(DVec3::X * 30.0).run(1.0, 1.0).thrust_n;
    println!("{fast_n:.1} N at 30 m/s");
    assert!((0.55..0.8).contains(&(fast_n / static_n)));
    // The mass flow is the root of thrust, density and the 28.5 square centimetres of the nozzle.
    stand.moving(DVec3::Y * 5.0).run(1.0, 1.0);
    let flow_kg_s = (stand.load.force_n.x * 1.225 * 0.002_85).sqrt();
    assert!((stand.load.force_n.y / (-5.0 * flow_kg_s) - 1.0).abs() < 0.02);
}

#[test]
fn long_steps_settle_where_short_ones_do() {
    for make in [|| Stand::electric("", ""), || Stand::glow(""), || Stand::fan(3100)] {
        let thrust_n =
            |dt: f64| Stand { dt, ..make() }.moving(DVec3::new(12.0, 0.0, 1.0)).run(0.7, 2.0).thrust_n;
        assert!((thrust_n(0.02) / thrust_n(0.000_25) - 1.0).abs() < 2e-3);
    }
}
