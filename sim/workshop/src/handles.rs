//! The points of a part that can be dragged.

use glam::DVec3;
use tipstall_airframe::{Member, Slice};
use tipstall_store::{Revision, Units};

use crate::keys::{Keys, WAYS, Writer};
use crate::morph::{Lines, Plan, Pull, Side};
use crate::{Design, Refusal};

/// How much of a part a handle changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reach {
    /// Its own point, and the rest stays.
    #[default]
    Direct,
    /// The whole part, in proportion.
    Relative,
}

/// It slides along one line. It is measured from its part's origin, on the right-hand copy.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Handle {
    /// Such as "tip trailing edge". No two of a part's are the same.
    pub name: String,
    /// Where it is.
    pub at: DVec3,
    /// The way that it is pulled, of unit length.
    pub axis: DVec3,
    work: Work,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Work {
    Rib(usize, Pull),
    Station(usize, Side),
    /// The size that has this stem, which grows about its middle.
    Size(&'static str),
    /// The far end of a leg or strut, whose keys have this prefix.
    End(&'static str),
    /// All of it, by a figure that goes as its size to some power.
    Bulk,
}

impl Handle {
    /// Those of `member`.
    pub fn all_of(member: &Member) -> Vec<Self> {
        let slices = member.slices();
        let whole = &slices[0];
        let on = |way: DVec3, name: &str, work| Self::on(whole, way, way, name.to_owned(), work);
        let size = |(stem, way): (&'static str, DVec3)| on(way, stem, Work::Size(stem));
        let end = |prefix| WAYS.map(|(name, way)| on(way, name, Work::End(prefix))).into();
        match member.kind {
            "wing" => {
                slices.iter().enumerate().flat_map(|(index, rib)| of_rib(index, slices.len(), rib)).collect()
            }
            "fuselage" => slices
                .iter()
                .enumerate()
                .flat_map(|(index, it)| of_station(index, slices.len(), it))
                .collect(),
            "battery" | "ballast" | "servo" => {
                [("length", DVec3::X), ("width", DVec3::Y), ("height", DVec3::NEG_Z)].map(size).into()
            }
            "motor" => [("length", DVec3::X), ("diameter", DVec3::NEG_Z)].map(size).into(),
            "propeller" | "fan" => vec![size(("diameter", DVec3::NEG_Z))],
            "wheel" => end("hub_"),
            "strut" | "wire" => end("tip_"),
            _ => vec![on(DVec3::X, "size", Work::Bulk)],
        }
    }

    fn on(slice: &Slice, shares: DVec3, way: DVec3, name: String, work: Work) -> Self {
        Self { name, at: slice.toward(shares), axis: slice.axes * way, work }
    }
}

fn of_rib(index: usize, count: usize, rib: &Slice) -> impl Iterator<Item = Handle> {
    let place = match index {
        0 => "root".to_owned(),
        _ if index + 1 == count => "tip".to_owned(),
        _ => format!("join {index}"),
    };
    let all = [
        ("trailing edge", Pull::TrailingEdge, DVec3::NEG_X, DVec3::NEG_X),
        ("thickness", Pull::Thickness, DVec3::new(0.4, 0.0, -1.0), DVec3::NEG_Z),
        ("leading edge", Pull::LeadingEdge, DVec3::X, DVec3::X),
        ("span", Pull::Span, DVec3::ZERO, DVec3::Y),
        ("rise", Pull::Rise, DVec3::new(-0.5, 0.0, 0.0), DVec3::NEG_Z),
    ];
    // The root's leading edge is the wing's origin, which is moved with the whole of it.
    let own = all.into_iter().take(if index == 0 { 2 } else { all.len() });
    own.map(move |(name, pull, shares, way)| {
        Handle::on(rib, shares, way, format!("{place} {name}"), Work::Rib(index, pull))
    })
}

fn of_station(index: usize, count: usize, station: &Slice) -> impl Iterator<Item = Handle> {
    let round = [
        ("top", Side::Top, DVec3::NEG_Z),
        ("bottom", Side::Bottom, DVec3::Z),
        ("width", Side::Right, DVec3::Y),
    ];
    let round = round.map(|(name, side, way)| (format!("station {} {name}", index + 1), side, way));
    let nose = (index == 0).then(|| ("nose".to_owned(), Side::Front, DVec3::X));
    let tail = (index + 1 == count).then(|| ("tail".to_owned(), Side::Back, DVec3::NEG_X));
    let all = round.into_iter().chain(nose).chain(tail);
    all.map(move |(name, side, way)| Handle::on(station, way, way, name, Work::Station(index, side)))
}

pub(crate) fn dragged(
    design: &Design,
    part: &str,
    name: &str,
    by_m: f64,
    reach: Reach,
) -> Result<Revision, Refusal> {
    let (member, keys, mut writer) = (design.member(part)?, Keys::of(design, part)?, Writer::to(part));
    let handles = Handle::all_of(member);
    let handle = handles.iter().find(|handle| handle.name == name);
    let handle =
        handle.ok_or_else(|| Refusal(format!("`{part}` has no handle called `{name}`: choose another")))?;
    match handle.work {
        Work::Rib(index, pull) => {
            let before = Plan::read(member, &keys);
            let mut after = before.clone();
            after.pull(index, pull, by_m, reach);
            after.write(&before, &mut writer);
        }
        Work::Station(index, side) => {
            let before = Lines::read(&keys);
            let mut after = before.clone();
            after.pull(index, side, by_m, reach);
            after.write(&before, &mut writer);
        }
        Work::Size(own) => {
            let factor = 1.0 + 2.0 * by_m / keys.si(&[], own);
            for handle in &handles {
                if let Work::Size(stem) = handle.work
                    && (stem == own || reach == Reach::Relative)
                {
                    writer.length(stem, keys.si(&[], stem) * factor);
                }
            }
        }
        Work::End(prefix) => {
            let before = keys.offset(prefix);
            let (moved, reach_m) = (before + handle.axis * by_m, before.dot(handle.axis));
            let is_scaled = reach == Reach::Relative && reach_m != 0.0;
            writer.offset(prefix, before, if is_scaled { before * (1.0 + by_m / reach_m) } else { moved });
        }
        Work::Bulk => {
            let factor = 1.0 + by_m / member.slices()[0].half_m.x.max(0.005);
            let (stem, units, growth) = match member.kind {
                "engine" => ("displacement", Units::DISPLACEMENT, factor * factor * factor),
                "tank" => ("capacity", Units::FUEL, factor * factor * factor),
                _ => ("scale", Units::SHARE, factor),
            };
            writer.measure(stem, units, keys.si(&[], stem) * growth, keys.si(&[], stem) / 200.0);
        }
    }
    Ok(writer.revision)
}
