//! The help overlay.

use bevy_egui::egui::{
    Grid, RichText, ScrollArea, Ui,
    style::{ScrollAnimation, ScrollStyle},
};
use tipstall_protocol::{ControlsStatus, KeyHelp};

use crate::keyboard;
use crate::theme::{CAUTION, FAINT, MARGIN, TEXT, paragraph};

/// Each key, and what it does.
type Lines = Vec<(String, String)>;

const FLIGHT: &[(&str, &str)] = &[
    ("R", "Reset"),
    ("P", "Pause"),
    ("T", "Autotrim"),
    ("L", "Self-levelling"),
    ("F2", "Next kind of launch"),
    ("F3", "Auto reset"),
    ("F5", "Save this point"),
    ("F6", "Forget the point"),
    ("F7", "Forgiving"),
    ("F8", "Tuning"),
    ("Tab", "Workshop"),
];
const SCENARIO: &[(&str, &str)] =
    &[("R", "Start again"), ("P", "Pause"), ("Y", "Slow motion"), ("F7", "Forgiving")];
const TRAINING: &[(&str, &str)] = &[
    ("Backspace", "Hold to rewind"),
    ("Y", "Slow motion"),
    ("< >", "Slower, faster"),
    ("I", "Guide in the sky"),
    ("U", "Debrief"),
    ("F12", "Keep the recording"),
];
const REPLAY: &[(&str, &str)] = &[
    ("Space / P", "Play or pause"),
    ("Left, Right", "Jump 5 s"),
    ("Down, Up", "Last or next mark"),
    ("< >", "Slower, faster"),
    ("R", "Start again"),
    ("F12", "Keep the recording"),
];
const CAMERA: &[(&str, &str)] = &[("C", "Next view"), ("Z", "Close-up"), ("V", "Zoom inset")];
const WALKING: &[(&str, &str)] = &[("G", "On foot, or back to flying"), ("X", "Back to your spot")];
/// These are the walker's whatever a profile binds.
const ON_FOOT: &[(&str, &str)] =
    &[("W A S D", "Walk, on foot"), ("E", "Pick the model up"), ("Space", "Hold, and let go to throw")];
const SET_UP: &[(&str, &str)] = &[("F4", "Set up controls")];
const VIEWER: &[(&str, &str)] = &[
    ("Esc / M", "Menu"),
    ("H / F1", "This help"),
    ("F9", "Mute"),
    ("F10", "Lighting gauge"),
    ("F11", "Full screen"),
];
const OVERLAYS: &[(&str, &str)] = &[
    ("1", "Sticks"),
    ("2", "Small readings"),
    ("3", "Instruments"),
    ("4", "Flight timer"),
    ("5", "Trail"),
    ("6", "Lift and stall"),
    ("7", "Centre of gravity"),
    ("8", "Loads in the joints"),
    ("9", "Wind and thermals"),
    ("0", "Radar"),
    ("-", "Delay and overruns"),
];
const FIRST_FLIGHT: &str = "Open the throttle, and keep straight with the rudder.\n\
    It lifts off by itself. Once it is climbing, come back to half power.\n\
    Turn by banking, with a little up elevator.\n\
    To land, close the throttle and raise the nose just above the grass.";
/// The room that a group is allowed, in deciding how many go abreast.
const GROUP_POINTS: f32 = 240.0;

pub(super) fn show(ui: &mut Ui, controls: &ControlsStatus) {
    let ours = |keys: &[(&str, &str)]| -> Lines {
        keys.iter().map(|(key, effect)| (keyboard::label(key, controls), (*effect).to_owned())).collect()
    };
    let centring: &[_] = if controls.mouse { &[("middle click", "Centre the stick")] } else { &[] };
    let groups = [
        ("Flying by keys", [of_profile(&controls.keys), lines(centring)].concat()),
        ("The flight", ours(FLIGHT)),
        ("Training", ours(TRAINING)),
        ("Looking and walking", [ours(CAMERA), ours(WALKING), lines(ON_FOOT)].concat()),
        ("Overlays", ours(OVERLAYS)),
        ("The viewer", [ours(VIEWER), ours(SET_UP)].concat()),
        (controls.device.as_deref().unwrap_or_default(), of_profile(&controls.help)),
    ];
    scrolling(ui, |ui| {
        abreast(ui, &groups, |ui| {
            heading(ui, "A first flight");
            paragraph(ui, FIRST_FLIGHT, FAINT);
            if !controls.notices.is_empty() {
                heading(ui, "Your controls");
                controls.notices.iter().for_each(|notice| paragraph(ui, notice, CAUTION));
            }
        });
    });
}

pub(super) fn show_for_watching(ui: &mut Ui, is_replay: bool) {
    let groups = [
        if is_replay { ("The replay", lines(REPLAY)) } else { ("The scenario", lines(SCENARIO)) },
        ("Looking", lines(CAMERA)),
        ("Overlays", lines(OVERLAYS)),
        ("The viewer", lines(VIEWER)),
    ];
    scrolling(ui, |ui| abreast(ui, &groups, |_| {}));
}

fn lines(keys: &[(&str, &str)]) -> Lines {
    keys.iter().map(|(key, effect)| ((*key).to_owned(), (*effect).to_owned())).collect()
}

fn of_profile(lines: &[KeyHelp]) -> Lines {
    lines.iter().map(|help| (help.keys.clone(), help.effect.clone())).collect()
}

/// In a small window. The panel lets the pointer through, so it has to take the wheel for itself.
fn scrolling(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let height = (ui.ctx().content_rect().height() - 4.0 * MARGIN).max(MARGIN);
    ui.style_mut().spacing.scroll = ScrollStyle::solid();
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        ui.scroll_with_delta_animation(ui.input(|input| input.smooth_scroll_delta), ScrollAnimation::none());
        contents(ui);
        ui.add_space(6.0);
    });
}

/// As many groups to a row as fit. `prose` goes beside the last row if that has room, and else below.
fn abreast(ui: &mut Ui, groups: &[(&str, Lines)], prose: impl FnOnce(&mut Ui)) {
    let groups: Vec<_> = groups.iter().filter(|(_, lines)| !lines.is_empty()).collect();
    let columns = ((ui.ctx().content_rect().width() - 4.0 * MARGIN) / GROUP_POINTS).clamp(1.0, 5.0) as usize;
    let mut prose = Some(prose);
    for row in groups.chunks(columns) {
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = 28.0;
            row.iter().for_each(|(title, lines)| _ = ui.vertical(|ui| table(ui, title, lines)));
            if let Some(prose) = prose.take_if(|_| row.len() + 3 <= columns) {
                ui.vertical(prose);
            }
        });
    }
    prose.into_iter().for_each(|prose| prose(ui));
}

fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(text).size(18.0).color(TEXT));
    ui.add_space(2.0);
}

fn table(ui: &mut Ui, title: &str, lines: &Lines) {
    heading(ui, title);
    Grid::new(title).min_col_width(0.0).min_row_height(0.0).spacing([10.0, 4.0]).show(ui, |ui| {
        for (keys, effect) in lines {
            ui.label(RichText::new(keys.to_uppercase()).monospace().size(14.0).color(CAUTION));
            ui.label(RichText::new(effect).size(14.0).color(TEXT));
            ui.end_row();
        }
    });
}
