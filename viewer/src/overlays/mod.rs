//! Instruments, and what cannot be seen at a real field.
//!
//! Once the cameras are aimed, [`Notes`] takes down all that the overlays must remember or work out.
//! Drawing is then a plain function of a [`Moment`], which the HUD calls in its own order.

mod air;
mod balance;
#[cfg(test)]
pub(crate) mod bench;
mod canvas;
pub(crate) mod contest;
mod edges;
mod guide;
pub(crate) mod ink;
pub(crate) mod instruments;
mod joints;
pub(crate) mod legend;
mod lens;
mod lift;
mod log;
mod no_fly;
mod portrait;
mod pose;
pub(crate) mod radar;
mod settings;
mod study;
mod subject;
pub(crate) mod timer;
mod trail;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui;

use self::air::AirMarks;
use self::canvas::Canvas;
pub(crate) use self::edges::Edges;
pub(crate) use self::lens::Lens;
use self::log::{Log, Logs};
use self::pose::Pose;
use self::radar::Contacts;
pub(crate) use self::settings::OverlaySettings;
use self::study::Study;
use self::subject::Subject;
use crate::Stage;
use crate::camera::MainCamera;
use crate::connection::{Session, Shown};
use crate::prediction::Prediction;
use crate::settings::{Quantity, Reading, Settings};

/// With less span than this on the screen, marks would hide the model. Its portrait has them still.
const SMALLEST_MARKED_SPAN: f32 = 70.0;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Notes>()
        .add_plugins(radar::plugin)
        .add_systems(Update, settings::switch_by_key.before(Stage::Receive))
        .add_systems(Update, take_notes.in_set(Stage::Dress).run_if(resource_exists::<Session>));
}

#[derive(Resource, Default)]
struct Notes {
    lens: Lens,
    logs: Logs,
    /// Of the subject's airframe, while an overlay needs it.
    study: Option<Study>,
    air: AirMarks,
}

impl Notes {
    fn take(&mut self, subject: &Subject, settings: &Settings) {
        let on = &settings.overlays;
        // Even with their overlays off, so that one can be switched on to see what has just happened.
        self.logs.write(subject.frame, subject.field);
        let needs_study = on.lift || on.balance || on.joints || on.instruments;
        self.study = (needs_study || settings.display.instruments_only)
            .then(|| Study::of(subject.airframe, self.study.take()));
        if on.air {
            self.air.follow(subject, &self.lens);
        } else {
            self.air = AirMarks::default();
        }
    }
}

fn take_notes(
    session: Res<Session>,
    shown: Res<Shown>,
    settings: Res<Settings>,
    prediction: Option<Res<Prediction>>,
    camera: Single<(&Transform, &Projection), With<MainCamera>>,
    mut notes: ResMut<Notes>,
) {
    let Some(subject) = Subject::of(&session, &shown) else { return };
    notes.lens = Lens::new(camera.0, camera.1);
    notes.take(&subject, &settings);
    if let Some(study) = &mut notes.study {
        study.learn(prediction.as_deref().filter(|_| subject.index == 0));
    }
}

/// What a system needs to draw the overlays.
#[derive(SystemParam)]
pub(crate) struct Overlays<'w> {
    pub(crate) session: Option<Res<'w, Session>>,
    pub(crate) settings: Res<'w, Settings>,
    notes: Res<'w, Notes>,
    contacts: Res<'w, Contacts>,
}

impl Overlays<'_> {
    /// None with no aircraft to tell of.
    pub(crate) fn moment<'a>(&'a self, shown: &'a Shown) -> Option<Moment<'a>> {
        Moment::new(
            Subject::of(self.session.as_deref()?, shown)?,
            &self.settings,
            &self.notes,
            &self.contacts,
        )
    }
}

/// All that the overlays show in one frame.
pub(crate) struct Moment<'a> {
    pub(crate) subject: Subject<'a>,
    pub(crate) settings: &'a Settings,
    notes: &'a Notes,
    log: &'a Log,
    contacts: &'a Contacts,
}

impl<'a> Moment<'a> {
    fn new(
        subject: Subject<'a>,
        settings: &'a Settings,
        notes: &'a Notes,
        contacts: &'a Contacts,
    ) -> Option<Self> {
        Some(Self { log: notes.logs.of(subject.index)?, subject, settings, notes, contacts })
    }

    pub(crate) fn read(&self, quantity: Quantity, si: f64) -> Reading {
        self.settings.display.units.read(quantity, si)
    }

    /// Above the ground. It has a decimal when low, for the flare.
    pub(crate) fn height(&self) -> Reading {
        let height = self.read(Quantity::Distance, self.subject.state.height_above_ground_m.max(0.0));
        Reading { decimals: usize::from(height.value < 10.0), ..height }
    }

    pub(crate) fn climb(&self) -> Reading {
        let climb = self.read(Quantity::Climb, -self.subject.state.velocity_ned_m_s.z);
        // Adding zero keeps a model at rest from flickering between +0.0 and -0.0.
        Reading { value: (climb.value * 10.0).round() / 10.0 + 0.0, ..climb }
    }

    /// The level wind at the model, on a dial whose right is the picture's and whose top is away from the eye.
    pub(crate) fn wind_across_view_m_s(&self) -> egui::Vec2 {
        self.notes.lens.across(self.subject.state.wind_ned_m_s)
    }

    /// Draws those that belong in the scene, under all panels.
    pub(crate) fn mark_the_scene(&self, context: &egui::Context) {
        let (on, painter) = (&self.settings.overlays, context.layer_painter(egui::LayerId::background()));
        let canvas = Canvas { painter: &painter, lens: &self.notes.lens, rect: context.viewport_rect() };
        contest::draw(&canvas, &self.subject);
        no_fly::draw(&canvas, self);
        if self.settings.training.guide {
            guide::draw(&canvas, &self.subject);
        }
        guide::name_ghosts(&canvas, &self.subject);
        if on.air {
            air::draw(&canvas, self);
        }
        if on.trail {
            trail::draw(&canvas, self);
        }
        if let (Some(study), Some(body)) = (&self.notes.study, self.subject.body())
            && (on.lift || on.joints || on.balance)
        {
            let span = study.span_m as f32 * canvas.points_per_m(self.subject.state.position_ned_m);
            if span >= SMALLEST_MARKED_SPAN {
                let pose = Pose::as_drawn(self.subject.airframe, body);
                self.mark_loads(&canvas, &pose, (span / 110.0).clamp(2.0, 5.0));
                if on.joints {
                    joints::name_the_worst(&canvas, &pose, self);
                }
                if on.balance {
                    balance::draw(&canvas, self);
                }
            }
        }
    }

    /// On the model or on its portrait, with symbols of about `radius`.
    fn mark_loads(&self, canvas: &Canvas, pose: &Pose, radius: f32) {
        if self.settings.overlays.lift {
            lift::draw(canvas, pose, self, radius);
        }
        if self.settings.overlays.joints {
            joints::draw(canvas, pose, self, radius);
        }
    }
}
