//! Why a failure cannot be caused. The world itself ignores one that cannot.

use tipstall_airframe::Airframe;
use tipstall_protocol::{Drill, Fault, FaultPlan, printable};

use super::parts::{self, Part};
use super::{drill_kinds, plan_kinds};

const LONGEST_S: f64 = 3600.0;
/// As much of a wrong name as is worth repeating.
const MOST_QUOTED: usize = 60;

/// Whether `airframe` can fail as `plan` says. The error gives the cause and the remedy.
pub fn check_fault(airframe: &Airframe, plan: &FaultPlan) -> Result<(), String> {
    check_times(plan)?;
    let (kinds, part) = (plan_kinds(plan), plan.part.as_deref());
    if kinds.iter().any(|kind| !parts::meant(airframe, *kind, part).is_empty()) {
        return Ok(());
    }
    let fitting: Vec<Part> = kinds.iter().flat_map(|kind| parts::all(airframe, *kind)).collect();
    let mut names: Vec<&str> =
        fitting.iter().map(|part| part.name()).filter(|name| !name.is_empty()).collect();
    names.sort_unstable();
    names.dedup();
    let (failure, names) = (plan.fault.map_or("a failure", Fault::name), names.join(", "));
    Err(match part {
        _ if fitting.is_empty() => cannot_have(airframe, failure),
        _ if names.is_empty() => format!("{failure} is of the whole aircraft: leave the part out"),
        Some(part) => {
            format!("no part that {failure} fits is called `{}`: name one of {names}", quoted(part))
        }
        None => format!("no part is drawn for {failure} on this aircraft: name one of {names}"),
    })
}

/// Whether `airframe` can have any of the failures that `drill` draws from. The error gives the cause and the remedy.
pub fn check_drill(airframe: &Airframe, drill: Drill) -> Result<(), String> {
    let is_possible = drill_kinds(drill).iter().any(|kind| can_have(airframe, *kind));
    is_possible.then_some(()).ok_or_else(|| cannot_have(airframe, "any failure of that drill"))
}

pub(super) fn check_times(plan: &FaultPlan) -> Result<(), String> {
    match [plan.after_s, plan.within_s].into_iter().flatten().find(|it| !(0.0..=LONGEST_S).contains(it)) {
        Some(time_s) => {
            Err(format!("a failure cannot wait {time_s:?} s: give a time from 0 to {LONGEST_S} s"))
        }
        None => Ok(()),
    }
}

pub(super) fn quoted(text: &str) -> String {
    printable(text).to_string().chars().take(MOST_QUOTED).collect()
}

fn can_have(airframe: &Airframe, kind: Fault) -> bool {
    !parts::meant(airframe, kind, None).is_empty()
}

fn cannot_have(airframe: &Airframe, failure: &str) -> String {
    let possible: Vec<&str> =
        Fault::ALL.iter().filter(|it| can_have(airframe, **it)).map(|it| it.name()).collect();
    format!(
        "\"{}\" lacks the parts for {failure}: choose another aircraft, or one of {}",
        quoted(&airframe.name),
        possible.join(", ")
    )
}
