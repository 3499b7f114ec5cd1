//! Keeps damaged frames off the sticks.
//!
//! CRSF's checksum is eight bits, so one badly damaged frame in 256 passes it. On a clean line, a
//! frame in which every channel has moved only a little is taken at once: damage that could pass
//! the checksum would hardly ever look like that. Any other is taken as the median of three
//! frames, which no single frame can move.

use tipstall_firmware_bridge::crsf::ChannelsUs;

/// A thumb that goes from centre to full in 64 ms moves this far in 4 ms.
const LARGE_STEP_US: f64 = 32.0;
/// How many good frames it takes to trust the line again.
const FRAMES_TO_TRUST: u32 = 100;

#[derive(Default)]
pub(super) struct GlitchFilter {
    /// The two frames before this one, newest first.
    history: [Option<ChannelsUs>; 2],
    passed: Option<ChannelsUs>,
    frames_until_trusted: u32,
}

impl GlitchFilter {
    pub(super) fn saw_junk(&mut self) {
        self.frames_until_trusted = FRAMES_TO_TRUST;
    }

    /// The channels to fly by, once three frames have come.
    pub(super) fn pass(&mut self, frame: ChannelsUs) -> Option<ChannelsUs> {
        let [last, before] = self.history;
        self.history = [Some(frame), last];
        let (last, before) = (last?, before?);
        let is_near = |passed: ChannelsUs| {
            passed.iter().zip(frame).all(|(old, new)| (new - old).abs() <= LARGE_STEP_US)
        };
        let is_trusted = self.frames_until_trusted == 0 && self.passed.is_some_and(is_near);
        self.frames_until_trusted = self.frames_until_trusted.saturating_sub(1);
        let median = |at: usize| frame[at].clamp(last[at].min(before[at]), last[at].max(before[at]));
        self.passed = Some(if is_trusted { frame } else { std::array::from_fn(median) });
        self.passed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pass_all(filter: &mut GlitchFilter, frames: &[f64]) -> Vec<f64> {
        frames.iter().filter_map(|us| filter.pass([*us; 16])).map(|channels| channels[0]).collect()
    }

    #[test]
    fn a_small_step_is_immediate_and_a_large_one_a_frame_late() {
        let frames = [1500.0, 1500.0, 1500.0, 1530.0, 2000.0, 2000.0];
        assert_eq!(pass_all(&mut GlitchFilter::default(), &frames), [1500.0, 1530.0, 1530.0, 2000.0]);
    }

    #[test]
    fn one_wild_frame_moves_nothing() {
        let frames = [2000.0, 1500.0, 1500.0, 1500.0, 1000.0, 1500.0];
        assert_eq!(pass_all(&mut GlitchFilter::default(), &frames), [1500.0; 4]);
    }

    #[test]
    fn a_frame_that_is_wild_in_one_channel_is_not_believed_in_the_others() {
        let mut filter = GlitchFilter::default();
        pass_all(&mut filter, &[1500.0; 3]);
        let mut damaged = [1510.0; 16];
        damaged[9] = 1900.0;
        assert_eq!(filter.pass(damaged), Some([1500.0; 16]));
    }

    #[test]
    fn on_a_noisy_line_even_a_slightly_wrong_frame_moves_nothing() {
        let mut filter = GlitchFilter::default();
        filter.saw_junk();
        assert_eq!(pass_all(&mut filter, &[1500.0, 1500.0, 1500.0, 1501.0, 1500.0]), [1500.0; 3]);
    }
}
