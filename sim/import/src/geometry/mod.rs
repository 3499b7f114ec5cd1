//! From AVL's surfaces, which run any way, to wings that run from a root and come in pairs.

mod panel;
mod roots;
mod surface;

pub(crate) use panel::{Gain, NEAR_M, Panel, Rib};

use crate::ImportError;
use crate::avl::Model;
use crate::draft::{Names, slug, words};

/// An aircraft file's limits for one wing.
const MOST_PANELS: usize = 40;
const SHARPEST_FOLD_DEG: f64 = 134.9;

/// Every lifting surface. Each comes after the one that carries it.
pub(crate) struct Layout {
    pub(crate) wings: Vec<Wing>,
}

/// One `wing` part.
#[derive(Clone)]
pub(crate) struct Wing {
    pub(crate) name: String,
    /// From the root out. There is at least one.
    pub(crate) panels: Vec<Panel>,
    pub(crate) mirrored: bool,
    /// The name of the wing that carries it.
    pub(crate) on: Option<String>,
}

impl Layout {
    pub(crate) fn of(model: &Model, warnings: &mut Vec<String>) -> Result<Self, ImportError> {
        let mut surfaces = Vec::new();
        for surface in &model.surfaces {
            surfaces.extend(surface::copies(surface, model.symmetric, warnings)?);
        }
        refuse_coincident(&surfaces)?;
        let all: Vec<&Wing> = surfaces.iter().collect();
        let halves = surfaces.iter().flat_map(|surface| roots::split(surface, &all, model.reference_point.z));
        let mut wings = merged(halves.flat_map(Wing::smooth_pieces).collect(), Wing::paired_with);
        wings = merged(wings, Wing::joined_to);
        let mut names = Names::of_parts();
        for wing in &mut wings {
            wing.name = names.unique(&slug(&wing.name, "surface"));
        }
        Ok(Self { wings: in_order_carried(wings) })
    }

    /// The wing of most area, as seen from above.
    pub(crate) fn main_wing(&self) -> &Wing {
        let wings = self.wings.iter().rev();
        wings.max_by(|a, b| a.plan_area_m2().total_cmp(&b.plan_area_m2())).unwrap_or(&self.wings[0])
    }

    /// Whether `wing` is there to lift, as either of a biplane's or an outer panel is, and is not a tail.
    pub(crate) fn is_lifting(&self, wing: &Wing) -> bool {
        let main = self.main_wing();
        let is_abreast = (wing.root().point(0.25).x - main.root().point(0.25).x).abs() < main.root().chord_m;
        let is_carried = wing.on.as_ref() == Some(&main.name);
        !wing.is_upright() && (is_abreast || is_carried || wing.plan_area_m2() > 0.6 * main.plan_area_m2())
    }

    pub(crate) fn wing_area_m2(&self) -> f64 {
        let lifting = self.wings.iter().filter(|wing| self.is_lifting(wing));
        lifting.map(Wing::area_m2).sum::<f64>().max(self.main_wing().area_m2())
    }

    pub(crate) fn ribs(&self) -> impl Iterator<Item = &Rib> {
        self.wings.iter().flat_map(|wing| &wing.panels).flat_map(|panel| &panel.ribs)
    }
}

impl Wing {
    fn new(name: &str, panels: Vec<Panel>) -> Self {
        Self { name: name.to_owned(), panels, mirrored: false, on: None }
    }

    pub(crate) fn root(&self) -> &Rib {
        &self.panels[0].ribs[0]
    }

    pub(crate) fn tip(&self) -> &Rib {
        &self.panels[self.panels.len() - 1].ribs[1]
    }

    /// Of one side, along its panels.
    pub(crate) fn span_m(&self) -> f64 {
        self.panels.iter().map(Panel::span_m).sum()
    }

    /// Of both sides, if it has two.
    pub(crate) fn area_m2(&self) -> f64 {
        self.panels.iter().map(Panel::area_m2).sum::<f64>() * if self.mirrored { 2.0 } else { 1.0 }
    }

    /// Whether it is within about 25 degrees of vertical.
    pub(crate) fn is_upright(&self) -> bool {
        self.plan_area_m2() < 0.42 * self.area_m2()
    }

    fn plan_area_m2(&self) -> f64 {
        let width_m: f64 = self.panels.iter().map(|panel| panel.run().x.abs()).sum();
        self.area_m2() * width_m / self.span_m()
    }

    /// Itself, cut wherever its outline, twist or section steps.
    fn smooth_pieces(self) -> Vec<Self> {
        let smooth = self.panels.chunk_by(|inner, outer| inner.ribs[1].matches(&outer.ribs[0]));
        smooth
            .flat_map(|run| run.chunks(MOST_PANELS))
            .map(|run| Self::new(&self.name, run.to_vec()))
            .collect()
    }

    /// The two as one mirrored wing, if `left` is this one's image.
    fn paired_with(&self, left: &Self) -> Option<Self> {
        let is_right = self.root().leading_edge.y + self.tip().leading_edge.y > NEAR_M;
        if !is_right || self.mirrored || left.mirrored || self.panels.len() != left.panels.len() {
            return None;
        }
        let mut pair = Self { mirrored: true, ..self.clone() };
        for (panel, image) in pair.panels.iter_mut().zip(&left.panels) {
            let image = image.clone().mirrored(0.0);
            let hinges = |panel: &Panel| {
                panel.flap.as_ref().map(|flap| flap.chord_shares.map(|it| (it * 1e3).round()))
            };
            let same_ribs = (0..2).all(|end| panel.ribs[end].matches(&image.ribs[end]));
            if !same_ribs || !panel.lies_like(&image) || hinges(panel) != hinges(&image) {
                return None;
            }
            if let (Some(flap), Some(other)) = (&mut panel.flap, image.flap) {
                flap.gains.extend(other.gains.into_iter().map(|gain| Gain { left: true, ..gain }));
            }
        }
        pair.name = shared_name(&self.name, &left.name);
        Some(pair)
    }

    /// The two as one wing, if `outer` carries smoothly on from this one's tip.
    fn joined_to(&self, outer: &Self) -> Option<Self> {
        let fold = self.panels.last()?.run().angle_to(outer.panels[0].run());
        let fits = self.tip().matches(outer.root())
            && self.mirrored == outer.mirrored
            && fold.abs() < SHARPEST_FOLD_DEG.to_radians()
            && self.panels.len() + outer.panels.len() <= MOST_PANELS
            && self.panels.iter().all(|inner| outer.panels.iter().all(|outer| inner.lies_like(outer)));
        let (name, panels) = (shared_name(&self.name, &outer.name), [&self.panels, &outer.panels]);
        fits.then(|| Self { name, panels: panels.into_iter().flatten().cloned().collect(), ..self.clone() })
    }

    /// Whether the root of `other` is on this wing, and not merely beside this one's root.
    fn carries(&self, other: &Self) -> bool {
        let apart = (other.root().leading_edge - self.root().leading_edge).with_x(0.0).length();
        // A part on a mirrored one is mirrored with it.
        (other.mirrored || !self.mirrored)
            && apart > 0.15 * self.span_m()
            && self.panels.iter().any(|panel| panel.is_met_by(other.root()))
    }
}

/// Replaces two wings with what `merge` makes of them, for as long as it makes anything.
fn merged(mut wings: Vec<Wing>, merge: fn(&Wing, &Wing) -> Option<Wing>) -> Vec<Wing> {
    loop {
        let pairs = (0..wings.len()).flat_map(|a| (0..wings.len()).map(move |b| (a, b)));
        let found =
            pairs.filter(|(a, b)| a != b).find_map(|(a, b)| Some((a, b, merge(&wings[a], &wings[b])?)));
        let Some((a, b, both)) = found else { return wings };
        wings[a.min(b)] = both;
        wings.remove(a.max(b));
    }
}

fn in_order_carried(mut waiting: Vec<Wing>) -> Vec<Wing> {
    let mut placed: Vec<Wing> = Vec::new();
    while !waiting.is_empty() {
        let is_ready = |wing: &Wing| !waiting.iter().any(|other| other.carries(wing));
        let mut wing = waiting.remove(waiting.iter().position(is_ready).unwrap_or(0));
        wing.on = placed.iter().find(|other| other.carries(&wing)).map(|other| other.name.clone());
        placed.push(wing);
    }
    placed
}

/// "wing" for "Inner Wing" and "Outer Wing", or for `WingR` and `WingL`.
fn shared_name(first: &str, second: &str) -> String {
    let shared: Vec<String> = words(first).filter(|word| words(second).any(|other| other == *word)).collect();
    if first == second || shared.is_empty() { first.to_owned() } else { shared.join(" ") }
}

/// Two panels in one place have no one solution.
fn refuse_coincident(surfaces: &[Wing]) -> Result<(), ImportError> {
    for (index, first) in surfaces.iter().enumerate() {
        let lies_on = |a: &Panel, b: &Panel| {
            let middle = a.ribs[0].point(0.25).midpoint(a.ribs[1].point(0.25));
            let [from, to] = b.ribs.each_ref().map(|rib| rib.point(0.25));
            let share = (middle - from).dot(to - from) / from.distance_squared(to);
            let is_parallel = a.run().normalize().perp_dot(b.run().normalize()).abs() < 0.01;
            is_parallel && (0.0..=1.0).contains(&share) && from.lerp(to, share).distance(middle) < NEAR_M
        };
        let overlaps =
            |other: &&Wing| first.panels.iter().any(|a| other.panels.iter().any(|b| lies_on(a, b)));
        if let Some(second) = surfaces[index + 1..].iter().find(overlaps) {
            let (first, second) = (&first.name, &second.name);
            let fault =
                format!("SURFACE `{first}` lies on `{second}`: remove one, or a YDUPLICATE that makes it");
            return Err(ImportError::Refused(fault));
        }
    }
    Ok(())
}
