//! A mould as lines of text. Each is a word and then numbers, and a place is millimetres aft, right and up.

use std::fmt;
use std::str::{FromStr, SplitWhitespace};

use glam::DVec3;

use super::Mould;
use crate::appearance::{WHITE, parse_colour};

/// A mesh may be drawn at many times its size, and scaled down.
const FARTHEST_MM: f64 = 1e6;

impl fmt::Display for Mould {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.vertices.iter().try_for_each(|vertex| writeln!(out, "v {}", written(*vertex)))?;
        let mut last = WHITE;
        for ([a, b, c], colour @ [red, green, blue]) in self.triangles.iter().zip(&self.colours) {
            if std::mem::replace(&mut last, *colour) != *colour {
                writeln!(out, "colour #{red:02x}{green:02x}{blue:02x}")?;
            }
            writeln!(out, "f {a} {b} {c}")?;
        }
        self.points.iter().try_for_each(|(name, at)| writeln!(out, "attach {name} {}", written(*at)))?;
        for corners in &self.surfaces {
            writeln!(out, "lift {}", corners.map(|pair| pair.map(written).join(" ")).join(" "))?;
        }
        for (name, shifts) in &self.targets {
            writeln!(out, "target {name}")?;
            let mut moved = shifts.iter().enumerate().filter(|(_, shift)| rounded(**shift) != [0; 3]);
            moved.try_for_each(|(vertex, shift)| writeln!(out, "d {vertex} {}", written(*shift)))?;
        }
        Ok(())
    }
}

/// In hundredths of a millimetre, which is as finely as it is written.
pub(super) fn rounded(place: DVec3) -> [i64; 3] {
    [-place.x, place.y, -place.z].map(|metres| (metres * 1e5).round() as i64)
}

fn written(place: DVec3) -> String {
    rounded(place).map(|hundredths| (hundredths as f64 / 100.0).to_string()).join(" ")
}

impl FromStr for Mould {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (mut mould, mut colour) = (Self::default(), WHITE);
        for (number, line) in (1..).zip(text.lines()) {
            let mut words = line.split_whitespace();
            mould.read_line(&mut words, &mut colour).filter(|()| words.next().is_none()).ok_or_else(|| {
                format!("line {number} of the mesh's `data` is spoilt: remove that table, and name its glTF file")
            })?;
            mould.check_counts()?;
        }
        match mould.triangles.is_empty() {
            true => Err("the mesh has no triangles: export it with its faces".to_owned()),
            false => Ok(mould),
        }
    }
}

impl Mould {
    fn read_line(&mut self, words: &mut SplitWhitespace<'_>, colour: &mut [u8; 3]) -> Option<()> {
        let count = self.vertices.len();
        let vertex =
            |words: &mut SplitWhitespace<'_>| words.next()?.parse().ok().filter(|it: &usize| *it < count);
        match words.next() {
            Some("v") if self.targets.is_empty() => self.vertices.push(place(words)?),
            Some("colour") => *colour = parse_colour(words.next()?).ok()?,
            Some("f") => {
                self.triangles.push([vertex(words)?, vertex(words)?, vertex(words)?]);
                self.colours.push(*colour);
            }
            Some("attach") => self.points.push((words.next()?.to_lowercase(), place(words)?)),
            Some("lift") => {
                self.surfaces.push([[place(words)?, place(words)?], [place(words)?, place(words)?]])
            }
            Some("target") => self.targets.push((words.next()?.to_lowercase(), vec![DVec3::ZERO; count])),
            Some("d") => {
                let moved = vertex(words)?;
                self.targets.last_mut()?.1[moved] = place(words)?;
            }
            Some(_) => return None,
            None => {}
        }
        Some(())
    }
}

fn place(words: &mut SplitWhitespace<'_>) -> Option<DVec3> {
    let mut next = || words.next()?.parse().ok().filter(|mm: &f64| mm.abs() <= FARTHEST_MM);
    Some(DVec3::new(-next()?, next()?, -next()?) / 1000.0)
}
