//! The buddy box, between two receivers, through the real daemon.

use std::fs;
use std::net::UdpSocket;
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::receiver::{CENTRE, HIGH, LOW, Receiver};
use crate::rig::{Daemon, number, sticks, sticks_near, wait_for};

/// Aileron, elevator, throttle and rudder.
const INSTRUCTORS: [f64; 4] = [0.1, 0.0, 0.4, -0.1];
const STUDENTS: [f64; 4] = [-0.5, 0.3, 0.9, 0.5];

/// With flaps, wheels and a reset on channels 5 to 7.
const PROFILE: &str = "format = 1\nname = 'Club'\ndevice = 'receiver'
aileron.input = 'ch1'\nelevator = { input = 'ch2', reverse = true }\nthrottle.input = 'ch3'\nrudder.input = 'ch4'
flaps.input = 'ch5'\nretracts.hold = 'ch6'\nactions = { reset = 'ch7', trainer = 'ch8' }";

struct Lesson {
    daemon: Daemon,
    instructor: Receiver,
    student: Receiver,
}

fn channels([aileron, elevator, throttle, rudder]: [f64; 4], switches: [u16; 4]) -> Vec<u16> {
    let counts = |position: f64| (f64::from(CENTRE) + position * f64::from(HIGH - CENTRE)).round() as u16;
    [[aileron, -elevator, 2.0 * throttle - 1.0, rudder].map(counts), switches].concat()
}

impl Lesson {
    /// In the air and armed, with the stock profile unless `home` has another. The student switches on first.
    fn start_in(home: TempDir, options: &[&str]) -> Self {
        let (instructor, student) = (Receiver::new(), Receiver::new());
        student.hold_all(&channels(STUDENTS, [LOW; 4]));
        let (first, second, buddy) =
            (student.spec(), instructor.spec(), format!("--buddy={}", instructor.path));
        let usual = [
            "--input", &first, "--input", &second, &buddy, "--field", "flat", "--launch", "air", "--rate",
            "250",
        ];
        let lesson =
            Self { daemon: Daemon::start_in(home, &[&usual, options].concat()), instructor, student };
        lesson.until_buddy("student_link", "ok");
        lesson.instruct([0.0; 4], false);
        lesson.daemon.until("the motor to arm", |ours| ours["power"]["armed"] == true);
        lesson.instruct(INSTRUCTORS, false);
        lesson.until_flown("instructor", INSTRUCTORS);
        lesson
    }

    fn start(options: &[&str]) -> Self {
        Self::start_in(TempDir::new().unwrap(), options)
    }

    /// The instructor has half flap throughout.
    fn instruct(&self, sticks: [f64; 4], holds_the_switch: bool) {
        self.instructor
            .hold_all(&channels(sticks, [CENTRE, LOW, LOW, if holds_the_switch { HIGH } else { LOW }]));
    }

    #[track_caller]
    fn until_buddy(&self, key: &str, value: &str) {
        wait_for(key, || (self.daemon.get("state")["training"]["buddy"][key] == value).then_some(()));
    }

    #[track_caller]
    fn until_flown(&self, holder: &str, flown: [f64; 4]) {
        self.until_buddy("holder", holder);
        self.daemon.until("the sticks", |ours| ours["link"] == "ok" && sticks_near(ours, flown));
    }

    /// For longer than a hand-over takes.
    #[track_caller]
    fn assert_stays(&self, holder: &str, flown: [f64; 4]) {
        self.until_flown(holder, flown);
        self.daemon.let_ticks_pass(200);
        let state = self.daemon.get("state");
        assert!(
            state["training"]["buddy"]["holder"] == holder && sticks_near(&state["aircraft"][0], flown),
            "{state}"
        );
    }

    /// Lets go of the switch, and then holds it.
    #[track_caller]
    fn hand_over_afresh(&self) {
        // The throttle shows when the frame with the open switch has arrived.
        self.instruct([0.0; 4], false);
        self.until_flown("instructor", [0.0; 4]);
        self.instruct(INSTRUCTORS, true);
        self.until_flown("student", STUDENTS);
    }
}

#[test]
fn the_student_flies_while_the_switch_is_held_and_letting_go_takes_over() {
    let lesson = Lesson::start(&[]);
    let controls = lesson.daemon.get("controls");
    assert_eq!(controls["device"], format!("Receiver on {}", lesson.instructor.path));
    assert_eq!(controls["student"], format!("Receiver on {}", lesson.student.path));
    lesson.daemon.until_notice("while the instructor holds channel 8");
    lesson.student.hold_all(&[HIGH; 8]);
    lesson.assert_stays("instructor", INSTRUCTORS);

    lesson.student.hold_all(&channels(STUDENTS, [LOW; 4]));
    lesson.instruct([0.9; 4], true);
    lesson.assert_stays("student", STUDENTS);
    lesson.instruct(INSTRUCTORS, false);
    lesson.until_flown("instructor", INSTRUCTORS);

    lesson.daemon.send(&json!({ "type": "set_buddy", "buddy": null }));
    lesson.student.hold_all(&channels([1.0; 4], [LOW; 4]));
    lesson.daemon.until("the second radio to take it, as usual", |ours| sticks_near(ours, [1.0; 4]));
    wait_for("the box to be off", || lesson.daemon.get("state")["training"]["buddy"].is_null().then_some(()));
}

#[test]
fn a_stick_takes_over_until_the_switch_is_held_afresh_and_the_throttle_does_not() {
    let lesson = Lesson::start(&["--buddy-stick"]);
    lesson.hand_over_afresh();
    lesson.instruct([0.1, 0.0, 1.0, -0.1], true);
    lesson.assert_stays("student", STUDENTS);
    lesson.instruct([0.1, 0.5, 0.4, -0.1], true);
    lesson.until_flown("instructor", [0.1, 0.5, 0.4, -0.1]);
    lesson.instruct(INSTRUCTORS, true);
    lesson.assert_stays("instructor", INSTRUCTORS);
    lesson.hand_over_afresh();
}

#[test]
fn kept_controls_stay_the_instructors() {
    let lesson = Lesson::start(&["--buddy-keep", "throttle,rudder"]);
    lesson.instruct([1.0, 1.0, 0.6, -0.8], true);
    lesson.assert_stays("student", [-0.5, 0.3, 0.6, -0.8]);
}

#[test]
fn a_blend_adds_the_instructors_sticks_to_the_students() {
    let lesson = Lesson::start(&["--buddy-blend"]);
    lesson.instruct([0.3, -0.5, 0.4, 0.9], true);
    lesson.assert_stays("student", [-0.2, -0.2, 0.9, 1.0]);
    lesson.instruct(INSTRUCTORS, false);
    lesson.until_flown("instructor", INSTRUCTORS);
}

#[test]
fn losing_the_student_returns_control_for_good_and_losing_the_instructor_pauses() {
    let lesson = Lesson::start(&[]);
    lesson.hand_over_afresh();
    lesson.student.repeat(Vec::new());
    lesson.until_buddy("student_link", "failsafe");
    lesson.until_flown("instructor", INSTRUCTORS);
    lesson.student.hold_all(&channels(STUDENTS, [LOW; 4]));
    lesson.until_buddy("student_link", "ok");
    lesson.assert_stays("instructor", INSTRUCTORS);

    lesson.hand_over_afresh();
    assert_eq!(lesson.daemon.get("state")["paused"], false);
    lesson.instructor.repeat(Vec::new());
    wait_for("the pause", || (lesson.daemon.get("state")["paused"] == true).then_some(()));
    lesson.until_buddy("instructor_link", "failsafe");
    lesson.instruct(INSTRUCTORS, true);
    lesson.until_buddy("instructor_link", "ok");
    assert_eq!(lesson.daemon.get("state")["paused"], true);
    lesson.daemon.command("resume");
    lesson.assert_stays("instructor", INSTRUCTORS);
}

fn next_of(stream: &UdpSocket) -> Value {
    let mut buffer = [0; 16384];
    let length = stream.recv(&mut buffer).unwrap();
    serde_json::from_slice::<Value>(&buffer[..length]).unwrap()["aircraft"][0].take()
}

/// The largest step of any stick between two states of `stream`, from `from` until it has come to `to`.
/// All the while the motor must be armed, and the rest as the instructor has it.
fn largest_step(stream: &UdpSocket, from: [f64; 4], to: [f64; 4]) -> f64 {
    let (mut last, mut largest) = (from, 0.0_f64);
    wait_for("the hand-over to end", || {
        let ours = next_of(stream);
        assert!(ours["power"]["armed"] == true && ours["link"] == "ok" && ours["resets"] == 0, "{ours}");
        assert!(
            (number(&ours["sticks"]["flaps"]) - 0.5).abs() < 0.01 && ours["sticks"]["retracts"] == 0.0,
            "{ours}"
        );
        let before = std::mem::replace(&mut last, sticks(&ours));
        largest = before.iter().zip(last).map(|(before, now)| (now - before).abs()).fold(largest, f64::max);
        sticks_near(&ours, to).then_some(largest)
    })
}

#[test]
fn no_control_jumps_at_a_hand_over_and_the_students_switches_do_nothing() {
    let home = TempDir::new().unwrap();
    fs::create_dir(home.path().join("profiles")).unwrap();
    fs::write(home.path().join("profiles/club.toml"), PROFILE).unwrap();
    let stream = UdpSocket::bind("127.0.0.1:0").unwrap();
    let lesson =
        Lesson::start_in(home, &["--output", &format!("json:udp://{}@250", stream.local_addr().unwrap())]);
    lesson.student.hold_all(&channels(STUDENTS, [HIGH; 4]));
    stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    wait_for("the stream to catch up", || sticks_near(&next_of(&stream), INSTRUCTORS).then_some(()));

    // The ailerons are 0.6 apart, so a 4 ms tick is 0.005 of the giving and 0.024 of the taking. A busy
    // machine can stall in the middle of either, but a box that jumps does so every time.
    let mut steps = Vec::new();
    let is_smooth = (0..20).any(|_| {
        let [giving, taking] =
            [(true, INSTRUCTORS, STUDENTS), (false, STUDENTS, INSTRUCTORS)].map(|(holds, from, to)| {
                lesson.instruct(INSTRUCTORS, holds);
                largest_step(&stream, from, to)
            });
        steps.push([giving, taking]);
        giving < 0.06 && taking < 0.2
    });
    println!("the largest steps in giving and in taking: {steps:?}");
    assert!(is_smooth, "{steps:?}");
}
