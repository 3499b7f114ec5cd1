//! What the pointer does in the picture: choosing, placing, dragging, and moving the camera.

use bevy_egui::egui::{Align2, PointerButton, Pos2, Rect, Response, Sense, Ui, vec2};
use glam::{DVec2, DVec3};
use tipstall_workshop::{Page, Ray};

use super::knobs::{self, Grab, Knob};
use super::stage::is_covering;
use super::{Workshop, marks};
use crate::overlays::Lens;
use crate::studio::FIELD_RAD;
use crate::theme::{CAUTION, TEXT, sentence};

const SNAP_POINTS: f32 = 12.0;

/// The camera, for places in the window.
pub(super) struct Sight<'a> {
    lens: &'a Lens,
    window: Rect,
}

impl Sight<'_> {
    pub(super) fn place_of(&self, point: DVec3) -> Option<Pos2> {
        let place = self.lens.sees(point, 0.0).then(|| self.lens.place_of(point).as_vec2())?;
        Some(self.window.center() + vec2(place.x, -place.y) * self.window.size() / 2.0)
    }

    pub(super) fn ray_through(&self, place: Pos2) -> Ray {
        let share = (place - self.window.center()) / self.window.size() * 2.0;
        let eye = self.lens.eye_ned_m;
        Ray::new(eye, self.lens.point_at(DVec2::new(share.x.into(), (-share.y).into()), 1.0) - eye)
    }

    /// How many metres one point of the window is, as far off as `point`.
    pub(super) fn scale_at(&self, point: DVec3) -> f64 {
        self.lens.height_m_at(point) / f64::from(self.window.height())
    }
}

/// What is drawn here is of the design as it was when this frame's meshes were made, so all of it goes before any edit.
pub(super) fn show(ui: &mut Ui, workshop: &mut Workshop, lens: &Lens) {
    let (room, window) = (ui.max_rect(), ui.ctx().content_rect());
    let (sight, response) =
        (&Sight { lens, window }, ui.interact(room, "scene".into(), Sense::CLICK | Sense::DRAG));
    workshop.orbit.fill(window, room);

    let knobs = knobs::of(workshop, sight);
    marks::show(ui, workshop, sight);
    let pressed_at =
        ui.input(|input| input.pointer.press_origin()).filter(|_| response.is_pointer_button_down_on());
    let near = pressed_at.or(response.hover_pos()).and_then(|pointer| knobs::nearest(&knobs, pointer));
    knobs::show(ui, &knobs, workshop.grab.as_ref().map(Grab::name).or(near.map(Knob::name)));

    let hint = if workshop.hand.is_some() {
        place(workshop, &response, sight)
    } else {
        if response.drag_started_by(PointerButton::Primary) {
            workshop.grab = near.zip(pressed_at).map(|(knob, from)| Grab::new(knob.clone(), from));
        }
        if response.clicked() && near.is_none() {
            choose(workshop, &response, sight);
        }
        drag(workshop, &response, sight)
    };
    move_the_camera(ui, workshop, &response);

    let trouble = workshop.bench.warning().map(|why| (sentence(&why.to_string()), true));
    let notice = workshop.notice.clone().filter(|(_, is_warning)| *is_warning || hint.is_none());
    if let Some((words, is_warning)) = notice.or(hint.map(|hint| (hint, false))).or(trouble) {
        marks::caption(
            ui,
            room.center_bottom() - vec2(0.0, 10.0),
            Align2::CENTER_BOTTOM,
            &words,
            if is_warning { CAUTION } else { TEXT },
        );
    }
}

/// Returns what a click would do.
fn place(workshop: &mut Workshop, response: &Response, sight: &Sight) -> Option<String> {
    let (title, hand) = workshop.hand.clone()?;
    let snap_rad =
        f64::from(if workshop.tools.snaps { SNAP_POINTS * FIELD_RAD / sight.window.height() } else { 0.0 });
    let pointer = response.interact_pointer_pos().or(response.hover_pos()).filter(|_| !response.dragged());
    let aim =
        pointer.and_then(|pointer| hand.aim(workshop.bench.settled(), &sight.ray_through(pointer), snap_rad));
    let Some(aim) = aim.filter(|aim| workshop.try_out(&aim.edit)) else {
        workshop.bench.let_be();
        return Some(format!("{title}: {}. Esc puts it down.", hand.hint().to_lowercase()));
    };
    if response.clicked() {
        let (before, after) = (workshop.bench.settled().layout(), workshop.bench.shown().layout());
        let (part, page) = match aim.edit.part().map(str::to_owned) {
            // What cannot be held by anything is a control, which has been fitted to that part.
            Some(part) => (Some(part), if hand.grips().is_empty() { Page::Wiring } else { workshop.page }),
            _ => (
                after.members.iter().map(|it| it.name.clone()).find(|it| before.find(it).is_none()),
                Page::Shape,
            ),
        };
        workshop.orbit.make_room_for(after);
        (workshop.hand, workshop.chosen, workshop.page) = (None, part.map(|part| (part, 0)), page);
        workshop.bench.keep();
    }
    Some(format!("{title}: click to put it {}", aim.words))
}

/// Through clear covering, what is inside comes first.
fn choose(workshop: &mut Workshop, response: &Response, sight: &Sight) {
    let layout = workshop.bench.settled().layout();
    let hits =
        response.interact_pointer_pos().map(|it| sight.ray_through(it).hits(layout)).unwrap_or_default();
    let inner = hits.iter().find(|hit| workshop.is_clear() && !is_covering(layout.members[hit.member].kind));
    workshop.chosen = inner.or(hits.first()).map(|hit| (layout.members[hit.member].name.clone(), hit.copy));
    workshop.notice = None;
}

/// Returns how far it has gone.
fn drag(workshop: &mut Workshop, response: &Response, sight: &Sight) -> Option<String> {
    let pulled = workshop.grab.as_ref().zip(response.interact_pointer_pos());
    let pulled = pulled.and_then(|(grab, pointer)| grab.pulled_to(pointer, sight, &workshop.tools));
    workshop.grab.take_if(|_| !response.dragged());
    let (edit, words) = pulled?;
    workshop.try_out(&edit);
    Some(words)
}

fn move_the_camera(ui: &Ui, workshop: &mut Workshop, response: &Response) {
    let (is_shifted, scrolled) = ui.input(|input| (input.modifiers.shift, input.smooth_scroll_delta.y));
    if response.dragged_by(PointerButton::Middle)
        || (response.dragged() && is_shifted && workshop.grab.is_none())
    {
        workshop.orbit.slide(response.drag_delta());
    } else if response.dragged() && workshop.grab.is_none() {
        workshop.orbit.turn(response.drag_delta());
    }
    if response.hovered() {
        workshop.orbit.zoom(scrolled);
    }
}
