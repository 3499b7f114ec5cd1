//! Putting parts together: where each sits, what holds it, and which way its servos run.

use std::ops::Range;
use std::sync::Arc;

use glam::DVec3;

use crate::appearance::Plans;
use crate::material::Material;
use crate::overrides::Overrides;
use crate::parts::{Shaft, Shape};
use crate::{Airframe, Joint, Mass, Segment, Surface, bracing, hull, sizing, soundness, wiring};

/// One entry of an aircraft file. A mirrored one is built twice.
pub(crate) struct Part {
    pub(crate) name: String,
    /// Index of an earlier part.
    pub(crate) parent: Option<usize>,
    /// From the parent's origin, for the right-hand copy.
    pub(crate) offset: DVec3,
    pub(crate) mirror: bool,
    /// Whether it is meant to be far from everything else.
    pub(crate) floats: bool,
    /// As weighed, in place of the mass that the shape gives.
    pub(crate) mass_kg: Option<f64>,
    pub(crate) overrides: Overrides,
    pub(crate) shape: Arc<Shape>,
}

/// Where one copy of a part is being built.
pub(crate) struct Site {
    /// Index of its part.
    pub(crate) entry: usize,
    pub(crate) name: String,
    /// "right " or "left " for one of a pair, and otherwise empty.
    pub(crate) hand: &'static str,
    /// Its own, which are none until it has been built.
    pub(crate) segments: Range<usize>,
    pub(crate) origin: DVec3,
    /// -1 for a mirrored copy, and otherwise 1.
    pub(crate) side: f64,
    /// The segments of the part that carries it, and the one among them that it is fixed to.
    pub(crate) carrier: Range<usize>,
    pub(crate) parent: Option<usize>,
    pub(crate) parent_material: Material,
    /// The motor or engine that carries it, if that is what does.
    pub(crate) shaft: Option<Shaft>,
    /// Whether it is only to be drawn and weighed, and so may go without hulls that are slow to make.
    pub(crate) is_mock: bool,
}

/// What is wrong with a part, to be reported at one of its keys.
pub(crate) struct Fault {
    pub(crate) entry: usize,
    pub(crate) key: &'static str,
    pub(crate) cause: String,
    pub(crate) remedy: String,
}

impl Site {
    /// For a part on its own, with its origin at the datum.
    pub(crate) fn alone(side: f64, shaft: Option<Shaft>) -> Self {
        Self {
            entry: 0,
            name: String::new(),
            hand: "",
            segments: 0..0,
            origin: DVec3::ZERO,
            side,
            carrier: 0..0,
            parent: None,
            parent_material: Material::FOAM,
            shaft,
            is_mock: true,
        }
    }

    /// A direction of the right-hand copy, on this one.
    pub(crate) fn direction(&self, direction: DVec3) -> DVec3 {
        direction * DVec3::new(1.0, self.side, 1.0)
    }

    /// A point measured from the right-hand copy's origin, on this one.
    pub(crate) fn point(&self, point: DVec3) -> DVec3 {
        self.origin + self.direction(point)
    }

    /// A segment of this part, as yet with nothing to hit or drag.
    pub(crate) fn segment(&self, joint: Option<Joint>, mass: Mass, surface: Surface) -> Segment {
        let (hulls, bluffs, barrels) = Default::default();
        Segment {
            name: self.name.clone(),
            entry: self.entry,
            part: self.segments.start,
            joint,
            joint_name: format!("{} mount", self.name),
            is_hinged: false,
            mass,
            hulls,
            surface,
            bluffs,
            barrels,
        }
    }

    pub(crate) fn fault(&self, key: &'static str, cause: String, remedy: impl Into<String>) -> Fault {
        Fault { entry: self.entry, key, cause, remedy: remedy.into() }
    }
}

impl Airframe {
    /// With nothing built yet.
    pub(crate) fn bare(name: String, text: String) -> Self {
        let (segments, braces, strips, servos, wheels, drives, batteries, tanks, plans, loom) =
            Default::default();
        Self { name, text, segments, braces, strips, servos, wheels, drives, batteries, tanks, plans, loom }
    }

    /// Which of the segments `among` has its shape nearest to `point`, and how far off that is.
    /// A control surface carries nothing, so it is passed over.
    pub(crate) fn nearest_segment(&self, among: Range<usize>, point: DVec3) -> Option<(usize, f64)> {
        let gap_m = |Segment { hulls, mass, .. }: &Segment| {
            let gaps_m = hulls.iter().map(|corners| hull::gap_m(corners, &[point]));
            gaps_m.fold(mass.centre.distance(point), f64::min)
        };
        let fixed = among.filter(|index| !self.segments[*index].is_hinged);
        // In whole micrometres, so that rounding cannot make the two sides choose differently.
        fixed.map(|index| (index, gap_m(&self.segments[index]))).min_by_key(|it| (it.1 * 1e6).round() as u64)
    }

    /// Whether `segment` is `ancestor`, or is carried by it.
    pub(crate) fn hangs_from(&self, segment: usize, ancestor: usize) -> bool {
        let parent = |index: &usize| Some(self.segments[*index].joint.as_ref()?.parent);
        std::iter::successors(Some(segment), parent).any(|index| index == ancestor)
    }
}

/// The aircraft, and the faults that refuse it: at most one for each part.
pub(crate) fn assemble(name: String, text: String, parts: Vec<Part>) -> (Airframe, Vec<Fault>) {
    let mut airframe = Airframe::bare(name, text);
    let copies = build_all(&parts, &mut airframe);
    wiring::feed_drives(&mut airframe, &parts);
    crate::servo::sense(&mut airframe);
    crate::socket::plug_in(&mut airframe.servos);

    sizing::size_hinges(&mut airframe);
    for site in &copies {
        let part = &parts[site.entry];
        if matches!(&*part.shape, Shape::Fuselage(fuselage) if !fuselage.has_spar()) {
            site.segments.clone().skip(1).for_each(|end| sizing::reinforce(&mut airframe, end));
        }
        part.overrides.apply(&mut airframe.segments[site.segments.clone()]);
    }

    let mut faults = soundness::find_floating(&airframe, &parts, &copies);
    faults.extend(soundness::find_massless(&airframe, &parts, &copies));
    faults.extend(bracing::pin_tips(&mut airframe, &parts, &copies));
    faults.extend(wiring::fit_servos(&mut airframe, &parts, &copies));
    faults.sort_by_key(|fault| fault.entry);
    faults.dedup_by_key(|fault| fault.entry);
    airframe.plans = Arc::new(Plans { parts, copies });
    (airframe, faults)
}

fn build_all(parts: &[Part], airframe: &mut Airframe) -> Vec<Site> {
    let mut copies: Vec<Site> = Vec::new();
    for (entry, part) in parts.iter().enumerate() {
        let carriers: Vec<Option<usize>> = match part.parent {
            Some(parent) => (0..copies.len()).filter(|it| copies[*it].entry == parent).map(Some).collect(),
            None => vec![None],
        };
        // What is fixed to a pair is a pair already.
        let sides: &[f64] = if part.mirror && carriers.len() == 1 { &[1.0, -1.0] } else { &[1.0] };
        let paired = carriers.len() * sides.len() > 1;
        for (carrier, side) in carriers.iter().flat_map(|c| sides.iter().map(move |side| (c, *side))) {
            let mut site = site_for(parts, entry, carrier.map(|it| &copies[it]), side, airframe);
            if paired {
                site.hand = if site.side > 0.0 { "right " } else { "left " };
                site.name.insert_str(0, site.hand);
            }
            build(part, &mut site, airframe);
            copies.push(site);
        }
    }
    copies
}

fn site_for(parts: &[Part], entry: usize, carrier: Option<&Site>, side: f64, airframe: &Airframe) -> Site {
    let part = &parts[entry];
    let parent_shape = part.parent.map(|parent| &*parts[parent].shape);
    let side = side * carrier.map_or(1.0, |carrier| carrier.side);
    let origin =
        carrier.map_or(DVec3::ZERO, |carrier| carrier.origin) + part.offset * DVec3::new(1.0, side, 1.0);
    let mut site = Site {
        entry,
        name: part.name.clone(),
        hand: "",
        segments: airframe.segments.len()..airframe.segments.len(),
        origin,
        side,
        carrier: carrier.map_or(0..0, |carrier| carrier.segments.clone()),
        parent: None,
        parent_material: parent_shape.and_then(Shape::material).unwrap_or(Material::FOAM),
        shaft: carrier.and_then(|carrier| carrier.shaft),
        is_mock: false,
    };
    // A hidden mass stands for weight all over the aircraft, which a thin boom should not bear alone.
    site.parent = if part.shape.is_hidden() && matches!(parent_shape, Some(Shape::Fuselage(_))) {
        Some(site.carrier.start)
    } else {
        airframe.nearest_segment(site.carrier.clone(), site.point(part.shape.seat())).map(|it| it.0)
    };
    site
}

fn build(part: &Part, site: &mut Site, airframe: &mut Airframe) {
    site.shaft = part.shape.build(site, airframe);
    site.segments.end = airframe.segments.len();
    if let Some(weighed_kg) = part.mass_kg {
        let segments = &mut airframe.segments[site.segments.clone()];
        let factor = weighed_kg / segments.iter().map(|segment| segment.mass.kg).sum::<f64>();
        segments.iter_mut().for_each(|segment| segment.mass = segment.mass.scaled(factor));
    }
}
