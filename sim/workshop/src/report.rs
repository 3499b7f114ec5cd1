//! How a design will fly, worked out on a thread of its own.

use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::{io, thread};

use glam::DVec3;
use tipstall_airframe::{Airframe, Layout, Servo};
use tipstall_flight::{Envelope, Limits, Reference, Trim};
use tipstall_protocol::{Channels, GRAVITY_M_S2, Sticks};

use crate::{Advice, Design, advice};

/// The figures and advice for one design.
#[derive(Debug)]
#[non_exhaustive]
pub struct Report {
    /// None until it can be assembled and has a wing.
    pub figures: Option<Figures>,
    /// The gravest first.
    pub advice: Vec<Advice>,
    design: Design,
    trim: Option<Trim>,
}

/// At sea level, with a full charge.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Figures {
    /// The mass over the area of the main wing.
    pub wing_loading_kg_m2: f64,
    /// That area.
    pub wing_area_m2: f64,
    /// How far the neutral point is behind the balance point, as a share of the mean chord.
    pub static_margin: f64,
    /// In the body frame.
    pub balance_point: DVec3,
    /// The same.
    pub neutral_point: DVec3,
    /// Standing still. A glider has none.
    pub thrust_to_weight: Option<f64>,
    /// None if it cannot glide.
    pub stall_speed_m_s: Option<f64>,
    /// Where the stall starts, with that place's share of the way from root to tip.
    pub stall_start: Option<(Landmark, f64)>,
    /// The joint that breaks first in a pull-up, with the load factor at which it does.
    pub weakest_joint: Option<(Landmark, f64)>,
}

/// A place on an aircraft.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Landmark {
    /// Such as "wing root".
    pub name: String,
    /// In the body frame.
    pub at: DVec3,
}

impl Report {
    /// This takes up to a second or so.
    pub fn of(design: &Design) -> Self {
        let mut report = Self { figures: None, advice: Vec::new(), design: design.clone(), trim: None };
        let airframe = match design.assemble() {
            Ok(airframe) => Arc::new(airframe),
            Err(problems) => {
                return Self { advice: advice::for_unfinished(design.layout(), Some(&problems)), ..report };
            }
        };
        let (trim, reference) = (report.trim.insert(Trim::find(airframe.clone())), Reference::of(&airframe));
        if !(reference.area_m2 > 0.0 && reference.chord_m.is_finite() && reference.span_m > 0.01) {
            return Self { advice: advice::for_unfinished(design.layout(), None), ..report };
        }
        let (envelope, limits, mass) = (Envelope::predict(trim), Limits::find(trim), airframe.mass());
        let joint = |(segment, limit_g): (usize, f64)| {
            let (name, at) = (airframe.joint_name(segment), airframe.segments[segment].joint.as_ref()?.at);
            Some((Landmark { name: either_side(&name).to_owned(), at }, limit_g))
        };
        let figures = Figures {
            wing_loading_kg_m2: mass.kg / reference.area_m2,
            wing_area_m2: reference.area_m2,
            static_margin: envelope.static_margin,
            balance_point: mass.centre,
            neutral_point: mass.centre - DVec3::X * envelope.static_margin * reference.chord_m,
            thrust_to_weight: (!airframe.drives.is_empty())
                .then_some(limits.static_thrust_n / (mass.kg * GRAVITY_M_S2)),
            stall_speed_m_s: envelope.stall_speed_m_s,
            stall_start: limits.first_to_stall.map(|strip| on_its_wing(&airframe, design.layout(), strip)),
            weakest_joint: limits.weakest_joint.and_then(joint),
        };
        Self { advice: advice::for_flyable(&airframe, &figures, &envelope), figures: Some(figures), ..report }
    }

    /// Whether it is of `design`.
    pub fn is_of(&self, design: &Design) -> bool {
        self.design.text() == design.text()
    }

    /// Those of the assembled aircraft, if there is one.
    pub fn servos(&self) -> &[Servo] {
        self.trim.as_ref().map_or(&[], |trim| &trim.craft.airframe().servos)
    }

    /// The angles that `sticks` give the servos of one `copy` of `part`, in the order of its mock's. There is no trim in them.
    pub fn servo_angles_rad(&self, part: &str, copy: usize, sticks: &Sticks) -> Vec<f64> {
        let Some((trim, entry)) = self.trim.as_ref().zip(self.design.layout().find(part)) else {
            return Vec::new();
        };
        let (airframe, mut channels) = (trim.craft.airframe(), Channels::default());
        trim.mix_with(&Sticks::idle(), &airframe.read_functions(*sticks), &mut channels);
        let own = airframe
            .servos
            .iter()
            .zip(&channels.servos)
            .filter(|(it, _)| airframe.segments[it.segment].entry == entry);
        let angles_rad: Vec<f64> =
            own.map(|(servo, position)| position.clamp(-1.0, 1.0) * servo.travel_rad).collect();
        let each = angles_rad.len() / self.design.layout().members[entry].placements.len();
        angles_rad.into_iter().skip(copy * each).take(each).collect()
    }
}

fn either_side(name: &str) -> &str {
    name.strip_prefix("right ").or(name.strip_prefix("left ")).unwrap_or(name)
}

fn on_its_wing(airframe: &Airframe, layout: &Layout, strip: usize) -> (Landmark, f64) {
    let (strip, segment) = (&airframe.strips[strip], &airframe.segments[airframe.strips[strip].segment]);
    let wing = &layout.members[segment.entry];
    let out_m = |point: DVec3| {
        wing.placements
            .iter()
            .map(|it| (point - it.origin).with_x(0.0).length())
            .fold(f64::INFINITY, f64::min)
    };
    let own = airframe.strips.iter().filter(|it| airframe.segments[it.segment].entry == segment.entry);
    let share = out_m(strip.quarter_chord) / own.flat_map(|it| it.ends).map(out_m).fold(0.0, f64::max);
    let place = match share {
        ..0.33 => "root",
        ..advice::NEAR_THE_TIP => "middle",
        _ => "tip",
    };
    (Landmark { name: format!("{} {place}", wing.name), at: strip.quarter_chord }, share)
}

/// Makes reports on a thread, which ends with this. It skips any design that a later one has overtaken.
pub struct Analyst {
    designs: mpsc::Sender<Design>,
    asked: Option<Design>,
    latest: Arc<Mutex<Option<Arc<Report>>>>,
}

impl Analyst {
    /// Starts the thread.
    pub fn start() -> io::Result<Self> {
        let ((designs, waiting), latest) = (mpsc::channel::<Design>(), Arc::<Mutex<_>>::default());
        let analyst = Self { designs, asked: None, latest: latest.clone() };
        thread::Builder::new().name("analyst".to_owned()).spawn(move || {
            while let Ok(design) = waiting.recv() {
                let report = Report::of(&waiting.try_iter().last().unwrap_or(design));
                *latest.lock().unwrap_or_else(PoisonError::into_inner) = Some(Arc::new(report));
            }
        })?;
        Ok(analyst)
    }

    /// Asks for a report on `design`, unless it has already, and returns at once with the latest that there is.
    pub fn consider(&mut self, design: &Design) -> Option<Arc<Report>> {
        if self.asked.as_ref().is_none_or(|asked| asked.text() != design.text()) {
            self.designs.send(self.asked.insert(design.clone()).clone()).ok();
        }
        self.latest.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
