//! A part's colours.

use tipstall_store::Table;

/// Red, green and blue in sRGB.
pub(crate) type Colour = [u8; 3];

pub(crate) const BLACK: Colour = [24, 24, 26];
pub(crate) const METAL: Colour = [150, 153, 158];
const WHITE: Colour = [242, 242, 238];

/// A top that differs from the underside is how a pilot reads attitude at a distance.
#[derive(Clone, Copy)]
pub(crate) struct Paint {
    pub(crate) top: Colour,
    pub(crate) underside: Colour,
    pub(crate) accent: Colour,
}

impl Paint {
    pub(crate) fn read(table: &mut Table<'_>) -> Self {
        let top = read_colour(table, "colour", WHITE);
        Self {
            top,
            underside: read_colour(table, "underside", top),
            accent: read_colour(table, "accent", top),
        }
    }
}

pub(crate) fn read_colour(table: &mut Table<'_>, key: &str, default: Colour) -> Colour {
    let parse = |text: &str| {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6);
        let number = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, red, green, blue] = number.ok_or("write a colour as \"#rrggbb\"")?.to_be_bytes();
        Ok([red, green, blue])
    };
    table.parsed(key, parse).or(default)
}
