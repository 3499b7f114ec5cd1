//! Mixes: which way each surface goes for each control.
#![cfg(test)]

use tipstall_airframe::Airframe;
use tipstall_protocol::{Function, Sticks};
use tipstall_store::Document;

/// A wing with `controls`, and a surface well behind it with `tail_controls` at `dihedral_deg`.
fn read(controls: &str, tail_controls: &str, dihedral_deg: f64) -> Result<Airframe, String> {
    let text = format!(
        "format = 1\nname = 'Test'
        parts.battery = {{ kind = 'battery', cells = 2, capacity_mah = 900, length_mm = 90, width_mm = 50, height_mm = 50 }}
        parts.wing = {{ kind = 'wing', on = 'battery', mirror = true, airfoil = 'naca 0010', chord_m = 0.2, panels = [{{ span_m = 0.6 }}], controls = [{{ name = 'flap', chord_percent = 25, {controls} }}] }}
        parts.tail = {{ kind = 'wing', on = 'battery', mirror = {}, aft_m = 0.7, airfoil = 'naca 0008', chord_m = 0.1, panels = [{{ span_m = 0.2, dihedral_deg = {dihedral_deg} }}], controls = [{{ name = 'flap', chord_percent = 40, {tail_controls} }}] }}",
        dihedral_deg < 90.0
    );
    Airframe::read(&Document::new("test", &text)).map_err(|problems| problems.to_string())
}

/// Of the right and left copies of `part`, trailing edge down.
fn angles_deg(airframe: &Airframe, part: &str, sticks: Sticks) -> [f64; 2] {
    ["right", "left"].map(|side| {
        let servo = airframe.servos.iter().find(|servo| servo.name == format!("{side} {part} flap")).unwrap();
        servo.mix.angle_rad(&sticks).to_degrees().round()
    })
}

#[test]
fn elevons_rise_together_for_pitch_and_oppose_for_roll() {
    let wing = read("aileron_deg = 15, elevator_deg = 10", "", 90.0).unwrap();
    assert_eq!(angles_deg(&wing, "wing", Sticks::idle().elevator(1.0)), [-10.0, -10.0]);
    assert_eq!(angles_deg(&wing, "wing", Sticks::idle().elevator(1.0).aileron(1.0)), [-25.0, 5.0]);
}

#[test]
fn both_ruddervators_move_right_for_right_rudder() {
    let glider = read("", "elevator_deg = 12, rudder_deg = 18", 35.0).unwrap();
    assert_eq!(angles_deg(&glider, "tail", Sticks::idle().elevator(1.0)), [-12.0, -12.0]);
    assert_eq!(angles_deg(&glider, "tail", Sticks::idle().rudder(1.0)), [18.0, -18.0]);
}

#[test]
fn flaperons_droop_together_and_differential_shortens_the_down_throw() {
    let model = read("aileron_deg = 20, differential_percent = 40, flaps_deg = 8", "", 0.0).unwrap();
    assert_eq!(angles_deg(&model, "wing", Sticks::idle().aileron(1.0)), [-20.0, 12.0]);
    assert_eq!(
        angles_deg(&model, "wing", Sticks::idle().aileron(-1.0).set(Function::Flaps, 1.0)),
        [20.0, -12.0]
    );
}

#[test]
fn a_crow_brake_can_be_put_on_the_lower_half_of_the_throttle() {
    let glider = read("low_throttle_deg = -30", "", 0.0).unwrap();
    let at = |throttle| angles_deg(&glider, "wing", Sticks::idle().throttle(throttle))[0];
    assert_eq!([0.0, 0.25, 0.5, 1.0].map(at), [-30.0, -15.0, 0.0, 0.0]);
}

#[test]
fn a_rudder_on_the_aileron_stick_yaws_toward_the_stick() {
    let mix = read("", "aileron_deg = 20, rudder_deg = 20", 90.0).unwrap().servos[2].mix;
    assert!(mix.angle_rad(&Sticks::idle().rudder(1.0)) > 0.0);
    assert_eq!(mix.angle_rad(&Sticks::idle().aileron(1.0)), mix.angle_rad(&Sticks::idle().rudder(1.0)));
}

#[test]
fn a_stick_with_no_throw_is_refused() {
    assert!(read("stick = 'aileron'", "", 0.0).unwrap_err().contains("aileron_deg = 20"));
}
