//! Which part of a drawing is on screen, and how large.

use crate::explorer::protocol::Rect;

/// The least zoom also bounds how much is on screen at once.
const LEAST_ZOOM: f64 = 0.04;
const MOST_ZOOM: f64 = 2.5;
const READABLE_ZOOM: f64 = 0.75;
/// Below this, letters are specks.
const LEAST_TEXT_ZOOM: f64 = 0.3;
/// This many pixels of the drawing always stay on screen.
const KEPT: f64 = 60.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Camera {
    /// The point of the drawing at the screen's top left.
    x: f64,
    y: f64,
    zoom: f64,
    /// The screen's width and height.
    pub size: (f64, f64),
    bounds: Rect,
}

impl Camera {
    pub fn is_ready(self) -> bool {
        self.zoom > 0.0 && self.size.0 > 0.0
    }

    pub fn has_text(self) -> bool {
        self.zoom >= LEAST_TEXT_ZOOM
    }

    pub fn visible(self) -> Rect {
        Rect {
            x: self.x,
            y: self.y,
            width: self.size.0 / self.zoom,
            height: self.size.1 / self.zoom,
        }
    }

    /// The style that puts an element over `area` of the drawing.
    pub fn place(self, area: Rect) -> String {
        let lengths = [area.x - self.x, area.y - self.y, area.width, area.height];
        let [left, top, width, height] = lengths.map(|length| (length * self.zoom).round() as i64);
        format!("left:{left}px;top:{top}px;width:{width}px;height:{height}px")
    }

    /// Shows all of a new drawing if it can be read so, and otherwise its entry.
    pub fn open(&mut self, bounds: Rect, entry: Rect) {
        self.bounds = bounds;
        self.fit();
        if self.zoom < READABLE_ZOOM {
            self.zoom = (self.size.0 / bounds.width).clamp(READABLE_ZOOM, 1.0);
            self.centre_on(entry);
            self.y = 0.0;
        }
    }

    pub fn fit(&mut self) {
        let zoom = (self.size.0 / self.bounds.width).min(self.size.1 / self.bounds.height);
        self.zoom = zoom.clamp(LEAST_ZOOM, 1.0);
        let middle = self.visible();
        self.centre_on(if zoom < LEAST_ZOOM { middle } else { self.bounds });
    }

    pub fn reveal(&mut self, area: Rect) {
        if !self.visible().covers(area) {
            self.centre_on(area);
        }
    }

    fn centre_on(&mut self, area: Rect) {
        let (visible, bounds) = (self.visible(), self.bounds);
        // It shows no more empty space than it must.
        let start = |middle: f64, shown: f64, whole: f64| match shown < whole {
            true => (middle - shown / 2.0).min(whole - shown).max(0.0),
            false => (whole - shown) / 2.0,
        };
        self.x = start(area.x + area.width / 2.0, visible.width, bounds.width);
        self.y = start(area.y + area.height / 2.0, visible.height, bounds.height);
    }

    /// By pixels of the screen.
    pub fn pan(&mut self, right: f64, down: f64) {
        let (visible, kept) = (self.visible(), KEPT / self.zoom);
        self.x =
            (self.x + right / self.zoom).min(self.bounds.width - kept).max(kept - visible.width);
        self.y =
            (self.y + down / self.zoom).min(self.bounds.height - kept).max(kept - visible.height);
    }

    /// Keeps a point of the screen still, or else its middle.
    pub fn zoom_by(&mut self, factor: f64, point: Option<(f64, f64)>) {
        let (x, y) = point.unwrap_or((self.size.0 / 2.0, self.size.1 / 2.0));
        let zoom = (self.zoom * factor).clamp(LEAST_ZOOM, MOST_ZOOM);
        let growth = zoom / self.zoom - 1.0;
        self.zoom = zoom;
        self.pan(x * growth, y * growth);
    }
}
