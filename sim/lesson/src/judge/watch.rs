//! All that following a task has to work with in one tick.

use glam::{DVec2, DVec3};
use tipstall_pilot::Instruments;
use tipstall_protocol::{Sticks, Tone};

use super::Moment;
use super::card::Card;
use crate::measure::Measure;
use crate::site::{Site, along, turn_rad};
use crate::task::Task;
use crate::voice::{Hint, Voice};

/// A measure is hinted at from this share of its limit, unless it is still free there, and without
/// a pause from this.
const HINT_SHARE: f64 = 0.5;
const PRESSING_SHARE: f64 = 0.8;
/// Slower than this over the ground, a model has no track to speak of.
const CREEPING_M_S: f64 = 1.0;
/// On the way to a task, its height is asked for when the model is this share of it out, and not
/// closing on it at this rate.
const HEIGHT_HINT_SHARE: f64 = 0.3;
const CLOSING_M_S: f64 = 0.5;

/// Places, velocities and headings are in the pilot's frame.
pub(super) struct Watch<'a> {
    pub(super) task: &'a Task,
    pub(super) site: &'a Site,
    pub(super) now: &'a Instruments,
    pub(super) before: &'a Instruments,
    pub(super) sticks: Sticks,
    pub(super) at_m: DVec3,
    pub(super) velocity_m_s: DVec3,
    pub(super) track_rad: f64,
    /// Since the last tick.
    pub(super) turned_rad: f64,
    pub(super) dt: f64,
    pub(super) voice: &'a mut Voice,
    card: &'a mut Card,
}

impl<'a> Watch<'a> {
    pub(super) fn new(
        task: &'a Task,
        site: &'a Site,
        moment: &Moment<'a>,
        card: &'a mut Card,
        voice: &'a mut Voice,
    ) -> Self {
        let Moment { now, before, sticks, dt, .. } = *moment;
        let [velocity_m_s, earlier_m_s] = [now, before].map(|it| site.stance.resolve(it.velocity_ned_m_s));
        let track_rad = velocity_m_s.truncate().to_angle();
        let is_moving = [velocity_m_s, earlier_m_s].iter().all(|it| it.truncate().length() > CREEPING_M_S);
        let turned_rad = if is_moving { turn_rad(earlier_m_s.truncate().to_angle(), track_rad) } else { 0.0 };
        let at_m = site.stance.locate(now.position_ned_m);
        Self { task, site, now, before, sticks, at_m, velocity_m_s, track_rad, turned_rad, dt, voice, card }
    }

    /// Keeps `value` if it is the worst so far, and hints at it if it is getting near its limit.
    pub(super) fn note(&mut self, measure: &Measure, value: f64) {
        if let Some(limit) = self.card.note(self.task, measure, value)
            && value.abs() > limit * HINT_SHARE.max(measure.free_share)
            && let Some(hint) = measure.hint(value)
        {
            self.voice.offer(if value.abs() > limit * PRESSING_SHARE { hint.pressing() } else { hint });
        }
    }

    /// Forgets all that has been noted, as the task has not begun after all.
    pub(super) fn start_again(&mut self) {
        *self.card = Card::default();
    }

    pub(super) fn cue(&mut self, words: &'static str) {
        self.voice.offer(Hint::cue(words, Tone::Next));
    }

    /// Asks for the task's height, on the way to it.
    pub(super) fn coach_height(&mut self) {
        let too_high = self.at_m.z / self.task.height_m - 1.0;
        let is_closing = too_high.signum() * self.velocity_m_s.z < -CLOSING_M_S;
        match too_high {
            _ if is_closing || too_high.abs() < HEIGHT_HINT_SHARE => {}
            ..0.0 => self.voice.offer(Hint::correction("Go higher", Tone::Up)),
            _ => self.voice.offer(Hint::correction("Come lower", Tone::Down)),
        }
    }

    pub(super) fn place_m(&self) -> DVec2 {
        self.at_m.truncate()
    }

    /// From flying along the strip toward this sign of x.
    pub(super) fn off_the_line_rad(&self, way: f64) -> f64 {
        turn_rad(along(way), self.track_rad).abs()
    }

    /// Whether it has just passed in front of the pilot, toward this sign of x.
    pub(super) fn is_passing(&self, way: f64) -> bool {
        way * self.site.stance.locate(self.before.position_ned_m).x < 0.0 && way * self.at_m.x >= 0.0
    }

    pub(super) fn bank_rad(&self) -> f64 {
        self.now.attitude.roll_rad
    }

    /// Of its path through the air.
    pub(super) fn slope_rad(&self) -> f64 {
        let through_air_m_s = self.now.velocity_ned_m_s - self.now.wind_ned_m_s.with_z(0.0);
        libm::atan2(-through_air_m_s.z, through_air_m_s.truncate().length())
    }

    /// Where its nose points.
    pub(super) fn heading_rad(&self) -> f64 {
        self.site.stance.resolve(self.now.attitude.world_from_body * DVec3::X).truncate().to_angle()
    }

    /// From its wheels or its belly to the ground.
    pub(super) fn daylight_m(&self) -> f64 {
        self.now.height_m - self.site.handling.resting_height_m
    }

    /// Its airspeed, as a multiple of the stalling speed.
    pub(super) fn speed_margin(&self) -> f64 {
        self.now.airspeed_m_s / self.site.handling.stall_m_s
    }

    /// How far its angle of attack is from cruise, at zero, to the stall, at one.
    pub(super) fn nearness_to_stall(&self) -> f64 {
        let handling = &self.site.handling;
        (self.now.alpha_rad - handling.cruise_alpha_rad)
            / (handling.stall_alpha_rad - handling.cruise_alpha_rad)
    }
}
