//! A circuit of any size: from passing over the strip, round, to passing over it again.

use std::f64::consts::{FRAC_PI_2, PI};

use tipstall_protocol::Tone;

use super::Progress;
use super::watch::Watch;
use crate::guide::corners_m;
use crate::measure::{BANK, FAR_LEG, HEIGHT_CHANGE, OFF_HEIGHT, OVERFLY};
use crate::task::LEFT;
use crate::voice::Hint;

/// It begins within this of the centre line, and of its direction.
const BEGINNING_M: f64 = 45.0;
const BEGINNING_RAD: f64 = 0.8;
/// Turning this far the wrong way, it was only getting into position.
const WRONG_WAY_RAD: f64 = -FRAC_PI_2;
/// It has been round once it has turned this far.
const ROUND_RAD: f64 = 1.5 * PI;
/// The far leg is measured for this long each side of the pilot, which no corner need be in.
const FAR_LEG_S: f64 = 2.0;
/// A corner is called this long before it.
const WARNING_S: f64 = 0.7;

#[derive(Clone, Debug)]
pub(super) struct Circuit {
    /// Also the sign of x that the near leg is flown toward.
    hand: f64,
    /// Then the climb may go on as far as the far leg.
    is_from_take_off: bool,
    is_new: bool,
    /// Since it began.
    turned_rad: Option<f64>,
    height_m: Option<f64>,
    has_passed_far_side: bool,
}

impl Circuit {
    pub(super) fn new(hand: f64, is_from_take_off: bool) -> Self {
        Self {
            hand,
            is_from_take_off,
            is_new: true,
            turned_rad: None,
            height_m: None,
            has_passed_far_side: false,
        }
    }

    pub(super) fn watch(&mut self, watch: &mut Watch) -> Progress {
        let (hand, is_new) = (self.hand, std::mem::take(&mut self.is_new));
        let Some(turned_rad) = &mut self.turned_rad else {
            let is_on_near_leg = watch.at_m.y < BEGINNING_M && watch.off_the_line_rad(hand) < BEGINNING_RAD;
            let is_past = is_new && (self.is_from_take_off || hand * watch.at_m.x >= 0.0);
            self.turned_rad = (is_on_near_leg && (is_past || watch.is_passing(hand))).then_some(0.0);
            watch.coach_height();
            // Even in a test, a pilot must be told that this pass does not count.
            if !is_on_near_leg && watch.at_m.x.abs() < watch.site.pace_m_s && watch.at_m.y >= BEGINNING_M {
                let words = match hand {
                    LEFT => "Pass over the strip from your left",
                    _ => "Pass over the strip from your right",
                };
                watch.voice.offer(Hint::request(words, Tone::Next));
            }
            return Progress::Waiting;
        };
        *turned_rad += hand * watch.turned_rad;
        let turned_rad = *turned_rad;
        if turned_rad < WRONG_WAY_RAD {
            *self = Self { is_new: false, ..Self::new(hand, false) };
            watch.start_again();
            return Progress::Waiting;
        }

        self.has_passed_far_side |= watch.is_passing(-hand);
        if self.height_m.is_none() && (!self.is_from_take_off || self.has_passed_far_side) {
            self.height_m = Some(watch.at_m.z);
            watch.note(&OFF_HEIGHT, watch.at_m.z - watch.task.height_m);
        }
        match self.height_m {
            Some(height_m) => watch.note(&HEIGHT_CHANGE, watch.at_m.z - height_m),
            None => watch.coach_height(),
        }
        watch.note(&BANK, watch.bank_rad());
        let is_in_front = watch.at_m.x.abs() < FAR_LEG_S * watch.site.pace_m_s;
        if is_in_front && (FRAC_PI_2..ROUND_RAD).contains(&turned_rad) {
            watch.note(&FAR_LEG, watch.off_the_line_rad(-hand));
        }
        if turned_rad > ROUND_RAD && self.has_passed_far_side && watch.is_passing(hand) {
            watch.note(&OVERFLY, watch.at_m.y);
            return Progress::Done;
        }
        call_corners(watch, hand, corners_m(watch.site, hand)[2]);
        if turned_rad > FRAC_PI_2 { Progress::UnderWay } else { Progress::Waiting }
    }
}

/// Says when to turn, to a pilot who has come to a corner of the guide with the wings level. The far
/// leg ends at the x of `base_m`.
pub(super) fn call_corners(watch: &mut Watch, hand: f64, base_m: f64) {
    let [near_end_m, far_side_m, _] = corners_m(watch.site, hand);
    let (soon_m, velocity_m_s) = (watch.at_m + WARNING_S * watch.velocity_m_s, watch.velocity_m_s);
    let [first, second] =
        if hand == LEFT { ["Turn left", "Left again"] } else { ["Turn right", "Right again"] };
    let (is_due, words) = match velocity_m_s.x.abs() > velocity_m_s.y.abs() {
        true if hand * velocity_m_s.x > 0.0 => (hand * (soon_m.x - near_end_m) > 0.0, first),
        true => (hand * (soon_m.x - base_m) < 0.0, first),
        false if velocity_m_s.y > 0.0 => (soon_m.y > far_side_m, second),
        false => (soon_m.y < watch.site.radius_m, second),
    };
    if is_due && watch.bank_rad().abs() < 0.25 {
        watch.cue(words);
    }
}
