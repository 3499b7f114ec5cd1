//! The report as text.

use std::fmt::{self, Formatter};

use tipstall_protocol::Spread;

use crate::Report;
use crate::report::{Bar, Limit, Purpose};
use crate::upsets::Upset;

/// Of a bar that stands for the whole.
const FULL_WIDTH: f64 = 50.0;
const PURPOSES: [(Purpose, &str); 3] = [
    (Purpose::Solo, "One pilot"),
    (Purpose::Club, "A club: 16 aircraft, recorded, with 16 viewers"),
    (Purpose::Crowd, "A crowd of computer pilots"),
];

impl fmt::Display for Report {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        self.write_models(out)?;
        self.write_latency(out)?;
        self.write_details(out)?;
        for (purpose, heading) in PURPOSES {
            let bars = || self.bars.iter().filter(|bar| bar.purpose == purpose);
            let verdict = if bars().all(|bar| bar.holds) { "keeps up" } else { "FALLS SHORT" };
            writeln!(out, "\n{heading}: {verdict}")?;
            bars().try_for_each(|bar| writeln!(out, "{bar}"))?;
        }
        if self.bars.iter().any(|bar| !bar.holds) {
            let priority = if self.solo.timing.realtime_priority { "" } else { "allow real-time priority, " };
            writeln!(
                out,
                "\nTo do better: close other programs, {priority}or fly with --rate 500. See docs/performance.md."
            )?;
        }
        Ok(())
    }
}

impl Report {
    fn write_models(&self, out: &mut Formatter<'_>) -> fmt::Result {
        writeln!(out, "Simulating one tick of a trainer takes {:.1} µs", self.tick.whole_us)?;
        self.tick.models.iter().try_for_each(|model| {
            row(out, model.name, &format!("{:.2} µs", model.us), model.us / self.tick.whole_us)
        })
    }

    fn write_latency(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let bins = &self.solo.latency.histogram;
        let total: usize = bins.iter().map(|bin| bin.count).sum();
        writeln!(out, "\nFrom a receiver's bytes to the streamed state, in {total} movements")?;
        bins.iter().try_for_each(|bin| {
            let label =
                bin.under_us.map_or("longer".to_owned(), |us| format!("under {} ms", us as f64 / 1000.0));
            row(out, &label, &bin.count.to_string(), bin.count as f64 / total as f64)
        })
    }

    fn write_details(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let (solo, timing) = (&self.solo, &self.solo.timing);
        writeln!(out, "\n{:<30}{:>9}{:>9}{:>9}", "In microseconds", "median", "p99", "longest")?;
        for (title, Spread { p50, p99, max, .. }) in [
            ("Receiver to state", solo.latency.spread_us),
            ("The same for a bare relay", solo.relay_us),
            ("Waking late", timing.lateness_us),
            ("A live tick of one aircraft", timing.work_us),
            ("A live tick of sixteen", self.club.work_us),
        ] {
            writeln!(out, "  {title:<28}{p50:>9}{p99:>9}{max:>9}")?;
        }
        writeln!(out, "\n{:<25}{:>14}{:>9}{:>7}", "Upsets", "longest tick", "overruns", "tries")?;
        for Upset { name, longest_tick_us, overruns, tries } in &solo.upsets {
            writeln!(out, "  {name:<23}{longest_tick_us:>11} µs{overruns:>9}{tries:>7}")?;
        }
        let [priority, memory] = [timing.realtime_priority, timing.memory_locked]
            .map(|it| if it { "granted" } else { "not granted" });
        writeln!(out, "\nReal-time priority was {priority}, and locked memory was {memory}.")?;
        writeln!(out, "The rewind buffer held {:.0} s when memory was read.", solo.rewind_s)?;
        let crowd = &self.crowd;
        writeln!(
            out,
            "An aircraft took {:.1} µs a tick among 30 and {:.1} among 300, which then flew on {} threads.",
            crowd.among_30_us, crowd.among_300_us, crowd.threads
        )
    }
}

impl fmt::Display for Bar {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let (unit, decimals) = self.unit;
        let limit = match self.limit {
            Limit::Under(limit) => format!("under {limit}{unit}"),
            Limit::Over(limit) => format!("over {limit}{unit}"),
        };
        let (value, verdict) =
            (format!("{:.decimals$}{unit}", self.value), if self.holds { "ok" } else { "SHORT" });
        write!(out, "  {:<45}{value:>9}   {limit:<14}{verdict}", self.title)
    }
}

/// Any share at all gets a mark.
fn row(out: &mut Formatter<'_>, label: &str, figure: &str, share: f64) -> fmt::Result {
    let line = format!("  {label:<15}{figure:>9}  {}", "#".repeat((share * FULL_WIDTH).ceil() as usize));
    writeln!(out, "{}", line.trim_end())
}
