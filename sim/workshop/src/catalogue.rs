//! The parts that there are to build with.

use tipstall_airframe::Layout;
use tipstall_store::{Document, Kind, Library, Problems};

use crate::assembly::Assembly;
use crate::modules::Module;
use crate::tables::Tables;

const FORMAT: u32 = 1;
const MOST_ENTRIES: usize = 2000;
/// In the order of a build. Any other group follows these.
const GROUPS: [&str; 9] = [
    "Bodies",
    "Wings",
    "Tails",
    "Controls",
    "Power",
    "Propellers",
    "Batteries and tanks",
    "Gear",
    "Fittings",
];

/// Every file in the `parts` folders: stock, packaged and the user's own.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Catalogue {
    /// By group, and then by title.
    pub entries: Vec<Entry>,
    /// What is wrong with each file that is left out.
    pub faults: Vec<String>,
}

/// One file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// What it calls itself.
    pub title: String,
    /// The heading that it is listed under.
    pub group: String,
    /// A line about it, or nothing.
    pub description: String,
    /// Its file, with every airfoil and mesh that it names written in.
    pub text: String,
    pub(crate) stock: Stock,
}

#[derive(Clone, Debug)]
pub(crate) enum Stock {
    Parts(Assembly),
    Module(Module),
}

impl Catalogue {
    /// Reads them all.
    pub fn read(library: &Library) -> Self {
        let mut catalogue = Self::default();
        for (_, file) in library.all(Kind::Part).take(MOST_ENTRIES) {
            match file.map(|file| Entry::read(&file)) {
                Ok(Ok(entry)) => catalogue.entries.push(entry),
                Ok(Err(problems)) => catalogue.faults.push(problems.to_string()),
                Err(unreadable) => catalogue.faults.push(unreadable.to_string()),
            }
        }
        catalogue.entries.sort_by_cached_key(|Entry { group, title, .. }| {
            (
                GROUPS.iter().position(|it| it == group).unwrap_or(GROUPS.len()),
                group.clone(),
                title.to_lowercase(),
            )
        });
        catalogue
    }
}

impl Entry {
    /// An entry is written as an aircraft is, with one or more `[parts]`. Or it has a wing's `controls`, `spoilers` or `spar`.
    pub fn read(document: &Document) -> Result<Self, Problems> {
        document.read(FORMAT, |top| {
            let group = top.text("group").or("Other".to_owned());
            let group =
                GROUPS.iter().find(|it| it.eq_ignore_ascii_case(&group)).map_or(group, |it| (*it).to_owned());
            let description = top.text("description").or(String::new());
            Layout::check_modules(top);
            let (layout, text) = Layout::read_within(document, top)?;
            let (title, tables) = (layout.name.clone(), Tables::of(&text).ok()?);
            let stock = match (Module::first_in(&tables), layout.members.is_empty()) {
                (Some(module), true) => Stock::Module(module),
                (None, false) => Stock::Parts(Assembly { tables: tables.into(), layout, top: 0 }),
                _ => {
                    let remedy = "give it either [parts.its-name], or one of controls, spoilers and spar";
                    top.reject("parts", "an entry is either parts, or something to fit to a wing", remedy);
                    return None;
                }
            };
            Some(Self { title, group, description, text, stock })
        })
    }
}
