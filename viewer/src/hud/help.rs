//! The help overlay.

use bevy_egui::egui::{Grid, RichText, Ui};
use tipstall_protocol::KeyHelp;

use super::{CAUTION, FAINT, TEXT, paragraph};
use crate::keyboard;

const FIRST_FLIGHT: &str = "Open the throttle, and keep straight with the rudder.\n\
    It lifts off by itself. Once it is climbing, come back to half power.\n\
    Turn by banking, with a little up elevator.\n\
    To land, close the throttle and raise the nose just above the grass.";

pub(super) fn show(ui: &mut Ui, flying_keys: &[KeyHelp], notices: &[String]) {
    let heading = |ui: &mut Ui, text: &str| {
        ui.add_space(6.0);
        ui.label(RichText::new(text).size(20.0).color(TEXT));
        ui.add_space(4.0);
    };
    heading(ui, "Keys");
    let flying = flying_keys.iter().map(|help| (help.keys.as_str(), help.effect.as_str()));
    Grid::new("keys").spacing([28.0, 5.0]).show(ui, |ui| {
        for (keys, effect) in flying.chain(keyboard::HELP) {
            ui.label(RichText::new(keys.to_uppercase()).monospace().size(15.0).color(CAUTION));
            ui.label(RichText::new(effect).size(15.0).color(TEXT));
            ui.end_row();
        }
    });
    heading(ui, "A first flight");
    paragraph(ui, FIRST_FLIGHT, FAINT);
    if !notices.is_empty() {
        heading(ui, "Your controls");
        notices.iter().for_each(|notice| paragraph(ui, notice, CAUTION));
    }
    ui.add_space(6.0);
}
