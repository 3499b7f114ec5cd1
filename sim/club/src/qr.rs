//! A link as a QR code, for a phone to read.

use qrcode::QrCode;
use qrcode::render::{svg, unicode};

/// For a terminal with a dark background. Phones read the reverse too.
pub fn qr_text(link: &str) -> Option<String> {
    let (code, [light, dark]) =
        (QrCode::new(link).ok()?, [unicode::Dense1x2::Light, unicode::Dense1x2::Dark]);
    Some(code.render().dark_color(light).light_color(dark).build())
}

/// For a page.
pub fn qr_svg(link: &str) -> Option<String> {
    Some(QrCode::new(link).ok()?.render::<svg::Color<'_>>().build())
}
