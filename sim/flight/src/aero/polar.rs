//! A section's lift, drag and moment at every angle, with its flap and spoiler.
//!
//! It is a blend of an airfoil and a flat plate. What sets the blend is the *loading*: the lift
//! that the section would have if it never stalled, scaled so that the stall starts at
//! [`STALL_LOADING`] either way up. The caller lags it, which is what delays a stall.

use std::f32::consts::TAU;

use super::flap::Flap;
use super::lanes::{Group, Lanes, ONE, ZERO, ease};
use super::section::{Figures, Section};

pub(super) const STALL_LOADING: f32 = 1.2;
/// [`lift_kept`] times the loading, at [`STALL_LOADING`].
const PEAK_SHARE: f32 = 0.906;
/// How far lift can overshoot its steady range in the moment before separation catches up.
const DYNAMIC_OVERSHOOT: f32 = 1.5;
/// In a sideslip the boundary layer piles up toward the tip that trails, which stalls first and
/// then carries less. Both are set by the Ultra Stick 120's rolling moment past the stall.
const LEEWARD_LOADING: f32 = 0.5;
const LEEWARD_RELIEF: f32 = 0.6;

/// How a wing differs from the sections that were measured.
struct Finish {
    lift_kept: f32,
    drag: f32,
    broadside_drag: f32,
}

/// Between a tunnel's walls, a plate drags as Sheldahl and Klimas found.
const TUNNEL: Finish = Finish { lift_kept: 1.0, drag: 0.0, broadside_drag: 1.8 };
/// Estimates for hinge gaps, horns and sagging film, and Hoerner's figure for a plate with free tips.
const MODEL: Finish = Finish { lift_kept: 0.9, drag: 0.002, broadside_drag: 1.2 };

/// Which sections a wing is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sections {
    /// Those of a model that flies.
    Flying,
    /// Smooth, and spanning a wind tunnel.
    Tunnel,
    /// Thin, with a lift slope of 2 pi, ideal flaps, no drag and no stall.
    Ideal,
}

/// The air at one strip, in the plane of its section, and how its controls stand.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Flow {
    pub(super) sin_alpha: Lanes,
    pub(super) cos_alpha: Lanes,
    pub(super) reynolds: Lanes,
    /// In a sideslip: its sine at the tip that trails, and minus that at the tip that leads.
    pub(super) leeward: Lanes,
    pub(super) flap_rad: Lanes,
    /// How far a spoiler stands out of the upper surface, as a share of the chord.
    pub(super) spoiler_height: Lanes,
}

/// What keeps a section's flow attached, or not.
#[derive(Clone, Copy, Debug)]
pub(super) struct Attachment {
    /// The loading that the boundary layer has caught up with.
    pub(super) loading: Lanes,
    /// 1 while the air runs from the leading edge aft, and 0 when it is broadside or reversed.
    pub(super) running_aft: Lanes,
    /// The share of a stall that a leading-edge vortex holds off.
    pub(super) vortex: Lanes,
}

/// A section's coefficients. Those of the airfoil and the plate are each weighted already.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Coefficients {
    /// The loading that this flow would settle to.
    pub(super) loading: Lanes,
    /// 1 for an airfoil, and 0 for a plate.
    pub(super) attached: Lanes,
    pub(super) lift: Lanes,
    pub(super) drag: Lanes,
    /// About the quarter chord.
    pub(super) moment: Lanes,
    pub(super) plate_lift: Lanes,
    pub(super) plate_drag: Lanes,
    /// Where the plate's force acts, as a share of the chord.
    pub(super) plate_centre: Lanes,
}

#[derive(Debug)]
pub(super) struct Polar {
    sections: Sections,
    pub(super) section: Section<Lanes>,
    flap: Flap,
    /// From the start of the stall to full separation. Thick sections take longer.
    stall_width_rad: Lanes,
}

impl Polar {
    /// `of` gives each strip's section, and its flap's share of the chord.
    pub(super) fn new(group: Group, of: impl Fn(usize) -> (Section, f64), sections: Sections) -> Self {
        let section = Section::of(group, |at| of(at).0);
        let stall_width_rad = 0.03 + 3.0 * section.thickness * section.thickness;
        Self { sections, section, flap: Flap::new(group, |at| of(at).1), stall_width_rad }
    }

    pub(super) fn is_ideal(&self) -> bool {
        self.sections == Sections::Ideal
    }

    #[inline(always)]
    pub(super) fn at(&self, flow: &Flow, attachment: &Attachment) -> Coefficients {
        let finish = match self.sections {
            Sections::Flying => MODEL,
            Sections::Tunnel => TUNNEL,
            Sections::Ideal => return self.ideal(flow),
        };
        let (figures, flap) = (self.section.at(flow.reynolds), self.flap.real(flow.flap_rad, flow.sin_alpha));
        let camber_rad = figures.camber_kept * self.section.camber_rad + flap.alpha_rad;
        // An estimate: a blade of a tenth of the chord spoils nearly a whole wing's worth of lift.
        let spoiled = 1.3 * flow.spoiler_height / (flow.spoiler_height + 0.05);
        let unstalled = figures.lift_slope * (flow.sin_alpha + camber_rad * flow.cos_alpha) - spoiled;

        // The lift midway between the two stalls, and how far it can go either way from there.
        let shift = flap.harmless_share * figures.lift_slope * flap.alpha_rad - 0.6 * spoiled;
        let middle = 0.5 * (figures.most_lift + figures.least_lift) + shift;
        let reach = finish.lift_kept / (2.0 * PEAK_SHARE) * (figures.most_lift - figures.least_lift);
        let stall_width = self.stall_width_rad * figures.lift_slope / reach;
        let asked = (unstalled - middle).abs() / reach * (1.0 + LEEWARD_LOADING * flow.leeward);
        // Bounded, so that one strip in a strange flow cannot outvote its neighbours.
        let most_loading = STALL_LOADING + 2.0 * stall_width;

        let Attachment { loading, running_aft, vortex } = *attachment;
        let limit = DYNAMIC_OVERSHOOT * reach;
        let held = middle + ((unstalled - middle) * lift_kept(loading)).within(-limit, limit);
        let attached = running_aft * (1.0 - (1.0 - vortex) * ease((loading - STALL_LOADING) / stall_width));
        let control_drag = flap.drag + MODEL.broadside_drag * flow.spoiler_height;
        let lifting_drag = (1.0 - vortex) * lifting_drag(&figures, held - shift, loading);
        let (plate_lift, plate_drag) =
            if attached.is_under(ONE).any() { self.plate(flow, finish.broadside_drag) } else { (ZERO, ZERO) };
        Coefficients {
            loading: flow.cos_alpha.is_under(ZERO).select(most_loading, asked.at_most(most_loading)),
            attached,
            lift: attached * (held + vortex * (unstalled - held)),
            drag: figures.least_drag + finish.drag + attached * (control_drag + lifting_drag),
            moment: attached * (figures.camber_kept * self.section.moment + flap.moment),
            plate_lift: (1.0 - attached) * plate_lift,
            plate_drag: (1.0 - attached) * plate_drag,
            plate_centre: 0.5 - 0.1 * flow.cos_alpha * (1.0 + 0.3 * flow.cos_alpha * flow.cos_alpha),
        }
    }

    #[cold]
    fn ideal(&self, flow: &Flow) -> Coefficients {
        let flap = self.flap.ideal(flow.flap_rad);
        Coefficients {
            attached: ONE,
            lift: TAU * (flow.sin_alpha + (self.section.camber_rad + flap.alpha_rad) * flow.cos_alpha),
            moment: (self.section.moment + flap.moment) * flow.cos_alpha,
            ..Coefficients::default()
        }
    }

    /// Lift and drag with the flow fully separated.
    #[inline(always)]
    fn plate(&self, flow: &Flow, broadside_drag: f32) -> (Lanes, Lanes) {
        let turn_rad = 0.7 * self.section.camber_rad + self.flap.stalled_turn_rad(flow.flap_rad);
        let tangent = turn_rad * (1.0 + 0.4 * turn_rad * turn_rad);
        let scale = 1.0 / (1.0 + tangent * tangent).sqrt();
        let sin = (flow.sin_alpha + tangent * flow.cos_alpha) * scale;
        let cos = (flow.cos_alpha - tangent * flow.sin_alpha) * scale;
        // Free tips let air in behind the plate, the more so as it turns broadside.
        let pressure = TUNNEL.broadside_drag + (broadside_drag - TUNNEL.broadside_drag) * sin.abs();
        // Hoerner's form for the normal force. It acts square to the plate, so its drag is never negative.
        let normal = pressure * (1.0 - LEEWARD_RELIEF * flow.leeward) * sin / (0.56 + 0.44 * sin.abs());
        // The air that turns round a blunt nose sucks it forward.
        let nose = 0.6 * self.section.thickness * sin * sin.abs();
        (normal * cos + nose, normal * sin)
    }
}

/// The share of its unstalled lift that a section keeps as its boundary layer thickens.
#[inline(always)]
fn lift_kept(loading: Lanes) -> Lanes {
    let squared = loading * loading;
    1.0 / (1.0 + squared * squared).sqrt().sqrt()
}

#[inline(always)]
fn lifting_drag(figures: &Figures, lift: Lanes, loading: Lanes) -> Lanes {
    let (off_design, near_stall) = (lift - figures.lift_at_least_drag, loading.at_most(STALL_LOADING));
    let cubed = near_stall * near_stall * near_stall;
    figures.drag_curvature * off_design * off_design + figures.stall_drag * cubed * cubed
}

/// The wake is taken to trail straight aft, which is wrong once the flow is 37 to 60 degrees off that.
#[inline(always)]
pub(super) fn running_aft(cos_alpha: Lanes) -> Lanes {
    ease((cos_alpha - 0.5) / 0.3)
}
