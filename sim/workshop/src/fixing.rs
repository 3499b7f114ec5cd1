//! Fixing parts to one another.

use glam::DVec3;
use tipstall_airframe::Layout;
use tipstall_store::Document;

use crate::assembly::Assembly;
use crate::keys::Writer;
use crate::tables::Tables;
use crate::{Design, Refusal, links};

/// A mirrored pair needs something on the centre line to be fixed to.
const JOINER: &str =
    "[parts.joiner]\nkind = \"ballast\"\nlength_mm = 60\nwidth_mm = 30\nheight_mm = 8\nmass_g = 5\n";
const JOINER_NAME: &str = "joiner";

/// Which part of an assembly is held, and by which of its points.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grip {
    /// As the assembly calls it.
    pub part: String,
    /// The name of one of its points.
    pub point: String,
}

/// Where an assembly is to go.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Landing {
    /// The part that is to carry it. There is none on an empty bench.
    pub(crate) carrier: Option<String>,
    /// From that part's origin, on its right-hand copy.
    pub(crate) at: DVec3,
    /// What goes there.
    pub(crate) grip: Grip,
    /// Whether it gets a mirrored copy.
    pub(crate) mirror: bool,
}

pub(crate) fn add(design: &Design, assembly: &Assembly, landing: &Landing) -> Result<Design, Refusal> {
    let is_empty = design.layout().members.is_empty();
    if is_empty && landing.mirror {
        let joined = design.with_text(&format!("{}\n{JOINER}", design.text()))?;
        return add(&joined, assembly, &Landing { carrier: Some(JOINER_NAME.to_owned()), ..landing.clone() });
    }
    let names = assembly.names_in(design.layout());
    let new_name = |old: &str| names.iter().find(|(it, _)| it == old).map(|(_, new)| new.clone());
    let (mut tables, mut writer) = (Tables::of(design.text())?, Writer::default());
    tables.take_in(&assembly.tables, &names);
    for (old, new) in &names {
        links::follow(&assembly.tables, old, new_name, writer.part(new));
    }
    let top = names.first().map(|(_, new)| new.as_str()).unwrap_or_default();
    writer.part(top).text("on", landing.carrier.as_deref());
    let text = writer.revision.apply(&Document::new("", &tables.to_string())).map(|it| it.text().to_owned());

    let grip = Grip { part: new_name(&landing.grip.part).unwrap_or_default(), ..landing.grip.clone() };
    let placed =
        reattach(&design.with_text(&text.unwrap_or_default())?, top, &Landing { grip, ..landing.clone() })?;
    placed.rebuilt(|tables| {
        names.iter().for_each(|(_, new)| tables.lead_with_its_place(new));
        Ok(())
    })
}

/// The part that is held becomes the one that carries the rest.
pub(crate) fn reattach(design: &Design, part: &str, landing: &Landing) -> Result<Design, Refusal> {
    let (layout, top, held) = (design.layout(), design.index_of(part)?, design.index_of(&landing.grip.part)?);
    let carrier = landing.carrier.as_deref().map(|name| design.index_of(name)).transpose()?;
    if carrier.is_some_and(|carrier| layout.hangs_from(carrier, top)) {
        return Err(Refusal(format!("`{part}` cannot be fixed to what it carries: choose another part")));
    }
    let point = layout.members[held].points().into_iter().find(|point| point.name == landing.grip.point);
    let Some(point) = point.filter(|_| can_be_held_by(layout, top, held)) else {
        return Err(Refusal(format!("`{part}` cannot be held there: choose another of its points")));
    };

    let mut carriers: Vec<Option<usize>> = layout.members.iter().map(|member| member.carrier).collect();
    // A twisted root is a hair out of square, which must not part a pair of wings that meet.
    let is_central = landing.at.y == 0.0 && point.name.starts_with("root");
    let from_origin = if is_central { point.at.with_y(0.0) } else { point.at };
    let (mut next_carrier, mut offset, mut writer) = (carrier, landing.at - from_origin, Writer::default());
    for index in layout.line_of(held).take_while(|index| layout.hangs_from(*index, top)) {
        let (member, is_mirrored) = (&layout.members[index], index == held && landing.mirror);
        if carriers[index] != next_carrier {
            writer.part(&member.name).text("on", next_carrier.map(|it| layout.members[it].name.as_str()));
        }
        if member.mirror != is_mirrored {
            writer.part(&member.name).flag("mirror", is_mirrored);
        }
        writer.part(&member.name).offset("", member.offset, offset);
        carriers[index] = next_carrier.replace(index);
        offset = -member.offset;
    }
    let revised = writer.revision.apply(design.document()).unwrap_or_else(|| design.document().clone());
    let mut tables = Tables::of(revised.text())?;
    let order = carriers_first(&carriers);
    tables.keep_only(&order.iter().map(|index| layout.members[*index].name.as_str()).collect::<Vec<_>>());
    design.with_text(&tables.to_string())
}

/// Whether `held` could carry all that `top` does. One of a pair cannot, and a rotor must stay on its shaft.
pub(crate) fn can_be_held_by(layout: &Layout, top: usize, held: usize) -> bool {
    let mut between =
        layout.line_of(held).take_while(|index| *index != top).map(|index| &layout.members[index]);
    layout.hangs_from(held, top) && between.all(|it| !it.mirror && !links::is_a_rotor(it))
}

/// Every index, each after that of its carrier, and otherwise in order.
fn carriers_first(carriers: &[Option<usize>]) -> Vec<usize> {
    let mut order = Vec::new();
    let is_ready = |order: &[usize], index: usize| {
        !order.contains(&index) && carriers[index].is_none_or(|carrier| order.contains(&carrier))
    };
    let mut from = 0;
    while let Some(next) = (from..carriers.len()).find(|index| is_ready(&order, *index)) {
        order.push(next);
        from = (from..carriers.len()).find(|index| !order.contains(index)).unwrap_or(carriers.len());
    }
    order
}
