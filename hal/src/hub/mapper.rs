//! One profile's devices, through its bindings, to sticks and actions.

use std::sync::Arc;

use tipstall_protocol::{Axis, Sticks, TRIM_CLICK};

use crate::input::DeviceKind;
use crate::profile::{Action, Binding, Control, Lever, MOST_TRIM, Panel, Profile, Target, Trigger};

/// A control must move this far to count as the pilot reaching for the device.
pub(crate) const DELIBERATE_MOVE: f64 = 0.5;

/// What a trigger's contact has just done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gesture {
    Press,
    /// A held one has moved to this position.
    Switch(bool),
    /// A held one is seen for the first time, in this position.
    Stands(bool),
}

#[derive(Debug)]
pub(crate) struct Mapper {
    profile: Arc<Profile>,
    /// The sticks before rates and trims, and the levers.
    positions: Sticks,
    trims: [f64; 3],
    /// Where each of the main controls' inputs was when last found to have moved.
    resting: Vec<(Control, Option<f64>)>,
    /// What each of the profile's levers last saw.
    lever_inputs: Vec<Option<f64>>,
    /// Whether each of its triggers was closed.
    contacts: Vec<Option<bool>>,
}

impl Mapper {
    pub(crate) fn new(profile: Arc<Profile>) -> Self {
        let main = Target::MAIN.into_iter().filter_map(|target| profile.source(target));
        Self {
            positions: Sticks::idle(),
            trims: profile.sticks.map(|stick| stick.map_or(0.0, |stick| stick.trim)),
            resting: main.flat_map(|source| source.controls()).map(|control| (control, None)).collect(),
            lever_inputs: vec![None; profile.levers.len()],
            contacts: vec![None; profile.triggers.len()],
            profile,
        }
    }

    /// Flies on by an edited profile, with the throttle and the functions where they were.
    pub(crate) fn change_to(&mut self, profile: &Arc<Profile>) {
        if !Arc::ptr_eq(&self.profile, profile) {
            // A lever that was followed is read afresh, and must not leave its position to a key.
            let was_followed = |target| matches!(self.profile.lever(target), Some(Lever::Follow(_)));
            let kept =
                Target::all().filter(|target| profile.source(*target).is_some() && !was_followed(*target));
            let positions =
                kept.fold(Sticks::idle(), |sticks, target| target.set(sticks, target.get(self.positions)));
            let seen =
                |trigger| self.contacts[self.profile.triggers.iter().position(|old| old == trigger)?];
            let contacts = profile.triggers.iter().map(seen).collect();
            *self = Self { positions, contacts, ..Self::new(profile.clone()) };
        }
    }

    pub(crate) fn sticks(&self, low_rates: bool) -> Sticks {
        let rated = |axis: Axis| {
            self.profile.sticks[axis as usize]
                .map_or(0.0, |stick| stick.rated(self.positions.on(axis), low_rates))
        };
        Axis::ALL.into_iter().fold(self.positions, |sticks, axis| {
            let mix = self.profile.sticks[axis as usize].map_or(0.0, |stick| stick.aileron_mix);
            sticks.with(axis, rated(axis) + mix * rated(Axis::Roll) + self.trims[axis as usize])
        })
    }

    /// A control that it cannot fly without, while its position is unknown. A USB device may say
    /// nothing of an axis until it moves: a stick is then centred, but a guess of "closed" for the
    /// throttle would arm the motor. A receiver always says, unless something is wrong.
    pub(crate) fn awaited(&self, panel: &Panel<'_>) -> Option<(Target, Control)> {
        Target::MAIN.into_iter().filter(|target| target.is_vital()).find_map(|target| {
            let control = self.profile.source(target)?.axis()?;
            let is_a_receivers = panel.0[control.role].is_some_and(|(it, _)| it.kind == DeviceKind::Receiver);
            let must_be_known =
                is_a_receivers || matches!(self.profile.lever(target), Some(Lever::Follow(_)));
            (must_be_known && panel.get(control).is_none()).then_some((target, control))
        })
    }

    /// Closes a throttle that stays where it is left, as the pilot would a real one, and likewise
    /// lowers the wheels and puts the other functions at rest.
    pub(crate) fn rest_levers(&mut self) {
        self.positions =
            self.profile.levers.iter().fold(self.positions, |it, (target, _)| target.set(it, 0.0));
    }

    /// Moves a throttle that stays where it is left. One that follows a stick is not moved.
    pub(crate) fn carry_throttle_to(&mut self, position: f64) {
        if matches!(self.profile.lever(Target::Throttle), Some(Lever::Ratchet { .. } | Lever::Wheel { .. })) {
            self.positions = self.positions.throttle(position);
        }
    }

    /// Has each held trigger say again how it stands.
    pub(crate) fn reread_switches(&mut self) {
        let held = self.profile.triggers.iter().zip(&mut self.contacts).filter(|(trigger, _)| trigger.hold);
        held.for_each(|(_, closed)| *closed = None);
    }

    /// Returns the new trim, unless that stick is unbound.
    pub(crate) fn click_trim(&mut self, axis: Axis, clicks: f64) -> Option<f64> {
        self.profile.sticks[axis as usize]?;
        let trim = &mut self.trims[axis as usize];
        *trim = (*trim + clicks * TRIM_CLICK).clamp(-MOST_TRIM, MOST_TRIM);
        Some(*trim)
    }

    /// Follows `panel`, which has held for the last `dt` seconds.
    pub(crate) fn advance(&mut self, panel: &Panel<'_>, dt: f64) {
        for (axis, stick) in Axis::ALL.into_iter().zip(&self.profile.sticks) {
            let Some(stick) = stick else { continue };
            let (now, wanted) = (self.positions.on(axis), stick.binding.about_centre(panel));
            let reach = stick.travel_s.map_or(f64::INFINITY, |travel_s| dt / travel_s);
            self.positions = self.positions.with(axis, wanted.clamp(now - reach, now + reach));
        }
        for ((target, lever), last) in self.profile.levers.iter().zip(&mut self.lever_inputs) {
            let is_let_go = target.is_sprung() && matches!(lever, Lever::Hold(_) | Lever::Follow(_));
            let now = if is_let_go { 0.0 } else { target.get(self.positions) };
            self.positions = target.set(self.positions, lever.advance(now, last, panel, dt));
        }
        let channel = |socket: &Binding| socket.position(panel).map(|_| socket.about_centre(panel));
        let channels =
            |sockets: &Vec<Binding>| std::array::from_fn(|index| sockets.get(index).and_then(channel));
        self.positions.direct = self.profile.sockets.as_ref().map(channels);
    }

    /// Whether any of the four main controls has moved a long way since this last said so.
    pub(crate) fn was_moved(&mut self, panel: &Panel<'_>) -> bool {
        let mut moved = false;
        for (control, resting) in &mut self.resting {
            let Some(position) = panel.get(*control) else { continue };
            if (position - *resting.get_or_insert(position)).abs() > DELIBERATE_MOVE {
                (*resting, moved) = (Some(position), true);
            }
        }
        moved
    }

    /// What the triggers have done since this was last asked. A button that is down when it is
    /// first seen has not been pressed.
    pub(crate) fn gestures(&mut self, panel: &Panel<'_>) -> Vec<(Action, Gesture)> {
        let gesture = |(trigger, was): (&Trigger, &mut Option<bool>)| {
            let is = panel.is_closed(trigger.contact);
            let gesture = match (std::mem::replace(was, is), is?) {
                (None, is) if trigger.hold => Gesture::Stands(is),
                (Some(was), is) if trigger.hold && was != is => Gesture::Switch(is),
                (Some(false), true) => Gesture::Press,
                _ => return None,
            };
            Some((trigger.action, gesture))
        };
        self.profile.triggers.iter().zip(&mut self.contacts).filter_map(gesture).collect()
    }
}
