//! All that a pilot can do that might hold up a tick.

use std::cell::Cell;
use std::time::Duration;

use serde::Serialize;
use tipstall_protocol::{Command, Rewinding};

use crate::BenchError;
use crate::pilot::Pilot;
use crate::spectator::{Seen, Spectator};

/// Long enough for an upset to be over, and then to be no longer the daemon's recent longest.
const AFTERMATH: Duration = Duration::from_millis(700);
/// The system causes overruns of its own now and then. One that the upset causes comes every time.
const MOST_TRIES: u32 = 3;

/// The best try at one.
#[derive(Debug, Serialize)]
pub(crate) struct Upset {
    pub(crate) name: &'static str,
    pub(crate) longest_tick_us: u64,
    pub(crate) overruns: u64,
    pub(crate) tries: u32,
}

/// Also returns how far back a rewind could go.
pub(crate) async fn try_each(pilot: &Pilot) -> Result<(f64, Vec<Upset>), BenchError> {
    let (Pilot { daemon, viewer, .. }, farthest_s) = (pilot, Cell::new(0.0_f64));
    let go_back = async |_| {
        let rewind = |seen: &Seen| seen.frame.snapshot.training.rewind;
        viewer.send(Command::Rewind { seconds: Rewinding::LONGEST_S }).await?;
        viewer.until("the rewind", |seen| rewind(seen).is_some()).await?;
        farthest_s.update(|so_far_s| viewer.look(rewind).map_or(so_far_s, |it| so_far_s.max(it.back_s)));
        viewer.until("the countdown", |seen| rewind(seen).is_none()).await
    };
    let tune = |tries: u32| Command::Tune {
        key: "parts.battery.aft_mm".to_owned(),
        value: 170.0 + f64::from(tries),
    };
    let choose =
        |tries: u32| Command::SetAircraft { name: ["trainer", "sport"][tries as usize % 2].to_owned() };
    let upsets = vec![
        measure("rewind", viewer, go_back).await?,
        measure("viewer joining", viewer, async |_| Spectator::join(daemon).await).await?,
        measure("tuning", viewer, async |tries| viewer.change(tune(tries)).await).await?,
        measure("crash", viewer, async |_| pilot.crash().await).await?,
        measure("reset", viewer, async |_| pilot.cruise().await).await?,
        measure("another aircraft", viewer, async |tries| viewer.change(choose(tries)).await).await?,
    ];
    Ok((farthest_s.get(), upsets))
}

/// `deed` is told which try it is, from 1.
async fn measure<T>(
    name: &'static str,
    viewer: &Spectator,
    deed: impl AsyncFn(u32) -> Result<T, BenchError>,
) -> Result<Upset, BenchError> {
    let mut best = Upset { name, longest_tick_us: u64::MAX, overruns: u64::MAX, tries: 0 };
    while best.overruns > 0 && best.tries < MOST_TRIES {
        best.tries += 1;
        let (_, span) = viewer.span(deed(best.tries), AFTERMATH).await?;
        if span.overruns() == 0 || span.longest_tick_us < best.longest_tick_us {
            (best.longest_tick_us, best.overruns) = (span.longest_tick_us, span.overruns());
        }
    }
    Ok(best)
}
