//! `tipstall` and `tipstall view`.

use std::ffi::OsString;
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};

use anyhow::Context;
use tipstall_viewer::{Options, ViewError};

use crate::arguments::{Flight, View, Window};

fn options(daemon: SocketAddr, window: Window) -> Options {
    let mut options = Options::default();
    (options.daemon, options.settings, options.size) = (daemon, window.settings, window.size);
    options
}

pub(crate) fn view(view: View) -> Result<(), ViewError> {
    let mut options = options(view.address, view.window);
    (options.screenshot, options.screen, options.open) = (view.screenshot, view.screen, view.open);
    options.seat = view.seat;
    tipstall_viewer::view(options)
}

/// Starts a daemon with this command's own options, and views it.
pub(crate) fn fly(flight: &Flight, window: Window) -> anyhow::Result<ExitCode> {
    let arguments = ["serve", "--remember", "--flies-at-once"].map(OsString::from).into_iter();
    view_our_own(arguments.chain(for_the_daemon(std::env::args_os().skip(1))), !flight.is_chosen(), window)
}

/// The same for `tipstall join`, whose daemon is a relay.
pub(crate) fn join(window: Window) -> anyhow::Result<ExitCode> {
    view_our_own(for_the_daemon(std::env::args_os().skip(1)), false, window)
}

/// On a port of its own, so that it can be watched while a flight goes on.
pub(crate) fn replay(path: &Path, window: Window) -> anyhow::Result<ExitCode> {
    let arguments = [
        "serve".into(),
        "--listen".into(),
        "127.0.0.1:0".into(),
        "--replay".into(),
        std::path::absolute(path)?.into(),
    ];
    view_our_own(arguments, false, window)
}

/// Starts a daemon as a child, and views it.
fn view_our_own(
    arguments: impl IntoIterator<Item = OsString>,
    greets_a_newcomer: bool,
    window: Window,
) -> anyhow::Result<ExitCode> {
    let mut daemon = Command::new(std::env::current_exe()?)
        .args(arguments)
        .arg("--as-child")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .context("cannot start the daemon")?;
    let announced = daemon.stdout.take().and_then(|out| BufReader::new(out).lines().next()?.ok());
    let viewed = announced.and_then(|line| line.parse().ok()).map(|address| {
        let mut options = options(address, window);
        (options.from_the_start, options.greets_a_newcomer) = (true, greets_a_newcomer);
        tipstall_viewer::view(options)
    });
    // Waiting closes the daemon's standard input, which ends it.
    daemon.wait()?;
    // A daemon that gave no address has said why.
    Ok(viewed.transpose()?.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS))
}

/// All but the options of a [`Window`].
fn for_the_daemon(mut typed: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut kept = Vec::new();
    while let Some(word) = typed.next() {
        match word.to_string_lossy().splitn(2, '=').collect::<Vec<_>>()[..] {
            ["--set" | "--size"] => _ = typed.next(),
            ["--set" | "--size", _] => {}
            _ => kept.push(word.clone()),
        }
    }
    kept
}
