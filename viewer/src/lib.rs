//! Draws the flight that a daemon streams. It is only a client: it simulates nothing, and acts
//! through the same commands as a script.

mod aircraft;
mod attention;
mod axes;
mod camera;
mod connection;
mod cost;
mod delay;
mod hud;
mod keyboard;
mod menu;
mod mouse;
mod network;
mod noise;
mod obstacles;
mod overlays;
mod playback;
mod prediction;
mod props;
mod quality;
mod scenery;
mod screenshot;
mod session;
mod settings;
mod sound;
mod startup;
mod studio;
mod texture;
mod theme;
mod training;
mod triangles;
mod tuning;
mod workshop;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy_egui::EguiPrimaryContextPass;
use tipstall_protocol::DEFAULT_ADDRESS;
use tipstall_store::Library;

use crate::settings::SettingsFile;

/// What to view. Start from the default and change what you need.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The daemon's address, on this machine.
    pub daemon: SocketAddr,
    /// The seat whose screen this is. With none, it is the daemon's own pilot's.
    pub seat: Option<usize>,
    /// Save one fully loaded frame to this PNG file, and exit.
    pub screenshot: Option<PathBuf>,
    /// Start a scenario or a replay again once the window can draw it, so that none of it is missed.
    pub from_the_start: bool,
    /// Keys and values of settings, such as `camera.view` and `chase`, for this run alone.
    pub settings: Vec<(String, String)>,
    /// Which screen of a cockpit this is. Each remembers its own settings.
    pub screen: Option<String>,
    /// What to start with open: a page of the menu, such as `hangar`, or `tuning` or `envelope`.
    pub open: Option<String>,
    /// Start in the hangar, if this viewer has never been run.
    pub greets_a_newcomer: bool,
    /// The window's width and height, in pixels.
    pub size: [u32; 2],
}

impl Default for Options {
    fn default() -> Self {
        Self {
            daemon: DEFAULT_ADDRESS,
            seat: None,
            screenshot: None,
            from_the_start: false,
            settings: Vec::new(),
            screen: None,
            open: None,
            greets_a_newcomer: false,
            size: [1280, 720],
        }
    }
}

/// Why the viewer stopped, and the remedy.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct ViewError(String);

/// Where a system leaves the reason for ending the app.
#[derive(Resource, Clone, Default)]
struct Failure(Arc<OnceLock<ViewError>>);

/// The order of a frame.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum Stage {
    /// Take what the daemon has sent, and choose the moment to show.
    Receive,
    /// Take away a field that has been left.
    Clear,
    /// Build whatever is new in the scene.
    Build,
    /// Move it to that moment.
    Pose,
    /// Point the cameras.
    Aim,
    /// Adjust what depends on the view: shadows, detail, sound.
    Dress,
}

/// Opens a window and draws until it is closed. It waits for a daemon that is not there yet, and
/// rejoins one that restarts.
pub fn view(options: Options) -> Result<(), ViewError> {
    let mut file = SettingsFile::new(Library::from_environment(), options.screen.as_deref());
    let silence = options.screenshot.iter().map(|_| ("sound.mute".to_owned(), "true".to_owned()));
    let overrides: Vec<_> = options.settings.iter().cloned().chain(silence).collect();
    let settings = file.load(&overrides).map_err(ViewError)?;
    let opening = startup::opening(&options, &mut file, &settings).map_err(ViewError)?;
    startup::check(&options).map_err(ViewError)?;
    let network = network::Network::start(options.daemon, options.seat)
        .map_err(|error| ViewError(format!("cannot start the link: {error}")))?;
    let failure = Failure::default();
    let outcome = startup::run(|| {
        let mut app = app(options, network, failure.clone());
        app.insert_resource(settings).insert_resource(file);
        opening.apply(app.world_mut());
        app
    });
    failure.0.get().cloned().map_or(outcome.map_err(ViewError), Err)
}

fn app(options: Options, network: network::Network, failure: Failure) -> App {
    let window = Window { title: "Tipstall".to_owned(), resolution: options.size.into(), ..default() };
    let mut app = App::new();
    app.add_plugins(
        DefaultPlugins
            .set(WindowPlugin { primary_window: Some(window), ..default() })
            // So that no frame is drawn with some of its materials missing.
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            // It would put a whole frame between the stick and the screen.
            .disable::<PipelinedRenderingPlugin>()
            .disable::<LogPlugin>(),
    )
    .insert_resource(network)
    .insert_resource(failure)
    .configure_sets(
        Update,
        (Stage::Receive, Stage::Clear, Stage::Build, Stage::Pose, Stage::Aim, Stage::Dress).chain(),
    )
    .add_systems(Update, props::clear_field.in_set(Stage::Clear).run_if(connection::field_is_new))
    .add_plugins((
        quality::plugin(options.screenshot.is_some()),
        connection::plugin,
        scenery::plugin,
        aircraft::plugin,
        obstacles::plugin,
        overlays::plugin,
        prediction::plugin,
        sound::plugin,
        (training::plugin, tuning::plugin),
        (menu::plugin, studio::plugin, workshop::plugin),
        camera::plugin,
        keyboard::plugin,
        hud::plugin,
        settings::plugin,
        cost::plugin,
    ));
    // Our systems are too small to be worth sharing out among threads.
    for label in [Update.intern(), EguiPrimaryContextPass.intern()] {
        app.edit_schedule(label, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
    }
    if options.from_the_start {
        app.add_systems(
            Update,
            connection::start_again.after(Stage::Pose).run_if(resource_exists::<connection::Session>),
        );
    }
    if let Some(path) = options.screenshot {
        app.add_plugins(screenshot::ScreenshotPlugin(path));
    }
    app
}
