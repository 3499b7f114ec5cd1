//! Places on a part.

use glam::{DMat3, DVec3};

/// A named place that a part can be held by.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Point {
    /// Such as "nose" or "tip leading edge".
    pub name: String,
    /// Where it is.
    pub at: DVec3,
    /// The way that it faces. It is zero for a point that is inside.
    pub outward: DVec3,
    /// Whether other parts snap to it.
    pub is_stack: bool,
    /// Whether it is for a propeller or fan, and nothing else.
    pub takes_a_rotor: bool,
}

impl Point {
    pub(crate) fn grip(name: &str, at: DVec3, outward: DVec3) -> Self {
        Self { name: name.to_owned(), at, outward, is_stack: false, takes_a_rotor: false }
    }

    pub(crate) fn stack(name: &str, at: DVec3, outward: DVec3) -> Self {
        Self { is_stack: true, ..Self::grip(name, at, outward) }
    }
}

/// A straight stretch of a leading or trailing edge.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Edge {
    /// Which of those it is.
    pub name: &'static str,
    /// The inner, then the outer.
    pub ends: [DVec3; 2],
    /// The way that it faces.
    pub outward: DVec3,
}

/// The box round one cross-section of a part, or round the whole of a small one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slice {
    /// Its middle.
    pub middle: DVec3,
    /// Its own forward, right and down. A wing's right is out along the span.
    pub axes: DMat3,
    /// Half its size along each.
    pub half_m: DVec3,
}

impl Slice {
    /// The point that is `shares` of the way to its faces, along each of its axes.
    pub fn toward(&self, shares: DVec3) -> DVec3 {
        self.middle + self.axes * (shares * self.half_m)
    }
}

/// A place in, on or near a part, which follows the part as its shape changes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spot {
    /// How far it stands clear of the part, whatever that one's shape.
    pub beyond: DVec3,
    pub(super) within: Within,
    pub(super) kind: &'static str,
    pub(super) slices: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Within {
    /// An index into the part's points.
    Point(usize),
    Shares(DVec3),
}
