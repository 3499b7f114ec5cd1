//! A scenario being flown.

use std::io;
use std::num::NonZeroUsize;
use std::sync::Arc;

use educe::Educe;
use tipstall_meter::Job;
use tipstall_pilot::{Instruments, Report};
use tipstall_protocol::{Command, DamageChanges, Event, Frame, Launch, PilotInput, printable};
use tipstall_world::{Model, World};

use crate::crew::{Crew, as_happening};
use crate::cue::Action;
use crate::referee::Referee;
use crate::wings::{Deed, Wings};
use crate::{Scenario, Start};

/// With fewer, handing out the work each tick costs about as much as it saves.
const AIRCRAFT_A_THREAD: usize = 16;

/// All the state of a scenario in flight. A clone is a snapshot that flies on to the same bits.
#[derive(Educe)]
#[educe(Clone)]
pub struct Run {
    scenario: Arc<Scenario>,
    /// The scenario's airframes, trimmed beforehand so that one can appear within a tick.
    models: Arc<[Model]>,
    world: World,
    tick: u64,
    overrides: DamageChanges,
    cues_done: usize,
    crew: Crew,
    wings: Wings,
    /// None unless there is a race or a fight.
    referee: Option<Referee>,
    /// Each aircraft's, if the crew or the referee needs them.
    readings: Vec<Instruments>,
    events: Vec<Event>,
}

impl Run {
    /// Trims each kind of aircraft, which takes tens of milliseconds, and stands at the start.
    pub fn new(scenario: Scenario) -> Self {
        let mut run = Self {
            models: scenario.airframes.iter().cloned().map(Model::new).collect(),
            world: World::new(scenario.field.clone(), scenario.rate_hz),
            tick: 0,
            overrides: DamageChanges::default(),
            cues_done: 0,
            crew: Crew::new(&scenario),
            wings: Wings::new(&scenario),
            referee: scenario.is_contest().then(Referee::default),
            readings: Vec::new(),
            events: Vec::new(),
            scenario: Arc::new(scenario),
        };
        run.admit();
        run.take_stock();
        run
    }

    /// What is being flown.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// A line for each kind of aircraft that has wings and yet cannot be trimmed.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.scenario.airframes.iter().zip(&*self.models).filter_map(|(airframe, model)| {
            let why = model.trim().unbalanced.filter(|_| !airframe.strips.is_empty())?;
            Some(format!("{} cannot be trimmed: {why}", printable(&airframe.name)))
        })
    }

    /// As many as this machine has cores for, and this scenario work for.
    pub fn useful_threads(&self) -> NonZeroUsize {
        let cores = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        NonZeroUsize::new(self.scenario.entrants.len() / AIRCRAFT_A_THREAD)
            .map_or(NonZeroUsize::MIN, |it| it.min(cores))
    }

    /// Shares each step among this many threads. The result is the same to the last bit.
    pub fn set_threads(&mut self, threads: NonZeroUsize) -> io::Result<()> {
        self.world.set_threads(threads)
    }

    /// Changes every aircraft's settings, and those of any that are yet to appear.
    pub fn change_damage(&mut self, changes: DamageChanges) {
        self.overrides = changes.or(self.overrides);
        for index in 0..self.crew.len() {
            changes.commands().for_each(|command| self.world.apply(index, &command));
        }
    }

    /// All that [`Self::change_damage`] has changed.
    pub fn damage_changes(&self) -> DamageChanges {
        self.overrides
    }

    /// Steps taken so far.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Steps to the end of the scenario, which is at least one. It can be stepped past that.
    pub fn ticks_left(&self) -> u64 {
        self.scenario.tick_at(self.scenario.length_s).max(1).saturating_sub(self.tick)
    }

    /// One tick, with nobody at the player's sticks.
    pub fn step(&mut self) {
        self.play(&[]);
    }

    /// One tick, with these as the players' sticks. One who has none is waiting.
    pub fn play(&mut self, players: &[PilotInput]) {
        self.events.clear();
        self.give_cues();
        Job::Pilots.begin();
        let inputs = self.crew.move_sticks(&self.scenario, &self.world, &self.readings, players);
        self.world.step(inputs);
        self.tick += 1;
        self.gather_events();
        self.admit();
        Job::Pilots.begin();
        self.take_stock();
        Job::Bookkeeping.begin();
    }

    /// Carries out a player's command to reset their own aircraft, or about its aids. Any other is ignored.
    pub fn obey(&mut self, player: usize, command: &Command) {
        match command {
            _ if player >= self.scenario.players() => {}
            Command::Reset => {
                self.restart(player);
                self.events.clear();
                self.take_stock();
            }
            _ if command.is_about_aids() => self.world.apply(player, command),
            _ => {}
        }
    }

    /// What happened in the last step, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Writes the present state into `frame`, as [`World::observe`] does, with the loads within the
    /// chief aircraft of the shot that is on.
    pub fn observe(&self, frame: &mut Frame) {
        self.world.observe(frame);
        self.referee.as_ref().unwrap_or(&Referee::default()).observe(&mut frame.contest);
        let shot = self.scenario.shots.iter().rfind(|shot| shot.from_s <= frame.snapshot.time_s);
        let chief = shot.and_then(|shot| shot.watch.iter().find(|index| **index < self.crew.len()));
        self.world.inspect(chief.copied().unwrap_or_default(), &mut frame.insight);
    }

    fn seconds(&self, ticks: u64) -> f64 {
        ticks as f64 / f64::from(self.scenario.rate_hz.get())
    }

    /// Brings on the aircraft that are due.
    fn admit(&mut self) {
        while let Some(entrant) = self.scenario.entrants.get(self.crew.len())
            && self.scenario.tick_at(entrant.admitted_s()) <= self.tick
        {
            let model = self.models[entrant.airframe].clone();
            let index = match entrant.start {
                Start::Launched(launch) => self.world.spawn(model, launch),
                Start::Placed(_) => self.world.spawn(model, Launch::Air),
            };
            if let (Start::Placed(placement), Some(trim)) = (entrant.start, self.world.trim(index)) {
                let motion = placement.motion(trim, &self.scenario.field, self.seconds(self.tick));
                self.world.start_from(index, motion);
            }
            let autotrim = Command::SetAutotrim { on: entrant.autotrim };
            for command in self.overrides.or(entrant.damage).commands().chain([autotrim]) {
                self.world.apply(index, &command);
            }
            self.world.load_marker(index, entrant.rounds);
            if self.scenario.race.has_boost {
                self.world.allow_boost(index);
            }
            let must_wait = !entrant.after.is_empty();
            self.seat(index);
            if must_wait {
                self.world.send_away(index);
                self.crew.hold_back(index);
            }
        }
        let has_done = |other: usize, deed| match deed {
            Deed::BeOut => is_out(&self.world, &self.crew, other),
            Deed::PassGates(count) => {
                self.referee.as_ref().is_some_and(|it| it.standing(other).gates_passed >= count)
            }
            Deed::ComeNear { place_ned_m, within_m } => self
                .world
                .instruments(other)
                .is_some_and(|now| now.position_ned_m.distance(place_ned_m) < within_m),
        };
        for index in self.wings.call(has_done) {
            self.restart(index);
        }
    }

    fn restart(&mut self, index: usize) {
        self.world.apply(index, &Command::Reset);
        self.seat(index);
        if let Some(referee) = &mut self.referee {
            referee.lose_sight_of(index);
        }
    }

    /// Reads every aircraft's instruments, for the referee and the computer pilots.
    fn take_stock(&mut self) {
        if self.referee.is_none() && !self.crew.has_computer_pilots() {
            return;
        }
        self.readings.resize_with(self.crew.len(), Instruments::default);
        self.world.workers().for_each(self.readings.iter_mut().enumerate(), |(index, now)| {
            *now = self.world.instruments(index).unwrap_or_default();
        });
        let time_s = self.seconds(self.tick);
        if let Some(referee) = &mut self.referee {
            referee.judge(
                &self.scenario,
                |index| is_out(&self.world, &self.crew, index),
                &self.readings,
                &self.events,
                time_s,
            );
        }
        self.crew.look_round(
            &self.scenario,
            &self.readings,
            self.referee.as_ref().unwrap_or(&Referee::default()),
        );
    }

    fn seat(&mut self, index: usize) {
        let (entrant, seed) = (&self.scenario.entrants[index], self.scenario.field.weather().seed);
        self.crew.seat(index, entrant, &self.models[entrant.airframe], seed.unwrap_or_default());
    }

    fn give_cues(&mut self) {
        while let Some(cue) = self.scenario.cues.get(self.cues_done)
            && self.scenario.tick_at(cue.at_s) <= self.tick
        {
            match cue.action {
                Action::Blast { at_ned_m, impulse_pa_s } => self.world.blast(at_ned_m, impulse_pa_s),
                Action::Lose { aircraft, segment } => self.world.break_off(aircraft, segment),
                Action::Reset { aircraft } => {
                    // The file's reader has seen to it that the aircraft is there by now.
                    self.restart(aircraft);
                    self.take_stock();
                }
            }
            self.cues_done += 1;
        }
    }

    fn gather_events(&mut self) {
        let (tick, time_s) = (self.tick, self.seconds(self.tick));
        self.world.events().clone_into(&mut self.events);
        for aircraft in 0..self.crew.len() {
            let Some(report) = self.crew.report(aircraft) else { continue };
            let call = as_happening(report, &self.scenario.route);
            self.events.extend(call.map(|call| Event::new(tick, time_s, aircraft, call)));
            let leaves =
                matches!(report, Report::Reached(waypoint) if self.scenario.exits.contains(&waypoint));
            if leaves {
                self.world.send_away(aircraft);
            }
            if leaves || report == Report::CameToRest {
                self.crew.retire(aircraft);
            }
        }
    }
}

/// Whether the aircraft at `index` has no more part to play.
fn is_out(world: &World, crew: &Crew, index: usize) -> bool {
    world.is_wrecked(index) || crew.has_retired(index)
}
