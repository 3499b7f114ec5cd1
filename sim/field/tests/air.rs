//! The air and the land, against closed forms and the figures of the standards.
#![cfg(test)]

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use tipstall_field::Field;
use tipstall_store::{Document, Kind, Library, Problems};

const STEADY: &str = "wind = { speed_m_s = 5, from_deg = 180, turbulence_percent = 0 }\n";

fn try_field(keys: &str) -> Result<Field, Problems> {
    let site = "format = 1\nname = 'Test'\npilot = { east_m = -20 }\nstrip = { length_m = 50, width_m = 10 }";
    Field::read(&Document::new("field.toml", &format!("{site}\n{keys}")))
}

fn field(keys: &str) -> Field {
    try_field(keys).unwrap()
}

fn stock(name: &str) -> Field {
    Field::read(&Library::stock().find(Kind::Field, name).unwrap()).unwrap()
}

fn above(field: &Field, north_m: f64, east_m: f64, height_m: f64) -> DVec3 {
    field.ground_at(DVec3::new(north_m, east_m, 0.0)).point_ned_m - DVec3::Z * height_m
}

fn wind(field: &Field, position_ned_m: DVec3) -> DVec3 {
    field.air_at(position_ned_m, 0.0).wind_ned_m_s
}

fn places(count: usize, within_m: f64) -> impl Iterator<Item = DVec2> {
    let mut random = Pcg64Mcg::seed_from_u64(1);
    (0..count).map(move |_| (2.0 * DVec2::new(random.random(), random.random()) - 1.0) * within_m)
}

fn mean(values: impl Iterator<Item = DVec3>) -> DVec3 {
    let (sum, count) = values.fold((DVec3::ZERO, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

fn deviation(values: &[DVec3]) -> DVec3 {
    let middle = mean(values.iter().copied());
    mean(values.iter().map(|value| (*value - middle) * (*value - middle))).map(f64::sqrt)
}

#[track_caller]
fn assert_near(value: f64, expected: f64, share: f64) {
    assert!((value / expected - 1.0).abs() <= share, "{value} against {expected}");
}

#[test]
fn the_beginners_fields_are_calm_and_standard() {
    for field in ["flat", "club"].map(stock) {
        assert_eq!(field.air_at(DVec3::ZERO, 0.0).density_kg_m3, 1.225);
        assert_eq!(field.air_at(DVec3::new(30.0, 40.0, -50.0), 60.0).wind_ned_m_s, DVec3::ZERO);
    }
}

#[test]
fn the_wind_grows_with_the_logarithm_of_height() {
    let field = field(STEADY);
    assert!(wind(&field, DVec3::NEG_Z * 2.0).abs_diff_eq(DVec3::X * 5.0, 1e-12));
    assert_eq!(wind(&field, DVec3::Z), DVec3::ZERO);
    for height_m in [0.5, 10.0, 50.0] {
        let law = libm::log(height_m / 0.03) / libm::log(2.0 / 0.03);
        assert_near(wind(&field, DVec3::NEG_Z * height_m).x, 5.0 * law, 0.03);
    }
}

#[test]
fn a_wind_that_is_set_blows_as_one_from_the_file_and_a_wild_one_is_refused() {
    let mut calm = field("");
    calm.set_wind(4.0, -PI / 2.0).unwrap();
    let point = DVec3::new(1.0, 2.0, -9.0);
    assert!(
        wind(&calm, point).abs_diff_eq(wind(&field("wind = { speed_m_s = 4, from_deg = 270 }"), point), 1e-9)
    );
    for (speed_m_s, from_rad) in [(-1.0, 0.0), (31.0, 0.0), (f64::NAN, 0.0), (1.0, f64::INFINITY)] {
        assert!(calm.set_wind(speed_m_s, from_rad).is_err());
    }
}

#[test]
fn another_seed_brings_other_weather_and_the_same_trees() {
    let (first, mut second) = (stock("thermal"), stock("thermal"));
    second.set_weather_seed(99);
    let point = DVec3::NEG_Z * 50.0;
    assert_ne!(wind(&first, point).x, wind(&second, point).x);
    assert_ne!(first.thermals_near(point, 500.0, 0.0).next(), second.thermals_near(point, 500.0, 0.0).next());
    assert_eq!(first.trees, second.trees);
}

#[test]
fn turbulence_has_the_strength_and_scale_of_the_military_standard() {
    let (rough, steady) =
        (field("wind = { speed_m_s = 5, from_deg = 180, gusts_percent = 0 }"), field(STEADY));
    let vertical_m_s = 0.1 * wind(&steady, DVec3::NEG_Z * 6.096).x;
    // MIL-F-8785C at 20, 100 and 500 ft: the ratio of level to vertical intensity, and the level scale.
    for (height_m, ratio, scale_m) in [(6.096, 1.929, 43.8), (30.48, 1.716, 154.0), (152.4, 1.236, 287.9)] {
        let eddies = |offset_m: f64| -> Vec<DVec3> {
            let points = places(20_000, 1e5).map(|place| (place + DVec2::X * offset_m).extend(-height_m));
            points.map(|point| wind(&rough, point) - wind(&steady, point)).collect()
        };
        let here = eddies(0.0);
        let spread = deviation(&here);
        assert!(mean(here.iter().copied()).length() < 0.03);
        assert!(
            (spread / DVec3::new(ratio, ratio, 1.0) / vertical_m_s).abs_diff_eq(DVec3::ONE, 0.03),
            "{spread}"
        );

        for distance_m in [1.0, 3.0, 0.3 * height_m, height_m, scale_m, 3.0 * scale_m] {
            let differences: Vec<DVec3> = here.iter().zip(eddies(distance_m)).map(|(a, b)| *a - b).collect();
            // The root mean square difference between two points, which is what rolls a wing.
            let measured = deviation(&differences) / spread;
            let level = libm::exp(-distance_m / scale_m);
            let vertical = (1.0 - distance_m / height_m / 2.0) * libm::exp(-distance_m / height_m);
            assert_near(measured.x, (2.0 - 2.0 * level).sqrt(), 0.2);
            assert_near(measured.z, (2.0 - 2.0 * vertical).sqrt(), 0.2);
        }
    }
    assert!(places(100, 1e3).all(|place| wind(&rough, place.extend(-0.05)).z.abs() < 0.2 * vertical_m_s));
}

#[test]
fn gusts_stay_within_their_share_and_are_carried_by_the_wind() {
    let gusty = field("wind = { speed_m_s = 5, from_deg = 180, turbulence_percent = 0, gusts_percent = 40 }");
    let speeds = || (0..5000).map(|second| gusty.air_at(DVec3::NEG_Z * 2.0, second.into()).wind_ned_m_s);
    assert!(speeds().all(|wind| (3.0..=7.0).contains(&wind.x)));
    assert!(speeds().any(|wind| wind.x > 6.4) && speeds().any(|wind| wind.x < 3.6));
    assert_near(mean(speeds()).x, 5.0, 0.03);

    let (rough, start) = (field("wind = { speed_m_s = 5, from_deg = 180 }"), DVec3::NEG_Z * 10.0);
    let carried = start + wind(&field(STEADY), start) * 7.0;
    assert!(rough.air_at(carried, 7.0).wind_ned_m_s.abs_diff_eq(wind(&rough, start), 1e-9));
}

#[test]
fn a_thermal_has_sink_round_it_and_drifts_until_it_dies() {
    let field = field(&format!("{STEADY}thermals = {{ lift_m_s = 2, diameter_m = 80, spacing_m = 2000 }}"));
    let all = field.thermals_near(DVec3::NEG_Z * 100.0, 4000.0, 0.0);
    let thermal = all.max_by(|a, b| a.lift_m_s.total_cmp(&b.lift_m_s)).unwrap();
    assert!((2.0..=2.5).contains(&thermal.lift_m_s) && (40.0..=50.0).contains(&thermal.radius_m));
    let lift = |out_m: f64, time_s: f64| {
        let point = thermal.centre_ned_m + thermal.drift_ned_m_s * time_s + DVec3::Y * out_m;
        -field.air_at(point, time_s).wind_ned_m_s.z
    };
    assert_near(lift(0.0, 0.0), thermal.lift_m_s, 1e-9);
    assert!(lift(1.4 * thermal.radius_m, 0.0) < -0.3);
    let flow = |out_m: u32| lift(out_m.into(), 0.0) * TAU * f64::from(out_m);
    assert!((0..150).map(flow).sum::<f64>().abs() < 0.002 * (0..40).map(flow).sum::<f64>());

    assert_near(thermal.drift_ned_m_s.x, wind(&field, thermal.centre_ned_m).x, 0.05);
    assert!(lift(0.0, thermal.remaining_s - 100.0) > 1.5 && lift(0.0, thermal.remaining_s).abs() < 1e-6);
    assert_eq!(wind(&field, thermal.centre_ned_m.with_z(-800.0)).z, 0.0);
}

#[test]
fn the_air_never_jumps() {
    let mut field = field(
        "thermals = { lift_m_s = 5, diameter_m = 60, spacing_m = 120, life_s = 60 }
        hills = [{ north_m = 300, heading_deg = 70, height_m = 60, length_m = 200, face_m = 80 }]",
    );
    field.set_wind(8.0, 3.0).unwrap();
    for height_m in [1.0, 20.0, 400.0] {
        let air = |step: u32| {
            let step = f64::from(step);
            field.air_at(above(&field, 0.01 * step, 0.001 * step, height_m), 0.001 * step).wind_ned_m_s
        };
        let jump_m_s = (0..80_000).map(|step| air(step).distance(air(step + 1))).fold(0.0, f64::max);
        assert!(jump_m_s < 0.2, "{jump_m_s} m/s at {height_m} m");
    }
    assert!(
        places(100, 1e9).all(|place| field.air_at(place.extend(place.x), 1e7).wind_ned_m_s.length() < 50.0)
    );
}

#[test]
fn a_low_ridge_bends_the_wind_as_a_sheet_of_sources_does() {
    let ridge = "hills = [{ north_m = 2000, heading_deg = 90, height_m = 4, length_m = 10000, face_m = 100, left_face_m = 200 }]";
    let (hilly, open) = (field(&format!("{STEADY}{ridge}")), field(STEADY));
    for (north_m, height_m) in [(1850.0, 30.0), (1950.0, 5.0), (1950.0, 60.0), (2000.0, 10.0), (2120.0, 20.0)]
    {
        // Each metre of the ridge is a line source, as strong as the wind times its rise.
        let source = |at_m: f64| {
            let rise_m = above(&hilly, at_m - 0.5, 0.0, 0.0).z - above(&hilly, at_m + 0.5, 0.0, 0.0).z;
            let away = DVec3::new(north_m - at_m, 0.0, -height_m);
            rise_m / PI * away / away.length_squared()
        };
        let expected: DVec3 = (1890..2210).map(|at_m| source(at_m.into())).sum();
        let open_m_s = wind(&open, DVec3::NEG_Z * height_m).x;
        let change = wind(&hilly, above(&hilly, north_m, 0.0, height_m)) / open_m_s - DVec3::X;
        assert!(change.distance(expected) < 0.05 * expected.length(), "{change} against {expected}");
    }
}

#[test]
fn from_any_direction_the_wind_follows_the_ground_and_the_normal_is_square_to_it() {
    let mut field = field(&format!(
        "{STEADY}hills = [
        {{ north_m = 300, heading_deg = 70, height_m = 60, length_m = 400, face_m = 180, left_face_m = 90 }},
        {{ north_m = 400, east_m = 200, height_m = 40, face_m = 200 }}]"
    ));
    for (turn, place) in places(2000, 700.0).enumerate() {
        field.set_wind(8.0, turn as f64).unwrap();
        let ground = field.ground_at(place.extend(0.0));
        let wind = wind(&field, ground.point_ned_m - DVec3::Z * 1e-4);
        assert!(wind.dot(ground.normal_ned).abs() < 1e-3 * wind.length(), "{wind} at {place}");
        for step in [DVec3::X, DVec3::Y].map(|way| way * 1e-3) {
            let along = field.ground_at(ground.point_ned_m + step).point_ned_m - ground.point_ned_m;
            assert!(along.normalize().dot(ground.normal_ned).abs() < 1e-4);
        }
    }
}

#[test]
fn the_slope_lifts_in_front_and_has_a_rotor_behind_whichever_way_it_blows() {
    let mut field = stock("slope");
    assert_eq!(above(&field, 500.0, 0.0, 0.0).z, 60.0);
    assert!(field.trees.iter().all(|tree| field.ground_at(tree.foot_ned_m).point_ned_m == tree.foot_ned_m));
    let record = |field: &Field, point: DVec3| -> Vec<DVec3> {
        (0..3000).map(|step| field.air_at(point, 3.0 * f64::from(step)).wind_ned_m_s).collect()
    };
    let usual = |field: &Field, point: DVec3| mean(record(field, point).into_iter());
    assert_near(usual(&field, field.pilot_ned_m - DVec3::Z * 2.0).x, -8.0, 0.03);
    for (from_rad, windward_m, lee_m, downwind) in [(0.0, 70.0, -240.0, -1.0), (PI, -170.0, 130.0, 1.0)] {
        field.set_wind(8.0, from_rad).unwrap();
        let lift =
            [20.0, 80.0, 300.0].map(|height_m| -usual(&field, above(&field, windward_m, 0.0, height_m)).z);
        assert!(lift[0] > 2.0 && lift[1] < 0.8 * lift[0] && lift[2] < 0.3 * lift[0], "{lift:?}");
        let [front, behind] = [windward_m, lee_m].map(|north_m| above(&field, north_m, 0.0, 5.0));
        assert!(usual(&field, behind).x * downwind < -0.5);
        assert!(
            deviation(&record(&field, behind)).z
                > 2.0 * deviation(&record(&field, above(&field, -43.0, 0.0, 5.0))).z
        );
        assert!(usual(&field, front).x * downwind > 4.0);
    }
    // Along the ridge there is neither.
    field.set_wind(8.0, PI / 2.0).unwrap();
    let along = usual(&field, above(&field, 70.0, 0.0, 20.0));
    assert!(along.z.abs() < 0.2 && along.y < -8.0, "{along}");
}

#[test]
fn impossible_sites_are_refused_with_a_remedy() {
    for (keys, remedy) in [
        ("hills = [{ north_m = 60, height_m = 30, face_m = 100 }]", "move the hills clear of the strip"),
        ("hills = [{ north_m = 600, height_m = 80, face_m = 30 }]", "from 80 to 5000"),
        ("thermals = { lift_m_s = 2, diameter_m = 200, spacing_m = 100 }", "from 400 to 5000"),
        ("wind = { speed = 3 }", "speed_m_s"),
    ] {
        let message = try_field(keys).unwrap_err().to_string();
        assert!(message.contains(remedy), "{message}");
    }
}
