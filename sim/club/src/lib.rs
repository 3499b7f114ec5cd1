//! Who may join a shared flight, and how they find it. It knows nothing of flying.

mod allowance;
mod charter;
mod discovery;
mod door;
mod known;
mod qr;
mod secrets;

pub use crate::allowance::Allowance;
pub use crate::charter::Charter;
pub use crate::discovery::{Advertisement, own_addresses, search};
pub use crate::door::{Denial, Door, Pass};
pub use crate::known::{Acquaintance, KnownClubs};
pub use crate::qr::{qr_svg, qr_text};

/// Each message names the cause and the remedy.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ClubError {
    /// A settings file cannot be opened.
    #[error(transparent)]
    Unreadable(#[from] tipstall_store::FindError),
    /// It has faults.
    #[error(transparent)]
    File(#[from] tipstall_store::Problems),
    /// It cannot be written.
    #[error("cannot save {0}: {1}. Check that the settings folder is yours, or set TIPSTALL_HOME")]
    Unwritable(String, std::io::Error),
    /// There is nothing to make a code from.
    #[error("the system gives no random numbers: {0}")]
    NoChance(String),
    /// The daemon at this address is not the one that was first met there.
    #[error(
        "the daemon at {0} is not the one that you first joined there, so no code has been sent. If the club's \
         machine has been set up again, join with --trust-anew, or its switch in the menu"
    )]
    Impostor(String),
    /// The network cannot be searched or told.
    #[error("mDNS is not working ({0}): join by address")]
    Discovery(String),
}

impl From<getrandom::Error> for ClubError {
    fn from(why: getrandom::Error) -> Self {
        Self::NoChance(why.to_string())
    }
}

/// Whether `name` will do for a pilot. The error gives the remedy.
pub fn check_name(name: &str) -> Result<(), &'static str> {
    let fits = name.chars().count() <= 40
        && name.contains(char::is_alphanumeric)
        && !name.contains(char::is_control);
    fits.then_some(())
        .ok_or("a pilot's name is one line of at most 40 characters, with a letter or a digit in it")
}

/// Whether two names would share a logbook, or be taken for each other.
pub fn is_same_name(one: &str, other: &str) -> bool {
    let letters =
        |name: &str| name.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect::<String>();
    letters(one) == letters(other)
}

/// What this machine calls itself, without any domain.
pub fn host_name() -> String {
    gethostname::gethostname().to_string_lossy().split('.').next().unwrap_or_default().to_owned()
}

/// A key that nobody else has.
pub fn new_key() -> Result<[u8; 32], ClubError> {
    let mut key = [0; 32];
    getrandom::fill(&mut key)?;
    Ok(key)
}
