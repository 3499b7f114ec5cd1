//! What the routes that only read answer with.

use axum::http::StatusCode;
use schemars::JsonSchema;
use serde::Serialize;
use tipstall_hal::Controls;
use tipstall_protocol::{
    Briefing, Catalogue, ControlsStatus, Debrief, DeviceStatus, Excerpt, Progress, Replay, Seat, Sensor,
    Snapshot, Timing, Tuning, WeatherChanges,
};
use tokio::task::spawn_blocking;

use super::Refusal;
use super::api::Parameter;
use super::guard::Asked;
use crate::events;
use crate::lineup::SeatError;

pub(super) const AFTER: Parameter = ("after", "the last answer's `cursor`");
pub(super) const SEAT: Parameter = ("seat", "the number of a seat, or 0 if left out");

#[derive(Serialize, JsonSchema)]
pub(super) struct Flight {
    /// The name or path that chose it. In a scenario it is empty.
    aircraft: String,
    /// Likewise.
    field: String,
    /// 16 hex digits that follow from all that can be hit on the field.
    fingerprint: String,
    weather: WeatherChanges,
    tuning: Tuning,
    lesson: Option<Briefing>,
    ghost: Option<Excerpt>,
    replay: Option<Replay>,
    /// The name of the one that is being made, once it has a file.
    recording: Option<String>,
    /// Those of a flight controller's that have been failed.
    failed_sensors: Vec<Sensor>,
    /// What is wrong with recording, the logbook or any link, each with its remedy.
    warnings: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Devices {
    devices: Vec<DeviceStatus>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct LastFlight {
    debrief: Option<Debrief>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Recordings {
    recordings: Vec<Recording>,
}

#[derive(Serialize, JsonSchema)]
struct Recording {
    name: String,
    bytes: u64,
    /// Whether it is safe from pruning.
    is_kept: bool,
}

impl Asked {
    fn controls(&self) -> Result<&Controls, Refusal> {
        let seat = self.parameter(SEAT)?.unwrap_or(Seat::OWN);
        let elsewhere =
            || Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, "that seat has no controls on this machine");
        self.services.stations.get::<usize>(seat).ok_or_else(elsewhere)
    }

    fn pilot(&self) -> Result<String, Refusal> {
        match self.parameter(SEAT)?.unwrap_or(Seat::OWN) {
            seat if seat == Seat::OWN || self.services.company.borrow().seat(seat).is_some() => {
                Ok(self.services.pilot_in(seat))
            }
            seat => Err(SeatError::Empty(seat).into()),
        }
    }

    /// For a logbook that has to be read from this machine's disk.
    fn pilot_here(&self) -> Result<String, Refusal> {
        let elsewhere = || {
            Refusal::new(StatusCode::CONFLICT, "the logbook is on the club's machine: ask there, or leave")
        };
        Some(self.pilot()?).filter(|pilot| !pilot.is_empty()).ok_or_else(elsewhere)
    }
}

pub(super) async fn state(asked: Asked) -> Result<Snapshot, Refusal> {
    Ok(asked.services.latest.borrow().frame.snapshot.clone())
}

pub(super) async fn events(asked: Asked) -> Result<events::Page, Refusal> {
    let after = asked.parameter(AFTER)?.unwrap_or_default();
    Ok(asked.services.events.page(after, asked.services.welcome.borrow().labels()))
}

pub(super) async fn flight(Asked { services, .. }: Asked) -> Result<Flight, Refusal> {
    let welcome = services.welcome.borrow().clone();
    Ok(Flight {
        aircraft: welcome.aircraft_name.clone(),
        field: welcome.field_name.clone(),
        fingerprint: format!("{:016x}", welcome.fingerprint),
        weather: welcome.weather,
        tuning: welcome.tuning.clone(),
        lesson: welcome.programme.as_ref().and_then(|programme| programme.lesson.clone()),
        ghost: welcome.ghost.clone(),
        replay: welcome.replay.clone(),
        recording: services.books.current(),
        failed_sensors: services.controller.iter().flat_map(|controller| controller.failed()).collect(),
        warnings: services.books.warnings.borrow().values().cloned().collect(),
    })
}

pub(super) async fn catalogue(asked: Asked) -> Result<Catalogue, Refusal> {
    Ok(asked.services.list_files().await?)
}

pub(super) async fn timing(asked: Asked) -> Result<Timing, Refusal> {
    Ok(asked.services.timing())
}

pub(super) async fn controls(asked: Asked) -> Result<ControlsStatus, Refusal> {
    Ok(asked.controls()?.status())
}

pub(super) async fn devices(asked: Asked) -> Result<Devices, Refusal> {
    Ok(Devices { devices: asked.controls()?.devices() })
}

pub(super) async fn progress(asked: Asked) -> Result<Progress, Refusal> {
    let pilot = asked.pilot_here()?;
    Ok(spawn_blocking(move || asked.services.books.progress(&pilot)).await??)
}

pub(super) async fn sheet(asked: Asked) -> Result<String, Refusal> {
    let pilot = asked.pilot_here()?;
    Ok(spawn_blocking(move || asked.services.books.sheet(&pilot)).await??)
}

pub(super) async fn debrief(asked: Asked) -> Result<LastFlight, Refusal> {
    Ok(LastFlight { debrief: asked.services.books.page(&asked.pilot()?).debrief })
}

pub(super) async fn recordings(Asked { services, .. }: Asked) -> Result<Recordings, Refusal> {
    let all = spawn_blocking(move || services.books.recordings()).await?.into_iter();
    Ok(Recordings {
        recordings: all.map(|it| Recording { name: it.name, bytes: it.bytes, is_kept: it.is_kept }).collect(),
    })
}
