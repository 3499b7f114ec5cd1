//! The keyboard, as a viewer reports it.

use serde::{Deserialize, Serialize};

/// The set of keys held down. Keys are named for their place on a US layout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Keys(u128);

impl Keys {
    /// Every key that a profile can bind.
    #[rustfmt::skip]
    pub const NAMES: &[&str] = &[
        "up", "down", "left", "right", "space", "enter", "tab", "backspace",
        "pageup", "pagedown", "home", "end", "insert", "delete", "comma", "period",
        "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m",
        "n", "o", "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z",
        "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
    ];

    /// This set with the named key held too. An unknown name changes nothing.
    #[must_use]
    pub fn with(self, name: &str) -> Self {
        Self(self.0 | Self::bit(name))
    }

    /// Whether the named key is held.
    pub fn holds(self, name: &str) -> bool {
        self.0 & Self::bit(name) != 0
    }

    fn bit(name: &str) -> u128 {
        Self::NAMES.iter().position(|known| *known == name).map_or(0, |index| 1 << index)
    }
}
