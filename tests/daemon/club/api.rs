//! The API as a builder meets it: its description, its WebSocket and the example.

use std::io::Read;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::rig::{Daemon, Process, number, printed};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// Debian's, which has its `websockets`.
const PYTHON: &str = "/usr/bin/python3";

#[test]
fn the_published_description_is_the_daemons_own_and_each_route_in_it_answers() {
    let daemon = Daemon::start(&["--input", "keyboard"]);
    let published: Value =
        serde_json::from_str(&std::fs::read_to_string(format!("{ROOT}/docs/openapi.json")).unwrap()).unwrap();
    assert!(daemon.get("openapi.json") == published, "write docs/openapi.json afresh, as docs/api.md says");

    for (path, operations) in
        published["paths"].as_object().unwrap().iter().filter(|(path, _)| !path.ends_with("invitation"))
    {
        let Some(name) =
            operations["get"]["responses"]["200"]["content"]["application/json"]["schema"]["$ref"].as_str()
        else {
            continue;
        };
        let (status, answer) = daemon.http(path.strip_prefix("/api/v1/").unwrap(), None, ("accept", "*/*"));
        let keys = |object: &Value| object.as_object().unwrap().keys().cloned().collect::<Vec<_>>();
        assert_eq!(
            (status, keys(&answer)),
            (200, keys(&published.pointer(&name[1..]).unwrap()["properties"])),
            "{path}"
        );
    }
}

#[test]
fn the_stream_gives_states_and_events_and_answers_commands_in_order() {
    let daemon = Daemon::start(&["--input", "keyboard", "--launch", "air"]);
    let client = r#"
import asyncio, json, sys, websockets
async def main():
    async with websockets.connect(f"ws://{sys.argv[1]}/api/v1/stream?rate=100") as stream:
        for command in ['{"type": "fail", "fault": "dead_stick"}', '{"type": "explode"}']:
            await stream.send(command)
        heard = {}
        while len(heard) < 4:
            for kind, body in json.loads(await stream.recv()).items():
                heard.setdefault(kind, body)
        print(json.dumps([heard, [kind for kind in heard if kind in ("done", "refused")]]))
asyncio.run(asyncio.wait_for(main(), 120))
"#;
    let said: Value = serde_json::from_str(&printed(Command::new(PYTHON).args([
        "-c",
        client,
        &daemon.address.to_string(),
    ])))
    .unwrap();
    let heard = &said[0];
    assert_eq!(said[1], serde_json::json!(["done", "refused"]));
    assert!(
        heard["event"]["fault"] == "dead_stick"
            && number(&heard["state"]["aircraft"][0]["airspeed_m_s"]) > 5.0,
        "{heard}"
    );
    assert!(heard["refused"]["error"].as_str().unwrap().contains("unknown variant `explode`"));
    assert!(
        daemon.http("stream?rate=251", None, ("accept", "*/*")).1["error"]
            .as_str()
            .unwrap()
            .contains("0 to 250")
    );
}

#[test]
fn the_example_gauge_shows_the_airspeed() {
    let daemon = Daemon::start(&["--input", "keyboard", "--launch", "air"]);
    daemon.command("pause");
    let mut python = Command::new(PYTHON);
    let mut gauge = Process(
        python
            .arg(format!("{ROOT}/examples/gauge.py"))
            .arg(daemon.address.to_string())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap(),
    );
    let mut line = [0; 52];
    gauge.0.stdout.as_mut().unwrap().read_exact(&mut line).unwrap();
    let (line, airspeed_m_s) = (String::from_utf8_lossy(&line), number(&daemon.ours()["airspeed_m_s"]));
    assert!(line.ends_with(&format!("{airspeed_m_s:4.1} m/s")), "{line}");
    assert_eq!(line.matches('#').count() as f64, airspeed_m_s.round());
}
