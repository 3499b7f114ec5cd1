//! A club machine's own settings: its name, its codes, its key, and whether it is a kiosk.

use tipstall_store::{Document, Library, Revision, Table};

use crate::secrets::{self, from_hex, plain, to_hex};
use crate::{ClubError, host_name, new_key};

const NAME: &str = "club";
const FORMAT: u32 = 1;
const BLANK: &str = "# This machine as a club's. Keep this file private: it holds the codes.\nformat = 1\n";
/// Each code's key, and the digits that it is made with, which are also the fewest that it may have.
const CODES: [(&str, usize); 2] = [("pilot_code", 6), ("instructor_code", 8)];
const LONGEST_CODE: usize = 40;
/// In bytes, as mDNS counts them, with room to number two that are alike.
const LONGEST_NAME: usize = 56;

/// What `settings/club.toml` says, with all that a shared daemon needs.
#[derive(Clone)]
#[non_exhaustive]
pub struct Charter {
    /// What pilots see in their list of clubs.
    pub name: String,
    /// For flying and watching.
    pub pilot_code: String,
    /// For everything.
    pub instructor_code: String,
    /// What the daemon proves itself with.
    pub key: [u8; 32],
}

#[derive(Default)]
struct Written {
    name: Option<String>,
    codes: [Option<String>; 2],
    key: Option<[u8; 32]>,
    is_kiosk: bool,
}

impl Charter {
    /// Reads it. Any code or key that it lacks is made and saved, so they are the same every evening.
    pub fn open(library: &Library) -> Result<Self, ClubError> {
        Self::complete(library, false)
    }

    /// The same, but with new codes. The key stays, so pilots' machines still know this one.
    pub fn renew(library: &Library) -> Result<Self, ClubError> {
        Self::complete(library, true)
    }

    /// Whether the file says that this machine is a kiosk. Nothing is written.
    pub fn says_kiosk(library: &Library) -> Result<bool, ClubError> {
        Ok(read(&secrets::open(library, NAME, BLANK)?)?.is_kiosk)
    }

    fn complete(library: &Library, renews: bool) -> Result<Self, ClubError> {
        let file = secrets::open(library, NAME, BLANK)?;
        let (written, mut revision) = (read(&file)?, Revision::default());
        let mut code = |index: usize| -> Result<String, ClubError> {
            let (key, digits) = CODES[index];
            if let Some(code) = written.codes[index].clone().filter(|_| !renews) {
                return Ok(code);
            }
            let code = format!("{:0digits$}", getrandom::u64()? % 10_u64.pow(digits as u32));
            revision.text(key, Some(&code));
            Ok(code)
        };
        let (pilot_code, instructor_code) = (code(0)?, code(1)?);
        let key = written.key.map_or_else(new_key, Ok)?;
        if written.key.is_none() {
            revision.text("key", Some(&to_hex(&key)));
        }
        let is_complete = !renews && written.key.is_some() && written.codes.iter().all(Option::is_some);
        if let Some(revised) = revision.apply(&file).filter(|_| !is_complete) {
            secrets::save(library, NAME, revised.text())?;
        }
        Ok(Self { name: written.name.unwrap_or_else(host_name), pilot_code, instructor_code, key })
    }
}

fn read(file: &Document) -> Result<Written, ClubError> {
    let written = file.read(FORMAT, |top| {
        let name = top.parsed_as_written("name", |name| {
            let fits = name.len() <= LONGEST_NAME && !name.contains(char::is_control);
            fits.then(|| name.to_owned()).ok_or(format!("write one line of at most {LONGEST_NAME} letters"))
        });
        let name = name.optional();
        let codes = CODES.map(|(key, fewest)| read_code(top, key, fewest));
        if codes[0].is_some() && codes[0] == codes[1] {
            top.reject(
                "instructor_code",
                "every pilot would be an instructor",
                "give the two codes different values",
            );
        }
        let key = top
            .parsed("key", |text| from_hex(text).ok_or("remove this line to have a new key made".to_owned()));
        Some(Written { name, codes, key: key.optional(), is_kiosk: top.flag("kiosk").or(false) })
    });
    Ok(written?)
}

fn read_code(top: &mut Table<'_>, key: &str, fewest: usize) -> Option<String> {
    let check = |text: &str| {
        let fits = text.is_ascii() && (fewest..=LONGEST_CODE).contains(&plain(text).len());
        fits.then(|| plain(text))
            .ok_or(format!("use {fewest} to {LONGEST_CODE} digits or plain letters, in quotes"))
    };
    top.parsed(key, check).optional()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use tipstall_store::Kind;

    use super::*;

    #[test]
    fn codes_and_the_key_are_made_once_and_renewing_keeps_the_key_and_the_users_lines() {
        let home = tempfile::tempdir().unwrap();
        let library = Library::at(home.path());
        let path = library
            .save(Kind::Settings, NAME, "format = 1\r\nName = 'Mill Lane' # ours\r\nkiosk = true\r\n")
            .unwrap();
        let [first, again] = [(); 2].map(|()| Charter::open(&library).unwrap());
        assert_eq!(
            (first.name.as_str(), first.pilot_code.len(), first.instructor_code.len()),
            ("Mill Lane", 6, 8)
        );
        assert_eq!((&again.pilot_code, &again.instructor_code), (&first.pilot_code, &first.instructor_code));

        let renewed = Charter::renew(&library).unwrap();
        assert!(renewed.key == first.key && renewed.instructor_code != first.instructor_code);
        assert!(
            fs::read_to_string(&path).unwrap().contains("# ours") && Charter::says_kiosk(&library).unwrap()
        );
        #[cfg(unix)]
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap()) & 0o777, 0o600);
    }

    #[test]
    fn a_file_of_the_first_format_opens() {
        let text = format!(
            "format = 1\npilot_code = 'Mill-Lane'\ninstructor_code = '0123 4567'\nkey = '{}'",
            "0a".repeat(32)
        );
        let written = read(&Document::new(NAME, &text)).unwrap();
        assert_eq!(
            (written.codes.map(Option::unwrap), written.key),
            (["milllane", "01234567"].map(String::from), Some([10; 32]))
        );
    }

    #[test]
    fn a_short_code_and_one_code_for_both_are_refused() {
        let refusal = |lines: &str| {
            read(&Document::new(NAME, &format!("format = 1\n{lines}"))).err().unwrap().to_string()
        };
        assert!(refusal("pilot_code = '1234'").contains("use 6 to 40"));
        assert!(
            refusal("pilot_code = '12345678'\ninstructor_code = '1234-5678'")
                .contains("every pilot would be")
        );
    }
}
