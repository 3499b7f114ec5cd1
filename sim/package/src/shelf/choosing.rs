//! Choosing what is to be installed, and from where.

use std::cmp::Reverse;

use semver::{Comparator, Op, VersionReq};

use super::commit::{Held, State};
use crate::error::Result;
use crate::resolve::{self, Need};
use crate::source::Source;
use crate::{Manifest, Offer, Package, PackageError, index};

/// What a package could be taken from.
pub(super) enum Candidate {
    Fetched(Package, Source),
    Held(Held),
    Offered(Offer),
}

/// The names of packages that are not to be left as they are.
#[derive(Clone, Copy)]
pub(super) enum Fresh<'a> {
    /// Even in the same version, which mends one that is damaged.
    Fetched(&'a [String]),
    IfNewer(&'a [String]),
}

impl State {
    /// What the indexes offer. A package that is installed is offered only by the index that it came from, unless it is
    /// `freed` to change that. Any other is offered by the first index that has it.
    pub(super) fn offers(&self, freed: &[String], warnings: &mut Vec<String>) -> Result<Vec<Offer>> {
        let all = offers_of(&self.indexes, warnings)?;
        let is_entitled = |offer: &&Offer| {
            let name = &offer.manifest.name;
            let home = match self
                .held
                .iter()
                .find(|it| it.package.manifest.name == *name && !freed.contains(name))
            {
                Some(held) => held.index.as_ref(),
                None => all.iter().find(|it| it.manifest.name == *name).map(|first| &first.index),
            };
            home == Some(&offer.index)
        };
        Ok(all.iter().filter(is_entitled).cloned().collect())
    }

    /// All that would be installed once `needs` were met. What is held stays as it is if it can, but for what is `fresh`.
    pub(super) fn choose(
        &self,
        needs: &[Need],
        fetched: &[Candidate],
        offers: &[Offer],
        fresh: Fresh<'_>,
    ) -> Result<Vec<Held>> {
        let held = self.held.iter().cloned().map(Candidate::Held);
        let others: Vec<Candidate> = held.chain(offers.iter().cloned().map(Candidate::Offered)).collect();
        let mut ranked: Vec<&Candidate> = others.iter().collect();
        ranked.sort_by_key(|it| {
            let Manifest { name, version, .. } = it.manifest();
            let turn = match (it, fresh) {
                (Candidate::Held(_), Fresh::Fetched(names)) if names.contains(name) => 2,
                (Candidate::Held(_), Fresh::IfNewer(names)) if names.contains(name) => 1,
                (Candidate::Held(_), _) => 0,
                _ => 1,
            };
            (turn, Reverse(version))
        });
        ranked.splice(0..0, fetched);

        let kept = self
            .held
            .iter()
            .map(|it| &it.package.manifest)
            .filter(|it| needs.iter().all(|need| need.name != it.name));
        let kept = kept.map(|it| Need { name: it.name.clone(), versions: at(Op::GreaterEq, it), by: None });
        let manifests: Vec<&Manifest> = ranked.iter().map(|it| it.manifest()).collect();
        let chosen = resolve::choose(needs.iter().cloned().chain(kept).collect(), &manifests)?;
        chosen.into_iter().map(|index| ranked[index].take()).collect()
    }
}

impl Candidate {
    pub(super) fn manifest(&self) -> &Manifest {
        match self {
            Self::Fetched(package, _) | Self::Held(Held { package, .. }) => &package.manifest,
            Self::Offered(offer) => &offer.manifest,
        }
    }

    fn take(&self) -> Result<Held> {
        Ok(match self {
            Self::Fetched(package, source) => {
                Held { package: package.clone(), source: Some(source.to_string()), index: None }
            }
            Self::Held(held) => held.clone(),
            Self::Offered(offer) => {
                Held { package: offer.fetch()?, source: None, index: Some(offer.index.clone()) }
            }
        })
    }
}

pub(super) fn exactly(manifest: &Manifest) -> Need {
    Need { name: manifest.name.clone(), versions: at(Op::Exact, manifest), by: None }
}

pub(super) fn at(op: Op, Manifest { version, .. }: &Manifest) -> VersionReq {
    let (major, minor, patch, pre) =
        (version.major, Some(version.minor), Some(version.patch), version.pre.clone());
    VersionReq::from_iter([Comparator { op, major, minor, patch, pre }])
}

/// In the order of `indexes`. One that does not answer is passed over, unless none does.
pub(super) fn offers_of(indexes: &[String], warnings: &mut Vec<String>) -> Result<Vec<Offer>> {
    let (mut offers, mut failures): (Vec<Offer>, Vec<PackageError>) = Default::default();
    for index in indexes {
        match Source::new(index).and_then(|index| index::offers_at(&index)) {
            Ok(mut own) => offers.append(&mut own),
            Err(why) => failures.push(why),
        }
    }
    if let Some(first) = failures.first().filter(|_| failures.len() == indexes.len()) {
        return Err(first.clone());
    }
    warnings.extend(failures.iter().map(|why| format!("an index was passed over: {why}")));
    Ok(offers)
}
