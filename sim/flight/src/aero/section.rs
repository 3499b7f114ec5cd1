//! What a section's shape and Reynolds number make of it while its flow is attached.
//!
//! Camber follows thin-airfoil theory. The viscous figures are a least-squares fit to 45 polars
//! from the UIUC Low-Speed Airfoil Tests (Selig and others), spread to other shapes and Reynolds
//! numbers by NeuralFoil (Sharpe). `docs/flight-model.md` gives the method and the errors.

use std::f64::consts::{PI, TAU};

use tipstall_airframe::Airfoil;

/// The fit holds between these Reynolds numbers, and is not carried past them.
const LEAST_REYNOLDS: f64 = 25e3;
const MOST_REYNOLDS: f64 = 1.5e6;
/// Even a deeply cambered section lifts this much when inverted.
const LEAST_PEAK_LIFT: f64 = 0.3;
/// Where the nose's thickness is measured.
const NOSE: f64 = 0.0125;

/// The features of a shape that its behaviour follows from. Lengths are shares of the chord.
#[derive(Clone, Copy, Debug)]
pub(super) struct Section {
    pub(super) thickness: f64,
    /// The thickness just behind the leading edge. It decides how much suction the nose can hold.
    pub(super) nose: f64,
    /// The mean line's height at a quarter of the chord: how far the nose droops into the flow.
    crest: f64,
    /// Minus the angle of zero lift, in ideal flow.
    pub(super) camber_rad: f64,
    /// About the quarter chord, in ideal flow.
    pub(super) moment: f64,
}

/// A section at one Reynolds number.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Figures {
    pub(super) lift_slope: f64,
    /// What the boundary layer leaves of the camber's lift and moment.
    pub(super) camber_kept: f64,
    pub(super) most_lift: f64,
    pub(super) least_lift: f64,
    pub(super) least_drag: f64,
    pub(super) lift_at_least_drag: f64,
    /// Drag for the square of the lift away from that.
    pub(super) drag_curvature: f64,
    /// Drag for the sixth power of the loading, as the stall nears.
    pub(super) stall_drag: f64,
}

impl Section {
    pub(super) fn new(airfoil: &Airfoil) -> Self {
        let (camber_rad, moment) = thin_airfoil(airfoil);
        let [front, quarter, back] = [NOSE, 0.25, 1.0].map(|x| airfoil.mean_line(x));
        Self {
            thickness: airfoil.thickness,
            nose: 2.0 * airfoil.half_thickness(NOSE),
            crest: quarter - front - (back - front) * (0.25 - NOSE) / (1.0 - NOSE),
            camber_rad,
            moment,
        }
    }

    pub(super) fn at(&self, reynolds: f64) -> Figures {
        let Self { thickness, nose, crest, camber_rad, .. } = *self;
        // A laminar boundary layer's thickness, over that at a Reynolds number of 200,000.
        let layer = (2e5 / reynolds.clamp(LEAST_REYNOLDS, MOST_REYNOLDS)).sqrt();
        // Below that, thick and cambered shapes carry a separation bubble.
        let bubble = |onset: f64| thickness * (layer - onset).max(0.0);
        let nose_lift = 0.249 / (1.0 + 163.0 * bubble(1.22) * bubble(1.22));
        let peak = |side: f64| {
            let bluntness = 72.6 * nose + 51.3 * side * crest - 2.24;
            let held = nose_lift * bluntness / (1.0 + bluntness * bluntness).sqrt();
            (1.047 + 3.16 * side * camber_rad + held - 0.128 * layer).max(LEAST_PEAK_LIFT)
        };
        let form_drag = 0.0345 * thickness + 0.085 * crest.abs();
        Figures {
            lift_slope: TAU * (1.01 - 0.347 * thickness * layer),
            camber_kept: (0.874 + 0.512 * thickness - 4.0 * bubble(1.0)).max(0.2),
            most_lift: peak(1.0),
            least_lift: -peak(-1.0),
            least_drag: 0.0025 + 0.0165 * thickness + layer * (0.001 + layer * form_drag),
            lift_at_least_drag: 3.67 * camber_rad + 13.2 * crest,
            drag_curvature: 0.0044 + 0.00465 * layer + 0.0507 * (1.0 - nose / 0.03).max(0.0),
            stall_drag: 0.0159 * layer.sqrt(),
        }
    }
}

/// A section's greatest lift at a model's usual Reynolds number.
pub(crate) fn usual_peak_lift(airfoil: &Airfoil) -> f64 {
    Section::new(airfoil).at(2e5).most_lift
}

/// Minus the angle of zero lift, and the moment about the quarter chord, by Glauert's integrals.
fn thin_airfoil(airfoil: &Airfoil) -> (f64, f64) {
    const STEPS: u32 = 32;
    let step = PI / f64::from(STEPS);
    let x = |theta: f64| (1.0 - libm::cos(theta)) / 2.0;
    (0..STEPS).map(|index| f64::from(index) * step).fold((0.0, 0.0), |(camber, moment), start| {
        let (front, back, theta) = (x(start), x(start + step), start + step / 2.0);
        let slope = (airfoil.mean_line(back) - airfoil.mean_line(front)) / (back - front);
        (
            camber + slope * (libm::cos(theta) - 1.0) * step / PI,
            moment + slope * (libm::cos(2.0 * theta) - libm::cos(theta)) * step / 2.0,
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_naca_2412_has_its_textbook_camber_effects() {
        let (camber_rad, moment) = thin_airfoil(&Airfoil::named("naca 2412").unwrap());
        assert!((camber_rad.to_degrees() - 2.077).abs() < 0.01, "{camber_rad}");
        assert!((moment + 0.053).abs() < 0.001, "{moment}");
    }
}
