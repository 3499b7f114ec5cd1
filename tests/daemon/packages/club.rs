//! A club's web server on loopback, and the machines that use it.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use serde_json::Value;
use tempfile::TempDir;
use tipstall_store::{Kind, Library};

use crate::rig::{printed, tipstall};

pub(super) struct Machine(pub(super) TempDir);

impl Machine {
    pub(super) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(super) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// `words` are parted by spaces.
    pub(super) fn command(&self, words: &str) -> Command {
        let mut command = tipstall(&self.0);
        command.args(words.split(' ')).env("NO_PROXY", "*").env("no_proxy", "*");
        command
    }

    #[track_caller]
    pub(super) fn json(&self, words: &str) -> Value {
        printed(self.command(words).arg("--json")).parse().unwrap()
    }

    /// Fails with `why` in its message, and leaves every file as it was.
    #[track_caller]
    pub(super) fn refuses(&self, words: &str, why: &str) {
        let (before, output) = (self.files(), self.command(words).output().unwrap());
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && said.contains(why), "{words}: {said}");
        assert!(self.files() == before, "{words} changed a file");
    }

    /// Each as its name and version.
    pub(super) fn installed(&self) -> Vec<String> {
        let heading =
            |it: &Value| format!("{} {}", it["name"].as_str().unwrap(), it["version"].as_str().unwrap());
        self.json("packages list")["packages"].as_array().unwrap().iter().map(heading).collect()
    }

    pub(super) fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let (mut files, mut waiting) = (BTreeMap::new(), vec![self.0.path().to_owned()]);
        while let Some(path) = waiting.pop() {
            waiting.extend(fs::read_dir(&path).into_iter().flatten().map(|entry| entry.unwrap().path()));
            files.insert(path.clone(), fs::read(path).unwrap_or_default());
        }
        files
    }
}

pub(super) fn stock(kind: Kind, name: &str) -> String {
    Library::stock().find(kind, name).unwrap().text().to_owned()
}

/// Serves the files of `folder`, and returns its address. Under `/stalls/` it sends half of a file, says so, and waits
/// for the client to go. Under `/cut/` it sends half and hangs up.
pub(super) fn serve(folder: &Path) -> (String, Receiver<()>) {
    let (listener, folder, (stalled, stalls)) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), folder.to_owned(), mpsc::channel());
    let address = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let mut lines = BufReader::new(stream.try_clone().unwrap()).lines().map_while(Result::ok);
            let head: Vec<String> = lines.by_ref().take_while(|line| !line.is_empty()).collect();
            let path = head.first().and_then(|line| line.split(' ').nth(1)).unwrap_or_default();
            let file = fs::read(folder.join(path.rsplit('/').next().unwrap()));
            let (status, body) = file.map_or(("404 Not Found", Vec::new()), |body| ("200 OK", body));
            let sent = if path.matches('/').count() > 1 { body.len() / 2 } else { body.len() };
            write!(
                stream,
                "HTTP/1.1 {status}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n",
                body.len()
            )
            .ok();
            stream.write_all(&body[..sent]).ok();
            if path.starts_with("/stalls/") {
                stalled.send(()).ok();
                lines.next();
            }
        }
    });
    (address, stalls)
}
