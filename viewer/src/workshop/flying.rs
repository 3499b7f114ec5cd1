//! Going between the bench and the field, and following the design's file in both.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use tipstall_protocol::Command;
use tipstall_store::{Kind, Library};
use tipstall_workshop::{Bench, Catalogue, Reload, Report, Unsaved};

use super::{Door, Workshop};
use crate::attention::{Attention, Hotkeys};
use crate::connection::{Session, Shown};
use crate::menu::{Menu, Page};
use crate::network::Network;

const LOOK_AT_THE_FILE: Duration = Duration::from_millis(250);
/// A pilot who is farther than this from the field's own spot has walked there.
const WALKED_M: f64 = 0.05;
const SET_ASIDE: &str = " Your unsaved work is under Files.";

/// What the workshop knows of the daemon's aircraft.
#[derive(Default)]
pub(super) struct Outing {
    /// Its file, when the workshop last opened or flew it.
    text: Option<String>,
    /// The design on the bench as it was then, if that is what was flown.
    design: Option<String>,
}

impl Outing {
    /// For when another is put on the bench.
    pub(super) fn forget_the_design(&mut self) {
        self.design = None;
    }
}

/// It is apart from what follows, since [`Hotkeys`] reads the menu. In the tuning panel, Tab goes to the next box.
pub(super) fn asks_for_the_workshop(hotkeys: Hotkeys, attention: Attention) -> bool {
    hotkeys.just_pressed(KeyCode::Tab) && !attention.is_tuning()
}

pub(super) fn open(In(is_asked): In<bool>, mut menu: ResMut<Menu>, session: Option<Res<Session>>) {
    if is_asked {
        menu.go_to(Page::Workshop, session.as_deref());
    }
}

/// It takes up the aircraft that is being flown, if that has changed since the last visit.
pub(super) fn enter(
    mut commands: Commands,
    door: Door,
    workshop: Option<ResMut<Workshop>>,
    mut was_open: Local<bool>,
) -> Result {
    let session = door.session.as_deref().filter(|_| door.is_open());
    let has_come_in = !std::mem::replace(&mut *was_open, session.is_some());
    let Some(session) = session.filter(|_| has_come_in) else { return Ok(()) };
    match workshop {
        Some(mut workshop) => greet(&mut workshop, session),
        None => {
            let mut workshop = Workshop::new(Library::from_environment())?;
            greet(&mut workshop, session);
            if let Some(unsaved) =
                Unsaved::all(&workshop.library).first().filter(|_| workshop.notice.is_none())
            {
                workshop.tell(format!("Your unsaved work on {} is under Files.", unsaved.title));
            }
            commands.insert_resource(workshop);
        }
    }
    Ok(())
}

fn greet(workshop: &mut Workshop, session: &Session) {
    workshop.catalogue = Catalogue::read(&workshop.library);
    workshop.shelf.look_again(&workshop.library);
    let Some(flown) =
        session.airframes.first().filter(|flown| workshop.outing.text.as_ref() != Some(&flown.text))
    else {
        return;
    };
    let (is_tuned, design) = (session.tuning.is_unsaved, workshop.bench.settled());
    let is_of_the_bench = is_tuned
        && workshop.outing.design.as_deref() == Some(design.text())
        && flown.name == design.layout().name;
    if !is_of_the_bench {
        workshop.take_up(bench_for(&workshop.library, session, &flown.text));
    }
    let adopt = |bench: &mut Bench| {
        let was_set_aside = !is_of_the_bench && bench.set_aside()?;
        bench.adopt(&flown.text).map(|()| was_set_aside)
    };
    if let Some(was_set_aside) = is_tuned.then(|| workshop.work(adopt)).flatten() {
        workshop.tell(format!(
            "It has the changes that you made in the tuning panel.{}",
            if was_set_aside { SET_ASIDE } else { "" }
        ));
    }
    workshop.shelf.look_again(&workshop.library);
    let is_as_flown = is_tuned || !workshop.bench.is_unsaved();
    workshop.outing = Outing {
        text: Some(flown.text.clone()),
        design: is_as_flown.then(|| workshop.bench.settled().text().to_owned()),
    };
}

/// The daemon says where it would save the aircraft, which finds one that it was given by its path.
fn bench_for(library: &Library, session: &Session, text: &str) -> Result<Bench, tipstall_workshop::Refusal> {
    let name = &session.aircraft_name;
    let path = session.tuning.path.as_ref().filter(|path| std::path::Path::new(path).is_file());
    let is_listed = library.names(Kind::Aircraft).contains(&name.to_lowercase());
    let is_that_one = |path: &&String| {
        library.path_to_save(Kind::Aircraft, name).is_ok_and(|own| own.as_os_str() == path.as_str())
    };
    match path.filter(|path| !(is_listed && is_that_one(path))) {
        Some(path) => Bench::open(library, path),
        None if is_listed => Bench::open(library, name),
        None => Bench::of_text(library, text),
    }
}

/// Has the daemon fly what is on the bench. The error is why it cannot.
pub(super) fn take_off(
    workshop: &mut Workshop,
    session: Option<&Session>,
    shown: &Shown,
    network: &Network,
) -> Result<(), String> {
    workshop.put_down();
    let design = workshop.bench.settled();
    let text = design
        .assemble()
        .map_err(|problems| {
            Report::of(design).advice.first().map_or_else(|| problems.first(), |advice| advice.words.clone())
        })?
        .text;
    let (session, ours) =
        session.zip(shown.ours()).ok_or("there is no daemon to fly it: wait for it to come back")?;
    workshop.outing = Outing { text: Some(text.clone()), design: Some(design.text().to_owned()) };
    network.send(Command::FlyDesign { text });
    let [north_m, east_m, _] = ours.pilot_ned_m.to_array();
    if ours.pilot_ned_m.distance(session.field.pilot_ned_m) > WALKED_M {
        network.send(Command::Stand {
            north_m,
            east_m,
            heading_deg: libm::atan2(-east_m, -north_m).to_degrees(),
        });
    }
    network.send_all((!shown.club.is_shared()).then_some(Command::Resume));
    Ok(())
}

/// While the design is being flown, a change to its file starts the flight again.
pub(super) fn follow_the_file(
    mut workshop: ResMut<Workshop>,
    (menu, session, mut shown): (Res<Menu>, Option<Res<Session>>, ResMut<Shown>),
    network: Res<Network>,
    mut looked: Local<Option<Instant>>,
) {
    if looked.is_some_and(|looked| looked.elapsed() < LOOK_AT_THE_FILE) {
        return;
    }
    *looked = Some(Instant::now());
    let flown = session.as_deref().filter(|it| it.is_free_flight()).and_then(|it| it.airframes.first());
    let is_flying_it = !menu.is_open()
        && workshop.outing.design.is_some()
        && flown.map(|it| &it.text) == workshop.outing.text.as_ref();
    let trouble = match workshop.bench.reload() {
        Some(Reload::Faulty(faults)) => Some(faults),
        Some(reload) => {
            let unsaved = if reload == Reload::TakenOverUnsaved { SET_ASIDE } else { "" };
            workshop.tell(format!(
                "The file has changed, and has been read again. Undo takes that back.{unsaved}"
            ));
            let Workshop { shelf, library, .. } = &mut *workshop;
            shelf.look_again(library);
            is_flying_it
                .then(|| take_off(&mut workshop, session.as_deref(), &shown, &network).err())
                .flatten()
        }
        None => None,
    };
    if let Some(trouble) = trouble {
        shown.refusal = is_flying_it.then(|| (trouble.clone(), Instant::now())).or(shown.refusal.take());
        workshop.notice = Some((trouble, true));
    }
}
