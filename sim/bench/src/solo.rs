//! One pilot and one viewer, live: first steady flight, and then all that might upset the tick.

use std::io;
use std::path::Path;
use std::time::Duration;

use serde::Serialize;
use tipstall_protocol::{Spread, Timing};

use crate::BenchError;
use crate::latency::Latency;
use crate::pilot::Pilot;
use crate::spectator::Span;
use crate::upsets::{self, Upset};

#[derive(Debug, Serialize)]
pub(crate) struct Solo {
    /// From starting the process.
    pub(crate) first_tick_s: f64,
    /// At the end of the steady flight.
    pub(crate) timing: Timing,
    pub(crate) most_memory_mb: f64,
    /// How far back it could then go.
    pub(crate) rewind_s: f64,
    pub(crate) latency: Latency,
    pub(crate) relay_us: Spread,
    pub(crate) upsets: Vec<Upset>,
}

pub(crate) async fn fly(program: &Path, length: Duration, relay_us: Spread) -> Result<Solo, BenchError> {
    let (pilot, mut probe) = Pilot::arrive(program).await?;
    pilot.holding(&mut probe.radio, pilot.cruise()).await?;
    let cruise = *pilot.sticks.borrow();
    let nudging = async {
        let nudge = move || probe.nudge(cruise, length).map(|latency| (latency, probe));
        tokio::task::spawn_blocking(nudge).await.map_err(io::Error::from)?
    };
    let ((latency, mut probe), steady) = pilot.viewer.span(nudging, Duration::ZERO).await?;
    let (rewind_s, upsets) = pilot.holding(&mut probe.radio, upsets::try_each(&pilot)).await?;
    let (Span { after: timing, most_memory_mb, .. }, first_tick_s) = (steady, pilot.first_tick.as_secs_f64());
    Ok(Solo { first_tick_s, timing, most_memory_mb, rewind_s, latency, relay_us, upsets })
}
