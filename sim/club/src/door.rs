//! Who is let in from the network, and how often each may knock. Time is passed in, so it can be tested.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use subtle::ConstantTimeEq;
use tipstall_protocol::Role;

use crate::secrets::plain;
use crate::{Allowance, Charter};

/// Open connections of every kind. One address may be a whole room behind a router.
const MOST_FROM_ONE: usize = 32;
const MOST_IN_ALL: usize = 256;
/// Addresses that have knocked lately.
const MOST_REMEMBERED: usize = 4096;
/// How many at once, and then how many a second. At five a minute, six digits last ten weeks on average.
const WRONG_CODES: (f64, f64) = (5.0, 5.0 / 60.0);
/// Of all addresses together, so that having many is no great help.
const WRONG_CODES_IN_ALL: (f64, f64) = (40.0, 20.0 / 60.0);
const CONNECTIONS: (f64, f64) = (60.0, 10.0);
/// Of small aircraft. Each is built, and its file is sent to everyone.
const AIRCRAFT: (f64, f64) = (20.0, 0.5);
const SMALL_AIRCRAFT_BYTES: f64 = 16_384.0;
const REQUESTS: (f64, f64) = (100.0, 50.0);

/// Why someone is not let in. Each message names the remedy.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Denial {
    /// They have given none.
    #[error("a code is needed: ask the instructor, or run `tipstall codes` on the club's machine")]
    NoCode,
    /// It is neither of the two.
    #[error("that code is wrong: ask the instructor, or run `tipstall codes` on the club's machine")]
    WrongCode,
    /// No code is looked at for this many seconds.
    #[error("there have been too many wrong codes: try again in {0} s")]
    Wait(u64),
    /// They may bring another aircraft in this many seconds.
    #[error("you have joined or changed aircraft too often: try again in {0} s")]
    Restless(u64),
    /// They have made too many requests.
    #[error("too many requests: make at most {} a second", REQUESTS.1)]
    Flood,
}

/// This machine's own programs are let in with no code and no limit.
pub struct Door {
    /// None if the daemon is not shared.
    codes: Option<[(String, Role); 2]>,
    state: Mutex<State>,
}

struct State {
    callers: BTreeMap<IpAddr, Caller>,
    wrong_codes: Allowance,
}

struct Caller {
    /// Shared with each [`Pass`].
    open: Arc<()>,
    has_been_right: bool,
    wrong_codes: Allowance,
    connections: Allowance,
    requests: Allowance,
    aircraft: Allowance,
}

/// A connection counts against the limits until this is dropped.
pub struct Pass {
    _token: Arc<()>,
}

impl Door {
    /// With no `charter`, no other machine is let in.
    pub fn new(charter: Option<&Charter>, now: Instant) -> Self {
        let codes = charter
            .map(|it| [(plain(&it.pilot_code), Role::Pilot), (plain(&it.instructor_code), Role::Instructor)]);
        let wrong_codes = allowance(WRONG_CODES_IN_ALL, now);
        Self { codes, state: Mutex::new(State { callers: BTreeMap::new(), wrong_codes }) }
    }

    /// None if a new connection from `address` is to be dropped.
    pub fn open_for(&self, address: IpAddr, now: Instant) -> Option<Pass> {
        if address.is_loopback() {
            return Some(Pass { _token: Arc::default() });
        }
        let mut state = self.codes.as_ref().map(|_| self.lock())?;
        let in_all: usize = state.callers.values().map(Caller::open).sum();
        let caller = state.caller(address, now)?;
        let has_room = in_all < MOST_IN_ALL && caller.open() < MOST_FROM_ONE;
        (has_room && caller.connections.take(now)).then(|| Pass { _token: caller.open.clone() })
    }

    /// Counts one HTTP request.
    pub fn count_request(&self, address: IpAddr, now: Instant) -> Result<(), Denial> {
        let is_allowed =
            address.is_loopback() || self.lock().caller(address, now).is_some_and(|it| it.requests.take(now));
        is_allowed.then_some(()).ok_or(Denial::Flood)
    }

    /// Counts an aircraft whose file has this many `bytes`. Returns how long it must first wait, unless that is
    /// over `patience`.
    pub fn count_aircraft(
        &self,
        address: IpAddr,
        bytes: usize,
        patience: Duration,
        now: Instant,
    ) -> Result<Duration, Denial> {
        if address.is_loopback() {
            return Ok(Duration::ZERO);
        }
        let mut state = self.lock();
        let aircraft = &mut state.caller(address, now).ok_or(Denial::Flood)?.aircraft;
        let wait = aircraft.wait(now);
        if wait > patience {
            return Err(Denial::Restless(wait.as_secs_f64().ceil() as u64));
        }
        aircraft.spend((bytes as f64 / SMALL_AIRCRAFT_BYTES).max(1.0), now);
        Ok(wait)
    }

    /// What whoever gives `code` may do. A program on this machine that gives one is held to it.
    pub fn role_of(&self, address: IpAddr, code: Option<&str>, now: Instant) -> Result<Role, Denial> {
        let (Some(code), Some(codes)) = (code.map(plain).filter(|code| !code.is_empty()), &self.codes) else {
            return if address.is_loopback() { Ok(Role::Instructor) } else { Err(Denial::NoCode) };
        };
        let mut state = self.lock();
        let of_all = state.wrong_codes.wait(now);
        let caller = state.caller(address, now).ok_or(Denial::Flood)?;
        // Someone else's guessing does not shut out those who are flying.
        let wait =
            caller.wrong_codes.wait(now).max(if caller.has_been_right { Default::default() } else { of_all });
        if !wait.is_zero() {
            return Err(Denial::Wait(wait.as_secs_f64().ceil() as u64));
        }
        let role = codes
            .iter()
            .find(|(right, _)| right.as_bytes().ct_eq(code.as_bytes()).into())
            .map(|(_, role)| *role);
        caller.has_been_right |= role.is_some();
        if role.is_none() {
            caller.wrong_codes.spend(1.0, now);
            state.wrong_codes.take(now);
        }
        role.ok_or(Denial::WrongCode)
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    /// None if there are too many to keep count of.
    fn caller(&mut self, address: IpAddr, now: Instant) -> Option<&mut Caller> {
        if self.callers.len() >= MOST_REMEMBERED && !self.callers.contains_key(&address) {
            self.callers.retain(|_, caller| caller.open() > 0 || !caller.wrong_codes.is_full(now));
            (self.callers.len() < MOST_REMEMBERED).then_some(())?;
        }
        Some(self.callers.entry(address).or_insert_with(|| Caller {
            open: Arc::default(),
            has_been_right: false,
            wrong_codes: allowance(WRONG_CODES, now),
            connections: allowance(CONNECTIONS, now),
            requests: allowance(REQUESTS, now),
            aircraft: allowance(AIRCRAFT, now),
        }))
    }
}

impl Caller {
    fn open(&self) -> usize {
        Arc::strong_count(&self.open) - 1
    }
}

fn allowance((burst, per_s): (f64, f64), now: Instant) -> Allowance {
    Allowance::new(burst, per_s, now)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn door(now: Instant) -> Door {
        let (pilot_code, instructor_code) = ("123456".to_owned(), "87654321".to_owned());
        Door::new(Some(&Charter { name: String::new(), pilot_code, instructor_code, key: [0; 32] }), now)
    }

    fn laptop(number: u8) -> IpAddr {
        [10, 0, 0, number].into()
    }

    #[test]
    fn each_code_gives_its_role_however_it_is_spaced_and_only_this_machine_needs_none() {
        let now = Instant::now();
        let role = |address, code| door(now).role_of(address, code, now);
        assert_eq!(role(laptop(1), Some("123 456")), Ok(Role::Pilot));
        assert_eq!(role(laptop(1), Some("8765-4321")), Ok(Role::Instructor));
        assert_eq!(
            [None, Some(" ")].map(|code| role(laptop(1), code)),
            [Err(Denial::NoCode), Err(Denial::NoCode)]
        );
        assert_eq!(role([127, 0, 0, 1].into(), None), Ok(Role::Instructor));
        assert!(Door::new(None, now).open_for(laptop(1), now).is_none());
    }

    #[test]
    fn after_five_wrong_codes_even_the_right_one_waits_twelve_seconds_and_others_do_not() {
        let now = Instant::now();
        let door = door(now);
        (0..5).for_each(|_| assert_eq!(door.role_of(laptop(1), Some("000000"), now), Err(Denial::WrongCode)));
        assert_eq!(door.role_of(laptop(1), Some("123456"), now), Err(Denial::Wait(12)));
        assert_eq!(door.role_of(laptop(2), Some("123456"), now), Ok(Role::Pilot));
        assert_eq!(door.role_of(laptop(1), Some("123456"), now + Duration::from_secs(13)), Ok(Role::Pilot));
    }

    #[test]
    fn guessing_from_many_addresses_is_limited_too_and_does_not_shut_out_those_who_are_in() {
        let now = Instant::now();
        let door = door(now);
        door.role_of(laptop(1), Some("123456"), now).unwrap();
        let looked_at =
            (2..200).filter(|it| door.role_of(laptop(*it), Some("0"), now) == Err(Denial::WrongCode));
        assert_eq!(looked_at.count(), 40);
        assert_eq!(door.role_of(laptop(1), Some("123456"), now), Ok(Role::Pilot));
    }

    #[test]
    fn large_aircraft_use_up_the_allowance_sooner() {
        let now = Instant::now();
        let door = door(now);
        let brought = |number, bytes| {
            (0..100)
                .filter(|_| door.count_aircraft(laptop(number), bytes, Duration::ZERO, now).is_ok())
                .count()
        };
        assert_eq!([brought(1, 5000), brought(2, 256 * 1024)], [20, 2]);
    }

    #[test]
    fn one_address_cannot_take_every_connection_or_ask_without_end() {
        let now = Instant::now();
        let door = door(now);
        let mut passes: Vec<Pass> = (0..100).filter_map(|_| door.open_for(laptop(1), now)).collect();
        assert!(passes.len() == 32 && door.open_for(laptop(2), now).is_some());
        passes.pop();
        assert!(door.open_for(laptop(1), now).is_some());
        assert_eq!((0..1000).filter(|_| door.count_request(laptop(1), now).is_ok()).count(), 100);
    }
}
