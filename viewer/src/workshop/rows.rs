//! One value of a part: its name, and whatever sets it.

use std::ops::RangeInclusive;

use bevy_egui::egui::{self, Align, Color32, ComboBox, DragValue, Id, Layout, Slider, Ui, UiBuilder, vec2};
use tipstall_store::Number;
use tipstall_workshop::{Edit, Field, Row, Value};

use super::widgets::{button, text_box};
use crate::menu::clicked;
use crate::theme::sentence;
use crate::tuning::wording;

const HEIGHT: f32 = 21.0;
const NAME_WIDTH: f32 = 112.0;
const BOX_WIDTH: f32 = 76.0;
/// What stands for a value that the file leaves out.
const LEFT_OUT: &str = "usual";

pub(super) fn show(ui: &mut Ui, id: Id, row: &Row) -> Option<Edit> {
    let (_, area) = ui.allocate_space(vec2(ui.available_width(), HEIGHT));
    let (name, rest) = area.split_left_right_at_x(area.left() + NAME_WIDTH);
    // By its own name alone, so that a drag outlasts rows coming and going above it.
    let mut cell = |salt: &str, area| {
        ui.new_child(
            UiBuilder::new().id(id.with(salt)).max_rect(area).layout(Layout::left_to_right(Align::Center)),
        )
    };
    let label = sentence(&match (row.name.as_str(), &row.field) {
        ("on", _) => "fixed to".to_owned(),
        ("to", Field::Choice(..)) => "pinned to".to_owned(),
        ("battery" | "tank", _) => "draws on".to_owned(),
        (name, _) => wording::name_of(name),
    });
    cell("name", name).add(egui::Label::new(&label).truncate());
    let value = match &row.field {
        Field::Number { value, unit, range, is_usual, is_whole, .. } => {
            let (slider, typed) = rest.split_left_right_at_x(rest.right() - BOX_WIDTH);
            let (slider, typed) =
                (&mut cell("slider", slider.shrink2(vec2(4.0, 0.0))), &mut cell("box", typed));
            let span =
                if *is_usual || *is_whole { range.clone() } else { span_round(slider, *value, range, unit) };
            let step = if *is_whole {
                1.0
            } else {
                libm::exp10(libm::log10((span.end() - span.start()) / 100.0).floor())
            };
            slide(slider, &label, *value, span, step).or(type_in(typed, &label, *value, unit, step))
        }
        Field::Flag(is_set) => {
            let ui = &mut cell("flag", rest);
            let response = ui.add(egui::Button::new(if *is_set { "Yes" } else { "No" }).selected(*is_set));
            clicked(ui, &format!("{label} switch"), &response).then_some(Value::Flag(!is_set))
        }
        Field::Choice(chosen, choices) => choose(&mut cell("choice", rest), &label, chosen.as_ref(), choices),
        Field::Colour(colour) => paint(&mut cell("colour", rest), &label, colour.as_deref()),
        Field::Text(text) => text_box(
            &mut cell("text", rest),
            id,
            &label,
            text.as_deref().unwrap_or_default(),
            rest.width() - 8.0,
        )
        .map(Value::Text),
        _ => None,
    };
    row.edit(value?)
}

/// What a slider covers: the changes that a builder would try. It stays for as long as the value is within it.
fn span_round(ui: &Ui, value: Option<f64>, allowed: &RangeInclusive<f64>, unit: &str) -> RangeInclusive<f64> {
    let (value, (lowest, highest)) = (value.unwrap_or(*allowed.start()), allowed.clone().into_inner());
    let known =
        ui.data(|data| data.get_temp::<RangeInclusive<f64>>(ui.id())).filter(|span| span.contains(&value));
    let span = known.unwrap_or_else(|| {
        let (from, to) = match unit {
            "percent" if highest <= 200.0 => (lowest, highest),
            "deg" => (value - 45.0, value + 45.0),
            "mm" if lowest < 0.0 => (value - 150.0, value + 150.0),
            _ if value > 0.0 && lowest >= 0.0 => (value / 3.0, value * 3.0),
            _ => (value - (highest - lowest) / 50.0, value + (highest - lowest) / 50.0),
        };
        from.max(lowest)..=to.min(highest)
    });
    ui.data_mut(|data| data.insert_temp(ui.id(), span.clone()));
    span
}

fn slide(
    ui: &mut Ui,
    label: &str,
    value: Option<f64>,
    span: RangeInclusive<f64>,
    step: f64,
) -> Option<Value> {
    let mut position = value.unwrap_or(*span.start());
    ui.spacing_mut().slider_width = ui.available_width();
    let slider = Slider::new(&mut position, span.clone())
        .show_value(false)
        .smart_aim(false)
        .trailing_fill(value.is_some());
    let response =
        ui.add(slider.clamping(egui::SliderClamping::Edits).handle_shape(egui::style::HandleShape::Circle));
    clicked(ui, &format!("{label} slider"), &response);
    let stepped = Number::rounded((position / step).round() * step).max(*span.start()).min(*span.end());
    (response.changed() && Some(stepped) != value).then_some(Value::Number(stepped))
}

/// An empty box takes the key out of the file.
fn type_in(ui: &mut Ui, label: &str, value: Option<f64>, unit: &str, step: f64) -> Option<Value> {
    const EMPTIED: f64 = f64::MIN;
    let (unit, before) = (wording::unit_of(unit), value.unwrap_or_default());
    let mut number = before;
    let parse = |text: &str| match text.trim().to_lowercase().as_str() {
        "" | LEFT_OUT => Some(EMPTIED),
        text => wording::parse(text, &unit),
    };
    let entry = DragValue::new(&mut number)
        .speed(step / 2.0)
        .custom_formatter(|it, _| value.map_or(LEFT_OUT.to_owned(), |_| wording::number(it)))
        .custom_parser(parse)
        .suffix(match unit.as_str() {
            _ if value.is_none() => String::new(),
            "" | "°" | "%" => unit.clone(),
            unit => format!(" {unit}"),
        })
        .update_while_editing(false);
    ui.spacing_mut().button_padding.x = 2.0;
    let response = ui.add_sized(ui.available_size(), entry);
    clicked(ui, label, &response);
    match number {
        _ if number == before => None,
        EMPTIED => value.map(|_| Value::Usual),
        _ if response.dragged() => Some(Value::Number(Number::rounded((number / step).round() * step))),
        // Leaving the box reads its text back, which has fewer figures than the value.
        _ => (wording::parse(&wording::number(before), "") != Some(number)).then_some(Value::Number(number)),
    }
}

fn choose(ui: &mut Ui, label: &str, chosen: Option<&String>, choices: &[String]) -> Option<Value> {
    let list = ComboBox::from_id_salt("list")
        .width(ui.available_width())
        .selected_text(chosen.map_or(LEFT_OUT, String::as_str));
    let shown = list.truncate().show_ui(ui, |ui| {
        let all = std::iter::once(None).chain(choices.iter().map(Some));
        all.filter(|choice| {
            let text = choice.map_or(LEFT_OUT, String::as_str);
            let response = ui.selectable_label(*choice == chosen, text);
            clicked(ui, &format!("choice {text}"), &response)
        })
        .last()
    });
    clicked(ui, label, &shown.response);
    Some(shown.inner??.cloned().map_or(Value::Usual, Value::Text))
}

fn paint(ui: &mut Ui, label: &str, colour: Option<&str>) -> Option<Value> {
    let [red, green, blue, _] =
        colour.and_then(|hex| Color32::from_hex(hex).ok()).unwrap_or(Color32::GRAY).to_array();
    let mut picked = [red, green, blue];
    let swatch = ui.color_edit_button_srgb(&mut picked);
    let [red, green, blue] = picked;
    let typed = text_box(ui, ui.id().with("hex"), label, colour.unwrap_or_default(), 62.0);
    let picked = swatch.changed().then(|| format!("#{red:02x}{green:02x}{blue:02x}"));
    let is_cleared = colour.is_some() && button(ui, "Clear", "", true);
    picked.or(typed).map(Value::Text).or(is_cleared.then_some(Value::Usual))
}
