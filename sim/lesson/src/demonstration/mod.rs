//! The computer pilot who shows how a lesson is flown, by the sticks alone.

mod tracker;

use std::f64::consts::PI;
use std::sync::Arc;

use glam::DVec3;
use tipstall_pilot::{Character, Chart, Demonstrator, Holds, Instruments, Orders, Outlook, Pilot, Routine};
use tipstall_protocol::{Manoeuvre, Sticks};

use self::tracker::Tracker;
use crate::Plan;
use crate::guide::{CLIMB_OUT_SLOPE, Guide};
use crate::judge::{Asked, Judge};
use crate::site::{Site, along, turn_rad};
use crate::task::{Exercise, Figure};

/// A turn is over within this of the strip's direction.
const LINED_UP_RAD: f64 = 0.25;
/// A thumb moves a stick from the centre to its end in this time.
const STICK_TRAVEL_S: f64 = 0.4;
/// The stall is approached with the nose this high, down to this multiple of the stalling speed.
const STALLING: (f64, f64) = (0.25, 1.1);
/// The stick then comes right back, and stays there this long after the stall, so that it can be seen.
const STALLED_S: f64 = 1.2;
/// It is recovered with the nose this low, up to this multiple of the stalling speed.
const RECOVERING: (f64, f64) = (-0.2, 1.35);
/// After the verdict it circles this many radii out, at this height.
const PARKING: (f64, f64) = (3.0, 40.0);

#[derive(Clone)]
pub(crate) struct Demonstration {
    hands: Demonstrator,
    chart: Arc<Chart>,
    task: usize,
    stage: Stage,
    tracker: Tracker,
    sticks: Sticks,
    /// Who has it after the verdict, if it is in the air.
    afterwards: Option<Box<Pilot>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// The guide, as far as its moment.
    Following,
    /// A glide's last turn.
    TurningIn,
    /// The approach or the figure itself, or the way into a stall.
    Performing,
    /// With the stick back, and for how long since the stall.
    Stalling(f64),
    /// From a take-off, a stall or a figure.
    FlyingOn,
}

/// What it has to go on in one tick.
struct Scene<'a> {
    site: &'a Site,
    guide: &'a Guide,
    outlook: Outlook<'a>,
    now: &'a Instruments,
    /// Of the judge it learns only what a student is told.
    asked: Asked,
    dt: f64,
}

impl Demonstration {
    pub(crate) fn new(plan: &Plan) -> Self {
        Self {
            hands: Demonstrator::new(&plan.site.handling),
            chart: Arc::new(Chart::of(&plan.lesson.field)),
            task: 0,
            stage: Stage::Following,
            tracker: Tracker::default(),
            sticks: Sticks::idle(),
            afterwards: None,
        }
    }

    /// The sticks for the next `dt` seconds.
    pub(crate) fn fly(&mut self, plan: &Plan, judge: &Judge, now: &Instruments, dt: f64) -> Sticks {
        // The judge may be content before the guide's end, but the next guide starts from there.
        let is_midway = self.stage == Stage::Following
            && self.tracker.passed < plan.guides[self.task].moment
            && !now.on_ground;
        if judge.task() > self.task && !is_midway {
            (self.task, self.stage, self.tracker) = (self.task + 1, Stage::Following, Tracker::default());
        }
        let (chart, guide) = (self.chart.clone(), &plan.guides[self.task]);
        let outlook = Outlook::new(&plan.lesson.field, &chart);
        let scene = &Scene { site: &plan.site, guide, outlook, now, asked: judge.asked(), dt };
        self.sticks = match plan.lesson.tasks[self.task].exercise {
            _ if judge.verdict().is_some() => self.stand_by(scene),
            Exercise::Controls => self.waggle(scene),
            Exercise::TakeOff => self.take_off(scene),
            Exercise::Land => self.land(scene),
            Exercise::DeadStick { motor_stops } if scene.asked == Asked::Glide => {
                self.glide(motor_stops, scene)
            }
            Exercise::Stall => self.stall(scene),
            Exercise::Figure(figure) => self.figure(figure, scene),
            _ => self.follow(|holds| holds, scene),
        };
        self.sticks
    }

    /// Moves the stick that is asked for, and lets go of any other.
    fn waggle(&self, scene: &Scene) -> Sticks {
        let Asked::Stick(axis, way) = scene.asked else { return Sticks::idle() };
        Sticks::idle().with(axis, self.sticks.on(axis) + way * scene.dt / STICK_TRAVEL_S)
    }

    fn take_off(&mut self, scene: &Scene) -> Sticks {
        match self.stage {
            Stage::Following => self.perform(Routine::TakeOff, scene),
            _ => self
                .follow(|holds| holds.climb(CLIMB_OUT_SLOPE * scene.now.airspeed_m_s).throttle(1.0), scene),
        }
    }

    fn land(&mut self, scene: &Scene) -> Sticks {
        match self.stage {
            Stage::Following => self.run_in(|holds| holds, scene),
            _ => self.perform(scene.approach(scene.site.approach_slope(), false), scene),
        }
    }

    /// A glide cannot choose its slope, so it turns in wherever its height is just enough.
    fn glide(&mut self, motor_stops: bool, scene: &Scene) -> Sticks {
        let Scene { site, guide, now, .. } = *scene;
        let (glide, at_m) = (site.glide(motor_stops), site.stance.locate(now.position_ned_m));
        let track_rad = site.stance.resolve(now.velocity_ned_m_s).truncate().to_angle();
        let off_upwind_rad = turn_rad(along(site.upwind), track_rad).abs();
        let is_time_to_turn = at_m.z <= glide.turning_in_m(site.upwind * (site.aim_m() - at_m.x));
        match self.stage {
            Stage::Following if is_time_to_turn && off_upwind_rad > PI - LINED_UP_RAD => {
                let shift_m = at_m.x - guide.points[guide.moment].at_m.x;
                (self.stage, self.tracker) = (Stage::TurningIn, Tracker { passed: guide.moment, shift_m });
            }
            Stage::TurningIn if off_upwind_rad < LINED_UP_RAD => self.stage = Stage::Performing,
            Stage::Performing => return self.perform(scene.approach(glide.upwind_slope, true), scene),
            _ => {}
        }
        let speed_margin = site.pace_m_s / site.handling.stall_m_s;
        self.follow(|holds| holds.climb(0.0).throttle(0.0).no_slower_than(speed_margin), scene)
    }

    fn stall(&mut self, scene: &Scene) -> Sticks {
        let Scene { site, now, dt, .. } = *scene;
        let straight = Holds::level().track(site.stance.bearing_rad(along(site.upwind)));
        let speed_margin = now.airspeed_m_s / site.handling.stall_m_s;
        match self.stage {
            Stage::Performing => {
                self.stage = if speed_margin < STALLING.1 { Stage::Stalling(0.0) } else { Stage::Performing };
                self.perform(
                    Routine::Hold(straight.pitch(STALLING.0).throttle(0.0).no_slower_than(0.0)),
                    scene,
                )
            }
            Stage::Stalling(for_s) => {
                let for_s = if scene.asked == Asked::Recover { for_s + dt } else { 0.0 };
                self.stage = if for_s < STALLED_S { Stage::Stalling(for_s) } else { Stage::FlyingOn };
                Sticks::idle().elevator(self.sticks.elevator + dt / STICK_TRAVEL_S)
            }
            Stage::FlyingOn if speed_margin < RECOVERING.1 => {
                self.perform(Routine::Hold(straight.pitch(RECOVERING.0).throttle(1.0)), scene)
            }
            Stage::FlyingOn => self.perform(Routine::Hold(straight), scene),
            _ => self.run_in(|holds| holds, scene),
        }
    }

    fn figure(&mut self, figure: Figure, scene: &Scene) -> Sticks {
        let needs_speed = figure != Figure::Spin && self.tracker.passed >= scene.guide.joins;
        match self.stage {
            Stage::Following if needs_speed => {
                self.run_in(|holds| holds.airspeed(scene.site.entry_m_s()), scene)
            }
            Stage::Following => self.run_in(|holds| holds, scene),
            Stage::Performing => self.perform(Routine::Manoeuvre(figure.manoeuvre()), scene),
            _ => self.perform(Routine::Hold(Holds::level()), scene),
        }
    }

    /// Once it is over, a model in the air circles well out from the strip.
    fn stand_by(&mut self, scene: &Scene) -> Sticks {
        let Scene { site, now, .. } = *scene;
        if now.on_ground || now.in_hand {
            return Sticks::idle();
        }
        let pilot = self.afterwards.get_or_insert_with(|| {
            let over_ned_m =
                site.stance.position_ned_m(DVec3::new(0.0, PARKING.0 * site.radius_m, PARKING.1));
            Pilot::new(&site.handling, Orders::Park { over_ned_m }, Character::default(), 0).into()
        });
        pilot.fly(now, &scene.outlook, scene.dt)
    }

    /// Follows the guide to its moment, and then goes on to perform.
    fn run_in(&mut self, change: impl FnOnce(Holds) -> Holds, scene: &Scene) -> Sticks {
        let sticks = self.follow(change, scene);
        if self.tracker.passed >= scene.guide.moment {
            self.stage = Stage::Performing;
        }
        sticks
    }

    fn follow(&mut self, change: impl FnOnce(Holds) -> Holds, scene: &Scene) -> Sticks {
        let Guide { points, moment, .. } = scene.guide;
        let points = if self.stage == Stage::Following { &points[..=*moment] } else { points };
        let holds = self.tracker.follow(points, scene.site, scene.now);
        self.perform(Routine::Hold(change(holds)), scene)
    }

    /// When the routine is over, it flies on.
    fn perform(&mut self, routine: Routine, scene: &Scene) -> Sticks {
        self.hands.fly(routine, scene.now, &scene.outlook, scene.dt).unwrap_or_else(|| {
            self.stage = Stage::FlyingOn;
            self.sticks
        })
    }
}

impl Scene<'_> {
    fn approach(&self, slope: f64, is_gliding: bool) -> Routine {
        let aim_m = self.site.stance.position_ned_m(DVec3::X * self.site.aim_m()).truncate();
        Routine::Land { aim_m, slope, is_gliding }
    }
}

impl Figure {
    fn manoeuvre(self) -> Manoeuvre {
        match self {
            Self::Loop => Manoeuvre::Loop,
            Self::Roll => Manoeuvre::Roll,
            Self::StallTurn => Manoeuvre::StallTurn,
            Self::Spin => Manoeuvre::Spin,
        }
    }
}
