//! Where one flight ends and the next begins, and what is counted in each.

use glam::DVec3;
use tipstall_protocol::{Event, FlightEntry, Happening, Holder, Verdict};

use crate::harness::{Model, free_flight, lesson, race};

/// Each flight's seconds in the air, landings and crashes.
fn counts(model: &mut Model) -> Vec<(u32, u32, u32)> {
    let of = |entry: &FlightEntry| (entry.airtime_s.round() as u32, entry.landings, entry.crashes);
    model.entries().iter().map(of).collect()
}

#[test]
fn a_flight_lasts_from_leaving_the_ground_to_standing_still() {
    let mut setting = free_flight();
    (setting.pilot_profile, setting.recording) = (Some("edgetx".to_owned()), Some("monday".to_owned()));
    let mut model = Model::parked(setting);
    model.wait(6.0).take_off().level(45.0).touch_down(0.5).roll(10.0);
    assert!(model.flights.is_empty());
    assert_eq!(model.stand(3.0).flights.len(), 1);

    let entry = model.stand(60.0).only_flight().debrief().flight;
    assert!((entry.airtime_s - 60.0).abs() < 0.05, "{entry:?}");
    assert_eq!(
        (entry.landings, entry.crashes, entry.take_overs, entry.rewinds, entry.score),
        (1, 0, 0, 0, None)
    );
    assert_eq!(
        (&*entry.aircraft, &*entry.field, entry.profile.as_deref()),
        ("Trainer", "Club field", Some("edgetx"))
    );
    let excerpt = entry.recording.unwrap();
    assert!(excerpt.name == "monday" && (excerpt.from_s - 7.0).abs() < 0.05, "{excerpt:?}");
    let began: jiff::Timestamp = entry.began.parse().unwrap();
    assert!(began <= jiff::Timestamp::now() && entry.began.len() == "2026-01-31T18:00:00+01:00".len());
}

#[test]
fn taxiing_a_hop_and_a_start_that_is_reset_at_once_are_not_flights() {
    let mut model = Model::parked(free_flight());
    model.with(|ours| ours.velocity_ned_m_s.x = 3.0).roll(20.0);
    model.hold(0.0, -0.5, 0.6).hold(0.0, 0.5, 0.6).stand(5.0);
    model.with(|ours| ours.position_ned_m.z = -100.0).level(2.0).reset();
    model.with(|ours| (ours.on_ground, ours.in_hand) = (false, true)).wait(20.0);
    assert_eq!(counts(&mut model), []);
}

#[test]
fn a_touch_and_go_is_a_landing_and_a_bounce_is_not() {
    let mut model = Model::airborne(free_flight());
    model.touch_down(0.5).take_off().touch_down(1.4);
    for _ in 0..3 {
        model.hold(0.0, -1.0, 1.0).hold(0.0, 1.0, 1.0).roll(0.08);
    }
    assert_eq!(counts(model.stand(3.0)), [(36, 2, 0)]);
}

#[test]
fn a_stop_or_a_reset_begins_another_flight() {
    let mut model = Model::airborne(free_flight());
    model.land(0.5).take_off().reset().take_off().level(2.0).restart().take_off().touch_down(0.5).reset();
    assert_eq!(counts(&mut model), [(15, 1, 0), (10, 0, 0), (12, 0, 0), (15, 1, 0)]);
}

#[test]
fn a_crash_is_counted_once_and_is_not_a_landing() {
    let mut model = Model::airborne(free_flight());
    assert_eq!(model.crash().flights.len(), 1);
    assert_eq!(counts(model.lie(10.0).reset()), [(15, 0, 1)]);

    let mut model = Model::airborne(free_flight());
    assert_eq!(counts(model.break_a_part().level(2.0).touch_down(9.0).lie(1.0)), [(17, 0, 1)]);
}

#[test]
fn a_glider_that_cannot_take_off_again_has_still_landed() {
    let mut model = Model::airborne(free_flight());
    model.touch_down(0.5).with(|ours| ours.attitude.roll_rad = 0.1).stand(1.0).lie(5.0);
    assert_eq!(counts(&mut model), [(15, 1, 0)]);
}

#[test]
fn a_model_can_crash_without_breaking() {
    type Mishap = fn(&mut Model) -> &mut Model;
    let mishaps: [(&str, Mishap); 5] = [
        ("on its nose", |it| {
            it.touch_down(0.5).with(|ours| ours.attitude.pitch_rad = -0.7).stand(1.0).lie(1.0)
        }),
        ("on its back", |it| it.touch_down(0.5).with(|ours| ours.attitude.roll_rad = 3.0).roll(0.2).reset()),
        ("in a tree", |it| it.level(5.0).stand(1.0).lie(1.0)),
        ("in the sea", |it| it.touch_down(0.5).lie(1.0)),
        ("unbreakable", |it| it.land(8.0)),
    ];
    for (how, mishap) in mishaps {
        assert_eq!(counts(mishap(&mut Model::airborne(free_flight()))), [(15, 0, 1)], "{how}");
    }
}

#[test]
fn a_part_that_is_made_to_fall_off_is_not_the_pilots_crash() {
    let mut model = Model::airborne(free_flight());
    assert_eq!(counts(model.with(|ours| ours.damaged = true).touch_down(0.5).lie(1.0)), [(15, 1, 0)]);
}

#[test]
fn what_the_instructor_flies_is_not_the_students_unless_the_take_over_came_too_late() {
    let dual = || {
        let mut model = Model::parked(free_flight());
        model.hand_over(Holder::Instructor).take_off();
        model
    };
    assert_eq!(counts(dual().crash()), []);
    assert_eq!(counts(dual().hand_over(Holder::Student).level(7.0).land(0.5)), [(12, 1, 0)]);
    let taken_back = || {
        let mut model = dual();
        model.hand_over(Holder::Student).level(7.0).hand_over(Holder::Instructor);
        model
    };
    assert_eq!([counts(taken_back().land(0.5)), counts(taken_back().crash())], [[(7, 0, 0)], [(7, 0, 0)]]);
    assert_eq!(counts(taken_back().level(1.0).break_a_part().roll(0.4).lie(1.0)), [(7, 0, 1)]);
}

#[test]
fn only_a_take_over_in_the_air_is_counted() {
    let mut model = Model::parked(free_flight());
    model.hand_over(Holder::Student).wait(1.0).hand_over(Holder::Instructor).take_off();
    for _ in 0..2 {
        model.hand_over(Holder::Student).level(3.0).hand_over(Holder::Instructor).level(3.0);
    }
    model.hand_over(Holder::Student).touch_down(0.5).hand_over(Holder::Instructor).stand(3.0);
    assert_eq!(model.only_flight().debrief().flight.take_overs, 2);
}

#[test]
fn a_rewind_keeps_the_crash_that_it_undoes() {
    let mut model = Model::airborne(free_flight());
    let before = model.frame.clone();
    for _ in 0..2 {
        model.touch_down(1.0).break_a_part().roll(0.4).rewind(&before);
    }
    let entry = model.land(0.5).only_flight().debrief().flight;
    assert_eq!((entry.rewinds, entry.crashes, entry.landings, entry.airtime_s.round()), (2, 2, 1, 25.0));
}

#[test]
fn a_rewind_past_the_end_of_a_flight_begins_another() {
    let mut model = Model::airborne(free_flight());
    let before = model.frame.clone();
    model.crash().reset().rewind(&before).land(0.5);
    let counted: Vec<_> = model.entries().iter().map(|it| (it.rewinds, it.crashes, it.landings)).collect();
    assert_eq!(counted, [(0, 1, 0), (1, 0, 1)]);
}

#[test]
fn a_rewind_that_stops_short_of_a_break_does_not_count_it_again() {
    let mut model = Model::airborne(free_flight());
    let broken = model.break_a_part().level(1.0).frame.clone();
    assert_eq!(counts(model.level(2.0).rewind(&broken).touch_down(9.0).lie(1.0)), [(18, 0, 1)]);
}

#[test]
fn a_lap_belongs_to_the_flight_that_flew_it() {
    let mut model = Model::airborne(race());
    model.lap(31.0).lap(29.5).land(0.5).take_off();
    assert_eq!(model.entries().iter().map(|entry| entry.best_lap_s).collect::<Vec<_>>(), [Some(29.5), None]);
}

#[test]
fn a_lesson_is_one_flight_through_its_stops_and_ends_at_its_verdict() {
    let mut model = Model::airborne(lesson("solo"));
    model.land(0.5).stand(10.0).take_off().touch_down(0.5).judge(true, 81).wait(0.04);
    assert_eq!(model.flights.len(), 1);
    let entry = model.roll(3.0).stand(3.0).only_flight().debrief().flight;
    assert_eq!((entry.landings, entry.score, entry.exercise.as_deref()), (2, Some(81), Some("SOLO")));
}

#[test]
fn a_lesson_that_puts_the_model_back_between_tasks_is_still_one_attempt() {
    let mut model = Model::airborne(lesson("solo"));
    let before = model.frame.clone();
    model.level(1.0).rewind(&before).land(0.5).reset().take_off().land(0.5).judge(true, 81);
    let debrief = model.only_flight().debrief();
    assert!(debrief.flight.landings == 2 && debrief.awards[0].contains("it was rewound"));
}

#[test]
fn a_lesson_that_hangs_in_the_air_has_not_begun() {
    let mut model = Model::parked(lesson("level"));
    model.hand_over(Holder::Instructor).with(|ours| (ours.on_ground, ours.position_ned_m.z) = (false, -30.0));
    for _ in 0..250 {
        (model.frame.snapshot.tick, model.at_s) = (model.frame.snapshot.tick + 40, model.at_s + 0.04);
        model.frame.snapshot.time_s += 0.04;
        assert!(model.keeper.see(model.at_s, &model.frame).is_none());
    }
    let debrief = model.hand_over(Holder::Student).level(20.0).judge(true, 90).only_flight().debrief();
    assert_eq!((debrief.flight.airtime_s.round(), debrief.track.len(), debrief.awards), (20.0, 501, vec![]));
}

#[test]
fn a_track_runs_on_when_the_recording_starts_another_file() {
    let mut model = Model::airborne(free_flight());
    model.at_s = 0.0;
    let track = model.level(5.0).only_flight().debrief().track;
    assert!(track.is_sorted_by_key(|point| point.time_s) && track.last().unwrap().time_s > 14.9);
}

#[test]
fn a_lesson_that_is_judged_on_the_ground_is_logged_and_one_that_is_not_begun_is_not() {
    let mut model = Model::parked(lesson("checks"));
    model.wait(5.0).restart().with(|ours| ours.sticks.aileron = 1.0).wait(2.0).judge(true, 100).wait(5.0);
    let debrief = model.only_flight().debrief();
    assert_eq!((debrief.flight.airtime_s, debrief.flight.score), (0.0, Some(100)));
    assert_eq!(debrief.track.last().unwrap().sticks[0], 1.0);
}

#[test]
fn a_verdict_is_kept_whatever_follows_it() {
    let start = Model::airborne(lesson("level")).frame;
    let judged = || {
        let mut model = Model::airborne(lesson("level"));
        model.level(2.0).judge(true, 90);
        model
    };
    for flights in
        [judged().finish(), judged().restart().finish(), judged().rewind(&start).wait(1.0).finish()]
    {
        let debriefs: Vec<_> = flights.iter().map(|flight| flight.debrief()).collect();
        assert!(matches!(&*debriefs, [only] if only.flight.score == Some(90) && only.awards.is_empty()));
    }
}

#[test]
fn flying_on_after_a_verdict_is_a_free_flight_if_it_comes_to_anything() {
    let mut model = Model::airborne(lesson("level"));
    assert_eq!(counts(model.judge(true, 90).level(10.0).crash()), [(10, 0, 0)]);

    let mut model = Model::airborne(lesson("level"));
    let entries = model.judge(true, 90).level(10.0).land(0.5).entries();
    assert_eq!((entries[1].landings, entries[1].score, &entries[1].exercise), (1, None, &None));
}

#[test]
fn a_flight_keeps_the_setting_that_it_began_with() {
    let mut model = Model::airborne(free_flight());
    model.keeper.setting_mut().aircraft = "Sport".to_owned();
    assert_eq!(model.entries()[0].aircraft, "Trainer");
    assert_eq!(model.reset().take_off().entries()[0].aircraft, "Sport");
}

#[test]
fn other_aircraft_and_senseless_frames_count_for_nothing() {
    let mut model = Model::airborne(lesson("level"));
    for what in [Happening::Judged(Verdict::default()), Happening::HandedOver { to: Holder::Instructor }] {
        model.keeper.hear(&Event::new(0, 0.0, 1, what));
    }
    assert!(model.keeper.see(model.at_s, &Default::default()).is_none());
    model.level(1.0).with(|ours| ours.position_ned_m = DVec3::NAN).wait(1.0).reset();
    let debrief = model.only_flight().debrief();
    assert_eq!((debrief.flight.score, debrief.flight.take_overs), (None, 0));
    assert!(debrief.track.iter().all(|point| point.position_ned_m.is_finite()));
}

#[test]
fn ten_hours_make_an_even_track_no_longer_than_ten_minutes_do() {
    for seconds in [600.0, 36_000.0] {
        let track = Model::airborne(free_flight()).hold(20.0, 0.0, seconds).only_flight().debrief().track;
        assert!((1024..=2048).contains(&track.len()), "{}", track.len());
        let gap_s = track[1].time_s;
        assert!(track.windows(2).all(|two| (two[1].time_s - two[0].time_s - gap_s).abs() < 0.01));
        assert!(track.last().unwrap().time_s + gap_s > seconds as f32 + 9.9);
    }
}
