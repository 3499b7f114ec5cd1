//! The aircraft that the overlays tell of.

use std::sync::Arc;

use tipstall_airframe::Airframe;
use tipstall_field::Field;
use tipstall_protocol::{
    AircraftState, BodyPose, Briefing, Frame, Insight, LessonState, Programme, Standing,
};

use crate::camera::witness;
use crate::connection::{Session, Shown};

/// Pilots land with about this much left, to spare the pack.
pub(super) const LOW_SUPPLY: f64 = 0.2;
/// Slower than this, the air's angle to the model means nothing.
const LEAST_AIRSPEED_M_S: f64 = 2.5;

/// The pilot's aircraft, or the chief one that a scenario shows.
pub(crate) struct Subject<'a> {
    pub(crate) index: usize,
    pub(crate) state: &'a AircraftState,
    pub(crate) airframe: &'a Arc<Airframe>,
    pub(crate) frame: &'a Frame,
    pub(crate) field: &'a Field,
    /// What a scenario calls each aircraft, or who flies it.
    pub(crate) labels: &'a [String],
    pub(crate) scenario: Option<&'a Programme>,
}

/// What is left to fly on.
pub(crate) struct Supply {
    pub(crate) title: &'static str,
    pub(crate) left: f64,
    /// Volts, or an engine's speed.
    pub(crate) detail: String,
    pub(crate) is_low: bool,
}

impl<'a> Subject<'a> {
    pub(super) fn of(session: &'a Session, shown: &'a Shown) -> Option<Self> {
        let frame = shown.frame.as_ref()?;
        let index = witness::chief(session, frame)?;
        let (scenario, labels) = (session.scenario.as_ref(), &session.labels);
        let (state, airframe) = (frame.snapshot.aircraft.get(index)?, session.airframes.get(index)?);
        Some(Self { index, state, airframe, frame, field: &session.field, labels, scenario })
    }

    /// Its place in a race or a fight, if there is one.
    pub(super) fn standing(&self) -> Option<(&'a Programme, &'a Standing)> {
        self.scenario.zip(self.frame.contest.standings.get(self.index))
    }

    /// The lesson that is on, and how it stands.
    pub(crate) fn lesson(&self) -> Option<(&'a Briefing, &'a LessonState)> {
        self.scenario?.lesson.as_ref().zip(self.frame.snapshot.training.lesson.as_ref())
    }

    /// The piece that holds its root part.
    pub(super) fn body(&self) -> Option<&'a BodyPose> {
        self.frame.bodies.iter().find(|body| body.aircraft == self.index)
    }

    /// Its loads, if they have come and fit its airframe.
    pub(super) fn insight(&self) -> Option<&'a Insight> {
        Some(&self.frame.insight).filter(|insight| {
            insight.aircraft == self.index
                && insight.strips.len() == self.airframe.strips.len()
                && insight.joints.len() == self.airframe.segments.len()
        })
    }

    pub(super) fn has_airspeed(&self) -> bool {
        self.state.airspeed_m_s > LEAST_AIRSPEED_M_S
    }

    /// None for a glider.
    pub(crate) fn supply(&self) -> Option<Supply> {
        self.airframe.drives.first()?;
        let power = &self.state.power;
        let (title, left, detail) = match (power.fuel_left, power.propellers_rpm.first()) {
            (Some(left), Some(rpm)) => ("FUEL", left, format!("{:.0} rpm", (rpm / 100.0).round() * 100.0)),
            _ => ("BATTERY", power.charge_left, format!("{:.1} V", power.battery_v)),
        };
        Some(Supply { title, left, detail, is_low: left < LOW_SUPPLY || power.low_voltage })
    }
}
