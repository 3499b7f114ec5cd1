//! Switching the buddy box on, and saying how control is shared.

use tipstall_protocol::{BuddySettings, Command, ControlsStatus, MainControl};

use super::widgets::Sheet;
use crate::theme::{CAUTION, TEXT, sentence};

/// `last` is how it was set when it was last on.
pub(super) fn show(sheet: &mut Sheet, controls: &ControlsStatus, last: &mut BuddySettings) {
    if let Some(on) = sheet.toggle("Two pilots", controls.buddy.is_some()) {
        sheet.send(Command::SetBuddy { buddy: on.then(|| last.clone()) });
    }
    sheet.note("The student flies only while the instructor holds a switch. Letting go takes over.");
    let Some(now) = &controls.buddy else { return };
    last.clone_from(now);
    for (role, device) in [("Instructor", &controls.device), ("Student", &controls.student)] {
        sheet.heading(role);
        let missing = || ("Plug in a radio or a gamepad".to_owned(), (15.0, CAUTION));
        sheet.write([device.clone().map_or_else(missing, |name| (name, (15.0, TEXT)))]);
    }
    // A name cannot tell two of a kind apart.
    if controls.student.is_some() && controls.student == controls.device {
        sheet.note("They are alike, so move a stick to see which is which, and trade them if need be.");
    } else if controls.student.is_some() && sheet.buttons(["Swap them"], None).is_some() {
        last.instructor.clone_from(&controls.student);
    }
    sheet.write(controls.notices.iter().map(|notice| (notice.clone(), (14.0, CAUTION))));

    sheet.heading("Taking over");
    last.stick_takes_over =
        sheet.toggle("By moving a stick", now.stick_takes_over).unwrap_or(now.stick_takes_over);
    sheet.note("Any but the throttle, even with the switch held.");
    last.blend = sheet.toggle("Blend", now.blend).unwrap_or(now.blend);
    sheet.note("The instructor's sticks are added to the student's.");
    sheet.heading("The instructor keeps");
    for control in MainControl::ALL {
        match sheet.toggle(&sentence(control.name()), now.kept.contains(&control)) {
            Some(true) => last.kept.push(control),
            Some(false) => last.kept.retain(|kept| *kept != control),
            None => {}
        }
    }
    if last != now {
        sheet.send(Command::SetBuddy { buddy: Some(last.clone()) });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::menu::widgets::visit;

    #[test]
    fn each_choice_changes_one_setting_and_a_swap_names_the_students_device() {
        let (mut controls, mut last) = (ControlsStatus::default(), BuddySettings::default());
        controls.buddy.insert(BuddySettings::default()).blend = true;
        (controls.device, controls.student) = (Some("Radio".to_owned()), Some("Pad".to_owned()));
        let with = |change: fn(&mut BuddySettings)| {
            let mut buddy = controls.buddy.clone();
            buddy.iter_mut().for_each(change);
            [Command::SetBuddy { buddy }]
        };
        let mut page = visit(|sheet| show(sheet, &controls, &mut last));
        assert_eq!(page.click("Swap them"), with(|it| it.instructor = Some("Pad".to_owned())));
        assert_eq!(page.click("Throttle"), with(|it| it.kept = vec![MainControl::Throttle]));
        assert_eq!(page.click("Blend"), with(|it| it.blend = false));
        assert_eq!(page.click("Two pilots"), [Command::SetBuddy { buddy: None }]);
    }
}
