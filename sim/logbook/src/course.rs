//! Points, ratings and what to try next, from a pilot's record at each lesson.

use tipstall_protocol::{LessonListing, LessonRecord};

use crate::wording::count;

/// A pilot's records, set against a course.
#[derive(Clone, Copy)]
pub(crate) struct Marks<'a> {
    pub(crate) course: &'a [LessonListing],
    pub(crate) records: &'a [LessonRecord],
}

impl<'a> Marks<'a> {
    pub(crate) fn record(self, name: &str) -> Option<&'a LessonRecord> {
        self.records.iter().find(|record| record.name == name)
    }

    pub(crate) fn lesson(self, name: &str) -> Option<&'a LessonListing> {
        self.course.iter().find(|lesson| lesson.listing.name == name)
    }

    /// The score of the best pass that was flown with no help.
    pub(crate) fn best_pass(self, name: &str) -> Option<u32> {
        self.record(name).filter(|record| record.passed.is_some()).map(|record| record.best_score)
    }

    /// The lesson's points, in proportion to the best pass and to the nearest one.
    pub(crate) fn points_for(self, lesson: &LessonListing) -> u32 {
        let score = self.best_pass(&lesson.listing.name).unwrap_or(0).min(100);
        (f64::from(lesson.points) * f64::from(score) / 100.0).round() as u32
    }

    pub(crate) fn points(self) -> u32 {
        self.course.iter().map(|lesson| self.points_for(lesson)).fold(0, u32::saturating_add)
    }

    /// Every rating that the course has, in its order.
    pub(crate) fn ratings(self) -> Vec<&'a str> {
        let mut ratings = Vec::new();
        for rating in self.course.iter().filter_map(|lesson| lesson.rating.as_deref()) {
            if !ratings.contains(&rating) {
                ratings.push(rating);
            }
        }
        ratings
    }

    /// How many of a rating's lessons are still to be passed.
    pub(crate) fn lessons_left(self, rating: &str) -> u32 {
        self.unpassed().filter(|lesson| lesson.rating.as_deref() == Some(rating)).count() as u32
    }

    pub(crate) fn next_lesson(self) -> Option<String> {
        self.unpassed().next().map(|lesson| lesson.listing.name.clone())
    }

    fn unpassed(self) -> impl Iterator<Item = &'a LessonListing> {
        self.course.iter().filter(move |lesson| self.best_pass(&lesson.listing.name).is_none())
    }

    /// What a pass of `lesson` has added to the marks that stood `before` it.
    pub(crate) fn award_since(self, before: Self, lesson: &LessonListing) -> String {
        let (gain, total) =
            (self.points_for(lesson).saturating_sub(before.points_for(lesson)), self.points());
        let (gain, name) = (count(gain, "point"), &lesson.listing.name);
        match before.best_pass(name) {
            None => format!("A first pass earns {gain}, which makes {total}."),
            Some(best) if Some(best) < self.best_pass(name) => {
                format!("Beating your best of {best} earns {gain}, which makes {total}.")
            }
            Some(best) => format!("Your best of {best} stands, so there are no more points."),
        }
    }
}
