//! From the state of a flight to what is sounding in it.

mod airframe;
mod drive;
mod ears;
mod impact;
mod reading;

use std::sync::Arc;

use tipstall_airframe::Airframe;
use tipstall_protocol::{AircraftState, Snapshot};

use self::airframe::Instrument;
use self::ears::Tracker;
use self::reading::{Reading, at_speed, bounded};
use crate::scene::{Hiss, Impact, MOST_AIRCRAFT, Scene};
use crate::{Moment, Vario};

/// A wind of 5 m/s is 22 dB at the ears. That is softer than life, so that it hides no distant motor.
const BREEZE_PA_S2_M2: f32 = 1e-5;
/// More thrust than this is a motor run, in which a vario says nothing of the air.
const GLIDING_THRUST_N: f32 = 0.2;

/// Turns each moment of a flight into a [`Scene`]. It voices the first 32 aircraft, and the first four drives of each.
#[derive(Debug, Default)]
pub struct Composer {
    instruments: Vec<Instrument>,
    pasts: [Option<Past>; MOST_AIRCRAFT],
    tracker: Tracker,
}

/// What an aircraft was doing at the last moment.
#[derive(Clone, Copy, Debug)]
struct Past {
    resets: u32,
    since_s: f64,
    wheels_down: usize,
    sink_m_s: f32,
}

impl Composer {
    /// Gives the airframes, in the order of a snapshot's aircraft. One that has none is silent.
    pub fn set_fleet(&mut self, airframes: &[Arc<Airframe>]) {
        self.instruments = airframes.iter().take(MOST_AIRCRAFT).map(|it| Instrument::new(it)).collect();
    }

    /// What is sounding at `moment`. Give it moments in order, at least 30 a second for a smooth sound.
    pub fn compose(&mut self, moment: &Moment<'_>) -> Scene {
        let clock_s = if moment.clock_s.is_finite() { moment.clock_s } else { 0.0 };
        let gain = bounded(moment.mix.gain.into(), 0.0, 1.0);
        let mut scene = Scene { clock_s, signal: moment.signal.map(|it| (it, gain)), ..Scene::default() };
        let Some(snapshot) = moment.snapshot else { return scene };
        scene.gain = if snapshot.paused { 0.0 } else { gain };
        scene.ears = self.tracker.follow(clock_s, &moment.listener, snapshot);
        scene.breeze = breeze(bounded(moment.listener.wind_m_s, 0.0, 30.0));
        scene.is_indoors = moment.listener.is_indoors;
        self.add_aircraft(snapshot, &mut scene);
        for event in moment.events {
            let aircraft = self.instruments.get(event.aircraft).zip(snapshot.aircraft.get(event.aircraft));
            let aircraft = aircraft.filter(|(_, state)| !state.ghost);
            let impact = aircraft.and_then(|(instrument, state)| impact::of(&event.what, instrument, state));
            impact.into_iter().for_each(|impact| add_impact(&mut scene, impact));
        }
        if let Some((instrument, state)) = self.instruments.first().zip(snapshot.aircraft.first()) {
            scene.climb_m_s = bounded(-state.velocity_ned_m_s.z, -20.0, 20.0);
            if has_vario(moment.mix.vario, instrument, state) {
                scene.vario_gain = bounded(moment.mix.vario_gain.into(), 0.0, 1.0);
            }
        }
        scene
    }

    fn add_aircraft(&mut self, snapshot: &Snapshot, scene: &mut Scene) {
        for (index, (instrument, state)) in self.instruments.iter().zip(&snapshot.aircraft).enumerate() {
            let Some(reading) = Reading::of(state).filter(|_| !state.ghost) else { continue };
            let past = self.pasts[index].filter(|past| past.resets == state.resets);
            let since_s = past.map_or(scene.clock_s, |past| past.since_s.min(scene.clock_s));
            let source = scene.aircraft[index].insert(instrument.play(&reading, since_s));
            source.place = at_speed(source.place, snapshot.training.speed);
            let (wheels_down, sink_m_s) = (reading.wheels_down, reading.place.velocity_ned_m_s.z);
            if let Some(past) = past.filter(|past| wheels_down > past.wheels_down) {
                add_impact(scene, impact::touchdown(instrument, reading.place, past.sink_m_s));
            }
            self.pasts[index] = Some(Past { resets: state.resets, since_s, wheels_down, sink_m_s });
        }
    }
}

/// When there are too many, it keeps those that are loudest at the ears.
fn add_impact(scene: &mut Scene, impact: Impact) {
    let ears_ned_m = scene.ears.place.position_ned_m;
    let heard = |it: &Option<Impact>| {
        it.map_or(0.0, |it| it.pa / it.place.position_ned_m.distance(ears_ned_m).max(1.0))
    };
    let faintest = scene.impacts.iter_mut().min_by(|a, b| heard(a).total_cmp(&heard(b)));
    if let Some(slot) = faintest.filter(|slot| heard(slot) < heard(&Some(impact))) {
        *slot = Some(impact);
    }
}

fn breeze(wind_m_s: f32) -> Hiss {
    let (hz, pa) = (150.0 + 35.0 * wind_m_s, BREEZE_PA_S2_M2 * wind_m_s * wind_m_s);
    Hiss { hz, pa, sharpness: 0.6, flutter_hz: 0.7, flutter: 0.45 }
}

fn has_vario(vario: Vario, instrument: &Instrument, state: &AircraftState) -> bool {
    let is_gliding = instrument.is_glider && state.power.thrust_n < GLIDING_THRUST_N.into();
    let is_flying = !(state.on_ground || state.in_hand || state.crashed);
    is_flying && (vario == Vario::On || (vario == Vario::Auto && is_gliding))
}
