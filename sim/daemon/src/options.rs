//! What to fly, with what, and who to tell.

use std::net::SocketAddr;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::str::FromStr;

use tipstall_hal::InputSpec;
use tipstall_protocol::{
    BuddySettings, DEFAULT_ADDRESS, DamageChanges, Destination, Launch, ResetDelay, Seat,
};

use crate::{ControllerSpec, FaultSpec, OutputSpec, PanelSpec, WindSpec};

/// How the daemon runs. Start from the default and change what you need.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// A loopback address, or with `lan` the unspecified one. Port 0 lets the system choose.
    pub listen: SocketAddr,
    /// Whether other machines may join, with a code.
    pub lan: bool,
    /// Whether this machine's own viewers and radios may only fly, whatever the club's settings say.
    pub kiosk: bool,
    /// More radios on this machine, each with an aircraft of its own.
    pub seats: Vec<SeatSpec>,
    /// Whether the daemon's own aircraft is on a shared field from the start. Otherwise it waits for a radio.
    pub flies_at_once: bool,
    /// Another daemon to fly on, from the start.
    pub join: Option<Destination>,
    /// Whether being sent away from there ends this daemon. Otherwise it goes back to its own flight.
    pub only_joins: bool,
    /// Where to look for controls.
    pub inputs: Vec<InputSpec>,
    /// Names or paths of profiles to prefer.
    pub profiles: Vec<String>,
    /// The name or path of one to watch. It takes the place of the controls, aircraft, field and launch.
    pub scenario: Option<String>,
    /// Whether that is recorded even if nobody flies in it.
    pub record: bool,
    /// The name or path of a lesson to start with.
    pub lesson: Option<String>,
    /// Whether a computer pilot flies that lesson.
    pub demonstration: bool,
    /// The name or path of a recording to play. It takes the place of everything that is flown.
    pub replay: Option<PathBuf>,
    /// The name or path of a recording to fly beside, and how far into it the flight is.
    pub ghost: Option<(PathBuf, f64)>,
    /// With these, the buddy box is on.
    pub buddy: Option<BuddySettings>,
    /// What is to go wrong in a free flight.
    pub faults: Vec<FaultSpec>,
    /// What the logbook calls the pilot. The library says whose folder it is in.
    pub pilot: Option<String>,
    /// The most that the recordings which are not kept may take. With 0, none is made.
    pub recordings_mb: u32,
    /// A name or a path. With none: the trainer.
    pub aircraft: Option<String>,
    /// A name or a path. With none: the club field.
    pub field: Option<String>,
    /// Take what these options leave open from the last flight's choices, and keep this flight's.
    pub remember: bool,
    /// In place of the field's own wind.
    pub wind: Option<WindSpec>,
    /// In place of the field's own seed, for the weather only.
    pub seed: Option<u64>,
    /// How each flight starts. With none: on the runway, or in the hand if there are no wheels.
    pub launch: Option<Launch>,
    /// How long after a crash the model is reset, if it is.
    pub auto_reset: Option<ResetDelay>,
    /// How every aircraft bends and breaks.
    pub damage: DamageChanges,
    /// Ticks a second. With none: 1000, or the scenario's.
    pub rate_hz: Option<NonZeroU32>,
    /// Where to stream the state.
    pub outputs: Vec<OutputSpec>,
    /// Where home-built switches and levers send their lines.
    pub panels: Vec<PanelSpec>,
    /// Firmware to put between the daemon's own radio and its aircraft.
    pub controller: Option<ControllerSpec>,
}

impl Options {
    /// Room for ten hours of busy flying.
    pub const USUAL_RECORDINGS_MB: u32 = 500;

    /// What the pilot of the daemon's own controls is called.
    pub(crate) fn own_pilot(&self) -> String {
        self.pilot.clone().filter(|name| !name.is_empty()).unwrap_or_else(|| Seat::UNNAMED.to_owned())
    }

    /// Each other pilot on this machine, in the order of their seats, with all of their inputs.
    pub(crate) fn local_pilots(&self) -> Vec<(&str, Vec<InputSpec>)> {
        let mut pilots: Vec<(&str, Vec<InputSpec>)> = Vec::new();
        for SeatSpec { pilot, input } in &self.seats {
            match pilots.iter_mut().find(|(known, _)| known == pilot) {
                Some((_, inputs)) => inputs.push(input.clone()),
                None => pilots.push((pilot, vec![input.clone()])),
            }
        }
        pilots
    }
}

/// One `--seat` argument: `NAME=INPUT`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeatSpec {
    pilot: String,
    pub(crate) input: InputSpec,
}

impl FromStr for SeatSpec {
    type Err = String;

    fn from_str(spec: &str) -> Result<Self, String> {
        let form = "write a pilot's name and their input, as in Anna=usb:TX16S or Ben=serial:/dev/ttyUSB1";
        let (pilot, input) = spec.split_once('=').ok_or(form)?;
        tipstall_club::check_name(pilot.trim())?;
        match input.trim().parse()? {
            InputSpec::Usb => Err(
                "say which radio, by part of its name or port in `tipstall devices list`, as in usb:TX16S"
                    .to_owned(),
            ),
            input => Ok(Self { pilot: pilot.trim().to_owned(), input }),
        }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            listen: DEFAULT_ADDRESS,
            lan: false,
            kiosk: false,
            seats: Vec::new(),
            flies_at_once: false,
            join: None,
            only_joins: false,
            inputs: vec![InputSpec::Usb],
            profiles: Vec::new(),
            scenario: None,
            record: false,
            lesson: None,
            demonstration: false,
            replay: None,
            ghost: None,
            buddy: None,
            faults: Vec::new(),
            pilot: None,
            recordings_mb: Self::USUAL_RECORDINGS_MB,
            aircraft: None,
            field: None,
            remember: false,
            wind: None,
            seed: None,
            launch: None,
            auto_reset: None,
            damage: DamageChanges::default(),
            rate_hz: None,
            outputs: Vec::new(),
            panels: Vec::new(),
            controller: None,
        }
    }
}
