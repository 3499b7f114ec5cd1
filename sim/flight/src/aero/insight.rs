//! What each strip is doing, to be drawn.

use tipstall_protocol::{Share, StripLoad};

use super::Aero;
use super::lanes::{WIDTH, lane};
use super::polar::STALL_LOADING;

impl Aero {
    /// Each strip's segment, and its load as of the last step.
    pub(crate) fn strip_loads(&self) -> impl Iterator<Item = (usize, StripLoad)> {
        self.shape.strips.iter().enumerate().map(|(index, strip)| {
            let (state, mut load) = (&self.states[index / WIDTH], StripLoad::default());
            let own = |lanes| lane(lanes, index % WIDTH);
            load.lift_n = own(state.lift_n) as f32;
            load.toward_stall = Share::new(own(state.loading) / f64::from(STALL_LOADING));
            load.separated = Share::new(1.0 - own(state.met.coefficients.attached));
            (strip.segment, load)
        })
    }
}
