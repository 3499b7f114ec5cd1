//! A real daemon, and waiting on what it does.

use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::{Value, json};
use tempfile::TempDir;

/// Only a test that is failing waits this long. A software renderer needs much of it.
const PATIENCE: Duration = Duration::from_secs(180);

/// Polls until `probe` gives something.
#[track_caller]
pub(crate) fn wait_for<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = probe() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(2));
    }
}

/// The built command, with no display and with `home` for the user's files.
pub(crate) fn tipstall(home: &TempDir) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tipstall"));
    command
        .env("TIPSTALL_HOME", home.path())
        .env_remove("DISPLAY")
        .env_remove("RUST_LOG")
        .current_dir(home.path());
    command
}

/// A child that is killed when dropped.
pub(crate) struct Process(pub(crate) Child);

impl Process {
    pub(crate) fn signal(&self, signal: Signal) {
        kill(Pid::from_raw(self.0.id().cast_signed()), signal).unwrap();
    }

    pub(crate) fn ended(&mut self) -> ExitStatus {
        wait_for("a process to end", || self.0.try_wait().unwrap())
    }

    pub(crate) fn first_line(&mut self) -> String {
        BufReader::new(self.0.stdout.take().unwrap()).lines().next().unwrap().unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub(crate) struct Daemon {
    pub(crate) process: Process,
    pub(crate) address: SocketAddr,
    pub(crate) home: TempDir,
}

impl Daemon {
    pub(crate) fn start(arguments: &[&str]) -> Self {
        Self::start_in(TempDir::new().unwrap(), arguments)
    }

    pub(crate) fn start_in(home: TempDir, arguments: &[&str]) -> Self {
        let mut command = tipstall(&home);
        command.env("RUST_LOG", "error");
        Self::start_by(command, home, arguments)
    }

    /// `command` is the built command, with any user or environment that it needs.
    pub(crate) fn start_by(mut command: Command, home: TempDir, arguments: &[&str]) -> Self {
        command.args(["serve", "--listen", "127.0.0.1:0"]).args(arguments);
        Self::spawn(command, home)
    }

    /// `command` has all of its arguments, for `serve` or `join`.
    pub(crate) fn spawn(mut command: Command, home: TempDir) -> Self {
        command.arg("--as-child");
        let mut process = Process(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
        Self { address: process.first_line().parse().unwrap(), process, home }
    }

    /// The status and body of a GET, or of a POST if there is a `body`.
    pub(crate) fn http(&self, route: &str, body: Option<&str>, header: (&str, &str)) -> (u16, Value) {
        let agent =
            ureq::Agent::from(ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build());
        let url = format!("http://{}/api/v1/{route}", self.address);
        let mut reply = match body {
            Some(body) => agent.post(url).header(header.0, header.1).send(body).unwrap(),
            None => agent.get(url).header(header.0, header.1).call().unwrap(),
        };
        (reply.status().as_u16(), serde_json::from_str(&reply.body_mut().read_to_string().unwrap()).unwrap())
    }

    pub(crate) fn get(&self, route: &str) -> Value {
        self.http(route, None, ("accept", "*/*")).1
    }

    pub(crate) fn command(&self, name: &str) {
        self.send(&json!({ "type": name }));
    }

    pub(crate) fn send(&self, command: &Value) {
        let (status, body) = self.http("command", Some(&command.to_string()), ("accept", "*/*"));
        assert_eq!(status, 200, "{body}");
    }

    /// Why it will not do that.
    #[track_caller]
    pub(crate) fn refusal(&self, command: &Value) -> String {
        let (status, body) = self.http("command", Some(&command.to_string()), ("accept", "*/*"));
        assert_eq!(status / 100, 4, "{command} gave {body}");
        body["error"].as_str().unwrap().to_owned()
    }

    /// Ends it with `signal`, and leaves its files.
    pub(crate) fn stop(mut self, signal: Signal) -> TempDir {
        self.process.signal(signal);
        self.process.ended();
        self.home
    }

    pub(crate) fn answer_setup(&self, choice: &str) {
        self.send(&json!({ "type": "answer_setup", "choice": choice }));
    }

    #[track_caller]
    pub(crate) fn until_setup_asks(&self, step: &str) {
        wait_for(step, || (self.get("controls")["setup"]["step"] == step).then_some(()));
    }

    /// Returns the first notice that has `words` in it.
    #[track_caller]
    pub(crate) fn until_notice(&self, words: &str) -> String {
        wait_for(words, || {
            let notices: Vec<String> =
                serde_json::from_value(self.get("controls")["notices"].take()).unwrap();
            notices.into_iter().find(|notice| notice.contains(words))
        })
    }

    /// Returns the first warning that has `words` in it.
    #[track_caller]
    pub(crate) fn until_warning(&self, words: &str) -> String {
        wait_for(words, || {
            let warnings: Vec<String> =
                serde_json::from_value(self.get("flight")["warnings"].take()).unwrap();
            warnings.into_iter().find(|warning| warning.contains(words))
        })
    }

    pub(crate) fn tick(&self) -> u64 {
        self.get("state")["tick"].as_u64().unwrap()
    }

    pub(crate) fn ours(&self) -> Value {
        self.get("state")["aircraft"][0].take()
    }

    /// Returns the first state of the pilot's aircraft that satisfies `holds`.
    #[track_caller]
    pub(crate) fn until(&self, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
        wait_for(what, || Some(self.ours()).filter(&holds))
    }

    pub(crate) fn let_ticks_pass(&self, count: u64) {
        let end = self.tick() + count;
        wait_for("ticks to pass", || (self.tick() >= end).then_some(()));
    }
}

pub(crate) fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// Aileron, elevator, throttle and rudder.
pub(crate) fn sticks(aircraft: &Value) -> [f64; 4] {
    ["aileron", "elevator", "throttle", "rudder"].map(|stick| number(&aircraft["sticks"][stick]))
}

pub(crate) fn sticks_near(aircraft: &Value, wanted: [f64; 4]) -> bool {
    sticks(aircraft).into_iter().zip(wanted).all(|(stick, wanted)| (stick - wanted).abs() < 0.01)
}

/// What the command printed, as it must succeed.
#[track_caller]
pub(crate) fn printed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
