//! `tipstall codes`.

use std::io::{self, IsTerminal, Write};
use std::net::SocketAddr;
use std::path::Path;

use clap::Args;
use serde_json::json;
use tipstall_club::{Charter, own_addresses, qr_text};
use tipstall_link::Identity;
use tipstall_protocol::{Invitation, printable};
use tipstall_store::{Kind, Library};

use crate::arguments::address;
use crate::output::finished;

/// As in `packaging/tipstall.service`.
const SERVICE_HOME: &str = "/var/lib/tipstall";

#[derive(Args)]
pub(crate) struct Codes {
    /// Make new ones. A daemon that is running keeps the old ones until it is restarted
    #[arg(long)]
    renew: bool,
    /// Where the daemon listens
    #[arg(long, value_name = "ADDR", default_value = "0.0.0.0:7470", value_parser = address)]
    listen: SocketAddr,
    /// Print one JSON object in place of the QR codes
    #[arg(long)]
    json: bool,
}

impl Codes {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let library = Library::from_environment();
        let is_the_users = std::env::var_os("TIPSTALL_HOME").is_none() && library.settings("club")?.is_none();
        anyhow::ensure!(
            !(is_the_users && Path::new(SERVICE_HOME).exists()),
            "this machine's codes are its service's: run `sudo -u tipstall TIPSTALL_HOME={SERVICE_HOME} tipstall codes`"
        );
        tracing::info!("from {}", library.path_to_save(Kind::Settings, "club")?.display());
        let charter = if self.renew { Charter::renew(&library) } else { Charter::open(&library) }?;
        if !self.json {
            return finished(write(&mut io::stdout(), &charter, self.listen));
        }
        let all = json!({
            "name": charter.name,
            "addresses": own_addresses(self.listen),
            "pilot_code": charter.pilot_code,
            "instructor_code": charter.instructor_code,
            "fingerprint": Identity::from(charter.key).fingerprint(),
        });
        finished(writeln!(io::stdout(), "{all}"))
    }
}

/// As a shared daemon starts. They are not for a log, which others may read.
pub(crate) fn announce(listen: SocketAddr) {
    match Charter::open(&Library::from_environment()) {
        Ok(charter) if io::stderr().is_terminal() => _ = write(&mut io::stderr(), &charter, listen),
        _ => tracing::info!("shared at port {}: `tipstall codes` shows the codes", listen.port()),
    }
}

fn write(out: &mut impl Write, charter: &Charter, listen: SocketAddr) -> io::Result<()> {
    let mut invitation = Invitation::default();
    invitation.addresses = own_addresses(listen);
    for (whose, code) in [("Instructor", &charter.instructor_code), ("Pilot", &charter.pilot_code)] {
        writeln!(out, "{whose} code: {code}")?;
        if let Some(link) = invitation.link(code) {
            writeln!(out, "{link}\n{}\n", qr_text(&link).unwrap_or_default())?;
        }
    }
    writeln!(
        out,
        "{}, with the fingerprint {}",
        printable(&charter.name),
        Identity::from(charter.key).fingerprint().unwrap_or_default()
    )?;
    if invitation.addresses.is_empty() {
        writeln!(out, "This machine is on no network yet.")?;
    }
    invitation
        .addresses
        .iter()
        .try_for_each(|address| writeln!(out, "tipstall join {address} --code {}", charter.pilot_code))
}
