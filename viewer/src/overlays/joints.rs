//! How near each joint is to breaking.

use bevy_egui::egui::{Color32, Pos2, vec2};
use tipstall_protocol::Share;

use super::Moment;
use super::canvas::Canvas;
use super::ink::{self, Symbol};
use super::legend::Legend;
use super::pose::Pose;
use crate::theme::{CAUTION, DANGER, GOOD};

const KEYS: &[(Symbol, Color32, &str)] = &[
    (Symbol::Dot, GOOD, "light"),
    (Symbol::Up, CAUTION, "over half"),
    (Symbol::Diamond, DANGER, "over 80%"),
];
/// Another joint takes the name of worst when it leads by this much, so that two wings do not trade it each frame.
const CLEAR_LEAD: f32 = 1.08;

/// Joints are known by the segments that they hold.
#[derive(Clone, Copy, Default)]
pub(super) struct JointWatch {
    worst: usize,
    /// The most that has been seen in this flight.
    peak: (Share, usize),
}

impl JointWatch {
    pub(super) fn watch(&mut self, joints: &[Share]) {
        let Some(most) = joints.iter().copied().zip(0..).max() else { return };
        if joints.get(self.worst).is_none_or(|worst| most.0.ratio() > CLEAR_LEAD * worst.ratio()) {
            self.worst = most.1;
        }
        self.peak = self.peak.max(most);
    }
}

fn look_of(share: Share) -> (Symbol, Color32) {
    let (symbol, colour, _) = KEYS[[0.5, 0.8].into_iter().filter(|level| share.ratio() > *level).count()];
    (symbol, colour)
}

fn place_of(canvas: &Canvas, pose: &Pose, moment: &Moment, segment: usize) -> Option<Pos2> {
    let joint = moment.subject.airframe.segments.get(segment)?.joint.as_ref()?;
    canvas.point(pose.of(segment)?.transform_point3(joint.at))
}

/// Such as "34% right wing root". None if it carries nothing.
fn describe(moment: &Moment, (share, segment): (Share, usize)) -> Option<String> {
    let airframe = moment.subject.airframe;
    (share > Share::default() && segment < airframe.segments.len())
        .then(|| format!("{:.0}% {}", 100.0 * share.ratio(), airframe.joint_name(segment)))
}

fn worst(moment: &Moment) -> Option<(Share, usize)> {
    let segment = moment.log.joints.worst;
    Some((*moment.subject.insight()?.joints.get(segment)?, segment))
}

/// Each mark's area grows with its joint's load.
pub(super) fn draw(canvas: &Canvas, pose: &Pose, moment: &Moment, radius: f32) {
    let Some(insight) = moment.subject.insight() else { return };
    for (segment, share) in insight.joints.iter().enumerate() {
        if let Some(at) = place_of(canvas, pose, moment, segment) {
            let (symbol, colour) = look_of(*share);
            symbol.draw(canvas.painter, at, radius * (0.7 + 1.6 * share.ratio().min(1.0).sqrt()), colour);
        }
    }
}

pub(super) fn name_the_worst(canvas: &Canvas, pose: &Pose, moment: &Moment) {
    if let Some(worst) = worst(moment)
        && let (Some(at), Some(words)) = (place_of(canvas, pose, moment, worst.1), describe(moment, worst))
    {
        ink::callout(canvas.painter, at, vec2(46.0, -78.0), words, look_of(worst.0).1);
    }
}

pub(super) fn legend(moment: &Moment) -> Legend {
    let Some(worst) = worst(moment) else {
        return Legend::new("JOINTS", "Not sent for this aircraft".to_owned(), KEYS);
    };
    let words = |joint| describe(moment, joint).unwrap_or_else(|| "No load".to_owned());
    let legend = Legend::new("JOINTS", words(worst), KEYS).coloured(look_of(worst.0).1);
    legend.noting(format!("Peak: {}", words(moment.log.joints.peak)))
}

#[cfg(test)]
mod tests {
    use glam::DVec3;

    use super::*;
    use crate::overlays::bench::Bench;

    #[test]
    fn the_worst_joint_is_named_on_the_model_and_its_peak_is_kept() {
        let mut bench = Bench::flying("trainer", "flat");
        bench.settings.overlays.joints = true;
        bench.look_from(DVec3::new(-2.0, 0.0, -1.0));
        let joints = bench.airframe.segments.len() - 1;
        assert_eq!(bench.scene().discs(GOOD).len(), joints);

        let root = bench.segment("left wing");
        for (share, dots) in [(0.85, joints - 1), (0.4, joints)] {
            bench.frame.insight.joints[root] = Share::new(share);
            bench.coast(0.0);
            assert_eq!(bench.scene().texts(), [format!("{:.0}% left wing root", 100.0 * share)]);
            assert_eq!(bench.scene().discs(GOOD).len(), dots);
            assert!(bench.legends().says("Peak: 85% left wing root"));
        }
    }

    #[test]
    fn two_joints_that_are_loaded_alike_do_not_trade_the_name() {
        let mut watch = JointWatch::default();
        for (shares, worst) in [([0.0, 0.31, 0.3], 1), ([0.0, 0.3, 0.31], 1), ([0.0, 0.3, 0.4], 2)] {
            watch.watch(&shares.map(Share::new));
            assert_eq!(watch.worst, worst);
        }
    }
}
