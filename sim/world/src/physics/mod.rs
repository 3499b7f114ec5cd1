//! Rigid bodies, their shapes, and the contacts that last. This is the only module that knows rapier.

mod floor;
mod hulls;
mod scenery;
mod sweep;

use std::sync::Arc;

use glam::DVec3;
use rapier3d_f64::prelude::*;
use tipstall_airframe::Mass;
use tipstall_field::Field;
use tipstall_flight::{Craft, Motion};
use tipstall_meter::Job;
use tipstall_protocol::GRAVITY_M_S2;

use self::floor::Floor;
pub(crate) use self::hulls::{Hull, Hulls, Role};
pub(crate) use self::scenery::{Obstacles, Scenery};
pub(crate) use self::sweep::{Path, Search, Touch};

/// Shapes this near are touching. It is a tick's travel for the fastest contact that is left to rapier.
const SKIN_M: f64 = 0.002;
const OBSTACLES: InteractionGroups = groups(Group::GROUP_1, Group::GROUP_2);
const GROUND: InteractionGroups = groups(Group::GROUP_3, Group::GROUP_2);
const FLYING: InteractionGroups = groups(Group::GROUP_2, Group::GROUP_1.union(Group::GROUP_2));
const FLYING_LOW: InteractionGroups = groups(Group::GROUP_2, Group::ALL);
/// Of bark, for whatever comes to lean on an obstacle.
const OBSTACLE_FRICTION: f64 = 0.6;

pub(crate) struct Physics {
    world: PhysicsWorld,
    floor: Floor,
    pub(crate) obstacles: Obstacles,
}

#[derive(Clone)]
pub(crate) struct Handle {
    body: RigidBodyHandle,
    collider: Option<ColliderHandle>,
    /// The segment that each of the collider's hulls belongs to.
    segments: Arc<[usize]>,
}

/// One point of a lasting contact.
pub(crate) struct Press {
    pub(crate) segment: usize,
    pub(crate) point_body: DVec3,
    pub(crate) normal_impulse: f64,
    /// The name of the scenery that presses, unless it is another aircraft.
    pub(crate) scenery: Option<&'static str>,
}

/// Pieces of one aircraft pass through each other, since they start out overlapping.
struct Strangers;

impl Physics {
    pub(crate) fn new(field: &Field) -> Self {
        let (obstacles, floor) = (Obstacles::new(field), Floor::new(field));
        Self { world: scenery_alone(&obstacles, &floor), floor, obstacles }
    }

    /// Adds a piece of the aircraft at index `owner`.
    pub(crate) fn add(&mut self, owner: usize, craft: &Craft, hulls: &Hulls, motion: &Motion) -> Handle {
        let Mass { kg, centre, inertia_kg_m2, .. } = *craft.mass();
        let body = RigidBodyBuilder::dynamic()
            .pose(Pose::from_parts(motion.datum_ned_m, motion.world_from_body))
            .additional_mass_properties(MassProperties::with_inertia_matrix(centre, kg, inertia_kg_m2))
            .gyroscopic_forces_enabled(false)
            .user_data(owner as u128)
            .can_sleep(false);
        let body = self.world.insert_body(body);
        let (segments, shapes): (Vec<usize>, Vec<_>) =
            hulls.solid().map(|hull| (hull.segment, (Pose::IDENTITY, hull.shape.clone()))).unzip();
        let collider = (!shapes.is_empty()).then(|| {
            let friction = craft.airframe().segments[craft.segments()[0]].surface.friction;
            let collider = surface(SharedShape::compound(shapes), FLYING, friction)
                .density(0.0)
                .active_hooks(ActiveHooks::FILTER_CONTACT_PAIRS);
            self.world.insert_collider(collider, Some(body))
        });
        if let Some(collider) = collider {
            self.floor.add(body, collider, &self.world);
        }
        Handle { body, collider, segments: segments.into() }
    }

    pub(crate) fn remove(&mut self, handle: &Handle) {
        self.floor.remove(handle.body, &mut self.world);
        self.world.remove_body(handle.body);
        // With no trace of what has been in it, an empty one need not be copied.
        if self.world.bodies.is_empty() {
            self.world = scenery_alone(&self.obstacles, &self.floor);
        }
    }

    /// Sets how the body starts the next step, and its load, with the torque about the centre of mass.
    pub(crate) fn drive(&mut self, handle: &Handle, path: &Path, force_ned: DVec3, torque_ned: DVec3) {
        let body = &mut self.world.bodies[handle.body];
        body.reset_forces(false);
        body.reset_torques(false);
        body.add_force(force_ned, false);
        body.add_torque(torque_ned, false);
        body.set_linvel(path.velocity_ned_m_s, false);
        body.set_angvel(path.spin_ned_rad_s, false);
    }

    pub(crate) fn step(&mut self, dt: f64) {
        if self.world.bodies.is_empty() {
            return;
        }
        Job::Rapier.begin();
        let parameters = &mut self.world.integration_parameters;
        // A contact starts from its last impulse, which is too much for a shorter step.
        parameters.warmstart_coefficient = (dt / parameters.dt).min(1.0);
        parameters.dt = dt;
        self.floor.lay(&mut self.world);
        self.world.step_with_events(&Strangers, &());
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
    pub(crate) fn presses(&self, handle: &Handle) -> impl Iterator<Item = Press> {
        let pairs = handle
            .collider
            .into_iter()
            .flat_map(|collider| self.world.narrow_phase.contact_pairs_with(collider));
        pairs.flat_map(move |pair| {
            let is_first = Some(pair.collider1) == handle.collider;
            let other = self.world.colliders[if is_first { pair.collider2 } else { pair.collider1 }]
                .collision_groups();
            let solved = pair.manifolds().iter().filter(|manifold| manifold.data.num_active_contacts() > 0);
            solved.flat_map(move |manifold| {
                let (ours, theirs) = (manifold.subshape1 as usize, manifold.subshape2 as usize);
                let (ours, theirs) = if is_first { (ours, theirs) } else { (theirs, ours) };
                let scenery = match other {
                    GROUND => self.floor.name_under(handle.body),
                    OBSTACLES => Some(self.obstacles.kinds[theirs].name),
                    _ => None,
                };
                manifold.points.iter().filter(|point| point.data.impulse > 0.0).map(move |point| Press {
                    segment: handle.segments[ours],
                    point_body: if is_first { point.local_p1 } else { point.local_p2 },
                    normal_impulse: point.data.impulse,
                    scenery,
                })
            })
        })
    }
}

impl Clone for Physics {
    fn clone(&self) -> Self {
        Self { world: copy_of(&self.world), floor: self.floor.clone(), obstacles: self.obstacles.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        let is_same_field = Arc::ptr_eq(&self.obstacles.kinds, &source.obstacles.kinds);
        if !(is_same_field && self.world.bodies.is_empty() && source.world.bodies.is_empty()) {
            Job::Rapier.begin();
            *self = source.clone();
            Job::Bookkeeping.begin();
        }
    }
}

fn scenery_alone(obstacles: &Obstacles, floor: &Floor) -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    world.gravity = DVec3::Z * GRAVITY_M_S2;
    let parameters = &mut world.integration_parameters;
    // Clustering would merge the impulses that tell the structure which part was hit.
    parameters.contact_clustering = false;
    // The default of 5 mm is half a tailplane's thickness.
    parameters.normalized_allowed_linear_error = 0.001;
    // Whatever is faster has been swept for, and dealt with, before each step.
    parameters.normalized_prediction_distance = SKIN_M;
    parameters.max_ccd_substeps = 0;
    // These are substeps, and a tick is already a sixteenth of the step that the default is for.
    parameters.num_solver_iterations = 1;

    if let Some(shape) = obstacles.compound.clone() {
        world.insert_collider(surface(shape, OBSTACLES, OBSTACLE_FRICTION), None);
    }
    floor.lay_if_level(&mut world);
    world
}

/// The pipelines hold only working space, so fresh ones carry on identically.
fn copy_of(world: &PhysicsWorld) -> PhysicsWorld {
    PhysicsWorld {
        gravity: world.gravity,
        integration_parameters: world.integration_parameters,
        islands: world.islands.clone(),
        broad_phase: world.broad_phase.clone(),
        narrow_phase: world.narrow_phase.clone(),
        bodies: world.bodies.clone(),
        colliders: world.colliders.clone(),
        ..PhysicsWorld::new()
    }
}

impl PhysicsHooks for Strangers {
    fn filter_contact_pair(&self, pair: &PairFilterContext<'_>) -> Option<SolverFlags> {
        let meets = match (pair.rigid_body1, pair.rigid_body2) {
            (Some(first), Some(second)) => pair.bodies[first].user_data != pair.bodies[second].user_data,
            (Some(_), None) => floor::is_for(&pair.colliders[pair.collider2], pair.collider1),
            (None, _) => floor::is_for(&pair.colliders[pair.collider1], pair.collider2),
        };
        meets.then(SolverFlags::default)
    }
}

fn surface(shape: SharedShape, groups: InteractionGroups, friction: f64) -> ColliderBuilder {
    ColliderBuilder::new(shape)
        .collision_groups(groups)
        .friction(friction)
        .friction_combine_rule(CoefficientCombineRule::GeometricMean)
}

const fn groups(is: Group, meets: Group) -> InteractionGroups {
    InteractionGroups::new(is, meets, InteractionTestMode::And)
}
