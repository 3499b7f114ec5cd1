//! The figures against theory, and the advice.

use tipstall_store::{Kind, Library};
use tipstall_workshop::{Analyst, Design, Edit, Figures, Report, Value};

use crate::rig::*;

fn figures(design: &Design) -> Figures {
    Report::of(design).figures.unwrap()
}

#[track_caller]
fn assert_advises(design: &Design, words: &str) {
    let advice = Report::of(design).advice;
    assert!(advice.iter().any(|it| it.words.contains(words)), "{advice:?}");
}

#[test]
fn no_stock_aircraft_is_given_grave_advice_and_each_has_every_figure() {
    for name in Library::stock().names(Kind::Aircraft) {
        let report = Report::of(&stock(&name));
        assert!(report.advice.iter().all(|it| !it.is_grave), "{name}: {:?}", report.advice);
        let Figures { stall_speed_m_s, stall_start, weakest_joint, .. } = report.figures.unwrap();
        assert!(stall_speed_m_s.is_some() && stall_start.is_some() && weakest_joint.is_some(), "{name}");
    }
}

#[test]
fn a_wing_bolt_of_known_strength_gives_the_g_limit_of_beam_theory() {
    let bolted = stock("trainer").after(Edit::set("wing", "mass_g", Value::Number(1.0))).after(Edit::set(
        "wing",
        "joint.bending_nm",
        Value::Number(6.0),
    ));
    let (joint, limit_g) = figures(&bolted).weakest_joint.unwrap();
    // Each side lifts half the weight, and the tail a little. Its centre is between an ellipse's, at 0.42 of the side, and 0.47.
    let [most_g, least_g] =
        [0.42 * 0.9, 0.47 * 1.05].map(|arm| 6.0 / (0.5 * bolted.layout().mass().kg * 9.81 * arm * 0.704));
    assert!(joint.name == "wing root" && (least_g..most_g).contains(&limit_g), "{limit_g} g at {joint:?}");
    assert_advises(&bolted, "The wing root breaks at");
    // Flown, in the crash course, the stock wing folds at 16 g.
    assert!((figures(&stock("trainer")).weakest_joint.unwrap().1 - 16.0).abs() < 1.5);
}

#[test]
fn a_plank_stalls_at_its_root_and_a_sharply_tapered_wing_at_its_tip() {
    let plank = stock("trainer").tweak("wing", "twist", 0.0);
    assert!(figures(&plank).stall_start.unwrap().1 < 0.33);
    assert_advises(
        &plank.tweak("wing", "root chord", 0.33).tweak("wing", "tip chord", 0.03),
        "The stall starts at the wing tip",
    );
}

#[test]
fn a_weight_moves_the_balance_point_by_its_moment_and_not_the_neutral_point() {
    let (before, after) =
        (stock("trainer"), stock("trainer").after(Edit::shift("radio", at(400.0, 0.0, 0.0))));
    let [was, is] = [&before, &after].map(figures);
    assert_near(
        is.balance_point - was.balance_point,
        at(400.0 * 0.185 / before.layout().mass().kg, 0.0, 0.0),
        0.01,
    );
    assert!((is.neutral_point - was.neutral_point).x.abs() < 0.008);
    assert!((was.wing_area_m2 / (2.0 * (0.672 * 0.225 + 0.032 * 0.195)) - 1.0).abs() < 0.01);
    assert_advises(&after, "tail-heavy and unstable");
}

#[test]
fn thrust_to_weight_is_that_of_momentum_theory_within_a_propellers_usual_efficiency() {
    // The trainer's motor takes about 130 W, and turns a 10 inch disc. Ideally that gives (2 rho A P^2)^(1/3).
    let ideal_n = libm::cbrt(2.0 * 1.225 * 0.0507 * 130.0 * 130.0);
    let thrust_n =
        figures(&stock("trainer")).thrust_to_weight.unwrap() * stock("trainer").layout().mass().kg * 9.81;
    assert!((0.5..1.0).contains(&(thrust_n / ideal_n)), "{thrust_n} N");
    assert_eq!(figures(&stock("slope-racer")).thrust_to_weight, None);
}

#[test]
fn a_design_that_cannot_fly_is_allowed_and_told_what_it_lacks() {
    let without =
        |parts: &[&str]| parts.iter().fold(stock("trainer"), |it, part| it.after(Edit::delete(part)));
    assert_advises(&Design::default(), "start with a body");
    assert_advises(&without(&["battery"]), "add a battery");
    assert_advises(&without(&["propeller"]), "a propeller on `motor`");
    assert_advises(&without(&["wing", "tailplane"]), "add a wing");
    assert_advises(&without(&["tailplane"]), "Nothing follows the elevator stick");
    assert_advises(&without(&["nose-wheel"]), "tip onto its nose");
    assert_advises(
        &stock("trainer").after(Edit::set("propeller", "diameter_in", Value::Number(6.0))),
        "barely climb",
    );
    assert_advises(&stock("trainer").after(Edit::shift("fin", at(0.0, 0.0, 900.0))), "`fin` floats");
}

#[test]
fn the_analyst_answers_at_once_and_ends_on_the_last_design() {
    let (mut analyst, trainer) = (Analyst::start().unwrap(), stock("trainer"));
    let designs = [0.6, 0.7, 0.8, 0.9].map(|span_m| trainer.tweak("wing", "span", span_m));
    designs.iter().for_each(|design| _ = analyst.consider(design));
    let deadline = std::time::Instant::now() + std::time::Duration::from_secs(180);
    let report = loop {
        assert!(std::time::Instant::now() < deadline);
        match analyst.consider(&designs[3]) {
            Some(report) if report.is_of(&designs[3]) => break report,
            _ => std::thread::yield_now(),
        }
    };
    assert_eq!(report.figures, Report::of(&designs[3]).figures);
}
