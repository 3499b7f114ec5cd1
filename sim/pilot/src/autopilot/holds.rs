//! What an autopilot can be told to hold.

/// One thing to hold with the ailerons, one with the elevator and one with the throttle. Each method
/// takes the place of whatever its control held before.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Holds {
    pub(crate) lateral: Lateral,
    pub(crate) vertical: Vertical,
    pub(crate) power: Power,
    pub(crate) most_bank_rad: f64,
    /// As a multiple of the stalling speed: it gives up height before it flies slower.
    pub(crate) speed_margin: f64,
    pub(crate) sideslip_rad: f64,
    /// How sharply it corrects. One is a smooth circuit.
    pub(crate) urgency: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Lateral {
    Bank(f64),
    Heading(f64),
    /// Over the ground, along a line that bends at this rate.
    Track {
        rad: f64,
        turning_rad_s: f64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Vertical {
    Pitch(f64),
    Climb(f64),
    /// On a line that rises at this rate.
    Altitude {
        m: f64,
        rising_m_s: f64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Power {
    Cruise,
    Airspeed(f64),
    Throttle(f64),
}

impl Holds {
    /// Wings level, neither climbing nor sinking, at cruising speed.
    pub const fn level() -> Self {
        Self {
            lateral: Lateral::Bank(0.0),
            vertical: Vertical::Climb(0.0),
            power: Power::Cruise,
            most_bank_rad: 0.9,
            speed_margin: 1.25,
            sideslip_rad: 0.0,
            urgency: 1.0,
        }
    }

    /// Positive is right wing down.
    pub const fn bank(self, rad: f64) -> Self {
        Self { lateral: Lateral::Bank(rad), ..self }
    }

    /// Clockwise from north.
    pub const fn heading(self, rad: f64) -> Self {
        Self { lateral: Lateral::Heading(rad), ..self }
    }

    /// The direction of travel over the ground, crabbing as the wind needs.
    pub const fn track(self, rad: f64) -> Self {
        self.bending_track(rad, 0.0)
    }

    /// Positive is nose up.
    pub const fn pitch(self, rad: f64) -> Self {
        Self { vertical: Vertical::Pitch(rad), ..self }
    }

    /// Positive is upward.
    pub const fn climb(self, m_s: f64) -> Self {
        Self { vertical: Vertical::Climb(m_s), ..self }
    }

    /// Above the strip.
    pub const fn altitude(self, m: f64) -> Self {
        self.sloping_altitude(m, 0.0)
    }

    /// Held with the throttle.
    pub const fn airspeed(self, m_s: f64) -> Self {
        Self { power: Power::Airspeed(m_s), ..self }
    }

    /// From 0 to 1.
    pub const fn throttle(self, open: f64) -> Self {
        Self { power: Power::Throttle(open), ..self }
    }

    /// As [`Self::track`], along a line that turns to the right at this rate.
    pub const fn bending_track(self, rad: f64, turning_rad_s: f64) -> Self {
        Self { lateral: Lateral::Track { rad, turning_rad_s }, ..self }
    }

    /// As [`Self::altitude`], along a line that rises at this rate.
    pub const fn sloping_altitude(self, m: f64, rising_m_s: f64) -> Self {
        Self { vertical: Vertical::Altitude { m, rising_m_s }, ..self }
    }

    pub(crate) const fn banking_up_to(self, most_bank_rad: f64) -> Self {
        Self { most_bank_rad, ..self }
    }

    /// It gives up height before it flies slower than this multiple of its stalling speed.
    pub const fn no_slower_than(self, speed_margin: f64) -> Self {
        Self { speed_margin, ..self }
    }

    pub(crate) const fn slipping(self, sideslip_rad: f64) -> Self {
        Self { sideslip_rad, ..self }
    }

    pub(crate) const fn urgently(self, urgency: f64) -> Self {
        Self { urgency, ..self }
    }
}
