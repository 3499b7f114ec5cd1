//! HID input reports, decoded by the layout that the device itself describes.

mod descriptor;

use std::collections::BTreeMap;

use crate::input::{Input, Reading, USB_AXES};

/// Where a device's controls are in each of its input reports.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    /// By report ID. A device that uses none has only `None`.
    reports: BTreeMap<Option<u8>, Vec<Field>>,
}

#[derive(Clone, Copy, Debug)]
struct Field {
    control: Control,
    /// From the end of the report ID.
    bit_offset: usize,
    /// 1 to 32.
    bits: usize,
    minimum: i64,
    maximum: i64,
}

#[derive(Clone, Copy, Debug)]
enum Control {
    /// `number` counts from 1 across all of the device's reports. Only the first axis with a
    /// given usage has its `name`.
    Axis {
        number: u32,
        name: Option<&'static str>,
    },
    Hat,
    Button(u32),
    /// Holds which button is down, counted from `first`.
    ButtonIndex {
        first: u32,
    },
}

/// Why a descriptor or a report was refused.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum HidError {
    #[error("the descriptor {0}")]
    Descriptor(&'static str),
    #[error("the report's ID is not in the descriptor")]
    UnknownReport,
    #[error("the report is shorter than the descriptor says")]
    ShortReport,
}

/// One report's fields, each with its raw value.
pub(crate) struct Report(Vec<(Field, i64)>);

impl Layout {
    pub(crate) const LONGEST_REPORT_BYTES: usize = 4096;

    pub(crate) fn decode(&self, bytes: &[u8]) -> Result<Report, HidError> {
        let (first, rest) = bytes.split_first().ok_or(HidError::ShortReport)?;
        let numbered = self.reports.keys().any(Option::is_some);
        let (id, body) = if numbered { (Some(*first), rest) } else { (None, bytes) };
        let fields = self.reports.get(&id).ok_or(HidError::UnknownReport)?;
        let values: Option<_> = fields.iter().map(|field| Some((*field, field.extract(body)?))).collect();
        values.map(Report).ok_or(HidError::ShortReport)
    }
}

impl Field {
    fn extract(&self, body: &[u8]) -> Option<i64> {
        let bytes = body.get(self.bit_offset / 8..(self.bit_offset + self.bits).div_ceil(8))?;
        let word = bytes.iter().rev().fold(0_u64, |word, byte| word << 8 | u64::from(*byte));
        let (topmost, spare) = (word << (64 - self.bits - self.bit_offset % 8), 64 - self.bits);
        Some(if self.minimum < 0 { topmost.cast_signed() >> spare } else { (topmost >> spare).cast_signed() })
    }

    fn holds(&self, value: i64) -> bool {
        (self.minimum..=self.maximum).contains(&value)
    }

    /// -1 to 1. An even count of values has no middle one, so each half is scaled apart to make
    /// the centre, 1024 of 0 to 2047, exactly zero.
    fn position(&self, value: i64) -> Option<f64> {
        let centre = (self.minimum + self.maximum + 1).div_euclid(2);
        let half = if value < centre { centre - self.minimum } else { self.maximum - centre };
        (self.minimum < self.maximum)
            .then(|| if half == 0 { 1.0 } else { (value - centre) as f64 / half as f64 })
    }

    fn pressed_button(&self, value: i64) -> Option<u32> {
        match self.control {
            Control::Button(number) => (value != 0).then_some(number),
            Control::ButtonIndex { first } if self.holds(value) => {
                u32::try_from(i64::from(first) + value - self.minimum).ok().filter(|number| *number > 0)
            }
            _ => None,
        }
    }
}

impl Report {
    /// Raw logical values, in bit order.
    pub(crate) fn axes(&self) -> Vec<i64> {
        let axes = self.0.iter().filter(|(field, _)| matches!(field.control, Control::Axis { .. }));
        axes.map(|(_, value)| *value).collect()
    }

    /// Any value out of range is a released hat: devices disagree on which one to use.
    pub(crate) fn hats_deg(&self) -> Vec<Option<f64>> {
        let degrees = |(field, value): &(Field, i64)| {
            field
                .holds(*value)
                .then(|| (value - field.minimum) as f64 * 360.0 / (field.maximum - field.minimum + 1) as f64)
        };
        self.0.iter().filter(|(field, _)| matches!(field.control, Control::Hat)).map(degrees).collect()
    }

    /// Those pressed, ascending.
    pub(crate) fn buttons(&self) -> Vec<u32> {
        let mut pressed: Vec<u32> =
            self.0.iter().filter_map(|(field, value)| field.pressed_button(*value)).collect();
        pressed.sort_unstable();
        pressed.dedup();
        pressed
    }

    pub(crate) fn write_to(&self, reading: &mut Reading) {
        for (field, value) in &self.0 {
            match field.control {
                Control::Axis { number, name } => {
                    let Some(position) = field.position(*value) else { continue };
                    let inputs = [Some(Input::Axis(number)), name.map(Input::Named)];
                    inputs.into_iter().flatten().for_each(|input| reading.set(input, position));
                }
                Control::Button(number) => reading.press(Input::Button(number), false),
                Control::ButtonIndex { first } => {
                    let count = (field.maximum - field.minimum).clamp(0, 255) as u32;
                    (first..=first + count).for_each(|number| reading.press(Input::Button(number), false));
                }
                Control::Hat => {}
            }
        }
        self.buttons().into_iter().for_each(|number| reading.press(Input::Button(number), true));
    }
}

fn axis_name(page: u32, usage: u32) -> Option<&'static str> {
    USB_AXES.get(usage.checked_sub(0x30)? as usize).copied().filter(|_| page == descriptor::GENERIC_DESKTOP)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// A joystick with two 11-bit sliders in 16-bit fields, whose range ends at `maximum`.
    fn two_sliders(maximum: u16) -> Layout {
        let [low, high] = maximum.to_le_bytes();
        Layout::parse(&[5, 1, 9, 0x36, 9, 0x36, 0x15, 0, 0x26, low, high, 0x75, 16, 0x95, 2, 0x81, 2])
            .unwrap()
    }

    fn position(layout: &Layout, raw: u16) -> Option<f64> {
        let mut reading = Reading::default();
        layout.decode(&[0_u16.to_le_bytes(), raw.to_le_bytes()].concat()).unwrap().write_to(&mut reading);
        reading.get(Input::Axis(2))
    }

    #[test]
    fn ends_and_centre_are_exact_and_every_count_moves_the_axis() {
        for maximum in [2047, 2048] {
            let layout = two_sliders(maximum);
            assert_eq!(
                [0, 1024, maximum, 60_000].map(|raw| position(&layout, raw).unwrap()),
                [-1.0, 0.0, 1.0, 1.0]
            );
            assert!((0..maximum).all(|raw| position(&layout, raw) < position(&layout, raw + 1)));
        }
    }

    #[test]
    fn an_axis_with_no_range_has_no_position() {
        assert_eq!(position(&two_sliders(0), 5), None);
    }

    #[test]
    fn a_short_report_is_refused_whole() {
        assert_eq!(two_sliders(2047).decode(&[1, 2, 3]).err(), Some(HidError::ShortReport));
    }

    #[test]
    fn packed_signed_axes_a_hat_and_buttons_decode_across_push_and_pop() {
        #[rustfmt::skip]
        let layout = Layout::parse(&[
            0x85, 7, 5, 1, 0x16, 0x00, 0xfe, 0x26, 0xff, 0x01, 0x75, 10, 0x95, 1, // report 7: -512 to 511
            9, 0x30, 0x81, 2,                                                     // X
            0xa4,                                                                 // Push
            0x15, 1, 0x25, 8, 0x75, 4, 9, 0x39, 0x81, 0x42,                       // a hat, 1 to 8
            5, 9, 0x19, 1, 0x29, 8, 0x15, 0, 0x25, 1, 0x75, 1, 0x95, 8, 0x81, 2,  // eight buttons
            0xb4,                                                                 // Pop
            9, 0x36, 0x81, 2,                                                     // Slider
            0,                                                                    // a stray byte
        ]).unwrap();
        let report = |hat: u32| {
            let body: u32 = 0x3ff | hat << 10 | 0b1000_0010 << 14 | 300 << 22;
            layout.decode(&[&[7], &body.to_le_bytes()[..]].concat()).unwrap()
        };
        assert_eq!((report(3).axes(), report(3).buttons()), (vec![-1, 300], vec![2, 8]));
        assert_eq!([report(3).hats_deg()[0], report(0).hats_deg()[0]], [Some(90.0), None]);
        assert_eq!(layout.decode(&[8, 0, 0, 0, 0]).err(), Some(HidError::UnknownReport));
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 3000,
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_descriptor_and_report_give_an_error_or_positions_in_range(
            items in prop::collection::vec((
                prop::sample::select(vec![0x04_u8, 0x08, 0x14, 0x18, 0x24, 0x28, 0x74, 0x80, 0x80, 0x84, 0x94, 0xa4, 0xb4]),
                0..4_usize,
                prop::sample::select(vec![0, 1, 2, 8, 9, 32, 0x30, 0x39, 0x7fff_ffff, 0x8000_0000, u32::MAX]),
            ), 0..24),
            report in prop::collection::vec(any::<u8>(), 0..64),
        ) {
            let item = |(tag, size, data): (u8, usize, u32)| [&[tag | size as u8], &data.to_le_bytes()[..[0, 1, 2, 4][size]]].concat();
            let descriptor = [vec![5, 1, 9, 0x30, 0x25, 9, 0x75, 8, 0x95, 1], items.into_iter().flat_map(item).collect()].concat();
            if let Ok(report) = Layout::parse(&descriptor).and_then(|layout| layout.decode(&report)) {
                let mut reading = Reading::default();
                report.write_to(&mut reading);
                prop_assert!(reading.get(Input::Axis(1)).is_none_or(|position| position.abs() <= 1.0));
                prop_assert!(report.hats_deg().iter().flatten().all(|deg| (0.0..360.0).contains(deg)));
            }
        }
    }
}
