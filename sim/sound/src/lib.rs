//! The sound of a flight, synthesized from its state.
//!
//! A [`Composer`] knows the aircraft. Each time that a frame is drawn, it turns their state into a
//! [`Scene`]: what is sounding, where, and how loudly. A [`Synthesizer`] knows only scenes, which it
//! turns into stereo samples without allocating, so it can run in a sound card's callback.
//!
//! ```
//! use tipstall_sound::{Composer, Moment, Synthesizer};
//!
//! let (mut composer, mut synthesizer) = (Composer::default(), Synthesizer::new(48_000).unwrap());
//! synthesizer.hear(&composer.compose(&Moment::default()));
//! let mut samples = [[0.0; 2]; 480];
//! synthesizer.render(&mut samples);
//! ```
//!
//! A name that ends in `_pa` is a root-mean-square pressure 1 m from its source.

mod composer;
mod dsp;
mod moment;
mod scene;
mod synthesizer;

pub use composer::Composer;
pub use moment::{Listener, Mix, Moment, Signal, Vario};
pub use scene::Scene;
pub use synthesizer::Synthesizer;

/// In air at 20 °C.
const SOUND_M_S: f32 = 343.0;
