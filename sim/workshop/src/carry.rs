//! What follows from a change of shape: where all that is fixed to the part now is, and what it weighs.

use std::collections::BTreeMap;

use glam::{DQuat, DVec3};
use tipstall_airframe::{Layout, Member};
use tipstall_store::Units;

use crate::keys::{FINEST_M, Writer};

/// A part is held by the first of its points that is within this of being the nearest to its carrier.
const AS_NEAR_M: f64 = 0.0005;
const FINEST_KG: f64 = 0.0001;
/// A file gives no part less.
const LIGHTEST_KG: f64 = 0.0005;

/// How parts have been swung round by their carriers, by their indices.
pub(crate) type Swings = BTreeMap<usize, DQuat>;

/// Writes what must move in `new`, which has the same parts as `old`.
pub(crate) fn keep_in_place(old: &Layout, new: &Layout, swings: &Swings, writer: &mut Writer) {
    let mut origins: Vec<DVec3> = Vec::new();
    for (index, member) in new.members.iter().enumerate() {
        let offset = offset_that_holds(old, new, index, swings.get(&index).copied()).unwrap_or(member.offset);
        writer.part(&member.name).offset("", member.offset, offset);
        origins.push(member.carrier.map_or(DVec3::ZERO, |carrier| origins[carrier]) + offset);
    }

    for (index, brace) in new.members.iter().enumerate() {
        let Some(holder) = brace.pinned_to().and_then(|name| new.find(name)) else { continue };
        let tip = tip_of(brace);
        // A tip that has itself been moved is meant to be where it is.
        if tip != tip_of(&old.members[index]) {
            continue;
        }
        let holders @ [was, _] = [old, new].map(|layout| &layout.members[holder]);
        if let Some(at) = followed(holders, old.members[index].origin() + tip - was.origin(), None) {
            writer.part(&brace.name).offset("tip_", tip, origins[holder] + at - origins[index]);
        }
    }
}

/// A part that was weighed is taken to be as dense in its new shape.
pub(crate) fn weigh_again(old: &Layout, new: &Layout, writer: &mut Writer) {
    let shape_kg = |member: &Member| member.mock(&member.placements[0]).airframe.mass().kg;
    for (was, is) in old.members.iter().zip(&new.members).filter(|(was, is)| !was.looks_like(is)) {
        let Some(weighed_kg) = was.weighed_kg.filter(|kg| Some(*kg) == is.weighed_kg) else { continue };
        let kg = weighed_kg * shape_kg(is) / shape_kg(was);
        if (kg - weighed_kg).abs() >= FINEST_KG / 2.0 {
            writer.part(&is.name).measure("mass", Units::MASS, kg.max(LIGHTEST_KG), FINEST_KG);
        }
    }
}

/// From its foot.
pub(crate) fn tip_of(brace: &Member) -> DVec3 {
    brace.slices().first().map_or(DVec3::ZERO, |slice| slice.middle)
}

/// None if nothing has changed that would move it.
fn offset_that_holds(old: &Layout, new: &Layout, index: usize, swing: Option<DQuat>) -> Option<DVec3> {
    let parts @ [was, is] = [old, new].map(|layout| &layout.members[index]);
    let carriers @ [carrier_was, carrier_is] = [&old.members[was.carrier?], &new.members[is.carrier?]];
    // A wing alone does not turn as a solid does.
    if let Some(swing) = swing.filter(|_| carrier_is.kind != "wing") {
        return Some(swing * (was.offset + pivot_of(was)) - pivot_of(was));
    }
    if was.offset != is.offset || (was.looks_like(is) && carrier_was.looks_like(carrier_is)) {
        return None;
    }
    // A wing that has swung has turned about its pivot, which alone has not moved on it.
    let (held, shift) = if swing.is_some() && was.kind == "wing" {
        (pivot_of(was), DVec3::ZERO)
    } else {
        hold_of(parts, carrier_was)?
    };
    let mut at = followed(carriers, was.offset + held, swing)?;
    // A pair stays even however its carrier leans, so it goes half-way to where each copy would.
    if let ([_], [_, left]) = (&carrier_is.placements[..], &is.placements[..]) {
        at = at.midpoint(left.direction(followed(carriers, left.direction(was.offset + held), swing)?));
    }
    let offset = at - held - shift;
    // What is on a body's centre line stays on it, even if that body is not quite even.
    let is_central =
        was.offset.y.abs() < FINEST_M / 2.0 && carrier_is.kind == "mesh" && offset.y.abs() < AS_NEAR_M;
    Some(if is_central { offset.with_y(0.0) } else { offset })
}

/// The point that stays put when a part's own angles change: a wing's incidence is about its quarter chord.
fn pivot_of(member: &Member) -> DVec3 {
    let root = member.slices().first().copied().filter(|_| member.kind == "wing");
    root.map_or(DVec3::ZERO, |root| root.toward(DVec3::X / 2.0))
}

/// The point of a part that its carrier holds, and how far that has moved on its new shape.
fn hold_of([was, is]: [&Member; 2], carrier: &Member) -> Option<(DVec3, DVec3)> {
    let points = was.points();
    // These grow from their origins, and are drawn and dragged so.
    if matches!(was.kind, "wing" | "wheel" | "strut" | "wire") {
        return Some((points.first()?.at, DVec3::ZERO));
    }
    let gaps_m: Vec<f64> = points.iter().map(|point| gap_m(carrier, was.offset + point.at)).collect();
    let least_m = gaps_m.iter().copied().reduce(f64::min)?;
    let held = gaps_m.iter().position(|gap_m| *gap_m <= least_m + AS_NEAR_M)?;
    Some((points[held].at, is.points().get(held)?.at - points[held].at))
}

/// Where `point` goes as a part changes shape. Any gap between them turns with the part.
fn followed([was, is]: [&Member; 2], point: DVec3, swing: Option<DQuat>) -> Option<DVec3> {
    let mut spot = was.spot(point);
    spot.beyond = swing.unwrap_or_default() * spot.beyond;
    is.locate(&spot)
}

fn gap_m(member: &Member, point: DVec3) -> f64 {
    member.spot(point).beyond.length()
}
