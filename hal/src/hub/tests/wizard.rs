//! The wizard, from a device's arrival to flying by what it saved.

use super::*;

/// One stick: its device and axis, and its raw positions when high, low and let go.
type Wiring = (DeviceId, u32, [f64; 3]);

impl Bench {
    fn step(&self) -> String {
        self.hub.status().setup.map(|page| page.step).unwrap_or_default()
    }

    fn choose(&mut self, choice: &str) {
        if let Some(edit) = self.hub.answer_setup(choice, self.now).unwrap() {
            self.hub.edits.push(edit);
            self.sync();
            self.hub.setup_saved(None, self.now);
        }
    }

    /// Does as it is asked, taking a fifth of a second over each move, until `control` is done with.
    #[track_caller]
    fn show(&mut self, control: &str, (device, axis, positions): Wiring) {
        let mut at = positions[2];
        for (wanted, to) in ["high", "low", "centre"].into_iter().zip(positions) {
            if wanted == "centre" && !self.step().starts_with(control) {
                return;
            }
            assert_eq!(self.step(), format!("{control}.{wanted}"));
            for share in (0..=10).map(|tenth| f64::from(tenth) / 10.0) {
                self.set(device, axis, at * (1.0 - share) + to * share);
                self.wait_ms(20);
            }
            at = to;
            self.wait_ms(500);
        }
    }

    fn show_all(&mut self, wirings: [Wiring; 4]) {
        self.choose("start");
        for (control, wiring) in ["throttle", "aileron", "elevator", "rudder"].into_iter().zip(wirings) {
            self.show(control, wiring);
        }
        assert_eq!(self.step(), "check");
    }

    /// A radio that nothing knows, set up in the order RETA with its aileron and throttle reversed.
    fn set_up_a_stranger(&mut self) -> DeviceId {
        let radio = self.plug_in(STRANGER, "1", 8);
        self.set_all(radio, &[0.0, -0.2, 0.5, 0.1, -1.0, 1.0, 0.0, 0.0]);
        self.hub.open_setup();
        self.show_all([
            (radio, 3, [-0.5, 0.5, 0.5]),
            (radio, 4, [-0.7, 0.5, 0.1]),
            (radio, 2, [0.6, -0.8, -0.2]),
            (radio, 1, [1.0, -1.0, 0.0]),
        ]);
        radio
    }

    #[track_caller]
    fn assert_stranger_flies(&mut self, radio: DeviceId) {
        for (raw, flown) in [
            ([0.0, -0.2, 0.5, 0.1], [0.0; 4]),
            ([1.0, 0.6, -0.5, -0.7], [1.0; 4]),
            ([-1.0, -0.8, 0.0, 0.5], [-1.0, -1.0, 0.5, -1.0]),
            ([0.5, 0.2, 0.25, 0.3], [-0.5, 0.5, 0.25, 0.5]),
        ] {
            self.set_all(radio, &raw);
            self.assert_flying(flown);
        }
    }
}

#[test]
fn a_shuffled_reversed_and_off_centre_radio_flies_true_and_does_after_a_restart() {
    let mut bench = Bench::new();
    let radio = bench.set_up_a_stranger();
    bench.choose("save");
    bench.assert_stranger_flies(radio);
    let mut bench = bench.restarted();
    let radio = bench.plug_in(STRANGER, "another", 8);
    bench.assert_stranger_flies(radio);
}

#[test]
fn it_opens_once_by_itself_for_an_unknown_device_when_there_is_a_viewer() {
    let mut bench = Bench::new();
    bench.plug_in(STRANGER, "1", 3);
    bench.wait_ms(2000);
    bench.assert_notice("is not set up");
    assert_eq!(bench.step(), "");
    bench.open_viewer();
    bench.wait_ms(10);
    assert_eq!(bench.hub.status().setup.unwrap().title, "New: Model 0001 (1234:0001)");
    assert!(
        bench.hub.answer_setup("save", bench.now).unwrap_err().contains("start, switches, ignore, cancel")
    );
    bench.choose("cancel");
    bench.plug_in(RADIO, "2", 8);
    bench.wait_ms(2000);
    assert_eq!(bench.step(), "");

    bench.hub.open_setup();
    bench.choose("ignore");
    let mut bench = bench.restarted();
    bench.plug_in(STRANGER, "1", 3);
    bench.open_viewer();
    bench.wait_ms(2000);
    assert_eq!(
        (bench.step(), bench.hub.status().notices, bench.link()),
        (String::new(), Vec::new(), Link::Waiting)
    );
}

#[test]
fn an_old_profile_can_be_moved_to_a_radio_whose_id_has_changed() {
    let mut bench = Bench::new();
    bench.set_up_a_stranger();
    bench.choose("save");
    let mut bench = bench.restarted();
    let radio = bench.plug_in("1234:0002", "1", 8);
    bench.hub.open_setup();
    bench.choose("adopt:model-0001");
    bench.assert_stranger_flies(radio);
}

#[test]
fn running_it_again_keeps_the_pilots_own_settings_and_other_pilots_keep_theirs() {
    let (mut bench, _) =
        Bench::with_radio("# Soft.\naileron = { input = 'axis 8', reverse = true, rate_percent = 50 }");
    let shared = bench.read("mine");
    for (pilot, aileron) in [(Some("../Ann Lee"), 0.5), (None, 0.0)] {
        bench = Bench::start(bench.home, pilot, &[]);
        let radio = bench.plug_in(RADIO, "1", 8);
        bench.set_all(radio, &[0.0; 8]);
        if pilot.is_some() {
            bench.hub.open_setup();
            ["start", "skip"].into_iter().for_each(|choice| bench.choose(choice));
            bench.show("aileron", (radio, 1, [1.0, -1.0, 0.0]));
            ["skip", "skip", "save"].into_iter().for_each(|choice| bench.choose(choice));
        }
        bench.set(radio, 1, 1.0);
        bench.assert_flying([aileron, 0.0, 0.0, 0.0]);
    }
    let anns = fs::read_to_string(bench.home.path().join("pilots/ann-lee/profiles/mine.toml")).unwrap();
    assert!(anns.contains("# Soft.") && bench.read("mine") == shared, "{anns}");
}

#[test]
fn twin_sticks_and_pedals_that_are_silent_until_moved_become_one_profile() {
    let mut bench = Bench::new();
    let [right, left] = ["a", "b"].map(|port| bench.plug_in(STRANGER, port, 2));
    let pedals = bench.plug_in("1234:0003", "c", 3);
    bench.hub.open_setup();
    let centred = [1.0, -1.0, 0.0];
    bench.show_all([
        (left, 2, [-1.0, 1.0, 1.0]),
        (right, 1, centred),
        (right, 2, centred),
        (pedals, 3, centred),
    ]);
    bench.choose("save");

    let mut bench = bench.restarted();
    for (usb_id, port, positions) in [
        ("1234:0003", "d", &[0.0, 0.0, -0.5][..]),
        (STRANGER, "b", &[1.0, 0.0]),
        (STRANGER, "a", &[0.25, 1.0]),
    ] {
        let device = bench.plug_in(usb_id, port, positions.len() as u32);
        bench.set_all(device, positions);
    }
    bench.assert_flying([0.25, 1.0, 0.5, -0.5]);
}

#[test]
fn a_gamepads_sprung_throttle_ratchets_and_a_button_loses_its_old_job() {
    let mut bench = Bench::new();
    let pad = bench.plug_in_gamepad();
    bench.hub.open_setup();
    bench.show_all([4, 3, 2, 1].map(|axis| (pad, axis, [1.0, -1.0, 0.0])));
    bench.choose("switches");
    bench.tap(pad, Input::Button(1));
    ["finish", "save"].into_iter().for_each(|choice| bench.choose(choice));
    bench.commands();
    bench.set(pad, 4, 1.0);
    bench.wait_ms(400);
    bench.set(pad, 4, 0.0);
    bench.tap(pad, Input::Button(1));
    bench.assert_flying([0.0, 0.0, 0.4, 0.0]);
    assert_eq!(bench.commands(), [Command::Reset]);
}

#[test]
fn a_tap_is_a_button_and_a_switch_is_followed_and_an_axis_beats_its_duplicate_button() {
    let mut bench = Bench::new();
    let radio = bench.set_up_a_stranger();
    bench.choose("switches");
    bench.set(radio, 1, 1.0);
    bench.tap(radio, Input::Button(7));
    ["skip", "skip"].into_iter().for_each(|choice| bench.choose(choice));
    for (job, axis, on, off) in [("flaps", 6, -1.0, 1.0), ("retracts", 5, 0.0, -1.0)] {
        bench.press(radio, Input::Button(axis), true);
        bench.wait_ms(10);
        bench.set(radio, axis, on);
        bench.wait_ms(900);
        assert_eq!(bench.step(), format!("{job}.off"));
        bench.press(radio, Input::Button(axis), false);
        bench.set(radio, axis, off);
        bench.wait_ms(10);
    }
    ["finish", "save"].into_iter().for_each(|choice| bench.choose(choice));
    bench.commands();
    bench.tap(radio, Input::Button(7));
    [5, 6].into_iter().for_each(|axis| bench.set(radio, axis, 0.0));
    assert_eq!(
        (bench.commands(), bench.sticks().flaps, bench.sticks().retracts),
        (vec![Command::Reset], 0.5, 1.0)
    );
}

#[test]
fn a_button_box_gets_a_profile_that_goes_with_any_radio() {
    let mut bench = Bench::new();
    let (radio, buttons) = (bench.plug_in(RADIO, "1", 8), bench.plug_in(STRANGER, "2", 0));
    bench.set(radio, 3, -1.0);
    bench.hub.open_setup();
    ["switches", "skip", "skip", "skip"].into_iter().for_each(|choice| bench.choose(choice));
    bench.tap(buttons, Input::Button(128));
    ["finish", "save"].into_iter().for_each(|choice| bench.choose(choice));
    bench.tap(buttons, Input::Button(128));
    assert_eq!((bench.profile().as_str(), bench.sticks().flaps), ("EdgeTX radio", 0.5));
}

#[test]
fn a_sprung_switch_that_is_tapped_for_rewind_is_saved_as_held() {
    let (mut bench, radio) = Bench::with_radio("aileron.input = 'x'");
    bench.hub.open_setup();
    bench.choose("switches");
    while bench.step() != "rewind.on" {
        bench.choose("skip");
    }
    bench.tap(radio, Input::Axis(7));
    assert_eq!(bench.step(), "trainer.on");
    ["finish", "save"].into_iter().for_each(|choice| bench.choose(choice));
    assert!(bench.read("mine").contains(r#"hold = "axis 7""#), "{}", bench.read("mine"));
}

#[test]
fn a_stick_held_short_is_put_right_by_stirring_and_a_mixing_radio_is_warned_of() {
    let mut bench = Bench::new();
    let radio = bench.plug_in(STRANGER, "1", 4);
    bench.set_all(radio, &[0.0; 4]);
    bench.hub.open_setup();
    ["start", "skip"].into_iter().for_each(|choice| bench.choose(choice));
    bench.show("aileron", (radio, 1, [0.4, -0.4, 0.0]));
    for stirred in [[1.0, 0.0], [-1.0, 0.0], [0.0, 0.0], [-0.5, 0.5]] {
        bench.set_all(radio, &stirred);
        bench.wait_ms(500);
    }
    let page = bench.hub.status().setup.unwrap();
    assert!(page.warnings[0].contains("may be mixing"));
    assert_eq!(page.sticks[1].position, Some(-0.5));
}

#[test]
fn a_skipped_throttle_does_not_stay_on_an_axis_that_a_stick_has_taken_and_saving_disarms() {
    let (mut bench, radio) = Bench::with_radio("throttle.input = 'axis 2'\naileron.input = 'axis 1'");
    bench.open_viewer();
    let disarmings = bench.hub.output().disarmings;
    bench.hub.open_setup();
    ["start", "skip"].into_iter().for_each(|choice| bench.choose(choice));
    bench.show("aileron", (radio, 2, [1.0, -1.0, 0.0]));
    ["skip", "skip", "save"].into_iter().for_each(|choice| bench.choose(choice));
    bench.set(radio, 2, 1.0);
    bench.desk("w", 1.0);
    bench.wait_ms(250);
    bench.assert_flying([1.0, 0.0, 0.25, 0.0]);
    assert!(bench.hub.output().disarmings > disarmings);
}

#[test]
fn setting_up_a_second_receiver_leaves_the_first_ones_profile_alone() {
    let mut bench = Bench::new();
    for (port, channel) in [("a", 2), ("b", 4)] {
        bench = bench.restarted();
        let receiver = bench.plug_in_receiver_at(port);
        bench.set_all(receiver, &[0.0; 4]);
        bench.hub.open_setup();
        ["start", "skip"].into_iter().for_each(|choice| bench.choose(choice));
        for position in [1.0, -1.0, 0.0].into_iter().flat_map(|position| [position; 6]) {
            bench.set(receiver, channel, position);
            bench.wait_ms(100);
        }
        ["skip", "skip"].into_iter().for_each(|choice| bench.choose(choice));
        assert!(bench.hub.status().setup.unwrap().summary.last().unwrap().contains("makes a new profile"));
        bench.choose("save");
    }
    assert!(bench.read("receiver-on-a").contains("aileron = { input = \"channel 2\""));
    assert!(bench.read("receiver-on-b").contains("aileron = { input = \"channel 4\""));
}

#[test]
fn pedals_join_the_radio_that_was_flying_though_they_could_pass_for_a_joystick() {
    let mut bench = Bench::new();
    let (radio, pedals) = (bench.plug_in(RADIO, "1", 8), bench.plug_in(STRANGER, "2", 8));
    bench.set_all(radio, &[0.5, 0.0, -1.0, 0.0]);
    bench.set_all(pedals, &[0.0; 8]);
    bench.hub.open_setup();
    ["start", "skip", "skip", "skip"].into_iter().for_each(|choice| bench.choose(choice));
    bench.show("rudder", (pedals, 6, [1.0, -1.0, 0.0]));
    bench.choose("save");
    bench.set(pedals, 6, -1.0);
    bench.assert_flying([0.5, 0.0, 0.0, -1.0]);
}

#[test]
fn binding_a_switch_again_keeps_its_comments_and_a_clash_is_warned_of() {
    let (mut bench, radio) = Bench::with_radio(
        "throttle.input = 'z'\n# Above.\nflaps = { input = 'axis 5', dead_zone_percent = 9 } # Beside.",
    );
    bench.hub.open_setup();
    bench.choose("switches");
    for axis in [7, 7, 8, 6] {
        for position in [1.0, -1.0] {
            bench.set(radio, axis, position);
            bench.wait_ms(900);
        }
    }
    bench.choose("finish");
    let page = bench.hub.status().setup.unwrap();
    assert_eq!(page.warnings, ["Pause is on the same switch as reset."]);
    assert_eq!(page.summary[3], "Flaps: follow axis 6");
    bench.choose("save");
    let saved = bench.read("mine");
    assert!(
        ["# Above.\nflaps = { input = \"axis 6\", dead_zone_percent = 9", "# Beside."]
            .iter()
            .all(|it| saved.contains(it)),
        "{saved}"
    );
}
