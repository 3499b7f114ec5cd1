//! Someone to fly a lesson in their own way, who knows nothing of its guide.

use std::ops::{Deref, DerefMut};

use glam::{DVec2, DVec3};
use tipstall_airframe::Airframe;
use tipstall_field::Field;
use tipstall_lesson::Lesson;
use tipstall_pilot::{Chart, Demonstrator, Holds, Instruments, Outlook, Routine};
use tipstall_protocol::{AircraftState, PilotInput, Sticks, Verdict};
use tipstall_store::Document;
use tipstall_world::Model;

use crate::harness::{DT, Flight, PILOT_NED_M, place, stock};

/// Along the club's strip, to its pilot's right.
pub(crate) const EAST_RAD: f64 = std::f64::consts::FRAC_PI_2;

pub(crate) struct Student {
    flight: Flight,
    lesson: Lesson,
    hands: Hands,
}

pub(crate) struct Hands {
    demonstrator: Demonstrator,
    field: Field,
    chart: Chart,
    /// From none to one, which wanders by 4 m in height and 11 degrees in track.
    pub(crate) shakiness: f64,
}

impl Student {
    pub(crate) fn at(name: &str) -> Self {
        Self::of(stock(name))
    }

    pub(crate) fn of(lesson: Lesson) -> Self {
        let model = Model::new(Airframe::read(&Document::new("", &lesson.files()[2].text)).unwrap());
        let (field, chart) = (lesson.field.clone(), Chart::of(&lesson.field));
        let hands = Hands { demonstrator: Demonstrator::new(model.handling()), field, chart, shakiness: 0.0 };
        Self { flight: Flight::of(lesson.clone()), lesson, hands }
    }

    /// At the moment that a lesson in the air hands over, with nothing before that remembered.
    pub(crate) fn airborne(name: &str) -> Self {
        let mut student = Self::at(name);
        student.hold(Sticks::idle().throttle(0.5), |it| it.has_heard("You have control"));
        student.states.clear();
        student
    }

    pub(crate) fn shaky(mut self) -> Self {
        self.hands.shakiness = 1.0;
        self
    }

    /// Moves the sticks just as the demonstration does, from the start.
    pub(crate) fn copy_the_demonstration(&mut self, is_done: impl Fn(&Flight) -> bool) -> &mut Self {
        let mut shown = Flight::demonstrating(self.lesson.clone());
        let copy = |_: &Flight| {
            shown.play(PilotInput::waiting());
            shown.states.pop().unwrap().sticks
        };
        self.flight.fly(copy, is_done);
        self
    }

    pub(crate) fn steer(
        &mut self,
        mut sticks: impl FnMut(&mut Hands, &Flight) -> Sticks,
        is_done: impl Fn(&Flight) -> bool,
    ) -> &mut Self {
        self.flight.fly(|flight| sticks(&mut self.hands, flight), is_done);
        self
    }

    pub(crate) fn keep(&mut self, holds: Holds, is_done: impl Fn(&Flight) -> bool) -> &mut Self {
        self.steer(|hands, flight| hands.hold(holds, flight), is_done)
    }

    /// Heads for each place in turn, and turns for the next when it is near.
    pub(crate) fn via(&mut self, height_m: f64, places: &[(f64, f64)]) -> &mut Self {
        for to in places.iter().copied().map(DVec2::from) {
            let head_for = |hands: &mut Hands, flight: &Flight| {
                let (to_m, time_s) = (to - place(flight.now()), flight.time_s());
                let wander =
                    |period_s: f64| hands.shakiness * libm::sin(std::f64::consts::TAU * time_s / period_s);
                let track_rad = libm::atan2(to_m.x, to_m.y) + 0.2 * wander(5.0);
                hands.hold(Holds::level().track(track_rad).altitude(height_m + 4.0 * wander(13.0)), flight)
            };
            self.steer(head_for, |flight| place(flight.now()).distance(to) < 20.0);
        }
        self
    }

    /// Down a line that is `out_m` beyond the centre line, to a point that is `right_m` to the pilot's right.
    pub(crate) fn approach(
        &mut self,
        (right_m, out_m): (f64, f64),
        is_done: impl Fn(&Flight) -> bool,
    ) -> &mut Self {
        let aim_m = DVec2::new(out_m, right_m + PILOT_NED_M.y);
        self.steer(
            |hands, flight| hands.fly(Routine::Land { aim_m, slope: 0.1, is_gliding: false }, flight),
            is_done,
        )
    }

    #[track_caller]
    pub(crate) fn verdict(&self) -> &Verdict {
        let (now, hints) = (self.now(), &self.hints);
        self.verdicts.first().unwrap_or_else(|| panic!("no verdict at {}, after {hints:?}", place(now)))
    }

    #[track_caller]
    pub(crate) fn assert_passed(&self) {
        println!("{:?}", self.verdict());
        assert!(self.verdict().passed, "{:?}", self.hints);
    }

    /// The first reason must fail it, and be `words` with a number for their `#` that is within
    /// `margin` of `expected`.
    #[track_caller]
    pub(crate) fn assert_failed(&self, words: &str, expected: f64, margin: f64) {
        let (verdict, (before, after)) = (self.verdict(), words.split_once('#').unwrap());
        let first = verdict.reasons.first().filter(|it| it.fails && !verdict.passed);
        let told =
            first.and_then(|it| it.text.strip_prefix(before)?.split_once(after)?.0.parse::<f64>().ok());
        println!("{verdict:?}");
        assert!(
            told.is_some_and(|told| (told - expected).abs() <= margin),
            "expected `{words}` of {expected}"
        );
        assert!(verdict.score <= 40 && self.has_heard("Not passed"));
        assert_eq!(verdict.score + verdict.reasons.iter().map(|it| it.marks_lost).sum::<u32>(), 100);
    }

    /// The last state in the air, and the first on the ground after it.
    pub(crate) fn touchdown(&self) -> &[AircraftState; 2] {
        let from = self.states.iter().rposition(|state| state.height_above_ground_m > 3.0).unwrap();
        self.states[from..].array_windows().find(|[_, after]| after.on_ground).unwrap()
    }
}

impl Deref for Student {
    type Target = Flight;

    fn deref(&self) -> &Flight {
        &self.flight
    }
}

impl DerefMut for Student {
    fn deref_mut(&mut self) -> &mut Flight {
        &mut self.flight
    }
}

impl Hands {
    pub(crate) fn hold(&mut self, holds: Holds, flight: &Flight) -> Sticks {
        self.fly(Routine::Hold(holds), flight)
    }

    fn fly(&mut self, routine: Routine, flight: &Flight) -> Sticks {
        let outlook = Outlook::new(&self.field, &self.chart);
        self.demonstrator.fly(routine, &instruments(flight.now()), &outlook, DT).unwrap()
    }
}

fn instruments(state: &AircraftState) -> Instruments {
    let mut now = Instruments::default();
    (now.position_ned_m, now.velocity_ned_m_s) = (state.position_ned_m, state.velocity_ned_m_s);
    (now.attitude, now.rates_body_rad_s) = (state.attitude, state.rates_body_rad_s);
    (now.specific_force_body_m_s2, now.wind_ned_m_s) = (state.specific_force_body_m_s2, state.wind_ned_m_s);
    (now.alpha_rad, now.sideslip_rad) = (state.angle_of_attack_rad, state.sideslip_rad);
    (now.airspeed_m_s, now.height_m, now.on_ground) =
        (state.airspeed_m_s, state.height_above_ground_m, state.on_ground);
    now
}

pub(crate) fn never(_: &Flight) -> bool {
    false
}

pub(crate) fn bank_deg(state: &AircraftState) -> f64 {
    state.attitude.roll_rad.to_degrees()
}

pub(crate) fn pitch_deg(state: &AircraftState) -> f64 {
    state.attitude.pitch_rad.to_degrees()
}

/// How far it has turned to the right about the vertical, over these ticks.
pub(crate) fn spun_deg(states: &[AircraftState]) -> f64 {
    let about_down =
        |state: &AircraftState| (state.attitude.world_from_body * state.rates_body_rad_s).dot(DVec3::Z);
    (states.iter().map(about_down).sum::<f64>() * DT).to_degrees()
}
