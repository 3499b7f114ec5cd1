//! A page as text, in which no name can command the terminal.

use std::fmt::{self, Display, Formatter};

use tipstall_protocol::printable;

use super::{Block, Column, Page};

const WIDTH: usize = 100;

impl Display for Page {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}\n{}", printable(&self.title), printable(&self.subtitle))?;
        for section in &self.sections {
            let lines: Vec<String> = section.blocks.iter().flat_map(lines).collect();
            if !lines.is_empty() {
                writeln!(out)?;
                section.heading.iter().try_for_each(|heading| writeln!(out, "{}", printable(heading)))?;
                lines.iter().try_for_each(|line| writeln!(out, "  {}", printable(line.trim_end())))?;
            }
        }
        Ok(())
    }
}

fn lines(block: &Block) -> Vec<String> {
    match block {
        Block::Paragraph(text) => wrapped(text),
        Block::Figures(figures) => {
            figures.iter().map(|(label, value)| format!("{label:<12}{value}")).collect()
        }
        Block::Table(columns, rows) => aligned(columns, rows),
        Block::Plot(..) | Block::Blanks(_) => Vec::new(),
    }
}

fn wrapped(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| line.chars().count() + word.chars().count() < WIDTH) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.to_owned()),
        }
    }
    lines
}

fn aligned(columns: &[Column], rows: &[Vec<String>]) -> Vec<String> {
    let filled = columns.iter().filter(|column| !matches!(column, Column::Blank(_)));
    let headings: Vec<String> = filled.map(|column| column.heading().to_owned()).collect();
    let all = || std::iter::once(&headings).chain(rows);
    let width = |index: usize| all().filter_map(|row| row.get(index)).map(|cell| cell.chars().count()).max();
    let widths: Vec<usize> = (0..headings.len()).filter_map(width).collect();
    let padded = |((cell, column), &width): ((&String, &Column), &usize)| match column {
        Column::Number(_) => format!("{cell:>width$}  "),
        _ => format!("{cell:<width$}  "),
    };
    all().map(|row| row.iter().zip(columns).zip(&widths).map(padded).collect()).collect()
}
