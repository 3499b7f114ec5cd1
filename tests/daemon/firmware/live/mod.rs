//! Real firmware flies stock aircraft. Each test takes its program's path from the environment, and runs in a network
//! namespace of its own.

mod arduplane;
mod inav;

use std::io::Write;
use std::process::{Command, Stdio};
use std::{env, io, thread};

use glam::DVec3;
use serde_json::Value;

use crate::namespaces::on_a_lan;
use crate::receiver::{CENTRE, LOW, Receiver};
use crate::rig::{Daemon, Process, number, wait_for};

/// Runs `test` with the path in `variable`, or says that it cannot.
fn with_firmware(variable: &str, test: impl FnOnce(&str)) {
    match env::var(variable) {
        Ok(path) => on_a_lan(|| test(&path)),
        // The test harness would hide what `eprintln!` says.
        Err(_) => {
            writeln!(io::stderr(), "SKIPPED {}: {variable} is not set", thread::current().name().unwrap())
                .unwrap()
        }
    }
}

fn example(name: &str) -> String {
    format!("{}/examples/{name}", env!("CARGO_MANIFEST_DIR"))
}

struct Field {
    daemon: Daemon,
    radio: Receiver,
}

fn position(ours: &Value) -> DVec3 {
    [0, 1, 2].map(|axis| number(&ours["position_ned_m"][axis])).into()
}

fn from_home_m(ours: &Value) -> f64 {
    position(ours).truncate().length()
}

fn spread(values: impl Iterator<Item = f64> + Clone) -> f64 {
    values.clone().fold(f64::MIN, f64::max) - values.fold(f64::MAX, f64::min)
}

impl Field {
    fn new(controller: &str, aircraft: &str) -> Self {
        let radio = Receiver::new();
        radio.hold([CENTRE, CENTRE, LOW, CENTRE]);
        Self {
            daemon: Daemon::start(&[
                "--controller",
                controller,
                "--input",
                &radio.spec(),
                "--aircraft",
                aircraft,
            ]),
            radio,
        }
    }

    fn start(&self, path: &str, arguments: &[&str]) -> Process {
        let mut command = Command::new(path);
        Process(
            command
                .args(arguments)
                .current_dir(self.daemon.home.path())
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        )
    }

    #[track_caller]
    fn until(&self, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
        let ours = self.daemon.until(what, |ours| holds(ours) || ours["crashed"] == true);
        assert_eq!(ours["crashed"], false, "before {what}: {}", ours["crash_report"]);
        println!("{what}: at {:.0}, after {} s", position(&ours), self.daemon.tick() / 1000);
        ours
    }

    /// The state at each quarter of a simulated second.
    fn watch(&self, seconds: u64) -> Vec<Value> {
        let start = self.daemon.tick();
        let at = |quarter| {
            wait_for("time to pass", || {
                (self.daemon.tick() >= start + 250 * quarter).then(|| self.daemon.ours())
            })
        };
        (0..4 * seconds).map(at).collect()
    }

    /// From the start of the launch. `choose` moves the mode switch.
    fn fly_the_mission(&self, choose: impl Fn(Mode), mut while_loitering: impl FnMut()) {
        self.until("launched", |ours| position(ours).z < -45.0);
        choose(Mode::Cruise);
        self.watch(6);
        let level = self.watch(15);
        let most_roll_deg =
            level.iter().map(|it| number(&it["attitude"]["roll_rad"]).to_degrees().abs()).fold(0.0, f64::max);
        let heights_m = spread(level.iter().map(|it| position(it).z));
        println!("level: within {most_roll_deg:.1} degrees, and a band of {heights_m:.1} m");
        assert!(most_roll_deg < 15.0 && heights_m < 10.0);

        self.until("far away", |ours| from_home_m(ours) > 350.0);
        choose(Mode::Home);
        self.until("home", |ours| from_home_m(ours) < 120.0);
        choose(Mode::Loiter);
        self.watch(25);
        let circles: Vec<DVec3> =
            (0..5).flat_map(|_| (while_loitering(), self.watch(10)).1).map(|it| position(&it)).collect();
        let across = DVec3::from([0, 1, 2].map(|axis| spread(circles.iter().map(|at| at[axis]))));
        let legs: Vec<_> = circles
            .array_windows()
            .map(|[from, to]| (to - from).truncate())
            .filter(|leg| leg.length() > 0.1)
            .collect();
        let turned_deg =
            legs.array_windows().map(|[one, next]| one.angle_to(*next)).sum::<f64>().to_degrees().abs();
        println!("loiter: {turned_deg:.0} degrees in a box of {across:.1} m");
        assert!(turned_deg > 360.0 && across.x.max(across.y) < 190.0 && across.z < 15.0);
        self.until("the end", |ours| ours["damaged"] == false);
    }
}

#[derive(Clone, Copy)]
enum Mode {
    Cruise,
    Home,
    Loiter,
}
