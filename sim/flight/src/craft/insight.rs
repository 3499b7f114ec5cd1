//! The loads on each strip and joint, to be drawn.

use tipstall_protocol::{Insight, Share};

use super::Craft;

impl Craft {
    /// The segment whose joint the last step's loads would strain most if they were held, and the share
    /// of its strength that they would take.
    pub(crate) fn most_strained(&mut self) -> Option<(usize, f64)> {
        self.structure.steady_usage(&self.piece, &self.loads).max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Writes the loads on its strips and joints as of the last step, reusing the memory of `insight`.
    pub fn inspect(&self, insight: &mut Insight) {
        let airframe = self.airframe();
        // The air's model keeps the airframe's order, but just after a break it still has what was lost.
        let mut modelled = self.aero.strip_loads().peekable();
        insight.strips.clear();
        insight.strips.extend(airframe.strips.iter().map(|strip| {
            let own = modelled.next_if(|(segment, _)| *segment == strip.segment);
            own.filter(|_| self.piece.holds(strip.segment)).unwrap_or_default().1
        }));

        insight.joints.clear();
        insight.joints.resize(airframe.segments.len(), Share::default());
        for (segment, used) in self.structure.strength_in_use() {
            insight.joints[segment] = Share::new(used);
        }
    }
}
