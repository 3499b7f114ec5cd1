//! A test bench: a stock aircraft in trimmed flight, and the overlays drawn with no window.

use std::sync::Arc;

use bevy::prelude::{PerspectiveProjection, Transform, Vec3, default};
use bevy_egui::egui::epaint::ColorMode;
use bevy_egui::egui::{self, Color32, PointerButton, Pos2, RawInput, Rect, Shape, Ui, Vec2, vec2};
use glam::DVec3;
use tipstall_airframe::Airframe;
use tipstall_field::Field;
use tipstall_flight::{Envelope, Motion, Surroundings, Trim};
use tipstall_protocol::{AircraftState, Briefing, Channels, Command, Frame, Programme, Sticks};
use tipstall_store::{Kind, Library};

use super::radar::{Contacts, Lookout};
use super::study::Figures;
use super::{Edges, Lens, Moment, Notes, Subject, legend};
use crate::axes;
use crate::settings::Settings;

pub(crate) struct Bench {
    pub(crate) airframe: Arc<Airframe>,
    pub(crate) field: Field,
    pub(crate) frame: Frame,
    pub(crate) settings: Settings,
    pub(crate) window: Vec2,
    scenario: Option<Programme>,
    pub(super) notes: Notes,
    pub(super) contacts: Contacts,
    lookout: Lookout,
    trim: Trim,
}

impl Bench {
    pub(crate) const WINDOW: Vec2 = vec2(960.0, 540.0);
    /// At this range, a metre takes up one point.
    pub(crate) const FOCAL_LENGTH: f64 = 500.0;
    pub(crate) const HEIGHT_M: f64 = 40.0;
    pub(crate) const FRAME_S: f64 = 1.0 / 32.0;

    /// Heading north over the middle of the strip.
    pub(crate) fn flying(aircraft: &str, field: &str) -> Self {
        let stock = |kind, name| Library::stock().find(kind, name).unwrap();
        let airframe = Arc::new(Airframe::read(&stock(Kind::Aircraft, aircraft)).unwrap());
        let mut bench = Self {
            trim: Trim::find(airframe.clone()),
            airframe,
            field: Field::read(&stock(Kind::Field, field)).unwrap(),
            frame: Frame::default(),
            settings: Settings::default(),
            window: Self::WINDOW,
            scenario: None,
            notes: Notes::default(),
            contacts: Contacts::default(),
            lookout: Lookout::default(),
        };
        bench.frame.snapshot.aircraft.push(default());
        bench.frame.bodies.push(default());
        bench.settle(bench.trim.motion);
        bench
    }

    /// Meets the air at another speed and angle of attack, as in a wind tunnel.
    pub(crate) fn hold(&mut self, speed_m_s: f64, alpha_deg: f64) {
        let (sin, cos) = libm::sincos(alpha_deg.to_radians());
        self.settle(Motion { velocity_body_m_s: DVec3::new(cos, 0.0, sin) * speed_m_s, ..self.trim.motion });
    }

    fn settle(&mut self, mut motion: Motion) {
        let (mut craft, mut channels) = (self.trim.craft.clone(), Channels::default());
        self.trim.mix(&Sticks::idle().throttle(self.trim.sticks.throttle), &mut channels);
        for _ in 0..250 {
            craft.step(&channels, &motion, &Surroundings::aloft(), 0.002);
            craft.flex(DVec3::ZERO, 0.002);
        }
        motion.datum_ned_m = DVec3::Z * -Self::HEIGHT_M - motion.world_from_body * craft.mass().centre;
        let (state, body) = (&mut self.frame.snapshot.aircraft[0], &mut self.frame.bodies[0]);
        craft.describe(state);
        craft.inspect(&mut self.frame.insight);
        (body.datum_ned_m, body.world_from_body) = (motion.datum_ned_m, motion.world_from_body);
        body.segments = craft.flexes().collect();
        (state.position_ned_m, state.height_above_ground_m) = (DVec3::Z * -Self::HEIGHT_M, Self::HEIGHT_M);
        state.velocity_ned_m_s = motion.world_from_body * motion.velocity_body_m_s;
        (state.attitude, state.airspeed_m_s) =
            (motion.world_from_body.into(), state.velocity_ned_m_s.length());
        (state.sticks, state.power.armed, state.pilot_ned_m) =
            (self.trim.sticks, true, self.field.pilot_ned_m);
        self.coast(0.0);
    }

    pub(crate) fn state(&mut self) -> &mut AircraftState {
        &mut self.frame.snapshot.aircraft[0]
    }

    pub(crate) fn segment(&self, name: &str) -> usize {
        self.airframe.segments.iter().position(|segment| segment.name == name).unwrap()
    }

    /// Carries straight on, taking notes in each frame. With no time, it takes them once.
    pub(crate) fn coast(&mut self, seconds: f64) {
        let step_s = Self::FRAME_S.min(seconds);
        for _ in 0..((seconds / Self::FRAME_S) as u32).max(1) {
            let travel = self.state().velocity_ned_m_s * step_s;
            self.state().position_ned_m += travel;
            self.frame.bodies[0].datum_ned_m += travel;
            self.frame.snapshot.time_s += step_s;
            let subject = subject(&self.airframe, &self.frame, &self.field);
            self.notes.take(&subject, &self.settings);
            self.contacts = Contacts::default();
            self.lookout.report(&subject, &self.settings.overlays.scopes, &mut self.contacts);
        }
    }

    /// Goes straight back, in one frame.
    pub(crate) fn rewind(&mut self, seconds: f64) {
        let travel = self.state().velocity_ned_m_s * seconds;
        self.state().position_ned_m -= travel;
        self.frame.snapshot.time_s -= seconds;
        self.coast(0.0);
    }

    /// Of one task, which has no path.
    pub(crate) fn begin_lesson(&mut self) -> &mut Briefing {
        self.scenario.insert(default()).name = "Figure eight".to_owned();
        self.frame.snapshot.training.lesson = Some(default());
        self.briefing().tasks.push_mut(default()).instruction = "Fly the line".to_owned();
        self.briefing()
    }

    pub(crate) fn briefing(&mut self) -> &mut Briefing {
        self.scenario.as_mut().unwrap().lesson.get_or_insert_default()
    }

    /// Looks at the centre of mass, from `offset_ned_m` away.
    pub(crate) fn look_from(&mut self, offset_ned_m: DVec3) {
        let model = self.state().position_ned_m;
        let eye = Transform::from_translation(axes::vector(model + offset_ned_m));
        let fov = 2.0 * (self.window.y / 2.0).atan2(Self::FOCAL_LENGTH as f32);
        let projection =
            PerspectiveProjection { fov, aspect_ratio: self.window.x / self.window.y, ..default() };
        self.notes.lens = Lens::new(&eye.looking_at(axes::vector(model), Vec3::Y), &projection.into());
        self.coast(0.0);
    }

    /// Gives the overlays their figures, as the background task would.
    pub(crate) fn predict(&mut self) -> Envelope {
        let envelope = Envelope::predict(&self.trim);
        self.notes.study.as_mut().unwrap().figures = Some(Figures::new(&self.airframe, &envelope));
        envelope
    }

    pub(crate) fn draw(&self, mut draw: impl FnMut(&mut Edges, &Moment)) -> Drawn {
        let subject =
            Subject { scenario: self.scenario.as_ref(), ..subject(&self.airframe, &self.frame, &self.field) };
        let moment = Moment::new(subject, &self.settings, &self.notes, &self.contacts).unwrap();
        let show = |ui: &mut Ui| {
            draw(&mut Edges::new(ui.ctx(), ui.ctx().content_rect()), &moment);
            Vec::new()
        };
        Desk::new(self.window, show).drawn
    }

    pub(crate) fn scene(&self) -> Drawn {
        self.draw(|edges, moment| moment.mark_the_scene(edges.painter.ctx()))
    }

    pub(crate) fn legends(&self) -> Drawn {
        self.draw(legend::show)
    }
}

fn subject<'a>(airframe: &'a Arc<Airframe>, frame: &'a Frame, field: &'a Field) -> Subject<'a> {
    Subject {
        index: 0,
        state: &frame.snapshot.aircraft[0],
        airframe,
        frame,
        field,
        labels: &[],
        scenario: None,
    }
}

/// A window whose widgets are clicked, and send commands.
pub(crate) struct Desk<F> {
    /// In the last frame.
    pub(crate) drawn: Drawn,
    context: egui::Context,
    window: Vec2,
    show: F,
}

impl<F: FnMut(&mut Ui) -> Vec<Command>> Desk<F> {
    pub(crate) fn new(window: Vec2, show: F) -> Self {
        let mut desk = Self { drawn: Drawn(Vec::new()), context: default(), window, show };
        // A panel is measured in its first frame, and seen from its second.
        (0..3).for_each(|_| _ = desk.frame(None));
        desk
    }

    #[track_caller]
    pub(crate) fn click(&mut self, label: &str) -> Vec<Command> {
        let places = self.drawn.all(|shape| match shape {
            Shape::Text(text) if text.galley.text() == label => Some(text.visual_bounding_rect().center()),
            _ => None,
        });
        self.click_at(*places.first().expect(label))
    }

    pub(crate) fn click_at(&mut self, pos: Pos2) -> Vec<Command> {
        let button = |pressed| egui::Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: default(),
        };
        let events = [Some(egui::Event::PointerMoved(pos)), Some(button(true)), Some(button(false)), None];
        events.into_iter().flat_map(|event| self.frame(event)).collect()
    }

    fn frame(&mut self, event: Option<egui::Event>) -> Vec<Command> {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, self.window));
        let (input, mut sent) =
            (RawInput { screen_rect, events: event.into_iter().collect(), ..default() }, Vec::new());
        let mut output = self.context.run_ui(input, |ui| sent.extend((self.show)(ui)));
        self.drawn = Drawn(output.shapes.drain(..).map(|clipped| clipped.shape).collect());
        output.drop_without_applying_deltas();
        sent
    }
}

/// What egui was given to paint, in order. Shapes are told by their colours, and given as their bounds.
pub(crate) struct Drawn(Vec<Shape>);

impl Drawn {
    fn all<T>(&self, pick: impl Fn(&Shape) -> Option<T>) -> Vec<T> {
        self.0.iter().filter_map(pick).collect()
    }

    pub(crate) fn texts(&self) -> Vec<String> {
        self.all(|shape| match shape {
            Shape::Text(text) => Some(text.galley.text().replace('\u{a0}', " ")),
            _ => None,
        })
    }

    pub(crate) fn says(&self, words: &str) -> bool {
        self.texts().iter().any(|text| text.contains(words))
    }

    /// Without their dark edges.
    pub(crate) fn lines(&self, is_wanted: impl Fn(Color32) -> bool) -> Vec<Rect> {
        let is_wanted = |colour: Color32| is_wanted(colour) && colour.r().max(colour.b()) >= colour.a() / 4;
        self.all(|shape| match shape {
            Shape::Path(path) if !path.closed => {
                matches!(path.stroke.color, ColorMode::Solid(colour) if is_wanted(colour))
                    .then(|| Rect::from_points(&path.points))
            }
            _ => None,
        })
    }

    pub(crate) fn segments(&self, colour: Color32) -> Vec<Rect> {
        self.all(|shape| match shape {
            Shape::LineSegment { points, stroke } if stroke.color == colour => {
                Some(Rect::from_points(points))
            }
            _ => None,
        })
    }

    pub(crate) fn solids(&self, colour: Color32) -> Vec<Rect> {
        self.all(|shape| match shape {
            Shape::Path(path) if path.fill == colour => Some(Rect::from_points(&path.points)),
            Shape::Mesh(mesh) if mesh.vertices.iter().any(|it| it.color == colour) => {
                Some(mesh.calc_bounds())
            }
            _ => None,
        })
    }

    pub(crate) fn discs(&self, colour: Color32) -> Vec<Rect> {
        self.all(|shape| match shape {
            Shape::Circle(it) if it.fill == colour => {
                Some(Rect::from_center_size(it.center, Vec2::splat(2.0 * it.radius)))
            }
            _ => None,
        })
    }
}
