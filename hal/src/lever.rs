//! How a device works one of the named functions, such as the flaps.

use tipstall_store::Table;

use crate::input::{DeviceKind, Input, Reading};
use crate::profile::{Binding, Source, read_input};

/// Half and full, as on a three-position switch.
const USUAL_STEPS: u32 = 2;
const USUAL_RATCHET_S: f64 = 1.0;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Lever {
    /// An axis or a switch, followed as a throttle is.
    Follow(Binding),
    /// Full while the button is down.
    Hold(Input),
    /// Each press goes on by one of `steps`, and from full back to rest. A toggle has one step.
    Step { button: Input, steps: u32 },
}

impl Lever {
    pub(crate) fn read(table: &mut Table<'_>, kind: DeviceKind) -> Option<Self> {
        let ways = ["input", "more", "hold", "toggle", "step"];
        let given = table.keys().iter().filter(|key| ways.contains(&key.as_str())).count();
        if given != 1 {
            let remedy = "give one of: input for an axis or switch; hold, toggle or step for a button; \
                less and more for two buttons";
            table.reject("input", "this function has no one source", remedy);
            table.ignore_the_rest();
            return None;
        }
        match ["hold", "toggle", "step"].map(|key| read_input(table, key, kind)) {
            [Some(button), ..] => Some(Self::Hold(button)),
            [_, Some(button), _] => Some(Self::Step { button, steps: 1 }),
            [.., Some(button)] => {
                Some(Self::Step { button, steps: table.count("steps", 1..=10).or(USUAL_STEPS) })
            }
            _ => {
                let mut binding = Binding::read(table, kind, "ratchet")?;
                // Two buttons rest in the middle, so they can only push the function along.
                if matches!(binding.source, Source::Buttons { .. }) {
                    binding.travel_s.get_or_insert(USUAL_RATCHET_S);
                }
                Some(Self::Follow(binding))
            }
        }
    }

    pub(crate) fn source(&self) -> Source {
        match *self {
            Self::Follow(binding) => binding.source,
            Self::Hold(button) | Self::Step { button, .. } => Source::Axis(button),
        }
    }

    /// The function's next position, from 0 to 1. `was_down` remembers a button between calls.
    pub(crate) fn advance(&self, now: f64, was_down: &mut Option<bool>, reading: &Reading, dt: f64) -> f64 {
        match *self {
            Self::Follow(binding) => binding.lever(now, reading, dt),
            Self::Hold(button) => f64::from(reading.is_high(button)),
            Self::Step { button, steps } if reading.was_pressed(button, was_down) => {
                let steps = f64::from(steps);
                ((now * steps).round() + 1.0) % (steps + 1.0) / steps
            }
            Self::Step { .. } => now,
        }
    }
}
