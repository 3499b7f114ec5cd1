//! The state of the controls, in words.

use tipstall_protocol::ControlsStatus;

use super::station::Station;
use super::{Device, DeviceId, Hub, twins};
use crate::input::{DeviceKind, Input, MOUSE_AXES};

impl Hub {
    pub(crate) fn status(&self) -> ControlsStatus {
        let mut status = ControlsStatus::default();
        let (holder, keyboard) =
            (self.in_control(), self.stations.iter().find(|station| station.is_keyboard()));
        if let Some(holder) = holder {
            let profile = holder.profile();
            status.device = Some(self.name_of(holder));
            (status.profile, status.mode) = (Some(profile.name.clone()), Some(profile.mode));
            status.mouse = holder.desk_controls().any(|control| control.input == Input::Named(MOUSE_AXES[0]));
        }
        let helpers = self.stations.iter().filter(|station| station.lends());
        let in_use = || holder.into_iter().chain(helpers.clone());
        status.keys = keyboard.map_or(Vec::new(), |keyboard| keyboard.profile().help());
        status.help = in_use().filter(|it| !it.is_keyboard()).flat_map(|it| it.profile().help()).collect();
        status.bound_keys =
            in_use().flat_map(Station::desk_controls).map(|key| key.input.to_string()).collect();
        status.bound_keys.sort();
        status.bound_keys.dedup();
        status.low_rates = self.selections.low_rates;
        status.camera_steps = self.selections.camera_steps();
        status.buddy = self.buddy.as_ref().map(|buddy| buddy.mixer.settings().clone());
        status.student = self.student().map(|student| self.name_of(student));
        let of_the_buddy_box = self.buddy_request().into_iter().chain(self.buddy_caveat());
        status.notices = self.requests().chain(of_the_buddy_box).chain(self.faults()).collect();
        status.setup = self.setup_page().map(Box::new);
        status
    }

    fn name_of(&self, station: &Station) -> String {
        let first = station.cast.members[0].and_then(|id| self.roster.get(id));
        first.map_or(station.profile().name.clone(), |device| device.description.name())
    }

    /// What is wrong with the hardware or the files.
    pub(crate) fn faults(&self) -> impl Iterator<Item = String> {
        self.notices.values().cloned()
    }

    /// What the pilot must do before each device can fly.
    fn requests(&self) -> impl Iterator<Item = String> {
        let survey = self.survey();
        let uncast = self.roster.present().filter_map(|(id, device)| {
            let name = device.description.name();
            if !survey.is_known(id) {
                return Some(format!(
                    "{name} is not set up: press F4 in the viewer, or run `tipstall devices setup`."
                ));
            }
            let own = survey
                .own_profile_of(device)
                .filter(|it| it.profile.automatic && survey.cast_of(id).is_none())?;
            Some(format!("{name} waits for the rest of \"{}\": plug in its other devices.", own.profile.name))
        });
        let stations = self.stations.iter().flat_map(|station| {
            twins::question(&station.cast)
                .into_iter()
                .chain(self.awaited(station))
                .chain(self.unplugged(station))
                .chain(self.keyless(station))
        });
        stations.chain(uncast.collect::<Vec<_>>()).chain(self.unused_choice())
    }

    fn awaited(&self, station: &Station) -> Option<String> {
        let (target, control) = station.mapper.awaited(&station.panel(&self.roster))?;
        let device =
            self.roster.get(station.cast.members[control.role]?).filter(|device| device.is_live())?;
        let (name, input) = (device.description.name(), device.description.label(control.input));
        Some(match device.description.kind {
            DeviceKind::Receiver => format!(
                "{name} sends no position on {input}, which has the {}: check the radio's model, or set it up again.",
                target.name()
            ),
            _ => format!(
                "{name}: move the throttle. If nothing happens, it is not on `{input}` and needs setting up."
            ),
        })
    }

    /// Of several that were chosen, some may be for devices that are not wanted today.
    fn unused_choice(&self) -> Option<String> {
        let chosen = self.profiles.iter().find(|filed| filed.chosen)?;
        let (_, device) = self.roster.present().next()?;
        self.stations.iter().all(|station| !station.cast.filed.chosen).then(|| {
            format!(
                "\"{}\" is not in use, as it does not fit {}: check its `device` and its axes, or plug in what it needs.",
                chosen.profile.name,
                device.description.name()
            )
        })
    }

    fn keyless(&self, station: &Station) -> Option<String> {
        let needs_keys = station.desk_controls().any(|control| station.profile().depends_on(control.role));
        (needs_keys && !station.is_keyboard() && !self.roster.is_live(DeviceId::KEYBOARD))
            .then(|| format!("\"{}\" flies partly by keys: open a viewer.", station.profile().name))
    }

    fn unplugged(&self, station: &Station) -> Vec<String> {
        let absent =
            station.cast.devices().filter_map(|id| self.roster.get(id)).filter(|it| it.arrived.is_none());
        let is_in_use =
            station.lends() || self.in_control().is_some_and(|holder| std::ptr::eq(holder, station));
        let notice =
            |device: &Device| format!("{} is unplugged: plug it in again.", device.description.name());
        absent.filter(|_| is_in_use).map(notice).collect()
    }
}
