//! The rules for how power parts connect, which battery or tank feeds each drive, and which servo
//! works each surface.

use tipstall_store::Table;

use crate::assembly::{Fault, Part, Site};
use crate::parts::Shape;
use crate::{Airframe, Machine};

/// Reports each fault in the wiring of `parts`, at its own table among `tables` or else at `top`.
pub(crate) fn check(parts: &[&Part], tables: &[&Table<'_>], top: &Table<'_>) {
    let has_battery = parts.iter().any(|part| matches!(*part.shape, Shape::Battery(_)));
    if !has_battery {
        top.reject("parts", "nothing powers the servos", "add a part with kind = \"battery\"");
    }
    for (index, (part, table)) in parts.iter().zip(tables).enumerate() {
        if part.shape.is_rotor() {
            check_rotor(parts, part, table);
        }
        let Some((kind, _)) = part.shape.source() else { continue };
        let rotors =
            parts.iter().filter(|child| child.parent == Some(index) && child.shape.is_rotor()).count();
        if rotors != 1 {
            let name = &part.name;
            let remedy =
                format!("give it one: a part with kind = \"propeller\" or \"fan\", and on = \"{name}\"");
            table.reject("kind", format!("`{name}` has {rotors} propellers or fans"), remedy);
        }
        // The lack of any battery has been reported already.
        if let Err((cause, remedy)) = source_of(parts, index)
            && (has_battery || kind != "battery")
        {
            table.reject(kind, cause, remedy);
        }
    }
}

fn check_rotor(parts: &[&Part], rotor: &Part, table: &Table<'_>) {
    let (name, carrier) = (&rotor.name, rotor.parent.map(|parent| &*parts[parent].shape));
    if rotor.mirror || carrier.and_then(Shape::source).is_none() {
        table.reject(
            "on",
            format!("`{name}` does not have a motor to itself"),
            "put it on a motor or engine; for a twin, mirror that and not this",
        );
    } else if let (Shape::Fan(_), Some(Shape::Motor(motor))) = (&*rotor.shape, carrier)
        && motor.reverses()
    {
        table.reject("on", format!("`{name}` cannot blow backwards"), "remove `reverse` from its motor");
    }
}

/// The part that feeds the motor or engine at `index`, or else a cause and a remedy.
fn source_of(parts: &[&Part], index: usize) -> Result<usize, (String, String)> {
    let name = &parts[index].name;
    let (kind, named) = parts[index].shape.source().unwrap_or_default();
    let candidates: Vec<usize> =
        (0..parts.len()).filter(|it| parts[*it].shape.store() == Some(kind)).collect();
    let names = candidates.iter().map(|it| parts[*it].name.as_str()).collect::<Vec<_>>().join(", ");
    let source = match (named, candidates.as_slice()) {
        (_, []) => Err((format!("`{name}` has no {kind}"), format!("add a part with kind = \"{kind}\""))),
        (None, [only]) => Ok(*only),
        (None, _) => Err((
            format!("`{name}` has more than one {kind} to choose from"),
            format!("add {kind} = \"...\", naming one of: {names}"),
        )),
        (Some(named), _) => (candidates.iter().copied())
            .find(|it| parts[*it].name == named)
            .ok_or_else(|| (format!("no {kind} is called `{named}`"), format!("name one of: {names}"))),
    }?;
    if is_paired(parts, source) && !is_paired(parts, index) {
        let pair = &parts[source].name;
        return Err((
            format!("`{pair}` is mirrored, so `{name}` has more than one {kind}"),
            format!("make `{pair}` a single {kind} of twice the capacity, or mirror `{name}` too"),
        ));
    }
    Ok(source)
}

fn is_paired(parts: &[&Part], index: usize) -> bool {
    std::iter::successors(Some(index), |it| parts[*it].parent).any(|it| parts[it].mirror)
}

/// Gives each drive its source, which may have been built after it. Of a mirrored pair it takes
/// the nearer.
pub(crate) fn feed_drives(airframe: &mut Airframe, parts: &[Part]) {
    let Airframe { segments, drives, batteries, tanks, .. } = airframe;
    let parts: Vec<&Part> = parts.iter().collect();
    let part_of = |segment: usize| segments[segment].entry;
    for drive in drives {
        let stores: Vec<usize> = match drive.machine {
            Machine::Motor(_) => batteries.iter().map(|battery| battery.segment).collect(),
            Machine::Engine(_) => tanks.iter().map(|tank| tank.segment).collect(),
        };
        let wanted = source_of(&parts, part_of(drive.machine_segment)).ok();
        let distance = |store: &usize| segments[stores[*store]].mass.centre.distance(drive.spindle.hub);
        let copies = (0..stores.len()).filter(|store| Some(part_of(stores[*store])) == wanted);
        // The wiring has been checked, so there is always one.
        drive.source = copies.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or_default();
    }
}

/// Gives each surface that a servo part `works` that servo's speed.
pub(crate) fn fit_servos(airframe: &mut Airframe, parts: &[Part], copies: &[Site]) -> Vec<Fault> {
    let job_of = |servo: &crate::Servo| {
        let site = copies.iter().find(|site| site.segments.contains(&servo.segment));
        servo.name[site.map_or(0, |site| site.hand.len())..].to_lowercase()
    };
    let mut jobs: Vec<String> = airframe.servos.iter().map(job_of).collect();
    let mut idle = Vec::new();
    for site in copies {
        let Shape::Servo(servo) = &*parts[site.entry].shape else { continue };
        let Some(works) = &servo.works else { continue };
        for (worked, _) in airframe.servos.iter_mut().zip(&jobs).filter(|(_, job)| *job == works) {
            worked.speed_rad_s = servo.surface_speed_rad_s();
        }
        idle.extend((!jobs.contains(works)).then_some((site, works)));
    }
    jobs.dedup();
    let remedy = format!("remove `works`, or name one of: {}", jobs.join(", "));
    let fault =
        |(site, works): (&Site, _)| site.fault("works", format!("nothing is called `{works}`"), &remedy);
    idle.into_iter().map(fault).collect()
}
