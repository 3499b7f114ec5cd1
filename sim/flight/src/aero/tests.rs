use tipstall_airframe::Airframe;
use tipstall_store::{Kind, Library};

use super::*;
use crate::{Motion, Surroundings};

/// With room for its loads.
fn stock(name: &str) -> (Aero, Vec<Wrench>) {
    let piece =
        Piece::whole(Airframe::read(&Library::stock().find(Kind::Aircraft, name).unwrap()).unwrap().into());
    (Aero::new(&piece, Sections::Flying), vec![Wrench::default(); piece.segments.len()])
}

fn moving(velocity_body_m_s: DVec3, rates_body_rad_s: DVec3) -> Conditions<'static> {
    let motion = Motion { velocity_body_m_s, rates_body_rad_s, ..Motion::default() };
    let airflow = Airflow::new(&motion, &Surroundings::aloft());
    Conditions { airflow, rates_body_rad_s, ground: None, servos_rad: &[0.1; 16], slipstreams: &[] }
}

#[test]
fn a_breath_from_behind_that_dies_away_leaves_the_wing_no_more_than_stalled() {
    let (mut aero, mut loads) = stock("trainer");
    for speed_m_s in std::iter::successors(Some(1e-2), |it| Some(it * 0.99)).take(1000) {
        aero.step(&moving(DVec3::NEG_X * speed_m_s, DVec3::ZERO), 0.001, &mut loads);
        let most = aero.states.iter().flat_map(|state| state.loading.to_array()).fold(0.0, f32::max);
        assert!(most < 3.0, "{most} at {speed_m_s} m/s");
    }
}

#[test]
fn the_widest_instructions_give_the_same_bits_as_the_plainest_through_a_low_tumble() {
    let wash =
        [Slipstream { hub: DVec3::X, axis: DVec3::X, radius_m: 0.15, inflow_m_s: 5.0, swirl_rad_s: 9.0 }];
    for name in Library::stock().names(Kind::Aircraft) {
        let [(mut plain, mut plain_loads), (mut wide, mut wide_loads)] = [stock(&name), stock(&name)];
        for tick in 0..700 {
            let (sin, cos) = libm::sincos(f64::from(tick) / 100.0);
            let tumbling = moving(DVec3::new(cos, 0.2, sin) * 15.0, DVec3::new(1.0, 10.0, -2.0));
            let conditions = Conditions { ground: Some(Plane::level(0.4)), slipstreams: &wash, ..tumbling };
            plain.step_in(1.2, &conditions, 0.001, &mut plain_loads);
            step_widely(&mut wide, 1.2, &conditions, 0.001, &mut wide_loads);
            assert_eq!(plain_loads, wide_loads, "{name} at tick {tick}");
        }
    }
}
