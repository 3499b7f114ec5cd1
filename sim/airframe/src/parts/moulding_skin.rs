//! How a moulding is drawn: its own triangles, shaded smoothly except at creases.

use glam::{DVec2, DVec3};

use super::moulding::Moulding;
use crate::appearance::{CREASE_COSINE, FITTING_PIXELS};
use crate::assembly::Site;
use crate::{Appearance, Movement, Place, Skin, Vertex};

/// Only a cone's point has more faces round it. Each face there would be compared with every other.
const MOST_SMOOTHED: usize = 64;

impl Moulding {
    pub(super) fn draw(&self, site: &Site, appearance: &mut Appearance) {
        let (places, triangles) = self.placed(site);
        let face = |triangle: &[usize; 3]| {
            let [a, b, c] = triangle.map(|vertex| places[vertex]);
            (b - a).cross(c - a).normalize_or_zero()
        };
        let faces: Vec<DVec3> = triangles.iter().map(face).collect();
        let mut round = vec![Vec::new(); places.len()];
        for (triangle, face) in triangles.iter().zip(&faces) {
            triangle.iter().for_each(|vertex| round[*vertex].push(*face));
        }

        let mut vertices = Vec::new();
        let painted = triangles.iter().zip(faces).zip(&self.mould.colours);
        for ((triangle, face), colour) in painted.filter(|((_, face), _)| *face != DVec3::ZERO) {
            let coat = appearance.coat(self.finish.in_colour(self.colour.unwrap_or(*colour)));
            let [a, b, c] = triangle.map(|vertex| {
                let near = round[vertex].iter().take(MOST_SMOOTHED).filter(|it| it.dot(face) > CREASE_COSINE);
                let (position, normal) = (places[vertex], near.sum::<DVec3>().normalize_or(face));
                let place = Place::flat(DVec2::new(position.x, position.y + position.z));
                Vertex { position, normal, girth_m: 0.0, swell: DVec3::ZERO, along_beam: 0.0, coat, place }
            });
            vertices.extend([a, b, c]);
            // A sheet is seen from both sides.
            if !self.is_closed {
                vertices.extend([a, c, b].map(|vertex| Vertex { normal: -vertex.normal, ..vertex }));
            }
        }
        appearance.skins.push(Skin {
            segment: site.segments.start,
            beam: None,
            movement: Movement::Fixed,
            least_pixels: FITTING_PIXELS,
            triangles: (0..vertices.len()).step_by(3).map(|first| [first, first + 1, first + 2]).collect(),
            vertices,
        });
    }
}
