//! A viewer and a sound card, each on its own clock, round a flight that a test scripts.

use std::sync::Arc;

use glam::DVec3;
use tipstall_airframe::Airframe;
use tipstall_protocol::{AircraftState, Event, Happening, Snapshot};
use tipstall_sound::{Composer, Listener, Mix, Moment, Signal, Synthesizer};
use tipstall_store::{Document, Kind, Library};

use crate::analysis::Track;

pub(crate) const SOUND_M_S: f64 = 343.0;
/// The sound card asks for this much at a time.
const BUFFER_S: f64 = 0.005;

pub(crate) fn stock(name: &str) -> Arc<Airframe> {
    altered(name, "", "")
}

/// A stock aircraft, with `line` added below `heading`.
pub(crate) fn altered(name: &str, heading: &str, line: &str) -> Arc<Airframe> {
    let text = Airframe::read(&Library::stock().find(Kind::Aircraft, name).unwrap()).unwrap().text;
    assert!(text.contains(heading));
    let text = text.replacen(heading, &format!("{heading}\n{line}"), 1);
    Arc::new(Airframe::read(&Document::new(name, &text)).unwrap())
}

/// What a script sets at each frame. It starts with all at rest in the air, 10 m north of the listener.
pub(crate) struct Cue {
    pub(crate) time_s: f64,
    pub(crate) snapshot: Snapshot,
    pub(crate) listener: Listener,
    pub(crate) mix: Mix,
    pub(crate) signal: Option<Signal>,
    pub(crate) has_frame: bool,
    pub(crate) is_stalled: bool,
    last_s: f64,
    events: Vec<Event>,
}

impl Cue {
    pub(crate) fn ours(&mut self) -> &mut AircraftState {
        &mut self.snapshot.aircraft[0]
    }

    /// Turns every drive, with the thrust and current of a sport model.
    pub(crate) fn run(&mut self, rpm: f64) -> &mut Self {
        for state in &mut self.snapshot.aircraft {
            let (power, share) = (&mut state.power, rpm / 9000.0);
            (power.propellers_rpm, power.engines_running) = (vec![rpm; 2], vec![true; 2]);
            (power.thrust_n, power.current_a, power.battery_v) = (10.0 * share * share, 20.0 * share, 14.8);
        }
        self
    }

    pub(crate) fn travel(&mut self, from_ned_m: DVec3, velocity_ned_m_s: DVec3) {
        self.ours().position_ned_m = from_ned_m + velocity_ned_m_s * self.time_s;
        self.ours().velocity_ned_m_s = velocity_ned_m_s;
    }

    pub(crate) fn happen(&mut self, at_s: f64, what: Happening) {
        if self.last_s < at_s && at_s <= self.time_s {
            self.events.push(Event::new(0, at_s, 0, what));
        }
    }
}

pub(crate) struct Rig {
    pub(crate) fleet: Vec<Arc<Airframe>>,
    pub(crate) rate_hz: u32,
    pub(crate) frames_hz: f64,
    /// The share by which a frame may be longer or shorter.
    pub(crate) jitter: f64,
}

impl Rig {
    pub(crate) fn of(airframe: Arc<Airframe>) -> Self {
        Self { fleet: vec![airframe], rate_hz: 48_000, frames_hz: 64.0, jitter: 0.0 }
    }

    pub(crate) fn stock(name: &str) -> Self {
        Self::of(stock(name))
    }

    pub(crate) fn left(&self, seconds: f64, script: impl FnMut(&mut Cue)) -> Track {
        let [left, _] = self.record(seconds, script);
        left
    }

    /// The left ear's third quarter-second and its fourth, by when all has settled.
    pub(crate) fn steady(&self, script: impl FnMut(&mut Cue)) -> Track {
        self.left(1.0, script).during(0.5..1.0)
    }

    pub(crate) fn record(&self, seconds: f64, mut script: impl FnMut(&mut Cue)) -> [Track; 2] {
        let (mut composer, mut synthesizer) = (Composer::default(), Synthesizer::new(self.rate_hz).unwrap());
        composer.set_fleet(&self.fleet);
        let rate_hz = f64::from(self.rate_hz);
        let mut samples = vec![[0.0; 2]; (seconds * rate_hz) as usize];
        let (mut frame, mut last_s, mut next_s, mut played_s) = (0.0, -1.0, 0.0, 0.0);
        for buffer in samples.chunks_mut((BUFFER_S * rate_hz) as usize) {
            while next_s <= played_s {
                let mut cue = self.cue(last_s, next_s);
                script(&mut cue);
                let mut moment = Moment::default();
                (moment.clock_s, moment.listener, moment.mix) = (next_s, cue.listener, cue.mix);
                (moment.snapshot, moment.events) = (cue.has_frame.then_some(&cue.snapshot), &cue.events);
                moment.signal = cue.signal;
                if !cue.is_stalled {
                    synthesizer.hear(&composer.compose(&moment));
                }
                frame += 1.0;
                last_s = next_s;
                next_s += (1.0 + self.jitter * libm::sin(frame * frame)) / self.frames_hz;
            }
            synthesizer.render(buffer);
            played_s += buffer.len() as f64 / rate_hz;
        }
        [0, 1].map(|ear| Track { samples: samples.iter().map(|it| it[ear].into()).collect(), rate_hz })
    }

    fn cue(&self, last_s: f64, time_s: f64) -> Cue {
        let (mut snapshot, mut state) = (Snapshot::default(), AircraftState::default());
        state.position_ned_m.x = 10.0;
        snapshot.aircraft = vec![state; self.fleet.len()];
        let (listener, mix) = Default::default();
        Cue {
            time_s,
            snapshot,
            listener,
            mix,
            signal: None,
            has_frame: true,
            is_stalled: false,
            last_s,
            events: Vec::new(),
        }
    }
}
