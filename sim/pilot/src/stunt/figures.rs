//! Each manoeuvre, as a pilot would talk a student through it.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use tipstall_protocol::Manoeuvre;

/// One part of a manoeuvre. All are flown in the upright plane that it was entered in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    /// Full power, and a shallow dive if that is not enough, up to this multiple of the stalling speed.
    GainSpeed(f64),
    /// From upright, until the nose has come this far round from level.
    Pull(f64),
    /// To the right, by this many half turns.
    Roll(u8),
    /// Straight up, until the speed is nearly gone.
    Climb,
    /// Full rudder, until the nose has fallen.
    Pivot,
    /// Straight down, for long enough to be seen.
    Dive,
    /// Power off, and hold the height until the wing is about to let go.
    Slow,
    /// Full up elevator and left rudder, for this angle.
    Autorotate(f64),
    /// Opposite rudder and the stick forward, until it stops turning.
    Unspin,
    /// Back to level flight.
    Recover,
}

const LOOPING_SPEED: f64 = 2.5;

/// For an examiner: a stall turn has a line down as well as up, and a spin is stopped by the end of
/// its second turn.
pub(super) const fn steps_to_be_marked(manoeuvre: Manoeuvre) -> &'static [Step] {
    use Step::*;
    match manoeuvre {
        Manoeuvre::StallTurn => &[GainSpeed(LOOPING_SPEED), Pull(FRAC_PI_2), Climb, Pivot, Dive, Recover],
        Manoeuvre::Spin => &[Slow, Autorotate(1.6 * TAU), Unspin, Recover],
        _ => steps(manoeuvre),
    }
}

pub(super) const fn steps(manoeuvre: Manoeuvre) -> &'static [Step] {
    use Step::*;
    match manoeuvre {
        Manoeuvre::Loop => &[GainSpeed(LOOPING_SPEED), Pull(TAU), Recover],
        Manoeuvre::Roll => &[GainSpeed(2.2), Pull(0.35), Roll(2), Recover],
        Manoeuvre::StallTurn => &[GainSpeed(LOOPING_SPEED), Pull(FRAC_PI_2), Climb, Pivot, Recover],
        Manoeuvre::Immelmann => &[GainSpeed(2.7), Pull(PI), Roll(1), Recover],
        Manoeuvre::CubanEight => {
            &[GainSpeed(LOOPING_SPEED), Pull(1.2 * PI), Roll(1), Pull(1.2 * PI), Roll(1), Recover]
        }
        Manoeuvre::Spin => &[Slow, Autorotate(2.0 * TAU), Unspin, Recover],
        _ => &[],
    }
}
