//! The daemon's sockets, and on what terms others may use them.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::Instant;

use tipstall_club::{Advertisement, Charter, Door, new_key, own_addresses};
use tipstall_link::{Identity, Listener};
use tipstall_protocol::Invitation;
use tipstall_store::Library;
use tokio::net::TcpListener;

use crate::{Options, ServeError};

pub(crate) struct Listening {
    pub(crate) http: TcpListener,
    pub(crate) link: Listener,
    /// As this machine's own programs reach it.
    pub(crate) address: SocketAddr,
    pub(crate) premises: Premises,
    pub(crate) _advertisement: Option<Advertisement>,
}

pub(crate) struct Premises {
    pub(crate) door: Door,
    pub(crate) is_kiosk: bool,
    pub(crate) fingerprint: Option<String>,
    /// None unless the daemon is shared on the network.
    pub(crate) charter: Option<Charter>,
    address: SocketAddr,
}

impl Listening {
    pub(crate) async fn start(options: &Options, library: &Library) -> Result<Self, ServeError> {
        match options.listen.ip() {
            ip if ip.is_loopback() => {}
            _ if !options.lan => return Err(ServeError::NotLoopback(options.listen)),
            ip if ip != Ipv4Addr::UNSPECIFIED => return Err(ServeError::OneNetwork(options.listen)),
            _ => {}
        }
        let machine = library.clone().for_pilot(None);
        let is_kiosk = options.kiosk || Charter::says_kiosk(&machine)?;
        let charter = options.lan.then(|| Charter::open(&machine)).transpose()?;
        let identity = Identity::from(charter.as_ref().map_or_else(new_key, |charter| Ok(charter.key))?);
        let (http, link) = bind(options.listen, &identity).await?;
        let bound = http.local_addr()?;
        let _advertisement = charter.as_ref().filter(|_| !bound.ip().is_loopback()).and_then(|charter| {
            Advertisement::start(&charter.name, bound.port()).inspect_err(|why| tracing::warn!("{why}")).ok()
        });
        let address =
            if bound.ip().is_loopback() { bound } else { (Ipv4Addr::LOCALHOST, bound.port()).into() };
        let door = Door::new(charter.as_ref(), Instant::now());
        Ok(Self {
            http,
            link,
            address,
            premises: Premises {
                door,
                is_kiosk,
                fingerprint: identity.fingerprint(),
                charter,
                address: bound,
            },
            _advertisement,
        })
    }
}

impl Premises {
    /// Its addresses are looked up afresh, as a network may come up long after the daemon.
    pub(crate) fn invitation(&self, is_for_an_instructor: bool) -> Option<Invitation> {
        let (charter, mut invitation) = (self.charter.as_ref()?, Invitation::default());
        (invitation.addresses, invitation.pilot_code) =
            (own_addresses(self.address), charter.pilot_code.clone());
        invitation.instructor_code = is_for_an_instructor.then(|| charter.instructor_code.clone());
        Some(invitation)
    }
}

/// Takes one port number for both TCP and UDP.
async fn bind(address: SocketAddr, identity: &Identity) -> Result<(TcpListener, Listener), ServeError> {
    let bind = async || {
        let http = TcpListener::bind(address).await?;
        let link = Listener::bind(http.local_addr()?, identity)?;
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
