//! Cutting one sortie into each pilot's flights.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use tipstall_field::Field;
use tipstall_hal::Controls;
use tipstall_logbook::{Flight, Setting, Timekeeper};
use tipstall_protocol::{Event, Frame, NamedText, Vantage, Welcome};
use tipstall_sortie::Boarding;
use tipstall_store::Document;

use crate::catalogue::title_of;

pub(super) struct Timekeepers {
    /// That of the first aircraft.
    setting: Setting,
    /// By aircraft.
    watches: BTreeMap<usize, Watch>,
    finished: Sender<(String, Flight)>,
    /// A frame as one pilot sees it.
    turned: Frame,
}

struct Watch {
    pilot: String,
    seat: usize,
    timekeeper: Timekeeper,
}

impl Timekeepers {
    /// Each flight that ends goes to `finished`, with its pilot.
    pub(super) fn new(welcome: &Welcome, finished: Sender<(String, Flight)>) -> Self {
        let mut all = Self {
            setting: setting_of(welcome),
            watches: BTreeMap::new(),
            finished,
            turned: Frame::default(),
        };
        let pilots = welcome.pilots.iter().zip(&welcome.seats).zip(&welcome.aircraft).enumerate();
        pilots.for_each(|(aircraft, ((pilot, seat), file))| all.watch(aircraft, pilot, *seat, file));
        all
    }

    /// What a recording of it is named for.
    pub(super) fn subject(&self) -> &str {
        self.setting.exercise.as_ref().unwrap_or(&self.setting.aircraft)
    }

    pub(super) fn board(&mut self, boarding: &Boarding) {
        self.close(boarding.aircraft);
        self.watch(boarding.aircraft, &boarding.pilot, boarding.aircraft, &boarding.file);
    }

    fn watch(&mut self, aircraft: usize, pilot: &str, seat: usize, file: &NamedText) {
        let mut setting = self.setting.clone();
        setting.aircraft = title_of(file);
        if !pilot.is_empty() {
            self.watches.insert(
                aircraft,
                Watch { pilot: pilot.to_owned(), seat, timekeeper: Timekeeper::new(setting) },
            );
        }
    }

    /// On a buddy box the profile in control is the instructor's, and the logbook is the student's.
    pub(super) fn note_profiles(&mut self, stations: &[Controls]) {
        for watch in self.watches.values_mut() {
            let status = stations.get(watch.seat).map(Controls::status).unwrap_or_default();
            watch.timekeeper.setting_mut().pilot_profile = status.student.or(status.profile);
        }
    }

    pub(super) fn pause(&mut self) {
        self.watches.values_mut().for_each(|watch| watch.timekeeper.pause());
    }

    pub(super) fn hear(&mut self, event: &Event) {
        for (aircraft, watch) in &mut self.watches {
            let mut event = event.clone();
            Vantage::of(*aircraft).turn_event(&mut event);
            watch.timekeeper.hear(&event);
        }
    }

    /// `frame` is `at_s` into `recording`.
    pub(super) fn see(&mut self, frame: &Frame, recording: Option<&String>, at_s: f64) {
        for (aircraft, Watch { pilot, timekeeper, .. }) in &mut self.watches {
            self.turned.clone_from(frame);
            Vantage::of(*aircraft).turn_frame(&mut self.turned);
            timekeeper.setting_mut().recording = recording.cloned();
            if let Some(flight) = timekeeper.see(at_s, &self.turned) {
                self.finished.send((pilot.clone(), flight)).ok();
            }
        }
    }

    pub(super) fn finish(mut self) {
        while let Some(aircraft) = self.watches.keys().next().copied() {
            self.close(aircraft);
        }
    }

    fn close(&mut self, aircraft: usize) {
        if let Some(Watch { pilot, mut timekeeper, .. }) = self.watches.remove(&aircraft)
            && let Some(flight) = timekeeper.finish()
        {
            self.finished.send((pilot, flight)).ok();
        }
    }
}

fn setting_of(welcome: &Welcome) -> Setting {
    let (mut setting, programme) = (Setting::default(), welcome.programme.as_ref());
    (setting.aircraft, setting.field) =
        (welcome.aircraft.first().map(title_of).unwrap_or_default(), title_of(&welcome.field));
    setting.site = Field::read(&Document::new(&welcome.field.name, &welcome.field.text)).ok().map(Arc::new);
    setting.exercise = programme.map(|programme| programme.name.clone());
    let lesson = programme.and_then(|programme| programme.lesson.as_ref());
    (setting.lesson, setting.is_test) =
        (lesson.map(|it| it.name.clone()), lesson.is_some_and(|it| it.is_test));
    setting
}
