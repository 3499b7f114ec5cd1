//! The workshop's camera, which circles the bench.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;
use bevy_egui::egui;
use tipstall_airframe::Layout;

use crate::axes;
use crate::studio::{self, FIELD_RAD, Shot};

/// Each as a heading and an angle down.
pub(super) const VIEWS: [(&str, Vec2); 5] = [
    ("Angle", Vec2::new(2.15, 0.45)),
    ("Top", Vec2::new(0.0, FRAC_PI_2)),
    ("Side", Vec2::new(FRAC_PI_2, 0.0)),
    ("Front", Vec2::new(PI, 0.0)),
    ("Below", Vec2::new(2.15, -0.6)),
];
/// An empty bench has room for a sport model, whose nose is at the datum.
const USUAL_RADIUS_M: f32 = 0.62;
const USUAL_MIDDLE: Vec3 = Vec3::new(0.0, 0.0, 0.42);
const TURN_RAD_A_POINT: f32 = 0.008;
const ZOOM_A_POINT: f32 = 0.003;
const NEAREST_M: f32 = 0.25;
const OVER_THE_TABLE_M: f32 = 0.2;

pub(super) struct Orbit {
    pub(super) angles: Vec2,
    target: Vec3,
    /// Of what has been framed.
    radius_m: f32,
    /// Over the distance that frames it.
    zoom: f32,
    /// The window, and the part of it that the panels leave.
    areas: [egui::Rect; 2],
}

impl Default for Orbit {
    fn default() -> Self {
        let window = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(16.0, 9.0));
        Self {
            angles: VIEWS[0].1,
            target: USUAL_MIDDLE,
            radius_m: USUAL_RADIUS_M,
            zoom: 1.0,
            areas: [window; 2],
        }
    }
}

impl Orbit {
    /// Has all of `layout` in view.
    pub(super) fn frame(&mut self, layout: &Layout) {
        (self.target, self.radius_m) = ball(layout).unwrap_or((USUAL_MIDDLE, USUAL_RADIUS_M));
        self.zoom = 1.0;
    }

    /// The same, but only if it has outgrown the view.
    pub(super) fn make_room_for(&mut self, layout: &Layout) {
        if ball(layout).is_some_and(|(_, radius_m)| radius_m > 1.2 * self.radius_m) {
            self.frame(layout);
        }
    }

    pub(super) fn fill(&mut self, window: egui::Rect, room: egui::Rect) {
        self.areas = [window, room];
    }

    pub(super) fn turn(&mut self, by: egui::Vec2) {
        self.angles += Vec2::new(-by.x, by.y) * TURN_RAD_A_POINT;
        self.angles.y = self.angles.y.clamp(-FRAC_PI_2, FRAC_PI_2);
    }

    pub(super) fn slide(&mut self, by: egui::Vec2) {
        let m_a_point = 2.0 * self.distance_m() * (FIELD_RAD / 2.0).tan() / self.areas[0].height();
        self.target += self.rotation() * Vec3::new(-by.x, by.y, 0.0) * m_a_point;
    }

    pub(super) fn zoom(&mut self, scrolled_points: f32) {
        self.zoom = (self.zoom * (-ZOOM_A_POINT * scrolled_points).exp()).clamp(0.03, 3.0);
    }

    /// The table drops away when the eye goes below it.
    pub(super) fn shot(&self, layout: &Layout) -> Shot {
        let [window, room] = self.areas;
        let place = (room.center() - window.center()) / window.size() * egui::vec2(2.0, -2.0);
        let view = studio::looking_at(
            self.target,
            self.rotation(),
            self.distance_m(),
            Vec2::new(place.x, place.y),
            window.aspect_ratio(),
        );
        let belly_m = layout.bounds().map_or(0.0, |[_, most]| axes::vector(most).y);
        let middle = ball(layout).map_or(USUAL_MIDDLE, |(middle, _)| middle);
        Shot {
            view,
            table: middle.with_y(belly_m.min(view.eye.y) - OVER_THE_TABLE_M),
            radius_m: 1.1 * self.radius_m.max(USUAL_RADIUS_M),
        }
    }

    fn rotation(&self) -> Quat {
        Quat::from_rotation_y(self.angles.x) * Quat::from_rotation_x(-self.angles.y)
    }

    fn distance_m(&self) -> f32 {
        let [window, room] = self.areas;
        let share = (room.width().min(1.2 * room.height()) / window.height()).max(0.05);
        (self.zoom * self.radius_m / (share * (FIELD_RAD / 2.0).tan())).max(NEAREST_M)
    }
}

/// Its middle, and half of its span or length.
fn ball(layout: &Layout) -> Option<(Vec3, f32)> {
    let [least, most] = layout.bounds()?;
    Some((axes::vector(least.midpoint(most)), ((most - least).max_element() as f32 / 2.0).max(0.15)))
}
