//! The buddy box: who flies, how control passes, and who sits where.

use tipstall_protocol::{BuddySettings, Holder, MainControl};

use super::*;

/// The stock profiles' trainer switch.
const SWITCH: u32 = 8;
/// Aileron, elevator, throttle and rudder.
const INSTRUCTORS: [f64; 4] = [0.125, 0.0, 0.25, -0.125];
const STUDENTS: [f64; 4] = [-0.5, 0.75, 1.0, 0.5];

fn settings(change: impl FnOnce(&mut BuddySettings)) -> BuddySettings {
    let mut settings = BuddySettings::default();
    change(&mut settings);
    settings
}

fn named(name: &str) -> BuddySettings {
    settings(|it| it.instructor = Some(name.to_owned()))
}

impl Bench {
    /// Two identical radios, the instructor's first, with the buddy box on.
    fn with_buddies(settings: BuddySettings) -> (Self, DeviceId, DeviceId) {
        let mut bench = Self::new();
        let [instructor, student] =
            [("1", INSTRUCTORS), ("2", STUDENTS)].map(|(port, sticks)| bench.add_radio(port, sticks));
        bench.set_buddy(settings);
        bench.commands();
        (bench, instructor, student)
    }

    fn add_radio(&mut self, port: &str, sticks: [f64; 4]) -> DeviceId {
        let radio = self.plug_in(RADIO, port, 8);
        self.put(radio, sticks);
        self.set(radio, SWITCH, -1.0);
        radio
    }

    fn set_buddy(&mut self, settings: BuddySettings) {
        self.hub.set_buddy(Some(settings), self.now).unwrap();
    }

    fn put(&mut self, radio: DeviceId, [aileron, elevator, throttle, rudder]: [f64; 4]) {
        self.set_all(radio, &[aileron, -elevator, 2.0 * throttle - 1.0, rudder]);
    }

    /// Moves the switch, and waits for the hand-over to end.
    fn switch(&mut self, radio: DeviceId, is_held: bool) {
        self.set(radio, SWITCH, if is_held { 1.0 } else { -1.0 });
        self.wait_ms(600);
    }

    fn holder(&self) -> Holder {
        self.hub.output().buddy.unwrap().holder
    }
}

#[test]
fn the_student_flies_only_while_the_instructor_holds_the_switch() {
    let (mut bench, instructor, student) = Bench::with_buddies(BuddySettings::default());
    bench.assert_notice("while the instructor holds axis 8");
    // Neither stirring the sticks nor the student's own switch takes it.
    [[1.0; 4], [0.0; 4], STUDENTS].into_iter().for_each(|sticks| bench.put(student, sticks));
    bench.switch(student, true);
    bench.assert_flying(INSTRUCTORS);

    bench.switch(instructor, true);
    bench.put(instructor, [1.0; 4]);
    bench.assert_flying(STUDENTS);
    let state = bench.hub.output().buddy.unwrap();
    assert_eq!((state.holder, state.instructor_sticks), (Holder::Student, [1.0; 4]));
    assert_eq!((state.student_sticks.map(f64::from), bench.hub.status().notices), (STUDENTS, vec![]));
    bench.switch(instructor, false);
    bench.assert_flying([1.0; 4]);

    bench.hub.set_buddy(None, bench.now).unwrap();
    bench.put(student, [0.5; 4]);
    bench.assert_flying([0.5; 4]);
    assert_eq!((bench.hub.output().buddy, bench.hub.status().student), (None, None));
}

#[test]
fn control_is_given_in_half_a_second_and_taken_in_a_tenth_with_no_step_and_no_disarming() {
    let (mut bench, instructor, _) = Bench::with_buddies(BuddySettings::default());
    let disarmings = bench.hub.output().disarmings;
    for (switch, from, to, tenth_ms) in [(1.0, INSTRUCTORS, STUDENTS, 50), (-1.0, STUDENTS, INSTRUCTORS, 10)]
    {
        bench.set(instructor, SWITCH, switch);
        for share in (0..=10).map(|tenths| f64::from(tenths) / 10.0) {
            bench.assert_flying(std::array::from_fn(|it| from[it] + (to[it] - from[it]) * share));
            bench.wait_ms(tenth_ms);
        }
    }
    assert_eq!((bench.hub.output().disarmings, bench.commands()), (disarmings, vec![]));
}

#[test]
fn a_take_over_in_the_middle_of_a_hand_over_has_no_step_and_the_instructors_moves_count_at_once() {
    let (mut bench, instructor, _) = Bench::with_buddies(BuddySettings::default());
    bench.set(instructor, SWITCH, 1.0);
    bench.wait_ms(200);
    let before = bench.sticks();
    bench.set(instructor, SWITCH, -1.0);
    assert!((bench.sticks().elevator - before.elevator).abs() < 1e-9 && before.elevator > 0.2);
    bench.set(instructor, 2, 0.5);
    assert!((bench.sticks().elevator - (before.elevator - 0.5)).abs() < 1e-9);
}

#[test]
fn a_stick_takes_over_until_the_switch_is_held_afresh_but_not_the_throttle_nor_one_let_back_to_centre() {
    let (mut bench, instructor, _) = Bench::with_buddies(settings(|it| it.stick_takes_over = true));
    bench.put(instructor, [0.8, 0.0, 0.0, 0.0]);
    bench.switch(instructor, true);
    bench.put(instructor, [0.0, 0.15, 1.0, 0.0]);
    bench.assert_flying(STUDENTS);
    for taking in [[0.3, 0.0, 0.0, 0.0], [0.0, -0.3, 0.0, 0.0], [0.0, 0.0, 0.0, 0.3]] {
        assert_eq!(bench.holder(), Holder::Student);
        [taking, [0.0; 4]].into_iter().for_each(|sticks| bench.put(instructor, sticks));
        bench.wait_ms(1000);
        bench.assert_flying([0.0; 4]);
        [false, true].into_iter().for_each(|is_held| bench.switch(instructor, is_held));
    }
}

#[test]
fn kept_controls_stay_the_instructors_and_working_them_takes_nothing_over() {
    let kept = vec![MainControl::Throttle, MainControl::Rudder];
    let (mut bench, instructor, _) =
        Bench::with_buddies(settings(|it| (it.kept, it.stick_takes_over) = (kept, true)));
    bench.switch(instructor, true);
    bench.put(instructor, [0.0, 0.0, 0.5, -1.0]);
    bench.assert_flying([-0.5, 0.75, 0.5, -1.0]);
}

#[test]
fn a_blend_adds_the_instructors_sticks_and_a_change_of_settings_takes_over_smoothly() {
    let (mut bench, instructor, _) = Bench::with_buddies(settings(|it| it.blend = true));
    bench.switch(instructor, true);
    bench.put(instructor, [0.25, 0.5, 0.5, -0.5]);
    bench.assert_flying([-0.25, 1.0, 1.0, 0.0]);
    bench.set_buddy(BuddySettings::default());
    bench.assert_flying([-0.25, 1.0, 1.0, 0.0]);
    bench.wait_ms(100);
    bench.assert_flying([0.25, 0.5, 0.5, -0.5]);
}

#[test]
fn a_lost_student_returns_control_for_good_and_a_lost_instructor_pauses_once() {
    let (mut bench, instructor, student) = Bench::with_buddies(BuddySettings::default());
    bench.open_viewer();
    bench.switch(instructor, true);
    bench.unplug(student);
    bench.assert_flying(STUDENTS);
    bench.wait_ms(100);
    bench.assert_flying(INSTRUCTORS);
    bench.assert_notice("the student's controls are lost");
    assert_eq!(bench.hub.output().buddy.unwrap().student_link, Link::Failsafe);
    bench.add_radio("2", STUDENTS);
    bench.wait_ms(1000);
    bench.assert_flying(INSTRUCTORS);

    [false, true].into_iter().for_each(|is_held| bench.switch(instructor, is_held));
    assert_eq!((bench.holder(), bench.commands()), (Holder::Student, vec![]));
    bench.unplug(instructor);
    bench.put(student, [1.0; 4]);
    bench.wait_ms(1000);
    assert_eq!((bench.link(), bench.holder()), (Link::Failsafe, Holder::Instructor));
    assert_eq!(bench.commands(), [Command::Pause]);

    // A reset forgets the device, and still the student is not promoted.
    bench.hub.restart(true, bench.now);
    bench.put(student, STUDENTS);
    assert_eq!(bench.link(), Link::Waiting);
    bench.add_radio("1", INSTRUCTORS);
    bench.assert_flying(INSTRUCTORS);
}

#[test]
fn the_students_buttons_and_switches_do_nothing_and_the_flaps_stay_the_instructors() {
    let lines = "aileron.input = 'x'\nflaps.input = 'axis 5'\nretracts.hold = 'axis 6'\n\
        buttons = { reset = 'button 1', rewind = 'button 2', trainer = 'axis 8' }";
    let (mut bench, instructor) = Bench::with_radio(lines);
    bench.set_buddy(BuddySettings::default());
    let student = bench.plug_in(RADIO, "2", 8);
    bench.set_all(student, &[1.0; 6]);
    bench.set(instructor, 5, 0.0);
    bench.switch(instructor, true);
    [1, 2].into_iter().for_each(|button| bench.tap(student, Input::Button(button)));
    let sticks = bench.sticks();
    assert_eq!((sticks.aileron, sticks.flaps, sticks.retracts, bench.commands()), (1.0, 0.5, 0.0, vec![]));
    bench.tap(instructor, Input::Button(1));
    assert_eq!(bench.commands(), [Command::Reset]);
}

#[test]
fn a_named_instructor_is_waited_for_and_the_name_that_fits_best_wins() {
    let mut bench = Bench::new();
    bench.set_buddy(named("TTYusb1"));
    let student = bench.plug_in_receiver_at("ttyUSB0");
    bench.put(student, STUDENTS);
    bench.assert_notice("no working device has \"TTYusb1\"");
    assert_eq!(bench.link(), Link::Waiting);
    for port in ["ttyUSB10", "ttyUSB1"] {
        let receiver = bench.plug_in_receiver_at(port);
        bench.put(receiver, INSTRUCTORS);
        assert_eq!(bench.hub.status().device.unwrap(), format!("Receiver on {port}"));
    }
    assert_eq!(bench.hub.status().student.unwrap(), "Receiver on ttyUSB0");
    assert!(!bench.commands().contains(&Command::Pause));

    bench.set_buddy(named("ttyUSB0"));
    bench.assert_flying(STUDENTS);
    for (wrong, remedy) in
        [(named(" "), "part of their"), (settings(|it| it.kept = MainControl::ALL.into()), "at least one")]
    {
        assert!(bench.hub.set_buddy(Some(wrong), bench.now).unwrap_err().contains(remedy));
    }
    assert_eq!(bench.hub.status().buddy, Some(named("ttyUSB0")));
}

#[test]
fn the_enter_key_is_a_switch_unless_the_keyboard_is_the_students() {
    let (mut bench, _) = Bench::with_radio("aileron.input = 'x'");
    bench.set_buddy(BuddySettings::default());
    bench.assert_notice("there is no student");
    bench.open_viewer();
    bench.desk("enter", 1.0);
    bench.assert_notice("has no trainer switch");
    assert_eq!(
        (bench.hub.status().student.unwrap().as_str(), bench.holder()),
        ("Keyboard", Holder::Instructor)
    );

    bench.desk("enter", -1.0);
    bench.plug_in_gamepad();
    bench.assert_notice("holds the Enter key");
    bench.desk("enter", 1.0);
    assert_eq!(bench.holder(), Holder::Student);
}

#[test]
fn a_throttle_with_no_stick_of_its_own_carries_on_from_the_other_pilots() {
    let mut bench = Bench::new();
    bench.open_viewer();
    let radio = bench.add_radio("1", INSTRUCTORS);
    bench.set_buddy(BuddySettings::default());
    bench.switch(radio, true);
    bench.assert_flying([0.0, 0.0, 0.25, 0.0]);

    bench.set_buddy(named("keyboard"));
    bench.put(radio, STUDENTS);
    for enter in [1.0, -1.0] {
        bench.desk("enter", enter);
        bench.wait_ms(600);
    }
    bench.assert_flying([0.0, 0.0, 1.0, 0.0]);
}

#[test]
fn direct_mode_gives_way_to_the_buddy_box_and_says_so() {
    let (mut bench, _) = Bench::with_radio("direct = true\naileron.input = 'x'");
    assert!(bench.sticks().direct.is_some());
    bench.set_buddy(BuddySettings::default());
    bench.assert_notice("direct mode is off");
    assert_eq!(bench.sticks().direct, None);
}
