//! A sortie and its recorder, flown as fast as they will go.

use std::fs;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use tipstall_airframe::Airframe;
use tipstall_field::Field;
use tipstall_protocol::{
    AircraftState, Command, Event, Frame, Happening, Launch, NamedText, PilotInput, Sticks, WeatherChanges,
    Welcome,
};
use tipstall_recording::{Input, Recorder, Recording};
use tipstall_scenario::StateHash;
use tipstall_sortie::{Change, Sortie};
use tipstall_store::{Kind, Library};

pub(crate) struct Outing {
    pub(crate) sortie: Sortie,
    pub(crate) recorder: Recorder,
    pub(crate) frame: Frame,
    /// The file so far.
    pub(crate) bytes: Vec<u8>,
}

impl Outing {
    /// The trainer at the club, in a gusty wind.
    pub(crate) fn new(launch: Launch, rate_hz: u32) -> Self {
        let stock = |kind, name| Library::stock().find(kind, name).unwrap();
        let (site, airframe) =
            (stock(Kind::Field, "club"), Airframe::read(&stock(Kind::Aircraft, "trainer")).unwrap());
        let (mut field, mut weather) = (Field::read(&site).unwrap(), WeatherChanges::default());
        (weather.wind_m_s, weather.from_deg, weather.seed) = (Some(3.3), Some(77.7), Some(u64::MAX));
        field.change_weather(&weather).unwrap();
        let mut welcome = Welcome::default();
        welcome.field = NamedText { name: "club".to_owned(), text: site.text().to_owned() };
        welcome.aircraft = vec![NamedText { name: "trainer".to_owned(), text: airframe.text.clone() }];
        let rate_hz = NonZeroU32::new(rate_hz).unwrap();
        Self::of(Sortie::free(airframe, Some(launch), (field, &welcome.field, weather), rate_hz), welcome)
    }

    pub(crate) fn of(sortie: Sortie, welcome: Welcome) -> Self {
        let recorder = Recorder::new(sortie.setup().clone(), welcome);
        let mut outing = Self { sortie, recorder, frame: Frame::default(), bytes: Vec::new() };
        outing.step(Sticks::idle());
        outing
    }

    pub(crate) fn ours(&self) -> &AircraftState {
        &self.frame.snapshot.aircraft[0]
    }

    fn ticks(&self, seconds: f64) -> u64 {
        (seconds * f64::from(self.sortie.rate_hz().get())) as u64
    }

    pub(crate) fn step(&mut self, sticks: Sticks) {
        self.step_misrecorded(sticks, sticks);
    }

    pub(crate) fn step_misrecorded(&mut self, flown: Sticks, recorded: Sticks) {
        let has_moved = self.sortie.step(Input::from(PilotInput::live(flown)).flown());
        self.sortie.observe(&mut self.frame);
        self.recorder.step(PilotInput::live(recorded).into(), StateHash::of(&self.frame), has_moved);
        self.sortie.events().iter().for_each(|event| self.recorder.event(event));
        if self.sortie.age().is_multiple_of(self.ticks(0.04)) {
            self.recorder.state(&self.frame);
        }
        if self.sortie.age().is_multiple_of(self.ticks(0.5)) {
            self.bytes.extend(self.recorder.take_bytes().unwrap());
        }
    }

    pub(crate) fn hold(&mut self, sticks: Sticks, seconds: f64) {
        (0..self.ticks(seconds)).for_each(|_| self.step(sticks));
    }

    pub(crate) fn dive_until_broken(&mut self) {
        for _ in 0..self.ticks(30.0) {
            let pitch_rad = self.ours().attitude.pitch_rad;
            self.step(Sticks::idle().throttle(1.0).elevator(if pitch_rad > -0.9 { -0.6 } else { 0.0 }));
            if self.ours().damaged {
                return;
            }
        }
        panic!("it did not break");
    }

    pub(crate) fn change(&mut self, change: Change) {
        self.sortie.redo(&change).unwrap();
        self.recorder.change(&change);
        self.sortie.observe(&mut self.frame);
    }

    pub(crate) fn command(&mut self, command: Command) {
        self.change(Change::Command(command));
    }

    pub(crate) fn rewind(&mut self, seconds: f64) {
        self.change(Change::Rewind(self.sortie.age().saturating_sub(self.ticks(seconds))));
        self.tell(Happening::Rewound { by_s: seconds });
    }

    pub(crate) fn tell(&mut self, what: Happening) {
        self.recorder.event(&Event::new(self.frame.snapshot.tick, self.frame.snapshot.time_s, 0, what));
    }

    pub(crate) fn finish(mut self) -> Vec<u8> {
        self.bytes.extend(self.recorder.take_last_bytes().unwrap());
        self.bytes
    }
}

pub(crate) fn cruise() -> Sticks {
    Sticks::idle().throttle(0.5)
}

/// Three seconds of level flight.
pub(crate) fn short_flight() -> Vec<u8> {
    let mut outing = Outing::new(Launch::Air, 250);
    outing.hold(cruise(), 3.0);
    outing.finish()
}

pub(crate) fn saved(folder: &Path, name: &str, bytes: &[u8]) -> PathBuf {
    fs::create_dir_all(folder).unwrap();
    let path = folder.join(name);
    fs::write(&path, bytes).unwrap();
    path
}

/// The file is gone, but it stays open.
pub(crate) fn opened(bytes: &[u8]) -> Recording {
    Recording::open(&saved(TempDir::new().unwrap().path(), "flight.mcap", bytes)).unwrap()
}

/// The same file, as format 9 would label it.
pub(crate) fn from_the_future(mut bytes: Vec<u8>) -> Vec<u8> {
    let label = b"format\x01\0\0\x001";
    let at = bytes.windows(label.len()).position(|window| window == label).unwrap();
    bytes[at + label.len() - 1] = b'9';
    bytes
}
