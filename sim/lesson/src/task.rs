//! What a lesson can ask for.

use glam::DVec2;

use crate::measure::{self, Measure};

/// The hand of a turn, as the sign of its angle.
pub(crate) const LEFT: f64 = 1.0;
pub(crate) const RIGHT: f64 = -1.0;

#[derive(Clone, Debug)]
pub(crate) struct Task {
    pub(crate) exercise: Exercise,
    /// Spoken as it begins.
    pub(crate) call: String,
    pub(crate) instruction: String,
    /// Above the strip: where it is flown or entered, or what a take-off climbs to.
    pub(crate) height_m: f64,
    /// Beyond the strip's centre line: where the guide enters it.
    pub(crate) out_m: f64,
    pub(crate) limits: Vec<(&'static Measure, f64)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Exercise {
    Controls,
    TakeOff,
    Line { from_m: DVec2, to_m: DVec2 },
    Turn { hand: f64, by_rad: f64 },
    Circuit(Round),
    FigureEight,
    Land,
    DeadStick { motor_stops: bool },
    Stall,
    Figure(Figure),
}

/// Which way a circuit goes. Every one has its near leg over the strip, and turns away from the pilot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Round {
    /// Into wind over the strip.
    Usual,
    Opposite,
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Figure {
    Loop,
    Roll,
    StallTurn,
    Spin,
}

impl Round {
    /// This is also the way of the near leg: a left-hand circuit passes from the pilot's left to their right.
    pub(crate) fn hand(self, upwind: f64) -> f64 {
        match self {
            Self::Usual => upwind,
            Self::Opposite => -upwind,
            Self::Left => LEFT,
            Self::Right => RIGHT,
        }
    }
}

impl Exercise {
    pub(crate) fn starts_on_ground(self) -> bool {
        matches!(self, Self::Controls | Self::TakeOff)
    }

    pub(crate) fn ends_on_ground(self) -> bool {
        matches!(self, Self::Controls | Self::Land | Self::DeadStick { .. })
    }

    /// What a reason calls it.
    pub(crate) fn title(self) -> &'static str {
        self.words().0
    }

    pub(crate) fn usual_call(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Controls => ("control check", "Check your controls"),
            Self::TakeOff => ("take-off", "Take off, and climb straight ahead"),
            Self::Line { .. } => ("straight line", "Fly straight and level"),
            Self::Turn { hand: LEFT, .. } => ("left turn", "Turn left, and hold your height"),
            Self::Turn { .. } => ("right turn", "Turn right, and hold your height"),
            Self::Circuit(Round::Usual) => ("circuit", "Fly a circuit, and pass over the strip"),
            Self::Circuit(Round::Opposite) => ("opposite circuit", "Fly a circuit the other way round"),
            Self::Circuit(Round::Left) => ("left-hand circuit", "Fly a left-hand circuit"),
            Self::Circuit(Round::Right) => ("right-hand circuit", "Fly a right-hand circuit"),
            Self::FigureEight => ("figure eight", "Fly a figure eight, crossing in front of you"),
            Self::Land => ("landing", "Come round and land"),
            Self::DeadStick { .. } => ("dead stick", "Climb, and pass over the strip into wind"),
            Self::Stall => ("stall", "Stall it, and recover"),
            Self::Figure(Figure::Loop) => ("loop", "Fly a loop in front of you"),
            Self::Figure(Figure::Roll) => ("roll", "Fly a roll in front of you"),
            Self::Figure(Figure::StallTurn) => ("stall turn", "Fly a stall turn"),
            Self::Figure(Figure::Spin) => ("spin", "Spin for two turns, and recover"),
        }
    }

    /// None if it has no height to be given.
    pub(crate) fn usual_height_m(self) -> Option<f64> {
        match self {
            Self::Controls => None,
            Self::TakeOff => Some(12.0),
            Self::Land => Some(25.0),
            Self::Line { .. } | Self::Turn { .. } | Self::Circuit(_) | Self::FigureEight => Some(35.0),
            Self::Figure(Figure::Spin) => Some(110.0),
            Self::Figure(_) => Some(45.0),
            Self::DeadStick { .. } | Self::Stall => Some(60.0),
        }
    }

    /// None if the strip or its own ends say where it is.
    pub(crate) fn usual_out_m(self) -> Option<f64> {
        match self {
            Self::FigureEight => Some(15.0),
            Self::Turn { .. } | Self::Figure(Figure::Spin) => Some(80.0),
            Self::Stall | Self::Figure(_) => Some(50.0),
            _ => None,
        }
    }

    /// What it is marked on.
    pub(crate) fn measures(self) -> Vec<&'static Measure> {
        use measure::*;
        let landing = [&SINK, &WIDE, &OFF_THE_SPOT, &OFF_THE_STRIPS_LINE, &CRAB, &BOUNCES];
        match self {
            Self::Controls => vec![&THROW, &THROTTLE],
            Self::TakeOff => vec![&SWING, &VEER, &NOSE_UP, &WINGS],
            Self::Line { from_m, to_m } => vec![drift_from(to_m - from_m), &HEIGHT_CHANGE, &WINGS],
            Self::Turn { .. } => vec![&HEIGHT_CHANGE, &BANK],
            Self::Circuit(_) => vec![&HEIGHT_CHANGE, &OFF_HEIGHT, &BANK, &FAR_LEG, &OVERFLY],
            Self::FigureEight => vec![&CROSSING, &UNEVEN, &HEIGHT_CHANGE, &OFF_HEIGHT, &BANK],
            Self::Land | Self::DeadStick { motor_stops: true } => landing.to_vec(),
            Self::DeadStick { motor_stops: false } => [&THROTTLE].into_iter().chain(landing).collect(),
            Self::Stall => vec![&STALLED, &HEIGHT_LOST, &WING_DROP],
            Self::Figure(Figure::Loop) => vec![&SHORT, &TILT, &HEADING, &EXIT_HEIGHT, &CENTRE],
            Self::Figure(Figure::Roll) => vec![&SHORT, &DIVE, &HEADING, &EXIT_HEIGHT, &CENTRE],
            Self::Figure(Figure::StallTurn) => vec![&LEAN, &PIVOT, &HEADING],
            Self::Figure(Figure::Spin) => vec![&SPUN, &SPIN_HEIGHT_LOST],
        }
    }
}
