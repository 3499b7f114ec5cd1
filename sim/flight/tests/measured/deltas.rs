//! Sharp-edged delta wings, whose lift is up to half vortex lift.

use tipstall_flight::{Reference, Tunnel};
use tipstall_plot::Chart;

use crate::{airframe, mean_size, plot};

/// Aspect ratio, then angle of attack and lift. From Polhamus, NASA TN D-3767, figure 12, as
/// digitised for AeroSandbox by Peter Sharpe.
#[rustfmt::skip]
const MEASURED: [(f64, &[(f64, f64)]); 4] = [
    (0.5, &[(4.0, 0.080), (10.0, 0.232), (15.0, 0.384), (19.9, 0.586), (25.0, 0.708)]),
    (1.0, &[(3.0, 0.069), (4.1, 0.097), (6.1, 0.167), (8.1, 0.233), (10.1, 0.305), (14.4, 0.464), (16.4, 0.555), (20.1, 0.708), (25.1, 0.916)]),
    (1.5, &[(3.0, 0.091), (6.0, 0.215), (9.1, 0.343), (12.2, 0.482), (15.1, 0.630), (18.2, 0.782), (21.2, 0.959), (24.5, 1.080)]),
    (2.0, &[(3.0, 0.098), (6.0, 0.245), (9.0, 0.387), (12.1, 0.555), (15.5, 0.719), (18.4, 0.885), (21.4, 0.989), (24.5, 1.099)]),
];

fn tunnels(aspect_ratio: f64) -> [Tunnel; 2] {
    let span_m = aspect_ratio / 4.0;
    let delta = airframe(&format!(
        "format = 1\nname = 'Delta'
        parts.battery = {{ kind = 'battery', cells = 1, capacity_mah = 50, length_mm = 3, width_mm = 3, height_mm = 3 }}
        [parts.wing]\nkind = 'wing'\non = 'battery'\nmirror = true\nairfoil = 'naca 0001'\nchord_m = 1
        panels = [{{ span_m = {span_m}, tip_chord_m = 0.005, sweep_deg = {} }}]",
        libm::atan(0.995 / span_m).to_degrees()
    ));
    [
        Tunnel::new(delta.clone(), Reference::of(&delta), 20.0),
        Tunnel::inviscid(delta.clone(), Reference::of(&delta)),
    ]
}

#[test]
fn deltas_lift_as_polhamus_found() {
    let mut charts = Vec::new();
    for (aspect_ratio, measured) in MEASURED {
        let [mut real, mut attached] = tunnels(aspect_ratio);
        let curve = |tunnel: &mut Tunnel| {
            tunnel.sweep((0..=40).map(f64::from)).into_iter().map(|it| (it.alpha_deg, it.CL))
        };
        charts.push(
            Chart::new(
                &format!("Angle of attack (degrees), aspect ratio {aspect_ratio}"),
                "Lift coefficient",
            )
            .line("Tipstall", curve(&mut real))
            .dots("measured", measured.iter().copied())
            .line("inviscid", curve(&mut attached)),
        );
        let ours = real.sweep(measured.iter().map(|(alpha_deg, _)| *alpha_deg));
        let error = mean_size(ours.iter().zip(measured).map(|(ours, (_, lift))| ours.CL / lift - 1.0));
        println!("delta of aspect ratio {aspect_ratio}: lift within {:.1}% on average", 100.0 * error);
        assert!(error < if aspect_ratio < 1.0 { 0.15 } else { 0.1 });
    }
    plot("deltas.svg", "Sharp-edged delta wings", &charts);
}
