//! The path just flown, with its track over the ground.

use std::collections::VecDeque;

use bevy_egui::egui::{Color32, Stroke};
use glam::DVec3;
use tipstall_field::Field;
use tipstall_protocol::Rewinding;

use super::Moment;
use super::canvas::Canvas;
use super::ink::Symbol;
use super::legend::Legend;
use crate::theme::TEXT;

const LENGTH_S: f64 = 20.0;
/// Close enough for a tight loop to look round.
const CRUMBS_PER_S: f64 = 20.0;
const DOTS_PER_S: f64 = 5.0;
/// It fades in steps of this many crumbs.
const CRUMBS_PER_SHADE: usize = 12;
/// It stops this far short of the model, so as not to hide it.
const CLEARANCE_M: f64 = 0.9;
const COLOUR: Color32 = Color32::from_rgb(255, 150, 235);

/// Oldest first. It holds more than is drawn, for a rewind to show.
#[derive(Default)]
pub(super) struct Trail(VecDeque<Crumb>);

#[derive(Clone, Copy)]
struct Crumb {
    time_s: f64,
    position_ned_m: DVec3,
    /// For those that are marked on the ground.
    ground_ned_m: Option<DVec3>,
    has_drop_line: bool,
}

impl Trail {
    pub(super) fn extend(&mut self, time_s: f64, position_ned_m: DVec3, field: &Field) {
        while self.0.pop_back_if(|crumb| crumb.time_s > time_s).is_some() {}
        let last_s = self.0.back().map(|crumb| crumb.time_s);
        let is_due =
            |per_s: f64| last_s.is_none_or(|last_s| (last_s * per_s).floor() < (time_s * per_s).floor());
        if is_due(CRUMBS_PER_S) {
            let ground_ned_m = is_due(DOTS_PER_S).then(|| field.ground_at(position_ned_m).point_ned_m);
            self.0.push_back(Crumb { time_s, position_ned_m, ground_ned_m, has_drop_line: is_due(1.0) });
        }
        while self.0.pop_front_if(|crumb| crumb.time_s < time_s - LENGTH_S - Rewinding::LONGEST_S).is_some() {
        }
    }
}

pub(super) fn draw(canvas: &Canvas, moment: &Moment) {
    let (now_s, model) = (moment.subject.frame.snapshot.time_s, moment.subject.state.position_ned_m);
    let crumbs =
        moment.log.trail.0.iter().rev().skip_while(|it| it.position_ned_m.distance(model) < CLEARANCE_M);
    let mut crumbs: Vec<Crumb> = crumbs.copied().take_while(|it| it.time_s >= now_s - LENGTH_S).collect();
    let Some(newest) = crumbs.first().copied() else { return };
    let position_ned_m = model.move_towards(newest.position_ned_m, CLEARANCE_M);
    crumbs.insert(0, Crumb { position_ned_m, ground_ned_m: None, ..newest });

    let opacity = |crumb: &Crumb| (1.6 * (1.0 - (now_s - crumb.time_s) / LENGTH_S)).clamp(0.0, 1.0) as f32;
    for crumb in &crumbs {
        let Some(ground_ned_m) = crumb.ground_ned_m else { continue };
        if let Some(at) = canvas.point(ground_ned_m) {
            Symbol::Dot.draw(canvas.painter, at, 2.4, COLOUR.gamma_multiply(opacity(crumb)));
        }
        if crumb.has_drop_line {
            let stroke = Stroke::new(1.0, TEXT.gamma_multiply(0.6 * opacity(crumb)));
            canvas.line([crumb.position_ned_m, ground_ned_m], stroke);
        }
    }
    for start in (0..crumbs.len()).step_by(CRUMBS_PER_SHADE).rev() {
        let stretch = crumbs[start..].iter().take(CRUMBS_PER_SHADE + 1).map(|crumb| crumb.position_ned_m);
        canvas.bold_line(stretch, Stroke::new(2.5, COLOUR.gamma_multiply(opacity(&crumbs[start]))));
    }
}

pub(super) fn legend() -> Legend {
    let keys = &[
        (Symbol::Dash, COLOUR, "path"),
        (Symbol::Dots, COLOUR, "track"),
        (Symbol::Post, TEXT, "each second"),
    ];
    Legend::new("TRAIL", format!("The last {LENGTH_S} seconds"), keys)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::overlays::bench::Bench;

    #[test]
    fn it_is_as_long_as_twenty_seconds_of_flight_fades_and_goes_with_a_reset() {
        let mut bench = Bench::flying("trainer", "flat");
        bench.settings.overlays.trail = true;
        bench.state().velocity_ned_m_s = DVec3::X * 10.0;
        bench.coast(30.0);
        // From the east, where a metre is a point and north is to the right.
        bench.look_from(DVec3::Y * Bench::FOCAL_LENGTH);
        let (scene, middle) = (bench.scene(), Bench::WINDOW.to_pos2() / 2.0);
        let path = scene.lines(|colour| colour == COLOUR);
        let drops: Vec<_> = scene.lines(|_| true).into_iter().filter(|it| it.height() > 1.0).collect();
        assert!((middle.x - path.last().unwrap().right() - CLEARANCE_M as f32).abs() < 0.1);
        assert!(path.iter().all(|stretch| stretch.left() > middle.x - 100.0), "the old part has not faded");
        assert!((20..=21).contains(&drops.len()), "{}", drops.len());
        assert!(drops.iter().all(|drop| (drop.height() - Bench::HEIGHT_M as f32).abs() < 0.1));
        assert!(drops.iter().any(|drop| (middle.x - drop.left() - 195.0).abs() <= 5.1));

        // Only the first five seconds are then left, and nothing is ahead.
        bench.rewind(25.0);
        bench.look_from(DVec3::Y * Bench::FOCAL_LENGTH);
        let path =
            bench.scene().lines(|colour| colour == COLOUR).into_iter().reduce(|a, b| a.union(b)).unwrap();
        assert!((middle.x - path.left() - 50.0).abs() < 1.0 && path.right() < middle.x, "{path}");

        bench.state().resets += 1;
        bench.coast(0.0);
        assert!(bench.scene().lines(|_| true).is_empty());
    }
}
