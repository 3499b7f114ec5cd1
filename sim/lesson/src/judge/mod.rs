//! The examiner, who watches one task at a time and gives the verdict.
//!
//! A task waits until the student is seen to begin it, so they may take as long as they like to get
//! into position, and fly it at their own size.

mod card;
mod circuit;
mod controls;
mod eight;
mod figure;
mod landing;
mod level;
mod marks;
mod stall;
mod take_off;
mod watch;

use educe::Educe;
use tipstall_pilot::Instruments;
use tipstall_protocol::{Axis, Event, Happening, Sticks, Tone, Verdict};

use self::card::Card;
use self::marks::Sheet;
use self::watch::Watch;
use crate::Plan;
use crate::task::Exercise;
use crate::voice::{Hint, Voice};

/// The no-fly line is warned of this long before it is reached.
const LINE_WARNING_S: f64 = 1.0;
/// A flight that is too far behind the line is stopped when it turns back, or else after this long.
const LONGEST_TRESPASS_S: f64 = 2.0;

/// One tick, as the judge is shown it.
pub(crate) struct Moment<'a> {
    pub(crate) before: &'a Instruments,
    pub(crate) now: &'a Instruments,
    pub(crate) sticks: Sticks,
    pub(crate) events: &'a [Event],
    pub(crate) is_wrecked: bool,
    /// By the panic switch.
    pub(crate) is_rescued: bool,
    /// By a manoeuvre's button.
    pub(crate) is_flown_for_them: bool,
    pub(crate) dt: f64,
}

/// What the student has been told to do, within a task.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Asked {
    Nothing,
    /// To move this stick, to the end that has this sign.
    Stick(Axis, f64),
    Glide,
    Recover,
}

/// How a task stands.
#[derive(Clone, Debug, PartialEq)]
enum Progress {
    /// Whatever has been measured so far may turn out to be only the way into position.
    Waiting,
    UnderWay,
    Done,
    /// For this reason, which no limit covers.
    Failed(String),
}

/// What is known of the task in hand.
#[derive(Clone, Debug)]
enum Follower {
    Controls(controls::Controls),
    TakeOff(take_off::TakeOff),
    Line(level::Line),
    Turn(level::Turn),
    Circuit(circuit::Circuit),
    FigureEight(eight::FigureEight),
    Landing(landing::Landing),
    Stall(stall::Stall),
    Figure(figure::Aerobatic),
}

#[derive(Debug, Educe)]
#[educe(Clone)]
pub(crate) struct Judge {
    task: usize,
    follower: Follower,
    /// One for each task.
    cards: Vec<Card>,
    flown_s: f64,
    /// The farthest that it has been behind the no-fly line, and for how long it has been too far.
    behind_m: f64,
    trespass_s: f64,
    verdict: Option<Verdict>,
}

impl Judge {
    pub(crate) fn new(plan: &Plan) -> Self {
        Self {
            task: 0,
            follower: Follower::of(plan, 0),
            cards: vec![Card::default(); plan.lesson.tasks.len()],
            flown_s: 0.0,
            behind_m: 0.0,
            trespass_s: 0.0,
            verdict: None,
        }
    }

    /// The index of the task in hand, or of the one at which the verdict came.
    pub(crate) fn task(&self) -> usize {
        self.task
    }

    pub(crate) fn verdict(&self) -> Option<&Verdict> {
        self.verdict.as_ref()
    }

    pub(crate) fn asked(&self) -> Asked {
        match &self.follower {
            _ if self.verdict.is_some() => Asked::Nothing,
            Follower::Controls(controls) => controls.asked(),
            Follower::Landing(landing) => landing.asked(),
            Follower::Stall(stall) => stall.asked(),
            _ => Asked::Nothing,
        }
    }

    pub(crate) fn call_the_task(&self, plan: &Plan, voice: &mut Voice) {
        voice.call(&plan.lesson.tasks[self.task].call, Tone::Next);
    }

    pub(crate) fn watch(&mut self, plan: &Plan, moment: &Moment, voice: &mut Voice) {
        let (lesson, task) = (&plan.lesson, &plan.lesson.tasks[self.task]);
        self.flown_s += moment.dt;
        let is_stopped_by_the_line = self.watch_the_line(plan, moment, voice);
        let card = &mut self.cards[self.task];
        let progress = self.follower.watch(&mut Watch::new(task, &plan.site, moment, card, voice));
        let (is_begun, is_done) = (progress != Progress::Waiting, progress == Progress::Done);
        let is_out_of_time = !is_done && self.flown_s >= lesson.time_limit_s;
        let ending = mishap(task.exercise, moment, self.flown_s).or(match progress {
            Progress::Failed(why) => Some(why),
            _ if is_out_of_time => {
                let stage = if is_begun { "finished" } else { "begun" };
                Some(format!("ran out of time: not {stage} after {:.0} s", lesson.time_limit_s))
            }
            _ => None,
        });
        // A broken limit is told at the end of its task, when the whole of it is known, unless it
        // is far gone.
        let has_failed = is_begun && card.is_over(task, if is_done { 1.0 } else { 2.0 });
        let is_last = self.task + 1 == lesson.tasks.len();
        if ending.is_some() || has_failed || is_stopped_by_the_line || (is_done && is_last) {
            if !is_begun {
                *card = Card::default();
            }
            let (cards, behind_m) = (&self.cards[..=self.task], self.behind_m);
            self.verdict = Some(Sheet { lesson, cards, is_last_done: is_done, behind_m, ending }.verdict());
        } else if is_done {
            self.task += 1;
            self.follower = Follower::of(plan, self.task);
            self.call_the_task(plan, voice);
        }
    }

    /// Whether the flight is to be stopped for being behind the no-fly line.
    fn watch_the_line(&mut self, plan: &Plan, moment: &Moment, voice: &mut Voice) -> bool {
        let (lesson, now) = (&plan.lesson, moment.now);
        let behind_m = |after_s: f64| {
            lesson.field.behind_the_line_m(now.position_ned_m + now.velocity_ned_m_s * after_s).unwrap_or(0.0)
        };
        if now.in_hand {
            return false;
        }
        if behind_m(0.0).max(behind_m(LINE_WARNING_S)) > 0.0 {
            voice.offer(Hint::alarm("No-fly line! Turn away", Tone::Warning));
        }
        let is_going_deeper = behind_m(0.0) > self.behind_m;
        self.behind_m = self.behind_m.max(behind_m(0.0));
        let is_too_far = self.behind_m > lesson.behind_the_line_m;
        self.trespass_s += if is_too_far { moment.dt } else { 0.0 };
        is_too_far && (!is_going_deeper || self.trespass_s >= LONGEST_TRESPASS_S)
    }
}

/// What ends an attempt at once, whatever the task.
fn mishap(exercise: Exercise, moment: &Moment, flown_s: f64) -> Option<String> {
    let speed_m_s = moment.before.velocity_ned_m_s.length();
    let may_touch = exercise.starts_on_ground() || exercise.ends_on_ground();
    let told_by_an_event = moment.events.iter().rev().find_map(|event| match &event.what {
        Happening::Break(report) => {
            Some(format!("crashed: {} at {:.0} m/s", report.what_broke(), report.speed_m_s))
        }
        Happening::Contact(contact) if !may_touch || contact.against != "ground" => Some(contact.to_string()),
        Happening::Diverged => Some(event.what.naming(&[]).to_string()),
        _ => None,
    });
    told_by_an_event.or_else(|| match moment {
        Moment { is_rescued: true, .. } => Some(format!("the panic switch took over after {flown_s:.0} s")),
        Moment { is_flown_for_them: true, .. } => {
            Some(format!("a manoeuvre's button took over after {flown_s:.0} s"))
        }
        Moment { now, .. } if now.on_ground && !may_touch => {
            Some(format!("hit the ground at {speed_m_s:.0} m/s"))
        }
        Moment { is_wrecked: true, .. } => {
            Some(format!("ended up unable to take off again, after {flown_s:.0} s"))
        }
        _ => None,
    })
}

impl Follower {
    fn of(plan: &Plan, index: usize) -> Self {
        let tasks = &plan.lesson.tasks;
        let before = index.checked_sub(1).map(|before| tasks[before].exercise);
        match tasks[index].exercise {
            Exercise::Controls => Self::Controls(controls::Controls::default()),
            Exercise::TakeOff => Self::TakeOff(take_off::TakeOff::new(plan.guides[index].points[0])),
            Exercise::Line { from_m, to_m } => Self::Line(level::Line::new(from_m, to_m)),
            Exercise::Turn { hand, by_rad } => Self::Turn(level::Turn::new(hand, by_rad)),
            Exercise::Circuit(round) => Self::Circuit(circuit::Circuit::new(
                round.hand(plan.site.upwind),
                before == Some(Exercise::TakeOff),
            )),
            Exercise::FigureEight => Self::FigureEight(eight::FigureEight::default()),
            Exercise::Land => Self::Landing(landing::Landing::under_power()),
            Exercise::DeadStick { motor_stops } => Self::Landing(landing::Landing::dead_stick(motor_stops)),
            Exercise::Stall => Self::Stall(stall::Stall::default()),
            Exercise::Figure(figure) => Self::Figure(figure::Aerobatic::new(figure)),
        }
    }

    fn watch(&mut self, watch: &mut Watch) -> Progress {
        match self {
            Self::Controls(it) => it.watch(watch),
            Self::TakeOff(it) => it.watch(watch),
            Self::Line(it) => it.watch(watch),
            Self::Turn(it) => it.watch(watch),
            Self::Circuit(it) => it.watch(watch),
            Self::FigureEight(it) => it.watch(watch),
            Self::Landing(it) => it.watch(watch),
            Self::Stall(it) => it.watch(watch),
            Self::Figure(it) => it.watch(watch),
        }
    }
}
