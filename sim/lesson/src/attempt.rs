//! A lesson being flown.

use std::num::NonZeroU32;
use std::sync::Arc;

use educe::Educe;
use glam::{DQuat, DVec3};
use tipstall_flight::{Motion, Trim};
use tipstall_protocol::{
    Briefing, Command, Event, Fault, FaultPlan, Frame, Function, Happening, Launch, LessonState, Link,
    PilotInput, Programme, Sticks, TaskGuide, Tone, Welcome,
};
use tipstall_world::{Model, World};

use crate::demonstration::Demonstration;
use crate::guide::{self, Point};
use crate::judge::{Asked, Judge, Moment};
use crate::ready::GettingReady;
use crate::site::Site;
use crate::task::Exercise;
use crate::voice::Voice;
use crate::{Lesson, Plan};

/// A lesson has one aircraft.
const OURS: usize = 0;

/// All the state of a lesson in flight. A clone is a snapshot that flies on to the same bits.
#[derive(Educe)]
#[educe(Clone)]
pub struct Attempt {
    plan: Arc<Plan>,
    world: World,
    /// How the aircraft starts on the ground.
    launch: Launch,
    rate_hz: NonZeroU32,
    /// This runs on while the world waits for the pilot.
    tick: u64,
    stage: Stage,
    judge: Judge,
    voice: Voice,
    demonstration: Option<Demonstration>,
    /// Whether a manoeuvre's button has been pressed since the last tick.
    wants_a_manoeuvre: bool,
    events: Vec<Event>,
}

#[derive(Clone)]
enum Stage {
    NoLinkYet,
    GettingReady(GettingReady),
    Flying,
}

impl Attempt {
    /// Trims the aircraft and lays out the guide, which takes tens of milliseconds, and stands at the start.
    pub fn new(lesson: Lesson, rate_hz: NonZeroU32, is_demonstration: bool) -> Self {
        let model = Model::new(lesson.airframe.clone());
        let site = Site::new(&lesson.field, *model.handling());
        let launch = if lesson.airframe.wheels.is_empty() { Launch::Hand } else { Launch::Runway };
        let mut world = World::new(lesson.field.clone(), rate_hz);
        world.spawn(model, launch);

        let now = world.instruments(OURS).unwrap_or_default();
        let nose = site.stance.resolve(now.attitude.world_from_body * DVec3::X);
        let at_m = site.stance.locate(now.position_ned_m);
        let stand = Point::new(at_m.truncate(), at_m.z, nose.truncate().to_angle());
        let guides = guide::lay_out(&lesson.tasks, &site, stand, lesson.upset_rad > 0.0);
        let plan = Arc::new(Plan { lesson, site, guides });
        let mut attempt = Self {
            world,
            launch,
            rate_hz,
            tick: 0,
            stage: Stage::NoLinkYet,
            judge: Judge::new(&plan),
            voice: Voice::new(plan.lesson.is_test),
            demonstration: is_demonstration.then(|| Demonstration::new(&plan)),
            wants_a_manoeuvre: false,
            events: Vec::new(),
            plan,
        };
        attempt.hang_in_the_air();
        attempt
    }

    /// All that a viewer needs to draw it.
    pub fn welcome(&self) -> Welcome {
        let Plan { lesson, site, guides } = &*self.plan;
        let mut briefing = Briefing::default();
        (briefing.name, briefing.is_test) = (lesson.name.clone(), lesson.is_test);
        briefing.is_demonstration = self.demonstration.is_some();
        for (task, guide) in lesson.tasks.iter().zip(guides) {
            let told = briefing.tasks.push_mut(TaskGuide::default());
            (told.instruction, told.path_ned_m) = (task.instruction.clone(), guide.path_ned_m(site));
        }
        let mut programme = Programme::default();
        (programme.name, programme.length_s) = (lesson.title.clone(), lesson.time_limit_s);
        (programme.labels, programme.teams) = (vec![lesson.airframe.name.clone()], vec![None]);
        (programme.has_player, programme.lesson) = (true, Some(briefing));
        let mut welcome = Welcome::default();
        (welcome.field, welcome.weather) = (lesson.field_file.clone(), lesson.field.weather());
        (welcome.aircraft, welcome.programme) = (vec![lesson.aircraft_file()], Some(programme));
        welcome
    }

    /// One tick, with these as the student's sticks. A demonstration ignores them.
    pub fn play(&mut self, input: PilotInput) {
        let (input, dt) = (self.sticks_in_use(input), self.seconds(1));
        self.events.clear();
        self.tick += 1;
        if matches!(self.stage, Stage::NoLinkYet) && input.link == Link::Ok {
            self.judge.call_the_task(&self.plan, &mut self.voice);
            self.stage = if self.world.is_paused() {
                Stage::GettingReady(GettingReady::default())
            } else {
                Stage::Flying
            };
        }
        match self.world.is_paused() {
            true => self.wait(input, dt),
            false => self.fly(input, dt),
        }
        if let Some(hint) = self.voice.speak(dt) {
            self.announce(hint);
        }
    }

    /// Carries out a command about the aids, damage or failures. A test and a demonstration take only
    /// those that cannot change the flight. Any other command is ignored.
    pub fn apply(&mut self, command: &Command) {
        use Command::*;
        let is_about_damage = matches!(command, SetStrength { .. } | SetForgiving { .. } | ToggleForgiving);
        let is_locked = self.plan.lesson.is_test || self.demonstration.is_some();
        match command {
            SetWobble(_) => {}
            _ if is_locked => return,
            FlyManoeuvre { .. } if self.world.is_paused() => return,
            FlyManoeuvre { .. } => self.wants_a_manoeuvre = true,
            // That would restart the motor that the lesson has stopped.
            Mend if self.judge.asked() == Asked::Glide => return,
            _ if command.is_about_aids() || command.is_about_faults() || is_about_damage => {}
            _ => return,
        }
        self.world.apply(OURS, command);
        // A drill begins with a reset, so the attempt begins again too.
        if matches!(command, SetDrill { .. }) {
            (self.stage, self.judge) = (Stage::NoLinkYet, Judge::new(&self.plan));
            self.hang_in_the_air();
        }
    }

    /// What happened in the last tick, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Writes the present state into `frame`, as [`World::observe`] does, with the loads within the
    /// aircraft and how the lesson stands.
    pub fn observe(&self, frame: &mut Frame) {
        self.world.observe(frame);
        self.world.inspect(OURS, &mut frame.insight);
        let snapshot = &mut frame.snapshot;
        (snapshot.tick, snapshot.time_s, snapshot.paused) = (self.tick, self.seconds(self.tick), false);
        if let Some(hanging) = snapshot.aircraft.first_mut().filter(|_| self.world.is_paused()) {
            hanging.velocity_ned_m_s = DVec3::ZERO;
        }
        let state = snapshot.training.lesson.get_or_insert_with(LessonState::default);
        state.task = self.judge.task();
        // Compared first, as a copy allocates.
        if state.verdict.as_ref() != self.judge.verdict() {
            state.verdict = self.judge.verdict().cloned();
        }
    }

    fn seconds(&self, ticks: u64) -> f64 {
        ticks as f64 / f64::from(self.rate_hz.get())
    }

    fn announce(&mut self, what: Happening) {
        self.events.push(Event::new(self.tick, self.seconds(self.tick), OURS, what));
    }

    /// The throttle for level flight, if there is one.
    fn cruise_throttle(&self) -> Option<f64> {
        self.world
            .trim(OURS)
            .filter(|_| self.plan.site.handling.is_powered())
            .map(|trim| trim.sticks.throttle)
    }

    fn sticks_in_use(&mut self, mut student: PilotInput) -> PilotInput {
        let (cruising, dt) =
            (Sticks::idle().throttle(self.cruise_throttle().unwrap_or(0.0)), self.seconds(1));
        match &mut self.demonstration {
            Some(_) if self.world.is_paused() => PilotInput::live(cruising),
            Some(demonstration) => {
                let now = self.world.instruments(OURS).unwrap_or_default();
                PilotInput::live(demonstration.fly(&self.plan, &self.judge, &now, dt))
            }
            None => {
                if self.plan.lesson.is_test {
                    student.sticks = student.sticks.set(Function::Panic, 0.0);
                }
                student
            }
        }
    }

    /// Puts the aircraft at the start of the guide and stops the world, if the lesson starts in the air.
    fn hang_in_the_air(&mut self) {
        let Plan { lesson, guides, .. } = &*self.plan;
        let is_aloft = lesson.tasks.first().is_some_and(|task| !task.exercise.starts_on_ground());
        let start = guides.first().and_then(|guide| guide.points.first()).filter(|_| is_aloft);
        if let Some((start, trim)) = start.zip(self.world.trim(OURS)) {
            self.world.start_from(OURS, cruising_from(start, trim, &self.plan));
            self.world.apply(OURS, &Command::Pause);
        }
    }

    fn wait(&mut self, input: PilotInput, dt: f64) {
        // Whoever took it up has armed the motor, wherever this pilot's throttle is.
        self.world.step(&[PilotInput::live(Sticks::idle())]);
        self.world.step(&[input]);
        let cruise_throttle = self.cruise_throttle();
        if let Stage::GettingReady(ready) = &mut self.stage
            && ready.is_over(input, cruise_throttle, &mut self.voice, dt)
        {
            self.voice
                .call(if self.demonstration.is_some() { "Watch" } else { "You have control" }, Tone::Next);
            self.world.apply(OURS, &Command::Resume);
            self.stage = Stage::Flying;
        }
    }

    fn fly(&mut self, input: PilotInput, dt: f64) {
        let before = self.world.instruments(OURS).unwrap_or_default();
        self.world.step(&[input]);
        let (tick, time_s) = (self.tick, self.seconds(self.tick));
        self.events
            .extend(self.world.events().iter().map(|it| Event::new(tick, time_s, OURS, it.what.clone())));
        let wants_a_manoeuvre = std::mem::take(&mut self.wants_a_manoeuvre);
        if !matches!(self.stage, Stage::Flying) || self.judge.verdict().is_some() {
            return;
        }
        let aids_can_fly =
            input.link == Link::Ok && input.sticks.direct.is_none() && !before.on_ground && !before.in_hand;
        let moment = Moment {
            before: &before,
            now: &self.world.instruments(OURS).unwrap_or_default(),
            sticks: input.sticks,
            events: &self.events,
            is_wrecked: self.world.is_wrecked(OURS),
            is_rescued: aids_can_fly && input.sticks.is_on(Function::Panic),
            is_flown_for_them: aids_can_fly && wants_a_manoeuvre,
            dt,
        };
        let (task, asked) = (self.judge.task(), self.judge.asked());
        self.judge.watch(&self.plan, &moment, &mut self.voice);
        self.set_the_scene(task, asked);
        if let Some(verdict) = self.judge.verdict() {
            self.voice.give(verdict);
            self.announce(Happening::Judged(verdict.clone()));
        }
    }

    /// Does to the aircraft what the judge has called for, since being at `task` and having `asked` that.
    fn set_the_scene(&mut self, task: usize, asked: Asked) {
        let exercise = self.plan.lesson.tasks[task].exercise;
        let has_landed = matches!(exercise, Exercise::Land | Exercise::DeadStick { .. });
        if has_landed && self.judge.task() != task {
            self.world.apply(OURS, &Command::SetLaunch { launch: self.launch });
        }
        let is_cut = asked != Asked::Glide && self.judge.asked() == Asked::Glide;
        if is_cut && exercise == (Exercise::DeadStick { motor_stops: true }) {
            let mut plan = FaultPlan::default();
            plan.fault = Some(Fault::DeadStick);
            self.world.apply(OURS, &Command::Fail(plan));
        }
    }
}

/// Trimmed flight along the guide from `start`, crabbed as the wind needs. An upset banks it away
/// from the pilot.
fn cruising_from(start: &Point, trim: &Trim, plan: &Plan) -> Motion {
    let Plan { lesson, site, .. } = plan;
    let centre_ned_m = site.stance.position_ned_m(start.at_m);
    let wind_ned_m_s = lesson.field.air_at(centre_ned_m, 0.0).wind_ned_m_s;
    let drift = start.ahead().perp_dot(site.stance.resolve(wind_ned_m_s).truncate()) / site.pace_m_s;
    let bearing_rad = site.stance.bearing_rad(start.heading_rad - libm::asin(drift.clamp(-0.9, 0.9)));
    let bank_rad = -lesson.upset_rad * start.ahead().x.signum();
    let world_from_body =
        DQuat::from_rotation_z(bearing_rad) * DQuat::from_rotation_x(bank_rad) * trim.motion.world_from_body;
    Motion {
        datum_ned_m: centre_ned_m - world_from_body * trim.craft.mass().centre,
        world_from_body,
        velocity_body_m_s: trim.motion.velocity_body_m_s + world_from_body.inverse() * wind_ned_m_s,
        rates_body_rad_s: DVec3::ZERO,
    }
}
