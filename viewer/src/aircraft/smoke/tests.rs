use bevy::prelude::*;

use super::cloud::{Cloud, DISPLAY, MOST_PUFFS, Nozzle, Source, Splat};

const WIND_M_S: Vec3 = Vec3::new(0.0, 0.0, 4.0);

/// Aircraft that fly along x at 20 m/s from the origin, and smoke, seen at `rate_hz`.
fn flown(aircraft: usize, rate_hz: u32, seconds: u32) -> Cloud {
    let mut cloud = Cloud::default();
    for time_s in (0..=rate_hz * seconds).map(|frame| f64::from(frame) / f64::from(rate_hz)) {
        let nozzle = |aircraft| Nozzle {
            source: Source { aircraft, number: 0 },
            kind: &DISPLAY,
            flow: 1.0,
            position: Vec3::X * 20.0 * time_s as f32,
            blown_m_s: Vec3::ZERO,
            wind_m_s: WIND_M_S,
        };
        let nozzles: Vec<Nozzle> = (0..aircraft).map(nozzle).collect();
        cloud.advance(time_s, std::iter::repeat_n(0, aircraft), &nozzles, [].into_iter());
    }
    cloud
}

fn wait(cloud: &mut Cloud, time_s: f64, resets: &[u32]) -> bool {
    cloud.advance(time_s, resets.iter().copied(), &[], [].into_iter())
}

#[test]
fn a_trail_drifts_with_the_wind_and_widens_and_is_as_thick_at_any_frame_rate() {
    let trails = [3, 60, 144].map(|rate_hz| flown(1, rate_hz, 3).splats().collect::<Vec<Splat>>());
    let amount_m2 = |trail: &[Splat]| trail.iter().map(|splat| splat.amount_m2).sum::<f32>();
    for trail in &trails {
        let (oldest, newest) = (&trail[0], &trail[trail.len() - 1]);
        assert!(oldest.centre.distance(3.0 * WIND_M_S) < 1.0 && newest.centre.distance(Vec3::X * 60.0) < 0.7);
        assert!(oldest.radius_m > 4.0 * newest.radius_m);
        assert!((amount_m2(trail) / amount_m2(&trails[0]) - 1.0).abs() < 0.02);
    }
}

#[test]
fn smoke_waits_through_a_pause_and_goes_with_time_or_with_its_own_aircrafts_reset() {
    let mut cloud = flown(2, 60, 1);
    let both = cloud.splats().count();
    assert!(both > 0 && !wait(&mut cloud, 1.0, &[0, 0]));
    assert!(wait(&mut cloud, 1.0, &[0, 1]));
    assert_eq!(cloud.splats().count(), both / 2);
    wait(&mut cloud, 30.0, &[0, 1]);
    assert!(cloud.is_empty());
}

#[test]
fn a_rewind_takes_back_only_the_smoke_that_was_laid_since() {
    let mut cloud = flown(1, 60, 3);
    wait(&mut cloud, 1.0, &[0]);
    let farthest_m = cloud.splats().map(|splat| splat.centre.x).fold(0.0, f32::max);
    assert!((farthest_m - 20.0).abs() < 0.7, "{farthest_m}");
}

#[test]
fn a_whole_fleets_trails_fit_and_are_still_long() {
    let cloud = flown(32, 60, 12);
    assert!(cloud.splats().count() <= MOST_PUFFS);
    // What was laid 8 s ago has blown 32 m.
    assert!(cloud.splats().any(|splat| splat.centre.z > 32.0));
}

#[test]
fn a_blast_goes_off_once_and_again_when_its_scenario_is_started_again() {
    let mut cloud = Cloud::default();
    let counts = [0.9, 1.1, 1.2, 0.0, 1.1].map(|time_s| {
        cloud.advance(time_s, [].into_iter(), &[], [(1.0, Vec3::ZERO)].into_iter());
        cloud.splats().count()
    });
    assert!(counts[1] > 0);
    assert_eq!(counts, [0, counts[1], counts[1], 0, counts[1]]);
}
