//! Logbooks that are missing, newer, damaged, shared, cut short or out of room.

use std::fs;
use std::path::Path;
use std::process::Command;

use rusqlite::Connection;
use tipstall_logbook::{Logbook, LogbookError};
use tipstall_store::Library;

use crate::harness::{Club, Model, circuit, course, free_flight};

fn with_one_flight() -> Club {
    let mut club = Club::of("Ann");
    club.enter(circuit());
    club
}

/// Every way in must give an error that names the file, and leave it as it was.
fn refusals(club: &mut Club) -> Vec<LogbookError> {
    let before = fs::read(club.logbook.path()).unwrap();
    let errors = vec![
        Logbook::open(&club.library, Some("Ann")).unwrap_err(),
        club.logbook.enter(circuit(), &course()).unwrap_err(),
        club.logbook.progress(&course()).unwrap_err(),
        club.logbook.set_career(true).unwrap_err(),
    ];
    assert!(fs::read(club.logbook.path()).unwrap() == before);
    assert!(errors.iter().all(|error| error.to_string().contains("ann/logbook.sqlite")), "{errors:?}");
    errors
}

#[test]
fn looking_makes_no_logbook() {
    let mut club = Club::of("Ann");
    club.logbook.set_career(false).unwrap();
    club.logbook.sheet(&course()).unwrap();
    assert_eq!((&*club.progress().pilot, club.progress().next_lesson.as_deref()), ("Ann", Some("level")));
    assert!(club.logbook.debrief(None).unwrap_err().to_string().contains("no flights yet"));
    assert_eq!(fs::read_dir(club.home.path()).unwrap().count(), 0);
}

#[test]
fn a_newer_logbook_is_refused_by_name_and_left_untouched() {
    for journal in ["delete", "wal"] {
        let mut club = with_one_flight();
        let newer = Connection::open(club.logbook.path()).unwrap();
        newer.pragma_update(None, "journal_mode", journal).unwrap();
        // As if it had been killed, with its last changes still in its log.
        newer.set_db_config(rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true).unwrap();
        newer.execute_batch("PRAGMA user_version = 2; ALTER TABLE flights RENAME TO sorties").unwrap();
        drop(newer);
        for error in refusals(&mut club) {
            assert!(error.to_string().contains("is in format 2, which is newer"), "{error}");
        }
    }
}

#[test]
fn a_damaged_logbook_or_another_file_is_refused_and_left_untouched() {
    let spoilers: [fn(&Path); 4] = [
        |path| fs::write(path, "Dear diary, today I flew. ".repeat(100)).unwrap(),
        |path| fs::write(path, &fs::read(path).unwrap()[..6000]).unwrap(),
        |path| {
            let mut bytes = fs::read(path).unwrap();
            bytes[4096..].fill(0xa5);
            fs::write(path, bytes).unwrap();
        },
        |path| {
            fs::remove_file(path).unwrap();
            Connection::open(path).unwrap().execute_batch("CREATE TABLE recipes (name)").unwrap();
        },
    ];
    for spoil in spoilers {
        let mut club = with_one_flight();
        spoil(club.logbook.path());
        for error in refusals(&mut club) {
            assert!(matches!(error, LogbookError::Damaged { .. }), "{error}");
        }
        fs::remove_file(club.logbook.path()).unwrap();
        club.enter(circuit());
        assert_eq!(club.progress().flights, 1);
    }
}

#[test]
fn an_entry_that_was_cut_short_is_undone() {
    let (whole, mut cut) = (with_one_flight(), with_one_flight());
    let writer = Connection::open(whole.logbook.path()).unwrap();
    writer.execute_batch("BEGIN; DELETE FROM flights").unwrap();
    writer.cache_flush().unwrap();
    // These two files are what a kill would leave now.
    for ending in ["sqlite", "sqlite-journal"] {
        fs::copy(whole.logbook.path().with_extension(ending), cut.logbook.path().with_extension(ending))
            .unwrap();
    }
    assert_eq!(cut.progress().flights, 1);

    // A kill during the very first leaves an empty file.
    fs::write(cut.logbook.path(), "").unwrap();
    assert_eq!(cut.progress().flights, 0);
    cut.enter(circuit());
    assert_eq!(cut.progress().flights, 1);
}

#[test]
fn two_writers_lose_nothing() {
    let club = Club::of("Ann");
    std::thread::scope(|scope| {
        for _ in 0..2 {
            let mut logbook = Logbook::open(&club.library, Some("Ann")).unwrap();
            scope.spawn(move || (0..10).for_each(|_| _ = logbook.enter(circuit(), &course()).unwrap()));
        }
    });
    assert_eq!((club.progress().flights, club.progress().landings), (20, 20));
}

#[test]
fn a_program_that_holds_it_is_blamed_and_it_works_again_afterwards() {
    let mut club = with_one_flight();
    let browser = Connection::open(club.logbook.path()).unwrap();
    browser.execute_batch("BEGIN IMMEDIATE").unwrap();
    let error = club.logbook.enter(circuit(), &course()).unwrap_err().to_string();
    assert!(error.contains("close the program that is holding it"), "{error}");
    drop(browser);
    club.enter(circuit());
    assert_eq!(club.progress().flights, 2);
}

#[test]
fn a_folder_that_cannot_be_made_is_named() {
    let mut club = Club::of("Ann");
    fs::write(club.home.path().join("pilots"), "").unwrap();
    let error = club.logbook.enter(circuit(), &course()).unwrap_err().to_string();
    assert!(error.contains("pilots/ann/logbook.sqlite") && error.contains("yours to write"), "{error}");
    assert!(matches!(Logbook::open(&Library::stock(), None), Err(LogbookError::Homeless)));
}

/// It runs itself again with a limit on the size of a file, so that writes fail as on a full disk.
#[test]
fn running_out_of_room_loses_nothing_that_was_entered() {
    const HOME: &str = "CRAMPED_HOME";
    if let Some(home) = std::env::var_os(HOME) {
        let mut logbook = Logbook::open(&Library::at(home).for_pilot(Some("Ann")), None).unwrap();
        let (entered, error) =
            (0..100).find_map(|entered| Some((entered, logbook.enter(circuit(), &course()).err()?))).unwrap();
        assert!(error.to_string().contains("has room"), "{error}");
        return println!("entered {entered} flights");
    }
    let mut club = Club::of("Ann");
    let cramped = Command::new("sh")
        .args(["-c", r#"trap "" XFSZ; ulimit -f 400; exec "$0" --nocapture running_out_of_room"#])
        .arg(std::env::current_exe().unwrap())
        .env(HOME, club.home.path())
        .output()
        .unwrap();
    let flights = club.progress().flights;
    assert!(
        flights > 0
            && String::from_utf8_lossy(&cramped.stdout).contains(&format!("entered {flights} flights"))
    );
    club.enter(circuit());
    assert_eq!(club.progress().flights, flights + 1);
}

#[test]
fn only_the_latest_tracks_take_room() {
    let mut club = with_one_flight();
    club.enter(circuit());
    // As if 198 more had been flown.
    let book = Connection::open(club.logbook.path()).unwrap();
    book.execute_batch(
        "CREATE TEMP TABLE copy AS SELECT * FROM flights WHERE number = 2;
         UPDATE copy SET number = 200; INSERT INTO flights SELECT * FROM copy",
    )
    .unwrap();
    club.enter(Model::airborne(free_flight()).only_flight());
    let debriefs = [1, 2, 201].map(|number| club.logbook.debrief(Some(number)).unwrap());
    assert_eq!(debriefs.each_ref().map(|debrief| debrief.track.is_empty()), [true, false, false]);
    assert_eq!(debriefs[0].flight.landings, 1);
}
