//! Timing races, scoring fights, and saying when an objective is met.

use std::sync::Arc;

use educe::Educe;
use glam::DVec3;
use tipstall_pilot::{Instruments, Orders};
use tipstall_protocol::{Contest, Event, Gate, Happening, Standing};

use crate::Scenario;

/// A marker locks on to the enemy that is nearest its sights, within this angle and range.
const LOCK_RAD: f64 = 0.35;
const LOCK_M: f64 = 120.0;
/// An aircraft that is out within this time of a hit was downed by it.
const CREDIT_S: f64 = 45.0;

/// A scenario's `[race]`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Race {
    pub(crate) gates: Arc<[Gate]>,
    pub(crate) laps: u32,
    pub(crate) has_boost: bool,
}

/// What the first aircraft is to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Objective {
    /// Pass every gate.
    Finish,
    /// Do so in less time than any other racer.
    Win,
    /// See every aircraft of another team out.
    Down,
}

#[derive(Default, Educe)]
#[educe(Clone)]
pub(crate) struct Referee {
    /// One for each aircraft that has appeared.
    cards: Vec<Card>,
    /// For each gate of each lap, the quickest split of any who have reached it.
    best_splits_s: Vec<Option<f64>>,
    is_won: Option<bool>,
}

#[derive(Clone, Copy, Default)]
struct Card {
    standing: Standing,
    was_at_ned_m: Option<DVec3>,
    /// By which enemy, and when.
    last_hit: Option<(usize, f64)>,
    started_s: f64,
    lap_began_s: f64,
}

impl Race {
    /// Its gates, over all laps.
    pub(crate) fn length(&self) -> u32 {
        self.gates.len() as u32 * self.laps
    }
}

impl Referee {
    pub(crate) fn standing(&self, index: usize) -> Standing {
        self.cards.get(index).map(|card| card.standing).unwrap_or_default()
    }

    /// A reset is no flight through a gate.
    pub(crate) fn lose_sight_of(&mut self, index: usize) {
        if let Some(card) = self.cards.get_mut(index) {
            card.was_at_ned_m = None;
        }
    }

    /// After a tick, in which `events` happened. `readings` are each aircraft's.
    pub(crate) fn judge(
        &mut self,
        scenario: &Scenario,
        is_out: impl Fn(usize) -> bool,
        readings: &[Instruments],
        events: &[Event],
        time_s: f64,
    ) {
        self.cards.resize_with(readings.len(), Card::default);
        self.best_splits_s.resize(scenario.race.length() as usize, None);
        let are_enemies = |a: usize, b: usize| scenario.entrants[a].is_against(&scenario.entrants[b]);
        for event in events {
            if let Happening::Hit { by_aircraft, .. } = event.what
                && are_enemies(by_aircraft, event.aircraft)
                && !self.cards[event.aircraft].standing.is_out
            {
                self.cards[by_aircraft].standing.hits += 1;
                self.cards[event.aircraft].last_hit = Some((by_aircraft, time_s));
            }
        }
        for (index, now) in readings.iter().enumerate() {
            let (is_out, card) = (is_out(index), &mut self.cards[index]);
            card.standing.is_out = is_out;
            if let Some((by, _)) =
                card.last_hit.take_if(|_| is_out).filter(|(_, at_s)| time_s - at_s < CREDIT_S)
            {
                self.cards[by].standing.downed += 1;
            }
            let in_play = |other: &usize| are_enemies(index, *other) && !self.cards[*other].standing.is_out;
            let locked_on =
                (now.rounds > 0 && !is_out).then(|| in_its_sights(now, readings, in_play)).flatten();
            let card = &mut self.cards[index];
            (card.standing.rounds, card.standing.locked_on) = (now.rounds, locked_on);
            card.time(&scenario.race, now.position_ned_m, time_s, &mut self.best_splits_s);
        }
        self.is_won = self.is_won.or_else(|| self.verdict(scenario, time_s));
    }

    pub(crate) fn observe(&self, contest: &mut Contest) {
        contest.standings.clear();
        contest.standings.extend(self.cards.iter().map(|card| card.standing));
        contest.is_won = self.is_won;
    }

    fn verdict(&self, scenario: &Scenario, time_s: f64) -> Option<bool> {
        let (objective, ours) = (scenario.objective?, self.cards.first()?.standing);
        let mut enemies =
            scenario.entrants.iter().enumerate().filter(|(_, it)| it.is_against(&scenario.entrants[0]));
        let has_finished = ours.gates_passed == scenario.race.length();
        match objective {
            Objective::Finish if has_finished => Some(true),
            Objective::Win if has_finished => self.is_quickest(ours.race_s, scenario, time_s),
            Objective::Down if enemies.all(|(index, _)| self.standing(index).is_out) => Some(true),
            _ => (ours.is_out || time_s >= scenario.length_s).then_some(false),
        }
    }

    /// None while a rival could yet finish in less than `race_s`.
    fn is_quickest(&self, race_s: f64, scenario: &Scenario, time_s: f64) -> Option<bool> {
        let racers = scenario
            .entrants
            .iter()
            .enumerate()
            .filter(|(_, it)| matches!(it.pilot, Some((Orders::Race { .. }, _))));
        let mut ahead = racers.map(|(index, _)| self.standing(index)).filter(|rival| rival.race_s < race_s);
        if ahead.clone().any(|rival| rival.gates_passed == scenario.race.length()) {
            return Some(false);
        }
        (ahead.all(|rival| rival.is_out) || time_s >= scenario.length_s).then_some(true)
    }
}

impl Card {
    /// Each racer's clock starts at the first gate, and each lap is timed from there to the last.
    fn time(&mut self, race: &Race, at_ned_m: DVec3, time_s: f64, best_splits_s: &mut [Option<f64>]) {
        let (from_ned_m, standing) =
            (self.was_at_ned_m.replace(at_ned_m).unwrap_or(at_ned_m), &mut self.standing);
        let passed = standing.gates_passed as usize;
        if standing.gates_passed == race.length() {
            return;
        }
        if passed == 0 {
            self.started_s = time_s;
        }
        standing.race_s = time_s - self.started_s;
        if !race.gates[passed % race.gates.len()].is_passed(from_ned_m, at_ned_m) {
            return;
        }
        (standing.gates_passed, standing.split_s) = (standing.gates_passed + 1, standing.race_s);
        let best_s = &mut best_splits_s[passed];
        standing.behind_s = best_s.map(|best_s| standing.split_s - best_s);
        *best_s = Some(best_s.map_or(standing.split_s, |best_s| best_s.min(standing.split_s)));
        if passed.is_multiple_of(race.gates.len()) {
            self.lap_began_s = time_s;
        } else if (passed + 1).is_multiple_of(race.gates.len()) {
            let lap_s = time_s - self.lap_began_s;
            standing.best_lap_s = Some(standing.best_lap_s.map_or(lap_s, |best_s| best_s.min(lap_s)));
        }
    }
}

fn in_its_sights(
    now: &Instruments,
    readings: &[Instruments],
    in_play: impl FnMut(&usize) -> bool,
) -> Option<usize> {
    let ahead = now.attitude.world_from_body * DVec3::X;
    let sighted = (0..readings.len()).filter(in_play).filter_map(|other| {
        let (toward, distance_m) =
            (readings[other].position_ned_m - now.position_ned_m).normalize_and_length();
        let nearness = toward.dot(ahead);
        (distance_m < LOCK_M && nearness > libm::cos(LOCK_RAD)).then_some((other, nearness))
    });
    sighted.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(other, _)| other)
}
