//! The one thing that the pilot most needs to be told.

use std::net::SocketAddr;

use bevy_egui::egui::{Color32, RichText, Ui};
use tipstall_protocol::{AircraftState, Fault, Function, Launch, Link, Role};

use crate::connection::Shown;
use crate::network::Trouble;
use crate::theme::{CAUTION, DANGER, TEXT, paragraph};
use crate::training::may_be_hidden;

pub(super) struct Advice {
    headline: &'static str,
    colour: Color32,
    details: Vec<String>,
}

impl Advice {
    pub(super) fn show(&self, ui: &mut Ui) {
        ui.label(RichText::new(self.headline).size(22.0).color(self.colour));
        self.details.iter().for_each(|detail| paragraph(ui, detail, TEXT));
    }
}

fn advice(headline: &'static str, colour: Color32, detail: &str) -> Advice {
    Advice { headline, colour, details: vec![detail.to_owned()] }
}

pub(super) fn for_moment(shown: &Shown, address: SocketAddr) -> Option<Advice> {
    let with_notices = |mut advice: Advice| {
        advice.details.extend_from_slice(&shown.controls.notices);
        advice
    };
    let (Some(frame), Some(ours)) = (&shown.frame, shown.ours()) else {
        return Some(match &shown.trouble {
            Some(Trouble::Absent(why)) => advice(
                "No daemon",
                DANGER,
                &format!("At {address}: {why}.\nRun `tipstall serve`, and this window will join it."),
            ),
            Some(Trouble::Lost) => advice(
                "Daemon lost",
                DANGER,
                &format!("Trying {address} again. This window will rejoin it as soon as it is back."),
            ),
            Some(Trouble::Mismatch(why)) => {
                advice("Cannot show this flight", DANGER, &format!("At {address}: {why}."))
            }
            // Between one aircraft or field and the next.
            None if !shown.controls.keys.is_empty() => return None,
            None => advice("Connecting", TEXT, &format!("Looking for the daemon at {address}.")),
        });
    };
    if let Some((why, _)) = &shown.refusal {
        return Some(advice("Not done", CAUTION, why));
    }
    let (training, is_secret) = (&frame.snapshot.training, |fault| may_be_hidden(fault, &ours.faults));
    Some(match ours.link {
        // It has a card of its own, which says what to do.
        _ if training.rewind.is_some() => return None,
        _ if frame.snapshot.paused
            && training.buddy.is_some_and(|it| it.instructor_link == Link::Failsafe) =>
        {
            with_notices(advice("Instructor's link lost", DANGER, "Reconnect, and then press P to fly on."))
        }
        _ if frame.snapshot.paused && shown.club.is_shared() && shown.club.role < Role::Instructor => {
            advice("Paused", TEXT, "The instructor has stopped the flight.")
        }
        _ if frame.snapshot.paused => advice("Paused", TEXT, "Press P to fly on."),
        _ if ours.away && shown.club.watching.is_some() => advice(
            "Nobody is flying",
            TEXT,
            "Plug in a radio, or join from another machine.\nEsc, and then Club, shows how.",
        ),
        // The rest is for whoever flies it.
        _ if shown.club.watching.is_some() => return None,
        // So has a verdict.
        _ if ours.crashed && training.lesson.as_ref().is_some_and(|it| it.verdict.is_some()) => return None,
        _ if ours.crashed => crashed(ours),
        Link::Waiting => with_notices(advice(
            "No radio",
            CAUTION,
            "Plug in a radio as a USB joystick, or a gamepad.\nOr fly with the keyboard: H shows the keys.",
        )),
        Link::Failsafe if is_secret(Fault::LinkLoss) => return None,
        Link::Failsafe => {
            with_notices(advice("Failsafe", DANGER, "The controls are lost. Reconnect to fly on."))
        }
        _ if !ours.power.armed && ours.power.engines_running.contains(&true) => {
            with_notices(advice("Held at idle", CAUTION, "Close the throttle to take control of it."))
        }
        _ if !ours.power.armed => with_notices(advice(
            "Motor off",
            CAUTION,
            "Close the throttle to arm it. If it is closed, press F4 to set it up.",
        )),
        _ if ours.in_hand => ready_to_launch(ours),
        _ if ours.power.engines_running.contains(&false) && !is_secret(Fault::DeadStick) => {
            engine_stopped(ours)
        }
        _ if ours.power.low_voltage && !is_secret(Fault::WeakBattery) => {
            advice("Battery flat", DANGER, "The speed controller has cut the motor. Land now.")
        }
        // In the air, nothing may hide the model for the sake of a device that is not flying it.
        _ if ours.on_ground && !shown.controls.notices.is_empty() => {
            Advice { headline: "Your controls", colour: CAUTION, details: shown.controls.notices.clone() }
        }
        _ => return None,
    })
}

fn crashed(ours: &AircraftState) -> Advice {
    let next = ours.start.reset_in_s.map_or("Press R to start again.".to_owned(), |seconds| {
        format!("Starting again in {:.0} s.", seconds.ceil())
    });
    match ours.attitude.roll_rad.abs() {
        _ if ours.damaged => advice("Broken", DANGER, &next),
        2.0.. => advice("Upside down", CAUTION, &next),
        _ => advice("Down", TEXT, &next),
    }
}

fn engine_stopped(ours: &AircraftState) -> Advice {
    if ours.power.engines_running.contains(&true) {
        return advice("Engine out", DANGER, "Keep your speed up, and hold it straight with the rudder.");
    }
    if !ours.on_ground {
        return advice("Dead stick", DANGER, "Keep the nose down, and glide to a landing into wind.");
    }
    let remedy = match ours.power.fuel_left {
        Some(..=0.0) => "The tank is empty. Press R to start again.",
        _ if ours.sticks.is_on(Function::ThrottleCut) => "Switch the throttle cut off.",
        _ => "Stop with the throttle closed, and it will be started.",
    };
    advice("Engine stopped", CAUTION, remedy)
}

fn ready_to_launch(ours: &AircraftState) -> Advice {
    let (headline, then) = match ours.start.launch {
        Launch::Discus => ("Ready for a discus throw", " Hold the climb, and push over at the top."),
        Launch::Bungee => ("Bungee stretched", " Keep the wings level until the line drops."),
        _ => ("Ready to throw", ""),
    };
    let nod =
        if ours.sticks.throttle > 0.5 { "Close the throttle, then open it" } else { "Open the throttle" };
    advice(headline, TEXT, &format!("{nod} past half.{then}"))
}

#[cfg(test)]
mod tests {
    use tipstall_protocol::{DEFAULT_ADDRESS, Frame};

    use super::*;

    fn headline(change: impl FnOnce(&mut AircraftState)) -> Option<&'static str> {
        let mut frame = Frame::default();
        let ours = frame.snapshot.aircraft.push_mut(AircraftState::default());
        (ours.link, ours.power.armed) = (Link::Ok, true);
        change(ours);
        for_moment(&Shown { frame: Some(frame), ..Shown::default() }, DEFAULT_ADDRESS)
            .map(|advice| advice.headline)
    }

    #[test]
    fn it_says_what_is_missing_and_is_silent_in_normal_flight() {
        for (trouble, headline) in [
            (Trouble::Absent("nothing answers".to_owned()), "No daemon"),
            (Trouble::Lost, "Daemon lost"),
            (Trouble::Mismatch("it is another release".to_owned()), "Cannot show this flight"),
        ] {
            let shown = Shown { trouble: Some(trouble), ..Shown::default() };
            assert_eq!(for_moment(&shown, DEFAULT_ADDRESS).unwrap().headline, headline);
        }
        assert_eq!(headline(|ours| ours.link = Link::Waiting), Some("No radio"));
        assert_eq!(headline(|ours| ours.link = Link::Failsafe), Some("Failsafe"));
        assert_eq!(headline(|ours| ours.power.armed = false), Some("Motor off"));
        assert_eq!(headline(|ours| (ours.crashed, ours.damaged) = (true, true)), Some("Broken"));
        assert_eq!(
            headline(|ours| (ours.crashed, ours.attitude.roll_rad) = (true, -3.0)),
            Some("Upside down")
        );
        assert_eq!(
            headline(|ours| (ours.in_hand, ours.start.launch) = (true, Launch::Bungee)),
            Some("Bungee stretched")
        );
        assert_eq!(headline(|ours| ours.power.engines_running = vec![false]), Some("Dead stick"));
        assert_eq!(headline(|_| {}), None);
    }

    #[test]
    fn it_does_not_name_a_failure_that_the_pilot_is_to_find() {
        for fault in [Fault::DeadStick, Fault::WeakBattery, Fault::LinkLoss] {
            let told = |known: &[Fault]| {
                headline(|ours| {
                    (ours.faults.planned, ours.faults.known) = (1, known.to_vec());
                    match fault {
                        Fault::DeadStick => ours.power.engines_running = vec![false],
                        Fault::WeakBattery => ours.power.low_voltage = true,
                        _ => ours.link = Link::Failsafe,
                    }
                })
            };
            assert!(told(&[]).is_none() && told(&[fault]).is_some(), "{fault:?}");
        }
    }
}
