//! What a section's shape and Reynolds number make of it while its flow is attached.
//!
//! Camber follows thin-airfoil theory. The viscous figures are a least-squares fit to 45 polars
//! from the UIUC Low-Speed Airfoil Tests (Selig and others), spread to other shapes and Reynolds
//! numbers by NeuralFoil (Sharpe). `docs/flight-model.md` gives the method and the errors.

use std::f32::consts::TAU;
use std::f64::consts::PI;

use tipstall_airframe::Airfoil;

use super::lanes::{Group, Lanes, ONE, ZERO, lane};

/// The fit holds between these Reynolds numbers, and is not carried past them.
const LEAST_REYNOLDS: f32 = 25e3;
const MOST_REYNOLDS: f32 = 1.5e6;
/// Even a deeply cambered section lifts this much when inverted.
const LEAST_PEAK_LIFT: f32 = 0.3;
/// Where the nose's thickness is measured.
const NOSE: f64 = 0.0125;

/// The features of a shape that its behaviour follows from, or of one in each lane. Lengths are shares of the chord.
#[derive(Clone, Copy, Debug)]
pub(super) struct Section<Number = f64> {
    pub(super) thickness: Number,
    /// The thickness just behind the leading edge. It decides how much suction the nose can hold.
    pub(super) nose: Number,
    /// The mean line's height at a quarter of the chord: how far the nose droops into the flow.
    crest: Number,
    /// Minus the angle of zero lift, in ideal flow.
    pub(super) camber_rad: Number,
    /// About the quarter chord, in ideal flow.
    pub(super) moment: Number,
}

/// A section at one Reynolds number.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Figures {
    pub(super) lift_slope: Lanes,
    /// What the boundary layer leaves of the camber's lift and moment.
    pub(super) camber_kept: Lanes,
    pub(super) most_lift: Lanes,
    pub(super) least_lift: Lanes,
    pub(super) least_drag: Lanes,
    pub(super) lift_at_least_drag: Lanes,
    /// Drag for the square of the lift away from that.
    pub(super) drag_curvature: Lanes,
    /// Drag for the sixth power of the loading, as the stall nears.
    pub(super) stall_drag: Lanes,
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
}

impl Section<Lanes> {
    pub(super) fn of(group: Group, section: impl Fn(usize) -> Section) -> Self {
        Self {
            thickness: group.number(|at| section(at).thickness),
            nose: group.number(|at| section(at).nose),
            crest: group.number(|at| section(at).crest),
            camber_rad: group.number(|at| section(at).camber_rad),
            moment: group.number(|at| section(at).moment),
        }
    }

    #[inline(always)]
    pub(super) fn at(&self, reynolds: Lanes) -> Figures {
        let Self { thickness, nose, crest, camber_rad, .. } = *self;
        // A laminar boundary layer's thickness, over that at a Reynolds number of 200,000.
        let layer = (2e5 / reynolds.within(LEAST_REYNOLDS, MOST_REYNOLDS)).sqrt();
        // Below that, thick and cambered shapes carry a separation bubble.
        let bubble = |onset: f32| thickness * (layer - onset).at_least(ZERO);
        let nose_lift = 0.249 / (1.0 + 163.0 * bubble(1.22) * bubble(1.22));
        let peak = |side: f32| {
            let bluntness = 72.6 * nose + 51.3 * side * crest - 2.24;
            let held = nose_lift * bluntness / (1.0 + bluntness * bluntness).sqrt();
            (1.047 + 3.16 * side * camber_rad + held - 0.128 * layer).at_least(LEAST_PEAK_LIFT)
        };
        let form_drag = 0.0345 * thickness + 0.085 * crest.abs();
        Figures {
            lift_slope: TAU * (1.01 - 0.347 * thickness * layer),
            camber_kept: (0.874 + 0.512 * thickness - 4.0 * bubble(1.0)).at_least(0.2),
            most_lift: peak(1.0),
            least_lift: -peak(-1.0),
            least_drag: 0.0025 + 0.0165 * thickness + layer * (0.001 + layer * form_drag),
            lift_at_least_drag: 3.67 * camber_rad + 13.2 * crest,
            drag_curvature: 0.0044 + 0.00465 * layer + 0.0507 * (ONE - nose * (1.0 / 0.03)).at_least(ZERO),
            stall_drag: 0.0159 * layer.sqrt(),
        }
    }
}

/// A section's greatest lift at a model's usual Reynolds number.
pub(crate) fn usual_peak_lift(airfoil: &Airfoil) -> f64 {
    let section = Section::new(airfoil);
    lane(Section::of(Group::ONE, |_| section).at(Lanes::splat(2e5)).most_lift, 0)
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
