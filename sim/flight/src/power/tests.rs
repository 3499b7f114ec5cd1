//! What only the rest of this crate can see: slipstreams, endurance, and power without the wings.

use std::f64::consts::PI;
use std::sync::Arc;

use proptest::prelude::*;
use tipstall_store::Document;

use super::*;
use crate::{Motion, Surroundings};

const MOTOR: &str =
    "kind = 'motor', diameter_mm = 35, length_mm = 36, kv_rpm_v = 900, resistance_mohm = 60, no_load_a = 0.8";
const ENGINE: &str = "kind = 'engine', displacement_cu_in = 0.46";
const PROPELLER: &str = "kind = 'propeller', diameter_in = 10, pitch_in = 6";
const FAN: &str = "kind = 'fan', diameter_mm = 70, blades = 12";
const DENSITY_KG_M3: f64 = 1.225;

struct Bench {
    piece: Piece,
    power: Power,
}

impl Bench {
    fn new(machine: &str, rotor: &str) -> Self {
        let text = format!(
            "format = 1\nname = 'Bench'\n[parts]
            pack = {{ kind = 'battery', cells = 3, capacity_mah = 2200, length_m = 0.3, width_m = 0.3, height_m = 0.3, mass_kg = 2 }}
            tank = {{ kind = 'tank', on = 'pack', capacity_ml = 20 }}
            machine = {{ on = 'pack', {machine} }}\nrotor = {{ on = 'machine', {rotor} }}"
        );
        let piece = Piece::whole(Arc::new(Airframe::read(&Document::new("bench", &text)).unwrap()));
        Self { power: Power::new(&piece), piece }
    }

    fn step(&mut self, channels: &Channels, motion: &Motion, dt: f64) -> Wrench {
        let mut loads = vec![Wrench::default(); self.piece.airframe.segments.len()];
        self.power.step(&self.piece, channels, &Airflow::new(motion, &Surroundings::aloft()), dt, &mut loads);
        Wrench::total(&loads)
    }

    fn settle(&mut self, throttle: f64, velocity_body_m_s: DVec3) -> Wrench {
        let motion = Motion { velocity_body_m_s, ..Motion::default() };
        (0..150).map(|_| self.step(&at(throttle), &motion, 0.02)).last().unwrap()
    }

    fn state(&self) -> PowerState {
        let mut state = PowerState::default();
        self.power.describe(&self.piece, &mut state);
        state
    }
}

fn at(throttle: f64) -> Channels {
    let mut channels = Channels::default();
    channels.throttle = throttle;
    channels
}

#[test]
fn a_slipstream_carries_the_momentum_of_the_thrust_and_the_torque() {
    for rotation in ["clockwise", "anticlockwise"] {
        let mut bench = Bench::new(MOTOR, &format!("{PROPELLER}, rotation = '{rotation}'"));
        let load = bench.settle(1.0, DVec3::X * 8.0);
        let Slipstream { radius_m, inflow_m_s, swirl_rad_s, .. } = bench.power.slipstreams()[0];
        let flow_kg_s = DENSITY_KG_M3 * PI * radius_m * radius_m * (8.0 + inflow_m_s);
        assert!((2.0 * flow_kg_s * inflow_m_s / load.force_n.x - 1.0).abs() < 0.07);
        assert!((flow_kg_s * radius_m * radius_m / 2.0 * swirl_rad_s / -load.moment_nm.x - 1.0).abs() < 0.07);
        bench.settle(0.0, DVec3::X * 20.0);
        assert!(bench.power.slipstreams()[0].inflow_m_s < 0.0);
    }
    let mut bench = Bench::new(MOTOR, FAN);
    bench.settle(1.0, DVec3::ZERO);
    assert!(bench.power.slipstreams().is_empty());
}

#[test]
fn thrust_and_inflow_stay_smooth_through_a_descent_into_the_wake() {
    let mut bench = Bench::new(MOTOR, PROPELLER);
    let hover_n = bench.settle(0.6, DVec3::ZERO).force_n.x;
    let hover_m_s = bench.power.slipstreams()[0].inflow_m_s;
    let mut last_n = hover_n;
    for sink_m_s in (1..60).map(|step| 0.4 * f64::from(step)) {
        bench.power.fill_to(1.0);
        let thrust_n = bench.settle(0.6, DVec3::NEG_X * sink_m_s).force_n.x;
        let inflow_m_s = bench.power.slipstreams()[0].inflow_m_s;
        assert!(
            thrust_n > 0.6 * hover_n && (thrust_n - last_n).abs() < 0.1 * hover_n,
            "{sink_m_s}: {thrust_n}"
        );
        assert!(inflow_m_s > 0.0 && inflow_m_s < 2.2 * hover_m_s, "{sink_m_s}: {inflow_m_s}");
        last_n = thrust_n;
    }
}

#[test]
fn the_predicted_endurance_is_what_it_then_runs_for() {
    for (machine, share) in [(MOTOR, 0.5), (ENGINE, 1.0)] {
        let mut bench = Bench::new(machine, PROPELLER);
        bench.power.fill_to(share);
        bench.settle(0.8, DVec3::ZERO);
        let predicted_s = bench.power.endurance_s().unwrap();
        let runs = |_: &u32| {
            bench.step(&at(0.8), &Motion::default(), 0.02);
            !bench.state().low_voltage && bench.state().engines_running != [false]
        };
        let ran_s = 0.02 * (0..100_000).take_while(runs).count() as f64;
        assert!((ran_s / predicted_s - 1.0).abs() < 0.1, "{ran_s} s against {predicted_s} s");
    }
}

#[test]
fn an_engine_that_loses_its_tank_stops() {
    let mut bench = Bench::new(ENGINE, PROPELLER);
    bench.piece = bench.piece.split(bench.piece.airframe.tanks[0].segment).0;
    bench.power = bench.power.reduced_to(&bench.piece);
    assert_eq!(bench.settle(1.0, DVec3::ZERO).force_n.x.round(), 0.0);
    assert_eq!((bench.state().engines_running, bench.state().fuel_left), (vec![false], Some(0.0)));
}

fn benches() -> impl Strategy<Value = Bench> {
    let tiny = "kind = 'motor', diameter_mm = 5, length_mm = 5, kv_rpm_v = 20000, resistance_mohm = 2, no_load_a = 0";
    let machines =
        [MOTOR, &format!("{MOTOR}, brake = true, down_thrust_deg = 70"), ENGINE, tiny].map(str::to_owned);
    let rotors = [
        PROPELLER,
        FAN,
        "kind = 'fan', diameter_mm = 200, blades = 3, exit_area_percent = 120, intake_ahead_m = 1",
        "kind = 'propeller', diameter_in = 2, pitch_in = 30, family = 'slow-flyer'",
        "kind = 'propeller', diameter_in = 40, pitch_in = 0.5, blades = 6, family = 'sport'",
        "kind = 'propeller', diameter_in = 13, pitch_in = 8, folding = true",
    ];
    (prop::sample::select(machines.to_vec()), prop::sample::select(rotors.to_vec()))
        .prop_map(|(machine, rotor)| Bench::new(&machine, rotor))
}

impl std::fmt::Debug for Bench {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.piece.airframe.drives.fmt(formatter)
    }
}

fn motions() -> impl Strategy<Value = Motion> {
    let vector = |most: f64| prop::array::uniform3(-most..most).prop_map(DVec3::from);
    (vector(150.0), vector(50.0), 0.0..1.0_f64).prop_map(|(velocity, rates, share)| Motion {
        velocity_body_m_s: velocity * share,
        rates_body_rad_s: rates * share,
        ..Motion::default()
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_motion_or_step_makes_a_drive_run_away(
        mut bench in benches(),
        legs in prop::collection::vec((motions(), 0.0..1.0_f64), 4),
        dt in 0.000_25..0.02_f64,
    ) {
        for (motion, throttle) in legs {
            for _ in 0..100 {
                let load = bench.step(&at(throttle), &motion, dt);
                prop_assert!(load.force_n.length() < 1e5 && load.moment_nm.length() < 1e5, "{load:?}");
                prop_assert!(bench.state().propellers_rpm[0].abs() < 1e6);
            }
        }
    }

    #[test]
    fn the_air_slows_a_drive_that_has_broken_off(
        mut bench in benches(),
        mut motion in motions(),
        dt in 0.000_25..0.02_f64,
    ) {
        bench.piece = bench.piece.split(bench.piece.airframe.drives[0].machine_segment).1;
        bench.power = bench.power.reduced_to(&bench.piece);
        bench.power.units[0].shaft.speed_rad_s = 0.0;
        let mass = bench.piece.mass;
        let energy_j = |motion: &Motion| {
            let rates = motion.rates_body_rad_s;
            (mass.kg * motion.velocity_at(mass.centre).length_squared() + rates.dot(mass.inertia_kg_m2 * rates)) / 2.0
        };
        let start_j = energy_j(&motion);
        for _ in 0..100 {
            let load = bench.step(&at(0.0), &motion, dt);
            let velocity = motion.velocity_at(mass.centre) + load.force_n / mass.kg * dt;
            motion.rates_body_rad_s += bench.piece.inverse_inertia * load.moment_about(mass.centre) * dt;
            motion.velocity_body_m_s = velocity - motion.rates_body_rad_s.cross(mass.centre);
            prop_assert!(energy_j(&motion) <= 1.01 * start_j, "{} J from {start_j} J", energy_j(&motion));
        }
    }

    /// The rotor starts at rest on the airframe, so all that it can give back was first taken.
    #[test]
    fn an_unpowered_rotor_never_gives_more_than_it_took(
        mut bench in benches(),
        motion in motions(),
        dt in 0.000_25..0.02_f64,
    ) {
        let mut cut = at(0.0);
        cut.throttle_cut = true;
        bench.power.units[0].shaft.speed_rad_s = 0.0;
        let drive = bench.piece.airframe.drives[0].clone();
        let roll_rad_s = motion.rates_body_rad_s.dot(drive.spindle.axis) * drive.spindle.handedness;
        let stored_j = 0.5 * drive.inertia_kg_m2 * roll_rad_s * roll_rad_s;
        let mut given_j = 0.0;
        for _ in 0..200 {
            let load = bench.step(&cut, &motion, dt);
            given_j += dt * (load.force_n.dot(motion.velocity_body_m_s) + load.moment_nm.dot(motion.rates_body_rad_s));
            prop_assert!(given_j <= stored_j + 1e-9, "{given_j} J against {stored_j} J");
        }
    }
}
