//! `tipstall manual`, for packagers: the manual pages and completions, made from the command line itself.

use std::fs;
use std::path::PathBuf;

use anyhow::Context;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::arguments::Arguments;

/// Where each shell looks, under a prefix's `share`.
const COMPLETIONS: [(Shell, &str); 3] = [
    (Shell::Bash, "bash-completion/completions/tipstall"),
    (Shell::Zsh, "zsh/vendor-completions/_tipstall"),
    (Shell::Fish, "fish/vendor_completions.d/tipstall.fish"),
];

#[derive(Args)]
pub(crate) struct Manual {
    /// Such as ~/.local/share
    share: PathBuf,
}

impl Manual {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        self.write()
            .with_context(|| format!("cannot write in {}; name a folder that is yours", self.share.display()))
    }

    fn write(&self) -> std::io::Result<()> {
        for (shell, path) in COMPLETIONS {
            let (path, mut script) = (self.share.join(path), Vec::new());
            clap_complete::generate(shell, &mut Arguments::command(), "tipstall", &mut script);
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::write(path, script)?;
        }
        let pages = self.share.join("man/man1");
        fs::create_dir_all(&pages)?;
        clap_mangen::generate_to(Arguments::command(), pages)
    }
}
