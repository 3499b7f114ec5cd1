use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};

use super::{recorded, waiting_for};
use crate::rig::sticks_near;

/// In two pieces, while other connections stand idle.
fn ask(address: SocketAddr, request: &[u8]) -> String {
    let [_idle, mut stream, _spare] = [(); 3].map(|()| TcpStream::connect(address).unwrap());
    request.chunks(request.len() / 2 + 1).for_each(|piece| stream.write_all(piece).unwrap());
    let mut answer = String::new();
    stream.read_to_string(&mut answer).ok();
    answer
}

#[test]
fn every_recorded_request_is_answered_and_the_last_flies() {
    let (daemon, address) = waiting_for("flightaxis", &[]);
    assert_eq!(ask(address, &[b'x'; 9000]), "");
    daemon.until_warning("is not FlightAxis");
    let handshakes =
        ["RestoreOriginalControllerDevice", "InjectUAVControllerInterface", "ExchangeData", "ExchangeData"];
    let inav = (0..).zip(handshakes).map(|(number, name)| format!("inav-9.0.1_flightaxis_{number}_{name}"));
    let ardupilot = [
        "0_RestoreOriginalControllerDevice",
        "1_ResetAircraft",
        "2_InjectUAVControllerInterface",
        "3_ExchangeData",
        "running_ExchangeData",
    ];
    let mut request = Vec::new();
    for name in inav.chain(ardupilot.map(|name| format!("arduplane-4.7.0-dev_flightaxis_{name}"))) {
        request = recorded(&format!("{name}.request"));
        let answer = ask(address, &request);
        assert!(
            answer.starts_with("HTTP/1.1 200 OK\r\n") && answer.ends_with("Envelope>"),
            "{name}: {answer}"
        );
        assert_eq!(answer.contains("CAS-FLYING"), name.ends_with("ExchangeData"));
    }
    daemon.until("its outputs", |ours| {
        sticks_near(ours, [-0.8, 0.6, 0.0, -0.2]) || ask(address, &request).is_empty()
    });
    assert!(daemon.ours()["resets"].as_u64() >= Some(2));
    daemon.until("failsafe", |ours| ours["link"] == "failsafe");
}
