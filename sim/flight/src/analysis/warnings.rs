//! What a builder should put right before a first flight. Each warning has its remedy.

use tipstall_protocol::{Channels, Sticks};

use super::{Envelope, Reference, Tunnel};
use crate::power::Overload;
use crate::{Motion, Trim};

/// Static margins outside these make a model twitchy or unflyable, or run it out of elevator.
const LEAST_MARGIN: f64 = 0.03;
const MOST_MARGIN: f64 = 0.35;

/// What a warning is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Concern {
    /// It is nose-heavy or tail-heavy.
    Balance,
    /// It is unstable in yaw.
    Yaw,
    /// Its battery is overworked.
    Battery,
    /// It cannot be trimmed.
    Trim,
    /// It cannot do something that a figure is of.
    Figures,
}

pub(super) fn all(trim: &Trim, envelope: &Envelope) -> Vec<(Concern, String)> {
    let reference = Reference::of(trim.craft.airframe());
    let warnings = [
        (Concern::Balance, balance(envelope.static_margin, reference.chord_m)),
        (Concern::Yaw, weathercocking(trim, reference)),
        (Concern::Battery, battery(trim)),
        match trim.unbalanced {
            Some(why) => (Concern::Trim, Some(format!("It cannot be trimmed: {why}."))),
            None => (Concern::Figures, missing_figures(trim, envelope)),
        },
    ];
    warnings.into_iter().filter_map(|(concern, words)| Some((concern, words?))).collect()
}

fn balance(margin: f64, chord_m: f64) -> Option<String> {
    let advice = |fault: &str, way: &str, wanted: f64| {
        let (percent, mm) = (100.0 * margin, 1000.0 * (wanted - margin).abs() * chord_m);
        format!(
            "It is {fault}, with a static margin of {percent:.0}%: move the balance point {mm:.0} mm {way}."
        )
    };
    match margin {
        ..0.0 => Some(advice("tail-heavy and unstable", "forward", 0.1)),
        ..LEAST_MARGIN => Some(advice("tail-heavy", "forward", 0.1)),
        MOST_MARGIN.. => Some(advice("nose-heavy", "aft", 0.2)),
        _ => None,
    }
}

fn weathercocking(trim: &Trim, reference: Reference) -> Option<String> {
    let mut tunnel = Tunnel::new(trim.craft.airframe().clone(), reference, trim.airspeed_m_s);
    let is_unstable = tunnel.derivatives(trim.flight.alpha_rad).Cnb <= 0.0;
    is_unstable.then(|| "It is unstable in yaw: make the fin larger, or move it aft.".to_owned())
}

/// Standing still at full throttle, with half of the charge gone.
fn battery(trim: &Trim) -> Option<String> {
    let (mut craft, mut channels) = (trim.craft.clone(), Channels::default());
    trim.mix(&Sticks::idle().throttle(1.0), &mut channels);
    craft.settle(&channels, &Motion::default(), 0.5);
    let fault = match craft.overload()? {
        Overload::Sag { cell_v, cutoff_v } => {
            format!("sags to {cell_v:.1} V a cell, so the motor cuts out at {cutoff_v:.1} V")
        }
        Overload::Current { drawn_a, rated_a } => {
            format!("gives {drawn_a:.0} A, past its rated {rated_a:.0} A")
        }
    };
    Some(format!(
        "At full throttle the battery {fault}: use a larger battery, a smaller propeller or a lower Kv."
    ))
}

fn missing_figures(trim: &Trim, envelope: &Envelope) -> Option<String> {
    let is_powered = !trim.craft.airframe().drives.is_empty();
    let (what, remedy) = match envelope {
        Envelope { stall_speed_m_s: None, .. } | Envelope { glide_ratio: None, .. } => {
            ("glide", "check its balance point and its elevator's throw")
        }
        Envelope { endurance_s: None, .. } if is_powered => ("cruise on half a charge", "fit more power"),
        Envelope { top_speed_m_s: None, .. } if is_powered => {
            ("stay level at full throttle", "check its thrust line and its elevator's throw")
        }
        Envelope { turn_rate_rad_s: None, .. } => {
            ("hold a turn", "check that it has ailerons, or a rudder on that stick")
        }
        _ => return None,
    };
    Some(format!("It cannot {what}, so some figures are missing: {remedy}."))
}
