//! `tipstall serve`.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::PathBuf;

use clap::Args;
use tipstall_daemon::{Options, ServeError};
use tipstall_store::Library;
use tokio::sync::oneshot;

use crate::arguments::Flight;

#[derive(Args)]
pub(crate) struct Serve {
    #[command(flatten)]
    flight: Flight,
    /// Start with the last flight's choices, and keep this flight's
    #[arg(long)]
    remember: bool,
    /// Record the scenario even if nobody flies in it
    #[arg(long, requires = "scenario")]
    record: bool,
    /// Play this recording to viewers, in place of a flight
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["scenario", "lesson", "aircraft", "field", "launch", "wind", "seed", "ghost", "faults"])]
    replay: Option<PathBuf>,
    /// Have this machine's own aircraft on a shared field from the start, as its viewer is opening
    #[arg(long, hide = true)]
    flies_at_once: bool,
    /// Print the address when ready, and end when standard input closes
    #[arg(long, hide = true)]
    as_child: bool,
}

pub(crate) fn serve(
    Serve { flight, remember, record, replay, flies_at_once, as_child }: Serve,
) -> Result<(), ServeError> {
    let mut options = Options::from(flight);
    (options.remember, options.record, options.replay, options.flies_at_once) =
        (remember, record, replay, flies_at_once);
    run(&options, as_child)
}

/// A child watches its standard input, which closes however its parent dies.
pub(crate) fn run(options: &Options, as_child: bool) -> Result<(), ServeError> {
    let library = Library::from_environment().for_pilot(options.pilot.as_deref());
    let ready = |address: SocketAddr| {
        tracing::info!("serving viewers, http://{address}/ and http://{address}/api/v1/state");
        if options.lan {
            crate::codes::announce((options.listen.ip(), address.port()).into());
        }
        if as_child {
            writeln!(io::stdout(), "{address}").ok();
        }
    };
    let orphaned = async {
        if !as_child {
            return std::future::pending().await;
        }
        let (closed, on_closed) = oneshot::channel();
        std::thread::spawn(move || closed.send(io::copy(&mut io::stdin(), &mut io::sink())));
        on_closed.await.ok();
    };
    tipstall_daemon::serve(options, &library, ready, orphaned)
}
