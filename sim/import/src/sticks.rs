//! Giving each control to the sticks, by its name and failing that by where it is.

use crate::controls::Stretch;
use crate::draft::words;
use crate::geometry::{Gain, Layout, Wing};

use Job::{Aileron, Elevator, Flaps, Rudder, Spoilers};

#[derive(Clone, Copy, PartialEq)]
enum Job {
    Aileron,
    Elevator,
    Rudder,
    Flaps,
    Spoilers,
}

/// For each job: its key, and a sport model's throw. Only the levers' senses need to be right.
const THROWS: [(&str, f64); 5] = [
    ("aileron_deg", 18.0),
    ("elevator_deg", 25.0),
    ("rudder_deg", 25.0),
    ("flaps_deg", 30.0),
    ("spoilers_deg", -45.0),
];
/// Shares of the usual throw: for a surface that all moves, and for flaps that are also ailerons.
const ALL_MOVING_THROW: f64 = 0.5;
const FLAPERON_THROW: f64 = 0.3;

/// What a name that holds each of these is for. The first that it holds counts.
const NAMES: [(&str, &[Job]); 13] = [
    ("elevon", &[Aileron, Elevator]),
    ("taileron", &[Aileron, Elevator]),
    ("flaperon", &[Aileron, Flaps]),
    ("ruddervator", &[Elevator, Rudder]),
    ("ele", &[Elevator]),
    ("pitch", &[Elevator]),
    ("rud", &[Rudder]),
    ("yaw", &[Rudder]),
    ("spoil", &[Spoilers]),
    ("brake", &[Spoilers]),
    ("trim", &[]),
    ("ail", &[Aileron]),
    ("roll", &[Aileron]),
];

/// The share of each job's usual throw that a stretch has.
#[derive(Clone, Copy, Default)]
pub(crate) struct Throws([f64; 5]);

/// One control variable on one stretch.
struct Use<'a> {
    wing: &'a Wing,
    /// Indices of the wing and of its stretch.
    place: (usize, usize),
    gain: Gain,
    /// Whether it could be an aileron, for all that its name says.
    may_roll: bool,
    out_m: f64,
    jobs: Vec<Job>,
}

pub(crate) fn assign(stretches: &mut [Vec<Stretch>], layout: &Layout, warnings: &mut Vec<String>) {
    let mut uses = Vec::new();
    for (index, (wing, stretches)) in layout.wings.iter().zip(&*stretches).enumerate() {
        for (number, stretch) in stretches.iter().enumerate() {
            let gains = stretch.gains.iter().filter(|gain| !gain.left && gain.ratio != 0.0);
            uses.extend(gains.map(|gain| Use::new(layout, wing, (index, number), stretch, gain)));
        }
    }
    share_out(&mut uses, layout);
    for (job, stick) in [(Aileron, "aileron"), (Elevator, "elevator")] {
        if !has(&uses, job) {
            warnings.push(format!(
                "no CONTROL suits the {stick} stick: add one to the model, or to the aircraft file"
            ));
        }
    }
    for one in &uses {
        let same_control = uses.iter().filter(|other| other.gain.control == one.gain.control);
        let share = one.gain.ratio.abs() / same_control.map(|it| it.gain.ratio.abs()).fold(0.0, f64::max);
        let stretch = &mut stretches[one.place.0][one.place.1];
        one.jobs.iter().for_each(|job| stretch.throws.0[*job as usize] = share);
    }
}

/// Finds work for the sticks that no control was named or placed for.
fn share_out(uses: &mut [Use<'_>], layout: &Layout) {
    let outermost = uses.iter().filter(|it| it.may_roll).max_by(|a, b| a.out_m.total_cmp(&b.out_m));
    if let Some(out_m) = outermost.map(|it| it.out_m).filter(|_| !has(uses, Aileron)) {
        let is_outermost = |it: &&Use<'_>| it.may_roll && it.out_m > 0.95 * out_m;
        let controls: Vec<String> =
            uses.iter().filter(is_outermost).map(|it| it.gain.control.clone()).collect();
        uses.iter_mut()
            .filter(|it| controls.contains(&it.gain.control))
            .for_each(|it| it.jobs = vec![Aileron]);
    }
    let is_tailless = layout.wings.iter().all(|wing| wing.is_upright() || layout.is_lifting(wing));
    let is_vee = |wing: &Wing| wing.panels[0].run().y.abs() > 0.4 * wing.panels[0].span_m();
    let mut lend = |from: Job, to: Job, suits: &dyn Fn(&Wing) -> bool| {
        if !has(uses, to) {
            uses.iter_mut()
                .filter(|it| it.jobs.contains(&from) && suits(it.wing))
                .for_each(|it| it.jobs.push(to));
        }
    };
    lend(Aileron, Elevator, &|_| is_tailless);
    lend(Elevator, Aileron, &|wing| layout.is_lifting(wing));
    lend(Elevator, Rudder, &is_vee);
    lend(Rudder, Aileron, &|_| true);
}

fn has(uses: &[Use<'_>], job: Job) -> bool {
    uses.iter().any(|it| it.jobs.contains(&job))
}

impl<'a> Use<'a> {
    fn new(layout: &Layout, wing: &'a Wing, place: (usize, usize), stretch: &Stretch, gain: &Gain) -> Self {
        // "Tail" is no aileron.
        let name = words(&gain.control).collect::<Vec<_>>().join(" ");
        let name =
            if name.contains("taileron") { name } else { name.replace("tail", "").replace("trail", "") };
        let named = NAMES.iter().find(|(part, _)| name.contains(part)).map(|(_, jobs)| jobs.to_vec());
        let panel = &wing.panels[stretch.panels.end - 1];
        let placed = match panel.run().x.abs() < 0.5 * panel.span_m() {
            true => Rudder,
            false if layout.is_lifting(wing) => Flaps,
            false => Elevator,
        };
        let opposes = |it: &Gain| it.left && it.control == gain.control && it.ratio * gain.ratio < 0.0;
        let is_named_flap = name.contains("flap") || name.contains("camber");
        let may_roll =
            named.is_none() && placed == Flaps && (stretch.gains.iter().any(opposes) || !is_named_flap);
        let (out_m, jobs) = (panel.ribs[1].leading_edge.y.abs(), named.unwrap_or(vec![placed]));
        Self { wing, place, gain: gain.clone(), may_roll, out_m, jobs }
    }
}

impl Stretch {
    /// The keys and angles of its mix, on `wing`.
    pub(crate) fn mix_deg(&self, wing: &Wing) -> impl Iterator<Item = (&'static str, f64)> {
        let mut shares = self.throws.0;
        if shares[Aileron as usize] > 0.0 {
            shares[Flaps as usize] *= FLAPERON_THROW;
        }
        // A wing that runs to the left has its top underneath.
        if wing.panels[self.panels.start].run().x < 0.0 {
            shares[Flaps as usize..].iter_mut().for_each(|share| *share = -*share);
        }
        let scale = if self.chord_shares[0] > 0.9 { ALL_MOVING_THROW } else { 1.0 };
        let throws = THROWS.into_iter().zip(shares).filter(|(_, share)| *share != 0.0);
        throws.map(move |((key, throw), share)| (key, throw * share * scale))
    }
}
