//! Link, wind, speed, height, what is left to fly on, and the functions that are on.

use bevy_egui::egui::text::{LayoutJob, TextFormat};
use bevy_egui::egui::{self, Align2, Color32, FontId, RichText, Sense, Stroke, Ui, Vec2, vec2};
use tipstall_protocol::{
    AircraftState, ControlsStatus, DamageSettings, Drill, Fault, FaultsState, Function, Link, Manoeuvre,
    Speed, Training,
};

use super::sticks::GIMBAL_SIZE;
use crate::connection::Session;
use crate::mouse::{self, MouseStick};
use crate::overlays::{Edges, Moment};
use crate::settings::Quantity;
use crate::theme::{CAUTION, DANGER, FAINT, GOOD, TEXT};
use crate::training::may_be_hidden;

/// Fixed, so that changing digits do not jostle the card.
const READING_WIDTH: f32 = 76.0;
/// The flags wrap at this share of the window's width, to fit between the legends and the radar.
const FLAGS_SHARE: f32 = 0.42;
const CALM_M_S: f32 = 0.05;
/// A radio's endpoint leaves a function this far from rest.
const BARELY_ON: f64 = 0.05;

/// Words, and their colour.
pub(super) type Flag = (String, Color32);

pub(super) fn link(ui: &mut Ui, ours: &AircraftState, controls: &ControlsStatus) {
    let device = controls.device.as_deref().unwrap_or_default();
    let (colour, text) = match ours.link {
        Link::Ok => (GOOD, device.to_owned()),
        Link::Failsafe if may_be_hidden(Fault::LinkLoss, &ours.faults) => (GOOD, device.to_owned()),
        Link::Failsafe => (DANGER, format!("Lost: {device}")),
        _ => (CAUTION, "No controls".to_owned()),
    };
    ui.horizontal(|ui| {
        let (lamp, _) = ui.allocate_exact_size(vec2(10.0, 16.0), Sense::hover());
        ui.painter().circle_filled(lamp.center(), 5.0, colour);
        ui.label(RichText::new(text).size(14.0).color(TEXT));
        if ours.link == Link::Ok && !controls.notices.is_empty() {
            ui.separator();
            ui.label(RichText::new("CHECK CONTROLS (H)").size(14.0).color(CAUTION));
        }
        if ours.autotrim {
            ui.separator();
            ui.label(RichText::new("AUTOTRIM").size(14.0).color(GOOD));
        }
    });
}

/// The corners of the pointer's travel, and a thread to it from its centre. They are thin, as the model is behind them.
pub(super) fn mouse_stick(context: &egui::Context, mouse: &MouseStick) {
    let (screen, painter) = (context.content_rect(), context.layer_painter(egui::LayerId::background()));
    let travel = mouse::travel_in(<[f32; 2]>::from(screen.size()).into());
    let centre = screen.center() + mouse.offset.to_array().into();
    let tip = centre + Vec2::from(mouse.position.to_array().map(|it| it.clamp(-1.0, 1.0))) * travel;
    for line in [Stroke::new(3.5, Color32::from_black_alpha(70)), Stroke::new(1.5, Color32::WHITE)] {
        painter.circle_stroke(centre, 6.0, line);
        painter.line_segment([centre, tip], line);
        for way in [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)] {
            let corner = centre + way * travel;
            painter
                .line(vec![corner - vec2(14.0 * way.x, 0.0), corner, corner - vec2(0.0, 14.0 * way.y)], line);
        }
    }
}

pub(super) fn readings(edges: &mut Edges, moment: &Moment) {
    let (wind_m_s, height) = (moment.wind_across_view_m_s(), moment.height());
    let is_windy = wind_m_s.length() > CALM_M_S;
    let size = vec2(READING_WIDTH * if is_windy { 4.0 } else { 3.0 }, GIMBAL_SIZE);
    let Some(rect) = edges.card(size, Align2::RIGHT_BOTTOM, Vec2::UP) else { return };
    let (painter, mut middle) = (&edges.painter, rect.left_center() - Vec2::X * READING_WIDTH / 2.0);
    let mut reading = |title: &str, value: &str, unit: &str, colour| {
        middle.x += READING_WIDTH;
        let down = Vec2::DOWN * GIMBAL_SIZE / 2.0;
        painter.text(middle - down, Align2::CENTER_TOP, title, FontId::proportional(11.0), FAINT);
        painter.text(middle, Align2::CENTER_CENTER, value, FontId::proportional(26.0), colour);
        painter.text(middle + down, Align2::CENTER_BOTTOM, unit, FontId::proportional(12.0), FAINT);
        middle
    };
    if is_windy {
        let middle =
            reading("WIND", "", &moment.read(Quantity::Speed, wind_m_s.length().into()).to_string(), TEXT);
        let arrow = wind_m_s.normalized() * 28.0;
        painter.arrow(middle - arrow / 2.0, arrow, Stroke::new(2.5, TEXT));
    }
    let (speed, climb) = (moment.read(Quantity::Speed, moment.subject.state.airspeed_m_s), moment.climb());
    reading("SPEED", &speed.number(), speed.unit, TEXT);
    reading("HEIGHT", &height.number(), height.unit, TEXT);
    match moment.subject.supply() {
        Some(supply) => {
            let (low, colour) = if supply.is_low { ("LOW ", DANGER) } else { ("", TEXT) };
            reading(
                &format!("{low}{}", supply.title),
                &format!("{:.0}%", 100.0 * supply.left),
                &supply.detail,
                colour,
            )
        }
        None => reading(
            "VARIO",
            &format!("{:+.1}", climb.value),
            climb.unit,
            if climb.value > 0.0 { GOOD } else { TEXT },
        ),
    };
}

/// Whatever is not in its usual position.
pub(super) fn flags(ours: &AircraftState, controls: &ControlsStatus, session: &Session) -> Vec<Flag> {
    // A computer pilot's switches teach nothing.
    if session.is_demonstration() {
        return fault_flags(&ours.faults).collect();
    }
    let (sticks, start) = (ours.sticks, ours.start);
    let wants_gear_up = sticks.is_on(Function::Retracts);
    let share = |name: &str, position: f64| {
        (position > BARELY_ON, format!("{name} {:.0}%", 100.0 * position), CAUTION)
    };
    let flag = |name: &str, is_on, colour| (is_on, name.to_owned(), colour);
    let all = [
        share("FLAPS", sticks.flaps),
        share("SPOILERS", sticks.spoilers),
        flag("GEAR UP", wants_gear_up && !ours.wheels_locked_down, TEXT),
        flag("CYCLE GEAR SWITCH", wants_gear_up && ours.wheels_locked_down, CAUTION),
        flag("BRAKE", sticks.brake > BARELY_ON, CAUTION),
        flag("REVERSE", sticks.is_on(Function::Reverse), CAUTION),
        flag("CUT", sticks.is_on(Function::ThrottleCut), DANGER),
        flag("LOW RATES", controls.low_rates && session.is_flown(), TEXT),
        flag("LEVELLING", ours.aids.levelling, GOOD),
        flag("RECOVERING", ours.aids.rescuing, CAUTION),
        flag(
            &ours.aids.manoeuvre.map_or("", Manoeuvre::title).to_uppercase(),
            ours.aids.manoeuvre.is_some(),
            CAUTION,
        ),
        flag("DIRECT", sticks.direct.is_some(), FAINT),
        flag("ON THE LINE", ours.on_line && !ours.in_hand, TEXT),
        flag("POINT SAVED", start.point_saved && session.briefing().is_none(), FAINT),
        flag("AUTO RESET", start.auto_reset_s.is_some(), FAINT),
    ];
    all.into_iter()
        .filter_map(|(is_on, text, colour)| is_on.then_some((text, colour)))
        .chain(damage_flags(ours.damage))
        .chain(fault_flags(&ours.faults))
        .collect()
}

fn fault_flags(faults: &FaultsState) -> impl Iterator<Item = Flag> {
    let drill = faults.drill.map(|drill| (drill_name(drill).to_owned(), CAUTION));
    drill.into_iter().chain(faults.known.iter().map(|fault| (fault.title().to_uppercase(), DANGER)))
}

const fn drill_name(drill: Drill) -> &'static str {
    match drill {
        Drill::Maiden => "MAIDEN FLIGHT",
        Drill::EngineOut => "ENGINE-OUT DRILL",
        _ => "EMERGENCY DRILL",
    }
}

/// A replay's bar has its speed.
pub(super) fn speed_flag(training: &Training) -> Option<Flag> {
    let is_slow = training.speed < Speed::REAL && training.replay_s.is_none();
    is_slow.then(|| (format!("SLOW MOTION {:.0}%", 100.0 * training.speed.factor()), CAUTION))
}

/// Whatever makes a crash other than it would really be.
pub(super) fn damage_flags(damage: DamageSettings) -> Vec<Flag> {
    let strength = match damage.strength.factor() {
        1.0 => None,
        f64::INFINITY => Some("UNBREAKABLE".to_owned()),
        factor => Some(format!("STRENGTH {:.0}%", 100.0 * factor)),
    };
    let forgiving = damage.forgiving.then(|| "FORGIVING".to_owned());
    forgiving.into_iter().chain(strength).map(|text| (text, GOOD)).collect()
}

pub(super) fn show_flags(edges: &mut Edges, flags: &[Flag]) {
    if flags.is_empty() {
        return;
    }
    let mut job = LayoutJob::default();
    job.wrap.max_width = FLAGS_SHARE * edges.room().width();
    for (order, (text, colour)) in flags.iter().enumerate() {
        // A line may break between flags, but not within one.
        let gap = if order + 1 < flags.len() { "     " } else { "" };
        job.append(
            &(text.replace(' ', "\u{a0}") + gap),
            0.0,
            TextFormat::simple(FontId::proportional(14.0), *colour),
        );
    }
    let laid_out = edges.painter.layout_job(job);
    if let Some(rect) = edges.card(laid_out.size(), Align2::CENTER_BOTTOM, Vec2::UP) {
        edges.painter.galley(rect.min, laid_out, TEXT);
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec3;

    use super::*;
    use crate::overlays::bench::Bench;
    use crate::settings::Units;

    #[test]
    fn the_readings_are_in_the_pilots_units_and_a_low_battery_is_called_low() {
        let mut bench = Bench::flying("trainer", "flat");
        bench.settings.display.units = Units::Imperial;
        let state = bench.state();
        (state.airspeed_m_s, state.height_above_ground_m, state.wind_ned_m_s) =
            (26.8224, 1.524, DVec3::X * 4.47);
        (state.power.charge_left, state.power.battery_v) = (0.1, 10.5);
        let expected = "WIND 10 mph SPEED 60 mph HEIGHT 5.0 ft LOW BATTERY 10% 10.5 V";
        assert_eq!(bench.draw(readings).texts().join(" ").replace("  ", " "), expected);
    }
}
