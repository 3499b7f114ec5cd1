//! A flight's height and its four sticks, against time.

use bevy_egui::egui::emath::RectTransform;
use bevy_egui::egui::{Align2, Painter, Pos2, Rangef, Rect, Stroke, Vec2, pos2};
use tipstall_protocol::TrackPoint;

use crate::overlays::ink::{self, NEUTRAL};
use crate::settings::{Quantity, Units};
use crate::theme::{CAUTION, FAINT, TEXT, TRACK, minutes_and_seconds};

/// In the order of a point's sticks: each one's name, its least value, and what its two ends mean.
const STICKS: [(&str, f32, [&str; 2]); 4] = [
    ("Aileron", -1.0, ["left", "right"]),
    ("Elevator", -1.0, ["down", "up"]),
    ("Throttle", 0.0, ["idle", "full"]),
    ("Rudder", -1.0, ["left", "right"]),
];
const LEFT_MARGIN: f32 = 96.0;
const TIME_AXIS: f32 = 16.0;
const GAP: f32 = 6.0;

struct Plot<'a> {
    title: &'a str,
    range: Rangef,
    ends: [&'a str; 2],
    /// Time, and value.
    points: Vec<Pos2>,
}

pub(super) fn draw(painter: &Painter, room: Rect, track: &[TrackPoint], moments_s: &[f32], units: Units) {
    let [first, .., last] = track else { return };
    let times_s = Rangef::new(first.time_s, last.time_s.max(first.time_s + 1.0));
    let points =
        |value: &dyn Fn(&TrackPoint) -> f32| track.iter().map(|it| pos2(it.time_s, value(it))).collect();
    let heights_m: Vec<Pos2> = points(&|point| -point.position_ned_m.z);
    let bounds = Rect::from_points(&heights_m);
    let range = Rangef::new(bounds.min.y.min(0.0), bounds.max.y.max(1.0));
    let [low, high] = [range.min, range.max]
        .map(|it| units.read(Quantity::Distance, f64::from(it.round()) + 0.0).to_string());
    let height = Plot { title: "Height", range, ends: [&low, &high], points: heights_m };
    let sticks = STICKS.into_iter().enumerate().map(|(index, (title, least, ends))| Plot {
        title,
        range: Rangef::new(least, 1.0),
        ends,
        points: points(&|point| point.sticks[index]),
    });

    let all = room.with_min_x(room.left() + LEFT_MARGIN).with_max_y(room.bottom() - TIME_AXIS);
    let pitch = (all.height() + GAP) / (STICKS.len() + 1) as f32;
    for (row, plot) in [height].into_iter().chain(sticks).enumerate() {
        let top = all.top() + pitch * row as f32;
        plot.draw(painter, all.with_min_y(top).with_max_y(top + pitch - GAP), times_s, moments_s);
    }
    for (share, anchor) in [(0.0, Align2::LEFT_TOP), (0.5, Align2::CENTER_TOP), (1.0, Align2::RIGHT_TOP)] {
        let time = minutes_and_seconds((times_s.min + share * times_s.span()).into());
        ink::text(painter, all.lerp_inside([share, 1.0]) + Vec2::DOWN * 3.0, anchor, &time, 12.0, FAINT);
    }
}

impl Plot<'_> {
    fn draw(&self, painter: &Painter, frame: Rect, times_s: Rangef, moments_s: &[f32]) {
        painter.rect_filled(frame, 3, TRACK.gamma_multiply(0.5));
        let inside = frame.shrink2(Vec2::Y * 2.0);
        let upward = Rect::from_min_max(inside.left_bottom(), inside.right_top());
        let place = RectTransform::from_to(Rect::from_x_y_ranges(times_s, self.range), upward);
        painter.hline(frame.x_range(), (place * Pos2::ZERO).y, Stroke::new(1.0, FAINT.gamma_multiply(0.25)));
        for moment_s in moments_s.iter().filter(|it| times_s.contains(**it)) {
            painter.vline((place * pos2(*moment_s, 0.0)).x, frame.y_range(), Stroke::new(1.5, CAUTION));
        }
        painter.line(self.points.iter().map(|point| place * *point).collect(), Stroke::new(1.3, NEUTRAL));

        ink::text(
            painter,
            frame.left_center() - Vec2::X * LEFT_MARGIN,
            Align2::LEFT_CENTER,
            self.title,
            13.0,
            TEXT,
        );
        let ends = [(frame.left_bottom(), Align2::RIGHT_BOTTOM), (frame.left_top(), Align2::RIGHT_TOP)];
        for (words, (corner, anchor)) in self.ends.into_iter().zip(ends) {
            ink::text(painter, corner - Vec2::X * 4.0, anchor, words, 11.0, FAINT);
        }
    }
}
