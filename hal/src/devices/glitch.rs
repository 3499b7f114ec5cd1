//! Keeps damaged frames off the sticks.
//!
//! CRSF's checksum is eight bits, so one badly damaged frame in 256 passes it. On a clean line a
//! small step is taken at once. A large step, or any step while the line is noisy, is taken as
//! the median of three frames, which no single frame can move.

use tipstall_firmware_bridge::crsf::ChannelsUs;

/// An eighth of the way from centre to full: more than a thumb moves in 4 ms.
const LARGE_STEP_US: f64 = 64.0;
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
        let trusted = self.passed.filter(|_| self.frames_until_trusted == 0);
        self.frames_until_trusted = self.frames_until_trusted.saturating_sub(1);
        self.passed = Some(std::array::from_fn(|channel| {
            let (new, a, b) = (frame[channel], last[channel], before[channel]);
            let is_small = trusted.is_some_and(|passed| (new - passed[channel]).abs() <= LARGE_STEP_US);
            if is_small { new } else { new.clamp(a.min(b), a.max(b)) }
        }));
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
    fn on_a_noisy_line_even_a_slightly_wrong_frame_moves_nothing() {
        let mut filter = GlitchFilter::default();
        filter.saw_junk();
        assert_eq!(pass_all(&mut filter, &[1500.0, 1500.0, 1500.0, 1501.0, 1500.0]), [1500.0; 3]);
    }
}
