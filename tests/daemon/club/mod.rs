//! Shared flights: seats, access, the network, the API and the instructor's page.

mod access;
mod api;
mod bad_guests;
mod games;
mod lan;
mod page;
mod rig;
mod seats;
