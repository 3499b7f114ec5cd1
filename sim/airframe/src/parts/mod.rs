//! The kinds of part. Each reads its own keys, builds its own segments and fittings, and draws itself.

mod attitude;
mod bay;
mod block;
mod body;
mod control;
mod engine;
mod fan;
mod fuselage;
mod fuselage_skin;
mod motor;
mod moulding;
mod moulding_skin;
mod mount;
mod planform;
mod propeller;
mod shaft;
mod spar;
mod strips;
mod strut;
mod tie;
mod wheel;
mod wheel_skin;
mod wing;
mod wing_skin;
mod wire;

use glam::DVec3;
use tipstall_store::{Table, Units};

pub(crate) use self::body::share_along;
pub(crate) use self::shaft::Shaft;
pub(crate) use self::tie::Tie;
use crate::assembly::Site;
use crate::file::Sources;
use crate::material::Material;
use crate::{Airframe, Appearance};

/// A 9 g servo's 0.12 s for 60 degrees, halved by a typical linkage.
const USUAL_SERVO_SPEED_DEG_S: f64 = 250.0;
/// One revolution a minute, in radians a second.
const RPM: f64 = std::f64::consts::PI / 30.0;

pub(crate) enum Shape {
    Fuselage(fuselage::Fuselage),
    Wing(wing::Wing),
    Motor(motor::MotorShape),
    Engine(engine::EngineShape),
    Propeller(propeller::PropellerShape),
    Fan(fan::FanShape),
    Battery(block::Pack),
    Tank(block::TankShape),
    Ballast(block::Block),
    Wheel(wheel::WheelShape),
    Strut(strut::Strut),
    Wire(wire::Wire),
    Servo(block::ServoShape),
    Moulding(moulding::Moulding),
}

impl Shape {
    pub(crate) fn pinned_to(&self) -> Option<&str> {
        match self {
            Self::Strut(strut) => Some(&strut.tie.as_ref()?.to),
            Self::Wire(wire) => Some(&wire.tie.to),
            _ => None,
        }
    }

    /// `None` if the kind is missing or unknown, which has then been reported.
    pub(crate) fn read(table: &mut Table<'_>, sources: &mut Sources<'_>) -> Option<Self> {
        type Reader = fn(&mut Table<'_>, &mut Sources<'_>) -> Shape;
        let kinds: [(&str, Reader); 14] = [
            ("fuselage", |table, _| Self::Fuselage(fuselage::Fuselage::read(table))),
            ("wing", |table, sources| Self::Wing(wing::Wing::read(table, &mut sources.airfoils))),
            ("motor", |table, _| Self::Motor(motor::MotorShape::read(table))),
            ("engine", |table, _| Self::Engine(engine::EngineShape::read(table))),
            ("propeller", |table, _| Self::Propeller(propeller::PropellerShape::read(table))),
            ("fan", |table, _| Self::Fan(fan::FanShape::read(table))),
            ("battery", |table, _| Self::Battery(block::Pack::read(table))),
            ("tank", |table, _| Self::Tank(block::TankShape::read(table))),
            ("ballast", |table, _| Self::Ballast(block::Block::read(table))),
            ("wheel", |table, _| Self::Wheel(wheel::WheelShape::read(table))),
            ("strut", |table, _| Self::Strut(strut::Strut::read(table))),
            ("wire", |table, _| Self::Wire(wire::Wire::read(table))),
            ("servo", |table, _| Self::Servo(block::ServoShape::read(table))),
            ("mesh", |table, sources| Self::Moulding(moulding::Moulding::read(table, sources))),
        ];
        let reader = table.choice("kind", &kinds).required();
        if reader.is_none() {
            table.ignore_the_rest();
        }
        reader.map(|read| read(table, sources))
    }

    /// As a file writes it.
    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Self::Fuselage(_) => "fuselage",
            Self::Wing(_) => "wing",
            Self::Motor(_) => "motor",
            Self::Engine(_) => "engine",
            Self::Propeller(_) => "propeller",
            Self::Fan(_) => "fan",
            Self::Battery(_) => "battery",
            Self::Tank(_) => "tank",
            Self::Ballast(_) => "ballast",
            Self::Wheel(_) => "wheel",
            Self::Strut(_) => "strut",
            Self::Wire(_) => "wire",
            Self::Servo(_) => "servo",
            Self::Moulding(_) => "mesh",
        }
    }

    /// What other parts are glued to, for the kinds that are structure.
    pub(crate) fn material(&self) -> Option<Material> {
        match self {
            Self::Fuselage(fuselage) => Some(fuselage.material),
            Self::Wing(wing) => Some(wing.material),
            Self::Moulding(moulding) => Some(moulding.material),
            _ => None,
        }
    }

    /// Where it rests on its carrier, from its origin.
    pub(crate) fn seat(&self) -> DVec3 {
        match self {
            Self::Fuselage(fuselage) => fuselage.seat(),
            Self::Wing(wing) => wing.seat(),
            _ => DVec3::ZERO,
        }
    }

    /// What holds its tip, if it is a strut or wire that is pinned at both ends.
    pub(crate) fn tie(&self) -> Option<&Tie> {
        match self {
            Self::Strut(strut) => strut.tie.as_ref(),
            Self::Wire(wire) => Some(&wire.tie),
            _ => None,
        }
    }

    pub(crate) fn mesh_triangles(&self) -> usize {
        if let Self::Moulding(moulding) = self { moulding.mould.triangles.len() } else { 0 }
    }

    pub(crate) fn is_hidden(&self) -> bool {
        matches!(self, Self::Ballast(block) | Self::Battery(block::Pack { block, .. }) if block.hidden)
    }

    /// For a motor or engine: the kind of part that feeds it, and that part's name if it is given.
    pub(crate) fn source(&self) -> Option<(&'static str, Option<&str>)> {
        match self {
            Self::Motor(motor) => Some(("battery", motor.battery.as_deref())),
            Self::Engine(engine) => Some(("tank", engine.tank.as_deref())),
            _ => None,
        }
    }

    /// Its kind, if it holds charge or fuel.
    pub(crate) fn store(&self) -> Option<&'static str> {
        match self {
            Self::Battery(_) => Some("battery"),
            Self::Tank(_) => Some("tank"),
            _ => None,
        }
    }

    pub(crate) fn is_rotor(&self) -> bool {
        matches!(self, Self::Propeller(_) | Self::Fan(_))
    }

    /// Adds one copy to `airframe`. A motor or engine hands back its shaft, to wait for a rotor.
    pub(crate) fn build(&self, site: &Site, airframe: &mut Airframe) -> Option<Shaft> {
        match self {
            Self::Motor(motor) => return Some(motor.build(site, airframe)),
            Self::Engine(engine) => return Some(engine.build(site, airframe)),
            Self::Fuselage(fuselage) => fuselage.build(site, airframe),
            Self::Wing(wing) => wing.build(site, airframe),
            Self::Propeller(propeller) => propeller.build(site, airframe),
            Self::Fan(fan) => fan.build(site, airframe),
            Self::Battery(pack) => pack.build(site, airframe),
            Self::Tank(tank) => tank.build(site, airframe),
            Self::Ballast(block) | Self::Servo(block::ServoShape { block, .. }) => {
                block.build(site, airframe)
            }
            Self::Moulding(moulding) => moulding.build(site, airframe),
            Self::Wheel(wheel) => wheel.build(site, airframe),
            Self::Strut(strut) => strut.build(site, airframe),
            Self::Wire(wire) => wire.build(site, airframe),
        }
        None
    }

    /// Adds to `appearance` the copy that was built at `site`.
    pub(crate) fn draw(&self, site: &Site, airframe: &Airframe, appearance: &mut Appearance) {
        match self {
            Self::Fuselage(fuselage) => fuselage.draw(site, appearance),
            Self::Wing(wing) => wing.draw(site, airframe, appearance),
            Self::Motor(motor) => motor.draw(site, appearance),
            Self::Engine(engine) => engine.draw(site, appearance),
            Self::Propeller(propeller) => propeller.draw(site, airframe, appearance),
            Self::Fan(fan) => fan.draw(site, airframe, appearance),
            Self::Battery(block::Pack { block, .. }) | Self::Ballast(block) => block.draw(site, appearance),
            Self::Servo(servo) => servo.block.draw(site, appearance),
            Self::Moulding(moulding) => moulding.draw(site, appearance),
            Self::Tank(tank) => tank.block().draw(site, appearance),
            Self::Wheel(wheel) => wheel.draw(site, airframe, appearance),
            Self::Strut(strut) => strut.draw(site, appearance),
            Self::Wire(wire) => wire.draw(site, appearance),
        }
    }
}

/// Checks the `controls`, `spoilers` and `spar` of `table`, as for a wing a metre long.
pub(crate) fn check_modules(table: &mut Table<'_>) {
    control::Control::read_flaps(table, 1.0);
    control::Control::read_spoilers(table, 1.0);
    spar::Spar::read(table);
}

fn read_servo_speed(table: &mut Table<'_>) -> f64 {
    let range = degrees(10.0, 3000.0);
    table.measure("servo_speed", Units::TURN_RATE, range).or(USUAL_SERVO_SPEED_DEG_S.to_radians())
}

fn degrees(lowest: f64, highest: f64) -> std::ops::RangeInclusive<f64> {
    lowest.to_radians()..=highest.to_radians()
}
