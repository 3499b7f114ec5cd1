//! Progress sheets and debriefs, for a terminal or for paper.
//!
//! Each is first a [`Page`] of plain text, so that names are made safe in one place for each medium.

mod csv;
mod debrief;
mod html;
mod sheet;
mod terminal;

use tipstall_plot::Chart;

pub use self::sheet::ProgressSheet;

/// Something to read. It displays as text for a terminal, without its plots.
#[derive(Clone, Debug)]
pub struct Page {
    title: String,
    subtitle: String,
    sections: Vec<Section>,
}

#[derive(Clone, Debug)]
struct Section {
    heading: Option<String>,
    blocks: Vec<Block>,
}

#[derive(Clone, Debug)]
enum Block {
    Paragraph(String),
    /// Each is a label and its value.
    Figures(Vec<(&'static str, String)>),
    Table(Vec<Column>, Vec<Vec<String>>),
    /// With its height in pixels.
    Plot(Chart, u32),
    /// A line to write on for each label, on paper alone.
    Blanks(&'static [&'static str]),
}

/// A heading, and what goes under it.
#[derive(Clone, Copy, Debug)]
enum Column {
    Words(&'static str),
    Date(&'static str),
    Number(&'static str),
    /// It is on paper alone, and the rows have no cell for it. These come last.
    Blank(&'static str),
}

impl Column {
    fn heading(self) -> &'static str {
        let (Self::Words(heading) | Self::Date(heading) | Self::Number(heading) | Self::Blank(heading)) =
            self;
        heading
    }
}

impl Section {
    fn headed(heading: impl Into<String>, blocks: impl IntoIterator<Item = Block>) -> Self {
        Self { heading: Some(heading.into()), blocks: blocks.into_iter().collect() }
    }

    fn plain(blocks: impl IntoIterator<Item = Block>) -> Self {
        Self { heading: None, blocks: blocks.into_iter().collect() }
    }
}

impl Page {
    /// A section with nothing in it is left out.
    fn new(title: String, subtitle: String, sections: impl IntoIterator<Item = Section>) -> Self {
        let sections = sections.into_iter().filter(|section| !section.blocks.is_empty()).collect();
        Self { title, subtitle, sections }
    }
}

/// None if there are no rows.
fn table<const N: usize>(
    columns: [Column; N],
    rows: impl IntoIterator<Item = impl Into<Vec<String>>>,
) -> Option<Block> {
    let rows: Vec<Vec<String>> = rows.into_iter().map(Into::into).collect();
    (!rows.is_empty()).then(|| Block::Table(columns.into(), rows))
}

/// As in "Debrief: Ann", for a pilot who has a name.
fn titled(kind: &str, pilot: &str) -> String {
    if pilot.is_empty() { kind.to_owned() } else { format!("{kind}: {pilot}") }
}

/// A number, or an empty cell.
fn or_blank(number: Option<impl ToString>) -> String {
    number.map(|number| number.to_string()).unwrap_or_default()
}
