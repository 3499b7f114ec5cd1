//! Settings files that hold codes and keys.

use tipstall_store::{Document, Kind, Library, write_privately};

use crate::ClubError;

pub(crate) fn open(library: &Library, name: &str, blank: &str) -> Result<Document, ClubError> {
    Ok(library.settings(name)?.unwrap_or_else(|| Document::new(name, blank)))
}

pub(crate) fn save(library: &Library, name: &str, text: &str) -> Result<(), ClubError> {
    let saved =
        library.path_to_save(Kind::Settings, name).and_then(|path| write_privately(&path, text.as_bytes()));
    saved.map_err(|cause| ClubError::Unwritable(format!("settings/{name}.toml"), cause))
}

pub(crate) fn to_hex(key: &[u8]) -> String {
    key.iter().map(|byte| format!("{byte:02x}")).collect()
}

pub(crate) fn from_hex(text: &str) -> Option<[u8; 32]> {
    let byte = |digits| u8::from_str_radix(str::from_utf8(digits).ok()?, 16).ok();
    text.as_bytes().chunks(2).map(byte).collect::<Option<Vec<u8>>>()?.try_into().ok()
}

/// A code as it is compared: people add spaces and hyphens, and change the case.
pub(crate) fn plain(code: &str) -> String {
    code.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}
