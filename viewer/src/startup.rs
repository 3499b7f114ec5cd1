//! What can stop the viewer from starting, said plainly, and what it starts with open.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bevy::prelude::*;

use crate::Options;
use crate::menu::{Menu, Page};
use crate::settings::{Settings, SettingsFile};
use crate::tuning::{TuningOpen, TuningPage};

/// The code that Bevy ends with after Ctrl-C.
const INTERRUPTED: u8 = 130;

pub(crate) enum Opening {
    Flight,
    Menu(Page),
    Tuning(TuningPage),
}

impl Opening {
    pub(crate) fn apply(self, world: &mut World) {
        match self {
            Self::Flight => {}
            Self::Menu(page) => world.insert_resource(Menu::at(page)),
            Self::Tuning(page) => {
                world.insert_resource(TuningOpen(true));
                world.insert_resource(page);
            }
        }
    }
}

pub(crate) fn opening(
    options: &Options,
    file: &mut SettingsFile,
    settings: &Settings,
) -> Result<Opening, String> {
    match options.open.as_deref().map(str::to_lowercase).as_deref() {
        Some("tuning") => Ok(Opening::Tuning(TuningPage::Values)),
        Some("envelope") => Ok(Opening::Tuning(TuningPage::Envelope)),
        Some(name) => {
            Page::names().find(|(_, it)| it == name).map(|(page, _)| Opening::Menu(page)).ok_or_else(|| {
                let pages = Page::names().map(|(_, name)| name).collect::<Vec<_>>().join(", ");
                format!("there is no page called `{name}`: use one of {pages}, tuning or envelope")
            })
        }
        None if options.greets_a_newcomer && !file.exists() => {
            file.save(settings).unwrap_or_else(|why| tracing::warn!("{why}"));
            Ok(Opening::Menu(Page::Hangar))
        }
        None => Ok(Opening::Flight),
    }
}

pub(crate) fn check(options: &Options) -> Result<(), String> {
    let is_png = |path: &std::path::Path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("png"));
    if !options.daemon.ip().is_loopback() {
        Err(format!("{0} is not on this machine: watch it with `tipstall join {0} --watch`", options.daemon))
    } else if !options.screenshot.as_deref().is_none_or(is_png) {
        Err("a screenshot is a PNG: end its name in .png".to_owned())
    } else if cfg!(unix) && std::env::var_os("DISPLAY").is_none_or(|display| display.is_empty()) {
        Err("there is no display: start this from a desktop, or run `tipstall serve`, which needs none"
            .to_owned())
    } else {
        Ok(())
    }
}

/// Bevy panics when it finds no window system or no graphics driver. Neither is a fault in the
/// program, so until the first frame a panic is only logged.
pub(crate) fn run(build: impl FnOnce() -> App) -> Result<(), String> {
    let has_started = Arc::new(AtomicBool::new(false));
    let (for_hook, for_app, usual_hook) = (has_started.clone(), has_started.clone(), panic::take_hook());
    panic::set_hook(Box::new(move |panic| match for_hook.load(Ordering::Relaxed) {
        true => usual_hook(panic),
        false => tracing::debug!("{panic}"),
    }));
    let note_the_start = move || for_app.store(true, Ordering::Relaxed);
    let exit =
        panic::catch_unwind(AssertUnwindSafe(|| build().add_systems(PreStartup, note_the_start).run()));
    match (exit, has_started.swap(true, Ordering::Relaxed)) {
        (Ok(exit), _) if exit.is_success() || exit == AppExit::from_code(INTERRUPTED) => Ok(()),
        (_, true) => {
            Err("the viewer stopped drawing. If choosing lower graphics does not help, please report \
                          the message above"
                .to_owned())
        }
        (_, false) if cfg!(windows) => {
            Err("the viewer found no graphics driver. It needs one for Vulkan or \
                                            DirectX 12: install your graphics card's newest"
                .to_owned())
        }
        (_, false) => {
            Err("the viewer found no graphics driver or no window system. It needs a Vulkan driver, \
                           and X11 or XWayland: `scripts/run` installs what Debian and Ubuntu lack, and \
                           RUST_LOG=debug says more"
                .to_owned())
        }
    }
}
