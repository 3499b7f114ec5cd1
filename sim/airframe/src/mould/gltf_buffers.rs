//! Opening a glTF file, and checking what the `gltf` crate would take on trust and panic at.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use gltf::accessor::{Accessor, DataType, Dimensions};
use gltf::buffer::{Source, View};
use gltf::{Document as Scene, Gltf};
use tipstall_store::Document;

/// For the file and its buffers together. Textures may be most of it, and are not used.
const LARGEST_BYTES: usize = 32 << 20;
const GLB_HEADER_BYTES: usize = 12;
pub(super) const EXPORT_AGAIN: &str = "export it again as glTF 2.0, with no compression";

/// The file called `name` beside `owner`, and each of its buffers.
pub(super) fn open(owner: &Document, name: &str) -> Result<(Scene, Vec<Vec<u8>>), String> {
    if ![".glb", ".gltf"].iter().any(|ending| name.to_lowercase().ends_with(ending)) {
        return Err("name a .glb or .gltf file".to_owned());
    }
    let bytes = owner.bytes_beside(name, LARGEST_BYTES).map_err(|why| why.to_string())?;
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    let (scene, mut blob) =
        parse(bytes).map_err(|why| format!("{name} cannot be read ({why}): {EXPORT_AGAIN}"))?;
    let (mut buffers, mut room) = (Vec::new(), LARGEST_BYTES);
    for buffer in scene.buffers() {
        let data = match buffer.source() {
            Source::Bin => blob.take().unwrap_or_default(),
            Source::Uri(uri) => match uri.strip_prefix("data:").and_then(|data| data.split_once(',')) {
                Some((_, encoded)) => STANDARD.decode(encoded).unwrap_or_default(),
                None => {
                    let folder = &name[..name.rfind(['/', '\\']).map_or(0, |slash| slash + 1)];
                    let beside = format!("{folder}{}", uri.replace("%20", " "));
                    owner.bytes_beside(&beside, LARGEST_BYTES).map_err(|why| why.to_string())?
                }
            },
        };
        let too_large =
            || format!("{name} has over {} MiB of data: leave its textures out", LARGEST_BYTES >> 20);
        room = room.checked_sub(data.len()).ok_or_else(too_large)?;
        buffers.push(data);
    }
    Ok((scene, buffers))
}

fn parse(bytes: &[u8]) -> Result<(Scene, Option<Vec<u8>>), String> {
    let length = bytes.get(8..GLB_HEADER_BYTES).and_then(|it| it.try_into().ok()).map(u32::from_le_bytes);
    if bytes.starts_with(b"glTF")
        && length.is_none_or(|it| !(GLB_HEADER_BYTES..=bytes.len()).contains(&(it as usize)))
    {
        return Err("it is cut short".to_owned());
    }
    let Gltf { document, blob } =
        Gltf::from_slice_without_validation(bytes).map_err(|why| why.to_string())?;
    let mut root = document.into_json();
    let mut attributes =
        root.meshes.iter().flat_map(|mesh| &mesh.primitives).flat_map(|it| it.attributes.values());
    if attributes.any(|accessor| accessor.value() >= root.accessors.len()) {
        return Err("a mesh names data that is not there".to_owned());
    }
    // What only changes how it is lit or textured does not matter here.
    root.extensions_required
        .retain(|name| !["_materials_", "_texture_", "_lights_"].iter().any(|it| name.contains(it)));
    Ok((Scene::from_json(root).map_err(|why| why.to_string())?, blob))
}

/// Whether `accessor` is a list of from 1 to `most` places.
pub(super) fn holds_places(accessor: &Accessor<'_>, most: usize) -> bool {
    (accessor.data_type(), accessor.dimensions()) == (DataType::F32, Dimensions::Vec3)
        && is_sound(accessor, most)
}

/// The same for indices.
pub(super) fn holds_indices(accessor: &Accessor<'_>, most: usize) -> bool {
    matches!(accessor.data_type(), DataType::U8 | DataType::U16 | DataType::U32)
        && accessor.dimensions() == Dimensions::Scalar
        && is_sound(accessor, most)
}

fn is_sound(accessor: &Accessor<'_>, most: usize) -> bool {
    let fits = |view: View<'_>, offset: usize| {
        let is_packed = view.stride().is_none_or(|stride| (accessor.size()..=256).contains(&stride));
        is_packed && [offset, view.offset(), view.length()].iter().all(|bytes| *bytes <= LARGEST_BYTES)
    };
    (1..=most).contains(&accessor.count())
        && accessor.view().is_none_or(|view| fits(view, accessor.offset()))
        && accessor.sparse().is_none_or(|sparse| {
            (1..=accessor.count()).contains(&sparse.count())
                && fits(sparse.indices().view(), sparse.indices().offset())
                && fits(sparse.values().view(), sparse.values().offset())
        })
}
