//! What crosses from the composer to the synthesizer. Every figure in it is finite and bounded.

use glam::{Quat, Vec3};

use crate::Signal;

pub(crate) const MOST_AIRCRAFT: usize = 32;
pub(crate) const MOST_DRIVES: usize = 4;
pub(crate) const MOST_IMPACTS: usize = 8;
/// Rush, whistle, buffet, rumble and scrape.
pub(crate) const HISSES: usize = 5;

/// All that is sounding at one moment. It owns no memory, so it can be passed to a sound card's thread.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub(crate) clock_s: f64,
    pub(crate) gain: f32,
    pub(crate) ears: Ears,
    pub(crate) aircraft: [Option<Source>; MOST_AIRCRAFT],
    /// Those that have just begun.
    pub(crate) impacts: [Option<Impact>; MOST_IMPACTS],
    /// The wind, at the ears.
    pub(crate) breeze: Hiss,
    pub(crate) is_indoors: bool,
    pub(crate) climb_m_s: f32,
    pub(crate) vario_gain: f32,
    /// One that has just begun, with a gain that a pause does not take away.
    pub(crate) signal: Option<(Signal, f32)>,
}

/// Where something is, and how it is moving.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Place {
    pub(crate) position_ned_m: Vec3,
    pub(crate) velocity_ned_m_s: Vec3,
    pub(crate) height_m: f32,
}

impl Place {
    pub(crate) fn after(self, seconds: f32) -> Self {
        Self { position_ned_m: self.position_ned_m + self.velocity_ned_m_s * seconds, ..self }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ears {
    pub(crate) place: Place,
    pub(crate) head_from_world: Quat,
}

/// One aircraft.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Source {
    pub(crate) place: Place,
    /// When it was last reset. What it gave out before that is no longer heard.
    pub(crate) since_s: f64,
    /// Of all its sounds together, from the side.
    pub(crate) total_pa: f32,
    pub(crate) drives: [DriveNote; MOST_DRIVES],
    pub(crate) hisses: [Hiss; HISSES],
}

/// A pitch, with whatever harmonics its kind has.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tone {
    pub(crate) hz: f32,
    pub(crate) pa: f32,
}

/// A band of noise.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hiss {
    pub(crate) hz: f32,
    pub(crate) pa: f32,
    /// The middle of the band over its width.
    pub(crate) sharpness: f32,
    /// How often its loudness changes at random, and by what share.
    pub(crate) flutter_hz: f32,
    pub(crate) flutter: f32,
}

/// A motor or engine, and what it turns.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct DriveNote {
    pub(crate) blades: Blades,
    pub(crate) swish: Hiss,
    /// A fan's imbalance.
    pub(crate) shaft: Tone,
    /// A motor's magnets passing its stator.
    pub(crate) whine: Tone,
    /// Its controller's.
    pub(crate) switching: Tone,
    pub(crate) exhaust: Exhaust,
}

/// The tones at the blade-pass frequency and its harmonics.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Blades {
    pub(crate) hz: f32,
    pub(crate) count: u32,
    /// The direction of thrust.
    pub(crate) axis_ned: Vec3,
    /// Of the place on a blade where its load acts.
    pub(crate) mach: f32,
    /// The two terms of Gutin's formula, for the fundamental.
    pub(crate) thrust_pa: f32,
    pub(crate) torque_pa: f32,
    /// The fundamental's share of the unsteady load, which falls off as the harmonic's number to the power of `fall`.
    pub(crate) buzz_pa: f32,
    pub(crate) fall: f32,
}

impl Blades {
    /// The steady load dies away so quickly that later harmonics are all buzz.
    const STEADY_HARMONICS: u32 = 6;

    /// How the buzz and swish vary with direction: 4 dB more ahead than at the side, and 4 dB less
    /// behind. An estimate, from modellers' readings round tethered models.
    pub(crate) fn beam(cosine: f32) -> f32 {
        (0.65 * cosine).exp2()
    }

    /// The harmonic of this `number`, from 1, heard at `cosine` to the direction of thrust.
    pub(crate) fn harmonic_pa(&self, number: u32, cosine: f32) -> f32 {
        let (m, sine) = (number as f32, (1.0 - cosine * cosine).max(0.0).sqrt());
        let buzz_pa = self.buzz_pa * m.powf(-self.fall) * Self::beam(cosine);
        if number > Self::STEADY_HARMONICS {
            return buzz_pa;
        }
        // Gutin's formula for a steadily loaded propeller. It leaves out forward speed, so it holds at low Mach.
        let order = number * self.count;
        let bessel = libm::jnf(order.cast_signed(), order as f32 * self.mach * sine);
        buzz_pa.hypot(m * (self.torque_pa - self.thrust_pa * cosine) * bessel)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Exhaust {
    pub(crate) firing: Tone,
    /// The silencer's lowest resonance.
    pub(crate) silencer_hz: f32,
    /// The share by which one firing may differ from the next.
    pub(crate) roughness: f32,
}

/// One blow or break. Each pressure is that at its start.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Impact {
    pub(crate) place: Place,
    pub(crate) pa: f32,
    pub(crate) timbre: Timbre,
}

/// What an impact is made of.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Timbre {
    /// The whole airframe's drumming.
    pub(crate) thud: Decay,
    /// The part's own, or that of what it hit.
    pub(crate) ring: Decay,
    pub(crate) noise: Decay,
    /// How many separate cracks there are in the noise each second. With none it is smooth.
    pub(crate) cracks_hz: f32,
}

/// Something that dies away.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Decay {
    /// Of the impact's pressure.
    pub(crate) share: f32,
    pub(crate) hz: f32,
    /// The time in which it falls by a factor of e.
    pub(crate) life_s: f32,
}
