//! The computer pilot who shows how a lesson is flown, by the sticks alone.

use std::sync::Arc;

use glam::{DVec2, DVec3};
use tipstall_field::Field;
use tipstall_pilot::{Character, Chart, Demonstrator, Holds, Instruments, Orders, Outlook, Pilot, Routine};
use tipstall_protocol::{Manoeuvre, Sticks};

use crate::Plan;
use crate::guide::{Guide, Point};
use crate::judge::{Asked, Judge};
use crate::site::{Site, along, turn_rad};
use crate::task::{Exercise, Figure};

/// It closes on the guide over about this much time.
const CLOSING_S: f64 = 2.0;
/// It banks for what is this far ahead, as that is how long banking takes.
const ANTICIPATION_S: f64 = 0.5;
/// An approach begins within this of the strip's heading.
const LINED_UP_RAD: f64 = 0.25;
/// A thumb moves a stick from the centre to its end in this time.
const STICK_TRAVEL_S: f64 = 0.4;
/// The stall is approached by raising the nose to this, and then bringing the stick right back.
const STALLING_PITCH_RAD: f64 = 0.25;
const STALLING_SPEED: f64 = 1.1;
/// It is recovered with the nose this far down, until it has this multiple of the stalling speed.
const RECOVERY_PITCH_RAD: f64 = -0.2;
const RECOVERED_SPEED: f64 = 1.35;

#[derive(Clone)]
pub(crate) struct Demonstration {
    hands: Demonstrator,
    chart: Arc<Chart>,
    task: usize,
    /// Index of the last point of that task's guide that it has passed.
    passed: usize,
    stage: Stage,
    /// How far along x the rest of a glide's guide has been moved, to suit its height.
    shift_m: f64,
    sticks: Sticks,
    /// Who has it after the verdict, if it is in the air.
    afterwards: Option<Box<Pilot>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Following,
    /// A glide's last turn.
    TurningIn,
    /// The take-off, approach, stall or figure itself.
    Performing,
    Recovering,
}

impl Demonstration {
    pub(crate) fn new(site: &Site, field: &Field) -> Self {
        Self {
            hands: Demonstrator::new(&site.handling),
            chart: Arc::new(Chart::of(field)),
            task: 0,
            passed: 0,
            stage: Stage::Following,
            shift_m: 0.0,
            sticks: Sticks::idle(),
            afterwards: None,
        }
    }

    /// The sticks for the next `dt` seconds. Of the `judge` it learns only what a student is told.
    pub(crate) fn fly(&mut self, plan: &Plan, judge: &Judge, now: &Instruments, dt: f64) -> Sticks {
        if judge.task() != self.task {
            (self.task, self.passed, self.stage, self.shift_m) = (judge.task(), 0, Stage::Following, 0.0);
        }
        self.sticks = match judge.verdict() {
            Some(_) => self.stand_by(plan, now, dt),
            None => self.demonstrate(plan, judge.asked(), now, dt).unwrap_or_default(),
        };
        self.sticks
    }

    fn demonstrate(&mut self, plan: &Plan, asked: Asked, now: &Instruments, dt: f64) -> Option<Sticks> {
        let (site, guide) = (&plan.site, plan.guides.get(self.task)?);
        let (exercise, at_m) =
            (plan.lesson.tasks.get(self.task)?.exercise, site.stance.locate(now.position_ned_m));
        let following = self.follow(guide, site, now);
        let has_arrived = self.passed >= guide.moment;
        let off_the_strip_rad =
            turn_rad(along(site.upwind), site.stance.resolve(now.velocity_ned_m_s).truncate().to_angle());
        let is_lined_up = off_the_strip_rad.abs() < LINED_UP_RAD;
        let aim_m = site.stance.position_ned_m(DVec3::X * site.aim_m()).truncate();
        let straight = Holds::level().track(site.stance.bearing_rad(along(site.upwind)));

        let routine = match (exercise, self.stage) {
            (Exercise::Controls, _) => return Some(self.waggle(asked, dt)),
            (Exercise::TakeOff, Stage::Following) => Routine::TakeOff,
            (Exercise::TakeOff, _) => Routine::Hold(following.climb(0.25 * now.airspeed_m_s).throttle(1.0)),

            (Exercise::Land, Stage::Performing) => {
                Routine::Land { aim_m, slope: site.approach_slope(), is_gliding: false }
            }
            (Exercise::DeadStick { motor_stops }, Stage::Performing) => {
                Routine::Land { aim_m, slope: site.glide(motor_stops).upwind_slope, is_gliding: true }
            }
            (Exercise::DeadStick { motor_stops }, stage) if asked == Asked::Glide => {
                let final_m = site.upwind * (site.aim_m() - at_m.x);
                let is_downwind = off_the_strip_rad.abs() > std::f64::consts::PI - LINED_UP_RAD;
                let mut holds = following;
                if stage == Stage::TurningIn && is_lined_up {
                    self.stage = Stage::Performing;
                } else if stage == Stage::Following && (is_downwind || has_arrived) {
                    let turn_in = guide.points[guide.moment];
                    holds = along_the_line(Point { bend_per_m: 0.0, ..turn_in }, 0.0, at_m, site, now);
                    if at_m.z <= site.glide(motor_stops).turning_in_m(final_m) {
                        (self.stage, self.passed, self.shift_m) =
                            (Stage::TurningIn, guide.moment, at_m.x - turn_in.at_m.x);
                    }
                }
                Routine::Hold(
                    holds.climb(0.0).throttle(0.0).no_slower_than(site.pace_m_s / site.handling.stall_m_s),
                )
            }

            (Exercise::Stall, Stage::Performing) if asked == Asked::Recover => {
                self.stage = Stage::Recovering;
                return Some(self.sticks);
            }
            (Exercise::Stall, Stage::Performing) => {
                let raising = straight.pitch(STALLING_PITCH_RAD).throttle(0.0).no_slower_than(0.0);
                let sticks = self.hands.fly(
                    Routine::Hold(raising),
                    now,
                    &Outlook::new(&plan.lesson.field, &self.chart),
                    dt,
                )?;
                let is_slow = now.airspeed_m_s < STALLING_SPEED * site.handling.stall_m_s
                    || self.sticks.elevator == 1.0;
                return Some(if is_slow {
                    sticks.elevator(self.sticks.elevator + dt / STICK_TRAVEL_S)
                } else {
                    sticks
                });
            }
            (Exercise::Stall, Stage::Recovering)
                if now.airspeed_m_s < RECOVERED_SPEED * site.handling.stall_m_s =>
            {
                Routine::Hold(straight.pitch(RECOVERY_PITCH_RAD).throttle(1.0))
            }
            (Exercise::Figure(figure), Stage::Performing) => Routine::Manoeuvre(figure.manoeuvre()),
            (Exercise::Stall | Exercise::Figure(_), Stage::Recovering) => Routine::Hold(Holds::level()),

            (Exercise::Land | Exercise::Stall | Exercise::Figure(_), _) if has_arrived => {
                self.stage = Stage::Performing;
                Routine::Hold(following)
            }
            (Exercise::Figure(figure), _) if figure != Figure::Spin && self.passed >= guide.joins => {
                Routine::Hold(following.airspeed(site.entry_m_s()))
            }
            _ => Routine::Hold(following),
        };
        let sticks = self.hands.fly(routine, now, &Outlook::new(&plan.lesson.field, &self.chart), dt);
        if sticks.is_none() {
            self.stage = Stage::Recovering;
        }
        sticks.or(Some(self.sticks))
    }

    /// The holds that keep to `guide`. It goes no farther than the guide's moment, unless to turn in from a glide.
    fn follow(&mut self, guide: &Guide, site: &Site, now: &Instruments) -> Holds {
        let at_m = site.stance.locate(now.position_ned_m) - DVec3::X * self.shift_m;
        let points =
            if self.stage == Stage::TurningIn { &guide.points } else { &guide.points[..=guide.moment] };
        let is_passed = |point: &Point| point.ahead().dot(at_m.truncate() - point.place_m()) >= 0.0;
        self.passed += points.iter().skip(self.passed + 1).take_while(|point| is_passed(point)).count();

        let here = guide.points[self.passed];
        let speed_m_s = now.velocity_ned_m_s.truncate().length();
        let soon_m = at_m.truncate() + here.ahead() * ANTICIPATION_S * speed_m_s;
        let is_soon = |point: &&Point| point.ahead().dot(soon_m - point.place_m()) >= 0.0;
        let soon = points.iter().skip(self.passed).take_while(is_soon).last().unwrap_or(&here);
        let slope = points.get(self.passed + 1).map_or(0.0, |next| {
            (next.at_m.z - here.at_m.z) / next.place_m().distance(here.place_m()).max(0.01)
        });
        let gone_m = here.ahead().dot(at_m.truncate() - here.place_m()).max(0.0);
        along_the_line(here, soon.bend_per_m, at_m, site, now)
            .sloping_altitude(here.at_m.z + slope * gone_m, slope * speed_m_s)
    }

    /// Moves the stick that is asked for, and lets go of any other.
    fn waggle(&self, asked: Asked, dt: f64) -> Sticks {
        let Asked::Stick(axis, way) = asked else { return Sticks::idle() };
        Sticks::idle().with(axis, self.sticks.on(axis) + way * dt / STICK_TRAVEL_S)
    }

    /// Once it is over, a model in the air circles well out from the strip.
    fn stand_by(&mut self, plan: &Plan, now: &Instruments, dt: f64) -> Sticks {
        let Plan { site, lesson, .. } = plan;
        if now.on_ground || now.in_hand {
            return Sticks::idle();
        }
        let pilot = self.afterwards.get_or_insert_with(|| {
            let over_ned_m = site.stance.position_ned_m(DVec3::new(0.0, 3.0 * site.radius_m, 40.0));
            Pilot::new(&site.handling, Orders::Park { over_ned_m }, Character::default(), 0).into()
        });
        pilot.fly(now, &Outlook::new(&lesson.field, &self.chart), dt)
    }
}

/// The track that closes on the piece of a path that begins at `from`, and is about to bend so.
fn along_the_line(from: Point, bend_per_m: f64, at_m: DVec3, site: &Site, now: &Instruments) -> Holds {
    let offset_m = DVec2::from_angle(-from.heading_rad).rotate(at_m.truncate() - from.place_m());
    let (gone_m, speed_m_s) = (offset_m.x.max(0.0), now.velocity_ned_m_s.truncate().length());
    let left_m = offset_m.y - 0.5 * from.bend_per_m * gone_m * gone_m;
    let closing_rad = libm::atan(left_m / (CLOSING_S * speed_m_s.max(site.pace_m_s)));
    let heading_rad = from.heading_rad + from.bend_per_m * gone_m - closing_rad;
    Holds::level().bending_track(site.stance.bearing_rad(heading_rad), -bend_per_m * speed_m_s)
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
