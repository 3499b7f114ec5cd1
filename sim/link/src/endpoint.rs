//! Listening and connecting.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use quinn::crypto::rustls::{HandshakeData, QuicClientConfig, QuicServerConfig};
use quinn::{
    ClientConfig, ConnectionError, Endpoint, ServerConfig, TransportConfig, TransportErrorCode, VarInt,
};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{CryptoProvider, ring};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{DigitallySignedStruct, SignatureScheme};

use crate::identity::SERVER_NAME;
use crate::{Identity, LinkError, Peer, socket};

/// Updates do not describe themselves, so both ends must be the same release.
const AS_VIEWER: &str = concat!("tipstall/", env!("CARGO_PKG_VERSION"));
const AS_GUEST: &str = concat!("tipstall-guest/", env!("CARGO_PKG_VERSION"));
/// The TLS alert that refuses another (RFC 7301).
const NO_APPLICATION_PROTOCOL: u8 = 120;
const IDLE_TIMEOUT_MS: u32 = 2000;
const KEEP_ALIVE: Duration = Duration::from_millis(400);
/// A few dozen frames. Past this the oldest are dropped.
const DATAGRAM_BUFFER_BYTES: usize = 128 * 1024;
/// All that a peer can make this end hold of messages that have not been read.
const WINDOW_BYTES: u32 = 1 << 20;
/// Each holds a packet or two, until it is looked at.
const MOST_KNOCKING: usize = 256;

/// The daemon's end.
pub struct Listener(Endpoint);

/// A client that has asked to connect.
pub struct Incoming(quinn::Incoming);

/// What a client has connected as.
#[non_exhaustive]
pub enum Client {
    /// By [`connect`].
    Viewer(Peer),
    /// By [`visit`].
    Guest(Peer),
}

impl Listener {
    /// Listens on a UDP port. It needs a Tokio runtime.
    pub fn bind(address: SocketAddr, identity: &Identity) -> io::Result<Self> {
        let (certificate, key) = identity.certified().map_err(io::Error::other)?;
        let mut tls = rustls::ServerConfig::builder_with_provider(provider())
            .with_safe_default_protocol_versions()
            .and_then(|builder| builder.with_no_client_auth().with_single_cert(vec![certificate], key))
            .map_err(io::Error::other)?;
        tls.alpn_protocols = vec![AS_VIEWER.into(), AS_GUEST.into()];
        let mut config =
            ServerConfig::with_crypto(Arc::new(QuicServerConfig::try_from(tls).map_err(io::Error::other)?));
        // Limits go by address, so a client keeps the one that it came from.
        config.transport_config(transport()).max_incoming(MOST_KNOCKING).migration(false);
        socket::endpoint(address, Some(config)).map(Self)
    }

    /// The next client to knock that has shown its address to be its own. Dropping it turns it away.
    pub async fn accept(&self) -> Option<Incoming> {
        loop {
            let incoming = self.0.accept().await?;
            if incoming.remote_address_validated() {
                return Some(Incoming(incoming));
            }
            incoming.retry().ok();
        }
    }

    /// Tells every client that the daemon is going, and waits until that has been sent.
    pub async fn close(&self) {
        self.0.close(VarInt::default(), b"the daemon has stopped");
        self.0.wait_idle().await;
    }
}

impl Incoming {
    /// Where it comes from.
    pub fn address(&self) -> IpAddr {
        self.0.remote_address().ip().to_canonical()
    }

    /// Completes the handshake.
    pub async fn establish(self) -> Result<Client, LinkError> {
        let connection = self.0.await?;
        let agreed = connection.handshake_data().and_then(|data| data.downcast::<HandshakeData>().ok());
        let is_guest = agreed.and_then(|agreed| agreed.protocol).is_some_and(|it| it == AS_GUEST.as_bytes());
        let peer = Peer::to_a_client(connection);
        Ok(if is_guest { Client::Guest(peer) } else { Client::Viewer(peer) })
    }
}

/// Connects as a viewer, to a daemon on this machine. Any other address is refused, because nothing proves
/// who answers.
pub async fn connect(address: SocketAddr) -> Result<Peer, LinkError> {
    if !address.ip().is_loopback() {
        return Err(LinkError::from_any(format!("{address} is not on this machine")));
    }
    connect_as(AS_VIEWER, address).await
}

/// Connects as a guest, to a daemon anywhere. Check [`Peer::fingerprint`] before sending it a secret.
pub async fn visit(address: SocketAddr) -> Result<Peer, LinkError> {
    connect_as(AS_GUEST, address).await
}

async fn connect_as(protocol: &str, address: SocketAddr) -> Result<Peer, LinkError> {
    let provider = provider();
    let mut tls = rustls::ClientConfig::builder_with_provider(provider.clone())
        .with_safe_default_protocol_versions()
        .map_err(LinkError::from_any)?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(AnyCertificate(provider)))
        .with_no_client_auth();
    tls.alpn_protocols = vec![protocol.into()];
    let mut config =
        ClientConfig::new(Arc::new(QuicClientConfig::try_from(tls).map_err(LinkError::from_any)?));
    config.transport_config(transport());

    let own = match address.ip() {
        ip if ip.is_loopback() => ip,
        IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
        IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
    };
    let endpoint = socket::endpoint(SocketAddr::new(own, 0), None).map_err(LinkError::from_any)?;
    let connecting = endpoint.connect_with(config, address, SERVER_NAME).map_err(LinkError::from_any)?;
    connecting.await.map(Peer::to_a_daemon).map_err(|error| match error {
        ConnectionError::TimedOut => LinkError::from_any("nothing answers"),
        ConnectionError::ConnectionClosed(close)
            if close.error_code == TransportErrorCode::crypto(NO_APPLICATION_PROTOCOL) =>
        {
            LinkError::mismatch(close)
        }
        error => LinkError::from_any(format!("it has all the clients that it can take just now ({error})")),
    })
}

#[expect(deprecated, reason = "it lacks post-quantum key exchange, which a flying field does not need")]
fn provider() -> Arc<CryptoProvider> {
    Arc::new(ring::default_provider())
}

fn transport() -> Arc<TransportConfig> {
    let mut transport = TransportConfig::default();
    transport
        .max_idle_timeout(Some(VarInt::from_u32(IDLE_TIMEOUT_MS).into()))
        .keep_alive_interval(Some(KEEP_ALIVE))
        .initial_rtt(Duration::from_millis(20))
        .max_concurrent_bidi_streams(VarInt::default())
        .max_concurrent_uni_streams(VarInt::from_u32(8))
        .receive_window(WINDOW_BYTES.into())
        .datagram_send_buffer_size(DATAGRAM_BUFFER_BYTES)
        .datagram_receive_buffer_size(Some(DATAGRAM_BUFFER_BYTES));
    Arc::new(transport)
}

/// Accepts whatever certificate the daemon made for itself, so long as it holds the key.
#[derive(Debug)]
struct AnyCertificate(Arc<CryptoProvider>);

impl ServerCertVerifier for AnyCertificate {
    fn verify_server_cert(
        &self,
        _: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        _: &[u8],
        _: &CertificateDer<'_>,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        Err(rustls::PeerIncompatible::Tls13RequiredForQuic.into())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        rustls::crypto::verify_tls13_signature(
            message,
            certificate,
            signature,
            &self.0.signature_verification_algorithms,
        )
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.0.signature_verification_algorithms.supported_schemes()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_guest_sees_the_fingerprint_of_the_daemons_key_and_hears_why_it_is_turned_away() {
        let identity = Identity::from([7; 32]);
        let listener = Listener::bind(([127, 0, 0, 1], 0).into(), &identity).unwrap();
        let (guest, client) = tokio::join!(visit(listener.0.local_addr().unwrap()), async {
            listener.accept().await.unwrap().establish().await
        });
        let (guest, Ok(Client::Guest(host))) = (guest.unwrap(), client) else { panic!("not a guest") };
        assert_eq!(guest.fingerprint(), identity.fingerprint());
        assert_ne!(guest.fingerprint(), Identity::from([8; 32]).fingerprint());

        host.part("wrong code");
        let why = guest.receive::<u32>().await.unwrap_err();
        assert!(why.is_parting() && why.to_string() == "wrong code");
    }

    #[tokio::test]
    async fn another_release_is_told_apart_from_other_failures() {
        let listener = Listener::bind(([127, 0, 0, 1], 0).into(), &Identity::from([7; 32])).unwrap();
        let (viewer, _) = tokio::join!(connect_as("tipstall/99", listener.0.local_addr().unwrap()), async {
            listener.accept().await.unwrap().establish().await
        });
        assert!(viewer.err().unwrap().is_mismatch());
    }
}
