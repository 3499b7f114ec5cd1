//! Remembering settings. Only those that the pilot changes are written, so a file keeps its
//! comments, and `--set` leaves no trace.

use std::time::Duration;

use bevy::prelude::*;
use tipstall_store::{Document, Kind, Library};
use toml_edit::{DocumentMut, Item};

use super::Settings;
use super::text::Value;
use crate::connection::Shown;

const FORMAT: u32 = 1;
const BLANK: &str = "# What has been changed in the viewer's menu.\nformat = 1\n";
/// So that a slider being dragged does not keep the disk busy.
const INTERVAL: Duration = Duration::from_secs(1);

#[derive(Resource)]
pub(crate) struct SettingsFile {
    library: Library,
    name: String,
    /// As they were at the start, or at the last save.
    known: Settings,
}

impl SettingsFile {
    /// Each `screen` has a file of its own.
    pub(crate) fn new(library: Library, screen: Option<&str>) -> Self {
        let name = screen.map_or("viewer".to_owned(), |screen| {
            let letters =
                screen.trim().chars().take(60).map(|it| if it.is_alphanumeric() { it } else { '-' });
            format!("screen-{}", letters.collect::<String>().to_lowercase())
        });
        Self { library, name, known: Settings::default() }
    }

    pub(crate) fn exists(&self) -> bool {
        !matches!(self.library.settings(&self.name), Ok(None))
    }

    /// The file's settings with `overrides` on top. A fault in the file costs only its own line,
    /// but one in `overrides` is an error.
    pub(crate) fn load(&mut self, overrides: &[(String, String)]) -> Result<Settings, String> {
        let mut settings = Settings::default();
        self.read_into(&mut settings).iter().for_each(|fault| tracing::warn!("{fault}"));
        overrides.iter().try_for_each(|(key, text)| settings.set(key, text))?;
        self.known = settings.clone();
        Ok(settings)
    }

    fn read_into(&self, settings: &mut Settings) -> Vec<String> {
        let (name, toml) = match self.open() {
            Ok(file) => file,
            Err(why) => return vec![why],
        };
        let mut faults = Vec::new();
        for (key, item) in toml.iter().filter(|(key, _)| !key.eq_ignore_ascii_case("format")) {
            read_item(key, item, settings, &mut faults);
        }
        faults.into_iter().map(|fault| format!("{name}: {fault}")).collect()
    }

    fn open(&self) -> Result<(String, DocumentMut), String> {
        let file = self.library.settings(&self.name).map_err(|why| why.to_string())?;
        let file = file.unwrap_or_else(|| Document::new(&self.name, BLANK));
        let checked = file.read(FORMAT, |top| {
            top.ignore_the_rest();
            Some(())
        });
        checked.map_err(|why| format!("settings are neither read nor saved until this is mended: {why}"))?;
        Ok((file.name().to_owned(), file.text().parse().map_err(|why| format!("{}: {why}", file.name()))?))
    }

    /// With no changes it still leaves a file, which shows that the pilot is no newcomer.
    pub(crate) fn save(&mut self, settings: &Settings) -> Result<(), String> {
        let before = std::mem::replace(&mut self.known, settings.clone()).values();
        let (_, mut toml) = self.open()?;
        for (key, value) in settings.values().into_iter().filter(|it| !before.contains(it)) {
            let Some((group, key)) = key.split_once('.') else { continue };
            let Some(group) =
                spelt_any_way(toml.as_table_mut(), group, toml_edit::table()).as_table_like_mut()
            else {
                continue;
            };
            let item = spelt_any_way(group, key, toml_edit::value(false));
            let mut value = toml_edit::Value::from(value);
            item.as_value().into_iter().for_each(|old| *value.decor_mut() = old.decor().clone());
            *item = value.into();
        }
        let saved = self.library.save(Kind::Settings, &self.name, &toml.to_string());
        saved.map(drop).map_err(|why| format!("cannot remember the settings: {why}"))
    }
}

fn read_item(key: &str, item: &Item, settings: &mut Settings, faults: &mut Vec<String>) {
    if let Some(table) = item.as_table_like() {
        return table
            .iter()
            .for_each(|(inner, item)| read_item(&format!("{key}.{inner}"), item, settings, faults));
    }
    let bare =
        || item.as_value().map(|value| value.clone().decorated("", "").to_string()).unwrap_or_default();
    faults.extend(settings.set(key, &item.as_str().map_or_else(bare, str::to_owned)).err());
}

fn spelt_any_way<'a>(table: &'a mut dyn toml_edit::TableLike, key: &str, blank: Item) -> &'a mut Item {
    let spelling = table.iter().map(|(found, _)| found).find(|found| found.eq_ignore_ascii_case(key));
    let spelling = spelling.unwrap_or(key).to_owned();
    table.entry(&spelling).or_insert(blank)
}

impl From<Value> for toml_edit::Value {
    fn from(value: Value) -> Self {
        match value {
            Value::Switch(is_on) => is_on.into(),
            Value::Number(number) => ((f64::from(number) * 1000.0).round() / 1000.0).into(),
            Value::Name(name) => name.into(),
        }
    }
}

pub(super) fn keep(
    mut file: ResMut<SettingsFile>,
    settings: Res<Settings>,
    shown: Res<Shown>,
    time: Res<Time<Real>>,
    mut exits: MessageReader<AppExit>,
    mut next_look: Local<Duration>,
) {
    if time.elapsed() >= *next_look || exits.read().next().is_some() {
        *next_look = time.elapsed() + INTERVAL;
        // At a kiosk, the keys change things only until the next start.
        if *settings != file.known && !shown.club.is_locked {
            file.save(&settings).unwrap_or_else(|why| tracing::warn!("{why}"));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use tempfile::TempDir;

    use super::*;
    use crate::settings::Units;

    fn home_with(text: &str) -> (TempDir, SettingsFile) {
        let home = TempDir::new().unwrap();
        Library::at(home.path()).save(Kind::Settings, "viewer", text).unwrap();
        let file = SettingsFile::new(Library::at(home.path()), None);
        (home, file)
    }

    fn text_in(home: &TempDir) -> String {
        fs::read_to_string(home.path().join("settings/viewer.toml")).unwrap()
    }

    #[test]
    fn a_change_is_remembered_beside_comments_and_an_override_is_not() {
        let (home, mut file) =
            home_with("\u{feff}format = 1\r\n[Display]\r\nText_Percent = '150,5' # my eyes\r\n");
        let mut settings = file.load(&[("display.units".to_owned(), "Imperial".to_owned())]).unwrap();
        assert_eq!((settings.display.text_percent, settings.display.units), (150.5, Units::Imperial));
        (settings.display.text_percent, settings.display.full_screen) = (200.0, true);
        file.save(&settings).unwrap();
        assert_eq!(
            text_in(&home),
            "format = 1\n[Display]\nText_Percent = 200.0 # my eyes\nfull_screen = true\n"
        );

        settings.display.units = Units::Metric;
        assert_eq!(file.load(&[]).unwrap(), settings);
        let left = SettingsFile::new(Library::at(home.path()), Some("../Left")).load(&[]);
        assert_eq!(left.unwrap(), Settings::default());
    }

    #[test]
    fn a_faulty_line_is_named_and_costs_only_itself() {
        let (_home, file) =
            home_with("format = 1\ndisplay = { units = 'furlongs', full_screen = true }\nsound.colour = 3");
        let mut settings = Settings::default();
        let faults = file.read_into(&mut settings);
        assert!(settings.display.full_screen && faults.len() == 2, "{faults:?}");
        assert!(faults[0].contains("use one of metric, imperial") && faults[1].contains("`sound.colour`"));
    }

    #[test]
    fn a_file_that_cannot_be_read_is_not_written_over() {
        for text in ["format = 2\n", "format = 1\n[display\n"] {
            let (home, mut file) = home_with(text);
            let mut settings = file.load(&[]).unwrap();
            settings.display.full_screen = true;
            assert!(file.save(&settings).unwrap_err().contains("until this is mended"));
            assert_eq!(text_in(&home), text);
        }
    }

    #[test]
    fn every_setting_has_a_key_of_its_own_and_reads_back() {
        let values = Settings::default().values();
        for (index, (key, value)) in values.iter().enumerate() {
            assert!(values[..index].iter().all(|(earlier, _)| earlier != key), "{key}");
            let (mut settings, mut faults) = (Settings::default(), Vec::new());
            read_item(key, &toml_edit::value(value.clone()), &mut settings, &mut faults);
            assert_eq!((faults, settings), (Vec::new(), Settings::default()), "{key}");
        }
    }
}
