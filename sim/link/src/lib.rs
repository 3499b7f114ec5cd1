//! Both ends of the QUIC link between a daemon and its viewers.
//!
//! Two kinds of traffic go each way. *Messages* are JSON, one to a stream, and arrive once and in
//! order. *Updates* are postcard in datagrams: one that is late or lost is simply skipped, so a
//! slow reader never holds up the writer.

mod endpoint;
mod fragments;
mod peer;

pub use endpoint::{Incoming, Listener, connect};
pub use peer::{Peer, Update, Updates};

/// Why the link failed.
#[derive(Debug, thiserror::Error)]
#[error("{why}")]
pub struct LinkError {
    why: String,
    is_mismatch: bool,
}

impl LinkError {
    /// Whether the other end is there, but is another release.
    pub fn is_mismatch(&self) -> bool {
        self.is_mismatch
    }

    fn from_any(error: impl std::fmt::Display) -> Self {
        Self { why: error.to_string(), is_mismatch: false }
    }

    fn mismatch(error: impl std::fmt::Display) -> Self {
        Self { why: format!("it is another release of Tipstall ({error})"), is_mismatch: true }
    }
}
