//! The controls that are plugged into this machine, and their buttons.

use std::sync::Arc;
use std::time::Duration;

use tipstall_hal::{Controls, ControlsError, InputSpec, Pilot};
use tipstall_protocol::{Command, Seat};
use tipstall_store::Library;
use tokio::sync::mpsc;

use crate::access::Caller;
use crate::{Options, Services};

const MOST_PRESSES_WAITING: usize = 64;
const LOOK_INTERVAL: Duration = Duration::from_millis(100);

/// All are by seat.
pub(crate) struct Stations {
    pub(crate) controls: Arc<[Controls]>,
    pub(crate) pilots: Vec<Pilot>,
    pub(crate) buttons: mpsc::Receiver<(usize, Command)>,
}

impl Stations {
    /// With nobody to fly, no device is opened.
    pub(crate) fn start(
        options: &Options,
        library: &Library,
        has_pilot: bool,
    ) -> Result<Self, ControlsError> {
        let (press, buttons) = mpsc::channel(MOST_PRESSES_WAITING);
        let own =
            options.inputs.iter().map(|input| input.leaving(options.seats.iter().map(|seat| &seat.input)));
        let mut all =
            vec![(library.clone(), if has_pilot { own.collect() } else { vec![InputSpec::Keyboard] })];
        let others = options.local_pilots().into_iter().filter(|_| has_pilot).take(Seat::MOST - 1);
        all.extend(others.map(|(pilot, inputs)| (library.clone().for_pilot(Some(pilot)), inputs)));

        let start = |(seat, (library, inputs)): (usize, (Library, Vec<InputSpec>))| {
            let press = press.clone();
            Controls::start(&inputs, &library, &options.profiles, move |command| {
                _ = press.try_send((seat, command))
            })
        };
        let (controls, pilots): (Vec<_>, _) =
            all.into_iter().enumerate().map(start).collect::<Result<_, _>>()?;
        controls[Seat::OWN].set_buddy(options.buddy.clone())?;
        Ok(Self { controls: controls.into(), pilots, buttons })
    }
}

/// Carries out what the buttons ask, and brings the daemon's own aircraft on when a radio comes for it.
pub(crate) async fn attend(services: Arc<Services>, mut buttons: mpsc::Receiver<(usize, Command)>) {
    let (mut looks, mut device) = (tokio::time::interval(LOOK_INTERVAL), None);
    loop {
        let press = tokio::select! {
            press = buttons.recv() => press,
            _ = looks.tick() => None,
        };
        // First, since a radio that has just come sets its aircraft's aids.
        let now = services.stations[Seat::OWN].status().device;
        if std::mem::replace(&mut device, now.clone()) != now && now.is_some() {
            services.take_own_seat().await;
        }
        if let Some((seat, command)) = press {
            let caller = Caller::radio(seat, services.premises.is_kiosk);
            match services.obey(caller, None, command.clone()).await {
                Err(why) if matches!(command, Command::KeepRecording { .. }) => tracing::warn!("{why}"),
                _ => {}
            }
        }
    }
}
