//! Making each kind of failure happen, and saying what it is.

use std::ops::RangeInclusive;

use rand::Rng;
use rand_pcg::Pcg64Mcg;
use tipstall_flight::{Craft, Reference};
use tipstall_protocol::{Axis, Fault, GRAVITY_M_S2};

use super::Victim;
use super::parts::{self, Part};
use crate::Model;

/// Long enough to be sure that it is not one's thumbs, and short enough to be survived at circuit height.
const LINK_LOSS_S: RangeInclusive<f64> = 2.0..=4.0;
/// Plain to see, and well within what autotrim can hold.
const TRIM_CLICKS: RangeInclusive<i8> = 6..=12;
/// The share of its static margin that a tail-heavy model has lost. With the rest it can just be flown.
const MARGIN_LOST: f64 = 0.8;
/// In mean chords. A margin is taken as within this, so that a model with none is made worse too.
const MARGINS: (f64, f64) = (0.03, 0.4);

/// What a failure goes on doing.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Defect {
    DeadStick,
    WeakBattery,
    TailHeavy,
    /// The craft itself knows which.
    StuckOrLost,
    Reversed(Axis),
    OutOfTrim {
        axis: Axis,
        clicks: i8,
    },
    LinkLoss {
        left_s: f64,
    },
}

impl Defect {
    pub(super) fn age(&mut self, dt: f64) {
        if let Self::LinkLoss { left_s } = self {
            *left_s -= dt;
        }
    }

    pub(super) fn is_over(self) -> bool {
        matches!(self, Self::LinkLoss { left_s } if left_s <= 0.0)
    }

    /// Whether a model that has this can be given `other` too.
    fn leaves_room_for(self, other: Self) -> bool {
        match (self, other) {
            (Self::StuckOrLost, _) => true,
            (Self::OutOfTrim { axis, .. }, Self::OutOfTrim { axis: other, .. }) => axis != other,
            (Self::LinkLoss { .. }, Self::LinkLoss { .. }) => self.is_over(),
            _ => self != other,
        }
    }
}

/// Gives `victim` a failure of this kind, unless it cannot have one or `had` it already. Returns that, and the words for it.
pub(super) fn cause(
    kind: Fault,
    name: Option<&str>,
    had: &[Defect],
    chance: &mut Pcg64Mcg,
    victim: &mut Victim,
) -> Option<(Defect, String)> {
    let mut parts = parts::meant(victim.model.trim().craft.airframe(), kind, name);
    while !parts.is_empty() {
        let part = parts.swap_remove(chance.random_range(0..parts.len()));
        let defect = draw(kind, part, chance);
        if had.iter().all(|old| old.leaves_room_for(defect))
            && let Some(detail) = inflict(defect, kind, part, victim)
        {
            return Some((defect, detail));
        }
    }
    None
}

fn draw(kind: Fault, part: Part, chance: &mut Pcg64Mcg) -> Defect {
    match (kind, part) {
        (Fault::DeadStick, _) => Defect::DeadStick,
        (Fault::WeakBattery, _) => Defect::WeakBattery,
        (Fault::TailHeavy, _) => Defect::TailHeavy,
        (Fault::LinkLoss, _) => Defect::LinkLoss { left_s: chance.random_range(LINK_LOSS_S) },
        (Fault::ReversedServo, Part::Control(axis)) => Defect::Reversed(axis),
        (Fault::OutOfTrim, Part::Control(axis)) => {
            let clicks = chance.random_range(TRIM_CLICKS);
            Defect::OutOfTrim { axis, clicks: if chance.random() { clicks } else { -clicks } }
        }
        _ => Defect::StuckOrLost,
    }
}

/// `None` if that changes nothing.
fn inflict(defect: Defect, kind: Fault, part: Part, victim: &mut Victim) -> Option<String> {
    let name = part.name();
    Some(match defect {
        Defect::DeadStick => "the power has failed".to_owned(),
        Defect::WeakBattery => {
            victim.pieces[0].change(Craft::wear_out_batteries);
            "the battery is old, and nearly flat".to_owned()
        }
        Defect::TailHeavy => {
            let aft_m = MARGIN_LOST * static_margin_m(victim.model);
            victim.pieces[0].change(|craft| craft.move_balance_aft(aft_m));
            format!("the balance point is {:.0} mm too far aft", 1000.0 * aft_m)
        }
        Defect::StuckOrLost if kind == Fault::LostPart => {
            shed(name, victim).then(|| format!("the {name} has come off"))?
        }
        Defect::StuckOrLost => jam(part, victim).then(|| format!("the {name} is stuck"))?,
        Defect::Reversed(_) => format!("the {name} works the wrong way"),
        Defect::OutOfTrim { axis, clicks } => {
            let [less, more] = if axis == Axis::Pitch { ["down", "up"] } else { ["left", "right"] };
            format!(
                "the {name} has {} clicks too much {} trim",
                clicks.abs(),
                if clicks < 0 { less } else { more }
            )
        }
        Defect::LinkLoss { left_s } => format!("the link is lost for {left_s:.0} s"),
    })
}

fn jam(part: Part, victim: &mut Victim) -> bool {
    let mut has_jammed_any = false;
    for (index, servo) in victim.model.trim().craft.airframe().servos.iter().enumerate() {
        let is_meant = match part {
            Part::Control(axis) => parts::is_worked_by(servo, axis),
            _ => servo.name == part.name(),
        };
        if is_meant && victim.pieces[0].craft().segments().contains(&servo.segment) {
            victim.pieces[0].change(|craft| has_jammed_any |= craft.jam_servo(index));
        }
    }
    has_jammed_any
}

fn shed(name: &str, victim: &mut Victim) -> bool {
    let before = victim.pieces.len();
    let segments = victim.model.trim().craft.airframe().segments.iter().enumerate();
    for (index, _) in segments.filter(|(_, segment)| segment.name == name) {
        let debris = victim.pieces[0].break_off(index);
        victim.pieces.extend(debris);
    }
    victim.pieces.len() > before
}

/// How far the neutral point is behind the centre of mass: the moment that more angle of attack adds, over the lift.
fn static_margin_m(model: &Model) -> f64 {
    let (handling, craft) = (model.handling(), &model.trim().craft);
    let moment_nm_rad = handling.pitch_stiffness_per_s2 * craft.mass().inertia_kg_m2.y_axis.y;
    let lift_n_rad = handling.lift_g_rad * craft.mass().kg * GRAVITY_M_S2;
    let chord_m = Reference::of(craft.airframe()).chord_m;
    (moment_nm_rad / lift_n_rad).max(MARGINS.0 * chord_m).min(MARGINS.1 * chord_m)
}
