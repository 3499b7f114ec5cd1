//! Reshaping a fuselage, by moving its stations.

use super::{Knob, MILLIMETRES, differs};
use crate::Reach;
use crate::keys::{Keys, Writer, row};

pub(super) const KNOBS: [Knob<Lines>; 3] = [
    ("length", MILLIMETRES, [50.0, 2000.0], Lines::length_m, |lines, to| {
        lines.stretch(0, to / lines.length_m())
    }),
    ("width", MILLIMETRES, [5.0, 300.0], Lines::width_m, |lines, to| lines.widen(to / lines.width_m())),
    ("height", MILLIMETRES, [5.0, 300.0], Lines::height_m, |lines, to| lines.deepen(to / lines.height_m())),
];

/// Two or more stations, from nose to tail.
#[derive(Clone)]
pub(crate) struct Lines(Vec<Station>);

#[derive(Clone, Copy)]
struct Station {
    aft_m: f64,
    up_m: f64,
    width_m: f64,
    height_m: f64,
}

/// Which side of a station is pulled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Side {
    Front,
    Back,
    Top,
    Bottom,
    Right,
}

impl Lines {
    pub(crate) fn read(keys: &Keys) -> Self {
        let station = |index| {
            let [aft_m, up_m, width_m, height_m] =
                Station::STEMS.map(|stem| keys.si(&row("stations", index), stem));
            Station { aft_m, up_m, width_m, height_m }
        };
        Self((0..keys.rows("stations")).map(station).collect())
    }

    /// Writes what has changed since `before`.
    pub(crate) fn write(&self, before: &Self, writer: &mut Writer) {
        for (index, (old, new)) in before.0.iter().zip(&self.0).enumerate() {
            let figures = Station::STEMS.into_iter().zip(old.figures().into_iter().zip(new.figures()));
            for (stem, (_, new)) in figures.filter(|(_, (old, new))| differs(*old, *new)) {
                writer.within(&row("stations", index)).length(stem, new);
            }
        }
    }

    /// Moves one side of the station at `index` outward.
    pub(crate) fn pull(&mut self, index: usize, side: Side, by_m: f64, reach: Reach) {
        let (longer, last, station) = (1.0 + by_m / self.length_m(), self.0.len() - 1, &mut self.0[index]);
        let [wider, deeper] = [station.width_m, station.height_m].map(|size_m| 1.0 + 2.0 * by_m / size_m);
        match (side, reach) {
            (Side::Front, Reach::Direct) => station.aft_m -= by_m,
            (Side::Front, Reach::Relative) => self.stretch(last, longer),
            (Side::Back, Reach::Direct) => station.aft_m += by_m,
            (Side::Back, Reach::Relative) => self.stretch(0, longer),
            (Side::Right, Reach::Direct) => station.width_m *= wider,
            (Side::Right, Reach::Relative) => self.widen(wider),
            (Side::Top | Side::Bottom, Reach::Direct) => {
                station.height_m += by_m;
                station.up_m += if side == Side::Top { by_m / 2.0 } else { -by_m / 2.0 };
            }
            (Side::Top | Side::Bottom, Reach::Relative) => self.deepen(deeper),
        }
    }

    /// A row for a new station, half-way from the one at `index` to the next.
    pub(crate) fn between(&self, index: usize) -> Option<String> {
        let [near, far] = [self.0.get(index)?, self.0.get(index + 1)?].map(Station::figures);
        let key = |at: usize| {
            format!("{}_mm = {}", Station::STEMS[at], (near[at].midpoint(far[at]) * 1e4).round() / 10.0)
        };
        Some(format!("{{ {} }}", [0, 2, 3, 1].map(key).join(", ")))
    }

    fn length_m(&self) -> f64 {
        self.greatest(|it| it.aft_m) + self.greatest(|it| -it.aft_m)
    }

    fn width_m(&self) -> f64 {
        self.greatest(|it| it.width_m)
    }

    fn height_m(&self) -> f64 {
        self.greatest(|it| it.height_m)
    }

    fn greatest(&self, figure: fn(&Station) -> f64) -> f64 {
        self.0.iter().map(figure).fold(f64::NEG_INFINITY, f64::max)
    }

    /// The station at `fixed` stays.
    fn stretch(&mut self, fixed: usize, factor: f64) {
        let fixed_m = self.0[fixed].aft_m;
        self.0.iter_mut().for_each(|it| it.aft_m = fixed_m + (it.aft_m - fixed_m) * factor);
    }

    fn widen(&mut self, factor: f64) {
        self.0.iter_mut().for_each(|it| it.width_m *= factor);
    }

    fn deepen(&mut self, factor: f64) {
        self.0.iter_mut().for_each(|it| (it.height_m, it.up_m) = (it.height_m * factor, it.up_m * factor));
    }
}

impl Station {
    const STEMS: [&str; 4] = ["aft", "up", "width", "height"];

    fn figures(&self) -> [f64; 4] {
        [self.aft_m, self.up_m, self.width_m, self.height_m]
    }
}
