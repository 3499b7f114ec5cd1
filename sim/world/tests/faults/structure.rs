//! Lost parts, a balance that is too far aft, and tuning a model that has something wrong with it.

use tipstall_airframe::Airframe;
use tipstall_flight::Reference;
use tipstall_protocol::{Command, Fault, Launch, Sticks};
use tipstall_store::{Kind, Revision};
use tipstall_world::Model;

use crate::harness::{Flight, alpha_deg, most, pitch_deg, steer, stock};
use crate::{airframe, command, number_in};

/// From docs/fleet.md, where they were found by flying with ballast.
const FLOWN_MARGINS: [(&str, f64); 13] = [
    ("trainer", 17.6),
    ("park-flyer", 18.2),
    ("sport", 13.6),
    ("aerobat", 5.5),
    ("foamie", 4.9),
    ("warbird", 13.4),
    ("biplane", 13.4),
    ("twin", 15.5),
    ("flying-wing", 7.6),
    ("delta", 8.7),
    ("thermal-glider", 12.4),
    ("discus-glider", 9.3),
    ("slope-racer", 9.8),
];

impl Flight {
    fn balance_aft_m(&self) -> f64 {
        let (_, craft, _) = self.world.bodies().next().unwrap();
        craft.airframe().mass().centre.x - craft.mass().centre.x
    }

    fn masses_kg(&self) -> Vec<f64> {
        self.world.bodies().map(|(_, craft, _)| craft.mass().kg).collect()
    }
}

#[test]
fn a_lost_part_falls_away_with_its_own_weight_and_is_not_mended() {
    let trainer = airframe("trainer");
    let wheel_kg = trainer.segments.iter().find(|it| it.name == "left main-wheel").unwrap().mass.kg;
    let mut flight = Flight::aloft("trainer").with("lost-part:left wheel");
    assert_eq!(flight.told(), (Fault::LostPart, "the left main-wheel has come off".to_owned()));
    flight.command(Command::Mend);
    let masses_kg = flight.masses_kg();
    assert!((masses_kg[0] + wheel_kg - trainer.mass().kg).abs() < 1e-12 && masses_kg[1..] == [wheel_kg]);
    assert!(flight.now().damaged && flight.now().faults.known == [Fault::LostPart]);
    flight.command(Command::Reset);
    assert!(!flight.now().damaged && flight.now().faults.known.is_empty());
}

#[test]
fn with_one_aileron_lost_it_rolls_about_half_as_fast() {
    let roll_rad_s = |mut flight: Flight| {
        most(&flight.hold(flight.cruise().aileron(0.5)).for_s(0.4), |now| now.rates_body_rad_s.x)
    };
    let healthy = Flight::aloft("aerobat");
    let share = roll_rad_s(healthy.with("lost-part:left aileron")) / roll_rad_s(healthy);
    assert!((0.35..0.75).contains(&share), "{share}");
}

#[test]
fn tail_heavy_takes_most_of_each_aircrafts_static_margin_and_moves_nothing_else() {
    for (aircraft, margin_percent) in FLOWN_MARGINS {
        let healthy = Flight::aloft(aircraft);
        let mut flight = healthy.with("tail-heavy");
        let (aft_m, told_mm) = (flight.balance_aft_m(), number_in(&flight.clone().told().1));
        assert!((1000.0 * aft_m - told_mm).abs() <= 0.5 && flight.masses_kg() == healthy.masses_kg());
        assert_eq!(flight.frame.bodies, healthy.frame.bodies);

        let margin_m = margin_percent / 100.0 * Reference::of(&airframe(aircraft)).chord_m;
        println!("{aircraft}: {told_mm} mm, which is {:.0}% of its margin", 100.0 * aft_m / margin_m);
        assert!((0.6..1.0).contains(&(aft_m / margin_m)), "{aircraft}: {aft_m} of {margin_m}");
        flight.command(Command::Mend);
        assert_eq!(flight.balance_aft_m(), 0.0);
    }
}

#[test]
fn a_tail_heavy_model_rears_up_on_its_old_trims_and_can_be_flown_with_down_elevator() {
    let mut healthy = Flight::aloft("trainer");
    let (mut let_go, mut flown) = (healthy.with("tail-heavy"), healthy.with("tail-heavy"));
    let cruise = healthy.cruise();
    let [before, after] = [&mut healthy, &mut let_go].map(|flight| flight.hold(cruise).for_s(1.5));
    assert_eq!(before[300].servos_rad, after[300].servos_rad);
    assert!(most(&after, pitch_deg) > most(&before, pitch_deg) + 20.0);

    let states = flown.fly(|now| steer(now, 0.0, 0.0).throttle(cruise.throttle)).for_s(6.0);
    assert!(most(&states, alpha_deg) < 8.0 && flown.now().sticks.elevator < -0.05, "{:?}", flown.now());
}

#[test]
fn tuning_keeps_every_fault_and_a_saved_point_keeps_none() {
    let mut revision = Revision::default();
    revision.number("parts.wing.controls.1.throw_deg", Some(11.0));
    let tuned =
        Model::new(Airframe::read(&revision.apply(&stock(Kind::Aircraft, "trainer")).unwrap()).unwrap());
    let mut healthy = Flight::of("trainer", Launch::Hand);
    let mut flight = healthy.clone();
    let stuck_deg = flight.servos_deg(Sticks::idle().elevator(0.5));
    for spec in
        ["stuck-servo:elevator", "reversed-servo:aileron", "tail-heavy", "weak-battery", "dead-stick@9"]
    {
        flight.command(command(spec));
    }
    let (faults, aft_m) = (flight.now().faults.clone(), flight.balance_aft_m());
    flight.command(Command::SavePoint);
    for flight in [&mut flight, &mut healthy] {
        drop(flight.world.refit(0, tuned.clone()));
    }

    let seen = flight.servos_deg(Sticks::idle().aileron(0.5));
    let free = healthy.servos_deg(Sticks::idle().aileron(-0.5));
    for (index, servo) in airframe("trainer").servos.iter().enumerate() {
        let expected = if servo.name.ends_with("elevator") { stuck_deg[index] } else { free[index] };
        assert!((seen[index] - expected).abs() < 1e-6, "{}", servo.name);
    }
    assert!(flight.now().faults == faults && (flight.balance_aft_m() - aft_m).abs() < 1e-9 && aft_m > 0.0);
    assert!(flight.now().power.charge_left < 0.13);

    [&mut flight, &mut healthy].into_iter().for_each(|flight| flight.command(Command::Reset));
    let pulled = Sticks::idle().aileron(0.5).elevator(-0.5);
    assert_eq!(flight.servos_deg(pulled), healthy.servos_deg(pulled));
    assert!(
        flight.now().start.point_saved
            && flight.balance_aft_m() == 0.0
            && flight.now().power.charge_left > 0.99
    );
}
