//! A pilot who moves the sticks by the clock.

use educe::Educe;
use tipstall_protocol::{Axis, Function, Sticks};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Control {
    Stick(Axis),
    Throttle,
    Lever(Function),
}

/// One control's move, from wherever it then is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub(crate) at_s: f64,
    pub(crate) over_s: f64,
    pub(crate) control: Control,
    pub(crate) to: f64,
}

/// How far a pilot has got through a script, which is a list of moves in order of time.
#[derive(Debug, Educe)]
#[educe(Clone)]
pub(crate) struct Hands {
    sticks: Sticks,
    moves_begun: usize,
    /// Each with the position that it began from.
    under_way: Vec<(Move, f64)>,
}

impl Control {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let levers = Function::ALL.iter().copied().map(Self::Lever);
        Axis::ALL.into_iter().map(Self::Stick).chain([Self::Throttle]).chain(levers)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Stick(axis) => axis.control_name(),
            Self::Throttle => "throttle",
            Self::Lever(function) => function.name(),
        }
    }

    fn position(self, sticks: Sticks) -> f64 {
        match self {
            Self::Stick(axis) => sticks.on(axis),
            Self::Throttle => sticks.throttle,
            Self::Lever(function) => sticks.get(function),
        }
    }

    fn moved(self, sticks: Sticks, position: f64) -> Sticks {
        match self {
            Self::Stick(axis) => sticks.with(axis, position),
            Self::Throttle => sticks.throttle(position),
            Self::Lever(function) => sticks.set(function, position),
        }
    }
}

impl Hands {
    pub(crate) fn holding(sticks: Sticks) -> Self {
        Self { sticks, moves_begun: 0, under_way: Vec::with_capacity(Control::all().count()) }
    }

    /// The sticks at `time_s` into `script`. Time must not go back.
    pub(crate) fn follow(&mut self, script: &[Move], time_s: f64) -> Sticks {
        while let Some(next) = script.get(self.moves_begun).filter(|next| next.at_s <= time_s) {
            self.advance(next.at_s);
            self.under_way.retain(|(earlier, _)| earlier.control != next.control);
            self.under_way.push((*next, next.control.position(self.sticks)));
            self.moves_begun += 1;
        }
        self.advance(time_s);
        self.sticks
    }

    fn advance(&mut self, time_s: f64) {
        self.under_way.retain(|&(Move { at_s, over_s, control, to }, from)| {
            let is_moving = time_s - at_s < over_s;
            let position = if is_moving { from + (to - from) * (time_s - at_s) / over_s } else { to };
            self.sticks = control.moved(self.sticks, position);
            is_moving
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_takes_its_time_and_the_next_takes_over_from_where_it_had_got_to() {
        let throttle = |at_s, over_s, to| Move { at_s, over_s, control: Control::Throttle, to };
        let elevator = Move { at_s: 1.5, over_s: 0.0, control: Control::Stick(Axis::Pitch), to: -1.0 };
        let script = [throttle(1.0, 2.0, 1.0), elevator, throttle(2.0, 3.0, 0.0)];
        let mut hands = Hands::holding(Sticks::idle().throttle(0.5));
        let seen = [0.5, 1.5, 3.0, 9.0].map(|time_s| hands.follow(&script, time_s));
        assert_eq!(seen.map(|sticks| sticks.throttle), [0.5, 0.625, 0.5, 0.0]);
        assert_eq!(seen.map(|sticks| sticks.elevator), [0.0, -1.0, -1.0, -1.0]);
    }
}
