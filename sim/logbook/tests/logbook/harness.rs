//! A model that goes exactly where it is told, and a club to keep its logbook in.

use glam::{DQuat, DVec2, DVec3, EulerRot};
use tempfile::TempDir;
use tipstall_logbook::{Flight, Logbook, Setting, Timekeeper};
use tipstall_protocol::{
    AircraftState, BuddyState, CrashReport, Debrief, Event, FlightEntry, Frame, GRAVITY_M_S2, Happening,
    Holder, LessonListing, LessonState, Link, MainControl, Progress, Reason, Standing, Verdict,
};
use tipstall_store::Library;

pub(crate) const SPEED_M_S: f64 = 12.0;
const FRAME_S: f64 = 0.04;
const TICKS_TO_A_FRAME: u64 = 40;

pub(crate) fn free_flight() -> Setting {
    let mut setting = Setting::default();
    (setting.aircraft, setting.field) = ("Trainer".to_owned(), "Club field".to_owned());
    setting
}

pub(crate) fn lesson(name: &str) -> Setting {
    let mut setting = free_flight();
    (setting.lesson, setting.exercise) = (Some(name.to_owned()), Some(name.to_uppercase()));
    setting
}

pub(crate) fn race() -> Setting {
    let mut setting = free_flight();
    setting.exercise = Some("Slalom".to_owned());
    setting
}

pub(crate) struct Model {
    pub(crate) keeper: Timekeeper,
    pub(crate) frame: Frame,
    pub(crate) at_s: f64,
    /// Those that have ended.
    pub(crate) flights: Vec<Flight>,
}

impl Model {
    /// In the middle of the strip, facing north, with its pilot 10 m to the south.
    pub(crate) fn parked(setting: Setting) -> Self {
        let mut frame = Frame::default();
        frame.snapshot.aircraft.push(parked());
        frame.snapshot.training.lesson = setting.lesson.is_some().then(LessonState::default);
        let mut model = Self { keeper: Timekeeper::new(setting), frame, at_s: 0.0, flights: Vec::new() };
        model.wait(1.0);
        model
    }

    /// 30 m up, after 10 s in the air.
    pub(crate) fn airborne(setting: Setting) -> Self {
        let mut model = Self::parked(setting);
        model.take_off();
        model
    }

    pub(crate) fn ours(&mut self) -> &mut AircraftState {
        &mut self.frame.snapshot.aircraft[0]
    }

    pub(crate) fn with(&mut self, change: impl FnOnce(&mut AircraftState)) -> &mut Self {
        change(self.ours());
        self
    }

    /// Lets it go on as it is. In the air it turns at the rate that its bank gives.
    pub(crate) fn wait(&mut self, seconds: f64) -> &mut Self {
        for _ in 0..(seconds / FRAME_S).round() as u32 {
            let ours = self.ours();
            let mut now = ours.attitude;
            if !ours.on_ground && !ours.in_hand {
                now.yaw_rad += FRAME_S * GRAVITY_M_S2 * libm::tan(now.roll_rad) / SPEED_M_S;
                ours.velocity_ned_m_s =
                    (DVec2::from_angle(now.yaw_rad) * SPEED_M_S).extend(ours.velocity_ned_m_s.z);
            }
            ours.attitude = DQuat::from_euler(EulerRot::ZYX, now.yaw_rad, now.pitch_rad, now.roll_rad).into();
            ours.position_ned_m += ours.velocity_ned_m_s * FRAME_S;
            ours.height_above_ground_m = -ours.position_ned_m.z;
            let sticks = MainControl::ALL.map(|control| control.of(&ours.sticks) as f32);
            let snapshot = &mut self.frame.snapshot;
            if let Some(buddy) = &mut snapshot.training.buddy {
                buddy.student_sticks[..2].copy_from_slice(&sticks[..2]);
            }
            snapshot.tick += TICKS_TO_A_FRAME;
            snapshot.time_s = snapshot.tick as f64 / 1000.0;
            self.at_s += FRAME_S;
            self.flights.extend(self.keeper.see(self.at_s, &self.frame));
        }
        self
    }

    pub(crate) fn hold(&mut self, bank_deg: f64, sink_m_s: f64, seconds: f64) -> &mut Self {
        let ours = self.ours();
        (ours.on_ground, ours.attitude.roll_rad, ours.velocity_ned_m_s.z) =
            (false, bank_deg.to_radians(), sink_m_s);
        self.wait(seconds)
    }

    pub(crate) fn level(&mut self, seconds: f64) -> &mut Self {
        self.hold(0.0, 0.0, seconds)
    }

    /// At 30 degrees of bank, to the right if `degrees` is positive, and then a second of level flight.
    pub(crate) fn turn(&mut self, degrees: f64, sink_m_s: f64) -> &mut Self {
        let rate_rad_s = GRAVITY_M_S2 * libm::tan(30_f64.to_radians()) / SPEED_M_S;
        self.hold(30.0 * degrees.signum(), 0.0, FRAME_S);
        self.hold(30.0 * degrees.signum(), sink_m_s, degrees.abs().to_radians() / rate_rad_s).level(1.0)
    }

    pub(crate) fn take_off(&mut self) -> &mut Self {
        self.with(|ours| (ours.sticks.throttle, ours.power.thrust_n) = (0.6, 3.0)).hold(0.0, -3.0, 10.0)
    }

    /// Takes 5 s in the air from any height, and is left rolling.
    pub(crate) fn touch_down(&mut self, sink_m_s: f64) -> &mut Self {
        let descent_m_s = (self.ours().height_above_ground_m - 0.2 * sink_m_s) / 4.8;
        self.hold(0.0, descent_m_s, 4.8).hold(0.0, sink_m_s, 0.2).roll(0.2)
    }

    pub(crate) fn roll(&mut self, seconds: f64) -> &mut Self {
        self.with(|ours| (ours.on_ground, ours.velocity_ned_m_s.z) = (true, 0.0)).wait(seconds)
    }

    pub(crate) fn stand(&mut self, seconds: f64) -> &mut Self {
        self.with(|ours| ours.velocity_ned_m_s = DVec3::ZERO).roll(seconds)
    }

    pub(crate) fn land(&mut self, sink_m_s: f64) -> &mut Self {
        self.touch_down(sink_m_s).stand(3.0)
    }

    pub(crate) fn break_a_part(&mut self) -> &mut Self {
        self.with(|ours| (ours.damaged, ours.crash_report) = (true, Some(CrashReport::default())))
    }

    /// Where the world calls it crashed.
    pub(crate) fn lie(&mut self, seconds: f64) -> &mut Self {
        self.with(|ours| ours.crashed = true).stand(seconds)
    }

    pub(crate) fn crash(&mut self) -> &mut Self {
        self.touch_down(1.0).break_a_part().roll(0.4).lie(1.0)
    }

    pub(crate) fn reset(&mut self) -> &mut Self {
        let resets = self.ours().resets + 1;
        self.with(|ours| *ours = parked()).with(|ours| ours.resets = resets).wait(1.0)
    }

    /// A reset as a scenario or a lesson has it.
    pub(crate) fn restart(&mut self) -> &mut Self {
        self.frame.snapshot.tick = 0;
        self.frame.contest.standings.clear();
        self.frame.snapshot.training.lesson.iter_mut().for_each(|lesson| lesson.verdict = None);
        self.with(|ours| *ours = parked()).wait(1.0)
    }

    pub(crate) fn rewind(&mut self, to: &Frame) -> &mut Self {
        let by_s = self.frame.snapshot.time_s - to.snapshot.time_s;
        self.frame = to.clone();
        self.tell(Happening::Rewound { by_s })
    }

    pub(crate) fn hand_over(&mut self, to: Holder) -> &mut Self {
        let throttle = self.ours().sticks.throttle as f32;
        let buddy = self.frame.snapshot.training.buddy.get_or_insert_with(BuddyState::default);
        (buddy.holder, buddy.student_sticks[2]) = (to, throttle);
        self.tell(Happening::HandedOver { to })
    }

    pub(crate) fn lap(&mut self, lap_s: f64) -> &mut Self {
        let mut standing = Standing::default();
        standing.best_lap_s = Some(lap_s);
        self.frame.contest.standings = vec![standing];
        self.wait(1.0)
    }

    /// No frame follows yet.
    pub(crate) fn judge(&mut self, passed: bool, score: u32) -> &mut Self {
        let (mut verdict, mut reason) = (Verdict::default(), Reason::default());
        (reason.text, reason.marks_lost, reason.fails) =
            ("crossed 18 m left of centre".to_owned(), 100 - score, !passed);
        (verdict.passed, verdict.score, verdict.reasons) = (passed, score, vec![reason]);
        self.frame.snapshot.training.lesson.as_mut().unwrap().verdict = Some(verdict.clone());
        self.tell(Happening::Judged(verdict))
    }

    pub(crate) fn tell(&mut self, what: Happening) -> &mut Self {
        self.keeper.hear(&Event::new(self.frame.snapshot.tick, self.frame.snapshot.time_s, 0, what));
        self
    }

    /// Every flight, with any that was going on.
    pub(crate) fn finish(&mut self) -> Vec<Flight> {
        self.flights.drain(..).chain(self.keeper.finish()).collect()
    }

    pub(crate) fn entries(&mut self) -> Vec<FlightEntry> {
        self.finish().iter().map(|flight| flight.debrief().flight).collect()
    }

    #[track_caller]
    pub(crate) fn only_flight(&mut self) -> Flight {
        let mut flights = self.finish();
        assert_eq!(flights.len(), 1);
        flights.remove(0)
    }
}

fn parked() -> AircraftState {
    let mut ours = AircraftState::default();
    (ours.on_ground, ours.link, ours.pilot_ned_m) = (true, Link::Ok, DVec3::new(-10.0, 0.0, 0.0));
    ours
}

pub(crate) fn circuit() -> Flight {
    Model::airborne(free_flight()).turn(-360.0, 0.0).land(0.5).only_flight()
}

pub(crate) fn attempt(name: &str, passed: bool, score: u32) -> Flight {
    Model::airborne(lesson(name)).judge(passed, score).wait(1.0).only_flight()
}

pub(crate) fn listing(name: &str, points: u32, rating: Option<&str>) -> LessonListing {
    let mut lesson = LessonListing::default();
    (lesson.listing.name, lesson.listing.title) = (name.to_owned(), name.to_uppercase());
    (lesson.points, lesson.rating) = (points, rating.map(str::to_owned));
    lesson
}

pub(crate) fn course() -> Vec<LessonListing> {
    vec![
        listing("level", 100, Some("First flights")),
        listing("turns", 200, Some("First flights")),
        listing("landing", 50, Some("Circuits")),
        listing("loop", 300, None),
    ]
}

/// A settings folder with one pilot in it.
pub(crate) struct Club {
    pub(crate) home: TempDir,
    pub(crate) library: Library,
    pub(crate) logbook: Logbook,
}

impl Club {
    pub(crate) fn of(pilot: &str) -> Self {
        let home = tempfile::tempdir().unwrap();
        let library = Library::at(home.path()).for_pilot(Some(pilot));
        Self { logbook: Logbook::open(&library, Some(pilot)).unwrap(), home, library }
    }

    pub(crate) fn enter(&mut self, flight: Flight) -> Debrief {
        self.logbook.enter(flight, &course()).unwrap()
    }

    pub(crate) fn progress(&self) -> Progress {
        self.logbook.progress(&course()).unwrap()
    }
}
