//! What the viewer's own systems cost, for a benchmark to read from the log.
//!
//! They run on the main thread, and share out only the building of ground to rayon's. So those threads'
//! processor time is the whole of it, however busy the machine is with drawing.

use std::time::Duration;

use bevy::app::MainScheduleOrder;
use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use bevy_egui::EguiPostUpdateSet;
use tipstall_os::thread_time;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
enum Around {
    Before,
    After,
}

#[derive(Resource, Default)]
struct Stopwatch {
    started: Duration,
    ours: Duration,
    frame_started: Duration,
    /// All that rayon's threads had used at that time.
    shared_out: Duration,
}

pub(crate) fn plugin(app: &mut App) {
    if !tracing::enabled!(tracing::Level::DEBUG) {
        return;
    }
    app.edit_schedule(PostUpdate, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
    let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
    order.insert_before(Update, Around::Before);
    order.insert_after(Update, Around::After);
    app.init_resource::<Stopwatch>()
        .add_systems(Around::Before, start)
        .add_systems(Around::After, stop)
        .add_systems(
            PostUpdate,
            (start.before(EguiPostUpdateSet::EndPass), stop.after(EguiPostUpdateSet::ProcessOutput)),
        )
        .add_systems(Last, report);
}

fn start(mut watch: ResMut<Stopwatch>) {
    watch.started = thread_time();
}

fn stop(mut watch: ResMut<Stopwatch>) {
    watch.ours = watch.ours + thread_time().saturating_sub(watch.started);
}

fn report(mut watch: ResMut<Stopwatch>) {
    let now = thread_time();
    let whole = now.saturating_sub(std::mem::replace(&mut watch.frame_started, now));
    let shared_out: Duration = rayon::broadcast(|_| thread_time()).into_iter().sum();
    let before = std::mem::replace(&mut watch.shared_out, shared_out);
    let ours = std::mem::take(&mut watch.ours) + shared_out.saturating_sub(before);
    tracing::debug!("frame: {} us ours, {} us on the main thread", ours.as_micros(), whole.as_micros());
}
