//! One part of a layout.

use std::sync::Arc;

use glam::DVec3;

use super::mock::Form;
use super::places::Within;
use crate::assembly::Part;
use crate::parts::Shape;
use crate::{Edge, Mass, Mock, Point, Slice, Spot};

/// A place this near to one of a part's points is that point. Files round to half of it.
const ON_A_POINT_M: f64 = 0.0002;

/// One entry of an aircraft file. Its points, edges, slices and spots are measured from its origin, on its
/// right-hand copy.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Member {
    /// In lower case.
    pub name: String,
    /// As its file writes it.
    pub kind: &'static str,
    /// The index of the part that it is on. The root has none.
    pub carrier: Option<usize>,
    /// From its carrier's origin.
    pub offset: DVec3,
    /// Whether its file asks for a mirrored copy. It has one anyway if its carrier has.
    pub mirror: bool,
    /// Its copy, or the right-hand one and then the left.
    pub placements: Vec<Placement>,
    /// Of one copy, if its file gives that in place of what its shape would weigh.
    pub weighed_kg: Option<f64>,
    pub(super) form: Arc<Form>,
}

/// Where one copy of a part is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Placement {
    /// In the body frame.
    pub origin: DVec3,
    /// -1 for a mirrored copy, and otherwise 1.
    pub side: f64,
}

impl Placement {
    /// A direction of the right-hand copy, on this one. It is its own inverse.
    pub fn direction(&self, direction: DVec3) -> DVec3 {
        direction * DVec3::new(1.0, self.side, 1.0)
    }

    /// A point measured from the right-hand copy's origin, on this one.
    pub fn point(&self, point: DVec3) -> DVec3 {
        self.origin + self.direction(point)
    }
}

impl Member {
    pub(super) fn new(part: Part, form: Arc<Form>, carrier: Option<&Self>) -> Self {
        let datum = [Placement { origin: DVec3::ZERO, side: 1.0 }];
        let bases = match carrier.map_or(&datum[..], |carrier| &carrier.placements) {
            [only] if part.mirror => vec![*only, Placement { side: -1.0, ..*only }],
            each => each.to_vec(),
        };
        Self {
            kind: part.shape.kind(),
            carrier: part.parent,
            offset: part.offset,
            mirror: part.mirror,
            placements: bases
                .iter()
                .map(|base| Placement { origin: base.point(part.offset), ..*base })
                .collect(),
            weighed_kg: part.mass_kg,
            name: part.name,
            form,
        }
    }

    /// Of its first copy, in the body frame.
    pub fn origin(&self) -> DVec3 {
        self.placements[0].origin
    }

    /// One of its copies on its own, which is built when it is first asked for.
    pub fn mock(&self, copy: &Placement) -> &Arc<Mock> {
        self.form.mock(copy.side)
    }

    /// Whether the two have one shape and paint, wherever they are.
    pub fn looks_like(&self, other: &Self) -> bool {
        self.form.is_like(&other.form)
    }

    /// Of one of its copies, in the body frame.
    pub fn mass(&self, copy: &Placement) -> Mass {
        let own = self.mock(copy).airframe.mass();
        let factor = self.weighed_kg.filter(|_| own.kg > 0.0).map_or(1.0, |kg| kg / own.kg);
        Mass { centre: own.centre + copy.origin, ..own.scaled(factor) }
    }

    /// Where it can be held, and where others stack on it. There is always one.
    pub fn points(&self) -> Vec<Point> {
        self.form.shape.body().points()
    }

    /// Those of its lifting surfaces.
    pub fn edges(&self) -> Vec<Edge> {
        self.form.shape.body().edges()
    }

    /// One for each rib of a wing or station of a fuselage. Anything else has one.
    pub fn slices(&self) -> Vec<Slice> {
        self.form.shape.body().slices()
    }

    /// The name of the part that holds a strut's or a wire's tip.
    pub fn pinned_to(&self) -> Option<&str> {
        self.form.shape.pinned_to()
    }

    /// The morph targets of a mesh, each with how far it is blended toward.
    pub fn targets(&self) -> &[(String, f64)] {
        match &*self.form.shape {
            Shape::Moulding(moulding) => &moulding.blends,
            _ => &[],
        }
    }

    /// Marks `point`, so that it can be found again on another shape of this part.
    pub fn spot(&self, point: DVec3) -> Spot {
        let body = self.form.shape.body();
        let points = body.points();
        let (within, at) = match points.iter().position(|it| it.at.distance(point) < ON_A_POINT_M) {
            Some(index) => (Within::Point(index), points[index].at),
            None => {
                let shares = body.shares_of(point);
                (Within::Shares(shares), body.at(shares))
            }
        };
        Spot { within, beyond: point - at, kind: self.kind, slices: body.slices().len() }
    }

    /// Where `spot` is on this shape. None if it was marked on one with other panels or stations.
    pub fn locate(&self, spot: &Spot) -> Option<DVec3> {
        let body = self.form.shape.body();
        if (spot.kind, spot.slices) != (self.kind, body.slices().len()) {
            return None;
        }
        let at = match spot.within {
            Within::Point(index) => body.points().get(index)?.at,
            Within::Shares(shares) => body.at(shares),
        };
        Some(at + spot.beyond)
    }
}
