//! What the daemon leaves on the disk, however it ends, and `tipstall replay`.

use std::fs;
use std::process::Command;
use std::thread;

use nix::sys::signal::Signal;
use serde_json::{Value, json};
use tempfile::TempDir;
use tipstall_recording::{Archive, Ending, Recording};
use tipstall_store::Library;

use crate::receiver::{CENTRE, HIGH, LOW, Receiver};
use crate::rig::{Daemon, number, printed, tipstall, wait_for};

const ALOFT: [&str; 8] = ["--input", "keyboard", "--rate", "250", "--field", "flat", "--launch", "air"];

fn answer(home: &TempDir, arguments: &[&str]) -> Value {
    serde_json::from_str(&printed(tipstall(home).args(arguments).arg("--json"))).unwrap()
}

fn until_recording(daemon: &Daemon) -> String {
    wait_for("a recording", || daemon.get("flight")["recording"].as_str().map(str::to_owned))
}

#[test]
fn a_live_flight_with_a_break_a_rewind_a_hand_over_and_all_else_verifies_and_exports() {
    let (instructor, student) = (Receiver::new(), Receiver::new());
    let switch = |held| instructor.hold_all(&[CENTRE, CENTRE, LOW, CENTRE, LOW, LOW, LOW, held]);
    switch(LOW);
    student.hold([CENTRE, HIGH, HIGH, CENTRE]);
    let (first, second, buddy) = (instructor.spec(), student.spec(), format!("--buddy={}", instructor.path));
    let daemon = Daemon::start(&[
        "--input",
        &first,
        "--input",
        &second,
        &buddy,
        "--launch",
        "final",
        "--wind",
        "3@70",
        "--seed",
        "5",
        "--fail",
        "out-of-trim",
    ]);
    wait_for("both radios", || {
        let buddy = daemon.get("state")["training"]["buddy"].take();
        (buddy["instructor_link"] == "ok" && buddy["student_link"] == "ok").then_some(())
    });
    daemon.command("reset");
    daemon.let_ticks_pass(600);
    switch(HIGH);
    daemon.until("the student to break it", |ours| ours["damaged"] == true);
    daemon.let_ticks_pass(100);
    switch(LOW);
    daemon.send(&json!({ "type": "rewind", "seconds": 60 }));
    daemon.command("toggle_slow_motion");
    daemon.let_ticks_pass(100);
    daemon.command("pause");
    daemon.send(&json!({ "type": "tune", "key": "parts.battery.mass_g", "value": 222.2 }));
    daemon.send(&json!({ "type": "set_weather", "gusts_percent": 33.3 }));
    daemon.command("resume");
    daemon.let_ticks_pass(300);
    let home = daemon.stop(Signal::SIGTERM);

    let outcome = answer(&home, &["replay", "last", "--verify", "--csv", "flight.csv"]);
    assert!(outcome["first_difference"].is_null() && number(&outcome["ticks"]) > 1500.0, "{outcome}");
    let table = fs::read_to_string(home.path().join("flight.csv")).unwrap();
    let rows: Vec<Vec<&str>> = table.lines().map(|row| row.split(',').collect()).collect();
    let damaged = rows[0].iter().position(|heading| *heading == "damaged").unwrap();
    assert!(rows.iter().any(|row| row[damaged] == "1") && rows[rows.len() - 1][damaged] == "0");
    assert!(rows[1..].iter().map(|row| row[0].parse::<f64>().unwrap()).is_sorted());

    let replay = Daemon::start_in(home, &["--replay", "last"]);
    let marks = replay.get("flight")["replay"]["marks"].to_string();
    assert!(marks.contains("the student has control") && marks.contains("rewound"), "{marks}");
    replay.send(&json!({ "type": "seek", "to_s": 1e9 }));
    wait_for("the later weather", || {
        (replay.get("flight")["weather"]["gusts_percent"] == 33.3).then_some(())
    });
    assert!(
        replay.get("state")["paused"] == true
            && replay.refusal(&json!({ "type": "mend" })).contains("recording")
    );
}

#[test]
fn a_scenario_that_is_run_with_its_own_files_verifies_once_those_are_gone() {
    let home = TempDir::new().unwrap();
    let model = Library::stock().find(tipstall_store::Kind::Aircraft, "foamie").unwrap();
    fs::write(home.path().join("mine.toml"), model.text()).unwrap();
    let scenario = "format = 1\nname = 'Mine'\nlength_s = 1.01\nwind = { speed_m_s = 4 }
        aircraft = [{ label = '=1+1', model = 'mine.toml', launch = 'air' }]";
    fs::write(home.path().join("show.toml"), scenario).unwrap();
    let run = answer(&home, &["run", "show.toml", "--seed", "9", "--forgiving", "--record", "show.mcap"]);
    assert_eq!(
        run["state_hash"],
        answer(&home, &["run", "show.toml", "--seed", "9", "--forgiving"])["state_hash"]
    );
    ["mine.toml", "show.toml"].iter().for_each(|name| fs::remove_file(home.path().join(name)).unwrap());

    let again = answer(&home, &["replay", "show.mcap", "--verify", "--csv", "show.csv"]);
    assert_eq!((&again["ticks"], &again["state_hash"]), (&run["ticks"], &run["state_hash"]));
    assert!(fs::read_to_string(home.path().join("show.csv")).unwrap().contains("\n1.01,'=1+1,"));
}

#[test]
fn a_hundred_kills_at_random_moments_leave_every_recording_and_the_logbook_readable() {
    let pilot = |mut chance: u64| {
        let (mut home, mut entered) = (TempDir::new().unwrap(), 0.0);
        for _ in 0..10 {
            let daemon = Daemon::start_in(home, &ALOFT);
            chance = chance.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            // Half come early, while it is mending and opening files, and half just as a flight is being entered.
            let is_entering = chance >> 63 == 1;
            daemon.let_ticks_pass(if is_entering { 800 } else { (chance >> 33) % 300 });
            if is_entering {
                daemon.command("reset");
                daemon.let_ticks_pass((chance >> 33) % 20);
            }
            let known = if is_entering { number(&daemon.get("progress")["flights"]) } else { entered };
            home = daemon.stop(Signal::SIGKILL);

            for stored in Archive::of(&Library::at(home.path())).unwrap().list() {
                let mut recording = Recording::open(&stored.path).unwrap();
                assert!(recording.frames().all(|frame| frame.is_ok()));
            }
            if home.path().join("logbook.sqlite").exists() {
                let flights = number(&answer(&home, &["logbook"])["flights"]);
                assert!(flights >= known && known >= entered, "{entered}, then {known}, then {flights}");
                entered = flights;
            }
        }
        assert!(answer(&home, &["replay", "last", "--verify"])["first_difference"].is_null());
        entered
    };
    let pilots: Vec<_> = (1..=10).map(|seed: u64| thread::spawn(move || pilot(seed << 40))).collect();
    assert!(pilots.into_iter().map(|pilot| pilot.join().unwrap()).sum::<f64>() > 0.0);
}

#[test]
fn a_full_disk_warns_and_the_flight_goes_on_and_with_room_again_nothing_is_lost() {
    let home = TempDir::new().unwrap();
    // A limit on the size of a file stands in for the disk. It is in blocks of 512 bytes.
    let mut limited = Command::new("sh");
    limited.args(["-c", r#"trap '' XFSZ; ulimit -S -f 100; exec "$0" "$@""#, env!("CARGO_BIN_EXE_tipstall")]);
    limited.env("TIPSTALL_HOME", home.path()).env("RUST_LOG", "off");
    let daemon = Daemon::start_by(limited, home, &ALOFT);
    let is_warned = || daemon.get("flight")["warnings"].to_string().contains("not being recorded");
    wait_for("a warning", || is_warned().then_some(()));
    daemon.let_ticks_pass(250);

    printed(Command::new("prlimit").args(["--fsize=unlimited", "--pid", &daemon.process.0.id().to_string()]));
    wait_for("the warning to go", || (!is_warned()).then_some(()));
    let flown = number(&daemon.get("state")["tick"]);
    let outcome = answer(&daemon.stop(Signal::SIGTERM), &["replay", "last", "--verify"]);
    assert!(number(&outcome["ticks"]) >= flown && outcome["first_difference"].is_null(), "{outcome}");
}

#[test]
fn the_cap_prunes_all_but_what_is_kept_and_a_hangar_that_is_only_browsed_leaves_nothing() {
    let daemon = Daemon::start(&ALOFT);
    let kept = until_recording(&daemon);
    daemon.send(&json!({ "type": "keep_recording", "keep": true }));
    daemon.command("pause");
    for name in ["foamie", "sport"] {
        daemon.send(&json!({ "type": "set_aircraft", "name": name }));
    }
    let home = daemon.stop(Signal::SIGTERM);
    let archive = Archive::of(&Library::at(home.path())).unwrap();
    let [only] = &archive.list()[..] else { panic!("{:?}", archive.list()) };
    assert!(
        only.name == kept && only.is_kept && Recording::open(&only.path).unwrap().ending() == Ending::Whole
    );

    for copy in 0..40 {
        fs::copy(&only.path, archive.folder().join(format!("old-{copy}.mcap"))).unwrap();
    }
    let unkept_bytes = || archive.list().iter().filter(|it| !it.is_kept).map(|it| it.bytes).sum::<u64>();
    assert!(unkept_bytes() > 1_000_000);
    let daemon = Daemon::start_in(home, &[&ALOFT[..], &["--recordings-mb", "1"]].concat());
    until_recording(&daemon);
    assert!((700_000..1_000_000).contains(&unkept_bytes()) && only.path.exists());
}

#[test]
fn a_model_that_only_stands_leaves_no_recording() {
    let daemon = Daemon::start(&["--input", "keyboard", "--rate", "250"]);
    daemon.let_ticks_pass(400);
    assert_eq!(answer(&daemon.stop(Signal::SIGTERM), &["recordings"])["recordings"], json!([]));
}
