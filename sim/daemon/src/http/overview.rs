//! The flight at a glance, as the instructor's page shows it.

use axum::http::StatusCode;
use schemars::JsonSchema;
use serde::Serialize;
use tipstall_field::Field;
use tipstall_protocol::{
    AircraftState, Club, Fault, Gate, Holder, Link, MainControl, Standing, Verdict, WeatherChanges,
};
use tipstall_scenario::StateHash;
use tipstall_store::Document;
use tokio::sync::Mutex;
use tokio::task::spawn_blocking;

use super::Refusal;
use super::guard::Asked;
use crate::company::Standpoint;

/// Nobody flies farther out than this.
const MAPPED_M: f64 = 600.0;

#[derive(Serialize, JsonSchema)]
pub(super) struct Overview {
    #[serde(flatten)]
    club: Club,
    tick: u64,
    time_s: f64,
    paused: bool,
    /// Of the physical state at that tick, as `tipstall run` gives it.
    state_hash: String,
    /// It changes whenever the map may have.
    staging: u32,
    /// The scenario or lesson that is on, or else nothing.
    programme: Option<String>,
    /// If that is a lesson, what a command calls it.
    lesson: Option<String>,
    /// A lesson's, once there is one.
    verdict: Option<Verdict>,
    /// Who has the aircraft, while the buddy box is on.
    holder: Option<Holder>,
    weather: WeatherChanges,
    /// Those that are on the field.
    aircraft: Vec<Glance>,
}

/// One aircraft, in brief.
#[derive(Serialize, JsonSchema)]
struct Glance {
    /// Its place in the state's list.
    index: usize,
    /// Its pilot, or what its scenario calls it.
    label: String,
    /// That which it is flown from, unless a computer flies it or the flight is another daemon's.
    seat: Option<usize>,
    north_m: f32,
    east_m: f32,
    height_m: f32,
    heading_deg: f32,
    airspeed_m_s: f32,
    /// Aileron, elevator, throttle and rudder.
    sticks: [f32; 4],
    link: Link,
    /// Zero with no battery.
    battery_v: f32,
    /// The share of its fuel that is left, or else of its charge.
    supply_left: f32,
    /// False while its motor waits for a low throttle.
    armed: bool,
    crashed: bool,
    /// Its failures that are not hidden.
    faults: Vec<Fault>,
    /// In a race or a fight.
    standing: Option<Standing>,
}

#[derive(Clone, Serialize, JsonSchema)]
pub(super) struct Map {
    name: String,
    /// North and east of each corner.
    strip_m: [[f32; 2]; 4],
    /// North and east.
    pilot_m: [f32; 2],
    /// Two points on the no-fly line, unless it is a hall.
    line_m: Option<[[f32; 2]; 2]>,
    /// North, east and the crown's radius, for those within 600 m.
    trees_m: Vec<[f32; 3]>,
    gates: Vec<Gate>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Poster {
    /// What opens the page with the pilot code.
    link: String,
    /// That link as a QR code.
    svg: String,
}

pub(super) async fn club(Asked { services, caller, .. }: Asked) -> Result<Overview, Refusal> {
    let (mut club, welcome) =
        (services.club_for(&Standpoint { caller, watching: None }), services.welcome.borrow().clone());
    let is_visit = club.is_visit;
    club.watching.take_if(|_| !is_visit);
    // A welcome is a tick ahead of the first frame that it describes.
    services.until_carried_out(services.commands.sent()).await;
    let frame = services.latest.borrow().frame.clone();
    let (snapshot, labels) =
        (&frame.snapshot, if welcome.labels().is_empty() { &welcome.pilots[..] } else { welcome.labels() });
    let glance = |(index, state): (usize, &AircraftState)| Glance {
        index,
        label: labels.get(index).cloned().unwrap_or_default(),
        seat: welcome.seats.get(index).copied().filter(|_| !is_visit),
        north_m: state.position_ned_m.x as f32,
        east_m: state.position_ned_m.y as f32,
        height_m: state.height_above_ground_m as f32,
        heading_deg: state.attitude.yaw_rad.to_degrees() as f32,
        airspeed_m_s: state.airspeed_m_s as f32,
        sticks: MainControl::ALL.map(|control| control.of(&state.sticks) as f32),
        link: state.link,
        battery_v: state.power.battery_v as f32,
        supply_left: state.power.fuel_left.unwrap_or(state.power.charge_left) as f32,
        armed: state.power.armed,
        crashed: state.crashed,
        faults: state.faults.known.clone(),
        standing: frame.contest.standings.get(index).copied(),
    };
    Ok(Overview {
        club,
        tick: snapshot.tick,
        time_s: snapshot.time_s,
        paused: snapshot.paused,
        state_hash: StateHash::of(&frame).to_string(),
        staging: welcome.staging,
        programme: welcome.programme.as_ref().map(|programme| programme.name.clone()),
        lesson: welcome
            .programme
            .as_ref()
            .and_then(|programme| Some(programme.lesson.as_ref()?.name.clone())),
        verdict: snapshot.training.lesson.as_ref().and_then(|lesson| lesson.verdict.clone()),
        holder: snapshot.training.buddy.map(|buddy| buddy.holder),
        weather: welcome.weather,
        aircraft: snapshot.aircraft.iter().enumerate().filter(|(_, state)| !state.away).map(glance).collect(),
    })
}

pub(super) async fn map(Asked { services, .. }: Asked) -> Result<Map, Refusal> {
    // With the field's file. It takes far too long to build for each request.
    static LAST: Mutex<Option<(String, Map)>> = Mutex::const_new(None);
    let welcome = services.welcome.borrow().clone();
    let mut last = LAST.lock().await;
    let mut map = match last.clone().filter(|(text, _)| *text == welcome.field.text) {
        Some((_, map)) => map,
        None => {
            let file = Document::new(&welcome.field.name, &welcome.field.text);
            let field = spawn_blocking(move || Field::read(&file)).await?;
            let field = field.map_err(|why| Refusal::new(StatusCode::SERVICE_UNAVAILABLE, why.first()))?;
            last.insert((welcome.field.text.clone(), Map::of(&field))).1.clone()
        }
    };
    map.gates = welcome.programme.as_ref().map(|programme| programme.gates.clone()).unwrap_or_default();
    Ok(map)
}

impl Map {
    fn of(field: &Field) -> Self {
        let (strip, line_m) = (&field.strip, field.strip.locate(field.pilot_ned_m).y);
        let point =
            |along_m: f64, right_m: f64| strip.point(along_m, right_m).truncate().as_vec2().to_array();
        let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)];
        let near = field.trees.iter().filter(|tree| tree.foot_ned_m.truncate().length() < MAPPED_M);
        Self {
            name: field.name.clone(),
            strip_m: corners
                .map(|(along, right)| point(along * strip.length_m / 2.0, right * strip.width_m / 2.0)),
            pilot_m: field.pilot_ned_m.truncate().as_vec2().to_array(),
            line_m: (!field.is_indoors())
                .then(|| [-MAPPED_M, MAPPED_M].map(|along_m| point(along_m, line_m))),
            trees_m: near
                .map(|tree| tree.foot_ned_m.with_z(tree.crown_radius_m).as_vec3().round().to_array())
                .collect(),
            gates: Vec::new(),
        }
    }
}

pub(super) async fn invitation(asked: Asked) -> Result<Poster, Refusal> {
    let link = asked
        .services
        .premises
        .invitation(false)
        .and_then(|invitation| invitation.link(&invitation.pilot_code));
    let poster = link.and_then(|link| Some(Poster { svg: tipstall_club::qr_svg(&link)?, link }));
    poster.ok_or_else(|| {
        Refusal::new(StatusCode::CONFLICT, "the daemon is on no network: connect it, and start it with --lan")
    })
}
