//! What on an airframe each kind of failure can befall, and what a pilot calls it.

use tipstall_airframe::{Airframe, Machine, Rotor, Servo};
use tipstall_protocol::{Axis, Fault};

/// Something that can fail.
#[derive(Clone, Copy)]
pub(super) enum Part<'a> {
    /// For a kind that befalls no one part.
    Whole,
    /// All the servos that one stick works.
    Control(Axis),
    /// All the servos of this name.
    Servos(&'a str),
    /// All the segments of this name.
    Segments(&'a str),
}

impl<'a> Part<'a> {
    pub(super) fn name(self) -> &'a str {
        match self {
            Self::Whole => "",
            Self::Control(axis) => axis.control_name(),
            Self::Servos(name) | Self::Segments(name) => name,
        }
    }

    /// Whether it is drawn when none is named. Those are the ones that a pilot can notice, and hope to land without.
    fn is_fair(self, kind: Fault, airframe: &Airframe) -> bool {
        match (self, kind) {
            (Self::Control(_), Fault::StuckServo) => false,
            // A rudder's trim hardly shows, unless it is what banks the model.
            (Self::Control(Axis::Yaw), Fault::OutOfTrim) => !has_control(airframe, Axis::Roll),
            (Self::Servos(name), _) => {
                let mut surfaces =
                    airframe.strips.iter().filter_map(|it| airframe.servos.get(it.flap?.servo));
                surfaces.any(|servo| servo.name == name && servo.mix.sticks_rad != [0.0; 3])
            }
            (Self::Segments(name), _) => {
                let wheels = airframe.wheels.iter().map(|wheel| wheel.segment);
                let open = airframe.drives.iter().filter(|drive| matches!(drive.rotor, Rotor::Propeller(_)));
                let surfaces = (0..airframe.segments.len()).filter(|it| airframe.segments[*it].is_hinged);
                let mut small = wheels.chain(open.map(|drive| drive.rotor_segment)).chain(surfaces);
                small.any(|segment| airframe.segments[segment].name == name)
            }
            _ => true,
        }
    }
}

/// Every part of `airframe` that can fail in this way. With none, it cannot.
pub(super) fn all(airframe: &Airframe, kind: Fault) -> Vec<Part<'_>> {
    let whole = |can: bool| Vec::from_iter(can.then_some(Part::Whole));
    let controls = Axis::ALL.into_iter().filter(|axis| has_control(airframe, *axis)).map(Part::Control);
    let parts = match kind {
        Fault::DeadStick => whole(!airframe.drives.is_empty()),
        Fault::WeakBattery => whole(airframe.drives.iter().any(|it| matches!(it.machine, Machine::Motor(_)))),
        Fault::LinkLoss => whole(true),
        Fault::TailHeavy => whole(airframe.strips.iter().any(|strip| strip.normal.z.abs() > 0.5)),
        Fault::ReversedServo | Fault::OutOfTrim => controls.collect(),
        Fault::StuckServo => {
            controls.chain(airframe.servos.iter().map(|it| Part::Servos(&it.name))).collect()
        }
        Fault::LostPart => {
            let names = airframe.segments.iter().map(|segment| segment.name.as_str());
            names.filter(|name| *name != airframe.segments[0].name).map(Part::Segments).collect()
        }
        _ => Vec::new(),
    };
    let is_first = |index: &usize| parts[..*index].iter().all(|other| other.name() != parts[*index].name());
    (0..parts.len()).filter(is_first).map(|index| parts[index]).collect()
}

/// Those of [`all`] that `name` may mean: the one that is called just that, or else each that has all
/// of its words, so that "left wheel" finds "left main-wheel". With no name, the fair ones.
pub(super) fn meant<'a>(airframe: &'a Airframe, kind: Fault, name: Option<&str>) -> Vec<Part<'a>> {
    let mut parts = all(airframe, kind);
    let Some(wanted) = name.map(words) else {
        parts.retain(|part| part.is_fair(kind, airframe));
        return parts;
    };
    parts.retain(|part| !wanted.is_empty() && wanted.iter().all(|word| words(part.name()).contains(word)));
    parts.iter().find(|part| words(part.name()) == wanted).map(|exact| vec![*exact]).unwrap_or(parts)
}

pub(super) fn words(name: &str) -> Vec<String> {
    name.split([' ', '-', '_']).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// Whether `servo` is one of that control's own. A rudder that also follows the aileron stick is still the rudder.
pub(super) fn is_worked_by(servo: &Servo, axis: Axis) -> bool {
    let follows = |axis: Axis| servo.mix.sticks_rad[axis as usize] != 0.0;
    follows(axis) && !(axis == Axis::Roll && follows(Axis::Yaw))
}

fn has_control(airframe: &Airframe, axis: Axis) -> bool {
    airframe.servos.iter().any(|servo| is_worked_by(servo, axis))
}
