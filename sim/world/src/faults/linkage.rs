//! What failures do on the way from the pilot's radio to the servos.

use tipstall_airframe::Servo;
use tipstall_protocol::{Axis, Channels, Fault, Function, Link, PilotInput, Sticks, TRIM_CLICK};

use super::defect::Defect;
use super::{Faults, parts};
use crate::Model;

impl Faults {
    /// What reaches the receiver of `input`. `last` is what it had a tick ago.
    pub(crate) fn heard(&self, input: PilotInput, last: &Sticks) -> PilotInput {
        if input.link != Link::Ok || !self.has(Fault::LinkLoss) {
            return input;
        }
        let held = Function::HELD_IN_FAILSAFE.iter();
        PilotInput::failsafe_at(held.fold(Sticks::idle(), |sticks, it| sticks.set(*it, last.get(*it))))
    }

    /// The model's mixer, with whatever is wrong in it or after it.
    pub(crate) fn mix(&self, model: &Model, sticks: &Sticks, channels: &mut Channels) {
        let trims = self.defects().fold(*model.trims(), |trims, defect| match defect {
            Defect::OutOfTrim { axis, clicks } => {
                trims.with(axis, trims.on(axis) + f64::from(clicks) * TRIM_CLICK)
            }
            _ => trims,
        });
        model.trim().mix_with(&trims, sticks, channels);
        channels.throttle_cut |= self.has(Fault::DeadStick);
        if self.has(Fault::ReversedServo) {
            for (servo, position) in model.trim().craft.airframe().servos.iter().zip(&mut channels.servos) {
                *position = self.reversed(servo, sticks, &trims).unwrap_or(*position);
            }
        }
    }

    /// The position of `servo`, if a reversed control works it. Its neutral is as it was.
    fn reversed(&self, servo: &Servo, sticks: &Sticks, trims: &Sticks) -> Option<f64> {
        let works_it =
            |axis| parts::is_worked_by(servo, axis) && self.defects().any(|it| it == Defect::Reversed(axis));
        let [roll, pitch, yaw] = Axis::ALL.map(works_it);
        let angle_rad = match sticks.direct {
            _ if !(roll || pitch || yaw) => return None,
            // The radio has done the mixing, so the whole channel is reversed.
            Some(_) => servo.mix.angle_rad(&trims.throttle(1.0)) - servo.socket.angle_rad(sticks),
            // A rudder goes the wrong way for the aileron stick too.
            None => {
                let signs = [roll || yaw, pitch, yaw].map(|is_reversed| if is_reversed { -1.0 } else { 1.0 });
                let turned = |it: Sticks, axis: Axis| {
                    it.with(axis, signs[axis as usize] * it.on(axis) + trims.on(axis))
                };
                servo.mix.angle_rad(&Axis::ALL.into_iter().fold(*sticks, turned))
            }
        };
        Some(angle_rad / servo.travel_rad)
    }
}
