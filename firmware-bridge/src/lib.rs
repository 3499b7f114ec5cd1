//! The wire formats of receivers, as pure codecs: bytes in, frames out.

pub mod crsf;
