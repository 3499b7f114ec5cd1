//! Timers, chance and hiding.

use tipstall_protocol::{AircraftState, Command, Fault, FaultsState, Happening, Launch, Sticks};

use crate::command;
use crate::harness::Flight;

impl Flight {
    /// How long it is until the pilot knows of a failure.
    #[track_caller]
    fn fails_within(&mut self, within_s: f64) -> f64 {
        self.hold(self.cruise()).until(|now| !now.faults.known.is_empty(), within_s)
    }
}

#[test]
fn a_timer_counts_time_in_the_air_and_is_set_again_for_every_flight() {
    let mut flight = Flight::of("trainer", Launch::Runway).with("dead-stick@1.5");
    flight.hold(Sticks::idle()).for_s(2.0);
    assert!(flight.now().faults.known.is_empty() && flight.now().faults.planned == 1);
    for start in [Command::SetLaunch { launch: Launch::Air }, Command::Reset] {
        flight.command(start);
        assert!((flight.fails_within(2.0) - 1.5).abs() < 0.005 && flight.now().faults.planned == 0);
    }
    flight.command(Command::Mend);
    flight.command(Command::Reset);
    assert!(flight.news_in(2.0).is_empty() && flight.now().faults == FaultsState::default());
}

#[test]
fn a_reset_mends_one_with_no_time_and_brings_back_one_that_is_due_at_once() {
    let mut flight = Flight::of("trainer", Launch::Runway).with("dead-stick").with("tail-heavy@0");
    assert_eq!(flight.now().faults.known, [Fault::DeadStick, Fault::TailHeavy]);
    flight.command(Command::Reset);
    assert_eq!(flight.now().faults.known, [Fault::TailHeavy]);
}

#[test]
fn a_random_moment_is_spread_over_its_window_and_a_random_kind_over_them_all() {
    let (mut flight, mut times_s, mut kinds) =
        (Flight::aloft("trainer").with("random@0.1-0.3"), Vec::new(), Vec::new());
    for _ in 0..60 {
        times_s.push(flight.fails_within(0.31));
        kinds.extend(flight.now().faults.known.clone());
        flight.command(Command::Reset);
    }
    let early = times_s.iter().filter(|time_s| **time_s < 0.2).count();
    assert!(times_s.iter().all(|time_s| *time_s >= 0.1) && (18..=42).contains(&early), "{times_s:?}");
    assert!(kinds.len() == 60 && Fault::ALL.iter().all(|kind| kinds.contains(kind)), "{kinds:?}");
}

#[test]
fn a_hidden_failure_is_felt_and_not_told_until_it_is_named_even_in_a_pause() {
    let mut flight = Flight::aloft("trainer").with("lost-part:propeller@0.2+hidden");
    let waiting = flight.now().faults.clone();
    flight.command(Command::NameFault { fault: Fault::LostPart });
    assert_eq!(flight.news_in(0.0), [Happening::NotAtFault { fault: Fault::LostPart }]);
    assert!(
        flight.news_in(0.5).is_empty()
            && flight.now().faults == waiting
            && flight.now().power.thrust_n == 0.0
    );

    flight.command(Command::Pause);
    flight.command(Command::NameFault { fault: Fault::DeadStick });
    assert_eq!(flight.news_in(0.1), [Happening::NotAtFault { fault: Fault::DeadStick }]);
    flight.command(Command::NameFault { fault: Fault::LostPart });
    assert_eq!(flight.told().1, "the propeller has come off");
    assert_eq!((&flight.now().faults.known[..], flight.now().faults.planned), (&[Fault::LostPart][..], 0));
    flight.command(Command::RevealFaults);
    assert_eq!(flight.news_in(0.0), []);
}

#[test]
fn a_hidden_link_loss_can_be_asked_about_after_it_is_over() {
    let mut flight = Flight::aloft("trainer").with("link-loss+hidden");
    assert_eq!(flight.news_in(4.1), []);
    flight.command(Command::RevealFaults);
    assert_eq!(flight.told().0, Fault::LinkLoss);
    assert_eq!(flight.now().faults, FaultsState::default());
}

#[test]
fn a_crash_tells_what_was_hidden() {
    let mut flight = Flight::of("trainer", Launch::Final).with("reversed-servo:elevator+hidden");
    let has_crashed = |now: &AircraftState| {
        assert_eq!(now.faults.known.is_empty(), !now.crashed);
        now.crashed
    };
    flight.hold(Sticks::idle().elevator(1.0)).until(has_crashed, 15.0);
    assert!(flight.world.events().iter().any(|event| matches!(event.what, Happening::Failed { .. })));
}

#[test]
fn a_failure_that_is_given_twice_is_not_undone_and_plans_are_bounded() {
    let mut once = Flight::of("trainer", Launch::Runway).with("reversed-servo:aileron");
    let mut twice = once.with("reversed-servo:aileron");
    assert_eq!(twice.told().0, Fault::ReversedServo);
    let right = Sticks::idle().aileron(1.0);
    assert_eq!(twice.servos_deg(right), once.servos_deg(right));

    (0..100).for_each(|_| once.command(command("random@600")));
    assert_eq!(once.now().faults.planned, 16);
    once.command(Command::Reset);
    assert_eq!(once.now().faults.planned, 16);
}

#[test]
fn a_clone_fails_alike_to_the_bit_and_a_failure_that_has_not_come_changes_no_bit() {
    let bits = |flight: &Flight| format!("{:?}", flight.frame);
    let mut healthy = Flight::aloft("twin");
    let mut first = healthy.with("random@0.5-1").with("random@0.5-1").with("random@0.5-1+hidden");
    [&mut healthy, &mut first].into_iter().for_each(|flight| _ = flight.news_in(0.4));
    let mut second = first.clone();
    first.frame.snapshot.aircraft[0].faults.planned = 0;
    assert_eq!(bits(&first), bits(&healthy));

    for _ in 0..3 {
        let news = first.news_in(1.2);
        assert!(news.len() == 2 && news == second.news_in(1.2) && bits(&first) == bits(&second), "{news:?}");
        [&mut first, &mut second].into_iter().for_each(|flight| flight.command(Command::Reset));
    }
}
