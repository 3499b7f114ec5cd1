//! `tipstall logbook`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use serde::Serialize;
use tipstall_logbook::Page;
use tipstall_store::{Library, write_atomically};

use crate::output::finished;

#[derive(clap::Args)]
pub(crate) struct Logbook {
    /// Whose logbook [default: the one that is kept when no pilot is named]
    #[arg(long, value_name = "NAME")]
    pilot: Option<String>,
    /// Show the debrief of the last flight, or of the one with this number, in place of the progress sheet
    #[arg(long, value_name = "N")]
    debrief: Option<Option<u32>>,
    /// Print one JSON object in place of the tables
    #[arg(long)]
    json: bool,
    /// Also write it as a page to print
    #[arg(long, value_name = "FILE.html")]
    html: Option<PathBuf>,
    /// Also write the progress sheet for a spreadsheet, with every flight
    #[arg(long, value_name = "FILE.csv", conflicts_with = "debrief")]
    csv: Option<PathBuf>,
    /// Whether aircraft must be earned by passing lessons
    #[arg(long, value_name = "on|off", value_parser = switch)]
    career: Option<bool>,
}

impl Logbook {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        if let Some(path) = &self.html {
            let is_html = path.extension().is_some_and(|ending| {
                ending.eq_ignore_ascii_case("html") || ending.eq_ignore_ascii_case("htm")
            });
            ensure!(is_html, "{} is not the name of a page: end it in .html", path.display());
        }
        let library = Library::from_environment().for_pilot(self.pilot.as_deref());
        let course = tipstall_lesson::course(&library);
        let mut logbook = tipstall_logbook::Logbook::open(&library, self.pilot.as_deref())?;
        if let Some(on) = self.career {
            logbook.set_career(on)?;
        }
        if !logbook.path().exists() {
            tracing::warn!("there is no {} yet: fly, or check the pilot's name", logbook.path().display());
        }
        let sheet = logbook.sheet(&course)?;
        if let Some(path) = &self.csv {
            sheet.write_csv(path)?;
        }
        match self.debrief {
            None => self.show(&sheet.page(), sheet.progress()),
            Some(number) => {
                let debrief = logbook.debrief(number)?;
                self.show(&Page::of_debrief(&debrief, &sheet.progress().pilot, &course), &debrief)
            }
        }
    }

    fn show(&self, page: &Page, figures: &impl Serialize) -> anyhow::Result<()> {
        if let Some(path) = &self.html {
            write_atomically(path, page.html().as_bytes()).with_context(|| {
                format!("cannot write {}; check that its folder exists and is yours", path.display())
            })?;
        }
        let text = if self.json { serde_json::to_string(figures)? + "\n" } else { page.to_string() };
        finished(io::stdout().write_all(text.as_bytes()))
    }
}

fn switch(text: &str) -> Result<bool, &'static str> {
    match text.trim().to_lowercase().as_str() {
        "on" => Ok(true),
        "off" => Ok(false),
        _ => Err("use on or off"),
    }
}
