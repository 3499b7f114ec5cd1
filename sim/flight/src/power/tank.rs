//! The fuel in a tank.

use tipstall_airframe::Tank;

#[derive(Clone, Debug)]
pub(super) struct Fuel {
    pub(super) tank: Tank,
    pub(super) share_left: f64,
    pub(super) flow_m3_s: f64,
}

impl Fuel {
    pub(super) fn new(tank: Tank, share_left: f64) -> Self {
        Self { tank, share_left, flow_m3_s: 0.0 }
    }

    pub(super) fn draw(&mut self, flow_m3_s: f64, dt: f64) {
        self.flow_m3_s += flow_m3_s;
        self.share_left = (self.share_left - flow_m3_s * dt / self.tank.capacity_m3).max(0.0);
    }

    /// How long the present flow could last.
    pub(super) fn endurance_s(&self) -> Option<f64> {
        (self.flow_m3_s > 0.0).then(|| self.share_left * self.tank.capacity_m3 / self.flow_m3_s)
    }
}
