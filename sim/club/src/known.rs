//! The clubs that this machine has joined: each one's certificate is pinned the first time.

use tipstall_protocol::Destination;
use tipstall_store::{Library, Revision};

use crate::secrets::{self, plain, to_hex};
use crate::{ClubError, new_key};

const NAME: &str = "known-clubs";
const FORMAT: u32 = 1;
const BLANK: &str =
    "# The clubs that have been joined, by their fingerprints. Keep this file private.\nformat = 1\n";

/// `settings/known-clubs.toml`.
pub struct KnownClubs(Library);

/// What is remembered of one daemon.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Acquaintance {
    /// That of its key.
    pub fingerprint: String,
    /// The last that worked there.
    pub code: Option<String>,
    /// This machine's secret there, by which a seat is regained.
    pub ticket: String,
    /// Each that it has been joined at, as typed.
    addresses: Vec<String>,
}

impl Acquaintance {
    /// One that has never been met.
    pub fn new(fingerprint: String) -> Result<Self, ClubError> {
        Ok(Self { fingerprint, code: None, ticket: to_hex(&new_key()?), addresses: Vec::new() })
    }
}

impl KnownClubs {
    /// Those of `library`'s user.
    pub fn of(library: &Library) -> Self {
        Self(library.clone())
    }

    /// What is known of the daemon that has answered for `destination` with `fingerprint`. A known one may move
    /// to a new address. At another's address it gets only its own code, and a stranger there is refused.
    pub fn recognise(&self, destination: &Destination, fingerprint: &str) -> Result<Acquaintance, ClubError> {
        let (same, others): (Vec<_>, Vec<_>) =
            self.read()?.into_iter().partition(|it| it.fingerprint == fingerprint);
        let is_anothers = others.iter().any(|other| other.addresses.contains(&destination.address));
        if is_anothers && !destination.trust_anew && (same.is_empty() || destination.code.is_some()) {
            return Err(ClubError::Impostor(destination.address.clone()));
        }
        same.into_iter().next().map_or_else(|| Acquaintance::new(fingerprint.to_owned()), Ok)
    }

    /// Once it has let this machine in.
    pub fn remember(&self, address: &str, club: &Acquaintance) -> Result<(), ClubError> {
        let (mut revision, table) =
            (Revision::with_sections(&["clubs"]), format!("clubs.{}", club.fingerprint));
        for known in self.read()?.iter().filter(|it| it.fingerprint != club.fingerprint).chain([club]) {
            let others = known.addresses.iter().map(String::as_str).filter(|it| *it != address);
            let at = others.chain((known == club).then_some(address)).collect::<Vec<_>>().join(" ");
            revision.text(
                &format!("clubs.{}.at", known.fingerprint),
                Some(at.as_str()).filter(|at| !at.is_empty()),
            );
        }
        revision.text(&format!("{table}.code"), club.code.as_deref().map(plain).as_deref());
        revision.text(&format!("{table}.ticket"), Some(&club.ticket));
        let revised = revision.apply(&secrets::open(&self.0, NAME, BLANK)?);
        revised.map_or(Ok(()), |revised| secrets::save(&self.0, NAME, revised.text()))
    }

    fn read(&self) -> Result<Vec<Acquaintance>, ClubError> {
        let all = secrets::open(&self.0, NAME, BLANK)?.read(FORMAT, |top| {
            let Some(mut clubs) = top.table("clubs").or(None) else { return Some(Vec::new()) };
            let fingerprints = clubs.keys();
            let read = |fingerprint: String| {
                let mut table = clubs.table(&fingerprint).required()?;
                let addresses =
                    table.text("at").or(String::new()).split_whitespace().map(str::to_owned).collect();
                let (code, ticket) = (table.text("code").optional(), table.text("ticket").required());
                Some(Acquaintance { fingerprint, code, ticket, addresses })
            };
            fingerprints.into_iter().map(read).collect()
        });
        Ok(all?)
    }
}

#[cfg(test)]
mod tests {
    use tipstall_store::Kind;

    use super::*;

    #[test]
    fn a_club_may_move_but_a_stranger_at_its_address_is_refused_and_is_never_given_its_code() {
        let home = tempfile::tempdir().unwrap();
        let known = KnownClubs::of(&Library::at(home.path()));
        let met = |address: &str, fingerprint, code: Option<&str>, trust_anew| {
            let mut to = Destination::default();
            (to.address, to.code, to.trust_anew) = (address.to_owned(), code.map(str::to_owned), trust_anew);
            known.recognise(&to, fingerprint).ok()
        };
        let mut club = met("here", "aa11", None, false).unwrap();
        club.code = Some("123456".to_owned());
        known.remember("here", &club).unwrap();

        let moved = met("there", "aa11", None, false).unwrap();
        assert_eq!((&moved.code, &moved.ticket), (&club.code, &club.ticket));
        assert_eq!(met("here", "bb22", None, false), None);
        let stranger = met("here", "bb22", None, true).unwrap();
        assert!(stranger.code.is_none() && stranger.ticket != club.ticket);

        known.remember("here", &stranger).unwrap();
        assert_eq!(met("here", "aa11", Some("the stranger's"), false), None);
        assert_eq!(met("here", "aa11", None, false).unwrap().code, club.code);
    }

    #[test]
    fn a_file_of_the_first_format_opens() {
        let home = tempfile::tempdir().unwrap();
        let text = "format = 1\n[clubs]\naa11 = { at = 'club.local:7470 10.0.0.1:7470', code = '123456', ticket = 'f0' }";
        Library::at(home.path()).save(Kind::Settings, NAME, text).unwrap();
        let [club] = &KnownClubs::of(&Library::at(home.path())).read().unwrap()[..] else {
            panic!("not one")
        };
        assert_eq!(
            (club.addresses.len(), club.code.as_deref(), club.ticket.as_str()),
            (2, Some("123456"), "f0")
        );
    }
}
