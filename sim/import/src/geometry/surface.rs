//! A SURFACE as panels: checked, mended where its exporter is known to err, and mirrored.

use glam::Vec3Swizzles;

use super::panel::{Flap, Gain, NEAR_M, Panel, Rib};
use super::{SHARPEST_FOLD_DEG, Wing};
use crate::ImportError;
use crate::avl::{Hinge, Section, Surface};
use crate::draft::words;

/// Stands for a point.
const LEAST_CHORD_M: f64 = 0.0005;
const MOST_INCIDENCE_DEG: f64 = 45.0;
/// The tangent of 88.9 degrees. An edge that is swept more is a step in the outline.
const MOST_SWEEP: f64 = 52.0;

/// The surface, and its mirror image if it has one. `symmetric` gives it one in y = 0.
pub(super) fn copies(
    surface: &Surface,
    symmetric: bool,
    warnings: &mut Vec<String>,
) -> Result<Vec<Wing>, ImportError> {
    let blame = |fault: &str| format!("{}: SURFACE `{}` {fault}", surface.place, surface.name);
    let mut notes = Vec::new();
    let mut mended = surface.clone();
    stand_up_fin(&mut mended, symmetric, &mut notes);
    span_lone_hinges(&mut mended.sections, &mut notes);

    let original = panels(&mended.sections, |_| 1.0, &mut notes);
    check(&mended.sections, &original).map_err(|fault| ImportError::Refused(blame(&fault)))?;
    let is_shaped =
        |panel: &Panel| panel.is_cambered() || panel.ribs.iter().any(|rib| rib.incidence_rad != 0.0);
    if original.iter().all(|panel| panel.run().x < -panel.run().y.abs()) && original.iter().any(is_shaped) {
        notes.push(
            "runs from right to left, which turns its camber and incidence over, here as in AVL".to_owned(),
        );
    }
    let mut copies = vec![original];
    if let Some(plane) = mended.mirror_at.or(symmetric.then_some(0.0)) {
        let reaches =
            |side: f64| mended.sections.iter().any(|it| (it.leading_edge.y - plane) * side > NEAR_M);
        match [-1.0, 1.0].map(reaches) {
            [true, true] => {
                let fault = "crosses the plane that it is mirrored in: give one half, or do not mirror it";
                return Err(ImportError::Refused(blame(fault)));
            }
            [false, false] if symmetric => {}
            [false, false] => {
                notes.push("lies in the plane of its YDUPLICATE, so it is not copied".to_owned())
            }
            _ => {
                let image = panels(&mended.sections, |hinge| hinge.mirror_sign, &mut Vec::new());
                copies.push(image.into_iter().map(|panel| panel.mirrored(plane)).collect());
            }
        }
    }
    notes.dedup();
    warnings.extend(notes.iter().map(|note| blame(note)));
    Ok(copies.into_iter().map(|panels| Wing::new(&surface.name, panels)).collect())
}

/// XFLR5 has exported fins with their height in the y column.
fn stand_up_fin(surface: &mut Surface, symmetric: bool, notes: &mut Vec<String>) {
    let [first, .., last] = &surface.sections[..] else { return };
    let (root, tip) = (first.leading_edge, last.leading_edge);
    let is_fin = words(&surface.name).any(|word| ["fin", "rudder", "vertical"].contains(&word.as_str()));
    let is_flat = surface.sections.iter().all(|section| section.leading_edge.z == root.z);
    if is_fin && is_flat && root.y == 0.0 && tip.y > 0.0 && surface.mirror_at.is_none() && !symmetric {
        for section in &mut surface.sections {
            section.leading_edge = section.leading_edge.with_y(0.0).with_z(root.z + section.leading_edge.y);
        }
        notes.push(
            "is a fin that lies flat on one side: it is stood upright, which AVL would not do".to_owned(),
        );
    }
}

/// AVL moves a panel only if the sections at both its ends declare the control. Some exporters
/// declare it at the first alone.
fn span_lone_hinges(sections: &mut [Section], notes: &mut Vec<String>) {
    let declared: Vec<(usize, Hinge)> = (sections.iter().enumerate())
        .flat_map(|(index, section)| section.hinges.iter().map(move |hinge| (index, hinge.clone())))
        .collect();
    for (index, hinge) in &declared {
        let is_alone = declared.iter().filter(|(_, other)| other.control == hinge.control).count() == 1;
        let neighbour = if index + 1 < sections.len() { Some(index + 1) } else { index.checked_sub(1) };
        if let Some(neighbour) = neighbour.filter(|_| is_alone) {
            sections[neighbour].hinges.push(hinge.clone());
            notes.push(format!(
                "declares `{}` on one section, where AVL would give it no span: it runs to section {}",
                hinge.control,
                neighbour + 1
            ));
        }
    }
}

fn check(sections: &[Section], panels: &[Panel]) -> Result<(), String> {
    let number = |is_wrong: fn(&Section) -> bool| sections.iter().position(is_wrong).map(|index| index + 1);
    if sections.len() < 2 {
        return Err("has fewer than two sections: give it a root and a tip".to_owned());
    }
    if let Some(number) = number(|section| section.chord < 0.0) {
        return Err(format!("has a negative chord at section {number}: check that and its SCALE"));
    }
    if let Some(number) = number(|section| section.incidence_rad.abs() > MOST_INCIDENCE_DEG.to_radians()) {
        return Err(format!(
            "has too much incidence at section {number}: use up to {MOST_INCIDENCE_DEG} degrees"
        ));
    }
    if panels.is_empty() {
        return Err(
            "has no area: give its sections a chord, and set them over 1 mm apart in y or z".to_owned()
        );
    }
    if panels.array_windows().any(|[a, b]| a.run().angle_to(b.run()).abs() > SHARPEST_FOLD_DEG.to_radians()) {
        return Err("folds back on itself: list its sections in order from one end to the other".to_owned());
    }
    Ok(())
}

/// Those that have area. `sign` multiplies each hinge's gain.
fn panels(sections: &[Section], sign: fn(&Hinge) -> f64, notes: &mut Vec<String>) -> Vec<Panel> {
    let mut panels = Vec::new();
    for ends in sections.array_windows::<2>() {
        let step = ends[1].leading_edge - ends[0].leading_edge;
        let has_span = step.yz().length() >= NEAR_M.max(step.x.abs() / MOST_SWEEP);
        if has_span && ends.iter().any(|section| section.chord > LEAST_CHORD_M) {
            let ribs = ends.each_ref().map(|section| Rib {
                leading_edge: section.leading_edge,
                chord_m: section.chord.max(LEAST_CHORD_M),
                incidence_rad: section.incidence_rad,
                shape: section.shape.clone(),
            });
            panels.push(Panel { flap: flap(ends, &ribs, sign, notes), ribs, inverted: false });
        }
    }
    panels
}

fn flap(
    ends: &[Section; 2],
    ribs: &[Rib; 2],
    sign: fn(&Hinge) -> f64,
    notes: &mut Vec<String>,
) -> Option<Flap> {
    let span = (ribs[1].leading_edge - ribs[0].leading_edge).with_x(0.0).normalize();
    let mut flap: Option<Flap> = None;
    for first in &ends[0].hinges {
        let Some(second) = ends[1].hinges.iter().find(|hinge| hinge.control == first.control) else {
            continue;
        };
        let chord_shares = [first, second].map(|hinge| 1.0 - hinge.at.min(1.0));
        // AVL turns the normal about the axis. Only the part of that along the span changes the
        // incidence, so another axis is worth more or less than the hinge line.
        let line = (ribs[1].point(second.at) - ribs[0].point(first.at)).normalize();
        let axis = first.axis.normalize_or(line);
        let ratio = first.gain.midpoint(second.gain) * sign(first) * axis.dot(span) / line.dot(span);
        if chord_shares == [0.0; 2] {
            continue;
        }
        let flap = flap.get_or_insert(Flap { chord_shares, gains: Vec::new() });
        if (0..2).any(|end| (flap.chord_shares[end] - chord_shares[end]).abs() > 0.01) {
            let (this, other) = (&first.control, &flap.gains[0].control);
            notes.push(format!(
                "hinges `{this}` and `{other}` apart, which is not modelled: both turn as `{other}`"
            ));
        }
        match flap.gains.iter_mut().find(|gain| gain.control == first.control) {
            Some(gain) => gain.ratio += ratio,
            None => flap.gains.push(Gain { control: first.control.clone(), left: false, ratio }),
        }
    }
    flap
}
