//! A home-built panel's lines, as levers that are held and buttons that are pressed.

use std::sync::Arc;

use tipstall_firmware_bridge::cockpit::{PanelControl, PanelTemplate};
use tipstall_protocol::Seat;

use crate::Services;
use crate::access::Caller;

pub(super) struct Panel {
    template: PanelTemplate,
    /// From its last line.
    last: Vec<(PanelControl, f64)>,
}

impl Panel {
    pub(super) fn new(template: PanelTemplate) -> Self {
        Self { template, last: Vec::new() }
    }

    /// Returns whether the line was one of its own. A button that is down in the first has not been pressed.
    pub(super) fn hear(&mut self, line: &str, services: &Arc<Services>) -> bool {
        let Some(positions) = self.template.read(line) else { return false };
        for (index, (control, position)) in positions.iter().enumerate() {
            let was_up = self.last.get(index).is_some_and(|(_, position)| *position <= 0.5);
            match control {
                PanelControl::Button(command) if was_up && *position > 0.5 => {
                    let (services, command) = (services.clone(), command.clone());
                    let caller = Caller::radio(Seat::OWN, services.premises.is_kiosk);
                    tokio::spawn(async move { services.obey(caller, None, command).await.ok() });
                }
                lever => hold(lever, Some(*position), services),
            }
        }
        self.last = positions.into_iter().map(|(control, position)| (control.clone(), position)).collect();
        true
    }

    /// It has been unplugged, so its levers go back to the radio.
    pub(super) fn let_go(&mut self, services: &Services) {
        self.last.drain(..).for_each(|(control, _)| hold(&control, None, services));
    }
}

fn hold(control: &PanelControl, position: Option<f64>, services: &Services) {
    match control {
        PanelControl::Throttle => services.stations[Seat::OWN].hold_throttle(position),
        PanelControl::Function(function) => services.stations[Seat::OWN].hold_function(*function, position),
        _ => {}
    }
}
