//! The packages that are installed, and changing which those are.

mod choosing;
mod commit;

use std::path::Path;

use semver::Op;
use tipstall_store::{Kind, Library};

use self::choosing::{Candidate, Fresh, at, exactly, offers_of};
use self::commit::{Held, State};
use crate::error::{Result, refuse};
use crate::resolve::Need;
use crate::source::Source;
use crate::{Manifest, Offer, Package, index};

/// The packages of one settings folder. A method that fails, or is cut short, changes nothing.
pub struct Shelf {
    library: Library,
}

/// One that is installed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listed {
    /// What it says of itself.
    pub manifest: Manifest,
    /// The kind and name of each thing in it.
    pub contents: Vec<(Kind, String)>,
    /// The path or address that it came from, or that of its index.
    pub source: Option<String>,
}

/// What a change came to.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Outcome {
    /// Those that are new, or in another version.
    pub installed: Vec<Listed>,
    /// Those that have gone, or given way to another version.
    pub removed: Vec<Manifest>,
    /// What the user should know.
    pub warnings: Vec<String>,
}

/// Where to look for what is to be installed, and what to expect. Start from the default.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct InstallOptions {
    /// The path or address of an index, which is asked first, and is remembered.
    pub index: Option<String>,
    /// The checksum that a path or address must have.
    pub sha256: Option<String>,
}

impl Shelf {
    /// That of `library`. Every pilot shares it.
    pub fn new(library: &Library) -> Self {
        Self { library: library.clone().for_pilot(None) }
    }

    /// In order of name.
    pub fn list(&self) -> Result<Vec<Listed>> {
        Ok(State::read(&self.library)?.held.iter().map(Held::listed).collect())
    }

    /// The newest version of all that `index` offers, or with none, that the remembered indexes do. In order of name.
    pub fn offers(&self, index: Option<&str>) -> Result<Vec<Offer>> {
        let indexes = index
            .map_or_else(|| State::read(&self.library).map(|it| it.indexes), |it| Ok(vec![it.to_owned()]))?;
        let mut offers = offers_of(&indexes, &mut Vec::new())?;
        offers.sort_by(|a, b| {
            (&a.manifest.name, &b.manifest.version).cmp(&(&b.manifest.name, &a.manifest.version))
        });
        offers.dedup_by(|a, b| a.manifest.name == b.manifest.name);
        Ok(offers)
    }

    /// Installs each of `wanted`, with all that it needs. Each is a path, an address, or a name with any versions after
    /// an `@`.
    pub fn install(&self, wanted: &[String], options: &InstallOptions) -> Result<Outcome> {
        let (index, sha256) = (options.index.as_deref(), options.sha256.as_deref());
        let (mut state, mut warnings) = (State::read(&self.library)?, Vec::new());
        let (files, names): (Vec<&String>, Vec<&String>) = wanted.iter().partition(|it| is_a_file(it));
        if sha256.is_some() && (files.len(), names.len()) != (1, 0) {
            return refuse("--sha256 is for one path or address: an index has the checksums of its own");
        }
        if let Some(index) = index.map(Source::new).transpose()?.map(|it| it.to_string()) {
            state.indexes.retain(|known| *known != index);
            state.indexes.insert(0, index);
        }
        let mut fetched = Vec::new();
        for file in files {
            let source = Source::new(file)?;
            fetched.push(Candidate::Fetched(index::fetch(&source, sha256)?, source));
        }
        let names: Vec<String> = names.into_iter().cloned().collect();
        let asked = Manifest::new("asked", "1", "", &names)?.needs;
        let mut needs: Vec<Need> = fetched.iter().map(|it| exactly(it.manifest())).collect();
        needs.extend(asked.into_iter().map(|(name, versions)| Need { name, versions, by: None }));

        // A file that needs nothing more is installed with no network.
        let offline = state
            .choose(&needs, &fetched, &[], Fresh::Fetched(&[]))
            .ok()
            .filter(|_| names.is_empty() && index.is_none());
        let held = match offline {
            Some(chosen) => chosen,
            None => {
                let fresh: Vec<String> =
                    needs[fetched.len()..].iter().map(|need| need.name.clone()).collect();
                let is_free_to_move = |name: &&String| {
                    index.is_some()
                        || state
                            .held
                            .iter()
                            .any(|it| it.package.manifest.name == **name && it.index.is_none())
                };
                // One that has just been named must answer.
                index.map(|_| offers_of(&state.indexes[..1], &mut Vec::new())).transpose()?;
                let offers = state.offers(
                    &fresh.iter().filter(is_free_to_move).cloned().collect::<Vec<_>>(),
                    &mut warnings,
                )?;
                state.choose(&needs, &fetched, &offers, Fresh::Fetched(&fresh))?
            }
        };
        state.commit(held, warnings)
    }

    /// Takes the newest version of each of `names`, or with none of every package, that the others allow.
    pub fn update(&self, names: &[String]) -> Result<Outcome> {
        let (state, mut warnings) = (State::read(&self.library)?, Vec::new());
        let names = if names.is_empty() { state.names() } else { state.known(names)? };
        let (mut fetched, mut needs) = (Vec::new(), Vec::new());
        for Held { package, source, .. } in
            state.held.iter().filter(|it| names.contains(&it.package.manifest.name))
        {
            let own = &package.manifest;
            needs.push(Need { name: own.name.clone(), versions: at(Op::GreaterEq, own), by: None });
            let Some(source) = source.as_deref().map(Source::new).transpose()? else { continue };
            match index::fetch(&source, None) {
                Ok(new) if new.manifest.name == own.name => fetched
                    .extend((new.manifest.version > own.version).then_some(Candidate::Fetched(new, source))),
                Ok(new) => {
                    warnings.push(format!("{own} was not updated, as {source} is now {}", new.manifest))
                }
                Err(why) => warnings.push(format!("{own} was not updated: {why}")),
            }
        }
        let has_an_index =
            state.held.iter().any(|it| it.index.is_some() && names.contains(&it.package.manifest.name));
        let offers =
            if has_an_index || !fetched.is_empty() { state.offers(&[], &mut warnings)? } else { Vec::new() };
        let held = state.choose(&needs, &fetched, &offers, Fresh::IfNewer(&names))?;
        state.commit(held, warnings)
    }

    /// Removes each of `names`, unless one that stays needs it.
    pub fn remove(&self, names: &[String]) -> Result<Outcome> {
        let state = State::read(&self.library)?;
        let names = state.known(names)?;
        let kept: Vec<Held> =
            state.held.iter().filter(|it| !names.contains(&it.package.manifest.name)).cloned().collect();
        if let Some(need) =
            kept.iter().flat_map(|it| Need::all_of(&it.package.manifest)).find(|it| names.contains(&it.name))
        {
            return refuse(format!("{need}: remove both together"));
        }
        state.commit(kept, Vec::new())
    }

    /// Checks `package` as on a machine that has only it and what it needs. Returns any warnings.
    pub(crate) fn try_alone(&self, package: &Package) -> Result<Vec<String>> {
        let held =
            if package.manifest.needs.is_empty() { Vec::new() } else { State::read(&self.library)?.held };
        let mut all: Vec<&Package> = held.iter().map(|it| &it.package).collect();
        all.retain(|it| it.manifest.name != package.manifest.name);
        all.push(package);
        commit::check(package, &all)
    }
}

impl State {
    fn names(&self) -> Vec<String> {
        self.held.iter().map(|it| it.package.manifest.name.clone()).collect()
    }

    /// `names` in lower case, if every one is installed.
    fn known(&self, names: &[String]) -> Result<Vec<String>> {
        let (names, all): (Vec<String>, _) =
            (names.iter().map(|name| name.trim().to_lowercase()).collect(), self.names());
        match names.iter().find(|name| !all.contains(name)) {
            Some(name) => refuse(format!(
                "no package called `{name}` is installed: `tipstall packages list` shows those that are"
            )),
            None => Ok(names),
        }
    }
}

fn is_a_file(wanted: &str) -> bool {
    wanted.contains(['/', '\\'])
        || Path::new(wanted).extension().is_some_and(|it| it.eq_ignore_ascii_case("zip"))
}
