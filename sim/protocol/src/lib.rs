//! The types that cross between Tipstall's crates and processes.
//!
//! Quantities are SI and radians. The world frame is north-east-down (`ned`) and the body frame
//! is forward-right-down (`body`).

mod abridging;
mod aids;
mod blend;
mod buddy;
mod catalogue;
mod club;
mod command;
mod contest;
mod controls;
mod damage;
mod desk;
mod dialect;
mod event;
mod fault;
mod gate;
mod guest;
mod hand;
mod handling;
mod insight;
mod launch;
mod lesson;
mod logbook;
mod message;
mod outline;
mod programme;
mod scene;
mod sensor;
mod snapshot;
mod sticks;
mod timing;
mod training;
mod tuning;
mod vantage;
mod weather;
mod wording;

pub use aids::{AidsState, Manoeuvre, TRIM_CLICK};
pub use buddy::{BuddySettings, BuddyState, Holder, MainControl};
pub use catalogue::{Catalogue, Listing};
pub use club::{Club, Destination, Invitation, Neighbour, Role, Seat};
pub use command::Command;
pub use contest::{Contest, Paintball, Standing};
pub use controls::{Bar, Choice, ControlsStatus, DeviceStatus, KeyHelp, SetupPage};
pub use damage::{Coupling, DamageChanges, DamageSettings, Strength, WobbleScale};
pub use desk::{Desk, Keys};
pub use dialect::DIALECT;
pub use event::{Contact, CrashReport, Event, Failure, Happening};
pub use fault::{Drill, Fault, FaultPlan, FaultsState};
pub use gate::Gate;
pub use guest::{Grip, Hello, ToHost};
pub use hand::{FARTHEST_WALK_M, HandRefusal, REACH_M, Throw};
pub use handling::Handling;
pub use insight::{Insight, Share, StripLoad};
pub use launch::{Launch, ResetDelay};
pub use lesson::{Briefing, LessonListing, LessonState, Reason, TaskGuide, Tone, Verdict};
pub use logbook::{Debrief, Excerpt, FlightEntry, LapRecord, LessonRecord, Progress, TrackPoint, WeakSpot};
pub use message::{NamedText, Replay, ToViewer, Welcome};
pub use programme::{Programme, Shot};
pub use scene::{BodyPose, Frame, SegmentFlex};
pub use sensor::Sensor;
pub use snapshot::{AircraftState, Attitude, PowerState, Snapshot, StartState, WheelState};
pub use sticks::{Axis, Channels, Function, Link, PilotInput, Sticks};
pub use timing::{Spread, Timing};
pub use training::{Rewinding, Speed, Training};
pub use tuning::{Tuning, TuningRow};
pub use vantage::Vantage;
pub use weather::WeatherChanges;
pub use wording::printable;

/// Where the daemon listens unless told otherwise: UDP for viewers, TCP for HTTP.
pub const DEFAULT_ADDRESS: std::net::SocketAddr =
    std::net::SocketAddr::new(std::net::IpAddr::V4(std::net::Ipv4Addr::LOCALHOST), 7470);

/// Standard gravity.
pub const GRAVITY_M_S2: f64 = 9.806_65;
