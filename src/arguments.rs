//! The command line.

use std::net::{Ipv4Addr, SocketAddr};
use std::num::NonZeroU32;
use std::path::PathBuf;

use clap::{Args, Parser};
use tipstall_daemon::{ControllerSpec, Options, OutputSpec, PanelSpec, SeatSpec, WindSpec};
use tipstall_hal::InputSpec;
use tipstall_protocol::{
    Coupling, DEFAULT_ADDRESS, DamageChanges, Launch, ResetDelay, Strength, WobbleScale,
};
use tipstall_scenario::RATES_HZ;

use crate::analyze::Analyze;
#[cfg(unix)]
use crate::bench::Bench;
use crate::codes::Codes;
use crate::devices::Devices;
use crate::import::Import;
use crate::join::Join;
use crate::logbook::Logbook;
use crate::manual::Manual;
use crate::packages::{Pack, Packages};
use crate::recordings::Recordings;
use crate::replay::Replay;
use crate::run::Run;
use crate::serve::Serve;
use crate::training::Training;

/// A real-time simulator for RC model aircraft, flown with your own radio.
///
/// With no command it flies: it starts a daemon and opens a viewer on it.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub(crate) subcommand: Option<Subcommand>,
    /// The daemon is a child process, and is given these as they were typed.
    #[command(flatten)]
    pub(crate) flight: Flight,
    #[command(flatten)]
    pub(crate) window: Window,
}

#[derive(clap::Subcommand)]
pub(crate) enum Subcommand {
    /// Run the daemon alone
    Serve(Box<Serve>),
    /// Open a viewer on a running daemon
    View(View),
    /// Fly on another machine's daemon, with this machine's radio
    Join(Join),
    /// Show this machine's pilot code and instructor code, for --lan
    Codes(Codes),
    /// Fly a scenario with no viewer, as fast as possible, and say what hit what
    Run(Run),
    /// Watch a recording, check that it repeats, or export it
    Replay(Replay),
    /// List a pilot's recordings, or keep one
    Recordings(Recordings),
    /// Show a pilot's logbook, a flight's debrief, or a progress sheet
    Logbook(Logbook),
    /// Make an aircraft file from an AVL model
    Import(Import),
    /// Make a package of aircraft, parts, fields and lessons, to share
    Pack(Pack),
    /// Install, list, remove or update packages
    Packages(Packages),
    /// Predict how an aircraft, an airfoil or a propeller will perform
    #[command(alias = "analyse")]
    Analyze(Analyze),
    /// Find out whether this machine keeps up, and where its time goes
    #[cfg(unix)]
    Bench(Bench),
    /// Tools for radios, joysticks and receivers
    #[command(subcommand)]
    Devices(Devices),
    /// Write the manual pages and the shells' completions
    #[command(hide = true)]
    Manual(Manual),
}

#[derive(Args)]
pub(crate) struct View {
    /// The daemon's address
    #[arg(value_name = "ADDR", default_value_t = DEFAULT_ADDRESS, value_parser = address)]
    pub(crate) address: SocketAddr,
    /// Be the screen of this seat: 1 for the first --seat, and so on
    #[arg(long, value_name = "N")]
    pub(crate) seat: Option<usize>,
    /// Save one fully loaded frame as a PNG, and exit
    #[arg(long, value_name = "FILE")]
    pub(crate) screenshot: Option<PathBuf>,
    /// Which screen of a cockpit this is: each remembers its own settings
    #[arg(long, value_name = "NAME")]
    pub(crate) screen: Option<String>,
    /// Start with this open: a page of the menu, such as hangar or workshop, or tuning or envelope
    #[arg(long, value_name = "PAGE")]
    pub(crate) open: Option<String>,
    #[command(flatten)]
    pub(crate) window: Window,
}

/// The options that any viewer takes. Each has one value.
#[derive(Args)]
pub(crate) struct Window {
    /// Change a setting for this run alone, as in camera.view=chase (repeatable)
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = setting)]
    pub(crate) settings: Vec<(String, String)>,
    /// The window's size in pixels
    #[arg(long, value_name = "WIDTHxHEIGHT", default_value = "1280x720", value_parser = size)]
    pub(crate) size: [u32; 2],
}

/// Whose controls, and where they are.
#[derive(Args)]
pub(crate) struct Hands {
    /// Where the controls are: usb, serial:PORT, ppm or keyboard (repeatable)
    ///
    /// usb:TEXT reads only the devices with that in their name or port.
    /// serial:PORT detects a receiver's protocol and baud rate; crsf:, sbus:, ibus: and sumd: name it.
    /// ppm listens to the usual sound input, and ppm:CARD to another.
    #[arg(long = "input", value_name = "SPEC", default_value = "usb")]
    pub(crate) inputs: Vec<InputSpec>,
    /// A profile's name or path, used for any device that it suits (repeatable)
    #[arg(long = "profile", value_name = "NAME")]
    pub(crate) profiles: Vec<String>,
    /// Whose profiles, logbook and recordings to use
    #[arg(long, value_name = "NAME")]
    pub(crate) pilot: Option<String>,
}

/// How aircraft bend and break.
#[derive(Args)]
pub(crate) struct Damage {
    /// How far the airframe is drawn bending: from 0 (rigid) to 10, where 1 is true to life
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    wobble: Option<WobbleScale>,
    /// How strong every joint is: from 0.01 to 100, where 1 is as built, or unbreakable
    #[arg(long, value_name = "N|unbreakable", allow_negative_numbers = true)]
    strength: Option<Strength>,
    /// Bounce off whatever is hit, with no spin and no damage
    #[arg(long)]
    forgiving: bool,
}

impl From<Damage> for DamageChanges {
    fn from(damage: Damage) -> Self {
        let mut changes = Self::default();
        changes.wobble = damage.wobble.map(Coupling::all);
        changes.strength = damage.strength;
        changes.forgiving = damage.forgiving.then_some(true);
        changes
    }
}

#[derive(Args)]
pub(crate) struct Flight {
    /// Watch or play a scenario, by name or path
    #[arg(long, value_name = "NAME")]
    #[arg(conflicts_with_all = ["aircraft", "field", "launch", "auto_reset"])]
    scenario: Option<String>,
    /// An aircraft's name or path [default: the last one chosen, or trainer]
    #[arg(long, value_name = "NAME")]
    aircraft: Option<String>,
    /// A field's name or path [default: the last one chosen, or club]
    #[arg(long, value_name = "NAME")]
    field: Option<String>,
    /// The wind in m/s and where it blows from, as in 4@270 [default: the field's own]
    #[arg(long, value_name = "SPEED[@DEGREES]", allow_hyphen_values = true)]
    wind: Option<WindSpec>,
    /// A whole number that decides the gusts and thermals [default: the field's own]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How each flight starts: runway, hand, discus, bungee, air or final
    /// [default: runway, or hand with no wheels]
    #[arg(long, value_name = "HOW")]
    launch: Option<Launch>,
    /// Reset this long after a crash, or 3 seconds if no time is given
    #[arg(long, value_name = "SECONDS")]
    auto_reset: Option<Option<ResetDelay>>,
    #[command(flatten)]
    damage: Damage,
    #[command(flatten)]
    training: Training,
    #[command(flatten)]
    pub(crate) hands: Hands,
    /// Stream the state, as in json:udp://127.0.0.1:5005@100 (repeatable)
    ///
    /// The kinds are json, mavlink, flightgear, xplane, motion and line. The last is a line of your own, as in
    /// line:serial:/dev/ttyACM0@20=A{airspeed_kt},H{heading_deg}
    #[arg(long = "output", value_name = "SPEC")]
    outputs: Vec<OutputSpec>,
    /// Read home-built switches and levers, as in serial:/dev/ttyACM0={flaps:0..1023},{retracts} (repeatable)
    #[arg(long = "panel", value_name = "SPEC")]
    panels: Vec<PanelSpec>,
    /// Put a flight controller between the radio and the servos: ardupilot, flightaxis, xplane, px4, inav:PORT or px4:PORT
    #[arg(long, value_name = "SPEC", conflicts_with_all = ["scenario", "lesson"])]
    controller: Option<ControllerSpec>,
    /// Give another radio on this machine an aircraft of its own, as in Anna=usb:TX16S (repeatable)
    #[arg(long = "seat", value_name = "NAME=INPUT")]
    seats: Vec<SeatSpec>,
    /// Let other machines on the network join, with a code
    #[arg(long)]
    pub(crate) lan: bool,
    /// Start straight into flight, and let this machine's screen and radios change no setting
    #[arg(long)]
    kiosk: bool,
    /// The address for viewers (UDP) and HTTP (TCP) [default: 127.0.0.1:7470, or 0.0.0.0:7470 with --lan]
    #[arg(long, value_name = "ADDR", value_parser = address)]
    listen: Option<SocketAddr>,
    /// Ticks a second, from 250 to 4000 [default: 1000, or the scenario's]
    #[arg(long, value_name = "HZ", value_parser = rate)]
    rate: Option<NonZeroU32>,
}

impl Flight {
    /// Whether it says what to fly or where, so that there is nothing to ask.
    #[cfg_attr(not(feature = "viewer"), expect(dead_code, reason = "only a viewer has a menu"))]
    pub(crate) fn is_chosen(&self) -> bool {
        self.training.is_chosen()
            || self.kiosk
            || self.controller.is_some()
            || self.scenario.is_some()
            || self.aircraft.is_some()
            || self.field.is_some()
            || self.launch.is_some()
    }
}

impl From<Flight> for Options {
    fn from(flight: Flight) -> Self {
        let mut options = Self::default();
        flight.training.give_to(&mut options);
        options.pilot = flight.hands.pilot;
        options.scenario = flight.scenario;
        options.damage = flight.damage.into();
        options.aircraft = flight.aircraft;
        options.field = flight.field;
        options.wind = flight.wind;
        options.seed = flight.seed;
        options.launch = flight.launch;
        options.auto_reset = flight.auto_reset.map(Option::unwrap_or_default);
        options.inputs = flight.hands.inputs;
        options.profiles = flight.hands.profiles;
        (options.outputs, options.panels, options.controller) =
            (flight.outputs, flight.panels, flight.controller);
        let usual =
            if flight.lan { (Ipv4Addr::UNSPECIFIED, DEFAULT_ADDRESS.port()).into() } else { DEFAULT_ADDRESS };
        options.listen = flight.listen.unwrap_or(usual);
        (options.seats, options.lan, options.kiosk) = (flight.seats, flight.lan, flight.kiosk);
        options.rate_hz = flight.rate;
        options
    }
}

pub(crate) fn address(text: &str) -> Result<SocketAddr, String> {
    let text = text.to_lowercase().replace("localhost", "127.0.0.1");
    let without_port = |_| text.parse().map(|ip| SocketAddr::new(ip, DEFAULT_ADDRESS.port()));
    text.parse()
        .or_else(without_port)
        .map_err(|_| format!("write an address and port, as in {DEFAULT_ADDRESS}"))
}

fn setting(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write a key and a value, as in camera.view=chase")?;
    Ok((key.to_owned(), value.to_owned()))
}

fn size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (64..=8192).contains(side));
    let sides =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or("write a width and a height from 64 to 8192, as in 1920x1080")
}

pub(crate) fn rate(text: &str) -> Result<NonZeroU32, &'static str> {
    let rate = text.parse().ok().filter(|rate: &NonZeroU32| RATES_HZ.contains(&rate.get()));
    rate.ok_or("use a whole number from 250 to 4000")
}
