//! Picking the points out of a coordinate file, from among its titles, counts and remarks.

use glam::DVec2;

/// Fewer rows than this between lines of words are a heading's or a remark's numbers.
const SHORTEST_BLOCK: usize = 3;

/// The points of the first whole outline, in the file's order.
pub(super) fn points(text: &str) -> Vec<DVec2> {
    let mut points = Vec::new();
    for block in blocks(text) {
        points.extend(block_points(&block));
        drop_heading(&mut points);
        // What follows both surfaces is something else, such as a table of the mean line.
        let travel: f64 = points.windows(2).map(|pair| (pair[1].x - pair[0].x).abs()).sum();
        if travel > 1.6 * extent(&points).x {
            break;
        }
    }
    points.dedup();
    points
}

/// Width and height.
pub(super) fn extent(points: &[DVec2]) -> DVec2 {
    let corner = |start, pick: fn(DVec2, DVec2) -> DVec2| points.iter().copied().fold(start, pick);
    corner(DVec2::MIN, DVec2::max) - corner(DVec2::MAX, DVec2::min)
}

/// Runs of rows of numbers, parted by lines of words.
fn blocks(text: &str) -> Vec<Vec<Vec<f64>>> {
    let lines = text.lines().filter_map(|line| line.split(['#', '!']).next());
    let rows: Vec<Vec<f64>> =
        lines.filter(|line| line.contains(char::is_alphanumeric)).map(numbers).collect();
    // A lone number is a count, or a station whose height is left out as dots.
    let block = |rows: &[Vec<f64>]| rows.iter().filter(|row| row.len() > 1).cloned().collect::<Vec<_>>();
    rows.split(Vec::is_empty).map(block).filter(|rows| rows.len() >= SHORTEST_BLOCK).collect()
}

/// The numbers that a line starts with.
fn numbers(line: &str) -> Vec<f64> {
    let line = line.replace("\",\"", " ").replace(", ", " ").replace('−', "-").to_lowercase();
    let line = line.trim().trim_end_matches(',');
    let decimal_commas = !line.contains('.') && line.contains([' ', '\t', ';']);
    let mut spaced = String::new();
    for letter in line.chars() {
        let after_digit = spaced.ends_with(|last: char| last.is_ascii_digit() || last == '.');
        match letter {
            ',' if decimal_commas => spaced.push('.'),
            ',' | ';' | '(' | ')' | '[' | ']' | '"' | '\u{1a}' => spaced.push(' '),
            // Fortran marks a double's exponent with D, and lets a minus fill the gap between columns.
            'd' if after_digit => spaced.push('e'),
            '-' if after_digit => spaced.push_str(" -"),
            _ => spaced.push(letter),
        }
    }
    spaced.split_whitespace().map_while(|word| word.parse().ok().filter(|it: &f64| it.is_finite())).collect()
}

/// Rows of another width than most, such as the bounds of an MSES grid, are not coordinates.
fn block_points(rows: &[Vec<f64>]) -> Vec<DVec2> {
    let count = |width: &usize| rows.iter().filter(|row| row.len() == *width).count();
    let width = (2..=4).rev().max_by_key(count).unwrap_or(2);
    let rows: Vec<&Vec<f64>> = rows.iter().filter(|row| row.len() == width).collect();
    let steps_by = |column: usize, step: f64| rows.windows(2).all(|it| it[1][column] - it[0][column] == step);
    let columns: &[[usize; 2]] = match width {
        // Numbered rows, or a drawing program's points in one of its three planes.
        3 if steps_by(0, 1.0) || steps_by(0, 0.0) => &[[1, 2]],
        3 if steps_by(1, 0.0) => &[[0, 2]],
        3 if steps_by(2, 0.0) => &[[0, 1]],
        // A printed table, with the two surfaces side by side.
        3 => &[[0, 1], [0, 2]],
        4 => &[[0, 1], [2, 3]],
        _ => &[[0, 1]],
    };
    columns.iter().flat_map(|[x, y]| rows.iter().map(|row| DVec2::new(row[*x], row[*y]))).collect()
}

/// Drops the counts of a Lednicer file, and a title that is made of numbers.
fn drop_heading(points: &mut Vec<DVec2>) {
    for heading in [1, 0] {
        let Some((first, rest)) = points.get(heading..).and_then(<[_]>::split_first) else { continue };
        let Some(next) = rest.first() else { continue };
        let (size, step) = (extent(rest), (*first - *next).abs());
        let counts = first.min_element() >= 2.0 && first.fract() == DVec2::ZERO && step.y > size.y;
        if counts || step.max_element() > 2.0 * size.max_element() {
            points.drain(..=heading);
        }
    }
}
