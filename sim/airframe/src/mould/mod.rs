//! Shapes that come from a modelling program: a mesh, its named points, and the targets that it blends toward.
//!
//! A glTF file is boiled down to a few lines of text, which can be written into an aircraft's file. The mould is
//! always read from those, so that it is the same to the bit wherever the aircraft goes.

mod facets;
mod gltf_buffers;
mod gltf_scene;
mod hulls;
mod text;

use std::sync::Arc;

use glam::DVec3;
use tipstall_store::{Document, Table};

pub(crate) use self::facets::{Facets, Foothold};
use crate::appearance::Colour;

const MOST_MESHES: usize = 32;
const MOST_TRIANGLES: usize = 5000;
const MOST_TARGETS: usize = 16;
const MOST_POINTS: usize = 32;
const MOST_SURFACES: usize = 8;

/// In the body frame, from the part's origin.
#[derive(Default)]
pub(crate) struct Mould {
    pub(crate) vertices: Vec<DVec3>,
    /// Anticlockwise from outside.
    pub(crate) triangles: Vec<[usize; 3]>,
    /// For each triangle.
    pub(crate) colours: Vec<Colour>,
    pub(crate) points: Vec<(String, DVec3)>,
    /// The leading and trailing corners of the root of each lifting surface, and then of its tip.
    pub(crate) surfaces: Vec<[[DVec3; 2]; 2]>,
    /// Each with how far it moves every vertex.
    pub(crate) targets: Vec<(String, Vec<DVec3>)>,
}

/// The meshes that one aircraft file can name: those under `[meshes]`, and the files that it has named so far.
pub(crate) struct Moulds<'a> {
    document: &'a Document,
    /// Each name, with its text. None is parsed until it is wanted.
    written: Vec<(String, String)>,
    fetched: Vec<(String, String)>,
    parsed: Vec<(String, Arc<Mould>)>,
    /// Of all that is under `[meshes]`.
    pub(crate) fingerprint: u64,
}

impl<'a> Moulds<'a> {
    pub(crate) fn read(document: &'a Document, top: &mut Table<'_>) -> Self {
        let (written, fetched, parsed) = Default::default();
        let mut moulds = Self { document, written, fetched, parsed, fingerprint: 0 };
        let Some(mut meshes) = top.table("meshes").or(None) else { return moulds };
        moulds.fingerprint = meshes.fingerprint_of_the_rest();
        let names = meshes.keys();
        if names.len() > MOST_MESHES {
            top.reject("meshes", format!("there are {} meshes", names.len()), too_many());
            meshes.ignore_the_rest();
            return moulds;
        }
        for name in names {
            let text = meshes.table(&name).required().map(|mut mesh| mesh.text("data").required());
            moulds.written.extend(text.map(|text| (name, text)));
        }
        moulds
    }

    /// The error is a cause and a remedy.
    pub(crate) fn find(&mut self, name: &str) -> Result<Arc<Mould>, String> {
        let key = name.to_lowercase();
        if let Some((_, mould)) = self.parsed.iter().find(|(known, _)| *known == key) {
            return Ok(mould.clone());
        }
        let mould = match self.written.iter().find(|(known, _)| *known == key) {
            Some((_, text)) => text.parse(),
            None if self.written.len() + self.fetched.len() == MOST_MESHES => return Err(too_many()),
            None => {
                let text = gltf_scene::import(self.document, name)?.to_string();
                self.fetched.push_mut((key.clone(), text)).1.parse()
            }
        };
        Ok(self.parsed.push_mut((key, Arc::new(mould?))).1.clone())
    }

    pub(crate) fn has_fetched(&self) -> bool {
        !self.fetched.is_empty()
    }

    /// The text of `document`, with every mesh that came from another file.
    pub(crate) fn written_into(&self, document: &Document) -> String {
        document.text_with("meshes", "data", &self.fetched)
    }
}

impl Mould {
    fn check_counts(&self) -> Result<(), String> {
        let counts = [
            ("triangles", self.triangles.len(), MOST_TRIANGLES),
            ("vertices", self.vertices.len(), 3 * MOST_TRIANGLES),
            ("morph targets", self.targets.len(), MOST_TARGETS),
            ("attachment points", self.points.len(), MOST_POINTS),
            ("lifting surfaces", self.surfaces.len(), MOST_SURFACES),
        ];
        let over = counts.into_iter().find(|(_, count, most)| count > most);
        over.map_or(Ok(()), |(what, _, most)| Err(too_detailed(what, most)))
    }
}

fn too_many() -> String {
    format!("use at most {MOST_MESHES} meshes in one aircraft")
}

fn too_detailed(what: &str, most: usize) -> String {
    format!("the mesh has over {most} {what}, the limit: simplify it, or make it several parts")
}
