//! The workshop: a page of the menu that fills the window. All that it does to an aircraft is in `tipstall-workshop`.

mod figures;
mod flying;
mod inspector;
mod keys;
mod knobs;
mod marks;
mod orbit;
mod rows;
mod scene;
mod shelf;
mod stage;
mod state;
mod toolbar;
mod widgets;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, Rect, Ui, UiBuilder};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use self::state::Exit;
pub(crate) use self::state::Workshop;
use crate::Stage;
use crate::camera::MainCamera;
use crate::connection::{Session, Shown};
use crate::menu::{Menu, Page};
use crate::network::Network;
use crate::overlays::Lens;
use crate::settings::Settings;
use crate::theme::BACKDROP;

const TOOLBAR_HEIGHT: f32 = 44.0;
const SHELF_WIDTH: f32 = 214.0;
const INSPECTOR_WIDTH: f32 = 326.0;
const FIGURES_HEIGHT: f32 = 140.0;
const PADDING: f32 = 10.0;

pub(crate) fn plugin(app: &mut App) {
    let door = flying::asks_for_the_workshop.pipe(flying::open);
    let systems =
        (door, flying::enter, (flying::follow_the_file, stage::arrange).run_if(resource_exists::<Workshop>));
    app.add_systems(Update, systems.chain().in_set(Stage::Build)).add_systems(
        EguiPrimaryContextPass,
        draw.run_if(resource_exists::<Workshop>.and_then(|door: Door| door.is_open())),
    );
}

/// Whether the workshop is what the window shows.
#[derive(SystemParam)]
struct Door<'w> {
    menu: Res<'w, Menu>,
    session: Option<Res<'w, Session>>,
    shown: Res<'w, Shown>,
}

impl Door<'_> {
    fn is_open(&self) -> bool {
        self.menu.is_at(Page::Workshop, self.session.as_deref()) && self.shown.controls.setup.is_none()
    }
}

fn draw(
    mut contexts: EguiContexts,
    mut workshop: ResMut<Workshop>,
    mut menu: ResMut<Menu>,
    (session, shown, settings): (Option<Res<Session>>, Res<Shown>, Res<Settings>),
    network: Res<Network>,
    camera: Single<(&Transform, &Projection), With<MainCamera>>,
) -> Result {
    let (context, workshop) = (&*contexts.ctx_mut()?, &mut *workshop);
    let window = context.content_rect();
    let (toolbar, below) = window.split_top_bottom_at_y(window.top() + TOOLBAR_HEIGHT);
    let (shelf, beside) = below.split_left_right_at_x(below.left() + SHELF_WIDTH);
    let (middle, inspector) = beside.split_left_right_at_x(beside.right() - INSPECTOR_WIDTH);
    let (scene, figures) = middle.split_top_bottom_at_y(middle.bottom() - FIGURES_HEIGHT);

    keys::obey(context, workshop);
    egui::Area::new("workshop".into()).fixed_pos(window.min).fade_in(false).show(context, |ui| {
        ui.set_min_size(window.size());
        widgets::style(ui);
        scene::show(&mut within(ui, scene, 0.0), workshop, &Lens::new(camera.0, camera.1));
        toolbar::show_tools(&mut within(ui, scene, PADDING), workshop);
        toolbar::show(&mut panel(ui, toolbar), workshop);
        shelf::show(&mut panel(ui, shelf), workshop);
        inspector::show(&mut panel(ui, inspector), workshop, shown.controls.device.as_deref());
        figures::show(&mut panel(ui, figures), workshop, settings.display.units);
    });
    // A slider's or a handle's drag is one step, however many frames it took.
    if workshop.hand.is_none() && !context.input(|input| input.pointer.any_down()) {
        workshop.bench.keep();
    }
    match workshop.exit.take() {
        Some(Exit::Menu) => {
            workshop.put_down();
            menu.go_to(Page::Hangar, session.as_deref());
            network.send(tipstall_protocol::Command::ListFiles);
        }
        Some(Exit::Fly) => match flying::take_off(workshop, session.as_deref(), &shown, &network) {
            Ok(()) => menu.close(),
            Err(why) => workshop.warn(why),
        },
        None => {}
    }
    Ok(())
}

fn within(ui: &mut Ui, area: Rect, padding: f32) -> Ui {
    let mut child =
        ui.new_child(UiBuilder::new().max_rect(area.shrink2(egui::vec2(padding, padding.min(8.0)))));
    child.set_clip_rect(area);
    child
}

fn panel(ui: &mut Ui, area: Rect) -> Ui {
    // Opaque, since nothing is filled in behind a stroke and the scene would show through.
    let edge = BACKDROP.blend(egui::Color32::from_black_alpha(160));
    ui.painter().rect(area, 0, BACKDROP, (1.0, edge), egui::StrokeKind::Inside);
    within(ui, area, PADDING)
}
