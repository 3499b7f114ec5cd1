//! Catching Ctrl-C, so that a run can clear away its unfinished files.

use std::io;
use std::thread::{self, JoinHandle};

pub(super) struct Interrupt(JoinHandle<()>);

impl Interrupt {
    /// From now on, a signal to stop does not end the process by itself.
    pub(super) fn watch() -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
        let signal = runtime.block_on(async { tipstall_os::stop_signal() })?;
        thread::Builder::new().name("signals".to_owned()).spawn(move || runtime.block_on(signal)).map(Self)
    }

    pub(super) fn has_come(&self) -> bool {
        self.0.is_finished()
    }
}
