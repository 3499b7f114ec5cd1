//! How a model meets the ground.

use tipstall_protocol::WeakSpot;

use super::{Habit, Moment, Occasions};

/// As from a drop of 12 cm. A flared landing is under 1 m/s.
const HARD_SINK_M_S: f64 = 1.5;
const STRONG_TAILWIND_M_S: f64 = 2.0;
/// A model that arrives more banked or pitched than this was not being landed.
const MOST_TILT_RAD: f64 = 30_f64.to_radians();

/// One figure, as it stood just before each touchdown.
#[derive(Default)]
struct Arrivals {
    latest: Option<f64>,
    all: u32,
    bad: Occasions,
    worst: f64,
}

impl Arrivals {
    fn watch(&mut self, now: &Moment<'_>, figure: f64, limit: f64) {
        let attitude = now.ours.attitude;
        if !now.is_touchdown {
            let is_level = attitude.roll_rad.abs().max(attitude.pitch_rad.abs()) < MOST_TILT_RAD;
            self.latest = is_level.then_some(figure);
        } else if let Some(figure) = self.latest.take() {
            self.all += 1;
            if figure > limit {
                self.bad.add(now.time_s);
                self.worst = self.worst.max(figure);
            }
        }
    }

    /// Which were bad, as the subject of a sentence, if at least half were.
    fn mostly_bad(&self) -> Option<String> {
        match (self.bad.count, self.all) {
            (1, 1) => Some("The touchdown".to_owned()),
            (bad, all) => (bad > 0 && 2 * bad >= all).then(|| format!("{bad} of {all} touchdowns")),
        }
    }

    fn at_worst(&self) -> String {
        format!("{}{:.1} m/s", if self.bad.count > 1 { "up to " } else { "" }, self.worst)
    }
}

#[derive(Default)]
pub(super) struct HardLandings(Arrivals);

impl Habit for HardLandings {
    fn watch(&mut self, now: &Moment<'_>) {
        self.0.watch(now, now.ours.velocity_ned_m_s.z, HARD_SINK_M_S);
    }

    fn interrupt(&mut self) {
        self.0.latest = None;
    }

    fn weak_spot(&self) -> Option<WeakSpot> {
        let detail = format!(
            "{} came at {} of sink, where under 1 m/s is gentle. Begin to raise the nose at about knee \
             height, and keep easing back so that the model settles by itself.",
            self.0.mostly_bad()?,
            self.0.at_worst()
        );
        Some(self.0.bad.named("Hard landings", detail))
    }
}

#[derive(Default)]
pub(super) struct DownwindLandings(Arrivals);

impl Habit for DownwindLandings {
    fn watch(&mut self, now: &Moment<'_>) {
        let ahead = glam::DVec2::from_angle(now.ours.attitude.yaw_rad);
        self.0.watch(now, now.ours.wind_ned_m_s.truncate().dot(ahead), STRONG_TAILWIND_M_S);
    }

    fn interrupt(&mut self) {
        self.0.latest = None;
    }

    fn weak_spot(&self) -> Option<WeakSpot> {
        let detail = format!(
            "{} had a tailwind of {}. The model then looks fast when it is close to the stall, and runs on \
             a long way. Look at the windsock before you join the circuit, and land into wind.",
            self.0.mostly_bad()?,
            self.0.at_worst()
        );
        Some(self.0.bad.named("Landing downwind", detail))
    }
}
