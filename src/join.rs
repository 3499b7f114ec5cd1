//! `tipstall join`.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::process::ExitCode;

use clap::Args;
use tipstall_daemon::{Options, OutputSpec, PanelSpec};
use tipstall_hal::InputSpec;
use tipstall_protocol::Destination;

use crate::arguments::{Hands, Window, address};
use crate::output::finished;

#[derive(Args)]
pub(crate) struct Join {
    /// The club machine's name or address. With none, those on this network are listed
    #[arg(value_name = "ADDR")]
    address: Option<String>,
    /// The pilot code or the instructor code [default: the one that last worked there]
    #[arg(long, requires = "address")]
    code: Option<String>,
    /// Take no seat, and only watch
    #[arg(long, conflicts_with = "aircraft")]
    watch: bool,
    /// An aircraft's name or path on this machine. It is sent to the others [default: trainer]
    #[arg(long, value_name = "NAME")]
    aircraft: Option<String>,
    /// Accept a certificate that is not the one that was first seen at this address
    #[arg(long)]
    trust_anew: bool,
    #[command(flatten)]
    hands: Hands,
    /// Stream the state, as in json:udp://127.0.0.1:5005@100 (repeatable)
    #[arg(long = "output", value_name = "SPEC")]
    outputs: Vec<OutputSpec>,
    /// Read home-built switches and levers (repeatable)
    #[arg(long = "panel", value_name = "SPEC")]
    panels: Vec<PanelSpec>,
    /// The loopback address for this machine's own viewers and scripts. Port 0 is any that is free
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:0", value_parser = address)]
    listen: SocketAddr,
    /// Open no window
    #[arg(long)]
    no_viewer: bool,
    #[command(flatten)]
    window: Window,
    /// List the clubs as JSON
    #[arg(long, conflicts_with = "address")]
    json: bool,
    /// As for serve
    #[arg(long, hide = true)]
    as_child: bool,
}

impl Join {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        let Some(address) = self.address else { return list(self.json).map(|()| ExitCode::SUCCESS) };
        #[cfg(feature = "viewer")]
        if !self.no_viewer && !self.as_child {
            return crate::fly::join(self.window);
        }
        let (mut options, mut destination) = (Options::default(), Destination::default());
        (destination.address, destination.code) = (address, self.code);
        (destination.watch, destination.trust_anew) = (self.watch, self.trust_anew);
        (options.join, options.only_joins) = (Some(destination), self.no_viewer || !self.as_child);
        (options.aircraft, options.pilot, options.profiles) =
            (self.aircraft, self.hands.pilot, self.hands.profiles);
        options.inputs = if self.watch { vec![InputSpec::Keyboard] } else { self.hands.inputs };
        (options.outputs, options.panels, options.listen) = (self.outputs, self.panels, self.listen);
        crate::serve::run(&options, self.as_child)?;
        Ok(ExitCode::SUCCESS)
    }
}

fn list(json: bool) -> anyhow::Result<()> {
    let clubs = tipstall_club::search()?;
    if json {
        return finished(writeln!(io::stdout(), "{}", serde_json::json!({ "clubs": clubs })));
    }
    anyhow::ensure!(
        !clubs.is_empty(),
        "no club has answered. Check that its machine runs with --lan on this network, or join by its address"
    );
    finished(
        clubs
            .iter()
            .try_for_each(|club| writeln!(io::stdout(), "{}: tipstall join {}", club.name, club.address)),
    )
}
