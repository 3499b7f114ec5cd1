//! A part's shape as something to fix others to: its points, its edges, and places on it that follow it as it changes.

use glam::{DMat3, DQuat, DVec3, FloatExt};

use super::Shape;
use super::block::Block;
use super::fuselage::Fuselage;
use super::moulding::Moulding;
use super::planform::{Planform, Rib};
use crate::{Edge, Point, Slice};

/// A propeller's hub stands this share of a motor's diameter clear of its can.
const SHAFT_STUB: f64 = 0.35;
/// Half an engine's crankcase, in cube roots of its displacement: to its backplate, and across.
const CRANKCASE: DVec3 = DVec3::new(1.2, 0.85, 0.85);
/// To the hub of its propeller, in the same measure.
const ENGINE_SHAFT: f64 = 2.8;

/// Of the right-hand copy, from its origin.
pub(crate) struct Body<'a>(Form<'a>);

enum Form<'a> {
    Wing(&'a Planform),
    Fuselage(&'a Fuselage),
    Moulding(&'a Moulding),
    /// Centred on the origin, with the places for a rotor along its forward axis.
    Box {
        rotation: DQuat,
        half_m: DVec3,
        shafts_m: [Option<f64>; 2],
    },
    /// From the origin to here.
    Line(DVec3),
    /// A rotor of this radius.
    Disc(f64),
}

impl Shape {
    pub(crate) fn body(&self) -> Body<'_> {
        let block = |block: &Block| Form::Box {
            rotation: block.attitude.rotation(),
            half_m: block.size / 2.0,
            shafts_m: [None; 2],
        };
        Body(match self {
            Self::Wing(wing) => Form::Wing(&wing.planform),
            Self::Fuselage(fuselage) => Form::Fuselage(fuselage),
            Self::Moulding(moulding) => Form::Moulding(moulding),
            Self::Motor(motor) => {
                let half_m = DVec3::new(motor.length_m, motor.diameter_m, motor.diameter_m) / 2.0;
                let shaft_m = half_m.x + SHAFT_STUB * motor.diameter_m;
                Form::Box { rotation: motor.aim, half_m, shafts_m: [shaft_m, -shaft_m].map(Some) }
            }
            Self::Engine(engine) => {
                let bore_m = libm::cbrt(engine.displacement_m3);
                let shafts_m = [Some(ENGINE_SHAFT * bore_m), None];
                Form::Box { rotation: engine.aim, half_m: CRANKCASE * bore_m, shafts_m }
            }
            Self::Propeller(shape) => Form::Disc(shape.propeller.radius_m),
            Self::Fan(fan) => Form::Disc(fan.radius_m),
            Self::Battery(pack) => block(&pack.block),
            Self::Servo(servo) => block(&servo.block),
            Self::Tank(tank) => block(&tank.block()),
            Self::Ballast(ballast) => block(ballast),
            Self::Wheel(wheel) => Form::Line(wheel.leg),
            Self::Strut(strut) => Form::Line(strut.tip),
            Self::Wire(wire) => Form::Line(wire.tie.tip),
        })
    }
}

impl Body<'_> {
    /// The usual one to hold it by comes first.
    pub(crate) fn points(&self) -> Vec<Point> {
        let slices = self.slices();
        let ends = slices.first().zip(slices.last());
        match (&self.0, ends) {
            (Form::Wing(_), Some((root, tip))) => vec![
                Point::grip("root leading edge", root.toward(DVec3::X), -root.axes.y_axis),
                Point::grip("root middle", root.middle, -root.axes.y_axis),
                Point::grip("root trailing edge", root.toward(DVec3::NEG_X), -root.axes.y_axis),
                Point::stack("tip leading edge", tip.toward(DVec3::X), tip.axes.y_axis),
                Point::stack("tip trailing edge", tip.toward(DVec3::NEG_X), tip.axes.y_axis),
            ],
            (Form::Fuselage(fuselage), Some((nose, tail))) => {
                let widest = &slices[fuselage.widest()];
                let ends = [
                    Point::stack("nose", nose.middle, nose.axes.x_axis),
                    Point::stack("tail", tail.middle, -tail.axes.x_axis),
                    Point::grip("middle", widest.middle, DVec3::ZERO),
                ];
                ends.into_iter().chain(faces(widest).skip(2)).collect()
            }
            (Form::Box { shafts_m, .. }, Some((whole, _))) => {
                let shafts =
                    ["shaft", "rear shaft"].into_iter().zip(shafts_m).filter_map(|(name, ahead_m)| {
                        let at = whole.axes.x_axis * (*ahead_m)?;
                        Some(Point { takes_a_rotor: true, ..Point::stack(name, at, at.normalize()) })
                    });
                [Point::grip("middle", DVec3::ZERO, DVec3::ZERO)]
                    .into_iter()
                    .chain(faces(whole))
                    .chain(shafts)
                    .collect()
            }
            (Form::Line(tip), _) => {
                let along = tip.normalize_or_zero();
                vec![Point::grip("foot", DVec3::ZERO, -along), Point::stack("tip", *tip, along)]
            }
            (Form::Moulding(moulding), _) => moulding.points(),
            _ => vec![Point::grip("hub", DVec3::ZERO, DVec3::ZERO)],
        }
    }

    pub(crate) fn edges(&self) -> Vec<Edge> {
        let planforms = match &self.0 {
            Form::Wing(planform) => std::slice::from_ref(*planform),
            Form::Moulding(moulding) => &moulding.surfaces[..],
            _ => &[],
        };
        let mut edges = Vec::new();
        for planform in planforms {
            let ribs: Vec<Rib> = planform.joins_m().map(|out_m| planform.rib(out_m)).collect();
            for (name, aft, outward) in
                [("leading edge", 0.0, DVec3::X), ("trailing edge", 1.0, DVec3::NEG_X)]
            {
                let ends = ribs.array_windows().map(|pair: &[Rib; 2]| pair.map(|rib| rib.point(aft, 0.0)));
                edges.extend(ends.map(|ends| Edge { name, ends, outward }));
            }
        }
        edges
    }

    /// One for each rib or station that its file writes, or else one for the whole of it.
    pub(crate) fn slices(&self) -> Vec<Slice> {
        let slice = |middle, rotation, half_m| Slice { middle, axes: DMat3::from_quat(rotation), half_m };
        match &self.0 {
            Form::Wing(planform) => {
                let of_rib = |rib: Rib| Slice {
                    middle: rib.point(0.5, 0.0),
                    axes: DMat3::from_cols(rib.forward(), rib.forward().cross(rib.up()), -rib.up()),
                    half_m: DVec3::new(1.0, 0.0, rib.airfoil.thickness) * rib.chord_m / 2.0,
                };
                planform.written_m.iter().map(|out_m| of_rib(planform.rib(*out_m))).collect()
            }
            Form::Fuselage(Fuselage { stations, attitude, .. }) => (stations.iter())
                .map(|it| {
                    let half_m = DVec3::new(0.0, it.width_m, it.height_m) / 2.0;
                    slice(attitude.turn(it.centre), attitude.rotation(), half_m)
                })
                .collect(),
            Form::Moulding(moulding) => vec![moulding.bounds()],
            Form::Box { rotation, half_m, .. } => vec![slice(DVec3::ZERO, *rotation, *half_m)],
            Form::Line(tip) => vec![slice(*tip, DQuat::IDENTITY, DVec3::ZERO)],
            Form::Disc(radius_m) => {
                vec![slice(DVec3::ZERO, DQuat::IDENTITY, DVec3::new(0.0, 1.0, 1.0) * radius_m)]
            }
        }
    }

    /// The place in or on it that is about nearest to `point`, in measures that outlast a change of shape.
    /// Only [`Self::at`] can read them.
    pub(crate) fn shares_of(&self, point: DVec3) -> DVec3 {
        match &self.0 {
            Form::Wing(planform) => shares_of_wing(planform, point),
            Form::Fuselage(fuselage) => shares_of_fuselage(fuselage, point),
            Form::Moulding(moulding) => moulding.shares_of(point),
            Form::Box { rotation, half_m, .. } => {
                (rotation.inverse() * point / half_m).clamp(DVec3::NEG_ONE, DVec3::ONE)
            }
            Form::Line(tip) => DVec3::X * share_along([DVec3::ZERO, *tip], point),
            Form::Disc(_) => DVec3::ZERO,
        }
    }

    pub(crate) fn at(&self, shares: DVec3) -> DVec3 {
        match &self.0 {
            Form::Wing(planform) => {
                let (panel, share) = piece(shares.x, planform.written_m.len());
                let rib = planform.rib(planform.written_m[panel].lerp(planform.written_m[panel + 1], share));
                rib.point(
                    shares.y,
                    rib.airfoil.mean_line(shares.y) + shares.z * rib.airfoil.half_thickness(shares.y),
                )
            }
            Form::Fuselage(fuselage) => {
                let (centre, half_m) = section(fuselage, shares.x);
                let round = shares.with_x(0.0);
                let on_skin =
                    round * round.length() / fuselage.reach(round.y, round.z).max(f64::MIN_POSITIVE);
                fuselage.attitude.turn(centre + on_skin * half_m)
            }
            Form::Moulding(moulding) => moulding.at(shares),
            Form::Box { rotation, half_m, .. } => rotation * (shares * half_m),
            Form::Line(tip) => tip * shares.x,
            Form::Disc(_) => DVec3::ZERO,
        }
    }
}

/// Its front and back, and then its bottom, top and sides.
fn faces(slice: &Slice) -> impl Iterator<Item = Point> {
    let names = ["front", "back", "bottom", "top", "left side", "right side"];
    let ways = [DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z, DVec3::NEG_Y, DVec3::Y];
    names.into_iter().zip(ways).map(|(name, way)| Point::grip(name, slice.toward(way), slice.axes * way))
}

/// Which panel and how far along it; how far back on the chord; and how far from the mean line to the top.
fn shares_of_wing(planform: &Planform, point: DVec3) -> DVec3 {
    let joins_m: Vec<f64> = planform.joins_m().collect();
    let on_each = joins_m.array_windows().map(|&[inner_m, outer_m]| {
        let ends = [inner_m, outer_m].map(|out_m| planform.rib(out_m).quarter_chord.with_x(0.0));
        let share = share_along(ends, point.with_x(0.0));
        (ends[0].lerp(ends[1], share).distance(point.with_x(0.0)), inner_m.lerp(outer_m, share))
    });
    let out_m = on_each.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, out_m)| out_m);
    let rib = planform.rib(out_m);
    let from_quarter = (point - rib.quarter_chord) / rib.chord_m;
    let aft = (0.25 - from_quarter.dot(rib.forward())).clamp(0.0, 1.0);
    let above =
        (from_quarter.dot(rib.up()) - rib.airfoil.mean_line(aft)) / rib.airfoil.half_thickness(aft).max(1e-9);
    DVec3::new(place_among(&planform.written_m, out_m), aft, above.clamp(-1.0, 1.0))
}

/// Which bay and how far along it; and where across it, as if its section were a circle of radius 1.
fn shares_of_fuselage(fuselage: &Fuselage, point: DVec3) -> DVec3 {
    let point = fuselage.attitude.rotation().inverse() * point;
    let stations_m: Vec<f64> = fuselage.stations.iter().map(|station| -station.centre.x).collect();
    let place = place_among(&stations_m, -point.x);
    let (centre, half_m) = section(fuselage, place);
    let across = ((point - centre) / half_m).with_x(0.0);
    (across.normalize_or_zero() * fuselage.reach(across.y, across.z).min(1.0)).with_x(place)
}

/// Its middle, and its half width and half height as `y` and `z`.
fn section(fuselage: &Fuselage, place: f64) -> (DVec3, DVec3) {
    let (bay, share) = piece(place, fuselage.stations.len());
    // As it is drawn, since that is what a builder points at.
    let faired = fuselage.faired(bay, share);
    (faired.centre, DVec3::new(1.0, faired.width_m, faired.height_m) / 2.0)
}

/// The index of the last of two or more rising `marks` that `value` has passed, plus its share of the way to the next.
fn place_among(marks: &[f64], value: f64) -> f64 {
    let next = marks.partition_point(|mark| *mark < value).clamp(1, marks.len() - 1);
    (next - 1) as f64 + ((value - marks[next - 1]) / (marks[next] - marks[next - 1])).clamp(0.0, 1.0)
}

/// Takes such a place apart again.
fn piece(place: f64, marks: usize) -> (usize, f64) {
    let index = (place as usize).min(marks - 2);
    (index, place - index as f64)
}

/// From 0 to 1: where the line between `ends` is nearest to `point`.
pub(crate) fn share_along([from, to]: [DVec3; 2], point: DVec3) -> f64 {
    ((point - from).dot(to - from) / from.distance_squared(to).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
}
