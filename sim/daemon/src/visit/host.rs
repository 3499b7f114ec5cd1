//! Reaching another daemon, making sure of it, and being let in.

use std::fmt::Display;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use tipstall_club::{Acquaintance, KnownClubs, host_name};
use tipstall_link::{LinkError, Peer, visit};
use tipstall_protocol::{
    DEFAULT_ADDRESS, DIALECT, Destination, Hello, Seat, ToHost, ToViewer, Welcome, printable,
};
use tokio::net::lookup_host;
use tokio::time::timeout;

use crate::Services;
use crate::lineup::Lineup;

const PATIENCE: Duration = Duration::from_secs(10);

pub(super) struct Host {
    destination: Destination,
    known: KnownClubs,
    own_fingerprint: Option<String>,
    /// Once it has let this daemon in.
    acquaintance: Option<Acquaintance>,
    /// Kept up to date, in case the seat has to be taken afresh.
    pub(super) hello: Hello,
}

/// Each message names the cause and the remedy.
#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    /// It may be there next time.
    #[error(
        "cannot reach {0}: {1}. Check that it runs with --lan, and that its firewall lets UDP in at that port"
    )]
    Unreachable(String, String),
    #[error("{0}")]
    Refused(String),
}

impl Host {
    pub(super) fn new(mut destination: Destination, lineup: &Lineup, services: &Services) -> Self {
        destination.address = with_a_port(&destination.address.trim().to_lowercase());
        let (own, mut hello) = (lineup.seating.own(), Hello::default());
        let named =
            destination.pilot.clone().or(Some(own.pilot.clone()).filter(|name| name != Seat::UNNAMED));
        let user = || ["USER", "USERNAME"].into_iter().find_map(|key| std::env::var(key).ok());
        (hello.dialect, hello.pilot) = (DIALECT, named.or_else(user).unwrap_or_else(host_name));
        (hello.autotrim, hello.levelling) = (own.last.autotrim, own.last.aids.levelling);
        hello.aircraft = (!destination.watch).then(|| lineup.own_file());
        if let Some(file) = &mut hello.aircraft {
            crate::company::drop_the_folders(&mut file.name);
        }
        Self {
            destination,
            known: KnownClubs::of(&services.library.clone().for_pilot(None)),
            own_fingerprint: services.premises.fingerprint.clone(),
            acquaintance: None,
            hello,
        }
    }

    /// Returns once it has been let in.
    pub(super) async fn call(&mut self) -> Result<(Peer, Welcome), Failure> {
        timeout(PATIENCE, self.knock())
            .await
            .map_err(|_| self.unreachable("it has been too slow to answer"))?
    }

    async fn knock(&mut self) -> Result<(Peer, Welcome), Failure> {
        let found = lookup_host(&self.destination.address).await.map_err(|why| self.unreachable(why))?;
        let address =
            found.min_by_key(SocketAddr::is_ipv6).ok_or_else(|| self.unreachable("it has no address"))?;
        let peer = visit(address).await.map_err(|why| self.failure(&why))?;
        if peer.fingerprint() == self.own_fingerprint {
            return Err(Failure::Refused(
                "that is this very daemon: give the address of the club's machine".to_owned(),
            ));
        }
        // This machine's own daemons need no pinning, and one that is not shared has a new key each time.
        let is_pinned = !address.ip().is_loopback();
        let mut club = self.recognise(peer.fingerprint().unwrap_or_default(), is_pinned)?;
        club.code = self.destination.code.clone().or(club.code);
        (self.hello.code, self.hello.ticket) = (club.code.clone(), club.ticket.clone());

        peer.send(&ToHost::Hello(self.hello.clone())).await.map_err(|why| self.failure(&why))?;
        let ToViewer::Welcome(welcome) = peer.receive().await.map_err(|why| self.failure(&why))? else {
            return Err(
                self.refusal("it has sent no welcome: use the same release of Tipstall on both machines")
            );
        };
        if self.acquaintance.replace(club.clone()).is_none() && is_pinned {
            let remembered = self.known.remember(&self.destination.address, &club);
            remembered.unwrap_or_else(|why| tracing::warn!("this club will not be remembered: {why}"));
            tracing::info!(
                "joined {}, whose fingerprint is {}",
                printable(&self.destination.address),
                club.fingerprint
            );
        }
        Ok((peer, *welcome))
    }

    fn recognise(&self, fingerprint: String, is_pinned: bool) -> Result<Acquaintance, Failure> {
        let club = match &self.acquaintance {
            Some(club) if club.fingerprint == fingerprint || !is_pinned => Ok(club.clone()),
            Some(_) => Err(tipstall_club::ClubError::Impostor(self.destination.address.clone())),
            None if is_pinned => self.known.recognise(&self.destination, &fingerprint),
            None => Acquaintance::new(fingerprint),
        };
        club.map_err(|why| Failure::Refused(why.to_string()))
    }

    pub(super) fn failure(&self, why: &LinkError) -> Failure {
        match why {
            why if why.is_parting() => self.refusal(why),
            why if why.is_mismatch() => {
                self.refusal("it is another release of Tipstall: use the same one on both machines")
            }
            why => self.unreachable(why),
        }
    }

    fn refusal(&self, why: impl Display) -> Failure {
        Failure::Refused(printable(&format!("{} says no: {why}", self.destination.address)).to_string())
    }

    fn unreachable(&self, why: impl Display) -> Failure {
        Failure::Unreachable(
            printable(&self.destination.address).to_string(),
            printable(&why.to_string()).to_string(),
        )
    }
}

/// People also paste the link that a QR code holds.
fn with_a_port(address: &str) -> String {
    let address = address.trim_start_matches("http://").split('/').next().unwrap_or_default();
    match address.parse::<IpAddr>() {
        Ok(ip) => SocketAddr::new(ip, DEFAULT_ADDRESS.port()).to_string(),
        Err(_) if address.contains(':') => address.to_owned(),
        Err(_) => format!("{address}:{}", DEFAULT_ADDRESS.port()),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_address_is_read_with_or_without_its_port_and_from_a_link() {
        let read = ["10.0.0.1", "club.local", "http://10.0.0.1:99/#123456", "::1"].map(super::with_a_port);
        assert_eq!(read, ["10.0.0.1:7470", "club.local:7470", "10.0.0.1:99", "[::1]:7470"]);
    }
}
