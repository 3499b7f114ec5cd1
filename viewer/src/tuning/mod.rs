//! The tuning panel: the aircraft's values as live rows, and what it is predicted to do beside what it has done.

mod balance;
mod chart;
mod envelope;
mod flown;
mod listing;
mod outbox;
mod panel;
mod row;
mod values;
pub(crate) mod wording;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};

use self::panel::Panel;
use crate::Stage;
use crate::attention::{Attention, Hotkeys};
use crate::connection::{Session, Shown};
use crate::network::Network;
use crate::prediction::Prediction;
use crate::settings::Settings;

const WIDTH: f32 = 340.0;
/// So that the middle of even a small window, where the model is, stays clear.
const MOST_OF_WINDOW: f32 = 0.44;

pub(crate) fn plugin(app: &mut App) {
    let follow = (toggle, take_session.run_if(resource_exists_and_changed::<Session>), gather);
    app.init_resource::<TuningOpen>()
        .init_resource::<TuningPage>()
        .init_resource::<Panel>()
        .add_systems(Update, follow.chain().in_set(Stage::Dress).run_if(someone_is_flying))
        .add_systems(
            EguiPrimaryContextPass,
            (draw.run_if(|attention: Attention| attention.is_tuning()), send)
                .chain()
                .run_if(someone_is_flying),
        );
}

#[derive(Resource, Default)]
pub(crate) struct TuningOpen(pub(crate) bool);

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum TuningPage {
    #[default]
    Values,
    Envelope,
}

/// The part of `window` that the panel covers while it is open.
pub(crate) fn dock(window: egui::Rect) -> egui::Rect {
    window.with_min_x(window.right() - WIDTH.min(MOST_OF_WINDOW * window.width()))
}

/// A scenario's or a replay's aircraft are not the viewer's to tune.
fn someone_is_flying(session: Option<Res<Session>>) -> bool {
    session.is_some_and(|session| session.can_be_tuned())
}

fn toggle(hotkeys: Hotkeys, mut open: ResMut<TuningOpen>) {
    if hotkeys.just_pressed(KeyCode::F8) {
        open.0 ^= true;
    }
}

fn take_session(session: Res<Session>, mut panel: ResMut<Panel>) {
    session.airframes.first().into_iter().for_each(|airframe| panel.follow(airframe, &session.tuning));
}

/// Even with the panel shut, so that a pilot can fly first and look afterwards.
fn gather(session: Res<Session>, shown: Res<Shown>, mut panel: ResMut<Panel>) {
    if let (Some(frame), Some(ours), Some(flown)) = (&shown.frame, shown.ours(), panel.flown()) {
        let time_s = frame.snapshot.time_s;
        flown.observe(time_s, ours, session.field.air_at(ours.position_ned_m, time_s).density_kg_m3);
    }
}

fn draw(
    mut contexts: EguiContexts,
    (session, settings): (Res<Session>, Res<Settings>),
    prediction: Option<Res<Prediction>>,
    (mut open, mut page): (ResMut<TuningOpen>, ResMut<TuningPage>),
    mut panel: ResMut<Panel>,
) -> Result {
    let context = &*contexts.ctx_mut()?;
    // Asking starts a prediction, which the next step of a drag would make useless.
    let is_settled = panel.outbox.is_empty() && context.dragged_id().is_none();
    if let Some(envelope) = prediction.as_ref().filter(|_| is_settled).and_then(|it| it.envelope()) {
        panel.take_prediction(envelope);
    }
    let mut chosen = *page;
    if !panel.show(context, &session.tuning, settings.display.units, &mut chosen) {
        open.0 = false;
    }
    page.set_if_neq(chosen);
    Ok(())
}

fn send(session: Res<Session>, network: Res<Network>, time: Res<Time<Real>>, mut panel: ResMut<Panel>) {
    panel.outbox.next(&session.tuning, time.elapsed()).into_iter().for_each(|command| network.send(command));
}
