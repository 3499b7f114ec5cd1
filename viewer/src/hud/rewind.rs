//! A rewind: how far it has gone, and then the countdown with the sticks to match.

use bevy_egui::egui::{Align2, FontId, Rect, Stroke, Vec2, vec2};
use tipstall_protocol::{MainControl, Rewinding, Sticks};

use super::sticks::{GIMBAL_SIZE, Gimbals};
use crate::overlays::Edges;
use crate::theme::{CAUTION, FAINT, FOR_READING, GOOD, TEXT};
use crate::training::count;

/// A stick that is within this share of its throw is matched. The ring is as large.
const NEAR: f32 = 0.2;
const HEADER: f32 = 52.0;
const FOOTER: f32 = 26.0;
const LEAST_WIDTH: f32 = 180.0;
/// With less than this left, it has gone as far as it can.
const END_S: f64 = 0.05;

/// At the left, which the model never reaches. `then` is where the sticks were at the moment that is shown.
pub(super) fn show(edges: &mut Edges, rewind: &Rewinding, then: &Sticks, mode: Option<u32>, is_paused: bool) {
    let pair = Gimbals::size((0.21 * edges.room().height()).clamp(GIMBAL_SIZE, 150.0).round());
    let size = vec2(pair.x.max(LEAST_WIDTH), HEADER + pair.y + FOOTER);
    let Some(card) = edges.card_of(FOR_READING, size, Align2::LEFT_CENTER, Vec2::DOWN) else { return };
    let (headline, detail) = match rewind.countdown_s {
        Some(_) if is_paused => ("Paused".to_owned(), "Press P to count down".to_owned()),
        Some(left_s) => (format!("Flying in {}", count(left_s)), format!("From {:.1} s back", rewind.back_s)),
        None if rewind.left_s < END_S => {
            (format!("Back {:.1} s", rewind.back_s), "That is as far as it goes".to_owned())
        }
        None => {
            (format!("Back {:.1} s", rewind.back_s), format!("{:.0} s more. Let go to fly on", rewind.left_s))
        }
    };
    let painter = &edges.painter;
    painter.text(card.min, Align2::LEFT_TOP, headline, FontId::proportional(26.0), TEXT);
    painter.text(card.min + Vec2::DOWN * 31.0, Align2::LEFT_TOP, detail, FontId::proportional(13.0), FAINT);

    let room = Rect::from_center_size(card.center_top() + Vec2::DOWN * (HEADER + pair.y / 2.0), pair);
    let gimbals = Gimbals::draw(painter, room, mode);
    let (radius, mut is_matched) = (NEAR * gimbals.throw(), true);
    for (wanted, held) in gimbals.tips(then).into_iter().zip(gimbals.tips(&rewind.held)) {
        let is_near = wanted.distance(held) <= radius;
        let stroke = Stroke::new(2.5, if is_near { GOOD } else { CAUTION });
        if !is_near {
            painter.line_segment(
                [held, wanted + (held - wanted).normalized() * radius],
                Stroke { width: 1.5, ..stroke },
            );
        }
        painter.circle_stroke(wanted, radius + stroke.width, stroke);
        painter.circle_filled(held, 0.7 * radius, TEXT);
        is_matched &= is_near;
    }
    let (words, colour) =
        if is_matched { ("Sticks matched", GOOD) } else { (remedy(then, &rewind.held), CAUTION) };
    painter.text(card.center_bottom(), Align2::CENTER_BOTTOM, words, FontId::proportional(16.0), colour);
}

/// For the control that is farthest out.
fn remedy(then: &Sticks, held: &Sticks) -> &'static str {
    const WAYS: [[&str; 2]; 4] = [
        ["Aileron left", "Aileron right"],
        ["Elevator forward", "Elevator back"],
        ["Throttle down", "Throttle up"],
        ["Rudder left", "Rudder right"],
    ];
    // The throttle's 0 to 1 is as far for a thumb as the others' -1 to 1.
    let travel = |control| if control == MainControl::Throttle { 2.0 } else { 1.0 };
    let errors = MainControl::ALL.map(|control| (control.of(then) - control.of(held)) * travel(control));
    let worst = errors.into_iter().zip(WAYS).max_by(|a, b| a.0.abs().total_cmp(&b.0.abs()));
    worst.map_or("", |(error, ways)| ways[usize::from(error > 0.0)])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::overlays::bench::Bench;

    #[test]
    fn it_says_how_far_back_and_then_counts_down_and_names_the_stick_that_is_farthest_out() {
        let (bench, then) = (Bench::flying("trainer", "flat"), Sticks::idle().throttle(0.6).elevator(0.4));
        let mut rewind = Rewinding::default();
        (rewind.back_s, rewind.left_s) = (7.26, 12.0);
        let texts =
            |rewind: &Rewinding| bench.draw(|edges, _| show(edges, rewind, &then, None, false)).texts();
        assert_eq!(texts(&rewind), ["Back 7.3 s", "12 s more. Let go to fly on", "Throttle up"]);
        (rewind.countdown_s, rewind.held) = (Some(1.2), Sticks::idle().throttle(0.6));
        assert_eq!(texts(&rewind), ["Flying in 2", "From 7.3 s back", "Elevator back"]);
        rewind.held = then.elevator(0.3);
        assert_eq!(texts(&rewind)[2], "Sticks matched");
    }
}
