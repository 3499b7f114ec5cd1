//! Each weak spot is named with its figures, and flying that only looks like it is not.

use std::f64::consts::PI;
use std::sync::Arc;

use glam::DVec3;
use tipstall_field::Field;
use tipstall_logbook::Setting;
use tipstall_protocol::{Contact, Fault, Happening, Holder, WeakSpot};
use tipstall_store::{Kind, Library};

use crate::harness::{Model, free_flight, lesson, race};

const TOWARD: f64 = PI;
const AWAY: f64 = 0.0;

fn airborne() -> Model {
    Model::airborne(free_flight())
}

#[track_caller]
fn names(model: &mut Model, title: &str, figures: &str) -> WeakSpot {
    let spot = model.only_flight().debrief().weak_spot.unwrap();
    assert!(spot.title == title && spot.detail.contains(figures), "{spot:?}");
    spot
}

#[track_caller]
fn names_none(model: &mut Model) {
    assert_eq!(model.only_flight().debrief().weak_spot, None);
}

impl Model {
    fn aileron(&mut self, stick: f64) -> &mut Self {
        self.with(|ours| ours.sticks.aileron = stick)
    }

    /// 150 m out, a gust drops the right wing.
    fn upset(&mut self, heading_rad: f64) -> &mut Self {
        self.with(|ours| {
            (ours.position_ned_m, ours.attitude.yaw_rad) = (DVec3::new(150.0, 0.0, -30.0), heading_rad)
        });
        self.aileron(0.0).hold(20.0, 0.0, 0.4)
    }

    fn correct(&mut self) -> &mut Self {
        self.aileron(-0.4).hold(15.0, 0.0, 0.2).hold(5.0, 0.0, 0.2).aileron(0.0).level(3.0)
    }

    fn fumble(&mut self) -> &mut Self {
        self.aileron(0.4).hold(25.0, 0.0, 0.2).hold(35.0, 0.0, 0.2).correct()
    }

    fn corrections(&mut self, heading_rad: f64, wrong: u32, right: u32) -> &mut Self {
        (0..wrong).for_each(|_| _ = self.upset(heading_rad).fumble());
        (0..right).for_each(|_| _ = self.upset(heading_rad).correct());
        self
    }

    fn turns(&mut self, count: u32, sink_m_s: f64) -> &mut Self {
        for side in [1.0, -1.0].into_iter().cycle().take(count as usize) {
            self.turn(180.0 * side, sink_m_s);
        }
        self
    }

    fn swing(&mut self, swings: u32, stick: f64, every_s: f64) -> &mut Self {
        for side in [1.0, -1.0].into_iter().cycle().take(swings as usize + 1) {
            self.aileron(side * stick).level(every_s);
        }
        self.aileron(0.0)
    }
}

const WRONG_WAY: &str = "Wrong-way aileron when flying toward yourself";

#[test]
fn a_clean_flight_names_nothing() {
    let mut model = airborne();
    model.turns(8, 0.0).corrections(TOWARD, 0, 6).corrections(AWAY, 0, 6).touch_down(0.4);
    names_none(model.take_off().land(0.8));
}

#[test]
fn wrong_way_aileron_is_set_against_flying_away() {
    let mut model = airborne();
    model.corrections(TOWARD, 3, 2).corrections(AWAY, 1, 7);
    let figures = "3 of 5 corrections began the wrong way, against 1 of 8 when it was flying away";
    let spot = names(&mut model, WRONG_WAY, figures);
    // The climb takes 10 s and each upset 4.2, in which the stick moves after 0.4.
    let expected_s = [10.4, 14.6, 18.8];
    assert!(
        spot.moments_s.len() == 3 && spot.moments_s.iter().zip(expected_s).all(|(a, b)| (a - b).abs() < 0.05)
    );
}

#[test]
fn slips_that_are_rare_or_as_common_flying_away_are_not_that() {
    names_none(airborne().corrections(TOWARD, 1, 0));
    names_none(airborne().corrections(TOWARD, 2, 10));
    names_none(airborne().corrections(TOWARD, 3, 3).corrections(AWAY, 3, 3));
}

#[test]
fn steepening_a_turn_on_purpose_is_no_slip() {
    let mut model = airborne();
    for _ in 0..4 {
        model.upset(TOWARD).aileron(0.4).hold(30.0, 0.0, 0.4).aileron(0.0).hold(35.0, 0.0, 2.0).correct();
    }
    names_none(&mut model);
}

#[test]
fn a_slip_that_the_instructor_has_to_stop_counts() {
    let mut model = airborne();
    for _ in 0..2 {
        model.hand_over(Holder::Student).upset(TOWARD).aileron(0.6).hold(30.0, 0.0, 0.4).hold(65.0, 0.0, 0.4);
        model.hand_over(Holder::Instructor).correct();
    }
    names(&mut model, WRONG_WAY, "2 of 2 corrections began the wrong way.");
}

#[test]
fn the_student_is_not_blamed_for_the_instructor_the_aids_or_a_fault() {
    let badly =
        |model: &mut Model| model.corrections(TOWARD, 4, 0).only_flight().debrief().weak_spot.is_some();
    assert!(badly(airborne().hand_over(Holder::Student)));
    assert!(!badly(airborne().hand_over(Holder::Instructor)));
    assert!(!badly(airborne().with(|ours| ours.aids.rescuing = true)));
    assert!(!badly(airborne().with(|ours| ours.faults.known = vec![Fault::ReversedServo])));
    names_none(airborne().hand_over(Holder::Student).level(5.0).hand_over(Holder::Instructor).land(2.5));
}

#[test]
fn losing_height_in_turns() {
    // Half a circle at 30 degrees and 12 m/s takes 6.66 s.
    let mut model = airborne();
    model.take_off().turns(4, 1.5).turns(2, 0.0);
    names(&mut model, "Losing height in turns", "4 of 6 turns under power lost height, by 10 m on average");

    names_none(airborne().take_off().turns(3, 1.5).turns(6, 0.0));
    names_none(airborne().take_off().with(|ours| ours.sticks.throttle = 0.1).turns(4, 1.5));
    names_none(airborne().take_off().with(|ours| ours.power.thrust_n = 0.0).turns(4, 1.5));
    let mut descending = airborne();
    descending.take_off();
    for bank_deg in [30.0, -30.0, 30.0, -30.0] {
        descending.hold(bank_deg, 1.5, 6.0).hold(0.0, 1.5, 1.0);
    }
    names_none(&mut descending);
}

#[test]
fn turning_only_one_way() {
    let circles = |setting: Setting, left: u32, right: u32| {
        let mut model = Model::airborne(setting);
        model.turn(-360.0 * f64::from(left), 0.0).turn(360.0 * f64::from(right), 0.0);
        model
    };
    names(
        &mut circles(free_flight(), 7, 0),
        "Turning only one way",
        "7.0 circles to the left and 0.0 to the right",
    );
    names(&mut circles(free_flight(), 1, 12), "Turning only one way", "fly left-hand circuits");
    names_none(&mut circles(free_flight(), 7, 2));
    names_none(&mut circles(free_flight(), 4, 0));
    names_none(&mut circles(lesson("left-circuit"), 7, 0));
    names_none(&mut circles(race(), 7, 0));
}

#[test]
fn hard_landings() {
    names(airborne().land(2.2), "Hard landings", "The touchdown came at 2.2 m/s of sink");
    let mut model = airborne();
    model.touch_down(1.8).take_off().touch_down(0.5).take_off().land(2.6);
    names(&mut model, "Hard landings", "2 of 3 touchdowns came at up to 2.6 m/s");
    names_none(airborne().touch_down(1.8).take_off().touch_down(0.5).take_off().land(1.2));
}

#[test]
fn a_touch_that_falls_between_two_frames_is_still_the_touchdown() {
    let mut blow = Contact::default();
    blow.against = "ground".to_owned();
    let mut model = airborne();
    model.hold(0.0, 3.0, 10.0).tell(Happening::Contact(blow)).hold(0.0, -0.5, 0.4).hold(0.0, 0.5, 0.4);
    names(model.stand(3.0), "Hard landings", "The touchdown came at 3.0 m/s");
}

#[test]
fn landing_downwind() {
    let in_a_wind = |north_m_s, east_m_s| {
        let mut model = airborne();
        model.with(|ours| ours.wind_ned_m_s = DVec3::new(north_m_s, east_m_s, 0.0)).land(0.5);
        model
    };
    names(&mut in_a_wind(3.0, 1.0), "Landing downwind", "a tailwind of 3.0 m/s");
    names_none(&mut in_a_wind(-3.0, 0.0));
    names_none(&mut in_a_wind(0.0, 4.0));
}

#[test]
fn over_controlling() {
    names(airborne().swing(9, 0.8, 0.6), "Over-controlling", "aileron swung from over half stick one way");
    names(airborne().swing(4, 0.8, 0.6).level(5.0).swing(5, 0.8, 0.6), "Over-controlling", " 9 times");
    names_none(airborne().swing(20, 0.3, 0.6));
    names_none(airborne().swing(20, 0.8, 2.0));
    names_none(airborne().swing(3, 0.8, 0.6).level(2.0).swing(3, 0.8, 0.6).level(2.0).swing(3, 0.8, 0.6));
}

#[test]
fn flying_behind_the_pilot_line() {
    let passing = |field: &str, north_m: f64, east_m: f64| {
        let mut setting = free_flight();
        setting.site =
            Some(Arc::new(Field::read(&Library::stock().find(Kind::Field, field).unwrap()).unwrap()));
        let mut model = Model::airborne(setting);
        model.with(|ours| {
            (ours.position_ned_m, ours.attitude.yaw_rad) = (DVec3::new(north_m, east_m, -30.0), PI / 2.0)
        });
        model.level(4.0);
        model
    };
    // The club's strip runs east, and its pilot stands 11 m to the south.
    names(
        &mut passing("club", -36.0, 0.0),
        "Flying behind the pilot line",
        "once, by up to 25 m and for 4 s",
    );
    names_none(&mut passing("club", -13.0, 0.0));
    names_none(&mut passing("club", 36.0, 0.0));
    names_none(&mut passing("slope", 80.0, -200.0));
}

#[test]
fn stalling_near_the_ground() {
    let stalled = |height_m: f64, sink_m_s| {
        let mut model = airborne();
        model.with(|ours| {
            (ours.position_ned_m.z, ours.angle_of_attack_rad, ours.sticks.elevator) = (-height_m, 0.4, 0.9)
        });
        model.hold(0.0, sink_m_s, 2.0);
        model
    };
    names(&mut stalled(15.0, 3.5), "Stalling near the ground", "fell at up to 3.5 m/s");
    names_none(&mut stalled(80.0, 3.5));
    names_none(&mut stalled(5.0, 0.0));
}

#[test]
fn pulling_in_a_spiral_dive() {
    let banked = |pitch_deg: f64, elevator| {
        let mut model = airborne();
        model.with(|ours| {
            (ours.attitude.pitch_rad, ours.sticks.elevator) = (pitch_deg.to_radians(), elevator)
        });
        model.hold(-70.0, -pitch_deg / 4.0, 2.0);
        model
    };
    names(&mut banked(-32.0, 0.8), "Pulling in a spiral dive", "came down at up to 8 m/s");
    names_none(&mut banked(0.0, 0.8));
    names_none(&mut banked(-32.0, 0.0));
}

#[test]
fn flying_too_far_away() {
    let outbound = |propellers: usize, seconds| {
        let mut model = airborne();
        model.with(|ours| ours.power.propellers_rpm = vec![8000.0; propellers]).level(seconds);
        model
    };
    // 40 s at 12 m/s from 10 m in front of the pilot, and 30 m up.
    names(&mut outbound(1, 30.0), "Flying too far away", "for 12 s, and 491 m at the farthest");
    names_none(&mut outbound(1, 15.0));
    names_none(&mut outbound(0, 30.0));
}

#[test]
fn the_more_dangerous_of_two_is_named_and_its_moments_are_few() {
    let spot = names(airborne().corrections(TOWARD, 100, 0).land(2.5), WRONG_WAY, "100 of 100");
    assert_eq!(spot.moments_s.len(), 32);
}
