//! The pilot's aircraft and field, as they now are.

use tipstall_airframe::Airframe;
use tipstall_field::{BadWeather, Field};
use tipstall_protocol::{NamedText, WeatherChanges};
use tipstall_store::{Document, Kind, Library};

use crate::ServeError;
use crate::tuner::Tuner;

/// An aircraft, as it is now tuned.
#[derive(Clone)]
pub(crate) struct Entry {
    pub(crate) name: String,
    pub(crate) airframe: Airframe,
    pub(super) tuner: Tuner,
}

/// A field, in its present weather.
#[derive(Clone)]
pub(crate) struct Site {
    pub(crate) name: String,
    pub(crate) field: Field,
    /// What the pilot has chosen in place of the field's own.
    pub(crate) weather: WeatherChanges,
    /// The same, with what was given for this run alone.
    pub(super) air: WeatherChanges,
    pub(super) file: NamedText,
}

impl Entry {
    pub(crate) fn read(library: &Library, name: &str) -> Result<Self, ServeError> {
        let airframe = Airframe::read(&library.find(Kind::Aircraft, name)?)?;
        Ok(Self { name: name.to_owned(), tuner: Tuner::new(library, name, &airframe), airframe })
    }

    /// It goes by the name of any installed aircraft that it is the same as, and otherwise by one that
    /// is free, so that saving its tuning replaces nothing.
    pub(super) fn of_design(library: &Library, text: &str) -> Result<Self, ServeError> {
        let airframe = Airframe::read(&Document::new("the design", text))?;
        let is_it = |file: &Document| file.text() == airframe.text;
        let same = library.all(Kind::Aircraft).find(|(_, file)| file.as_ref().is_ok_and(is_it));
        let name = same.map_or_else(|| library.unused_name(Kind::Aircraft, &airframe.name), |(name, _)| name);
        Ok(Self { tuner: Tuner::of_installed(library, &name, &airframe), name, airframe })
    }

    /// Those with wheels start one way, and those without another.
    pub(super) fn starts_like(&self, other: &Self) -> bool {
        self.airframe.wheels.is_empty() == other.airframe.wheels.is_empty()
    }
}

impl Site {
    pub(crate) fn read(library: &Library, name: &str) -> Result<Self, ServeError> {
        let file = library.find(Kind::Field, name)?;
        Ok(Self {
            name: name.to_owned(),
            field: Field::read(&file)?,
            weather: WeatherChanges::default(),
            air: WeatherChanges::default(),
            file: NamedText { name: file.name().to_owned(), text: file.text().to_owned() },
        })
    }

    pub(crate) fn change_weather(&mut self, changes: WeatherChanges) -> Result<(), BadWeather> {
        self.change_weather_for_now(changes)?;
        self.weather = changes.or(self.weather);
        Ok(())
    }

    /// The seed draws the failures too, and a new flight would meet the same ones as the first.
    pub(super) fn draw_afresh(&mut self) {
        let seed = self.field.weather().seed.unwrap_or_default().wrapping_add(1);
        self.field.set_weather_seed(seed);
        self.air.seed = Some(seed);
    }

    pub(crate) fn change_weather_for_now(&mut self, changes: WeatherChanges) -> Result<(), BadWeather> {
        self.field.change_weather(&changes)?;
        self.air = changes.or(self.air);
        Ok(())
    }
}
