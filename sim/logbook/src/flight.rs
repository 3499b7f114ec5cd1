//! A flight that is over, and what it was flown with.

use std::sync::Arc;

use tipstall_field::Field;
use tipstall_protocol::Debrief;

/// What frames do not say of a flight.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Setting {
    /// What the aircraft calls itself.
    pub aircraft: String,
    /// What the field calls itself.
    pub field: String,
    /// The profile of the pilot's controls.
    pub pilot_profile: Option<String>,
    /// The title of the lesson or scenario that is on.
    pub exercise: Option<String>,
    /// What a command calls that lesson.
    pub lesson: Option<String>,
    /// Whether that lesson is a test.
    pub is_test: bool,
    /// What a command calls the recording that is being made.
    pub recording: Option<String>,
    /// The field itself. Without it, a debrief cannot tell where the no-fly line is.
    pub site: Option<Arc<Field>>,
}

/// A flight that is ready for [`crate::Logbook::enter`].
#[derive(Clone, Debug)]
pub struct Flight {
    /// Its only awards are the reasons for having none.
    pub(crate) debrief: Debrief,
    /// The lesson that its verdict is of.
    pub(crate) lesson: Option<String>,
    /// Whether that verdict is a pass, and was the pilot's own work.
    pub(crate) is_clean_pass: bool,
    /// The quickest lap that was flown with no help.
    pub(crate) clean_lap_s: Option<f64>,
}

impl Flight {
    /// All that can be said of it without the logbook, which alone knows what it has earned.
    pub fn debrief(&self) -> Debrief {
        self.debrief.clone()
    }
}
