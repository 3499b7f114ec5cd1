//! Servos: each runs toward its channel's position, no faster than its speed.

use educe::Educe;
use tipstall_protocol::Channels;

use crate::piece::Piece;

#[derive(Debug, Educe)]
#[educe(Clone)]
pub(crate) struct Servos {
    angles_rad: Vec<f64>,
    /// The indices of those that stay where they are.
    jammed: Vec<usize>,
}

impl Servos {
    pub(crate) fn new(piece: &Piece) -> Self {
        Self { angles_rad: vec![0.0; piece.airframe.servos.len()], jammed: Vec::new() }
    }

    /// Takes each angle, and any jam, from the same servo of `old`, which belongs to `old_piece`.
    pub(crate) fn carry_on_from(&mut self, piece: &Piece, old: &Self, old_piece: &Piece) {
        let (servos, old_servos) = (&piece.airframe.servos, &old_piece.airframe.servos);
        for (index, (servo, angle)) in servos.iter().zip(&mut self.angles_rad).enumerate() {
            // A surface's name follows its mix, and its index moves when a wheel is made to steer.
            let named = || old_servos.iter().position(|old| old.name == servo.name);
            let same = if servos.len() == old_servos.len() { Some(index) } else { named() };
            *angle = same.map_or(0.0, |same| old.angles_rad[same]);
            self.jammed.extend(same.filter(|same| old.jammed.contains(same)).map(|_| index));
        }
    }

    pub(crate) fn step(&mut self, piece: &Piece, channels: &Channels, dt: f64) {
        for (index, (servo, angle)) in piece.airframe.servos.iter().zip(&mut self.angles_rad).enumerate() {
            if piece.holds(servo.segment) && !self.jammed.contains(&index) {
                let position = channels.servos.get(index).map_or(0.0, |position| position.clamp(-1.0, 1.0));
                let reach = servo.speed_rad_s * dt;
                *angle += (position * servo.travel_rad - *angle).clamp(-reach, reach);
            }
        }
    }

    /// Returns whether it was free until now.
    pub(crate) fn jam(&mut self, servo: usize) -> bool {
        let was_free = servo < self.angles_rad.len() && !self.jammed.contains(&servo);
        self.jammed.extend(was_free.then_some(servo));
        was_free
    }

    pub(crate) fn free_all(&mut self) {
        self.jammed.clear();
    }

    pub(crate) fn angles_rad(&self) -> &[f64] {
        &self.angles_rad
    }
}
