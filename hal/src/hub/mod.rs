//! Decides which devices fly, and when they are lost. Time is passed in, so it can be tested.

mod actions;
mod beyond;
mod buddy;
mod casting;
mod mapper;
mod roster;
mod setup;
mod station;
mod status;
#[cfg(test)]
mod tests;
mod twins;

use std::collections::BTreeMap;
use std::time::Instant;

use tipstall_protocol::{BuddyState, Command, Function, Link, PilotInput, Sticks};

use self::actions::Selections;
use self::buddy::Buddy;
pub(crate) use self::casting::{Cast, Survey};
pub(crate) use self::mapper::DELIBERATE_MOVE;
pub(crate) use self::roster::{Baseline, Device, DeviceId, Roster, SILENCE, Spot};
use self::setup::Setup;
use self::station::{News, Station};
use self::twins::Twins;
use crate::description::Description;
use crate::input::DeviceKind;
use crate::profile::{Action, Edit, Filed, Target};

/// What the tick thread needs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Output {
    pub(crate) input: PilotInput,
    /// Goes up whenever the throttle may have come to mean something else.
    pub(crate) disarmings: u32,
    pub(crate) is_setting_up: bool,
    pub(crate) buddy: Option<BuddyState>,
    /// Whether the trainer switch is held, for a student in another seat.
    pub(crate) is_giving: bool,
}

pub(crate) struct Hub {
    roster: Roster,
    profiles: Vec<Filed>,
    stations: Vec<Station>,
    flying: Option<usize>,
    disarmings: u32,
    /// The last that could be trusted.
    sticks: Sticks,
    selections: Selections,
    twins: Twins,
    setup: Setup,
    buddy: Option<Buddy>,
    /// What a panel has set: each function, or with none the throttle.
    pub(crate) panel: Vec<(Option<Function>, f64)>,
    /// By the port, device or file that each is about.
    notices: BTreeMap<String, String>,
    /// For the daemon.
    pub(crate) commands: Vec<Command>,
    /// For the profiles' files.
    pub(crate) edits: Vec<Edit>,
}

impl Hub {
    pub(crate) fn new(profiles: Vec<Filed>, now: Instant) -> Self {
        let mut hub = Self {
            roster: Roster::new(now),
            profiles,
            stations: Vec::new(),
            flying: None,
            disarmings: 0,
            sticks: Sticks::idle(),
            selections: Selections::default(),
            twins: Twins::default(),
            setup: Setup::default(),
            buddy: None,
            panel: Vec::new(),
            notices: BTreeMap::new(),
            commands: Vec::new(),
            edits: Vec::new(),
        };
        hub.recast(now);
        hub
    }

    pub(crate) fn set_profiles(&mut self, profiles: Vec<Filed>, now: Instant) {
        self.profiles = profiles;
        // Once the files can tell the twins apart, it is for them to say.
        if casting::cast_all(&self.profiles, &self.roster, &[]).iter().all(|cast| cast.undecided.is_empty()) {
            self.twins.answers.clear();
        }
        self.recast(now);
    }

    pub(crate) fn plug_in(&mut self, description: Description, now: Instant) -> DeviceId {
        let id = self.roster.plug_in(description, now);
        self.recast(now);
        id
    }

    /// It keeps its role, to resume in, until the next reset.
    pub(crate) fn unplug(&mut self, id: DeviceId, now: Instant) {
        self.roster.unplug(id);
        self.advance(now);
    }

    pub(crate) fn report(&mut self, id: DeviceId, now: Instant, change: impl FnOnce(&mut Device)) {
        self.advance_stations(now);
        self.roster.get_mut(id).map(change);
        self.advance_stations(now);
    }

    /// Moves the sticks that travel with time, notices silence, and watches for what has been asked for.
    pub(crate) fn advance(&mut self, now: Instant) {
        self.roster.notice_silence(now);
        self.advance_stations(now);
        self.watch_twins(now);
        self.watch_setup(now);
    }

    /// The model has been reset. Switches count as they stand, and what buttons have moved is put
    /// at rest if it starts `on_ground`.
    pub(crate) fn restart(&mut self, on_ground: bool, now: Instant) {
        for station in &mut self.stations {
            station.mapper.reread_switches();
            if on_ground {
                station.mapper.rest_levers();
            }
        }
        self.roster.forget_the_absent();
        self.recast(now);
    }

    /// Sets or clears what is wrong with `subject`. Returns whether that is news.
    pub(crate) fn notice(&mut self, subject: &str, notice: Option<&str>) -> bool {
        let before = match notice {
            Some(notice) => self.notices.insert(subject.to_owned(), notice.to_owned()),
            None => self.notices.remove(subject),
        };
        before.as_deref() != notice
    }

    pub(crate) fn output(&self) -> Output {
        let (own, buddy) = (self.own_input(), self.buddy.as_ref());
        Output {
            input: buddy.filter(|_| own.link == Link::Ok).map_or(own, |buddy| buddy.input),
            disarmings: self.disarmings,
            is_setting_up: self.setup.is_open(),
            buddy: buddy.map(|buddy| buddy.mixer.state()),
            is_giving: self.is_held(Action::Trainer),
        }
    }

    /// That of the station in control, before the buddy box.
    fn own_input(&self) -> PilotInput {
        match self.in_control() {
            None => PilotInput::waiting(),
            Some(station) if station.live && !self.setup.is_open() => PilotInput::live(self.sticks),
            Some(station) => PilotInput::failsafe_at(station.profile().failsafe.after(self.sticks)),
        }
    }

    pub(crate) fn survey(&self) -> Survey<'_> {
        let casts =
            self.in_control().into_iter().chain(&self.stations).map(|station| &station.cast).collect();
        Survey { roster: &self.roster, profiles: &self.profiles, casts }
    }

    fn in_control(&self) -> Option<&Station> {
        self.stations.get(self.flying?)
    }

    /// Gives out the profiles afresh. Controls that are still the same fly on without a jolt.
    fn recast(&mut self, now: Instant) {
        let casts = casting::cast_all(&self.profiles, &self.roster, &self.twins.answers);
        let holder = self.in_control();
        let same = holder.and_then(|holder| casts.iter().position(|cast| holder.continues_as(cast)));
        let heir = holder.and_then(|holder| casts.iter().position(|cast| holder.shares_a_device_with(cast)));
        let is_same_throttle =
            holder.zip(same).is_none_or(|(holder, same)| holder.cast.throttle() == casts[same].throttle());
        if !is_same_throttle {
            self.disarm();
        }
        let mut before = std::mem::take(&mut self.stations);
        for cast in casts {
            self.stations.push(match before.iter().position(|station| station.continues_as(&cast)) {
                Some(index) => before.swap_remove(index).recast(cast),
                None => Station::new(cast, now),
            });
        }
        let flies = |index: &usize| self.stations[*index].profile().flies();
        self.flying = same.filter(flies);
        if let Some(heir) = heir.filter(flies).filter(|_| self.flying.is_none()) {
            self.hand_over(heir);
        }
        self.find_the_instructor();
        self.advance_stations(now);
    }

    fn advance_stations(&mut self, now: Instant) {
        for index in 0..self.stations.len() {
            let mut news = self.stations[index].advance(&self.roster, now);
            if self.flying != Some(index) && self.takes_control(index, &news) {
                self.hand_over(index);
                news = self.stations[index].advance(&self.roster, now);
            }
            if !self.setup.is_open() && self.may_command(index) {
                news.gestures.into_iter().for_each(|(action, gesture)| self.act(action, gesture));
            }
        }
        if let Some(station) = self.in_control().filter(|station| station.live && !self.setup.is_open()) {
            self.sticks = self.with_the_panel(self.with_loans(station));
        }
        self.follow_the_rewind_switch();
        self.step_buddy(now);
    }

    fn takes_control(&mut self, index: usize, news: &News) -> bool {
        if self.buddy.is_some() {
            self.seat(index, news)
        } else {
            self.yields_to(&self.stations[index], news)
        }
    }

    /// A better kind of device takes over as it appears. Any other must be picked up and moved,
    /// and even then a stray key cannot take the model from a working radio.
    fn yields_to(&self, challenger: &Station, news: &News) -> bool {
        if !challenger.live || !challenger.profile().flies() || self.setup.is_open() {
            return false;
        }
        let is_keyboard = challenger.is_keyboard();
        let Some(holder) = self.in_control() else {
            // A viewer is no sign that anyone is at its keys.
            return !is_keyboard || news.moved || challenger.mapper.sticks(false) != Sticks::idle();
        };
        let (theirs, ours) = (challenger.kind(&self.roster), holder.kind(&self.roster));
        let is_helping = is_keyboard && holder.desk_controls().next().is_some();
        let may_take_it = !holder.live || theirs >= ours || (ours < DeviceKind::Usb && !is_helping);
        let is_a_guess = || challenger.cast.devices().any(|id| !self.survey().is_known(id));
        ((news.appeared && theirs > ours) || (news.moved && may_take_it))
            && (!holder.live || holder.is_keyboard() || !is_a_guess())
    }

    fn hand_over(&mut self, index: usize) {
        self.flying = Some(index);
        self.disarm();
        self.selections.low_rates = false;
        self.commands.push(Command::SetAutotrim { on: self.stations[index].profile().autotrim });
        self.stations.iter_mut().for_each(|station| station.mapper.reread_switches());
    }

    /// The motor then waits to see a low throttle.
    fn disarm(&mut self) {
        self.disarmings = self.disarmings.wrapping_add(1);
    }

    /// Its sticks, with a rudder or a function that it lacks from a button box, or else from the keyboard.
    fn with_loans(&self, holder: &Station) -> Sticks {
        let low_rates = self.selections.low_rates;
        let binds = |station: &Station, target| station.profile().source(target).is_some();
        let lacking = Target::all().filter(|target| !target.is_vital() && !binds(holder, *target));
        lacking.fold(holder.mapper.sticks(low_rates), |sticks, target| {
            let may_lend = |station: &Station| {
                station.lends() && !(matches!(target, Target::Stick(_)) && self.is_the_students(station))
            };
            let lender =
                self.stations.iter().rev().find(|station| may_lend(station) && binds(station, target));
            lender
                .filter(|lender| lender.live || !target.is_sprung())
                .map_or(sticks, |lender| target.set(sticks, target.get(lender.mapper.sticks(low_rates))))
        })
    }
}
