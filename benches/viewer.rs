//! What the viewer's frames cost, with one aircraft and with sixteen. It runs the real viewer against a real daemon.
//!
//! Under Xvfb, it takes the processor time of the viewer's own systems, beside that of the whole main thread.
//! With `-- --on-screen` it takes the time from frame to frame on this display, at each preset.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

/// How many are left out while shaders and scenery are built, and how many are then timed.
const FRAMES_IN_SOFTWARE: [usize; 2] = [30, 150];
const FRAMES_ON_SCREEN: [usize; 2] = [300, 1000];
const PRESETS: [&str; 4] = ["minimal", "low", "medium", "high"];
const MODELS: [&str; 8] =
    ["trainer", "sport", "warbird", "aerobat", "biplane", "twin", "delta", "thermal-glider"];
const OVERLAYS: [&str; 8] = ["instruments", "timer", "trail", "lift", "balance", "joints", "air", "radar"];

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// Returns the process, and the first line that it prints.
fn start(command: &mut Command) -> Result<(Running, String)> {
    let mut process = Running(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?);
    let line = BufReader::new(process.0.stdout.take().context("no output")?).lines().next();
    Ok((process, line.context("it printed nothing")??))
}

/// A loose formation that cruises past the pilot.
fn formation(count: usize) -> String {
    let entrant = |index: usize| {
        let (model, north_m, east_m) =
            (MODELS[index % MODELS.len()], 30 + 12 * (index / 4), 10 * (index % 4));
        let start = format!(
            "north_m = {north_m}, east_m = -{east_m}, height_m = {}, heading_deg = 90",
            60 + 3 * index
        );
        format!("[[aircraft]]\nmodel = '{model}'\nstart = {{ {start} }}\n")
    };
    let entrants: String = (0..count).map(entrant).collect();
    format!("format = 1\nname = 'Formation'\nfield = 'club'\nrate_hz = 250\nlength_s = 3600\n{entrants}")
}

/// In milliseconds.
struct Frame {
    /// The processor time of the viewer's own systems.
    ours: f64,
    main_thread: f64,
    /// By the clock, since the frame before.
    interval: f64,
}

fn measure(
    display: &str,
    aircraft: usize,
    options: &[String],
    [warm_up, count]: [usize; 2],
) -> Result<Vec<Frame>> {
    let home = TempDir::new()?;
    std::fs::write(home.path().join("formation.toml"), formation(aircraft))?;
    let tipstall = |log| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tipstall"));
        command
            .current_dir(home.path())
            .env("TIPSTALL_HOME", home.path())
            .env("XDG_RUNTIME_DIR", home.path());
        command.env("DISPLAY", display).env("RUST_LOG", log);
        command
    };
    let serve = ["serve", "--as-child", "--listen", "127.0.0.1:0", "--scenario", "formation.toml"];
    let (_daemon, address) = start(tipstall("error").args(serve))?;
    let mut view = tipstall("error,tipstall_viewer::cost=debug");
    view.args(["view", &address]).args(options);
    let mut viewer = Running(view.stderr(Stdio::piped()).spawn()?);
    let log = BufReader::new(viewer.0.stderr.take().context("no log")?).lines().map_while(Result::ok);
    let mut last = Instant::now();
    let frames = log.filter_map(|line| {
        let Some((_, figures)) = line.split_once("frame:") else {
            eprintln!("{line}");
            return None;
        };
        let mut times = figures.split(' ').filter_map(|word| Some(word.parse::<f64>().ok()? / 1e3));
        let before = std::mem::replace(&mut last, Instant::now());
        let interval = (last - before).as_secs_f64() * 1e3;
        Some(Frame { ours: times.next()?, main_thread: times.next()?, interval })
    });
    let frames: Vec<Frame> = frames.skip(warm_up).take(count).collect();
    ensure!(frames.len() == count, "the viewer stopped");
    Ok(frames)
}

fn percentile(frames: &[Frame], percent: usize, time: fn(&Frame) -> f64) -> f64 {
    let mut times: Vec<f64> = frames.iter().map(time).collect();
    times.sort_by(f64::total_cmp);
    times[times.len() * percent / 100]
}

fn in_software() -> Result<()> {
    let xvfb = ["-displayfd", "1", "-screen", "0", "960x540x24", "-nolisten", "tcp", "-noreset"];
    let (_screen, number) = start(Command::new("Xvfb").args(xvfb)).context("this needs Xvfb")?;
    println!("aircraft  overlays  own systems, median and 95%  main thread, median");
    for (aircraft, overlays) in [(1, &[][..]), (16, &[]), (16, &OVERLAYS)] {
        let mut options = vec!["--size=960x540".to_owned()];
        options.extend(overlays.iter().map(|overlay| format!("--set=overlays.{overlay}=true")));
        let frames = measure(&format!(":{number}"), aircraft, &options, FRAMES_IN_SOFTWARE)?;
        let [median, slow] = [50, 95].map(|percent| percentile(&frames, percent, |it| it.ours));
        let whole = percentile(&frames, 50, |it| it.main_thread);
        let which = if overlays.is_empty() { "usual" } else { "all" };
        println!("{aircraft:8}  {which:8}  {median:15.2} ms {slow:5.2} ms  {whole:16.2} ms");
    }
    Ok(())
}

fn on_screen() -> Result<()> {
    let display = std::env::var("DISPLAY").context("there is no display: run this from a desktop")?;
    println!("preset   aircraft  frame, median and 99%  main thread, median");
    for (preset, aircraft) in PRESETS.into_iter().flat_map(|preset| [(preset, 1), (preset, 16)]) {
        let options =
            ["--size=1920x1080", "--set=graphics.vsync=false", &format!("--set=graphics.preset={preset}")];
        let frames = measure(&display, aircraft, &options.map(str::to_owned), FRAMES_ON_SCREEN)?;
        let [median, slow] = [50, 99].map(|percent| percentile(&frames, percent, |it| it.interval));
        let whole = percentile(&frames, 50, |it| it.main_thread);
        println!("{preset:7}  {aircraft:8}  {median:9.2} ms {slow:5.2} ms  {whole:16.2} ms");
    }
    Ok(())
}

fn main() -> Result<()> {
    if std::env::args().any(|argument| argument == "--on-screen") { on_screen() } else { in_software() }
}
