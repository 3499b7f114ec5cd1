//! Reading files as people and their systems leave them.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::FindError;

/// Some fifty times the largest stock file.
pub const LARGEST_FILE_BYTES: usize = 256 * 1024;

pub(crate) fn read_text(path: &Path) -> Result<String, FindError> {
    let bytes = read_up_to(path, LARGEST_FILE_BYTES)?;
    Ok(decode(&bytes.ok_or_else(|| FindError::TooLarge(path.to_owned()))?))
}

/// None if there are more than `most_bytes`.
pub(crate) fn read_up_to(path: &Path, most_bytes: usize) -> Result<Option<Vec<u8>>, FindError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(most_bytes as u64 + 1).read_to_end(&mut bytes))
        .map_err(|cause| FindError::Unreadable { path: path.to_owned(), cause })?;
    Ok(Some(bytes).filter(|bytes| bytes.len() <= most_bytes))
}

/// UTF-8, or what Windows editors write: UTF-16 with its mark, or else Latin-1.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units)
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => str::from_utf8(bytes)
            .map_or_else(|_| bytes.iter().copied().map(char::from).collect(), str::to_owned),
    }
}

/// The file that `name` means from `folder`, as Windows would find it: in any letter case, and
/// with either slash. Failing that, the folders in `name` are taken to be its author's own.
pub(crate) fn locate(folder: &Path, name: &str) -> Option<PathBuf> {
    let name = name.replace('\\', "/");
    let path = Path::new(&name);
    let walked = path.iter().try_fold(folder.to_owned(), |folder, step| in_any_case(&folder, step.to_str()?));
    let beside = || in_any_case(folder, path.file_name()?.to_str()?);
    walked.filter(|path| path.is_file()).or_else(beside).filter(|path| path.is_file())
}

fn in_any_case(folder: &Path, name: &str) -> Option<PathBuf> {
    let exact = folder.join(name);
    if exact.exists() {
        return Some(exact);
    }
    let names = fs::read_dir(Path::new(".").join(folder)).ok()?.flatten().map(|entry| entry.file_name());
    let found = names.filter(|found| found.to_string_lossy().to_lowercase() == name.to_lowercase()).min()?;
    Some(folder.join(found))
}
