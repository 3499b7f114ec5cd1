//! Line charts as SVG, for `tipstall analyze --plot`, debriefs and the figures in the docs.

use std::error::Error;
use std::ops::Range;

use plotters::coord::Shift;
use plotters::prelude::*;

const CHART_SIZE: (u32, u32) = (460, 340);
/// Plotters rounds to whole pixels, so charts are drawn this much too large and shown smaller.
const FINENESS: u32 = 4;
/// The room round a chart, and that for the labels beside and below it.
const MARGIN: u32 = 12 * FINENESS;
const LABELS: (u32, u32) = (62 * FINENESS, 42 * FINENESS);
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

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

/// One pair of axes, and what is drawn on them.
#[derive(Clone, Debug)]
pub struct Chart {
    x_label: String,
    y_label: String,
    series: Vec<Series>,
    is_to_scale: bool,
    /// Values that the upright axis shows, whatever is drawn.
    y_shown: Vec<f64>,
}

#[derive(Clone, Debug)]
struct Series {
    name: String,
    points: Vec<(f64, f64)>,
    style: Style,
    colour: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    Line,
    Dots,
    Marks,
}

impl Chart {
    /// An empty chart of `y_label` against `x_label`.
    pub fn new(x_label: &str, y_label: &str) -> Self {
        let (x_label, y_label) = (x_label.to_owned(), y_label.to_owned());
        Self { x_label, y_label, series: Vec::new(), is_to_scale: false, y_shown: Vec::new() }
    }

    /// Gives both axes one scale, as a map has.
    #[must_use]
    pub fn as_a_map(self) -> Self {
        Self { is_to_scale: true, ..self }
    }

    /// Makes the upright axis reach at least from `least` to `most`.
    #[must_use]
    pub fn spanning(self, least: f64, most: f64) -> Self {
        Self { y_shown: vec![least, most], ..self }
    }

    /// Adds a line in a new colour. One with no `name` is left out of the key.
    #[must_use]
    pub fn line(self, name: &str, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let colour = self.series.iter().filter(|series| series.style == Style::Line).count();
        self.with(name, points, Style::Line, colour)
    }

    /// Adds dots, such as the measurements that the last line predicts, in that line's colour.
    #[must_use]
    pub fn dots(self, name: &str, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let colour = self.series.last().map_or(0, |series| series.colour);
        self.with(name, points, Style::Dots, colour)
    }

    /// Adds large dots in a new colour, after any lines.
    #[must_use]
    pub fn marks(self, name: &str, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let colour = self.series.last().map_or(0, |series| series.colour + 1);
        self.with(name, points, Style::Marks, colour)
    }

    /// This chart alone, at a width and height in pixels.
    pub fn svg(&self, size: (u32, u32)) -> Result<String, String> {
        picture(size, |page| self.draw(page))
    }

    fn with(
        mut self,
        name: &str,
        points: impl IntoIterator<Item = (f64, f64)>,
        style: Style,
        colour: usize,
    ) -> Self {
        let points: Vec<_> = points.into_iter().filter(|(x, y)| x.is_finite() && y.is_finite()).collect();
        if !points.is_empty() {
            self.series.push(Series { name: name.to_owned(), points, style, colour });
        }
        self
    }

    /// The two axes, for an area of this many pixels.
    fn ranges(&self, (width, height): (u32, u32)) -> (Range<f64>, Range<f64>) {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let x = range(points().map(|point| point.0));
        let y = range(points().map(|point| point.1).chain(self.y_shown.iter().copied()));
        if !self.is_to_scale {
            return (x, y);
        }
        let within = |whole: u32, labels: u32| f64::from(whole.saturating_sub(labels + 2 * MARGIN).max(1));
        let (width, height) = (within(width, LABELS.0), within(height, LABELS.1));
        let per_pixel = ((x.end - x.start) / width).max((y.end - y.start) / height);
        let widened = |axis: Range<f64>, pixels: f64| {
            let (middle, half) = (axis.start.midpoint(axis.end), per_pixel * pixels / 2.0);
            middle - half..middle + half
        };
        (widened(x, width), widened(y, height))
    }

    fn draw(&self, area: &Area<'_>) -> Result<(), Box<dyn Error>> {
        let (x, y) = self.ranges(area.dim_in_pixel());
        let mut chart = ChartBuilder::on(area)
            .margin(MARGIN)
            .x_label_area_size(LABELS.1)
            .y_label_area_size(LABELS.0)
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
        for Series { name, points, style, colour } in &self.series {
            let (colour, is_line) = (COLOURS[colour % COLOURS.len()], *style == Style::Line);
            let radius = FINENESS * if *style == Style::Marks { 5 } else { 3 };
            let drawn = if is_line {
                chart
                    .draw_series(LineSeries::new(points.iter().copied(), colour.stroke_width(2 * FINENESS)))?
            } else {
                chart.draw_series(points.iter().map(|point| Circle::new(*point, radius, colour.filled())))?
            };
            match (name.is_empty(), is_line) {
                (true, _) => drawn,
                (_, true) => drawn.label(name).legend(move |(x, y)| {
                    PathElement::new([(x, y), (x + KEY_LENGTH, y)], colour.stroke_width(2 * FINENESS))
                }),
                (_, false) => drawn
                    .label(name)
                    .legend(move |(x, y)| Circle::new((x + KEY_LENGTH / 2, y), radius, colour.filled())),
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

/// An axis that shows all of `values`.
fn range(values: impl Iterator<Item = f64> + Clone) -> Range<f64> {
    let [least, most] = [f64::min, f64::max].map(|pick| values.clone().reduce(pick).unwrap_or(0.0));
    let margin = (0.04 * (most - least)).max(1e-6);
    least - margin..most + margin
}

/// The charts, two to a row, under `title`.
pub fn svg(title: &str, charts: &[Chart]) -> Result<String, String> {
    const TITLE_HEIGHT: u32 = 36;
    let (rows, columns) = (charts.len().div_ceil(2).max(1), charts.len().clamp(1, 2));
    // XML has no way to write a control character.
    let title = title.replace(char::is_control, " ");
    picture((CHART_SIZE.0 * columns as u32, CHART_SIZE.1 * rows as u32 + TITLE_HEIGHT), |page| {
        let areas = page
            .margin(8 * FINENESS, 0, 0, 0)
            .titled(&title, (FONT, 21 * FINENESS))?
            .split_evenly((rows, columns));
        charts.iter().zip(&areas).try_for_each(|(chart, area)| chart.draw(area))
    })
}

fn picture(
    (width, height): (u32, u32),
    draw: impl Fn(&Area<'_>) -> Result<(), Box<dyn Error>>,
) -> Result<String, String> {
    let size = (width * FINENESS, height * FINENESS);
    let mut text = String::new();
    let mut fill = || -> Result<(), Box<dyn Error>> {
        let page = SVGBackend::with_string(&mut text, size).into_drawing_area();
        page.fill(&WHITE)?;
        draw(&page)?;
        Ok(page.present()?)
    };
    fill().map_err(|error| error.to_string())?;
    let sized = |(width, height): (u32, u32)| format!(r#"<svg width="{width}" height="{height}""#);
    Ok(text.replacen(&sized(size), &sized((width, height)), 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_square_on_a_map_is_drawn_square() {
        let map = Chart::new("x", "y").as_a_map().line("", [(0.0, 0.0), (50.0, 0.0), (50.0, 50.0)]);
        let page = map.svg((900, 300)).unwrap();
        let corners = page.rsplit("points=\"").next().and_then(|rest| rest.split('"').next()).unwrap();
        let pixels: Vec<i32> = corners.split([',', ' ']).filter_map(|pixel| pixel.parse().ok()).collect();
        let (width, height) = (pixels[2] - pixels[0], pixels[3] - pixels[5]);
        assert!(height > 500 && (width - height).abs() <= 2, "{corners}");
    }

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
