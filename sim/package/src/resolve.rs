//! Choosing a version of each package, so that every need is met.

use std::collections::BTreeMap;

use semver::VersionReq;

use crate::Manifest;
use crate::error::{Result, refuse};

/// A club's index needs a few dozen. One that is built to be hard could take for ever.
const MOST_TRIES: u32 = 20_000;
/// Each is a level of recursion.
const MOST_CHOSEN: usize = tipstall_store::Register::MOST_PACKAGES;

/// A package that is wanted, and by whom.
#[derive(Clone)]
pub(crate) struct Need {
    pub(crate) name: String,
    pub(crate) versions: VersionReq,
    pub(crate) by: Option<String>,
}

struct Search<'a> {
    candidates: &'a [&'a Manifest],
    chosen: BTreeMap<&'a str, usize>,
    tries: u32,
    /// The first need that could not be met.
    stuck_at: Option<String>,
}

/// The indices of some of `candidates`, one to a name, that meet `needs` and their own. Earlier ones are preferred.
pub(crate) fn choose(mut needs: Vec<Need>, candidates: &[&Manifest]) -> Result<Vec<usize>> {
    needs.reverse();
    let mut search = Search { candidates, chosen: BTreeMap::new(), tries: 0, stuck_at: None };
    match (search.meet(needs), search.stuck_at) {
        (true, _) => Ok(search.chosen.into_values().collect()),
        (false, Some(why)) => refuse(why),
        (false, None) => refuse("these packages need too many others: install fewer at a time"),
    }
}

impl Search<'_> {
    /// The last of `needs` is taken first.
    fn meet(&mut self, mut needs: Vec<Need>) -> bool {
        let need = loop {
            let Some(need) = needs.pop() else { return true };
            match self.chosen.get(need.name.as_str()).map(|index| self.candidates[*index]) {
                Some(chosen) if need.versions.matches(&chosen.version) => {}
                Some(chosen) => {
                    return self.stick(|| {
                        format!("{need}, which does not go with {chosen}: update or remove one of them")
                    });
                }
                None => break need,
            }
        };
        let (all, mut has_any) = (self.candidates.iter().enumerate(), false);
        for (index, candidate) in
            all.filter(|(_, it)| it.name == need.name && need.versions.matches(&it.version))
        {
            (self.tries, has_any) = (self.tries + 1, true);
            if self.tries > MOST_TRIES || self.chosen.len() == MOST_CHOSEN {
                return false;
            }
            self.chosen.insert(&candidate.name, index);
            if self.meet([needs.clone(), Need::all_of(candidate)].concat()) {
                return true;
            }
            self.chosen.remove(candidate.name.as_str());
        }
        !has_any
            && self.stick(|| {
                format!("{need}, which no index offers: check its name, or add its index with --index")
            })
    }

    fn stick(&mut self, why: impl FnOnce() -> String) -> bool {
        self.stuck_at.get_or_insert_with(why);
        false
    }
}

impl Need {
    pub(crate) fn all_of(manifest: &Manifest) -> Vec<Self> {
        let need = |(name, versions): &(String, VersionReq)| Self {
            name: name.clone(),
            versions: versions.clone(),
            by: Some(manifest.to_string()),
        };
        manifest.needs.iter().map(need).collect()
    }
}

impl std::fmt::Display for Need {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let versions =
            if self.versions == VersionReq::STAR { String::new() } else { format!(" {}", self.versions) };
        match &self.by {
            Some(by) => write!(out, "{by} needs `{}`{versions}", self.name),
            None => write!(out, "you asked for `{}`{versions}", self.name),
        }
    }
}
