//! What a hinged trailing edge does to its section.

use std::f64::consts::PI;

use super::lanes::{Group, Lanes, ZERO, sign};

/// A plain flap, or with the whole chord, a surface that moves whole.
#[derive(Debug)]
pub(super) struct Flap {
    /// Angle of attack gained, and moment gained, for each radian, by thin-airfoil theory.
    alpha: Lanes,
    moment: Lanes,
    /// 1 for a narrow flap, which kinks the section, and 0 for a surface that moves whole.
    kink: Lanes,
    drag: Lanes,
}

/// What a deflection adds.
pub(super) struct Effect {
    /// To the angle of attack, as far as the lift can tell.
    pub(super) alpha_rad: Lanes,
    /// The share of that which does not bring the stall nearer. It is under 1, so a lowered
    /// aileron stalls its wing sooner.
    pub(super) harmless_share: Lanes,
    pub(super) moment: Lanes,
    pub(super) drag: Lanes,
}

impl Flap {
    pub(super) fn new(group: Group, chord_share: impl Fn(usize) -> f64) -> Self {
        let figures = group.each(|at| {
            let chord_share = chord_share(at);
            let hinge = libm::acos(2.0 * chord_share - 1.0);
            let (sin, cos) = libm::sincos(hinge);
            let kink = 1.0 - chord_share * chord_share;
            // The drag is McCormick's fit for plain flaps.
            [
                1.0 - (hinge - sin) / PI,
                -0.5 * sin * (1.0 - cos),
                kink,
                1.7 * libm::pow(chord_share, 1.38) * kink,
            ]
        });
        let [alpha, moment, kink, drag] =
            [0, 1, 2, 3].map(|which| Lanes::from_array(figures.map(|it| it[which] as f32)));
        Self { alpha, moment, kink, drag }
    }

    #[inline(always)]
    pub(super) fn ideal(&self, angle_rad: Lanes) -> Effect {
        let harmless_share = 0.6 * self.kink;
        Effect {
            alpha_rad: self.alpha * angle_rad,
            harmless_share,
            moment: self.moment * angle_rad,
            drag: ZERO,
        }
    }

    /// The flow lets go of a flap past about 15 degrees. This is an estimate after the DATCOM's
    /// curve for plain flaps, which falls to half of the power at 60.
    #[inline(always)]
    pub(super) fn real(&self, angle_rad: Lanes, sin_alpha: Lanes) -> Effect {
        // It holds on longer when the air comes from the side that the flap is turned to, as it
        // does over a rudder that has yawed its aircraft.
        let relief_rad = 0.4 * (-sign(angle_rad) * sin_alpha).at_least(ZERO);
        let turning_rad = (angle_rad.abs() - relief_rad).at_least(ZERO);
        let efficiency = 0.85 * (0.42 + 0.58 * 0.18 / (0.18 + turning_rad * turning_rad));
        // Small throws keep their flow attached, and cost much less than the fit's sine squared.
        let squared = angle_rad * angle_rad;
        let drag = self.drag * squared * squared / ((1.0 + 0.5 * squared) * (squared + 0.1));
        Effect { drag, ..self.ideal(angle_rad * (1.0 - self.kink * (1.0 - efficiency))) }
    }

    /// How far it turns a section whose flow has separated.
    #[inline(always)]
    pub(super) fn stalled_turn_rad(&self, angle_rad: Lanes) -> Lanes {
        (1.0 - 0.25 * self.kink) * self.alpha * angle_rad
    }
}
