//! Flight controllers in the loop: stand-ins for each link, and real firmware where there is any.

mod ardupilot;
mod flight_axis;
mod inav;
mod live;
mod px4;

use std::net::SocketAddr;

use crate::rig::Daemon;

/// With the address that it says it is waiting at.
fn waiting_for(controller: &str, arguments: &[&str]) -> (Daemon, SocketAddr) {
    let daemon = Daemon::start(
        &[&["--controller", &format!("{controller}:0"), "--input", "keyboard"], arguments].concat(),
    );
    let address = daemon
        .until_warning("Waiting")
        .split(' ')
        .find_map(|word| word.trim_end_matches([':', '.']).parse().ok());
    (daemon, address.unwrap())
}

fn recorded(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/firmware-bridge/tests/links/recorded/{name}.bin", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}
