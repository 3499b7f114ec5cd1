//! Flights flown through the sticks alone, timed in simulated seconds.
#![cfg(test)]

mod autotrim;
mod brick;
mod circuit;
mod ground;
mod handling;
mod harness;
mod launches;
mod repeatable;
mod structure;
mod terrain;
