//! A flight that is going on.

use tipstall_protocol::{
    AircraftState, Debrief, Excerpt, Fault, Holder, Link, MainControl, Training, Verdict,
};

use super::help::{Help, is_flown_by_aids, student_has};
use super::share::Share;
use super::track::Track;
use super::ups_and_downs::{UpsAndDowns, is_airborne};
use crate::habits::{Habits, Moment};
use crate::{Flight, Setting, wording};

/// Less than this is a hop, or a start that was reset at once.
const SHORTEST_FLIGHT_S: f64 = 3.0;
/// After a verdict the student is reading it, and what the model does meanwhile is not their flying.
const SHORTEST_FLYING_ON_S: f64 = 30.0;

pub(super) struct Tally {
    /// Whether it is an attempt at a lesson, which goes on through stops until its verdict.
    pub(super) is_attempt: bool,
    setting: Setting,
    began: String,
    from_s: f64,
    at_s: f64,
    length_s: f64,
    ups_and_downs: UpsAndDowns,
    share: Share,
    take_overs: u32,
    rewinds: u32,
    best_lap_s: Option<f64>,
    clean_lap_s: Option<f64>,
    track: Track,
    habits: Habits,
}

impl Tally {
    pub(super) fn begin(at_s: f64, setting: &Setting, ours: &AircraftState) -> Self {
        Self {
            is_attempt: false,
            setting: setting.clone(),
            began: wording::now(),
            from_s: at_s,
            at_s,
            length_s: 0.0,
            ups_and_downs: UpsAndDowns::new(ours),
            share: Share::default(),
            take_overs: 0,
            rewinds: 0,
            best_lap_s: None,
            clean_lap_s: None,
            track: Track::new(),
            habits: Habits::for_setting(setting),
        }
    }

    pub(super) fn see(&mut self, at_s: f64, dt: f64, ours: &AircraftState, training: &Training) {
        // The recording may go on in another file, whose time starts again.
        self.length_s += (at_s - std::mem::replace(&mut self.at_s, at_s)).max(0.0);
        let time_s = self.length_s as f32;
        self.track.see(time_s, ours);
        let is_touchdown = self.ups_and_downs.see(dt, ours);
        self.share.held_by_the_student(training.buddy.is_none_or(|buddy| buddy.holder == Holder::Student));
        self.share.follow(&self.ups_and_downs);
        let is_telling = is_touchdown || (is_airborne(ours) && answers_its_sticks(ours));
        let is_the_pilots = !is_flown_by_aids(ours)
            && student_has(&[MainControl::Aileron, MainControl::Elevator], ours, training);
        match is_telling && is_the_pilots {
            true => self.habits.watch(&Moment { time_s, dt, ours, is_touchdown }),
            false => self.habits.interrupt(),
        }
    }

    pub(super) fn strike_the_ground(&mut self) {
        self.ups_and_downs.strike_the_ground();
    }

    pub(super) fn take_over(&mut self) {
        self.take_overs += 1;
    }

    pub(super) fn rewind(&mut self, ours: &AircraftState) {
        self.rewinds += 1;
        self.jump(ours);
    }

    /// `ours` does not follow from the last frame.
    pub(super) fn jump(&mut self, ours: &AircraftState) {
        self.ups_and_downs.jump(ours);
        self.habits.interrupt();
    }

    pub(super) fn lap(&mut self, lap_s: f64, help: Help) {
        let quicker = |best_s: Option<f64>| Some(best_s.map_or(lap_s, |best_s| best_s.min(lap_s)));
        self.best_lap_s = quicker(self.best_lap_s);
        if help.in_words().is_none() {
            self.clean_lap_s = quicker(self.clean_lap_s);
        }
    }

    pub(super) fn is_airborne(&self) -> bool {
        self.ups_and_downs.is_airborne()
    }

    pub(super) fn is_over(&self) -> bool {
        !self.is_attempt && self.ups_and_downs.has_stopped()
    }

    /// The flight, unless there was too little of it to log.
    pub(super) fn close(mut self, verdict: Option<(Verdict, Help)>, profile: Option<&str>) -> Option<Flight> {
        self.ups_and_downs.settle();
        self.share.follow(&self.ups_and_downs);
        let (setting, Share { airtime_s, landings, crashes, .. }) = (self.setting, self.share);
        let is_flying_on = setting.lesson.is_some() && !self.is_attempt && verdict.is_none();
        let is_worth_a_line = match is_flying_on {
            true => airtime_s >= SHORTEST_FLYING_ON_S || landings > 0,
            false => {
                airtime_s >= SHORTEST_FLIGHT_S
                    || landings + crashes + self.take_overs > 0
                    || verdict.is_some()
            }
        };
        if !is_worth_a_line {
            return None;
        }
        let (verdict, help) = verdict.unzip();
        let has_passed = verdict.as_ref().is_some_and(|verdict| verdict.passed);
        let help = help.and_then(Help::in_words);

        let mut debrief = Debrief::default();
        let entry = &mut debrief.flight;
        (entry.began, entry.aircraft, entry.field) = (self.began, setting.aircraft, setting.field);
        entry.profile = profile.map(str::to_owned).or(setting.pilot_profile);
        entry.exercise = setting.exercise.filter(|_| !is_flying_on);
        (entry.airtime_s, entry.landings, entry.crashes) = (airtime_s, landings, crashes);
        (entry.take_overs, entry.rewinds, entry.best_lap_s) =
            (self.take_overs, self.rewinds, self.best_lap_s);
        entry.score = verdict.as_ref().map(|verdict| verdict.score);
        entry.recording = setting.recording.map(|name| {
            let mut excerpt = Excerpt::default();
            (excerpt.name, excerpt.from_s) = (name, self.from_s);
            excerpt
        });
        if let Some(help) = help.as_ref().filter(|_| has_passed) {
            debrief
                .awards
                .push(format!("This pass earns nothing, because {help}. Fly it again with no help."));
        }
        if self.best_lap_s != self.clean_lap_s {
            debrief.awards.push("The quickest lap was flown with help, so it cannot be a record.".to_owned());
        }
        let lesson = setting.lesson.filter(|_| verdict.is_some());
        (debrief.track, debrief.weak_spot) = (self.track.into_points(), self.habits.weak_spot());
        debrief.verdict = verdict;
        Some(Flight {
            debrief,
            lesson,
            is_clean_pass: has_passed && help.is_none(),
            clean_lap_s: self.clean_lap_s,
        })
    }
}

/// What a broken model does says nothing of its pilot's habits.
fn answers_its_sticks(ours: &AircraftState) -> bool {
    let is_of_power = |fault: &Fault| matches!(fault, Fault::DeadStick | Fault::WeakBattery);
    ours.link == Link::Ok && !ours.damaged && ours.faults.known.iter().all(is_of_power)
}
