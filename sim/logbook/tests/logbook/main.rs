//! The logbook, from frames whose answers are known.
#![cfg(test)]

mod awards;
mod counting;
mod faults;
mod flown;
mod harness;
mod printing;
mod sample;
mod weak_spots;
