//! A flight's track from above, with the pilot at the bottom as they stood.

use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};
use glam::DVec3;
use tipstall_field::Field;
use tipstall_protocol::TrackPoint;

use crate::overlays::ink::{self, NEUTRAL, Symbol};
use crate::settings::{Quantity, Units};
use crate::theme::{CAUTION, DANGER, FAINT, TEXT, TRACK};

const TURF: Color32 = Color32::from_rgb(58, 104, 62);
const ARROWS: usize = 8;
/// The least ground that is shown each way, in metres.
const LEAST_M: f32 = 20.0;

/// Without its `field` there is no strip, and north is up.
pub(super) fn draw(
    painter: &Painter,
    room: Rect,
    track: &[TrackPoint],
    moments_s: &[f32],
    field: Option<&Field>,
    units: Units,
) {
    painter.rect_filled(room, 6, TRACK.gamma_multiply(0.5));
    let painter = &painter.with_clip_rect(room);
    let flown = track.iter().map(|point| plan(point.position_ned_m.as_dvec3(), field));
    let strip = field.map(|field| {
        let corner =
            |way: f64| field.strip.point(way * field.strip.length_m / 2.0, way * field.strip.width_m / 2.0);
        (Rect::from_two_pos(plan(corner(-1.0), Some(field)), plan(corner(1.0), Some(field))), field)
    });
    let ground =
        strip.iter().flat_map(|(strip, field)| [strip.min, strip.max, plan(field.pilot_ned_m, Some(field))]);
    let extent = Rect::from_points(&flown.clone().chain(ground).collect::<Vec<_>>());
    if !extent.is_finite() {
        return;
    }
    let scale = (room.shrink(26.0).size() / extent.size().max(Vec2::splat(LEAST_M))).min_elem().max(0.0);
    let place = |point: Pos2| room.center() + (point - extent.center()) * scale;

    if let Some((strip, field)) = strip {
        let (strip, pilot) = (
            Rect::from_min_max(place(strip.min), place(strip.max)),
            place(plan(field.pilot_ned_m, Some(field))),
        );
        painter.rect_filled(strip, 1, TURF);
        ink::text(painter, strip.right_center() + Vec2::X * 5.0, Align2::LEFT_CENTER, "Strip", 12.0, FAINT);
        if !field.is_indoors() {
            let line = [pos2(room.left(), pilot.y), pos2(room.right(), pilot.y)];
            painter.extend(Shape::dashed_line(&line, Stroke::new(1.0, DANGER.gamma_multiply(0.6)), 6.0, 5.0));
        }
        Symbol::House.draw(painter, pilot, 4.5, TEXT);
        ink::text(painter, pilot + Vec2::DOWN * 7.0, Align2::CENTER_TOP, "Pilot", 12.0, FAINT);
    }
    let line: Vec<Pos2> = flown.map(place).collect();
    draw_line(painter, &line);
    for moment_s in moments_s {
        let at = line.get(track.partition_point(|point| point.time_s < *moment_s));
        at.into_iter().for_each(|at| Symbol::Dot.draw(painter, *at, 6.5, CAUTION));
    }
    draw_scale(painter, room, scale, units);
}

/// In metres, right and down a page that the pilot holds as they face the strip.
fn plan(position_ned_m: DVec3, field: Option<&Field>) -> Pos2 {
    let Some(field) = field else { return pos2(position_ned_m.y as f32, -position_ned_m.x as f32) };
    let on_page = field.strip.locate(position_ned_m) * field.strip.locate(field.pilot_ned_m).y.signum();
    pos2(on_page.x as f32, on_page.y as f32)
}

fn draw_line(painter: &Painter, line: &[Pos2]) {
    let [first, .., last] = line else { return };
    painter.line(line.to_vec(), Stroke::new(1.8, NEUTRAL));
    let gap = line.len().div_ceil(ARROWS);
    for [from, to] in line.array_windows().skip(gap / 2).step_by(gap).filter(|[from, to]| from != to) {
        let ahead = (*to - *from).normalized() * 5.0;
        ink::fill(painter, [*to + ahead, *to - ahead + ahead.rot90(), *to - ahead - ahead.rot90()], NEUTRAL);
    }
    Symbol::Ring.draw(painter, *first, 5.0, TEXT);
    Symbol::Cross.draw(painter, *last, 4.5, TEXT);
}

/// `scale` is in points to a metre.
fn draw_scale(painter: &Painter, room: Rect, scale: f32, units: Units) {
    let metre = units.read(Quantity::Distance, 1.0);
    let width_of = |length: f32| length / metre.value as f32 * scale;
    let lengths = [2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0, 1000.0, 2000.0];
    if let Some(length) = lengths.into_iter().rfind(|length| width_of(*length) < room.width() / 4.0) {
        let start = room.left_bottom() + vec2(10.0, -10.0);
        let end = start + Vec2::X * width_of(length);
        painter.line_segment([start, end], Stroke::new(2.0, FAINT));
        ink::text(
            painter,
            end + Vec2::X * 5.0,
            Align2::LEFT_CENTER,
            &format!("{length} {}", metre.unit),
            12.0,
            FAINT,
        );
    }
    ink::text(
        painter,
        room.min + vec2(10.0, 6.0),
        Align2::LEFT_TOP,
        "From above: ring to cross",
        12.0,
        FAINT,
    );
}
