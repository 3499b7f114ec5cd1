use tipstall_firmware_bridge::controller::ardupilot::{Request, Turn, answer};
use tipstall_firmware_bridge::sensors::Readings;

use crate::pose::{RADIO, assert_near, banked, recorded, truth};

/// The text with its numbers taken out, and those.
fn shape_and_numbers(text: &str) -> (String, Vec<f64>) {
    let pieces =
        || text.split_inclusive([':', ',', '[', ']', '}']).map(|piece| piece.split_at(piece.len() - 1));
    let shape =
        pieces().flat_map(|(word, mark)| [if word.parse::<f64>().is_ok() { "#" } else { word }, mark]);
    (shape.collect(), pieces().filter_map(|(word, _)| word.parse().ok()).collect())
}

#[test]
fn recorded_requests_are_read_and_an_unused_output_is_no_deflection() {
    let short = Request::read(&recorded("arduplane-4.7.0-dev_json_running_16ch")).unwrap();
    assert_eq!(short.count, 10868);
    assert_eq!(short.outputs[..5], [Some(0.0), Some(0.0), Some(-0.8), Some(0.0), None]);
    let long = Request::read(&recorded("arduplane-4.7.0-dev_json_running_32ch")).unwrap();
    assert_eq!(long.outputs[..5], [Some(-0.8), Some(0.0), Some(-0.8), Some(-0.4), None]);
}

#[test]
fn only_a_higher_count_steps_and_a_much_lower_one_is_a_restart() {
    let first = recorded("arduplane-4.7.0-dev_json_first8_16ch");
    let requests: Vec<_> = first.chunks(40).map(|datagram| Request::read(datagram).unwrap()).collect();
    let turns = |index: usize, lasts: [Option<u32>; 3]| lasts.map(|last| requests[index].turn(last));
    assert_eq!(turns(0, [None, Some(0), Some(3)]), [Turn::Start, Turn::Repeat, Turn::Start]);
    assert_eq!(turns(5, [Some(2), Some(6), Some(5000)]), [Turn::Step, Turn::Stale, Turn::Start]);
    assert!((0..40).chain([41, 72]).all(|length| Request::read(&first[..length]).is_none()));
}

#[test]
fn the_answer_has_the_order_spacing_and_values_of_one_that_the_firmware_accepted() {
    let state = banked();
    let truth = truth(&state, 13.071_666_7);
    let ours = answer(&truth, &Readings::of(&truth), Some(&RADIO));
    let theirs = shape_and_numbers(str::from_utf8(&recorded("stub_json_reply_r20_p10_y30")).unwrap());
    assert_eq!(shape_and_numbers(&ours).0, theirs.0);
    assert_near(shape_and_numbers(&ours).1, &theirs.1, 1e-3);
    for key in ours.split('"').skip(1).step_by(2) {
        assert_eq!(
            ours.find(key),
            ours.find(&format!("{key}\"")),
            "a search for {key} finds another key first"
        );
    }
}

#[test]
fn no_state_makes_text_that_would_jam_its_parser() {
    let mut state = banked();
    (state.position_ned_m.x, state.velocity_ned_m_s.y, state.airspeed_m_s) = (f64::NAN, f64::INFINITY, 1e300);
    let ours = answer(&truth(&state, 1.0), &Readings::of(&truth(&state, 1.0)), None);
    assert!(ours.len() < 600 && !ours.contains("NaN") && !ours.contains("inf"), "{ours}");
}
