//! Coefficients and stability derivatives, in AVL's conventions: stability axes, per radian, and
//! rates as pb/2V, qc/2V and rb/2V.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DQuat, DVec3};
use serde::Serialize;
use tipstall_airframe::Airframe;

use super::Reference;
use crate::aero::{Aero, Conditions, Plane, Sections};
use crate::mechanics::{Airflow, settle};
use crate::piece::Piece;
use crate::{Motion, Surroundings, Wrench};

/// Small enough to be linear, and large enough to drown the rounding.
const NUDGE: f64 = 0.004;
/// Each step carries the air this many reference chords.
const STEP_CHORDS: f64 = 4.0;

/// An airframe without its propellers, held in a steady wind.
#[derive(Clone, Debug)]
pub struct Tunnel {
    aero: Aero,
    reference: Reference,
    speed_m_s: f64,
    servo_count: usize,
    loads: Vec<Wrench>,
}

/// The coefficients at one angle of attack, and their slopes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[expect(non_snake_case, missing_docs, reason = "these are AVL's names, where case tells lift from roll")]
pub struct Derivatives {
    pub CL: f64,
    pub CD: f64,
    /// The induced part of the drag, from the forces on the bound vortices.
    pub CDi: f64,
    pub Cm: f64,
    pub CLa: f64,
    pub Cma: f64,
    pub CYb: f64,
    pub Clb: f64,
    pub Cnb: f64,
    pub CYp: f64,
    pub Clp: f64,
    pub Cnp: f64,
    pub CLq: f64,
    pub Cmq: f64,
    pub CYr: f64,
    pub Clr: f64,
    pub Cnr: f64,
    /// Measured aft from the airframe's datum.
    pub neutral_point_x_m: f64,
    pub controls: BTreeMap<String, ControlPower>,
}

/// What one radian of a control adds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[expect(non_snake_case, missing_docs, reason = "these are AVL's names")]
pub struct ControlPower {
    pub CL: f64,
    pub CY: f64,
    pub Cl: f64,
    pub Cm: f64,
    pub Cn: f64,
}

/// Lift, drag and pitching moment at one angle of attack.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[expect(non_snake_case, missing_docs, reason = "these are AVL's names")]
pub struct SweepPoint {
    pub alpha_deg: f64,
    pub CL: f64,
    pub CD: f64,
    pub Cm: f64,
}

/// How the airframe is held.
#[derive(Clone, Default)]
struct Setting {
    alpha_rad: f64,
    sideslip_rad: f64,
    rates: DVec3,
    servos_rad: Vec<f64>,
}

impl Tunnel {
    /// With the sections that it flies on. The speed sets their Reynolds numbers.
    pub fn new(airframe: Arc<Airframe>, reference: Reference, speed_m_s: f64) -> Self {
        Self::with(Sections::Flying, airframe, reference, speed_m_s)
    }

    /// With what AVL models: ideal thin sections, and no drag of bodies, vortex lift or force on
    /// the vortices' chordwise legs.
    pub fn inviscid(airframe: Arc<Airframe>, reference: Reference) -> Self {
        Self::with(Sections::Ideal, airframe, reference, 10.0)
    }

    fn with(sections: Sections, airframe: Arc<Airframe>, reference: Reference, speed_m_s: f64) -> Self {
        let (servo_count, loads) = (airframe.servos.len(), vec![Wrench::default(); airframe.segments.len()]);
        Self { aero: Aero::new(&Piece::whole(airframe), sections), reference, speed_m_s, servo_count, loads }
    }

    /// Measures at `alpha_rad`, with the controls centred.
    pub fn derivatives(&mut self, alpha_rad: f64) -> Derivatives {
        let level = self.level(alpha_rad);
        let steady = self.measure(&level);
        let bound = Wrench::at(DVec3::ZERO, self.aero.bound_force_n(&self.conditions(&level).airflow));
        let induced_drag = -self.coefficients(bound, alpha_rad).force_n.x;

        let (controls, reference) = (self.reference.controls.clone(), self.reference.clone());
        let mut slope = |change: &dyn Fn(&mut Setting, f64)| {
            let [less, more] = [-NUDGE, NUDGE].map(|nudge| {
                let mut setting = level.clone();
                change(&mut setting, nudge);
                self.measure(&setting)
            });
            let Wrench { force_n, moment_nm } = (more - less) * (0.5 / NUDGE);
            ControlPower { CL: -force_n.z, CY: force_n.y, Cl: moment_nm.x, Cm: moment_nm.y, Cn: moment_nm.z }
        };
        let a = slope(&|setting, nudge| setting.alpha_rad += nudge);
        let b = slope(&|setting, nudge| setting.sideslip_rad += nudge);
        let [p, q, r] = DVec3::AXES.map(|axis| slope(&|setting, nudge| setting.rates = axis * nudge));
        let control = |(name, gains): (String, Vec<f64>)| {
            let deflect = |setting: &mut Setting, nudge: f64| {
                setting.servos_rad.iter_mut().zip(&gains).for_each(|(angle, gain)| *angle = gain * nudge);
            };
            (name, slope(&deflect))
        };
        Derivatives {
            CL: -steady.force_n.z,
            CD: -steady.force_n.x,
            CDi: induced_drag,
            Cm: steady.moment_nm.y,
            CLa: a.CL,
            Cma: a.Cm,
            CYb: b.CY,
            Clb: b.Cl,
            Cnb: b.Cn,
            CYp: p.CY,
            Clp: p.Cl,
            Cnp: p.Cn,
            CLq: q.CL,
            Cmq: q.Cm,
            CYr: r.CY,
            Clr: r.Cl,
            Cnr: r.Cn,
            neutral_point_x_m: -reference.point_body_m.x - reference.chord_m * a.Cm / a.CL,
            controls: controls.into_iter().map(control).collect(),
        }
    }

    /// Measures at each angle in turn, carrying the airflow on from the one before.
    pub fn sweep(&mut self, alphas_deg: impl IntoIterator<Item = f64>) -> Vec<SweepPoint> {
        let point = |alpha_deg: f64| {
            let Wrench { force_n, moment_nm } = self.measure(&self.level(alpha_deg.to_radians()));
            SweepPoint { alpha_deg, CL: -force_n.z, CD: -force_n.x, Cm: moment_nm.y }
        };
        alphas_deg.into_iter().map(point).collect()
    }

    fn level(&self, alpha_rad: f64) -> Setting {
        Setting { alpha_rad, servos_rad: vec![0.0; self.servo_count], ..Setting::default() }
    }

    fn measure(&mut self, setting: &Setting) -> Wrench {
        let conditions = self.conditions(setting);
        let dt = STEP_CHORDS * self.reference.chord_m / self.speed_m_s;
        let load = settle(|| {
            self.loads.fill(Wrench::default());
            self.aero.step_held(&conditions, dt, &mut self.loads);
            Wrench::total(&self.loads)
        });
        self.coefficients(load, setting.alpha_rad)
    }

    fn conditions<'a>(&self, setting: &'a Setting) -> Conditions<'a> {
        let body_from_stability = DQuat::from_rotation_y(-setting.alpha_rad);
        let rates = body_from_stability * (setting.rates * 2.0 * self.speed_m_s / self.lengths_m());
        let velocity =
            body_from_stability * DQuat::from_rotation_z(setting.sideslip_rad) * DVec3::X * self.speed_m_s;
        let motion = Motion {
            velocity_body_m_s: velocity - rates.cross(self.reference.point_body_m),
            rates_body_rad_s: rates,
            ..Motion::default()
        };
        Conditions {
            airflow: Airflow::new(&motion, &Surroundings::aloft()),
            rates_body_rad_s: rates,
            ground: self.reference.ground_z_m.map(Plane::level),
            servos_rad: &setting.servos_rad,
            slipstreams: &[],
        }
    }

    /// A load as coefficients, in stability axes about the reference point.
    fn coefficients(&self, load: Wrench, alpha_rad: f64) -> Wrench {
        let pressure_pa = 0.5 * Surroundings::aloft().air_density_kg_m3 * self.speed_m_s * self.speed_m_s;
        let stability_from_body = DQuat::from_rotation_y(alpha_rad);
        let moment_nm =
            stability_from_body * load.moment_about(self.reference.point_body_m) / self.lengths_m();
        Wrench { force_n: stability_from_body * load.force_n, moment_nm }
            * (1.0 / (pressure_pa * self.reference.area_m2))
    }

    /// What roll, pitch and yaw are each scaled by.
    fn lengths_m(&self) -> DVec3 {
        DVec3::new(self.reference.span_m, self.reference.chord_m, self.reference.span_m)
    }
}
