//! A flight as one of its pilots sees it.

use crate::{Contact, Event, Frame, Happening, Welcome};

/// Whose aircraft comes first. Whatever reads a frame takes the first aircraft for its own, so each
/// pilot is told of a flight in which theirs has changed places with that one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Vantage(usize);

impl Vantage {
    /// That of the aircraft at this index.
    pub fn of(aircraft: usize) -> Self {
        Self(aircraft)
    }

    fn renumber(self, index: &mut usize) {
        match *index {
            0 => *index = self.0,
            other if other == self.0 => *index = 0,
            _ => {}
        }
    }

    fn reorder<T>(self, list: &mut [T]) {
        if self.0 < list.len() {
            list.swap(0, self.0);
        }
    }

    /// Another student's buddy box is left out.
    pub fn turn_frame(self, frame: &mut Frame) {
        if self.0 < frame.snapshot.aircraft.len() {
            self.reorder(&mut frame.snapshot.aircraft);
            self.reorder(&mut frame.contest.standings);
            let locks = frame.contest.standings.iter_mut().filter_map(|it| it.locked_on.as_mut());
            let reports = frame.snapshot.aircraft.iter_mut().filter_map(|it| it.crash_report.as_mut());
            let others = reports.filter_map(|report| other_of(report.contact.as_mut()?));
            let buddy = frame.snapshot.training.buddy.as_mut().map(|buddy| &mut buddy.aircraft);
            let owners = frame.bodies.iter_mut().map(|body| &mut body.aircraft);
            let all = owners.chain(locks).chain(others).chain(buddy).chain([&mut frame.insight.aircraft]);
            all.for_each(|index| self.renumber(index));
        }
        frame.snapshot.training.buddy.take_if(|buddy| buddy.aircraft != 0);
    }

    /// Likewise an event.
    pub fn turn_event(self, event: &mut Event) {
        let other = match &mut event.what {
            Happening::Contact(contact) => other_of(contact),
            Happening::Break(report) => report.contact.as_mut().and_then(other_of),
            Happening::Hit { by_aircraft, .. } => Some(by_aircraft),
            // It happens to everyone.
            Happening::Rewound { .. } => return,
            _ => None,
        };
        other.into_iter().chain([&mut event.aircraft]).for_each(|index| self.renumber(index));
    }

    /// Likewise the files and labels.
    pub fn turn_welcome(self, welcome: &mut Welcome) {
        self.reorder(&mut welcome.aircraft);
        self.reorder(&mut welcome.pilots);
        self.reorder(&mut welcome.seats);
        if let Some(programme) = &mut welcome.programme {
            self.reorder(&mut programme.labels);
            self.reorder(&mut programme.teams);
            programme
                .shots
                .iter_mut()
                .flat_map(|shot| &mut shot.watch)
                .for_each(|index| self.renumber(index));
        }
    }
}

fn other_of(contact: &mut Contact) -> Option<&mut usize> {
    contact.other_aircraft.as_mut()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{AircraftState, BodyPose, BuddyState, Standing};

    #[test]
    fn everything_that_names_an_aircraft_follows_it_to_its_new_place() {
        let mut frame = Frame::default();
        frame.snapshot.aircraft =
            (0..3).map(|resets| AircraftState { resets, ..Default::default() }).collect();
        frame.bodies = (0..3).map(|aircraft| BodyPose { aircraft, ..Default::default() }).collect();
        frame.contest.standings =
            [Some(1), Some(2), Some(0)].map(|locked_on| Standing { locked_on, ..Default::default() }).into();
        frame.snapshot.training.buddy = Some(BuddyState { aircraft: 2, ..Default::default() });
        let mut anothers = frame.clone();
        Vantage::of(1).turn_frame(&mut anothers);
        assert_eq!(anothers.snapshot.training.buddy, None);

        Vantage::of(2).turn_frame(&mut frame);
        let resets_of = |index: usize| frame.snapshot.aircraft[index].resets;
        assert_eq!(Vec::from_iter(frame.bodies.iter().map(|body| resets_of(body.aircraft))), [0, 1, 2]);
        let hunted = frame.contest.standings.iter().map(|standing| resets_of(standing.locked_on.unwrap()));
        assert_eq!(Vec::from_iter(hunted), [0, 2, 1]);
        assert_eq!(
            (resets_of(frame.insight.aircraft), frame.snapshot.training.buddy.unwrap().aircraft),
            (0, 0)
        );

        let hit = |aircraft, by_aircraft| {
            Event::new(0, 0.0, aircraft, Happening::Hit { part: String::new(), by_aircraft })
        };
        let mut event = hit(0, 2);
        Vantage::of(2).turn_event(&mut event);
        assert_eq!(event, hit(2, 0));
    }
}
