//! A pilot's folder of recordings: naming, keeping, mending and pruning them.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use mcap::MAGIC;
use serde::Serialize;
use tipstall_protocol::printable;
use tipstall_store::Library;

use crate::RecordingError;
use crate::source::{Ending, Source};

const ENDING: &str = "mcap";
const DRAFT_ENDING: &str = ".mcap.draft";
const KEPT_FOLDER: &str = "kept";
/// What a command may call the newest.
const NEWEST: &str = "last";
const LONGEST_SUBJECT: usize = 40;
/// Begun in one second.
const MOST_ALIKE: u32 = 100;

/// One pilot's recordings.
#[derive(Clone, Debug)]
pub struct Archive {
    folder: PathBuf,
}

/// One of them.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Stored {
    /// What a command calls it.
    pub name: String,
    /// Where it is.
    pub path: PathBuf,
    /// Its size.
    pub bytes: u64,
    /// Whether it is safe from pruning.
    pub is_kept: bool,
    #[serde(skip)]
    written: SystemTime,
}

/// A recording's file while it is written. Until this is dropped, nothing will prune it or mend it.
#[derive(Debug)]
pub struct Tape(File);

impl Archive {
    /// That of the library's pilot. None if there is no folder for the user's files.
    pub fn of(library: &Library) -> Option<Self> {
        Some(Self { folder: library.own_folder()?.join("recordings") })
    }

    /// Where those that are not kept are.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Oldest first.
    pub fn list(&self) -> Vec<Stored> {
        let within = |(folder, is_kept): (PathBuf, bool)| {
            fs::read_dir(folder).into_iter().flatten().flatten().filter_map(move |entry| {
                let path = Some(entry.path())
                    .filter(|it| it.extension().is_some_and(|it| it.eq_ignore_ascii_case(ENDING)))?;
                let file = path.metadata().ok().filter(fs::Metadata::is_file)?;
                Some(Stored {
                    name: name_of(&path),
                    bytes: file.len(),
                    is_kept,
                    written: file.modified().ok()?,
                    path,
                })
            })
        };
        let folders = [(self.folder.clone(), false), (self.folder.join(KEPT_FOLDER), true)];
        let mut all: Vec<Stored> = folders.into_iter().flat_map(within).collect();
        all.sort_by(|a, b| (a.written, &a.name).cmp(&(b.written, &b.name)));
        all
    }

    /// The one of that name in any letter case, or the newest for `last`. A path finds nothing.
    pub fn find(&self, name: &str) -> Result<Stored, RecordingError> {
        let wanted = name.trim().to_lowercase();
        let wanted = wanted.strip_suffix(".mcap").unwrap_or(&wanted);
        let found = self.list().into_iter().rfind(|it| wanted == NEWEST || it.name.to_lowercase() == wanted);
        found.ok_or_else(|| RecordingError::Unknown(printable(name).to_string().chars().take(200).collect()))
    }

    /// The file that the user of a command line means: a path, or else a name in the library's archive.
    pub fn locate(library: &Library, name_or_path: &Path) -> Result<PathBuf, RecordingError> {
        let is_a_path = name_or_path.exists() || name_or_path.components().count() > 1;
        match Self::of(library).filter(|_| !is_a_path) {
            Some(archive) => Ok(archive.find(&name_or_path.to_string_lossy())?.path),
            None => Ok(name_or_path.to_owned()),
        }
    }

    /// Saves a recording from being pruned, or gives it up again. It may be one that is being written.
    pub fn keep(&self, name: &str, keep: bool) -> Result<Stored, RecordingError> {
        let stored = self.find(name)?;
        let folder = if keep { self.folder.join(KEPT_FOLDER) } else { self.folder.clone() };
        let path = folder.join(stored.path.file_name().unwrap_or_default());
        let moved = match path.exists() {
            _ if stored.is_kept == keep => Ok(()),
            true => Err(io::ErrorKind::AlreadyExists.into()),
            false => fs::create_dir_all(&folder).and_then(|()| fs::rename(&stored.path, &path)),
        };
        let why = |cause: io::Error| {
            format!("it cannot be moved to {}: {cause}. Move it by hand", folder.display())
        };
        moved.map_err(|cause| RecordingError::Unsuitable { path: stored.path.clone(), why: why(cause) })?;
        Ok(Stored { path, is_kept: keep, ..stored })
    }

    /// Begins a file with `bytes`, and returns it with its name: the date, the time, and the `subject`
    /// that is being flown. If that fails, there is no file.
    pub fn create(&self, subject: &str, bytes: &[u8]) -> io::Result<(String, Tape)> {
        let subject: String = subject.to_lowercase().chars().take(LONGEST_SUBJECT).collect();
        let now = jiff::ZonedDateTime::now().strftime("%Y-%m-%d-%H%M%S").to_string();
        let words = subject.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let stem = words.fold(now, |stem, word| format!("{stem}-{word}"));
        fs::create_dir_all(&self.folder)?;
        for name in
            std::iter::once(stem.clone()).chain((2..MOST_ALIKE).map(|number| format!("{stem}-{number}")))
        {
            match self.create_called(&name, bytes) {
                Err(why) if why.kind() == io::ErrorKind::AlreadyExists => {}
                created => return Ok((name, created?)),
            }
        }
        Err(io::ErrorKind::AlreadyExists.into())
    }

    fn create_called(&self, name: &str, bytes: &[u8]) -> io::Result<Tape> {
        // Under another name until it holds a flight, so that a kill never leaves half a head.
        let (draft, path) = (
            self.folder.join(format!(".{name}{DRAFT_ENDING}")),
            self.folder.join(format!("{name}.{ENDING}")),
        );
        let mut file = File::create_new(&draft)?;
        // A disk that has no locks can still be recorded on.
        file.try_lock().ok();
        let named = file.write_all(bytes).and_then(|()| match self.find(name).is_ok() {
            true => Err(io::ErrorKind::AlreadyExists.into()),
            false => fs::rename(&draft, &path),
        });
        named.map(|()| Tape(file)).inspect_err(|_| _ = fs::remove_file(&draft))
    }

    /// Deletes the oldest, until those that are not kept fit in `most_bytes`. It leaves any file that
    /// is being written, or that this release cannot read.
    pub fn prune(&self, most_bytes: u64) {
        let unkept: Vec<Stored> = self.list().into_iter().filter(|it| !it.is_kept).collect();
        let mut bytes: u64 = unkept.iter().map(|it| it.bytes).sum();
        for stored in &unkept {
            if bytes > most_bytes && claim(&stored.path).is_some() && fs::remove_file(&stored.path).is_ok() {
                bytes -= stored.bytes;
            }
        }
    }

    /// Gives an ending to each recording that a kill or a power cut left without one, as other programs
    /// need. Only what follows its last whole record is lost.
    pub fn mend(&self) {
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let drafts = files.filter(|path| path.to_string_lossy().ends_with(DRAFT_ENDING));
        drafts.filter(|path| is_abandoned(path)).for_each(|path| _ = fs::remove_file(path));
        for stored in self.list().into_iter().filter(|it| !has_an_ending(&it.path).unwrap_or(true)) {
            claim(&stored.path).map(|(file, source)| end(file, source, stored.written));
        }
    }
}

impl Tape {
    /// Takes from the front of `bytes` all that the disk will have.
    pub fn append(&mut self, bytes: &mut Vec<u8>) -> io::Result<()> {
        while !bytes.is_empty() {
            match self.0.write(bytes)? {
                0 => return Err(io::ErrorKind::WriteZero.into()),
                written => _ = bytes.drain(..written),
            }
        }
        Ok(())
    }
}

/// The file, locked, if it is a recording that this release can read and that nobody is writing.
fn claim(path: &Path) -> Option<(File, Source)> {
    let source = Source::open(path).ok()?;
    let file = File::options().write(true).open(path).ok()?;
    (!matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock))).then_some((file, source))
}

/// A draft lasts for a moment, unless a kill comes in that moment.
fn is_abandoned(draft: &Path) -> bool {
    let age = draft.metadata().and_then(|file| file.modified()).ok().and_then(|at| at.elapsed().ok());
    age.is_some_and(|age| age > Duration::from_secs(3600))
}

fn has_an_ending(path: &Path) -> io::Result<bool> {
    let (mut file, mut last) = (File::open(path)?, Vec::new());
    file.seek(SeekFrom::End(-(MAGIC.len() as i64)))?;
    file.read_to_end(&mut last)?;
    Ok(last == MAGIC)
}

fn end(mut file: File, mut source: Source, written: SystemTime) -> io::Result<()> {
    while source.next().map_err(io::Error::other)?.is_some() {}
    // What follows the damage may yet be recovered.
    if source.ending().map_err(io::Error::other)? == Ending::Spoilt {
        return Ok(());
    }
    file.set_len(source.offset)?;
    file.seek(SeekFrom::End(0))?;
    file.write_all(&source.tally.ending(source.offset))?;
    file.set_modified(written)
}

pub(crate) fn name_of(path: &Path) -> String {
    printable(&path.file_stem().unwrap_or_default().to_string_lossy()).to_string()
}
