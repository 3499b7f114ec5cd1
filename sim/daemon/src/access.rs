//! Who may give which command, and for whose aircraft.

use tipstall_protocol::{Command, Role, Seat};

use crate::commands::CommandError;

/// Whoever has sent a command.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Caller {
    pub(crate) role: Role,
    pub(crate) seat: Option<usize>,
    /// Whether they are at a kiosk.
    pub(crate) is_locked: bool,
    /// Whether they are a program of this machine's, and not another daemon or a phone.
    pub(crate) is_local: bool,
}

impl Caller {
    /// The radio in `seat`, on this machine.
    pub(crate) fn radio(seat: usize, is_kiosk: bool) -> Self {
        let role = if seat == Seat::OWN && !is_kiosk { Role::Instructor } else { Role::Pilot };
        Self { role, seat: Some(seat), is_locked: is_kiosk, is_local: true }
    }

    /// Whether they may give `command` for `seat`, or with none for their own.
    pub(crate) fn may(
        self,
        command: &Command,
        seat: Option<usize>,
        is_shared: bool,
    ) -> Result<(), CommandError> {
        use Command::*;
        let is_for_their_aircraft = command.is_about_aids()
            || matches!(command, Reset | SavePoint | ClearPoint | NameFault { .. })
            || matches!(command, Stand { .. } | PickUp | Throw(_));
        let is_a_choice = matches!(command, SetAircraft { .. } | SetLaunch { .. } | NextLaunch)
            || matches!(command, SetAutoReset { .. } | ToggleAutoReset);
        let is_about_time = command.is_about_time() || matches!(command, Pause | Resume | TogglePause);
        Err(CommandError::Forbidden(match command {
            Join(_) | Leave | FindClubs if !self.is_local => {
                "only this machine's own programs can send it to another club"
            }
            _ if self.role == Role::Instructor => return Ok(()),
            ListFiles | Watch { .. } => return Ok(()),
            _ if self.role < Role::Pilot || self.seat.is_none() => {
                "only the instructor, and a pilot who has a seat, can do that: give the instructor code, or fly by `tipstall join`"
            }
            _ if seat.is_some() && seat != self.seat => "a pilot can command only their own aircraft",
            _ if is_for_their_aircraft
                || (is_a_choice && !self.is_locked)
                || (is_about_time && !is_shared) =>
            {
                return Ok(());
            }
            StartSetup | SwapTwins if self.is_local && !self.is_locked => return Ok(()),
            // At a kiosk only an instructor can have opened the wizard, and a rewind may have begun before others came.
            AnswerSetup { .. } if self.is_local => return Ok(()),
            HoldRewind { held: false } if self.is_locked => return Ok(()),
            _ if is_about_time => "in a shared flight, pause, rewind and slow motion are the instructor's",
            _ if self.is_locked => "this is a kiosk, and its settings are locked: ask the instructor",
            _ => "only the instructor can do that",
        }))
    }
}

/// Whether `command` means nothing without an aircraft to give it to.
pub(crate) fn is_for_one_aircraft(command: &Command) -> bool {
    use Command::*;
    command.is_about_aids()
        || command.is_about_faults()
        || matches!(command, Reset | SetLaunch { .. } | NextLaunch | SavePoint | ClearPoint)
        || matches!(command, SetAutoReset { .. } | ToggleAutoReset | Stand { .. } | PickUp | Throw(_))
        || matches!(command, SetWobble(_) | SetStrength { .. } | SetForgiving { .. } | ToggleForgiving)
}
