//! Joining a club, who is at it, and how others join this one.

use bevy_egui::egui::{Color32, Rect, Sense, TextEdit, Vec2, vec2};
use qrcode::{Color, QrCode};
use tipstall_protocol::{Club, Command, Destination, Invitation, printable};

use super::widgets::{Sheet, clicked};

/// What has been typed and chosen.
#[derive(Default)]
pub(super) struct Draft {
    address: String,
    pilot: String,
    code: String,
    trusts_anew: bool,
    has_searched: bool,
    shows_the_instructors_code: bool,
}

pub(super) fn show(sheet: &mut Sheet, club: &Club, draft: &mut Draft) {
    if let Some(invitation) = &club.invitation {
        invite(sheet, invitation, draft);
    }
    if club.is_shared() {
        list_the_pilots(sheet, club);
    }
    if club.is_locked {
        sheet.ui.add_space(8.0);
        sheet.note("This is a kiosk. The instructor changes the aircraft, the lesson and the weather from their page.");
    } else if club.is_visit {
        sheet.ui.add_space(8.0);
        sheet.commands([("Leave the club", Command::Leave)]);
    } else if club.invitation.is_none() && !club.is_shared() {
        choose_a_club(sheet, club, draft);
    }
}

fn list_the_pilots(sheet: &mut Sheet, club: &Club) {
    sheet.heading(&if club.name.is_empty() {
        "Pilots".to_owned()
    } else {
        format!("At {}", printable(&club.name))
    });
    for seat in &club.seats {
        let is_ours = club.seat == Some(seat.number);
        let remark = match () {
            () if !seat.is_connected => "link lost",
            () if is_ours => "yours",
            () => "click to watch",
        };
        let is_shown = club.watching.as_ref().map_or(is_ours, |pilot| *pilot == seat.pilot);
        if sheet.option(&seat.pilot, &format!("Seat {}, {}: {remark}", seat.number, seat.aircraft), is_shown)
        {
            sheet.send(Command::Watch { pilot_seat: seat.number });
        }
    }
}

fn choose_a_club(sheet: &mut Sheet, club: &Club, draft: &mut Draft) {
    sheet.heading("On this network");
    match club.neighbours.as_deref() {
        None => sheet.note("Looking..."),
        Some([]) => sheet.note("None has answered. A club's machine runs `tipstall --lan`."),
        Some(_) => {}
    }
    for neighbour in club.neighbours.iter().flatten() {
        let address = neighbour.address.to_string();
        if sheet.option(&neighbour.name, &address, draft.address == address) {
            draft.address = address;
        }
    }
    if sheet.buttons(["Look again"], None).is_some() || !std::mem::replace(&mut draft.has_searched, true) {
        sheet.send(Command::FindClubs);
    }

    sheet.heading("Join");
    type_in(sheet, "Address", "Choose one above, or type it", &mut draft.address);
    type_in(sheet, "Your name", "For the club's logbook", &mut draft.pilot);
    type_in(sheet, "Code", "Needed only the first time", &mut draft.code);
    draft.trusts_anew ^= sheet.toggle("Trust a changed certificate", draft.trusts_anew).is_some();
    let given = |text: &str| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
    if let Some((choice, address)) =
        sheet.buttons(["Fly there", "Only watch"], None).zip(given(&draft.address))
    {
        let mut destination = Destination::default();
        (destination.address, destination.watch) = (address, choice == 1);
        (destination.pilot, destination.code) = (given(&draft.pilot), given(&draft.code));
        destination.trust_anew = std::mem::take(&mut draft.trusts_anew);
        sheet.send(Command::Join(destination));
    }
}

fn type_in(sheet: &mut Sheet, label: &str, hint: &str, text: &mut String) {
    sheet.ui.label(label);
    let field =
        TextEdit::singleline(text).hint_text(hint).char_limit(60).desired_width(f32::INFINITY).margin(6);
    let response = sheet.ui.add(field);
    clicked(sheet.ui, label, &response);
}

fn invite(sheet: &mut Sheet, invitation: &Invitation, draft: &mut Draft) {
    let Some(address) = invitation.addresses.first() else {
        return sheet.note("This machine is on no network. Plug it in, or join the club's Wi-Fi.");
    };
    let instructors = invitation.instructor_code.as_ref().filter(|_| draft.shows_the_instructors_code);
    let (title, code) =
        instructors.map_or(("Pilot code", &invitation.pilot_code), |code| ("Instructor code", code));
    sheet.heading("To join");
    sheet.figures(&[(title, code.clone())]);
    sheet.note(&format!(
        "Choose this club in the menu, or run `tipstall join {address}`. A phone opens its page from this:"
    ));
    invitation.link(code).into_iter().for_each(|link| draw_qr(sheet, &link));
    if invitation.instructor_code.is_some() {
        draft.shows_the_instructors_code ^=
            sheet.toggle("Show the instructor code", instructors.is_some()).is_some();
    }
}

fn draw_qr(sheet: &mut Sheet, link: &str) {
    /// In modules, as the standard asks.
    const QUIET_ZONE: usize = 4;
    let Ok(code) = QrCode::new(link) else { return };
    // Whole pixels, or there would be seams.
    let module = (5.0 * sheet.ui.pixels_per_point()).round() / sheet.ui.pixels_per_point();
    let (area, _) = sheet
        .ui
        .allocate_exact_size(Vec2::splat(module * (code.width() + 2 * QUIET_ZONE) as f32), Sense::hover());
    sheet.ui.painter().rect_filled(area, 6, Color32::WHITE);
    for (index, _) in code.to_colors().into_iter().enumerate().filter(|(_, colour)| *colour == Color::Dark) {
        let [across, down] = [index % code.width(), index / code.width()].map(|it| (it + QUIET_ZONE) as f32);
        let square = Rect::from_min_size(area.min + module * vec2(across, down), Vec2::splat(module));
        sheet.ui.painter().rect_filled(square, 0, Color32::BLACK);
    }
}
