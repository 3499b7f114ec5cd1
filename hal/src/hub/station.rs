//! One set of controls that could fly: a profile, its devices, and where they have put the sticks.

use std::time::Instant;

use super::casting::Cast;
use super::mapper::{Gesture, Mapper};
use super::roster::{DeviceId, Roster};
use crate::input::DeviceKind;
use crate::profile::{Action, Contact, Control, Panel, Profile, in_words};

#[derive(Debug)]
pub(crate) struct Station {
    pub(crate) cast: Cast,
    pub(crate) mapper: Mapper,
    /// Whether its sticks can be trusted now.
    pub(crate) live: bool,
    advanced: Instant,
}

/// What a station has done since it was last looked at.
#[derive(Default)]
pub(crate) struct News {
    pub(crate) appeared: bool,
    pub(crate) moved: bool,
    pub(crate) gestures: Vec<(Action, Gesture)>,
}

impl Station {
    pub(crate) fn new(cast: Cast, now: Instant) -> Self {
        Self { mapper: Mapper::new(cast.filed.profile.clone()), cast, live: false, advanced: now }
    }

    /// Whether `cast` is this one still, though its profile may be edited and its devices fewer or more.
    pub(crate) fn continues_as(&self, cast: &Cast) -> bool {
        self.cast.filed.key == cast.filed.key && (self.is_keyboard() || self.shares_a_device_with(cast))
    }

    pub(crate) fn shares_a_device_with(&self, cast: &Cast) -> bool {
        self.cast.devices().any(|ours| cast.devices().any(|theirs| ours == theirs))
    }

    pub(crate) fn recast(mut self, cast: Cast) -> Self {
        self.mapper.change_to(&cast.filed.profile);
        Self { cast, ..self }
    }

    pub(crate) fn profile(&self) -> &Profile {
        &self.cast.filed.profile
    }

    pub(crate) fn is_keyboard(&self) -> bool {
        self.cast.devices().next().is_none()
    }

    /// The keyboard is had only by its own station.
    pub(crate) fn has(&self, device: DeviceId) -> bool {
        self.first_device() == device || self.cast.devices().any(|ours| ours == device)
    }

    pub(crate) fn first_device(&self) -> DeviceId {
        self.cast.devices().next().unwrap_or(DeviceId::KEYBOARD)
    }

    /// Whether a contact for `action` is closed.
    pub(crate) fn holds(&self, action: Action, roster: &Roster) -> bool {
        self.contacts_for(action).any(|contact| self.panel(roster).is_closed(contact) == Some(true))
    }

    /// What the pilot would call each of those contacts.
    pub(crate) fn switches_for(&self, action: Action) -> impl Iterator<Item = String> {
        self.contacts_for(action).map(|contact| match self.profile().contact_name(contact) {
            key if self.is_keyboard() => format!("the {} key", in_words(&key)),
            name => name,
        })
    }

    fn contacts_for(&self, action: Action) -> impl Iterator<Item = Contact> {
        self.profile().triggers.iter().filter(move |it| it.action == action).map(|trigger| trigger.contact)
    }

    /// Whether it gives the station in control what that has not bound.
    pub(crate) fn lends(&self) -> bool {
        self.is_keyboard() || !self.profile().flies()
    }

    pub(crate) fn kind(&self, roster: &Roster) -> DeviceKind {
        let kinds = self.cast.devices().filter_map(|id| Some(roster.get(id)?.description.kind));
        kinds.max().unwrap_or_default()
    }

    /// The controls of the keyboard and mouse that it binds.
    pub(crate) fn desk_controls(&self) -> impl Iterator<Item = Control> {
        self.profile().controls().filter(|control| self.profile().roles[control.role].is_keyboard())
    }

    pub(crate) fn panel<'a>(&self, roster: &'a Roster) -> Panel<'a> {
        let device = |member: &Option<DeviceId>| {
            let device = roster.get((*member)?).filter(|device| device.is_live())?;
            Some((&device.description, &device.reading))
        };
        Panel(self.cast.members.iter().map(device).collect())
    }

    /// Follows its devices, whose readings have held since this was last called.
    pub(crate) fn advance(&mut self, roster: &Roster, now: Instant) -> News {
        let dt = now.saturating_duration_since(std::mem::replace(&mut self.advanced, now)).as_secs_f64();
        let panel = self.panel(roster);
        let is_missed = |role: usize| panel.0[role].is_none() && self.profile().depends_on(role);
        let is_live = !(0..panel.0.len()).any(is_missed) && self.mapper.awaited(&panel).is_none();
        let was_live = std::mem::replace(&mut self.live, is_live);
        if !is_live {
            return News::default();
        }
        self.mapper.advance(&panel, dt);
        News {
            appeared: !was_live,
            moved: self.mapper.was_moved(&panel),
            gestures: self.mapper.gestures(&panel),
        }
    }
}
