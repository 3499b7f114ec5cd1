//! Wrapping a mesh in a few convex hulls, by halving it wherever it is hollow.

use glam::DVec3;

use super::Facets;
use crate::hull::simplified;
use crate::mesh::HULL_TOLERANCE_M;

/// Collisions cost in proportion to the hulls, so this many halvings must do.
const MOST_HALVINGS: u32 = 4;
/// A hull may bridge a hollow this deep.
const DEEPEST_HOLLOW_M: f64 = 0.005;
/// A flat piece is given this much thickness, behind its face.
const BACKING_M: f64 = 0.002;

impl Facets<'_> {
    pub(crate) fn hulls(self) -> Vec<Vec<DVec3>> {
        let mut hulls = Vec::new();
        wrap(&mut self.corners().collect::<Vec<_>>(), MOST_HALVINGS, &mut hulls);
        hulls
    }
}

fn wrap(triangles: &mut [[DVec3; 3]], halvings: u32, hulls: &mut Vec<Vec<DVec3>>) {
    let mut corners = triangles.as_flattened().to_vec();
    corners.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)).then(a.z.total_cmp(&b.z)));
    corners.dedup();
    let mut hull = simplified(&corners, HULL_TOLERANCE_M / 2.0);
    // How far the hull stands out beyond a face, and in behind it.
    let reach_m = |triangle: &[DVec3; 3], way: f64| {
        hull.iter().map(|point| way * (point - triangle[0]).dot(normal(triangle))).fold(0.0, f64::max)
    };
    if halvings > 0 && triangles.iter().any(|triangle| reach_m(triangle, 1.0) > DEEPEST_HOLLOW_M) {
        let [least, most] =
            [DVec3::min, DVec3::max].map(|pick| corners.iter().copied().fold(corners[0], pick));
        let longest = (most - least).max_position();
        let along = |triangle: &[DVec3; 3]| triangle.iter().map(|corner| corner[longest]).sum::<f64>();
        triangles.sort_by(|a, b| along(a).total_cmp(&along(b)));
        let halves = triangles.split_at_mut(triangles.len() / 2);
        return <[_; 2]>::from(halves).into_iter().for_each(|half| wrap(half, halvings - 1, hulls));
    }
    let face = triangles.iter().find(|triangle| normal(triangle) != DVec3::ZERO);
    if let Some(face) = face.filter(|face| reach_m(face, 1.0) + reach_m(face, -1.0) < BACKING_M) {
        hull.extend(hull.clone().into_iter().map(|point| point - normal(face) * BACKING_M));
    }
    hulls.extend(face.map(|_| hull));
}

fn normal([a, b, c]: &[DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a).normalize_or_zero()
}
