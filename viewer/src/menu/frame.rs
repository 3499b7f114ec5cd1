//! The list of pages, and the page beside it.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, Align, Layout, RichText, ScrollArea, Ui, UiBuilder, vec2};
use tipstall_protocol::Command;

use super::widgets::{self, Sheet};
use super::{
    Drafts, Menu, Page, Rights, aids, buddy, club, controls, debrief, failures, hangar, launch, lessons,
    logbook, scenarios, sites, weather,
};
use crate::connection::{Session, Shown};
use crate::network::Network;
use crate::prediction::Prediction;
use crate::settings::Settings;
use crate::theme::{BACKDROP, CAUTION, FAINT, TEXT};
use crate::training::News;
use crate::tuning::TuningOpen;

const LIST_WIDTH: f32 = 150.0;
const PAGE_WIDTH: f32 = 340.0;
const PADDING: f32 = 14.0;
/// The height of all that is in the list, gaps included, in rows.
const LIST_ROWS: f32 = 22.0;

/// What the pages show and command.
#[derive(SystemParam)]
pub(super) struct Flight<'w> {
    session: Option<Res<'w, Session>>,
    prediction: Option<Res<'w, Prediction>>,
    shown: Res<'w, Shown>,
    news: Res<'w, News>,
    network: Res<'w, Network>,
}

enum Leave {
    Fly,
    Tune,
    ForFreeFlight,
    Quit,
}

/// The part of `window` that the menu covers.
pub(crate) fn dock(window: egui::Rect) -> egui::Rect {
    window.with_max_x(window.left() + LIST_WIDTH + PAGE_WIDTH)
}

pub(super) fn draw(
    mut contexts: EguiContexts,
    flight: Flight,
    mut menu: ResMut<Menu>,
    mut settings: ResMut<Settings>,
    mut tuning: ResMut<TuningOpen>,
    mut exit: MessageWriter<AppExit>,
) -> Result {
    let context = &*contexts.ctx_mut()?;
    let screen = context.content_rect();
    let whole = dock(screen);
    let (list, sheet) = whole.split_left_right_at_x(whole.left() + LIST_WIDTH);
    menu.cover = whole.width() / screen.width();
    let (mut changed, mut leave) = (settings.clone(), None);
    egui::Area::new("menu".into()).fixed_pos(whole.min).fade_in(false).show(context, |ui| {
        ui.set_min_size(whole.size());
        ui.painter().rect_filled(whole, 0, BACKDROP);
        ui.painter().rect_filled(list, 0, egui::Color32::from_black_alpha(110));
        let within = |area: egui::Rect| UiBuilder::new().max_rect(area.shrink(PADDING));
        leave = pages(&mut ui.new_child(within(list)), &mut menu, flight.session.as_deref());
        if page(&mut ui.new_child(within(sheet)), &mut menu, &flight, &mut changed) {
            leave = Some(Leave::Fly);
        }
    });
    if let (Page::Hangar, Some(session), Some(prediction)) =
        (menu.page(flight.session.as_deref()), &flight.session, &flight.prediction)
    {
        hangar::figures(
            context,
            screen.with_min_x(whole.right()),
            session,
            prediction,
            changed.display.units,
        );
    }
    settings.set_if_neq(changed);
    menu.is_open = leave.is_none();
    match leave {
        Some(Leave::Tune) => tuning.0 = true,
        Some(Leave::ForFreeFlight) => {
            flight.network.send_all([Command::SetScenario { name: None }, Command::Resume])
        }
        Some(Leave::Quit) => _ = exit.write(AppExit::Success),
        _ => {}
    }
    Ok(())
}

fn pages(ui: &mut Ui, menu: &mut Menu, session: Option<&Session>) -> Option<Leave> {
    let row = (ui.available_height() / LIST_ROWS).min(34.0);
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.label(RichText::new("TIPSTALL").size(0.65 * row).extra_letter_spacing(2.5).color(TEXT));
    ui.add_space(0.35 * row);
    let fly = widgets::main_button(
        ui,
        if session.is_none_or(Session::is_flown) { "Fly" } else { "Watch" },
        1.25 * row,
    );
    ui.add_space(0.35 * row);
    for entry in Page::offered(session, menu.rights)
        .chunk_by(|(a, _), (b, _)| a.group().is_some() && a.group() == b.group())
    {
        let ((first, title), is_chosen) =
            (entry[0], entry.iter().any(|(page, _)| *page == menu.page(session)));
        if widgets::tab(ui, first.group().unwrap_or(title), is_chosen, row) && !is_chosen {
            menu.page = first;
        }
    }
    let other_way = match session.filter(|session| !session.is_free_flight()) {
        _ if menu.rights != Rights::All => None,
        None => session.is_none_or(Session::can_be_tuned).then_some(("Tuning", Leave::Tune)),
        Some(session) if !session.can_be_left() => None,
        Some(session) if session.replay.is_some() => Some(("Leave replay", Leave::ForFreeFlight)),
        Some(session) => session.briefing().map(|_| ("Leave lesson", Leave::ForFreeFlight)),
    };
    let ways = (menu.rights != Rights::Kiosk).then_some(("Quit", Leave::Quit)).into_iter().chain(other_way);
    let taken = ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
        ways.filter_map(|(label, way)| widgets::tab(ui, label, false, row).then_some(way)).last()
    });
    taken.inner.or(fly.then_some(Leave::Fly))
}

/// Returns whether something has been started, which closes the menu.
fn page(ui: &mut Ui, menu: &mut Menu, flight: &Flight, settings: &mut Settings) -> bool {
    let page = menu.page(flight.session.as_deref());
    let mut fellows = Page::offered(flight.session.as_deref(), menu.rights);
    fellows.retain(|(other, _)| page.group().is_some() && other.group() == page.group());
    for (_, title, line) in Page::ALL.into_iter().filter(|(it, ..)| *it == page) {
        if fellows.len() > 1 {
            menu.page = widgets::headings(ui, &fellows, page);
        } else {
            ui.heading(title);
        }
        ui.label(RichText::new(line).color(FAINT));
    }
    // Above what scrolls, where it cannot be missed.
    let refusal = flight.shown.refusal.iter().map(|(why, _)| format!("Not done: {why}"));
    let warning = flight.shown.warning.iter().map(|why| format!("Warning: {why}"));
    refusal.chain(warning).for_each(|words| _ = ui.label(RichText::new(words).color(CAUTION)));
    ui.add_space(8.0);
    let scrolled = ScrollArea::vertical().id_salt(page as u8).auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(6.0, 4.0);
        let mut sheet = Sheet::new(ui, settings.display.units, flight.session.as_deref());
        fill(&mut sheet, page, flight, settings, &mut menu.drafts);
        flight.network.send_all(sheet.sent);
        sheet.has_started
    });
    scrolled.inner
}

fn fill(sheet: &mut Sheet, page: Page, flight: &Flight, settings: &mut Settings, drafts: &mut Drafts) {
    let shown = &*flight.shown;
    let Shown { catalogue, progress, .. } = shown;
    match (page, flight.session.as_deref(), shown.ours()) {
        (Page::Hangar, Some(session), _) => hangar::show(sheet, catalogue, progress, session),
        (Page::Field, Some(session), _) => sites::show(sheet, catalogue, session),
        (Page::Scenarios, Some(session), _) => scenarios::show(sheet, catalogue, session),
        (Page::Weather, Some(session), _) => weather::show(sheet, &session.field),
        (Page::Launch, _, Some(ours)) => launch::show(sheet, &ours.start),
        (Page::Lessons, Some(session), _) => {
            lessons::show(sheet, catalogue, progress, session.briefing(), &mut drafts.lesson);
            settings.training.describe(sheet);
        }
        (Page::Failures, _, Some(ours)) => {
            failures::show(sheet, &ours.faults, &flight.news, &mut drafts.fault)
        }
        (Page::Buddy, _, Some(_)) => buddy::show(sheet, &shown.controls, &mut drafts.buddy),
        (Page::Logbook, Some(session), _) => {
            logbook::show(sheet, progress, session.ghost.as_ref(), &mut drafts.flight)
        }
        (Page::Debrief, Some(session), _) => {
            let window = sheet.ui.ctx().content_rect();
            debrief::show(sheet, shown, &session.field, window.with_min_x(dock(window).right()));
        }
        (Page::Aids, _, Some(ours)) => {
            aids::show(sheet, ours);
            shown.frame.iter().for_each(|frame| aids::show_speed(sheet, frame.snapshot.training.speed));
        }
        (Page::Controls, _, Some(ours)) => controls::show(sheet, &shown.controls, ours),
        (Page::Club, ..) => club::show(sheet, &shown.club, &mut drafts.club),
        (Page::Camera, ..) => settings.camera.describe(sheet),
        (Page::Overlays, ..) => {
            settings.training.describe(sheet);
            settings.overlays.describe(sheet);
        }
        (Page::Sound, ..) => settings.sound.describe(sheet),
        (Page::Display, ..) => {
            settings.graphics.describe(sheet);
            settings.display.describe(sheet);
        }
        _ => {}
    }
}
