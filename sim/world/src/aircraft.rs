//! One pilot's aircraft: the path from sticks to servos, and the bodies that it has become.

mod failing;
mod on_foot;
mod refit;

use std::sync::Arc;

use educe::Educe;
use glam::{DQuat, DVec3};
use tipstall_field::Field;
use tipstall_flight::{Motion, Trim};
use tipstall_pilot::{Aids, Instruments};
use tipstall_protocol::{
    AircraftState, Channels, Command, CrashReport, DamageSettings, Function, Happening, Launch, Link,
    PilotInput, ResetDelay,
};

use self::on_foot::Pilot;
use crate::body::Body;
use crate::crash::{CrashWatch, Plight};
use crate::faults::Faults;
use crate::launch::{Room, Start};
use crate::paintball::{Marker, Pellet};
use crate::physics::Physics;
use crate::receiver::Receiver;
use crate::{Model, Outside, debris};

/// A model that is tipped farther than this from its stance, about 15 degrees, is on its nose or a tip.
const STANDING_COSINE: f64 = 0.966;
/// Well beyond any field, and as far up as nothing flies.
const AWAY_NED_M: DVec3 = DVec3::new(1e5, 1e5, -1e4);
const BERTH_M: f64 = 100.0;
/// Long enough for a starter to light an engine.
const CRANKING_S: f64 = 1.5;

#[derive(Educe)]
#[educe(Clone)]
pub(crate) struct Aircraft {
    model: Model,
    launch: Launch,
    saved_point: Option<Arc<Start>>,
    /// Whether that point is in the pilot's own hand, wherever that is by then.
    is_point_carried: bool,
    pilot: Pilot,
    /// Where the pilot stood at the last launch. Whoever holds the model for it stays there.
    launched_by_ned_m: DVec3,
    /// How far the last start was moved to find clear space.
    shift_ned_m: DVec3,
    auto_reset: Option<ResetDelay>,
    resets: u32,
    /// Only the world knows where there is room, so it does the resetting.
    pub(crate) wants_reset: bool,
    damage: DamageSettings,
    receiver: Receiver,
    aids: Aids,
    faults: Faults,
    pub(crate) marker: Marker,
    pub(crate) may_boost: bool,
    /// It is held far from everything, and costs nothing, until it is reset.
    pub(crate) is_away: bool,
    channels: Channels,
    /// A point that was saved with a dead engine is given a starter for this much longer.
    cranking_s: f64,
    crash: CrashWatch,
    /// Whether it has crashed, or touched the ground with a part gone, since the last reset.
    pub(crate) is_wrecked: bool,
    crash_report: Option<CrashReport>,
    /// The body that holds the root part, and then the debris.
    pub(crate) pieces: Vec<Body>,
    /// What has happened to it since the world last asked.
    pub(crate) news: Vec<Happening>,
}

impl Aircraft {
    pub(crate) fn new(model: Model, launch: Option<Launch>, outside: Outside, room: &Room) -> Self {
        let mut aircraft = Self {
            launch: launch.unwrap_or(model.launcher.usual()),
            saved_point: None,
            is_point_carried: false,
            pilot: Pilot::at(outside.field),
            launched_by_ned_m: outside.field.pilot_ned_m,
            shift_ned_m: DVec3::ZERO,
            auto_reset: None,
            resets: 0,
            wants_reset: false,
            damage: DamageSettings::default(),
            receiver: Receiver::new(!model.trim().craft.airframe().drives.is_empty()),
            aids: Aids::new(model.handling()),
            faults: Faults::default(),
            marker: Marker::default(),
            may_boost: false,
            is_away: false,
            is_wrecked: false,
            channels: Channels::default(),
            cranking_s: 0.0,
            crash: CrashWatch::default(),
            crash_report: None,
            pieces: Vec::new(),
            news: Vec::new(),
            model,
        };
        // So that a copy made now has room for one made in flight.
        aircraft.channels.servos.resize(aircraft.trim().craft.airframe().servos.len(), 0.0);
        aircraft.begin(aircraft.next_start(outside, room), outside);
        aircraft
    }

    /// To whoever watches, it is one more reset. Returns the old model.
    pub(crate) fn give_way_to(&mut self, new: Self) -> Model {
        std::mem::replace(self, Self { resets: self.resets.wrapping_add(1), ..new }).model
    }

    pub(crate) fn trim(&self) -> &Trim {
        self.model.trim()
    }

    pub(crate) fn instruments(&self, field: &Field) -> Instruments {
        let mut now = self.main().instruments(field);
        (now.rounds, now.hit_by) = (self.marker.rounds, self.marker.hit_by);
        now
    }

    /// `index` is its own.
    pub(crate) fn fire(&mut self, index: usize, outside: Outside, dt: f64) -> Option<Pellet> {
        let is_pulled =
            self.receiver.input.link == Link::Ok && self.receiver.input.sticks.is_on(Function::Trigger);
        self.marker.fire(is_pulled, self.pieces.first()?, index, outside, dt)
    }

    fn main(&self) -> &Body {
        &self.pieces[0]
    }

    pub(crate) fn obey(&mut self, command: &Command, field: &Field) {
        match *command {
            Command::Reset => self.wants_reset = true,
            Command::SetLaunch { launch } => {
                (self.launch, self.saved_point, self.wants_reset) = (launch, None, true)
            }
            Command::NextLaunch => self.obey(&Command::SetLaunch { launch: self.launch.next() }, field),
            Command::SavePoint
                if self.crash.crashed_for_s().is_none() && !self.main().craft().is_damaged() =>
            {
                self.saved_point = Some(Arc::new(self.main().as_start(self.shift_ned_m)));
                self.is_point_carried = self.is_carried();
            }
            Command::ClearPoint => self.saved_point = None,
            Command::SetAutoReset { after_s } => self.auto_reset = after_s,
            Command::ToggleAutoReset => self.auto_reset = self.auto_reset.is_none().then(ResetDelay::default),
            Command::SetWobble(coupling) => self.damage.wobble = coupling,
            Command::SetStrength { strength } => self.damage.strength = strength,
            Command::SetForgiving { on } => self.damage.forgiving = on,
            Command::ToggleForgiving => self.damage.forgiving ^= true,
            Command::Stand { .. } | Command::PickUp | Command::Throw(_) => self.obey_on_foot(command, field),
            _ => self.aids.obey(command),
        }
        self.pieces.iter_mut().for_each(|body| body.set_damage_settings(self.damage));
    }

    pub(crate) fn start_from(&mut self, motion: Motion) {
        (self.saved_point, self.wants_reset) = (Some(Arc::new(self.model.launcher.flying(motion))), true);
    }

    /// The saved point or else the launch, and how far to move it to find clear space.
    pub(crate) fn next_start(&self, outside: Outside, room: &Room) -> (Start, DVec3) {
        let launched = || self.launched_by(self.pilot.feet_ned_m, outside);
        let start = self.saved_point.as_deref().cloned().unwrap_or_else(launched);
        let shift_ned_m = room.shift_ned_m(&start, &self.model.hulls, self.saved_point.is_some());
        (start, shift_ned_m)
    }

    fn launched_by(&self, pilot_ned_m: DVec3, outside: Outside) -> Start {
        self.model.launcher.start(self.launch, pilot_ned_m, outside.field, outside.time_s)
    }

    pub(crate) fn reset(&mut self, start: (Start, DVec3), outside: Outside, physics: &mut Physics) {
        self.pieces.drain(..).for_each(|mut body| body.remove_from(physics));
        self.begin(start, outside);
        self.resets = self.resets.wrapping_add(1);
        (self.crash, self.crash_report, self.wants_reset) = (CrashWatch::default(), None, false);
        (self.is_away, self.is_wrecked) = (false, false);
        self.aids.forget();
        self.marker = Marker::filled(self.marker.capacity);
        self.model.retrim();
    }

    /// `index` is its own, and gives it a berth that no other has.
    pub(crate) fn send_away(&mut self, index: usize, physics: &mut Physics) {
        self.pieces.iter_mut().for_each(|body| body.remove_from(physics));
        self.pieces.truncate(1);
        self.pieces[0].hold_at(AWAY_NED_M + DVec3::X * BERTH_M * index as f64, DQuat::IDENTITY);
        self.is_away = true;
    }

    fn begin(&mut self, (start, shift_ned_m): (Start, DVec3), outside: Outside) {
        if start.on_ground {
            self.receiver.make_safe();
        }
        self.cranking_s = if start.has_a_stopped_engine() { CRANKING_S } else { 0.0 };
        if self.saved_point.is_some() && shift_ned_m != DVec3::ZERO {
            self.news.push(Happening::Moved { by_m: shift_ned_m.length() });
        }
        if self.saved_point.is_none() {
            (self.launched_by_ned_m, self.is_point_carried) = (self.pilot.feet_ned_m, false);
        }
        self.pilot.has_the_model = start.held && self.is_point_carried;
        let start = start.shifted(shift_ned_m);
        self.shift_ned_m = start.shift_ned_m;
        let mut main = Body::launched(start, &self.model.hulls, outside);
        main.set_damage_settings(self.damage);
        if self.pilot.has_the_model {
            self.pilot.carry(&mut main, outside.field);
        }
        self.pieces.push(main);
    }

    pub(crate) fn receive(&mut self, mut input: PilotInput) {
        input.sticks = self.trim().craft.airframe().read_functions(input.sticks);
        self.receiver.receive(self.faults.heard(input, &self.receiver.input.sticks));
    }

    pub(crate) fn command_servos(&mut self, field: &Field, dt: f64) {
        let mut sticks = self.receiver.sticks();
        match self.receiver.input.link {
            Link::Ok if self.aids.are_wanted(sticks) => {
                sticks = self.aids.fly(sticks, &self.instruments(field), dt)
            }
            Link::Failsafe => self.aids.let_go(),
            _ => self.aids.forget(),
        }
        self.faults.mix(&self.model, &self.aids.with_kept_trim(sticks), &mut self.channels);
        let is_within_reach = self.main().is_within_reach() && self.crash.crashed_for_s().is_none();
        self.receiver.guard(&mut self.channels, is_within_reach);
        self.channels.throttle_cut |= self.crash.has_ditched();
        self.channels.boost = self.may_boost && sticks.is_on(Function::Boost);
        self.channels.starter |= self.cranking_s > 0.0;
        self.cranking_s -= dt;
    }

    pub(crate) fn work_out_loads(&mut self, outside: Outside, dt: f64) {
        if self.main().is_held() && !self.is_carried() && self.receiver.says_throw() {
            // Worked out afresh, because a thrower allows for the gust of the moment.
            let start = self.launched_by(self.launched_by_ned_m, outside);
            self.pieces[0].throw(start.shifted(self.shift_ned_m).motion);
        }
        self.pieces[0].load(&self.channels, outside, dt);
        for body in &mut self.pieces[1..] {
            body.load(&Channels::default(), outside, dt);
        }
    }

    /// Clears its debris, and asks for a reset if it has itself run away to numbers that mean nothing.
    pub(crate) fn tidy(&mut self, physics: &mut Physics) {
        debris::clear(&mut self.pieces, physics);
        if !self.main().is_sound() {
            self.news.push(Happening::Diverged);
            // The saved point may be the cause.
            (self.saved_point, self.wants_reset) = (None, true);
        }
    }

    pub(crate) fn flex_and_break(&mut self, field: &Field, dt: f64) {
        for piece in 0..self.pieces.len() {
            if let Some(report) = self.pieces[piece].flex(field, dt, &mut self.news) {
                self.suffer(piece, report);
            }
        }
        self.pieces[1..].iter_mut().for_each(|piece| debris::settle(piece, dt));
    }

    /// Breaks the joint that `report` names, in the body at index `piece`.
    pub(crate) fn suffer(&mut self, piece: usize, report: CrashReport) {
        let debris = self.pieces[piece].break_off(report.segment);
        self.pieces.extend(debris);
        // The propeller is the first to go in most crashes, and says least about them.
        let drives = &self.model.trim().craft.airframe().drives;
        let is_of_a_rotor =
            |report: &CrashReport| drives.iter().any(|drive| drive.rotor_segment == report.segment);
        if self.crash_report.as_ref().is_none_or(is_of_a_rotor) {
            self.crash_report = Some(report.clone());
        }
        self.news.push(Happening::Break(report));
    }

    pub(crate) fn break_off(&mut self, segment: usize) {
        let debris = self.pieces.iter_mut().find_map(|body| body.break_off(segment));
        self.news
            .extend(debris.iter().map(|body| Happening::Lost { part: body.name_of(segment).to_owned() }));
        self.pieces.extend(debris);
    }

    pub(crate) fn watch_for_a_crash(&mut self, field: &Field, dt: f64) {
        let upright = |up_body| self.model.launcher.resting_up_body().dot(up_body) > STANDING_COSINE;
        let (main, has_drives) = (self.main(), !self.trim().craft.airframe().drives.is_empty());
        let plight = Plight {
            broken: main.craft().is_damaged(),
            touching: main.is_on_ground(),
            still: main.is_still(),
            can_take_off: has_drives && main.ground_normal_under_wheels(field).is_some_and(upright),
            in_water: main.is_in_water(field),
        };
        self.crash.observe(&plight, dt);
        self.is_wrecked |= (plight.broken && plight.touching) || self.crash.crashed_for_s().is_some();
        self.wants_reset |= self.reset_in_s() == Some(0.0);
    }

    fn reset_in_s(&self) -> Option<f64> {
        Some((self.auto_reset?.seconds() - self.crash.crashed_for_s()?).max(0.0))
    }

    pub(crate) fn describe(&self, field: &Field, state: &mut AircraftState) {
        if self.is_away {
            *state = AircraftState::default();
            state.away = true;
            return;
        }
        self.main().describe(field, state);
        state.away = false;
        state.resets = self.resets;
        (state.pilot_ned_m, state.carried) = (self.pilot.feet_ned_m, self.is_carried());
        state.crashed = self.crash.crashed_for_s().is_some();
        // Compared first, as a copy allocates.
        if state.crash_report != self.crash_report {
            state.crash_report.clone_from(&self.crash_report);
        }
        state.link = self.receiver.input.link;
        state.sticks = self.receiver.input.sticks;
        state.wheels_locked_down = self.receiver.wheels_locked_down;
        self.aids.describe(state);
        self.faults.describe(&mut state.faults);
        state.power.armed = self.receiver.is_armed();

        let (start, point) = (&mut state.start, self.saved_point.as_ref());
        start.launch = self.launch;
        start.point_saved = point.is_some();
        start.on_ground = point.map_or(self.launch.starts_on_ground(), |point| point.on_ground);
        start.auto_reset_s = self.auto_reset.map(ResetDelay::seconds);
        start.reset_in_s = self.reset_in_s();
    }
}
