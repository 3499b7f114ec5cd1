//! The daemon: the clock, the threads and the network round the simulation.
//!
//! ```text
//! device threads ─ sticks ──┐                    ┌─ UDP outputs
//!                           ├─ tick ─ publisher ─┤
//! viewers, HTTP ─ commands ─┘   │                └─ viewers, HTTP
//!                               └─ scribe ─ recording, logbook
//! ```
//!
//! The tick thread takes and leaves everything through wait-free buffers.

mod books;
mod catalogue;
mod clock;
mod commands;
mod error;
mod events;
mod http;
mod lineup;
mod live;
mod memory;
mod notes;
mod options;
mod output;
mod permits;
mod publisher;
mod realtime;
mod reel;
mod replay;
mod schedule;
mod scribe;
mod stage;
mod staging;
mod stats;
mod telemetry;
mod tuner;
mod viewers;
mod wind;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tipstall_hal::{Controls, InputSpec};
use tipstall_link::Listener;
use tipstall_protocol::{Catalogue, Command, Welcome};
use tipstall_store::Library;
pub use tipstall_world::FaultSpec;
use tokio::net::TcpListener;
use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::{Mutex, watch};

pub use crate::error::ServeError;
pub use crate::options::Options;
pub use crate::output::OutputSpec;
pub use crate::wind::WindSpec;

use crate::books::Books;
use crate::clock::{Published, Ticker};
use crate::commands::Commands;
use crate::events::EventLog;
use crate::lineup::Lineup;
use crate::memory::{Choices, Memory};
use crate::output::Output;
use crate::stage::{Order, Outlets};
use crate::staging::Staging;
use crate::stats::Stats;

/// How long viewers get to hear that the daemon is going.
const FAREWELL: Duration = Duration::from_millis(300);

/// What the network tasks share.
struct Services {
    latest: watch::Receiver<Published>,
    commands: Arc<Commands>,
    controls: Arc<Controls>,
    events: Arc<EventLog>,
    stats: Arc<Stats>,
    books: Arc<Books>,
    library: Library,
    /// A daemon that was started on a scenario with no player has none.
    lineup: Option<Arc<Mutex<Lineup>>>,
    welcome: watch::Sender<Arc<Welcome>>,
    catalogue: watch::Sender<Catalogue>,
}

/// Flies until the process gets an interrupt, terminate or hang-up signal, or `stop` completes.
/// `ready` is told the address once viewers and scripts can connect.
pub fn serve(
    options: &Options,
    library: &Library,
    ready: impl FnOnce(SocketAddr),
    stop: impl Future<Output = ()>,
) -> Result<(), ServeError> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        let signalled = signals()?;
        let (commands, orders) = Commands::new();
        let last = options.remember.then(|| Choices::recall(library)).flatten();

        // All are tried before any failure is returned, so that the user hears of every one.
        let mut faults = Vec::new();
        let staging = Staging::new(options, &last.clone().unwrap_or_default(), library, &mut faults);
        // With nobody to fly, no device is opened.
        let is_only_watched = options.scenario.is_some() || options.replay.is_some();
        let has_pilot = staging.as_ref().map_or(!is_only_watched, |staging| staging.lineup.is_some());
        let books = Arc::new(Books::new(options, library, has_pilot));
        let send_command = buttons(commands.clone(), books.clone());
        let inputs = if has_pilot { &options.inputs } else { &[InputSpec::Keyboard][..] };
        let (
            Some(Staging { mut stage, welcome, lineup }),
            Some((http, link)),
            Some(outputs),
            Some((controls, pilot)),
        ) = (
            staging,
            note(&mut faults, listen(options.listen).await),
            note(&mut faults, options.outputs.iter().map(Output::open).collect::<Result<Vec<_>, _>>()),
            note(&mut faults, Controls::start(inputs, library, &options.profiles, send_command)),
        )
        else {
            return Err(ServeError::Several(faults));
        };
        controls.set_buddy(options.buddy.clone())?;
        let (controls, stats) = (Arc::new(controls), Arc::new(Stats::new(stage.rate_hz())));

        // They would go stale in a daemon whose flight can be changed.
        let labels = if has_pilot { Vec::new() } else { welcome.labels().to_vec() };
        let (event_sender, collector, events) = events::channel(labels);
        let welcome = watch::Sender::new(Arc::new(welcome));
        // It outlives the tick thread, whose last notes it must take.
        let (_scribing, notes) = scribe::start(&books, controls.clone(), &stage.first_frame())?;
        let outlets = Outlets { events: event_sender, notes, welcome: welcome.clone() };
        let (ticker, frames) = Ticker::new(stage, pilot, orders, outlets, stats.clone());
        let (publisher, latest) = publisher::start(frames, collector, outputs, controls.clone())?;
        let (_running, ticking) = ticker.start(publisher)?;
        let services = Arc::new(Services {
            latest,
            commands,
            controls,
            events,
            stats,
            books,
            library: library.clone(),
            lineup: lineup.map(|lineup| Arc::new(Mutex::new(lineup))),
            welcome,
            catalogue: watch::Sender::default(),
        });
        let mut memory = Memory::of(&services, options).await.filter(|_| last.is_some());

        ready(http.local_addr()?);
        let outcome = tokio::select! {
            served = axum::serve(http, http::routes(services.clone())) => served.map_err(ServeError::from),
            () = viewers::serve(&link, &services) => Ok(()),
            never = telemetry::keep_fresh(&services) => match never {},
            never = Memory::keep_fresh(memory.as_mut(), &services) => match never {},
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
        tokio::time::timeout(FAREWELL, link.close()).await.ok();
        outcome
    })
}

/// What the controls' buttons and switches send their commands through. It never waits.
fn buttons(commands: Arc<Commands>, books: Arc<Books>) -> impl Fn(Command) + Send + Sync {
    let runtime = tokio::runtime::Handle::current();
    move |command| match command {
        Command::KeepRecording { recording, keep } => {
            let books = books.clone();
            runtime.spawn_blocking(move || {
                books.keep(recording, keep).inspect_err(|why| tracing::warn!("{why}"))
            });
        }
        command => _ = commands.send(Order::Command(command)),
    }
}

fn note<T>(faults: &mut Vec<ServeError>, outcome: Result<T, impl Into<ServeError>>) -> Option<T> {
    outcome.map_err(|fault| faults.push(fault.into())).ok()
}

/// Takes one port number for both TCP and UDP.
async fn listen(address: SocketAddr) -> Result<(TcpListener, Listener), ServeError> {
    if !address.ip().is_loopback() {
        return Err(ServeError::NotLoopback(address));
    }
    let bind = async || {
        let http = TcpListener::bind(address).await?;
        let link = Listener::bind(http.local_addr()?)?;
        Ok((http, link))
    };
    let mut bound = bind().await;
    // The system's choice of a free TCP port may not be free for UDP.
    for _ in 0..10 {
        if bound.is_err() && address.port() == 0 {
            bound = bind().await;
        }
    }
    bound.map_err(|cause| ServeError::Listen { address, cause })
}

/// Catches the signals at once, and completes when one has come.
fn signals() -> std::io::Result<impl Future<Output = ()>> {
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    let mut hang_up = signal(SignalKind::hangup())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
            _ = hang_up.recv() => {}
        }
    })
}
