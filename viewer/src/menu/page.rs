//! The menu's pages.

use tipstall_protocol::{Club, Role};

use crate::connection::Session;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Page {
    #[default]
    Hangar,
    Workshop,
    Field,
    Weather,
    Launch,
    Lessons,
    Failures,
    Buddy,
    Logbook,
    Debrief,
    Scenarios,
    Club,
    Aids,
    Controls,
    Camera,
    Overlays,
    Sound,
    Display,
}

impl Page {
    /// In the order that a newcomer needs them, each with its title and a line about it.
    pub(crate) const ALL: [(Self, &str, &str); 18] = [
        (Self::Hangar, "Hangar", "New to flying? Start with the trainer."),
        (Self::Workshop, "Workshop", "Build your own."),
        (Self::Field, "Field", "Each comes with its own weather."),
        (Self::Weather, "Weather", "Take off and land into the wind."),
        (Self::Launch, "Launch", "How each flight starts."),
        (Self::Lessons, "Lessons", "Watch each one flown, and then try it."),
        (Self::Failures, "Failures", "Meet them here before you do at the field."),
        (Self::Buddy, "Buddy box", "An instructor and a student, on any two devices."),
        (Self::Logbook, "Flights", "F12 keeps the recording that is being made."),
        (Self::Debrief, "Debrief", "What there is to learn from the last flight."),
        (Self::Scenarios, "Scenarios", "Races, paintball and a busy field."),
        (Self::Club, "Club", "Fly with others on the same network."),
        (Self::Aids, "Aids", "The real field has none of these."),
        (Self::Controls, "Controls", "Plug in at any time."),
        (Self::Camera, "Camera", "The pilot's view is the one to practise in."),
        (Self::Overlays, "Overlays", "Keys 1 to 0 switch them in flight."),
        (Self::Sound, "Sound", "Judge power by the note, and lift by the vario."),
        (Self::Display, "Display", "If the picture stutters, choose lower graphics."),
    ];

    /// Each as `--open` takes it.
    pub(crate) fn names() -> impl Iterator<Item = (Self, String)> {
        Self::ALL.into_iter().map(|(page, ..)| (page, format!("{page:?}").to_lowercase()))
    }

    /// The entry in the list that it shares with others, so that the list fits a small window.
    pub(super) const fn group(self) -> Option<&'static str> {
        match self {
            Self::Lessons | Self::Failures | Self::Buddy => Some("Training"),
            Self::Logbook | Self::Debrief => Some("Logbook"),
            _ => None,
        }
    }

    /// Those that apply, each with its title.
    pub(super) fn offered(session: Option<&Session>, rights: Rights) -> Vec<(Self, &'static str)> {
        let all = Self::ALL.into_iter().filter(|(page, ..)| page.applies_to(session) && rights.allow(*page));
        all.map(|(page, title, _)| (page, title)).collect()
    }

    pub(super) fn applies_to(self, session: Option<&Session>) -> bool {
        let Some(session) = session.filter(|session| !session.is_free_flight()) else { return true };
        match self {
            Self::Hangar | Self::Workshop | Self::Field | Self::Weather | Self::Launch => false,
            Self::Logbook | Self::Debrief => session.can_be_left(),
            Self::Lessons | Self::Scenarios => session.can_be_left() && session.replay.is_none(),
            Self::Failures => session.is_flown() && session.briefing().is_some_and(|it| !it.is_test),
            Self::Aids => session.is_flown() && !session.briefing().is_some_and(|it| it.is_test),
            Self::Buddy | Self::Controls => session.is_flown(),
            Self::Club | Self::Camera | Self::Overlays | Self::Sound | Self::Display => true,
        }
    }
}

/// How much the daemon lets this viewer change. A page that it would only refuse is not offered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Rights {
    Kiosk,
    Spectator,
    Pilot,
    #[default]
    All,
}

impl Rights {
    pub(super) fn of(club: &Club) -> Self {
        match club.role {
            _ if club.is_locked => Self::Kiosk,
            Role::Instructor => Self::All,
            _ if club.seat.is_some() => Self::Pilot,
            _ => Self::Spectator,
        }
    }

    pub(super) fn allow(self, page: Page) -> bool {
        use Page::*;
        let is_about_the_viewer = matches!(page, Club | Camera | Overlays | Sound | Display);
        match self {
            Self::Kiosk => matches!(page, Club | Debrief),
            Self::Spectator => is_about_the_viewer,
            Self::Pilot => is_about_the_viewer || matches!(page, Hangar | Launch | Debrief | Aids | Controls),
            Self::All => true,
        }
    }
}
