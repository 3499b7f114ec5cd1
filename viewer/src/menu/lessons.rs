//! The course, and how far the pilot has got with it.

use tipstall_protocol::{Briefing, Catalogue, Command, LessonListing, Progress};

use super::widgets::Sheet;

/// `opened` is the name of the lesson that the pilot has clicked on.
pub(super) fn show(
    sheet: &mut Sheet,
    catalogue: &Catalogue,
    progress: &Progress,
    on: Option<&Briefing>,
    opened: &mut Option<String>,
) {
    let first = catalogue.lessons.first().map(|lesson| &lesson.listing.name);
    let usual = on.map(|briefing| &briefing.name).or(progress.next_lesson.as_ref()).or(first);
    let open = opened.as_ref().or(usual).cloned();
    for group in catalogue.lessons.chunk_by(|a, b| a.rating == b.rating) {
        sheet.heading(&heading(group, progress));
        for lesson in group {
            let (listing, top) = (&lesson.listing, sheet.ui.cursor().min);
            let is_open = open.as_ref() == Some(&listing.name);
            if sheet.option(&listing.title, &standing(lesson, progress), is_open) {
                *opened = Some(listing.name.clone());
            }
            if is_open {
                sheet.note(&listing.description);
                offer(sheet, &listing.name, ["Watch it", "Try it"]);
                sheet.bring_into_view(&listing.name, top);
            }
        }
    }
    sheet.heading("Options");
    sheet.toggle("Career", progress.career).into_iter().for_each(|on| sheet.send(Command::SetCareer { on }));
    sheet.note("In a career, each rating unlocks more of the hangar.");
}

/// Buttons for the demonstration of the lesson of this `name`, and for an attempt at it.
pub(super) fn offer(sheet: &mut Sheet, name: &str, labels: [&str; 2]) {
    if let Some(index) = sheet.buttons(labels, None) {
        sheet.start(Command::SetLesson { name: name.to_owned(), demonstration: index == 0 });
    }
}

fn heading(group: &[LessonListing], progress: &Progress) -> String {
    match group.first().and_then(|lesson| lesson.rating.as_ref()) {
        Some(rating) if progress.ratings.contains(rating) => format!("{rating}: earned"),
        Some(rating) => rating.clone(),
        None => "For practice".to_owned(),
    }
}

fn standing(lesson: &LessonListing, progress: &Progress) -> String {
    let name = &lesson.listing.name;
    let standing = match progress.lessons.iter().find(|record| record.name == *name) {
        Some(record) if record.passed.is_some() => format!("Passed. Best score {}", record.best_score),
        Some(record) => format!("Not yet passed. Best score {}", record.best_score),
        None => format!("Worth {} points", lesson.points),
    };
    if progress.next_lesson.as_ref() == Some(name) { format!("NEXT. {standing}") } else { standing }
}

#[cfg(test)]
mod tests {
    use tipstall_protocol::LessonRecord;

    use super::*;
    use crate::menu::widgets::visit;

    #[test]
    fn the_next_lesson_is_open_and_any_other_can_be_watched_or_tried() {
        let (mut catalogue, mut progress) = (Catalogue::default(), Progress::default());
        for (name, rating) in [("turns", "Novice"), ("landing", "Solo"), ("eight", "Solo")] {
            let lesson = catalogue.lessons.push_mut(LessonListing::default());
            (lesson.listing.name, lesson.listing.title) = (name.to_owned(), name.to_uppercase());
            (lesson.rating, lesson.points) = (Some(rating.to_owned()), 20);
        }
        let turns = progress.lessons.push_mut(LessonRecord::default());
        (turns.name, turns.best_score, turns.passed) = ("turns".to_owned(), 86, Some(String::new()));
        (progress.ratings, progress.next_lesson) = (vec!["Novice".to_owned()], Some("landing".to_owned()));
        let mut opened = None;
        let mut page = visit(|sheet| show(sheet, &catalogue, &progress, None, &mut opened));
        let expected =
            ["NOVICE: EARNED", "TURNS", "Passed. Best score 86", "SOLO", "LANDING", "NEXT. Worth 20 points"];
        assert_eq!(page.drawn.texts()[..6], expected);

        let lesson = |name: &str, demonstration| {
            [Command::SetLesson { name: name.to_owned(), demonstration }, Command::Resume]
        };
        assert_eq!(page.click("Try it"), lesson("landing", false));
        assert_eq!(page.click("EIGHT"), []);
        assert_eq!(page.click("Watch it"), lesson("eight", true));
        assert_eq!(page.click("Career"), [Command::SetCareer { on: true }]);
    }
}
