//! Both ends of the QUIC link between a daemon and its viewers or guests.
//!
//! Two kinds of traffic go each way. *Messages* are JSON, one to a stream, and arrive once and in
//! order. *Updates* are postcard in datagrams: one that is late or lost is simply skipped, so a
//! slow reader never holds up the writer.

mod endpoint;
mod fragments;
mod identity;
mod peer;
mod socket;

use quinn::ConnectionError;

pub use crate::endpoint::{Client, Incoming, Listener, connect, visit};
pub use crate::identity::Identity;
pub use crate::peer::{Peer, Update, Updates};

/// Why the link failed.
#[derive(Debug, thiserror::Error)]
#[error("{why}")]
pub struct LinkError {
    why: String,
    kind: Kind,
}

#[derive(Debug, PartialEq, Eq)]
enum Kind {
    Lost,
    Mismatch,
    Breach,
    Parting,
}

impl LinkError {
    /// Whether the other end is there, but is another release.
    pub fn is_mismatch(&self) -> bool {
        self.kind == Kind::Mismatch
    }

    /// Whether it has sent what cannot be read, or has passed a limit of size or time.
    pub fn is_its_fault(&self) -> bool {
        matches!(self.kind, Kind::Mismatch | Kind::Breach)
    }

    /// Whether it has ended the link on purpose, by [`Peer::part`]. This then displays its reason.
    pub fn is_parting(&self) -> bool {
        self.kind == Kind::Parting
    }

    fn from_any(error: impl std::fmt::Display) -> Self {
        Self { why: error.to_string(), kind: Kind::Lost }
    }

    fn breach(why: impl std::fmt::Display) -> Self {
        Self { why: why.to_string(), kind: Kind::Breach }
    }

    fn mismatch(error: impl std::fmt::Display) -> Self {
        Self { why: format!("it is another release of Tipstall ({error})"), kind: Kind::Mismatch }
    }
}

impl From<ConnectionError> for LinkError {
    fn from(error: ConnectionError) -> Self {
        match error {
            ConnectionError::ApplicationClosed(close) if close.error_code == peer::PARTING => {
                Self { why: String::from_utf8_lossy(&close.reason).into_owned(), kind: Kind::Parting }
            }
            error => Self::from_any(error),
        }
    }
}
