//! A viewer that draws nothing.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tipstall_link::{LinkError, Peer, connect};
use tipstall_protocol::{AircraftState, Command, Frame, Timing, ToViewer};
use tokio::sync::watch;
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};

use crate::BenchError;
use crate::daemon::Daemon;

const PATIENCE: Duration = Duration::from_secs(30);

pub(crate) struct Spectator {
    peer: Arc<Peer>,
    seen: watch::Sender<Seen>,
    watching: JoinHandle<()>,
}

#[derive(Default)]
pub(crate) struct Seen {
    pub(crate) frame: Frame,
    pub(crate) frames: u64,
    pub(crate) welcomes: u64,
    /// Why the link has ended.
    lost: Option<String>,
    timing: Timing,
    /// Since the last span began.
    longest_tick_us: u64,
    most_memory_mb: f64,
    lead_s: f64,
}

/// How a daemon did while something was going on.
pub(crate) struct Span {
    before: Timing,
    pub(crate) after: Timing,
    pub(crate) longest_tick_us: u64,
    pub(crate) most_memory_mb: f64,
}

impl Seen {
    fn hear(&mut self, message: &ToViewer) {
        match *message {
            ToViewer::Welcome(_) => self.welcomes += 1,
            ToViewer::Timing(timing) => {
                self.longest_tick_us = self.longest_tick_us.max(timing.recent_work_us);
                (self.timing, self.most_memory_mb) = (timing, self.most_memory_mb.max(timing.memory_mb));
            }
            _ => {}
        }
    }

    pub(crate) fn ours_is(&self, so: impl FnOnce(&AircraftState) -> bool) -> bool {
        self.frame.snapshot.aircraft.first().is_some_and(so)
    }
}

impl Spectator {
    /// Returns once it has a frame.
    pub(crate) async fn join(daemon: &Daemon) -> Result<Self, BenchError> {
        let (peer, seen) = (Arc::new(connect(daemon.address).await?), watch::Sender::default());
        let spectator = Self { watching: tokio::spawn(watch(peer.clone(), seen.clone())), peer, seen };
        spectator.until("a first frame", |seen| seen.frames > 0).await?;
        Ok(spectator)
    }

    pub(crate) async fn send(&self, command: Command) -> Result<(), BenchError> {
        Ok(self.peer.send(&command).await?)
    }

    /// Sends a command that changes the aircraft, and waits to be told of the new one.
    pub(crate) async fn change(&self, command: Command) -> Result<(), BenchError> {
        let welcomes = self.look(|seen| seen.welcomes);
        self.send(command).await?;
        self.until("the aircraft to change", |seen| seen.welcomes > welcomes).await
    }

    pub(crate) async fn until(
        &self,
        what: &'static str,
        mut holds: impl FnMut(&Seen) -> bool,
    ) -> Result<(), BenchError> {
        let mut seen = self.seen.subscribe();
        let waited = timeout(PATIENCE, seen.wait_for(|seen| seen.lost.is_some() || holds(seen))).await;
        let seen = waited.ok().and_then(Result::ok).ok_or(BenchError::Stuck(what))?;
        seen.lost.clone().map_or(Ok(()), |why| Err(BenchError::Gone(why)))
    }

    pub(crate) fn look<T>(&self, read: impl FnOnce(&Seen) -> T) -> T {
        read(&self.seen.borrow())
    }

    /// Times the daemon from before `deed` until `aftermath` after it.
    pub(crate) async fn span<T>(
        &self,
        deed: impl Future<Output = Result<T, BenchError>>,
        aftermath: Duration,
    ) -> Result<(T, Span), BenchError> {
        let before = self.fresh_timing().await?;
        self.seen.send_modify(|seen| (seen.longest_tick_us, seen.most_memory_mb) = (0, 0.0));
        let done = deed.await?;
        sleep(aftermath).await;
        let after = self.fresh_timing().await?;
        let (longest_tick_us, most_memory_mb) = self.look(|seen| (seen.longest_tick_us, seen.most_memory_mb));
        Ok((done, Span { before, after, longest_tick_us, most_memory_mb }))
    }

    /// How far simulated time is ahead of this process's clock, by the promptest frame of the next `moment`.
    pub(crate) async fn lead_s(&self, moment: Duration) -> f64 {
        self.seen.send_modify(|seen| seen.lead_s = f64::MIN);
        sleep(moment).await;
        self.look(|seen| seen.lead_s)
    }

    pub(crate) async fn fresh_timing(&self) -> Result<Timing, BenchError> {
        let stale_s = self.look(|seen| seen.timing.uptime_s);
        self.until("the daemon's timing", |seen| seen.timing.uptime_s > stale_s).await?;
        Ok(self.look(|seen| seen.timing))
    }
}

impl Drop for Spectator {
    fn drop(&mut self) {
        self.watching.abort();
    }
}

impl Span {
    pub(crate) fn ticks(&self) -> u64 {
        self.after.ticks - self.before.ticks
    }

    /// With any ticks that were let go.
    pub(crate) fn overruns(&self) -> u64 {
        self.after.missed() - self.before.missed()
    }

    pub(crate) fn seconds(&self) -> f64 {
        self.after.uptime_s - self.before.uptime_s
    }

    /// How many the daemon kept busy.
    pub(crate) fn cores(&self) -> f64 {
        (self.after.cpu_s - self.before.cpu_s) / self.seconds()
    }
}

async fn watch(peer: Arc<Peer>, seen: watch::Sender<Seen>) {
    let frames = async {
        let (mut updates, epoch) = (peer.updates(), Instant::now());
        loop {
            let frame: Frame = updates.next().await?;
            seen.send_modify(|seen| {
                seen.lead_s = seen.lead_s.max(frame.snapshot.time_s - epoch.elapsed().as_secs_f64());
                (seen.frame, seen.frames) = (frame, seen.frames + 1);
            });
        }
    };
    let messages = async {
        loop {
            let message = peer.receive().await?;
            seen.send_modify(|seen| seen.hear(&message));
        }
    };
    let Err::<Infallible, LinkError>(why) = tokio::select! {
        ended = frames => ended,
        ended = messages => ended,
    };
    seen.send_modify(|seen| seen.lost = Some(why.to_string()));
}
