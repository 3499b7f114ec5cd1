//! The piece of a surface between two of its sections.
//!
//! AVL and an aircraft file agree that a panel's top is to the left of its span as seen from
//! behind: up for one that runs to the right. Incidence, camber and deflection are all toward it.

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::avl::Shape;

/// Places nearer than this are one place, and no panel is narrower.
pub(crate) const NEAR_M: f64 = 0.0011;
const SAME_ANGLE_RAD: f64 = 1e-4;

#[derive(Clone)]
pub(crate) struct Rib {
    pub(crate) leading_edge: DVec3,
    pub(crate) chord_m: f64,
    pub(crate) incidence_rad: f64,
    pub(crate) shape: Shape,
}

#[derive(Clone)]
pub(crate) struct Panel {
    pub(crate) ribs: [Rib; 2],
    /// Whether its sections are turned over.
    pub(crate) inverted: bool,
    pub(crate) flap: Option<Flap>,
}

/// A panel's moving trailing edge.
#[derive(Clone)]
pub(crate) struct Flap {
    /// Its share of the chord at each rib.
    pub(crate) chord_shares: [f64; 2],
    pub(crate) gains: Vec<Gain>,
}

/// A flap's angle about its hinge line, over a control variable's.
#[derive(Clone)]
pub(crate) struct Gain {
    pub(crate) control: String,
    /// Whether it is for the left-hand copy of a mirrored wing.
    pub(crate) left: bool,
    pub(crate) ratio: f64,
}

impl Rib {
    pub(crate) fn point(&self, chord_share: f64) -> DVec3 {
        self.leading_edge + DVec3::X * self.chord_m * chord_share
    }

    pub(super) fn matches(&self, other: &Self) -> bool {
        [0.0, 1.0].iter().all(|edge| self.point(*edge).distance(other.point(*edge)) < NEAR_M)
            && (self.incidence_rad - other.incidence_rad).abs() < SAME_ANGLE_RAD
            && self.shape == other.shape
    }
}

impl Panel {
    /// From its first rib to its second, seen from behind.
    pub(crate) fn run(&self) -> DVec2 {
        (self.ribs[1].leading_edge - self.ribs[0].leading_edge).yz()
    }

    pub(crate) fn span_m(&self) -> f64 {
        self.run().length()
    }

    pub(crate) fn area_m2(&self) -> f64 {
        self.span_m() * self.ribs[0].chord_m.midpoint(self.ribs[1].chord_m)
    }

    pub(crate) fn is_cambered(&self) -> bool {
        self.ribs.iter().any(|rib| rib.shape.cambered)
    }

    /// Whether their camber is on the same side, or either has none.
    pub(super) fn lies_like(&self, other: &Self) -> bool {
        self.inverted == other.inverted || !self.is_cambered() || !other.is_cambered()
    }

    /// The same panel, described from its other end.
    pub(super) fn reversed(mut self) -> Self {
        self.ribs.reverse();
        self.flap.iter_mut().for_each(|flap| flap.chord_shares.reverse());
        self.with_top_changed()
    }

    /// Its image in the plane at `y`.
    pub(super) fn mirrored(mut self, y: f64) -> Self {
        self.ribs.iter_mut().for_each(|rib| rib.leading_edge.y = 2.0 * y - rib.leading_edge.y);
        self.with_top_changed()
    }

    /// Its two pieces, either side of `share` of its span.
    pub(super) fn cut(&self, share: f64) -> [Self; 2] {
        let rib = self.rib(share);
        let (mut before, mut after) = (self.clone(), self.clone());
        if let (Some(first), Some(second)) = (&mut before.flap, &mut after.flap) {
            let [from, to] = [0, 1].map(|end| first.chord_shares[end] * self.ribs[end].chord_m);
            first.chord_shares[1] = (from + (to - from) * share) / rib.chord_m;
            second.chord_shares[0] = first.chord_shares[1];
        }
        (before.ribs[1], after.ribs[0]) = (rib.clone(), rib);
        [before, after]
    }

    pub(super) fn is_met_by(&self, other: &Rib) -> bool {
        let offset = (other.leading_edge - self.ribs[0].leading_edge).yz();
        let share = (offset.dot(self.run()) / self.run().length_squared()).clamp(0.0, 1.0);
        let here = self.rib(share);
        let abreast = here.point(0.0).x < other.point(1.0).x && other.point(0.0).x < here.point(1.0).x;
        abreast && offset.distance(self.run() * share) < 0.05 * here.chord_m + NEAR_M
    }

    /// The share of its span at which it crosses or touches `other`, if it does.
    pub(super) fn crossed_by(&self, other: &Self) -> Option<f64> {
        let offset = (other.ribs[0].leading_edge - self.ribs[0].leading_edge).yz();
        let share = (offset.perp_dot(other.run()) / self.run().perp_dot(other.run())).clamp(0.0, 1.0);
        other.is_met_by(&self.rib(share)).then_some(share)
    }

    /// Lofted with straight lines, as AVL does it, but with the shape of the nearer end.
    fn rib(&self, share: f64) -> Rib {
        let [from, to] = &self.ribs;
        let chord_line = |rib: &Rib| DVec2::from_angle(rib.incidence_rad) * rib.chord_m;
        Rib {
            leading_edge: from.leading_edge.lerp(to.leading_edge, share),
            chord_m: from.chord_m + (to.chord_m - from.chord_m) * share,
            incidence_rad: chord_line(from).lerp(chord_line(to), share).to_angle(),
            shape: if share < 0.5 { from } else { to }.shape.clone(),
        }
    }

    fn with_top_changed(mut self) -> Self {
        self.inverted = !self.inverted;
        self.ribs.iter_mut().for_each(|rib| rib.incidence_rad = -rib.incidence_rad);
        self.flap.iter_mut().flat_map(|flap| &mut flap.gains).for_each(|gain| gain.ratio = -gain.ratio);
        self
    }
}
