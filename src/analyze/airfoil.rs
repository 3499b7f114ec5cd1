//! `tipstall analyze airfoil`.

use serde::Serialize;
use tipstall_airframe::Airfoil;
use tipstall_flight::{SectionPoint, section_polar};
use tipstall_plot::Chart;
use tipstall_store::Library;

use super::{Report, count};

/// The angles that a wing flies at.
const FLYING_DEG: std::ops::RangeInclusive<f64> = -12.0..=22.0;

#[derive(clap::Args)]
pub(super) struct Request {
    /// A coordinate file, or a name such as naca2412
    airfoil: String,
    /// The Reynolds number: about 68,000 times the speed in m/s times the chord in m
    #[arg(long, value_name = "N", default_value = "200000", value_parser = |text: &str| count(text, 1e3..=1e8))]
    re: f64,
}

#[derive(Serialize)]
pub(super) struct Polar {
    name: String,
    re: f64,
    thickness: f64,
    camber: f64,
    camber_at: f64,
    points: Vec<SectionPoint>,
}

impl Request {
    pub(super) fn run(&self) -> anyhow::Result<Polar> {
        let airfoil = Airfoil::find(&Library::from_environment(), &self.airfoil)?;
        let Airfoil { thickness, camber, camber_at, .. } = airfoil;
        let points = section_polar(&airfoil, self.re);
        Ok(Polar { name: self.airfoil.clone(), re: self.re, thickness, camber, camber_at, points })
    }
}

impl Polar {
    fn flying(&self) -> impl Iterator<Item = &SectionPoint> {
        self.points.iter().filter(|point| FLYING_DEG.contains(&point.alpha_deg))
    }
}

impl Report for Polar {
    fn title(&self) -> String {
        format!("{} at a Reynolds number of {}", self.name, self.re)
    }

    fn readable(&self) -> Vec<String> {
        let [thickness, camber, camber_at] =
            [self.thickness, self.camber, self.camber_at].map(|share| 100.0 * share);
        let is_shown = |point: &&SectionPoint| {
            point.alpha_deg % if FLYING_DEG.contains(&point.alpha_deg) { 1.0 } else { 15.0 } == 0.0
        };
        let row = |SectionPoint { alpha_deg, cl, cd, cm, .. }: &SectionPoint| {
            format!("{alpha_deg:9.0} {cl:8.3} {cd:8.4} {cm:8.3}")
        };
        let head = [
            format!("{thickness:.1}% thick, with {camber:.1}% camber at {camber_at:.0}% of the chord"),
            String::new(),
            "alpha_deg       cl       cd       cm".to_owned(),
        ];
        head.into_iter().chain(self.points.iter().filter(is_shown).map(row)).collect()
    }

    fn charts(&self) -> Vec<Chart> {
        let against_alpha = |y_label| Chart::new("Angle of attack (degrees)", y_label);
        let all_round =
            |figure: fn(&SectionPoint) -> f64| self.points.iter().map(move |it| (it.alpha_deg, figure(it)));
        let attached = self.flying().filter(|point| point.cd < 0.08);
        vec![
            against_alpha("Lift coefficient").line("", self.flying().map(|it| (it.alpha_deg, it.cl))),
            Chart::new("Drag coefficient", "Lift coefficient").line("", attached.map(|it| (it.cd, it.cl))),
            against_alpha("Moment coefficient").line("", self.flying().map(|it| (it.alpha_deg, it.cm))),
            against_alpha("Coefficient")
                .line("lift", all_round(|it| it.cl))
                .line("drag", all_round(|it| it.cd))
                .line("moment", all_round(|it| it.cm)),
        ]
    }
}
