//! The lessons that there are, in order.

use tipstall_protocol::{LessonListing, printable};
use tipstall_store::{Document, Kind, Library, Owner};

use crate::file::{Heading, LONGEST_LINE};

/// More would not fit a message, nor be found in a menu.
const MOST_LISTED: usize = 500;

/// Every lesson, by its `order` and then its name. No field or aircraft is built, and a faulty file is
/// listed too, so that choosing it says what is wrong.
pub fn course(library: &Library) -> Vec<LessonListing> {
    let listed = |(name, file): (String, Result<Document, _>)| {
        let (file, mut lesson) = (file.ok(), LessonListing::default());
        let heading = file.as_ref().map(heading_of).unwrap_or_default();
        let listing = &mut lesson.listing;
        listing.title = match heading.title.is_empty() {
            true => printable(&name).to_string().chars().take(LONGEST_LINE).collect(),
            false => heading.title,
        };
        listing.package = file.as_ref().and_then(|file| library.package_of(file));
        listing.is_own = file.is_none_or(|file| library.owner(&file) != Owner::Stock);
        (listing.name, listing.description) = (name, heading.description);
        (lesson.points, lesson.rating) = (heading.points, heading.rating);
        (heading.order.unwrap_or(u32::MAX), lesson)
    };
    let mut lessons: Vec<_> = library.all(Kind::Lesson).take(MOST_LISTED).map(listed).collect();
    lessons.sort_by_cached_key(|(order, lesson)| (*order, lesson.listing.name.clone()));
    lessons.into_iter().map(|(_, lesson)| lesson).collect()
}

/// As much of it as can be read.
fn heading_of(file: &Document) -> Heading {
    let mut heading = Heading::default();
    _ = file.read(u32::MAX, |top| {
        heading = Heading::read(top);
        top.ignore_the_rest();
        Some(())
    });
    heading
}
