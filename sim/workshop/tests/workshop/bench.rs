//! Opening, saving, reloading and outliving a crash.

use std::fs;
use std::sync::Arc;

use tempfile::TempDir;
use tipstall_store::{Kind, Library};
use tipstall_workshop::{Bench, Edit, Reload, Unsaved};

use crate::rig::*;

fn home() -> (TempDir, Library) {
    let home = TempDir::new().unwrap();
    let library = Library::at(home.path());
    (home, library)
}

fn span(metres: f64) -> Edit {
    Edit::tweak("wing", "span", metres)
}

#[test]
fn every_stock_aircraft_opens_and_saves_unchanged_and_never_over_itself() {
    let (_home, library) = home();
    for name in Library::stock().names(Kind::Aircraft) {
        let (mut bench, original) = (Bench::open(&library, &name).unwrap(), stock(&name));
        let (own, whole) = (bench.shown().layout().mass(), bench.shown().assemble().unwrap().mass());
        assert!((own.kg - whole.kg).abs() < 1e-9 && own.centre.abs_diff_eq(whole.centre, 1e-9), "{name}");
        assert_eq!(fs::read_to_string(bench.save().unwrap()).unwrap(), original.text());

        // Nor does taking it apart and writing it out again change a byte.
        let root = &original.layout().members[0].name;
        assert_eq!(original.after(Edit::rename(root, root)).text(), original.text());
        bench.apply(&Edit::retitle("Mine")).unwrap();
        bench.save().unwrap();
        assert_eq!(library.find(Kind::Aircraft, &name).unwrap().text(), original.text());
    }
}

#[test]
fn a_stock_file_that_is_opened_by_its_path_is_not_written_either() {
    let (home, library) = home();
    let path = home.path().join("clone/configs/aircraft/trainer.toml");
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, stock("trainer").text()).unwrap();
    let mut bench = Bench::open(&library, path.to_str().unwrap()).unwrap();
    bench.apply(&span(0.8)).unwrap();
    assert_eq!(bench.save().unwrap(), home.path().join("aircraft/trainer-2.toml"));
    assert_eq!(fs::read_to_string(path).unwrap(), stock("trainer").text());
}

#[test]
fn an_edit_changes_only_its_own_lines() {
    let before = stock("trainer");
    let after = before.tweak("tailplane", "sweep", 0.25);
    let changed: Vec<_> =
        before.text().lines().zip(after.text().lines()).filter(|(a, b)| a != b).map(|it| it.1).collect();
    assert_eq!(changed, ["panels = [{ span_mm = 220, tip_chord_mm = 110, sweep_deg = 14.32 }]"]);
}

#[test]
fn work_that_was_never_saved_is_found_again_until_it_is_saved_or_discarded() {
    let (_home, library) = home();
    let (mut new, mut changed) = (Bench::empty(&library), Bench::open(&library, "Sport").unwrap());
    new.apply(&take("Pod").aim(new.settled(), &from_above(0.0, 0.0), 0.0).unwrap().edit).unwrap();
    changed.apply(&span(0.8)).unwrap();
    changed.try_out(&span(0.9)).unwrap();
    let texts = [new.settled().text().to_owned(), changed.settled().text().to_owned()];
    // As in a crash, nothing is given the chance to tidy up.
    std::mem::forget((new, changed));

    let mut unsaved = Unsaved::all(&library);
    unsaved.sort_by(|a, b| a.title.cmp(&b.title));
    let [mut new, mut changed] = [0, 1].map(|index| Bench::open(&library, &unsaved[index].name).unwrap());
    assert_eq!([new.settled().text(), changed.settled().text()], texts);
    assert!(
        Bench::empty(&library).settled().layout().members.is_empty() && Unsaved::all(&library).len() == 2
    );
    assert!(new.save().unwrap().ends_with("aircraft/new-aircraft.toml"));
    changed.revert().unwrap();
    assert_eq!((Unsaved::all(&library), changed.settled().text()), (vec![], stock("sport").text()));
    changed.undo().unwrap();
    assert_eq!(Unsaved::all(&library).len(), 1);
}

#[test]
fn a_spoilt_draft_is_set_aside_and_not_lost() {
    let (home, library) = home();
    fs::create_dir(home.path().join("workshop")).unwrap();
    fs::write(home.path().join("workshop/sport.toml"), "format = 1\nname = 'Sport'\nwings = 2").unwrap();
    let bench = Bench::open(&library, "sport").unwrap();
    assert!(bench.warning().unwrap().to_string().contains("sport.toml.spoilt") && !bench.is_unsaved());
    assert!(fs::read_to_string(home.path().join("workshop/sport.toml.spoilt")).unwrap().contains("wings"));
}

#[test]
fn a_text_editors_change_is_a_step_and_its_slip_is_neither_taken_nor_overwritten() {
    let (_home, library) = home();
    let mut bench = Bench::open(&library, "trainer").unwrap();
    let (path, original) = (bench.save().unwrap(), stock("trainer").text().to_owned());
    assert_eq!(bench.reload(), None);
    bench.apply(&span(0.8)).unwrap();
    let unsaved = bench.settled().text().to_owned();

    fs::write(&path, original.replace("mass_g = 185", "mass_g = 285 # Heavier.").replace('\n', "\r\n"))
        .unwrap();
    assert_eq!([bench.reload(), bench.reload()], [Some(Reload::TakenOverUnsaved), None]);
    assert_eq!(Bench::open(&library, &Unsaved::all(&library)[0].name).unwrap().settled().text(), unsaved);
    assert!(
        (bench.shown().layout().mass().kg - stock("trainer").layout().mass().kg - 0.1).abs() < 1e-9
            && !bench.is_unsaved()
    );
    bench.undo().unwrap();
    assert_eq!(bench.shown().text(), unsaved);

    assert_eq!(fs::read_to_string(bench.save().unwrap()).unwrap(), unsaved.replace('\n', "\r\n"));

    let slip = original.replace("mass_g = 185", "mass_g = 18,5");
    fs::write(&path, &slip).unwrap();
    assert!(
        matches!(bench.reload(), Some(Reload::Faulty(why)) if why.contains("write decimals with a point"))
    );
    assert!(bench.save().unwrap_err().to_string().contains("save a copy"));
    assert_eq!([bench.save_copy().unwrap(), path].map(|it| fs::read_to_string(it).unwrap()), [unsaved, slip]);
}

#[test]
fn a_copy_in_another_folder_takes_its_airfoil_along() {
    let (home, library) = home();
    let outline: String = (-20..=20_i32)
        .map(|step| (f64::from(step * step) / 400.0, f64::from(-step.signum())))
        .map(|(x, side): (f64, f64)| format!("{x} {}\n", side * 0.15 * x.sqrt() * (1.0 - x)))
        .collect();
    fs::write(home.path().join("own.dat"), format!("Own\n{outline}")).unwrap();
    let path = home.path().join("mine.toml");
    fs::write(&path, stock("trainer").text().replace("naca 3412", "own.dat")).unwrap();
    let mut bench = Bench::open(&library, path.to_str().unwrap()).unwrap();
    bench.apply(&span(0.8)).unwrap();
    assert!(bench.save().unwrap() == path && !fs::read_to_string(&path).unwrap().contains("[airfoils"));
    let copy = bench.save_copy().unwrap();
    fs::remove_file(home.path().join("own.dat")).unwrap();
    assert!(Bench::open(&library, copy.to_str().unwrap()).unwrap().settled().assemble().is_ok());
}

#[test]
fn an_old_draft_does_not_take_the_place_of_a_file_that_has_been_edited_since() {
    let (_home, library) = home();
    let mut bench = Bench::open(&library, "trainer").unwrap();
    let path = bench.save().unwrap();
    bench.apply(&span(0.8)).unwrap();
    let by_hand = format!("{}# A late thought.\n", stock("trainer").text());
    fs::write(&path, &by_hand).unwrap();

    let reopened = Bench::open(&library, "trainer-2").unwrap();
    assert!(reopened.settled().text() == by_hand && reopened.warning().is_some());
    let [unsaved] = &Unsaved::all(&library)[..] else { panic!("the draft has been lost") };
    assert_eq!(Bench::open(&library, &unsaved.name).unwrap().settled().text(), bench.settled().text());
}

#[test]
fn an_edit_that_is_tried_again_keeps_its_meshes_until_the_design_under_it_changes() {
    let (_home, library) = home();
    let mut bench = Bench::open(&library, "trainer").unwrap();
    let wing_after = |bench: &mut Bench, edit: &Edit| {
        bench.try_out(edit).unwrap();
        let wing = bench.shown().part("wing");
        (wing.mock(&wing.placements[0]).clone(), wing.origin())
    };
    let [first, again, other] = [0.8, 0.8, 0.9].map(|metres| wing_after(&mut bench, &span(metres)).0);
    assert!(Arc::ptr_eq(&first, &again) && !Arc::ptr_eq(&first, &other));

    let aft = Edit::shift("wing", at(10.0, 0.0, 0.0));
    let once = wing_after(&mut bench, &aft).1;
    bench.keep();
    assert_near(wing_after(&mut bench, &aft).1 - once, at(10.0, 0.0, 0.0), 0.01);
    bench.undo().unwrap();
    assert_near(wing_after(&mut bench, &aft).1, once, 0.01);
}
