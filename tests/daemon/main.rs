//! End-to-end tests of the built command, on loopback, pseudo-terminals and network namespaces of their own.
#![cfg(test)]

mod buddy;
mod choosing;
mod club;
mod cockpit;
mod errors;
mod firmware;
mod flying;
mod import;
mod installing;
#[cfg(feature = "viewer")]
mod menu;
mod namespaces;
mod packages;
mod playing;
mod profiles;
mod receiver;
mod receivers;
mod recording;
mod rig;
mod run;
#[cfg(feature = "viewer")]
mod screen;
#[cfg(feature = "viewer")]
mod screens_training;
mod timing;
mod tools;
mod trainer_lead;
mod training;
#[cfg(feature = "viewer")]
mod viewer;
mod viewers;
mod watching;
#[cfg(feature = "viewer")]
mod workshop;
