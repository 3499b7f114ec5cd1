//! The buddy box: who has the aircraft, and what each pilot's thumbs are doing.

use bevy_egui::egui::{Align2, Color32, FontId, Rect, Stroke, StrokeKind, Vec2, vec2};
use tipstall_protocol::{BuddyState, Holder, Link, Sticks};

use super::sticks::Gimbals;
use crate::overlays::Edges;
use crate::theme::{BACKDROP, CAUTION, DANGER, FAINT, GOOD, MARGIN, TEXT};

const GIMBAL_SIZE: f32 = 46.0;
const TITLE: f32 = 17.0;
const GAP: f32 = 18.0;

fn colour(holder: Holder) -> Color32 {
    if holder == Holder::Student { GOOD } else { CAUTION }
}

/// With a border round the picture, which can be seen by someone who is watching the model.
pub(super) fn banner(edges: &mut Edges, buddy: &BuddyState) {
    let (who, fill) =
        (if buddy.holder == Holder::Student { "STUDENT" } else { "INSTRUCTOR" }, colour(buddy.holder));
    edges.painter.rect_stroke(edges.room().expand(MARGIN), 0, Stroke::new(5.0, fill), StrokeKind::Inside);
    let words =
        edges.painter.layout_no_wrap(format!("{who} HAS CONTROL"), FontId::proportional(20.0), BACKDROP);
    let padding = vec2(16.0, 5.0);
    // Lower down, it would come near a model that is high in the picture.
    let mut ways = [Vec2::RIGHT, Vec2::DOWN].into_iter();
    if let Some(rect) = ways.find_map(|way| edges.take(words.size() + 2.0 * padding, Align2::CENTER_TOP, way))
    {
        edges.painter.rect_filled(rect, 8, fill);
        edges.painter.galley(rect.min + padding, words, BACKDROP);
    }
}

pub(super) fn both_radios(edges: &mut Edges, buddy: &BuddyState, mode: Option<u32>) {
    let pair = Gimbals::size(GIMBAL_SIZE);
    let size = vec2(2.0 * pair.x + GAP, TITLE + pair.y);
    let Some(card) = edges.card(size, Align2::LEFT_BOTTOM, Vec2::UP) else { return };
    for (holder, title, link, positions, end) in [
        (
            Holder::Instructor,
            "INSTRUCTOR",
            buddy.instructor_link,
            buddy.instructor_sticks,
            Align2::LEFT_BOTTOM,
        ),
        (Holder::Student, "STUDENT", buddy.student_link, buddy.student_sticks, Align2::RIGHT_BOTTOM),
    ] {
        let (painter, room): (_, Rect) = (&edges.painter, end.align_size_within_rect(pair, card));
        let ink = if holder == buddy.holder { colour(holder) } else { FAINT };
        painter.text(
            room.center_top() + Vec2::UP * TITLE,
            Align2::CENTER_TOP,
            title,
            FontId::proportional(12.0),
            ink,
        );
        if link == Link::Ok {
            let [aileron, elevator, throttle, rudder] = positions.map(f64::from);
            let sticks = Sticks::idle().aileron(aileron).elevator(elevator).throttle(throttle).rudder(rudder);
            for tip in Gimbals::draw(painter, room, mode).tips(&sticks) {
                painter.circle_filled(tip, 4.0, if holder == buddy.holder { ink } else { TEXT });
            }
        } else {
            let (words, ink) =
                if link == Link::Failsafe { ("LINK LOST", DANGER) } else { ("NO RADIO", CAUTION) };
            painter.rect_stroke(room, 6, Stroke::new(1.5, ink), StrokeKind::Inside);
            painter.text(room.center(), Align2::CENTER_CENTER, words, FontId::proportional(15.0), ink);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::overlays::bench::Bench;

    #[test]
    fn it_names_who_has_it_and_shows_a_lost_link_in_place_of_its_sticks() {
        let (bench, mut buddy) = (Bench::flying("trainer", "flat"), BuddyState::default());
        let drawn = |buddy: &BuddyState| {
            bench.draw(|edges, _| {
                banner(edges, buddy);
                both_radios(edges, buddy, None);
            })
        };
        (buddy.holder, buddy.instructor_link, buddy.student_link) = (Holder::Student, Link::Ok, Link::Ok);
        buddy.student_sticks = [1.0, 0.0, 0.5, 0.0];
        let (instructors, students) = (drawn(&buddy).discs(TEXT), drawn(&buddy).discs(GOOD));
        assert!(drawn(&buddy).says("STUDENT HAS CONTROL"));
        assert!(
            students[1].left() - students[0].left() > instructors[1].left() - instructors[0].left() + 15.0
        );

        (buddy.holder, buddy.student_link) = (Holder::Instructor, Link::Failsafe);
        assert_eq!(drawn(&buddy).texts(), ["INSTRUCTOR HAS CONTROL", "INSTRUCTOR", "STUDENT", "LINK LOST"]);
    }
}
