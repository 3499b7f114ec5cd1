//! The pilot's choices, kept from one evening to the next.

use std::convert::Infallible;
use std::time::Duration;

use tipstall_protocol::{Coupling, DamageChanges, Launch, ResetDelay, Strength, WeatherChanges, WobbleScale};
use tipstall_store::{Document, Kind, Library, Revision, Table, Units};
use tokio::task::spawn_blocking;

use crate::{Options, Services};

const NAME: &str = "flight";
const FORMAT: u32 = 1;
const BLANK: &str =
    "# What was last chosen in the menu. Options on the command line come before it.\nformat = 1\n";
/// So that a slider being dragged does not keep the disk busy.
const INTERVAL: Duration = Duration::from_millis(500);

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Choices {
    pub(crate) aircraft: Option<(String, Option<Launch>)>,
    pub(crate) field: Option<(String, WeatherChanges)>,
    pub(crate) auto_reset: Option<ResetDelay>,
    pub(crate) damage: DamageChanges,
}

/// Writes only what changes while the daemon runs, so an option that was given once is not kept.
pub(crate) struct Memory {
    library: Library,
    known: Choices,
    /// From the command line, until another is chosen.
    given_aircraft: Option<String>,
    given_field: Option<String>,
}

impl Choices {
    /// None if the file is faulty, which is then left as it is.
    pub(crate) fn recall(library: &Library) -> Option<Self> {
        let read =
            |file: Document| file.read(FORMAT, |top| Some(Self::read(top))).map_err(|why| why.to_string());
        let choices = file(library).and_then(read);
        choices
            .inspect_err(|why| tracing::warn!("no choices will be remembered until this is mended: {why}"))
            .ok()
    }

    fn read(top: &mut Table<'_>) -> Self {
        let launch = top.parsed("launch", |text| text.parse::<Launch>().map_err(str::to_owned)).optional();
        let mut weather = WeatherChanges::default();
        if let Some(mut table) = top.table("weather").or(None) {
            for (key, measure) in weather.measures() {
                *measure = table.measure(key, Units::NONE, 0.0..=1000.0).optional();
            }
            weather.seed = table
                .parsed("seed", |text| text.parse().map_err(|_| "give a whole number".to_owned()))
                .optional();
        }
        let wobble = top.table("wobble").or(None).map(|mut table| {
            let mut wobble = Coupling::default();
            for (key, scale) in scales(&mut wobble) {
                let factor = table.measure(key, Units::NONE, WobbleScale::FACTORS).optional();
                *scale = factor.and_then(|factor| factor.try_into().ok()).unwrap_or(*scale);
            }
            wobble
        });
        let mut number = |key, range| top.measure(key, Units::NONE, range).optional();
        let auto_reset = number("auto_reset_s", 0.0..=60.0).and_then(|seconds| seconds.try_into().ok());
        let strength = number("strength", Strength::FACTORS);
        let mut damage = DamageChanges::default();
        damage.wobble = wobble;
        damage.strength = match top.flag("unbreakable").or(false) {
            true => Some(Strength::UNBREAKABLE),
            false => strength.and_then(|factor| Some(factor).try_into().ok()),
        };
        damage.forgiving = top.flag("forgiving").optional();
        Self {
            aircraft: top.text("aircraft").optional().map(|name| (name, launch)),
            field: top.text("field").optional().map(|name| (name, weather)),
            auto_reset,
            damage,
        }
    }

    /// Those of the free flight. None while a change of aircraft or field is on its way to the tick thread.
    async fn in_force(services: &Services) -> Option<Self> {
        let lineup = services.lineup.as_ref()?.lock().await;
        let frame = &services.latest.borrow().frame;
        let flown =
            frame.snapshot.aircraft.first().filter(|_| frame.staging == services.welcome.borrow().staging);
        let ours =
            lineup.left_behind().or(flown.map(|it| if it.away { &lineup.seating.own().last } else { it }))?;
        let mut damage = DamageChanges::default();
        (damage.wobble, damage.strength) = (Some(ours.damage.wobble), Some(ours.damage.strength));
        damage.forgiving = Some(ours.damage.forgiving);
        Some(Self {
            aircraft: Some((lineup.ours.name.clone(), Some(ours.start.launch))),
            field: Some((lineup.site.name.clone(), lineup.site.weather)),
            auto_reset: ours.start.auto_reset_s.and_then(|seconds| seconds.try_into().ok()),
            damage,
        })
    }

    fn changes_since(&self, before: &Self, library: &Library) -> Revision {
        let mut revision = Revision::with_sections(&["weather"]);
        // A path means nothing once the pilot is in another folder.
        let is_installed = |kind, name: &str| library.names(kind).contains(&name.to_lowercase());
        if let Some((name, launch)) = self.aircraft.as_ref().filter(|_| self.aircraft != before.aircraft)
            && is_installed(Kind::Aircraft, name)
        {
            revision.text("aircraft", Some(name));
            revision.text("launch", launch.map(Launch::name));
        }
        if let Some((name, mut weather)) = self.field.clone().filter(|_| self.field != before.field)
            && is_installed(Kind::Field, &name)
        {
            revision.text("field", Some(&name));
            weather
                .measures()
                .for_each(|(key, measure)| revision.number(&format!("weather.{key}"), *measure));
            // As text, since it may be too large for one of TOML's numbers.
            revision.text("weather.seed", weather.seed.map(|seed| seed.to_string()).as_deref());
        }
        if self.auto_reset != before.auto_reset {
            revision.number("auto_reset_s", self.auto_reset.map(ResetDelay::seconds));
        }
        if self.damage.wobble != before.damage.wobble {
            for (key, scale) in scales(&mut self.damage.wobble.unwrap_or_default()) {
                revision.number(&format!("wobble.{key}"), Some(scale.factor()));
            }
        }
        if self.damage.strength != before.damage.strength {
            revision
                .number("strength", self.damage.strength.map(Strength::factor).filter(|it| it.is_finite()));
            revision.flag("unbreakable", self.damage.strength == Some(Strength::UNBREAKABLE));
        }
        if self.damage.forgiving != before.damage.forgiving {
            revision.flag("forgiving", self.damage.forgiving == Some(true));
        }
        revision
    }
}

impl Memory {
    pub(crate) async fn of(services: &Services, options: &Options) -> Option<Self> {
        let mut memory = Self {
            library: services.library.clone(),
            known: Choices::default(),
            given_aircraft: options.aircraft.clone(),
            given_field: options.field.clone(),
        };
        memory.known = memory.chosen(services).await?;
        Some(memory)
    }

    /// Without an aircraft or field that is for this run alone, whose launch or weather goes with it.
    async fn chosen(&mut self, services: &Services) -> Option<Choices> {
        let mut now = Choices::in_force(services).await?;
        self.given_aircraft =
            now.aircraft.take_if(|it| Some(&it.0) == self.given_aircraft.as_ref()).map(|it| it.0);
        self.given_field = now.field.take_if(|it| Some(&it.0) == self.given_field.as_ref()).map(|it| it.0);
        Some(now)
    }

    pub(crate) async fn keep_fresh(memory: Option<&mut Self>, services: &Services) -> Infallible {
        let Some(memory) = memory else { return std::future::pending().await };
        loop {
            tokio::time::sleep(INTERVAL).await;
            memory.update(services).await;
        }
    }

    pub(crate) async fn update(&mut self, services: &Services) {
        let Some(now) = self.chosen(services).await.filter(|now| *now != self.known) else { return };
        let (library, before) = (self.library.clone(), std::mem::replace(&mut self.known, now.clone()));
        let save = move || {
            let revised = now.changes_since(&before, &library).apply(&file(&library)?);
            let revised = revised.ok_or("its file is no longer valid TOML")?;
            library.save(Kind::Settings, NAME, revised.text()).map_err(|why| why.to_string())
        };
        if let Ok(Err(why)) = spawn_blocking(save).await {
            tracing::warn!("that choice will not be remembered: {why}");
        }
    }
}

fn scales(wobble: &mut Coupling) -> [(&'static str, &mut WobbleScale); 4] {
    let Coupling { air, power, wheels, contacts, .. } = wobble;
    [("air", air), ("power", power), ("wheels", wheels), ("contacts", contacts)]
}

fn file(library: &Library) -> Result<Document, String> {
    library
        .settings(NAME)
        .map(|file| file.unwrap_or_else(|| Document::new(NAME, BLANK)))
        .map_err(|why| why.to_string())
}
