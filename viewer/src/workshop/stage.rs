//! Keeping an entity for each copy of each part on the bench.

use std::collections::HashMap;

use bevy::prelude::*;
use tipstall_workshop::Page;

use super::{Door, Workshop};
use crate::aircraft::{Look, Mockup};
use crate::axes;
use crate::studio::Studio;

pub(super) fn is_covering(kind: &str) -> bool {
    matches!(kind, "fuselage" | "wing" | "mesh")
}

pub(super) fn arrange(
    mut commands: Commands,
    door: Door,
    mut workshop: ResMut<Workshop>,
    mut studio: ResMut<Studio>,
    mut stands: Local<HashMap<(String, usize), Entity>>,
) {
    let mut unused = std::mem::take(&mut *stands);
    if door.is_open() {
        workshop.ask_the_analyst();
        studio.0 = Some(workshop.orbit.shot(workshop.bench.settled().layout()));
        let sticks = door.shown.ours().map(|ours| ours.sticks).unwrap_or_default();
        let (layout, chosen) =
            (workshop.bench.shown().layout(), workshop.chosen.as_ref().map(|(name, _)| name));
        let is_clear = workshop.is_clear();
        // A tint would falsify paint.
        let is_marked = workshop.page != Page::Paint && workshop.hand.is_none();
        for member in &layout.members {
            let is_chosen = is_marked && chosen == Some(&member.name);
            let look = Look { is_clear: is_clear && is_covering(member.kind), is_chosen, ..default() };
            for (copy, placement) in
                member.placements.iter().enumerate().filter(|(_, it)| member.mock(it).bounds.is_some())
            {
                let servos_rad =
                    workshop.report.as_ref().map(|it| it.servo_angles_rad(&member.name, copy, &sticks));
                let mockup = Mockup {
                    mock: member.mock(placement).clone(),
                    look,
                    servos_rad: servos_rad.unwrap_or_default(),
                };
                let key = (member.name.clone(), copy);
                let stand = unused.remove(&key).unwrap_or_else(|| commands.spawn_empty().id());
                commands
                    .entity(stand)
                    .insert((mockup, Transform::from_translation(axes::vector(placement.origin))));
                stands.insert(key, stand);
            }
        }
    }
    unused.into_values().for_each(|stand| commands.entity(stand).despawn());
}

impl Workshop {
    /// The covering is seen through when that is asked for, and while a load is being placed or is chosen.
    pub(super) fn is_clear(&self) -> bool {
        let mut loads = self
            .bench
            .shown()
            .layout()
            .members
            .iter()
            .filter(|it| matches!(it.kind, "battery" | "tank" | "ballast" | "servo"));
        let is_in_question = |name: &String| match (&self.hand, &self.chosen) {
            (Some(_), _) if self.bench.settled().layout().find(name).is_none() => true,
            (hand, chosen) => {
                chosen.as_ref().is_some_and(|it| it.0 == *name)
                    && hand.as_ref().is_none_or(|it| it.0 == *name)
            }
        };
        self.tools.sees_through || loads.any(|load| is_in_question(&load.name))
    }
}
