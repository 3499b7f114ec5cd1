//! One flight, in words and plots.

use tipstall_plot::Chart;
use tipstall_protocol::{Debrief, FlightEntry, LessonListing, MainControl, Reason, TrackPoint, Verdict};

use super::Column::{Number, Words};
use super::{Block, Page, Section, table, titled};
use crate::course::Marks;
use crate::wording::{duration, minute};

const MAP_HEIGHT: u32 = 360;
const TRACE_HEIGHT: u32 = 190;

impl Page {
    /// The debrief of one of `pilot`'s flights.
    pub fn of_debrief(debrief: &Debrief, pilot: &str, course: &[LessonListing]) -> Self {
        let flight = &debrief.flight;
        let marks = Marks { course, records: &[] };
        let next = debrief.next_lesson.as_deref().and_then(|name| marks.lesson(name));
        let next = next.map(|lesson| format!("Next lesson: {}", lesson.listing.title));
        let recording = flight
            .recording
            .as_ref()
            .map(|it| format!("It is {:.0} s into the recording {}.", it.from_s, it.name));
        let notes = debrief.awards.iter().cloned().chain(next).chain(recording).map(Block::Paragraph);
        let sections = [
            Some(Section::plain([figures(flight)])),
            debrief.verdict.as_ref().map(verdict),
            Some(match &debrief.weak_spot {
                Some(spot) => Section::headed(
                    format!("Weak spot: {}", spot.title),
                    [Block::Paragraph(spot.detail.clone())],
                ),
                None => Section::plain([Block::Paragraph("No weak spot stood out.".to_owned())]),
            }),
            Some(Section::plain(notes)),
        ];
        let about = [Some(minute(&flight.began)), flight.exercise.clone()]
            .into_iter()
            .chain([Some(flight.aircraft.clone()), Some(flight.field.clone())]);
        let subtitle = about.flatten().collect::<Vec<_>>().join(", ");
        let plots = plots(debrief).into_iter().map(|plot| Section::plain([plot]));
        Self::new(titled("Debrief", pilot), subtitle, sections.into_iter().flatten().chain(plots))
    }
}

fn figures(flight: &FlightEntry) -> Block {
    let mut figures = vec![
        ("Airtime", duration(flight.airtime_s)),
        ("Landings", flight.landings.to_string()),
        ("Crashes", flight.crashes.to_string()),
        ("Take-overs", flight.take_overs.to_string()),
        ("Rewinds", flight.rewinds.to_string()),
    ];
    figures.extend(flight.best_lap_s.map(|lap_s| ("Best lap", format!("{lap_s:.2} s"))));
    Block::Figures(figures)
}

fn verdict(verdict: &Verdict) -> Section {
    let row = |reason: &Reason| {
        let fails = if reason.fails { " (a fail)" } else { "" };
        [reason.marks_lost.to_string(), format!("{}{fails}", reason.text)]
    };
    let outcome = if verdict.passed { "Passed" } else { "Not passed" };
    let reasons = table([Number("Marks lost"), Words("Reason")], verdict.reasons.iter().map(row));
    Section::headed(
        format!("{outcome}, with {} out of 100", verdict.score),
        [reasons.unwrap_or_else(|| Block::Paragraph("No reasons were given.".to_owned()))],
    )
}

fn plots(debrief: &Debrief) -> Vec<Block> {
    let track = &debrief.track;
    if track.len() < 2 {
        return Vec::new();
    }
    let nearest = |time_s: &f32| {
        let apart_s = |point: &TrackPoint| (point.time_s - time_s).abs();
        track.iter().min_by(|a, b| apart_s(a).total_cmp(&apart_s(b)))
    };
    let marked: Vec<&TrackPoint> =
        debrief.weak_spot.iter().flat_map(|spot| &spot.moments_s).filter_map(nearest).collect();
    let from_above =
        |point: &TrackPoint| (f64::from(point.position_ned_m.y), f64::from(point.position_ned_m.x));
    let height = |point: &TrackPoint| (f64::from(point.time_s), -f64::from(point.position_ned_m.z));

    let map = Chart::new("East of the middle of the strip (m)", "North (m)")
        .as_a_map()
        .spanning(-10.0, 10.0)
        .line("", track.iter().map(from_above))
        .marks("Weak spot", marked.iter().copied().map(from_above))
        .marks("Start", track.first().map(from_above))
        .marks("End", track.last().map(from_above));
    let profile = Chart::new("Time (s)", "Height (m)")
        .spanning(0.0, 5.0)
        .line("", track.iter().map(height))
        .marks("", marked.iter().copied().map(height));
    let sticks = |controls: [MainControl; 2]| {
        controls.into_iter().fold(
            Chart::new("Time (s)", "Stick (%)").spanning(-100.0, 100.0),
            |chart, control| {
                let stick = |point: &TrackPoint| 100.0 * f64::from(point.sticks[control as usize]);
                chart.line(control.name(), track.iter().map(|point| (f64::from(point.time_s), stick(point))))
            },
        )
    };
    vec![
        Block::Plot(map, MAP_HEIGHT),
        Block::Plot(profile, TRACE_HEIGHT),
        Block::Plot(sticks([MainControl::Aileron, MainControl::Rudder]), TRACE_HEIGHT),
        Block::Plot(sticks([MainControl::Elevator, MainControl::Throttle]), TRACE_HEIGHT),
    ]
}
