//! A whole aircraft through the stall: the Ultra Stick 120 of NASA Langley's FASER programme.

use glam::DVec3;
use tipstall_flight::{Reference, SweepPoint, Tunnel};
use tipstall_plot::Chart;

use crate::{airframe, mean_size, plot};

/// Angle of attack, CL, CD and Cm.
/// From the FASER tables, as packaged by the University of Minnesota UAV Laboratories.
#[rustfmt::skip]
const MEASURED: [[f64; 4]; 16] = [
    [-3.0, -0.278, 0.053, -0.005],
    [2.0, 0.106, 0.037, -0.032],
    [7.0, 0.493, 0.044, -0.066],
    [12.0, 0.867, 0.089, -0.126],
    [13.75, 0.981, 0.122, -0.165],
    [14.5, 1.006, 0.144, -0.196],
    [15.25, 0.961, 0.195, -0.266],
    [15.5, 0.944, 0.211, -0.288],
    [17.0, 0.975, 0.256, -0.353],
    [18.0, 0.989, 0.289, -0.386],
    [19.5, 1.005, 0.335, -0.415],
    [22.0, 1.000, 0.399, -0.429],
    [27.0, 1.008, 0.524, -0.435],
    [32.0, 1.011, 0.639, -0.474],
    [37.0, 1.012, 0.762, -0.535],
    [42.0, 1.003, 0.903, -0.600],
];

#[test]
fn the_ultra_stick_lifts_and_pitches_as_it_did_in_the_tunnel_through_the_stall() {
    let stick = airframe(include_str!("ultra-stick-120.toml"));
    let mut reference = Reference::of(&stick);
    (reference.area_m2, reference.chord_m, reference.span_m) = (0.7692, 0.4336, 1.917);
    // The tables' own reference is given as roughly 5 mm behind the balance point.
    reference.point_body_m = DVec3::new(-0.474, 0.0, -0.053);
    let mut tunnel = Tunnel::new(stick, reference, 20.0);

    let swept = tunnel.sweep((-6..=84).map(|halves| f64::from(halves) / 2.0));
    let chart = |label: &str, figure: fn(&SweepPoint) -> f64, column: usize| {
        Chart::new("Angle of attack (degrees)", label)
            .line("Tipstall", swept.iter().map(|it| (it.alpha_deg, figure(it))))
            .dots("measured", MEASURED.map(|row| (row[0], row[column])))
    };
    let charts = [
        chart("Lift coefficient", |it| it.CL, 1),
        chart("Pitching moment coefficient", |it| it.Cm, 3),
        chart("Drag coefficient", |it| it.CD, 2),
        Chart::new("Drag coefficient", "Lift coefficient")
            .line("Tipstall", swept.iter().map(|it| (it.CD, it.CL)))
            .dots("measured", MEASURED.map(|row| (row[2], row[1]))),
    ];
    plot("ultra-stick.svg", "Ultra Stick 120", &charts);

    let ours = tunnel.sweep(MEASURED.map(|row| row[0]));
    for (name, rows, bounds) in
        [("up to the stall", 0..6, [0.05, 0.025, 0.04]), ("past it", 6..16, [0.1, 0.1, 0.07])]
    {
        let error = |figure: fn(&SweepPoint) -> f64, column: usize| {
            mean_size(rows.clone().map(|row| figure(&ours[row]) - MEASURED[row][column]))
        };
        let errors = [error(|it| it.CL, 1), error(|it| it.CD, 2), error(|it| it.Cm, 3)];
        println!("Ultra Stick {name}: mean errors in CL, CD and Cm {errors:.3?}");
        assert!(errors.iter().zip(bounds).all(|(error, bound)| *error < bound));
    }
    let peak = swept.iter().filter(|it| it.alpha_deg < 22.0).max_by(|a, b| a.CL.total_cmp(&b.CL)).unwrap();
    println!("its lift peaks at {:.2} and {} degrees, against 1.01 and 14.5", peak.CL, peak.alpha_deg);
    assert!((peak.CL - 1.006).abs() < 0.1 && (peak.alpha_deg - 14.5).abs() < 3.0);
}
