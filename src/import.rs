//! `tipstall import`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::Args;
use tipstall_import::{Options, Unit};
use tipstall_store::{Library, write_atomically};

#[derive(Args)]
pub(crate) struct Import {
    /// An AVL geometry file, with its .mass and airfoil files beside it
    #[arg(value_name = "FILE.avl")]
    file: PathBuf,
    /// The aircraft file to write [default: FILE.toml, in the current folder]
    #[arg(long, value_name = "NAME.toml")]
    out: Option<PathBuf>,
    /// The model's unit of length: m, cm, mm, in or ft [default: its mass file's, or else a guess from its size]
    #[arg(long)]
    unit: Option<Unit>,
    /// Replace the aircraft file if it exists
    #[arg(long)]
    force: bool,
}

impl Import {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let named_alike = || Path::new(self.file.file_name().unwrap_or_default()).with_extension("toml");
        let out = self.out.unwrap_or_else(named_alike);
        let mut options = Options::default();
        options.unit = self.unit;
        let import = tipstall_import::import(&Library::from_environment(), &self.file, options)?;

        let shown = out.display();
        let is_toml = out.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
        ensure!(is_toml, "{shown} is not the name of an aircraft file: end it in .toml");
        ensure!(
            self.force || !out.exists(),
            "{shown} exists: add --force to replace it, or give another --out"
        );
        import.warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
        let airframe = import.airframe;
        write_atomically(&out, airframe.text.as_bytes())
            .with_context(|| format!("cannot write {shown}; check that its folder exists and is yours"))?;
        let (name, span_m, kg) = (&airframe.name, airframe.span_m(), airframe.mass().kg);
        writeln!(io::stdout(), "{name}: {span_m:.2} m, {kg:.3} kg. Fly it with: tipstall --aircraft {shown}")
            .ok();
        Ok(())
    }
}
