//! Who sits where while the buddy box is on. The station in control is the instructor's.

use std::cmp::Reverse;
use std::time::Instant;

use tipstall_protocol::{BuddySettings, Command, Holder, MainControl, PilotInput};

use super::station::{News, Station};
use super::{DeviceId, Hub};
use crate::buddy_box::BuddyBox;
use crate::description::{Description, printable};
use crate::profile::Action;

pub(super) struct Buddy {
    pub(super) mixer: BuddyBox,
    /// What that last gave.
    pub(super) input: PilotInput,
    stepped: Instant,
    /// The device that best fits the instructor's name, if one was given.
    named: Option<(Fit, DeviceId)>,
    /// One of the student's devices.
    student: Option<DeviceId>,
    was_instructor_live: bool,
    has_handed_over: bool,
}

/// How well a name fits a device, so that "ttyUSB1" is not taken for "ttyUSB10".
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Within,
    AtTheEnd,
}

impl Hub {
    /// The error gives the cause and the remedy.
    pub(crate) fn set_buddy(&mut self, settings: Option<BuddySettings>, now: Instant) -> Result<(), String> {
        settings.iter().try_for_each(BuddyBox::check)?;
        self.buddy = match (self.buddy.take(), settings) {
            (_, None) => None,
            (Some(mut buddy), Some(settings)) if buddy.mixer.settings().instructor == settings.instructor => {
                buddy.mixer.change_to(settings);
                Some(buddy)
            }
            (_, Some(settings)) => Some(Buddy {
                mixer: BuddyBox::new(settings),
                input: PilotInput::waiting(),
                stepped: now,
                named: None,
                student: None,
                was_instructor_live: false,
                has_handed_over: false,
            }),
        };
        self.find_the_instructor();
        self.advance_stations(now);
        Ok(())
    }

    /// Looks for the device that was named. No other stays in control meanwhile.
    pub(super) fn find_the_instructor(&mut self) {
        let Some(buddy) = &mut self.buddy else { return };
        let Some(name) = &buddy.mixer.settings().instructor else { return };
        let devices =
            self.roster.iter().chain(self.roster.get(DeviceId::KEYBOARD).map(|it| (DeviceId::KEYBOARD, it)));
        let fits = devices.filter_map(|(id, device)| Some((fit(name, &device.description)?, id)));
        // Of two identical radios, the student's is not promoted because the other has gone.
        let is_rightful = |(fit, id): &(Fit, DeviceId)| {
            buddy.named.is_none_or(|(best, old)| {
                *fit > best || (self.roster.get(old).is_none() && buddy.student != Some(*id))
            })
        };
        if let Some(better) = fits.filter(is_rightful).min_by_key(|(fit, _)| Reverse(*fit)) {
            // Whoever gives up the seat has not been lost.
            (buddy.named, buddy.was_instructor_live) = (Some(better), false);
        }
        self.flying = self.flying.filter(|it| buddy.named.is_some_and(|(_, id)| self.stations[*it].has(id)));
    }

    /// Gives the station at `index`, which is not in control, a seat if one is free. Returns whether that is the instructor's.
    pub(super) fn seat(&mut self, index: usize, news: &News) -> bool {
        let station = &self.stations[index];
        let Some(buddy) = self.buddy.as_ref().filter(|_| station.live && station.profile().flies()) else {
            return false;
        };
        let is_named = buddy.mixer.settings().instructor.is_some();
        if is_named && buddy.named.is_some_and(|(_, id)| station.has(id)) {
            return true;
        }
        if !is_named && self.flying.is_none() {
            return !self.is_the_students(station) && self.yields_to(station, news);
        }
        let is_free = match self.student() {
            None => true,
            Some(_) if buddy.mixer.state().holder == Holder::Student => false,
            // A viewer is no sign that anyone is at its keys.
            Some(student) if station.is_keyboard() => !student.live && news.moved,
            Some(student) => !student.live || student.is_keyboard(),
        };
        if let Some(buddy) = self.buddy.as_mut().filter(|_| is_free) {
            buddy.student = Some(station.first_device());
        }
        false
    }

    pub(super) fn student(&self) -> Option<&Station> {
        self.stations.get(self.student_index()?)
    }

    fn student_index(&self) -> Option<usize> {
        let id = self.buddy.as_ref()?.student?;
        self.stations.iter().position(|station| station.has(id)).filter(|index| self.flying != Some(*index))
    }

    pub(super) fn is_the_students(&self, station: &Station) -> bool {
        self.student().is_some_and(|student| std::ptr::eq(student, station))
    }

    pub(super) fn step_buddy(&mut self, now: Instant) {
        if self.buddy.is_none() {
            return;
        }
        let student = match self.student() {
            Some(station) if station.live => {
                PilotInput::live(station.mapper.sticks(self.selections.low_rates))
            }
            Some(_) => PilotInput::failsafe(),
            None => PilotInput::waiting(),
        };
        let (instructor, is_held) = (self.own_input(), self.is_held(Action::Trainer));
        let (is_live, student_index) = (self.in_control().is_some_and(|it| it.live), self.student_index());
        let Some(buddy) = &mut self.buddy else { return };
        let dt = now.saturating_duration_since(std::mem::replace(&mut buddy.stepped, now)).as_secs_f64();
        buddy.input = buddy.mixer.step(instructor, student, is_held, dt);
        buddy.has_handed_over |= buddy.mixer.state().holder == Holder::Student;
        if std::mem::replace(&mut buddy.was_instructor_live, is_live) && !is_live {
            self.commands.push(Command::Pause);
        }
        // A pilot whose throttle has no stick to show where it is could not match it.
        let is_students = buddy.mixer.holder_of(MainControl::Throttle) == Holder::Student;
        if let Some(idle) = if is_students { self.flying } else { student_index } {
            self.stations[idle].mapper.carry_throttle_to(buddy.input.sticks.throttle);
        }
    }

    /// What must be done before the student can fly.
    pub(super) fn buddy_request(&self) -> Option<String> {
        let buddy = self.buddy.as_ref()?;
        let switches: Vec<String> =
            self.commanding().flat_map(|station| station.switches_for(Action::Trainer)).collect();
        let request = match (self.in_control(), self.student(), &buddy.mixer.settings().instructor) {
            (None, _, Some(name)) => format!(
                "no working device has \"{}\" in its name or port. Switch the instructor's on, or name one that \
                `tipstall devices list` shows.",
                printable(name)
            ),
            (None, ..) => {
                "switch the instructor's radio on first, or move a stick on their device.".to_owned()
            }
            (_, None, _) => {
                "there is no student. Plug in a second device, with an --input for each receiver, \
                or open a viewer for its keyboard."
                    .to_owned()
            }
            (_, Some(student), _) if !student.live => {
                "the student's controls are lost. Check their radio and lead.".to_owned()
            }
            _ if switches.is_empty() => {
                "the instructor has no trainer switch. Press F4 in the viewer and choose \
                Only switches, or bind `trainer` in their profile."
                    .to_owned()
            }
            _ if !buddy.has_handed_over => {
                format!("the student flies while the instructor holds {}.", switches.join(" or "))
            }
            _ => return None,
        };
        Some(format!("Buddy box: {request}"))
    }

    pub(super) fn buddy_caveat(&self) -> Option<String> {
        let mut seated = self.in_control().into_iter().chain(self.student());
        (self.buddy.is_some() && seated.any(|station| station.profile().sockets.is_some())).then(|| {
            "Buddy box: direct mode is off meanwhile. Choose a model with no mixes on the radio.".to_owned()
        })
    }
}

fn fit(name: &str, device: &Description) -> Option<Fit> {
    let name = name.trim().to_lowercase();
    let texts = [Some(device.name()), Some(device.product.clone()), device.port.clone()];
    let texts =
        texts.into_iter().flatten().map(|text| text.to_lowercase()).filter(|text| text.contains(&name));
    texts.map(|text| if text.ends_with(&name) { Fit::AtTheEnd } else { Fit::Within }).max()
}
