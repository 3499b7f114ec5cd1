//! A file's keys, units and numbers as a pilot would read and type them.

use tipstall_protocol::TuningRow;

/// What a row is called among its part's, in lower case. A key with no better name is its own.
pub(super) fn name(row: &TuningRow) -> String {
    name_of(&row.name)
}

/// The same, from a key without its unit.
pub(crate) fn name_of(stem: &str) -> String {
    match stem {
        "aft" | "right" | "up" => format!("position {stem}"),
        "aileron" | "elevator" | "rudder" => format!("{stem} throw"),
        "flaps" | "spoilers" => format!("with {} lever", stem.trim_end_matches('s')),
        "low_throttle" => "with low throttle".to_owned(),
        "from" => "starts at".to_owned(),
        "to" => "ends at".to_owned(),
        "kv" => "Kv".to_owned(),
        "c_rating" => "C rating".to_owned(),
        "no_load" => "no-load current".to_owned(),
        "cutoff" => "cut-off for each cell".to_owned(),
        other => other.replace('_', " "),
    }
}

pub(super) fn part(row: &TuningRow) -> String {
    row.part.replace(['-', '_'], " ")
}

pub(super) fn unit(row: &TuningRow) -> String {
    unit_of(&row.unit)
}

/// From the end of a key.
pub(crate) fn unit_of(ending: &str) -> String {
    let symbol = |word| match word {
        "deg" => "°",
        "percent" => "%",
        "mah" => "mAh",
        "ah" => "Ah",
        "mohm" => "mΩ",
        "ohm" => "Ω",
        "kw" => "kW",
        "nm" => "N·m",
        "a" => "A",
        "n" => "N",
        "v" => "V",
        "w" => "W",
        other => other,
    };
    let is_a_product = matches!(ending, "cu_in" | "kg_cm" | "in_lb");
    ending.split('_').map(symbol).collect::<Vec<_>>().join(if is_a_product { " " } else { "/" })
}

pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

/// To four figures, or to the unit if it has more.
pub(crate) fn number(value: f64) -> String {
    let decimals =
        [1000.0, 100.0, 10.0, 1.0, 0.1, 0.01].into_iter().take_while(|it| value.abs() < *it).count();
    let text = format!("{:.decimals$}", value + 0.0);
    if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').to_owned() }
}

/// With a decimal point or comma, and with or without the row's `unit` after it.
pub(crate) fn parse(text: &str, unit: &str) -> Option<f64> {
    let text = text.trim().to_lowercase();
    let number = text.strip_suffix(&unit.to_lowercase()).unwrap_or(&text);
    number.replace(',', ".").replace('−', "-").replace(' ', "").parse().ok().filter(|it: &f64| it.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_people_type_them() {
        for (text, value) in [("2,5", 2.5), (" -2.5 mm", -2.5), ("−,5", -0.5), ("2 200MM", 2200.0)] {
            assert_eq!(parse(text, "mm"), Some(value));
        }
        assert_eq!(["6 in", "nan", "1e999", "1,2,3"].map(|text| parse(text, "mm")), [None; 4]);
    }

    #[test]
    fn numbers_are_shown_without_dust() {
        let shown = [0.0, -0.0, 100.0, 0.1 + 0.2, 18.142_857, -95.5, 12_000.4, 0.000_75].map(number);
        assert_eq!(shown, ["0", "0", "100", "0.3", "18.14", "-95.5", "12000", "0.00075"]);
    }
}
