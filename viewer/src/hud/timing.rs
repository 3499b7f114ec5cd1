//! Whether the machine is keeping up: the age of the sticks on the screen, and the daemon's overruns.

use bevy_egui::egui::{Align2, Vec2};
use tipstall_protocol::Timing;

use crate::delay::Delay;
use crate::overlays::Edges;
use crate::theme::{CAUTION, FAINT, TEXT};

/// Past this, a pilot begins to correct for the simulator and not for the model. An estimate.
const NOTICEABLE_S: f64 = 0.05;
const WIDTH: f32 = 330.0;

pub(super) fn show(edges: &mut Edges, delay: &Delay) {
    let (timing, ms) = (&delay.timing, |seconds: f64| 1000.0 * seconds);
    let style = |is_sound: bool| (15.0, if is_sound { TEXT } else { CAUTION });
    let is_slow = delay.total_s() > NOTICEABLE_S;
    let age = format!("Stick to screen {:.0} ms{}", ms(delay.total_s()), if is_slow { ", slow" } else { "" });
    let [tick, link, drawing] = [delay.tick_s, delay.link_s, delay.drawing_s].map(ms);
    let share = timing.missed() as f64 / timing.ticks.max(1) as f64;
    let is_even = share < Timing::TOLERABLE_OVERRUNS;
    let overruns = format!(
        "Overruns {} ({:.2}%){}",
        timing.missed(),
        100.0 * share,
        if is_even { "" } else { ", uneven" }
    );
    let yes_or_no = |granted| if granted { "yes" } else { "no" };
    let [priority, locked] = [timing.realtime_priority, timing.memory_locked].map(yes_or_no);
    let (work_us, late_us) = (timing.work_us.p50, timing.lateness_us.p99);
    let lines = [
        (age, style(!is_slow)),
        (format!("tick {tick:.1} + link {link:.1} + drawing {drawing:.1}"), (12.0, FAINT)),
        (overruns, style(is_even)),
        (
            format!("{} Hz, {work_us} µs a tick, 99% within {late_us} µs of time", timing.rate_hz),
            (12.0, FAINT),
        ),
        (format!("Real-time priority: {priority}.  Locked memory: {locked}."), (12.0, FAINT)),
    ];
    edges.write(lines, WIDTH, Align2::LEFT_TOP, Vec2::DOWN);
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::overlays::bench::Bench;

    #[test]
    fn it_adds_up_the_stages_and_says_in_words_what_is_too_much() {
        let mut timing = Timing::default();
        (timing.rate_hz, timing.ticks, timing.work_us.p50, timing.lateness_us.p50) = (250, 10_000, 60, 40);
        for (frame_ms, overruns, age, count) in [
            (16, 3, "Stick to screen 23 ms", "Overruns 3 (0.03%)"),
            (50, 25, "Stick to screen 57 ms, slow", "Overruns 25 (0.25%), uneven"),
        ] {
            timing.overruns = overruns;
            let delay = Delay::new(timing, Duration::from_millis(2), 0.004, Duration::from_millis(frame_ms));
            let texts = Bench::flying("trainer", "flat").draw(|edges, _| show(edges, &delay)).texts();
            assert_eq!(texts[..3], [age, &format!("tick 2.1 + link 5.0 + drawing {frame_ms}.0"), count]);
        }
    }
}
