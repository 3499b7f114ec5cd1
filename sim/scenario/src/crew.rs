//! Whoever holds each aircraft's sticks in a scenario: a script, a computer pilot or the player.

use std::sync::Arc;

use educe::Educe;
use tipstall_pilot::{Chart, Instruments, Outlook, Pilot, Report, Route, Traffic};
use tipstall_protocol::{Function, Happening, Launch, PilotInput, Sticks};
use tipstall_world::{Model, World};

use crate::referee::Referee;
use crate::script::Hands;
use crate::{Entrant, Scenario, Start};

/// One seat for each aircraft that has appeared.
#[derive(Educe)]
#[educe(Clone)]
pub(crate) struct Crew {
    seats: Vec<Seat>,
    /// A scenario with no computer pilot needs none.
    chart: Option<Arc<Chart>>,
    traffic: Vec<Traffic>,
    inputs: Vec<PilotInput>,
}

#[derive(Educe)]
#[educe(Clone)]
struct Seat {
    span_m: f64,
    flyer: Flyer,
}

#[derive(Educe)]
#[educe(Clone)]
enum Flyer {
    /// With the ticks since its aircraft appeared, or was last reset.
    Script(Box<Hands>, u64),
    Computer(Box<Pilot>),
    Player,
    /// Its aircraft is yet to be called on.
    Waiting,
    /// Its aircraft has left, or its computer pilot has brought it to rest and cut its motor.
    Retired,
}

impl Crew {
    pub(crate) fn new(scenario: &Scenario) -> Self {
        let needs_a_chart = scenario.entrants.iter().any(|entrant| entrant.pilot.is_some());
        let chart = needs_a_chart.then(|| Arc::new(Chart::of(&scenario.field)));
        Self { seats: Vec::new(), chart, traffic: Vec::new(), inputs: Vec::new() }
    }

    pub(crate) fn len(&self) -> usize {
        self.seats.len()
    }

    /// Gives the aircraft at `index`, which is the next or one that has been reset, a fresh start.
    pub(crate) fn seat(&mut self, index: usize, entrant: &Entrant, model: &Model, seed: u64) {
        let flyer = match entrant.pilot.clone() {
            _ if entrant.is_player => Flyer::Player,
            Some((orders, character)) => {
                let own_seed = seed.rotate_left(32) ^ index as u64;
                Flyer::Computer(Pilot::new(model.handling(), orders, character, own_seed).into())
            }
            // One that starts in the air holds the throttle for level flight, until the script moves it.
            None => {
                let is_cruising =
                    matches!(entrant.start, Start::Placed(_) | Start::Launched(Some(Launch::Air)));
                let throttle = if is_cruising { model.trim().sticks.throttle } else { 0.0 };
                Flyer::Script(Hands::holding(Sticks::idle().throttle(throttle)).into(), 0)
            }
        };
        let seat = Seat { span_m: model.handling().span_m, flyer };
        match self.seats.get_mut(index) {
            Some(taken) => *taken = seat,
            None => self.seats.push(seat),
        }
        self.inputs.resize(self.seats.len(), PilotInput::waiting());
    }

    pub(crate) fn hold_back(&mut self, index: usize) {
        self.seats[index].flyer = Flyer::Waiting;
    }

    pub(crate) fn retire(&mut self, index: usize) {
        self.seats[index].flyer = Flyer::Retired;
    }

    pub(crate) fn has_retired(&self, index: usize) -> bool {
        self.seats.get(index).is_some_and(|seat| matches!(seat.flyer, Flyer::Retired))
    }

    /// Whether anyone needs instruments.
    pub(crate) fn has_computer_pilots(&self) -> bool {
        self.chart.is_some()
    }

    /// Shows each computer pilot where the others are. `readings` are each aircraft's.
    pub(crate) fn look_round(&mut self, scenario: &Scenario, readings: &[Instruments], referee: &Referee) {
        let all = readings.iter().zip(&self.seats).zip(&scenario.entrants).enumerate();
        self.traffic.clear();
        self.traffic.extend(all.map(|(index, ((now, seat), entrant))| {
            let (seen, standing) = (Traffic::new(now, seat.span_m), referee.standing(index));
            let is_fair_game = !standing.is_out && !now.on_ground && !now.in_hand;
            entrant
                .team_number()
                .filter(|_| is_fair_game)
                .map_or(seen, |team| seen.fighting(team, standing.locked_on))
        }));
    }

    /// Everyone's sticks for the next tick.
    pub(crate) fn move_sticks(
        &mut self,
        scenario: &Scenario,
        world: &World,
        readings: &[Instruments],
        players: &[PilotInput],
    ) -> &[PilotInput] {
        let rate_hz = f64::from(scenario.rate_hz.get());
        let seats = self.seats.iter_mut().zip(&mut self.inputs).zip(&scenario.entrants).enumerate();
        world.workers().for_each(seats, |(index, ((seat, input), entrant))| {
            let sticks = match (&mut seat.flyer, &self.chart) {
                (Flyer::Script(hands, ticks), _) => {
                    let sticks = hands.follow(&entrant.script, *ticks as f64 / rate_hz);
                    *ticks += 1;
                    // Like any pilot, this one must close the throttle to arm the motor.
                    if *ticks == 1 { sticks.throttle(0.0) } else { sticks }
                }
                (Flyer::Computer(pilot), Some(chart)) => {
                    let outlook = Outlook::new(world.field(), chart).among(&self.traffic, index);
                    pilot.fly(&readings[index], &outlook, rate_hz.recip())
                }
                _ => Sticks::idle().set(Function::Brake, 1.0).set(Function::ThrottleCut, 1.0),
            };
            let theirs = || players.get(index).copied().unwrap_or_default();
            *input = if entrant.is_player { theirs() } else { PilotInput::live(sticks) };
        });
        &self.inputs
    }

    /// What the computer pilot of the aircraft at `index` called out, as they last moved their sticks.
    pub(crate) fn report(&self, index: usize) -> Option<Report> {
        match &self.seats[index].flyer {
            Flyer::Computer(pilot) => pilot.report(),
            _ => None,
        }
    }
}

/// None if it is nobody else's business.
pub(crate) fn as_happening(report: Report, route: &Route) -> Option<Happening> {
    let name = |index: usize| route.waypoints.get(index).map(|waypoint| waypoint.name.clone());
    Some(match report {
        Report::Reached(waypoint) => Happening::Reached { waypoint: name(waypoint)? },
        Report::CannotReach(waypoint) => Happening::CannotReach { waypoint: name(waypoint)? },
        Report::CannotPass(gate) => Happening::CannotReach { waypoint: format!("gate {}", gate + 1) },
        Report::GoingHome => Happening::GoingHome,
        Report::DeadStick => Happening::DeadStick,
        Report::CameToRest => Happening::CameToRest,
        _ => return None,
    })
}
