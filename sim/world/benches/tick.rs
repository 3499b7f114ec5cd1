//! The cost of one tick, beside a baseline: the aircraft's own loads, without the world round them.
//! Then the longest ticks, beside the 1 ms that each has.
#![expect(clippy::unwrap_used, reason = "stock files load")]

use std::time::{Duration, Instant};

use criterion::{Criterion, criterion_group, criterion_main};
use glam::{DQuat, DVec3};
use tipstall_airframe::Airframe;
use tipstall_field::Field;
use tipstall_flight::{Motion, Surroundings};
use tipstall_protocol::{Channels, Frame, Launch, PilotInput, Sticks};
use tipstall_store::{Kind, Library};
use tipstall_world::{Model, World};

/// Each sample starts afresh this often, so that it stays in the flight that it is named for.
const TICKS_A_RUN: u64 = 2000;

fn model(name: &str) -> Model {
    Airframe::read(&Library::stock().find(Kind::Aircraft, name).unwrap()).unwrap().into()
}

fn world_of(aircraft: &str, launch: Launch) -> World {
    let club = Field::read(&Library::stock().find(Kind::Field, "club").unwrap()).unwrap();
    let mut world = World::new(club, 1000.try_into().unwrap());
    world.spawn(model(aircraft), launch);
    world
}

fn world(launch: Launch) -> World {
    world_of("trainer", launch)
}

fn tick(criterion: &mut Criterion) {
    let gliding = world(Launch::Air);
    let trim = gliding.trim(0).unwrap().clone();
    let (mut craft, channels) = (trim.craft.clone(), Channels::default());
    criterion.bench_function("loads alone", |bencher| {
        bencher.iter(|| craft.step(&channels, &trim.motion, &Surroundings::aloft(), 0.001));
    });

    criterion.bench_function("structure alone", |bencher| bencher.iter(|| craft.flex(DVec3::ONE, 0.001)));

    let mut wrecked = gliding.clone();
    (0..20_000).for_each(|_| wrecked.step(&[PilotInput::live(Sticks::idle().elevator(-0.25))]));
    for (name, start) in [("aloft", gliding), ("parked", world(Launch::Runway)), ("wrecked", wrecked)] {
        let mut frame = Frame::default();
        let mut run = |ticks: u64| {
            let (mut world, began) = (start.clone(), Instant::now());
            for _ in 0..ticks {
                world.step(&[PilotInput::live(Sticks::idle())]);
                world.observe(&mut frame);
            }
            began.elapsed()
        };
        criterion.bench_function(&format!("tick {name}"), |bencher| {
            bencher.iter_custom(|ticks| {
                (0..ticks).step_by(TICKS_A_RUN as usize).map(|done| run(TICKS_A_RUN.min(ticks - done))).sum()
            });
        });
    }
}

/// The longest of the 200 ticks after `deed`, which counts as part of the first.
fn longest_tick<T>(start: &World, deed: impl Fn(&mut World) -> T) -> Duration {
    let mut world = start.clone();
    let began = Instant::now();
    let _left_over = deed(&mut world);
    let time = |began: &mut Instant, _| {
        world.step(&[]);
        Some(std::mem::replace(began, Instant::now()).elapsed())
    };
    (0..200).scan(began, time).max().unwrap()
}

fn upsets(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("longest tick");
    group
        .sample_size(10)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(20));
    let mut bench = |name: &str, once: &dyn Fn() -> Duration| {
        group.bench_function(name, |bencher| bencher.iter_custom(|runs| (0..runs).map(|_| once()).sum()));
    };
    let (gliding, other) = (world(Launch::Air), model("trainer"));
    bench("of a glide", &|| longest_tick(&gliding, |_| ()));
    bench("of a spawn", &|| longest_tick(&gliding, |world| world.spawn(other.clone(), Launch::Runway)));
    bench("of a tuning", &|| longest_tick(&gliding, |world| world.refit(0, other.clone())));
    let world_from_body = DQuat::from_rotation_y(-0.9) * DQuat::from_rotation_x(0.3);
    let (datum_ned_m, velocity_body_m_s) = (DVec3::NEG_Z * 1.5, DVec3::X * 25.0);
    for name in Library::stock().names(Kind::Aircraft) {
        let mut diving = world_of(&name, Launch::Air);
        diving.start_from(0, Motion { datum_ned_m, world_from_body, velocity_body_m_s, ..Motion::default() });
        bench(&format!("of a crash at 25 m/s: {name}"), &|| longest_tick(&diving, |_| ()));
    }
}

criterion_group!(benches, tick, upsets);
criterion_main!(benches);
