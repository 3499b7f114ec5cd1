//! The strokes, labels and symbols that the overlays and the charts share.

use bevy_egui::egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Shape, Stroke, Vec2, vec2};

use crate::theme::{TEXT, backing};

/// For what is neither good nor bad.
pub(crate) const NEUTRAL: Color32 = Color32::from_rgb(110, 205, 255);

pub(crate) fn text(painter: &Painter, at: Pos2, anchor: Align2, words: &str, size: f32, colour: Color32) {
    // Each size takes its own room in the font's texture.
    painter.text(at, anchor, words, FontId::proportional(size.round()), colour);
}

/// Words in the scene, on a backing of their own.
pub(crate) fn tag(painter: &Painter, at: Pos2, anchor: Align2, words: String, colour: Color32) {
    let (laid_out, padding) =
        (painter.layout_no_wrap(words, FontId::proportional(12.0), colour), vec2(5.0, 2.0));
    let rect = anchor.anchor_size(at, laid_out.size() + 2.0 * padding);
    painter.rect_filled(rect, 4, backing(200).gamma_multiply_u8(colour.a()));
    painter.galley(rect.min + padding, laid_out, colour);
}

/// A tag that stands `offset` from the place that it tells of.
pub(super) fn callout(painter: &Painter, at: Pos2, offset: Vec2, words: String, colour: Color32) {
    edged_line(painter, vec![at + offset.normalized() * 8.0, at + offset], Stroke::new(1.5, colour));
    let anchor = if offset.x > 0.0 { Align2::LEFT_CENTER } else { Align2::RIGHT_CENTER };
    tag(painter, at + offset, anchor, words, colour);
}

/// With a dark edge, to be seen against sky and grass alike.
pub(super) fn edged_line(painter: &Painter, corners: Vec<Pos2>, stroke: Stroke) {
    painter.line(corners.clone(), edge_of(stroke));
    painter.line(corners, stroke);
}

fn edge_of(stroke: Stroke) -> Stroke {
    Stroke::new(stroke.width + 1.6, backing(stroke.color.a() / 2).gamma_multiply_u8(stroke.color.a()))
}

/// A convex polygon. Unlike egui's own, it grows no spikes when it is seen edge on.
pub(crate) fn fill(painter: &Painter, corners: impl IntoIterator<Item = Pos2>, colour: Color32) {
    let mut mesh = Mesh::default();
    corners.into_iter().for_each(|corner| mesh.colored_vertex(corner, colour));
    (2..mesh.vertices.len() as u32).for_each(|last| mesh.add_triangle(0, last - 1, last));
    if !mesh.is_empty() {
        painter.add(mesh);
    }
}

/// A shape for each meaning, so that none rests on colour alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symbol {
    Dot,
    Ring,
    Cross,
    /// Solid.
    Up,
    /// Hollow.
    Down,
    Diamond,
    House,
    Post,
    Dash,
    Dots,
    /// The draughtsman's mark for a centre of gravity.
    Quartered,
}

impl Symbol {
    pub(crate) fn draw(self, painter: &Painter, at: Pos2, radius: f32, colour: Color32) {
        let stroke = Stroke::new((radius / 3.0).clamp(1.5, 2.0), colour);
        let placed =
            |corners: &[(f32, f32)]| corners.iter().map(|it| at + Vec2::from(*it) * radius).collect();
        let line = |corners: &[(f32, f32)]| edged_line(painter, placed(corners), stroke);
        let rim = Stroke::new(1.0, edge_of(stroke).color);
        let solid =
            |corners: &[(f32, f32)]| _ = painter.add(Shape::convex_polygon(placed(corners), colour, rim));
        match self {
            Self::Dot => _ = painter.circle(at, 0.7 * radius, colour, rim),
            Self::Ring => {
                for stroke in [edge_of(stroke), stroke] {
                    painter.circle_stroke(at, radius - stroke.width / 2.0, stroke);
                }
            }
            Self::Cross => {
                [1.0, -1.0].into_iter().for_each(|way| line(&[(-0.9, -0.9 * way), (0.9, 0.9 * way)]))
            }
            Self::Up => solid(&[(0.0, -1.2), (1.15, 0.9), (-1.15, 0.9)]),
            Self::Down => line(&[(0.0, -0.7), (0.9, -0.7), (0.0, 0.9), (-0.9, -0.7), (0.0, -0.7)]),
            Self::Diamond => {
                line(&[(0.5, -0.5), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0), (0.5, -0.5)])
            }
            Self::House => solid(&[(0.0, -1.2), (1.0, -0.2), (1.0, 1.0), (-1.0, 1.0), (-1.0, -0.2)]),
            Self::Post => line(&[(0.0, -1.2), (0.0, 1.2)]),
            Self::Dash => line(&[(-1.2, 0.0), (1.2, 0.0)]),
            Self::Dots => {
                for along in [-1.0, 0.0, 1.0] {
                    painter.circle_filled(at + Vec2::X * along * radius, 1.3, colour);
                }
            }
            Self::Quartered => {
                painter.circle(at, radius, backing(255), Stroke::new(1.2, TEXT));
                for way in [1.0, -1.0] {
                    let quarter = [(0.0, 0.0), (1.0, 0.0), (0.87, 0.5), (0.5, 0.87), (0.0, 1.0)];
                    fill(painter, quarter.map(|it| at + Vec2::from(it) * radius * way), colour);
                }
            }
        }
    }
}
