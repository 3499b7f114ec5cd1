//! Recordings of real sorties: written, cut, spoilt, pruned, played and flown again.
#![cfg(test)]

mod archive;
mod files;
mod ghosts;
mod rig;
mod verifying;
