//! Lesson files, good and bad, and the course that they make.

use std::fs;

use tipstall_lesson::{Lesson, course};
use tipstall_protocol::Sticks;
use tipstall_store::{Document, Kind, Library};

use crate::harness::{Flight, stock, written};

#[test]
fn the_stock_course_climbs_through_four_ratings() {
    let course = course(&Library::stock());
    let mut ratings: Vec<&str> = course.iter().map(|it| it.rating.as_deref().unwrap()).collect();
    ratings.dedup();
    assert_eq!(ratings, ["First flights", "Circuits", "Solo", "Aerobatics"]);
    let place = |name: &str| course.iter().position(|it| it.listing.name == name).unwrap();
    assert!(
        ["controls", "turns", "landing", "dead-stick", "solo-test", "loop", "spin"].map(place).is_sorted()
    );
    assert!(course.iter().all(|it| it.points > 0 && !it.listing.description.is_empty()));
}

#[test]
fn a_clubs_own_lessons_take_their_places_and_a_faulty_one_is_listed_too() {
    let home = tempfile::tempdir().unwrap();
    let library = Library::at(home.path());
    library.save(Kind::Lesson, "taxi", "format = 1\nname = 'Taxiing'\norder = 15\npoints = 'many'").unwrap();
    library.save(Kind::Lesson, "broken", "name = [").unwrap();
    let course = course(&library);
    let [taxi, broken] = [&course[1], course.last().unwrap()].map(|it| &it.listing);
    assert_eq!([&taxi.title, &broken.title], ["Taxiing", "broken"]);
    assert!(taxi.is_own && broken.is_own && !course[0].listing.is_own);
}

#[test]
fn a_file_of_format_1_is_read_and_flown() {
    let lesson = written(include_str!("format-1.toml"));
    // The flat field's strip runs north, and its pilot faces west: their left is south, and behind
    // them is east.
    assert!((lesson.field.wind().from_rad.to_degrees() - 160.0).abs() < 1e-9);
    assert!((lesson.field.wind().speed_m_s - 4.0 * 1852.0 / 3600.0).abs() < 1e-9);
    let mut flight = Flight::demonstrating(lesson);
    let programme = flight.attempt.welcome().programme.unwrap();
    assert_eq!((programme.name.as_str(), programme.length_s), ("Everything", 1200.0));
    assert_eq!(programme.lesson.unwrap().tasks[0].instruction, "Check each control.");
    let verdict = flight.finish(|_| Sticks::idle());
    assert!(verdict.passed && flight.task() == 13 && flight.hints[0].1 == "Checks", "{verdict:?}");
}

#[test]
fn each_fault_is_told_with_its_line_and_its_remedy() {
    let land = "tasks = [{ kind = 'land' }]";
    for (text, cause, remedy) in [
        ("", "1: `tasks` is missing", "add tasks"),
        ("tasks = []", "3: `tasks` cannot be this", "from 1 to 30"),
        ("tasks = [{ kind = 'bunt', g = 3 }]", "3: `kind` cannot be this", "take_off, line"),
        ("tasks = [{ kind = 'turn' }]", "3: `hand` is missing", "add hand"),
        ("tasks = [{ kind = 'land', height = 30 }]", "does not end in a unit", "height_ft"),
        ("tasks = [{ kind = 'land', limits = { sunk_m_s = 2 } }]", "`sunk_m_s` is not a key", "`sink_m_s`"),
        (
            "tasks = [{ kind = 'loop', limits = { tilt_deg = nan } }]",
            "`tilt_deg` cannot be",
            "from 1 to 1080",
        ),
        ("tasks = [{ kind = 'land' },\n{ kind = 'loop' }]", "4: the model is on the ground", "`take_off`"),
        ("tasks = [{ kind = 'loop' }, { kind = 'take_off' }]", "the model is in the air", "`land`"),
        ("tasks = [{ kind = 'take_off' }]\nupset_deg = 20", "4: a model on the ground", "remove it"),
        ("tasks = [{ kind = 'land', call = \"a\\u001b\" }]", "`call` cannot be this", "one line"),
        (
            "tasks = [{ kind = 'line', from = { right_m = 0, out_m = 9 }, to = { right_m = 0, out_m = 9 } }]",
            "too short",
            "30 m or more",
        ),
        (&format!("field = 'moon'\n{land}"), "3: `moon` cannot be opened", "club, flat"),
        (&format!("field = 'hall'\n{land}"), "3: a lesson cannot be flown in a hall", "open air"),
        (&format!("aircraft = 'gone.toml'\n{land}"), "3: `gone.toml` cannot be opened", "not in a file"),
        (&format!("wind = {{ speed_m_s = 2, from = 'north' }}\n{land}"), "`from` cannot be", "left, right"),
        (&format!("test = true\nbehind_the_line_m = 5\n{land}"), "4: a test allows no flight", "remove it"),
    ] {
        let document = Document::new("bad.toml", &format!("format = 1\nname = 'Bad'\n{text}"));
        let told = Lesson::read("bad", &document, &Library::stock()).unwrap_err().to_string();
        assert!(told.contains("has 1 problem") && told.contains(cause) && told.contains(remedy), "{told}");
    }
    let newer = Lesson::read("new", &Document::new("new.toml", "format = 2"), &Library::stock()).unwrap_err();
    assert!(newer.first().contains("format 2 is newer"));
}

#[test]
fn its_files_are_enough_without_the_disk_and_too_few_are_refused() {
    let home = tempfile::tempdir().unwrap();
    let library = Library::stock();
    let [path, model] = ["ours.toml", "model.toml"].map(|name| home.path().join(name));
    fs::write(model, library.find(Kind::Aircraft, "twin").unwrap().text()).unwrap();
    fs::write(&path, "format = 1\nname = 'Ours'\naircraft = 'model.toml'\ntasks = [{ kind = 'land' }]")
        .unwrap();
    let files = Lesson::read("ours", &library.open(&path).unwrap(), &library).unwrap().files();
    home.close().unwrap();
    assert_eq!(Lesson::from_files("ours", &files).unwrap().files(), files);

    let files = stock("landing").files();
    assert!((0..files.len()).all(|count| Lesson::from_files("landing", &files[..count]).is_err()));
}

#[test]
fn a_model_that_cannot_fly_and_a_storm_each_come_to_a_verdict() {
    let brick = "format = 1\nname = 'Brick'
        [parts.battery]\nkind = 'battery'\ncells = 3\ncapacity_mah = 2200
        length_mm = 200\nwidth_mm = 100\nheight_mm = 60";
    let text = "format = 1\nname = 'Hopeless'\nfield = 'flat'\ntime_limit_s = 10\nwind = { speed_m_s = 30 }
        tasks = [{ kind = 'figure_eight' }, { kind = 'spin' }, { kind = 'dead_stick', height_m = 500 }]";
    let mut files = written(text).files();
    for aircraft in [files[2].text.clone(), brick.to_owned()] {
        files[2].text = aircraft;
        let mut flight = Flight::demonstrating(Lesson::from_files("hopeless", &files).unwrap());
        let tasks = flight.attempt.welcome().programme.unwrap().lesson.unwrap().tasks;
        assert!(
            tasks
                .iter()
                .all(|it| it.path_ned_m.len() < 2000 && it.path_ned_m.iter().all(|at| at.is_finite()))
        );
        assert!(!flight.finish(|_| Sticks::idle()).passed);
    }
}
