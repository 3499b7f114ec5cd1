//! A camera's projection, for points in the simulation's own axes.

use bevy::math::{Mat3, Mat4};
use bevy::prelude::{Projection, Transform};
use bevy_egui::egui;
use glam::{DMat4, DVec2, DVec3, DVec4};

use crate::axes;

/// Lines are cut a little outside the picture, so that their ends do not show.
const OVERSCAN: f64 = 1.05;

/// A place in the picture runs from -1 to 1, rightward and upward.
pub(crate) struct Lens {
    pub(crate) eye_ned_m: DVec3,
    clip_from_ned: DMat4,
    /// The near plane and the four sides, each with a unit normal that points inward.
    bounds: [DVec4; 5],
    /// Half-heights of the picture that a metre takes up, a metre away.
    magnification: f64,
}

impl Default for Lens {
    fn default() -> Self {
        Self::new(&Transform::IDENTITY, &Projection::default())
    }
}

impl Lens {
    pub(crate) fn new(camera: &Transform, projection: &Projection) -> Self {
        let [north, east, down] = DVec3::AXES.map(axes::vector);
        let (bevy_from_ned, clip_from_view) =
            (Mat3::from_cols(north, east, down), projection.get_clip_from_view());
        let widened = |matrix: Mat4| DMat4::from_cols_array(&matrix.to_cols_array().map(f64::from));
        let clip_from_ned = widened(clip_from_view)
            * widened(camera.to_matrix()).inverse()
            * widened(Mat4::from_mat3(bevy_from_ned));
        // Gribb and Hartmann's planes. Bevy's depth is 1 at the near plane.
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| clip_from_ned.row(row));
        let side = w * OVERSCAN;
        Self {
            eye_ned_m: axes::ned(camera.translation),
            clip_from_ned,
            bounds: [w - z, side - x, side + x, side - y, side + y].map(|it| it / it.truncate().length()),
            magnification: clip_from_view.y_axis.y.into(),
        }
    }

    /// Whether any of a ball may be in the picture.
    pub(crate) fn sees(&self, centre: DVec3, radius_m: f64) -> bool {
        self.bounds.iter().all(|plane| plane.dot(centre.extend(1.0)) >= -radius_m)
    }

    /// Where a point that it sees is in the picture.
    pub(crate) fn place_of(&self, point: DVec3) -> DVec2 {
        self.clip_from_ned.project_point3(point).truncate()
    }

    /// The point at `place` in the picture that is `range_m` away.
    pub(crate) fn point_at(&self, place: DVec2, range_m: f64) -> DVec3 {
        let near = self.clip_from_ned.inverse().project_point3(place.extend(1.0));
        self.eye_ned_m + (near - self.eye_ned_m).normalize_or_zero() * range_m
    }

    /// How many metres fill the picture's height, as far off as `point`.
    pub(crate) fn height_m_at(&self, point: DVec3) -> f64 {
        2.0 * point.distance(self.eye_ned_m) / self.magnification
    }

    /// The level part of `vector` on a dial whose right is the picture's, and whose top is away from the eye.
    pub(super) fn across(&self, vector: DVec3) -> egui::Vec2 {
        let right = self.clip_from_ned.row(0).truncate().truncate().normalize_or(DVec2::Y);
        egui::vec2(vector.truncate().dot(right) as f32, vector.truncate().dot(right.perp()) as f32)
    }

    /// The part of a line that it sees.
    pub(super) fn cut_line(&self, mut ends: [DVec3; 2]) -> Option<[DVec3; 2]> {
        for plane in &self.bounds {
            match crossing(plane, ends) {
                ([true, true], _) => {}
                ([true, false], Some(cut)) => ends[1] = cut,
                ([false, true], Some(cut)) => ends[0] = cut,
                _ => return None,
            }
        }
        Some(ends).filter(|ends| ends.iter().all(|end| end.is_finite()))
    }

    /// The part of a convex polygon that it sees, by Sutherland and Hodgman's method.
    pub(super) fn cut_polygon(&self, corners: &[DVec3]) -> Vec<DVec3> {
        if corners.iter().all(|corner| self.sees(*corner, 0.0)) {
            return corners.to_vec();
        }
        self.bounds.iter().fold(corners.to_vec(), |corners, plane| {
            let sides = corners.iter().zip(corners.iter().cycle().skip(1));
            let kept = sides.flat_map(|(from, to)| {
                let ([is_inside, _], cut) = crossing(plane, [*from, *to]);
                [is_inside.then_some(*from), cut]
            });
            kept.flatten().collect()
        })
    }
}

/// Whether each end is inside `plane`, and where the line between them crosses it.
fn crossing(plane: &DVec4, ends: [DVec3; 2]) -> ([bool; 2], Option<DVec3>) {
    let [from, to] = ends.map(|end| plane.dot(end.extend(1.0)));
    (
        [from >= 0.0, to >= 0.0],
        ((from >= 0.0) != (to >= 0.0)).then(|| ends[0].lerp(ends[1], from / (from - to))),
    )
}

#[cfg(test)]
mod tests {
    use std::f32::consts::FRAC_PI_2;

    use bevy::prelude::{PerspectiveProjection, Vec3, default};

    use super::*;

    /// Two metres up, and twice as wide as its 90 degrees are high.
    fn facing_east() -> Lens {
        let lens = PerspectiveProjection { fov: FRAC_PI_2, aspect_ratio: 2.0, near: 0.5, ..default() };
        Lens::new(&Transform::from_xyz(0.0, 2.0, 0.0).looking_to(Vec3::X, Vec3::Y), &lens.into())
    }

    #[test]
    fn a_point_is_placed_as_a_pinhole_would_place_it_and_found_again() {
        let (lens, point) = (facing_east(), DVec3::new(-10.0, 10.0, -4.0));
        assert!(lens.place_of(point).abs_diff_eq(DVec2::new(0.5, 0.2), 1e-5));
        assert!(lens.point_at(DVec2::new(0.5, 0.2), 204_f64.sqrt()).abs_diff_eq(point, 1e-3));
        assert!((lens.height_m_at(DVec3::new(0.0, 10.0, -2.0)) - 20.0).abs() < 1e-4);
    }

    #[test]
    fn what_passes_behind_the_eye_is_cut_at_the_near_plane() {
        let (lens, at) = (facing_east(), |north_m, east_m| DVec3::new(north_m, east_m, -1.9));
        let [from, to] = lens.cut_line([at(0.0, -5.0), at(0.0, 5.0)]).unwrap();
        assert!(from.abs_diff_eq(at(0.0, 0.5), 1e-5) && to == at(0.0, 5.0));
        assert_eq!(lens.cut_line([at(0.0, -5.0), at(0.0, 0.4)]), None);
        assert_eq!(lens.cut_line([at(0.0, 5.0), DVec3::NAN]), None);

        let cut = lens.cut_polygon(&[at(0.0, -5.0), at(1.0, 5.0), at(-1.0, 5.0)]);
        assert!(cut.len() == 4 && cut.iter().all(|corner| corner.y > 0.499), "{cut:?}");
    }

    #[test]
    fn facing_east_a_west_wind_points_up_the_dial_and_a_north_wind_to_the_right() {
        assert!((facing_east().across(DVec3::Y) - egui::Vec2::UP).length() < 1e-5);
        assert!((facing_east().across(DVec3::NEG_X) - egui::Vec2::RIGHT).length() < 1e-5);
    }
}
