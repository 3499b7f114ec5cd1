//! Parts that can be brought into a design together.

use std::sync::Arc;

use tipstall_airframe::Layout;

use crate::tables::Tables;
use crate::{Design, Refusal};

/// One part and all that it carries: an entry of the catalogue, or a copy from a design.
#[derive(Clone, Debug)]
pub(crate) struct Assembly {
    /// With every airfoil and mesh written in.
    pub(crate) tables: Arc<Tables>,
    pub(crate) layout: Layout,
    /// The index of the part that carries the rest. The layout's other parts do not come with it.
    pub(crate) top: usize,
}

/// Only copies of one are equal.
impl PartialEq for Assembly {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.tables, &other.tables) && self.top == other.top
    }
}

impl Assembly {
    pub(crate) fn copied_from(design: &Design, part: &str) -> Result<Self, Refusal> {
        let tables = Tables::of(&design.self_contained_text()?)?.into();
        Ok(Self { tables, layout: design.layout().clone(), top: design.index_of(part)? })
    }

    /// Each of its parts' names, with one like it that `layout` does not have.
    pub(crate) fn names_in(&self, layout: &Layout) -> Vec<(String, String)> {
        let mut names: Vec<(String, String)> = Vec::new();
        let members = self.layout.members.iter().enumerate();
        for (_, member) in members.filter(|(index, _)| self.layout.hangs_from(*index, self.top)) {
            let is_free =
                |name: &String| layout.find(name).is_none() && names.iter().all(|(_, new)| new != name);
            let stem = member.name.rsplit_once('-').filter(|(_, number)| number.parse::<u32>().is_ok());
            let numbered =
                (2..).map(|number| format!("{}-{number}", stem.map_or(&*member.name, |(stem, _)| stem)));
            let new = std::iter::once(member.name.clone()).chain(numbered).find(is_free).unwrap_or_default();
            names.push((member.name.clone(), new));
        }
        names
    }
}
