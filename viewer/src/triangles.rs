//! Building a mesh from coloured triangles.

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;

#[derive(Clone, Copy)]
pub(crate) struct Corner {
    pub(crate) position: Vec3,
    pub(crate) normal: Vec3,
    pub(crate) colour: LinearRgba,
    pub(crate) uv: Vec2,
}

impl Corner {
    pub(crate) fn new(position: Vec3, normal: Vec3, colour: impl Into<LinearRgba>) -> Self {
        Self { position, normal, colour: colour.into(), uv: Vec2::ZERO }
    }
}

#[derive(Default)]
pub(crate) struct Triangles {
    corners: Vec<Corner>,
    indices: Vec<u32>,
}

impl Triangles {
    /// Adds three corners to a triangle, anticlockwise from outside.
    pub(crate) fn add(&mut self, corners: impl IntoIterator<Item = Corner>) {
        for corner in corners {
            self.indices.push(self.corners.len() as u32);
            self.corners.push(corner);
        }
    }

    /// Adds a sheet of `cells`. `corner` is given shares from 0 to 1 of the way across and up it,
    /// as seen from outside.
    pub(crate) fn add_sheet(&mut self, cells: [u32; 2], corner: impl Fn(f32, f32) -> Corner) {
        let ([columns, rows], first) = (cells, self.corners.len() as u32);
        for (row, column) in (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column))) {
            self.corners.push(corner(column as f32 / columns as f32, row as f32 / rows as f32));
            if row < rows && column < columns {
                let (here, above) =
                    (first + row * (columns + 1) + column, first + (row + 1) * (columns + 1) + column);
                self.indices.extend([here, here + 1, above + 1, here, above + 1, above]);
            }
        }
    }
}

impl From<Triangles> for Mesh {
    fn from(Triangles { corners, indices }: Triangles) -> Self {
        let each = || corners.iter();
        Self::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Self::ATTRIBUTE_POSITION, each().map(|c| c.position).collect::<Vec<_>>())
            .with_inserted_attribute(Self::ATTRIBUTE_NORMAL, each().map(|c| c.normal).collect::<Vec<_>>())
            .with_inserted_attribute(Self::ATTRIBUTE_UV_0, each().map(|c| c.uv).collect::<Vec<_>>())
            .with_inserted_attribute(
                Self::ATTRIBUTE_COLOR,
                each().map(|c| c.colour.to_vec4()).collect::<Vec<_>>(),
            )
            .with_inserted_indices(Indices::U32(indices))
    }
}
