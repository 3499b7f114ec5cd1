//! What the daemon asks of the system, what it does after a stall, and `tipstall bench`.

use std::process::Command;
use std::time::{Duration, Instant};

use nix::sys::signal::Signal;
use serde_json::Value;
use tempfile::TempDir;

use crate::rig::{Daemon, number, printed, tipstall, wait_for};

/// The value of one line of a process's status, as the kernel tells it.
fn status(daemon: &Daemon, key: &str) -> String {
    let status = std::fs::read_to_string(format!("/proc/{}/status", daemon.process.0.id())).unwrap();
    status.lines().find_map(|line| line.strip_prefix(key)).unwrap().trim().to_owned()
}

fn has_a_realtime_thread(daemon: &Daemon) -> bool {
    // The policy is the 41st field, and 1 is SCHED_FIFO (proc_pid_stat(5)).
    let threads = std::fs::read_dir(format!("/proc/{}/task", daemon.process.0.id())).unwrap();
    let stats =
        threads.filter_map(|thread| std::fs::read_to_string(thread.unwrap().path().join("stat")).ok());
    stats.into_iter().any(|stat| stat.rsplit_once(')').unwrap().1.split_whitespace().nth(38) == Some("1"))
}

#[test]
fn it_reports_what_the_kernel_granted() {
    let daemon = Daemon::start(&["--input", "keyboard"]);
    daemon.let_ticks_pass(10);
    let stats = daemon.get("stats");
    assert_eq!(stats["realtime_priority"], has_a_realtime_thread(&daemon));
    assert_eq!(stats["memory_locked"], status(&daemon, "VmLck:") != "0 kB");
}

#[test]
fn it_flies_on_quietly_when_it_is_granted_nothing() {
    let (home, mut command) = (TempDir::new().unwrap(), Command::new("prlimit"));
    command.args(["--rtprio=0:0", "--memlock=0:0"]);
    // Root is above limits until it gives up the right to be.
    if std::os::unix::fs::MetadataExt::uid(&home.path().metadata().unwrap()) == 0 {
        command.args(["setpriv", "--bounding-set=-sys_nice,-ipc_lock,-sys_resource", "--inh-caps=-all"]);
    }
    let log = home.path().join("log");
    command.arg(env!("CARGO_BIN_EXE_tipstall")).env("TIPSTALL_HOME", home.path()).env("RUST_LOG", "warn");
    command.stderr(std::fs::File::create(&log).unwrap());
    let daemon = Daemon::start_by(command, home, &["--input", "keyboard"]);
    daemon.let_ticks_pass(100);
    let stats = daemon.get("stats");
    assert_eq!([&stats["realtime_priority"], &stats["memory_locked"]], [false, false]);
    assert_eq!(std::fs::read_to_string(log).unwrap(), "");
}

#[test]
fn after_a_suspend_the_flight_carries_on_from_where_it_stopped() {
    let daemon = Daemon::start(&["--input", "keyboard", "--field", "flat"]);
    daemon.let_ticks_pass(10);
    daemon.process.signal(Signal::SIGSTOP);
    wait_for("it to stop", || status(&daemon, "State:").starts_with('T').then_some(()));
    let stopped = Instant::now();
    wait_for("the gap to be a long one", || (stopped.elapsed() > Duration::from_secs(1)).then_some(()));
    daemon.process.signal(Signal::SIGCONT);
    daemon.let_ticks_pass(10);

    // The state comes first, so that the real time is no earlier than it.
    let (flown_s, stats) = (number(&daemon.get("state")["time_s"]), daemon.get("stats"));
    assert!(number(&stats["lost_s"]) > 0.99 && number(&stats["overruns"]) >= 1.0, "{stats}");
    assert!(flown_s < number(&stats["uptime_s"]) - 0.99, "{flown_s} s were flown: {stats}");
}

#[test]
fn a_watched_scenario_is_recorded_if_asked_but_never_logged() {
    let daemon = Daemon::start(&["--scenario", "circuit", "--record"]);
    wait_for("a recording", || daemon.get("flight")["recording"].is_string().then_some(()));
    let home = daemon.stop(Signal::SIGTERM);
    printed(tipstall(&home).args(["replay", "last", "--verify"]));
    let logbook: Value = serde_json::from_str(&printed(tipstall(&home).args(["logbook", "--json"]))).unwrap();
    assert_eq!(logbook["flights"], 0, "{logbook}");
}

/// Its figures depend on the machine, so only those that any machine must give are tested.
#[test]
fn the_bench_measures_every_model_and_upset_and_leaves_no_files() {
    let home = TempDir::new().unwrap();
    let printed = printed(tipstall(&home).env("TMPDIR", home.path()).args(["bench", "--quick", "--json"]));
    let report: Value = serde_json::from_str(&printed).unwrap();
    let (solo, each) = (&report["solo"], |list: &Value, key: &str| {
        Vec::from_iter(list.as_array().unwrap().iter().map(|item| number(&item[key])))
    });
    for (figures, count) in
        [(each(&report["tick"]["models"], "us"), 10), (each(&solo["upsets"], "longest_tick_us"), 6)]
    {
        assert!(figures.len() == count && figures.iter().all(|us| *us > 0.0), "{report}");
    }
    assert!(each(&solo["latency"]["histogram"], "count").iter().sum::<f64>() >= 2.0, "{report}");
    assert!(number(&solo["rewind_s"]) > 0.0 && number(&solo["most_memory_mb"]) > 1.0, "{report}");
    assert!(
        number(&report["club"]["frames_a_second"]) > 0.0 && number(&report["club"]["cores"]) > 0.0,
        "{report}"
    );
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
}
