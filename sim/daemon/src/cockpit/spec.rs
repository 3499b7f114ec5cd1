//! The `--output` and `--panel` arguments.

use std::num::NonZeroU16;
use std::str::FromStr;

use tipstall_firmware_bridge::cockpit::{GaugeTemplate, PanelTemplate};

use crate::port::PortSpec;

const USUAL_RATE_HZ: u32 = 50;
const MOST_RATE_HZ: u32 = 4000;
const PLACES: &str = "udp://HOST:PORT or serial:PORT";

/// One `--output` argument: `KIND:PLACE@RATE`, and for some kinds `=TEMPLATE`.
#[derive(Clone, Debug, PartialEq)]
pub struct OutputSpec {
    pub(super) format: Format,
    /// Whether the motion is first made fit for a rig.
    pub(super) is_for_a_rig: bool,
    pub(super) place: Place,
    pub(super) rate_hz: u32,
}

/// One `--panel` argument: `PLACE=TEMPLATE`.
#[derive(Clone, Debug, PartialEq)]
pub struct PanelSpec {
    pub(super) place: Place,
    pub(super) template: PanelTemplate,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Format {
    Json,
    Mavlink,
    FlightGear,
    XPlane,
    Line(GaugeTemplate),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Place {
    /// A host and a port.
    Udp(String),
    Serial(PortSpec),
}

impl Place {
    fn read(text: &str, form: &str) -> Result<Self, String> {
        let (scheme, rest) = text.trim().split_once(':').ok_or(form)?;
        match (scheme.to_lowercase().as_str(), rest.strip_prefix("//")) {
            ("udp", Some(address)) => {
                let has_a_port =
                    address.rsplit_once(':').is_some_and(|(_, port)| port.parse::<NonZeroU16>().is_ok());
                has_a_port.then(|| Self::Udp(address.to_lowercase())).ok_or(form.to_owned())
            }
            ("serial", path) => PortSpec::read(path.unwrap_or(rest), 115_200).map(Self::Serial),
            _ => Err(form.to_owned()),
        }
    }
}

impl FromStr for OutputSpec {
    type Err = String;

    fn from_str(spec: &str) -> Result<Self, String> {
        let form = "write KIND:udp://HOST:PORT@RATE, as in json:udp://127.0.0.1:5005@100. KIND is json, mavlink, flightgear, \
                    xplane, line or motion, and the last two may go to serial:PORT";
        let (spec, template) =
            spec.split_once('=').map_or((spec, None), |(spec, template)| (spec, Some(template)));
        let (kind, rest) = spec.split_once(':').ok_or(form)?;
        let (place, rate_hz) = rest
            .rsplit_once('@')
            .map_or((rest, Some(USUAL_RATE_HZ)), |(place, rate)| (place, rate.trim().parse().ok()));
        let (kind, place) = (kind.trim().to_lowercase(), Place::read(place, form)?);
        let format = match (kind.as_str(), template, &place) {
            ("line" | "motion", Some(template), _) => Format::Line(template.parse()?),
            ("line", None, _) | ("motion", None, Place::Serial(_)) => {
                return Err(
                    "add the line to send after `=`, as in =A{airspeed_m_s:1},H{heading_deg}".to_owned()
                );
            }
            (_, Some(_), _) => return Err("only line and motion take a template".to_owned()),
            ("json", None, Place::Udp(_)) => Format::Json,
            ("mavlink", None, Place::Udp(_)) => Format::Mavlink,
            ("flightgear", None, Place::Udp(_)) => Format::FlightGear,
            ("xplane" | "motion", None, Place::Udp(_)) => Format::XPlane,
            _ => return Err(form.to_owned()),
        };
        let rate_hz = rate_hz.filter(|rate| (1..=MOST_RATE_HZ).contains(rate));
        let rate_hz = rate_hz
            .ok_or_else(|| format!("the rate after @ must be a whole number from 1 to {MOST_RATE_HZ}"))?;
        Ok(Self { format, is_for_a_rig: kind == "motion", place, rate_hz })
    }
}

impl FromStr for PanelSpec {
    type Err = String;

    fn from_str(spec: &str) -> Result<Self, String> {
        let form = format!(
            "write {PLACES}, `=` and the line that it sends, as in serial:/dev/ttyACM0={{flaps:0..1023}},{{retracts}}"
        );
        let (place, template) = spec.split_once('=').ok_or(&form)?;
        Ok(Self { place: Place::read(place, &form)?, template: template.parse()? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_malformed_output_shows_the_form() {
        let refusal = |spec: &str| spec.parse::<OutputSpec>().unwrap_err();
        for spec in [
            "udp://127.0.0.1:5005",
            "json:udp://127.0.0.1",
            "json:udp://127.0.0.1:0@5",
            "json:serial:/dev/ttyS0",
        ] {
            assert!(refusal(spec).contains("HOST:PORT@RATE"), "{spec}");
        }
        assert!(refusal("json:udp://127.0.0.1:5005@0").contains("from 1 to"));
        assert!(refusal("line:serial:/dev/ttyS0").contains("after `=`"));
        assert!(refusal("line:serial:/dev/ttyS0:96=x{rpm}").contains("baud rate"));
    }
}
