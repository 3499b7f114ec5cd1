//! Skins, stretched over rings of points and shaded smoothly.

use std::ops::Range;

use glam::{DVec2, DVec3};

use super::{Movement, Place, Skin, Vertex};
use crate::mesh::circle;

/// Faces that meet more sharply than this (about 50 degrees) keep a hard edge.
pub(crate) const CREASE_COSINE: f64 = 0.65;
/// Twice the area of a triangle whose corners have run together.
const SLIVER_M2: f64 = 1e-13;
/// A line this thick always covers one of a pixel's four samples, and does not outweigh a wing.
pub(crate) const FITTING_PIXELS: f64 = 0.25;

/// A point of a ring.
#[derive(Clone, Copy)]
pub(crate) struct Knot {
    pub(crate) position: DVec3,
    /// The point within the part that it stands out from. An end is closed by drawing each knot in to this.
    pub(crate) core: DVec3,
    pub(crate) girth_m: f64,
    pub(crate) along_beam: f64,
    pub(crate) place: Place,
}

impl Knot {
    /// One of a part that does not bend, and has no pattern.
    pub(crate) fn plain(position: DVec3, core: DVec3, girth_m: f64) -> Self {
        Self { position, core, girth_m, along_beam: 0.0, place: Place::flat(DVec2::ZERO) }
    }
}

/// The face that follows one point of one ring.
#[derive(Clone, Copy)]
pub(crate) struct Facet {
    pub(crate) ring: usize,
    pub(crate) point: usize,
    /// Whether it closes the loft at that ring, and does not run on to the next.
    pub(crate) is_end: bool,
}

/// Two or more rings of equal length, which may run either way round.
pub(crate) struct Loft(pub(crate) Vec<Vec<Knot>>);

impl Loft {
    /// A body of revolution, from pairs of distance along `axis` and radius. Its coat is seen from the end.
    pub(crate) fn turned(origin: DVec3, axis: DVec3, profile: &[(f64, f64)], sides: u32) -> Self {
        let girth_m = profile.iter().fold(0.0, |widest, (_, radius)| radius.max(widest));
        let (first, second) = axis.any_orthonormal_pair();
        let ring = |&(along, radius): &(f64, f64)| {
            let core = origin + axis * along;
            let knot = |position: DVec3| Knot {
                place: Place::flat([first, second].map(|way| way.dot(position - core)).into()),
                ..Knot::plain(position, core, girth_m)
            };
            circle(core, axis, radius, sides).into_iter().map(knot).collect()
        };
        Self(profile.iter().map(ring).collect())
    }

    /// A wire along `path`, which lies in a plane that faces along `normal`.
    pub(crate) fn wire(path: &[DVec3], normal: DVec3, radius_m: f64) -> Self {
        let section = circle(DVec3::ZERO, DVec3::Z, radius_m, 8);
        let ring = |(index, core): (usize, &DVec3)| {
            let [before, after] = [path[index.saturating_sub(1)], path[(index + 1).min(path.len() - 1)]];
            let heading = (*core - before).normalize_or_zero() + (after - *core).normalize_or_zero();
            let axes = crate::section::axes(heading, normal);
            let knot = |at: &DVec3| Knot::plain(core + axes * DVec3::new(0.0, at.x, at.y), *core, radius_m);
            section.iter().map(knot).collect()
        };
        Self(path.iter().enumerate().map(ring).collect())
    }

    /// The whole of it, as a fitting that does not bend.
    pub(crate) fn skin(&self, segment: usize, movement: Movement, coat: impl Fn(Facet) -> usize) -> Skin {
        self.length_of_skin(0..self.0.len() - 1, segment, movement, coat)
    }

    /// The stretch over the bays `kept`, shaded as the whole would be, and closed where it is cut.
    pub(crate) fn length_of_skin(
        &self,
        kept: Range<usize>,
        segment: usize,
        movement: Movement,
        coat: impl Fn(Facet) -> usize,
    ) -> Skin {
        let least_pixels = if matches!(movement, Movement::Blade { .. }) { 0.0 } else { FITTING_PIXELS };
        let (vertices, triangles) = Default::default();
        let mut skin = Skin { segment, beam: None, movement, least_pixels, vertices, triangles };
        let drawn_in =
            |ring: usize| self.0[ring].iter().map(|knot| Knot { position: knot.core, ..*knot }).collect();
        let end = |ring: usize, point: usize| coat(Facet { ring, point, is_end: true });
        let Range { start: first, end: last } = kept;
        stretch(&mut skin, &[drawn_in(first), self.0[first].clone()], 0..1, |_, point| end(first, point));
        stretch(&mut skin, &self.0, kept, |ring, point| coat(Facet { ring, point, is_end: false }));
        stretch(&mut skin, &[self.0[last].clone(), drawn_in(last)], 0..1, |_, point| end(last, point));
        facing_outward(skin)
    }
}

impl Skin {
    /// As a piece of a wing or fuselage, which bends with `beam` and shows at any distance.
    pub(crate) fn of_beam(self, beam: usize) -> Self {
        Self { beam: Some(beam), least_pixels: 1.0, ..self }
    }
}

/// Adds the faces of the bays `kept`. Those that agree on a corner share it.
fn stretch(skin: &mut Skin, rings: &[Vec<Knot>], kept: Range<usize>, coat: impl Fn(usize, usize) -> usize) {
    let around = rings[0].len();
    let face_normals = |[near, far]: &[Vec<Knot>; 2]| {
        let normal = |(point, next): (usize, usize)| {
            let area =
                (far[next].position - near[point].position).cross(far[point].position - near[next].position);
            if area.length() < SLIVER_M2 { DVec3::ZERO } else { area.normalize() }
        };
        (0..around).map(|point| normal((point, (point + 1) % around))).collect::<Vec<_>>()
    };
    let faces: Vec<Vec<DVec3>> = rings.array_windows().map(face_normals).collect();
    let mut made = vec![[None; 4]; rings.len() * around];
    for (bay, point) in kept.flat_map(|bay| (0..around).map(move |point| (bay, point))) {
        let (face, coat) = (faces[bay][point], coat(bay, point));
        if face == DVec3::ZERO {
            continue;
        }
        let mut corner = |(slot, (ring, point)): (usize, (usize, usize))| {
            let neighbours = faces[ring.saturating_sub(1)..=ring.min(faces.len() - 1)].iter();
            let normal = neighbours
                .flat_map(|bay| [bay[(point + around - 1) % around], bay[point]])
                .filter(|neighbour| neighbour.dot(face) > CREASE_COSINE)
                .sum::<DVec3>()
                .normalize();
            let (wanted, known) =
                (vertex(&rings[ring][point], normal, coat), &mut made[ring * around + point]);
            let same = known.iter().flatten().copied().find(|index: &usize| skin.vertices[*index] == wanted);
            *known[slot].insert(same.unwrap_or_else(|| {
                skin.vertices.push(wanted);
                skin.vertices.len() - 1
            }))
        };
        let next = (point + 1) % around;
        let corners = [(bay, point), (bay, next), (bay + 1, next), (bay + 1, point)];
        let [a, b, c, d] = std::array::from_fn(|slot| corner((slot, corners[slot])));
        for triangle in [[a, b, c], [a, c, d]] {
            let [a, b, c] = triangle.map(|index| skin.vertices[index].position);
            if (b - a).cross(c - a).length() >= SLIVER_M2 {
                skin.triangles.push(triangle);
            }
        }
    }
}

fn vertex(&Knot { position, core, girth_m, along_beam, place }: &Knot, normal: DVec3, coat: usize) -> Vertex {
    let swell = ((position - core) / girth_m).clamp_length_max(1.0);
    Vertex { position, normal, girth_m, swell, along_beam, coat, place }
}

fn facing_outward(mut skin: Skin) -> Skin {
    let volume = |triangle: &[usize; 3]| {
        let [a, b, c] = triangle.map(|index| skin.vertices[index].position);
        a.dot(b.cross(c))
    };
    if skin.triangles.iter().map(volume).sum::<f64>() < 0.0 {
        skin.triangles.iter_mut().for_each(|triangle| triangle.reverse());
        skin.vertices.iter_mut().for_each(|vertex| vertex.normal = -vertex.normal);
    }
    skin
}
