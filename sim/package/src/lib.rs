//! Packs, fetches and installs packages of aircraft, parts, fields and lessons.
//!
//! A package is a zip of TOML files, and nothing in it is ever run. It is read and checked whole, in memory, before
//! anything is installed. Each goes into a folder of its own, which nothing looks in until the register names it.

mod archive;
mod contents;
mod error;
mod index;
mod manifest;
mod packing;
mod resolve;
mod shelf;
mod source;

pub use archive::Package;
pub use error::PackageError;
pub use index::Offer;
pub use manifest::Manifest;
pub use packing::{Packed, Packing};
pub use shelf::{InstallOptions, Listed, Outcome, Shelf};
