//! Sticks, as they sit on a radio.

use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, vec2};
use tipstall_protocol::Sticks;

use crate::overlays::Edges;
use crate::theme::TEXT;

pub(super) const GIMBAL_SIZE: f32 = 62.0;
const GAP: f32 = 8.0;
/// Of their whole card.
pub(super) const WIDTH: f32 = 2.0 * GIMBAL_SIZE + GAP + 2.0 * Edges::PADDING.x;

/// The two of a radio, side by side.
pub(super) struct Gimbals {
    frames: [Rect; 2],
    /// Without one it is mode 2.
    mode: Option<u32>,
}

impl Gimbals {
    /// The room that a pair takes, when each is `side` across.
    pub(super) fn size(side: f32) -> Vec2 {
        vec2(2.0 * side + GAP, side)
    }

    /// At the two ends of `room`, with no sticks yet.
    pub(super) fn draw(painter: &Painter, room: Rect, mode: Option<u32>) -> Self {
        let place = |end: Align2| end.align_size_within_rect(Vec2::splat(room.height()), room);
        let frames = [Align2::LEFT_TOP, Align2::RIGHT_TOP].map(place);
        let line = Stroke::new(1.0, Color32::from_white_alpha(70));
        for frame in frames {
            painter.rect_stroke(frame, 6, line, StrokeKind::Inside);
            painter.hline(frame.x_range(), frame.center().y, line);
            painter.vline(frame.center().x, frame.y_range(), line);
        }
        Self { frames, mode }
    }

    /// Of the left stick and the right. Pulling back for up elevator moves one down.
    pub(super) fn tips(&self, sticks: &Sticks) -> [Pos2; 2] {
        let (mut across, mut down) =
            ([sticks.rudder, sticks.aileron], [1.0 - 2.0 * sticks.throttle, sticks.elevator]);
        if matches!(self.mode, Some(3 | 4)) {
            across.reverse();
        }
        if matches!(self.mode, Some(1 | 3)) {
            down.reverse();
        }
        [0, 1].map(|hand| {
            self.frames[hand].center() + vec2(across[hand] as f32, down[hand] as f32) * self.throw()
        })
    }

    /// From the middle to the end of a stick's travel.
    pub(super) fn throw(&self) -> f32 {
        self.frames[0].height() * (0.5 - 6.0 / GIMBAL_SIZE)
    }
}

pub(super) fn show(edges: &mut Edges, sticks: &Sticks, mode: Option<u32>) {
    if let Some(room) = edges.card(Gimbals::size(GIMBAL_SIZE), Align2::LEFT_BOTTOM, Vec2::UP) {
        for tip in Gimbals::draw(&edges.painter, room, mode).tips(sticks) {
            edges.painter.circle_filled(tip, 5.0, TEXT);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::overlays::bench::Bench;

    #[test]
    fn the_throttle_is_on_the_left_in_mode_2_and_on_the_right_in_mode_1() {
        let bench = Bench::flying("trainer", "flat");
        for (mode, hand) in [(None, 0), (Some(2), 0), (Some(1), 1)] {
            let dots = bench.draw(|edges, _| show(edges, &Sticks::idle().throttle(1.0), mode)).discs(TEXT);
            assert!((dots[1 - hand].top() - dots[hand].top() - 25.0).abs() < 1e-3, "{mode:?}");
        }
    }
}
