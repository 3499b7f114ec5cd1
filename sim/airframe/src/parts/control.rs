//! The moving parts of a wing: hinged trailing edges, and spoilers.

use std::ops::{Range, RangeInclusive};

use glam::DVec3;
use tipstall_protocol::{Axis, Sticks};
use tipstall_store::{Table, Units};

use super::planform::Rib;
use super::{degrees, read_servo_speed};
use crate::assembly::Site;
use crate::{Airframe, Flap, Mix, Movement, Servo};

const MOST_OF_A_KIND: usize = 16;
const NARROWEST_M: f64 = 0.008;
const USUAL_SPOILER_THROW_DEG: f64 = 70.0;

/// A stretch of a wing that one servo moves.
pub(super) struct Control {
    pub(super) name: String,
    /// Measured out from the root.
    pub(super) stretch_m: Range<f64>,
    /// Its share of the wing's chord, at its inner and outer ends.
    chord_shares: [f64; 2],
    mix: Mix,
    travel_rad: f64,
    speed_rad_s: f64,
    /// Of the right-hand copy and the left, in direct mode.
    channels: [Option<usize>; 2],
}

impl Control {
    /// A wing's `controls`.
    pub(super) fn read_flaps(wing: &mut Table<'_>, span_m: f64) -> Vec<Self> {
        Self::read_list(wing, "control", span_m, 0.05..=1.0, read_mix)
    }

    /// A wing's `spoilers`. They rise, which is a negative angle.
    pub(super) fn read_spoilers(wing: &mut Table<'_>, span_m: f64) -> Vec<Self> {
        Self::read_list(wing, "spoiler", span_m, 0.02..=0.4, |table| {
            let throw = table.measure("throw", Units::ANGLE, degrees(0.0, 90.0));
            let open_rad = -throw.or(USUAL_SPOILER_THROW_DEG.to_radians());
            let low_throttle_rad = if table.flag("on_throttle").or(false) { open_rad } else { 0.0 };
            Mix { spoilers_rad: open_rad, low_throttle_rad, ..Mix::default() }
        })
    }

    fn read_list(
        wing: &mut Table<'_>,
        kind: &str,
        span_m: f64,
        chord_shares: RangeInclusive<f64>,
        read_mix: fn(&mut Table<'_>) -> Mix,
    ) -> Vec<Self> {
        let mut controls: Vec<Self> = Vec::new();
        for mut table in wing.list(&format!("{kind}s"), 0..=MOST_OF_A_KIND).or(Vec::new()) {
            let stretch_m = read_stretch_m(&mut table, span_m);
            let overlaps =
                |other: &Self| other.stretch_m.start < stretch_m.end && stretch_m.start < other.stretch_m.end;
            if table.is_sound() && controls.iter().any(overlaps) {
                let remedy = format!("give each {kind} its own stretch, with from_percent and to_percent");
                table.reject("from", format!("this {kind} overlaps another"), remedy);
            }
            let inner = table.measure("chord", Units::SHARE, chord_shares.clone()).required();
            let outer = table.measure("tip_chord", Units::SHARE, chord_shares.clone()).or(inner);
            let mix = read_mix(&mut table);
            let limit_rad = table.measure("limit", Units::ANGLE, degrees(0.0, 90.0)).or(90_f64.to_radians());
            let usual_name = if kind == "spoiler" { kind } else { mix.surface_name() };
            controls.push(Self {
                name: table.text("name").or(unused_name(usual_name, &controls)),
                stretch_m,
                chord_shares: [inner, outer],
                mix,
                travel_rad: mix.reach_rad().min(limit_rad),
                speed_rad_s: read_servo_speed(&mut table),
                channels: read_channels(&mut table),
            });
        }
        controls
    }

    /// Its share of the wing's chord at `out_m` from the root.
    pub(super) fn chord_share(&self, out_m: f64) -> f64 {
        let along =
            ((out_m - self.stretch_m.start) / (self.stretch_m.end - self.stretch_m.start)).clamp(0.0, 1.0);
        self.chord_shares[0] + (self.chord_shares[1] - self.chord_shares[0]) * along
    }
}

/// The controls of one copy of a wing, which get their servos as its bays are built.
pub(super) struct Linkages<'a> {
    controls: &'a [Control],
    servos: Vec<Option<usize>>,
}

/// A control and the index of its servo.
#[derive(Clone, Copy)]
pub(super) struct Linkage<'a> {
    pub(super) control: &'a Control,
    pub(super) servo: usize,
}

impl<'a> Linkages<'a> {
    pub(super) fn new(controls: &'a [Control]) -> Self {
        Self { controls, servos: vec![None; controls.len()] }
    }

    /// The control at `out_m`. If it has no servo yet, one is put in the segment that comes next.
    pub(super) fn at(&mut self, out_m: f64, site: &Site, airframe: &mut Airframe) -> Option<Linkage<'a>> {
        let index = self.controls.iter().position(|control| control.stretch_m.contains(&out_m))?;
        let control = &self.controls[index];
        let servo = *self.servos[index].get_or_insert_with(|| {
            let Control { mix, travel_rad, speed_rad_s, channels, .. } = *control;
            let (name, segment) = (format!("{} {}", site.name, control.name), airframe.segments.len());
            let channel = channels[usize::from(site.side < 0.0)];
            airframe
                .servos
                .push(Servo { channel, ..Servo::new(name, segment, mix, travel_rad, speed_rad_s) });
            airframe.servos.len() - 1
        });
        Some(Linkage { control, servo })
    }
}

impl Linkage<'_> {
    /// Turning about the line between two points of the right-hand copy.
    pub(super) fn movement(&self, site: &Site, hinge: [DVec3; 2]) -> Movement {
        let [at, end] = hinge.map(|point| site.point(point));
        Movement::Hinged { servo: self.servo, at, axis: (end - at).normalize() * site.side }
    }

    /// `segment` is the one that moves.
    pub(super) fn on_strip(&self, segment: usize, [inner, middle, outer]: &[Rib; 3]) -> Flap {
        let [start, end] =
            [inner, outer].map(|rib| rib.point(1.0 - self.control.chord_share(rib.out_m), 0.0));
        Flap {
            servo: self.servo,
            segment,
            chord_share: self.control.chord_share(middle.out_m),
            hinge_cosine: (end - start).normalize().with_x(0.0).length(),
        }
    }
}

/// `usual`, with a number after it if one of `others` has it already.
fn unused_name(usual: &str, others: &[Control]) -> String {
    match others.iter().filter(|other| other.name.starts_with(usual)).count() {
        0 => usual.to_owned(),
        count => format!("{usual} {}", count + 1),
    }
}

fn read_channels(table: &mut Table<'_>) -> [Option<usize>; 2] {
    let [right, left] = ["channel", "left_channel"]
        .map(|key| table.count(key, 1..=Sticks::CHANNELS as u32).optional().map(|number| number as usize));
    [right, left.or(right)]
}

fn read_stretch_m(table: &mut Table<'_>, span_m: f64) -> Range<f64> {
    let from = table.measure("from", Units::SHARE, 0.0..=1.0).or(0.0);
    let to = table.measure("to", Units::SHARE, 0.0..=1.0).or(1.0);
    if to <= from {
        table.reject("from", "this control ends before it starts", "make to_percent more than from_percent");
    } else if table.is_sound() && (to - from) * span_m < NARROWEST_M {
        table.reject("from", "this control is too narrow", "make it at least 8 mm wide");
    }
    from * span_m..to * span_m
}

fn read_mix(table: &mut Table<'_>) -> Mix {
    let mut angle = |key: &str| table.measure(key, Units::ANGLE, degrees(-90.0, 90.0)).or(0.0);
    let mut mix = Mix {
        sticks_rad: Axis::ALL.map(|axis| angle(axis.control_name())),
        flaps_rad: angle("flaps"),
        spoilers_rad: angle("spoilers"),
        low_throttle_rad: angle("low_throttle"),
        differential: table.measure("differential", Units::SHARE, 0.0..=1.0).or(0.0),
        ..Mix::default()
    };
    // The longer way to write one stick's throw.
    let stick = table.choice("stick", &Axis::ALL.map(|axis| (axis.control_name(), axis))).or(None);
    let throw_rad = table.measure("throw", Units::ANGLE, degrees(0.0, 90.0)).optional();
    match (stick, throw_rad) {
        (Some(axis), Some(throw_rad)) => mix.sticks_rad[axis as usize] += throw_rad,
        (Some(_), None) | (None, Some(_)) if table.is_sound() => table.reject(
            "stick",
            "`stick` and `throw_deg` go together",
            "give both, or name the stick in the key, as in aileron_deg = 20",
        ),
        _ => {}
    }
    mix
}
