//! Lessons, flown through the sticks.
#![cfg(test)]

mod demonstrations;
mod files;
mod harness;
mod mistakes;
mod own_ways;
mod rules;
mod student;
