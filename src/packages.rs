//! `tipstall pack` and `tipstall packages`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use serde_json::{Value, json};
use tipstall_package::{InstallOptions, Listed, Manifest, Offer, Outcome, Packing, Shelf};
use tipstall_store::{Kind, Library};

use crate::output::finished;

#[derive(Args)]
pub(crate) struct Pack {
    /// Aircraft, parts, fields and lessons, by path or name. Their airfoils and meshes are written in
    #[arg(value_name = "NAME.toml", required = true)]
    files: Vec<String>,
    /// The package to write [default: NAME-VERSION.zip, beside any index]
    #[arg(long, value_name = "FILE.zip")]
    out: Option<PathBuf>,
    /// What the package is called [default: its first file's name]
    #[arg(long)]
    name: Option<String>,
    /// Raise it each time, so that `packages update` sees the change
    #[arg(long, default_value = "1.0.0")]
    version: String,
    /// A line about it
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    description: String,
    /// Another package that it needs, as in club-parts@1.2 (repeatable)
    #[arg(long, value_name = "NAME[@VERSIONS]")]
    needs: Vec<String>,
    /// List it in this index too, which is made if need be
    #[arg(long, value_name = "INDEX.toml")]
    index: Option<PathBuf>,
    /// Print JSON in place of the summary
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
pub(crate) struct Packages {
    #[command(subcommand)]
    action: Action,
    /// Print JSON in place of the table
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Action {
    /// Install packages, with all that they need
    Install {
        /// A .zip file, its address, or a name from an index, with any versions after an @
        #[arg(value_name = "FILE|URL|NAME", required = true)]
        wanted: Vec<String>,
        /// The path or address of an index to look names up in. It is remembered
        #[arg(long, value_name = "INDEX")]
        index: Option<String>,
        /// Refuse the file unless it has this checksum
        #[arg(long, value_name = "HEX")]
        sha256: Option<String>,
    },
    /// Show what is installed
    List {
        /// Show what the remembered indexes offer
        #[arg(long)]
        available: bool,
        /// Show what this index offers
        #[arg(long, value_name = "INDEX")]
        index: Option<String>,
    },
    /// Remove packages
    Remove {
        #[arg(value_name = "NAME", required = true)]
        names: Vec<String>,
    },
    /// Take the newest versions, from where each package came
    Update {
        /// [default: all of them]
        #[arg(value_name = "NAME")]
        names: Vec<String>,
    },
}

impl Pack {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let first = self.files.first().and_then(|file| Path::new(file).file_name()).unwrap_or_default();
        let first = first.to_string_lossy().to_lowercase();
        let name = self.name.unwrap_or_else(|| first.trim_end_matches(".toml").to_owned());
        let manifest = Manifest::new(&name, &self.version, &self.description, &self.needs)?;
        let usual = format!("{}-{}.zip", manifest.name(), manifest.version());
        let path = self.out.unwrap_or_else(|| self.index.clone().unwrap_or_default().with_file_name(usual));
        let mut packing = Packing::new(manifest, self.files, path.clone());
        packing.index = self.index;
        let packed = packing.write(&Library::from_environment())?;
        packed.warnings.iter().for_each(|warning| tracing::warn!("{warning}"));

        let (manifest, contents, sha256) =
            (packed.package.manifest(), packed.package.contents(), &packed.sha256);
        let mut described = described(manifest, &contents);
        (described["file"], described["sha256"]) = (path.to_string_lossy().into(), sha256.as_str().into());
        finished(match self.json {
            true => writeln!(io::stdout(), "{described}"),
            false => writeln!(
                io::stdout(),
                "Packed {manifest} as {}: {}\nsha256 {sha256}",
                path.display(),
                in_words(&contents)
            ),
        })
    }
}

impl Packages {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let (shelf, out) = (Shelf::new(&Library::from_environment()), &mut io::stdout().lock());
        let outcome = match self.action {
            Action::List { available: false, index: None } => {
                return finished(write_list(out, &shelf.list()?, self.json));
            }
            Action::List { index, .. } => {
                return finished(write_offers(out, &shelf.offers(index.as_deref())?, self.json));
            }
            Action::Install { wanted, index, sha256 } => {
                let mut options = InstallOptions::default();
                (options.index, options.sha256) = (index, sha256);
                shelf.install(&wanted, &options)?
            }
            Action::Remove { names } => shelf.remove(&names)?,
            Action::Update { names } => shelf.update(&names)?,
        };
        outcome.warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
        finished(write_outcome(out, &outcome, self.json))
    }
}

fn write_outcome(
    out: &mut impl Write,
    Outcome { installed, removed, .. }: &Outcome,
    as_json: bool,
) -> io::Result<()> {
    if as_json {
        let removed: Vec<Value> = removed.iter().map(heading).collect();
        return writeln!(
            out,
            "{}",
            json!({ "installed": installed.iter().map(listing).collect::<Vec<_>>(), "removed": removed })
        );
    }
    removed.iter().try_for_each(|manifest| writeln!(out, "Removed {manifest}"))?;
    installed
        .iter()
        .try_for_each(|it| writeln!(out, "Installed {}: {}", it.manifest, in_words(&it.contents)))?;
    if installed.is_empty() && removed.is_empty() { writeln!(out, "Nothing needed changing") } else { Ok(()) }
}

fn write_list(out: &mut impl Write, all: &[Listed], as_json: bool) -> io::Result<()> {
    if as_json {
        return writeln!(out, "{}", json!({ "packages": all.iter().map(listing).collect::<Vec<_>>() }));
    }
    let rows = all
        .iter()
        .map(|it| (&it.manifest, format!("{}  {}", in_words(&it.contents), it.manifest.description())));
    write_rows(out, rows.collect(), "No packages are installed")
}

fn write_offers(out: &mut impl Write, offers: &[Offer], as_json: bool) -> io::Result<()> {
    let manifests = offers.iter().map(Offer::manifest);
    if as_json {
        return writeln!(out, "{}", json!({ "packages": manifests.map(heading).collect::<Vec<_>>() }));
    }
    write_rows(
        out,
        manifests.map(|it| (it, it.description().to_owned())).collect(),
        "Nothing is on offer: name an index with --index",
    )
}

fn write_rows(out: &mut impl Write, rows: Vec<(&Manifest, String)>, if_none: &str) -> io::Result<()> {
    let Some(width) = rows.iter().map(|(it, _)| it.to_string().chars().count()).max() else {
        return writeln!(out, "{if_none}");
    };
    rows.iter().try_for_each(|(manifest, rest)| {
        writeln!(out, "{}", format!("{:width$}  {rest}", manifest.to_string()).trim_end())
    })
}

fn heading(manifest: &Manifest) -> Value {
    json!({ "name": manifest.name(), "version": manifest.version(), "description": manifest.description() })
}

fn described(manifest: &Manifest, contents: &[(Kind, String)]) -> Value {
    let mut described = heading(manifest);
    by_kind(contents).for_each(|(kind, names)| described[kind] = names.into());
    described
}

fn listing(listed: &Listed) -> Value {
    let mut listing = described(&listed.manifest, &listed.contents);
    listing["source"] = listed.source.clone().into();
    listing
}

fn in_words(contents: &[(Kind, String)]) -> String {
    by_kind(contents)
        .map(|(kind, names)| format!("{kind} {}", names.join(", ")))
        .collect::<Vec<_>>()
        .join("; ")
}

fn by_kind(contents: &[(Kind, String)]) -> impl Iterator<Item = (&'static str, Vec<&str>)> {
    let groups = contents.chunk_by(|a, b| a.0 == b.0);
    groups.map(|group| (group[0].0.folder(), group.iter().map(|(_, name)| name.as_str()).collect()))
}
