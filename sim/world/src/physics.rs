//! Rigid bodies and contacts. This is the only module that knows rapier.

mod floor;

use std::sync::Arc;

use glam::DVec3;
use rapier3d_f64::prelude::*;
use tipstall_airframe::{Airframe, Mass};
use tipstall_field::Field;
use tipstall_flight::Motion;
use tipstall_protocol::GRAVITY_M_S2;

use floor::{Floor, OwnPlane};

/// Contacts are looked for this far ahead: a tick's travel at 60 m/s and 250 Hz.
const LOOK_AHEAD_M: f64 = 0.25;
/// Foam on grass hardly bounces.
const RESTITUTION: f64 = 0.1;
/// Scenery stops everything. Bodies pass through each other, since debris starts inside its parent.
const TREES: InteractionGroups = groups(Group::GROUP_1, Group::GROUP_2);
const GROUND: InteractionGroups = groups(Group::GROUP_3, Group::GROUP_2);
const FLYING: InteractionGroups = groups(Group::GROUP_2, Group::GROUP_1);
const FLYING_LOW: InteractionGroups = groups(Group::GROUP_2, Group::GROUP_1.union(Group::GROUP_3));

pub(crate) struct Physics {
    world: PhysicsWorld,
    floor: Floor,
}

#[derive(Clone)]
pub(crate) struct Handle {
    body: RigidBodyHandle,
    collider: Option<ColliderHandle>,
    /// The segment that each of the collider's hulls belongs to.
    segments: Arc<[usize]>,
}

/// An airframe's convex hulls, each with its segment.
pub(crate) struct Hulls(Vec<(usize, SharedShape)>);

pub(crate) struct Touch {
    pub(crate) segment: usize,
    pub(crate) point_body: DVec3,
    pub(crate) normal_impulse: f64,
}

impl Hulls {
    pub(crate) fn new(airframe: &Airframe) -> Self {
        let segments = airframe.segments.iter().enumerate();
        let hulls = segments.flat_map(|(index, segment)| segment.hulls.iter().map(move |hull| (index, hull)));
        Self(hulls.filter_map(|(index, hull)| Some((index, SharedShape::convex_hull(hull)?))).collect())
    }
}

impl Physics {
    pub(crate) fn new(field: &Field, dt: f64) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = DVec3::Z * GRAVITY_M_S2;
        let parameters = &mut world.integration_parameters;
        parameters.dt = dt;
        // Clustering would merge the impulses that tell the structure which part was hit.
        parameters.contact_clustering = false;
        // The default of 5 mm is half a tailplane's thickness.
        parameters.normalized_allowed_linear_error = 0.001;

        // Rapier's sweeps would cost five times the rest of a tick, and looking ahead does their job.
        parameters.max_ccd_substeps = 0;
        // These are substeps, and a tick is already a sixteenth of the step that the default is for.
        parameters.num_solver_iterations = 1;

        let ground = field.ground_at(DVec3::ZERO);
        let trees: Vec<(Pose, SharedShape)> = (field.trees.iter())
            .flat_map(|tree| {
                let trunk = SharedShape::capsule(tree.foot_ned_m, tree.crown_ned_m, tree.trunk_radius_m);
                [
                    (Pose::IDENTITY, trunk),
                    (Pose::from_translation(tree.crown_ned_m), SharedShape::ball(tree.crown_radius_m)),
                ]
            })
            .collect();
        // One shared compound keeps a snapshot small, however many trees there are.
        if let Some(shape) = compound(trees) {
            world.insert_collider(surface(shape, TREES).friction(ground.grip), None);
        }
        Self { floor: Floor::new(field, &mut world), world }
    }

    pub(crate) fn dt(&self) -> f64 {
        self.world.integration_parameters.dt
    }

    pub(crate) fn add(
        &mut self,
        motion: &Motion,
        mass: &Mass,
        hulls: &Hulls,
        segments: impl Iterator<Item = usize>,
    ) -> Handle {
        let body = RigidBodyBuilder::dynamic()
            .pose(Pose::from_parts(motion.datum_ned_m, motion.world_from_body))
            .linvel(motion.world_from_body * motion.velocity_at(mass.centre))
            .angvel(motion.world_from_body * motion.rates_body_rad_s)
            .additional_mass_properties(MassProperties::with_inertia_matrix(
                mass.centre,
                mass.kg,
                mass.inertia_kg_m2,
            ))
            .gyroscopic_forces_enabled(false)
            .soft_ccd_prediction(LOOK_AHEAD_M)
            .can_sleep(false);
        let body = self.world.insert_body(body);
        let (segments, shapes): (Vec<usize>, Vec<_>) = segments
            .flat_map(|segment| hulls.0.iter().filter(move |(of, _)| *of == segment))
            .map(|(segment, shape)| (*segment, (Pose::IDENTITY, shape.clone())))
            .unzip();
        let collider = compound(shapes)
            .map(|shape| self.world.insert_collider(surface(shape, FLYING).density(0.0), Some(body)));
        if let Some(collider) = collider {
            self.floor.add(body, collider, &self.world);
        }
        Handle { body, collider, segments: segments.into() }
    }

    pub(crate) fn freeze(&mut self, handle: &Handle) {
        self.world.bodies[handle.body].set_enabled(false);
    }

    pub(crate) fn remove(&mut self, handle: &Handle) {
        self.floor.remove(handle.body, &mut self.world);
        self.world.remove_body(handle.body);
    }

    /// Sets the load for the next step, with the torque about the centre of mass, and the spin
    /// that the step starts from.
    pub(crate) fn drive(&mut self, handle: &Handle, force_ned: DVec3, torque_ned: DVec3, spin_ned: DVec3) {
        let body = &mut self.world.bodies[handle.body];
        body.reset_forces(false);
        body.reset_torques(false);
        body.add_force(force_ned, false);
        body.add_torque(torque_ned, false);
        body.set_angvel(spin_ned, false);
    }

    pub(crate) fn step(&mut self) {
        self.floor.lay(&mut self.world);
        self.world.step_with_events(&OwnPlane, &());
    }

    pub(crate) fn motion(&self, handle: &Handle, mass: &Mass) -> Motion {
        let body = &self.world.bodies[handle.body];
        let body_from_world = body.rotation().inverse();
        let rates_body_rad_s = body_from_world * body.angvel();
        Motion {
            datum_ned_m: body.translation(),
            world_from_body: *body.rotation(),
            velocity_body_m_s: body_from_world * body.linvel() - rates_body_rad_s.cross(mass.centre),
            rates_body_rad_s,
        }
    }

    /// Every point at which the last step pushed on the body.
    pub(crate) fn contacts(&self, handle: &Handle) -> impl Iterator<Item = Touch> {
        let pairs = handle
            .collider
            .into_iter()
            .flat_map(|collider| self.world.narrow_phase.contact_pairs_with(collider));
        pairs.flat_map(move |pair| {
            let is_first = Some(pair.collider1) == handle.collider;
            let solved = pair.manifolds().iter().filter(|manifold| manifold.data.num_active_contacts() > 0);
            solved.flat_map(move |manifold| {
                let hull = if is_first { manifold.subshape1 } else { manifold.subshape2 };
                manifold.points.iter().filter(|point| point.data.impulse > 0.0).map(move |point| Touch {
                    segment: handle.segments[hull as usize],
                    point_body: if is_first { point.local_p1 } else { point.local_p2 },
                    normal_impulse: point.data.impulse,
                })
            })
        })
    }
}

impl Clone for Physics {
    /// The pipelines hold only working space, so fresh ones carry on identically.
    fn clone(&self) -> Self {
        let world = &self.world;
        let world = PhysicsWorld {
            gravity: world.gravity,
            integration_parameters: world.integration_parameters,
            islands: world.islands.clone(),
            broad_phase: world.broad_phase.clone(),
            narrow_phase: world.narrow_phase.clone(),
            bodies: world.bodies.clone(),
            colliders: world.colliders.clone(),
            ..PhysicsWorld::new()
        };
        Self { world, floor: self.floor.clone() }
    }
}

fn compound(shapes: Vec<(Pose, SharedShape)>) -> Option<SharedShape> {
    (!shapes.is_empty()).then(|| SharedShape::compound(shapes))
}

fn surface(shape: SharedShape, groups: InteractionGroups) -> ColliderBuilder {
    ColliderBuilder::new(shape).collision_groups(groups).restitution(RESTITUTION)
}

const fn groups(is: Group, meets: Group) -> InteractionGroups {
    InteractionGroups::new(is, meets, InteractionTestMode::And)
}
