//! Building, morphing, saving and judging designs.
#![cfg(test)]

mod bench;
mod building;
mod catalogue;
mod meshes;
mod morphs;
mod reports;
mod rig;
mod turning;
