//! One end of an open connection.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use bytes::Bytes;
use quinn::{Connection, ReadToEndError, VarInt};
use rustls::pki_types::CertificateDer;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::time::timeout;

use crate::LinkError;
use crate::fragments::{Assembler, split};
use crate::identity::fingerprint_of;

/// Room for a field and thirty aircraft, each at a file's size limit and written as JSON.
const LONGEST_FROM_A_DAEMON: usize = 16 << 20;
/// Room for one.
const LONGEST_FROM_A_CLIENT: usize = 640 << 10;
/// For one message to be written, or read once it has begun.
const PATIENCE: Duration = Duration::from_secs(15);
pub(crate) const PARTING: VarInt = VarInt::from_u32(1);

/// The other end of the link. Dropping this closes it.
pub struct Peer {
    connection: Connection,
    longest_message_bytes: usize,
}

/// An update that is ready to go to any number of peers. One that is made later is newer.
#[derive(Clone, Default)]
pub struct Update(Vec<Bytes>);

impl Update {
    /// Fails if it takes over 255 datagrams.
    pub fn new<T: Serialize>(update: &T) -> Result<Self, LinkError> {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let bytes = postcard::to_stdvec(update).map_err(LinkError::from_any)?;
        let datagrams = split(MADE.fetch_add(1, Ordering::Relaxed), &bytes)
            .ok_or_else(|| LinkError::from_any(format!("an update of {} bytes is too long", bytes.len())))?;
        Ok(Self(datagrams.into_iter().map(Bytes::from).collect()))
    }

    /// What it takes on the wire, with each datagram's IP, UDP and QUIC headers.
    pub fn bytes(&self) -> usize {
        const HEADERS: usize = 60;
        self.0.iter().map(|datagram| datagram.len() + HEADERS).sum()
    }
}

/// The updates that a peer sends.
pub struct Updates<'a> {
    connection: &'a Connection,
    assembler: Assembler,
}

impl Peer {
    pub(crate) fn to_a_daemon(connection: Connection) -> Self {
        Self { connection, longest_message_bytes: LONGEST_FROM_A_DAEMON }
    }

    pub(crate) fn to_a_client(connection: Connection) -> Self {
        Self { connection, longest_message_bytes: LONGEST_FROM_A_CLIENT }
    }

    /// That of the key which a daemon has proved that it holds.
    pub fn fingerprint(&self) -> Option<String> {
        fingerprint_of(self.connection.peer_identity()?.downcast::<Vec<CertificateDer<'_>>>().ok()?.first()?)
    }

    /// Sends a message that must arrive. It fails if the other end has long stopped reading them.
    pub async fn send<T: Serialize>(&self, message: &T) -> Result<(), LinkError> {
        let bytes = serde_json::to_vec(message).map_err(LinkError::from_any)?;
        let write = async {
            let mut stream = self.connection.open_uni().await?;
            stream.write_all(&bytes).await.map_err(|why| self.failure(why))?;
            stream.finish().map_err(|why| self.failure(why))
        };
        timeout(PATIENCE, write).await.map_err(|_| LinkError::breach("messages are not being read"))?
    }

    /// The next message. If this is cancelled, a message may be lost.
    pub async fn receive<T: DeserializeOwned>(&self) -> Result<T, LinkError> {
        let (mut stream, most) = (self.connection.accept_uni().await?, self.longest_message_bytes);
        let read = timeout(PATIENCE, stream.read_to_end(most)).await;
        let bytes =
            read.map_err(|_| LinkError::breach("a message was left unfinished"))?.map_err(
                |why| match why {
                    ReadToEndError::TooLong => {
                        LinkError::breach(format!("a message was over {} KiB", most >> 10))
                    }
                    why => self.failure(why),
                },
            )?;
        serde_json::from_slice(&bytes).map_err(LinkError::mismatch)
    }

    /// Ends the link for good, and tells the other end why in a line or two.
    pub fn part(&self, why: &str) {
        // It must fit one packet.
        self.connection.close(PARTING, &why.as_bytes()[..why.floor_char_boundary(900)]);
    }

    /// If the whole link has ended, that is the news.
    fn failure(&self, why: impl std::fmt::Display) -> LinkError {
        self.connection.close_reason().map_or_else(|| LinkError::from_any(why), LinkError::from)
    }

    /// Sends an update that the next will replace. It never waits.
    pub fn update<T: Serialize>(&self, update: &T) -> Result<(), LinkError> {
        self.forward(&Update::new(update)?)
    }

    /// The same for one that is made already.
    pub fn forward(&self, Update(datagrams): &Update) -> Result<(), LinkError> {
        let send = |datagram: &Bytes| self.connection.send_datagram(datagram.clone());
        datagrams.iter().try_for_each(send).map_err(|why| self.failure(why))
    }

    /// How long a packet has lately taken to get there and back.
    pub fn round_trip(&self) -> Duration {
        self.connection.rtt()
    }

    /// How many packets have come, whatever was in them.
    pub fn packets_received(&self) -> u64 {
        self.connection.stats().udp_rx.datagrams
    }

    /// Starts reading updates. Keep one reader, or each will get only pieces.
    pub fn updates(&self) -> Updates<'_> {
        Updates { connection: &self.connection, assembler: Assembler::default() }
    }
}

impl Updates<'_> {
    /// The next whole update, which is always newer than the last.
    pub async fn next<T: DeserializeOwned>(&mut self) -> Result<T, LinkError> {
        loop {
            let datagram = self.connection.read_datagram().await?;
            if let Some(bytes) = self.assembler.take(&datagram) {
                return postcard::from_bytes(&bytes).map_err(LinkError::mismatch);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::net::{Ipv4Addr, SocketAddr, UdpSocket};

    use crate::{Client, Identity, Listener, connect};

    #[tokio::test]
    async fn messages_arrive_in_order_and_a_long_update_arrives_whole() {
        let address: SocketAddr = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap().local_addr().unwrap();
        let listener = Listener::bind(address, &Identity::from([7; 32])).unwrap();
        let (viewer, daemon) =
            tokio::join!(connect(address), async { listener.accept().await.unwrap().establish().await });
        let (Ok(viewer), Ok(Client::Viewer(daemon))) = (viewer, daemon) else { panic!("no viewer") };

        let sending = async {
            for number in 0..50 {
                viewer.send(&number).await.unwrap();
            }
        };
        let receiving = async {
            for number in 0..50 {
                assert_eq!(daemon.receive::<u32>().await.unwrap(), number);
            }
        };
        tokio::join!(sending, receiving);

        let long: Vec<f64> = (0..1000).map(f64::from).collect();
        daemon.update(&long).unwrap();
        assert_eq!(viewer.updates().next::<Vec<f64>>().await.unwrap(), long);
        drop(daemon);
        assert!(viewer.receive::<u32>().await.is_err());
    }
}
