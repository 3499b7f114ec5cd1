//! Checking what is in a package, with the readers that will use it.

use tipstall_field::Field;
use tipstall_lesson::Lesson;
use tipstall_store::{Document, Kind, Library};
use tipstall_workshop::{Design, Entry};

use crate::archive::path_of;
use crate::error::Result;
use crate::{Package, PackageError};

impl Package {
    /// Each file is read as text that came from no folder, so none can name a file outside the package. A lesson
    /// finds its field and aircraft in `library`. Returns a warning for each aircraft that cannot fly.
    pub(crate) fn check(&self, library: &Library) -> Result<Vec<String>> {
        let mut warnings = Vec::new();
        for (kind, name) in self.contents() {
            let path = path_of(kind, &name);
            let file = Document::from_bytes(format!("{}/{path}", self.manifest.name), &self.files[&path]);
            match kind {
                Kind::Aircraft => {
                    let unfinished = Design::read(file)?.assemble().err();
                    warnings.extend(
                        unfinished
                            .map(|why| format!("the aircraft `{name}` cannot fly yet, as {}", why.first())),
                    );
                }
                Kind::Part => _ = Entry::read(&file)?,
                Kind::Field => _ = Field::read(&file)?,
                _ => _ = Lesson::read(&name, &file, library).map_err(with_the_rule_for_lessons)?,
            }
        }
        Ok(warnings)
    }
}

fn with_the_rule_for_lessons(problems: tipstall_store::Problems) -> PackageError {
    PackageError::new(format!(
        "{problems}\n\nA packaged lesson gives its field and aircraft by name. Each must be stock, in the package, \
         or in one that it needs."
    ))
}

/// By the keys that only one kind has.
pub(crate) fn kind_of(file: &Document) -> Result<Kind> {
    let keys = file.read(u32::MAX, |top| {
        top.ignore_the_rest();
        Some(top.keys())
    })?;
    let has = |wanted: &[&str]| keys.iter().any(|key| wanted.contains(&key.as_str()));
    Ok(match () {
        () if has(&["tasks"]) => Kind::Lesson,
        () if has(&["group", "controls", "spoilers", "spar"]) => Kind::Part,
        () if has(&["parts"]) && has(&["description"]) => Kind::Part,
        () if has(&["parts"]) => Kind::Aircraft,
        () => Kind::Field,
    })
}

/// The text of `file`, with any airfoils and meshes that it names written in.
pub(crate) fn self_contained(kind: Kind, file: &Document) -> Result<String> {
    Ok(match kind {
        Kind::Aircraft => Design::read(file.clone())?.self_contained_text()?,
        Kind::Part => Entry::read(file)?.text,
        _ => file.text().to_owned(),
    })
}
