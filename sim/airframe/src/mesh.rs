//! Closed solids, lofted through rings of points, to be weighed and wrapped in hulls.

use std::f64::consts::TAU;

use glam::DVec3;

use crate::Mass;
use crate::material::Material;

/// How far a solid may stand out of its hull. Collisions cost in proportion to a hull's points.
pub(crate) const HULL_TOLERANCE_M: f64 = 0.0019;

/// A closed surface.
pub(crate) struct Solid {
    /// Three to a triangle, anticlockwise from outside.
    vertices: Vec<DVec3>,
    /// The points of its rings.
    corners: Vec<DVec3>,
}

impl Solid {
    /// Skins two or more `rings` of equal length, which may run either way round, and caps the ends.
    pub(crate) fn loft(rings: &[Vec<DVec3>]) -> Self {
        let (bays, around) = (rings.len() - 1, rings[0].len());
        let corner = |ring: usize, point: usize| rings[ring][point % around];
        let mut vertices = Vec::new();
        for (bay, point) in (0..bays).flat_map(|bay| (0..around).map(move |point| (bay, point))) {
            let steps = [(0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0)];
            vertices.extend(steps.map(|(along, round)| corner(bay + along, point + round)));
        }
        for (ring, [first, second]) in [(0, [1, 0]), (bays, [0, 1])] {
            let middle = rings[ring].iter().sum::<DVec3>() / around as f64;
            for point in 0..around {
                vertices.extend([middle, corner(ring, point + first), corner(ring, point + second)]);
            }
        }
        Self { vertices, corners: rings.concat() }.facing_outward()
    }

    /// A body of revolution, from pairs of distance along `axis` and radius.
    pub(crate) fn turned(origin: DVec3, axis: DVec3, profile: &[(f64, f64)]) -> Self {
        let ring = |&(along, radius): &(f64, f64)| circle(origin + axis * along, axis, radius, 16);
        Self::loft(&profile.iter().map(ring).collect::<Vec<_>>())
    }

    pub(crate) fn mass(&self, density_kg_m3: f64, skin_kg_m2: f64) -> Mass {
        Mass::of_solid(self.triangles().map(|corners| (corners, skin_kg_m2)), self.corners[0], density_kg_m3)
    }

    /// Its mass as a piece of a larger solid, with no skin on the triangles where it `is_cut`.
    pub(crate) fn cut_mass(&self, material: &Material, is_cut: impl Fn([DVec3; 3]) -> bool) -> Mass {
        let skinned = |corners| (corners, if is_cut(corners) { 0.0 } else { material.skin_kg_m2 });
        Mass::of_solid(self.triangles().map(skinned), self.corners[0], material.density_kg_m3)
    }

    /// The mass of as much of it as is beyond the plane through `point` that faces along `normal`.
    pub(crate) fn mass_beyond(&self, material: &Material, point: DVec3, normal: DVec3) -> Mass {
        let kept =
            self.triangles().flat_map(|corners| clipped(corners, |corner| (corner - point).dot(normal)));
        Mass::of_solid(kept.map(|corners| (corners, material.skin_kg_m2)), point, material.density_kg_m3)
    }

    /// Twice its volume over its area, which for a sheet is its thickness.
    fn thickness_m(&self) -> f64 {
        2.0 * self.mass(1.0, 0.0).kg / self.mass(0.0, 1.0).kg
    }

    fn triangles(&self) -> impl Iterator<Item = [DVec3; 3]> {
        self.vertices.as_chunks::<3>().0.iter().copied()
    }

    fn facing_outward(mut self) -> Self {
        if self.triangles().map(|[a, b, c]| a.dot(b.cross(c))).sum::<f64>() < 0.0 {
            self.vertices.reverse();
        }
        self
    }
}

/// The part of a triangle where `height` is not negative, as up to two triangles.
fn clipped([a, b, c]: [DVec3; 3], height: impl Fn(DVec3) -> f64) -> Vec<[DVec3; 3]> {
    let mut outline = Vec::new();
    for (from, to) in [(a, b), (b, c), (c, a)] {
        let (start, end) = (height(from), height(to));
        if start >= 0.0 {
            outline.push(from);
        }
        if (start >= 0.0) != (end >= 0.0) {
            outline.push(from.lerp(to, start / (start - end)));
        }
    }
    (2..outline.len()).map(|index| [outline[0], outline[index - 1], outline[index]]).collect()
}

/// A few points of `solids`, for a cheap hull round them all that still reaches the nose and the tips.
pub(crate) fn hull<'a>(solids: impl IntoIterator<Item = &'a Solid>) -> Vec<DVec3> {
    let (mut corners, mut thickness_m) = (Vec::new(), 0.0_f64);
    for solid in solids {
        corners.extend(&solid.corners);
        thickness_m = thickness_m.max(solid.thickness_m());
    }
    // A thin part is followed more closely, or its hull might be flat.
    crate::hull::simplified(&corners, HULL_TOLERANCE_M.min(thickness_m / 4.0))
}

/// `count` points round `axis`.
pub(crate) fn circle(centre: DVec3, axis: DVec3, radius: f64, count: u32) -> Vec<DVec3> {
    let (first, second) = axis.any_orthonormal_pair();
    (0..count)
        .map(|step| libm::sincos(TAU * f64::from(step) / f64::from(count)))
        .map(|(sin, cos)| centre + (first * cos + second * sin) * radius)
        .collect()
}

/// Pairs of distance along an axis and radius, from multiples of `unit_m`.
pub(crate) fn scaled(profile: &[(f64, f64)], unit_m: f64) -> Vec<(f64, f64)> {
    profile.iter().map(|(along, radius)| (along * unit_m, radius * unit_m)).collect()
}

/// The two ends of a box that is square to the body axes.
pub(crate) fn box_ends(centre: DVec3, size: DVec3) -> [Vec<DVec3>; 2] {
    [-0.5, 0.5].map(|x| {
        [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
            .map(|(y, z)| centre + size * DVec3::new(x, y, z))
            .to_vec()
    })
}
