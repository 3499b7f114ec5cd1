//! `tipstall analyze prop`.

use serde::Serialize;
use tipstall_airframe::{Family, Propeller};
use tipstall_flight::{PropellerPoint, Surroundings, propeller_curve};
use tipstall_plot::Chart;

use super::{Report, count, number};

const INCH_M: f64 = 0.0254;

#[derive(clap::Args)]
pub(super) struct Request {
    /// Diameter and pitch in inches, as in 10x7
    #[arg(value_parser = size)]
    size: (f64, f64),
    /// thin-electric, slow-flyer or sport
    #[arg(long, default_value = "thin-electric")]
    family: Family,
    /// Turns a minute
    #[arg(long, value_name = "N", default_value = "6000", value_parser = |text: &str| count(text, 500.0..=60e3))]
    rpm: f64,
}

#[derive(Serialize)]
pub(super) struct Curve {
    diameter_in: f64,
    pitch_in: f64,
    rpm: f64,
    points: Vec<Point>,
}

/// The coefficients, and what they come to at sea level.
#[derive(Serialize)]
struct Point {
    j: f64,
    ct: f64,
    cp: f64,
    speed_m_s: f64,
    thrust_n: f64,
    power_w: f64,
}

impl Request {
    pub(super) fn run(&self) -> anyhow::Result<Curve> {
        let ((diameter_in, pitch_in), rpm) = (self.size, self.rpm);
        let curve = Propeller::new(diameter_in * INCH_M, pitch_in * INCH_M, self.family)
            .and_then(|propeller| propeller_curve(&propeller, rpm))
            .map_err(anyhow::Error::msg)?;
        let (diameter_m, advance_m_s) = (diameter_in * INCH_M, diameter_in * INCH_M * rpm / 60.0);
        let unit_n =
            Surroundings::aloft().air_density_kg_m3 * advance_m_s * advance_m_s * diameter_m * diameter_m;
        let point = |PropellerPoint { j, ct, cp, .. }| Point {
            j,
            ct,
            cp,
            speed_m_s: j * advance_m_s,
            thrust_n: ct * unit_n,
            power_w: cp * unit_n * advance_m_s,
        };
        Ok(Curve { diameter_in, pitch_in, rpm, points: curve.into_iter().map(point).collect() })
    }
}

impl Report for Curve {
    fn title(&self) -> String {
        format!("{}x{} propeller at {} rpm", self.diameter_in, self.pitch_in, self.rpm)
    }

    fn readable(&self) -> Vec<String> {
        let row = |Point { j, ct, cp, speed_m_s, thrust_n, power_w }: &Point| {
            format!("{j:5.2} {ct:8.4} {cp:8.4} {speed_m_s:10.1} {thrust_n:9.2} {power_w:8.1}")
        };
        let head = "    j       ct       cp  speed_m_s  thrust_n  power_w".to_owned();
        std::iter::once(head).chain(self.points.iter().step_by(2).map(row)).collect()
    }

    fn charts(&self) -> Vec<Chart> {
        let pulling = self.points.iter().filter(|point| point.ct > 0.0 && point.cp > 0.0);
        vec![
            Chart::new("Advance ratio", "Coefficient")
                .line("thrust", self.points.iter().map(|it| (it.j, it.ct)))
                .line("power", self.points.iter().map(|it| (it.j, it.cp))),
            Chart::new("Advance ratio", "Efficiency")
                .line("", pulling.map(|it| (it.j, it.j * it.ct / it.cp))),
        ]
    }
}

fn size(text: &str) -> Result<(f64, f64), &'static str> {
    let inches = |text: &str| number(text, 0.0..=1000.0).ok();
    let size = text
        .split_once(['x', 'X', '×', '*'])
        .and_then(|(diameter, pitch)| inches(diameter).zip(inches(pitch)));
    size.ok_or("write the diameter and the pitch in inches, as in 10x4.7")
}
