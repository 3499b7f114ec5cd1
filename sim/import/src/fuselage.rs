//! Bodies: those that the model gives, and the fuselage or tail boom that it leaves out.

use glam::DVec3;

use crate::avl::{Body, Model};
use crate::ballast::Load;
use crate::draft::{Keys, Part, Role};
use crate::geometry::{Layout, NEAR_M, Rib};
use crate::power::Drive;

/// An aircraft file's limit.
const THINNEST_M: f64 = 0.002;
/// Estimates, as shares of the wing's root chord: a glider's pod, a powered model's fuselage, a
/// tail boom, and the least nose ahead of the wing.
const POD_DIAMETER: f64 = 0.2;
const POWERED_DIAMETER: f64 = 0.34;
const BOOM_DIAMETER: f64 = 0.07;
const SHORTEST_NOSE: f64 = 0.25;
/// The nose that balances a tail, as a share of the tail's distance behind the wing's leading edge.
const NOSE_FOR_TAIL: f64 = 0.25;

/// The model's first body on the centre line.
pub(crate) fn given(model: &Model) -> Option<Body> {
    model.bodies.iter().find(|body| is_central(body)).cloned()
}

/// The parts for the rest of its bodies.
pub(crate) fn others(model: &Model, material: &str) -> Vec<Part> {
    let mut parts = Vec::new();
    let first = model.bodies.iter().position(is_central);
    for (_, body) in model.bodies.iter().enumerate().filter(|(index, _)| Some(*index) != first) {
        let mut add = |y: f64, mirrored: bool| {
            // No wing's name has an underscore.
            let name = format!("body_{}", parts.len() + 1);
            parts.push(Part { origin: DVec3::Y * y, mirrored, ..part(&name, body, material) });
        };
        let y = body.stations[0].0.y;
        add(y, body.mirror_at == Some(0.0));
        if let Some(plane) = body.mirror_at.filter(|plane| *plane != 0.0) {
            add(2.0 * plane - y, false);
        }
    }
    parts
}

/// The part for a body, as if on the centre line.
pub(crate) fn part(name: &str, body: &Body, material: &str) -> Part {
    let mut stations = body.stations.clone();
    stations.dedup_by(|next, last| next.0.x - last.0.x < NEAR_M);
    let station = |(centre, diameter_m): (DVec3, f64)| {
        let keys = Keys::default().length("aft", centre.x).length("up", centre.z);
        keys.length("width", diameter_m.max(THINNEST_M)).length("height", diameter_m.max(THINNEST_M))
    };
    let keys = Keys::default().text("material", material).list("stations", stations.into_iter().map(station));
    Part::new(name, Role::Fuselage, DVec3::ZERO, keys.painted())
}

/// The `given` body with a boom to the tail if it stops short, or else a whole fuselage.
pub(crate) fn completed(given: Option<Body>, layout: &Layout, load: &Load, drive: Option<&Drive>) -> Body {
    let wing = layout.main_wing().root();
    // A fin stands on the fuselage, where a tailplane may be on a pylon.
    let held = || layout.wings.iter().filter(|it| it.on.is_none());
    let rearmost = |a: &&Rib, b: &&Rib| a.point(0.6).x.total_cmp(&b.point(0.6).x);
    let last = held().map(|it| it.root()).max_by(rearmost).unwrap_or(wing);
    let fin = held().filter(|it| it.is_upright()).map(|it| it.root()).max_by(rearmost).unwrap_or(last);
    let tail = DVec3::new(last.point(0.6).x.max(wing.point(1.0).x), 0.0, fin.leading_edge.z);
    let boom_m = BOOM_DIAMETER * wing.chord_m;

    if let Some(mut body) = given {
        if body.stations.last().is_some_and(|(end, _)| end.x < last.leading_edge.x) {
            while body.stations.len() > 2 && body.stations.last().is_some_and(|station| station.1 < boom_m) {
                body.stations.pop();
            }
            body.stations.push((tail, 0.7 * boom_m));
        }
        return body;
    }

    let diameter_m = wing.chord_m * if drive.is_some() { POWERED_DIAMETER } else { POD_DIAMETER };
    // At the height of the centre of mass, if it can still reach the wing from there.
    let height_m = wing.leading_edge.z
        + (load.centre.z - wing.leading_edge.z).clamp(-0.45 * diameter_m, 0.45 * diameter_m);
    let front_m = held().map(|it| it.root().leading_edge.x).fold(load.foremost_m(), f64::min);
    let usual_m = wing.leading_edge.x - NOSE_FOR_TAIL * (tail.x - wing.leading_edge.x);
    let nose = DVec3::new(usual_m.min(front_m - SHORTEST_NOSE * wing.chord_m), 0.0, height_m);
    let nose = drive.and_then(Drive::nose).filter(|it| it.x < wing.leading_edge.x).unwrap_or(nose);
    let [shoulder, hip] = [0.1, 0.7].map(|share| DVec3::new(wing.point(share).x, 0.0, height_m));
    let mut stations = vec![
        (nose, diameter_m * if drive.is_some() { 0.45 } else { 0.1 }),
        (nose.lerp(shoulder, 0.12), 0.6 * diameter_m),
        (nose.lerp(shoulder, 0.45), 0.9 * diameter_m),
        (shoulder, diameter_m),
        (hip, 0.9 * diameter_m),
    ];
    if drive.is_none() && tail.x > wing.point(2.0).x {
        stations.push((hip.lerp(tail, 0.2), 1.2 * boom_m));
    }
    stations.push((tail, 0.7 * boom_m));
    Body { mirror_at: None, stations }
}

fn is_central(body: &Body) -> bool {
    body.mirror_at.is_none() && body.stations[0].0.y == 0.0
}
