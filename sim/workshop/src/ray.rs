//! Finding what the pointer is on.

use glam::DVec3;
use tipstall_airframe::{Layout, Mock};

/// A line of sight, in the body frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ray {
    /// The eye.
    pub origin: DVec3,
    /// Of unit length.
    pub direction: DVec3,
}

/// Where a ray meets a part.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// An index into the layout's members.
    pub member: usize,
    /// An index into that one's placements.
    pub copy: usize,
    /// How far along the ray it goes in, and last comes out.
    pub depths_m: [f64; 2],
    /// Where it goes in, the way that the surface faces.
    pub outward: DVec3,
}

impl Ray {
    /// From `origin` along `direction`, which may have any length.
    pub fn new(origin: DVec3, direction: DVec3) -> Self {
        Self { origin, direction: direction.normalize_or(DVec3::X) }
    }

    /// The point that is so far along it.
    pub fn at(&self, depth_m: f64) -> DVec3 {
        self.origin + self.direction * depth_m
    }

    /// Every copy of a part that it meets, the nearest first.
    pub fn hits(&self, layout: &Layout) -> Vec<Hit> {
        let mut hits = Vec::new();
        for (index, member) in layout.members.iter().enumerate() {
            for (copy, placement) in member.placements.iter().enumerate() {
                let own = Self { origin: self.origin - placement.origin, ..*self };
                let met = own.through(member.mock(placement));
                hits.extend(met.map(|(depths_m, outward)| Hit { member: index, copy, depths_m, outward }));
            }
        }
        hits.sort_by(|a, b| a.depths_m[0].total_cmp(&b.depths_m[0]));
        hits
    }

    /// How far from `point`, along the line through it that runs along `axis`, that line comes nearest.
    /// None if the line is seen almost end on.
    pub fn along(&self, point: DVec3, axis: DVec3) -> Option<f64> {
        let across = axis.reject_from_normalized(self.direction);
        (across.length_squared() > 0.01 * axis.length_squared())
            .then(|| (self.origin - point).dot(across) / across.length_squared())
    }

    /// How far off it `point` is, in radians. It is infinite behind the eye.
    pub(crate) fn angle_to(&self, point: DVec3) -> f64 {
        let depth_m = self.depth_of(point);
        if depth_m > 0.0 { self.at(depth_m).distance(point) / depth_m } else { f64::INFINITY }
    }

    pub(crate) fn depth_of(&self, point: DVec3) -> f64 {
        (point - self.origin).dot(self.direction)
    }

    fn through(&self, mock: &Mock) -> Option<([f64; 2], DVec3)> {
        let [a, b] = mock.bounds?.map(|corner| (corner - self.origin) / self.direction);
        if a.min(b).max_element() > a.max(b).min_element() + 1e-9 {
            return None;
        }
        let mut met: Option<([f64; 2], DVec3)> = None;
        for skin in &mock.appearance.skins {
            for triangle in &skin.triangles {
                let corners @ [a, b, c] = triangle.map(|vertex| skin.vertices[vertex].position);
                let Some(depth_m) = self.depth_in(corners) else { continue };
                let (depths_m, outward) = met.get_or_insert(([f64::INFINITY, 0.0], DVec3::ZERO));
                if depth_m < depths_m[0] {
                    let normal = (b - a).cross(c - a).normalize_or_zero();
                    (depths_m[0], *outward) = (depth_m, normal * -normal.dot(self.direction).signum());
                }
                depths_m[1] = depths_m[1].max(depth_m);
            }
        }
        met
    }

    /// By Möller and Trumbore's method.
    fn depth_in(&self, [a, b, c]: [DVec3; 3]) -> Option<f64> {
        let (from_a, across) = (self.origin - a, self.direction.cross(c - a));
        let (scale, lean) = ((b - a).dot(across).recip(), from_a.cross(b - a));
        let [u, v, depth_m] =
            [from_a.dot(across), self.direction.dot(lean), (c - a).dot(lean)].map(|it| it * scale);
        (u >= -1e-9 && v >= -1e-9 && u + v <= 1.0 + 1e-9 && depth_m > 0.0).then_some(depth_m)
    }
}
