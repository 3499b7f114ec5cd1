//! One section's lift, drag and moment, at every angle.
//!
//! Camber and flaps follow thin-airfoil theory. The viscous figures are estimates, set by eye
//! against the UIUC low-speed tunnel's Clark Y and SD8020 near a Reynolds number of 200,000.

use std::f64::consts::{PI, TAU};

use glam::DVec3;
use tipstall_airframe::{Airfoil, Strip};

use crate::smoothstep;

/// What the boundary layer leaves of the ideal lift slope, and of a flap's ideal power.
const LIFT_SLOPE: f64 = 0.93 * TAU;
const FLAP_EFFICIENCY: f64 = 0.8;
/// A flap's effective angle levels off toward this, as its own flow separates.
const FLAP_LIMIT_RAD: f64 = 0.6;
/// How far lift can overshoot the stall in the moment before separation catches up.
const DYNAMIC_LIFT: f64 = 0.6;
/// A plate of finite span, square to the flow.
const PLATE_DRAG: f64 = 1.2;
const KINEMATIC_VISCOSITY_M2_S: f64 = 1.46e-5;

/// The air at one strip, in the plane of its section.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Flow {
    pub(super) speed_m_s: f64,
    sin_alpha: f64,
    cos_alpha: f64,
    /// The flap's angle, less what separation takes from it.
    flap_rad: f64,
    /// 1 when the strip acts as an airfoil, and 0 when it acts as a plate.
    pub(super) attached: f64,
}

impl Flow {
    pub(super) fn new(aft_m_s: f64, up_m_s: f64, flap_rad: f64, attached: f64) -> Self {
        let speed_m_s = (aft_m_s * aft_m_s + up_m_s * up_m_s).sqrt();
        let (sin_alpha, cos_alpha) =
            if speed_m_s > 0.0 { (up_m_s / speed_m_s, aft_m_s / speed_m_s) } else { (0.0, 1.0) };
        let saturation = flap_rad / FLAP_LIMIT_RAD;
        let flap_rad = FLAP_EFFICIENCY * flap_rad / (1.0 + saturation * saturation).sqrt();
        Self { speed_m_s, sin_alpha, cos_alpha, flap_rad, attached }
    }
}

#[derive(Debug)]
pub(super) struct Polar {
    /// Minus the angle of zero lift.
    camber_rad: f64,
    camber_moment: f64,
    /// Angle of attack gained, and moment gained, for each radian of flap.
    flap_alpha: f64,
    flap_moment: f64,
    flap_share: f64,
    /// The lift at which the section would start to stall, either way, without camber.
    stall_lift: f64,
    /// From the start of the stall to full separation. Thick sections take longer.
    stall_width_rad: f64,
    /// Least drag at a Reynolds number of 200,000, with a model's hinge lines and finish.
    least_drag: f64,
    /// The speed at which this chord has that Reynolds number.
    reference_speed_m_s: f64,
}

impl Polar {
    pub(super) fn new(strip: &Strip) -> Self {
        let thickness = strip.airfoil.thickness;
        let (camber_rad, camber_moment) = thin_airfoil(&strip.airfoil);
        let flap_share = strip.flap.map_or(0.0, |flap| flap.chord_share);
        let hinge = libm::acos(2.0 * flap_share - 1.0);
        let (sin, cos) = libm::sincos(hinge);
        Self {
            camber_rad,
            camber_moment,
            flap_alpha: 1.0 - (hinge - sin) / PI,
            flap_moment: -0.5 * sin * (1.0 - cos),
            flap_share,
            stall_lift: 0.5 + 3.0 * thickness.min(0.15),
            stall_width_rad: 0.06 + 0.6 * thickness,
            least_drag: 0.007 + 0.05 * thickness,
            reference_speed_m_s: 2e5 * KINEMATIC_VISCOSITY_M2_S / strip.chord_m,
        }
    }

    /// The lift coefficient if the flow stays attached.
    pub(super) fn lift(&self, flow: &Flow) -> f64 {
        let (middle, reach) = (self.middle_lift(flow), self.stall_lift + DYNAMIC_LIFT);
        self.linear_lift(flow).clamp(middle - reach, middle + reach)
    }

    /// How far the angle of attack is past the start of the stall, upright or inverted.
    pub(super) fn past_stall_rad(&self, flow: &Flow) -> f64 {
        let beyond = ((self.linear_lift(flow) - self.middle_lift(flow)).abs() - self.stall_lift) / LIFT_SLOPE;
        // Bounded, so that one strip in a strange flow cannot outvote its neighbours.
        let most = 2.0 * self.stall_width_rad;
        if flow.cos_alpha < 0.0 { most } else { beyond.min(most) }
    }

    /// The separation that the flow settles to: 0 to 1.
    pub(super) fn separation(&self, past_stall_rad: f64) -> f64 {
        smoothstep(0.0, self.stall_width_rad, past_stall_rad)
    }

    /// The profile drag coefficient, without the plate's share.
    pub(super) fn drag(&self, flow: &Flow) -> f64 {
        // Laminar friction goes as Re^-1/2. The law is held between Re 20,000 and 800,000.
        let scale = (flow.speed_m_s / self.reference_speed_m_s).clamp(0.1, 4.0).sqrt();
        let off_design = self.lift(flow) - self.middle_lift(flow);
        let flap = self.flap_share * flow.flap_rad * flow.flap_rad;
        self.least_drag / scale + flow.attached * (0.012 * off_design * off_design + flap)
    }

    /// The moment coefficient about the quarter chord, if the flow stays attached.
    pub(super) fn moment(&self, flow: &Flow) -> f64 {
        self.camber_moment + self.flap_moment * flow.flap_rad
    }

    /// The force on unit area of a separated strip in `air` of unit density. It acts square to
    /// the plate, so it can only take energy away.
    pub(super) fn plate_pressure(&self, strip: &Strip, flow: &Flow, air: DVec3) -> DVec3 {
        let bend = self.camber_rad + 0.6 * self.flap_alpha * flow.flap_rad;
        let normal = (strip.normal - strip.forward * bend).normalize();
        let through = air.dot(normal);
        // Hoerner's form, cn = cd90 sin a / (k + (1 - k) |sin a|), with k set so that a stalled
        // wing keeps about three quarters of its lift.
        0.5 * PLATE_DRAG * flow.speed_m_s * through / (0.25 + 0.75 * flow.sin_alpha.abs()) * normal
    }

    fn linear_lift(&self, flow: &Flow) -> f64 {
        LIFT_SLOPE * (flow.sin_alpha + (self.camber_rad + self.flap_alpha * flow.flap_rad) * flow.cos_alpha)
    }

    /// Midway between the two stalls. Camber and flap raise it by less than they raise the lift,
    /// so a lowered aileron stalls its wing sooner.
    fn middle_lift(&self, flow: &Flow) -> f64 {
        LIFT_SLOPE * (0.9 * self.camber_rad + 0.55 * self.flap_alpha * flow.flap_rad)
    }
}

/// Where a separated strip's force acts, as a share of the chord: toward the upwind edge.
pub(super) fn pressure_centre(flow: &Flow) -> f64 {
    0.5 - 0.15 * flow.cos_alpha
}

/// Minus the angle of zero lift, and the moment about the quarter chord, by Glauert's integrals.
fn thin_airfoil(airfoil: &Airfoil) -> (f64, f64) {
    const STEPS: u32 = 60;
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
