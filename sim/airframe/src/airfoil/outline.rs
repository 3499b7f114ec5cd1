//! A closed shape from a coordinate file, as an upper and a lower surface.

use std::fmt;

use glam::DVec2;

use super::columns::{self, extent};
use super::{Airfoil, THICKNESS, hermite};

const POINTS: std::ops::RangeInclusive<usize> = 5..=2000;
/// Flat-bottomed sections and those drawn with a flap down lie up to about 4 degrees off their
/// axis on purpose. Past this the whole drawing has been turned.
const PLAINLY_ROTATED_DEG: f64 = 6.0;
/// Each surface must reach this far along the chord.
const SHORTEST_SURFACE: f64 = 0.85;
/// As shares of the chord: what is put down to rounding, and the reach of the trailing edge.
const SLACK: f64 = 0.005;
const TRAILING_EDGE: f64 = 0.98;

/// The side view of a section or a body, at the size and place that its file gives.
///
/// It displays as a coordinate file in Selig's order.
#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
    /// From the tail, round the nose and back.
    points: Vec<DVec2>,
    nose: DVec2,
    length: f64,
    surfaces: [Surface; 2],
}

/// Heights against the square root of the share of the length, in which a round nose is a
/// straight line.
#[derive(Clone, Debug, PartialEq)]
struct Surface(Vec<DVec2>);

impl Outline {
    /// Reads coordinates in Selig's or Lednicer's order. The error gives the cause and the remedy.
    pub fn parse(text: &str) -> Result<Self, String> {
        let points = columns::points(text);
        if !POINTS.contains(&points.len()) {
            let (count, fewest, most) = (points.len(), POINTS.start(), POINTS.end());
            return Err(format!(
                "it has {count} points; list from {fewest} to {most}, as x and y on each line"
            ));
        }
        let size = extent(&points);
        if size.x <= size.y || !(1e-6..1e6).contains(&size.x) {
            return Err("it is no longer than it is high, or is of an absurd size; put x, along the chord, \
                        first on each line, and look for a stray number"
                .to_owned());
        }
        Self::through(from_the_tail(points))
    }

    /// The x of the nose and of the tail.
    pub fn ends(&self) -> [f64; 2] {
        [self.nose.x, self.nose.x + self.length]
    }

    /// Heights of the upper and lower surfaces at `share` of the length.
    pub fn heights(&self, share: f64) -> [f64; 2] {
        self.surfaces.each_ref().map(|surface| surface.height(share))
    }

    /// The section of this shape. The error gives the cause and the remedy.
    pub fn airfoil(&self) -> Result<Airfoil, String> {
        let middle = |outline: &Self, x| outline.heights(x).iter().sum::<f64>() / 2.0;
        let tail = DVec2::new(self.ends()[1], middle(self, 1.0));
        let farthest = self.points.iter().max_by(|a, b| a.distance(tail).total_cmp(&b.distance(tail)));
        let chord = (tail - *farthest.unwrap_or(&self.nose)).normalize_or(DVec2::X);
        let level = if chord.y.abs() > libm::sin(PLAINLY_ROTATED_DEG.to_radians()) {
            let back = DVec2::new(chord.x, -chord.y);
            &Self::through(self.points.iter().map(|point| back.rotate(*point)).collect())?
        } else {
            self
        };
        let half_thickness = |x| (level.heights(x)[0] - middle(level, x)).max(0.0) / level.length;
        let airfoil =
            Airfoil::sampled(|x| (middle(level, x) - middle(level, 1.0)) / level.length, half_thickness);
        if !THICKNESS.contains(&airfoil.thickness) {
            let [is, least, most] =
                [airfoil.thickness, *THICKNESS.start(), *THICKNESS.end()].map(|it| it * 100.0);
            return Err(format!("it is {is:.1}% thick; give two surfaces from {least}% to {most}% apart"));
        }
        Ok(airfoil)
    }

    fn through(points: Vec<DVec2>) -> Result<Self, String> {
        let front = (0..points.len()).min_by(|a, b| points[*a].x.total_cmp(&points[*b].x)).unwrap_or(0);
        let size = extent(&points);
        let nose = rounded_nose(&points, front, size.x);
        let length = points[front].x + size.x - nose.x;
        // The foremost point belongs to the surface on its own side of the nose.
        let goes_first = front > 0 && (points[front].y - nose.y) * (points[front - 1].y - nose.y) > 0.0;
        let (first, second) = points.split_at(front + usize::from(goes_first));
        let along = |point: &DVec2| DVec2::new((point.x - nose.x) / length, point.y);
        let first = trace(first.iter().rev().map(along), nose.y, length)?;
        let second = trace(second.iter().map(along), nose.y, length)?;

        let mut surfaces = [Surface::new(&first, &second), Surface::new(&second, &first)];
        let gaps = (1..50).map(|step| f64::from(step) / 50.0);
        let gaps = gaps.map(|share| surfaces[0].height(share) - surfaces[1].height(share));
        let (below, above) =
            gaps.fold((0_f64, 0_f64), |(below, above), gap| (below.max(-gap), above.max(gap)));
        if below.min(above) > SLACK * length {
            return Err("its surfaces cross; look for a wrong sign, or points out of order".to_owned());
        }
        if below > above {
            surfaces.reverse();
        }
        Ok(Self { points, nose, length, surfaces })
    }
}

impl fmt::Display for Outline {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.points.iter().try_for_each(|point| writeln!(out, "{:?} {:?}", point.x, point.y))
    }
}

/// Puts points into Selig's order, whether they are two surfaces that run the same way or a loop
/// that starts anywhere.
fn from_the_tail(mut points: Vec<DVec2>) -> Vec<DVec2> {
    let (count, reach) = (points.len(), SHORTEST_SURFACE * extent(&points).x);
    let run = |from: usize, to: usize| points[to].x - points[from].x;
    let jump = (1..count).max_by(|a, b| run(a - 1, *a).abs().total_cmp(&run(b - 1, *b).abs())).unwrap_or(1);
    match [run(0, jump - 1), run(jump, count - 1)] {
        [first, second] if first.min(second) > reach => points[..jump].reverse(),
        [first, second] if first.max(second) < -reach => points[jump..].reverse(),
        _ => {}
    }
    let tail = (0..count).max_by(|a, b| points[*a].x.total_cmp(&points[*b].x)).unwrap_or(0);
    let (start, end) = (points[0], points[count - 1]);
    let closed = start.distance(end) < 0.1 * reach;
    if closed && points[tail].x - start.x.max(end.x) > SLACK * reach {
        points.rotate_left(tail);
        points.push(points[0]);
    }
    points.dedup();
    points
}

/// Few files list the very nose, so it is taken from a parabola through the points round it.
fn rounded_nose(points: &[DVec2], front: usize, length: f64) -> DVec2 {
    let at = points[front];
    let Some([before, _, after]) = points.get(front.saturating_sub(1)..front + 2) else { return at };
    let (before, after) = (*before - at, *after - at);
    let bend = (before.x / before.y - after.x / after.y) / (before.y - after.y);
    let rise = (before.y - before.x / before.y / bend) / 2.0;
    let ahead = bend * rise * rise;
    let is_round = before.y * after.y < 0.0 && (0.0..SLACK * length).contains(&ahead);
    if is_round { at + DVec2::new(-ahead, rise) } else { at }
}

/// One surface from the nose back, as shares of the length that only grow, and heights.
fn trace(points: impl Iterator<Item = DVec2>, nose_height: f64, length: f64) -> Result<Vec<DVec2>, String> {
    let mut last = DVec2::new(0.0, nose_height);
    let mut traced = vec![last];
    for point in points {
        let step = point - last;
        if step.x < -4.0 * SLACK {
            let at = 100.0 * last.x;
            return Err(format!("a surface doubles back at {at:.0}% of the chord; list one shape, in order"));
        }
        // The face of a blunt trailing edge would put a hook in the mean line.
        let is_base = last.x > TRAILING_EDGE && step.y.abs() / length > 2.0 * step.x;
        if step.x > 1e-9 && !is_base {
            last = *traced.push_mut(point);
        }
    }
    if last.x < SHORTEST_SURFACE {
        let at = 100.0 * last.x;
        return Err(format!("a surface stops at {at:.0}% of the chord; list both, from end to end"));
    }
    Ok(traced)
}

impl Surface {
    /// One that stops well short of the tail is joined to the `other` there.
    fn new(points: &[DVec2], other: &[DVec2]) -> Self {
        let is_short = |points: &[DVec2]| points.last().is_some_and(|last| last.x < TRAILING_EDGE);
        let tail = other.last().filter(|_| is_short(points) && !is_short(other));
        Self(points.iter().chain(tail).map(|point| DVec2::new(point.x.sqrt(), point.y)).collect())
    }

    /// A cubic between points that cannot overshoot them (Steffen, 1990), and straight past the last.
    fn height(&self, share: f64) -> f64 {
        let (knots, at) = (&self.0, share.clamp(0.0, 1.0).sqrt());
        let next = knots.partition_point(|knot| knot.x < at).clamp(1, knots.len() - 1);
        let (from, to) = (knots[next - 1], knots[next]);
        if at > to.x {
            return to.y + self.slope(next) * (at - to.x);
        }
        let width = to.x - from.x;
        hermite([from.y, to.y], [next - 1, next].map(|knot| self.slope(knot) * width), (at - from.x) / width)
    }

    fn slope(&self, knot: usize) -> f64 {
        let step = |to: usize| self.0[to] - self.0[to - 1];
        let (before, after) = (step(knot.max(1)), step((knot + 1).min(self.0.len() - 1)));
        let (arriving, leaving) = (before.y / before.x, after.y / after.x);
        let parabola = (arriving * after.x + leaving * before.x) / (before.x + after.x);
        (arriving.signum() + leaving.signum()) * arriving.abs().min(leaving.abs()).min(parabola.abs() / 2.0)
    }
}
