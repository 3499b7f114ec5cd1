//! `--screenshot`: saves one fully loaded frame and exits.

use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};

use crate::connection::{FRAMES_TO_SETTLE, Session, Shown};
use crate::network::{Network, Trouble};
use crate::prediction::Prediction;
use crate::workshop::Workshop;
use crate::{Failure, Stage, ViewError};

/// Long enough for a daemon that was started at the same moment.
const PATIENCE: Duration = Duration::from_secs(5);

pub(crate) struct ScreenshotPlugin(pub(crate) PathBuf);

#[derive(Resource)]
struct Destination(PathBuf);

impl Plugin for ScreenshotPlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(Destination(self.0.clone()))
            .add_systems(Update, (capture.run_if(resource_exists::<Session>), give_up).after(Stage::Pose));
    }
}

fn capture(
    mut commands: Commands,
    shown: Res<Shown>,
    prediction: Option<Res<Prediction>>,
    workshop: Option<Res<Workshop>>,
    mut frames_drawn: Local<u32>,
) {
    if prediction.is_some_and(|it| it.is_awaited()) || workshop.is_some_and(|it| it.is_behind()) {
        *frames_drawn = 0;
    } else if shown.frame.is_some() {
        *frames_drawn += 1;
        if *frames_drawn == FRAMES_TO_SETTLE {
            commands.spawn(Screenshot::primary_window()).observe(finish);
        }
    }
}

fn give_up(
    shown: Res<Shown>,
    time: Res<Time<Real>>,
    network: Res<Network>,
    failure: Res<Failure>,
    mut exit: MessageWriter<AppExit>,
) {
    let (address, has_waited) = (network.address, time.elapsed() > PATIENCE);
    let why = match &shown.trouble {
        Some(Trouble::Mismatch(why)) => Some(format!("cannot show the flight at {address}: {why}")),
        Some(Trouble::Absent(why)) if has_waited => {
            Some(format!("no daemon at {address} ({why}): start one with `tipstall serve`"))
        }
        Some(Trouble::Lost) if has_waited => {
            Some(format!("the daemon at {address} has stopped: start it again"))
        }
        _ => None,
    };
    if let Some(why) = why {
        failure.0.get_or_init(|| ViewError(why));
        exit.write(AppExit::error());
    }
}

fn finish(
    captured: On<ScreenshotCaptured>,
    to: Res<Destination>,
    failure: Res<Failure>,
    mut exit: MessageWriter<AppExit>,
) {
    if let Err(why) = save(captured.image.clone(), &to.0) {
        failure.0.get_or_init(|| {
            ViewError(format!("cannot save {}: {why}. Check that its folder exists", to.0.display()))
        });
    }
    exit.write(AppExit::Success);
}

fn save(image: Image, path: &Path) -> Result<(), Box<dyn std::error::Error>> {
    Ok(image.try_into_dynamic()?.to_rgb8().save(path)?)
}
