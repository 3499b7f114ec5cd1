//! The handles that the daemon and the command line hold.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{io, thread};

use tipstall_firmware_bridge::telemetry::Telemetry;
use tipstall_protocol::{
    BuddySettings, BuddyState, Command, ControlsStatus, DeviceStatus, Function, Grip, PilotInput, Sticks,
};
use tipstall_store::Library;

use crate::devices::{Keyboard, serial, sound, usb};
use crate::hub::{Hub, Output};
use crate::profile::Shelf;
use crate::shared::{Shared, lock, spawn};
use crate::{InputSpec, Recording, UsbChoice};

/// How often sticks that travel with time are moved, and silence is looked for.
const HOUSEKEEPING: Duration = Duration::from_millis(5);
/// How often the profiles' files are looked at.
const PROFILE_CHECK: Duration = Duration::from_millis(200);

/// Why the controls could not start, or could not do as they were asked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ControlsError {
    /// What is wrong with each chosen profile that could not be found or read.
    #[error("{}", .0.join("\n\n"))]
    Profiles(Vec<String>),
    /// A serial port or a sound card is there, but cannot be used. The text gives the cause and the remedy.
    #[error("{0}")]
    Port(String),
    /// The system refused a thread.
    #[error("cannot start a thread for the controls: {0}")]
    Thread(io::Error),
    /// The request makes no sense now, or its result could not be saved. The text gives the cause and the remedy.
    #[error("{0}")]
    Refused(String),
}

/// The pilot's devices. Their threads end soon after this is dropped.
pub struct Controls(Arc<Shared>);

/// The tick thread's end of the controls.
pub struct Pilot {
    output: triple_buffer::Output<Output>,
    disarmings: u32,
}

impl Controls {
    /// Starts reading `inputs`. Any of the `profiles` named that suits a device is used for it.
    /// Buttons and switches act through `send_command`, which must not block.
    pub fn start(
        inputs: &[InputSpec],
        library: &Library,
        profiles: &[String],
        send_command: impl Fn(Command) + Send + Sync + 'static,
    ) -> Result<(Self, Pilot), ControlsError> {
        let shelf = Shelf::new(library, profiles);
        let fatal = shelf.faults_of_the_chosen();
        if !fatal.is_empty() {
            return Err(ControlsError::Profiles(fatal));
        }
        let (input, output) = triple_buffer::triple_buffer(&Output::default());
        let controls = Self(Arc::new(Shared::new(shelf, input, Box::new(send_command))));
        controls.0.report_profile_faults();
        let repeat = |name, interval, job: fn(&Shared)| {
            spawn(name, &controls.0, move |shared| {
                while shared.is_running() {
                    job(shared);
                    thread::sleep(interval);
                }
            })
        };
        repeat("controls", HOUSEKEEPING, |shared| shared.update(|hub| hub.advance(Instant::now())))?;
        repeat("profiles", PROFILE_CHECK, Shared::sync_profiles)?;
        UsbChoice::of(inputs).map_or(Ok(()), |choice| usb::start(choice, &controls.0))?;
        for (index, input) in inputs.iter().enumerate() {
            match input {
                _ if inputs[..index].contains(input) => {}
                InputSpec::Serial(port) => serial::start(port, &controls.0)?,
                InputSpec::Ppm(card) => sound::start(card.as_deref(), &controls.0)?,
                InputSpec::Usb | InputSpec::SomeUsb(_) | InputSpec::Keyboard => {}
            }
        }
        Ok((controls, Pilot { output, disarmings: 0 }))
    }

    /// Whether USB devices that were plugged in from the start may be yet to appear.
    pub fn is_searching(&self) -> bool {
        self.0.is_searching()
    }

    /// What flies, what is wrong, and what the wizard is asking.
    pub fn status(&self) -> ControlsStatus {
        self.0.look(|hub| hub.status())
    }

    /// Every device that is plugged in, with its raw positions.
    pub fn devices(&self) -> Vec<DeviceStatus> {
        self.0.look(|hub| hub.survey().devices())
    }

    /// Those of the status's notices that are about the hardware or the files.
    pub fn faults(&self) -> Vec<String> {
        self.0.look(|hub| hub.faults().collect())
    }

    /// Says that the model has been reset, so that switches are read as they stand. If it is
    /// `on_ground`, a throttle with no stick to show where it was left is closed, and the functions
    /// that buttons have moved are put at rest.
    pub fn restart(&self, on_ground: bool) {
        self.0.update(|hub| hub.restart(on_ground, Instant::now()));
    }

    /// Switches the buddy box on, changes it, or with `None` switches it off. The devices may appear later.
    pub fn set_buddy(&self, settings: Option<BuddySettings>) -> Result<(), ControlsError> {
        self.0.update(|hub| hub.set_buddy(settings, Instant::now())).map_err(ControlsError::Refused)
    }

    /// A viewer's keyboard and mouse.
    pub fn keyboard(&self) -> Keyboard {
        Keyboard::new(self.0.clone())
    }

    /// The pilot's input, and the channels that their receiver would give a flight controller, from -1 to 1: the
    /// four sticks in AETR order, and then the radio's own. Other devices give the wheels, flaps and spoilers there.
    pub fn channels(&self) -> (PilotInput, [Option<f64>; Sticks::CHANNELS]) {
        self.0.look(Hub::channels)
    }

    /// Has a home-built panel hold the throttle at `position`, or with none let go.
    pub fn hold_throttle(&self, position: Option<f64>) {
        self.hold(None, position);
    }

    /// Likewise a function.
    pub fn hold_function(&self, function: Function, position: Option<f64>) {
        self.hold(Some(function), position);
    }

    fn hold(&self, function: Option<Function>, position: Option<f64>) {
        self.0.update(|hub| {
            hub.panel.retain(|(held, _)| *held != function);
            hub.panel.extend(position.map(|position| (function, position)));
            hub.advance(Instant::now());
        });
    }

    /// Gives what CRSF receivers are to send back to their radios. Until this is called, nothing is
    /// written to any port.
    pub fn set_telemetry(&self, telemetry: Telemetry) {
        *lock(&self.0.telemetry) = Some(telemetry);
    }

    /// Opens the wizard. Its page is then in the status.
    pub fn start_setup(&self) {
        self.0.update(Hub::open_setup);
    }

    /// Makes one of the wizard's choices. Returns the profile's path, if that saved one.
    pub fn answer_setup(&self, choice: &str) -> Result<Option<PathBuf>, ControlsError> {
        let edit =
            self.0.update(|hub| hub.answer_setup(choice, Instant::now())).map_err(ControlsError::Refused)?;
        let Some(edit) = edit else { return Ok(None) };
        let saved = self.0.save(&edit);
        self.0.update(|hub| hub.setup_saved(saved.as_ref().err().cloned(), Instant::now()));
        saved.map(Some).map_err(ControlsError::Refused)
    }

    /// Trades the roles of two identical devices. Returns the path of their profile.
    pub fn swap_twins(&self) -> Result<PathBuf, ControlsError> {
        let none =
            || "no profile in use has two identical devices: plug both in, or set them up first".to_owned();
        let saved = self.0.update(Hub::swap_twins).ok_or_else(none).and_then(|edit| self.0.save(&edit));
        saved.map_err(ControlsError::Refused)
    }

    /// Keeps all that the devices send while `meanwhile` runs. They are in the order of [`Self::devices`].
    pub fn record(&self, meanwhile: impl FnOnce()) -> Vec<Recording> {
        *lock(&self.0.tape) = Some(Default::default());
        meanwhile();
        let mut tape = lock(&self.0.tape).take().unwrap_or_default();
        self.0.look(|hub| {
            let devices = hub.survey().roster.present();
            devices.map(|(id, device)| Recording::new(device, tape.remove(&id).unwrap_or_default())).collect()
        })
    }
}

impl Drop for Controls {
    fn drop(&mut self) {
        self.0.stop();
    }
}

impl Pilot {
    /// Whether the wizard is open, so that nobody can be flying.
    pub fn is_setting_up(&mut self) -> bool {
        self.output.read().is_setting_up
    }

    /// Who has the aircraft, while the buddy box is on. It never waits or allocates.
    pub fn buddy(&mut self) -> Option<BuddyState> {
        self.output.read().buddy
    }

    /// All that another thread or machine needs in order to fly by these controls. It never waits or allocates.
    pub fn grip(&mut self) -> Grip {
        let (Output { input, disarmings, is_giving, .. }, mut grip) = (self.output.read(), Grip::default());
        (grip.sticks, grip.link, grip.disarmings, grip.is_giving) =
            (input.sticks, input.link, *disarmings, *is_giving);
        grip
    }

    /// The latest input, which on the buddy box is both pilots'. It never waits or allocates.
    pub fn read(&mut self) -> PilotInput {
        let Output { input, disarmings, .. } = *self.output.read();
        // One tick of waiting disarms the motor, so a new device must show a low throttle too.
        if std::mem::replace(&mut self.disarmings, disarmings) == disarmings {
            input
        } else {
            PilotInput::waiting()
        }
    }
}
