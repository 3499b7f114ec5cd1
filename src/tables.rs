//! The columns of `--csv` and `--contacts`.

use std::io;
use std::path::Path;

use tipstall_protocol::{AircraftState, Contact, CrashReport, Event, Happening, Snapshot};
use tipstall_store::{Cell, Sheet};

/// A heading, and what goes under it.
type Column<T> = (&'static str, fn(&T) -> f64);

const STATE: [Column<AircraftState>; 30] = [
    ("north_m", |it| it.position_ned_m.x),
    ("east_m", |it| it.position_ned_m.y),
    ("down_m", |it| it.position_ned_m.z),
    ("height_m", |it| it.height_above_ground_m),
    ("velocity_north_m_s", |it| it.velocity_ned_m_s.x),
    ("velocity_east_m_s", |it| it.velocity_ned_m_s.y),
    ("velocity_down_m_s", |it| it.velocity_ned_m_s.z),
    ("roll_deg", |it| it.attitude.roll_rad.to_degrees()),
    ("pitch_deg", |it| it.attitude.pitch_rad.to_degrees()),
    ("heading_deg", |it| it.attitude.yaw_rad.to_degrees()),
    ("roll_rate_deg_s", |it| it.rates_body_rad_s.x.to_degrees()),
    ("pitch_rate_deg_s", |it| it.rates_body_rad_s.y.to_degrees()),
    ("yaw_rate_deg_s", |it| it.rates_body_rad_s.z.to_degrees()),
    ("force_forward_m_s2", |it| it.specific_force_body_m_s2.x),
    ("force_right_m_s2", |it| it.specific_force_body_m_s2.y),
    ("force_down_m_s2", |it| it.specific_force_body_m_s2.z),
    ("airspeed_m_s", |it| it.airspeed_m_s),
    ("angle_of_attack_deg", |it| it.angle_of_attack_rad.to_degrees()),
    ("sideslip_deg", |it| it.sideslip_rad.to_degrees()),
    ("aileron", |it| it.sticks.aileron),
    ("elevator", |it| it.sticks.elevator),
    ("rudder", |it| it.sticks.rudder),
    ("throttle", |it| it.sticks.throttle),
    ("thrust_n", |it| it.power.thrust_n),
    ("battery_v", |it| it.power.battery_v),
    ("current_a", |it| it.power.current_a),
    ("used_mah", |it| it.power.used_mah),
    ("on_ground", |it| it.on_ground.into()),
    ("damaged", |it| it.damaged.into()),
    ("crashed", |it| it.crashed.into()),
];

const EVENT: [&str; 3] = ["time_s", "aircraft", "event"];
const CONTACT: [&str; 8] =
    ["part", "against", "other_aircraft", "north_m", "east_m", "down_m", "closing_m_s", "impulse_n_s"];
const BREAK: [&str; 7] = ["joint", "failure", "load", "limit", "unit", "speed_m_s", "load_factor_g"];

/// A row for each aircraft at each moment.
pub(crate) struct StateTable(Sheet);

impl StateTable {
    pub(crate) fn create(path: &Path) -> io::Result<Self> {
        Sheet::create(path, ["time_s", "aircraft"].into_iter().chain(STATE.map(|(heading, _)| heading)))
            .map(Self)
    }

    pub(crate) fn add(&mut self, time_s: f64, snapshot: &Snapshot, labels: &[String]) -> io::Result<()> {
        snapshot.aircraft.iter().zip(labels).filter(|(state, _)| !state.away).try_for_each(
            |(state, label)| {
                let readings = STATE.iter().map(|(_, reading)| Cell::Number(reading(state)));
                self.0.add([Cell::Number(time_s), Cell::Text(label)].into_iter().chain(readings))
            },
        )
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn finish(self) -> io::Result<()> {
        self.0.finish()
    }
}

/// A row for each event.
pub(crate) struct ContactLog(Sheet);

impl ContactLog {
    pub(crate) fn create(path: &Path) -> io::Result<Self> {
        Sheet::create(path, EVENT.into_iter().chain(CONTACT).chain(BREAK)).map(Self)
    }

    pub(crate) fn add(&mut self, event: &Event, labels: &[String]) -> io::Result<()> {
        let (kind, contact, report) = match &event.what {
            Happening::Contact(contact) => ("contact", Some(contact), None),
            Happening::Break(report) => ("break", report.contact.as_ref(), Some(report)),
            Happening::Lost { .. } => ("lost", None, None),
            Happening::Moved { .. } => ("moved", None, None),
            Happening::Diverged => ("diverged", None, None),
            _ => return Ok(()),
        };
        let mut contact =
            contact.map_or(CONTACT.map(|_| Cell::Empty), |contact| contact_cells(contact, labels));
        if let Happening::Lost { part } = &event.what {
            contact[0] = Cell::Text(part);
        }
        let report = report.map_or(BREAK.map(|_| Cell::Empty), break_cells);
        let event = [Cell::Number(event.time_s), label(Some(event.aircraft), labels), Cell::Text(kind)];
        self.0.add(event.into_iter().chain(contact).chain(report))
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn finish(self) -> io::Result<()> {
        self.0.finish()
    }
}

fn label(aircraft: Option<usize>, labels: &[String]) -> Cell<'_> {
    aircraft.and_then(|index| labels.get(index)).map_or(Cell::Empty, |label| Cell::Text(label))
}

fn contact_cells<'a>(contact: &'a Contact, labels: &'a [String]) -> [Cell<'a>; CONTACT.len()] {
    [
        Cell::Text(&contact.part),
        Cell::Text(&contact.against),
        label(contact.other_aircraft, labels),
        Cell::Number(contact.position_ned_m.x),
        Cell::Number(contact.position_ned_m.y),
        Cell::Number(contact.position_ned_m.z),
        Cell::Number(contact.closing_m_s),
        Cell::Number(contact.impulse_n_s),
    ]
}

fn break_cells(report: &CrashReport) -> [Cell<'_>; BREAK.len()] {
    [
        Cell::Text(&report.joint),
        Cell::Text(report.failure.name()),
        Cell::Number(report.load),
        Cell::Number(report.limit),
        Cell::Text(report.failure.unit()),
        Cell::Number(report.speed_m_s),
        Cell::Number(report.load_factor_g),
    ]
}
