//! A builder who works by pointing, and rulers that know nothing of how parts are placed.

use glam::DVec3;
use tipstall_airframe::{Airframe, Member};
use tipstall_store::{Document, Kind, Library};
use tipstall_workshop::{Catalogue, Design, Edit, Hand, Ray};

pub(crate) const SNAP_RAD: f64 = 0.005;

pub(crate) fn design(parts: &str) -> Design {
    Design::read(Document::new("test.toml", &format!("format = 1\nname = 'Test'\n{parts}\n"))).unwrap()
}

pub(crate) fn stock(name: &str) -> Design {
    Design::read(Library::stock().find(Kind::Aircraft, name).unwrap()).unwrap()
}

pub(crate) fn take(title: &str) -> Hand {
    Hand::of(Catalogue::read(&Library::stock()).entries.iter().find(|it| it.title == title).expect(title))
}

/// As a builder measures it, in millimetres.
pub(crate) fn at(aft: f64, right: f64, up: f64) -> DVec3 {
    DVec3::new(-aft, right, -up) / 1000.0
}

/// From two metres off.
pub(crate) fn looking(way: DVec3, point: DVec3) -> Ray {
    Ray::new(point - 2.0 * way.normalize(), way)
}

pub(crate) fn from_above(aft: f64, right: f64) -> Ray {
    looking(DVec3::Z, at(aft, right, 0.0))
}

pub(crate) fn from_the_right(aft: f64, up: f64) -> Ray {
    looking(DVec3::NEG_Y, at(aft, 0.0, up))
}

pub(crate) fn fuselage() -> Design {
    Design::default().put(&take("Fuselage"), from_above(0.0, 0.0))
}

pub(crate) fn glider() -> Design {
    fuselage()
        .put(&take("Wing"), from_above(310.0, 20.0))
        .put(&take("Tailplane"), from_the_right(900.0, 10.0))
        .put(&take("Fin"), from_the_right(900.0, 10.0))
        .put(&take("Battery, 3S 2200"), from_the_right(80.0, -5.0))
}

pub(crate) trait Building {
    fn put(&self, hand: &Hand, ray: Ray) -> Design;
    fn tweak(&self, part: &str, name: &str, value: f64) -> Design;
    fn after(&self, edit: Edit) -> Design;
    fn part(&self, name: &str) -> &Member;
    /// In the body frame.
    fn point(&self, part: &str, name: &str) -> DVec3;
}

impl Building for Design {
    #[track_caller]
    fn put(&self, hand: &Hand, ray: Ray) -> Design {
        self.after(hand.aim(self, &ray, SNAP_RAD).expect("nowhere to put it").edit)
    }

    #[track_caller]
    fn tweak(&self, part: &str, name: &str, value: f64) -> Design {
        self.after(Edit::tweak(part, name, value))
    }

    #[track_caller]
    fn after(&self, edit: Edit) -> Design {
        self.edited(&edit).unwrap()
    }

    #[track_caller]
    fn part(&self, name: &str) -> &Member {
        &self.layout().members[self.layout().find(name).expect(name)]
    }

    #[track_caller]
    fn point(&self, part: &str, name: &str) -> DVec3 {
        self.part(part).origin() + self.part(part).points().iter().find(|it| it.name == name).expect(name).at
    }
}

#[track_caller]
pub(crate) fn assert_near(found: DVec3, expected: DVec3, within_mm: f64) {
    assert!(
        found.distance(expected) * 1e3 <= within_mm,
        "{:.2} mm is not {:.2}",
        found * 1e3,
        expected * 1e3
    );
}

/// Those that are drawn of the file's part at `entry`, on the whole assembled aircraft.
pub(crate) fn triangles(airframe: &Airframe, entry: usize) -> Vec<[DVec3; 3]> {
    let skins =
        airframe.appearance().skins.into_iter().filter(|skin| airframe.segments[skin.segment].entry == entry);
    skins
        .flat_map(|skin| {
            skin.triangles.iter().map(|it| it.map(|at| skin.vertices[at].position)).collect::<Vec<_>>()
        })
        .collect()
}

pub(crate) fn gap_m(triangles: &[[DVec3; 3]], point: DVec3) -> f64 {
    let to_side = |from: DVec3, to: DVec3| {
        point.distance(
            from.lerp(to, ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0)),
        )
    };
    let to_triangle = |&[a, b, c]: &[DVec3; 3]| {
        let (normal, sides) = ((b - a).cross(c - a).normalize(), [(a, b), (b, c), (c, a)]);
        match sides.iter().all(|(from, to)| (to - from).cross(point - from).dot(normal) >= 0.0) {
            true => (point - a).dot(normal).abs(),
            false => sides.iter().map(|(from, to)| to_side(*from, *to)).fold(f64::INFINITY, f64::min),
        }
    };
    triangles.iter().map(to_triangle).fold(f64::INFINITY, f64::min)
}

/// Over 342 directions: the most that the drawn skin of a part reaches beyond its hulls, and they beyond it.
pub(crate) fn hull_errors_m(airframe: &Airframe, entry: usize) -> [f64; 2] {
    let skin = triangles(airframe, entry);
    let hulls =
        || airframe.segments.iter().filter(|it| it.entry == entry).flat_map(|it| it.hulls.iter().flatten());
    let steps = (0..343).map(|step| DVec3::from([1, 7, 49].map(|by| f64::from(step / by % 7 - 3))));
    let error_m = |way: DVec3| {
        let reach =
            |points: &mut dyn Iterator<Item = &DVec3>| points.map(|it| it.dot(way)).fold(f64::MIN, f64::max);
        reach(&mut hulls()) - reach(&mut skin.iter().flatten())
    };
    steps
        .filter_map(DVec3::try_normalize)
        .map(error_m)
        .fold([0.0; 2], |[skin, hulls], it| [(-it).max(skin), it.max(hulls)])
}
