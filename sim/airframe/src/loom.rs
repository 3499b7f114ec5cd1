//! `[controller]`: which of a flight controller's outputs each socket is plugged into.

use tipstall_protocol::Sticks;
use tipstall_store::Table;

use crate::Airframe;

const THROTTLE_SOCKET: usize = 3;

/// By socket. The throttle has the third.
#[derive(Clone, Debug)]
pub(crate) struct Loom([Lead; Sticks::CHANNELS]);

#[derive(Clone, Copy, Debug)]
struct Lead {
    /// From 1.
    output: usize,
    is_reversed: bool,
}

impl Default for Loom {
    fn default() -> Self {
        Self(std::array::from_fn(|index| Lead { output: index + 1, is_reversed: false }))
    }
}

impl Loom {
    pub(crate) fn read(top: &mut Table<'_>) -> Self {
        let mut loom = Self::default();
        let Some(mut table) = top.table("controller").or(None) else { return loom };
        for (socket, lead) in (1..).zip(&mut loom.0) {
            let key = if socket == THROTTLE_SOCKET { "throttle".to_owned() } else { socket.to_string() };
            if let Some(mut plug) = table.table(&key).or(None) {
                lead.output = plug.count("output", 1..=Sticks::CHANNELS as u32).or(socket as u32) as usize;
                lead.is_reversed = plug.flag("reverse").or(false);
            }
        }
        loom
    }
}

impl Airframe {
    /// What each socket gets of a flight controller's `outputs`. The third is the throttle's.
    pub fn sockets_fed_by(
        &self,
        outputs: &[Option<f64>; Sticks::CHANNELS],
    ) -> [Option<f64>; Sticks::CHANNELS] {
        self.loom.0.map(|lead| {
            outputs[lead.output - 1].map(|position| if lead.is_reversed { -position } else { position })
        })
    }

    /// The first output with no signal that a motor, or a servo of the main controls, is plugged into, and what that is.
    pub fn first_unfed(&self, outputs: &[Option<f64>; Sticks::CHANNELS]) -> Option<(usize, &str)> {
        let flown = self.servos.iter().filter(|servo| servo.mix.sticks_rad != [0.0; 3]);
        let plugs = flown
            .map(|servo| (servo.socket.number, servo.name.as_str()))
            .chain(self.drives.first().map(|_| (THROTTLE_SOCKET, "throttle")));
        let mut leads =
            plugs.filter_map(|(socket, name)| Some((self.loom.0.get(socket.checked_sub(1)?)?.output, name)));
        leads.find(|(output, _)| outputs[output - 1].is_none())
    }
}
