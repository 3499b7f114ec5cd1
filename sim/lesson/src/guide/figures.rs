//! The shapes of the stall and the aerobatic figures. Their sizes are estimates, from the stalling speed.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use glam::DVec3;
use tipstall_protocol::GRAVITY_M_S2;

use super::pen::Pen;
use crate::site::Site;
use crate::task::{Exercise, Figure};

/// The speed at which a loop, a roll or a stall turn is entered, as a multiple of the stalling speed.
const ENTRY_SPEED: f64 = 2.6;
/// What bends a loop's path, on average.
const LOOPING_G: f64 = 4.0;
/// From closing the throttle to the stall.
const SLOWING_S: f64 = 3.0;
const ROLLING_S: f64 = 2.0;
/// The height that each gains or loses on its vertical part, as a multiple of a loop's radius.
const UP_LINE: f64 = 2.0;
const STALL_DROP: f64 = 0.5;
const SPIN_DROP: f64 = 2.5;

impl Site {
    pub(crate) fn entry_m_s(&self) -> f64 {
        ENTRY_SPEED * self.handling.stall_m_s.max(0.5 * self.pace_m_s).min(self.pace_m_s)
    }

    fn loop_radius_m(&self) -> f64 {
        self.entry_m_s() * self.entry_m_s() / (LOOPING_G * GRAVITY_M_S2)
    }
}

/// How far past the pilot it begins, so as to be in front of them. A stall turn belongs at the end of a pass.
pub(super) fn begins_m(exercise: Exercise, site: &Site) -> f64 {
    match exercise {
        Exercise::Figure(Figure::Loop) => -0.5 * site.loop_radius_m(),
        Exercise::Figure(Figure::Roll) => -0.5 * ROLLING_S * site.entry_m_s(),
        Exercise::Figure(Figure::StallTurn) => 2.0 * site.loop_radius_m(),
        _ => -SLOWING_S * site.pace_m_s,
    }
}

pub(super) fn draw(exercise: Exercise, site: &Site, pen: &mut Pen) {
    let radius_m = site.loop_radius_m();
    // From level, as far round as this.
    let pull_m = |rad: f64| radius_m * DVec3::new(libm::sin(rad), 0.0, 1.0 - libm::cos(rad));
    // From straight down to level.
    let pull_out_m = |share: f64| pull_m((share - 1.0) * FRAC_PI_2) - pull_m(-FRAC_PI_2);
    match exercise {
        Exercise::Figure(Figure::Loop) => {
            pen.straight(0.5 * radius_m).shape(TAU * radius_m, |share| pull_m(share * TAU));
        }
        Exercise::Figure(Figure::Roll) => {
            let length_m = ROLLING_S * site.entry_m_s();
            pen.shape(length_m, |share| length_m * DVec3::new(share, 0.0, 0.06 * libm::sin(share * PI)));
        }
        Exercise::Figure(Figure::StallTurn) => {
            let back_rad = pen.tip().heading_rad + PI;
            let over_m =
                |share: f64| DVec3::new(0.0, 0.3 * share, UP_LINE * libm::sin(share * PI)) * radius_m;
            pen.shape(PI * radius_m, |share| pull_m(share * FRAC_PI_2))
                .shape(2.0 * UP_LINE * radius_m, over_m);
            pen.face(back_rad).shape(PI * radius_m, pull_out_m);
        }
        Exercise::Figure(Figure::Spin) => {
            let spiral_m = |share: f64| {
                let (ahead, aside) = libm::sincos(2.0 * TAU * share);
                radius_m * DVec3::new(0.15 * ahead, 0.15 * (1.0 - aside), -SPIN_DROP * share)
            };
            pen.straight(SLOWING_S * site.pace_m_s).shape(4.0 * PI * radius_m, spiral_m);
            pen.shape(PI * radius_m, pull_out_m);
        }
        _ => {
            let dip_m =
                |share: f64| DVec3::new(2.0 * share, 0.0, STALL_DROP * 0.5 * (libm::cos(share * PI) - 1.0));
            pen.straight(SLOWING_S * site.pace_m_s).shape(2.0 * radius_m, |share| radius_m * dip_m(share));
        }
    }
}
