//! A display of the test's own, and a hand on its mouse and keys.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;

use image::RgbImage;
use tempfile::TempDir;

use crate::rig::{Daemon, Process, tipstall, wait_for};

pub(crate) struct Screen {
    _server: Process,
    display: String,
    /// Where the server keeps what is on the screen.
    folder: TempDir,
}

impl Screen {
    pub(crate) fn start() -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]);
        let folder = TempDir::new().unwrap();
        xvfb.arg("-fbdir").arg(folder.path());
        let mut server = Process(
            xvfb.stdout(Stdio::piped()).spawn().expect("this needs Xvfb, which scripts/test installs"),
        );
        Self { display: format!(":{}", server.first_line()), _server: server, folder }
    }

    /// The screen as it is now. The server's file is in XWD format, and ends with the pixels.
    pub(crate) fn picture(&self) -> RgbImage {
        let file = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let pixels = file[file.len() - 4 * 1280 * 720..].as_chunks().0;
        let colours = pixels.iter().flat_map(|[blue, green, red, _]: &[u8; 4]| [*red, *green, *blue]);
        RgbImage::from_vec(1280, 720, colours.collect()).unwrap()
    }

    pub(crate) fn tipstall(&self, home: &TempDir) -> Command {
        let mut command = tipstall(home);
        command.env("DISPLAY", &self.display).env("XDG_RUNTIME_DIR", home.path());
        command
    }

    pub(crate) fn screenshot(&self, daemon: &Daemon, options: &[&str]) -> RgbImage {
        let mut view = self.tipstall(&daemon.home);
        view.args(["view", &daemon.address.to_string(), "--screenshot", "view.png"]).args(options);
        assert!(Process(view.spawn().unwrap()).ended().success());
        image::open(daemon.home.path().join("view.png")).unwrap().into_rgb8()
    }

    /// A small window is quick to draw in software.
    pub(crate) fn focus_small_window(&self) {
        self.focus_window("160", "90");
    }

    pub(crate) fn focus_window(&self, width: &str, height: &str) {
        let arguments = ["search", "--name", "Tipstall", "windowsize", width, height, "windowfocus"];
        wait_for("the window", || self.xdotool(&arguments).then_some(()));
    }

    pub(crate) fn xdotool(&self, arguments: &[&str]) -> bool {
        let mut xdotool = Command::new("xdotool");
        xdotool.env("DISPLAY", &self.display).args(arguments);
        xdotool.output().expect("this needs xdotool, which scripts/test installs").status.success()
    }
}

/// The column and row of each that differs plainly.
pub(crate) fn pixels_changed(before: &RgbImage, after: &RgbImage) -> Vec<[u32; 2]> {
    let differs = |x, y| before[(x, y)].0.iter().zip(after[(x, y)].0).any(|(a, b)| a.abs_diff(b) > 40);
    before.enumerate_pixels().filter(|(x, y, _)| differs(*x, *y)).map(|(x, y, _)| [x, y]).collect()
}

/// What a live viewer has logged of its drawing.
#[derive(Default)]
struct Drawn {
    frames: u64,
    /// The middle of each widget in the last whole frame, and in the one being drawn.
    widgets: [BTreeMap<String, [i32; 2]>; 2],
}

/// Someone who reads the screen, and waits for it before each click.
pub(crate) struct User<'a> {
    screen: &'a Screen,
    drawn: Arc<Mutex<Drawn>>,
}

impl<'a> User<'a> {
    /// Starts `viewer` and watches it.
    pub(crate) fn opens(screen: &'a Screen, viewer: &mut Command) -> (Self, Process) {
        viewer.env("RUST_LOG", "warn,tipstall_viewer::cost=debug,tipstall_viewer::menu=trace");
        let mut process = Process(viewer.stderr(Stdio::piped()).spawn().unwrap());
        let (log, drawn) = (BufReader::new(process.0.stderr.take().unwrap()), Arc::<Mutex<Drawn>>::default());
        let user = Self { screen, drawn: drawn.clone() };
        thread::spawn(move || {
            log.lines().map_while(Result::ok).for_each(|line| drawn.lock().unwrap().note(&line))
        });
        screen.focus_window("640", "360");
        user.waits_frames(4);
        (user, process)
    }

    pub(crate) fn waits_frames(&self, count: u64) {
        let frames = || self.drawn.lock().unwrap().frames;
        let end = frames() + count;
        wait_for("frames to be drawn", || (frames() >= end).then_some(()));
    }

    pub(crate) fn sees(&self, label: &str) -> bool {
        self.drawn.lock().unwrap().widgets[0].contains_key(label)
    }

    #[track_caller]
    pub(crate) fn clicks(&self, label: &str) {
        self.clicks_to_leave(label);
        self.waits_frames(3);
    }

    /// No more frames need follow.
    #[track_caller]
    pub(crate) fn clicks_to_leave(&self, label: &str) {
        self.points_at(self.place_of(label));
        assert!(self.screen.xdotool(&["click", "1"]));
    }

    #[track_caller]
    pub(crate) fn clicks_between(&self, labels: [&str; 2]) {
        let [from, to] = labels.map(|label| self.place_of(label));
        self.points_at([0, 1].map(|way| from[way].midpoint(to[way])));
        self.does(&["click", "1"]);
    }

    /// By so many pixels, right and down.
    #[track_caller]
    pub(crate) fn drags(&self, label: &str, by: [i32; 2]) {
        let from = self.place_of(label);
        self.points_at(from);
        self.does(&["mousedown", "1"]);
        self.points_at([0, 1].map(|way| from[way] + by[way]));
        self.does(&["mouseup", "1"]);
    }

    /// Into a box whose text is selected when it is clicked.
    #[track_caller]
    pub(crate) fn types(&self, label: &str, text: &str) {
        self.clicks(label);
        self.does(&["type", text]);
        self.presses("Return");
    }

    #[track_caller]
    fn place_of(&self, label: &str) -> [i32; 2] {
        wait_for(label, || self.drawn.lock().unwrap().widgets[0].get(label).copied())
    }

    fn points_at(&self, place: [i32; 2]) {
        let [x, y] = place.map(|pixels| pixels.to_string());
        self.does(&["search", "--name", "Tipstall", "mousemove", "--window", "%1", &x, &y]);
    }

    pub(crate) fn presses(&self, key: &str) {
        self.does(&["key", key]);
    }

    /// The frame that is being drawn may have begun too early to see it.
    pub(crate) fn does(&self, xdotool: &[&str]) {
        assert!(self.screen.xdotool(xdotool));
        self.waits_frames(3);
    }
}

impl Drawn {
    fn note(&mut self, line: &str) {
        let widget = || {
            let (label, place) = line.strip_prefix("TRACE ")?.rsplit_once(" is at ")?;
            let (x, y) = place.split_once(' ')?;
            Some((label.to_owned(), [x.parse().ok()?, y.parse().ok()?]))
        };
        if line.starts_with("DEBUG frame:") {
            self.frames += 1;
            self.widgets[0] = std::mem::take(&mut self.widgets[1]);
        } else if let Some((label, place)) = widget() {
            self.widgets[1].insert(label, place);
        } else {
            eprintln!("{line}");
        }
    }
}
