//! The keys by which one part names another, and keeping them true.

use tipstall_airframe::{Layout, Member};

use crate::carry::tip_of;
use crate::fixing::{self, Landing};
use crate::keys::Writer;
use crate::tables::Tables;
use crate::{Design, Grip, Refusal};

/// Each names a part. A servo's `works` names one too, and then a control on it.
const NAMING_KEYS: [&str; 4] = ["on", "to", "battery", "tank"];
const LONGEST_NAME: usize = 40;

pub(crate) fn is_a_rotor(member: &Member) -> bool {
    matches!(member.kind, "propeller" | "fan")
}

/// The key, besides `on`, that a part of this kind names another by.
pub(crate) fn key_of(member: &Member) -> Option<&'static str> {
    match member.kind {
        "motor" => Some("battery"),
        "engine" => Some("tank"),
        "strut" | "wire" => Some("to"),
        "servo" => Some("works"),
        _ => None,
    }
}

/// All that `key` of the part at `index` could say.
pub(crate) fn choices(layout: &Layout, index: usize, key: &str) -> Vec<String> {
    let others = layout.members.iter().enumerate().filter(|(other, _)| *other != index);
    if key == "works" {
        let jobs = |(_, member): (usize, &Member)| -> Vec<String> {
            let servos = &member.mock(&member.placements[0]).airframe.servos;
            servos.iter().map(|servo| format!("{}{}", member.name, servo.name.to_lowercase())).collect()
        };
        return others.flat_map(jobs).collect();
    }
    let suits = |(other, member): &(usize, &Member)| match key {
        "on" if is_a_rotor(&layout.members[index]) => matches!(member.kind, "motor" | "engine"),
        "on" => !layout.hangs_from(*other, index) && !is_a_rotor(member),
        "to" => matches!(member.kind, "wing" | "fuselage" | "mesh"),
        kind => member.kind == kind,
    };
    others.filter(suits).map(|(_, member)| member.name.clone()).collect()
}

/// Writes anew each key of `part` in `tables` that names something to which `new_name` gives another name.
pub(crate) fn follow(
    tables: &Tables,
    part: &str,
    new_name: impl Fn(&str) -> Option<String>,
    writer: &mut Writer,
) {
    for key in NAMING_KEYS {
        let renamed = tables.text(part, key).and_then(|old| new_name(&old).filter(|new| *new != old));
        renamed.iter().for_each(|new| writer.text(key, Some(new)));
    }
    let works = tables.text(part, "works").unwrap_or_default();
    let mut splits = works.match_indices(' ').map(|(at, _)| works.split_at(at));
    if let Some(job) = splits.find_map(|(old, control)| Some(new_name(old)? + control)) {
        writer.text("works", Some(&job));
    }
}

pub(crate) fn renamed(design: &Design, part: &str, wanted: &str) -> Result<Design, Refusal> {
    let wanted = wanted.to_lowercase();
    let words = wanted.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join("-");
    let index = design.index_of(part)?;
    if !(1..=LONGEST_NAME).contains(&name.chars().count()) {
        return Err(Refusal(format!(
            "a part needs a name: give it from 1 to {LONGEST_NAME} letters or digits"
        )));
    } else if design.layout().find(&name).is_some_and(|other| other != index) {
        return Err(Refusal(format!("another part is called `{name}`: choose a name of its own")));
    }
    let (tables, mut writer) = (Tables::of(design.text())?, Writer::default());
    for member in &design.layout().members {
        follow(&tables, &member.name, |old| (old == part).then(|| name.clone()), writer.part(&member.name));
    }
    let mut tables =
        Tables::of(writer.revision.apply(design.document()).as_ref().map_or("", |it| it.text()))?;
    tables.rename(part, &name);
    design.with_text(&tables.to_string())
}

/// A part that is given another carrier stays where it is. A tip goes to the part that it is pinned to.
pub(crate) fn linked(design: &Design, part: &str, key: &str, other: Option<&str>) -> Result<Design, Refusal> {
    let (member, mut writer) = (design.member(part)?, Writer::to(part));
    let offered = choices(design.layout(), design.index_of(part)?, key);
    if other.map_or(key == "on", |other| !offered.iter().any(|it| it == other)) {
        return Err(Refusal(format!(
            "`{key}` of `{part}` cannot be that: name one of {}",
            offered.join(", ")
        )));
    }
    match (key, other) {
        ("on", Some(carrier)) => {
            let (point, mirror) = (member.points().swap_remove(0), member.placements.len() > 1);
            let at = member.origin() + point.at - design.member(carrier)?.origin();
            let grip = Grip { part: part.to_owned(), point: point.name };
            return fixing::reattach(
                design,
                part,
                &Landing { carrier: Some(carrier.to_owned()), at, grip, mirror },
            );
        }
        ("to", Some(holder)) => pin(member, design.member(holder)?, &mut writer),
        _ => writer.text(key, other),
    }
    tidied(design.revised(&writer.revision)?)
}

/// Mends each link whose other end has gone, and says which battery or tank is meant once there are two.
pub(crate) fn tidied(design: Design) -> Result<Design, Refusal> {
    let (layout, tables, mut writer) = (design.layout(), Tables::of(design.text())?, Writer::default());
    for (index, member) in layout.members.iter().enumerate() {
        let Some(key) = key_of(member) else { continue };
        let (named, offered) = (tables.text(&member.name, key), choices(layout, index, key));
        let is_sound = match &named {
            Some(named) if key == "to" => layout.find(named).is_some(),
            Some(named) => offered.contains(named),
            None => matches!(key, "to" | "works") || offered.len() < 2,
        };
        let writer = writer.part(&member.name);
        match key {
            _ if is_sound => {}
            "battery" | "tank" => {
                writer.text(key, offered.first().filter(|_| offered.len() > 1).map(String::as_str))
            }
            // A wire cannot go without.
            "to" if member.kind == "wire" => {
                let holders = offered.iter().filter_map(|name| design.member(name).ok());
                let others = holders.filter(|it| member.carrier != layout.find(&it.name));
                let nearest =
                    others.min_by(|a, b| gap(member, a).length().total_cmp(&gap(member, b).length()));
                nearest.into_iter().for_each(|holder| pin(member, holder, writer));
            }
            _ => writer.text(key, None),
        }
    }
    design.revised(&writer.revision)
}

fn pin(brace: &Member, holder: &Member, writer: &mut Writer) {
    writer.text("to", Some(&holder.name));
    writer.offset("tip_", tip_of(brace), tip_of(brace) - gap(brace, holder));
}

/// From `holder` to the tip of `brace`.
fn gap(brace: &Member, holder: &Member) -> glam::DVec3 {
    holder.spot(brace.origin() + tip_of(brace) - holder.origin()).beyond
}
