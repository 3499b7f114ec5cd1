//! The menu. It keeps to the left, and every choice takes effect at once in the picture beside it.

mod aids;
mod buddy;
mod club;
mod controls;
mod debrief;
mod failures;
mod frame;
mod hangar;
mod launch;
mod lessons;
mod logbook;
mod page;
mod scenarios;
mod sites;
mod turntable;
mod weather;
mod widgets;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::input::EguiWantsInput;
use tipstall_protocol::{BuddySettings, Command};

pub(crate) use self::frame::dock;
pub(crate) use self::page::Page;
use self::page::Rights;
pub(crate) use self::widgets::{clicked, figure, main_button, tab, trace_place};
use crate::Stage;
use crate::attention::Hotkeys;
use crate::connection::{Session, Shown};
use crate::hud::HelpOpen;
use crate::network::Network;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Menu>()
        .add_plugins(turntable::plugin)
        .add_systems(
            Update,
            (open_and_close, asks_for_the_debrief.pipe(open_the_debrief), hold_the_flight)
                .chain()
                .after(Stage::Receive)
                .before(Stage::Clear),
        )
        .add_systems(EguiPrimaryContextPass, frame::draw.run_if(is_showing));
}

#[derive(Resource, Default)]
pub(crate) struct Menu {
    is_open: bool,
    page: Page,
    rights: Rights,
    /// The share of the window's width that it covers.
    cover: f32,
    drafts: Drafts,
}

/// What has been chosen on a page, and is not the daemon's to keep.
#[derive(Default)]
struct Drafts {
    lesson: Option<String>,
    flight: Option<String>,
    fault: failures::Draft,
    buddy: BuddySettings,
    club: club::Draft,
}

impl Menu {
    pub(crate) fn at(page: Page) -> Self {
        Self { is_open: true, page, ..default() }
    }

    pub(crate) fn is_open(&self) -> bool {
        self.is_open
    }

    pub(crate) fn is_at(&self, page: Page, session: Option<&Session>) -> bool {
        self.is_open && self.page(session) == page
    }

    /// Opens it at `page`, if that is offered.
    pub(crate) fn go_to(&mut self, page: Page, session: Option<&Session>) {
        if self.offers(page, session) {
            (self.is_open, self.page) = (true, page);
        }
    }

    /// It will next open in the hangar.
    pub(crate) fn close(&mut self) {
        (self.is_open, self.page) = (false, Page::Hangar);
    }

    fn offers(&self, page: Page, session: Option<&Session>) -> bool {
        page.applies_to(session) && self.rights.allow(page)
    }

    /// The page that is showing. A scenario has its own aircraft, field and weather.
    pub(crate) fn page(&self, session: Option<&Session>) -> Page {
        let is_lesson = session.is_some_and(|session| session.briefing().is_some());
        let others = [if is_lesson { Page::Lessons } else { Page::Scenarios }, Page::Logbook, Page::Camera];
        [self.page].into_iter().chain(others).find(|page| self.offers(*page, session)).unwrap_or(Page::Club)
    }
}

/// The wizard takes its place, and so does the workshop.
fn is_showing(menu: Res<Menu>, shown: Res<Shown>, session: Option<Res<Session>>) -> bool {
    menu.is_open && shown.controls.setup.is_none() && !menu.is_at(Page::Workshop, session.as_deref())
}

fn open_and_close(
    keys: Res<ButtonInput<KeyCode>>,
    (shown, session): (Res<Shown>, Option<Res<Session>>),
    egui: Res<EguiWantsInput>,
    mut help: ResMut<HelpOpen>,
    mut menu: ResMut<Menu>,
) {
    let rights = Rights::of(&shown.club);
    // A kiosk starts in flight, even on its first day.
    if std::mem::replace(&mut menu.rights, rights) != rights
        && rights == Rights::Kiosk
        && menu.page == Page::Hangar
    {
        menu.is_open = false;
    }
    let m_is_ours = !shown.controls.bound_keys.iter().any(|key| key == "m");
    let is_pressed = keys.just_pressed(KeyCode::Escape)
        || (m_is_ours && keys.just_pressed(KeyCode::KeyM) && !egui.wants_keyboard_input());
    let is_for_another =
        (egui.wants_keyboard_input() && !menu.is_open) || menu.is_at(Page::Workshop, session.as_deref());
    if is_pressed && !is_for_another && shown.controls.setup.is_none() && !std::mem::take(&mut help.0) {
        menu.is_open ^= true;
        // The course may have moved on since.
        menu.drafts.lesson = None;
    }
}

/// It is apart from what follows, since [`Hotkeys`] reads the menu.
fn asks_for_the_debrief(hotkeys: Hotkeys, session: Option<Res<Session>>) -> bool {
    hotkeys.just_pressed(KeyCode::KeyU) && Page::Debrief.applies_to(session.as_deref())
}

fn open_the_debrief(In(is_asked): In<bool>, mut menu: ResMut<Menu>) {
    if is_asked {
        (menu.is_open, menu.page) = (true, Page::Debrief);
    }
}

/// What the menu has done to the flight.
#[derive(Clone, Copy, Default, PartialEq)]
enum Hold {
    #[default]
    None,
    Paused,
    /// It was paused already, or others are flying in it.
    LeftAlone,
}

/// Nobody can fly and choose at once. A flight that was paused already stays so, and a shared one goes on.
fn hold_the_flight(
    menu: Res<Menu>,
    session: Option<Res<Session>>,
    shown: Res<Shown>,
    network: Res<Network>,
    mut hold: Local<Hold>,
) {
    if shown.trouble.is_some() {
        *hold = Hold::None;
    }
    // The wizard has a pause of its own, which says nothing of the pilot's.
    let Some(frame) = shown.frame.as_ref().filter(|_| shown.controls.setup.is_none()) else { return };
    match (menu.is_open, *hold) {
        (true, Hold::None) => {
            // A rewind's pause is not the pilot's either.
            let was_paused = frame.snapshot.paused && frame.snapshot.training.rewind.is_none();
            let is_shared = shown.club.is_shared();
            *hold = if was_paused || is_shared { Hold::LeftAlone } else { Hold::Paused };
            network.send_all((!is_shared).then_some(Command::Pause));
            network.send_all(session.is_some_and(|it| it.can_be_left()).then_some(Command::ListFiles));
        }
        (_, Hold::Paused) if shown.club.is_visit => *hold = Hold::LeftAlone,
        (true, Hold::Paused) if shown.club.is_shared() => {
            network.send(Command::Resume);
            *hold = Hold::LeftAlone;
        }
        (false, Hold::Paused) => {
            network.send(Command::Resume);
            *hold = Hold::None;
        }
        (false, _) => *hold = Hold::None,
        (true, _) => {}
    }
}
