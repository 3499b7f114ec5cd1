//! What there is to learn from the last flight.

mod plots;
mod track;

use bevy_egui::egui::{self, Painter, Rect, Sense, vec2};
use tipstall_field::Field;
use tipstall_protocol::Debrief;

use super::widgets::Sheet;
use super::{lessons, logbook};
use crate::connection::Shown;
use crate::hud::verdict_lines;
use crate::settings::Units;
use crate::theme::{BACKDROP, CAUTION, FAINT, GOOD, TEXT, sentence};

/// With less room than this beside the menu, the charts go under the words.
const LEAST_WIDTH: f32 = 320.0;
const PADDING: f32 = 16.0;
/// The share of the charts' height that is the track's.
const TRACK_SHARE: f32 = 0.42;

/// `beside` is what the menu leaves of the window, and `here` is the field that is loaded now.
pub(super) fn show(sheet: &mut Sheet, shown: &Shown, here: &Field, beside: Rect) {
    let Some(debrief) = &shown.debrief else {
        return sheet.note("There is one after each flight: when it has landed, crashed or been reset.");
    };
    let flight = &debrief.flight;
    sheet.write([(logbook::title(flight), (16.0, TEXT)), (logbook::summary(flight), (13.0, FAINT))]);
    // Only the logbook hears whether it has been kept since.
    logbook::offer(sheet, shown.progress.recent.iter().find(|it| it.began == flight.began).unwrap_or(flight));
    let next =
        shown.catalogue.lessons.iter().find(|it| Some(&it.listing.name) == debrief.next_lesson.as_ref());
    if let Some(listing) = next.map(|lesson| &lesson.listing) {
        sheet.heading(&format!("Next: {}", listing.title));
        lessons::offer(sheet, &listing.name, ["Watch the lesson", "Try the lesson"]);
    }
    sheet.heading("Weak spot");
    match &debrief.weak_spot {
        Some(spot) => {
            sheet.write([(spot.title.clone(), (16.0, CAUTION)), (spot.detail.clone(), (13.5, TEXT))])
        }
        None => sheet.note("Nothing stood out."),
    }
    if let Some(verdict) = &debrief.verdict {
        sheet.ui.add_space(8.0);
        sheet.write(verdict_lines(verdict, 0).take(1));
    }
    sheet.write(debrief.awards.iter().map(|award| (sentence(award), (14.5, GOOD))));
    sheet.write(debrief.verdict.iter().flat_map(|verdict| verdict_lines(verdict, usize::MAX).skip(1)));

    let field = Some(here).filter(|here| here.name == flight.field);
    if beside.width() >= LEAST_WIDTH {
        let painter = sheet.ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Middle, "charts".into()));
        painter.rect_filled(beside, 0, BACKDROP);
        chart(&painter, beside.shrink(PADDING), debrief, field, sheet.units);
    } else {
        let (response, painter) =
            sheet.ui.allocate_painter(vec2(sheet.ui.available_width(), 480.0), Sense::hover());
        chart(&painter, response.rect, debrief, field, sheet.units);
    }
}

fn chart(painter: &Painter, room: Rect, debrief: &Debrief, field: Option<&Field>, units: Units) {
    let moments_s = debrief.weak_spot.as_ref().map_or(&[][..], |spot| &spot.moments_s);
    let (above, below) = room.split_top_bottom_at_fraction(TRACK_SHARE);
    track::draw(painter, above, &debrief.track, moments_s, field, units);
    plots::draw(painter, below.with_min_y(below.top() + PADDING / 2.0), &debrief.track, moments_s, units);
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::pos2;
    use glam::Vec3;
    use tipstall_protocol::{TrackPoint, WeakSpot};

    use super::*;
    use crate::menu::widgets::visit;
    use crate::overlays::bench::{Bench, Drawn};
    use crate::overlays::ink::NEUTRAL;

    const BESIDE: Rect = Rect::from_min_max(pos2(400.0, 0.0), pos2(1000.0, 600.0));

    fn drawn(debrief: &Debrief) -> Drawn {
        let (field, mut shown) = (Bench::flying("trainer", "club").field, Shown::default());
        shown.debrief.insert(debrief.clone()).flight.field.clone_from(&field.name);
        visit(|sheet| show(sheet, &shown, &field, BESIDE)).drawn
    }

    #[test]
    fn the_track_is_to_scale_as_the_pilot_faces_it_and_a_weak_moment_is_marked_on_every_chart() {
        // The club's pilot faces north. This flies 200 m east and 50 m north, in 20 s.
        let mut debrief = Debrief::default();
        for second in 0..=20_u8 {
            let point = debrief.track.push_mut(TrackPoint::default());
            point.time_s = second.into();
            point.position_ned_m = Vec3::new(2.5, 10.0, -1.0) * point.time_s;
        }
        debrief.weak_spot.insert(WeakSpot::default()).moments_s = vec![15.0];
        let drawn = drawn(&debrief);
        let [track, height, ..] = drawn.lines(|colour| colour == NEUTRAL)[..] else {
            panic!("too few lines")
        };
        assert!((track.aspect_ratio() - 4.0).abs() < 0.01 && BESIDE.contains_rect(track), "{track}");
        assert!(drawn.discs(CAUTION)[0].center().distance(track.lerp_inside([0.75, 0.25])) < 0.5);
        let marks = drawn.segments(CAUTION);
        assert!(
            marks.len() == 5
                && marks.iter().all(|it| (it.left() - height.lerp_inside([0.75, 0.0]).x).abs() < 0.5)
        );
        assert!(["Pilot", "Strip", "Height", "Aileron", "Rudder"].iter().all(|it| drawn.says(it)));
    }

    #[test]
    fn a_flight_of_one_point_or_none_draws_nothing_that_is_not_finite() {
        let mut debrief = Debrief::default();
        for _ in 0..3 {
            assert!(drawn(&debrief).lines(|_| true).iter().all(Rect::is_finite));
            debrief.track.push(TrackPoint::default());
        }
    }
}
