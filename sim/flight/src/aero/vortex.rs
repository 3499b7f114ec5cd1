//! Where a strip's vortices lie, and how a horseshoe vortex moves the air round it.

use std::f64::consts::PI;

use glam::DVec3;
use tipstall_airframe::Strip;

/// Multhopp's stations, as shares of the chord: two vortices, and two points where the flow is
/// felt. They give a thin section's lift and moment exactly for any camber up to a quartic.
pub(super) const VORTICES: [f64; 2] = [0.095_491_502_8, 0.654_508_497_2];
pub(super) const SAMPLES: [f64; 2] = [0.345_491_502_8, 0.904_508_497_2];

/// A trailing vortex's core grows by this much for each metre behind its wing, up to a share of the
/// chord. Without one, a tail that lies in the wake feels each strip's edge. With one from the
/// start, a fin would lose the end plate that its tailplane gives it.
const CORE_GROWTH: f64 = 0.1;
const LARGEST_CORE_CHORDS: f64 = 0.25;
/// A strip does not resolve what is nearer than this share of the way to its own edge.
const LEAST_CORE: f64 = 0.3;

/// The point on a strip's sample line at `share` of the chord.
pub(super) fn point(strip: &Strip, share: f64) -> DVec3 {
    strip.quarter_chord + DVec3::X * (0.25 - share) * strip.chord_m
}

/// The smallest core that `strip` sees in any vortex.
pub(super) fn least_core_m(strip: &Strip) -> f64 {
    let [start, end] = strip.ends.map(|end| (end - strip.quarter_chord).with_x(0.0).length());
    LEAST_CORE * start.min(end)
}

/// The downwash at one of a section's own samples from one of its own vortices, in two dimensions, for
/// unit circulation and chord.
pub(super) const fn own_downwash(sample: usize, vortex: usize) -> f64 {
    1.0 / (2.0 * PI * (SAMPLES[sample] - VORTICES[vortex]))
}

/// A vortex across a strip, and the two legs that trail straight aft from its ends.
#[derive(Clone, Copy, Debug)]
pub(super) struct Horseshoe {
    pub(super) ends: [DVec3; 2],
    middle: DVec3,
    end_chords_m: [f64; 2],
    chord_m: f64,
    /// How far back it lies, as a share of the chord.
    share: f64,
}

impl Horseshoe {
    pub(super) fn new(strip: &Strip, share: f64) -> Self {
        let Strip { ends, end_chords_m, chord_m, .. } = *strip;
        let ends = [0, 1].map(|end| ends[end] + DVec3::X * (0.25 - share) * end_chords_m[end]);
        Self { ends, middle: point(strip, share), end_chords_m, chord_m, share }
    }

    /// Its image, turning the other way, with each point moved by `reflect`.
    pub(super) fn image(self, reflect: impl Fn(DVec3) -> DVec3) -> Self {
        let ([start, end], [start_m, end_m]) = (self.ends.map(&reflect), self.end_chords_m);
        Self { ends: [end, start], middle: reflect(self.middle), end_chords_m: [end_m, start_m], ..self }
    }

    /// The velocity at `point` for unit circulation, by Biot and Savart.
    pub(super) fn velocity(&self, point: DVec3, least_core_m: f64) -> DVec3 {
        let offsets = self.ends.map(|end| point - end);
        let [from_start, from_end] = offsets.map(DVec3::normalize_or_zero);
        let [start_leg, end_leg] = self.legs(point, least_core_m);
        let span = (offsets[0] - offsets[1]).normalize();
        swirl(span, offsets[0], 0.1 * least_core_m) * span.dot(from_start - from_end)
            + end_leg * (1.0 - from_end.x)
            - start_leg * (1.0 - from_start.x)
    }

    /// The velocity that tilts the lift of `strip`, for unit circulation.
    ///
    /// A lattice this coarse gets the drag of a swept wing wrong by a quarter if it is taken at
    /// the vortices themselves. So the legs count as they do far downstream, and stagger only
    /// moves drag between strips, as Munk's theorem says that it must.
    pub(super) fn tilting_velocity(&self, strip: &Strip) -> DVec3 {
        let [start_leg, end_leg] = self.legs(strip.quarter_chord, least_core_m(strip));
        let (offset, spread_m) = (strip.quarter_chord - self.middle, (strip.chord_m + self.chord_m) / 4.0);
        let distance_m = (offset.length_squared() + spread_m * spread_m).sqrt();
        let across = (self.ends[1] - self.ends[0]).with_x(0.0);
        (end_leg - start_leg) * (1.0 - offset.x / distance_m)
            + across.cross(offset) / (4.0 * PI * distance_m * distance_m * distance_m)
    }

    /// What each leg gives abeam of its start.
    fn legs(&self, point: DVec3, least_core_m: f64) -> [DVec3; 2] {
        [0, 1].map(|end| {
            let (offset, chord_m) = (point - self.ends[end], self.end_chords_m[end]);
            let behind_m = -offset.x - (1.0 - self.share) * chord_m;
            let core_m = (CORE_GROWTH * behind_m).min(LARGEST_CORE_CHORDS * chord_m).max(least_core_m);
            swirl(DVec3::NEG_X, offset, core_m)
        })
    }
}

/// Half of an endless line vortex's velocity, with Vatistas's core.
fn swirl(along: DVec3, offset: DVec3, core_m: f64) -> DVec3 {
    let round = along.cross(offset);
    let (radius_squared, core_squared) = (round.length_squared(), core_m * core_m);
    round / (4.0 * PI * (radius_squared * radius_squared + core_squared * core_squared).sqrt())
}
