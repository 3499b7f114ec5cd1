//! A replay's bar: play and pause, a scrubber with the marks, the speeds, and the way out.

use bevy_egui::egui::{
    self, Align2, Color32, FontId, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, Ui, Vec2, pos2, vec2,
};
use tipstall_protocol::Command;

use crate::menu::clicked;
use crate::overlays::{Edges, ink};
use crate::theme::{ACCENT, CAUTION, FAINT, FOR_READING, TEXT, TRACK, minutes_and_seconds, sentence};
use crate::training::replay::{self, Playing, SPEEDS};

const HEIGHT: f32 = 26.0;
const GAP: f32 = 4.0;
const CLOCK_WIDTH: f32 = 104.0;
const SPEED_WIDTH: f32 = 42.0;
const LEAVE_WIDTH: f32 = 56.0;
/// The pointer is on a mark when it is this near.
const MARK_REACH: f32 = 6.0;

/// Along the whole bottom. Returns what has been asked for.
pub(super) fn show(edges: &mut Edges, playing: Playing) -> Vec<Command> {
    let size = vec2(edges.room().width() - 2.0 * Edges::PADDING.x, HEIGHT);
    let Some(bar) = edges.card_of(FOR_READING, size, Align2::CENTER_BOTTOM, Vec2::UP) else {
        return Vec::new();
    };
    let area = egui::Area::new("transport".into()).fixed_pos(bar.min).fade_in(false).sense(Sense::CLICK);
    area.show(edges.painter.ctx(), |ui| fill(ui, bar, playing)).inner
}

fn fill(ui: &mut Ui, bar: Rect, playing: Playing) -> Vec<Command> {
    ui.set_min_size(bar.size());
    let (mut commands, (play, mut rest)) = (Vec::new(), bar.split_left_right_at_x(bar.left() + 1.4 * HEIGHT));
    if button(ui, play, if playing.is_paused { "Play" } else { "Pause" }, false) {
        commands.push(Command::TogglePause);
    }
    draw_play_or_pause(ui.painter(), play.center(), playing.is_paused);
    let mut worded = |label: &str, width: f32, is_chosen: bool| {
        let place = rest.with_min_x(rest.right() - width);
        rest.max.x -= width + GAP;
        let is_clicked = button(ui, place, label, is_chosen);
        ui.painter().text(place.center(), Align2::CENTER_CENTER, label, FontId::proportional(13.0), TEXT);
        is_clicked
    };
    if playing.replay.can_be_left && worded("Leave", LEAVE_WIDTH, false) {
        commands.extend([Command::SetScenario { name: None }, Command::Resume]);
    }
    for factor in SPEEDS.into_iter().rev() {
        if worded(&format!("{factor}×"), SPEED_WIDTH, factor == playing.speed.factor()) {
            commands.extend(replay::set_speed(factor));
        }
    }
    let (clock, track) = rest.split_left_right_at_x(rest.left() + CLOCK_WIDTH);
    let [now, length] = [playing.at_s, playing.replay.length_s].map(minutes_and_seconds);
    let start = clock.left_center() + Vec2::X * 10.0;
    ui.painter().text(
        start,
        Align2::LEFT_CENTER,
        format!("{now} / {length}"),
        FontId::proportional(14.0),
        TEXT,
    );
    commands.extend(scrubber(ui, track.shrink2(vec2(10.0, 0.0)), playing));
    commands
}

/// It takes no focus, so the keys stay the replay's.
fn button(ui: &Ui, place: Rect, label: &str, is_chosen: bool) -> bool {
    let response = ui.interact(place, ui.id().with(label), Sense::CLICK);
    let fill = if is_chosen { ACCENT } else { TRACK }
        .lerp_to_gamma(TEXT, if response.hovered() { 0.12 } else { 0.0 });
    let outline = Stroke::new(1.5, if is_chosen { TEXT } else { Color32::TRANSPARENT });
    ui.painter().rect(place, 5, fill, outline, egui::StrokeKind::Inside);
    clicked(ui, label, &response)
}

fn draw_play_or_pause(painter: &Painter, middle: Pos2, is_paused: bool) {
    if is_paused {
        let corners = [vec2(-5.0, -7.0), vec2(7.0, 0.0), vec2(-5.0, 7.0)].map(|corner| middle + corner);
        painter.add(Shape::convex_polygon(corners.to_vec(), TEXT, Stroke::NONE));
    } else {
        for aside in [-3.5, 3.5] {
            painter.rect_filled(Rect::from_center_size(middle + Vec2::X * aside, vec2(4.0, 14.0)), 1, TEXT);
        }
    }
}

fn scrubber(ui: &Ui, track: Rect, playing: Playing) -> Option<Command> {
    let response =
        ui.interact(track.expand2(vec2(8.0, 0.0)), ui.id().with("scrubber"), Sense::CLICK | Sense::DRAG);
    clicked(ui, "Scrubber", &response);
    let (painter, length_s) = (ui.painter(), playing.replay.length_s.max(f64::MIN_POSITIVE));
    let x_at = |time_s: f64| track.left() + (time_s / length_s).clamp(0.0, 1.0) as f32 * track.width();
    let time_at = |x: f32| f64::from(((x - track.left()) / track.width()).clamp(0.0, 1.0)) * length_s;
    let held_s = response.interact_pointer_pos().map(|pointer| time_at(pointer.x));
    let thumb = pos2(x_at(held_s.unwrap_or(playing.at_s)), track.center().y);

    let groove = Rect::from_center_size(track.center(), vec2(track.width(), 6.0));
    painter.rect_filled(groove, 3, TRACK.lerp_to_gamma(FAINT, 0.15));
    painter.rect_filled(groove.with_max_x(thumb.x), 3, ACCENT);
    for (at_s, _) in &playing.replay.marks {
        painter.vline(x_at(*at_s), groove.expand(6.0).y_range(), Stroke::new(2.0, CAUTION));
    }
    painter.circle_filled(thumb, 7.0, TEXT);

    if let Some(pointer) = response.hover_pos() {
        let gap = |at_s: f64| (x_at(at_s) - pointer.x).abs();
        let nearest = playing.replay.marks.iter().min_by(|a, b| gap(a.0).total_cmp(&gap(b.0)));
        let words = match nearest.filter(|(at_s, _)| gap(*at_s) < MARK_REACH) {
            Some((at_s, words)) => format!("{}  {}", minutes_and_seconds(*at_s), sentence(words)),
            None => minutes_and_seconds(time_at(pointer.x)),
        };
        ink::tag(painter, pos2(pointer.x, track.top() - 10.0), Align2::CENTER_BOTTOM, words, TEXT);
    }
    held_s.filter(|_| has_moved(ui, &response)).map(|to_s| playing.seek(to_s))
}

/// A pointer that is held still asks for nothing more.
fn has_moved(ui: &Ui, response: &Response) -> bool {
    response.clicked() || ui.input(|input| input.pointer.any_pressed() || input.pointer.delta() != Vec2::ZERO)
}

#[cfg(test)]
mod tests {
    use tipstall_protocol::{Replay, Speed};

    use super::*;
    use crate::overlays::bench::{Bench, Desk};

    #[test]
    fn its_buttons_and_its_scrubber_ask_for_what_they_show() {
        let mut replay = Replay::default();
        (replay.length_s, replay.marks) = (600.0, vec![(450.0, "the left wing snapped".to_owned())]);
        let playing = Playing { replay: &replay, at_s: 75.0, is_paused: false, speed: Speed::REAL };
        let mut desk =
            Desk::new(Bench::WINDOW, |ui| show(&mut Edges::new(ui.ctx(), ui.ctx().content_rect()), playing));
        assert!(desk.drawn.says("1:15 / 10:00") && !desk.drawn.says("Leave"));
        assert_eq!(desk.click("0.25×"), [replay::set_speed(0.25).unwrap()]);
        let sought = desk.click_at(desk.drawn.segments(CAUTION)[0].center());
        assert!(
            matches!(sought.last(), Some(Command::Seek { to_s }) if (to_s - 450.0).abs() < 0.5),
            "{sought:?}"
        );
        assert!(desk.drawn.says("7:30  The left wing snapped"));
    }
}
