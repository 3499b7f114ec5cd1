//! A scenario for one player, made into one for several.

use crate::cue::Action;
use crate::{Entrant, Scenario};

impl Scenario {
    /// Has each of `pilots` fly a copy of the player's aircraft. In a fight they are dealt in turn to the
    /// teams that are armed. The objective is one player's, so it goes, and the scoreboard decides.
    pub fn share_among(&mut self, pilots: &[String]) {
        let (true, [first, _, ..]) = (self.players() == 1, pilots) else { return };
        let player = self.entrants[0].clone();
        let armed = self.entrants.iter().filter(|it| it.rounds > 0).filter_map(|it| it.team.clone());
        let mut teams: Vec<_> = player.team.clone().into_iter().chain(armed).collect();
        teams.sort();
        teams.dedup();
        teams.truncate(if player.team.is_some() { usize::MAX } else { 0 });

        let others = self.entrants.split_off(1);
        // The others know each other by label, so one that a pilot has taken is changed.
        let relabelled = |label: &String| match pilots.contains(label) {
            _ if *label == player.label => first.clone(),
            true => format!("{label} (computer)"),
            false => label.clone(),
        };
        let players = pilots.iter().enumerate().map(|(order, pilot)| Entrant {
            label: pilot.clone(),
            team: teams.get(order % teams.len().max(1)).cloned(),
            ..player.clone()
        });
        let others = others.into_iter().map(|other| Entrant {
            label: relabelled(&other.label),
            after: other.after.iter().map(relabelled).collect(),
            ..other
        });
        self.entrants = players.chain(others).collect();

        let cued = self.cues.iter_mut().filter_map(|cue| match &mut cue.action {
            Action::Lose { aircraft, .. } | Action::Reset { aircraft } => Some(aircraft),
            Action::Blast { .. } => None,
        });
        let watched = self.shots.iter_mut().flat_map(|shot| &mut shot.watch);
        cued.chain(watched).filter(|index| **index > 0).for_each(|index| *index += pilots.len() - 1);
        self.objective = None;
    }

    /// How many of its first aircraft are for people to fly.
    pub fn players(&self) -> usize {
        self.entrants.iter().take_while(|entrant| entrant.is_player).count()
    }
}
