//! What to do next, in plain words. The thresholds are modellers' rules of thumb.

use tipstall_airframe::{Airframe, Layout, Wheel};
use tipstall_flight::{Concern, Envelope};
use tipstall_protocol::Axis;
use tipstall_store::Problems;

use crate::Figures;
use crate::links::is_a_rotor;

/// A stall that starts beyond this share of the span drops a wing.
pub(crate) const NEAR_THE_TIP: f64 = 0.66;
/// A gust or a steep turn gives the first, and a loop the second.
const FRAIL_G: f64 = 3.0;
const GENTLE_G: f64 = 6.0;
const LEAST_THRUST_TO_WEIGHT: f64 = 0.35;
/// Mass over wing area to the power of 1.5, which compares models of any size. A racer has about 15.
const HEAVY_CUBE_LOADING_KG_M3: f64 = 16.0;

/// One thing to know.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// Whether it will not fly, or will crash, until this is put right.
    pub is_grave: bool,
    /// The fault and its remedy.
    pub words: String,
}

fn grave(words: impl Into<String>) -> Advice {
    Advice { is_grave: true, words: words.into() }
}

fn caution(words: impl Into<String>) -> Advice {
    Advice { is_grave: false, words: words.into() }
}

/// For a design that has no wing, or that cannot be assembled because of `problems`.
pub(crate) fn for_unfinished(layout: &Layout, problems: Option<&Problems>) -> Vec<Advice> {
    let members = || layout.members.iter().enumerate();
    let has = |kind: &str| members().any(|(_, member)| member.kind == kind);
    if layout.members.is_empty() {
        return vec![caution("The bench is empty: start with a body from the catalogue.")];
    }
    let turns_a_rotor =
        |machine: usize| members().any(|(_, it)| it.carrier == Some(machine) && is_a_rotor(it));
    let bare =
        members().filter(|(index, it)| matches!(it.kind, "motor" | "engine") && !turns_a_rotor(*index));
    let mut missing: Vec<String> =
        bare.map(|(_, machine)| format!("a propeller on `{}`", machine.name)).collect();
    missing.extend((has("engine") && !has("tank")).then(|| "a tank".to_owned()));
    missing.extend((!has("battery")).then(|| "a battery (even the servos need one)".to_owned()));
    let has_a_wing = members().any(|(_, member)| !member.edges().is_empty());
    missing.splice(0..0, (problems.is_none() || !has_a_wing).then(|| "a wing".to_owned()));
    vec![grave(match problems {
        Some(problems) if missing.is_empty() => format!("It cannot fly yet, as {}.", problems.first()),
        _ => format!("It cannot fly yet: add {}.", missing.join(", and ")),
    })]
}

pub(crate) fn for_flyable(airframe: &Airframe, figures: &Figures, envelope: &Envelope) -> Vec<Advice> {
    let warnings = envelope.warnings.iter().zip(&envelope.concerns).map(|(words, concern)| match concern {
        Concern::Balance => Advice {
            is_grave: figures.static_margin < 0.0,
            words: format!("{words} Slide the battery, or the wing the other way."),
        },
        Concern::Yaw | Concern::Trim => grave(words),
        _ => caution(words),
    });
    let rest = [strength(figures), gear(airframe, figures), stall(figures), power(figures), loading(figures)];
    let mut all: Vec<Advice> =
        controls(airframe).into_iter().chain(warnings).chain(rest.into_iter().flatten()).collect();
    all.sort_by_key(|advice| !advice.is_grave);
    all
}

fn controls(airframe: &Airframe) -> Option<Advice> {
    let follows = |axis: Axis| {
        let mut flaps = airframe.strips.iter().filter_map(|strip| strip.flap);
        flaps.any(|flap| airframe.servos[flap.servo].mix.sticks_rad[axis as usize] != 0.0)
    };
    match Axis::ALL.map(follows) {
        [_, false, _] => Some(grave("Nothing follows the elevator stick: fit an elevator, or elevons.")),
        [false, _, false] => Some(grave("Nothing can turn it: fit ailerons, or a rudder.")),
        _ => None,
    }
}

fn strength(figures: &Figures) -> Option<Advice> {
    let (joint, limit_g) = figures.weakest_joint.as_ref().filter(|(_, limit_g)| *limit_g < GENTLE_G)?;
    let risk = if *limit_g < FRAIL_G { "a gust or a steep turn" } else { "a loop" };
    let remedy = "fit a larger spar or a strut, or make it thicker or shorter";
    Some(Advice {
        is_grave: *limit_g < FRAIL_G,
        words: format!("The {} breaks at {limit_g:.1} g, as in {risk}: {remedy}.", joint.name),
    })
}

/// One or two wheels in line are a glider's, which is meant to rest on its belly or a tip.
fn gear(airframe: &Airframe, figures: &Figures) -> Option<Advice> {
    let ahead_m = |wheel: &Wheel| wheel.hub.x - figures.balance_point.x;
    let wheels = Some(&airframe.wheels).filter(|wheels| wheels.iter().any(|wheel| wheel.hub.y != 0.0))?;
    if wheels.iter().all(|wheel| ahead_m(wheel) > 0.0) {
        Some(caution(
            "It will sit on its tail: add a tail wheel, or put the main wheels behind the balance point.",
        ))
    } else if wheels.iter().all(|wheel| ahead_m(wheel) <= 0.0) {
        Some(caution(
            "It will tip onto its nose: add a nose wheel, or put the main wheels ahead of the balance point.",
        ))
    } else {
        None
    }
}

fn stall(figures: &Figures) -> Option<Advice> {
    let (place, _) = figures.stall_start.as_ref().filter(|(_, share)| *share >= NEAR_THE_TIP)?;
    Some(caution(format!(
        "The stall starts at the {}, so it will drop a wing: add twist, or widen the tip.",
        place.name
    )))
}

fn power(figures: &Figures) -> Option<Advice> {
    let percent = 100.0 * figures.thrust_to_weight.filter(|ratio| *ratio < LEAST_THRUST_TO_WEIGHT)?;
    Some(caution(format!(
        "Its thrust is {percent:.0}% of its weight, so it will barely climb: fit a larger propeller or motor, or more cells."
    )))
}

fn loading(figures: &Figures) -> Option<Advice> {
    (figures.wing_loading_kg_m2 / figures.wing_area_m2.sqrt() > HEAVY_CUBE_LOADING_KG_M3)
        .then(|| caution("It is heavy for its wing, so it will land fast and stall sharply: add wing area, or save weight."))
}
