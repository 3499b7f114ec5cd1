//! The list of what there is to fly, and where.

use tipstall_protocol::{Catalogue, Listing, NamedText, printable};
use tipstall_store::{Document, Kind, Library, Owner};

/// More would not fit a message, nor be found in a menu.
const MOST_LISTED: usize = 2000;
const LONGEST_TITLE: usize = 60;
const LONGEST_DESCRIPTION: usize = 200;

pub(crate) fn of(library: &Library) -> Catalogue {
    let mut catalogue = Catalogue::default();
    (catalogue.aircraft, catalogue.fields) = (list(library, Kind::Aircraft), list(library, Kind::Field));
    catalogue.scenarios = list(library, Kind::Scenario);
    catalogue.lessons = tipstall_lesson::course(library);
    catalogue.lessons.truncate(MOST_LISTED);
    catalogue
}

/// A faulty file is listed too, so that choosing it says what is wrong.
fn list(library: &Library, kind: Kind) -> Vec<Listing> {
    let listing = |(name, file): (String, Result<Document, _>)| {
        let (file, mut listing) = (file.ok(), Listing::default());
        let (title, description) = file.as_ref().and_then(title_and_description).unwrap_or_default();
        listing.title = shortened(title.as_ref().unwrap_or(&name), LONGEST_TITLE);
        listing.description = shortened(&description.unwrap_or_default(), LONGEST_DESCRIPTION);
        listing.package = file.as_ref().and_then(|file| library.package_of(file));
        listing.is_own = file.is_none_or(|file| library.owner(&file) != Owner::Stock);
        listing.name = name;
        listing
    };
    let mut listings: Vec<Listing> = library.all(kind).take(MOST_LISTED).map(listing).collect();
    listings.sort_by_cached_key(|listing| listing.title.to_lowercase());
    listings
}

/// What `file` calls itself.
pub(crate) fn title_of(file: &NamedText) -> String {
    let title = title_and_description(&Document::new(&file.name, &file.text)).and_then(|(title, _)| title);
    title.unwrap_or_else(|| file.name.clone())
}

fn title_and_description(file: &Document) -> Option<(Option<String>, Option<String>)> {
    let read = file.read(u32::MAX, |top| {
        let words = (top.text("name").optional(), top.text("description").optional());
        top.ignore_the_rest();
        Some(words)
    });
    read.ok()
}

fn shortened(text: &str, most: usize) -> String {
    printable(text).to_string().chars().take(most).collect()
}
