//! Tweaks: the few named figures that reshape a whole part.

mod fuselage;
mod wing;

use std::ops::RangeInclusive;

use tipstall_store::Revision;

pub(crate) use self::fuselage::{Lines, Side};
pub(crate) use self::wing::{Plan, Pull};
use crate::keys::{Keys, Writer};
use crate::{Design, Refusal};

/// One figure of a wing, a fuselage or a mesh.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tweak {
    /// Such as "tip chord", or the name of a morph target.
    pub name: String,
    /// In SI units.
    pub value: f64,
    /// What a builder would try, in those units.
    pub usual: RangeInclusive<f64>,
    /// The unit to show it in, as a key would end, and its size.
    pub unit: (&'static str, f64),
}

const MILLIMETRES: (&str, f64) = ("mm", 0.001);
const DEGREES: (&str, f64) = ("deg", std::f64::consts::PI / 180.0);
const PERCENT: (&str, f64) = ("percent", 0.01);

/// A name, a unit, the usual range in that unit, and how to read it from a shape and change that shape.
type Knob<T> = (&'static str, (&'static str, f64), [f64; 2], fn(&T) -> f64, fn(&mut T, f64));

impl Design {
    /// Those of `part`. A part of any other kind has only the numbers of its file.
    pub fn tweaks(&self, part: &str) -> Result<Vec<Tweak>, Refusal> {
        tweaks_of(self, part, &Keys::of(self, part)?)
    }
}

pub(crate) fn tweaks_of(design: &Design, part: &str, keys: &Keys) -> Result<Vec<Tweak>, Refusal> {
    let member = design.member(part)?;
    let blend = |(name, value): &(String, f64)| Tweak {
        name: name.clone(),
        value: *value,
        usual: 0.0..=1.0,
        unit: PERCENT,
    };
    Ok(match member.kind {
        "wing" => read(&wing::KNOBS, &Plan::read(member, keys)),
        "fuselage" => read(&fuselage::KNOBS, &Lines::read(keys)),
        _ => member.targets().iter().map(blend).collect(),
    })
}

pub(crate) fn tweaked(design: &Design, part: &str, name: &str, value: f64) -> Result<Revision, Refusal> {
    let (member, mut writer) = (design.member(part)?, Writer::to(part));
    let unknown = || Refusal(format!("`{part}` has no tweak called `{name}`: choose another"));
    match member.kind {
        "wing" => {
            let before = Plan::read(member, &Keys::of(design, part)?);
            turned(&wing::KNOBS, &before, name, value).ok_or_else(unknown)?.write(&before, &mut writer);
        }
        "fuselage" => {
            let before = Lines::read(&Keys::of(design, part)?);
            turned(&fuselage::KNOBS, &before, name, value).ok_or_else(unknown)?.write(&before, &mut writer);
        }
        _ => {
            member.targets().iter().find(|(target, _)| target == name).ok_or_else(unknown)?;
            writer.within(&["tweaks".to_owned()]).share(name, value);
        }
    }
    Ok(writer.revision)
}

fn read<T>(knobs: &[Knob<T>], shape: &T) -> Vec<Tweak> {
    let tweak = |&(name, unit, [least, most], get, _): &Knob<T>| Tweak {
        name: name.to_owned(),
        value: get(shape),
        usual: least * unit.1..=most * unit.1,
        unit,
    };
    knobs.iter().map(tweak).collect()
}

fn turned<T: Clone>(knobs: &[Knob<T>], shape: &T, name: &str, value: f64) -> Option<T> {
    let (&(.., set), mut shape) = (knobs.iter().find(|knob| knob.0 == name)?, shape.clone());
    set(&mut shape, value);
    Some(shape)
}

/// By more than the dust of arithmetic. What is not a number differs too, and the file's reader then refuses it.
fn differs(before: f64, after: f64) -> bool {
    after.is_nan() || (before - after).abs() >= 1e-9
}
