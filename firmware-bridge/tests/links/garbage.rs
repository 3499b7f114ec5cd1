//! Whatever comes, no reader panics or gives an output past its travel.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use tipstall_firmware_bridge::cockpit::ground_station::Telemetry;
use tipstall_firmware_bridge::cockpit::{GaugeTemplate, PanelTemplate};
use tipstall_firmware_bridge::controller::{ardupilot, flight_axis, msp, px4, x_plane};

use crate::pose::{banked, recorded, truth};

fn sound() -> Vec<Vec<u8>> {
    let datarefs = recorded("inav-9.0.1_xplane_first_of_each.lenprefixed");
    let names = [
        "arduplane-4.7.0-dev_json_running_32ch",
        "arduplane-4.7.0-dev_flightaxis_running_ExchangeData.request",
        "inav-9.0.1_msp_simulator_v2.reply",
    ];
    let others = [
        datarefs[2..415].to_vec(),
        datarefs[29 * 415 + 513..][..509].to_vec(),
        Telemetry::default().report(&truth(&banked(), 0.0)),
    ];
    [names.map(recorded), others].concat()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(11), cases: 2000, ..ProptestConfig::default() })]

    #[test]
    fn of_spoilt_packets(mut bytes in select(sound()), changes: Vec<(Index, u8)>, most in 1..20_usize) {
        for (at, byte) in changes.into_iter().take(most) {
            *at.get_mut(&mut bytes) = byte;
        }
        let (mut datarefs, mut all) = (x_plane::Link::default(), Vec::new());
        datarefs.read(&bytes);
        all.push(*datarefs.outputs());
        all.extend(ardupilot::Request::read(&bytes).map(|request| request.outputs));
        if let Some(flight_axis::Request::Exchange(_, outputs)) = flight_axis::Request::read(&bytes) {
            all.push(outputs);
        }
        prop_assert!(all.iter().flatten().flatten().all(|output| output.abs() <= 1.0));
        prop_assert!(msp::Demands::read(&bytes).unwrap().sticks.aileron.abs() <= 1.0);
        prop_assert!(msp::Answers::default().read(&bytes).len() <= 1 && px4::Link::default().read(&bytes).len() <= 1);
        prop_assert!(Telemetry::default().answer(&bytes).is_empty());
    }

    #[test]
    fn of_templates(text in r"([{}:>,é \\]|\.\.|rpm|flaps|[0-9]){0,12}", line in "[-0-9.,é ]{0,9}") {
        if let Ok(gauge) = text.parse::<GaugeTemplate>() {
            prop_assert!(gauge.line(&truth(&banked(), 0.0)).ends_with('\n'));
        }
        if let Ok(panel) = text.parse::<PanelTemplate>() {
            prop_assert!(panel.read(&line).iter().flatten().all(|(_, position)| (0.0..=1.0).contains(position)));
        }
    }
}
