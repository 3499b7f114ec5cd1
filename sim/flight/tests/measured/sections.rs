//! Wing sections, made from their thickness and camber alone.

use tipstall_flight::{SectionPoint, section_polar};
use tipstall_plot::Chart;

use crate::{airframe, mean_size, plot};

const ALPHAS_DEG: [f64; 6] = [-2.0, 0.0, 2.0, 4.0, 6.0, 8.0];

struct Measured {
    name: &'static str,
    airfoil: &'static str,
    reynolds: f64,
    lift: [f64; 6],
    drag: [f64; 6],
    most_lift: f64,
}

const CLARK_Y: &str = "{ thickness_percent = 11.7, camber_percent = 3.5, camber_at_percent = 42 }";
/// From the UIUC Low-Speed Airfoil Tests (Selig, Guglielmo, Broeren, Giguère, Lyon and others).
const MEASURED: [Measured; 3] = [
    Measured {
        name: "Clark Y at 100,000",
        airfoil: CLARK_Y,
        reynolds: 1e5,
        lift: [-0.012, 0.222, 0.456, 0.664, 0.859, 1.026],
        drag: [0.023, 0.0229, 0.0236, 0.0214, 0.0195, 0.0216],
        most_lift: 1.301,
    },
    Measured {
        name: "Clark Y at 300,000",
        airfoil: CLARK_Y,
        reynolds: 3e5,
        lift: [0.124, 0.331, 0.565, 0.756, 0.928, 1.102],
        drag: [0.011, 0.0089, 0.0091, 0.0102, 0.0121, 0.015],
        most_lift: 1.354,
    },
    Measured {
        name: "SD8020 at 200,000",
        airfoil: "{ thickness_percent = 10.1, camber_percent = 0 }",
        reynolds: 2e5,
        lift: [-0.239, 0.007, 0.23, 0.413, 0.586, 0.745],
        drag: [0.0089, 0.0084, 0.0088, 0.0113, 0.0151, 0.0233],
        most_lift: 0.855,
    },
];

/// A NACA 0015's angle of attack, lift and drag at a Reynolds number of 360,000, from Sheldahl and
/// Klimas, Sandia SAND80-2114.
#[rustfmt::skip]
const STALLED: [[f64; 3]; 9] = [
    [30.0, 0.855, 0.57], [45.0, 1.05, 1.075], [60.0, 0.875, 1.47], [75.0, 0.5, 1.735], [90.0, 0.09, 1.8],
    [105.0, -0.32, 1.7], [120.0, -0.67, 1.465], [135.0, -0.93, 1.085], [150.0, -0.77, 0.575],
];

fn polar(airfoil: &str, reynolds: f64) -> Vec<SectionPoint> {
    let wing = airframe(&format!(
        "format = 1\nname = 'Section'
        parts.battery = {{ kind = 'battery', cells = 1, capacity_mah = 50, length_mm = 3, width_mm = 3, height_mm = 3 }}
        parts.wing = {{ kind = 'wing', on = 'battery', airfoil = {airfoil}, chord_m = 0.2, panels = [{{ span_m = 0.2 }}] }}"
    ));
    section_polar(&wing.strips[0].airfoil, reynolds)
}

fn at(polar: &[SectionPoint], alpha_deg: f64) -> SectionPoint {
    *polar.iter().find(|point| point.alpha_deg == alpha_deg).unwrap()
}

fn between(polar: &[SectionPoint], from_deg: f64, to_deg: f64) -> impl Iterator<Item = &SectionPoint> {
    polar.iter().filter(move |point| (from_deg..=to_deg).contains(&point.alpha_deg))
}

#[test]
fn sections_lift_and_drag_as_they_did_in_the_tunnel_before_and_after_the_stall() {
    let against_alpha = |label| Chart::new("Angle of attack (degrees)", label);
    let (mut lifts, mut drags) =
        (against_alpha("Lift coefficient"), Chart::new("Drag coefficient", "Lift coefficient"));
    for Measured { name, airfoil, reynolds, lift, drag, most_lift } in MEASURED {
        let ours = polar(airfoil, reynolds);
        let lift_error =
            mean_size(ALPHAS_DEG.iter().zip(lift).map(|(alpha, lift)| at(&ours, *alpha).cl - lift));
        let drag_error =
            mean_size(ALPHAS_DEG.iter().zip(drag).map(|(alpha, drag)| at(&ours, *alpha).cd / drag - 1.0));
        let peak = between(&ours, 0.0, 18.0).map(|point| point.cl).fold(0.0, f64::max);
        println!(
            "{name}: cl {lift_error:.3}, cd {:.0}%, peak {peak:.2} against {most_lift}",
            100.0 * drag_error
        );
        assert!(lift_error < 0.09 && drag_error < 0.15 && (peak - most_lift).abs() < 0.12);

        lifts = lifts.line(name, between(&ours, -4.0, 20.0).map(|it| (it.alpha_deg, it.cl)));
        lifts = lifts.dots("", ALPHAS_DEG.into_iter().zip(lift));
        drags = drags
            .line("", between(&ours, -3.0, 8.5).map(|it| (it.cd, it.cl)))
            .dots("", drag.into_iter().zip(lift));
    }

    let ours = polar("'naca 0015'", 3.6e5);
    let all_round = |label, figure: fn(&SectionPoint) -> f64, column: usize| {
        assert!(mean_size(STALLED.map(|row| figure(&at(&ours, row[0])) - row[column])) < 0.12);
        against_alpha(label)
            .line("NACA 0015", between(&ours, 0.0, 180.0).map(|it| (it.alpha_deg, figure(it))))
            .dots("", STALLED.map(|row| (row[0], row[column])))
    };
    let stalled =
        [all_round("Lift coefficient", |it| it.cl, 1), all_round("Drag coefficient", |it| it.cd, 2)];
    plot(
        "sections.svg",
        "Sections: lines are Tipstall's, and dots are measured",
        &[[lifts, drags], stalled].concat(),
    );
}

#[test]
fn a_polar_has_no_jump_and_no_thrust_at_any_angle_for_any_section() {
    for airfoil in [
        "'naca 0001'",
        "'naca 9430'",
        "'naca 23112'",
        "'flat plate'",
        "{ thickness_percent = 8, camber_percent = -6 }",
    ] {
        for reynolds in [0.0, 5e4, 1e7] {
            let ours = polar(airfoil, reynolds);
            assert!((ours[0].cl - ours[ours.len() - 1].cl).abs() < 1e-9);
            for [a, b] in ours.array_windows() {
                assert!(a.cd > 0.0 && (a.cl - b.cl).abs() < 0.3, "{airfoil} at {reynolds}: {a:?} {b:?}");
            }
        }
    }
}

#[test]
fn a_thick_section_stalls_more_softly_than_a_thin_one() {
    let steepest_fall = |airfoil| {
        let ours: Vec<SectionPoint> = between(&polar(airfoil, 3e5), 5.0, 25.0).copied().collect();
        ours.array_windows().map(|[a, b]| a.cl - b.cl).fold(0.0, f64::max)
    };
    assert!(steepest_fall("'naca 4421'") < 0.6 * steepest_fall("'naca 4409'"));
}
