//! A club night: sixteen aircraft, live and recorded, with a viewer for each.

use std::path::Path;
use std::time::Duration;

use serde::Serialize;
use tipstall_protocol::Spread;

use crate::BenchError;
use crate::daemon::Daemon;
use crate::spectator::Spectator;

const VIEWERS: usize = 16;

#[derive(Debug, Serialize)]
pub(crate) struct Club {
    pub(crate) ticks: u64,
    pub(crate) overruns: u64,
    /// The daemon's alone.
    pub(crate) cores: f64,
    pub(crate) work_us: Spread,
    /// For the viewer that got fewest.
    pub(crate) frames_a_second: f64,
}

pub(crate) async fn fly(program: &Path, length: Duration) -> Result<Club, BenchError> {
    let daemon = Daemon::start(program, &["--scenario", "club-16", "--record"])?;
    let mut viewers = Vec::new();
    for _ in 0..VIEWERS {
        viewers.push(Spectator::join(&daemon).await?);
    }
    let frames = || Vec::from_iter(viewers.iter().map(|viewer| viewer.look(|seen| seen.frames)));
    let (before, span) = viewers[0].span(async { Ok(frames()) }, length).await?;
    let fewest = frames().into_iter().zip(before).map(|(now, before)| now - before).min().unwrap_or(0);
    Ok(Club {
        ticks: span.ticks(),
        overruns: span.overruns(),
        cores: span.cores(),
        work_us: span.after.work_us,
        frames_a_second: fewest as f64 / span.seconds(),
    })
}
