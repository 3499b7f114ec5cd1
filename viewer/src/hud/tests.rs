use bevy_egui::egui::{Pos2, Rect, vec2};
use glam::DVec3;
use tipstall_protocol::{CrashReport, Event, Fault, Happening, Rewinding, Tone};

use super::*;
use crate::overlays::bench::Bench;
use crate::theme::TEXT;

#[test]
fn at_first_there_are_only_the_sticks_and_the_readings() {
    let mut bench = Bench::flying("trainer", "flat");
    bench.look_from(DVec3::NEG_X * 3.0);
    let drawn = bench.draw(|edges, moment| arrange(edges, Some(moment), &Notices::default()));
    let titles: Vec<String> = drawn.texts().into_iter().step_by(3).collect();
    assert_eq!(titles, ["SPEED", "HEIGHT", "BATTERY", "Esc  menu      H  help"]);
    assert!(drawn.discs(TEXT).len() == 2 && drawn.lines(|_| true).is_empty());
}

#[test]
fn a_lesson_on_the_buddy_box_shows_all_its_news_and_a_rewind_clear_of_the_model() {
    let (mut bench, mut news) = (Bench::flying("trainer", "flat"), News::default());
    bench.begin_lesson();
    bench.frame.snapshot.training.buddy = Some(default());
    let hint = Happening::Hint { words: "a little higher".to_owned(), tone: Tone::Up };
    let events =
        [hint, Happening::NotAtFault { fault: Fault::TailHeavy }].map(|it| Event::new(0, 0.0, 0, it));
    news.follow(&Shown { events: events.into(), ..default() }, 0.0);
    let warning = Some("the disk is full, so this flight is not being recorded: free some room");
    let notices = Notices { news: Some(&news), warning, ..default() };
    let middle = Rect::from_min_size(Pos2::ZERO, bench.window).scale_from_center(0.28);
    for (rewind, words) in [(None, "Fly the line"), (Some(Rewinding::default()), "Back 0.0 s")] {
        bench.frame.snapshot.training.rewind = rewind;
        let mut is_clear = false;
        let drawn = bench.draw(|edges, moment| {
            arrange(edges, Some(moment), &notices);
            is_clear = edges.taken().iter().all(|rect| !rect.intersects(middle));
        });
        assert!(is_clear, "{words}");
        for words in [words, "HAS CONTROL", "STUDENT", "A little higher", "Tail heavy is not", "disk is full"]
        {
            assert!(drawn.says(words), "{words}");
        }
    }
}

#[test]
fn with_everything_on_all_is_shown_and_nothing_overlaps_or_covers_the_middle() {
    let mut bench = Bench::flying("trainer", "flat");
    for (key, _) in bench.settings.values().iter().filter(|(key, _)| key.starts_with("overlays.")) {
        // Those that are not switches refuse.
        bench.settings.set(key, "on").ok();
    }
    bench.state().crash_report = Some(CrashReport::default());
    let flags = ["FLAPS 100%", "GEAR UP", "LOW RATES", "POINT SAVED", "AUTO RESET", "UNBREAKABLE"];
    let notices =
        Notices { flags: flags.map(|it| (it.to_owned(), TEXT)).into(), reported: vec![0], ..default() };
    let windows = [[960.0, 540.0], [1024.0, 768.0], [1280.0, 720.0], [2560.0, 1080.0], [640.0, 360.0]];
    for (window, has_instruments) in windows.into_iter().flat_map(|it| [(it, true), (it, false)]) {
        (bench.window, bench.settings.overlays.instruments) = (window.into(), has_instruments);
        bench.look_from(DVec3::NEG_X * 3.0);
        let mut taken = Vec::new();
        let drawn = bench.draw(|edges, moment| {
            edges.panel(Align2::LEFT_TOP, |ui| _ = ui.allocate_space(vec2(300.0, 18.0)));
            arrange(edges, Some(moment), &notices);
            taken = edges.taken().to_vec();
        });
        let screen = Rect::from_min_size(Pos2::ZERO, bench.window);
        for (order, rect) in taken.iter().enumerate() {
            assert!(screen.contains_rect(*rect), "{window:?}: {rect}");
            assert!(taken[..order].iter().all(|other| !other.intersects(*rect)), "{window:?}: {rect}");
        }
        if window[0] >= 960.0 {
            assert!(taken.iter().all(|rect| !rect.intersects(screen.scale_from_center(0.28))), "{window:?}");
            for words in
                ["SPEED", "FLIGHT", "TRAIL", "LIFT", "BALANCE", "JOINTS", "AIR", "REAR", "GEAR UP", "limit"]
            {
                assert!(drawn.says(words), "{window:?} has no {words}");
            }
        }
    }
}
