//! Sound rendered to buffers, and measured against closed forms.
#![cfg(test)]

mod analysis;
mod blows;
mod rig;
mod smoothness;
mod training;
mod travel;
mod vario;
mod voices;
