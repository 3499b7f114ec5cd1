//! One device's readings, through its profile, to sticks and commands.

use tipstall_protocol::{Axis, Command, Function, Sticks};

use crate::input::{DeviceKind, Input, Reading};
use crate::profile::{Binding, Profile, Source};

/// A control must move this far to count as the pilot reaching for the device.
const DELIBERATE_MOVE: f64 = 0.5;

#[derive(Debug)]
pub(crate) struct Mapper {
    profile: Profile,
    sticks: Sticks,
    /// Where each of the four controls was when last found to have moved.
    resting: [Option<f64>; 4],
    /// Whether each of the profile's buttons was down.
    pressed: Vec<Option<bool>>,
    /// Likewise for its functions.
    levers_down: Vec<Option<bool>>,
    autotrim_switch: Option<bool>,
}

impl Mapper {
    pub(crate) fn new(profile: Profile) -> Self {
        // A keyboard appears only by having a key pressed, and that press must count.
        let at_first = (profile.kind == DeviceKind::Keyboard).then_some(false);
        Self {
            sticks: Sticks::idle(),
            resting: [None; 4],
            pressed: vec![at_first; profile.buttons.len()],
            levers_down: vec![at_first; profile.functions.len()],
            autotrim_switch: None,
            profile,
        }
    }

    pub(crate) fn profile(&self) -> &Profile {
        &self.profile
    }

    pub(crate) fn sticks(&self) -> Sticks {
        self.sticks
    }

    /// The throttle's control, while its position is unknown. Some devices say nothing about an
    /// axis until it moves, and a guess of "closed" would arm the motor.
    pub(crate) fn awaited(&self, reading: &Reading) -> Option<Input> {
        match self.profile.throttle? {
            Binding { source: Source::Axis(input), travel_s: None, .. } if reading.get(input).is_none() => {
                Some(input)
            }
            _ => None,
        }
    }

    /// Whether autotrim should be on as this device takes control.
    pub(crate) fn autotrim(&self) -> bool {
        self.autotrim_switch.unwrap_or(self.profile.autotrim)
    }

    /// Closes a throttle that stays where it is left, as the pilot would a real one, and likewise
    /// lowers the wheels and puts the other functions at rest.
    pub(crate) fn rest_levers(&mut self) {
        let closed = self.sticks.throttle(0.0);
        self.sticks = Function::ALL.iter().fold(closed, |sticks, function| sticks.set(*function, 0.0));
    }

    /// Follows `reading`, which has held for the last `dt` seconds.
    pub(crate) fn advance(&mut self, reading: &Reading, dt: f64) {
        for (axis, binding) in Axis::ALL.into_iter().zip(self.profile.sticks) {
            let Some(binding) = binding else { continue };
            let (now, wanted) = (self.sticks.on(axis), binding.about_centre(reading));
            let reach = binding.travel_s.map_or(f64::INFINITY, |travel_s| dt / travel_s);
            self.sticks = self.sticks.with(axis, wanted.clamp(now - reach, now + reach));
        }
        if let Some(binding) = self.profile.throttle {
            self.sticks = self.sticks.throttle(binding.lever(self.sticks.throttle, reading, dt));
        }
        for ((function, lever), was_down) in self.profile.functions.iter().zip(&mut self.levers_down) {
            let position = lever.advance(self.sticks.get(*function), was_down, reading, dt);
            self.sticks = self.sticks.set(*function, position);
        }
    }

    /// Whether any of the four controls has moved a long way since this last said so.
    pub(crate) fn was_moved(&mut self, reading: &Reading) -> bool {
        let bindings = self.profile.sticks.iter().chain([&self.profile.throttle]);
        let mut moved = false;
        for (binding, resting) in bindings.zip(&mut self.resting) {
            let Some(position) = binding.and_then(|binding| binding.position(reading)) else { continue };
            if (position - *resting.get_or_insert(position)).abs() > DELIBERATE_MOVE {
                (*resting, moved) = (Some(position), true);
            }
        }
        moved
    }

    /// The commands of buttons and switches that have changed since this was last asked.
    pub(crate) fn commands(&mut self, reading: &Reading) -> Vec<Command> {
        let mut commands = Vec::new();
        for ((input, command), pressed) in self.profile.buttons.iter().zip(&mut self.pressed) {
            if reading.was_pressed(*input, pressed) {
                commands.push(command.clone());
            }
        }
        if let Some(on) = self.profile.autotrim_switch.map(|input| reading.is_high(input))
            && self.autotrim_switch.replace(on) != Some(on)
        {
            commands.push(Command::SetAutotrim { on });
        }
        commands
    }
}

impl Binding {
    /// The source's position after reversal, if it has reported one.
    fn position(&self, reading: &Reading) -> Option<f64> {
        let position = match self.source {
            Source::Axis(input) => reading.get(input)?,
            Source::Buttons { less, more } => {
                f64::from(reading.is_high(more)) - f64::from(reading.is_high(less))
            }
        };
        Some(if self.reverse { -position } else { position })
    }

    /// The next position of a control that runs from 0 to 1, and is `now` at present.
    pub(crate) fn lever(&self, now: f64, reading: &Reading, dt: f64) -> f64 {
        match self.travel_s {
            Some(travel_s) => now + self.about_centre(reading) * dt / travel_s,
            None => self.shape(self.position(reading).map_or(0.0, |position| position.midpoint(1.0))),
        }
    }

    fn about_centre(&self, reading: &Reading) -> f64 {
        let position = self.position(reading).unwrap_or(0.0);
        self.shape(position.abs()).copysign(position)
    }

    /// Takes out the dead zone with no step at its edge, then scales.
    fn shape(&self, travel: f64) -> f64 {
        (travel - self.dead_zone).max(0.0) / (1.0 - self.dead_zone) * self.sensitivity
    }
}

#[cfg(test)]
mod tests {
    use tipstall_store::Document;

    use super::*;

    fn mapper(bindings: &str) -> Mapper {
        let text = format!("format = 1\nname = 'x'\ndevice = 'usb'\n{bindings}");
        Mapper::new(Profile::read(&Document::new("x", &text)).unwrap())
    }

    fn at(position: f64) -> Reading {
        let mut reading = Reading::default();
        reading.set(Input::Axis(1), position);
        reading
    }

    #[test]
    fn reversal_dead_zone_and_sensitivity_shape_a_stick() {
        let mut mapper = mapper(
            "rudder = { input = 'axis 1', reverse = true, dead_zone_percent = 20, sensitivity_percent = 50 }",
        );
        for (position, rudder) in [(0.1, 0.0), (-0.2, 0.0), (0.6, -0.25), (-1.0, 0.5)] {
            mapper.advance(&at(position), 0.0);
            assert!((mapper.sticks().rudder - rudder).abs() < 1e-12, "{position}");
        }
    }

    #[test]
    fn a_throttles_dead_zone_is_at_the_bottom_and_not_the_middle() {
        let mut mapper = mapper("throttle = { input = 'axis 1', dead_zone_percent = 20 }");
        for (position, throttle) in [(-0.7, 0.0), (0.0, 0.375), (0.2, 0.5), (1.0, 1.0)] {
            mapper.advance(&at(position), 0.0);
            assert!((mapper.sticks().throttle - throttle).abs() < 1e-12, "{position}");
        }
    }

    #[test]
    fn a_sprung_stick_moves_a_throttle_that_stays_where_it_is_left() {
        let mut mapper = mapper("throttle = { input = 'axis 1', ratchet_s = 2 }");
        mapper.advance(&at(1.0), 0.5);
        mapper.advance(&at(0.0), 5.0);
        assert_eq!(mapper.sticks().throttle, 0.25);
    }

    #[test]
    fn a_function_follows_an_axis_or_is_held_toggled_or_stepped() {
        let moves = [1.0, -1.0, 1.0, 1.0, 0.0, 1.0, -1.0, 1.0];
        for (binding, expected) in [
            ("input = 'axis 1'", [1.0, 0.0, 1.0, 1.0, 0.5, 1.0, 0.0, 1.0]),
            ("hold = 'axis 1'", [1.0, 0.0, 1.0, 1.0, 0.0, 1.0, 0.0, 1.0]),
            ("Toggle = 'axis 1'", [0.0, 0.0, 1.0, 1.0, 1.0, 0.0, 0.0, 1.0]),
            ("step = 'axis 1'", [0.0, 0.0, 0.5, 0.5, 0.5, 1.0, 1.0, 0.0]),
            ("step = 'axis 1', steps = 4", [0.0, 0.0, 0.25, 0.25, 0.25, 0.5, 0.5, 0.75]),
            ("less = 'axis 2', more = 'axis 1'", [0.25, 0.25, 0.5, 0.75, 0.75, 1.0, 1.0, 1.0]),
        ] {
            let mut mapper = mapper(&format!("flaps = {{ {binding} }}"));
            let flaps = moves.map(|position| {
                mapper.advance(&at(position), 0.25);
                mapper.sticks().flaps
            });
            assert_eq!(flaps, expected, "{binding}");
        }
    }

    #[test]
    fn a_button_acts_once_for_each_press_and_a_switch_as_it_stands() {
        let mut mapper = mapper("buttons = { reset = 'axis 1' }\nswitches = { autotrim = 'axis 1' }");
        let autotrim = |on| Command::SetAutotrim { on };
        assert_eq!(mapper.commands(&at(1.0)), [autotrim(true)]);
        assert_eq!(mapper.commands(&at(-1.0)), [autotrim(false)]);
        assert_eq!(mapper.commands(&at(1.0)), [Command::Reset, autotrim(true)]);
        assert_eq!(mapper.commands(&at(1.0)), []);
    }
}
