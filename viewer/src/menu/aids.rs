//! What makes flying easier than it is.

use tipstall_protocol::{AidsState, AircraftState, Command, Coupling, Speed, Strength};

use super::widgets::{Dial, Sheet};
use crate::training::replay;

pub(super) fn show(sheet: &mut Sheet, ours: &AircraftState) {
    let (damage, times) = (ours.damage, |factor: f64| format!("{factor:.1} times"));
    sheet
        .toggle("Autotrim", ours.autotrim)
        .into_iter()
        .for_each(|on| sheet.send(Command::SetAutotrim { on }));
    sheet.note("With the sticks centred, the model holds the attitude that you left it in.");
    show_trims(sheet, &ours.aids);
    let levelling = sheet.toggle("Self-levelling", ours.aids.levelling);
    levelling.into_iter().for_each(|on| sheet.send(Command::SetLevelling { on }));
    sheet.note("Let go, and it flies level. Full stick banks it to about 45°.");
    let forgiving = sheet.toggle("Forgiving crashes", damage.forgiving);
    forgiving.into_iter().for_each(|on| sheet.send(Command::SetForgiving { on }));
    sheet.note("It bounces off whatever it hits, with no spin and no damage.");

    sheet.heading("The airframe");
    let is_unbreakable = damage.strength == Strength::UNBREAKABLE;
    let mut strength = (sheet.toggle("Unbreakable", is_unbreakable))
        .map(|is_on| if is_on { Strength::UNBREAKABLE } else { Strength::default() });
    if !is_unbreakable {
        let dial = Dial { label: "Strength", range: 0.5..=5.0, step: 0.1 };
        let moved = sheet.dial(&dial, damage.strength.factor(), times);
        strength = strength.or(moved.and_then(|factor| Some(factor).try_into().ok()));
    }
    strength.into_iter().for_each(|strength| sheet.send(Command::SetStrength { strength }));
    let flex = Dial { label: "Flex, as drawn", range: 0.0..=5.0, step: 0.5 };
    if let Some(Ok(scale)) = sheet.dial(&flex, damage.wobble.air.factor(), times).map(TryInto::try_into) {
        sheet.send(Command::SetWobble(Coupling::all(scale)));
    }
    sheet.note("At 1, both are true to life.");
}

pub(super) fn show_speed(sheet: &mut Sheet, now: Speed) {
    sheet.heading("Slow motion (Y)");
    let mut factor = now.factor();
    sheet
        .choose(&[(0.1, "10%"), (0.25, "25%"), (0.5, "50%"), (0.75, "75%"), (1.0, "Real time")], &mut factor);
    sheet.sent.extend(replay::set_speed(factor).filter(|_| factor != now.factor()));
    sheet.note("Hold Backspace in flight to go back up to a minute, even through a crash.");
}

fn show_trims(sheet: &mut Sheet, aids: &AidsState) {
    for (clicks, lead, button, command) in [
        (aids.learned_clicks, "It is holding in", "Keep this trim", Command::KeepTrim),
        (aids.kept_clicks, "You have kept", "Clear the kept trim", Command::ClearTrim),
    ] {
        if let Some(clicks) = in_words(clicks) {
            sheet.note(&format!("{lead} these clicks: {clicks}."));
            sheet.buttons([button], None).into_iter().for_each(|_| sheet.send(command.clone()));
        }
    }
}

/// None if there are no clicks.
fn in_words(clicks: [i8; 3]) -> Option<String> {
    const WAYS: [[&str; 2]; 3] = [
        ["left aileron", "right aileron"],
        ["down elevator", "up elevator"],
        ["left rudder", "right rudder"],
    ];
    let each = clicks.into_iter().zip(WAYS).filter(|(count, _)| *count != 0);
    let each =
        each.map(|(count, ways)| format!("{} of {}", count.unsigned_abs(), ways[usize::from(count > 0)]));
    each.reduce(|all, next| format!("{all}, {next}"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn clicks_are_told_by_their_direction() {
        assert_eq!(super::in_words([-3, 12, 0]).unwrap(), "3 of left aileron, 12 of up elevator");
        assert_eq!(super::in_words([0; 3]), None);
    }
}
