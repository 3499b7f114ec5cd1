//! The one list of things that the scopes can show.

use std::borrow::Cow;

use bevy::prelude::Resource;
use glam::DVec3;
use tipstall_field::Field;

use super::RadarSettings;
use crate::overlays::Subject;
use crate::overlays::air::NOTABLE_M_S;
use crate::overlays::contest::Light;

/// Anything lower is no danger to a model that is flying.
const TALL_M: f64 = 4.0;
/// A wood would blot out the scopes, so only the nearest are listed.
const MOST_OBSTACLES: usize = 8;
/// They are sought afresh when the model has come this far.
const OBSTACLES_STALE_M: f64 = 15.0;

/// Each has its own symbol and its own switch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Aircraft,
    Debris,
    /// The pilot and the strip.
    Home,
    Thermal,
    Obstacle,
    Gate,
}

#[derive(Clone, Debug)]
pub(crate) struct Contact {
    pub(crate) family: Family,
    pub(crate) position_ned_m: DVec3,
    /// A word or two that names it.
    pub(crate) tag: Cow<'static, str>,
}

/// It is emptied in `Stage::Clear`, and a system of any later stage may add to it.
#[derive(Resource, Default)]
pub(crate) struct Contacts(pub(super) Vec<Contact>);

impl Contacts {
    pub(crate) fn add(&mut self, family: Family, position_ned_m: DVec3, tag: impl Into<Cow<'static, str>>) {
        self.0.push(Contact { family, position_ned_m, tag: tag.into() });
    }
}

/// Finds the contacts that every flight has.
#[derive(Default)]
pub(crate) struct Lookout {
    /// The staging and the place that the obstacles were sought from.
    sought_from: Option<(u32, DVec3)>,
    obstacles: Vec<(DVec3, &'static str)>,
}

impl Lookout {
    pub(crate) fn report(&mut self, subject: &Subject, settings: &RadarSettings, contacts: &mut Contacts) {
        let (frame, here) = (subject.frame, subject.state.position_ned_m);
        for (index, other) in
            frame.snapshot.aircraft.iter().enumerate().filter(|it| it.0 != subject.index && !it.1.away)
        {
            let label = subject
                .labels
                .get(index)
                .map_or(Cow::from(if other.ghost { "ghost" } else { "aircraft" }), |label| {
                    label.clone().into()
                });
            contacts.add(Family::Aircraft, other.position_ned_m, label);
        }
        let is_ghost = |index: usize| frame.snapshot.aircraft.get(index).is_some_and(|state| state.ghost);
        let pieces =
            frame.bodies.iter().filter(|body| body.segments.first().is_some_and(|root| root.segment > 0));
        for body in pieces.filter(|body| !is_ghost(body.aircraft)) {
            contacts.add(Family::Debris, body.datum_ned_m, "debris");
        }
        for (gate, light) in
            subject.standing().into_iter().flat_map(|(it, ours)| Light::all(it, ours.gates_passed))
        {
            light.word().into_iter().for_each(|word| contacts.add(Family::Gate, gate.centre_ned_m, word));
        }
        contacts.add(Family::Home, subject.state.pilot_ned_m, "pilot");
        contacts.add(Family::Home, subject.field.strip.point(0.0, 0.0), "strip");
        let thermals = subject.field.thermals_near(here, settings.range_m.into(), frame.snapshot.time_s);
        for thermal in thermals.filter(|thermal| thermal.lift_m_s > NOTABLE_M_S) {
            contacts.add(Family::Thermal, thermal.centre_ned_m, "thermal");
        }

        let is_fresh = |(staging, from): (u32, DVec3)| {
            staging == frame.staging && from.distance(here) < OBSTACLES_STALE_M
        };
        if !self.sought_from.is_some_and(is_fresh) {
            (self.sought_from, self.obstacles) =
                (Some((frame.staging, here)), nearest_obstacles(subject.field, here));
        }
        self.obstacles.iter().for_each(|(top, name)| contacts.add(Family::Obstacle, *top, *name));
    }
}

/// Their tops and their names. Poles are few and hard to see, so trees do not crowd them out.
fn nearest_obstacles(field: &Field, here: DVec3) -> Vec<(DVec3, &'static str)> {
    let poles = field.poles.iter().map(|pole| (pole.foot_ned_m, pole.foot_ned_m - DVec3::Z * pole.height_m));
    let trees =
        field.trees.iter().map(|tree| (tree.foot_ned_m, tree.crown_ned_m - DVec3::Z * tree.crown_radius_m));
    let nearest = |all: &mut dyn Iterator<Item = (DVec3, DVec3)>, name| {
        let mut tops: Vec<_> =
            all.filter(|(foot, top)| foot.z - top.z > TALL_M).map(|(_, top)| (top, name)).collect();
        if tops.len() > MOST_OBSTACLES {
            tops.select_nth_unstable_by_key(MOST_OBSTACLES, |(top, _)| top.distance_squared(here) as u64);
            tops.truncate(MOST_OBSTACLES);
        }
        tops
    };
    [nearest(&mut { poles }, "pole"), nearest(&mut { trees }, "tree")].concat()
}

#[cfg(test)]
mod tests {
    use tipstall_protocol::{BodyPose, SegmentFlex};

    use super::*;
    use crate::overlays::bench::Bench;

    fn places(bench: &Bench, tag: &str) -> Vec<DVec3> {
        bench.contacts.0.iter().filter(|it| it.tag == tag).map(|it| it.position_ned_m).collect()
    }

    #[test]
    fn other_aircraft_debris_home_and_thermals_are_listed_but_not_the_model_itself() {
        let mut bench = Bench::flying("trainer", "thermal");
        bench.settings.overlays.radar = true;
        bench.frame.snapshot.aircraft.push_mut(Default::default()).position_ned_m = DVec3::X;
        let wing = bench.frame.bodies.push_mut(BodyPose::default());
        (wing.datum_ned_m, wing.segments) = (DVec3::Y, vec![SegmentFlex::new(3, DVec3::ZERO)]);
        bench.coast(0.0);
        let expected = [DVec3::X, DVec3::Y, bench.field.pilot_ned_m, DVec3::ZERO].map(|place| vec![place]);
        assert_eq!(["aircraft", "debris", "pilot", "strip"].map(|tag| places(&bench, tag)), expected);
        let thermals = places(&bench, "thermal");
        assert!(!thermals.is_empty());
        assert!(thermals.iter().any(|core| bench.field.air_at(*core, 0.0).wind_ned_m_s.z < -0.5));
    }

    #[test]
    fn the_obstacles_are_the_nearest_and_follow_the_model() {
        let mut bench = Bench::flying("trainer", "club");
        bench.settings.overlays.radar = true;
        let tall = bench.field.trees.iter().filter(|tree| tree.foot_ned_m.z - tree.crown_ned_m.z > TALL_M);
        for crown in tall.step_by(100).map(|tree| tree.crown_ned_m).take(4).collect::<Vec<_>>() {
            bench.state().position_ned_m = crown - DVec3::Z * 15.0;
            bench.coast(0.0);
            let trees = places(&bench, "tree");
            assert_eq!(trees.len(), MOST_OBSTACLES);
            assert!(trees.iter().any(|top| top.truncate() == crown.truncate()));
        }
    }
}
