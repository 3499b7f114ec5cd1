//! `tipstall serve`.

use std::io::{self, Write};
use std::path::PathBuf;

use tipstall_daemon::{Options, ServeError};
use tipstall_store::Library;
use tokio::sync::oneshot;

use crate::arguments::Flight;

/// A child watches its standard input, which closes however its parent dies.
pub(crate) fn serve(
    flight: Flight,
    remember: bool,
    replay: Option<PathBuf>,
    as_child: bool,
) -> Result<(), ServeError> {
    let library = Library::from_environment().for_pilot(flight.hands.pilot.as_deref());
    let mut options = Options::from(flight);
    (options.remember, options.replay) = (remember, replay);
    let ready = |address| {
        tracing::info!("serving viewers and http://{address}/api/v1/state");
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
    tipstall_daemon::serve(&options, &library, ready, orphaned)
}
