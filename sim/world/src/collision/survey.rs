//! Which bodies are about to hit what.

use glam::DVec3;
use tipstall_field::Field;

use super::{BodyId, GENTLE_M_S};
use crate::aircraft::Aircraft;
use crate::body::Body;
use crate::physics::{Hull, Obstacles, Path, Role, Scenery, Search, Touch};

/// A sweep is trusted for as long as its body takes to turn this far.
const MOST_TURN_RAD: f64 = 0.03;
/// Tips that are slower than this are only pushed aside.
const TURNING_M_S: f64 = 1.0;
/// A wheel that lands harder than this is dealt a blow, as a tick is too long to follow its spring.
const HARD_LANDING_M_S: f64 = 3.5;

#[derive(Default)]
pub(super) struct Survey {
    movers: Vec<Mover>,
    /// The first for each body with the scenery, and for each pair of bodies.
    meetings: Vec<Meeting>,
    trusted_for_s: f64,
}

#[derive(Clone, Copy)]
struct Mover {
    id: BodyId,
    path: Path,
    radius_m: f64,
    /// Whether it could touch anything at all.
    is_near: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub(super) touch: Touch,
    /// Of two bodies, the lighter.
    pub(super) ours: Spot,
    pub(super) theirs: Target,
}

/// A hull of a body.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub(super) body: BodyId,
    pub(super) segment: usize,
    pub(super) role: Role,
}

#[derive(Clone, Copy)]
pub(super) enum Target {
    Scenery(Scenery),
    Body(Spot),
}

impl Survey {
    pub(super) fn look_ahead(
        &mut self,
        fleet: &[Aircraft],
        field: &Field,
        obstacles: &Obstacles,
        within_s: f64,
    ) {
        self.meetings.clear();
        self.trusted_for_s = f64::INFINITY;
        self.movers.clear();
        for (aircraft, pieces) in fleet.iter().map(|aircraft| &aircraft.pieces).enumerate() {
            let bodies = pieces.iter().enumerate();
            self.movers.extend(bodies.map(|(piece, body)| Mover::new(BodyId { aircraft, piece }, body)));
        }
        // In order from south to north, each need only be held against the few just before it.
        self.movers.sort_unstable_by(|a, b| a.north_m().total_cmp(&b.north_m()).then(a.id.cmp(&b.id)));
        let widest_m = self.movers.iter().map(|mover| mover.reach_m(within_s)).fold(0.0, f64::max);
        let mut first = 0;
        for index in 0..self.movers.len() {
            while self.movers[first].north_m() < self.movers[index].north_m() - 2.0 * widest_m {
                first += 1;
            }
            self.look_at(index, first, fleet, (field, obstacles), within_s);
        }
    }

    /// Looks afresh at the bodies of a meeting that has been dealt, and at what broke off them.
    pub(super) fn look_again(
        &mut self,
        dealt: &Meeting,
        fleet: &[Aircraft],
        field: &Field,
        obstacles: &Obstacles,
        within_s: f64,
    ) {
        for id in dealt.spots().map(|spot| spot.body) {
            self.meetings.retain(|meeting| meeting.spots().all(|spot| spot.body != id));
            self.movers.retain(|mover| mover.id != id);
        }
        for BodyId { aircraft, piece } in dealt.spots().map(|spot| spot.body) {
            let newest = fleet[aircraft].pieces.len() - 1;
            for id in [piece, newest].map(|piece| BodyId { aircraft, piece }) {
                if self.movers.iter().all(|mover| mover.id != id) {
                    self.movers.push(Mover::new(id, id.of(fleet)));
                    self.look_at(self.movers.len() - 1, 0, fleet, (field, obstacles), within_s);
                }
            }
        }
    }

    /// How long it is sure to be until anything is hit.
    pub(super) fn clear_for_s(&self) -> f64 {
        self.meetings.iter().map(|meeting| meeting.touch.time_s).fold(self.trusted_for_s, f64::min)
    }

    pub(super) fn first_within(&self, time_s: f64) -> Option<Meeting> {
        first(self.meetings.iter().copied()).filter(|meeting| meeting.touch.time_s <= time_s)
    }

    /// The bodies that could touch anything.
    pub(super) fn near(&self) -> impl Iterator<Item = BodyId> {
        self.movers.iter().filter(|mover| mover.is_near).map(|mover| mover.id)
    }

    /// Sweeps one mover against the scenery, and against those from `first` up to it in the list.
    fn look_at(
        &mut self,
        index: usize,
        first: usize,
        fleet: &[Aircraft],
        scenery: (&Field, &Obstacles),
        within_s: f64,
    ) {
        let mut mover = self.movers[index];
        let body = mover.id.of(fleet);
        mover.is_near = body.is_free() && self.look_for_scenery(&mover, body, scenery, within_s);
        for other in &mut self.movers[first..index] {
            if !mover.may_meet(other, within_s) {
                continue;
            }
            (mover.is_near, other.is_near) = (true, true);
            self.trusted_for_s = self.trusted_for_s.min(mover.trusted_for_s()).min(other.trusted_for_s());
            let is_lighter = mover.id.of(fleet).craft().mass().kg < other.id.of(fleet).craft().mass().kg;
            let [ours, theirs] = if is_lighter { [&mover, &*other] } else { [&*other, &mover] };
            self.meetings.extend(ours.meet(theirs, fleet, within_s));
        }
        self.movers[index] = mover;
    }

    /// Returns whether any is within its reach.
    fn look_for_scenery(
        &mut self,
        mover: &Mover,
        body: &Body,
        (field, obstacles): (&Field, &Obstacles),
        within_s: f64,
    ) -> bool {
        let (path, reach_m) = (&mover.path, mover.reach_m(within_s));
        let ground = field.surface_at(path.centre_ned_m);
        let meeting = |hull, touch, scenery| Meeting {
            touch,
            ours: mover.spot(hull),
            theirs: Target::Scenery(scenery),
        };
        let is_low = (path.centre_ned_m - ground.point_ned_m).dot(ground.normal_ned) < reach_m;
        let is_clear = obstacles.is_clear(path.centre_ned_m, reach_m);
        if is_low {
            self.trusted_for_s = self.trusted_for_s.min(mover.trusted_for_s());
            self.meetings.extend(first(body.hulls().iter().filter_map(|hull| {
                let slowest_m_s = match (hull.role, slowest_m_s(body, hull)?) {
                    (Role::Wheel(_), _) => HARD_LANDING_M_S,
                    (_, slowest_m_s) => slowest_m_s,
                };
                let touch = Search { within_s, slowest_m_s }.ground(path, hull, &ground)?;
                Some(meeting(hull, touch, Scenery::ground(&ground)))
            })));
        }
        if !is_clear {
            self.trusted_for_s = self.trusted_for_s.min(mover.trusted_for_s());
            self.meetings.extend(first(body.hulls().iter().filter_map(|hull| {
                let search = Search { within_s, slowest_m_s: slowest_m_s(body, hull)? };
                search.obstacles(path, hull, obstacles).map(|(touch, scenery)| meeting(hull, touch, scenery))
            })));
        }
        is_low || !is_clear
    }
}

impl Mover {
    fn new(id: BodyId, body: &Body) -> Self {
        Self { id, path: body.path(), radius_m: body.hulls().radius_m, is_near: false }
    }

    fn north_m(&self) -> f64 {
        self.path.centre_ned_m.x
    }

    /// How far from where its centre is now any part of it can get.
    fn reach_m(&self, within_s: f64) -> f64 {
        self.radius_m + self.path.velocity_ned_m_s.length() * within_s
    }

    fn trusted_for_s(&self) -> f64 {
        MOST_TURN_RAD / self.path.spin_ned_rad_s.length()
    }

    fn spot(&self, hull: &Hull) -> Spot {
        Spot { body: self.id, segment: hull.segment, role: hull.role }
    }

    fn may_meet(&self, other: &Self, within_s: f64) -> bool {
        let travel =
            (self.path.velocity_ned_m_s - other.path.velocity_ned_m_s).abs().element_sum() * within_s;
        self.id.aircraft != other.id.aircraft
            && overlap(
                (self.path.centre_ned_m, self.radius_m + travel),
                (other.path.centre_ned_m, other.radius_m),
            )
    }

    fn meet(&self, other: &Self, fleet: &[Aircraft], within_s: f64) -> Option<Meeting> {
        let ball = |mover: &Self, hull| mover.path.ball(hull, other.path.velocity_ned_m_s, within_s);
        let (our_body, their_body, mut soonest) = (self.id.of(fleet), other.id.of(fleet), None::<Meeting>);
        let travel_m = self.path.velocity_ned_m_s.distance(other.path.velocity_ned_m_s) * within_s;
        for theirs in their_body.hulls().iter() {
            let their_ball = ball(other, theirs);
            let is_near = overlap(their_ball, (self.path.centre_ned_m, self.radius_m + travel_m));
            let Some(their_slowest_m_s) = slowest_m_s(their_body, theirs).filter(|_| is_near) else {
                continue;
            };
            for ours in our_body.hulls().iter().filter(|hull| overlap(ball(self, hull), their_ball)) {
                let Some(our_slowest_m_s) = slowest_m_s(our_body, ours) else { continue };
                let search = Search {
                    within_s: soonest.map_or(within_s, |meeting| meeting.touch.time_s),
                    slowest_m_s: our_slowest_m_s.min(their_slowest_m_s),
                };
                // Both take the impulse at the lighter one's point, so they must be closing there.
                let is_closing = |Touch { point_ned_m, normal_ned, .. }: &Touch| {
                    let relative_m_s =
                        other.path.velocity_at(*point_ned_m) - self.path.velocity_at(*point_ned_m);
                    relative_m_s.dot(*normal_ned) > search.slowest_m_s / 2.0
                };
                let touch = search.hulls((&self.path, ours), (&other.path, theirs)).filter(is_closing);
                let meeting = |touch| Meeting {
                    touch,
                    ours: self.spot(ours),
                    theirs: Target::Body(other.spot(theirs)),
                };
                soonest = touch.map(meeting).or(soonest);
            }
        }
        soonest
    }
}

impl Meeting {
    pub(super) fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        let theirs = if let Target::Body(spot) = self.theirs { Some(spot) } else { None };
        std::iter::once(self.ours).chain(theirs)
    }
}

impl BodyId {
    pub(super) fn of(self, fleet: &[Aircraft]) -> &Body {
        &fleet[self.aircraft].pieces[self.piece]
    }

    pub(super) fn of_mut(self, fleet: &mut [Aircraft]) -> &mut Body {
        &mut fleet[self.aircraft].pieces[self.piece]
    }
}

/// The closing speed above which a touch on `hull` is dealt as a blow, if one can be.
fn slowest_m_s(body: &Body, hull: &Hull) -> Option<f64> {
    match hull.role {
        Role::Solid => Some(GENTLE_M_S),
        Role::Wheel(wheel) => body.craft().is_wheel_down(wheel).then_some(GENTLE_M_S),
        Role::Disc(drive) => (!body.is_forgiving() && body.craft().tip_speed_m_s(drive) > TURNING_M_S)
            .then_some(f64::NEG_INFINITY),
    }
}

fn first(meetings: impl Iterator<Item = Meeting>) -> Option<Meeting> {
    meetings.min_by(|a, b| a.touch.time_s.total_cmp(&b.touch.time_s))
}

fn overlap((centre, radius_m): (DVec3, f64), (other, other_radius_m): (DVec3, f64)) -> bool {
    let reach_m = radius_m + other_radius_m;
    centre.distance_squared(other) < reach_m * reach_m
}
