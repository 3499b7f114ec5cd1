//! Sticks, speed, height, battery and link.

use bevy_egui::egui::{self, Align2, Color32, FontId, RichText, Sense, Stroke, Ui, vec2};
use tipstall_protocol::{AircraftState, ControlsStatus, Link, Sticks};

use super::{CAUTION, DANGER, FAINT, GOOD, TEXT};

const GIMBAL_SIZE: f32 = 62.0;
/// Pilots land with about this much left, to spare the pack.
const LOW_CHARGE: f64 = 0.2;

pub(super) fn link(ui: &mut Ui, ours: &AircraftState, controls: &ControlsStatus) {
    let device = controls.device.as_deref().unwrap_or_default();
    let (colour, text) = match ours.link {
        Link::Ok => (GOOD, device.to_owned()),
        Link::Failsafe => (DANGER, format!("Lost: {device}")),
        _ => (CAUTION, "No controls".to_owned()),
    };
    ui.horizontal(|ui| {
        let (lamp, _) = ui.allocate_exact_size(vec2(10.0, 16.0), Sense::hover());
        ui.painter().circle_filled(lamp.center(), 5.0, colour);
        ui.label(RichText::new(text).size(14.0).color(TEXT));
        if ours.autotrim {
            ui.separator();
            ui.label(RichText::new("AUTOTRIM").size(14.0).color(GOOD));
        }
    });
}

/// As on a mode 2 radio. Pulling back for up elevator moves the dot down.
pub(super) fn sticks(ui: &mut Ui, sticks: &Sticks) {
    ui.horizontal(|ui| {
        gimbal(ui, sticks.rudder, 1.0 - 2.0 * sticks.throttle);
        gimbal(ui, sticks.aileron, sticks.elevator);
    });
}

fn gimbal(ui: &mut Ui, right: f64, down: f64) {
    let (frame, _) = ui.allocate_exact_size(egui::Vec2::splat(GIMBAL_SIZE), Sense::hover());
    let (painter, line) = (ui.painter(), Stroke::new(1.0, Color32::from_white_alpha(70)));
    painter.rect_stroke(frame, 6, line, egui::StrokeKind::Inside);
    painter.hline(frame.x_range(), frame.center().y, line);
    painter.vline(frame.center().x, frame.y_range(), line);
    painter.circle_filled(
        frame.center() + vec2(right as f32, down as f32) * (GIMBAL_SIZE / 2.0 - 6.0),
        5.0,
        TEXT,
    );
}

pub(super) fn readings(ui: &mut Ui, ours: &AircraftState) {
    let power = &ours.power;
    let charge_colour = if power.charge_left < LOW_CHARGE { DANGER } else { TEXT };
    ui.horizontal(|ui| {
        reading(ui, "SPEED", &format!("{:.1}", ours.airspeed_m_s), "m/s", TEXT);
        reading(ui, "HEIGHT", &format!("{:.1}", ours.height_above_ground_m.max(0.0)), "m", TEXT);
        reading(
            ui,
            "BATTERY",
            &format!("{:.0}%", 100.0 * power.charge_left),
            &format!("{:.1} V", power.battery_v),
            charge_colour,
        );
    });
}

/// Of a fixed size, so that changing digits do not jostle the panel.
fn reading(ui: &mut Ui, title: &str, value: &str, unit: &str, colour: Color32) {
    let (frame, _) = ui.allocate_exact_size(vec2(70.0, GIMBAL_SIZE), Sense::hover());
    let painter = ui.painter();
    painter.text(frame.center_top(), Align2::CENTER_TOP, title, FontId::proportional(11.0), FAINT);
    painter.text(frame.center(), Align2::CENTER_CENTER, value, FontId::proportional(26.0), colour);
    painter.text(frame.center_bottom(), Align2::CENTER_BOTTOM, unit, FontId::proportional(12.0), FAINT);
}
