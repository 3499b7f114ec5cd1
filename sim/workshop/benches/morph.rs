//! What one frame of a drag costs on a 50-part aircraft: the edit, every mesh that it changes, and the part's sheet.
//! The baseline assembles and draws the whole aircraft, as a flight does.
#![expect(clippy::unwrap_used, reason = "stock files load")]

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use tipstall_protocol::Axis;
use tipstall_store::{Kind, Library};
use tipstall_workshop::{Design, Edit, Report};

const PARTS: usize = 50;

/// The biplane, with pods and weights along its wings and fuselage, and a mesh of nearly the most triangles.
fn fifty_parts() -> Design {
    let file = Library::stock().find(Kind::Aircraft, "biplane").unwrap();
    let biplane = Design::read(file.clone()).unwrap();
    let members = &biplane.layout().members;
    let carriers = [&members[0].name, &members.iter().find(|it| it.kind == "wing").unwrap().name];
    let part = |index: usize| {
        let (on, aft_mm, right_mm) = (carriers[index % 2], 40 + 3 * index, 9 * index * (index % 2));
        let shape = match index % 4 {
            0 | 1 => format!("kind = 'ballast'\nlength_mm = {index}\nwidth_mm = 8\nheight_mm = 5"),
            _ => format!(
                "kind = 'fuselage'\nstations = [{{ aft_mm = 0, width_mm = 4, height_mm = 4 }}, \
                 {{ aft_mm = 20, width_mm = 14, height_mm = 14 }}, {{ aft_mm = {}, width_mm = 4, height_mm = 4 }}]",
                40 + index
            ),
        };
        format!("\n[parts.extra-{index}]\non = '{on}'\naft_mm = {aft_mm}\nright_mm = {right_mm}\n{shape}\n")
    };
    let text = file.text().to_owned()
        + &(members.len()..PARTS - 1).map(part).collect::<String>()
        + &cowl(carriers[0]);
    Design::read(file.with_text(&text)).unwrap()
}

/// A ring of 4,900 triangles, which can be made longer.
fn cowl(on: &str) -> String {
    const STEPS: [usize; 2] = [70, 35];
    let steps = || (0..STEPS[0]).flat_map(|round| (0..STEPS[1]).map(move |along| (round, along)));
    let angle = |step: usize, of: usize| libm::sincos(std::f64::consts::TAU * step as f64 / of as f64);
    let index = |round: usize, along: usize| round % STEPS[0] * STEPS[1] + along % STEPS[1];
    let (mut vertices, mut faces, mut moves) = (String::new(), String::new(), String::new());
    for (round, along) in steps() {
        let [(sin, cos), (aft, out)] = [angle(round, STEPS[0]), angle(along, STEPS[1])];
        let [a, b, c, d] = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(r, l)| index(round + r, along + l));
        vertices +=
            &format!("v {:.1} {:.1} {:.1}\n", 30.0 * aft, (70.0 + 8.0 * out) * cos, (70.0 + 8.0 * out) * sin);
        faces += &format!("f {a} {b} {c}\nf {a} {c} {d}\n");
        moves += &format!("d {a} {:.0} 0 0\n", 30.0 * aft);
    }
    let mesh = format!("[meshes.ring]\ndata = '''\n{vertices}{faces}target long\n{moves}'''");
    format!("\n[parts.ring]\nkind = 'mesh'\non = '{on}'\nfile = 'ring'\n{mesh}\n")
}

fn triangles(design: &Design) -> usize {
    let mocks = design.layout().members.iter().flat_map(|it| it.placements.iter().map(|copy| it.mock(copy)));
    mocks.flat_map(|mock| &mock.appearance.skins).map(|skin| skin.triangles.len()).sum()
}

fn morph(criterion: &mut Criterion) {
    let design = fifty_parts();
    let members = &design.layout().members;
    println!("{} parts, {} triangles", members.len(), triangles(&design));
    let wing = &members.iter().find(|it| it.kind == "wing").unwrap().name;
    for (title, part, tweak, value) in [
        ("wing", wing, "span", 0.7),
        ("fuselage", &members[0].name, "length", 1.2),
        ("mesh", &"ring".to_owned(), "long", 0.5),
    ] {
        let edit = Edit::tweak(part, tweak, value);
        criterion.bench_function(&format!("morph the {title}"), |bencher| {
            bencher.iter(|| {
                let morphed = design.edited(black_box(&edit)).unwrap();
                (triangles(&morphed), morphed.layout().mass(), morphed.sheet(part))
            });
        });
    }
    let pitch = Edit::turn(&members[0].name, Axis::Pitch, 0.1);
    criterion.bench_function("turn every part", |it| it.iter(|| triangles(&design.edited(&pitch).unwrap())));
    criterion.bench_function("baseline: assemble and draw it all", |it| {
        it.iter(|| design.assemble().unwrap().appearance())
    });
    criterion.bench_function("off the frame: the report", |it| it.iter(|| Report::of(&design)));
}

criterion_group! { name = benches; config = Criterion::default().sample_size(20); targets = morph }
criterion_main!(benches);
