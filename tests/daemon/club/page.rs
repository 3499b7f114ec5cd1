//! The instructor's page, in Chromium at a phone's width.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tipstall_protocol::Sticks;

use super::rig::{Guest, INSTRUCTOR_CODE, PILOT_CODE, club_home};
use crate::namespaces::{CLUB, on_a_lan};
use crate::rig::{Daemon, Process, number, tipstall, wait_for};

const WIDTH: u32 = 360;
const NASTY: &str = "<img src=x onerror=alert(1)>";

/// It is driven by WebDriver.
struct Phone {
    session: String,
    _driver: Process,
}

impl Phone {
    fn new() -> Self {
        let mut driver =
            Process(Command::new("chromedriver").arg("--port=9515").stdout(Stdio::piped()).spawn().unwrap());
        let mut said = BufReader::new(driver.0.stdout.as_mut().unwrap()).lines();
        said.find(|line| line.as_ref().unwrap().contains("started successfully")).unwrap().unwrap();
        let mut phone = Self { session: "http://127.0.0.1:9515/session".to_owned(), _driver: driver };
        // The test is root in its own namespace, and Chromium will not start as root with its sandbox.
        let flags = [
            "--headless",
            "--no-sandbox",
            "--disable-gpu",
            "--disable-background-networking",
            "--no-proxy-server",
        ];
        let options = json!({ "args": flags, "mobileEmulation": { "deviceMetrics": { "width": WIDTH, "height": 740, "pixelRatio": 2 } } });
        let opened =
            phone.post("", json!({ "capabilities": { "alwaysMatch": { "goog:chromeOptions": options } } }));
        phone.session += &format!("/{}", opened["sessionId"].as_str().unwrap());
        phone
    }

    fn agent() -> ureq::Agent {
        ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().into()
    }

    #[track_caller]
    fn post(&self, route: &str, body: Value) -> Value {
        let mut reply =
            Self::agent().post(format!("{}{route}", self.session)).send(body.to_string()).unwrap();
        let mut answer: Value = serde_json::from_str(&reply.body_mut().read_to_string().unwrap()).unwrap();
        assert_eq!(reply.status(), 200, "{route} {body}: {answer}");
        answer["value"].take()
    }

    fn value_of(&self, expression: &str) -> Value {
        self.post("/execute/sync", json!({ "script": format!("return {expression}"), "args": [] }))
    }

    #[track_caller]
    fn until_it_says(&self, words: &str) {
        wait_for(words, || {
            self.value_of("document.body.innerText").as_str().unwrap().contains(words).then_some(())
        });
    }

    #[track_caller]
    fn act(&self, selector: &str, act: &str, body: Value) {
        let found = self.post("/element", json!({ "using": "css selector", "value": selector }));
        self.value_of(&format!(
            "document.querySelector({}).scrollIntoView({{block: 'center'}})",
            json!(selector)
        ));
        self.post(
            &format!(
                "/element/{}/{act}",
                found.as_object().unwrap().values().next().unwrap().as_str().unwrap()
            ),
            body,
        );
    }

    #[track_caller]
    fn tap(&self, selector: &str) {
        self.act(selector, "click", json!({}));
    }

    fn enter(&self, code: &str) {
        self.act("#code", "clear", json!({}));
        self.act("#code", "value", json!({ "text": code }));
        self.tap("#door button");
    }
}

impl Drop for Phone {
    fn drop(&mut self) {
        Self::agent().delete(&self.session).call().ok();
    }
}

#[test]
fn an_instructor_runs_the_evening_from_a_phone_and_a_pilot_only_looks() {
    on_a_lan(|| {
        let (home, runtime) = (club_home(), tokio::runtime::Runtime::new().unwrap());
        let mut command = tipstall(&home);
        command.env("RUST_LOG", "error").args([
            "serve",
            "--lan",
            "--input",
            "keyboard",
            "--launch",
            "air",
            "--forgiving",
        ]);
        let (host, phone) = (Daemon::spawn(command, home), Phone::new());
        for pilot in [NASTY, "Ben"] {
            runtime.block_on(async {
                Guest::join(host.address, pilot).await.carry_on(Sticks::idle().rudder(0.25))
            });
        }
        let open = |code: &str| phone.post("/url", json!({ "url": format!("http://{CLUB}:7470/#{code}") }));
        let until = |route: &str, pointer: &str, wanted: Value| {
            wait_for(pointer, || (host.get(route).pointer(pointer) == Some(&wanted)).then_some(()))
        };

        open("");
        phone.until_it_says("Instructor code");
        phone.enter("999999");
        phone.until_it_says("That code is wrong");
        phone.enter(INSTRUCTOR_CODE);
        [NASTY, "Link good", " V ", "tipstall join 10.77.0.1:7470\n--code 246810"]
            .into_iter()
            .for_each(|words| phone.until_it_says(words));
        assert_eq!(
            phone.value_of("document.querySelector('.gimbal.left').style.getPropertyValue('--x').trim()"),
            "0.25"
        );
        assert_eq!(phone.value_of("document.documentElement.scrollWidth"), WIDTH);
        let colours = "new Set(new Uint32Array(map.getContext('2d').getImageData(0, 0, map.width, map.height).data.buffer)).size";
        assert!(number(&phone.value_of(colours)) > 10.0, "the map is drawn");

        phone.act("#wind", "value", json!({ "text": "\u{e010}" }));
        until("flight", "/weather/wind_m_s", json!(15.0));
        phone.tap(".pilot:nth-child(2)");
        wait_for("Ben to be chosen", || {
            (phone.value_of("document.getElementById('student-name').textContent") == "Ben").then_some(())
        });
        phone.tap("#fail");
        until("state", "/aircraft/2/faults/known", json!(["dead_stick"]));
        phone.until_it_says("Failed: dead stick");
        phone.tap("#reset");
        until("state", "/aircraft/2/resets", json!(1));
        assert_eq!(host.get("state")["aircraft"][1]["resets"], 0);
        phone.tap("#rewind");
        wait_for("a rewind", || host.get("events").to_string().contains("rewound").then_some(()));
        for (choice, button) in [("#aircraft [value=sport]", "#give"), ("#lesson [value=landing]", "#teach")]
        {
            phone.tap(choice);
            phone.tap(button);
            until("club", "/seats/1/aircraft", json!("sport"));
        }
        until("flight", "/lesson/name", json!("landing"));
        assert_eq!(host.get("club")["aircraft"][0]["seat"], 2);
        phone.tap("#buddy [value='1']");
        phone.until_it_says("Instructing");

        phone.post("/url", json!({ "url": phone.value_of("sheet.href") }));
        phone.until_it_says("Progress sheet");
        open(PILOT_CODE);
        phone.until_it_says("Ben");
        assert!(!phone.value_of("document.body.innerText").as_str().unwrap().contains("Rewind"));
    });
}
