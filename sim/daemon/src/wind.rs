//! The wind as a user types it.

use std::str::FromStr;

use tipstall_field::{Field, Wind};
use tipstall_protocol::WeatherChanges;

/// Each spelling of a unit, with its size in metres a second. No unit at all is the last.
const UNITS: [(&[&str], f64); 4] = [
    (&["km/h", "kmh", "kph"], 1.0 / 3.6),
    (&["mph"], 0.447_04),
    (&["knots", "kts", "kt", "kn"], 1852.0 / 3600.0),
    (&["m/s", "mps", "ms", ""], 1.0),
];
const COMPASS: [&str; 16] =
    ["n", "nne", "ne", "ene", "e", "ese", "se", "sse", "s", "ssw", "sw", "wsw", "w", "wnw", "nw", "nnw"];

/// The `--wind` argument: `SPEED[@DEGREES]`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WindSpec {
    speed_m_s: f64,
    /// Without one, it blows straight down the strip.
    from_deg: Option<f64>,
}

impl WindSpec {
    /// A hall shuts any wind out.
    pub(crate) fn over(self, field: &Field) -> WeatherChanges {
        let mut weather = WeatherChanges::default();
        if !field.is_indoors() {
            let down_the_strip_deg = field.strip.heading_rad.to_degrees().rem_euclid(360.0);
            (weather.wind_m_s, weather.from_deg) =
                (Some(self.speed_m_s), self.from_deg.or(Some(down_the_strip_deg)));
        }
        weather
    }
}

impl FromStr for WindSpec {
    type Err = String;

    fn from_str(spec: &str) -> Result<Self, String> {
        let spec = spec.to_lowercase().replace(char::is_whitespace, "").replace(',', ".");
        let (speed, from) = spec.split_once('@').map_or((&*spec, None), |(speed, from)| (speed, Some(from)));
        let most = Wind::STRONGEST_M_S;
        let speed_m_s = speed_m_s(speed).filter(|speed| (0.0..=most).contains(speed)).ok_or_else(|| {
            format!("write a speed from 0 to {most} m/s and where it blows from, as in 4, 4@270 or 10mph@SW")
        })?;
        let remedy = "after @, write where it blows from: 0 to 360 degrees, or a compass point such as SW";
        Ok(Self { speed_m_s, from_deg: from.map(|from| direction_deg(from).ok_or(remedy)).transpose()? })
    }
}

fn speed_m_s(text: &str) -> Option<f64> {
    if text == "calm" {
        return Some(0.0);
    }
    UNITS.iter().find_map(|(spellings, size)| {
        let number = spellings.iter().find_map(|unit| text.strip_suffix(unit))?;
        Some(number.parse::<f64>().ok()? * size)
    })
}

fn direction_deg(text: &str) -> Option<f64> {
    let words = [("north", "n"), ("south", "s"), ("east", "e"), ("west", "w"), ("-", "")];
    let letters = words.iter().fold(text.to_owned(), |text, (word, letter)| text.replace(word, letter));
    if let Some(point) = COMPASS.iter().position(|point| *point == letters) {
        return Some(point as f64 * 22.5);
    }
    let number = ["degrees", "deg", "°", ""].iter().find_map(|unit| text.strip_suffix(unit))?;
    number.parse().ok().filter(|degrees| (0.0..=360.0).contains(degrees))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_reads_the_ways_that_people_write_a_wind() {
        for (spec, speed_m_s, from_deg) in [
            ("4", 4.0, None),
            ("Calm", 0.0, None),
            ("4,5 m/s @ 090°", 4.5, Some(90.0)),
            ("18km/h@360deg", 5.0, Some(360.0)),
            ("10MPH@sw", 4.4704, Some(225.0)),
            ("9 kts@North-West", 4.63, Some(315.0)),
        ] {
            let wind: WindSpec = spec.parse().unwrap();
            assert!(
                (wind.speed_m_s - speed_m_s).abs() < 1e-9 && wind.from_deg == from_deg,
                "{spec}: {wind:?}"
            );
        }
    }

    #[test]
    fn anything_else_is_told_the_form() {
        for spec in ["", "-1", "nan", "270@5", "4 furlongs", "@90"] {
            assert!(spec.parse::<WindSpec>().unwrap_err().contains("as in 4, 4@270"), "{spec}");
        }
        for spec in ["4@", "4@400", "4@-90", "4@left", "4@90@90"] {
            assert!(spec.parse::<WindSpec>().unwrap_err().contains("0 to 360"), "{spec}");
        }
    }
}
