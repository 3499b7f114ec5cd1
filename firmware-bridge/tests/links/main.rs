//! Flight controllers' and cockpits' formats, against recorded traffic and closed forms.

#![cfg(test)]

mod ardupilot;
mod cockpit;
mod flight_axis;
mod garbage;
mod inav;
mod motion;
mod pose;
mod px4;
mod sensors;
mod templates;
