//! The pilot's input in whole steps, and runs of it as a recording holds them.

use std::collections::BTreeMap;
use std::fmt::Write;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tipstall_protocol::{Function, Link, MainControl, PilotInput, Seat, Sticks};

/// To a control's travel from 0 to 1, which is as fine as a 16-bit throttle.
const STEPS: f64 = 65_536.0;
/// A channel that the radio does not have. It is beyond any position.
const ABSENT: i32 = 1 << 20;
const LINKS: [Link; 3] = [Link::Waiting, Link::Ok, Link::Failsafe];

const FIRST_FUNCTION: usize = MainControl::ALL.len();
const FIRST_CHANNEL: usize = FIRST_FUNCTION + Function::ALL.len();
const DIRECT: usize = FIRST_CHANNEL + Sticks::CHANNELS;
const LINK: usize = DIRECT + 1;
const CONTROLS: usize = LINK + 1;

/// One tick's input, rounded so that it can be stored in little room and flown again exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Input([i32; CONTROLS]);

/// That of a pilot who is waiting.
impl Default for Input {
    fn default() -> Self {
        Self([0; CONTROLS])
    }
}

impl From<PilotInput> for Input {
    fn from(PilotInput { sticks, link, .. }: PilotInput) -> Self {
        let steps = |position: f64| (position.clamp(-2.0, 2.0) * STEPS).round() as i32;
        Self(std::array::from_fn(|index| match index {
            ..FIRST_FUNCTION => steps(MainControl::ALL[index].of(&sticks)),
            FIRST_FUNCTION..FIRST_CHANNEL => steps(sticks.get(Function::ALL[index - FIRST_FUNCTION])),
            FIRST_CHANNEL..DIRECT => {
                sticks.direct.map_or(0, |all| all[index - FIRST_CHANNEL].map_or(ABSENT, steps))
            }
            DIRECT => sticks.direct.is_some().into(),
            _ => LINKS.iter().position(|known| *known == link).unwrap_or_default() as i32,
        }))
    }
}

impl Input {
    /// What the aircraft is to be given.
    pub fn flown(&self) -> PilotInput {
        let position = |index: usize| f64::from(self.0[index]) / STEPS;
        let main = MainControl::ALL.into_iter().zip(0..);
        let sticks =
            main.fold(Sticks::idle(), |sticks, (control, index)| control.set(sticks, position(index)));
        let functions = Function::ALL.iter().zip(FIRST_FUNCTION..);
        let mut sticks =
            functions.fold(sticks, |sticks, (function, index)| sticks.set(*function, position(index)));
        let channel = |index: usize| (self.0[index] != ABSENT).then(|| position(index));
        sticks.direct = (self.0[DIRECT] != 0).then(|| std::array::from_fn(|it| channel(FIRST_CHANNEL + it)));
        let mut input = PilotInput::live(sticks);
        input.link = LINKS.get(self.0[LINK] as usize).copied().unwrap_or_default();
        input
    }
}

fn control_name(index: usize) -> String {
    match index {
        ..FIRST_FUNCTION => MainControl::ALL[index].name().to_owned(),
        FIRST_FUNCTION..FIRST_CHANNEL => Function::ALL[index - FIRST_FUNCTION].name().to_owned(),
        FIRST_CHANNEL..DIRECT => format!("channel_{}", index - FIRST_CHANNEL + 1),
        DIRECT => "direct".to_owned(),
        _ => "link".to_owned(),
    }
}

/// By name, how far each control moved at each step, in 65536ths, starting from 0. Zeros at the end are left out.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
struct Moves(BTreeMap<String, Vec<i32>>);

/// Steps that follow one another with no change between them.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Steps {
    /// The first pilot's.
    moves: Moves,
    /// In a shared flight, those of each aircraft after the first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    others: Vec<Moves>,
    /// The last four hex digits of the state's hash, after each step.
    checks: String,
    /// The whole of that hash, after the last step.
    pub(crate) hash: String,
}

impl Moves {
    fn of(inputs: &[Input]) -> Self {
        let of_control = |index: usize| {
            let positions = inputs.iter().map(|input| input.0[index]);
            let mut moves: Vec<i32> =
                positions.scan(0, |was, now| Some(now - std::mem::replace(was, now))).collect();
            moves.truncate(moves.iter().rposition(|by| *by != 0)? + 1);
            Some((control_name(index), moves))
        };
        Self((0..CONTROLS).filter_map(of_control).collect())
    }

    /// It has no end.
    fn each(&self) -> impl Iterator<Item = Input> {
        let moves: [_; CONTROLS] = std::array::from_fn(|index| self.0.get(&control_name(index)));
        (0..).scan(Input::default(), move |input, step: usize| {
            for (position, moves) in input.0.iter_mut().zip(moves) {
                *position = position.wrapping_add(moves.and_then(|it| it.get(step)).copied().unwrap_or(0));
            }
            Some(*input)
        })
    }
}

impl Steps {
    /// Each aircraft's input at each step, and the hash of the state that each step led to.
    pub(crate) fn of(inputs: &[Vec<Input>], hashes: &[u64]) -> Self {
        let mut all = inputs.iter().map(|inputs| Moves::of(inputs));
        let mut run =
            Self { moves: all.next().unwrap_or_default(), others: all.collect(), ..Self::default() };
        hashes.iter().for_each(|hash| _ = write!(run.checks, "{:04x}", *hash as u16));
        run.hash = hashes.last().map(|hash| format!("{hash:016x}")).unwrap_or_default();
        run
    }

    /// The first pilot's input at each step, with the end of its hash if that is legible.
    pub(crate) fn each(&self) -> impl Iterator<Item = (Input, Option<u16>)> {
        let check = |digits| str::from_utf8(digits).ok().and_then(|it| u16::from_str_radix(it, 16).ok());
        self.moves.each().zip(self.checks.as_bytes().chunks(4).map(check))
    }

    /// Each other pilot's inputs.
    pub(crate) fn of_the_others(&self) -> Vec<impl Iterator<Item = Input>> {
        self.others.iter().take(Seat::MOST).map(Moves::each).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_control_comes_back_within_half_a_step_and_the_ends_and_the_centre_exactly() {
        let mut sticks = Sticks::idle().aileron(-1.0).elevator(0.0).throttle(1.0).rudder(0.3);
        sticks = Function::ALL
            .iter()
            .zip(1..)
            .fold(sticks, |it, (function, n)| it.set(*function, f64::from(n) / 16.0));
        sticks.direct = Some(std::array::from_fn(|index| (index != 5).then(|| index as f64 / 8.0 - 1.0)));
        let inputs = [PilotInput::live(sticks), PilotInput::waiting(), PilotInput::failsafe_at(sticks)];

        let stored =
            serde_json::to_string(&Steps::of(&[inputs.map(Input::from).into()], &[0xabcdef; 3])).unwrap();
        let read: Vec<_> = serde_json::from_str::<Steps>(&stored).unwrap().each().collect();
        assert_eq!(read.len(), 3);
        for ((input, check), given) in read.into_iter().zip(inputs) {
            let mut flown = input.flown();
            assert!((flown.sticks.rudder - given.sticks.rudder).abs() <= 0.5 / 65_536.0);
            flown.sticks.rudder = given.sticks.rudder;
            assert_eq!((flown, check), (given, Some(0xcdef)));
        }
    }
}
