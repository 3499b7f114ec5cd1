//! Places and attitudes that a model should not stay in.

use std::ops::Range;
use std::sync::Arc;

use tipstall_field::Field;
use tipstall_protocol::{AircraftState, WeakSpot};

use super::{Habit, Moment, Occasions};
use crate::wording::times;

/// Past the stall of any plain wing.
const STALLED_RAD: f64 = 17_f64.to_radians();
const PULLING: f64 = 0.4;

/// Something that is a fault once it has lasted a while.
struct Spells<Measure> {
    title: &'static str,
    shortest_s: f64,
    /// How bad it is at one moment, if it is happening.
    measure: Measure,
    detail: fn(&Record) -> String,
    present: Option<Spell>,
    record: Record,
}

struct Spell {
    from_s: f32,
    length_s: f64,
    worst: f64,
}

#[derive(Default)]
struct Record {
    spells: Occasions,
    total_s: f64,
    worst: f64,
}

fn spells(
    title: &'static str,
    shortest_s: f64,
    measure: impl Fn(&AircraftState) -> Option<f64> + Send + 'static,
    detail: fn(&Record) -> String,
) -> Box<dyn Habit> {
    Box::new(Spells { title, shortest_s, measure, detail, present: None, record: Record::default() })
}

impl<Measure: Fn(&AircraftState) -> Option<f64> + Send> Habit for Spells<Measure> {
    fn watch(&mut self, now: &Moment<'_>) {
        let Some(badness) = (self.measure)(now.ours) else { return self.interrupt() };
        let spell = self.present.get_or_insert(Spell { from_s: now.time_s, length_s: 0.0, worst: badness });
        let was_counted = spell.length_s >= self.shortest_s;
        (spell.length_s, spell.worst) = (spell.length_s + now.dt, spell.worst.max(badness));
        if spell.length_s >= self.shortest_s {
            if !was_counted {
                self.record.spells.add(spell.from_s);
            }
            self.record.total_s += if was_counted { now.dt } else { spell.length_s };
            self.record.worst = self.record.worst.max(spell.worst);
        }
    }

    fn interrupt(&mut self) {
        self.present = None;
    }

    fn weak_spot(&self) -> Option<WeakSpot> {
        let spells = &self.record.spells;
        (spells.count > 0).then(|| spells.named(self.title, (self.detail)(&self.record)))
    }
}

pub(super) fn behind_the_line(site: Arc<Field>) -> Box<dyn Habit> {
    /// A hand launch starts on the line.
    const MARGIN_M: f64 = 5.0;
    spells(
        "Flying behind the pilot line",
        1.0,
        move |ours| site.behind_the_line_m(ours.position_ned_m).filter(|behind_m| *behind_m > MARGIN_M),
        |Record { spells, total_s, worst }| {
            format!(
                "The model went behind you {}, by up to {worst:.0} m and for {total_s:.0} s in all. That is \
                 where the pits and the people are. Turn earlier, and make every turn away from yourself.",
                times(spells.count)
            )
        },
    )
}

pub(super) fn stalling_low() -> Box<dyn Habit> {
    /// Below this is a flare, and above it there is room to practise.
    const HEIGHT_M: Range<f64> = 2.0..20.0;
    /// A model that hangs on its propeller is stalled too, but does not fall.
    const FALLING_M_S: f64 = 2.0;
    spells(
        "Stalling near the ground",
        0.4,
        |ours| {
            let is_stalled = ours.angle_of_attack_rad > STALLED_RAD && ours.sticks.elevator > PULLING;
            let is_low = HEIGHT_M.contains(&ours.height_above_ground_m);
            Some(ours.velocity_ned_m_s.z).filter(|sink_m_s| is_stalled && is_low && *sink_m_s > FALLING_M_S)
        },
        |Record { spells, worst, .. }| {
            format!(
                "The wing stalled {} below {:.0} m with the stick held back, and the model fell at up to \
                 {worst:.1} m/s. Pulling harder keeps it stalled: ease the stick forward and add power.",
                times(spells.count),
                HEIGHT_M.end
            )
        },
    )
}

pub(super) fn spiral_dive() -> Box<dyn Habit> {
    const BANK_RAD: Range<f64> = 55_f64.to_radians()..120_f64.to_radians();
    /// In a steeper dive, as on the way down from a loop, the angle of bank means little.
    const DIVE_RAD: Range<f64> = 15_f64.to_radians()..65_f64.to_radians();
    spells(
        "Pulling in a spiral dive",
        1.0,
        |ours| {
            let is_spiral = BANK_RAD.contains(&ours.attitude.roll_rad.abs())
                && DIVE_RAD.contains(&-ours.attitude.pitch_rad)
                && ours.angle_of_attack_rad < STALLED_RAD;
            (is_spiral && ours.sticks.elevator > PULLING).then_some(ours.velocity_ned_m_s.z)
        },
        |Record { spells, worst, .. }| {
            format!(
                "You pulled {} with the nose down and the wings steeply banked, and the model came down at \
                 up to {worst:.0} m/s. That only tightens the spiral. Close the throttle, level the wings, \
                 and then pull.",
                times(spells.count)
            )
        },
    )
}

pub(super) fn too_far() -> Box<dyn Habit> {
    /// A span of 1.5 m is then a quarter of a degree, or half the width of the moon.
    const FAR_M: f64 = 350.0;
    spells(
        "Flying too far away",
        5.0,
        |ours| {
            // A glider has to go where the lift is.
            let has_power = !ours.power.propellers_rpm.is_empty();
            Some(ours.position_ned_m.distance(ours.pilot_ned_m)).filter(|away_m| has_power && *away_m > FAR_M)
        },
        |Record { total_s, worst, .. }| {
            format!(
                "The model was over {FAR_M:.0} m away for {total_s:.0} s, and {worst:.0} m at the \
                 farthest. Out there you cannot see which way it is banked. Choose a landmark at each end, \
                 and turn there."
            )
        },
    )
}
