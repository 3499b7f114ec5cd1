//! Where commands go: to the controls, to the line-up, and into the tick thread's queue.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use rtrb::{Consumer, Producer, RingBuffer};
use tipstall_airframe::Airframe;
use tipstall_hal::ControlsError;
use tipstall_protocol::{AircraftState, Catalogue, Command, HandRefusal, Welcome};
use tipstall_store::Document;
use tokio::task::{JoinError, spawn_blocking};

use crate::books::BooksError;
use crate::lineup::{Lineup, LineupError};
use crate::stage::Order;
use crate::{Services, catalogue, permits};

/// The tick thread empties the queue every tick, so only a flood fills this.
const CAPACITY: usize = 64;

/// Senders share a lock. The tick thread, which reads, never takes it.
pub(crate) struct Commands(Mutex<Counter>);

struct Counter {
    queue: Producer<Order>,
    spent: Consumer<Order>,
    sent: u64,
}

/// The tick thread's end. It hands each order back, since freeing a world takes many ticks.
pub(crate) struct Orders {
    queue: Consumer<Order>,
    spent: Producer<Order>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum CommandError {
    #[error("too many commands at once: wait for each answer")]
    Flood,
    #[error(
        "a scenario has no pilot to do that: it can be reset, paused, slowed, or given another wobble, strength or forgiving setting"
    )]
    NoPilot,
    #[error(
        "a lesson has its own aircraft, start and weather, no drills, and no help in a demonstration: leave it first"
    )]
    InALesson,
    #[error("a recording is being played: it can be paused, moved about in, slowed or speeded")]
    Replaying,
    #[error(transparent)]
    Books(#[from] BooksError),
    #[error("{0}")]
    NotNow(String),
    #[error(transparent)]
    Controls(#[from] ControlsError),
    #[error(transparent)]
    Lineup(#[from] LineupError),
    #[error("the command was cut short: {0}")]
    Cut(#[from] JoinError),
}

impl Commands {
    pub(crate) fn new() -> (Arc<Self>, Orders) {
        // A whole queue may be handed back, and one more order sent, before the next look.
        let ((send, receive), (hand_back, collect)) =
            (RingBuffer::new(CAPACITY), RingBuffer::new(CAPACITY + 2));
        let counter = Counter { queue: send, spent: collect, sent: 0 };
        (Arc::new(Self(Mutex::new(counter))), Orders { queue: receive, spent: hand_back })
    }

    /// Returns how many orders will have been carried out once this one has.
    pub(crate) fn send(&self, order: Order) -> Result<u64, CommandError> {
        let counter = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        while let Ok(spent) = counter.spent.pop() {
            // Senders have frames and sticks to pass on, and a whole field is slow to free.
            if matches!(spent, Order::Restage { .. } | Order::Haunt { .. }) {
                thread::Builder::new().spawn(move || drop(spent)).ok();
            }
        }
        counter.queue.push(order).map_err(|_| CommandError::Flood)?;
        counter.sent += 1;
        Ok(counter.sent)
    }

    fn sent(&self) -> u64 {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).sent
    }
}

impl Orders {
    /// Only those that are waiting now, so that a flood cannot hold up the tick.
    pub(crate) fn for_each(&mut self, mut carry_out: impl FnMut(&mut Order)) {
        for _ in 0..self.queue.slots() {
            if let Ok(mut order) = self.queue.pop() {
                carry_out(&mut order);
                self.spent.push(order).ok();
            }
        }
    }
}

impl Services {
    /// Every command goes on to the tick thread. It does nothing with some, but any state that it
    /// gives afterwards shows their effect.
    pub(crate) async fn obey(self: &Arc<Self>, command: Command) -> Result<u64, CommandError> {
        let welcome = self.welcome.borrow().clone();
        permits::check(&command, &welcome)?;
        if matches!(command, Command::SavePoint | Command::PickUp | Command::Throw(_)) {
            // Whether it can be done may hang on the command just before.
            self.until_carried_out(self.commands.sent()).await;
        }
        if let Some(why) = permits::hindrance(&command, &self.ours()).or_else(|| self.lock_on(&command)) {
            return Err(CommandError::NotNow(why));
        }
        let services = self.clone();
        // Those that touch a file must not hold up the viewers' frames.
        match command.clone() {
            Command::StartSetup => self.controls.start_setup(),
            Command::AnswerSetup { choice } => {
                _ = spawn_blocking(move || services.controls.answer_setup(&choice)).await??
            }
            Command::SwapTwins => _ = spawn_blocking(move || services.controls.swap_twins()).await??,
            Command::SetBuddy { buddy } => self.controls.set_buddy(buddy)?,
            failure @ (Command::Fail(_) | Command::SetDrill { .. }) => {
                spawn_blocking(move || can_fail(&welcome, &failure)).await??
            }
            Command::KeepRecording { recording, keep } => {
                spawn_blocking(move || services.books.keep(recording, keep)).await??
            }
            Command::SetCareer { on } => spawn_blocking(move || services.books.set_career(on)).await??,
            Command::ListFiles => _ = self.list_files().await?,
            command if Lineup::obeys(&command) => return services.change_lineup(command).await,
            _ => {}
        }
        let Some(lineup) = &self.lineup else { return self.commands.send(Order::Command(command)) };
        // Otherwise it might be carried out in a world that is about to be replaced.
        let mut lineup = lineup.lock().await;
        lineup.note_faults(&command);
        if let Command::Stand { north_m, east_m, .. } = command
            && !lineup.site.field.has_footing_at([north_m, east_m].into())
        {
            return Err(CommandError::NotNow(HandRefusal::NoSuchPlace.to_string()));
        }
        self.commands.send(Order::Command(command))
    }

    /// Why a career does not allow `command` yet.
    fn lock_on(&self, command: &Command) -> Option<String> {
        let Command::SetAircraft { name } = command else { return None };
        let progress = self.books.progress.borrow();
        let (name, rating) =
            progress.as_ref()?.locked.iter().find(|(it, _)| it.eq_ignore_ascii_case(name.trim()))?;
        Some(format!("the {name} needs the rating \"{rating}\": pass its lessons, or switch the career off"))
    }

    pub(crate) async fn list_files(self: &Arc<Self>) -> Result<Catalogue, CommandError> {
        let library = self.library.clone();
        let catalogue = spawn_blocking(move || catalogue::of(&library)).await?;
        self.catalogue.send_replace(catalogue.clone());
        Ok(catalogue)
    }

    async fn change_lineup(self: Arc<Self>, command: Command) -> Result<u64, CommandError> {
        let mut lineup = self.lineup.clone().ok_or(CommandError::NoPilot)?.lock_owned().await;
        // The aids and the launch are carried over as every earlier command has left them.
        self.until_carried_out(self.commands.sent()).await;
        // On a thread, it goes on to the end even if whoever asked has gone.
        let change = move || {
            let mut changed = lineup.clone();
            let number = self.commands.send(changed.obey(command, &self.ours())?)?;
            self.welcome.send_replace(Arc::new(changed.welcome()));
            *lineup = changed;
            Ok(number)
        };
        spawn_blocking(change).await?
    }

    /// Returns the first tick that shows the effect of that many orders, unless the simulation has stopped.
    pub(crate) async fn until_carried_out(&self, orders: u64) -> Option<u64> {
        let mut latest = self.latest.clone();
        let published = latest.wait_for(|published| published.commands_applied >= orders).await.ok()?;
        Some(published.frame.snapshot.tick)
    }

    pub(crate) fn ours(&self) -> AircraftState {
        self.latest.borrow().frame.snapshot.aircraft.first().cloned().unwrap_or_default()
    }
}

fn can_fail(welcome: &Welcome, command: &Command) -> Result<(), CommandError> {
    let ours =
        welcome.aircraft.first().and_then(|it| Airframe::read(&Document::new(&it.name, &it.text)).ok());
    ours.map_or(Ok(()), |airframe| permits::can_fail(&airframe, command).map_err(CommandError::NotNow))
}
