//! Box-shaped parts that ride inside another: batteries and ballast.

use glam::DVec3;
use tipstall_store::{Table, Units};

use super::mount;
use crate::assembly::Site;
use crate::mesh::Solid;
use crate::paint::{Colour, read_colour};
use crate::{Airframe, Battery, Bluff, Joint, Movement};

/// A pack with its wrapping. Ballast is taken to be as dense, until it is weighed.
const DENSITY_KG_M3: f64 = 2100.0;
const DRAG_COEFFICIENT: f64 = 1.05;

/// A box centred on its origin.
pub(crate) struct Block {
    size: DVec3,
    colour: Colour,
    /// Only a mass: it is not drawn, hits nothing and never comes loose.
    hidden: bool,
}

impl Block {
    pub(super) fn read(table: &mut Table<'_>) -> Self {
        let size = ["length", "width", "height"]
            .map(|side| table.measure(side, Units::LENGTH, 0.001..=5.0).required());
        Self {
            size: size.into(),
            colour: read_colour(table, "colour", [40, 70, 150]),
            hidden: table.flag("hidden").or(false),
        }
    }

    pub(super) fn build(&self, site: &Site, airframe: &mut Airframe) {
        let solid = Solid::block(site.origin, self.size, self.colour);
        let mass = solid.mass(DENSITY_KG_M3, 0.0);
        if self.hidden {
            let joint = mount(site, DVec3::Z, [1.0; 2]).map(unbreakable);
            airframe.segments.push(site.segment(joint, mass));
            return;
        }
        let mut segment = site.segment(mount(site, DVec3::Z, [self.size.x, self.size.y]), mass);
        let faces_m2 = self.size.element_product() / self.size;
        segment.bluffs.push(Bluff {
            at: site.origin,
            drag_area_m2: faces_m2 * DRAG_COEFFICIENT,
            enclosed: true,
        });
        segment.hulls.push(solid.hull());
        segment.skins.push(solid.skin(Movement::Fixed));
        airframe.segments.push(segment);
    }
}

fn unbreakable(joint: Joint) -> Joint {
    Joint { strength_nm: DVec3::INFINITY, strength_n: f64::INFINITY, ..joint }
}

pub(crate) struct Pack {
    block: Block,
    cells: u32,
    capacity_c: f64,
}

impl Pack {
    pub(super) fn read(table: &mut Table<'_>) -> Self {
        Self {
            block: Block::read(table),
            cells: table.count("cells", 1..=14).required(),
            capacity_c: table.measure("capacity", Units::CHARGE, 180.0..=180_000.0).required(),
        }
    }

    pub(super) fn build(&self, site: &Site, airframe: &mut Airframe) {
        let segment = airframe.segments.len();
        airframe.batteries.push(Battery { segment, cells: self.cells, capacity_c: self.capacity_c });
        self.block.build(site, airframe);
    }
}
