//! A lesson's list of tasks.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::DVec2;
use tipstall_store::{Table, Units};

use super::{LONGEST_LINE, read_line};
use crate::measure::Measure;
use crate::task::{Exercise, Figure, LEFT, RIGHT, Round, Task};

const MOST_TASKS: usize = 30;
const FARTHEST_M: f64 = 500.0;
const SHORTEST_LINE_M: f64 = 30.0;

type Reader = fn(&mut Table<'_>) -> Exercise;

const KINDS: &[(&str, Reader)] = &[
    ("controls", |_| Exercise::Controls),
    ("take_off", |_| Exercise::TakeOff),
    ("line", read_straight),
    ("turn", read_turn),
    ("circuit", read_circuit),
    ("figure_eight", |_| Exercise::FigureEight),
    ("land", |_| Exercise::Land),
    ("dead_stick", read_dead_stick),
    ("stall", |_| Exercise::Stall),
    ("loop", |_| Exercise::Figure(Figure::Loop)),
    ("roll", |_| Exercise::Figure(Figure::Roll)),
    ("stall_turn", |_| Exercise::Figure(Figure::StallTurn)),
    ("spin", |_| Exercise::Figure(Figure::Spin)),
];

pub(super) fn read_all(top: &mut Table<'_>) -> Vec<Task> {
    let mut tasks: Vec<Task> = Vec::new();
    for table in &mut top.list("tasks", 1..=MOST_TASKS).required() {
        let Some(task) = read(table) else { continue };
        let was_on_ground = tasks.last().map(|before| before.exercise.ends_on_ground());
        match (was_on_ground.filter(|_| table.is_sound()), task.exercise.starts_on_ground()) {
            (Some(true), false) => {
                table.reject("kind", "the model is on the ground by now", "put a `take_off` before this task")
            }
            (Some(false), true) => {
                table.reject("kind", "the model is in the air by now", "put a `land` before this task")
            }
            _ => {}
        }
        tasks.push(task);
    }
    tasks
}

fn read(table: &mut Table<'_>) -> Option<Task> {
    let Some(reader) = table.choice("kind", KINDS).required() else {
        table.ignore_the_rest();
        return None;
    };
    let exercise = reader(table);
    let mut distance_m = |key, usual_m: Option<f64>, least_m| {
        usual_m.map_or(0.0, |usual_m| table.measure(key, Units::DISTANCE, least_m..=FARTHEST_M).or(usual_m))
    };
    let height_m = distance_m("height", exercise.usual_height_m(), 10.0);
    let out_m = distance_m("out", exercise.usual_out_m(), 0.0);
    let call = read_line(table, "call", LONGEST_LINE).or(exercise.usual_call().to_owned());
    let instruction = read_line(table, "instruction", LONGEST_LINE).or(call.clone());
    let mut written = table.table("limits").or(None);
    let limit = |measure: &'static Measure| {
        (measure, written.as_mut().map_or(measure.usual_limit(), |limits| measure.read_limit(limits)))
    };
    let limits = exercise.measures().into_iter().map(limit).collect();
    Some(Task { exercise, call, instruction, height_m, out_m, limits })
}

fn read_straight(table: &mut Table<'_>) -> Exercise {
    let [from_m, to_m] = ["from", "to"].map(|key| {
        table.table(key).required().map_or(DVec2::ZERO, |mut place| {
            let right_m = place.measure("right", Units::DISTANCE, -FARTHEST_M..=FARTHEST_M).required();
            DVec2::new(right_m, place.measure("out", Units::DISTANCE, 0.0..=FARTHEST_M).required())
        })
    });
    if table.is_sound() && from_m.distance(to_m) < SHORTEST_LINE_M {
        table.reject("to", "the line is too short to judge", format!("make it {SHORTEST_LINE_M} m or more"));
    }
    Exercise::Line { from_m, to_m }
}

fn read_turn(table: &mut Table<'_>) -> Exercise {
    Exercise::Turn {
        hand: table.choice("hand", &[("left", LEFT), ("right", RIGHT)]).required().unwrap_or(LEFT),
        by_rad: table.measure("by", Units::ANGLE, FRAC_PI_2..=3.0 * TAU).or(TAU),
    }
}

fn read_circuit(table: &mut Table<'_>) -> Exercise {
    let rounds = [
        ("usual", Round::Usual),
        ("opposite", Round::Opposite),
        ("left", Round::Left),
        ("right", Round::Right),
    ];
    Exercise::Circuit(table.choice("hand", &rounds).or(None).unwrap_or(Round::Usual))
}

fn read_dead_stick(table: &mut Table<'_>) -> Exercise {
    let motor_stops = table.choice("motor", &[("stops", true), ("idles", false)]).or(None).unwrap_or(true);
    Exercise::DeadStick { motor_stops }
}
