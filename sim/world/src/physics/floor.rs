//! The ground, as rapier sees it.
//!
//! A model is small beside a hill, so each body meets the plane that touches the land or sea below it.
//! That is the plane that its wheels feel. Unlike a heightfield it has no seams, no edge and no
//! underside to fall through, and nothing to copy. A level field has one plane for all.

use std::sync::Arc;

use glam::{DQuat, DVec3};
use rapier3d_f64::prelude::*;
use tipstall_field::{Field, Ground};

use super::{FLYING, FLYING_LOW, GROUND, Scenery, surface};

/// A plane is tested against every hull, so a body meets it only when this near, or within two
/// ticks of being so.
const NEAR_M: f64 = 0.02;

#[derive(Clone)]
pub(super) struct Floor {
    field: Arc<Field>,
    footings: Vec<Footing>,
}

/// How one body stands to the ground.
#[derive(Clone)]
struct Footing {
    body: RigidBodyHandle,
    collider: ColliderHandle,
    bounds_body: Aabb,
    /// What a report calls the ground that was last laid under it.
    name: Option<&'static str>,
    /// Its own plane, while it is near hilly ground.
    plane: Option<ColliderHandle>,
}

impl Floor {
    pub(super) fn new(field: &Field) -> Self {
        Self { field: Arc::new(field.clone()), footings: Vec::new() }
    }

    /// The one plane that all bodies share, if there is one.
    pub(super) fn lay_if_level(&self, world: &mut PhysicsWorld) {
        if self.field.is_level() {
            world.insert_collider(plane(&self.field.ground_at(DVec3::ZERO)), None);
        }
    }

    pub(super) fn add(&mut self, body: RigidBodyHandle, collider: ColliderHandle, world: &PhysicsWorld) {
        let bounds_body = world.colliders[collider].shape().compute_local_aabb();
        self.footings.push(Footing { body, collider, bounds_body, name: None, plane: None });
    }

    pub(super) fn remove(&mut self, body: RigidBodyHandle, world: &mut PhysicsWorld) {
        for footing in self.footings.extract_if(.., |footing| footing.body == body) {
            footing.plane.and_then(|plane| world.remove_collider(plane));
        }
    }

    pub(super) fn name_under(&self, body: RigidBodyHandle) -> Option<&'static str> {
        self.footings.iter().find(|footing| footing.body == body)?.name
    }

    /// Puts the ground under every body that could reach it in the next step.
    pub(super) fn lay(&mut self, world: &mut PhysicsWorld) {
        for footing in &mut self.footings {
            let body = &world.bodies[footing.body];
            let ground = self.field.surface_at(body.center_of_mass());
            footing.name = Some(Scenery::ground(&ground).name);
            let is_near = footing.is_near(body, &ground, world.integration_parameters.dt);
            let groups = if is_near { FLYING_LOW } else { FLYING };
            // Writing to a collider makes rapier look at it afresh, even if nothing has changed.
            if world.colliders[footing.collider].collision_groups() != groups {
                world.colliders[footing.collider].set_collision_groups(groups);
            }
            if !self.field.is_level() {
                footing.move_plane(is_near.then_some(&ground), world);
            }
        }
    }
}

impl Footing {
    fn is_near(&self, body: &RigidBody, ground: &Ground, dt: f64) -> bool {
        let (middle, half) = (self.bounds_body.center(), self.bounds_body.half_extents());
        let up_body = body.rotation().inverse() * ground.normal_ned;
        let datum_height_m = (body.translation() - ground.point_ned_m).dot(ground.normal_ned);
        let clearance_m = datum_height_m + middle.dot(up_body) - half.dot(up_body.abs());
        let fastest_m_s = body.linvel().length() + body.angvel().length() * 2.0 * half.length();
        clearance_m < NEAR_M + 2.0 * fastest_m_s * dt
    }

    fn move_plane(&mut self, ground: Option<&Ground>, world: &mut PhysicsWorld) {
        match (ground, self.plane) {
            (Some(ground), Some(plane)) => {
                world.colliders[plane].set_position(pose(ground));
                world.colliders[plane].set_friction(ground.grip);
            }
            (Some(ground), None) => {
                let own = plane(ground).user_data(mark(self.collider));
                self.plane = Some(world.insert_collider(own, None));
            }
            (None, _) => _ = self.plane.take().and_then(|plane| world.remove_collider(plane)),
        }
    }
}

/// Whether `scenery` is there for `collider`. A body's own plane is marked, and is for it alone.
pub(super) fn is_for(scenery: &Collider, collider: ColliderHandle) -> bool {
    [0, mark(collider)].contains(&scenery.user_data)
}

/// Never zero, which is what unmarked colliders have.
fn mark(collider: ColliderHandle) -> u128 {
    u128::from(collider.into_raw_parts().0) + 1
}

fn plane(ground: &Ground) -> ColliderBuilder {
    surface(SharedShape::halfspace(DVec3::NEG_Z), GROUND, ground.grip).position(pose(ground))
}

fn pose(ground: &Ground) -> Pose {
    Pose::from_parts(ground.point_ned_m, DQuat::from_rotation_arc(DVec3::NEG_Z, ground.normal_ned))
}

#[cfg(test)]
mod tests {
    use tipstall_airframe::Airframe;
    use tipstall_flight::{Craft, Motion};
    use tipstall_protocol::GRAVITY_M_S2;
    use tipstall_store::Document;

    use super::super::{Hulls, Physics};
    use super::*;

    /// Slabs on both sides of a valley, where each one's plane would hold up or bury the others.
    #[test]
    fn slabs_slide_or_stay_as_the_slope_under_each_decides() {
        let valley =
            "format = 1\nname = 'Valley'\npilot = {}\nstrip = { length_m = 10, width_m = 10 }\nhills = [
            { north_m = 500, height_m = 240, face_m = 400, width_m = 99 },
            { north_m = -500, height_m = 80, face_m = 400, width_m = 99 },
            { east_m = 500, height_m = 100, face_m = 400, length_m = 99 }]";
        let field = Field::read(&Document::new("valley", valley)).unwrap();
        let mut physics = Physics::new(&field);
        let slab = "format = 1\nname = 'Slab'\n[parts.slab]\nkind = 'battery'\ncells = 1\ncapacity_mah = 100
            length_mm = 600\nwidth_mm = 600\nheight_mm = 40\nmass_kg = 1";
        let craft = Craft::new(Arc::new(Airframe::read(&Document::new("slab", slab)).unwrap()));
        let (hulls, mass) = (Hulls::new(&craft), *craft.mass());
        // Half way up, the slope is 1.5 times the height over the face. The last place is near a top.
        let slabs = [(300.0, 0.0, 0.9), (-300.0, 0.0, 0.3), (0.0, 350.0, 0.375), (480.0, 0.0, 0.171)].map(
            |(north, east, slope)| {
                let ground = field.ground_at(DVec3::new(north, east, 0.0));
                let datum_ned_m = ground.point_ned_m + 0.02 * ground.normal_ned;
                let motion =
                    Motion { datum_ned_m, world_from_body: pose(&ground).rotation, ..Motion::default() };
                (physics.add(0, &craft, &hulls, &motion), datum_ned_m, libm::atan(slope))
            },
        );
        (0..2000).for_each(|_| physics.step(0.001));

        let friction =
            (field.ground_at(DVec3::ZERO).grip * craft.airframe().segments[0].surface.friction).sqrt();
        for (slab, start_ned_m, angle) in slabs {
            let end_ned_m = physics.motion(&slab, &mass).datum_ned_m;
            let acceleration = GRAVITY_M_S2 * (libm::sin(angle) - friction * libm::cos(angle)).max(0.0);
            let (slid_m, expected_m) = (end_ned_m.distance(start_ned_m), acceleration * 2.0 * 2.0 / 2.0);
            assert!(
                (slid_m - expected_m).abs() < 0.005 + 0.03 * expected_m,
                "{slid_m} m against {expected_m} m"
            );
            let ground = field.ground_at(end_ned_m);
            assert!(((end_ned_m - ground.point_ned_m).dot(ground.normal_ned) - 0.02).abs() < 0.003);
        }
    }
}
