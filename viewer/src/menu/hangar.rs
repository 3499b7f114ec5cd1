//! Choosing an aircraft, and the figures of the one on the turntable.

use bevy_egui::egui::{self, Align2, RichText, vec2};
use tipstall_airframe::Airframe;
use tipstall_flight::{Envelope, Reference};
use tipstall_protocol::{Catalogue, Command, Progress};

use super::widgets::{self, Sheet};
use crate::connection::Session;
use crate::prediction::Prediction;
use crate::settings::{Quantity, Units};
use crate::theme::{BACKDROP, FAINT, MARGIN};

const FIGURE_WIDTH: f32 = 118.0;

pub(super) fn show(sheet: &mut Sheet, catalogue: &Catalogue, progress: &Progress, session: &Session) {
    for listing in &catalogue.aircraft {
        let detail = match progress.locked.iter().find(|(name, _)| name.eq_ignore_ascii_case(&listing.name)) {
            Some((_, rating)) => format!("LOCKED until you earn the rating {rating}"),
            None if let Some(package) = &listing.package => format!("From the package {package}"),
            None if listing.is_own => "Your own".to_owned(),
            None => String::new(),
        };
        if sheet.option(&listing.title, &detail, listing.name.eq_ignore_ascii_case(&session.aircraft_name)) {
            sheet.send(Command::SetAircraft { name: listing.name.clone() });
        }
    }
}

/// Along the bottom of `room`, if that has the width.
pub(super) fn figures(
    context: &egui::Context,
    room: egui::Rect,
    session: &Session,
    prediction: &Prediction,
    units: Units,
) {
    let width = (room.width() - 2.0 * MARGIN - 32.0).min(5.0 * FIGURE_WIDTH + 40.0);
    let Some(airframe) = session.airframes.first().filter(|_| width > 2.0 * FIGURE_WIDTH) else { return };
    let area =
        egui::Area::new("figures".into()).pivot(Align2::CENTER_BOTTOM).fade_in(false).interactable(false);
    area.fixed_pos(room.center_bottom() - vec2(0.0, MARGIN)).show(context, |ui| {
        egui::Frame::new().fill(BACKDROP.gamma_multiply(0.9)).corner_radius(10).inner_margin(16).show(
            ui,
            |ui| {
                ui.set_width(width);
                ui.heading(&airframe.name);
                ui.label(RichText::new(description(&airframe.text)).color(FAINT));
                ui.add_space(8.0);
                let figures = figures_of(airframe, prediction.envelope(), units);
                egui::Grid::new("figures").min_col_width(FIGURE_WIDTH).spacing([8.0, 8.0]).show(ui, |ui| {
                    for row in figures.chunks((width / (FIGURE_WIDTH + 8.0)) as usize) {
                        for (title, value) in row {
                            ui.vertical(|ui| widgets::figure(ui, title, value));
                        }
                        ui.end_row();
                    }
                });
            },
        );
    });
}

fn figures_of(airframe: &Airframe, envelope: Option<&Envelope>, units: Units) -> Vec<(&'static str, String)> {
    let (mass_kg, area_m2) = (airframe.mass().kg, Reference::of(airframe).area_m2);
    let read = |quantity, si| units.read(quantity, si).to_string();
    let predicted = |figure: &dyn Fn(&Envelope) -> Option<String>| {
        envelope.map_or("…".to_owned(), |envelope| figure(envelope).unwrap_or_else(|| "none".to_owned()))
    };
    let mut figures = vec![
        ("Span", read(Quantity::Length, airframe.span_m())),
        ("Weight", read(Quantity::Mass, mass_kg)),
        ("Wing area", read(Quantity::WingArea, area_m2)),
        ("Wing loading", read(Quantity::WingLoading, mass_kg / area_m2)),
        ("Stall", predicted(&|it| Some(read(Quantity::Speed, it.stall_speed_m_s?)))),
        ("Glide", predicted(&|it| Some(format!("{:.0} to 1", it.glide_ratio?)))),
        ("Roll", predicted(&|it| Some(format!("{:.0}°/s", it.roll_rate_rad_s?.to_degrees())))),
    ];
    if airframe.drives.is_empty() {
        figures.push(("Least sink", predicted(&|it| Some(read(Quantity::Climb, it.least_sink_m_s?)))));
    } else {
        figures.extend([
            ("Top speed", predicted(&|it| Some(read(Quantity::Speed, it.top_speed_m_s?)))),
            ("Climb", predicted(&|it| Some(read(Quantity::Climb, it.climb_m_s?)))),
            ("Cruises for", predicted(&|it| Some(format!("{:.0} min", it.endurance_s? / 60.0)))),
        ]);
    }
    figures
}

/// The first sentence of the comment that opens its file.
fn description(file: &str) -> String {
    let comment: Vec<&str> = file.lines().map_while(|line| line.strip_prefix('#')).map(str::trim).collect();
    let comment = comment.join(" ");
    comment.split_inclusive(". ").next().unwrap_or_default().trim().chars().take(200).collect()
}

#[cfg(test)]
mod tests {
    use tipstall_store::Document;

    use super::*;

    #[test]
    fn a_plank_has_the_figures_of_its_drawing() {
        let text = "# A 1.0 m plank,\n# for a test. It is plain.\nformat = 1\nname = 'Plank'
            [parts.pack]\nkind = 'battery'\ncells = 2\ncapacity_mah = 900\nmass_g = 100
            length_mm = 90\nwidth_mm = 30\nheight_mm = 20
            [parts.wing]\nkind = 'wing'\non = 'pack'\nmirror = true\nmaterial = 'foam'\nairfoil = 'naca 0012'
            chord_mm = 200\npanels = [{ span_mm = 500 }]\nmass_g = 200";
        let plank = Airframe::read(&Document::new("plank", text)).unwrap();
        let figures: Vec<String> =
            figures_of(&plank, None, Units::Metric).into_iter().map(|it| it.1).collect();
        assert_eq!(figures[..5], ["1000 mm", "500 g", "20.0 dm²", "25 g/dm²", "…"]);
        assert_eq!(description(text), "A 1.0 m plank, for a test.");
    }
}
