//! Two pilots' inputs made into one. It knows no device and no clock.

use tipstall_protocol::{Axis, BuddySettings, BuddyState, Holder, Link, MainControl, PilotInput, Sticks};

/// The difference between the two pilots' sticks is faded out over this long: gently toward the
/// student, and toward the instructor about as fast as a servo moves.
const GIVING_S: f64 = 0.5;
const TAKING_S: f64 = 0.1;
/// More than a thumb that rests on a stick moves it.
const TAKING_MOVE: f64 = 0.2;

/// The student has the main controls while the instructor holds a switch. The flaps, the wheels and
/// every other function stay the instructor's.
#[derive(Clone, Debug)]
pub struct BuddyBox {
    settings: BuddySettings,
    state: BuddyState,
    /// Whether the switch has been let go, with both pilots there, since it last gave control.
    is_ready: bool,
    /// The nearest to centre that each of the instructor's sticks has been since the hand-over.
    resting: [f64; 3],
    /// What was given last, if that was live.
    given: Option<Sticks>,
    /// Whether the settings have changed since then.
    is_changed: bool,
    fade: Fade,
}

/// What is added to the sticks of whoever has control, so that they start from where the other's were.
#[derive(Clone, Copy, Debug, Default)]
struct Fade {
    gaps: [f64; 4],
    share_left: f64,
}

impl BuddyBox {
    /// Whether a student could fly with `settings`. The error gives the cause and the remedy.
    pub fn check(settings: &BuddySettings) -> Result<(), String> {
        if settings.instructor.as_ref().is_some_and(|name| name.trim().is_empty()) {
            return Err("the instructor's name is blank: give part of their device's name or port, or none"
                .to_owned());
        }
        if MainControl::ALL.iter().all(|control| settings.kept.contains(control)) {
            return Err(
                "the instructor keeps all four controls: leave at least one to the student".to_owned()
            );
        }
        Ok(())
    }

    /// The instructor has control at first.
    pub fn new(settings: BuddySettings) -> Self {
        let (state, resting, fade) = Default::default();
        Self { settings, state, is_ready: false, resting, given: None, is_changed: false, fade }
    }

    pub(crate) fn settings(&self) -> &BuddySettings {
        &self.settings
    }

    /// The instructor takes over, as the student may not know what has changed.
    pub(crate) fn change_to(&mut self, settings: BuddySettings) {
        self.is_changed |= settings != self.settings;
        self.settings = settings;
    }

    /// Who has the aircraft, and what each is doing.
    pub fn state(&self) -> BuddyState {
        self.state
    }

    /// Whose `control` is now.
    pub(crate) fn holder_of(&self, control: MainControl) -> Holder {
        if self.settings.kept.contains(&control) { Holder::Instructor } else { self.state.holder }
    }

    /// What the aircraft is to have, `dt` seconds after the last step. The link is always the instructor's.
    pub fn step(
        &mut self,
        instructor: PilotInput,
        student: PilotInput,
        is_held: bool,
        dt: f64,
    ) -> PilotInput {
        let before = self.state.holder;
        self.decide(instructor, student, is_held);
        let shown = |input: PilotInput| MainControl::ALL.map(|control| control.of(&input.sticks) as f32);
        (self.state.instructor_link, self.state.instructor_sticks) = (instructor.link, shown(instructor));
        (self.state.student_link, self.state.student_sticks) = (student.link, shown(student));
        if instructor.link != Link::Ok {
            (self.given, self.fade) = (None, Fade::default());
            return instructor;
        }

        let wanted = self.shared(instructor.sticks, student.sticks);
        if let Some(given) = self.given.filter(|_| self.state.holder != before) {
            let gaps = MainControl::ALL.map(|control| control.of(&given) - control.of(&wanted));
            self.fade = Fade { gaps, share_left: 1.0 };
        } else {
            let fade_s = if self.state.holder == Holder::Student { GIVING_S } else { TAKING_S };
            self.fade.share_left = (self.fade.share_left - dt / fade_s).max(0.0);
        }
        let faded =
            MainControl::ALL.into_iter().zip(self.fade.gaps).fold(wanted, |sticks, (control, gap)| {
                control.set(sticks, control.of(&wanted) + gap * self.fade.share_left)
            });
        PilotInput::live(*self.given.insert(faded))
    }

    fn decide(&mut self, instructor: PilotInput, student: PilotInput, is_held: bool) {
        let sticks = Axis::ALL.map(|axis| instructor.sticks.on(axis));
        let can_share =
            instructor.link == Link::Ok && student.link == Link::Ok && !std::mem::take(&mut self.is_changed);
        let was_ready = std::mem::replace(&mut self.is_ready, can_share && !is_held);
        if was_ready {
            self.resting = sticks;
        }
        let may_fly = can_share && is_held && (was_ready || self.state.holder == Holder::Student);
        let is_taken = self.is_a_stick_moved(sticks) && self.settings.stick_takes_over;
        self.state.holder = if may_fly && !is_taken { Holder::Student } else { Holder::Instructor };
    }

    /// Letting a stick back to its centre is no move, and nor is working a control that is kept.
    fn is_a_stick_moved(&mut self, sticks: [f64; 3]) -> bool {
        let controls = [MainControl::Aileron, MainControl::Elevator, MainControl::Rudder];
        let mut is_moved = false;
        for ((control, stick), resting) in controls.iter().zip(sticks).zip(&mut self.resting) {
            *resting = stick.max(resting.min(0.0)).min(resting.max(0.0));
            is_moved |= (stick - *resting).abs() > TAKING_MOVE && !self.settings.kept.contains(control);
        }
        is_moved
    }

    /// A radio's own channels are left out, since they cannot be shared by control.
    fn shared(&self, mut instructor: Sticks, student: Sticks) -> Sticks {
        instructor.direct = None;
        let handed =
            MainControl::ALL.into_iter().filter(|control| self.holder_of(*control) == Holder::Student);
        handed.fold(instructor, |sticks, control| {
            // A throttle has no centre to rest at, so it cannot be added.
            let is_added = self.settings.blend && control != MainControl::Throttle;
            control.set(sticks, control.of(&student) + if is_added { control.of(&instructor) } else { 0.0 })
        })
    }
}
