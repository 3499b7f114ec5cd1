//! From scenes to samples.
//!
//! No sound is stored on its way through the air. The scenes are: each aircraft is played as it was
//! when the sound that is now arriving left it, and as much faster or slower as that delay is
//! shrinking or growing, which is the Doppler effect.

mod aircraft;
mod chime;
mod drive;
mod hall;
mod history;
mod impacts;
mod limiter;
mod path;
mod vario;

use std::array;
use std::ops::RangeInclusive;

use self::aircraft::Fleet;
use self::chime::Chime;
use self::hall::Hall;
use self::history::History;
use self::impacts::Impacts;
use self::limiter::Limiter;
use self::vario::Beeper;
use crate::Scene;
use crate::dsp::{BLOCK, Glide, Hisser, Stereo, Studio};

/// When no scene has come for this long, the sound fades out.
const PATIENCE_S: f32 = 1.0;
/// Its clock follows the scenes' by this share of each error, which smooths their jitter, and jumps past this error.
const CLOCK_SHARE: f64 = 0.1;
const CLOCK_JUMP_S: f64 = 0.25;

/// Plays scenes. Once it is built it allocates nothing and takes no lock.
pub struct Synthesizer {
    studio: Studio,
    history: History,
    /// The present, on the scenes' clock.
    clock_s: f64,
    waited_s: f32,
    fleet: Fleet,
    impacts: Impacts,
    /// One for each ear, so that the wind is all round.
    breezes: [Hisser; 2],
    hall: Hall,
    vario: Beeper,
    chime: Chime,
    gain: Glide,
    limiter: Limiter,
    /// The last block, and how much of it has been handed out.
    block: Stereo,
    played: usize,
}

impl Synthesizer {
    /// The sample rates that it can play at.
    pub const RATES_HZ: RangeInclusive<u32> = 8000..=384_000;

    /// One that is silent until it hears a scene. `None` if the rate is not among [`Self::RATES_HZ`].
    pub fn new(rate_hz: u32) -> Option<Self> {
        let rate_hz = Self::RATES_HZ.contains(&rate_hz).then_some(rate_hz as f32)?;
        Some(Self {
            studio: Studio::new(rate_hz),
            history: History::new(),
            clock_s: 0.0,
            waited_s: PATIENCE_S,
            fleet: Fleet::new(rate_hz),
            impacts: Impacts::new(rate_hz),
            breezes: Default::default(),
            hall: Hall::new(rate_hz),
            vario: Beeper::default(),
            chime: Chime::default(),
            gain: Glide::default(),
            limiter: Limiter::default(),
            block: [[0.0; BLOCK]; 2],
            played: BLOCK,
        })
    }

    /// Takes the next scene, as soon as it is to hand.
    pub fn hear(&mut self, scene: &Scene) {
        let error_s = scene.clock_s - self.clock_s;
        let is_adrift = self.waited_s >= PATIENCE_S || error_s.abs() > CLOCK_JUMP_S;
        self.clock_s = if is_adrift { scene.clock_s } else { self.clock_s + CLOCK_SHARE * error_s };
        self.waited_s = 0.0;
        self.impacts.expect(scene);
        scene.signal.into_iter().for_each(|(signal, gain)| self.chime.begin(signal, gain));
        self.history.push(scene);
    }

    /// Fills `samples`, each left then right and from -1 to 1.
    pub fn render(&mut self, samples: &mut [[f32; 2]]) {
        for sample in samples {
            if self.played == BLOCK {
                let mixed = self.mix();
                (self.block, self.played) = (self.limiter.pass(mixed), 0);
            }
            *sample = array::from_fn(|ear| self.block[ear][self.played]);
            self.played += 1;
        }
    }

    fn mix(&mut self) -> Stereo {
        let (studio, mut out) = (&mut self.studio, [[0.0; BLOCK]; 2]);
        self.clock_s += f64::from(studio.block_s());
        self.waited_s += studio.block_s();
        let Some(scene) = self.history.newest() else { return out };
        let ears = history::ears_at(scene, self.clock_s);

        self.fleet.add(&self.history, &ears, self.clock_s, studio, &mut out);
        self.impacts.add(&ears, self.clock_s, studio, &mut out);
        self.hall.add(scene.is_indoors, studio, &mut out);
        for (breeze, out) in self.breezes.iter_mut().zip(&mut out) {
            breeze.add(&scene.breeze, path::gain(scene.breeze.pa, 1.0), 1.0, studio, out);
        }
        self.vario.add(scene.climb_m_s, scene.vario_gain, studio, &mut out);

        let gain = self.gain.toward(if self.waited_s < PATIENCE_S { scene.gain } else { 0.0 }, studio);
        for out in &mut out {
            out.iter_mut().enumerate().for_each(|(at, sample)| *sample *= gain.at(at));
        }
        self.chime.add(studio, &mut out);
        out
    }
}
