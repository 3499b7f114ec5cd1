//! A page as one HTML file, which needs no other and runs nothing.

use std::fmt::{self, Display, Formatter, Write, from_fn};

use super::{Block, Column, Page};

const PLOT_WIDTH: u32 = 900;

impl Page {
    /// Laid out for A4.
    pub fn html(&self) -> String {
        from_fn(|out| self.write_html(out)).to_string()
    }

    fn write_html(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let (title, subtitle) = (escaped(&self.title), escaped(&self.subtitle));
        writeln!(
            out,
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta http-equiv=\"Content-Security-Policy\" \
             content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
             <meta name=\"viewport\" content=\"width=device-width\">\n<title>{title}</title>\n\
             <style>\n{}</style>\n</head>\n<body>\n<header><h1>{title}</h1><p>{subtitle}</p></header>",
            include_str!("page.css")
        )?;
        for section in &self.sections {
            writeln!(out, "<section>")?;
            section.heading.iter().try_for_each(|heading| writeln!(out, "<h2>{}</h2>", escaped(heading)))?;
            section.blocks.iter().try_for_each(|block| write_block(out, block))?;
            writeln!(out, "</section>")?;
        }
        writeln!(out, "</body>\n</html>")
    }
}

fn write_block(out: &mut Formatter<'_>, block: &Block) -> fmt::Result {
    match block {
        Block::Paragraph(text) => writeln!(out, "<p>{}</p>", escaped(text)),
        Block::Figures(figures) => {
            writeln!(out, "<dl>")?;
            for (label, value) in figures {
                writeln!(out, "<div><dt>{label}</dt><dd>{}</dd></div>", escaped(value))?;
            }
            writeln!(out, "</dl>")
        }
        Block::Table(columns, rows) => write_table(out, columns, rows),
        Block::Plot(chart, height) => match chart.svg((PLOT_WIDTH, *height)) {
            Ok(svg) => writeln!(out, "{svg}"),
            Err(why) => writeln!(out, "<p>This plot cannot be drawn: {}</p>", escaped(&why)),
        },
        Block::Blanks(labels) => {
            write!(out, "<div class=\"blanks\">")?;
            labels.iter().try_for_each(|label| write!(out, "<span>{label}</span>"))?;
            writeln!(out, "</div>")
        }
    }
}

fn write_table(out: &mut Formatter<'_>, columns: &[Column], rows: &[Vec<String>]) -> fmt::Result {
    let class = |column: &Column| match column {
        Column::Words(_) => "words",
        Column::Date(_) => "date",
        Column::Number(_) => "number",
        Column::Blank(_) => "blank",
    };
    write!(out, "<table>\n<thead><tr>")?;
    for column in columns {
        write!(out, "<th class=\"{}\">{}</th>", class(column), column.heading())?;
    }
    writeln!(out, "</tr></thead>")?;
    for row in rows {
        write!(out, "<tr>")?;
        for (column, cell) in columns.iter().zip(row.iter().map(String::as_str).chain(std::iter::repeat("")))
        {
            write!(out, "<td class=\"{}\">{}</td>", class(column), escaped(cell))?;
        }
        writeln!(out, "</tr>")?;
    }
    writeln!(out, "</table>")
}

fn escaped(text: &str) -> impl Display {
    from_fn(move |out| {
        text.chars().try_for_each(|c| match c {
            '&' => out.write_str("&amp;"),
            '<' => out.write_str("&lt;"),
            '>' => out.write_str("&gt;"),
            '"' => out.write_str("&quot;"),
            '\'' => out.write_str("&#39;"),
            _ => out.write_char(if c.is_control() { ' ' } else { c }),
        })
    })
}
