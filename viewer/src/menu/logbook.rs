//! The pilot's totals, records and latest flights.

use tipstall_protocol::{Command, Excerpt, FlightEntry, Progress};

use super::widgets::Sheet;
use crate::connection::Session;
use crate::theme::{GOOD, TEXT, minutes_and_seconds};

/// `opened` is when the flight began that the pilot has clicked on.
pub(super) fn show(
    sheet: &mut Sheet,
    progress: &Progress,
    ghost: Option<&Excerpt>,
    opened: &mut Option<String>,
) {
    sheet.write((!progress.pilot.is_empty()).then(|| (progress.pilot.clone(), (18.0, TEXT))));
    sheet.write(
        (!progress.ratings.is_empty())
            .then(|| (format!("Rated: {}", progress.ratings.join(", ")), (14.5, GOOD))),
    );
    sheet.figures(&[
        ("Flights", progress.flights.to_string()),
        ("Airtime", hours_and_minutes(progress.airtime_s)),
        ("Points", progress.points.to_string()),
        ("Landings", progress.landings.to_string()),
        ("Crashes", progress.crashes.to_string()),
        ("Take-overs", progress.take_overs.to_string()),
    ]);
    if ghost.is_some() && sheet.can(Session::is_flown) {
        sheet.heading("A ghost flies beside you");
        sheet.commands([("Drop the ghost", Command::SetGhost { recording: None, from_s: 0.0 })]);
    }
    sheet.heading("Latest flights");
    if progress.recent.is_empty() {
        sheet.note("None yet. A flight is logged when it ends.");
    }
    let open = progress.recent.iter().position(|it| Some(&it.began) == opened.as_ref()).unwrap_or_default();
    for (index, flight) in progress.recent.iter().enumerate() {
        if sheet.option(&title(flight), &summary(flight), index == open) {
            *opened = Some(flight.began.clone());
        }
        if index == open {
            offer(sheet, flight);
        }
    }
    if !progress.laps.is_empty() {
        sheet.heading("Lap records");
    }
    for lap in &progress.laps {
        sheet.write([(format!("{}: {:.2} s", lap.race, lap.lap_s), (14.5, TEXT))]);
        sheet.note(&format!("{}, {}", lap.aircraft, when(&lap.set)));
    }
}

/// What can be done with its recording.
pub(super) fn offer(sheet: &mut Sheet, flight: &FlightEntry) {
    let Some(Excerpt { name, from_s, is_kept, .. }) = flight.recording.clone() else {
        return sheet.note("It has no recording, or that has been pruned.");
    };
    let labels = ["Replay", if is_kept { "Kept" } else { "Keep" }];
    let ghost = sheet.can(Session::is_flown).then_some("Ghost");
    match sheet.buttons(labels.into_iter().chain(ghost), is_kept.then_some(1)) {
        Some(0) => sheet.start(Command::Replay { recording: name, from_s }),
        Some(1) => sheet.send(Command::KeepRecording { recording: Some(name), keep: !is_kept }),
        Some(_) => sheet.start(Command::SetGhost { recording: Some(name), from_s }),
        None => {}
    }
}

pub(super) fn title(flight: &FlightEntry) -> String {
    format!("{}, {}", flight.exercise.as_ref().unwrap_or(&flight.aircraft), when(&flight.began))
}

pub(super) fn summary(flight: &FlightEntry) -> String {
    let counts = [
        (flight.landings, "landing", "landings"),
        (flight.crashes, "crash", "crashes"),
        (flight.take_overs, "take-over", "take-overs"),
        (flight.rewinds, "rewind", "rewinds"),
    ];
    let counts = counts.into_iter().filter(|(count, ..)| *count > 0);
    let parts = [format!("{} in the air", minutes_and_seconds(flight.airtime_s))]
        .into_iter()
        .chain(counts.map(|(count, one, many)| format!("{count} {}", if count == 1 { one } else { many })))
        .chain(flight.score.map(|score| format!("score {score}")))
        .chain(flight.best_lap_s.map(|lap_s| format!("best lap {lap_s:.1} s")));
    parts.collect::<Vec<_>>().join(", ")
}

/// The date and the minute of an RFC 3339 time.
fn when(time: &str) -> String {
    time.get(.."2001-01-01T00:00".len()).unwrap_or(time).replace('T', " ")
}

fn hours_and_minutes(seconds: f64) -> String {
    match (seconds / 60.0) as u64 {
        0 => format!("{seconds:.0} s"),
        minutes @ ..60 => format!("{minutes} min"),
        minutes => format!("{} h {:02} min", minutes / 60, minutes % 60),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::menu::widgets::visit;

    #[test]
    fn the_flight_that_is_open_can_be_replayed_flown_beside_or_kept() {
        let (mut progress, mut opened) = (Progress::default(), None);
        progress.airtime_s = 3930.0;
        for minute in [45, 30] {
            let flight = progress.recent.push_mut(FlightEntry::default());
            (flight.began, flight.aircraft) =
                (format!("2026-05-01T18:{minute}:07+01:00"), "Trainer".to_owned());
            (flight.airtime_s, flight.landings, flight.crashes) = (125.0, 2, 1);
        }
        let excerpt = progress.recent[1].recording.insert(Excerpt::default());
        (excerpt.name, excerpt.from_s) = ("evening".to_owned(), 12.0);
        let ghost = excerpt.clone();
        let mut page = visit(|sheet| show(sheet, &progress, Some(&ghost), &mut opened));
        assert!(
            ["1 h 05 min", "2:05 in the air, 2 landings, 1 crash", "pruned"]
                .iter()
                .all(|it| page.drawn.says(it))
        );

        page.click("Trainer, 2026-05-01 18:30");
        let name = || "evening".to_owned();
        assert_eq!(page.click("Replay")[0], Command::Replay { recording: name(), from_s: 12.0 });
        assert_eq!(page.click("Ghost")[0], Command::SetGhost { recording: Some(name()), from_s: 12.0 });
        assert_eq!(page.click("Keep"), [Command::KeepRecording { recording: Some(name()), keep: true }]);
        assert_eq!(page.click("Drop the ghost"), [Command::SetGhost { recording: None, from_s: 0.0 }]);
    }
}
