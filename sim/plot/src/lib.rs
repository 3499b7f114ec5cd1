//! Line charts as SVG, for `tipstall analyze --plot` and the figures in the docs.

use std::error::Error;
use std::ops::Range;

use plotters::coord::Shift;
use plotters::prelude::*;

const CHART_SIZE: (u32, u32) = (460, 340);
/// Plotters rounds to whole pixels, so charts are drawn this much too large and shown smaller.
const FINENESS: u32 = 4;
const KEY_LENGTH: i32 = 18 * FINENESS as i32;
const FONT: &str = "sans-serif";
/// Okabe and Ito's colours, which the colour-blind can tell apart.
const COLOURS: [RGBColor; 5] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
];

/// One pair of axes, and what is drawn on them.
#[derive(Clone, Debug)]
pub struct Chart {
    x_label: String,
    y_label: String,
    series: Vec<Series>,
}

#[derive(Clone, Debug)]
struct Series {
    name: String,
    points: Vec<(f64, f64)>,
    is_line: bool,
    colour: usize,
}

impl Chart {
    /// An empty chart of `y_label` against `x_label`.
    pub fn new(x_label: &str, y_label: &str) -> Self {
        Self { x_label: x_label.to_owned(), y_label: y_label.to_owned(), series: Vec::new() }
    }

    /// Adds a line in a new colour. One with no `name` is left out of the key.
    #[must_use]
    pub fn line(self, name: &str, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let colour = self.series.iter().filter(|series| series.is_line).count();
        self.with(name, points, true, colour)
    }

    /// Adds dots, such as the measurements that the last line predicts, in that line's colour.
    #[must_use]
    pub fn dots(self, name: &str, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let colour = self.series.last().map_or(0, |series| series.colour);
        self.with(name, points, false, colour)
    }

    fn with(
        mut self,
        name: &str,
        points: impl IntoIterator<Item = (f64, f64)>,
        is_line: bool,
        colour: usize,
    ) -> Self {
        let points: Vec<_> = points.into_iter().filter(|(x, y)| x.is_finite() && y.is_finite()).collect();
        if !points.is_empty() {
            self.series.push(Series { name: name.to_owned(), points, is_line, colour });
        }
        self
    }

    fn range(&self, coordinate: fn(&(f64, f64)) -> f64) -> Range<f64> {
        let values = || self.series.iter().flat_map(|series| series.points.iter().map(coordinate));
        let [least, most] = [f64::min, f64::max].map(|pick| values().reduce(pick).unwrap_or(0.0));
        let margin = (0.04 * (most - least)).max(1e-6);
        least - margin..most + margin
    }

    fn draw(&self, area: &DrawingArea<SVGBackend<'_>, Shift>) -> Result<(), Box<dyn Error>> {
        let (x, y) = (self.range(|point| point.0), self.range(|point| point.1));
        let mut chart = ChartBuilder::on(area)
            .margin(12 * FINENESS)
            .x_label_area_size(42 * FINENESS)
            .y_label_area_size(62 * FINENESS)
            .build_cartesian_2d(x.clone(), y.clone())?;
        let tidy = |value: &f64| format!("{}", (value * 1e6).round() / 1e6 + 0.0);
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.1).stroke_width(FINENESS))
            .axis_style(BLACK.stroke_width(FINENESS))
            .set_all_tick_mark_size(4 * FINENESS)
            .x_labels(9)
            .y_labels(8)
            .x_label_formatter(&tidy)
            .y_label_formatter(&tidy)
            .label_style((FONT, 15 * FINENESS))
            .axis_desc_style((FONT, 16 * FINENESS))
            .x_desc(&self.x_label)
            .y_desc(&self.y_label)
            .draw()?;
        for Series { name, points, is_line, colour } in &self.series {
            let (colour, is_line) = (COLOURS[colour % COLOURS.len()], *is_line);
            let drawn = if is_line {
                chart
                    .draw_series(LineSeries::new(points.iter().copied(), colour.stroke_width(2 * FINENESS)))?
            } else {
                chart.draw_series(
                    points.iter().map(|point| Circle::new(*point, 3 * FINENESS, colour.filled())),
                )?
            };
            match (name.is_empty(), is_line) {
                (true, _) => drawn,
                (_, true) => drawn.label(name).legend(move |(x, y)| {
                    PathElement::new([(x, y), (x + KEY_LENGTH, y)], colour.stroke_width(2 * FINENESS))
                }),
                (_, false) => drawn.label(name).legend(move |(x, y)| {
                    Circle::new((x + KEY_LENGTH / 2, y), 3 * FINENESS, colour.filled())
                }),
            };
        }
        if self.series.iter().any(|series| !series.name.is_empty()) {
            let corner = self.emptiest_corner(&x, &y);
            chart
                .configure_series_labels()
                .position(corner)
                .margin(6 * FINENESS)
                .legend_area_size(26 * FINENESS)
                .label_font((FONT, 15 * FINENESS))
                .background_style(WHITE.mix(0.85))
                .draw()?;
        }
        Ok(())
    }

    fn emptiest_corner(&self, x: &Range<f64>, y: &Range<f64>) -> SeriesLabelPosition {
        use SeriesLabelPosition::{LowerLeft, LowerRight, UpperLeft, UpperRight};
        let share = |value: f64, range: &Range<f64>| (value - range.start) / (range.end - range.start);
        let crowd = |right: f64, top: f64| {
            let points = self.series.iter().flat_map(|series| &series.points);
            points
                .filter(|point| {
                    (share(point.0, x) - right).abs() < 0.45 && (share(point.1, y) - top).abs() < 0.35
                })
                .count()
        };
        let corners =
            [(UpperLeft, 0.0, 1.0), (UpperRight, 1.0, 1.0), (LowerRight, 1.0, 0.0), (LowerLeft, 0.0, 0.0)];
        corners
            .into_iter()
            .min_by_key(|(_, right, top)| crowd(*right, *top))
            .map_or(UpperLeft, |corner| corner.0)
    }
}

/// The charts, two to a row, under `title`.
pub fn svg(title: &str, charts: &[Chart]) -> Result<String, String> {
    const TITLE_HEIGHT: u32 = 36;
    let (rows, columns) = (charts.len().div_ceil(2).max(1), charts.len().clamp(1, 2));
    let (width, height) = (CHART_SIZE.0 * columns as u32, CHART_SIZE.1 * rows as u32 + TITLE_HEIGHT);
    let size = (width * FINENESS, height * FINENESS);
    // XML has no way to write a control character.
    let title = title.replace(char::is_control, " ");
    let mut text = String::new();
    let mut draw = || -> Result<(), Box<dyn Error>> {
        let page = SVGBackend::with_string(&mut text, size).into_drawing_area();
        page.fill(&WHITE)?;
        let areas = page
            .margin(8 * FINENESS, 0, 0, 0)
            .titled(&title, (FONT, 21 * FINENESS))?
            .split_evenly((rows, columns));
        charts.iter().zip(&areas).try_for_each(|(chart, area)| chart.draw(area))?;
        Ok(page.present()?)
    };
    draw().map_err(|error| error.to_string())?;
    let sized = |(width, height): (u32, u32)| format!(r#"<svg width="{width}" height="{height}""#);
    Ok(text.replacen(&sized(size), &sized((width, height)), 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_users_title_stays_text_and_odd_data_still_draws() {
        let charts = [
            Chart::new("x", "y").line("flat", [(0.0, 1.0), (1.0, 1.0), (f64::NAN, 2.0)]),
            Chart::new("x", "y"),
        ];
        let page = svg("<script>&\u{7}", &charts).unwrap();
        assert!(page.contains("&lt;script&gt;&amp;") && !page.contains('\u{7}') && !page.contains("NaN"));
    }
}
