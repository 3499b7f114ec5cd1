//! How hills bend the wind: linearised potential flow, and a rotor where the flow separates.
//!
//! Air cannot follow a steep lee face. The wind above flows over a gentler hill, made of the real
//! one and the bubble behind it, and the air in the bubble turns over.

use std::f64::consts::PI;

use glam::DVec2;

use crate::curves::ease;
use crate::terrain::{Relief, Section, Terrain};

/// The steepest descent that the wind follows, about 17 degrees. A bubble is then five heights long.
const SEPARATION_SLOPE: f64 = 0.3;
/// The backflow under a rotor, as a share of the open wind. An estimate.
const BACKFLOW: f64 = 0.3;
/// A bubble this deep has half of a rotor's strength. An estimate.
const SHALLOW_BUBBLE_M: f64 = 1.5;

/// The flow over a field's hills, for one direction of wind.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct HillFlow {
    downwind: DVec2,
    /// The hills with their bubbles.
    faired: Terrain,
}

/// The flow at one point.
pub(super) struct Stream {
    /// Its level part, as a share of the wind at the same height over open ground.
    pub(super) level: DVec2,
    /// How far air rises for each metre that it goes north, and east.
    pub(super) slope: DVec2,
    /// From 0 in clean air to 1 in a rotor.
    pub(super) rotor: f64,
    /// The depth of the bubble here.
    pub(super) bubble_m: f64,
}

/// What a section of unit height does to the air above it, in a unit wind along it.
#[derive(Clone, Copy)]
struct Disturbance {
    /// How far the streamline has been lifted.
    lift: f64,
    slope: f64,
    speed_up: f64,
}

impl HillFlow {
    pub(super) fn new(terrain: &Terrain, downwind: DVec2) -> Self {
        let mut faired = terrain.clone();
        for hill in &mut faired.hills {
            let crossing = hill.own_axes(downwind).to_array();
            for (section, crossing) in hill.sections.iter_mut().zip(crossing) {
                let lee_m = &mut section.faces_m[usize::from(crossing > 0.0)];
                *lee_m = lee_m.max(Section::STEEPEST * hill.height_m * crossing.abs() / SEPARATION_SLOPE);
            }
        }
        Self { downwind, faired }
    }

    /// At `height_m` above the `ground` at `place_m`.
    pub(super) fn at(&self, place_m: DVec2, ground: &Relief, height_m: f64) -> Stream {
        if self.faired.hills.is_empty() {
            return Stream { level: self.downwind, slope: DVec2::ZERO, rotor: 0.0, bubble_m: 0.0 };
        }
        let bubble_m = (self.faired.at(place_m).height_m - ground.height_m).max(1e-9);
        // The height above the bubble, rounded off so that it is smooth and never negative.
        let (level, slope) = self.attached(place_m, height_m * height_m / (height_m + bubble_m));
        let (up_bubble, strength) = (height_m / bubble_m, bubble_m / (bubble_m + SHALLOW_BUBBLE_M));
        let slope = ground.slope.lerp(slope, ease(0.0, 1.0, up_bubble));
        let climb = slope.dot(self.downwind);
        let shelter = strength * ease(1.2, 0.2, up_bubble);
        Stream {
            // Theory gives the speed along the streamline, of which only a part is level.
            level: level * (1.0 - (1.0 + BACKFLOW) * shelter) / (1.0 + climb * climb).sqrt(),
            slope,
            rotor: strength * ease(2.0, 1.0, up_bubble),
            bubble_m,
        }
    }

    /// The level flow and the slope of the streamlines. This is exact for a long, low ridge. A
    /// short hill is taken as the product of its two sections' flows, which is an estimate.
    fn attached(&self, place_m: DVec2, height_m: f64) -> (DVec2, DVec2) {
        let (mut speed_up, mut slope) = (DVec2::ZERO, DVec2::ZERO);
        for hill in &self.faired.hills {
            let within_m = hill.own_axes(place_m - hill.centre_m);
            let [along, across] =
                [0, 1].map(|way| over_section(&hill.sections[way], within_m[way], height_m));
            let reach_m = hill.height_m * DVec2::new(across.lift, along.lift);
            let crossing = hill.own_axes(self.downwind);
            speed_up += hill.forward.rotate(reach_m * crossing * DVec2::new(along.speed_up, across.speed_up));
            slope += hill.forward.rotate(reach_m * DVec2::new(along.slope, across.slope));
        }
        // On a cliff linear theory would reverse the wind at the foot and treble it at the top.
        (self.downwind + speed_up / (1.0 + speed_up.length_squared()).sqrt(), slope)
    }
}

/// A section is a step up, less a later step up.
fn over_section(section: &Section, offset_m: f64, height_m: f64) -> Disturbance {
    let [rising, falling] = [(-1.0, section.faces_m[0]), (1.0, section.faces_m[1])].map(|(side, face_m)| {
        let half_m = face_m / 2.0;
        over_step(DVec2::new(offset_m - side * (section.half_top_m + half_m), height_m), half_m)
    });
    Disturbance {
        lift: rising.lift - falling.lift,
        slope: rising.slope - falling.slope,
        speed_up: rising.speed_up - falling.speed_up,
    }
}

/// Thin-aerofoil theory for a step of s(x) = 1/2 + (3x - x^3)/4 from x = -1 to 1: the Cauchy
/// integrals of s and of its slope, in closed form. `point_m` is along and up from its middle.
fn over_step(point_m: DVec2, half_face_m: f64) -> Disturbance {
    // These vectors are complex numbers, and `rotate` multiplies them. The limits keep clear of
    // the logarithm's poles, and of cancellation far away.
    let z = (point_m / half_face_m).max(DVec2::new(f64::MIN, 1e-9)).clamp_length_max(1e3);
    let (from_top, from_foot, squared) = (z - DVec2::X, z + DVec2::X, z.rotate(z));
    let top_angle = libm::atan2(z.y, from_top.x);
    let log = DVec2::new(
        0.5 * libm::log(from_top.length_squared() / from_foot.length_squared()),
        libm::atan2(2.0 * z.y, from_top.dot(from_foot)),
    );
    let step = 0.5 * DVec2::X + (3.0 * z - squared.rotate(z)) / 4.0;
    let velocity = (0.75 * (DVec2::X - squared).rotate(log) - 1.5 * z) / (PI * half_face_m);
    Disturbance {
        lift: 1.0 + (step.rotate(log).y - z.x * z.y - top_angle) / PI,
        slope: velocity.y,
        speed_up: -velocity.x,
    }
}
