//! The line in the sky for each task, which is also what the demonstration follows.
//!
//! It is one good way to fly the task. The judge accepts others.

mod figures;
mod link;
mod pen;

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use glam::{DVec2, DVec3};

use self::pen::Pen;
pub(crate) use self::pen::Point;
use crate::site::{Site, along};
use crate::task::{Exercise, Task};

/// The straight flight before a task.
const RUN_IN_S: f64 = 4.0;
/// And before a turn that follows straight on from another task.
const BREATHER_S: f64 = 1.5;
/// The straight parts of a circuit: each way from its middle, at each end, and on the final approach.
const HALF_LEG_S: f64 = 6.0;
const END_LEG_S: f64 = 2.5;
const FINAL_S: f64 = 7.0;
const TAKE_OFF_RUN_S: f64 = 1.5;
pub(crate) const CLIMB_OUT_SLOPE: f64 = 0.25;
/// The motor is cut this long after passing the pilot.
pub(crate) const DEAD_STICK_S: f64 = 0.5;

#[derive(Clone, Debug)]
pub(crate) struct Guide {
    /// At least one.
    pub(crate) points: Vec<Point>,
    /// The index at which the way from the last task ends.
    pub(crate) joins: usize,
    /// The index at which a stall or a figure, a final approach, or a glide's last turn begins.
    pub(crate) moment: usize,
}

/// A guide for each of `tasks`. A take-off starts at `stand`, and with an upset there is no run in.
pub(crate) fn lay_out(tasks: &[Task], site: &Site, stand: Point, is_upset: bool) -> Vec<Guide> {
    let mut guides: Vec<Guide> = Vec::new();
    for task in tasks {
        let before = guides.last().and_then(|guide| guide.points.last().copied());
        let run_in_m = if is_upset && before.is_none() { 0.0 } else { RUN_IN_S * site.pace_m_s };
        guides.push(Layout { task, site, stand, before, run_in_m }.guide());
    }
    guides
}

/// The corners of a circuit: the x at which it turns out, the y at which it turns along, and the x
/// at which it turns in.
pub(crate) fn corners_m(site: &Site, hand: f64) -> [f64; 3] {
    let half_m = hand * HALF_LEG_S * site.pace_m_s;
    [half_m, site.radius_m + END_LEG_S * site.pace_m_s, -half_m]
}

/// The x at which a landing turns in, and at which its final approach begins.
pub(crate) fn base_m(site: &Site) -> f64 {
    site.aim_m() - site.upwind * FINAL_S * site.pace_m_s
}

struct Layout<'a> {
    task: &'a Task,
    site: &'a Site,
    stand: Point,
    /// Where the last task ended.
    before: Option<Point>,
    run_in_m: f64,
}

impl Layout<'_> {
    fn guide(&self) -> Guide {
        let (entry, radius_m) = (self.entry(), self.site.radius_m);
        let mut pen = match self.before.filter(|_| !self.task.exercise.starts_on_ground()) {
            Some(before) => link::between(before, entry, radius_m),
            None => Pen::new(entry, radius_m),
        };
        let joins = pen.mark();
        let moment = self.draw(&mut pen).unwrap_or(pen.mark());
        Guide { points: pen.points, joins, moment }
    }

    /// Where the task's own path begins.
    fn entry(&self) -> Point {
        let Self { task, site, run_in_m, .. } = *self;
        let (upwind, radius_m) = (site.upwind, site.radius_m);
        let passing =
            |way: f64, x_m: f64, y_m: f64| Point::new(DVec2::new(x_m, y_m), task.height_m, along(way));
        match task.exercise {
            Exercise::Controls | Exercise::TakeOff => self.stand,
            Exercise::Line { from_m, to_m } => {
                Point::new(from_m, task.height_m, (to_m - from_m).to_angle()).advanced(-run_in_m)
            }
            Exercise::Turn { hand, .. } => {
                let has_room = |next: &Point| next.centre_m(hand, radius_m).y >= radius_m;
                let next = self.before.map(|before| before.advanced(BREATHER_S * site.pace_m_s));
                let least_out_m = (1.0 - hand * upwind) * radius_m;
                (next.filter(has_room)).unwrap_or(passing(
                    upwind,
                    -upwind * run_in_m,
                    task.out_m.max(least_out_m),
                ))
            }
            Exercise::Circuit(round) => {
                let way = round.hand(upwind);
                self.over_the_strip(way).unwrap_or(passing(way, -way * run_in_m, 0.0))
            }
            Exercise::FigureEight => passing(upwind, -upwind * (radius_m + run_in_m), task.out_m),
            Exercise::Land if self.before.is_none() => passing(-upwind, 0.0, self.circuit_width_m()),
            Exercise::Land => {
                self.over_the_strip(upwind).unwrap_or(passing(upwind, corners_m(site, upwind)[0], 0.0))
            }
            Exercise::DeadStick { .. } => passing(upwind, -upwind * run_in_m, 0.0),
            Exercise::Stall | Exercise::Figure(_) => {
                let begins_m = figures::begins_m(task.exercise, site);
                passing(upwind, upwind * (begins_m - self.figures_run_in_m()), task.out_m)
            }
        }
    }

    /// Draws on from the entry. Gives the index of the task's moment, if it has one.
    fn draw(&self, pen: &mut Pen) -> Option<usize> {
        let Self { task, site, run_in_m, .. } = *self;
        let (upwind, from) = (site.upwind, pen.mark());
        match task.exercise {
            Exercise::Controls => {}
            Exercise::TakeOff => {
                let climb_m = (task.height_m - self.stand.at_m.z).max(0.0) / CLIMB_OUT_SLOPE;
                let lifts_off = pen.straight(TAKE_OFF_RUN_S * site.pace_m_s).mark();
                pen.straight(climb_m).ramp(lifts_off, task.height_m);
            }
            Exercise::Line { from_m, to_m } => _ = pen.straight(run_in_m + from_m.distance(to_m)),
            Exercise::Turn { hand, by_rad } => {
                pen.straight(if self.before.is_none() { run_in_m } else { 0.0 }).turn(hand * by_rad);
                pen.ramp(from, task.height_m);
            }
            Exercise::Circuit(round) => {
                let hand = round.hand(upwind);
                self.go_out(pen, hand).ramp(from, task.height_m);
                self.come_in(pen, hand, corners_m(site, hand)[2]).straight_to(0.0);
            }
            Exercise::FigureEight => {
                pen.straight(run_in_m)
                    .turn(upwind * FRAC_PI_2)
                    .turn(-upwind * TAU)
                    .turn(upwind * 3.0 * FRAC_PI_2);
            }
            Exercise::Land => return Some(self.land(pen)),
            Exercise::DeadStick { motor_stops } => return Some(self.glide(pen, motor_stops)),
            Exercise::Stall | Exercise::Figure(_) => {
                let moment = pen.straight(self.figures_run_in_m()).mark();
                figures::draw(task.exercise, site, pen);
                pen.straight(BREATHER_S * site.pace_m_s);
                return Some(moment);
            }
        }
        None
    }

    fn land(&self, pen: &mut Pen) -> usize {
        let (site, from) = (self.site, pen.mark());
        if self.before.is_some() {
            self.go_out(pen, site.upwind).ramp(from, self.task.height_m);
        }
        let downwind = pen.mark();
        let on_final = self.come_in(pen, site.upwind, base_m(site)).mark();
        let on_slope_m = |to_go_m: f64| self.task.height_m.min(site.approach_slope() * to_go_m);
        pen.straight_to(site.aim_m()).slope(downwind, on_slope_m).straight_to(site.spot_m);
        on_final
    }

    /// A racetrack whose downwind leg is as long as the height allows.
    fn glide(&self, pen: &mut Pen, motor_stops: bool) -> usize {
        let Self { task, site, .. } = *self;
        let (upwind, glide) = (site.upwind, site.glide(motor_stops));
        let cut = pen.straight_to(upwind * DEAD_STICK_S * site.pace_m_s).mark();
        let past_the_aim_m = upwind * (pen.tip().at_m.x - site.aim_m());
        let spare_m = task.height_m - 2.0 * glide.half_turn_m + glide.upwind_slope * past_the_aim_m;
        let downwind_m = (spare_m / (glide.downwind_slope + glide.upwind_slope)).max(past_the_aim_m.abs());
        let turns_in = pen.turn(upwind * PI).straight(downwind_m).mark();
        pen.turn(upwind * PI).straight_to(site.aim_m()).ramp(cut, 0.0).straight_to(site.spot_m);
        turns_in
    }

    /// From the near leg of a circuit to the start of the far one.
    fn go_out<'p>(&self, pen: &'p mut Pen, hand: f64) -> &'p mut Pen {
        pen.straight_to(corners_m(self.site, hand)[0]);
        self.round_an_end(pen, hand)
    }

    /// Along the far leg to this x, and round to the near one.
    fn come_in<'p>(&self, pen: &'p mut Pen, hand: f64, x_m: f64) -> &'p mut Pen {
        self.round_an_end(pen.straight_to(x_m), hand)
    }

    fn round_an_end<'p>(&self, pen: &'p mut Pen, hand: f64) -> &'p mut Pen {
        pen.turn(hand * FRAC_PI_2).straight(END_LEG_S * self.site.pace_m_s).turn(hand * FRAC_PI_2)
    }

    fn circuit_width_m(&self) -> f64 {
        2.0 * self.site.radius_m + END_LEG_S * self.site.pace_m_s
    }

    /// Longer than most, as there is speed to be gained.
    fn figures_run_in_m(&self) -> f64 {
        2.0 * RUN_IN_S * self.site.pace_m_s
    }

    /// The end of the last task, if that is on the centre line and going this `way`.
    fn over_the_strip(&self, way: f64) -> Option<Point> {
        self.before.filter(|before| before.at_m.y.abs() < 1.0 && before.ahead().x * way > 0.999)
    }
}

impl Guide {
    /// None for a task that goes nowhere.
    pub(crate) fn path_ned_m(&self, site: &Site) -> Vec<DVec3> {
        let points = self.points.iter().filter(|_| self.points.len() > 1);
        points.map(|point| site.stance.position_ned_m(point.at_m)).collect()
    }
}
