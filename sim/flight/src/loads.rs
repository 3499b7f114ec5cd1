//! One tick's loads, kept apart by segment and by cause for the structure's sake.

use educe::Educe;

use crate::Wrench;
use crate::piece::Piece;

/// Each list follows the airframe's segments.
#[derive(Debug, Educe)]
#[educe(Clone)]
pub(crate) struct Loads {
    pub(crate) air: Vec<Wrench>,
    pub(crate) power: Vec<Wrench>,
    pub(crate) wheels: Vec<Wrench>,
    /// The piece's few segments that have a drive or a wheel. The rest feel only the air.
    pushed: Vec<usize>,
}

impl Loads {
    pub(crate) fn new(piece: &Piece) -> Self {
        let none = vec![Wrench::default(); piece.airframe.segments.len()];
        let is_pushed = |segment: &usize| {
            piece.airframe.drives.iter().any(|it| [it.rotor_segment, it.machine_segment].contains(segment))
                || piece.airframe.wheels.iter().any(|wheel| wheel.segment == *segment)
        };
        let pushed = piece.segments.iter().copied().filter(is_pushed).collect();
        Self { air: none.clone(), power: none.clone(), wheels: none, pushed }
    }

    /// Those of a part of this one's piece, which keeps its share of the air's.
    pub(crate) fn reduced_to(&self, piece: &Piece) -> Self {
        let mut reduced = Self::new(piece);
        piece.segments.iter().for_each(|segment| reduced.air[*segment] = self.air[*segment]);
        reduced
    }

    pub(crate) fn clear_all_but_the_air(&mut self) {
        for &segment in &self.pushed {
            [self.power[segment], self.wheels[segment]] = Default::default();
        }
    }

    /// Writes the load at each place in the piece, with those of the air, the power and the wheels weighted so.
    pub(crate) fn gather(&self, piece: &Piece, [air, power, wheels]: [f64; 3], places: &mut [Wrench]) {
        places.iter_mut().zip(&piece.segments).for_each(|(load, segment)| *load = self.air[*segment] * air);
        for (segment, place) in self.pushed.iter().filter_map(|it| Some((*it, piece.place(*it)?))) {
            places[place] += self.power[segment] * power + self.wheels[segment] * wheels;
        }
    }

    pub(crate) fn total(&self) -> Wrench {
        let add = |sum: Wrench, segment: &usize| sum + self.power[*segment] + self.wheels[*segment];
        self.pushed.iter().fold(Wrench::total(&self.air), add)
    }
}
