//! Why a package was not made, installed or removed.

use std::io;
use std::path::Path;

use tipstall_store::{FindError, Problems};

/// It displays the cause and the remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PackageError(String);

pub(crate) type Result<T> = std::result::Result<T, PackageError>;

impl PackageError {
    /// Much of `words` may be a stranger's, so only their line breaks reach the terminal.
    pub(crate) fn new(words: impl AsRef<str>) -> Self {
        Self(words.as_ref().replace(|c: char| c.is_control() && c != '\n', " "))
    }

    pub(crate) fn unwritable(path: &Path) -> impl Fn(io::Error) -> Self {
        move |why| {
            Self::new(format!("cannot write {}: {why}. Check its folder, and the free space", path.display()))
        }
    }
}

pub(crate) fn refuse<T>(words: impl AsRef<str>) -> Result<T> {
    Err(PackageError::new(words))
}

impl From<Problems> for PackageError {
    fn from(problems: Problems) -> Self {
        Self::new(problems.to_string())
    }
}

impl From<FindError> for PackageError {
    fn from(error: FindError) -> Self {
        Self::new(error.to_string())
    }
}
