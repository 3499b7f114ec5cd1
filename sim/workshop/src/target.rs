//! Places on a design that a part can be put, and how it is best held there.

use glam::DVec3;
use tipstall_airframe::{Layout, Member, Placement, Point};

use crate::{Grip, Hit, Ray};

/// A place on a design, in the body frame.
pub(crate) struct Target {
    pub(crate) member: usize,
    pub(crate) placement: Placement,
    pub(crate) at: DVec3,
    pub(crate) outward: DVec3,
    /// Of the point or edge, if it is one.
    pub(crate) name: Option<String>,
    /// Half-way through the part, if it is a plain surface.
    pub(crate) inside: Option<DVec3>,
}

impl Target {
    /// `at` and `outward` are the part's own.
    pub(crate) fn named(member: usize, placement: Placement, name: &str, at: DVec3, outward: DVec3) -> Self {
        let (at, outward) = (placement.point(at), placement.direction(outward));
        Self { member, placement, at, outward, name: Some(name.to_owned()), inside: None }
    }

    /// Whether it could as well be a little to one side.
    pub(crate) fn can_slide(&self) -> bool {
        matches!(self.name.as_deref(), None | Some("leading edge" | "trailing edge"))
    }
}

pub(crate) fn on_the_surface(layout: &Layout, ray: &Ray, hit: Hit) -> Target {
    let [near_m, far_m] = hit.depths_m;
    Target {
        member: hit.member,
        placement: layout.members[hit.member].placements[hit.copy],
        at: ray.at(near_m),
        outward: hit.outward,
        name: None,
        inside: Some(ray.at(near_m.midpoint(far_m))),
    }
}

/// A load goes inside, a wing meets an edge with its own, and anything else turns a face to the surface.
pub(crate) fn usual_grip(held: &Member, carrier: &Member, target: &Target) -> Grip {
    let (points, place) = (held.points(), target.name.as_deref());
    let has_room = target.inside.is_some() && matches!(carrier.kind, "fuselage" | "wing" | "mesh");
    let outward = target.placement.direction(target.outward);
    let facing = |point: &&Point| (point.outward.dot(outward) * 1e6) as i64;
    let point = match (held.kind, place) {
        ("wing", None) => "root middle",
        ("wing", Some(place)) if place.contains("trailing") || place == "tail" => "root trailing edge",
        ("wing", _) => "root leading edge",
        ("wheel" | "strut" | "wire", _) => "foot",
        ("battery" | "tank" | "ballast" | "servo", _) if has_room => "middle",
        _ => points.iter().filter(|point| !point.takes_a_rotor).min_by_key(facing).map_or("", |it| &it.name),
    };
    Grip { part: held.name.clone(), point: point.to_owned() }
}

/// Of the way from a wing's root to its tip.
pub(crate) fn share_of_span(wing: &Member, point: DVec3) -> f64 {
    let edges = wing.edges().into_iter().filter(|edge| edge.outward.x > 0.0);
    let (mut span_m, mut nearest) = (0.0, (f64::INFINITY, 0.0));
    for [inner, outer] in edges.map(|edge| edge.ends.map(|end| end.with_x(0.0))) {
        let (along, length_m) = (outer - inner).normalize_and_length();
        let out_m = (point - inner).dot(along).clamp(0.0, length_m);
        let gap_m = (inner + along * out_m).distance(point.with_x(0.0));
        if gap_m < nearest.0 {
            nearest = (gap_m, span_m + out_m);
        }
        span_m += length_m;
    }
    nearest.1 / span_m
}
