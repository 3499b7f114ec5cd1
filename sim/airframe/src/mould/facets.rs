//! A mould's triangles, on one set of vertices.

use std::collections::BTreeMap;
use std::f64::consts::PI;

use glam::{DMat2, DVec2, DVec3};

use crate::parts::share_along;

#[derive(Clone, Copy)]
pub(crate) struct Facets<'a> {
    pub(crate) vertices: &'a [DVec3],
    pub(crate) triangles: &'a [[usize; 3]],
}

/// A place on a triangle, which goes where the triangle goes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Foothold {
    pub(crate) triangle: usize,
    /// Of the way from its first corner toward each of the others.
    pub(crate) shares: DVec2,
}

impl Facets<'_> {
    pub(crate) fn corners(self) -> impl Iterator<Item = [DVec3; 3]> {
        self.triangles.iter().map(move |triangle| triangle.map(|vertex| self.vertices[vertex]))
    }

    /// Whether it has an inside: each edge is run along as often one way as the other.
    pub(crate) fn is_closed(self) -> bool {
        let mut balance = BTreeMap::new();
        for (from, to) in self.triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]) {
            *balance.entry((from.min(to), from.max(to))).or_insert(0) += from.cmp(&to) as i32;
        }
        balance.values().all(|count| *count == 0)
    }

    /// Whether they fill most of the view from `point`, so that a hole or two makes no difference.
    /// The solid angle of a triangle is Van Oosterom and Strackee's (1983).
    pub(crate) fn surround(self, point: DVec3) -> bool {
        let half_angles = self.corners().map(|corners| {
            let [a, b, c] = corners.map(|corner| (corner - point).normalize_or_zero());
            libm::atan2(a.dot(b.cross(c)), 1.0 + a.dot(b) + b.dot(c) + c.dot(a))
        });
        half_angles.sum::<f64>().abs() > PI
    }

    pub(crate) fn nearest(self, point: DVec3) -> Foothold {
        let each = self.corners().enumerate().map(|(triangle, corners)| {
            let foothold = Foothold { triangle, shares: shares_nearest(corners, point) };
            (self.at(foothold).distance_squared(point), foothold)
        });
        each.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, foothold)| foothold).unwrap_or_default()
    }

    pub(crate) fn at(self, Foothold { triangle, shares }: Foothold) -> DVec3 {
        let corners = self.triangles.get(triangle).map(|it| it.map(|vertex| self.vertices[vertex]));
        corners.map_or(DVec3::ZERO, |corners| on(corners, shares))
    }
}

fn on([a, b, c]: [DVec3; 3], shares: DVec2) -> DVec3 {
    a + (b - a) * shares.x + (c - a) * shares.y
}

fn shares_nearest(corners @ [a, b, c]: [DVec3; 3], point: DVec3) -> DVec2 {
    let along = |vector: DVec3| DVec2::new((b - a).dot(vector), (c - a).dot(vector));
    let in_its_plane =
        DMat2::from_cols(along(b - a), along(c - a)).try_inverse().map(|it| it * along(point - a));
    in_its_plane.filter(|it| it.min_element() >= 0.0 && it.element_sum() <= 1.0).unwrap_or_else(|| {
        let sides = [(DVec2::ZERO, DVec2::X), (DVec2::X, DVec2::Y), (DVec2::Y, DVec2::ZERO)];
        let nearest =
            sides.map(|(from, to)| from.lerp(to, share_along([from, to].map(|it| on(corners, it)), point)));
        let gap = |shares: &DVec2| on(corners, *shares).distance_squared(point);
        nearest.into_iter().min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or_default()
    })
}
