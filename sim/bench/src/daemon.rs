//! A daemon to be measured, in a process and a folder of its own.

use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use crate::BenchError;

/// It is ended when this is dropped, or when this process dies.
pub(crate) struct Daemon {
    pub(crate) address: SocketAddr,
    _process: Process,
    _home: TempDir,
}

struct Process(Child);

impl Daemon {
    pub(crate) fn start(program: &Path, options: &[&str]) -> Result<Self, BenchError> {
        let (home, mut command) = (TempDir::new()?, Command::new(program));
        command.args(["serve", "--as-child", "--listen", "127.0.0.1:0"]).args(options);
        command.env("TIPSTALL_HOME", home.path()).env("RUST_LOG", "error");
        let mut process = Process(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?);
        let announced = process.0.stdout.take().and_then(|out| BufReader::new(out).lines().next()?.ok());
        let address =
            announced.and_then(|line| line.parse().ok()).ok_or(BenchError::Stuck("a daemon to start"))?;
        Ok(Self { address, _process: process, _home: home })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}
