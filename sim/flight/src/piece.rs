//! The segments of an airframe that are still joined to each other.

use std::sync::Arc;

use glam::{DMat3, DVec3};
use tipstall_airframe::{Airframe, Joint, Mass};

/// A whole aircraft, what is left of one, or a piece of debris. It changes only at a break, or with its balance.
#[derive(Debug)]
pub(crate) struct Piece {
    pub(crate) airframe: Arc<Airframe>,
    /// Ascending, so the first is this piece's root and each follows its parent.
    pub(crate) segments: Vec<usize>,
    /// For each of the airframe's segments, where it is in that list.
    places: Vec<Option<usize>>,
    pub(crate) mass: Mass,
    /// How far the centre of `mass` is behind its segments' own. What has moved is within the root, which has
    /// no joint to feel it.
    pub(crate) balance_aft_m: f64,
    pub(crate) inverse_inertia: DMat3,
}

impl Piece {
    pub(crate) fn whole(airframe: Arc<Airframe>) -> Self {
        let segments = (0..airframe.segments.len()).collect();
        Self::of(airframe, segments)
    }

    fn of(airframe: Arc<Airframe>, segments: Vec<usize>) -> Self {
        let places = (0..airframe.segments.len()).map(|index| segments.binary_search(&index).ok()).collect();
        let mass: Mass = segments.iter().map(|index| airframe.segments[*index].mass).sum();
        Self {
            inverse_inertia: mass.inertia_kg_m2.inverse(),
            airframe,
            segments,
            places,
            mass,
            balance_aft_m: 0.0,
        }
    }

    pub(crate) fn balanced_aft(&self, by_m: f64) -> Self {
        Self::of(self.airframe.clone(), self.segments.clone()).moving_its_balance(by_m)
    }

    fn moving_its_balance(mut self, aft_m: f64) -> Self {
        self.mass.centre.x -= aft_m;
        Self { balance_aft_m: aft_m, ..self }
    }

    /// What stays, and what goes, when the joint of `segment` fails.
    pub(crate) fn split(&self, segment: usize) -> (Self, Self) {
        let (gone, kept) = self.segments.iter().partition(|index| self.hangs_from(**index, segment));
        let [kept, gone] = [kept, gone].map(|segments| Self::of(self.airframe.clone(), segments));
        (kept.moving_its_balance(self.balance_aft_m), gone)
    }

    pub(crate) fn holds(&self, segment: usize) -> bool {
        self.place(segment).is_some()
    }

    /// Where `segment` is among this piece's own.
    pub(crate) fn place(&self, segment: usize) -> Option<usize> {
        *self.places.get(segment)?
    }

    /// The joint of `segment`, if both of its sides are in this piece.
    pub(crate) fn joint(&self, segment: usize) -> Option<&Joint> {
        let joint = self.airframe.segments[segment].joint.as_ref()?;
        (self.holds(segment) && self.holds(joint.parent)).then_some(joint)
    }

    /// Whether `segment` is `ancestor`, or is carried by it.
    pub(crate) fn hangs_from(&self, segment: usize, ancestor: usize) -> bool {
        std::iter::successors(Some(segment), |index| Some(self.joint(*index)?.parent))
            .any(|index| index == ancestor)
    }

    /// How readily `point` gives way to a push along the unit vector `direction`: one over the
    /// mass that it seems to have.
    pub(crate) fn mobility(&self, point: DVec3, direction: DVec3) -> f64 {
        let arm = (point - self.mass.centre).cross(direction);
        1.0 / self.mass.kg + arm.dot(self.inverse_inertia * arm)
    }

    /// The most that [`Piece::mobility`] is along any body axis.
    pub(crate) fn greatest_mobility(&self, point: DVec3) -> f64 {
        DVec3::AXES.into_iter().map(|axis| self.mobility(point, axis)).fold(0.0, f64::max)
    }
}
