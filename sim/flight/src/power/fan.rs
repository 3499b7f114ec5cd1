//! A ducted fan, by the energy of the air that passes through it.
//!
//! The rotor works on the air in proportion to how far it outruns it (Euler's turbine equation),
//! some of that is lost on the blades and in the duct, and the rest leaves as the jet. The figures
//! are estimates, set to the thrust and current that makers quote for 70 mm fans.

use tipstall_airframe::{Fan, Spindle};

use super::shaft::AirLoad;
use crate::mechanics::Airflow;

/// The flow at which the blades do no work, as a share of their tip speed.
const FREE_FLOW: f64 = 0.57;
/// The blades turn the air by the share B / (B + this) of what infinitely many would.
const HALF_TURNING_BLADES: f64 = 5.5;
/// The head lost on the blades, over that of the speed by which they outrun the air, for full turning.
const BLADE_LOSS: f64 = 1.5;
/// The head lost at the lip, stator and walls, over that of the jet.
const DUCT_LOSS: f64 = 0.42;

/// The loads are eased if they would resist motion by more than `most_damping_n_s_m`.
pub(super) fn load(
    fan: &Fan,
    spindle: &Spindle,
    airflow: &Airflow,
    speed_rad_s: f64,
    most_damping_n_s_m: f64,
) -> AirLoad {
    let air = airflow.at(fan.intake);
    let ram_m_s = (-air.dot(spindle.axis)).max(0.0);
    let tip_m_s = speed_rad_s.max(0.0) * fan.radius_m;
    let free_m_s = FREE_FLOW * tip_m_s;
    let turning = f64::from(fan.blades) / (f64::from(fan.blades) + HALF_TURNING_BLADES);
    let (narrowing, loss) = (fan.exit_area_m2 / fan.swept_area_m2, BLADE_LOSS * turning);

    // With slip = free - narrowing jet, twice the energy of a kilogram of air balances as
    // (1 + DUCT_LOSS) jet² + loss slip² = ram² + 2 turning tip slip.
    let square = 1.0 + DUCT_LOSS + loss * narrowing * narrowing;
    let half_linear = narrowing * (turning * tip_m_s - loss * free_m_s);
    let constant = ram_m_s * ram_m_s + free_m_s * (2.0 * turning * tip_m_s - loss * free_m_s);
    let jet_m_s = ((half_linear * half_linear + square * constant).sqrt() - half_linear) / square;

    let kg_per_m = airflow.density_kg_m3 * fan.exit_area_m2;
    let flow_kg_s = kg_per_m * jet_m_s;
    // The intake stops all the air that it swallows, including any that was crossing it.
    let intake_n = air * flow_kg_s;
    let lever_m = turning * fan.radius_m;
    let load = AirLoad {
        force_n: intake_n + spindle.axis * flow_kg_s * jet_m_s,
        // The stator takes the swirl back out, so the airframe feels none of the torque.
        moment_nm: (fan.intake - spindle.hub).cross(intake_n),
        torque_nm: flow_kg_s * lever_m * (free_m_s - narrowing * jet_m_s),
        damping_nm_s: flow_kg_s * lever_m * FREE_FLOW * fan.radius_m,
    };
    load.eased(2.0 * flow_kg_s, most_damping_n_s_m)
}
