//! Lines for gauges.

use std::fmt::Write;
use std::str::FromStr;

use tipstall_protocol::GRAVITY_M_S2;

use super::{Template, range, share};
use crate::Truth;
use crate::cockpit::{FEET_A_METRE, KNOTS_A_M_S};

type Reading = fn(&Truth<'_>) -> f64;

const READINGS: [(&str, Reading); 34] = [
    ("time_s", |it| it.time_s),
    ("airspeed_m_s", |it| it.state.airspeed_m_s),
    ("airspeed_kt", |it| it.state.airspeed_m_s * KNOTS_A_M_S),
    ("ground_speed_m_s", |it| it.state.velocity_ned_m_s.truncate().length()),
    ("height_m", |it| it.state.height_above_ground_m),
    ("height_ft", |it| it.state.height_above_ground_m * FEET_A_METRE),
    ("altitude_m", |it| it.place().altitude_m),
    ("altitude_ft", |it| it.place().altitude_m * FEET_A_METRE),
    ("climb_m_s", |it| -it.state.velocity_ned_m_s.z),
    ("climb_ft_min", |it| -it.state.velocity_ned_m_s.z * 60.0 * FEET_A_METRE),
    ("latitude_deg", |it| it.place().latitude_rad.to_degrees()),
    ("longitude_deg", |it| it.place().longitude_rad.to_degrees()),
    ("roll_deg", |it| it.state.attitude.roll_rad.to_degrees()),
    ("pitch_deg", |it| it.state.attitude.pitch_rad.to_degrees()),
    ("heading_deg", |it| it.heading_deg()),
    ("roll_rate_deg_s", |it| it.state.rates_body_rad_s.x.to_degrees()),
    ("pitch_rate_deg_s", |it| it.state.rates_body_rad_s.y.to_degrees()),
    ("yaw_rate_deg_s", |it| it.state.rates_body_rad_s.z.to_degrees()),
    ("surge_g", |it| it.state.specific_force_body_m_s2.x / GRAVITY_M_S2),
    ("sway_g", |it| it.state.specific_force_body_m_s2.y / GRAVITY_M_S2),
    ("heave_g", |it| -it.state.specific_force_body_m_s2.z / GRAVITY_M_S2),
    ("alpha_deg", |it| it.state.angle_of_attack_rad.to_degrees()),
    ("slip_deg", |it| it.state.sideslip_rad.to_degrees()),
    ("battery_v", |it| it.state.power.battery_v),
    ("current_a", |it| it.state.power.current_a),
    ("charge_percent", |it| 100.0 * it.state.power.charge_left),
    ("fuel_percent", |it| 100.0 * it.state.power.fuel_left.unwrap_or_default()),
    ("rpm", |it| it.state.power.propellers_rpm.first().copied().unwrap_or_default()),
    ("throttle_percent", |it| 100.0 * it.state.sticks.throttle),
    ("flaps_percent", |it| 100.0 * it.state.sticks.flaps),
    ("wheels_up", |it| (it.state.sticks.retracts > 0.5 && !it.state.wheels_locked_down).into()),
    ("on_ground", |it| it.state.on_ground.into()),
    ("armed", |it| it.state.power.armed.into()),
    ("crashed", |it| it.state.crashed.into()),
];

/// A field is `{name}` for a whole number, `{name:2}` for decimals, or `{name:0..40>0..180}` to turn one range into another.
#[derive(Clone, Debug, PartialEq)]
pub struct GaugeTemplate(Template<Field>);

#[derive(Clone, Copy, Debug, PartialEq)]
struct Field {
    /// Index into [`READINGS`].
    reading: usize,
    decimals: usize,
    scale: Option<[[f64; 2]; 2]>,
}

impl FromStr for GaugeTemplate {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let field = |name: &str, detail: Option<&str>| {
            let known = || {
                format!("no reading is called `{name}`: use one of {}", READINGS.map(|it| it.0).join(", "))
            };
            let mut field = Field {
                reading: READINGS.iter().position(|it| it.0 == name).ok_or_else(known)?,
                decimals: 0,
                scale: None,
            };
            match detail.map(|detail| (detail, detail.split_once('>'))) {
                None => {}
                Some((_, Some((from, to)))) => field.scale = Some([range(from)?, range(to)?]),
                Some((decimals, None)) => {
                    let decimals = decimals.trim_start_matches('.').parse().ok().filter(|count| *count <= 9);
                    field.decimals = decimals.ok_or(format!(
                        "after `{name}:` write 0 to 9 decimals, or two ranges as in 0..40>0..180"
                    ))?;
                }
            }
            Ok(field)
        };
        Template::parse(text, field).map(Self)
    }
}

impl GaugeTemplate {
    /// It ends with a newline.
    pub fn line(&self, truth: &Truth<'_>) -> String {
        let mut line = String::new();
        for (before, Field { reading, decimals, scale }) in &self.0.fields {
            let value = Some(READINGS[*reading].1(truth)).filter(|it| it.is_finite()).unwrap_or_default();
            let value = scale.map_or(value, |[range, [low, high]]| low + (high - low) * share(value, range));
            // No display wants "-0".
            let is_nought = value.abs() < 0.5 / f64::from(10_u32.pow(*decimals as u32));
            write!(line, "{before}{:.decimals$}", if is_nought { 0.0 } else { value }).ok();
        }
        line + &self.0.end + if self.0.end.ends_with('\n') { "" } else { "\n" }
    }
}
