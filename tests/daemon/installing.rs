//! The Debian package, unpacked far from the checkout.

use std::process::Command;

use tempfile::TempDir;

use crate::rig::{Daemon, number, printed};

#[test]
fn the_package_has_all_its_parts_and_flies_in_a_scratch_home() {
    let (place, home) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let in_place = |program: &str, arguments: &[&str]| {
        printed(Command::new(program).args(arguments).current_dir(place.path()))
    };
    let package =
        in_place(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/deb"), &[env!("CARGO_BIN_EXE_tipstall")]);
    in_place("dpkg-deb", &["--extract", package.trim(), "root"]);
    assert!(in_place("dpkg-deb", &["--field", package.trim(), "Depends"]).contains("libudev1"));
    let parts = [
        ("lib/udev/rules.d/70-tipstall.rules", "uaccess"),
        ("lib/systemd/system/tipstall.service", "LimitRTPRIO=40"),
        ("usr/share/applications/tipstall.desktop", "Exec=tipstall"),
        ("usr/share/bash-completion/completions/tipstall", "--trust-anew"),
        ("usr/share/zsh/vendor-completions/_tipstall", "--lan"),
        ("usr/share/fish/vendor_completions.d/tipstall.fish", "kiosk"),
        ("usr/share/man/man1/tipstall.1.gz", "simulator for RC model aircraft"),
        ("usr/share/man/man1/tipstall-serve.1.gz", "kiosk"),
    ];
    for (path, words) in parts {
        assert!(in_place("zcat", &["--force", &format!("root/{path}")]).contains(words), "{path}");
    }

    let mut installed = Command::new(place.path().join("root/usr/bin/tipstall"));
    installed.env_clear().env("HOME", home.path()).env("RUST_LOG", "error").current_dir("/");
    let daemon = Daemon::start_by(
        installed,
        home,
        &["--input", "keyboard", "--launch", "air", "--lan", "--flies-at-once"],
    );
    daemon.let_ticks_pass(1000);
    assert!(number(&daemon.ours()["airspeed_m_s"]) > 5.0);
    assert!(daemon.home.path().join(".config/tipstall/settings/club.toml").exists());
}
