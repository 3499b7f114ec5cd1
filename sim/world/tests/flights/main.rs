//! Flights flown through the sticks alone, timed in simulated seconds.
#![cfg(test)]

mod autotrim;
mod brick;
mod circuit;
mod damaged;
mod direct;
mod envelope;
mod fleet;
mod ground;
mod handling;
mod harness;
mod indoors;
mod launches;
mod manoeuvres;
mod on_foot;
mod pilot;
mod random;
mod rates;
mod repeatable;
mod structure;
mod terrain;
mod weather;
