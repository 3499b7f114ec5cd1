//! Turning a part, by whichever of its own keys say which way it points.

use glam::{DQuat, DVec3, EulerRot};
use tipstall_airframe::Member;
use tipstall_protocol::Axis;
use tipstall_store::Revision;

use crate::keys::{Keys, Writer};
use crate::morph::Plan;
use crate::{Design, Refusal};

impl Design {
    /// The axes that `member` can be turned about. A rotor follows its motor, and a motor is round.
    pub fn turning_axes(member: &Member) -> &'static [Axis] {
        match member.kind {
            "propeller" | "fan" => &[],
            "motor" => &[Axis::Pitch, Axis::Yaw],
            _ => &Axis::ALL,
        }
    }
}

pub(crate) fn turned(design: &Design, part: &str, axis: Axis, by_rad: f64) -> Result<Revision, Refusal> {
    let (member, keys, mut writer) = (design.member(part)?, Keys::of(design, part)?, Writer::to(part));
    if !Design::turning_axes(member).contains(&axis) {
        return Err(Refusal(format!(
            "`{part}` cannot be turned that way: turn its motor, or choose another axis"
        )));
    }
    let turn = DQuat::from_axis_angle(DVec3::AXES[axis as usize], by_rad);
    let mut add = |stem, by_rad| writer.angle(stem, wrapped(keys.si(&[], stem) + by_rad));
    match (member.kind, axis) {
        ("wing", _) => {
            let before = Plan::read(member, &keys);
            turned_wing(before.clone(), axis, by_rad).write(&before, &mut writer);
        }
        ("motor" | "engine", Axis::Roll) => add("cylinder", by_rad),
        ("motor" | "engine", Axis::Pitch) => add("down_thrust", -by_rad),
        ("motor" | "engine", Axis::Yaw) => add("right_thrust", by_rad),
        (kind @ ("wheel" | "strut" | "wire"), _) => {
            let prefix = if kind == "wheel" { "hub_" } else { "tip_" };
            writer.offset(prefix, keys.offset(prefix), turn * keys.offset(prefix));
        }
        _ => {
            let stems = ["yaw", "pitch", "roll"];
            let before @ [yaw, pitch, roll] = stems.map(|stem| keys.si(&[], stem));
            let after: [f64; 3] =
                (turn * DQuat::from_euler(EulerRot::ZYX, yaw, pitch, roll)).to_euler(EulerRot::ZYX).into();
            let changed = (0..3).filter(|index| (after[*index] - before[*index]).abs() > 1e-6);
            changed.for_each(|index| writer.angle(stems[index], after[index]));
        }
    }
    Ok(writer.revision)
}

/// Its chords stay in line with the flow. So a turn in its own plane sweeps it, and one about its span sets its incidence.
fn turned_wing(mut plan: Plan, axis: Axis, by_rad: f64) -> Plan {
    let (sin, cos) = libm::sincos(plan.dihedral_rad());
    // How much of each axis lies along its span, and square to its surface.
    let (along, square) = if axis == Axis::Pitch { (cos, sin) } else { (-sin, cos) };
    if axis == Axis::Roll {
        plan.raise(-by_rad);
    } else if along.abs() >= square.abs() {
        plan.incidence_rad += by_rad * along.signum();
    } else {
        plan.shear(libm::tan(libm::atan(plan.slope()) + by_rad * square.signum()) - plan.slope());
    }
    plan
}

/// Within half a turn either way.
fn wrapped(angle_rad: f64) -> f64 {
    let (sin, cos) = libm::sincos(angle_rad);
    libm::atan2(sin, cos)
}
