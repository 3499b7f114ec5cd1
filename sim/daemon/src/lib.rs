//! The daemon: the clock, the threads and the network round the simulation.
//!
//! ```text
//! devices, guests ─ sticks ─────────┐                    ┌─ UDP outputs
//!                                   ├─ tick ─ publisher ─┤
//! viewers, guests, HTTP ─ commands ─┘   │                └─ viewers, guests, HTTP
//!                                       └─ scribe ─ recording, logbooks
//! ```
//!
//! The tick thread takes and leaves everything through wait-free buffers.

mod access;
mod books;
mod catalogue;
mod clock;
mod cockpit;
mod commands;
mod company;
mod controller;
mod crew;
mod error;
mod events;
mod feed;
mod flightline;
mod guests;
mod http;
mod lineup;
mod listening;
mod live;
mod memory;
mod notes;
mod obey;
mod options;
mod permits;
mod port;
mod publisher;
mod reel;
mod replay;
mod schedule;
mod scribe;
mod services;
mod stage;
mod staging;
mod stations;
mod stats;
mod telemetry;
mod tether;
mod tuner;
mod viewers;
mod visit;
mod wind;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tipstall_store::Library;
pub use tipstall_world::FaultSpec;
use tokio::sync::{Mutex, watch};

pub use crate::cockpit::{OutputSpec, PanelSpec};
pub use crate::controller::ControllerSpec;
pub use crate::error::ServeError;
pub use crate::options::{Options, SeatSpec};
pub use crate::wind::WindSpec;

use crate::books::Books;
use crate::clock::Ticker;
use crate::commands::Commands;
use crate::controller::{Controller, Harness};
use crate::crew::Crew;
use crate::flightline::Flightline;
use crate::listening::Listening;
use crate::memory::{Choices, Memory};
use crate::services::Services;
use crate::stage::Outlets;
use crate::staging::Staging;
use crate::stations::Stations;
use crate::stats::Stats;

/// How long viewers get to hear that the daemon is going.
const FAREWELL: Duration = Duration::from_millis(300);

/// Flies until the process is told to stop, or `stop` completes. `ready` is told the address at which this
/// machine's viewers and scripts can then connect.
pub fn serve(
    options: &Options,
    library: &Library,
    ready: impl FnOnce(SocketAddr),
    stop: impl Future<Output = ()>,
) -> Result<(), ServeError> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        let signalled = tipstall_os::stop_signal()?;
        let (commands, orders) = Commands::new();
        let last = options.remember.then(|| Choices::recall(library)).flatten();

        // All are tried before any failure is returned, so that the user hears of every one.
        let mut faults = Vec::new();
        let staging = Staging::new(options, &last.clone().unwrap_or_default(), library, &mut faults);
        let is_only_watched = options.scenario.is_some() || options.replay.is_some();
        let has_pilot = staging.as_ref().map_or(!is_only_watched, |staging| staging.lineup.is_some());
        let (
            Some(Staging { mut stage, welcome, lineup }),
            Some(Listening { http, link, address, premises, _advertisement }),
            Some((outputs, wires)),
            Some(controller),
            Some(Stations { controls: stations, pilots, buttons }),
        ) = (
            staging,
            note(&mut faults, Listening::start(options, library).await),
            note(&mut faults, cockpit::open(options)),
            note(
                &mut faults,
                options.controller.as_ref().map(|spec| Controller::open(spec, options)).transpose(),
            ),
            note(&mut faults, Stations::start(options, library, has_pilot)),
        )
        else {
            return Err(ServeError::Several(faults));
        };
        let (books, stats) =
            (Arc::new(Books::new(options, library, has_pilot)), Arc::new(Stats::new(stage.rate_hz())));

        // They would go stale in a daemon whose flight can be changed.
        let labels = if has_pilot { Vec::new() } else { welcome.labels().to_vec() };
        let (event_sender, collector, events) = events::channel(labels);
        let welcome = watch::Sender::new(Arc::new(welcome));
        // It outlives the tick thread, whose last notes it must take.
        let (_scribing, notes) = scribe::start(&books, stations.clone(), &stage.first_frame())?;
        let outlets = Outlets { events: event_sender, notes, welcome: welcome.clone() };
        let (mut flightline, leads) = Flightline::new(pilots);
        let ((controller, conversation), (tether, reins)) = (controller.unzip(), tether::pair());
        flightline.tether = controller.as_ref().map(|_| tether);
        let (ticker, frames) = Ticker::new(stage, flightline, orders, outlets, stats.clone());
        let (publisher, latest) =
            publisher::start(frames, collector, outputs, stations.clone(), welcome.subscribe())?;
        let (_running, ticking) = ticker.start(publisher)?;
        let services = Arc::new(Services {
            latest,
            commands,
            stations,
            leads,
            controller,
            events,
            stats,
            books,
            library: library.clone(),
            company: watch::Sender::new(company::Company::of(lineup.as_ref(), &premises)),
            premises,
            lineup: lineup.map(|lineup| Arc::new(Mutex::new(lineup))),
            welcome,
            catalogue: watch::Sender::default(),
            visiting: watch::Sender::default(),
        });
        // It is dropped before the tick thread, which a controller may be waiting for.
        let mut crew = Crew::default();
        wires.start(&services, &mut crew)?;
        if let Some(converse) = conversation {
            let (services, runtime) = (services.clone(), tokio::runtime::Handle::current());
            crew.hire("controller", move |shift| {
                converse(&mut Harness::new(services, shift, runtime, reins))
            })?;
        }
        let mut memory = Memory::of(&services, options).await.filter(|_| last.is_some());
        tokio::spawn(stations::attend(services.clone(), buttons));
        if let Some(destination) = options.join.clone() {
            services.join(destination).await.map_err(|why| ServeError::Seat(why.to_string()))?;
        }

        ready(address);
        let outcome = tokio::select! {
            never = http::serve(http, &services) => match never {},
            () = viewers::serve(&link, &services) => Ok(()),
            never = telemetry::keep_fresh(&services) => match never {},
            never = Memory::keep_fresh(memory.as_mut(), &services) => match never {},
            why = services.come_home(options.only_joins) => Err(ServeError::Seat(why)),
            _ = ticking => Err(ServeError::Stopped),
            () = signalled => Ok(()),
            () = stop => Ok(()),
        };
        if let Some(memory) = &mut memory {
            memory.update(&services).await;
        }
        if let Some(lineup) = &services.lineup {
            lineup.lock().await.warn_of_unsaved_tuning();
        }
        tokio::time::timeout(FAREWELL, async { tokio::join!(link.close(), services.say_goodbye()) })
            .await
            .ok();
        outcome
    })
}

fn note<T>(faults: &mut Vec<ServeError>, outcome: Result<T, impl Into<ServeError>>) -> Option<T> {
    outcome.map_err(|fault| faults.push(fault.into())).ok()
}
