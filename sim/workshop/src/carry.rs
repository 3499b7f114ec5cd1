//! Keeping what is fixed to a part in its place on it, as either changes shape.

use glam::DVec3;
use tipstall_airframe::{Layout, Member};
use tipstall_store::Revision;

use crate::keys::{FINEST_M, Writer};
use crate::tables::Tables;
use crate::{Design, Refusal};

/// A part is held by the first of its points that is within this of being the nearest to its carrier.
const AS_NEAR_M: f64 = 0.0005;

/// What must change in `after`, which has the same parts as `before`.
pub(crate) fn keeping_in_place(before: &Design, after: &Design) -> Result<Revision, Refusal> {
    let (old, new, mut writer) = (before.layout(), after.layout(), Writer::default());
    let mut origins: Vec<DVec3> = Vec::new();
    for (index, member) in new.members.iter().enumerate() {
        let offset = offset_that_holds(old, new, index).unwrap_or(member.offset);
        writer.part(&member.name).offset("", member.offset, offset);
        origins.push(member.carrier.map_or(DVec3::ZERO, |carrier| origins[carrier]) + offset);
    }

    let is_a_brace = |(_, member): &(usize, &Member)| matches!(member.kind, "strut" | "wire");
    let braces: Vec<_> = new.members.iter().enumerate().filter(is_a_brace).collect();
    let tables = (!braces.is_empty()).then(|| Tables::of(after.text())).transpose()?;
    for (index, brace) in braces {
        let pinned_to = tables.as_ref().and_then(|tables| new.find(&tables.text(&brace.name, "to")?));
        let tip = tip_of(brace);
        // A tip that has itself been moved is meant to be where it is.
        let Some(holder) = pinned_to.filter(|_| tip == tip_of(&old.members[index])) else { continue };
        let spot = old.members[holder].spot(old.members[index].origin() + tip - old.members[holder].origin());
        if let Some(at) = new.members[holder].locate(&spot) {
            writer.part(&brace.name).offset("tip_", tip, origins[holder] + at - origins[index]);
        }
    }
    Ok(writer.revision)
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
