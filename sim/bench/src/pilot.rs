//! A stand-in for a pilot: a receiver and a viewer, on a daemon that flies the trainer at the club field.

use std::convert::Infallible;
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use serialport::{SerialPort, TTYPort};
use tipstall_protocol::{AircraftState, Command, Launch, Sticks};
use tokio::sync::watch;
use tokio::time::sleep;

use crate::BenchError;
use crate::daemon::Daemon;
use crate::latency::Probe;
use crate::radio::Radio;
use crate::spectator::Spectator;

const RADIO_INTERVAL: Duration = Duration::from_millis(4);

pub(crate) struct Pilot {
    pub(crate) daemon: Daemon,
    pub(crate) viewer: Spectator,
    pub(crate) sticks: watch::Sender<Sticks>,
    /// From starting the daemon's process.
    pub(crate) first_tick: Duration,
    _port: TTYPort,
}

impl Pilot {
    /// With the probe that has the receiver, and hears the daemon's states.
    pub(crate) async fn arrive(program: &Path) -> Result<(Self, Probe), BenchError> {
        let (radio, port) = Radio::new()?;
        let (mut probe, input) = (Probe::new(radio)?, format!("crsf:{}", port.name().unwrap_or_default()));
        let (output, started) = (format!("json:udp://{}@1000", probe.address()?), Instant::now());
        let daemon = Daemon::start(program, &["--input", &input, "--output", &output])?;
        let first_tick = probe.next_state()?.1 - started;
        let viewer = Spectator::join(&daemon).await?;
        Ok((Self { daemon, viewer, sticks: watch::Sender::default(), first_tick, _port: port }, probe))
    }

    /// Sends the sticks as they are from moment to moment, until `deed` is done.
    pub(crate) async fn holding<T>(
        &self,
        radio: &mut Radio,
        deed: impl Future<Output = Result<T, BenchError>>,
    ) -> Result<T, BenchError> {
        tokio::select! {
            done = deed => done,
            Err(why) = self.transmit(radio) => Err(why.into()),
        }
    }

    async fn transmit(&self, radio: &mut Radio) -> io::Result<Infallible> {
        loop {
            radio.discard_telemetry()?;
            radio.send(&self.sticks.borrow())?;
            sleep(RADIO_INTERVAL).await;
        }
    }

    /// Starts afresh, and leaves it flying level by itself.
    pub(crate) async fn cruise(&self) -> Result<(), BenchError> {
        self.viewer.send(Command::SetLevelling { on: true }).await?;
        self.start(Launch::Air, 0.5).await
    }

    /// Starts afresh, and dives into the ground at full power.
    pub(crate) async fn crash(&self) -> Result<(), BenchError> {
        self.viewer.send(Command::SetLevelling { on: false }).await?;
        self.start(Launch::Final, 1.0).await?;
        self.sticks.send_modify(|sticks| *sticks = sticks.elevator(-0.3));
        self.viewer.until("the crash", |seen| seen.ours_is(|ours| ours.damaged)).await
    }

    async fn start(&self, launch: Launch, throttle: f64) -> Result<(), BenchError> {
        self.viewer.send(Command::SetLaunch { launch }).await?;
        // The motor arms only with its throttle closed.
        for throttle in [0.0, throttle] {
            self.sticks.send_replace(Sticks::idle().throttle(throttle));
            let follows = |ours: &AircraftState| {
                ours.start.launch == launch
                    && ours.power.armed
                    && (ours.sticks.throttle - throttle).abs() < 0.05
            };
            self.viewer.until("the throttle to move", |seen| seen.ours_is(follows)).await?;
        }
        Ok(())
    }
}
