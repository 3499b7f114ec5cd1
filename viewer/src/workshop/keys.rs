//! The workshop's keys. They go by the letter on the key, and not by its place.

use bevy_egui::egui::{Context, Event, Id, Key, Popup};
use tipstall_workshop::{Bench, Reach};

use super::Workshop;
use super::state::{Exit, Tool};

pub(super) const HELP: [(&str, &str); 15] = [
    ("Click", "Choose a part"),
    ("Drag", "Look round, or pull a handle"),
    ("Shift+drag", "Slide the view"),
    ("Wheel, Home", "Zoom, see it all"),
    ("1  2  3", "Shape, move, turn"),
    ("R", "Direct or relative handles"),
    ("S", "Snapping"),
    ("X", "See through the covering"),
    ("G", "Lift the part off"),
    ("D", "Copy it"),
    ("M", "Mirror it"),
    ("Delete", "Delete it"),
    ("Ctrl+Z, Ctrl+Y", "Undo, redo"),
    ("Ctrl+S", "Save"),
    ("F, then Tab", "Fly it, and come back"),
];

pub(super) fn obey(context: &Context, workshop: &mut Workshop) {
    // Esc has taken the focus from a box before its key is seen here.
    let is_busy = context.text_edit_focused() || Popup::is_any_open(context);
    let was_busy =
        context.data_mut(|data| std::mem::replace(data.get_temp_mut_or(Id::new("typing"), false), is_busy));
    if is_busy || was_busy {
        return;
    }
    for event in context.input(|input| input.events.clone()) {
        let Event::Key { key, pressed: true, modifiers, repeat, .. } = event else { continue };
        match (key, modifiers.command) {
            (Key::Z, true) if !modifiers.shift => _ = workshop.work(Bench::undo),
            (Key::Z | Key::Y, true) => _ = workshop.work(Bench::redo),
            _ if repeat => {}
            (Key::S, true) => workshop.save(false),
            (key, false) => press(key, workshop),
            _ => {}
        }
    }
}

fn press(key: Key, workshop: &mut Workshop) {
    let tools = &mut workshop.tools;
    match key {
        Key::Num1 => tools.tool = Tool::Shape,
        Key::Num2 => tools.tool = Tool::Move,
        Key::Num3 => tools.tool = Tool::Turn,
        Key::R => tools.reach = if tools.reach == Reach::Direct { Reach::Relative } else { Reach::Direct },
        Key::S => tools.snaps ^= true,
        Key::X => tools.sees_through ^= true,
        Key::G => workshop.lift(),
        Key::D => workshop.copy(),
        Key::M => workshop.mirror(),
        Key::Delete => workshop.delete(),
        Key::Home => workshop.orbit.frame(workshop.bench.settled().layout()),
        Key::F => workshop.exit = Some(Exit::Fly),
        Key::Escape => {
            let has_let_go = workshop.put_down() || workshop.chosen.take().is_some();
            (workshop.exit, workshop.notice) = ((!has_let_go).then_some(Exit::Menu), None);
        }
        _ => {}
    }
}
