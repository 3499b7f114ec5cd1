use tipstall_firmware_bridge::controller::Firmware;
use tipstall_firmware_bridge::controller::flight_axis::{Request, answer};
use tipstall_firmware_bridge::sensors::Readings;

use crate::pose::{RADIO, assert_near, banked, recorded, truth};

/// It must not be taken for whole any sooner, whatever length its head gives.
fn read(name: &str) -> Request {
    let bytes = recorded(&format!("{name}.request"));
    let whole = bytes.trim_ascii_end();
    assert!((0..whole.len()).all(|length| Request::read(&whole[..length]).is_none()));
    Request::read(whole).unwrap()
}

fn ours(frame: Firmware) -> String {
    let state = banked();
    let truth = truth(&state, 10.382_865);
    answer(&truth, &Readings::of(&truth), &RADIO, frame)
}

fn number(text: &str, key: &str) -> f64 {
    text.split(&format!("<m-{key}>")).nth(1).unwrap().split('<').next().unwrap().parse().unwrap()
}

#[test]
fn both_firmwares_handshakes_are_read() {
    assert_eq!(read("arduplane-4.7.0-dev_flightaxis_0_RestoreOriginalControllerDevice"), Request::Other);
    assert_eq!(read("arduplane-4.7.0-dev_flightaxis_1_ResetAircraft"), Request::Reset);
    assert_eq!(read("arduplane-4.7.0-dev_flightaxis_2_InjectUAVControllerInterface"), Request::TakeControl);
    assert_eq!(read("inav-9.0.1_flightaxis_0_RestoreOriginalControllerDevice"), Request::Other);
    assert_eq!(read("inav-9.0.1_flightaxis_1_InjectUAVControllerInterface"), Request::TakeControl);
}

#[test]
fn an_exchange_gives_its_firmware_and_only_its_live_outputs() {
    for (name, firmware, live) in [
        (
            "arduplane-4.7.0-dev_flightaxis_3",
            Firmware::ArduPilot,
            &[&[0.0, 0.0, -1.0, 0.0][..], &[-1.0; 8]].concat(),
        ),
        ("arduplane-4.7.0-dev_flightaxis_running", Firmware::ArduPilot, &vec![-0.8, 0.6, -1.0, -0.2]),
        ("inav-9.0.1_flightaxis_2", Firmware::Inav, &vec![-1.0; 8]),
        ("inav-9.0.1_flightaxis_3", Firmware::Inav, &vec![-1.0; 8]),
    ] {
        let Request::Exchange(found, outputs) = read(&format!("{name}_ExchangeData")) else {
            panic!("{name}")
        };
        assert_eq!(found, firmware);
        assert_near(outputs.into_iter().flatten(), live, 1e-9);
    }
}

#[test]
fn the_answer_has_every_element_and_value_of_one_that_both_accepted() {
    let (ours, theirs) = (
        ours(Firmware::ArduPilot),
        String::from_utf8(recorded("stub_flightaxis_reply_r20_p10_y30")).unwrap(),
    );
    let (head, body) = ours.split_once("\r\n\r\n").unwrap();
    assert!(head.contains(&format!("\r\nContent-Length: {}\r\n", body.len())) && ours.len() < 6000);
    assert_eq!(ours.find("item"), ours.find("item>0.1000"));
    let elements =
        |text: &str| Vec::from_iter(text[text.find("<ReturnData").unwrap()..].split('<').map(str::to_owned));
    assert_eq!(elements(&ours).len(), elements(&theirs).len());
    for (ours, theirs) in
        elements(&ours).iter().zip(&elements(&theirs)).filter(|(ours, theirs)| ours != theirs)
    {
        let ((key, ours), (wanted, theirs)) =
            (ours.split_once('>').unwrap(), theirs.split_once('>').unwrap());
        assert_eq!(key, wanted);
        // The stub made these up.
        if !key.contains("velocityBody") && !key.contains("RemainingCapacity") {
            assert_near([ours.parse::<f64>().unwrap()], &[theirs.parse().unwrap()], 1e-3);
        }
    }
}

#[test]
fn for_inav_the_world_is_turned_a_quarter() {
    let keys = [
        "aircraftPositionX-MTR",
        "aircraftPositionY-MTR",
        "velocityWorldU-MPS",
        "velocityWorldV-MPS",
        "azimuth-DEG",
    ];
    assert_near(
        keys.map(|key| number(&ours(Firmware::Inav), key)),
        &[100.0, -200.0, -5.0, 10.0, -120.0],
        1e-6,
    );
}
