//! Writing a whole file or none of it, however the program ends.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// A file being written under another name. Dropped unfinished, it leaves any old file as it was.
#[derive(Debug)]
pub struct Draft {
    file: File,
    destination: PathBuf,
    /// A pipe or a device has none: it cannot be replaced, so it is written as it is.
    hidden: Option<PathBuf>,
}

impl Draft {
    /// Fails now if `path` could not be written later. A link stays a link.
    pub fn create(path: &Path) -> io::Result<Self> {
        if path.exists() && !path.is_file() {
            let file = File::options().write(true).open(path)?;
            return Ok(Self { file, destination: path.to_owned(), hidden: None });
        }
        if path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let destination = path.canonicalize().or_else(|_| {
            let folder = Path::new(".").join(path.parent().unwrap_or(path)).canonicalize()?;
            io::Result::Ok(folder.join(path.file_name().ok_or(io::ErrorKind::InvalidFilename)?))
        })?;
        let name = destination.file_name().unwrap_or_default().to_string_lossy();
        let hidden = destination.with_file_name(format!(".{name}.{}.draft", std::process::id()));
        Ok(Self { file: File::create(&hidden)?, destination, hidden: Some(hidden) })
    }

    /// The file that it will become, with any links followed.
    pub fn destination(&self) -> &Path {
        &self.destination
    }

    /// Puts it in the place of any old file.
    pub fn finish(mut self) -> io::Result<()> {
        if let Some(hidden) = &self.hidden {
            self.file.sync_all()?;
            fs::rename(hidden, &self.destination)?;
        }
        self.hidden = None;
        Ok(())
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        self.hidden.take().map(fs::remove_file);
    }
}

/// As [`write_atomically`], for a secret: only its owner may read it. Its folder is made if need be.
pub fn write_privately(path: &Path, contents: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut draft = Draft::create(path)?;
    // On Windows, a user's own folders are private already.
    #[cfg(unix)]
    draft.file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
    draft.write_all(contents)?;
    draft.finish()
}

/// Writes `contents` through a [`Draft`].
pub fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut draft = Draft::create(path)?;
    draft.write_all(contents)?;
    draft.finish()
}
