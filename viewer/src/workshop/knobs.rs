//! What can be dragged on the chosen part: its own handles, three arrows, or three rings.

use std::f64::consts::TAU;

use bevy_egui::egui::{Align2, Color32, Pos2, Shape, Stroke, Ui, Vec2, vec2};
use glam::{DQuat, DVec3};
use tipstall_airframe::{Member, Placement};
use tipstall_protocol::Axis;
use tipstall_workshop::{Design, Edit, Handle, Page};

use super::scene::Sight;
use super::state::{Tool, Tools};
use super::{Workshop, marks};
use crate::menu::trace_place;
use crate::theme::{TEXT, sentence};

/// A handle stands this far off its point, so that several at one place can be told apart.
const STALK_POINTS: f64 = 20.0;
const ARROW_POINTS: f64 = 80.0;
const RING_POINTS: f64 = 78.0;
const RING_STEPS: u32 = 64;
const REACH_POINTS: f32 = 11.0;
/// With snapping on.
const HANDLE_STEP_M: f64 = 0.001;
const MOVE_STEP_M: f64 = 0.005;
/// Fore and aft, across, and up and down. They differ in lightness too.
const COLOURS: [Color32; 3] =
    [Color32::from_rgb(255, 110, 90), Color32::from_rgb(150, 240, 130), Color32::from_rgb(90, 160, 255)];

#[derive(Clone)]
pub(super) struct Knob {
    part: String,
    name: String,
    place: Pos2,
    /// Its stalk, or its ring.
    line: Vec<Pos2>,
    colour: Color32,
    work: Work,
}

#[derive(Clone, Copy)]
enum Work {
    /// It slides on the line through a point, in the body frame. With an `own` direction it moves the whole part that way.
    Slide { at: DVec3, along: DVec3, own: Option<DVec3> },
    /// With how far it goes in the window for a radian.
    Turn(Axis, Vec2),
}

/// A knob, as it was when it was taken hold of.
pub(super) struct Grab {
    knob: Knob,
    from: Pos2,
}

impl Knob {
    pub(super) fn name(&self) -> &str {
        &self.name
    }
}

/// None while something is in hand, or paint is being judged.
pub(super) fn of(workshop: &Workshop, sight: &Sight) -> Vec<Knob> {
    let member = workshop.chosen_member().filter(|_| workshop.hand.is_none() && workshop.page != Page::Paint);
    let Some((member, (_, copy))) = member.zip(workshop.chosen.as_ref()) else { return Vec::new() };
    let placement = member.placements.get(*copy).unwrap_or(&member.placements[0]);
    let slider = |name: &str, at: DVec3, axis: DVec3, length_points: f64, own| {
        let (at, along) = (placement.point(at), placement.direction(axis));
        let [foot, place] =
            [0.0, length_points].map(|points| sight.place_of(at + along * points * sight.scale_at(at)));
        // One that is seen end on could not be dragged.
        sight.ray_through(place?).along(at, along)?;
        let (colour, work) = (COLOURS[axis.abs().max_position()], Work::Slide { at, along, own });
        Some(Knob {
            part: member.name.clone(),
            name: name.to_owned(),
            place: place?,
            line: vec![foot?, place?],
            colour,
            work,
        })
    };
    match workshop.tools.tool {
        Tool::Shape => Handle::all_of(member)
            .iter()
            .filter_map(|it| slider(&it.name, it.at, it.axis, STALK_POINTS, None))
            .collect(),
        Tool::Move => {
            let ways = [("forward", DVec3::X), ("out", DVec3::Y), ("up", DVec3::NEG_Z)].into_iter();
            ways.filter_map(|(name, way)| slider(name, DVec3::ZERO, way, ARROW_POINTS, Some(way))).collect()
        }
        Tool::Turn => Design::turning_axes(member)
            .iter()
            .filter_map(|axis| ring(member, placement, *axis, sight))
            .collect(),
    }
}

/// Its knob is on the side toward the eye, where a turn moves it across the window.
fn ring(member: &Member, placement: &Placement, axis: Axis, sight: &Sight) -> Option<Knob> {
    let about = DVec3::AXES[axis as usize];
    let spoke = about.any_orthonormal_vector() * RING_POINTS * sight.scale_at(placement.origin);
    let at = |step: u32| {
        placement.point(DQuat::from_axis_angle(about, TAU * f64::from(step) / f64::from(RING_STEPS)) * spoke)
    };
    let line: Vec<Pos2> = (0..=RING_STEPS).map(|step| sight.place_of(at(step))).collect::<Option<_>>()?;
    let nearness = |step: &u32| -sight.scale_at(at(*step));
    let step = (0..RING_STEPS).max_by(|a, b| nearness(a).total_cmp(&nearness(b)))? as usize;
    let work = Work::Turn(axis, (line[step + 1] - line[step]) * RING_STEPS as f32 / TAU as f32);
    let name = ["roll", "pitch", "yaw"][axis as usize].to_owned();
    Some(Knob {
        part: member.name.clone(),
        name,
        place: line[step],
        line,
        colour: COLOURS[axis as usize],
        work,
    })
}

pub(super) fn nearest(knobs: &[Knob], pointer: Pos2) -> Option<&Knob> {
    let near = knobs.iter().filter(|knob| knob.place.distance(pointer) < REACH_POINTS);
    near.min_by(|a, b| a.place.distance(pointer).total_cmp(&b.place.distance(pointer)))
}

pub(super) fn show(ui: &Ui, knobs: &[Knob], lit: Option<&str>) {
    for Knob { name, place, line, colour, work, .. } in knobs {
        let is_small = matches!(work, Work::Slide { own: None, .. });
        let radius = if is_small { 4.5 } else { 7.0 } + if lit == Some(name) { 2.0 } else { 0.0 };
        ui.painter().add(Shape::line(line.clone(), Stroke::new(if is_small { 1.2 } else { 2.0 }, *colour)));
        ui.painter().circle(*place, radius, *colour, Stroke::new(1.3, Color32::BLACK));
        trace_place(ui, format_args!("knob {name}"), *place);
    }
    if let Some(knob) = knobs.iter().find(|knob| lit == Some(&knob.name)) {
        marks::caption(ui, knob.place - vec2(0.0, 14.0), Align2::CENTER_BOTTOM, &sentence(&knob.name), TEXT);
    }
}

impl Grab {
    pub(super) fn new(knob: Knob, from: Pos2) -> Self {
        Self { knob, from }
    }

    pub(super) fn name(&self) -> &str {
        &self.knob.name
    }

    /// The whole drag so far, as an edit and in words.
    pub(super) fn pulled_to(&self, pointer: Pos2, sight: &Sight, tools: &Tools) -> Option<(Edit, String)> {
        let Knob { part, name, work, .. } = self.knob.clone();
        let stepped = |value: f64, step: f64| if tools.snaps { (value / step).round() * step } else { value };
        let title = sentence(&name);
        match work {
            Work::Slide { at, along, own } => {
                let [from_m, to_m] =
                    [self.from, pointer].map(|place| sight.ray_through(place).along(at, along));
                let by_m = stepped(to_m? - from_m?, if own.is_some() { MOVE_STEP_M } else { HANDLE_STEP_M });
                let edit = match own {
                    Some(way) => Edit::shift(&part, way * by_m),
                    None => Edit::drag(&part, &name, by_m, tools.reach),
                };
                Some((edit, format!("{title} {:+.0} mm", by_m * 1e3 + 0.0)))
            }
            Work::Turn(axis, per_rad) => {
                let by_rad = (pointer - self.from).dot(per_rad) / per_rad.length_sq().max(100.0);
                let by_deg = stepped(f64::from(by_rad).to_degrees(), tools.angle_step_deg.into());
                Some((Edit::turn(&part, axis, by_deg.to_radians()), format!("{title} {:+.1}°", by_deg + 0.0)))
            }
        }
    }
}
