//! A profile's bindings in words, for the viewer's help overlay.

use tipstall_protocol::{Axis, KeyHelp};

use super::{Contact, Control, Lever, Profile, Source, Target, Trigger};
use crate::input::{DeviceKind, Input};

impl Profile {
    /// The main controls that are not on a stick, then the functions, then the actions.
    pub(crate) fn help(&self) -> Vec<KeyHelp> {
        let main = [
            (Target::Stick(Axis::Roll), "Roll left / right"),
            (Target::Stick(Axis::Pitch), "Nose down / up"),
            (Target::Stick(Axis::Yaw), "Yaw left / right"),
            (Target::Throttle, "Throttle down / up"),
        ];
        let main = main.into_iter().filter_map(|(target, effect)| {
            let is_on_a_stick =
                self.source(target)?.axis().is_some_and(|it| !self.roles[it.role].is_keyboard());
            Some(KeyHelp::new(self.keys_of(target).filter(|_| !is_on_a_stick)?, effect.to_owned()))
        });
        let functions = self.levers.iter().filter(|(target, _)| *target != Target::Throttle);
        let functions = functions.filter_map(|(target, lever)| {
            Some(KeyHelp::new(self.keys_of(*target)?, function_effect(*target, lever)))
        });
        let actions = (self.triggers.iter())
            .map(|trigger| KeyHelp::new(self.contact_name(trigger.contact), action_effect(trigger)));
        main.chain(functions).chain(actions).collect()
    }

    fn keys_of(&self, target: Target) -> Option<String> {
        let binding = match (target, self.lever(target)) {
            (_, Some(Lever::Hold(button) | Lever::Step { button, .. })) => {
                return Some(self.contact_name(*button));
            }
            (_, Some(Lever::Wheel { wheel, .. })) => return Some(self.control_name(*wheel)),
            (_, Some(Lever::Follow(binding) | Lever::Ratchet { binding, .. })) => *binding,
            (Target::Stick(axis), None) => self.sticks[axis as usize]?.binding,
            (_, None) => return None,
        };
        Some(match binding.source {
            Source::Axis(control) => self.control_name(control),
            Source::Buttons { less, more } => {
                let [less, more] = if binding.reverse { [more, less] } else { [less, more] };
                format!("{} / {}", self.contact_name(less), self.contact_name(more))
            }
        })
    }

    pub(crate) fn control_name(&self, Control { role, input }: Control) -> String {
        let (device, is_first) = (&self.roles[role], role == 0);
        let input = match input {
            Input::Axis(number) if device.takes(DeviceKind::Receiver) => format!("channel {number}"),
            _ => input.to_string(),
        };
        if is_first || device.is_keyboard() { input } else { format!("{}: {input}", device.name) }
    }

    pub(crate) fn contact_name(&self, contact: Contact) -> String {
        self.control_name(contact.control) + &contact.position.suffix()
    }
}

fn function_effect(target: Target, lever: &Lever) -> String {
    let manner = match lever {
        Lever::Hold(_) => ", while held",
        Lever::Step { steps: 2.., .. } => ", in steps",
        _ => "",
    };
    super::in_words(target.name()) + manner
}

fn action_effect(trigger: &Trigger) -> String {
    format!("{}{}", trigger.action.effect(), if trigger.hold { ", while held" } else { "" })
}
