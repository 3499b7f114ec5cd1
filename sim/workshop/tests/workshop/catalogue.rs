//! The stock catalogue, and a user's additions.

use std::fs;

use tempfile::TempDir;
use tipstall_store::Library;
use tipstall_workshop::{Catalogue, Design, Edit, Hand};

use crate::rig::*;

#[test]
fn every_stock_entry_goes_on_an_aircraft_which_still_assembles() {
    let catalogue = Catalogue::read(&Library::stock());
    assert_eq!(catalogue.faults, Vec::<String>::new());
    let base = stock("trainer")
        .put(&take("Tank"), from_the_right(100.0, 0.0))
        .after(Edit::remove_row("wing", "controls", 0));
    let mut kinds = std::collections::BTreeSet::new();
    for entry in &catalogue.entries {
        let hand = Hand::of(entry);
        let design = match (entry.group.as_str(), hand.grips().is_empty()) {
            ("Propellers", _) => {
                base.after(Edit::delete("propeller")).put(&hand, from_the_right(-10.0, 10.0))
            }
            ("Power", _) => {
                let design = base.put(&hand, from_above(700.0, 0.0));
                let shaft = design.point(&design.layout().members.last().unwrap().name, "shaft");
                design.put(&take("Propeller 8x4"), looking(glam::DVec3::Z, shaft))
            }
            (_, true) => base.put(&hand, from_above(330.0, 300.0)),
            _ => base.put(&hand, from_the_right(330.0, -30.0)),
        };
        design.assemble().unwrap_or_else(|why| panic!("{}: {why}", entry.title));
        assert!(design.text() != base.text() && !entry.description.is_empty());
        kinds.extend(design.layout().members.iter().map(|it| it.kind));
    }
    assert_eq!(kinds.len(), 13, "{kinds:?}");
}

#[test]
fn a_users_file_adds_an_entry_of_several_parts_and_a_faulty_one_is_explained() {
    let home = TempDir::new().unwrap();
    let folder = home.path().join("parts");
    fs::create_dir(&folder).unwrap();
    let unit = "format = 1\r\nName = 'Power pod'\r\ngroup = 'power'\r\n# From the data sheet.\r\n[parts.motor]\r\nkind = 'motor'
        diameter_mm = 28\nlength_mm = 26\nkv_rpm_v = 1400\nresistance_mohm = 90\nno_load_a = 0.6
        [parts.propeller]\nkind = 'propeller'\non = 'motor'\naft_mm = -20\ndiameter_in = 7\npitch_in = 5";
    fs::write(folder.join("unit.toml"), format!("\u{feff}{unit}")).unwrap();
    fs::write(folder.join("slip.toml"), unit.replace("pitch_in", "pich_in")).unwrap();
    fs::write(folder.join("nothing.toml"), "format = 1\nname = 'Nothing'").unwrap();

    let catalogue = Catalogue::read(&Library::at(home.path()));
    let faults = catalogue.faults.join("\n");
    assert!(
        faults.contains("slip.toml:17")
            && faults.contains("did you mean `pitch_in`")
            && faults.contains("either"),
        "{faults}"
    );
    let entry = catalogue.entries.iter().find(|it| it.title == "Power pod").unwrap();
    let design: Design = stock("trainer").put(&Hand::of(entry), from_above(236.0, 250.0));
    assert!(
        entry.group == "Power"
            && design
                .text()
                .contains("\n\n# From the data sheet.\n[parts.motor-2]\nkind = 'motor'\non = \"wing\"")
    );
    assert_eq!(design.assemble().unwrap().drives.len(), 3);
}
