//! Turning a part and what it carries, by whichever of their own keys say which way they point.
//!
//! A turn is a vector along its axis, as long as its angle, for the right-hand copy of a pair.

use glam::{DQuat, DVec3, EulerRot};
use tipstall_airframe::Member;
use tipstall_protocol::Axis;
use tipstall_store::Revision;

use crate::carry::Swings;
use crate::keys::{Keys, Writer};
use crate::morph::Plan;
use crate::{Design, Refusal};

/// Less than this is rounding, and is not written.
const LEAST_RAD: f64 = 1e-6;

/// The keys of a part's yaw, pitch and roll, each with the way that it runs.
type Stems = [(&'static str, f64); 3];
const OF_A_BODY: Stems = [("yaw", 1.0), ("pitch", 1.0), ("roll", 1.0)];
const OF_A_MACHINE: Stems = [("right_thrust", 1.0), ("down_thrust", -1.0), ("cylinder", 1.0)];

impl Design {
    /// The axes that `member` can be turned about. A rotor follows its motor, a brace its pins, and a motor is round.
    pub fn turning_axes(member: &Member) -> &'static [Axis] {
        match member.kind {
            _ if member.pinned_to().is_some() => &[],
            "propeller" | "fan" => &[],
            "motor" => &[Axis::Pitch, Axis::Yaw],
            _ => &Axis::ALL,
        }
    }
}

/// The new angles, and how each carried part has swung round with its carrier.
pub(crate) fn turned(
    design: &Design,
    part: &str,
    axis: Axis,
    by_rad: f64,
) -> Result<(Revision, Swings), Refusal> {
    let (layout, top) = (design.layout(), design.index_of(part)?);
    let members = &layout.members;
    if !Design::turning_axes(&members[top]).contains(&axis) {
        return Err(Refusal(format!(
            "`{part}` cannot be turned that way: turn what holds it, or choose another axis"
        )));
    }
    let family: Vec<usize> = (top..members.len()).filter(|index| layout.hangs_from(*index, top)).collect();
    let names: Vec<&str> = family.iter().map(|index| members[*index].name.as_str()).collect();

    let (mut writer, mut swings) = (Writer::default(), Swings::new());
    let mut passed_on = vec![DVec3::ZERO; members.len()];
    for (index, keys) in family.into_iter().zip(Keys::numbers_of(design, &names)?) {
        let member = &members[index];
        let mut part = Turning { member, keys, writer: writer.part(&member.name) };
        let Some(carrier) = member.carrier.filter(|_| index != top) else {
            passed_on[index] = part.by_hand(axis, by_rad);
            continue;
        };
        // A pair is even about the centre plane, so it can follow a single part only in pitch.
        let is_paired_here = member.placements.len() > members[carrier].placements.len();
        let turn = passed_on[carrier] * if is_paired_here { DVec3::Y } else { DVec3::ONE };
        if turn.length() > LEAST_RAD {
            swings.insert(index, DQuat::from_scaled_axis(turn));
            passed_on[index] = part.with_its_carrier(turn);
        }
    }
    Ok((writer.revision, swings))
}

/// One part that is being turned.
struct Turning<'a> {
    member: &'a Member,
    keys: Keys,
    writer: &'a mut Writer,
}

impl Turning<'_> {
    /// A wing, motor or engine has only the nearest of its angles changed, so that round figures stay round.
    /// Returns the turn that it passes on to what it carries.
    fn by_hand(&mut self, axis: Axis, by_rad: f64) -> DVec3 {
        let turn = DVec3::AXES[axis as usize] * by_rad;
        match self.member.kind {
            "wing" if axis != Axis::Roll => {
                let plan = Plan::read(self.member, &self.keys);
                let [_, along, square] = on_the_wing(&plan, turn);
                let sweeps = square.abs() > along.abs();
                let whole = |share: f64| by_rad.abs().copysign(share);
                let shares = if sweeps { [0.0, 0.0, whole(square)] } else { [0.0, whole(along), 0.0] };
                self.turn_wing(&plan, shares);
                if sweeps { DVec3::ZERO } else { turn }
            }
            "motor" | "engine" => {
                let before = self.angles(OF_A_MACHINE);
                let [yaw, pitch, roll] = before;
                // A pusher's angles run the other way.
                let facing = |angle_rad| libm::cos(angle_rad).signum();
                let after = match axis {
                    Axis::Yaw => [yaw + by_rad, pitch, roll],
                    Axis::Pitch => [yaw, pitch + facing(yaw) * by_rad, roll],
                    Axis::Roll => [yaw, pitch, roll + facing(yaw) * facing(pitch) * by_rad],
                };
                self.write_angles(OF_A_MACHINE, after);
                (attitude(after) * attitude(before).inverse()).to_scaled_axis()
            }
            _ => self.with_its_carrier(turn),
        }
    }

    /// As nearly as its keys allow. Returns the turn that it passes on to what it carries.
    fn with_its_carrier(&mut self, turn: DVec3) -> DVec3 {
        let rotation = DQuat::from_scaled_axis(turn);
        match self.member.kind {
            // Its tip stays on whatever holds that.
            _ if self.member.pinned_to().is_some() => return DVec3::ZERO,
            "wheel" => {
                self.swing_end("hub_", rotation);
                // The wheel itself stays upright.
                return DVec3::ZERO;
            }
            "strut" | "wire" => self.swing_end("tip_", rotation),
            "wing" => {
                let plan = Plan::read(self.member, &self.keys);
                let [roll, along, square] = on_the_wing(&plan, turn);
                // A swept wing's tip drops as its nose rises.
                self.turn_wing(&plan, [roll + along * quarter_chord_slope(self.member), along, square]);
            }
            "propeller" | "fan" => {}
            "motor" | "engine" => self.turn_solid(OF_A_MACHINE, rotation),
            _ => self.turn_solid(OF_A_BODY, rotation),
        }
        turn
    }

    /// Its chords stay in line with the flow. So the shares of a turn `on_the_wing` set its dihedral, its incidence and its sweep.
    fn turn_wing(&mut self, before: &Plan, [roll_rad, along_rad, square_rad]: [f64; 3]) {
        let mut plan = before.clone();
        plan.raise(-roll_rad);
        plan.incidence_rad += along_rad;
        plan.shear(libm::tan(libm::atan(plan.slope()) + square_rad) - plan.slope());
        plan.write(before, self.writer);
    }

    fn swing_end(&mut self, prefix: &str, rotation: DQuat) {
        let end = self.keys.offset(prefix);
        self.writer.offset(prefix, end, rotation * end);
    }

    fn turn_solid(&mut self, stems: Stems, rotation: DQuat) {
        let after = rotation * attitude(self.angles(stems));
        self.write_angles(stems, after.to_euler(EulerRot::ZYX).into());
    }

    fn angles(&self, stems: Stems) -> [f64; 3] {
        stems.map(|(stem, sign)| sign * self.keys.si(&[], stem))
    }

    /// Those that have changed. A motor has no key for its roll.
    fn write_angles(&mut self, stems: Stems, after: [f64; 3]) {
        let count = if self.member.kind == "motor" { 2 } else { 3 };
        for (&(stem, sign), is) in stems[..count].iter().zip(after) {
            let was = sign * self.keys.si(&[], stem);
            if wrapped(is - was).abs() > LEAST_RAD {
                self.writer.angle(stem, sign * wrapped(is));
            }
        }
    }
}

/// How much of `turn` is about a wing's chord, about its span, and square to its surface.
fn on_the_wing(plan: &Plan, turn: DVec3) -> [f64; 3] {
    (DQuat::from_rotation_x(plan.dihedral_rad()) * turn).into()
}

/// How far a wing's quarter chord runs aft from root to tip, for each metre of span.
fn quarter_chord_slope(wing: &Member) -> f64 {
    let ribs: Vec<DVec3> = wing.slices().iter().map(|rib| rib.toward(DVec3::X / 2.0)).collect();
    let run = ribs.first().zip(ribs.last()).map_or(DVec3::Y, |(root, tip)| tip - root);
    -run.x / run.with_x(0.0).length()
}

fn attitude([yaw, pitch, roll]: [f64; 3]) -> DQuat {
    DQuat::from_euler(EulerRot::ZYX, yaw, pitch, roll)
}

/// Within half a turn either way.
fn wrapped(angle_rad: f64) -> f64 {
    let (sin, cos) = libm::sincos(angle_rad);
    libm::atan2(sin, cos)
}
