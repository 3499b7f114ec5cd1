//! Box-shaped parts that ride inside another: batteries, tanks, servos and ballast.

use glam::DVec3;
use tipstall_store::{Table, Units};

use super::attitude::Attitude;
use super::degrees;
use super::mount::mount;
use crate::appearance::{Colour, Knot, Loft, read_colour};
use crate::assembly::Site;
use crate::mesh::{Solid, box_ends, hull};
use crate::{Airframe, Appearance, Battery, Bluff, Finish, Movement, Surface, Tank};

/// A pack with its wrapping. Ballast is taken to be as dense, until it is weighed.
const DENSITY_KG_M3: f64 = 2100.0;
/// A tank with its plumbing, half full of fuel.
const TANK_DENSITY_KG_M3: f64 = 600.0;
/// A 9 g servo is 23 by 12 by 24 mm.
const SERVO_DENSITY_KG_M3: f64 = 1360.0;
/// A typical linkage turns a surface half as far as its servo.
const LINKAGE_RATIO: f64 = 0.5;
const DRAG_COEFFICIENT: f64 = 1.05;
/// Shrink-wrap over something that gives a little. An estimate.
const WRAPPED: Surface = Surface::new(300e3, 0.6, 0.15);
const USUAL_C_RATING: f64 = 25.0;
/// Such a cell's resistance times its capacity, at room temperature: 9 milliohms at 2200 mAh, with
/// its share of the leads. An estimate.
const CELL_OHM_COULOMBS: f64 = 71.0;

/// A box centred on its origin.
pub(crate) struct Block {
    pub(super) size: DVec3,
    pub(super) attitude: Attitude,
    density_kg_m3: f64,
    colour: Colour,
    /// Only a mass: it is not drawn, hits nothing and never comes loose.
    pub(super) hidden: bool,
}

impl Block {
    pub(super) fn read(table: &mut Table<'_>) -> Self {
        let size = ["length", "width", "height"]
            .map(|side| table.measure(side, Units::LENGTH, 0.001..=5.0).required());
        Self {
            size: size.into(),
            attitude: Attitude::read(table),
            density_kg_m3: DENSITY_KG_M3,
            colour: read_colour(table, "colour", [40, 70, 150]),
            hidden: table.flag("hidden").or(false),
        }
    }

    pub(super) fn build(&self, site: &Site, airframe: &mut Airframe) {
        let solid = Solid::loft(&self.ends(site));
        let mass = solid.mass(self.density_kg_m3, 0.0);
        let patch_m = if self.hidden { [1.0; 2] } else { [self.size.x, self.size.y] };
        let mut segment = site.segment(mount(site, airframe, site.origin, DVec3::Z, patch_m), mass, WRAPPED);
        if self.hidden {
            segment.joint.iter_mut().for_each(|joint| joint.scale_strength(f64::INFINITY));
            airframe.segments.push(segment);
            return;
        }
        let faces_m2 = self.size.element_product() / self.size;
        segment.bluffs.push(Bluff {
            at: site.origin,
            drag_area_m2: self.attitude.in_the_flow(faces_m2 * DRAG_COEFFICIENT),
            enclosed: true,
        });
        segment.hulls.push(hull([&solid]));
        airframe.segments.push(segment);
    }

    pub(super) fn draw(&self, site: &Site, appearance: &mut Appearance) {
        if self.hidden {
            return;
        }
        let ring = |end: Vec<DVec3>| {
            let middle = end[0].midpoint(end[2]);
            end.into_iter().map(|corner| Knot::plain(corner, middle, self.size.min_element() / 2.0)).collect()
        };
        let loft = Loft(self.ends(site).map(ring).into());
        appearance.fit(site, &loft, Movement::Fixed, Finish::Gloss.in_colour(self.colour));
    }

    fn ends(&self, site: &Site) -> [Vec<DVec3>; 2] {
        if self.attitude.is_square() {
            return box_ends(site.origin, self.size);
        }
        let placed = |corner: DVec3| site.point(self.attitude.turn(corner));
        box_ends(DVec3::ZERO, self.size).map(|end| end.into_iter().map(placed).collect())
    }
}

pub(crate) struct ServoShape {
    pub(super) block: Block,
    speed_rad_s: f64,
    /// A part's name and then its control's, in lower case.
    pub(crate) works: Option<String>,
}

impl ServoShape {
    pub(super) fn read(table: &mut Table<'_>) -> Self {
        Self {
            block: Block { density_kg_m3: SERVO_DENSITY_KG_M3, ..Block::read(table) },
            speed_rad_s: table.measure("speed", Units::TURN_RATE, degrees(20.0, 6000.0)).required(),
            works: table.text("works").optional().map(|works| works.to_lowercase()),
        }
    }

    pub(crate) fn surface_speed_rad_s(&self) -> f64 {
        LINKAGE_RATIO * self.speed_rad_s
    }
}

pub(crate) struct Pack {
    pub(super) block: Block,
    cells: u32,
    capacity_c: f64,
    c_rating: f64,
}

impl Pack {
    pub(super) fn read(table: &mut Table<'_>) -> Self {
        Self {
            block: Block::read(table),
            cells: table.count("cells", 1..=14).required(),
            capacity_c: table.measure("capacity", Units::CHARGE, 180.0..=180_000.0).required(),
            c_rating: table.measure("c_rating", Units::NONE, 5.0..=200.0).or(USUAL_C_RATING),
        }
    }

    pub(super) fn build(&self, site: &Site, airframe: &mut Airframe) {
        let Self { cells, capacity_c, c_rating, .. } = *self;
        // Makers' ratings grow faster than their cells improve. The root is an estimate.
        let cell_ohm = CELL_OHM_COULOMBS / capacity_c * (USUAL_C_RATING / c_rating).sqrt();
        let (segment, resistance_ohm) = (airframe.segments.len(), f64::from(cells) * cell_ohm);
        let rated_a = c_rating * capacity_c / 3600.0;
        airframe.batteries.push(Battery { segment, cells, capacity_c, resistance_ohm, rated_a });
        self.block.build(site, airframe);
    }
}

/// A bottle twice as long as it is wide.
pub(crate) struct TankShape {
    capacity_m3: f64,
    attitude: Attitude,
}

impl TankShape {
    pub(super) fn read(table: &mut Table<'_>) -> Self {
        Self {
            capacity_m3: table.measure("capacity", Units::FUEL, 2e-6..=3e-3).required(),
            attitude: Attitude::read(table),
        }
    }

    pub(super) fn build(&self, site: &Site, airframe: &mut Airframe) {
        airframe.tanks.push(Tank { segment: airframe.segments.len(), capacity_m3: self.capacity_m3 });
        self.block().build(site, airframe);
    }

    pub(super) fn block(&self) -> Block {
        let size = DVec3::new(2.0, 1.0, 1.0) * libm::cbrt(self.capacity_m3 / 2.0);
        Block {
            size,
            attitude: self.attitude,
            density_kg_m3: TANK_DENSITY_KG_M3,
            colour: [232, 226, 205],
            hidden: false,
        }
    }
}
