//! One side of a lifting surface: half a wing or tailplane, or a fin.
//!
//! It is cut into bays at every panel join and control end. A bay is one segment of the
//! structure, and holds one or more strips.

use std::f64::consts::{FRAC_PI_2, PI};

use glam::DVec3;
use tipstall_protocol::Axis;
use tipstall_store::{Table, Units};

use super::planform::{Planform, Rib};
use super::{degrees, read_servo_speed};
use crate::assembly::Site;
use crate::joint::Section;
use crate::material::Material;
use crate::mesh::Solid;
use crate::paint::Paint;
use crate::{Airfoil, Airframe, Flap, Joint, Mass, Movement, Segment, Servo, Strip};

/// Cuts closer together than this are one cut.
const NARROWEST_BAY_M: f64 = 0.004;
/// A bay is no longer than its chord, unless that would take more bays than this.
const MOST_BAYS: f64 = 5.0;
const POINTS_A_SIDE: usize = 12;
/// The accent colour covers this much of the leading edge, and the span beyond this much.
const ACCENT_CHORD: f64 = 0.16;
const ACCENT_SPAN: f64 = 0.72;

pub(crate) struct Wing {
    pub(super) material: Material,
    paint: Paint,
    airfoil: Airfoil,
    planform: Planform,
    spar: Option<Spar>,
    controls: Vec<Control>,
}

/// A tube along the quarter-chord line.
struct Spar {
    section: Section,
    kg_m: f64,
}

struct Control {
    stick: Axis,
    from_m: f64,
    to_m: f64,
    chord_share: f64,
    throw_rad: f64,
    speed_rad_s: f64,
}

impl Wing {
    pub(super) fn read(table: &mut Table<'_>) -> Self {
        let planform = Planform::read(table);
        let mut controls: Vec<Control> = Vec::new();
        for mut entry in table.list("controls", 0..=8).or(Vec::new()) {
            let control = Control::read(&mut entry, planform.span_m());
            let overlaps = |other: &Control| other.from_m < control.to_m && control.from_m < other.to_m;
            if entry.is_sound() && controls.iter().any(overlaps) {
                let remedy = "give each control its own stretch, with from_percent and to_percent";
                entry.reject("from", "this control overlaps another", remedy);
            }
            controls.push(control);
        }
        Self {
            material: Material::read_body(table),
            paint: Paint::read(table),
            airfoil: table.parsed("airfoil", Airfoil::named).required(),
            spar: table.table("spar").or(None).map(|mut spar| Spar::read(&mut spar)),
            planform,
            controls,
        }
    }

    pub(super) fn build(&self, site: &Site, airframe: &mut Airframe) {
        let mut servo_of_control = vec![None; self.controls.len()];
        let (mut parent, mut last_bay_m) = (site.parent, 0.0);
        for cut in self.cuts_m().windows(2) {
            let bay = [self.planform.rib(cut[0]), self.planform.rib(cut[1])];
            let (segment, middle_m, bay_m) =
                (airframe.segments.len(), cut[0].midpoint(cut[1]), cut[1] - cut[0]);
            let flap =
                self.controls.iter().position(|c| (c.from_m..c.to_m).contains(&middle_m)).map(|index| {
                    let Control { stick, throw_rad, speed_rad_s, chord_share, .. } = self.controls[index];
                    let servo = *servo_of_control[index].get_or_insert_with(|| {
                        airframe.servos.push(Servo { segment, stick, throw_rad, speed_rad_s });
                        airframe.servos.len() - 1
                    });
                    Flap { servo, chord_share }
                });
            // A joint stands for the beam from the middle of one bay to the middle of the next.
            let joint = parent.map(|parent| self.joint(site, &bay, parent, bay_m.midpoint(last_bay_m)));
            airframe.segments.push(self.segment(site, &bay, joint, flap));
            airframe.strips.extend(self.strips(site, &bay, segment, flap));
            (parent, last_bay_m) = (Some(segment), bay_m);
        }
    }

    /// The edges of the bays, from root to tip.
    fn cuts_m(&self) -> Vec<f64> {
        let mut needed: Vec<f64> = self.planform.joins_m().collect();
        for end_m in self.controls.iter().flat_map(|control| [control.from_m, control.to_m]) {
            if needed.iter().all(|cut_m| (cut_m - end_m).abs() >= NARROWEST_BAY_M) {
                needed.push(end_m);
            }
        }
        needed.sort_by(f64::total_cmp);
        let longest_m = self.planform.rib(0.0).chord_m.max(self.planform.span_m() / MOST_BAYS);
        let mut cuts = vec![0.0];
        for pair in needed.windows(2) {
            let count = ((pair[1] - pair[0]) / longest_m).ceil();
            cuts.extend(
                (1..=count as u32).map(|step| pair[0] + (pair[1] - pair[0]) * f64::from(step) / count),
            );
        }
        cuts
    }

    fn joint(&self, site: &Site, [inner, outer]: &[Rib; 2], parent: usize, length_m: f64) -> Joint {
        let core = Section::airfoil(&self.material, inner.chord_m, inner.chord_m * self.airfoil.thickness);
        let section = self.spar.as_ref().map_or(core, |spar| core.with(spar.section));
        let along = site.direction(outer.quarter_chord - inner.quarter_chord);
        section.joint(parent, site.point(inner.quarter_chord), along, DVec3::X, length_m)
    }

    fn segment(&self, site: &Site, bay: &[Rib; 2], joint: Option<Joint>, flap: Option<Flap>) -> Segment {
        let whole = self.solid(site, bay, 0.0, 1.0);
        let [inner, outer] = bay.map(|rib| site.point(rib.quarter_chord));
        let spar = self
            .spar
            .as_ref()
            .map(|spar| Mass::point(spar.kg_m * inner.distance(outer), inner.midpoint(outer)));
        let body = whole.mass(self.material.density_kg_m3, self.material.skin_kg_m2);
        let mut segment = site.segment(joint, [body].into_iter().chain(spar).sum());
        segment.hulls.push(whole.hull());
        segment.skins = match flap {
            None => vec![whole.skin(Movement::Fixed)],
            Some(Flap { servo, chord_share }) => {
                let hinge = 1.0 - chord_share;
                let [at, end] = bay.map(|rib| site.point(rib.point(hinge, self.airfoil.mean_line(hinge))));
                let axis = (end - at).normalize() * site.side;
                vec![
                    self.solid(site, bay, 0.0, hinge).skin(Movement::Fixed),
                    self.solid(site, bay, hinge, 1.0).skin(Movement::Hinged { servo, at, axis }),
                ]
            }
        };
        segment
    }

    /// The part of a bay between two shares of the chord.
    fn solid(&self, site: &Site, bay: &[Rib; 2], from: f64, to: f64) -> Solid {
        // Bunched toward the front, where the curve is tight.
        let bunched = |step: usize| 1.0 - libm::cos(FRAC_PI_2 * step as f64 / (POINTS_A_SIDE - 1) as f64);
        let stations = || (0..POINTS_A_SIDE).map(|step| from + (to - from) * bunched(step));
        let upper = stations().rev().map(|x| (x, self.airfoil.surfaces(x).0));
        let lower = stations().map(|x| (x, self.airfoil.surfaces(x).1));
        let mut outline: Vec<(f64, f64)> = upper.chain(lower).collect();
        outline.dedup();

        let rings = bay.map(|rib| outline.iter().map(|(x, z)| site.point(rib.point(*x, *z))).collect());
        let near_tip = bay[0].out_m.midpoint(bay[1].out_m) > ACCENT_SPAN * self.planform.span_m();
        Solid::loft(&rings, |_, point| match (point < POINTS_A_SIDE - 1, near_tip) {
            (_, true) => self.paint.accent,
            (true, _) if outline[point].0 < ACCENT_CHORD => self.paint.accent,
            (true, _) => self.paint.top,
            (false, _) => self.paint.underside,
        })
    }

    /// Strips are even in the angle whose sine is the share of the span, which bunches them
    /// toward the tip, and each is sampled at its middle angle. Even spacing overstates roll
    /// damping by about a tenth.
    fn strips(&self, site: &Site, bay: &[Rib; 2], segment: usize, flap: Option<Flap>) -> Vec<Strip> {
        let span_m = self.planform.span_m();
        let strips_a_side = if span_m > 2.5 * self.planform.rib(0.0).chord_m { 8.0 } else { 5.0 };
        let [from, to] = bay.map(|rib| libm::asin((rib.out_m / span_m).min(1.0)));
        let count = (strips_a_side * (to - from) / FRAC_PI_2).round().max(1.0);
        let rib_at = |step: f64| self.planform.rib(span_m * libm::sin(from + (to - from) * step / count));
        let strip = |step: f64| {
            let mut ends = [step, step + 1.0].map(|edge| site.point(rib_at(edge).quarter_chord));
            if site.side < 0.0 {
                ends.reverse();
            }
            let middle = rib_at(step + 0.5);
            let along = (ends[1] - ends[0]).normalize();
            let chord = site.direction(middle.forward()).reject_from_normalized(along);
            let quarter_chord = site.point(middle.quarter_chord);
            Strip {
                segment,
                surface: site.surface,
                ends,
                quarter_chord,
                three_quarter_chord: quarter_chord - DVec3::X * middle.chord_m / 2.0,
                forward: chord.normalize(),
                normal: along.cross(chord).normalize(),
                chord_m: middle.chord_m * chord.length(),
                airfoil: self.airfoil,
                flap,
            }
        };
        (0..count as u32).map(f64::from).map(strip).collect()
    }
}

impl Spar {
    fn read(table: &mut Table<'_>) -> Self {
        let material = Material::read_spar(table);
        let diameter = table.measure("diameter", Units::LENGTH, 0.001..=0.1).required();
        let wall = table.measure("wall", Units::LENGTH, 0.0001..=0.05).or(diameter);
        let bore = (diameter - 2.0 * wall).max(0.0);
        Self {
            section: Section::tube(&material, diameter, bore),
            kg_m: material.density_kg_m3 * PI * (diameter * diameter - bore * bore) / 4.0,
        }
    }
}

impl Control {
    fn read(table: &mut Table<'_>, span_m: f64) -> Self {
        let sticks = Axis::ALL.map(|axis| (axis.control_name(), axis));
        let from = table.measure("from", Units::SHARE, 0.0..=1.0).or(0.0);
        let to = table.measure("to", Units::SHARE, 0.0..=1.0).or(1.0);
        if to <= from {
            table.reject(
                "from",
                "this control ends before it starts",
                "make to_percent more than from_percent",
            );
        } else if table.is_sound() && (to - from) * span_m < 2.0 * NARROWEST_BAY_M {
            table.reject("from", "this control is too narrow", "make it at least 8 mm wide");
        }
        Self {
            stick: table.choice("stick", &sticks).required().unwrap_or(Axis::Roll),
            from_m: from * span_m,
            to_m: to * span_m,
            chord_share: table.measure("chord", Units::SHARE, 0.05..=0.9).required(),
            throw_rad: table.measure("throw", Units::ANGLE, degrees(0.0, 60.0)).required(),
            speed_rad_s: read_servo_speed(table),
        }
    }
}
