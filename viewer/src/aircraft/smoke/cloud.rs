//! Puffs of smoke, which drift, grow and fade in simulated time.

use std::f32::consts::TAU;

use bevy::prelude::*;

/// With many trails the puffs are spaced out to keep within this.
pub(super) const MOST_PUFFS: usize = 4096;
const SHORTEST_INTERVAL_S: f64 = 0.012;
/// After a longer wait for a frame, a trail is not joined up.
const LONGEST_GAP_S: f64 = 2.0;
/// A puff loses the speed that it was blown out with over about this long.
const SLOWING_S: f32 = 0.25;
const BILLOWS_IN_A_BLAST: u16 = 24;
const BLAST_M_S: f32 = 4.5;

/// How one sort of smoke behaves. Every figure is judged by eye.
pub(super) struct Kind {
    life_s: f32,
    /// When it is new, and how much it has grown after a second. It grows as the root of its age, as diffusion does.
    radius_m: f32,
    spread_m: f32,
    /// How fast eddies carry it off its line.
    swirl_m_s: f32,
    /// The area that a second's worth would black out.
    amount_m2_s: f32,
    colour: Vec3,
    glows_s: f32,
}

pub(super) const EXHAUST: Kind = Kind {
    life_s: 1.6,
    radius_m: 0.015,
    spread_m: 0.22,
    swirl_m_s: 0.12,
    amount_m2_s: 0.9,
    colour: Vec3::new(0.72, 0.76, 0.82),
    glows_s: 0.0,
};
pub(super) const DISPLAY: Kind = Kind {
    life_s: 9.0,
    radius_m: 0.04,
    spread_m: 0.62,
    swirl_m_s: 0.25,
    amount_m2_s: 20.0,
    colour: Vec3::splat(0.92),
    glows_s: 0.0,
};
const BLAST: Kind = Kind {
    life_s: 1.5,
    radius_m: 0.15,
    spread_m: 0.6,
    swirl_m_s: 0.0,
    amount_m2_s: 0.3,
    colour: Vec3::splat(0.35),
    glows_s: 0.35,
};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Source {
    pub(super) aircraft: usize,
    /// Which of its nozzles.
    pub(super) number: usize,
}

/// Something that is smoking now.
#[derive(Clone, Copy)]
pub(super) struct Nozzle {
    pub(super) source: Source,
    pub(super) kind: &'static Kind,
    /// From 0 to 1.
    pub(super) flow: f32,
    pub(super) position: Vec3,
    /// Through the air.
    pub(super) blown_m_s: Vec3,
    pub(super) wind_m_s: Vec3,
}

/// A puff as it is now.
pub(super) struct Splat {
    pub(super) centre: Vec3,
    pub(super) radius_m: f32,
    /// To its neighbour in the trail. It is smeared that far each way.
    pub(super) streak: Vec3,
    pub(super) amount_m2: f32,
    pub(super) colour: Vec3,
    /// From 0 to 1: how much of it is flame.
    pub(super) glow: f32,
}

/// A puff as it was born.
struct Puff {
    aircraft: Option<usize>,
    kind: &'static Kind,
    born_s: f64,
    position: Vec3,
    streak: Vec3,
    blown_m_s: Vec3,
    drift_m_s: Vec3,
    spread_m: f32,
    amount_m2: f32,
}

#[derive(Default)]
pub(super) struct Cloud {
    time_s: Option<f64>,
    resets: Vec<u32>,
    puffs: Vec<Puff>,
    /// When and where each trail was last added to.
    heads: Vec<(Source, f64, Vec3)>,
}

impl Cloud {
    pub(super) fn is_empty(&self) -> bool {
        self.puffs.is_empty()
    }

    /// Moves on to `time_s`, and says whether anything has changed. `resets` are each aircraft's
    /// count of them, and `blasts` are when and where each goes off.
    pub(super) fn advance(
        &mut self,
        time_s: f64,
        resets: impl Iterator<Item = u32> + Clone,
        nozzles: &[Nozzle],
        blasts: impl Iterator<Item = (f64, Vec3)>,
    ) -> bool {
        if self.time_s == Some(time_s) && self.resets.iter().copied().eq(resets.clone()) {
            return false;
        }
        // Going back, what is yet to be laid goes, and trails begin afresh.
        if self.time_s.is_some_and(|last_s| time_s < last_s) {
            self.heads.clear();
        }
        let last_s = self.time_s.replace(time_s);
        let before = std::mem::replace(&mut self.resets, resets.collect());
        let flies_on = |aircraft: usize| before.get(aircraft) == self.resets.get(aircraft);
        self.heads.retain(|(source, ..)| flies_on(source.aircraft));
        let is_alive = |born_s: f64, kind: &Kind| (0.0..kind.life_s.into()).contains(&(time_s - born_s));
        self.puffs.retain(|puff| is_alive(puff.born_s, puff.kind) && puff.aircraft.is_none_or(flies_on));

        let lives_s: f32 = nozzles.iter().map(|nozzle| nozzle.kind.life_s).sum();
        let interval_s = SHORTEST_INTERVAL_S.max(f64::from(lives_s) / MOST_PUFFS as f64);
        self.heads = nozzles.iter().map(|nozzle| self.lay_trail(nozzle, time_s, interval_s)).collect();
        for (at_s, place) in blasts.filter(|(at_s, _)| Some(*at_s) > last_s && is_alive(*at_s, &BLAST)) {
            self.puffs.extend((0..BILLOWS_IN_A_BLAST).map(|index| billow(index.into(), at_s, place)));
        }
        self.puffs.drain(..self.puffs.len().saturating_sub(MOST_PUFFS));
        true
    }

    /// Fills the way from the trail's head to `nozzle`, and gives its new head.
    fn lay_trail(&mut self, nozzle: &Nozzle, time_s: f64, interval_s: f64) -> (Source, f64, Vec3) {
        let &Nozzle { source, kind, flow, position, blown_m_s, wind_m_s } = nozzle;
        let head = self.heads.iter().find(|(it, at_s, _)| *it == source && time_s - at_s < LONGEST_GAP_S);
        let Some(&(_, from_s, from)) = head else { return (source, time_s, position) };
        let count = ((time_s - from_s) / interval_s) as u32;
        if count == 0 {
            return (source, from_s, from);
        }
        let (step_s, step) = ((time_s - from_s) / f64::from(count), (position - from) / count as f32);
        // The newest is a step behind the nozzle, so that its smear just reaches it.
        for index in 0..count {
            let born_s = from_s + step_s * f64::from(index);
            let eddy = eddy(born_s);
            self.puffs.push(Puff {
                aircraft: Some(source.aircraft),
                kind,
                born_s,
                position: from + step * index as f32,
                streak: step - (wind_m_s + blown_m_s / 2.0) * step_s as f32,
                blown_m_s,
                drift_m_s: wind_m_s + eddy.xyz() * kind.swirl_m_s,
                spread_m: kind.spread_m * (1.0 + 0.5 * eddy.w),
                amount_m2: kind.amount_m2_s * flow * step_s as f32,
            });
        }
        (source, time_s, position)
    }

    pub(super) fn splats(&self) -> impl Iterator<Item = Splat> {
        self.puffs.iter().map(|puff| {
            let (age_s, kind) = ((self.time_s.unwrap_or_default() - puff.born_s) as f32, puff.kind);
            let (coasted_s, spent) = (SLOWING_S * age_s / (SLOWING_S + age_s), age_s / kind.life_s);
            Splat {
                centre: puff.position + puff.drift_m_s * age_s + puff.blown_m_s * coasted_s,
                radius_m: kind.radius_m + puff.spread_m * age_s.sqrt(),
                streak: puff.streak,
                amount_m2: puff.amount_m2 * (1.0 - spent * spent) * (1.0 - spent * spent),
                colour: kind.colour,
                glow: if age_s < kind.glows_s { 1.0 - age_s / kind.glows_s } else { 0.0 },
            }
        })
    }
}

/// Four values from -1 to 1 that wander with time, and do not repeat.
fn eddy(time_s: f64) -> Vec4 {
    let wave = |rad_s: f64| libm::sin(time_s * rad_s) as f32;
    Vec4::from(
        [23.0, 29.0, 37.0, 43.0]
            .map(|rad_s| 0.4 * wave(0.31 * rad_s) + 0.35 * wave(rad_s) + 0.25 * wave(2.71 * rad_s)),
    )
}

fn billow(index: f32, born_s: f64, position: Vec3) -> Puff {
    // Irrational steps scatter them evenly through a ball.
    let (round, up) = (TAU * index * 0.618_034, (2.0 * (index * 0.414_214).fract() - 1.0).asin());
    let outward = Quat::from_euler(EulerRot::YXZ, round, up, 0.0) * Vec3::Z;
    Puff {
        aircraft: None,
        kind: &BLAST,
        born_s,
        position,
        streak: Vec3::ZERO,
        blown_m_s: outward * BLAST_M_S * (index / f32::from(BILLOWS_IN_A_BLAST)).sqrt(),
        drift_m_s: Vec3::ZERO,
        spread_m: BLAST.spread_m,
        amount_m2: BLAST.amount_m2_s,
    }
}
