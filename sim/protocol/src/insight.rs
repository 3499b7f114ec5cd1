//! What cannot be seen from outside an aircraft.

use educe::Educe;
use serde::{Deserialize, Serialize};

/// The loads within one aircraft. What has broken off it reads as zero.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize, Educe)]
#[educe(Clone)]
#[non_exhaustive]
pub struct Insight {
    /// Whose they are, as an index into [`crate::Snapshot::aircraft`].
    pub aircraft: usize,
    /// For each of the airframe's strips.
    pub strips: Vec<StripLoad>,
    /// For each of the airframe's segments: how much of its joint's strength is in use. It breaks at 1.
    /// An aircraft that cannot break is measured against its strength as built.
    pub joints: Vec<Share>,
}

/// How one slice of a lifting surface is working.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StripLoad {
    /// The air's force on it, square to its chord and positive out of its upper surface.
    pub lift_n: f32,
    /// How hard its section is asked to lift, either way up. The stall begins at 1.
    pub toward_stall: Share,
    /// 0 while the flow follows its surface, and 1 when it has wholly broken away.
    pub separated: Share,
}

/// A ratio from 0 to 65, to the nearest thousandth. Most take one or two bytes to send.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Share(u16);

impl Share {
    const PARTS: f32 = 1000.0;

    /// The nearest to `ratio` that can be held.
    pub fn new(ratio: f64) -> Self {
        Self((ratio * f64::from(Self::PARTS) + 0.5) as u16)
    }

    /// 1 is the whole.
    pub fn ratio(self) -> f32 {
        f32::from(self.0) / Self::PARTS
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_is_rounded_and_kept_within_its_range() {
        let held = [0.1236, -1.0, f64::NAN, f64::INFINITY].map(|ratio| Share::new(ratio).ratio());
        assert_eq!(held, [0.124, 0.0, 0.0, 65.535]);
    }
}
