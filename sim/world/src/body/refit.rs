//! A body that carries on from another.

use tipstall_flight::Craft;

use super::Body;
use crate::probes::Probes;
use crate::refit::Refit;

impl Body {
    /// It is whole. Whatever is not named here carries on untouched.
    pub(crate) fn refit(&mut self, refit: &Refit) {
        refit.apply(&mut self.craft, &mut self.motion, &mut self.line);
        (self.hulls, self.probes) = (refit.new.hulls.reduced_to(&self.craft), Probes::new(&self.craft));
        // These name a segment, and the new model may have fewer.
        let last = self.craft.segments().len() - 1;
        let touches = self.touching.iter_mut().chain(self.last_touch.iter_mut().map(|(touch, _)| touch));
        touches.for_each(|(segment, _)| *segment = last.min(*segment));
        self.is_stale = true;
    }

    /// Changes its craft in a way that keeps every part, but may move the centre of mass.
    pub(crate) fn change(&mut self, change: impl FnOnce(&mut Craft)) {
        let centre = self.craft.mass().centre;
        change(&mut self.craft);
        if self.craft.mass().centre != centre {
            (self.hulls, self.probes) = (self.hulls.reduced_to(&self.craft), Probes::new(&self.craft));
            self.is_stale = true;
        }
    }
}
