//! Flying on another daemon. This one then only relays: its controls one way, and that one's flight the other.

mod host;
mod relay;
mod talk;

use std::sync::Arc;
use std::time::Duration;

use tipstall_airframe::Airframe;
use tipstall_protocol::{Command, Destination, NamedText, ToHost};
use tipstall_store::Kind;
use tokio::sync::{mpsc, oneshot, watch};
use tokio::task::spawn_blocking;
use tokio::time::timeout;

use self::host::Host;
pub(crate) use self::relay::Relay;
use self::talk::Talk;
use crate::Services;
use crate::books::Subject;
use crate::commands::CommandError;
use crate::lineup::{Lineup, LineupError};

/// For a frame. In that time the link is lost, if none has come.
const FRAME_PATIENCE: Duration = Duration::from_secs(2);

/// With where its answer goes: the clock of the first frame to show it, or why it was refused.
type Request = (ToHost, oneshot::Sender<Result<f64, String>>);

/// The rest of the daemon's hold on the task that talks to the host.
pub(crate) struct Visit {
    requests: mpsc::Sender<Request>,
    is_leaving: watch::Sender<bool>,
    round_trip: watch::Receiver<Duration>,
    /// Once the task has ended, with the host's reason if it gave one.
    end: watch::Receiver<Option<Option<String>>>,
}

impl Visit {
    pub(crate) fn round_trip(&self) -> Duration {
        *self.round_trip.borrow()
    }

    /// Has the host carry out `command`. An aircraft of this machine's is sent along.
    pub(crate) async fn forward(
        &self,
        services: &Services,
        seat: Option<usize>,
        command: Command,
    ) -> Result<(), CommandError> {
        let library = services.library.clone();
        let message = match command {
            Command::SetAircraft { name }
                if seat.is_none() && library.names(Kind::Aircraft).contains(&name.to_lowercase()) =>
            {
                let read = move || {
                    let text = Airframe::read(&library.find(Kind::Aircraft, &name)?)?.text;
                    Ok(NamedText { name: name.to_lowercase(), text })
                };
                ToHost::Bring(spawn_blocking(read).await?.map_err(LineupError::File)?)
            }
            command => ToHost::Command(command, seat),
        };
        let (answer, answered) = oneshot::channel();
        self.requests.send((message, answer)).await.ok();
        let lost = || "the link to the club is down: wait for it to come back".to_owned();
        let clock_s = answered.await.unwrap_or_else(|_| Err(lost())).map_err(CommandError::NotNow)?;
        timeout(FRAME_PATIENCE, services.latest.clone().wait_for(|it| it.frame.clock_s >= clock_s))
            .await
            .ok();
        Ok(())
    }

    async fn ended(&self) -> Option<String> {
        self.end.clone().wait_for(Option::is_some).await.ok()?.clone()?
    }
}

impl Services {
    pub(crate) async fn join(self: &Arc<Self>, destination: Destination) -> Result<(), CommandError> {
        let refusal = |why: &str| CommandError::NotNow(why.to_owned());
        self.leave().await?;
        let mut lineup = self.lineup.as_ref().ok_or(CommandError::NoPilot)?.lock().await;
        if self.premises.charter.is_some()
            || self.stations.len() > 1
            || self.company.borrow().club.is_shared()
        {
            return Err(refusal(
                "others fly on this daemon, so it cannot join another: start one without --lan or --seat",
            ));
        }
        self.until_carried_out(self.commands.sent()).await;
        lineup.note(&self.latest.borrow().frame);
        let mut host = Host::new(destination, &lineup, self);
        let (peer, welcome) = host.call().await.map_err(|why| refusal(&why.to_string()))?;
        // So that there is no moment with no aircraft.
        let first = timeout(FRAME_PATIENCE, peer.updates().next()).await.ok().and_then(Result::ok);
        let first = first
            .ok_or_else(|| refusal("the club has let you in, but its frames do not arrive: try again"))?;

        let (relay, ends) = Relay::new(lineup.rate_hz, first);
        self.commands.send(lineup.visit(relay))?;
        let ((requests, asked), is_leaving) = (mpsc::channel(1), watch::Sender::new(false));
        let ((measured, round_trip), (ended, end)) = (watch::channel(Duration::ZERO), watch::channel(None));
        let talk = Talk {
            services: self.clone(),
            host,
            ends,
            asked,
            is_leaving: is_leaving.subscribe(),
            round_trip: measured,
        };
        self.company.send_modify(|company| company.club.is_visit = true);
        self.books.warn(Subject::Network, None);
        self.visiting.send_replace(Some(Visit { requests, is_leaving, round_trip, end }.into()));
        tokio::spawn(async move { ended.send_replace(Some(talk.run(peer, welcome).await)) });
        self.until_carried_out(self.commands.sent()).await;
        Ok(())
    }

    /// Gives up the seat at the host, if there is one.
    pub(crate) async fn say_goodbye(&self) {
        if let Some(visit) = self.visit() {
            visit.is_leaving.send_replace(true);
            visit.ended().await;
        }
    }

    /// Goes back to the flight here.
    pub(crate) async fn leave(self: &Arc<Self>) -> Result<(), CommandError> {
        self.say_goodbye().await;
        if self.visiting.send_replace(None).is_some() {
            self.books.warn(Subject::Network, None);
            self.rearrange(|lineup: &mut Lineup| Ok(lineup.restage())).await?;
            self.list_files().await?;
        }
        Ok(())
    }

    /// Whenever a host sends this daemon away, goes back to the flight here. If `only_joins`, it returns the
    /// reason instead.
    pub(crate) async fn come_home(self: &Arc<Self>, only_joins: bool) -> String {
        let mut visits = self.visiting.subscribe();
        loop {
            let visit = visits.borrow_and_update().clone();
            if let Some(visit) = visit
                && let Some(why) = visit.ended().await
            {
                if only_joins {
                    return why;
                }
                self.leave().await.ok();
                self.books.warn(Subject::Network, Some(format!("No longer at the club: {why}.")));
            }
            visits.changed().await.ok();
        }
    }
}
