//! One end of an open connection.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use bytes::Bytes;
use quinn::Connection;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::LinkError;
use crate::fragments::{Assembler, split};

/// Room for a field and several aircraft at their own size limits.
const LONGEST_MESSAGE_BYTES: usize = 8 * 1024 * 1024;

/// The other end of the link. Dropping this closes it.
pub struct Peer {
    connection: Connection,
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
}

/// The updates that a peer sends.
pub struct Updates<'a> {
    connection: &'a Connection,
    assembler: Assembler,
}

impl Peer {
    pub(crate) fn new(connection: Connection) -> Self {
        Self { connection }
    }

    /// Sends a message that must arrive.
    pub async fn send<T: Serialize>(&self, message: &T) -> Result<(), LinkError> {
        let bytes = serde_json::to_vec(message).map_err(LinkError::from_any)?;
        let mut stream = self.connection.open_uni().await.map_err(LinkError::from_any)?;
        stream.write_all(&bytes).await.map_err(LinkError::from_any)?;
        stream.finish().map_err(LinkError::from_any)
    }

    /// The next message. If this is cancelled, a message may be lost.
    pub async fn receive<T: DeserializeOwned>(&self) -> Result<T, LinkError> {
        let mut stream = self.connection.accept_uni().await.map_err(LinkError::from_any)?;
        let bytes = stream.read_to_end(LONGEST_MESSAGE_BYTES).await.map_err(LinkError::from_any)?;
        serde_json::from_slice(&bytes).map_err(LinkError::mismatch)
    }

    /// Sends an update that the next will replace. It never waits.
    pub fn update<T: Serialize>(&self, update: &T) -> Result<(), LinkError> {
        self.forward(&Update::new(update)?)
    }

    /// The same for one that is made already.
    pub fn forward(&self, Update(datagrams): &Update) -> Result<(), LinkError> {
        let send = |datagram: &Bytes| self.connection.send_datagram(datagram.clone());
        datagrams.iter().try_for_each(send).map_err(LinkError::from_any)
    }

    /// How long a packet has lately taken to get there and back.
    pub fn round_trip(&self) -> Duration {
        self.connection.rtt()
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
            let datagram = self.connection.read_datagram().await.map_err(LinkError::from_any)?;
            if let Some(bytes) = self.assembler.take(&datagram) {
                return postcard::from_bytes(&bytes).map_err(LinkError::mismatch);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::net::{Ipv4Addr, SocketAddr, UdpSocket};

    use crate::{Listener, connect};

    #[tokio::test]
    async fn messages_arrive_in_order_and_a_long_update_arrives_whole() {
        let address: SocketAddr = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap().local_addr().unwrap();
        let listener = Listener::bind(address).unwrap();
        let (viewer, daemon) =
            tokio::join!(connect(address), async { listener.accept().await.unwrap().establish().await });
        let (viewer, daemon) = (viewer.unwrap(), daemon.unwrap());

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
