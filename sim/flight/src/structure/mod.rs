//! The structure: a second simulation in the aircraft's own frame, which bends and breaks joints
//! but never changes the flight path.
//!
//! Each joint follows its steady load as a damped oscillator at its beam's first frequency. So a
//! steady deflection is exact, and a sudden load overshoots. What is drawn follows the same loads,
//! each scaled by its coupling, in oscillators of its own that nothing else reads.

pub(crate) mod blade;
mod blow;
mod braces;
mod framework;
mod member;
mod oscillator;

use std::sync::Arc;

use educe::Educe;
use glam::DVec3;
use tipstall_protocol::{Coupling, DamageSettings, WobbleScale};

pub use self::blow::{Blow, Jolt, Yielding};
use self::braces::Slack;
use self::framework::{Framework, Steps};
pub use self::member::Fracture;
use self::member::Member;
use self::oscillator::Oscillator;
use crate::loads::Loads;
use crate::piece::Piece;
use crate::{Wrench, lag_share};

/// A slow or lasting contact comes as an impulse each tick, which is spread over this long.
const PRESSING_TIME_S: f64 = 0.008;
/// Blows that come within about this time of each other add up. An estimate.
const SHOCK_TIME_S: f64 = 0.005;
/// However unbreakable it is, no joint is drawn bent farther.
const MOST_BEND_RAD: f64 = 0.4;

#[derive(Debug, Educe)]
#[educe(Clone)]
pub(crate) struct Structure {
    pub(crate) settings: DamageSettings,
    framework: Arc<Framework>,
    steps: Steps,
    /// For each member.
    strains: Vec<Strain>,
    /// For each place in the piece: impulses that have been taken and not yet delivered.
    presses: Vec<Wrench>,
    /// Whether any of those, and any shock, is left. Aloft there are none, and they need not be looked at.
    is_pressed: bool,
    is_shaken: bool,
    /// For each place, and then for its joint: the true load, and the one that is drawn.
    steady: [Vec<Wrench>; 2],
    /// Under each of those loads.
    slack: [Slack; 2],
}

#[derive(Clone, Copy, Debug, Default)]
struct Strain {
    force_n: Oscillator,
    moment_nm: Oscillator,
    drawn_nm: Oscillator,
    /// The sum of the squares of the shares of its strength that recent blows took.
    shock: f64,
    /// The share of its strength that it has lost for good.
    wound: f64,
}

impl Strain {
    /// The share of its strength that it still has. It is never quite nothing, so that a load can be set against it.
    fn soundness(&self) -> f64 {
        (1.0 - self.wound).max(1e-6)
    }

    /// The share of that which its loads take.
    fn usage(&self, member: &Member) -> f64 {
        member.usage(self.load()) / self.soundness()
    }

    fn load(&self) -> Wrench {
        Wrench { force_n: self.force_n.value, moment_nm: self.moment_nm.value }
    }
}

impl Structure {
    pub(crate) fn new(piece: &Piece) -> Self {
        let unloaded = vec![Wrench::default(); piece.segments.len()];
        Self {
            settings: DamageSettings::default(),
            framework: Arc::new(Framework::new(piece)),
            steps: Steps::default(),
            strains: vec![Strain::default(); piece.segments.len() - 1],
            steady: [unloaded.clone(), unloaded.clone()],
            slack: Default::default(),
            presses: unloaded,
            is_pressed: false,
            is_shaken: false,
        }
    }

    /// The structure of a `part` of this one's piece, which is `whole`. What has lost its root has
    /// lost what strained it.
    pub(crate) fn reduced_to(&self, whole: &Piece, part: &Piece) -> Self {
        let mut reduced = Self { settings: self.settings, is_shaken: self.is_shaken, ..Self::new(part) };
        if part.segments[0] == whole.segments[0] {
            let kept = part.segments[1..].iter().map(|segment| self.strain_of(whole, *segment));
            reduced.strains = kept.collect();
        }
        reduced
    }

    /// What every limit is multiplied by.
    pub(crate) fn strength(&self) -> f64 {
        if self.settings.forgiving { f64::INFINITY } else { self.settings.strength.factor() }
    }

    /// Every joint of the part that `segment` belongs to. The root has none, so those that it holds share the wound.
    pub(crate) fn weaken(&mut self, piece: &Piece, segment: usize, share: f64) {
        let part_of = |segment: usize| piece.airframe.segments.get(segment).map(|it| it.part);
        let is_root = piece.place(segment) == Some(0);
        let is_struck = |member: &Member| {
            if is_root { member.parent == 0 } else { part_of(member.segment) == part_of(segment) }
        };
        let struck = || self.framework.members.iter().enumerate().filter(|(_, member)| is_struck(member));
        let each = if is_root { share / struck().count() as f64 } else { share };
        struck().for_each(|(index, _)| self.strains[index].wound += each);
    }

    pub(crate) fn press(&mut self, piece: &Piece, segment: usize, impulse: Wrench) {
        piece.place(segment).into_iter().for_each(|place| self.presses[place] += impulse);
        self.is_pressed = true;
    }

    /// Takes `share` of a jolt's peak, and rings with it.
    pub(crate) fn absorb(&mut self, jolt: &Jolt, share: f64) {
        self.is_shaken = true;
        let drawn = share * self.settings.wobble.contacts.factor();
        for ((member, strain), peak) in self.framework.members.iter().zip(&mut self.strains).zip(&jolt.peaks)
        {
            let used = share * member.usage(*peak);
            strain.shock += used * used;
            strain.drawn_nm.swing += drawn * peak.moment_nm;
        }
    }

    /// Lets blows fade. A tick is too coarse a clock for that, so whoever deals them keeps it.
    pub(crate) fn recover(&mut self, time_s: f64) {
        if self.is_shaken {
            let left = libm::exp(-2.0 * time_s / SHOCK_TIME_S);
            for Strain { shock, .. } in &mut self.strains {
                *shock = if *shock > 1e-6 { *shock * left } else { 0.0 };
            }
            self.is_shaken = self.strains.iter().any(|strain| strain.shock > 0.0);
        }
    }

    /// Returns the joint that is farthest past its strength, if any is.
    pub(crate) fn step(&mut self, piece: &Piece, loads: &Loads, rates: DVec3, dt: f64) -> Option<Fracture> {
        self.find_steady_loads(piece, loads, rates, dt);
        let members = &self.framework.members;
        if self.steps.0 != dt {
            self.steps = self.framework.steps(dt);
        }
        let (strength, [steady, drawn]) = (self.strength(), &self.steady);
        let (drawn, drawn_scale) =
            uniform_scale(&self.settings.wobble).map_or((drawn, 1.0), |it| (steady, it));
        let mut worst = (strength, None);
        let joints =
            self.strains.iter_mut().zip(&*self.steps.1).zip(members).zip(steady[1..].iter().zip(&drawn[1..]));
        for (index, (((strain, [force, moment]), member), (steady, drawn))) in joints.enumerate() {
            strain.force_n.follow(steady.force_n, force);
            strain.moment_nm.follow(steady.moment_nm, moment);
            strain.drawn_nm.follow(drawn.moment_nm * drawn_scale, moment);
            if member.is_past(strain.load(), worst.0 * strain.soundness()) {
                worst = (strain.usage(member), Some(index));
            }
        }
        worst.1.map(|index| members[index].fracture(self.strains[index].load(), worst.0 / strength))
    }

    /// The load in the joint of `segment`, along and about that joint's own axes.
    pub(crate) fn load_in(&self, piece: &Piece, segment: usize) -> Wrench {
        self.strain_of(piece, segment).load()
    }

    /// Each joint's segment, and the share of its strength that its load and recent blows take, added
    /// as a blow is judged. If nothing can break, it is of the strength as built.
    pub(crate) fn strength_in_use(&self) -> impl Iterator<Item = (usize, f64)> {
        let per_strength = if self.strength().is_finite() { self.strength().recip() } else { 1.0 };
        let strained = self.framework.members.iter().zip(&self.strains);
        strained
            .map(move |(member, it)| (member.segment, (it.usage(member) + it.shock.sqrt()) * per_strength))
    }

    /// Each joint's segment, and the share of its strength as built that `loads` take once it has stopped ringing.
    pub(crate) fn steady_usage(
        &mut self,
        piece: &Piece,
        loads: &Loads,
    ) -> impl Iterator<Item = (usize, f64)> {
        // Which wires are slack is found a step at a time.
        for _ in 0..=piece.airframe.braces.len() {
            self.find_steady_loads(piece, loads, DVec3::ZERO, PRESSING_TIME_S);
        }
        let loaded = self.framework.members.iter().zip(&self.steady[0][1..]);
        loaded.map(|(member, load)| (member.segment, member.usage(*load)))
    }

    /// How each of the piece's segments is drawn turned on its parent: axis times angle, in the body frame.
    pub(crate) fn rotations(&self) -> impl Iterator<Item = DVec3> {
        let bent = self.framework.members.iter().zip(&self.strains);
        let bent = bent
            .map(|(member, strain)| member.rotation(strain.drawn_nm.value).clamp_length_max(MOST_BEND_RAD));
        std::iter::once(DVec3::ZERO).chain(bent)
    }

    fn strain_of(&self, piece: &Piece, segment: usize) -> Strain {
        let member = piece.place(segment).and_then(|place| place.checked_sub(1));
        member.map_or_else(Strain::default, |member| self.strains[member])
    }

    fn find_steady_loads(&mut self, piece: &Piece, loads: &Loads, rates: DVec3, dt: f64) {
        let ([steady, drawn], [slack, drawn_slack]) = (&mut self.steady, &mut self.slack);
        let Coupling { air, power, wheels, contacts, .. } = self.settings.wobble;
        let is_uniform = uniform_scale(&self.settings.wobble).is_some();
        loads.gather(piece, [1.0; 3], steady);
        if !is_uniform {
            loads.gather(piece, [air, power, wheels].map(WobbleScale::factor), drawn);
        }
        if std::mem::take(&mut self.is_pressed) {
            let delivered_share = lag_share(dt / PRESSING_TIME_S);
            for (place, press) in self.presses.iter_mut().enumerate() {
                let delivered = *press * delivered_share;
                *press = (*press - delivered).flushed();
                self.is_pressed |= *press != Wrench::default();
                steady[place] += delivered * (1.0 / dt);
                if !is_uniform {
                    drawn[place] += delivered * (contacts.factor() / dt);
                }
            }
        }
        self.framework.carry(piece, steady, rates, slack);
        if !is_uniform {
            // The loads of turning go as the square of the rates.
            self.framework.carry(piece, drawn, rates * air.factor().sqrt(), drawn_slack);
        }
    }
}

/// If every cause has the same one, the loads that are drawn are only the true ones scaled.
fn uniform_scale(&Coupling { air, power, wheels, contacts, .. }: &Coupling) -> Option<f64> {
    ([power, wheels, contacts] == [air; 3]).then(|| air.factor())
}
