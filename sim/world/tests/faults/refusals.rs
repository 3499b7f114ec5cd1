//! Failures that cannot be, and what is typed for those that can.

use tipstall_protocol::{Command, Drill, Fault, FaultPlan, FaultsState};
use tipstall_world::{FaultSpec, check_fault};

use crate::harness::Flight;
use crate::{airframe, command};

fn plan(spec: &str) -> FaultPlan {
    let Command::Fail(plan) = command(spec) else { panic!("{spec} is a drill") };
    plan
}

#[test]
fn what_an_aircraft_cannot_have_is_refused_with_what_it_can_and_the_world_ignores_it() {
    let timed = |after_s, within_s| {
        let mut plan = FaultPlan::default();
        (plan.after_s, plan.within_s) = (after_s, within_s);
        plan
    };
    for (aircraft, plan, remedy) in [
        ("thermal-glider", plan("dead-stick"), "one of stuck_servo, reversed_servo"),
        ("sport", plan("weak-battery@5"), "one of dead_stick, stuck_servo"),
        ("park-flyer", plan("reversed-servo:aileron"), "one of elevator, rudder"),
        ("trainer", plan("lost-part:fuselage"), "left main-wheel"),
        ("trainer", plan("stuck-servo:flap"), "left wing aileron"),
        ("trainer", plan("random:rotor\n"), "called `rotor`"),
        ("trainer", plan("stuck-servo:-"), "elevator"),
        ("trainer", plan("tail-heavy:wing"), "leave the part out"),
        ("trainer", timed(Some(-1.0), None), "from 0 to 3600 s"),
        ("trainer", timed(Some(f64::NAN), None), "from 0 to 3600 s"),
        ("trainer", timed(None, Some(f64::INFINITY)), "from 0 to 3600 s"),
        ("trainer", timed(Some(3600.1), None), "from 0 to 3600 s"),
    ] {
        let refusal = check_fault(&airframe(aircraft), &plan).unwrap_err();
        assert!(refusal.contains(remedy), "{refusal}");
        let mut flight = Flight::aloft(aircraft);
        flight.command(Command::Fail(plan));
        assert!(flight.news_in(0.0).is_empty() && flight.now().faults == FaultsState::default(), "{refusal}");
    }
}

#[test]
fn a_part_with_no_kind_is_given_one_that_fits_it() {
    let told = Flight::aloft("trainer").with("random:Nose_Wheel").told();
    assert!(
        ["the nose-wheel has come off", "the nose-wheel steering is stuck"].contains(&told.1.as_str()),
        "{told:?}"
    );
}

#[test]
fn a_spec_gives_a_kind_a_part_times_and_hiding_or_else_a_drill() {
    let parts = |spec| {
        let FaultPlan { fault, part, after_s, within_s, hidden, .. } = plan(spec);
        (fault, part.unwrap_or_default(), after_s, within_s, hidden)
    };
    assert_eq!(parts("Dead stick"), (Some(Fault::DeadStick), String::new(), None, None, false));
    assert_eq!(parts("random@20-90+hidden"), (None, String::new(), Some(20.0), Some(70.0), true));
    assert_eq!(
        parts("lost_part:nose-wheel@1,5s"),
        (Some(Fault::LostPart), "nose-wheel".into(), Some(1.5), None, false)
    );
    for (spec, drill) in ["maiden", "engine-out", "emergency"].into_iter().zip(Drill::ALL) {
        assert_eq!(command(spec), Command::SetDrill { drill: *drill });
    }
    for (spec, remedy) in [
        ("", "one of dead-stick, weak-battery"),
        ("deadstik", "random, maiden, engine-out, emergency"),
        ("maiden@5", "write only maiden"),
        ("stuck-servo:", "as in stuck-servo:elevator"),
        ("random@90-20", "as in @20-90"),
        ("random@-5", "as in @30"),
        ("random@nan", "from 0 to 3600 s"),
        ("random@1e9", "from 0 to 3600 s"),
        ("random+secret", "+hidden"),
    ] {
        let refusal = spec.parse::<FaultSpec>().unwrap_err();
        assert!(refusal.contains(remedy), "{spec}: {refusal}");
    }
}
