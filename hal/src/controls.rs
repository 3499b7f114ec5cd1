//! The hub, shared between the device threads, and the handles that the daemon holds.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{io, thread};

use tipstall_protocol::{Command, ControlsStatus, KeyHelp, Keys, PilotInput};
use tipstall_store::Library;

use crate::devices::{receiver, usb};
use crate::hub::{DeviceId, Hub, Output};
use crate::input::{DeviceKind, Input, Reading};
use crate::profile::{Profile, Profiles};
use crate::{InputSpec, help};

/// How often sticks that travel with time are moved, and silence is looked for.
const HOUSEKEEPING: Duration = Duration::from_millis(5);

/// Why the controls could not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ControlsError {
    /// What is wrong with each profile that could not be found or read.
    #[error("{}", .0.join("\n\n"))]
    Profiles(Vec<String>),
    /// A serial port is there, but cannot be used. The text gives the cause and the remedy.
    #[error("{0}")]
    Port(String),
    /// The system refused a thread.
    #[error("cannot start a thread for the controls: {0}")]
    Thread(io::Error),
}

/// The pilot's devices. Their threads end soon after this is dropped.
pub struct Controls(Arc<Shared>);

pub(crate) struct Shared {
    pub(crate) profiles: Profiles,
    running: AtomicBool,
    state: Mutex<(Hub, triple_buffer::Input<Output>)>,
    send_command: Box<dyn Fn(Command) + Send + Sync>,
}

/// The tick thread's end of the controls.
pub struct Pilot {
    output: triple_buffer::Output<Output>,
    handovers: u32,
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
        let (input, output) = triple_buffer::triple_buffer(&Output::default());
        let controls = Self(Arc::new(Shared {
            running: AtomicBool::new(true),
            profiles: Profiles::load(library, profiles)?,
            state: Mutex::new((Hub::default(), input)),
            send_command: Box::new(send_command),
        }));
        spawn("controls", &controls.0, |shared| {
            while shared.is_running() {
                shared.update(|hub| hub.advance(Instant::now()));
                thread::sleep(HOUSEKEEPING);
            }
        })?;
        if inputs.contains(&InputSpec::Usb) {
            usb::start(&controls.0)?;
        }
        for input in inputs {
            if let InputSpec::Crsf(port) = input {
                receiver::start(port, &controls.0)?;
            }
        }
        Ok((controls, Pilot { output, handovers: 0 }))
    }

    /// Which device flies, and what is wrong with any.
    pub fn status(&self) -> ControlsStatus {
        self.0.update(|hub| hub.status())
    }

    /// Closes a keyboard's or gamepad's throttle, which has no stick to show where it was left, and
    /// puts the functions that its buttons have moved back at rest.
    pub fn rest_levers(&self) {
        self.0.update(Hub::rest_levers);
    }

    /// A viewer's keyboard. It has no effect until one of its profile's keys is pressed.
    pub fn keyboard(&self) -> Keyboard {
        Keyboard { shared: self.0.clone(), device: None }
    }

    /// The keys that fly.
    pub fn key_help(&self) -> Vec<KeyHelp> {
        self.0.profiles.best(DeviceKind::Keyboard, None).map_or(Vec::new(), help::lines)
    }
}

impl Drop for Controls {
    fn drop(&mut self) {
        self.0.running.store(false, Ordering::Relaxed);
    }
}

impl Pilot {
    /// The latest input. It never waits or allocates.
    pub fn read(&mut self) -> PilotInput {
        let Output { input, handovers } = *self.output.read();
        // One tick of waiting disarms the motor, so a new device must show a low throttle too.
        if std::mem::replace(&mut self.handovers, handovers) == handovers {
            input
        } else {
            PilotInput::waiting()
        }
    }
}

/// One viewer's keyboard. Dropping it unplugs it.
pub struct Keyboard {
    shared: Arc<Shared>,
    device: Option<Device>,
}

impl Keyboard {
    /// Takes the keys now held. Half a second without a call counts as a lost link.
    pub fn report(&mut self, keys: Keys) {
        let Some(profile) = self.shared.profiles.best(DeviceKind::Keyboard, None) else { return };
        let is_held = |input| matches!(input, Input::Named(name) if keys.holds(name));
        if self.device.is_none() && profile.inputs().any(is_held) {
            self.device = Some(Device::plug_in(&self.shared, "Keyboard", profile));
        }
        if let Some(device) = &self.device {
            device.report(|reading| profile.inputs().for_each(|input| reading.press(input, is_held(input))));
        }
    }
}

impl Shared {
    pub(crate) fn is_running(&self) -> bool {
        self.running.load(Ordering::Relaxed)
    }

    fn update<T>(&self, change: impl FnOnce(&mut Hub) -> T) -> T {
        let (hub, output) = &mut *self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let result = change(hub);
        output.write(hub.output());
        hub.take_commands().into_iter().for_each(&self.send_command);
        result
    }

    /// Sets or clears what is wrong with `subject`, for the log and the viewer.
    pub(crate) fn notice(&self, subject: &str, notice: Option<&str>) {
        if self.update(|hub| hub.notice(subject, notice))
            && let Some(notice) = notice
        {
            tracing::warn!("{notice}");
        }
    }
}

/// A device that is plugged in until this is dropped.
pub(crate) struct Device {
    shared: Arc<Shared>,
    id: DeviceId,
}

impl Device {
    pub(crate) fn plug_in(shared: &Arc<Shared>, name: &str, profile: &Profile) -> Self {
        tracing::info!("reading {name} with the profile \"{}\"", profile.name);
        Self { shared: shared.clone(), id: shared.update(|hub| hub.plug_in(name, profile, Instant::now())) }
    }

    pub(crate) fn report(&self, change: impl FnOnce(&mut Reading)) {
        self.shared.update(|hub| hub.report(self.id, Instant::now(), change));
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        self.shared.update(|hub| hub.unplug(self.id));
    }
}

/// Runs `body` on a thread of its own. It should return soon after [`Shared::is_running`] fails.
pub(crate) fn spawn(
    name: &str,
    shared: &Arc<Shared>,
    body: impl FnOnce(&Arc<Shared>) + Send + 'static,
) -> Result<(), ControlsError> {
    let shared = shared.clone();
    let thread = thread::Builder::new().name(name.to_owned()).spawn(move || body(&shared));
    thread.map(drop).map_err(ControlsError::Thread)
}
