//! Races and fights, from their files to their scores.

use std::num::{NonZeroU32, NonZeroUsize};

use tipstall_protocol::{Contest, Function, Happening, PilotInput, Sticks};
use tipstall_scenario::Run;

use crate::harness::{fly_to, now, read, scenario, stock};

fn entrant(label: &str, model: &str, start: &str, more: &str) -> String {
    format!("[[aircraft]]\nlabel = '{label}'\nmodel = '{model}'\nstart = {{ {start} }}\n{more}\n")
}

fn fighter(label: &str, team: &str, start: &str, skill: &str) -> String {
    let more = format!(
        "team = '{team}'\nrounds = 400\npilot = {{ task = 'fight', height_m = 50, skill = '{skill}' }}"
    );
    entrant(label, "sport", &format!("height_m = 50, {start}"), &more)
}

/// Flies until the objective is settled.
fn settled(text: &str) -> Contest {
    let mut run = Run::new(scenario(text));
    while now(&run).contest.is_won.is_none() && run.ticks_left() > 0 {
        (0..100).for_each(|_| run.step());
    }
    now(&run).contest
}

#[test]
fn an_attacker_downs_a_weaving_drone() {
    for seed in 0..3 {
        let drone = entrant(
            "Drone",
            "trainer",
            "north_m = 120, height_m = 45",
            "team = 'B'\npilot = { task = 'weave', height_m = 45 }",
        );
        let keys = format!(
            "rate_hz = 250\nseed = {seed}\nlength_s = 180\nobjective = 'down'\nwind = {{ speed_m_s = 2 }}"
        );
        let contest = settled(&format!("{keys}\n{}{drone}", fighter("Ours", "A", "north_m = -50", "club")));
        assert!(contest.is_won == Some(true) && contest.standings[0].downed == 1, "{contest:?}");
    }
}

#[test]
fn an_ace_beats_a_novice_in_7_of_10() {
    let duel = |seed: u32| {
        let (north_m, heading_deg) = (if seed.is_multiple_of(2) { 90 } else { -90 }, 73 * seed % 360);
        let ace = fighter("Ace", "A", &format!("north_m = {north_m}, heading_deg = {heading_deg}"), "ace");
        let novice = fighter(
            "Novice",
            "B",
            &format!("north_m = {}, heading_deg = {}", -north_m, (heading_deg + 180) % 360),
            "novice",
        );
        let contest = settled(&format!(
            "rate_hz = 250\nseed = {seed}\nlength_s = 180\nobjective = 'down'\n{ace}{novice}"
        ));
        contest.is_won == Some(true) && contest.standings[0].downed == 1
    };
    let wins = std::thread::scope(|scope| {
        let duels: Vec<_> = (0..10).map(|seed| scope.spawn(move || duel(seed))).collect();
        duels.into_iter().filter_map(|duel| duel.join().unwrap().then_some(())).count()
    });
    println!("{wins} of 10");
    assert!(wins >= 7);
}

#[test]
fn the_players_trigger_fires_twelve_a_second_until_the_paint_is_gone_and_hits_bring_the_next_wave() {
    let ours = entrant("Me", "trainer", "height_m = 60", "player = true\nteam = 'A'\nrounds = 30");
    let target = entrant("Target", "trainer", "north_m = 8, height_m = 60.3", "team = 'B'");
    let next = entrant("Next", "trainer", "east_m = 200, height_m = 60", "team = 'B'\nafter = 'target'");
    let mut run = Run::new(scenario(&format!("rate_hz = 250\n{ours}{target}{next}")));
    let mut hits = 0;
    let mut fire_for = |run: &mut Run, ticks| {
        for tick in 0..ticks {
            let throttle = if tick == 0 { 0.0 } else { 0.58 };
            run.play(&[PilotInput::live(Sticks::idle().throttle(throttle).set(Function::Trigger, 1.0))]);
            hits += run
                .events()
                .iter()
                .filter(|it| matches!(it.what, Happening::Hit { by_aircraft: 0, .. }))
                .count();
        }
        now(run).contest.standings[0]
    };
    let standing = fire_for(&mut run, 245);
    assert_eq!((standing.rounds, standing.locked_on), (18, Some(1)));
    let standing = fire_for(&mut run, 500);
    assert!(standing.rounds == 0 && standing.hits > 3 && standing.hits as usize == hits, "{standing:?}");
    assert!(now(&run).snapshot.aircraft[1].damaged && now(&run).snapshot.aircraft[2].away);
    fly_to(&mut run, 40.0);
    assert!(!now(&run).snapshot.aircraft[2].away);
}

#[test]
fn a_race_is_timed_from_its_first_gate_by_distance_over_speed() {
    let gates = "gates = [{ north_m = 20, heading_deg = 0, sill_m = 20, height_m = 20 }, { north_m = 80, heading_deg = 0, sill_m = 20, height_m = 20 }]";
    let [first, second] = [("First", 0, 3), ("Second", -15, -3)].map(|(label, north_m, east_m)| {
        entrant(label, "trainer", &format!("north_m = {north_m}, east_m = {east_m}, height_m = 30"), "")
    });
    let mut run = Run::new(scenario(&format!("objective = 'finish'\n[race]\n{gates}\n{first}{second}")));
    let speed_m_s = now(&run).snapshot.aircraft[0].airspeed_m_s;
    fly_to(&mut run, 9.0);
    let Contest { standings, is_won, .. } = now(&run).contest;
    assert_eq!((is_won, standings[0].gates_passed, standings[0].behind_s), (Some(true), 2, None));
    assert!((standings[0].race_s - 60.0 / speed_m_s).abs() < 0.1, "{standings:?}");
    assert_eq!(standings[0].best_lap_s, Some(standings[0].race_s));
    assert_eq!(standings[1].behind_s, Some(standings[1].race_s - standings[0].race_s));
}

#[test]
fn a_boost_costs_charge_and_cuts_out_when_hot_and_does_nothing_unless_the_race_has_one() {
    let power_at = |has_boost: bool, time_s: f64| {
        let race = format!(
            "[race]\nboost = {has_boost}\ngates = [{{ heading_deg = 0 }}, {{ north_m = 50, heading_deg = 0 }}]"
        );
        let sticks = "autotrim = true\nsticks = [{ at_s = 0, throttle_percent = 100, boost_percent = 100 }]";
        let mut run =
            Run::new(scenario(&format!("{race}\n{}", entrant("A", "trainer", "height_m = 100", sticks))));
        fly_to(&mut run, time_s);
        now(&run).snapshot.aircraft.remove(0).power
    };
    let (plain, boosted, cut_out) = (power_at(false, 3.0), power_at(true, 3.0), power_at(true, 8.0));
    assert!(plain.heat == 0.0 && (boosted.heat - 0.5).abs() < 0.01 && cut_out.heat > 0.8);
    assert!(
        boosted.thrust_n > 1.15 * plain.thrust_n && boosted.used_mah > 1.4 * plain.used_mah,
        "{plain:?} {boosted:?}"
    );
    assert!(cut_out.current_a < 0.8 * boosted.current_a);
}

#[test]
fn a_game_that_cannot_be_played_is_refused_with_its_remedy() {
    let plane = |more: &str| entrant("A", "trainer", "height_m = 9", more);
    for (text, message) in [
        (format!("objective = 'win'\n{}", plane("")), "add a `[race]`"),
        (format!("objective = 'down'\n{}", plane("team = 'A'")), "nobody to down"),
        (plane("pilot = { task = 'race' }"), "there is no race"),
        (plane("pilot = { task = 'fight', height_m = 9 }"), "a `team` and `rounds`"),
        (plane("player = true\ncopies = 2"), "there can be one player"),
        (
            format!(
                "poles = [{{ height_m = 30 }}]\nrace.gates = [{{ heading_deg = 0 }}, {{ heading_deg = 0 }}]\n{}",
                plane("")
            ),
            "gate 1 cannot be passed",
        ),
        (plane("when = { height_m = 9 }"), "add `after`"),
        (plane("when = { gates = 1 }"), "the race has only 0 gates"),
        (plane("after = 'B'"), "none to wait for"),
    ] {
        let problems = read(&text).unwrap_err();
        assert!(problems.to_string().contains(message), "{problems}");
    }
}

#[test]
fn the_stock_slaloms_computer_pilots_finish_it_whole() {
    let mut run = Run::new(stock("slalom"));
    let length = run.scenario().welcome().programme.map(|it| it.gates.len() as u32 * it.laps).unwrap();
    let has_finished = |run: &Run| now(run).contest.standings[1..].iter().all(|it| it.gates_passed == length);
    while !has_finished(&run) {
        (0..500).for_each(|_| run.step());
        assert!(
            run.ticks_left() > 0 && now(&run).snapshot.aircraft.iter().all(|it| !it.damaged),
            "{:?}",
            now(&run).contest
        );
    }
}

#[test]
fn a_race_is_not_won_while_a_later_starter_may_be_quicker_and_laps_are_timed_alike() {
    let gates = "gates = [{ north_m = 60, heading_deg = 0 }, { north_m = 160, east_m = 90, heading_deg = 180 }, { east_m = 90, heading_deg = 180 }]";
    let racer = |model, more: &str| {
        entrant(model, model, "height_m = 7", &format!("pilot = {{ task = 'race' }}\n{more}"))
    };
    let field = format!("{}{}", racer("trainer", ""), racer("sport", "appears_s = 45"));
    let contest = settled(&format!(
        "rate_hz = 250\nlength_s = 200\nobjective = 'win'\nrace = {{ laps = 2, {gates} }}\n{field}"
    ));
    assert_eq!(contest.is_won, Some(false));
    let (race_s, lap_s) = (contest.standings[0].race_s, contest.standings[0].best_lap_s.unwrap());
    assert!(race_s > contest.standings[1].race_s && (2.0..3.0).contains(&(race_s / lap_s)), "{contest:?}");
}

#[test]
fn an_aircraft_that_leaves_is_out_and_calls_on_the_next_after_its_delay_whoever_else_is_yet_to_come() {
    let leaver = entrant("Leaver", "trainer", "height_m = 30", "pilot = { task = 'route', from = 'Out' }");
    let late = entrant("Late", "trainer", "height_m = 60", "appears_s = 50");
    let next = entrant("Next", "trainer", "height_m = 90", "after = 'Leaver'\nappears_s = 2");
    let exit = "waypoints = [{ name = 'Out', north_m = 30, height_m = 30, exit = true }]";
    let mut run = Run::new(scenario(&format!("{exit}\n{leaver}{late}{next}")));
    let left_s = fly_to(&mut run, 3.0)[0].time_s;
    for (after_s, is_away) in [(1.99, true), (2.01, false)] {
        fly_to(&mut run, left_s + after_s);
        assert_eq!(now(&run).snapshot.aircraft[1].away, is_away);
    }
}

#[test]
fn a_fight_that_is_copied_with_paint_in_the_air_goes_on_to_the_same_bits_on_two_threads() {
    let mut paintball = stock("paintball");
    paintball.rate_hz = NonZeroU32::new(250).unwrap();
    let mut run = Run::new(paintball);
    while now(&run).contest.pellets_ned_m.is_empty() {
        assert!(run.ticks_left() > 0, "nobody fires");
        run.step();
    }
    let mut copy = run.clone();
    copy.set_threads(NonZeroUsize::new(2).unwrap()).unwrap();
    (0..5000).for_each(|_| [&mut run, &mut copy].into_iter().for_each(Run::step));
    assert_eq!(now(&run), now(&copy));
}

#[test]
fn the_stock_traffic_and_drones_keep_clear_of_everything() {
    for (name, seconds) in [("traffic", 120.0), ("drones", 60.0)] {
        let mut game = stock(name);
        game.rate_hz = NonZeroU32::new(250).unwrap();
        let events = fly_to(&mut Run::new(game), seconds);
        assert!(
            events.iter().all(|event| matches!(event.what, Happening::Reached { .. })),
            "{name}: {events:?}"
        );
    }
}

#[test]
fn an_aircraft_can_wait_for_another_to_pass_a_gate_or_to_come_near_a_place() {
    let race = "race.gates = [{ north_m = 24, heading_deg = 0 }, { north_m = 500, heading_deg = 0 }]";
    let waiter = |label, when| {
        entrant(label, "trainer", "east_m = 50, height_m = 90", &format!("after = 'A'\nwhen = {{ {when} }}"))
    };
    let waiters = waiter("B", "gates = 1") + &waiter("C", "north_m = 68, height_m = 7, within_m = 20");
    let mut run =
        Run::new(scenario(&format!("{race}\n{}{waiters}", entrant("A", "trainer", "height_m = 7", ""))));
    // It cruises at 12 m/s.
    for (time_s, away) in
        [(1.8, [true, true]), (2.2, [false, true]), (3.8, [false, true]), (4.2, [false, false])]
    {
        fly_to(&mut run, time_s);
        assert_eq!([1, 2].map(|index| now(&run).snapshot.aircraft[index].away), away, "{time_s}");
    }
}
