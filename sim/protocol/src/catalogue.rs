//! What there is to fly, and where.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::LessonListing;

/// The stock and installed files that a command can name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Catalogue {
    /// In order of title.
    pub aircraft: Vec<Listing>,
    /// In order of title.
    pub fields: Vec<Listing>,
    /// In order of title.
    pub scenarios: Vec<Listing>,
    /// In the order of the course.
    pub lessons: Vec<LessonListing>,
}

/// One file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Listing {
    /// What a command calls it.
    pub name: String,
    /// What it calls itself.
    pub title: String,
    /// A line about it, or nothing.
    pub description: String,
    /// Whether it is the user's own, and not stock.
    pub is_own: bool,
    /// The package that it came in, if any.
    pub package: Option<String>,
}
