//! Failures for practice: which are to come, which have come, and what the pilot may be told.

mod check;
mod defect;
mod linkage;
mod parts;
mod spec;

use educe::Educe;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use tipstall_flight::Craft;
use tipstall_protocol::{Drill, Fault, FaultPlan, FaultsState, Happening};

pub use self::check::{check_drill, check_fault};
use self::defect::Defect;
pub use self::spec::FaultSpec;
use crate::Model;
use crate::body::Body;

/// One more timed plan than this takes the place of the oldest.
const MOST_PLANS: usize = 16;
/// A drill's failure comes once the model is well away, and before a short flight is over.
const DRILL_AFTER_S: f64 = 15.0;
const DRILL_WITHIN_S: f64 = 60.0;

/// One aircraft's failures. While there are none, nothing here changes or costs anything.
#[derive(Educe)]
#[educe(Clone)]
pub(crate) struct Faults {
    chance: Pcg64Mcg,
    /// Those that are set again for every flight.
    timed: Vec<FaultPlan>,
    drill: Option<Drill>,
    coming: Vec<Coming>,
    present: Vec<Present>,
}

/// What a failure befalls.
pub(crate) struct Victim<'a> {
    pub(crate) model: &'a Model,
    /// The aircraft itself, and then its debris.
    pub(crate) pieces: &'a mut Vec<Body>,
    pub(crate) news: &'a mut Vec<Happening>,
}

/// What it will be is drawn only as it comes, so that it suits the aircraft as that is by then.
#[derive(Educe)]
#[educe(Clone)]
struct Coming {
    kinds: Vec<Fault>,
    part: Option<String>,
    is_hidden: bool,
    /// Of time in the air.
    left_s: f64,
}

#[derive(Educe)]
#[educe(Clone)]
struct Present {
    kind: Fault,
    defect: Defect,
    detail: String,
    is_hidden: bool,
}

impl Default for Faults {
    fn default() -> Self {
        let (timed, coming, present) = Default::default();
        Self { chance: Pcg64Mcg::seed_from_u64(0), timed, drill: None, coming, present }
    }
}

impl Faults {
    pub(crate) fn are_at_work(&self) -> bool {
        !self.coming.is_empty() || !self.present.is_empty()
    }

    /// `occasion` is whatever sets this moment apart from others, and seeds what is drawn.
    pub(crate) fn plan(&mut self, plan: &FaultPlan, occasion: [u64; 3], victim: &mut Victim) {
        if check_fault(victim.model.trim().craft.airframe(), plan).is_err() {
            return;
        }
        if plan.after_s.or(plan.within_s).is_some() {
            self.timed.push(plan.clone());
            keep_the_newest(&mut self.timed, MOST_PLANS);
        }
        self.stir(occasion);
        self.expect(plan_kinds(plan), plan);
        self.advance(0.0, false, victim);
        keep_the_newest(&mut self.coming, MOST_PLANS + usize::from(self.drill.is_some()));
    }

    /// It takes effect with the next flight.
    pub(crate) fn set_drill(&mut self, drill: Drill) {
        (self.timed, self.drill) = (Vec::new(), Some(drill));
    }

    /// For a new flight, with an aircraft that has nothing wrong with it.
    pub(crate) fn begin(&mut self, occasion: [u64; 3], victim: &mut Victim) {
        self.coming.clear();
        self.present.clear();
        if self.timed.is_empty() && self.drill.is_none() {
            return;
        }
        self.stir(occasion);
        for plan in self.timed.clone() {
            self.expect(plan_kinds(&plan), &plan);
        }
        if let Some(drill) = self.drill {
            let mut plan = FaultPlan::default();
            plan.hidden = true;
            if drill != Drill::Maiden {
                (plan.after_s, plan.within_s) = (Some(DRILL_AFTER_S), Some(DRILL_WITHIN_S));
            }
            self.expect(drill_kinds(drill), &plan);
        }
        self.advance(0.0, false, victim);
    }

    fn stir(&mut self, occasion: [u64; 3]) {
        for number in occasion {
            self.chance = Pcg64Mcg::seed_from_u64(self.chance.random::<u64>() ^ number);
        }
    }

    fn expect(&mut self, kinds: &[Fault], plan: &FaultPlan) {
        let left_s = plan.after_s.unwrap_or(0.0) + plan.within_s.unwrap_or(0.0) * self.chance.random::<f64>();
        self.coming.push(Coming {
            kinds: kinds.to_vec(),
            part: plan.part.clone(),
            is_hidden: plan.hidden,
            left_s,
        });
    }

    /// Lets `dt` seconds pass, and brings on what is due.
    pub(crate) fn advance(&mut self, dt: f64, is_airborne: bool, victim: &mut Victim) {
        self.present.iter_mut().for_each(|present| present.defect.age(dt));
        // One that is over can still be named.
        self.present.retain(|present| present.is_hidden || !present.defect.is_over());
        if is_airborne {
            self.coming.iter_mut().for_each(|coming| coming.left_s -= dt);
        }
        while let Some(due) = self.coming.iter().position(|coming| coming.left_s <= 0.0) {
            let due = self.coming.remove(due);
            self.strike(due, victim);
        }
    }

    /// Tries its kinds in a random order, until one changes something.
    fn strike(&mut self, Coming { mut kinds, part, is_hidden, .. }: Coming, victim: &mut Victim) {
        while !kinds.is_empty() {
            let kind = kinds.swap_remove(self.chance.random_range(0..kinds.len()));
            let had: Vec<Defect> = self.present.iter().map(|present| present.defect).collect();
            let Some((defect, detail)) = defect::cause(kind, part.as_deref(), &had, &mut self.chance, victim)
            else {
                continue;
            };
            self.present.retain(|old| old.kind != kind || !old.defect.is_over());
            let mut present = Present { kind, defect, detail, is_hidden: true };
            if !is_hidden {
                present.reveal(victim.news);
            }
            return self.present.push(present);
        }
    }

    /// The pilot's guess.
    pub(crate) fn name(&mut self, kind: Fault, news: &mut Vec<Happening>) {
        let mut alike = self.present.iter_mut().filter(|present| present.kind == kind).peekable();
        if alike.peek().is_none() {
            news.push(Happening::NotAtFault { fault: kind });
        }
        alike.for_each(|present| present.reveal(news));
    }

    pub(crate) fn reveal(&mut self, news: &mut Vec<Happening>) {
        self.present.iter_mut().for_each(|present| present.reveal(news));
    }

    /// A part that has gone stays gone.
    pub(crate) fn mend(&mut self, body: &mut Body) {
        (self.timed, self.drill, self.coming) = (Vec::new(), None, Vec::new());
        if !self.present.is_empty() {
            self.present.retain(|present| present.kind == Fault::LostPart);
            body.change(Craft::mend);
        }
    }

    pub(crate) fn has(&self, kind: Fault) -> bool {
        self.present.iter().any(|present| present.kind == kind && !present.defect.is_over())
    }

    fn defects(&self) -> impl Iterator<Item = Defect> {
        self.present.iter().map(|present| present.defect)
    }

    pub(crate) fn describe(&self, state: &mut FaultsState) {
        state.known.clear();
        for present in self.present.iter().filter(|it| !it.is_hidden && !it.defect.is_over()) {
            if !state.known.contains(&present.kind) {
                state.known.push(present.kind);
            }
        }
        // One count for both, so that it does not give away when a hidden one comes.
        let hidden = self.present.iter().filter(|present| present.is_hidden).count();
        (state.planned, state.drill) = ((self.coming.len() + hidden) as u32, self.drill);
    }
}

impl Present {
    fn reveal(&mut self, news: &mut Vec<Happening>) {
        if std::mem::take(&mut self.is_hidden) {
            news.push(Happening::Failed { fault: self.kind, detail: self.detail.clone() });
        }
    }
}

fn keep_the_newest<T>(list: &mut Vec<T>, most: usize) {
    list.drain(..list.len().saturating_sub(most));
}

fn plan_kinds(plan: &FaultPlan) -> &[Fault] {
    if plan.fault.is_some() { plan.fault.as_slice() } else { Fault::ALL }
}

fn drill_kinds(drill: Drill) -> &'static [Fault] {
    use Fault::*;
    match drill {
        Drill::Maiden => &[ReversedServo, TailHeavy, OutOfTrim],
        Drill::EngineOut => &[DeadStick],
        _ => &[DeadStick, WeakBattery, StuckServo, LostPart, LinkLoss],
    }
}
