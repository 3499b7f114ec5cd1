//! Drawing a path as a pilot would describe it: straight on, then turn.

use glam::{DVec2, DVec3};

/// Points are this share of a turn's radius apart.
const SPACING: f64 = 1.0 / 6.0;
const NEGLIGIBLE_M: f64 = 0.01;

/// A point of a path, in the pilot's frame.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Point {
    pub(crate) at_m: DVec3,
    pub(crate) heading_rad: f64,
    /// Of the piece that follows it, to the left.
    pub(crate) bend_per_m: f64,
}

impl Point {
    pub(crate) fn new(place_m: DVec2, height_m: f64, heading_rad: f64) -> Self {
        Self { at_m: place_m.extend(height_m), heading_rad, bend_per_m: 0.0 }
    }

    pub(crate) fn place_m(&self) -> DVec2 {
        self.at_m.truncate()
    }

    pub(crate) fn ahead(&self) -> DVec2 {
        DVec2::from_angle(self.heading_rad)
    }

    #[must_use]
    pub(super) fn advanced(self, by_m: f64) -> Self {
        Self::new(self.place_m() + self.ahead() * by_m, self.at_m.z, self.heading_rad)
    }

    /// Of a turn of this `hand` from here.
    pub(super) fn centre_m(&self, hand: f64, radius_m: f64) -> DVec2 {
        self.place_m() + self.ahead().perp() * hand * radius_m
    }
}

/// A path so far, which has at least one point.
#[derive(Clone, Debug)]
pub(super) struct Pen {
    pub(super) points: Vec<Point>,
    pub(super) radius_m: f64,
}

impl Pen {
    pub(super) fn new(start: Point, radius_m: f64) -> Self {
        Self { points: vec![start], radius_m }
    }

    /// The index of its last point.
    pub(super) fn mark(&self) -> usize {
        self.points.len() - 1
    }

    pub(super) fn tip(&self) -> Point {
        self.points[self.mark()]
    }

    pub(super) fn straight(&mut self, length_m: f64) -> &mut Self {
        self.draw(length_m, 0.0, |from, gone_m| from.advanced(gone_m))
    }

    /// Along the strip, as far as this x. It stays where it is if that is behind it.
    pub(super) fn straight_to(&mut self, x_m: f64) -> &mut Self {
        self.straight((x_m - self.tip().at_m.x) * self.tip().ahead().x)
    }

    /// Positive is to the left.
    pub(super) fn turn(&mut self, by_rad: f64) -> &mut Self {
        let (hand, radius_m) = (by_rad.signum(), self.radius_m);
        self.draw(by_rad.abs() * radius_m, hand / radius_m, |from, gone_m| {
            let heading_rad = from.heading_rad + hand * gone_m / radius_m;
            let outward_m = -DVec2::from_angle(heading_rad).perp() * hand * radius_m;
            Point::new(from.centre_m(hand, radius_m) + outward_m, from.at_m.z, heading_rad)
        })
    }

    /// A shape of `length_m`. For each share of that, `offset_m` gives how far it is ahead, away
    /// from the pilot and up.
    pub(super) fn shape(&mut self, length_m: f64, offset_m: impl Fn(f64) -> DVec3) -> &mut Self {
        self.draw(length_m, 0.0, |from, gone_m| {
            let offset_m = offset_m(gone_m / length_m);
            Point { at_m: from.advanced(offset_m.x).at_m + offset_m.with_x(0.0), ..from }
        })
    }

    pub(super) fn face(&mut self, heading_rad: f64) -> &mut Self {
        self.points.last_mut().into_iter().for_each(|tip| tip.heading_rad = heading_rad);
        self
    }

    /// Over the ground, from the point at index `from`.
    pub(super) fn length_m(&self, from: usize) -> f64 {
        self.points[from..].array_windows().map(|[a, b]| a.place_m().distance(b.place_m())).sum()
    }

    /// Sets each height from the point at index `from`, by how far there is to go from it to the tip.
    pub(super) fn slope(&mut self, from: usize, height_m: impl Fn(f64) -> f64) -> &mut Self {
        let (mut to_go_m, mut next_m) = (0.0, self.tip().place_m());
        for point in self.points[from..].iter_mut().rev() {
            to_go_m += point.place_m().distance(next_m);
            (point.at_m.z, next_m) = (height_m(to_go_m), point.place_m());
        }
        self
    }

    /// Slopes it evenly from the point at index `from`, to this height at the tip.
    pub(super) fn ramp(&mut self, from: usize, to_m: f64) -> &mut Self {
        let (from_m, length_m) = (self.points[from].at_m.z, self.length_m(from).max(NEGLIGIBLE_M));
        self.slope(from, |to_go_m| to_m + (from_m - to_m) * to_go_m / length_m)
    }

    /// How near it comes to the pilot's side, as a y.
    pub(super) fn nearest_m(&self) -> f64 {
        self.points.iter().map(|point| point.at_m.y).fold(f64::INFINITY, f64::min)
    }

    fn draw(&mut self, length_m: f64, bend_per_m: f64, point: impl Fn(Point, f64) -> Point) -> &mut Self {
        let from = self.tip();
        let pieces =
            if length_m > NEGLIGIBLE_M { (length_m / (SPACING * self.radius_m)).ceil() } else { 0.0 };
        for piece in 1..=pieces as u32 {
            self.points.last_mut().into_iter().for_each(|tip| tip.bend_per_m = bend_per_m);
            self.points.push(point(from, length_m * f64::from(piece) / pieces));
        }
        self
    }
}
