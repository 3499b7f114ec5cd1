//! Which aircraft must be earned, in a career.

use tipstall_store::{Kind, Library};

use crate::LogbookError;

const FORMAT: u32 = 1;

/// Each aircraft that needs a rating, and that rating.
pub(crate) struct Career(Vec<(String, String)>);

impl Career {
    pub(crate) fn read(library: &Library) -> Result<Self, LogbookError> {
        let fleet = library.names(Kind::Aircraft);
        let file = library.find(Kind::Settings, "career")?;
        let needs = file.read(FORMAT, |top| {
            let mut needs = top.table("needs").required()?;
            let named = needs.keys();
            let need = |aircraft: String| {
                if !fleet.contains(&aircraft) {
                    let remedy = format!("use one of: {}", fleet.join(", "));
                    needs.reject(&aircraft, format!("no aircraft is called `{aircraft}`"), remedy);
                }
                let rating = needs.text(&aircraft).required();
                (aircraft, rating)
            };
            Some(named.into_iter().map(need).collect())
        })?;
        Ok(Self(needs))
    }

    /// Those that `ratings` do not unlock.
    pub(crate) fn locked(&self, ratings: &[String]) -> Vec<(String, String)> {
        let is_held = |needed: &str| ratings.iter().any(|held| are_alike(held, needed));
        self.0.iter().filter(|(_, needed)| !is_held(needed)).cloned().collect()
    }

    pub(crate) fn unlocked_by(&self, rating: &str) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(_, needed)| are_alike(needed, rating)).map(|(name, _)| name.as_str())
    }
}

fn are_alike(rating: &str, other: &str) -> bool {
    rating.to_lowercase() == other.to_lowercase()
}
