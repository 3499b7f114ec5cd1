//! The crash report: which joint failed, how, and what hit what.

use bevy_egui::egui::{Align2, Vec2};
use tipstall_protocol::{CrashReport, Failure};

use crate::overlays::{Edges, Moment};
use crate::settings::Quantity;
use crate::theme::{DANGER, FAINT, TEXT, sentence};

/// More would cover the picture.
const MOST_REPORTS: usize = 3;

/// Those of `aircraft` that have one, down the left side.
pub(super) fn show(edges: &mut Edges, moment: &Moment, aircraft: &[usize]) {
    let fleet = &moment.subject.frame.snapshot.aircraft;
    let reports =
        aircraft.iter().filter_map(|index| Some((*index, fleet.get(*index)?.crash_report.as_ref()?)));
    for (index, report) in reports.take(MOST_REPORTS) {
        let whose = moment.subject.labels.get(index).map(|label| (label.to_uppercase(), (11.0, FAINT)));
        let styles = [(17.0, DANGER), (13.0, TEXT), (13.0, TEXT), (13.0, FAINT)];
        let lines = whose.into_iter().chain(sentences(report, moment).into_iter().zip(styles));
        edges.write(lines, Edges::COLUMN_WIDTH, Align2::LEFT_TOP, Vec2::DOWN);
    }
}

fn sentences(report: &CrashReport, moment: &Moment) -> [String; 4] {
    let (labels, speed) = (moment.subject.labels, |speed_m_s| moment.read(Quantity::Speed, speed_m_s));
    let cause = match &report.contact {
        Some(contact) => contact.naming_at(labels, speed(contact.closing_m_s)).to_string(),
        None => report.cause(labels).to_string(),
    };
    let is_moment = matches!(report.failure, Failure::Bending | Failure::Torsion);
    let one = moment.read(if is_moment { Quantity::Moment } else { Quantity::Force }, 1.0);
    let when = format!("at {} and {:.1} g", speed(report.speed_m_s), report.load_factor_g);
    [report.what_broke().to_string(), cause, report.overload_in(one.unit, one.value).to_string(), when]
        .map(|words| sentence(&words))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::overlays::bench::Bench;
    use crate::settings::Units;

    #[test]
    fn it_is_in_the_pilots_units() {
        let mut bench = Bench::flying("trainer", "flat");
        let report = bench.state().crash_report.insert(CrashReport::default());
        (report.joint, report.load, report.limit) = ("left wing root".to_owned(), 22.597, 16.948);
        (report.speed_m_s, report.load_factor_g) = (26.8224, 9.0);
        let contact = report.contact.insert(Default::default());
        (contact.part, contact.against, contact.closing_m_s) =
            ("left wing".to_owned(), "tree".to_owned(), 13.4112);
        bench.settings.display.units = Units::Imperial;
        let expected = [
            "Left wing root snapped",
            "The left wing hit the tree at 30 mph",
            "200 lb in of bending, against a limit of 150",
            "At 60 mph and 9.0 g",
        ];
        assert_eq!(bench.draw(|edges, moment| show(edges, moment, &[0, 7])).texts(), expected);
    }
}
