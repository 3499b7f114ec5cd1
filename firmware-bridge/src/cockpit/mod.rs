//! What gauges, ground stations, other simulators' views and motion rigs are sent, and what a panel sends back.

pub mod flight_gear;
pub mod ground_station;
mod motion;
mod template;
pub mod x_plane;

pub use motion::Motion;
pub use template::{GaugeTemplate, PanelControl, PanelTemplate};

const FEET_A_METRE: f64 = 1.0 / 0.3048;
const KNOTS_A_M_S: f64 = 3600.0 / 1852.0;
