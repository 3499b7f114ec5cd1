//! What a viewer, a script or a button can ask of the daemon.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    BuddySettings, Coupling, Destination, Drill, Fault, FaultPlan, Launch, Manoeuvre, ResetDelay, Sensor,
    Speed, Strength, Throw, WeatherChanges,
};

/// In JSON, an object whose `type` is the variant's name in snake case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Command {
    /// Puts a whole aircraft back at the saved point, or else fully charged at the launch.
    Reset,
    /// Stops simulated time.
    Pause,
    /// Lets simulated time run again.
    Resume,
    /// Pauses if running, and resumes if paused.
    TogglePause,
    /// Switches autotrim on or off.
    SetAutotrim {
        /// The switch's new position.
        on: bool,
    },
    /// Flips the autotrim switch.
    ToggleAutotrim,
    /// Adds what autotrim has learned to the trims, where it stays with autotrim off, and in free flight after a reset.
    KeepTrim,
    /// Takes the kept trim out again.
    ClearTrim,
    /// Switches self-levelling on or off.
    SetLevelling {
        /// The switch's new position.
        on: bool,
    },
    /// Flips the self-levelling switch.
    ToggleLevelling,
    /// Has a computer pilot fly one manoeuvre. Moving a stick takes the aircraft back.
    FlyManoeuvre {
        /// The figure.
        manoeuvre: Manoeuvre,
    },
    /// Chooses how flights start, forgets any saved point, and resets.
    SetLaunch {
        /// The new launch.
        launch: Launch,
    },
    /// As [`Self::SetLaunch`], with the next kind of launch.
    NextLaunch,
    /// Makes the present moment the start that a reset returns to. A crashed model is not saved.
    SavePoint,
    /// Forgets the saved point, so that a reset returns to the launch.
    ClearPoint,
    /// Switches the automatic reset after a crash on or off.
    SetAutoReset {
        /// How long to wait, or none for off.
        // Named, so that leaving the key out is an error and does not mean off.
        #[serde(deserialize_with = "Option::deserialize")]
        after_s: Option<ResetDelay>,
    },
    /// Switches the automatic reset off, or on with the usual delay.
    ToggleAutoReset,
    /// Sets how far each kind of load is drawn bending the airframe. One that is left out is 1.
    SetWobble(Coupling),
    /// Scales the strength of every joint.
    SetStrength {
        /// The new strength.
        // Named, so that leaving the key out is an error and does not mean unbreakable.
        #[serde(deserialize_with = "Strength::deserialize")]
        strength: Strength,
    },
    /// Makes it bounce off whatever it hits, with no spin and no damage, or stops that.
    SetForgiving {
        /// The switch's new position.
        on: bool,
    },
    /// Flips the forgiving switch.
    ToggleForgiving,
    /// Opens the set-up wizard, which pauses the flight until it closes.
    StartSetup,
    /// Presses one of the wizard's buttons.
    AnswerSetup {
        /// The `id` of one of its page's choices.
        choice: String,
    },
    /// Trades the roles of two identical devices, and saves that in their profile.
    SwapTwins,
    /// Starts again with another aircraft.
    SetAircraft {
        /// A stock or installed name, and never a path.
        name: String,
    },
    /// Starts again at another field, in that field's own weather.
    SetField {
        /// A stock or installed name, and never a path.
        name: String,
    },
    /// Starts a scenario in place of the flight.
    SetScenario {
        /// A stock or installed name, and never a path. With none, it goes back to free flight.
        // Named, so that leaving the key out is an error.
        #[serde(deserialize_with = "Option::deserialize")]
        name: Option<String>,
    },
    /// Looks for aircraft, fields and scenarios afresh, and sends viewers the list.
    ListFiles,
    /// Changes the weather, and the flight goes on.
    SetWeather(WeatherChanges),
    /// Changes one value of the pilot's aircraft, and the flight goes on.
    Tune {
        /// Its place in the aircraft's file, such as `parts.battery.aft_mm`.
        key: String,
        /// In the unit that the key names.
        value: f64,
    },
    /// Writes the tuned aircraft to the user's own copy.
    SaveTuning,
    /// Undoes all tuning since the aircraft was chosen or saved.
    RevertTuning,
    /// Moves the pilot, and any model that they hold.
    Stand {
        /// From the middle of the strip.
        north_m: f64,
        /// From the middle of the strip.
        east_m: f64,
        /// The way that they face, clockwise from north.
        heading_deg: f64,
    },
    /// Lifts a model that lies within the pilot's reach.
    PickUp,
    /// Throws the model that the pilot holds.
    Throw(Throw),
    /// Goes back for as long as it is held, and then counts down and flies on.
    HoldRewind {
        /// The switch's new position.
        held: bool,
    },
    /// Goes back at once, as far as it can up to this, and then counts down and flies on.
    Rewind {
        /// Up to 60.
        seconds: f64,
    },
    /// Slows the flight, or slows or speeds a replay.
    SetSpeed {
        /// Simulated seconds to a real one.
        speed: Speed,
    },
    /// Goes to half speed, or back to real time.
    ToggleSlowMotion,
    /// Switches the buddy box on or off.
    SetBuddy {
        /// With none, it is off.
        // Named, so that leaving the key out is an error.
        #[serde(deserialize_with = "Option::deserialize")]
        buddy: Option<BuddySettings>,
    },
    /// Causes a failure, now or later.
    Fail(FaultPlan),
    /// Starts a drill in place of any failures, and resets.
    SetDrill {
        /// The preset.
        drill: Drill,
    },
    /// Says what the pilot thinks is wrong. A hidden failure of that kind is then told of.
    NameFault {
        /// The kind.
        fault: Fault,
    },
    /// Tells of every hidden failure that has come.
    RevealFaults,
    /// Ends any drill, drops what is yet to fail, and mends what can be mended in flight.
    Mend,
    /// Fails one of a flight controller's sensors, or mends it.
    SetSensor {
        /// Which.
        sensor: Sensor,
        /// Whether it is to have failed.
        failed: bool,
    },
    /// Starts a lesson in place of the flight. [`Self::SetScenario`] with no name leaves it.
    SetLesson {
        /// A stock or installed name, and never a path.
        name: String,
        /// Whether a computer pilot flies it.
        #[serde(default)]
        demonstration: bool,
    },
    /// Plays a recording in place of the flight. [`Self::SetScenario`] with no name leaves it.
    Replay {
        /// The name of one of the pilot's recordings, and never a path.
        recording: String,
        /// Where to begin.
        #[serde(default)]
        from_s: f64,
    },
    /// Moves a replay.
    Seek {
        /// From the start of the recording.
        to_s: f64,
    },
    /// Has a recorded flight fly beside the pilot, from each reset.
    SetGhost {
        /// The name of one of the pilot's recordings, and never a path. With none, there is no ghost.
        // Named, so that leaving the key out is an error.
        #[serde(deserialize_with = "Option::deserialize")]
        recording: Option<String>,
        /// Where in it the flight is.
        #[serde(default)]
        from_s: f64,
    },
    /// Saves a recording from being pruned, or gives it up again.
    KeepRecording {
        /// Its name. With none: the one that is being made.
        #[serde(default)]
        recording: Option<String>,
        /// Whether to keep it.
        keep: bool,
    },
    /// Switches the career on or off, in which aircraft are earned by rating.
    SetCareer {
        /// The switch's new position.
        on: bool,
    },
    /// Gives a radio on the daemon's own machine to another student, whose logbook its flights then go in.
    SetPilot {
        /// With none, they go in the logbook that has no name.
        // Named, so that leaving the key out is an error.
        #[serde(deserialize_with = "Option::deserialize")]
        name: Option<String>,
    },
    /// Frees a seat, and takes its aircraft off the field.
    Dismiss,
    /// Shows the viewer that sends it another pilot's aircraft first.
    Watch {
        /// The number of that pilot's seat.
        pilot_seat: usize,
    },
    /// Makes the viewer that sends it the screen and keyboard of a radio on its own machine, with a pilot's rights.
    SitAt {
        /// The number of that radio's seat.
        pilot_seat: usize,
    },
    /// Searches the network for shared daemons, for a second or two.
    FindClubs,
    /// Flies on another daemon, in place of the flight here.
    Join(Destination),
    /// Gives up the seat there, and goes back to the flight here.
    Leave,
    /// Starts again with an aircraft that need not be saved anywhere.
    FlyDesign {
        /// Its file, which can name no other file.
        text: String,
    },
}

impl Command {
    /// Whether it works autotrim, self-levelling or a manoeuvre.
    pub fn is_about_aids(&self) -> bool {
        use Command::*;
        let is_about_trim = matches!(self, SetAutotrim { .. } | ToggleAutotrim | KeepTrim | ClearTrim);
        is_about_trim || matches!(self, SetLevelling { .. } | ToggleLevelling | FlyManoeuvre { .. })
    }

    /// Whether it causes, asks about or mends a failure.
    pub fn is_about_faults(&self) -> bool {
        use Command::*;
        matches!(self, Fail(_) | SetDrill { .. } | NameFault { .. } | RevealFaults | Mend)
    }

    /// Whether it rewinds, or changes the speed.
    pub fn is_about_time(&self) -> bool {
        use Command::*;
        matches!(self, HoldRewind { .. } | Rewind { .. } | SetSpeed { .. } | ToggleSlowMotion)
    }
}
