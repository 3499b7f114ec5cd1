//! All that a flight controller is wired to: the sensors, the pilot's radio, the servos and the clock.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tipstall_airframe::Airframe;
use tipstall_firmware_bridge::Truth;
use tipstall_firmware_bridge::controller::{Firmware, Outputs, Radio};
use tipstall_firmware_bridge::sensors::{Readings, Sensors};
use tipstall_protocol::{Command, Link, MainControl, PilotInput, Seat, Sticks, printable};
use tipstall_store::Document;
use tokio::runtime::Handle;

use crate::Services;
use crate::books::Subject;
use crate::clock::Published;
use crate::crew::Shift;
use crate::stage::Order;
use crate::tether::Reins;

/// What a receiver sends on the throttle once it has lost the radio, which firmware takes as its failsafe.
const LOST_THROTTLE_US: u16 = 900;

pub(crate) struct Harness {
    services: Arc<Services>,
    shift: Shift,
    runtime: Handle,
    reins: Reins,
    sensors: Sensors,
    rate_hz: f64,
    /// With the text that it was built from.
    airframe: Option<(String, Airframe)>,
    /// What is wrong with the aircraft's channel map, for as long as the link is otherwise sound.
    miswiring: Option<String>,
    /// What is shown in place of that, and until when.
    caution: Option<(&'static str, Instant)>,
}

impl Harness {
    pub(crate) fn new(services: Arc<Services>, shift: Shift, runtime: Handle, reins: Reins) -> Self {
        let sensors = Sensors::new(services.welcome.borrow().weather.seed.unwrap_or_default());
        let rate_hz = services.stats.report().rate_hz.into();
        Self {
            services,
            shift,
            runtime,
            reins,
            sensors,
            rate_hz,
            airframe: None,
            miswiring: None,
            caution: None,
        }
    }

    pub(super) fn is_running(&self) -> bool {
        self.shift.goes_on()
    }

    /// Tells the log and the viewer why the controller is not flying, and lets the aircraft go.
    pub(super) fn report(&mut self, trouble: impl Into<String>) {
        self.reins.let_go();
        self.services.books.warn(Subject::Controller, Some(printable(&trouble.into()).to_string()));
    }

    /// The same, and then waits a while before another try.
    pub(super) fn give_up_for_now(&mut self, trouble: impl Into<String>) {
        self.report(trouble);
        self.shift.rest(Duration::from_millis(500));
    }

    /// Shows `words` for this long, while the flight goes on.
    pub(super) fn caution(&mut self, words: &'static str, time: Duration) {
        self.caution = Some((words, Instant::now() + time));
    }

    pub(super) fn warn_of_the_propeller(&mut self) {
        self.caution(
            "TAKE THE PROPELLER OFF. The flight controller may run its motor once it is armed.",
            Duration::from_secs(15),
        );
    }

    /// Firmware that has just started expects an aircraft that is standing still.
    pub(super) fn meet(&mut self, who: &str) {
        tracing::info!("{} has started, so the aircraft is reset", printable(who));
        let welcome = self.services.welcome.borrow().clone();
        let ours = welcome.aircraft_of(Seat::OWN);
        if let Some(Ok(orders)) =
            ours.map(|ours| self.services.commands.send(Order::Command(ours, Command::Reset)))
        {
            self.wait_until(|now| now.commands_applied >= orders);
        }
    }

    /// Whether the pilot has ever had a radio, and its channels unless it is lost.
    pub(super) fn radio(&self) -> (bool, Option<Radio>) {
        let (input, channels) = self.services.stations[Seat::OWN].channels();
        let pulse_us = |position: Option<f64>| {
            (1500.0 + 500.0 * position.unwrap_or(-1.0).clamp(-1.0, 1.0)).round() as u16
        };
        (input.link != Link::Waiting, (input.link == Link::Ok).then(|| channels.map(pulse_us)))
    }

    /// For a link that must always say something.
    pub(super) fn radio_or_failsafe(radio: Option<Radio>) -> Radio {
        radio.unwrap_or(std::array::from_fn(|index| {
            [1500, 1500, LOST_THROTTLE_US, 1500].get(index).copied().unwrap_or(1000)
        }))
    }

    /// Gives the newest state and its sensors' readings to `encode`.
    pub(super) fn sense<T>(&mut self, encode: impl FnOnce(&Truth<'_>, &Readings) -> T) -> T {
        let (state, steps) = {
            let now = self.services.latest.borrow();
            (now.frame.snapshot.aircraft.first().cloned().unwrap_or_default(), now.steps)
        };
        let truth =
            Truth::new(&state, self.services.welcome.borrow().origin.into(), steps as f64 / self.rate_hz);
        let failed =
            self.services.controller.as_ref().map(|controller| controller.failed()).unwrap_or_default();
        encode(&truth, &self.sensors.read(&truth, &failed))
    }

    /// The option that puts ArduPilot at the field.
    pub(super) fn home_option(&self) -> String {
        let [latitude_rad, longitude_rad, altitude_m] = self.services.welcome.borrow().origin;
        format!("--home {:.7},{:.7},{altitude_m:.1},0", latitude_rad.to_degrees(), longitude_rad.to_degrees())
    }

    pub(super) fn steps(&self) -> u64 {
        self.services.latest.borrow().steps
    }

    /// What the aircraft has of `firmware`'s outputs, through its own channel map.
    pub(super) fn through_the_loom(&mut self, firmware: Firmware, outputs: &Outputs) -> Sticks {
        let welcome = self.services.welcome.borrow().clone();
        if let Some(file) = welcome
            .aircraft
            .first()
            .filter(|file| self.airframe.as_ref().is_none_or(|(text, _)| *text != file.text))
        {
            self.airframe =
                Airframe::read(&Document::new(&file.name, &file.text)).ok().map(|it| (file.text.clone(), it));
        }
        let Some((_, airframe)) = &self.airframe else { return Sticks::idle() };
        // As it starts, it has no outputs at all.
        self.miswiring = airframe.first_unfed(outputs).filter(|_| outputs.iter().any(Option::is_some)).map(|(output, name)| {
            format!(
                "The flight controller sends nothing on output {output}, which has the {name}: give that output its function, \
                 or change [controller] in the aircraft's file."
            )
        });
        let mut sockets = airframe.sockets_fed_by(outputs);
        sockets[firmware.reversed_socket() - 1].iter_mut().for_each(|position| *position = -*position);
        let [aileron, elevator, throttle, rudder] = [0, 1, 2, 3].map(|index| sockets[index]);
        let throttle = throttle.map_or(0.0, |it| {
            if firmware == Firmware::Px4 { it } else { (it / firmware.throttle_travel()).midpoint(1.0) }
        });
        // Only the throttle flies. The other three are for showing.
        let mut sticks = Sticks::idle().throttle(throttle).aileron(aileron.unwrap_or_default());
        sticks = sticks.elevator(-elevator.unwrap_or_default()).rudder(rudder.unwrap_or_default());
        sticks.direct = Some(sockets);
        sticks
    }

    /// The flight goes on in real time, with the controller's `sticks`.
    pub(super) fn fly(&mut self, sticks: Sticks) {
        let input = self.with_the_pilots_functions(sticks);
        self.reins.give(input);
    }

    /// Flies for about this much simulated time, and at least a step. In a pause, that takes until it ends.
    pub(super) fn step(&mut self, sticks: Sticks, time: Duration) {
        let input = self.with_the_pilots_functions(sticks);
        let from = self.reins.until_step().unwrap_or_else(|| {
            // The clock has been running, so where it stops must first be found out.
            self.reins.give_until(input, 0);
            let orders = self.services.commands.send(Order::Nothing).unwrap_or_default();
            self.wait_until(|now| now.commands_applied >= orders);
            self.steps()
        });
        let until = from + ((time.as_secs_f64() * self.rate_hz).round() as u64).max(1);
        self.reins.give_until(input, until);
        self.wait_until(|now| now.steps >= until);
    }

    /// Whatever the controller has no say in stays the pilot's, such as the brakes and the throttle cut.
    fn with_the_pilots_functions(&self, sticks: Sticks) -> PilotInput {
        let caution = self.caution.filter(|(_, until)| Instant::now() < *until).map(|(words, _)| words);
        self.services.books.warn(
            Subject::Controller,
            caution.or(self.miswiring.as_deref()).map(|it| printable(it).to_string()),
        );
        let mut all = self.services.stations[Seat::OWN].channels().0.sticks;
        (all.direct, all.panic) = (sticks.direct, 0.0);
        PilotInput::live(
            MainControl::ALL.into_iter().fold(all, |all, control| control.set(all, control.of(&sticks))),
        )
    }

    fn wait_until(&self, holds: impl Fn(&Published) -> bool) {
        self.runtime
            .block_on(self.services.latest.clone().wait_for(|now| holds(now) || !self.is_running()))
            .ok();
    }
}
