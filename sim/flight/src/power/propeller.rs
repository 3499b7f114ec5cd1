//! A propeller by blade elements, with one lagged inflow from momentum theory.
//!
//! Unlike a table against advance ratio, this holds when stopped and when windmilling.
//! It is not right in a descent into its own wake.

use std::f64::consts::PI;

use glam::DVec3;
use tipstall_airframe::{Propeller, Strip};

/// Each element's middle and width, as shares of the radius. The last few percent lift nothing.
const ELEMENTS: [(f64, f64); 4] = [(0.3, 0.2), (0.5, 0.2), (0.7, 0.2), (0.885, 0.17)];
/// The blade section, set by eye against the UIUC tunnel's APC thin-electric 10x5 and 10x7.
const LIFT_SLOPE: f64 = 5.6;
const CAMBER_RAD: f64 = 0.07;
const MOST_LIFT: f64 = 1.3;
const LEAST_LIFT: f64 = -0.45;
const LEAST_DRAG: f64 = 0.03;
const STALLED_DRAG: f64 = 1.3;
/// The share of the disc that moves air, after the losses at hub and tips.
const WORKING_DISC: f64 = 0.85;
/// The share of the ideal slipstream that survives mixing and the fuselage. An estimate.
const SLIPSTREAM_KEPT: f64 = 0.7;

#[derive(Clone, Debug)]
pub(super) struct Disc {
    radius_m: f64,
    elements: [Element; 4],
    /// The speed that the propeller adds to the air passing through it.
    inflow_m_s: f64,
}

#[derive(Clone, Copy, Debug)]
struct Element {
    radius_m: f64,
    /// Of all blades together.
    area_m2: f64,
    /// Sine and cosine of the zero-lift line's angle to the disc.
    angle: (f64, f64),
}

impl Disc {
    pub(super) fn new(propeller: &Propeller) -> Self {
        let element = |(share, width): (f64, f64)| Element {
            radius_m: share * propeller.radius_m,
            area_m2: f64::from(propeller.blades) * propeller.chord_m(share) * width * propeller.radius_m,
            angle: libm::sincos(propeller.blade_angle_rad(share) + CAMBER_RAD),
        };
        Self { radius_m: propeller.radius_m, elements: ELEMENTS.map(element), inflow_m_s: 0.0 }
    }

    /// Returns the thrust along `axis`, and the torque that resists its turning.
    pub(super) fn step(
        &mut self,
        axis: DVec3,
        air: DVec3,
        speed_rad_s: f64,
        density: f64,
        dt: f64,
    ) -> (f64, f64) {
        let through = self.inflow_m_s - air.dot(axis);
        let (mut thrust_n, mut torque_nm, mut thrust_per_inflow) = (0.0, 0.0, 0.0);
        for Element { radius_m, area_m2, angle: (sin, cos) } in self.elements {
            let round = speed_rad_s * radius_m;
            let speed = (round * round + through * through).sqrt();
            let sin_alpha = (round * sin - through * cos) / speed.max(f64::MIN_POSITIVE);
            let (lift, drag) = section(sin_alpha);
            let scale = 0.5 * density * speed * area_m2;
            thrust_n += scale * (lift * round - drag * through);
            torque_nm += scale * (lift * through + drag * round) * radius_m;
            thrust_per_inflow += scale * LIFT_SLOPE;
        }

        // Glauert's mass flow, and the apparent mass of a disc, stepped implicitly.
        let flow_speed = (through * through + air.reject_from_normalized(axis).length_squared()).sqrt();
        let per_speed = 2.0 * density * WORKING_DISC * PI * self.radius_m * self.radius_m;
        let apparent_kg = 8.0 / 3.0 * density * self.radius_m * self.radius_m * self.radius_m;
        let stiffness = per_speed * (flow_speed + self.inflow_m_s.abs()) + thrust_per_inflow;
        self.inflow_m_s +=
            (thrust_n - per_speed * flow_speed * self.inflow_m_s) * dt / (apparent_kg + stiffness * dt);
        (thrust_n, torque_nm)
    }

    pub(super) fn slipstream(&self, hub: DVec3, axis: DVec3) -> Slipstream {
        Slipstream { hub, axis, radius_m: self.radius_m, inflow_m_s: self.inflow_m_s }
    }
}

/// The blade's lift and drag coefficients.
fn section(sin_alpha: f64) -> (f64, f64) {
    let linear = LIFT_SLOPE * sin_alpha;
    let lift = linear.clamp(LEAST_LIFT, MOST_LIFT);
    let past_stall = ((linear - lift) / LIFT_SLOPE).abs();
    let cos_alpha = (1.0 - sin_alpha * sin_alpha).max(0.0).sqrt();
    (lift * cos_alpha, LEAST_DRAG + 0.03 * (lift - 0.4) * (lift - 0.4) + STALLED_DRAG * past_stall)
}

/// The tube of faster air straight behind a propeller.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slipstream {
    hub: DVec3,
    axis: DVec3,
    radius_m: f64,
    inflow_m_s: f64,
}

impl Slipstream {
    /// What it adds to the air at `strip`, weighted by how much of the strip is inside it.
    pub(crate) fn velocity_over(&self, strip: &Strip) -> DVec3 {
        let offset = strip.quarter_chord - self.hub;
        let behind_m = -offset.dot(self.axis);
        let off_axis_m = (offset + self.axis * behind_m).length();
        let immersed = ((self.radius_m - off_axis_m) / strip.width_m() + 0.5).clamp(0.0, 1.0);
        // An actuator disc's flow: nothing far ahead, the inflow at the disc, twice it far behind.
        let growth = 1.0 + behind_m / (behind_m * behind_m + self.radius_m * self.radius_m).sqrt();
        -self.axis * self.inflow_m_s * growth * immersed * SLIPSTREAM_KEPT
    }
}

#[cfg(test)]
mod tests {
    use tipstall_airframe::Airframe;
    use tipstall_store::{Kind, Library};

    use super::*;

    /// Thrust and power coefficients of a 10 inch propeller at 6000 rpm.
    fn coefficients(pitch_in: f64, advance_ratio: f64) -> (f64, f64) {
        let trainer = Airframe::read(&Library::stock().find(Kind::Aircraft, "trainer").unwrap()).unwrap();
        let mut propeller = trainer.drives[0].propeller.clone();
        (propeller.radius_m, propeller.pitch_m) = (0.127, pitch_in * 0.0254);
        let (mut disc, revs, diameter) = (Disc::new(&propeller), 100.0, 0.254);
        let air = DVec3::NEG_X * advance_ratio * revs * diameter;
        let steps = (0..500).map(|_| disc.step(DVec3::X, air, revs * 2.0 * PI, 1.0, 0.001));
        let (thrust, torque) = steps.last().unwrap();
        let scale = revs * revs * libm::pow(diameter, 4.0);
        (thrust / scale, 2.0 * PI * torque / scale / diameter)
    }

    /// Figures from the UIUC Propeller Data Site (Brandt and Selig), APC thin-electric.
    #[test]
    fn thrust_and_power_are_near_the_wind_tunnel() {
        for (pitch_in, advance_ratio, thrust, power) in [
            (7.0, 0.0, 0.1134, 0.0511),
            (7.0, 0.2, 0.1043, 0.0534),
            (7.0, 0.4, 0.0859, 0.0535),
            (7.0, 0.6, 0.0437, 0.0372),
            (7.0, 0.8, 0.0068, 0.0151),
            (5.0, 0.0, 0.0987, 0.0377),
            (5.0, 0.3, 0.0749, 0.0396),
            (5.0, 0.6, 0.0131, 0.0156),
        ] {
            let (ours_thrust, ours_power) = coefficients(pitch_in, advance_ratio);
            println!(
                "10x{pitch_in} at J {advance_ratio}: CT {ours_thrust:.4} ({thrust}), CP {ours_power:.4} ({power})"
            );
            assert!((ours_thrust - thrust).abs() < 0.012 && (ours_power - power).abs() < 0.008);
        }
    }
}
