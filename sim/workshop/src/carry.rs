//! What follows from a change of shape: where all that is fixed to the part now is, and what it weighs.

use glam::DVec3;
use tipstall_airframe::{Layout, Member};
use tipstall_store::Units;

use crate::keys::{FINEST_M, Writer};

/// A part is held by the first of its points that is within this of being the nearest to its carrier.
const AS_NEAR_M: f64 = 0.0005;
const FINEST_KG: f64 = 0.0001;
/// A file gives no part less.
const LIGHTEST_KG: f64 = 0.0005;

/// Writes what must move in `new`, which has the same parts as `old`.
pub(crate) fn keep_in_place(old: &Layout, new: &Layout, writer: &mut Writer) {
    let mut origins: Vec<DVec3> = Vec::new();
    for (index, member) in new.members.iter().enumerate() {
        let offset = offset_that_holds(old, new, index).unwrap_or(member.offset);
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
        let spot = old.members[holder].spot(old.members[index].origin() + tip - old.members[holder].origin());
        if let Some(at) = new.members[holder].locate(&spot) {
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
fn offset_that_holds(old: &Layout, new: &Layout, index: usize) -> Option<DVec3> {
    let [was, is] = [old, new].map(|layout| &layout.members[index]);
    let [carrier_was, carrier_is] = [&old.members[was.carrier?], &new.members[is.carrier?]];
    if was.offset != is.offset || (was.looks_like(is) && carrier_was.looks_like(carrier_is)) {
        return None;
    }
    let mut points = was.points();
    // These grow from their origins, and are drawn and dragged so.
    if matches!(was.kind, "wing" | "wheel" | "strut" | "wire") {
        points.truncate(1);
    }
    let spots: Vec<_> = points.iter().map(|point| carrier_was.spot(was.offset + point.at)).collect();
    let least_m = spots.iter().map(|spot| spot.beyond.length()).reduce(f64::min)?;
    let held = spots.iter().position(|spot| spot.beyond.length() <= least_m + AS_NEAR_M)?;
    let shift = if was.kind == "wing" { DVec3::ZERO } else { is.points().get(held)?.at - points[held].at };
    let offset = carrier_is.locate(&spots[held])? - points[held].at - shift;
    // What is on a body's centre line stays on it, even if that body is not quite even.
    let is_central =
        was.offset.y.abs() < FINEST_M / 2.0 && carrier_is.kind == "mesh" && offset.y.abs() < AS_NEAR_M;
    Some(if is_central { offset.with_y(0.0) } else { offset })
}
