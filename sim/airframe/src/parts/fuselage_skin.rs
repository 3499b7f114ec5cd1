//! How a fuselage is drawn: a fair curve through its stations, with its canopy and its livery.

use std::f64::consts::PI;
use std::ops::Range;

use glam::{DVec2, DVec3, DVec4};

use super::fuselage::{Fuselage, Station};
use crate::airfoil::hermite;
use crate::appearance::{Canvas, Face, Facet, Knot, Loft, Mark};
use crate::assembly::Site;
use crate::{Appearance, Coat, Finish, Movement, Paint, Patch, Place};

const POINTS_ROUND: usize = 40;
/// About this many rings are shared between the bays.
const RINGS: usize = 36;
/// How far the curve may stray from the straight lines that collide and weigh.
const MOST_BULGE_M: f64 = 0.004;
/// Each end is rounded off over this length.
const DOME_M: f64 = 0.002;
/// An end wider than this is a cooling inlet or a nozzle, within a lip.
const LEAST_OPENING_M: f64 = 0.04;
const OPENING: Paint = Finish::Matt.in_colour([10, 10, 11]);
/// The underside's colour begins this far down.
const BELLY: f64 = 0.7;
/// A canopy's sill is this far down at its lowest.
const SILL: f64 = 0.3;
const GLASS: Paint = Finish::Glass.in_colour([44, 70, 100]);
const FRAME: Paint = Finish::Satin.in_colour([30, 32, 36]);
const FRAME_M: f64 = 0.003;

impl Fuselage {
    pub(super) fn draw(&self, site: &Site, appearance: &mut Appearance) {
        let (steps, last) = (RINGS.div_ceil(self.stations.len() - 1), self.stations.len() - 1);
        let mut rings = vec![self.dome(site, 0)];
        for (bay, step) in (0..last).flat_map(|bay| (0..steps).map(move |step| (bay, step))) {
            // Bunched toward the stations, where the curve is tight.
            let even = step as f64 / steps as f64;
            let share = even.midpoint((1.0 - libm::cos(PI * even)) / 2.0);
            rings.push(self.knots(site, &self.faired(bay, share)));
        }
        rings.extend([self.knots(site, &self.stations[last]), self.dome(site, last)]);
        let (last_ring, mut loft) = (rings.len() - 1, Loft(rings));
        let ring_of =
            |station: usize| station * steps + usize::from(station > 0) + usize::from(station == last);

        let painted = appearance.coat(self.coat());
        let [bare, opening] = [self.material.broken_end(), OPENING].map(|paint| appearance.coat(paint));
        let tip =
            |station: &Station| if station.girth_m() > LEAST_OPENING_M / 2.0 { opening } else { painted };
        let coat = |Facet { ring, is_end, .. }| match ring {
            _ if !is_end => painted,
            0 => tip(&self.stations[0]),
            _ if ring == last_ring => tip(&self.stations[last]),
            _ => bare,
        };
        let centre = self.centre_bays();
        let pieces = [[centre.start, centre.end], [centre.start, 0], [centre.end, last]];
        for (segment, [joint, end]) in site.segments.clone().zip(pieces.into_iter().filter(|[a, b]| a != b)) {
            let [from_m, to_m] = [joint, end].map(|station| self.along_m(&self.stations[station]));
            for knot in loft.0.iter_mut().flatten() {
                knot.along_beam = ((knot.place.flat_m.x - from_m) / (to_m - from_m)).clamp(0.0, 1.0);
            }
            let kept = ring_of(joint.min(end))..ring_of(joint.max(end));
            let mut skin = loft.length_of_skin(kept, segment, Movement::Fixed, coat).of_beam(segment);
            // The centre is what the ends bend from.
            skin.beam = skin.beam.filter(|_| segment != site.segments.start);
            appearance.skins.push(skin);
        }
    }

    fn along_m(&self, station: &Station) -> f64 {
        self.stations[0].centre.x - station.centre.x
    }

    /// The section at `share` of a `bay`. Its top, bottom and side each follow a cubic that cannot
    /// overshoot the stations (Fritsch and Butland, 1984).
    pub(super) fn faired(&self, bay: usize, share: f64) -> Station {
        let length_m = |bay: usize| self.stations[bay].centre.x - self.stations[bay + 1].centre.x;
        let fair = |line: fn(&Station) -> f64| {
            let rise =
                |bay: usize| (line(&self.stations[bay + 1]) - line(&self.stations[bay])) / length_m(bay);
            let slope = |station: usize| {
                let (before, after) =
                    (rise(station.saturating_sub(1)), rise(station.min(self.stations.len() - 2)));
                if before * after > 0.0 { 2.0 * before * after / (before + after) } else { 0.0 }
            };
            let [from, to] = [bay, bay + 1].map(|station| line(&self.stations[station]));
            let straight = from + (to - from) * share;
            let curved = hermite([from, to], [bay, bay + 1].map(|it| slope(it) * length_m(bay)), share);
            straight + MOST_BULGE_M * libm::tanh((curved - straight) / MOST_BULGE_M)
        };
        let (top, bottom) = (fair(Station::top_z), fair(Station::bottom_z));
        let (height_m, near) = ((bottom - top).max(0.001), &self.stations[bay]);
        let centre = DVec3::new(near.centre.x - share * length_m(bay), 0.0, top.midpoint(bottom));
        Station { centre, width_m: 2.0 * fair(|it| it.width_m / 2.0), height_m, glazed: near.glazed }
    }

    /// The ring that rounds off the end at `station`.
    fn dome(&self, site: &Site, station: usize) -> Vec<Knot> {
        let end = &self.stations[station];
        let inset_m = (0.6 * end.girth_m()).min(2.0 * DOME_M);
        let beyond = DVec3::X * if station == 0 { DOME_M } else { -DOME_M };
        let [width_m, height_m] = [end.width_m, end.height_m].map(|side| side - 2.0 * inset_m);
        self.knots(site, &Station { centre: end.centre + beyond, width_m, height_m, glazed: false })
    }

    fn knots(&self, site: &Site, section: &Station) -> Vec<Knot> {
        let along_m = self.along_m(section);
        let deck_z = self.deck_z(along_m).unwrap_or(section.top_z());
        let breadth_m = (section.bottom_z() - deck_z).max(0.001);
        let (core, down) = (self.point(site, section.centre), site.direction(self.attitude.turn(DVec3::Z)));
        let knot = |position: DVec3| {
            let z = (position - site.origin).dot(down);
            let place = Place { flat_m: DVec2::new(along_m, z), from_edge_m: z - deck_z, breadth_m };
            Knot { place, ..Knot::plain(position, core, section.girth_m()) }
        };
        self.ring(section, site, POINTS_ROUND).into_iter().map(knot).collect()
    }

    /// The bays of each canopy.
    fn canopies(&self) -> impl Iterator<Item = Range<usize>> {
        let is_glazed = |bay: &usize| bay + 1 < self.stations.len() && self.stations[*bay].glazed;
        let starts = (0..self.stations.len())
            .filter(move |bay| is_glazed(bay) && !(*bay > 0 && is_glazed(&(bay - 1))));
        starts.map(move |start| start..start + (start..).take_while(is_glazed).count())
    }

    /// Under a canopy, where the top would be without it. Stripes follow this, and not the bubble.
    fn deck_z(&self, along_m: f64) -> Option<f64> {
        self.canopies().find_map(|bays| self.between(bays, along_m, Station::top_z))
    }

    /// `line`, taken as straight over `bays`, if `along_m` is within them.
    fn between(&self, bays: Range<usize>, along_m: f64, line: fn(&Station) -> f64) -> Option<f64> {
        let [front, back] = [bays.start, bays.end].map(|station| &self.stations[station]);
        let share = (along_m - self.along_m(front)) / (front.centre.x - back.centre.x);
        (0.0..=1.0).contains(&share).then(|| line(front) + (line(back) - line(front)) * share)
    }

    fn coat(&self) -> Coat {
        let last = self.stations.len() - 1;
        let across_m = |along_m: f64, share: f64| {
            let at = |line: fn(&Station) -> f64| {
                (0..last)
                    .find_map(|bay| self.between(bay..bay + 1, along_m, line))
                    .unwrap_or(line(&self.stations[last]))
            };
            let deck_z = self.deck_z(along_m).unwrap_or(at(Station::top_z));
            deck_z + (at(Station::bottom_z) - deck_z) * share
        };
        let canvas = Canvas { length_m: self.along_m(&self.stations[last]), across_m: &across_m };
        let mut coat = self.livery.coat(Face::Top, &canvas);
        let belly = Mark::panel(self.livery.underside, None, [0.0, 1.0], [BELLY, 1.0]);
        coat.patches.splice(0..0, belly.patches(&canvas));
        coat.patches.extend(self.canopies().flat_map(|bays| self.canopy(bays)));
        coat
    }

    /// A frame, and within it one pane, or a windscreen and a hood.
    fn canopy(&self, bays: Range<usize>) -> Vec<Patch> {
        let [front_m, back_m] = [bays.start, bays.end].map(|station| self.along_m(&self.stations[station]));
        let oval = |paint: Paint, margin_m: f64, stretch: [DVec4; 2]| {
            let along =
                DVec4::new(1.0, 0.0, 0.0, -front_m.midpoint(back_m)) / ((back_m - front_m) / 2.0 + margin_m);
            let down = DVec4::Z / (SILL + margin_m / self.stations[bays.start].height_m);
            Patch { paint, edges: [[along, down], stretch], is_round: true }
        };
        let hoop_m = front_m + 0.7 * (self.along_m(&self.stations[bays.start + 1]) - front_m);
        let panes = match bays.len() {
            1 => vec![[Patch::OPEN; 2]],
            _ => vec![Patch::along(front_m, hoop_m - FRAME_M), Patch::along(hoop_m + FRAME_M, back_m)],
        };
        let glass = panes.into_iter().map(|pane| oval(GLASS, 0.0, pane));
        [oval(FRAME, FRAME_M, [Patch::OPEN; 2])].into_iter().chain(glass).collect()
    }
}

impl Station {
    fn top_z(&self) -> f64 {
        self.centre.z - self.height_m / 2.0
    }

    fn bottom_z(&self) -> f64 {
        self.centre.z + self.height_m / 2.0
    }

    fn girth_m(&self) -> f64 {
        self.width_m.min(self.height_m) / 2.0
    }
}
