//! What is written over the picture. It keeps to the edges, so that it never hides the model.

mod advice;
mod buddy;
mod captions;
mod gauges;
mod help;
mod lesson;
mod messages;
mod report;
mod rewind;
pub(crate) mod setup;
mod sticks;
#[cfg(test)]
mod tests;
mod timing;
mod transport;

use bevy::asset::AssetEventSystems;
use bevy::prelude::*;
use bevy_egui::egui::{Align2, Rect, RichText};
use bevy_egui::{EguiContexts, EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass};
use tipstall_protocol::Command;

use self::gauges::Flag;
pub(crate) use self::lesson::verdict_lines;
use crate::attention::Attention;
use crate::connection::{Session, Shown};
use crate::delay::Delay;
use crate::menu::{Menu, Page};
use crate::mouse::MouseStick;
use crate::network::Network;
use crate::overlays::{Edges, Moment, Overlays, contest, instruments, legend, radar, timer};
use crate::theme::{CAUTION, FAINT, MARGIN, panel};
use crate::training::News;
use crate::training::replay::Playing;

/// In a lower window than this, advice at the top would hide a model that is high in the picture.
const LOW_WINDOW_POINTS: f32 = 700.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin::default())
        // Or a letter is missing from the first frame that uses it.
        .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems))
        .init_resource::<HelpOpen>()
        .add_systems(
            EguiPrimaryContextPass,
            (draw_wizard, draw.run_if(is_flying_view), draw_beside_the_menu),
        );
}

#[derive(Resource, Default)]
pub(crate) struct HelpOpen(pub(crate) bool);

/// What there is to say, besides the overlays.
#[derive(Default)]
struct Notices<'a> {
    /// The radio's, which says where each stick is.
    mode: Option<u32>,
    flags: Vec<Flag>,
    /// The aircraft whose crash reports are wanted, if they have any.
    reported: Vec<usize>,
    /// Whether the sticks are someone else's, and so are shown whatever the setting.
    are_sticks_taught: bool,
    news: Option<&'a News>,
    warning: Option<&'a str>,
    /// The pilot who is being watched, in a shared flight.
    watching: Option<&'a str>,
    delay: Option<Delay>,
}

impl<'a> Notices<'a> {
    fn of(session: Option<&Session>, shown: &'a Shown, news: &'a News) -> Self {
        let mut notices = Self {
            mode: shown.controls.mode,
            news: Some(news),
            warning: shown.warning.as_deref(),
            watching: shown.club.watching.as_deref().filter(|pilot| !pilot.is_empty()),
            delay: shown.delay,
            ..default()
        };
        let Some((session, frame)) = session.zip(shown.frame.as_ref()) else { return notices };
        if let Some(programme) = &session.programme {
            (notices.flags, notices.reported) = captions::flags_and_watched(programme, frame);
        } else if let Some(ours) = shown.ours() {
            (notices.flags, notices.reported) = (gauges::flags(ours, &shown.controls, session), vec![0]);
            if frame.snapshot.paused && !session.is_flown() && session.replay.is_none() {
                notices.flags.push(("PAUSED".to_owned(), CAUTION));
            }
        }
        notices.flags.extend(gauges::speed_flag(&frame.snapshot.training));
        notices.are_sticks_taught = session.replay.is_some() || session.is_demonstration();
        notices
    }
}

fn is_flying_view(attention: Attention) -> bool {
    !attention.is_elsewhere()
}

fn draw_wizard(mut contexts: EguiContexts, shown: Res<Shown>, network: Res<Network>) -> Result {
    if let Some(page) = &shown.controls.setup {
        let clicked = setup::show(contexts.ctx_mut()?, page);
        clicked.into_iter().for_each(|choice| network.send(Command::AnswerSetup { choice }));
    }
    Ok(())
}

fn draw_beside_the_menu(
    mut contexts: EguiContexts,
    menu: Res<Menu>,
    shown: Res<Shown>,
    network: Res<Network>,
    overlays: Overlays,
    attention: Attention,
) -> Result {
    if !menu.is_open() || shown.controls.setup.is_some() {
        return Ok(());
    }
    let context = &*contexts.ctx_mut()?;
    if shown.trouble.is_some()
        && let Some(advice) = advice::for_moment(&shown, network.address)
    {
        panel(context, context.content_rect(), Align2::RIGHT_TOP, |ui| advice.show(ui));
    } else if menu.page(overlays.session.as_deref()) == Page::Overlays {
        let edges = &mut Edges::new(context, attention.room(context.content_rect()));
        arrange(
            edges,
            overlays.moment(&shown).as_ref(),
            &Notices { mode: shown.controls.mode, delay: shown.delay, ..default() },
        );
    }
    Ok(())
}

fn draw(
    mut contexts: EguiContexts,
    shown: Res<Shown>,
    network: Res<Network>,
    (help, mouse, news): (Res<HelpOpen>, Res<MouseStick>, Res<News>),
    overlays: Overlays,
    attention: Attention,
) -> Result {
    let context = &*contexts.ctx_mut()?;
    let room = attention.room(context.content_rect());
    let (edges, moment) = (&mut Edges::new(context, room), overlays.moment(&shown));
    let session = overlays.session.as_deref();
    let (is_flown, replay) =
        (session.is_none_or(Session::is_flown), session.and_then(|it| it.replay.as_ref()));
    let is_panel = overlays.settings.display.instruments_only;
    let has_messages = overlays.settings.display.messages;

    let mut notices = Notices::of(session, &shown, &news);
    if !has_messages {
        (notices.flags, notices.news) = (Vec::new(), None);
    } else if let Some((programme, frame)) =
        session.and_then(|it| it.programme.as_ref()).zip(shown.frame.as_ref())
    {
        if !is_panel {
            edges.panel(Align2::LEFT_TOP, |ui| captions::title(ui, programme, frame));
        }
    } else if let Some(replay) = replay.filter(|_| !is_panel) {
        edges.panel(Align2::LEFT_TOP, |ui| {
            _ = ui.label(RichText::new(format!("REPLAY   {}", replay.name)).size(14.0))
        });
    } else if let Some(ours) = shown.ours().filter(|_| is_flown) {
        let place = if is_panel { Align2::LEFT_BOTTOM } else { Align2::LEFT_TOP };
        edges.panel(place, |ui| gauges::link(ui, ours, &shown.controls));
    }
    if let Some((replay, frame)) =
        replay.zip(shown.frame.as_ref()).filter(|_| has_messages && !is_panel && !help.0)
    {
        network.send_all(transport::show(edges, Playing::new(replay, &frame.snapshot)));
    }
    if is_flown && shown.ours().is_some() && shown.controls.mouse && !attention.is_pointing() {
        gauges::mouse_stick(context, &mouse);
    }

    if help.0 {
        notices.reported.clear();
        panel(context, context.content_rect(), Align2::CENTER_CENTER, |ui| match is_flown {
            true => help::show(ui, &shown.controls),
            false => help::show_for_watching(ui, replay.is_some()),
        });
    // Advice would cover a panel's gauges, and the window with the scene has it.
    } else if (shown.frame.is_none() || shown.refusal.is_some() || (is_flown && has_messages && !is_panel))
        && let Some(advice) = advice::for_moment(&shown, network.address)
    {
        let might_hide_it =
            room.height() < LOW_WINDOW_POINTS && shown.ours().is_some_and(|it| !it.on_ground && !it.in_hand);
        edges.panel(if might_hide_it { Align2::LEFT_CENTER } else { Align2::CENTER_TOP }, |ui| {
            advice.show(ui)
        });
    }

    if is_panel {
        instruments::fill_the_window(edges, moment.as_ref());
        gauges::show_flags(edges, &notices.flags);
    } else {
        arrange(edges, moment.as_ref(), &notices);
    }
    Ok(())
}

/// What stays put asks for room before what comes and goes, so that it is never pushed about.
fn arrange(edges: &mut Edges, moment: Option<&Moment>, notices: &Notices) {
    let is_bare = moment.is_some_and(|moment| !moment.settings.display.messages);
    let hint = RichText::new("Esc  menu      H  help").size(14.0).color(FAINT);
    let tab = if is_bare {
        Rect::from_pos(edges.room().right_top())
    } else {
        edges.panel(Align2::RIGHT_TOP, |ui| _ = ui.label(hint))
    };
    if moment.is_none_or(|moment| moment.settings.camera.inset) {
        edges.keep_room_for_the_inset(tab);
    }
    let Some(moment) = moment else { return gauges::show_flags(edges, &notices.flags) };
    let on = &moment.settings.overlays;
    moment.mark_the_scene(edges.painter.ctx());
    let (training, ours) = (&moment.subject.frame.snapshot.training, &moment.subject.state.sticks);
    if !is_bare {
        training.buddy.iter().for_each(|state| buddy::banner(edges, state));
    }
    // It takes the place of the small sticks and of a lesson's task, as it must not be left out.
    if let Some(rewinding) = &training.rewind {
        rewind::show(
            edges,
            rewinding,
            ours,
            notices.mode,
            notices.news.is_some_and(News::is_countdown_paused),
        );
    } else if !is_bare {
        lesson::show(edges, moment);
    }
    contest::scoreboard::show(edges, moment);
    let has_sticks = (on.sticks || notices.are_sticks_taught) && training.rewind.is_none();
    if let Some(state) = training.buddy.as_ref().filter(|_| !is_bare) {
        buddy::both_radios(edges, state, notices.mode);
    }
    if has_sticks {
        sticks::show(edges, ours, notices.mode);
    }
    if on.instruments {
        instruments::show(edges, moment, if has_sticks { sticks::WIDTH + MARGIN } else { 0.0 });
    } else if on.readings {
        gauges::readings(edges, moment);
    }
    if on.timer {
        timer::show(edges, moment);
    }
    if on.radar {
        radar::show(edges, moment);
    }
    notices.delay.iter().filter(|_| on.timing).for_each(|delay| timing::show(edges, delay));
    gauges::show_flags(edges, &notices.flags);
    notices.warning.into_iter().for_each(|why| messages::warning(edges, why));
    notices.watching.into_iter().for_each(|pilot| messages::watching(edges, pilot));
    if let Some(news) = notices.news {
        messages::hints(edges, moment, news);
        messages::others(edges, news);
    }
    report::show(edges, moment, &notices.reported);
    legend::show(edges, moment);
}
