//! Where commands go: to the controls, to the books, to the line-up, to another daemon, or to the tick thread.

use std::sync::Arc;

use tipstall_airframe::Airframe;
use tipstall_protocol::{Catalogue, Command, HandRefusal, NamedText, Role, Seat, Welcome};
use tipstall_store::Document;
use tokio::task::spawn_blocking;

use crate::access::{Caller, is_for_one_aircraft};
use crate::commands::CommandError;
use crate::lineup::{Lineup, SeatError};
use crate::stage::Order;
use crate::{Services, catalogue, permits};

impl Services {
    /// Carries out `command` for `seat`, or with none for the caller's own. Returns how many orders the tick
    /// thread will have carried out once its state shows the effect.
    pub(crate) async fn obey(
        self: &Arc<Self>,
        caller: Caller,
        seat: Option<usize>,
        command: Command,
    ) -> Result<u64, CommandError> {
        caller.may(&command, seat, self.company.borrow().club.is_shared())?;
        // Whose command it is, and what for, may hang on a change that is under way.
        if let Some(lineup) = &self.lineup {
            drop(lineup.lock().await);
        }
        let own_seat = seat.or(caller.seat).unwrap_or(Seat::OWN);
        self.controller
            .iter()
            .try_for_each(|controller| controller.consider(&command, own_seat == Seat::OWN))?;
        match (command, self.visit()) {
            (Command::SetSensor { .. }, _) if self.controller.is_some() => {}
            (Command::SetSensor { .. }, None) => {
                return Err(CommandError::NotNow(
                    "only a flight controller has sensors: start with --controller".to_owned(),
                ));
            }
            (Command::FindClubs, _) => self.find_clubs().await?,
            (Command::Join(destination), _) => self.join(destination).await?,
            (Command::Leave, _) => self.leave().await?,
            (command, Some(_)) if self.is_for_the_controls(&command) => {
                self.work_the_controls(Seat::OWN, command).await?
            }
            (command, Some(visit)) => visit.forward(self, seat, command).await?,
            (_, None) if own_seat != Seat::OWN && self.company.borrow().seat(own_seat).is_none() => {
                return Err(SeatError::Empty(own_seat).into());
            }
            (command, None) => {
                let is_unaimed = seat.is_none() && caller.role == Role::Instructor;
                return self.obey_here(own_seat, is_unaimed, command).await;
            }
        }
        // The tick thread does nothing with this, but any state that it gives afterwards shows the effect.
        self.commands.send(Order::Nothing)
    }

    async fn obey_here(
        self: &Arc<Self>,
        own_seat: usize,
        is_unaimed: bool,
        command: Command,
    ) -> Result<u64, CommandError> {
        let (welcome, seat) = (self.welcome.borrow().clone(), self.company.borrow().flown_seat(own_seat));
        permits::check(&command, &welcome)?;
        self.check_career(&command, seat)?;
        let services = self.clone();
        // Those that touch a file must not hold up the viewers' frames.
        match command {
            command if self.is_for_the_controls(&command) => {
                self.work_the_controls(own_seat, command).await?
            }
            Command::KeepRecording { recording, keep } => {
                spawn_blocking(move || services.books.keep(recording, keep)).await??
            }
            Command::SetCareer { on } => {
                spawn_blocking(move || services.books.set_career(&services.pilot_in(seat), on)).await??
            }
            Command::ListFiles => _ = self.list_files().await?,
            Command::Watch { .. } => {
                return Err(CommandError::NotNow(
                    "only a viewer watches: the state lists every aircraft".to_owned(),
                ));
            }
            Command::SitAt { .. } => {
                let why = "a viewer can sit once, at a radio that the daemon was given with --seat: they count from 1";
                return Err(CommandError::NotNow(why.to_owned()));
            }
            command if Lineup::obeys(&command) => {
                let is_about_the_seat =
                    matches!(command, Command::Dismiss | Command::SetPilot { .. } | Command::SetBuddy { .. });
                let seat = if is_about_the_seat { own_seat } else { seat };
                return self.rearrange(move |lineup| Ok(lineup.obey(command, seat)?)).await;
            }
            command => return self.pass_on(seat, is_unaimed, command).await,
        }
        self.commands.send(Order::Nothing)
    }

    /// A buddy box with no instructor's seat is between two devices of one seat.
    fn is_for_the_controls(&self, command: &Command) -> bool {
        match command {
            Command::SetBuddy { buddy: Some(settings) } => settings.instructor_seat.is_none(),
            Command::SetBuddy { buddy: None } => self.company.borrow().club.buddy.is_none(),
            _ => matches!(command, Command::StartSetup | Command::AnswerSetup { .. } | Command::SwapTwins),
        }
    }

    async fn work_the_controls(&self, seat: usize, command: Command) -> Result<(), CommandError> {
        let stations = self.stations.clone();
        let work = move || {
            let elsewhere = || {
                CommandError::NotNow("that seat's controls are on another machine: do it there".to_owned())
            };
            let controls = stations.get(seat).ok_or_else(elsewhere)?;
            match command {
                Command::StartSetup => controls.start_setup(),
                Command::AnswerSetup { choice } => _ = controls.answer_setup(&choice)?,
                Command::SetBuddy { buddy } => controls.set_buddy(buddy)?,
                _ => _ = controls.swap_twins()?,
            }
            Ok(())
        };
        spawn_blocking(work).await?
    }

    /// To the tick thread, if the world would not ignore it.
    async fn pass_on(&self, seat: usize, is_unaimed: bool, command: Command) -> Result<u64, CommandError> {
        if matches!(command, Command::SavePoint | Command::PickUp | Command::Throw(_)) {
            // Whether it can be done may hang on the command just before.
            self.until_carried_out(self.commands.sent()).await;
        }
        // Otherwise it might be carried out in a world that is about to be replaced.
        let mut lineup = match &self.lineup {
            Some(lineup) => Some(lineup.lock().await),
            None => None,
        };
        let welcome = self.welcome.borrow().clone();
        let aircraft = addressee(&command, &welcome, seat, is_unaimed).ok_or(CommandError::NoAircraft)?;
        if let Some(why) = permits::hindrance(&command, &self.state_of(aircraft)) {
            return Err(CommandError::NotNow(why));
        }
        if let (Command::Fail(_) | Command::SetDrill { .. }, Some(file)) =
            (&command, welcome.aircraft.get(aircraft))
        {
            let (file, failure) = (file.clone(), command.clone());
            spawn_blocking(move || can_fail(&file, &failure)).await??;
        }
        if let Some(lineup) = &mut lineup {
            if aircraft == 0 {
                lineup.note_faults(&command);
            }
            if let Command::Stand { north_m, east_m, .. } = command
                && !lineup.site.field.has_footing_at([north_m, east_m].into())
            {
                return Err(CommandError::NotNow(HandRefusal::NoSuchPlace.to_string()));
            }
        }
        self.commands.send(Order::Command(aircraft, command))
    }

    /// Refuses an aircraft that the pilot's career does not allow yet.
    pub(crate) fn check_career(&self, command: &Command, seat: usize) -> Result<(), CommandError> {
        let Command::SetAircraft { name } = command else { return Ok(()) };
        let locked = self.books.page(&self.pilot_in(seat)).progress.unwrap_or_default().locked;
        locked.iter().find(|(it, _)| it.eq_ignore_ascii_case(name.trim())).map_or(Ok(()), |(name, rating)| {
            let remedy = "pass its lessons, or switch the career off";
            Err(CommandError::NotNow(format!("the {name} needs the rating \"{rating}\": {remedy}")))
        })
    }

    pub(crate) async fn list_files(&self) -> Result<Catalogue, CommandError> {
        let library = self.library.clone();
        let catalogue = spawn_blocking(move || catalogue::of(&library)).await?;
        if self.visit().is_none() {
            self.catalogue.send_if_modified(|known| std::mem::replace(known, catalogue.clone()) != catalogue);
        }
        Ok(catalogue)
    }

    /// Makes a change to the line-up, whole or not at all, and tells everyone. Returns as [`Self::obey`] does.
    pub(crate) async fn rearrange(
        self: &Arc<Self>,
        change: impl FnOnce(&mut Lineup) -> Result<Order, CommandError> + Send + 'static,
    ) -> Result<u64, CommandError> {
        Ok(self.change_lineup(|lineup| Ok(((), change(lineup)?))).await?.1)
    }

    /// The same, for a change that has a result.
    pub(crate) async fn change_lineup<T: Send + 'static>(
        self: &Arc<Self>,
        change: impl FnOnce(&mut Lineup) -> Result<(T, Order), CommandError> + Send + 'static,
    ) -> Result<(T, u64), CommandError> {
        let (services, mut lineup) =
            (self.clone(), self.lineup.clone().ok_or(CommandError::NoPilot)?.lock_owned().await);
        // The aids and the launch are carried over as every earlier command has left them.
        self.until_carried_out(self.commands.sent()).await;
        lineup.note(&self.latest.borrow().frame);
        // On a thread, it goes on to the end even if whoever asked has gone.
        let change = move || {
            let mut changed = lineup.clone();
            let (outcome, order) = change(&mut changed)?;
            let number = services.commands.send(order)?;
            services.announce(&changed);
            *lineup = changed;
            Ok((outcome, number))
        };
        spawn_blocking(change).await?
    }
}

/// The aircraft that a command for `seat` goes to. An instructor who names no seat means the only one there is.
fn addressee(command: &Command, welcome: &Welcome, seat: usize, is_unaimed: bool) -> Option<usize> {
    let is_staged = welcome.programme.is_some() || welcome.replay.is_some();
    let is_the_only_one =
        is_unaimed && is_staged && (welcome.seats.len() <= 1 || permits::is_about_damage(command));
    match is_for_one_aircraft(command) {
        true => welcome.aircraft_of(seat).or(is_the_only_one.then_some(0)),
        false => Some(0),
    }
}

fn can_fail(file: &NamedText, command: &Command) -> Result<(), CommandError> {
    let airframe = Airframe::read(&Document::new(&file.name, &file.text));
    airframe.map_or(Ok(()), |airframe| permits::can_fail(&airframe, command).map_err(CommandError::NotNow))
}
