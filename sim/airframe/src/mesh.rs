//! Closed solids, lofted through rings of points.

use std::f64::consts::TAU;

use glam::DVec3;

use crate::paint::Colour;
use crate::{Mass, Movement, Skin};

/// Faces that meet more sharply than this (about 50 degrees) keep a hard edge.
const CREASE_COSINE: f64 = 0.65;

/// One corner of a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Vertex {
    /// In the body frame.
    pub position: DVec3,
    /// Outward, of unit length.
    pub normal: DVec3,
    /// Red, green and blue in sRGB.
    pub colour: [u8; 3],
}

/// A closed, painted surface.
pub(crate) struct Solid {
    vertices: Vec<Vertex>,
}

impl Solid {
    /// Skins two or more `rings` of equal length, which may run either way round, and caps the
    /// ends. `colour` is asked for the face that follows each ring and point.
    pub(crate) fn loft(rings: &[Vec<DVec3>], colour: impl Fn(usize, usize) -> Colour) -> Self {
        let (bays, around) = (rings.len() - 1, rings[0].len());
        let corner = |ring: usize, point: usize| rings[ring][point % around];
        let face_normal = |bay: usize, point: usize| {
            let diagonal = corner(bay + 1, point + 1) - corner(bay, point);
            diagonal.cross(corner(bay + 1, point) - corner(bay, point + 1)).normalize_or_zero()
        };
        let smooth_normal = |face: DVec3, ring: usize, point: usize| {
            (ring.saturating_sub(1)..=ring.min(bays - 1))
                .flat_map(|bay| [face_normal(bay, point + around - 1), face_normal(bay, point)])
                .filter(|neighbour| neighbour.dot(face) > CREASE_COSINE)
                .sum::<DVec3>()
                .normalize_or(DVec3::X)
        };

        let mut vertices = Vec::new();
        for (bay, point) in (0..bays).flat_map(|bay| (0..around).map(move |point| (bay, point))) {
            let (face, colour) = (face_normal(bay, point), colour(bay, point));
            for (along, round) in [(0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0)] {
                let (ring, point) = (bay + along, point + round);
                let normal = smooth_normal(face, ring, point);
                vertices.push(Vertex { position: corner(ring, point), normal, colour });
            }
        }
        for (ring, bay, order) in [(0, 0, [1, 0]), (bays, bays - 1, [0, 1])] {
            let middle = rings[ring].iter().sum::<DVec3>() / around as f64;
            for point in 0..around {
                let [a, b] = order.map(|step| corner(ring, point + step));
                let normal = (a - middle).cross(b - middle).normalize_or(DVec3::X);
                let colour = colour(bay, point);
                vertices.extend([middle, a, b].map(|position| Vertex { position, normal, colour }));
            }
        }
        Self { vertices }.facing_outward()
    }

    /// A body of revolution, from pairs of distance along `axis` and radius.
    pub(crate) fn turned(origin: DVec3, axis: DVec3, profile: &[(f64, f64)], colour: Colour) -> Self {
        let ring = |&(along, radius): &(f64, f64)| circle(origin + axis * along, axis, radius, 16);
        Self::loft(&profile.iter().map(ring).collect::<Vec<_>>(), |_, _| colour)
    }

    /// A box, square to the body axes.
    pub(crate) fn block(centre: DVec3, size: DVec3, colour: Colour) -> Self {
        let ring = |x: f64| {
            [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
                .map(|(y, z)| centre + size * DVec3::new(x, y, z))
                .to_vec()
        };
        Self::loft(&[ring(-0.5), ring(0.5)], |_, _| colour)
    }

    pub(crate) fn mass(&self, density_kg_m3: f64, skin_kg_m2: f64) -> Mass {
        Mass::of_solid(self.triangles(), density_kg_m3, skin_kg_m2)
    }

    /// A few of its points, the farthest in each of 26 directions, for a cheap hull that still
    /// reaches the nose and the tips.
    pub(crate) fn hull(&self) -> Vec<DVec3> {
        let points = || self.vertices.iter().map(|vertex| vertex.position);
        let size = points().fold(DVec3::MIN, DVec3::max) - points().fold(DVec3::MAX, DVec3::min);
        let steps = || [-1.0, 0.0, 1.0].into_iter();
        let directions = steps()
            .flat_map(|x| steps().flat_map(move |y| steps().map(move |z| DVec3::new(x, y, z) / size)))
            .filter(|direction| *direction != DVec3::ZERO);
        let mut hull = Vec::new();
        for direction in directions {
            let farthest = points().max_by(|a, b| a.dot(direction).total_cmp(&b.dot(direction)));
            hull.extend(farthest.filter(|point| !hull.contains(point)));
        }
        hull
    }

    pub(crate) fn skin(self, movement: Movement) -> Skin {
        Skin { vertices: self.vertices, movement }
    }

    fn triangles(&self) -> impl Iterator<Item = [DVec3; 3]> {
        self.vertices.as_chunks::<3>().0.iter().map(|corners| corners.map(|corner| corner.position))
    }

    fn facing_outward(mut self) -> Self {
        if self.triangles().map(|[a, b, c]| a.dot(b.cross(c))).sum::<f64>() < 0.0 {
            self.vertices.reverse();
            self.vertices.iter_mut().for_each(|vertex| vertex.normal = -vertex.normal);
        }
        self
    }
}

/// `count` points round `axis`.
pub(crate) fn circle(centre: DVec3, axis: DVec3, radius: f64, count: u32) -> Vec<DVec3> {
    let (first, second) = axis.any_orthonormal_pair();
    (0..count)
        .map(|step| libm::sincos(TAU * f64::from(step) / f64::from(count)))
        .map(|(sin, cos)| centre + (first * cos + second * sin) * radius)
        .collect()
}
