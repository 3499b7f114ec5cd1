//! The file itself: as other programs see it, and when it is cut, spoilt, old or too new.

use std::io::Cursor;
use std::path::Path;

use mcap::records::Metadata;
use mcap::{MessageStream, Summary, Writer};
use serde_json::Value;
use tempfile::TempDir;
use tipstall_protocol::Launch;
use tipstall_recording::{Ending, Player, Recording};

use crate::rig::{Outing, cruise, from_the_future, opened, saved, short_flight};

/// Foxglove refuses a schema with a union, a reference or a list of lists anywhere in it.
fn assert_plain(schema: &Value, path: &str) {
    match schema["type"].as_str() {
        Some("object") => {
            schema["properties"].as_object().unwrap().iter().for_each(|(key, it)| assert_plain(it, key))
        }
        Some("array") if schema["items"]["type"] != "array" => assert_plain(&schema["items"], path),
        Some("boolean" | "string" | "number" | "integer") => {}
        _ => panic!("{path} is not plain: {schema}"),
    }
}

/// Every key has its type in `schema`.
fn assert_described(value: &Value, schema: &Value, path: &str) {
    let kind = schema["type"].as_str().unwrap_or_else(|| panic!("{path} has no plain type: {schema}"));
    match (value, kind) {
        (Value::Object(keys), "object") => keys
            .iter()
            .for_each(|(key, it)| assert_described(it, &schema["properties"][key], &format!("{path}.{key}"))),
        (Value::Array(items), "array") => {
            items.iter().for_each(|it| assert_described(it, &schema["items"], path))
        }
        (Value::Null, _) => assert_eq!(schema["nullable"], true, "{path}"),
        (Value::Number(_), "number" | "integer")
        | (Value::String(_), "string")
        | (Value::Bool(_), "boolean") => {}
        _ => panic!("{path} is {value}, and not of type {kind}"),
    }
}

#[test]
fn the_formats_own_reader_agrees_with_the_summary_and_the_schemas_describe_what_is_plotted() {
    let mut outing = Outing::new(Launch::Air, 250);
    outing.dive_until_broken();
    outing.hold(cruise(), 1.0);
    let bytes = outing.finish();
    let (summary, mut count) = (Summary::read(&bytes).unwrap().unwrap(), 0);
    for message in MessageStream::new(&bytes).unwrap().map(Result::unwrap) {
        let (channel, schema) = (&message.channel, message.channel.schema.as_ref().unwrap());
        assert_eq!((&*channel.message_encoding, &*schema.encoding), ("json", "jsonschema"));
        assert_eq!(summary.channels[&channel.id], *channel);
        if ["/state", "/scene", "/events"].contains(&&*channel.topic) {
            let [value, schema] = [&message.data, &schema.data].map(|it| serde_json::from_slice(it).unwrap());
            assert_described(&value, &schema, &channel.topic);
        }
        count += 1;
    }
    summary
        .schemas
        .values()
        .for_each(|it| assert_plain(&serde_json::from_slice(&it.data).unwrap(), &it.name));
    assert_eq!((summary.stats.unwrap().message_count, summary.schemas.len()), (count, 6));
}

#[test]
fn a_replay_is_within_millimetres_of_the_flight_between_its_states_too() {
    let (mut outing, mut flown) = (Outing::new(Launch::Air, 250), Vec::new());
    for _ in 0..600 {
        outing.step(cruise().aileron(0.3));
        flown.push(outing.frame.clone());
    }
    let mut player = Player::new(opened(&outing.finish())).unwrap();
    for then in flown[10..590].iter().rev() {
        let played = player.frame_at(then.snapshot.time_s).unwrap().unwrap();
        let (played_body, body) = (&played.bodies[0], &then.bodies[0]);
        // At 2 g, a chord of 40 ms is 4 mm from its arc.
        assert!(played_body.datum_ned_m.distance(body.datum_ned_m) < 0.005, "{}", then.snapshot.time_s);
        assert!(played_body.world_from_body.angle_between(body.world_from_body) < 0.01);
        assert_eq!(
            (played_body.segments.len(), played.snapshot.aircraft[0].sticks.aileron),
            (body.segments.len(), 0.3)
        );
    }
}

#[test]
fn cut_anywhere_it_plays_and_verifies_as_far_as_it_goes() {
    let (bytes, folder, mut lengths_s) = (short_flight(), TempDir::new().unwrap(), Vec::new());
    for cut in (0..bytes.len()).step_by(499) {
        match Recording::open(&saved(folder.path(), "cut.mcap", &bytes[..cut])) {
            Ok(mut recording) => {
                let states = recording.frames().count();
                assert_eq!(states, (recording.length_s() * 25.0).round() as usize);
                lengths_s.push(recording.length_s());
            }
            Err(why) => {
                assert!(lengths_s.is_empty() && why.to_string().contains("cut.mcap holds no flight"), "{why}")
            }
        }
    }
    lengths_s.dedup();
    assert_eq!(lengths_s, [0.48, 1.0, 1.48, 2.0, 2.48, 3.0]);

    let mut outing = Outing::new(Launch::Air, 250);
    outing.hold(cruise(), 2.2);
    let mut unfinished = opened(&outing.bytes[..outing.bytes.len() - 1]);
    let outcome = unfinished.verify(drop).unwrap();
    assert_eq!((outcome.ending, outcome.ticks, outcome.first_difference), (Ending::Cut, 375, None));
    assert_eq!(opened(&bytes).ending(), Ending::Whole);
}

#[test]
fn a_spoilt_byte_never_panics_nor_plays_a_wrong_state() {
    let (bytes, folder) = (short_flight(), TempDir::new().unwrap());
    let true_frames: Vec<_> = opened(&bytes).frames().map(Result::unwrap).collect();
    // The MCAP specification puts a chunk's opcode this far before the name of its compression.
    let opcodes =
        bytes.windows(8).enumerate().filter(|(_, it)| it == b"\x04\0\0\0zstd").map(|(at, _)| at - 37);
    for at in (0..bytes.len()).step_by(211).chain(opcodes) {
        let mut spoilt = bytes.clone();
        spoilt[at] ^= 0x55;
        if let Ok(mut recording) = Recording::open(&saved(folder.path(), "spoilt.mcap", &spoilt)) {
            assert!(recording.frames().all(|frame| true_frames.contains(&frame.unwrap())), "byte {at}");
            // Only chunks have checksums, so a spoilt name in the head may leave a flight with no states.
            let is_short = ![0.0, 3.0].contains(&recording.length_s());
            assert!(!is_short || recording.ending() == Ending::Spoilt, "byte {at}");
        }
    }
}

/// `bytes` with each message of `topic` changed, or left out for none.
fn rewritten(bytes: &[u8], topic: &str, change: impl Fn(String) -> Option<String>) -> Vec<u8> {
    let mut writer = Writer::new(Cursor::new(Vec::new())).unwrap();
    let metadata = [("format".to_owned(), "1".to_owned())].into();
    writer.write_metadata(&Metadata { name: "tipstall".to_owned(), metadata }).unwrap();
    for mut message in MessageStream::new(bytes).unwrap().map(Result::unwrap) {
        let json = String::from_utf8(message.data.to_vec()).unwrap();
        if let Some(json) = if message.channel.topic == topic { change(json) } else { Some(json) } {
            message.data = json.into_bytes().into();
            writer.write(&message).unwrap();
        }
    }
    writer.finish().unwrap();
    writer.into_inner().into_inner()
}

#[test]
fn what_cannot_be_understood_is_owned_up_to_and_spoils_only_what_needs_it() {
    let bytes = short_flight();
    let unknown_command =
        |json: String| Some(json.replace(r#""commands":[]"#, r#""commands":[{"type":"warp"}]"#));
    for changed in [rewritten(&bytes, "/setup", unknown_command), rewritten(&bytes, "/inputs", |_| None)] {
        let mut recording = opened(&changed);
        assert_eq!(recording.frames().flatten().count(), 75);
        assert!(recording.verify(drop).unwrap_err().to_string().contains("can only be played"));
    }
    let mut recording =
        opened(&rewritten(&bytes, "/state", |json| Some(json.replace(r#""ok""#, r#""psychic""#))));
    assert!(recording.frames().next().unwrap().unwrap_err().to_string().contains("cannot be understood"));
}

#[test]
fn a_newer_format_is_refused_by_name() {
    let folder = TempDir::new().unwrap();
    let path = saved(folder.path(), "tomorrow.mcap", &from_the_future(short_flight()));
    let why = Recording::open(&path).err().unwrap().to_string();
    assert!(why.contains("tomorrow.mcap was recorded by Tipstall") && why.contains("in format 9"), "{why}");
}

/// The sample is never to be made again: it stands for what users have on their disks.
#[test]
fn a_recording_in_format_1_still_plays_whole() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/recordings/format-1.mcap");
    let mut recording = Recording::open(&path).unwrap();
    let stored = MessageStream::new(&std::fs::read(&path).unwrap())
        .unwrap()
        .map(Result::unwrap)
        .filter(|message| message.channel.topic == "/state")
        .map(|message| serde_json::from_slice::<Value>(&message.data).unwrap())
        .collect::<Vec<_>>();
    let frames: Vec<_> = recording.frames().map(Result::unwrap).collect();
    assert!(recording.ending() == Ending::Whole && frames.len() == stored.len() && frames.len() > 100);
    for (frame, stored) in frames.iter().zip(&stored) {
        let (ours, stored) = (&frame.snapshot.aircraft[0], &stored["aircraft"][0]);
        assert_eq!(
            (ours.position_ned_m.z, ours.sticks.elevator),
            (stored["position_ned_m"][2].as_f64().unwrap(), stored["sticks"]["elevator"].as_f64().unwrap())
        );
        assert!(!frame.bodies[0].segments.is_empty());
    }
    for words in ["motor mount buckled", "rewound", "the student has control"] {
        assert!(recording.marks().iter().any(|(_, mark)| mark.contains(words)), "{:?}", recording.marks());
    }
    // The physics may have changed since, but its files and inputs must still be understood.
    assert!(recording.verify(drop).unwrap().ticks > 0);
}
