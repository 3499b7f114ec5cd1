//! What the keys do while they steer a walker or the free camera, and the meter for a throw.

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, Align2, Color32, RichText};
use tipstall_protocol::{AircraftState, Command, HandRefusal};

use super::{Viewpoint, Wishes};
use crate::attention::Attention;
use crate::connection::Shown;
use crate::hud::HelpOpen;
use crate::keyboard;
use crate::settings::{Quantity, Units};
use crate::theme::{CAUTION, FAINT, FOR_GLANCING, TEXT, backing};

const FOOT_KEYS: &str = "W A S D  walk     Shift  run     X  back to your spot     G  fly";
const FREE_KEYS: &str = "W A S D  move     Q E  down, up     Shift  fast     Drag  look     C  next view";
/// Clear of the flags along the bottom, and in a narrow window of the corner panels too.
const RAISED_POINTS: (f32, f32) = (56.0, 104.0);
const NARROW_POINTS: f32 = 1100.0;
const METER_POINTS: egui::Vec2 = egui::vec2(260.0, 8.0);

pub(super) fn draw(
    mut contexts: EguiContexts,
    shown: Res<Shown>,
    wishes: Wishes,
    attention: Attention,
    help: Res<HelpOpen>,
) -> Result {
    let (context, display) = (&*contexts.ctx_mut()?, &wishes.settings.display);
    let is_hidden = attention.is_elsewhere() || help.0 || display.instruments_only;
    let Some(ours) = shown.ours().filter(|_| !is_hidden) else { return Ok(()) };
    if let Some(effort) = wishes.walker.effort() {
        sight(context);
        hint(context, &format!("Let go to throw: {:.0}%", 100.0 * effort), |ui| meter(ui, effort));
    } else if wishes.walker.is_on_foot() {
        sight(context);
        hint(context, &next_step(ours, display.units), |ui| keys(ui, FOOT_KEYS));
    } else if wishes.settings.camera.view == Viewpoint::Free {
        hint(context, "Free camera", |ui| keys(ui, FREE_KEYS));
    } else if ours.carried && shown.frame.as_ref().is_some_and(|it| it.snapshot.training.replay_s.is_none()) {
        let key = keyboard::label("G", &shown.controls);
        hint(context, "The model is in your hand", |ui| keys(ui, &format!("{key}  go on foot, to throw it")));
    }
    Ok(())
}

fn next_step(ours: &AircraftState, units: Units) -> String {
    match HandRefusal::of(&Command::PickUp, ours) {
        None if ours.carried => "Hold Space to wind up a throw".to_owned(),
        None => "Press E to pick it up".to_owned(),
        Some(HandRefusal::OutOfReach { distance_m }) => {
            format!("The model is {} away", units.read(Quantity::Distance, distance_m))
        }
        Some(HandRefusal::Damaged) => "The model is broken. Press R for a new one".to_owned(),
        Some(_) => "The model is too fast to catch".to_owned(),
    }
}

fn hint(context: &egui::Context, headline: &str, below: impl FnOnce(&mut egui::Ui)) {
    let raised =
        if context.content_rect().width() < NARROW_POINTS { RAISED_POINTS.1 } else { RAISED_POINTS.0 };
    let area = egui::Area::new(egui::Id::new("camera hint")).anchor(Align2::CENTER_BOTTOM, [0.0, -raised]);
    area.interactable(false).fade_in(false).show(context, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        let frame = egui::Frame::new().fill(backing(FOR_GLANCING));
        frame.corner_radius(8).inner_margin(egui::Margin::symmetric(12, 8)).show(ui, |ui| {
            ui.label(RichText::new(headline).size(17.0).color(TEXT));
            below(ui);
        });
    });
}

fn keys(ui: &mut egui::Ui, text: &str) {
    ui.label(RichText::new(text).size(13.0).color(FAINT));
}

fn meter(ui: &mut egui::Ui, effort: f32) {
    let (track, _) = ui.allocate_exact_size(METER_POINTS, egui::Sense::hover());
    ui.painter().rect_filled(track, 4, Color32::from_gray(70));
    ui.painter().rect_filled(track.with_max_x(track.left() + effort * track.width()), 4, CAUTION);
}

/// Where a throw will go. It is ringed, to show against both cloud and trees.
fn sight(context: &egui::Context) {
    let ring = egui::Stroke::new(1.0, Color32::from_black_alpha(160));
    context.layer_painter(egui::LayerId::background()).circle(
        context.content_rect().center(),
        2.5,
        TEXT,
        ring,
    );
}
