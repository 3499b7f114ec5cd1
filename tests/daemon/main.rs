//! End-to-end tests of the built command, on loopback and pseudo-terminals.
#![cfg(test)]

mod errors;
mod flying;
mod import;
mod rig;
#[cfg(feature = "viewer")]
mod viewer;
mod viewers;
