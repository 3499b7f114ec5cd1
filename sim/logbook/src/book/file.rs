//! The SQLite file, which is open only for the length of one transaction.
//!
//! So it can be copied, put back or written by another program at any other time, and each use
//! checks its format afresh.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
use rusqlite::{Connection, OpenFlags, Transaction, TransactionBehavior};

use super::LogbookError;

/// Kept as SQLite's `user_version`.
pub(super) const FORMAT: i64 = 1;
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"TpLg");
/// Hundreds of times as long as another Tipstall holds it.
const PATIENCE: Duration = Duration::from_secs(3);

#[derive(Clone, Debug)]
pub(super) struct File {
    pub(super) path: PathBuf,
    /// The name to write in a new one.
    pub(super) pilot: String,
}

impl File {
    /// Asks `question` of the logbook, or of an empty one if there is none. It makes no file.
    pub(super) fn read<T>(
        &self,
        question: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, LogbookError> {
        if self.path.try_exists().map_err(|error| LogbookError::from_system(&self.path, &error))? {
            // Leave to write lets SQLite undo a transaction that a kill has cut short.
            let mut connection = self.blame(self.connect(OpenFlags::SQLITE_OPEN_READ_WRITE))?;
            let book = self.blame(connection.transaction())?;
            if self.is_begun(&book)? {
                return self.blame(question(&book));
            }
        }
        let blank = self.blame(Connection::open_in_memory())?;
        self.blame(self.begin(&blank).and_then(|()| question(&blank)))
    }

    /// Makes all of `change` or none, and has it on the disk before returning.
    pub(super) fn write<T>(
        &self,
        change: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, LogbookError> {
        let folder = self.path.parent().map_or(Ok(()), fs::create_dir_all);
        folder.map_err(|error| LogbookError::from_system(&self.path, &error))?;
        let mut connection =
            self.blame(self.connect(OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE))?;
        // Deleting the journal is what commits, and only EXTRA waits for that to reach the disk.
        self.blame(connection.pragma_update(None, "synchronous", "EXTRA"))?;
        let book = self.blame(Transaction::new(&mut connection, TransactionBehavior::Immediate))?;
        if !self.is_begun(&book)? {
            self.blame(self.begin(&book))?;
        }
        let outcome = self.blame(change(&book))?;
        self.blame(book.commit())?;
        Ok(outcome)
    }

    fn connect(&self, flags: OpenFlags) -> rusqlite::Result<Connection> {
        let connection = Connection::open_with_flags(&self.path, flags)?;
        connection.busy_timeout(PATIENCE)?;
        // A later format may have a write-ahead log, which closing would otherwise fold into the file.
        connection.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        Ok(connection)
    }

    /// Whether it has its tables. A kill during the first entry leaves a file with none.
    fn is_begun(&self, book: &Connection) -> Result<bool, LogbookError> {
        let sql = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
                   FROM pragma_application_id, pragma_user_version";
        let path = self.path.clone();
        match self.blame(book.query_row(sql, [], |row| <(i32, i64, i64)>::try_from(row)))? {
            (0, 0, 0) => Ok(false),
            (APPLICATION_ID, FORMAT, _) => Ok(true),
            (APPLICATION_ID, format, _) if format > FORMAT => Err(LogbookError::Newer { path, format }),
            _ => Err(LogbookError::Damaged { path, cause: "it is another program's database".to_owned() }),
        }
    }

    fn begin(&self, book: &Connection) -> rusqlite::Result<()> {
        book.pragma_update(None, "application_id", APPLICATION_ID)?;
        book.pragma_update(None, "user_version", FORMAT)?;
        book.execute_batch(include_str!("schema.sql"))?;
        book.execute("INSERT INTO pilot (name) VALUES (?)", [&self.pilot]).map(drop)
    }

    fn blame<T>(&self, outcome: rusqlite::Result<T>) -> Result<T, LogbookError> {
        outcome.map_err(|error| LogbookError::from_sqlite(&self.path, &error))
    }
}
