//! A part built on its own, so that changing one part rebuilds only that one.

use std::fmt;
use std::sync::{Arc, OnceLock};

use glam::DVec3;

use crate::assembly::Site;
use crate::parts::{Shaft, Shape};
use crate::{Airframe, Appearance};

/// One copy of a part, with its origin at the datum. The code that assembles an aircraft builds it.
#[non_exhaustive]
pub struct Mock {
    /// Its own segments, strips and servos. It cannot be flown, and its servos may run either way.
    pub airframe: Arc<Airframe>,
    /// What is drawn of it.
    pub appearance: Appearance,
    /// The two corners of the box round that, if anything is drawn.
    pub bounds: Option<[DVec3; 2]>,
    shaft: Option<Shaft>,
}

/// A shape, and its mocks once they have been asked for.
pub(super) struct Form {
    pub(super) shape: Arc<Shape>,
    /// Of the keys that gave the shape.
    pub(super) fingerprint: u64,
    /// What a rotor is on, which sets its axis.
    machine: Option<Arc<Self>>,
    /// Right, then left.
    mocks: [OnceLock<Arc<Mock>>; 2],
}

impl Form {
    pub(super) fn new(shape: Arc<Shape>, fingerprint: u64, machine: Option<Arc<Self>>) -> Self {
        Self { shape, fingerprint, machine, mocks: Default::default() }
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        let machine = |form: &Self| form.machine.as_ref().map(|machine| machine.fingerprint);
        self.fingerprint == other.fingerprint && machine(self) == machine(other)
    }

    pub(super) fn mock(&self, side: f64) -> &Arc<Mock> {
        self.mocks[usize::from(side < 0.0)].get_or_init(|| {
            let mut site =
                Site::alone(side, self.machine.as_ref().and_then(|machine| machine.mock(side).shaft));
            let (mut airframe, mut appearance) =
                (Airframe::bare(String::new(), String::new()), Appearance::default());
            let shaft = self.shape.build(&site, &mut airframe);
            site.segments.end = airframe.segments.len();
            self.shape.draw(&site, &airframe, &mut appearance);
            let corners =
                || appearance.skins.iter().flat_map(|skin| &skin.vertices).map(|vertex| vertex.position);
            let bounds = corners().reduce(DVec3::min).zip(corners().reduce(DVec3::max)).map(Into::into);
            Arc::new(Mock { airframe: Arc::new(airframe), appearance, bounds, shaft })
        })
    }
}

impl fmt::Debug for Form {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Form").finish_non_exhaustive()
    }
}
