//! What the network tasks share.

use std::sync::Arc;

use tipstall_hal::Controls;
use tipstall_protocol::{AircraftState, Catalogue, Timing, Welcome};
use tipstall_store::Library;
use tokio::sync::{Mutex, watch};

use crate::books::Books;
use crate::clock::Published;
use crate::commands::Commands;
use crate::company::Company;
use crate::controller::Controller;
use crate::events::EventLog;
use crate::flightline::Leads;
use crate::lineup::Lineup;
use crate::listening::Premises;
use crate::stats::Stats;
use crate::visit::Visit;

pub(crate) struct Services {
    pub(crate) latest: watch::Receiver<Published>,
    pub(crate) commands: Arc<Commands>,
    /// This machine's controls, by seat.
    pub(crate) stations: Arc<[Controls]>,
    pub(crate) leads: Leads,
    pub(crate) controller: Option<Controller>,
    pub(crate) events: Arc<EventLog>,
    pub(crate) stats: Arc<Stats>,
    pub(crate) books: Arc<Books>,
    pub(crate) library: Library,
    pub(crate) premises: Premises,
    /// A daemon that was started on a scenario with no player has none.
    pub(crate) lineup: Option<Arc<Mutex<Lineup>>>,
    pub(crate) welcome: watch::Sender<Arc<Welcome>>,
    pub(crate) company: watch::Sender<Company>,
    pub(crate) catalogue: watch::Sender<Catalogue>,
    /// While it has joined another daemon.
    pub(crate) visiting: watch::Sender<Option<Arc<Visit>>>,
}

impl Services {
    /// Returns the first tick that shows the effect of that many orders, and its clock, unless the simulation
    /// has stopped.
    pub(crate) async fn until_carried_out(&self, orders: u64) -> Option<(u64, f64)> {
        let mut latest = self.latest.clone();
        let published = latest.wait_for(|published| published.commands_applied >= orders).await.ok()?;
        Some((published.frame.snapshot.tick, published.frame.clock_s))
    }

    pub(crate) fn state_of(&self, aircraft: usize) -> AircraftState {
        self.latest.borrow().frame.snapshot.aircraft.get(aircraft).cloned().unwrap_or_default()
    }

    /// That of the aircraft which the sticks of `seat` move.
    pub(crate) fn flown_from(&self, seat: usize) -> AircraftState {
        let seat = if self.visit().is_some() { seat } else { self.company.borrow().flown_seat(seat) };
        let aircraft = self.welcome.borrow().aircraft_of(seat);
        aircraft.map(|aircraft| self.state_of(aircraft)).unwrap_or_default()
    }

    pub(crate) fn visit(&self) -> Option<Arc<Visit>> {
        self.visiting.borrow().clone()
    }

    pub(crate) fn timing(&self) -> Timing {
        let mut timing = self.stats.report();
        timing.host_round_trip_s = self.visit().map_or(0.0, |visit| visit.round_trip().as_secs_f64());
        timing
    }
}
