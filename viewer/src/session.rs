//! What is being flown, and where: the viewer's own copy, built from the daemon's files.

use std::sync::Arc;

use bevy::prelude::*;
use tipstall_airframe::Airframe;
use tipstall_field::Field;
use tipstall_protocol::{Briefing, DIALECT, Excerpt, NamedText, Programme, Replay, Tuning, Welcome};
use tipstall_store::{Document, Problems};

/// It changes with the field, the weather, the aircraft or its tuning.
#[derive(Resource)]
pub(crate) struct Session {
    pub(crate) field: Field,
    /// Those from the same file are one and the same.
    pub(crate) airframes: Vec<Arc<Airframe>>,
    pub(crate) tuning: Tuning,
    /// The scenario that a witness watches, if nobody is flying. A lesson is always seen as its pilot sees it.
    pub(crate) programme: Option<Programme>,
    /// The scenario that is on, whether it is watched or played.
    pub(crate) scenario: Option<Programme>,
    /// What each aircraft is called, unless there is only a lone pilot's.
    pub(crate) labels: Vec<String>,
    /// If all the rest is from a recording.
    pub(crate) replay: Option<Replay>,
    pub(crate) ghost: Option<Excerpt>,
    pub(crate) aircraft_name: String,
    pub(crate) field_name: String,
    /// Only frames with the same are of this flight.
    pub(crate) staging: u32,
    field_text: String,
    fields_seen: u32,
    fleets_seen: u32,
}

/// Why this viewer cannot show that daemon's flight.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Mismatch {
    #[error("the daemon is another release of Tipstall. Start both from the same program")]
    Release,
    #[error("this viewer cannot read the daemon's files. Start both from the same program. {0}")]
    Files(#[from] Problems),
    #[error(
        "this viewer has built the field differently from the daemon, so obstacles would not be where \
         they are drawn. Start both from the same program"
    )]
    Fingerprint,
}

impl Session {
    /// Builds only what `before` does not have.
    pub(crate) fn read(welcome: Welcome, before: Option<&Self>) -> Result<Self, Mismatch> {
        if welcome.dialect != DIALECT {
            return Err(Mismatch::Release);
        }
        let document = |file: &NamedText| Document::new(&file.name, &file.text);
        let same_field = before.filter(|before| before.field_text == welcome.field.text);
        let mut field = match same_field {
            Some(before) => before.field.clone(),
            None => Field::read(&document(&welcome.field))?,
        };
        if field.fingerprint() != welcome.fingerprint {
            return Err(Mismatch::Fingerprint);
        }
        field.change_weather(&welcome.weather).map_err(|_| Mismatch::Release)?;

        let known = before.map_or(&[][..], |before| &before.airframes);
        let mut airframes: Vec<Arc<Airframe>> = Vec::new();
        for file in &welcome.aircraft {
            let same = airframes.iter().chain(known).find(|it| it.text == file.text).cloned();
            airframes.push(same.map_or_else(|| Airframe::read(&document(file)).map(Arc::new), Ok)?);
        }
        let is_same_fleet = before.is_some_and(|before| before.scenario == welcome.programme)
            && known.iter().map(Arc::as_ptr).eq(airframes.iter().map(Arc::as_ptr));
        Ok(Self {
            fields_seen: before.map_or(0, |it| it.fields_seen) + u32::from(same_field.is_none()),
            fleets_seen: before.map_or(0, |it| it.fleets_seen) + u32::from(!is_same_fleet),
            field,
            airframes,
            labels: welcome.labels().to_vec(),
            tuning: welcome.tuning,
            programme: welcome.programme.clone().filter(|it| !it.has_player && it.lesson.is_none()),
            scenario: welcome.programme,
            replay: welcome.replay,
            ghost: welcome.ghost,
            aircraft_name: welcome.aircraft_name,
            field_name: welcome.field_name,
            staging: welcome.staging,
            field_text: welcome.field.text,
        })
    }

    /// Whether the first aircraft answers to the pilot's controls.
    pub(crate) fn is_flown(&self) -> bool {
        self.replay.is_none() && self.programme.is_none() && !self.is_demonstration()
    }

    /// Whether the aircraft, the field and the weather are the pilot's to choose.
    pub(crate) fn is_free_flight(&self) -> bool {
        self.replay.is_none() && self.scenario.is_none()
    }

    /// Whether the first aircraft is in free flight, and is the daemon's own.
    pub(crate) fn can_be_tuned(&self) -> bool {
        self.is_free_flight() && !self.tuning.rows.is_empty()
    }

    /// Whether something else can be started in its place.
    pub(crate) fn can_be_left(&self) -> bool {
        let of_scenario = self.scenario.as_ref().is_none_or(|programme| programme.can_be_left);
        self.replay.as_ref().map_or(of_scenario, |replay| replay.can_be_left)
    }

    pub(crate) fn is_demonstration(&self) -> bool {
        self.briefing().is_some_and(|briefing| briefing.is_demonstration)
    }

    pub(crate) fn briefing(&self) -> Option<&Briefing> {
        self.scenario.as_ref()?.lesson.as_ref()
    }
}

/// A run condition: whether the field is another. A change of weather is not.
pub(crate) fn field_is_new(session: Option<Res<Session>>, mut seen: Local<u32>) -> bool {
    session.is_some_and(|it| std::mem::replace(&mut *seen, it.fields_seen) != it.fields_seen)
}

/// A run condition: whether any aircraft is another, or has been tuned.
pub(crate) fn fleet_is_new(session: Option<Res<Session>>, mut seen: Local<u32>) -> bool {
    session.is_some_and(|it| std::mem::replace(&mut *seen, it.fleets_seen) != it.fleets_seen)
}

#[cfg(test)]
mod tests {
    use tipstall_store::{Kind, Library};

    use super::*;

    fn welcome(aircraft: &[&str], field: &str) -> Welcome {
        let stock = |kind, name| Library::stock().find(kind, name).unwrap();
        let named = |file: Document| NamedText { name: file.name().to_owned(), text: file.text().to_owned() };
        let mut welcome = Welcome::default();
        welcome.aircraft = aircraft.iter().map(|name| named(stock(Kind::Aircraft, name))).collect();
        welcome.field = named(stock(Kind::Field, field));
        welcome.fingerprint = Field::read(&stock(Kind::Field, field)).unwrap().fingerprint();
        welcome.dialect = DIALECT;
        welcome
    }

    #[test]
    fn only_what_has_changed_is_built_again() {
        let first = Session::read(welcome(&["trainer", "trainer"], "flat"), None).unwrap();
        assert!(Arc::ptr_eq(&first.airframes[0], &first.airframes[1]));
        let after = |welcome| Session::read(welcome, Some(&first)).unwrap();
        let counts = |session: &Session| (session.fields_seen, session.fleets_seen);

        let mut windy = welcome(&["trainer", "trainer"], "flat");
        windy.weather.wind_m_s = Some(7.0);
        let windy = after(windy);
        assert_eq!((counts(&first), counts(&windy), windy.field.wind().speed_m_s), ((1, 1), (1, 1), 7.0));
        assert_eq!(counts(&after(welcome(&["foamie"], "flat"))), (1, 2));
        assert_eq!(counts(&after(welcome(&["trainer", "trainer"], "club"))), (2, 1));
    }

    #[test]
    fn another_release_or_another_field_is_refused_in_plain_words() {
        let refusal = |spoil: fn(&mut Welcome)| {
            let mut welcome = welcome(&["trainer"], "club");
            spoil(&mut welcome);
            Session::read(welcome, None).err().unwrap().to_string()
        };
        assert!(refusal(|it| it.dialect ^= 1).contains("another release"));
        assert!(
            refusal(|it| it.field.text = it.field.text.replace("seed = ", "seed = 1"))
                .contains("differently")
        );
        assert!(refusal(|it| it.aircraft[0].text.push_str("\nwings = 3")).contains("cannot read"));
    }
}
