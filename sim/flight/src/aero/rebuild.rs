//! Making the model of what is left after a break, without holding up a tick.
//!
//! A large lattice takes most of a millisecond, so it is made in stages, one to each millisecond of
//! flight. That is less time than the flow takes to answer, so the loads are simply held meanwhile.

use super::shape::{Draft, Shape};
use super::{Aero, Sections};
use crate::piece::Piece;

/// With no more, it is all done at once. So are the lightest pieces, whose loads change too fast to be held.
const FEW_STRIPS: usize = 24;
const STAGE_S: f64 = 0.001;
/// These come between one to draft it and one to finish it.
const INVERTING_STAGES: f64 = 3.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct Rebuild {
    /// With the strips of the old model that it has.
    draft: Option<Box<(Draft, Vec<usize>)>>,
    spent_s: f64,
}

impl Rebuild {
    /// Works for a tick of `dt` on the model of `piece`, which is a part of that of `old`. Once it is done it is
    /// returned, carrying on from the flow round `old`.
    pub(crate) fn advance(&mut self, old: &Aero, piece: &Piece, dt: f64) -> Option<Aero> {
        let (draft, kept) = &mut **self.draft.get_or_insert_with(|| {
            let is_kept = |index: &usize| piece.holds(old.shape.strips[*index].segment);
            let kept: Vec<usize> = (0..old.shape.strips.len()).filter(is_kept).collect();
            Box::new((old.shape.draft_of(piece, &kept), kept))
        });
        self.spent_s += dt;
        // The margin keeps rounding from finishing it a tick early.
        let inverted = (self.spent_s / STAGE_S - 1.0) / INVERTING_STAGES;
        if kept.len() > FEW_STRIPS && inverted < 1.0 + 1e-6 {
            draft.lattice.inversion.advance_to(inverted);
            return None;
        }
        let (draft, kept) = *self.draft.take()?;
        let shape = Shape::finish(draft, old.shape.images.reduced_to(&kept), piece, Sections::Flying);
        let mut aero = Aero::at_rest(piece, shape);
        aero.take_flow(old, |index| Some(kept[index]));
        Some(aero)
    }
}

#[cfg(test)]
mod tests {
    use tipstall_airframe::Airframe;
    use tipstall_store::{Kind, Library};

    use super::*;

    #[test]
    fn the_wreck_takes_about_five_milliseconds_at_any_rate_and_its_lost_aileron_none() {
        let trainer = Airframe::read(&Library::stock().find(Kind::Aircraft, "trainer").unwrap()).unwrap();
        let aileron = trainer.segments.iter().position(|segment| segment.name == "left aileron").unwrap();
        let whole = Piece::whole(trainer.into());
        let (old, (kept, loose)) = (Aero::new(&whole, Sections::Flying), whole.split(aileron));
        let rebuilt = |piece: &Piece, dt: f64| {
            let mut rebuild = Rebuild::default();
            (1..).find_map(|ticks| Some((ticks, format!("{:?}", rebuild.advance(&old, piece, dt)?)))).unwrap()
        };
        let (ticks, at_once) = rebuilt(&kept, 1.0);
        assert_eq!([ticks, rebuilt(&loose, 0.001).0], [1, 1]);
        for (dt, ticks) in [(0.004, 2), (0.001, 5), (0.0005, 9)] {
            assert!(rebuilt(&kept, dt) == (ticks, at_once.clone()), "{dt}");
        }
    }
}
