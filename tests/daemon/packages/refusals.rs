//! Packages that must be refused whole, and installs that are cut short.

use std::io::{Cursor, Write};
use std::process::Command;
use std::time::Duration;

use tipstall_store::Kind;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::club::{Machine, serve, stock};
use crate::rig::Process;

/// A sound package, and then whatever `add` puts in it.
fn zip_with(add: impl FnOnce(&mut ZipWriter<Cursor<Vec<u8>>>)) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let files = [
        ("package.toml", "format = 1\nname = 'gift'\nversion = '1'".to_owned()),
        ("aircraft/gift.toml", stock(Kind::Aircraft, "sport")),
    ];
    for (name, text) in files {
        zip.start_file(name, SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored))
            .unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    add(&mut zip);
    zip.finish().unwrap().into_inner()
}

fn zip_of(files: impl IntoIterator<Item = (String, String)>) -> Vec<u8> {
    zip_with(|zip| {
        for (name, text) in files {
            zip.start_file(name, SimpleFileOptions::DEFAULT).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
    })
}

#[test]
fn a_package_with_anything_but_sound_data_is_refused_whole() {
    let (pilot, sport) = (Machine::new(), stock(Kind::Aircraft, "sport"));
    let one = |name: &str, text: &str| zip_of([(name.to_owned(), text.to_owned())]);
    let many = |count: usize, text: &str| {
        zip_of((0..count).map(|number| (format!("fields/f{number}.toml"), text.to_owned())))
    };
    let mut spoilt = zip_with(|_| {});
    spoilt[400] ^= 1;
    let cases = [
        (one("../escaped.toml", &sport), "leads out"),
        (one("aircraft/../../escaped.toml", &sport), "leads out"),
        (one("aircraft\\..\\..\\escaped.toml", &sport), "leads out"),
        (one(&pilot.path("escaped.toml").display().to_string(), &sport), "leads out"),
        (one("C:/escaped.toml", &sport), "leads out"),
        (
            zip_with(|zip| {
                zip.add_symlink("aircraft/link.toml", "../../x", SimpleFileOptions::DEFAULT).unwrap()
            }),
            "is a link",
        ),
        (one("aircraft/run.sh", "echo"), "holds only data"),
        (one("settings/club.toml", "format = 1"), "holds only data"),
        (one("aircraft/nul.toml", &sport), "holds only data"),
        (one("Aircraft/GIFT.toml", &sport), "two files with one name"),
        (one("aircraft/big.toml", &"#".repeat(300_000)), "over 256 KiB"),
        (many(70, &"#".repeat(250_000)), "over 16 MiB"),
        (many(500, ""), "over 500 files"),
        (vec![0; (16 << 20) + 1], "over 16 MiB"),
        (one("aircraft/bent.toml", &sport.replace("chord_mm", "cord_mm")), "gift/aircraft/bent.toml:"),
        (
            one(
                "aircraft/nosy.toml",
                &sport.replace("\"naca 0008\"", "\"../../x.dat\"").replace("\"naca 00", "\"../x.dat\" #"),
            ),
            "cannot be opened",
        ),
        (
            one("lessons/nosy.toml", &stock(Kind::Lesson, "landing").replace("\"club\"", "\"../x.toml\"")),
            "by name",
        ),
        (spoilt, "damaged"),
        (zip_with(|_| {})[..2000].to_vec(), "damaged"),
    ];
    for (bytes, why) in cases {
        pilot.write("gift.zip", bytes);
        pilot.refuses("packages install gift.zip", why);
    }
    pilot.write(
        "gift.zip",
        zip_of([("__MACOSX/._x", ""), ("README.md", "Enjoy.")].map(|(a, b)| (a.to_owned(), b.to_owned()))),
    );
    pilot.refuses(&format!("packages install gift.zip --sha256 {}", "0".repeat(64)), "its checksum is");
    pilot.json("packages install gift.zip");
    pilot.write("gift.toml", sport);
    pilot.json("pack gift.toml --name rival --out rival.zip");
    pilot.refuses("packages install rival.zip", "both have `gift` among their aircraft");
}

#[test]
fn an_install_that_is_cut_short_or_does_not_match_its_index_changes_nothing() {
    let (author, pilot) = (Machine::new(), Machine::new());
    author.json("pack flat --name base --index index.toml");
    author.json("pack warbird biplane --name fleet --needs base --index index.toml");
    let (address, stalls) = serve(author.0.path());
    let index = std::fs::read_to_string(author.path("index.toml")).unwrap();
    let install = format!("packages install fleet --index {address}/index.toml");
    for (file, why) in
        [("cut/fleet-1.0.0.zip", "cannot get"), ("base-1.0.0.zip", "its checksum is"), ("gone.zip", "404")]
    {
        author.write("index.toml", index.replace("fleet-1.0.0.zip", file));
        pilot.refuses(&install, why);
    }

    author.write("index.toml", index.replace("fleet-1.0.0.zip", "stalls/fleet-1.0.0.zip"));
    let (before, killed) = (pilot.files(), Process(pilot.command(&install).spawn().unwrap()));
    stalls.recv_timeout(Duration::from_secs(180)).unwrap();
    drop(killed);
    assert!(pilot.files() == before);

    // With files limited to a kilobyte or two, it is killed as it writes the first aircraft, after the whole of `base`.
    author.write("index.toml", &index);
    let mut limited = Command::new("sh");
    limited.args([
        "-c",
        &format!("ulimit -c 0; ulimit -f 2; exec \"$0\" {install}"),
        env!("CARGO_BIN_EXE_tipstall"),
    ]);
    assert!(!limited.env("TIPSTALL_HOME", pilot.0.path()).env("NO_PROXY", "*").status().unwrap().success());
    assert!(pilot.files().keys().any(|path| path.ends_with("flat.toml")) && pilot.installed().is_empty());
    let library = tipstall_store::Library::at(pilot.0.path());
    assert_eq!(library.package_of(&library.find(Kind::Field, "flat").unwrap()), None);

    pilot.json(&install);
    assert_eq!(pilot.installed(), ["base 1.0.0", "fleet 1.0.0"]);
}
