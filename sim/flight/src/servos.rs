//! Servos: each runs toward its channel's position, no faster than its speed.

use tipstall_protocol::Channels;

use crate::piece::Piece;

#[derive(Clone, Debug)]
pub(crate) struct Servos {
    angles_rad: Vec<f64>,
}

impl Servos {
    pub(crate) fn new(piece: &Piece) -> Self {
        Self { angles_rad: vec![0.0; piece.airframe.servos.len()] }
    }

    pub(crate) fn step(&mut self, piece: &Piece, channels: &Channels, dt: f64) {
        for (index, (servo, angle)) in piece.airframe.servos.iter().zip(&mut self.angles_rad).enumerate() {
            if piece.holds(servo.segment) {
                let position = channels.servos.get(index).map_or(0.0, |position| position.clamp(-1.0, 1.0));
                let reach = servo.speed_rad_s * dt;
                *angle += (position * servo.travel_rad - *angle).clamp(-reach, reach);
            }
        }
    }

    pub(crate) fn angles_rad(&self) -> &[f64] {
        &self.angles_rad
    }
}
