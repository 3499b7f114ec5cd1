//! A folder of recordings.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use mcap::Summary;
use tempfile::TempDir;
use tipstall_protocol::Launch;
use tipstall_recording::{Archive, Ending, Recording};
use tipstall_store::Library;

use crate::rig::{Outing, cruise, from_the_future, saved, short_flight};

/// With these files, each newer than the one before.
fn archive_of(files: &[(&str, &[u8])]) -> (TempDir, Archive) {
    let home = TempDir::new().unwrap();
    let archive = Archive::of(&Library::at(home.path())).unwrap();
    for ((name, bytes), day) in files.iter().zip(1..) {
        let file = File::options().write(true).open(saved(archive.folder(), name, bytes)).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(86_400 * day)).unwrap();
    }
    (home, archive)
}

fn names(archive: &Archive) -> Vec<String> {
    archive.list().into_iter().map(|it| it.name).collect()
}

#[test]
fn pruning_takes_the_oldest_but_never_what_is_kept_newer_foreign_or_being_written() {
    let flight = short_flight();
    let (future, foreign) = (from_the_future(flight.clone()), vec![7; flight.len()]);
    let files: [(&str, &[u8]); 5] = [
        ("kept.mcap", &flight),
        ("future.mcap", &future),
        ("foreign.mcap", &foreign),
        ("z.mcap", &flight),
        ("a.mcap", &flight),
    ];
    let (_home, archive) = archive_of(&files);
    archive.keep("KEPT", true).unwrap();
    let (live, tape) = archive.create("live", &flight).unwrap();

    archive.prune(4 * flight.len() as u64);
    assert_eq!(names(&archive), ["kept", "future", "foreign", "a", &live]);
    archive.prune(0);
    assert_eq!(names(&archive), ["kept", "future", "foreign", &live]);
    drop(tape);
    archive.keep("kept.mcap", false).unwrap();
    archive.prune(0);
    assert_eq!(names(&archive), ["future", "foreign"]);
}

#[test]
fn mending_ends_a_cut_file_and_leaves_alone_what_it_might_harm() {
    let mut outing = Outing::new(Launch::Air, 250);
    outing.hold(cruise(), 2.0);
    let cut = &outing.bytes[..outing.bytes.len() - 100];
    let (future, mut spoilt) = (from_the_future(cut.to_vec()), cut.to_vec());
    // The first chunk's length, which then reaches past the end of the file as a cut one's does.
    spoilt[cut.windows(4).position(|bytes| bytes == b"zstd").unwrap() - 37] ^= 1;
    let (_home, archive) =
        archive_of(&[("cut.mcap", cut), ("future.mcap", &future), ("spoilt.mcap", &spoilt)]);
    let _tape = archive.create("live", cut).unwrap();

    archive.mend();
    let files: Vec<Vec<u8>> = archive.list().iter().map(|it| fs::read(&it.path).unwrap()).collect();
    assert!(files[1..] == [future, spoilt, cut.to_vec()]);
    assert_eq!(Summary::read(&files[0]).unwrap().unwrap().stats.unwrap().chunk_count, 3);
    let mended = Recording::open(&archive.find("cut").unwrap().path).unwrap();
    assert_eq!((mended.ending(), mended.length_s()), (Ending::Whole, 1.48));
}

#[test]
fn a_name_is_never_a_path_and_any_subject_gives_a_plain_one() {
    let (home, archive) = archive_of(&[("old.mcap", b""), ("new.mcap", b"")]);
    saved(home.path(), "outside.mcap", b"");
    assert_eq!(archive.find(" Last ").unwrap().name, "new");
    assert!(archive.find("../outside").unwrap_err().to_string().contains("no recording called"));
    let [first, second] = [(); 2].map(|()| archive.create("=../<O'Neil's> \"Cub\"", b"").unwrap().0);
    assert!(first.ends_with("-o-neil-s-cub") && second != first, "{first} {second}");
}
