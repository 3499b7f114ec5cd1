//! A recording's file, a record at a time, for as far as it is sound.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use mcap::MAGIC;
use mcap::records::op;
use serde::Serialize;
use tipstall_protocol::printable;

use crate::container::{Message, Tally, next_record};
use crate::{FORMAT, RecordingError};

/// A kill cuts one chunk, and none that a daemon writes is this long.
const LONGEST_CUT_BYTES: u64 = 4 << 20;
/// The name of its compression, which every chunk has in its head.
const CHUNK_MARK: &[u8] = b"\x04\0\0\0zstd";

/// Why a recording goes no farther.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// That is all of it.
    #[default]
    Whole,
    /// The file stops short, or is still being written.
    Cut,
    /// The file goes on, but is damaged there.
    Spoilt,
}

/// A recording's file, being read.
pub(crate) struct Source {
    pub(crate) path: PathBuf,
    file: BufReader<File>,
    pub(crate) tally: Tally,
    /// Where the last sound record that was read ends.
    pub(crate) offset: u64,
}

impl Source {
    /// Reads as far as the format, and refuses one that is newer.
    pub(crate) fn open(path: &Path) -> Result<Self, RecordingError> {
        let unreadable = |cause| RecordingError::Unreadable { path: path.to_owned(), cause };
        let (mut file, mut magic) = (BufReader::new(File::open(path).map_err(unreadable)?), Vec::new());
        (&mut file).take(MAGIC.len() as u64).read_to_end(&mut magic).map_err(unreadable)?;
        let mut source =
            Self { path: path.to_owned(), file, tally: Tally::default(), offset: magic.len() as u64 };
        while magic == MAGIC && source.tally.label.is_none() && source.next()?.is_some_and(|it| it.is_empty())
        {
        }
        match source.tally.label.clone() {
            Some((..=FORMAT, _)) => Ok(source),
            Some((format, version)) => {
                let version = printable(&version).to_string().chars().take(40).collect();
                Err(RecordingError::Newer { path: source.path, version, format })
            }
            None => Err(RecordingError::NotAFlight(source.path)),
        }
    }

    /// The messages in the next record. None at the end of the data, or where the file is cut or spoilt.
    pub(crate) fn next(&mut self) -> Result<Option<Vec<Message>>, RecordingError> {
        let record = next_record(&mut self.file).map_err(|cause| self.unreadable(cause))?;
        Ok(record.filter(|record| record[0] != op::DATA_END && !is_a_chunk_in_disguise(record)).and_then(
            |record| {
                let messages = self.tally.read(&record).ok()?;
                self.offset += record.len() as u64;
                Some(messages)
            },
        ))
    }

    pub(crate) fn go_to(&mut self, offset: u64) -> Result<(), RecordingError> {
        self.offset = self.file.seek(SeekFrom::Start(offset)).map_err(|cause| self.unreadable(cause))?;
        Ok(())
    }

    /// Why [`Self::next`] has found no more.
    pub(crate) fn ending(&mut self) -> Result<Ending, RecordingError> {
        self.go_to(self.offset)?;
        let mut rest = Vec::new();
        (&mut self.file)
            .take(LONGEST_CUT_BYTES)
            .read_to_end(&mut rest)
            .map_err(|cause| self.unreadable(cause))?;
        let chunks = rest.windows(CHUNK_MARK.len()).filter(|bytes| *bytes == CHUNK_MARK).count();
        let has_more = chunks > 1 || rest.ends_with(MAGIC) || rest.len() as u64 == LONGEST_CUT_BYTES;
        Ok(match next_record(&mut &rest[..]).ok().flatten() {
            Some(record) if record[0] == op::DATA_END && !is_a_chunk_in_disguise(&record) => Ending::Whole,
            None if !has_more => Ending::Cut,
            _ => Ending::Spoilt,
        })
    }

    fn unreadable(&self, cause: io::Error) -> RecordingError {
        RecordingError::Unreadable { path: self.path.clone(), cause }
    }
}

/// No checksum covers the byte that says what a record is, and one of an unknown kind would be passed over.
fn is_a_chunk_in_disguise(record: &[u8]) -> bool {
    const BEFORE_THE_MARK: usize = 37;
    record[0] != op::CHUNK && record.get(BEFORE_THE_MARK..).is_some_and(|rest| rest.starts_with(CHUNK_MARK))
}
