//! What the builder has picked up, and where it would go if they let go.

use glam::DVec3;
use tipstall_airframe::{Layout, Member, Placement};

use crate::assembly::Assembly;
use crate::catalogue::Stock;
use crate::edit::Change;
use crate::fixing::{Landing, can_be_held_by};
use crate::links::is_a_rotor;
use crate::modules::Module;
use crate::target::{Target, on_the_surface, share_of_span, usual_grip};
use crate::{Design, Edit, Entry, Grip, Hit, Ray, Refusal};

/// An edge is snapped to through this much of what hides it. A stack point is shown through anything.
const HIDDEN_BY_M: f64 = 0.06;
/// A rotor has nowhere else to go, so it finds a shaft this far off the pointer.
const SHAFT_REACH_RAD: f64 = 0.08;
/// A part whose mass is this far to one side of its origin makes a pair even from the centre line.
const SIDEWAYS_M: f64 = 0.005;

/// Something from the catalogue, a copy, or a part that has been lifted off.
#[derive(Clone, Debug)]
pub struct Hand {
    /// What it is held by. With none, the point that suits each place is used.
    pub grip: Option<Grip>,
    /// Whether it gets a mirrored copy, where that would not lie on top of it.
    pub mirror: bool,
    load: Load,
}

#[derive(Clone, Debug)]
enum Load {
    New(Assembly),
    /// An index into the layout of the design that it is still in.
    Lifted(Layout, usize),
    Module(Module),
}

/// What letting go would do.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Aim {
    /// The change.
    pub edit: Edit,
    /// Where, in the body frame.
    pub at: DVec3,
    /// The same in words, such as "on the nose of fuselage".
    pub words: String,
}

impl Hand {
    /// Takes an entry of the catalogue.
    pub fn of(entry: &Entry) -> Self {
        Self::holding(match &entry.stock {
            Stock::Parts(assembly) => Load::New(assembly.clone()),
            Stock::Module(module) => Load::Module(module.clone()),
        })
    }

    /// Takes a copy of `part`, and of all that it carries.
    pub fn copy(design: &Design, part: &str) -> Result<Self, Refusal> {
        Ok(Self::holding(Load::New(Assembly::copied_from(design, part)?)))
    }

    /// Takes `part` itself.
    pub fn lift(design: &Design, part: &str) -> Result<Self, Refusal> {
        match design.index_of(part)? {
            0 => Err(Refusal(format!("`{part}` carries all the rest, so there is nothing to fix it to"))),
            index => Ok(Self::holding(Load::Lifted(design.layout().clone(), index))),
        }
    }

    fn holding(load: Load) -> Self {
        let hand = Self { grip: None, mirror: false, load };
        Self { mirror: hand.parts().is_some_and(|(layout, top)| layout.members[top].mirror), ..hand }
    }

    /// Each part and point that it could be held by.
    pub fn grips(&self) -> Vec<Grip> {
        let Some((layout, top)) = self.parts() else { return Vec::new() };
        let members =
            layout.members.iter().enumerate().filter(|(index, _)| can_be_held_by(layout, top, *index));
        let grips = members.flat_map(|(_, member)| {
            let points = member.points().into_iter().filter(|point| !point.takes_a_rotor);
            points.map(|point| Grip { part: member.name.clone(), point: point.name })
        });
        grips.collect()
    }

    /// The stack points of `design` that it would snap to, in the body frame.
    pub fn stack_points(&self, design: &Design) -> Vec<DVec3> {
        self.stacks(design.layout()).iter().map(|target| target.at).collect()
    }

    /// Where to point it, in words.
    pub fn hint(&self) -> &'static str {
        match self.top() {
            None => "Point at a wing, tailplane or fin",
            Some(top) if is_a_rotor(top) => "Point at the shaft of a motor or engine that has no propeller",
            Some(_) => "Point at the aircraft",
        }
    }

    /// What letting go along `ray` would do. It snaps to points, edges and the centre line within `snap_rad` of that.
    pub fn aim(&self, design: &Design, ray: &Ray, snap_rad: f64) -> Option<Aim> {
        let layout = design.layout();
        let hit = ray.hits(layout).into_iter().find(|hit| self.can_land_on(layout, hit.member));
        let Some(top) = self.top() else { return self.aim_module(layout, ray, hit?) };
        if layout.members.is_empty() {
            let grip = self.grip.clone().or_else(|| self.grips().into_iter().next())?;
            let landing = Landing { carrier: None, at: DVec3::ZERO, grip, mirror: self.makes_a_pair(0.0) };
            return Some(Aim {
                edit: self.edit(landing)?,
                at: DVec3::ZERO,
                words: "on the bench".to_owned(),
            })
            .filter(|_| !is_a_rotor(top));
        }
        let target = if is_a_rotor(top) {
            nearest(self.stacks(layout), ray, SHAFT_REACH_RAD)
        } else {
            // From the side, a tailplane's tip covers the tail, which is the likelier place for a single part.
            let (likely, others) =
                self.stacks(layout).into_iter().partition(|it| self.mirror || it.at.y == 0.0);
            let mut edges = self.edges(layout, ray);
            edges.retain(|it| hit.is_none_or(|hit| ray.depth_of(it.at) < hit.depths_m[0] + HIDDEN_BY_M));
            let snapped = [likely, others, edges].into_iter().find_map(|it| nearest(it, ray, snap_rad));
            snapped.or_else(|| hit.map(|hit| on_the_surface(layout, ray, hit)))
        }?;
        self.land(layout, &target, snap_rad * ray.depth_of(target.at))
    }

    fn land(&self, layout: &Layout, target: &Target, snap_m: f64) -> Option<Aim> {
        let (top, mut carrier) = (self.top()?, &layout.members[target.member]);
        let grip = self.grip.clone().unwrap_or_else(|| usual_grip(top, carrier, target));
        let inside = target.inside.filter(|_| grip.point == "middle");
        let (mut at, mut placement) = (inside.unwrap_or(target.at), target.placement);

        if target.can_slide() && snap_m > 0.0 {
            // A pair of wings meets in the middle of its fuselage, and a load rides there.
            let goes_to_its_middle = inside.is_some() || (top.kind == "wing" && self.mirror);
            if carrier.kind == "fuselage"
                && (goes_to_its_middle || (at.y - placement.origin.y).abs() < snap_m)
            {
                at.y = placement.origin.y;
            } else if at.y.abs() < snap_m {
                at.y = 0.0;
            }
        }
        // On a pair it would be doubled, and the two would lie in one place.
        if at.y == 0.0 && !is_a_rotor(top) {
            let single = layout
                .line_of(target.member)
                .map(|it| &layout.members[it])
                .find(|it| it.placements.len() == 1);
            (carrier, placement) =
                single.map_or((carrier, placement), |single| (single, single.placements[0]));
        }

        let mut own = placement.direction(at - placement.origin);
        let mirror = carrier.placements.len() == 1 && self.makes_a_pair(own.y);
        own.y = if mirror { own.y.abs() } else { own.y };
        let name = &layout.members[target.member].name;
        let words = match &target.name {
            Some(point) => format!("on the {point} of {name}"),
            None => format!("{} {name}", if inside.is_some() { "in" } else { "on" }),
        };
        let edit = self.edit(Landing { carrier: Some(carrier.name.clone()), at: own, grip, mirror })?;
        Some(Aim { edit, at, words })
    }

    fn aim_module(&self, layout: &Layout, ray: &Ray, hit: Hit) -> Option<Aim> {
        let (Load::Module(module), wing, at) =
            (&self.load, &layout.members[hit.member], ray.at(hit.depths_m[0]))
        else {
            return None;
        };
        let placement = wing.placements[hit.copy];
        let share = share_of_span(wing, placement.direction(at - placement.origin));
        Some(Aim {
            edit: Change::Fit(module.clone(), share).to(&wing.name),
            at,
            words: format!("on {}", wing.name),
        })
    }

    fn edit(&self, landing: Landing) -> Option<Edit> {
        match &self.load {
            Load::New(assembly) => Some(Change::Add(assembly.clone(), landing).to("")),
            Load::Lifted(layout, top) => Some(Change::Reattach(landing).to(&layout.members[*top].name)),
            Load::Module(_) => None,
        }
    }

    fn parts(&self) -> Option<(&Layout, usize)> {
        match &self.load {
            Load::New(assembly) => Some((&assembly.layout, assembly.top)),
            Load::Lifted(layout, top) => Some((layout, *top)),
            Load::Module(_) => None,
        }
    }

    fn top(&self) -> Option<&Member> {
        self.parts().map(|(layout, top)| &layout.members[top])
    }

    fn makes_a_pair(&self, right_m: f64) -> bool {
        let reaches_out =
            |top: &Member| (top.mass(&top.placements[0]).centre - top.origin()).y.abs() > SIDEWAYS_M;
        self.mirror && self.top().is_some_and(|top| !is_a_rotor(top) && (right_m != 0.0 || reaches_out(top)))
    }

    fn is_holding(&self, layout: &Layout, index: usize) -> bool {
        matches!(self.load, Load::Lifted(_, top) if layout.hangs_from(index, top))
    }

    fn can_land_on(&self, layout: &Layout, index: usize) -> bool {
        let member = &layout.members[index];
        let suits = if self.top().is_some() {
            !is_a_rotor(member) && member.kind != "wire"
        } else {
            member.kind == "wing"
        };
        suits && !self.is_holding(layout, index)
    }

    /// Each copy of each part that it could land on.
    fn carriers<'a>(&self, layout: &'a Layout) -> impl Iterator<Item = (usize, &'a Member, Placement)> {
        let members = layout.members.iter().enumerate().filter(|(index, _)| self.can_land_on(layout, *index));
        members.flat_map(|(index, member)| {
            member.placements.iter().map(move |placement| (index, member, *placement))
        })
    }

    fn stacks(&self, layout: &Layout) -> Vec<Target> {
        let Some(wants_a_shaft) = self.top().map(is_a_rotor) else { return Vec::new() };
        let has_a_rotor = |machine: usize| {
            let mut carried = layout.members.iter().enumerate().filter(|(_, it)| it.carrier == Some(machine));
            carried.any(|(index, it)| is_a_rotor(it) && !self.is_holding(layout, index))
        };
        let mut targets = Vec::new();
        for (index, member, placement) in
            self.carriers(layout).filter(|(it, ..)| !(wants_a_shaft && has_a_rotor(*it)))
        {
            let points =
                member.points().into_iter().filter(|it| it.is_stack && it.takes_a_rotor == wants_a_shaft);
            targets.extend(points.map(|it| Target::named(index, placement, &it.name, it.at, it.outward)));
        }
        targets
    }

    /// The point of each edge that is nearest to `ray`.
    fn edges(&self, layout: &Layout, ray: &Ray) -> Vec<Target> {
        let mut targets = Vec::new();
        for (index, member, placement) in self.carriers(layout) {
            targets.extend(member.edges().into_iter().filter_map(|edge| {
                let [inner, outer] = edge.ends;
                let share = ray.along(placement.point(inner), placement.direction(outer - inner))?;
                Some(Target::named(
                    index,
                    placement,
                    edge.name,
                    inner.lerp(outer, share.clamp(0.0, 1.0)),
                    edge.outward,
                ))
            }));
        }
        targets
    }
}

fn nearest(targets: Vec<Target>, ray: &Ray, reach_rad: f64) -> Option<Target> {
    let near = targets.into_iter().filter(|it| ray.angle_to(it.at) < reach_rad);
    near.min_by(|a, b| ray.angle_to(a.at).total_cmp(&ray.angle_to(b.at)))
}
