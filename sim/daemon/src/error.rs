//! Why the daemon could not start, or stopped.

use std::io;
use std::net::SocketAddr;

use tipstall_club::ClubError;
use tipstall_field::BadWeather;
use tipstall_hal::ControlsError;
use tipstall_recording::RecordingError;
use tipstall_store::{FindError, Problems};

use crate::staging::MOST_WATCHED;

/// Each message names the cause and the remedy.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ServeError {
    /// The aircraft, field or scenario could not be found or read.
    #[error(transparent)]
    Find(#[from] FindError),
    /// The aircraft, field or scenario has faults.
    #[error(transparent)]
    File(#[from] Problems),
    /// The scenario has this many aircraft, which is more than a viewer can be sent.
    #[error(
        "the scenario has {0} aircraft, and at most {MOST_WATCHED} can be watched: fly it with `tipstall run`"
    )]
    Crowded(usize),
    /// The recording has this many aircraft, which is more than a viewer can be sent.
    #[error(
        "the recording has {0} aircraft, and at most {MOST_WATCHED} can be watched: export it with --csv"
    )]
    CrowdedRecording(usize),
    /// The recording cannot be played, or flown against.
    #[error(transparent)]
    Recording(#[from] RecordingError),
    /// The ghost flew at the field of this title, and this is another.
    #[error("that flight was made at {0}: choose that field, or another flight")]
    GhostElsewhere(String),
    /// The aircraft cannot have that failure. The text gives the cause and the remedy.
    #[error("{0}")]
    Fault(String),
    /// The field cannot have that weather.
    #[error(transparent)]
    Weather(#[from] BadWeather),
    /// One or more things are wrong, and all are reported together.
    #[error("{}", .0.iter().map(Self::to_string).collect::<Vec<_>>().join("\n\n"))]
    Several(Vec<Self>),
    /// The simulation's thread has died.
    #[error("the simulation stopped, which is a fault in Tipstall: please report the message above")]
    Stopped,
    /// The controls could not start.
    #[error(transparent)]
    Controls(#[from] ControlsError),
    /// The club's settings cannot be used.
    #[error(transparent)]
    Club(#[from] ClubError),
    /// A pilot cannot be seated, here or at another daemon. The text gives the cause and the remedy.
    #[error("{0}")]
    Seat(String),
    /// The address is open to other machines, and that was not asked for.
    #[error("cannot listen on {0} without --lan, which asks other machines for a code. Add it, or use a loopback address, such as 127.0.0.1:{port}", port = .0.port())]
    NotLoopback(SocketAddr),
    /// The address is that of one network, on which this machine's own viewers could not reach it.
    #[error("cannot listen on {0} alone, as this machine's own viewers need loopback: use 0.0.0.0:{port}", port = .0.port())]
    OneNetwork(SocketAddr),
    /// The address could not be had.
    #[error("cannot listen on {address}: {}", listen_remedy(cause))]
    #[non_exhaustive]
    Listen {
        /// What was asked for.
        address: SocketAddr,
        /// What the system said.
        cause: io::Error,
    },
    /// An output could not be opened.
    #[error("cannot send to {destination}: {cause}. Check the host and port in --output")]
    #[non_exhaustive]
    Output {
        /// Its host and port.
        destination: String,
        /// What the system said.
        cause: io::Error,
    },
    /// A panel's port could not be had.
    #[error(
        "cannot listen for a panel at {address}: {cause}. Give an address of this machine's, such as 127.0.0.1:5006"
    )]
    #[non_exhaustive]
    Panel {
        /// Its host and port.
        address: String,
        /// What the system said.
        cause: io::Error,
    },
    /// The flight controller cannot be had. The text gives the cause and the remedy.
    #[error("{0}")]
    Controller(String),
    /// The system refused a thread, a timer or a signal handler.
    #[error("the system refused the daemon something that it needs")]
    System(#[from] io::Error),
}

fn listen_remedy(cause: &io::Error) -> String {
    match cause.kind() {
        io::ErrorKind::AddrInUse => "it is taken. If Tipstall is running already, stop it or watch it with \
             `tipstall view`; otherwise choose another port with --listen"
            .to_owned(),
        _ => format!("{cause}. Choose another with --listen, with a port above 1023"),
    }
}
