//! The air's loads on a held aircraft, against AVL and against the conservation of energy.
#![cfg(test)]

use std::sync::Arc;

use glam::{DQuat, DVec3};
use proptest::prelude::*;
use tipstall_airframe::Airframe;
use tipstall_flight::{Craft, Motion, Surroundings, Trim, Wrench};
use tipstall_protocol::Channels;
use tipstall_store::{Document, Kind, Library};

/// A rectangular wing of aspect ratio 6, on a battery too small to matter.
const WING: &str = "format = 1\nname = 'Wing'
    parts.battery = { kind = 'battery', cells = 1, capacity_mah = 50, length_mm = 3, width_mm = 3, height_mm = 3 }
    parts.wing = { kind = 'wing', on = 'battery', mirror = true, airfoil = 'naca 0012', chord_m = 0.25, panels = [{ span_m = 0.75 }] }";
const SPEED_M_S: f64 = 15.0;
const PRESSURE_TIMES_AREA_N: f64 = 0.5 * 1.225 * SPEED_M_S * SPEED_M_S * 0.375;

fn airframe(text: &str) -> Arc<Airframe> {
    Arc::new(Airframe::read(&Document::new("test", text)).unwrap())
}

fn trainer_text() -> String {
    Library::stock().find(Kind::Aircraft, "trainer").unwrap().text().to_owned()
}

fn settled(mut craft: Craft, motion: &Motion) -> Wrench {
    (0..600).map(|_| craft.step(&Channels::default(), motion, &Surroundings::aloft(), 0.001)).last().unwrap()
}

/// Lift, drag and rolling moment coefficients at an angle of attack and a roll rate pb/2V.
fn coefficients(alpha_deg: f64, roll_rate: f64) -> (f64, f64, f64) {
    let body_from_wind = DQuat::from_rotation_y(-alpha_deg.to_radians());
    let motion = Motion {
        velocity_body_m_s: body_from_wind * DVec3::X * SPEED_M_S,
        rates_body_rad_s: DVec3::X * roll_rate * 2.0 * SPEED_M_S / 1.5,
        ..Motion::default()
    };
    let load = settled(Craft::new(airframe(WING)), &motion) * (1.0 / PRESSURE_TIMES_AREA_N);
    let force = body_from_wind.inverse() * load.force_n;
    (-force.z, -force.x, load.moment_nm.x / 1.5)
}

/// AVL 3.52 gives this wing a lift slope of 4.19 and a roll damping of -0.438. Its sections are
/// ideal, and ours lift 7% less, which takes about 5% from the wing.
#[test]
fn a_plain_wing_lifts_drags_and_damps_as_a_vortex_lattice_says() {
    let ((lift, drag, _), (_, bare_drag, _)) = (coefficients(4.0, 0.0), coefficients(0.0, 0.0));
    let slope = lift / 4_f64.to_radians();
    let damping = coefficients(0.0, 0.02).2 / 0.02;
    // Prandtl's induced drag, to which the section adds a little of its own.
    let added_drag = (drag - bare_drag) / (lift * lift / (std::f64::consts::PI * 6.0));
    println!("slope {slope:.3}, roll damping {damping:.3}, drag over Prandtl's {added_drag:.2}");
    assert!((slope / (0.95 * 4.19) - 1.0).abs() < 0.03 && (damping / (0.95 * -0.438) - 1.0).abs() < 0.05);
    assert!((1.0..1.35).contains(&added_drag));
}

#[test]
fn a_wing_stalls_and_is_a_plate_beyond_with_no_jump_all_the_way_round() {
    let polar: Vec<(f64, f64, f64)> = (0..=360).map(|alpha| coefficients(f64::from(alpha), 0.0)).collect();
    let peak = (0..20).max_by(|a, b| polar[*a].0.total_cmp(&polar[*b].0)).unwrap();
    assert!((11..=18).contains(&peak) && (0.8..1.1).contains(&polar[peak].0), "{peak}: {:?}", polar[peak]);
    assert!(polar[peak + 5].0 < 0.9 * polar[peak].0);
    assert!(polar[90].0.abs() < 0.01 && (1.15..1.3).contains(&polar[90].1), "{:?}", polar[90]);
    for (alpha, pair) in polar.windows(2).enumerate() {
        assert!((pair[0].0 - pair[1].0).abs() < 0.15 && pair[0].1 > 0.0, "{alpha}: {pair:?}");
    }
}

/// DATCOM's estimate for a wing `z` above the axis of a body of diameter `d` is a change in
/// Cl-beta of -1.2 sqrt(A) (z / b) (2 d / b).
#[test]
fn a_high_wing_rolls_away_from_a_sideslip_and_a_low_wing_into_it() {
    for above_m in [0.08, -0.08] {
        let station =
            |aft_m| format!("{{ aft_m = {aft_m}, up_m = {}, width_m = 0.16, height_m = 0.16 }}", -above_m);
        let body = format!(
            "parts.body = {{ kind = 'fuselage', on = 'battery', stations = [{}, {}] }}",
            station(-0.3),
            station(0.6)
        );
        let slipping =
            Motion { velocity_body_m_s: DVec3::new(1.0, 0.02, 0.0) * SPEED_M_S, ..Motion::default() };
        let load = settled(Craft::new(airframe(&format!("{WING}\n{body}"))), &slipping);
        let ours = load.moment_about(DVec3::Z * above_m).x / (PRESSURE_TIMES_AREA_N * 1.5 * 0.02);
        let datcom = -1.2 * 6_f64.sqrt() * (above_m / 1.5) * (0.32 / 1.5);
        assert!((ours / datcom - 1.0).abs() < 0.3, "{ours} against {datcom}");
    }
}

#[test]
fn still_air_puts_no_load_on_a_still_aircraft() {
    assert_eq!(settled(Craft::new(airframe(&trainer_text())), &Motion::default()), Wrench::default());
}

#[test]
fn a_trim_that_cannot_be_found_names_what_is_out_of_balance() {
    let weak = trainer_text().replace("kv_rpm_v = 740", "kv_rpm_v = 300");
    assert_eq!(Trim::find(airframe(&weak)).unbalanced, Some("thrust against drag"));
    let nose_heavy =
        trainer_text().replace("mass_g = 185", "mass_g = 600").replace("\naft_mm = 380", "\naft_mm = -600");
    assert_eq!(Trim::find(airframe(&nose_heavy)).unbalanced, Some("pitch"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn steady_air_only_ever_takes_energy_from_an_unpowered_aircraft(
        velocity in prop::array::uniform3(-40.0..40.0_f64),
        rates in prop::array::uniform3(-10.0..10.0_f64),
    ) {
        let motion = Motion { velocity_body_m_s: velocity.into(), rates_body_rad_s: rates.into(), ..Motion::default() };
        let load = settled(Craft::new(airframe(&trainer_text())), &motion);
        prop_assert!(load.force_n.dot(motion.velocity_body_m_s) + load.moment_nm.dot(motion.rates_body_rad_s) < 0.0);
    }
}
