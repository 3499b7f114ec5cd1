//! Sharing the edges of the window, so that nothing is written over anything else.

use bevy_egui::egui::{self, Align2, FontId, Id, LayerId, Order, Painter, Rect, Vec2, vec2};

use crate::camera::{INSET_CAPTION_POINTS, INSET_SIZE};
use crate::theme::{self, FOR_GLANCING, FOR_READING, Line, MARGIN, TEXT};

const GAP: f32 = 8.0;
const LINE_GAP: f32 = 2.0;

/// Room goes to whatever asks first. What then finds none is left out.
pub(crate) struct Edges {
    /// Over the marks in the scene, and under egui's own panels.
    pub(crate) painter: Painter,
    window: Rect,
    taken: Vec<Rect>,
}

impl Edges {
    /// Round a card's contents, as round a panel's.
    pub(crate) const PADDING: Vec2 = vec2(12.0, 8.0);
    /// Wide enough for most lines, and clear of the middle of the picture.
    pub(crate) const COLUMN_WIDTH: f32 = 305.0;
    /// The opacity of a card whose fine detail must not be confused with marks in the scene behind it.
    pub(super) const FOR_DETAIL: u8 = 250;

    /// `window` is as much of it as is free.
    pub(crate) fn new(context: &egui::Context, window: Rect) -> Self {
        Self {
            painter: context.layer_painter(LayerId::new(Order::Background, Id::new("cards"))),
            window,
            taken: Vec::new(),
        }
    }

    /// The window, less its margin.
    pub(crate) fn room(&self) -> Rect {
        self.window.shrink(MARGIN)
    }

    /// A panel that has its own place, whatever else is there.
    pub(crate) fn panel(&mut self, place: Align2, contents: impl FnOnce(&mut egui::Ui)) -> Rect {
        let mut rect = Rect::NOTHING;
        theme::panel(self.painter.ctx(), self.window, place, |ui| {
            contents(ui);
            rect = ui.min_rect().expand2(Self::PADDING);
        });
        *self.taken.push_mut(rect)
    }

    pub(crate) fn keep_room_for_the_inset(&mut self, under: Rect) {
        let size = Vec2::from(INSET_SIZE.to_array()) * self.window.size().min_elem()
            + Vec2::Y * INSET_CAPTION_POINTS;
        self.taken.push(Align2::RIGHT_TOP.anchor_size(under.right_bottom() + Vec2::DOWN * GAP, size));
    }

    /// The first room for `size`, from `place` onward along `way`, which is up, down, left or right.
    pub(crate) fn find(&self, size: Vec2, place: Align2, way: Vec2) -> Option<Rect> {
        let mut rect = place.align_size_within_rect(size, self.room());
        // Each move clears one for good.
        for _ in 0..self.taken.len() {
            let Some(other) = self.taken.iter().find(|it| it.expand(GAP - 1.0).intersects(rect)) else {
                break;
            };
            let reach = ((other.size() + size) / 2.0).dot(way.abs());
            rect = rect.translate(way * ((other.center() - rect.center()).dot(way) + reach + GAP));
        }
        self.room().expand(1.0).contains_rect(rect).then_some(rect)
    }

    pub(crate) fn take(&mut self, size: Vec2, place: Align2, way: Vec2) -> Option<Rect> {
        self.find(size, place, way).inspect(|rect| self.taken.push(*rect))
    }

    /// Takes room for contents of `size`, and paints a backing there. Returns the room within it.
    pub(crate) fn card(&mut self, size: Vec2, place: Align2, way: Vec2) -> Option<Rect> {
        self.card_of(FOR_GLANCING, size, place, way)
    }

    pub(crate) fn card_of(&mut self, opacity: u8, size: Vec2, place: Align2, way: Vec2) -> Option<Rect> {
        let rect = self.take(size + 2.0 * Self::PADDING, place, way)?;
        self.painter.rect_filled(rect, 8, theme::backing(opacity));
        Some(rect.shrink2(Self::PADDING))
    }

    /// A card of `lines`, which wrap at `width`. Returns whether there was room.
    pub(crate) fn write(
        &mut self,
        lines: impl IntoIterator<Item = Line>,
        width: f32,
        place: Align2,
        way: Vec2,
    ) -> bool {
        let lay_out =
            |(text, (size, colour))| self.painter.layout(text, FontId::proportional(size), colour, width);
        let lines: Vec<_> = lines.into_iter().map(lay_out).collect();
        let size = lines
            .iter()
            .map(|line| line.size())
            .fold(vec2(0.0, -LINE_GAP), |all, line| vec2(all.x.max(line.x), all.y + LINE_GAP + line.y));
        let Some(mut rect) = self.card_of(FOR_READING, size, place, way) else { return false };
        for line in lines {
            let height = line.size().y;
            self.painter.galley(rect.min, line, TEXT);
            rect.min.y += height + LINE_GAP;
        }
        true
    }

    #[cfg(test)]
    pub(crate) fn taken(&self) -> &[Rect] {
        &self.taken
    }
}
