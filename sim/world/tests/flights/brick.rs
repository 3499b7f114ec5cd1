//! A brick that tumbles with no air: atmospheric check case 2 of the NASA Engineering and Safety
//! Center's six-degree-of-freedom check cases (NASA/TM-2015-218675).

use glam::DVec3;
use tipstall_airframe::Airframe;
use tipstall_field::Field;
use tipstall_flight::Motion;
use tipstall_protocol::{Frame, Launch};
use tipstall_store::{Document, Kind};
use tipstall_world::World;

use crate::harness::stock;

/// NASA's brick is uniform, so its inertia follows from its size and weight.
const BRICK: &str =
    "format = 1\nname = 'Brick'\n[parts.brick]\nkind = 'battery'\ncells = 1\ncapacity_mah = 100
    length_in = 8\nwidth_in = 4\nheight_in = 2.25\nmass_oz = 80";
const DROP_HEIGHT_M: f64 = 9144.0;
const INTERVAL_S: f64 = 2.5;
/// Roll, pitch and yaw rates from NASA's first simulation, at each interval from the drop.
const NASA_DEG_S: [[f64; 3]; 13] = [
    [10.0, 20.0, 30.0],
    [-4.7403, 22.9654, 28.4679],
    [-16.9395, 9.6319, 33.4066],
    [-15.6334, -12.7550, 32.6626],
    [-2.4189, -23.5526, 28.1286],
    [12.0433, -18.0550, 30.8552],
    [18.4373, 2.3869, 34.3107],
    [9.3665, 20.4979, 29.7628],
    [-5.4227, 22.7159, 28.6083],
    [-17.2601, 8.6461, 33.5957],
    [-15.1841, -13.6178, 32.4168],
    [-1.7245, -23.6527, 28.0694],
    [12.6184, -17.3975, 31.1196],
];

#[test]
fn a_tumbling_brick_keeps_to_nasas_rates_for_half_a_minute() {
    let nasa = NASA_DEG_S.map(|rates| DVec3::from(rates.map(f64::to_radians)));
    let peaks = nasa.iter().fold(DVec3::ZERO, |peaks, rates| peaks.max(rates.abs()));
    for rate_hz in [250_u32, 1000] {
        let mut brick = Airframe::read(&Document::new("brick", BRICK)).unwrap();
        // No field is without air, so the brick is left nothing for the air to push on.
        brick.segments[0].bluffs.clear();
        let mut world =
            World::new(Field::read(&stock(Kind::Field, "flat")).unwrap(), rate_hz.try_into().unwrap());
        let index = world.spawn(brick, Launch::Air);
        let datum_ned_m = DVec3::NEG_Z * DROP_HEIGHT_M;
        world.start_from(index, Motion { datum_ned_m, rates_body_rad_s: nasa[0], ..Motion::default() });

        let (mut frame, mut worst) = (Frame::default(), 0.0_f64);
        for expected in &nasa[1..] {
            (0..(INTERVAL_S * f64::from(rate_hz)) as u32).for_each(|_| world.step(&[]));
            world.observe(&mut frame);
            let error = (frame.snapshot.aircraft[index].rates_body_rad_s - *expected) / peaks;
            assert!(error.abs().cmplt(DVec3::splat(0.01)).all(), "{error} at {} s", frame.snapshot.time_s);
            worst = worst.max(error.abs().max_element());
        }
        println!("tumbling brick at {rate_hz} Hz: within {:.4}% of each rate's peak", 100.0 * worst);
    }
}
