//! One long flight, to show up memory that grows or a clock that drifts.

use std::fmt::{self, Formatter};
use std::path::Path;
use std::time::Duration;

use serde::Serialize;
use tipstall_protocol::Timing;
use tokio::time::{Instant, sleep, sleep_until};

use crate::BenchError;
use crate::pilot::Pilot;

const MINUTE: Duration = Duration::from_secs(60);
/// Each minute ends with a crash, and this long as a wreck.
const WRECKED: Duration = Duration::from_secs(10);
const MOMENT: Duration = Duration::from_secs(1);

/// How a daemon stood after one minute of a soak. It displays as a line under [`Minute::HEADING`].
#[derive(Debug, Serialize)]
pub struct Minute {
    minute: u32,
    /// How far simulated time has gained on this process's own clock.
    drift_ms: f64,
    timing: Timing,
}

impl Minute {
    /// The names of the columns.
    pub const HEADING: &str = "minute  memory MB  drift ms  lost ms  overruns  late p99 µs";
}

impl fmt::Display for Minute {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Self { minute, drift_ms, timing: Timing { memory_mb, lost_s, overruns, lateness_us, .. } } = self;
        let lost_ms = 1000.0 * lost_s;
        write!(
            out,
            "{minute:>6}{memory_mb:>11.1}{drift_ms:>10.1}{lost_ms:>9.0}{overruns:>10}{:>13}",
            lateness_us.p99
        )
    }
}

pub(crate) async fn fly(
    program: &Path,
    minutes: u32,
    mut tell: impl FnMut(Minute) -> bool,
) -> Result<(), BenchError> {
    let (pilot, mut probe) = Pilot::arrive(program).await?;
    let flight = async {
        // Each copy for a rewind grows once, to hold a wreck. What grows after that is a leak.
        pilot.crash().await?;
        sleep(MINUTE + 2 * MOMENT).await;
        let (began, first_lead_s) = (Instant::now(), pilot.viewer.lead_s(MOMENT).await);
        for minute in 1..=minutes {
            pilot.cruise().await?;
            sleep_until(began + minute * MINUTE - WRECKED).await;
            pilot.crash().await?;
            sleep(WRECKED / 2).await;
            let drift_ms = 1000.0 * (pilot.viewer.lead_s(MOMENT).await - first_lead_s);
            if !tell(Minute { minute, drift_ms, timing: pilot.viewer.fresh_timing().await? }) {
                break;
            }
        }
        Ok(())
    };
    pilot.holding(&mut probe.radio, flight).await
}
