//! Scrolls a list of equal rows of which only the visible ones exist.
//!
//! Browsers cap an element's height, so a longer list has a scaled scroll bar. Its true position
//! is kept here, and the wheel and the keys move that, pixel for pixel.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use web_sys::Element;
use yew::prelude::*;

use super::dom;

/// Below every browser's cap, zoomed in too.
const TALLEST_ELEMENT: f64 = 4_000_000.0;

#[derive(Clone)]
pub struct Viewport {
    /// For the scrolling element.
    pub node: NodeRef,
    state: Rc<Cell<State>>,
    redraw: UseForceUpdateHandle,
}

#[derive(Clone, Copy, Default)]
struct State {
    count: u32,
    row_height: f64,
    width: f64,
    height: f64,
    /// How far the list is scrolled, at its true height.
    top: f64,
    /// The scroll bar's position that stands for `top`.
    scroll_top: i32,
}

impl State {
    fn total(self) -> f64 {
        f64::from(self.count) * self.row_height
    }

    fn is_scaled(self) -> bool {
        self.total() > TALLEST_ELEMENT
    }

    fn last_top(self) -> f64 {
        (self.total() - self.height).max(0.0)
    }

    fn last_scroll_top(self) -> f64 {
        (self.total().min(TALLEST_ELEMENT) - self.height).max(1.0)
    }
}

#[hook]
pub fn use_viewport(row_height: u32) -> Viewport {
    let state =
        use_memo((), |()| Cell::new(State { row_height: row_height.into(), ..State::default() }));
    let viewport = Viewport { node: use_node_ref(), state, redraw: use_force_update() };
    let watched = viewport.clone();
    use_effect_with((), move |()| {
        let watchers = watched.watch();
        move || drop(watchers)
    });
    viewport
}

/// Tells the viewport how many rows there are, and scrolls to `row` whenever `occasion` changes.
#[hook]
pub fn use_scroll_to(viewport: &Viewport, count: u32, row: Option<u32>, occasion: (u32, u32)) {
    viewport.state.update(|state| State { count, ..state });
    let (resized, revealing) = (viewport.clone(), viewport.clone());
    use_effect_with(count, move |_| resized.scroll_to(resized.state.get().top));
    use_effect_with((occasion, viewport.is_measured()), move |_| {
        row.inspect(|row| revealing.reveal(*row));
    });
}

impl Viewport {
    pub fn is_measured(&self) -> bool {
        self.state.get().height > 0.0
    }

    pub fn width(&self) -> f64 {
        self.state.get().width
    }

    pub fn count(&self) -> u32 {
        self.state.get().count
    }

    pub fn rows_per_page(&self) -> u32 {
        let State { height, row_height, .. } = self.state.get();
        ((height / row_height) as u32).max(1)
    }

    pub fn visible(&self) -> Range<u32> {
        let state @ State { top, height, row_height, count, .. } = self.state.get();
        let top = top.min(state.last_top());
        (top / row_height) as u32..(((top + height) / row_height).ceil() as u32).min(count)
    }

    /// Wraps the visible rows. They stick to the viewport, so no scroll can outrun them.
    pub fn frame(&self, rows: Html) -> Html {
        let state = self.state.get();
        let extent = state.total().min(TALLEST_ELEMENT);
        let (window, shift) =
            (state.height.min(extent), state.top.min(state.last_top()) % state.row_height);
        html! {
            <div role="presentation" style={format!("height:{}px", extent as u32)}>
                <div class="window" role="presentation" style={format!("height:{}px", window as u32)}>
                    <div role="presentation" style={format!("top:-{}px", shift as u32)}>{rows}</div>
                </div>
            </div>
        }
    }

    /// Scrolls just enough for a row next to the edge, and puts a farther one a third down.
    fn reveal(&self, row: u32) {
        let State { top, height, row_height, .. } = self.state.get();
        let y = f64::from(row) * row_height;
        let nearest = top.max(y + row_height - height).min(y);
        let is_near = (nearest - top).abs() <= 2.0 * row_height;
        let third_down = y - f64::from(self.rows_per_page() / 3) * row_height;
        if self.is_measured() {
            self.scroll_to(if is_near { nearest } else { third_down });
        }
    }

    fn scroll_to(&self, top: f64) {
        let Some(element) = self.node.cast::<Element>() else { return };
        let state = self.state.get();
        let top = top.min(state.last_top()).max(0.0);
        element.set_scroll_top(
            (top * state.last_scroll_top() / state.last_top().max(1.0)).round() as i32
        );
        self.state.set(State { top, scroll_top: element.scroll_top(), ..state });
        self.redraw.force_update();
    }

    fn follow_scroll_bar(&self, element: &Element) {
        let (state, scroll_top) = (self.state.get(), element.scroll_top());
        if scroll_top != state.scroll_top {
            let at_end = f64::from(scroll_top + 1) >= state.last_scroll_top();
            let share = if at_end && scroll_top > 0 {
                1.0
            } else {
                f64::from(scroll_top) / state.last_scroll_top()
            };
            self.state.set(State { top: (share * state.last_top()).round(), scroll_top, ..state });
            self.redraw.force_update();
        }
    }

    fn follow_wheel(&self, event: &WheelEvent) {
        let state = self.state.get();
        let is_vertical = event.delta_y().abs() > event.delta_x().abs() && !event.shift_key();
        if state.is_scaled() && is_vertical && !event.ctrl_key() {
            event.prevent_default();
            let unit = match event.delta_mode() {
                WheelEvent::DOM_DELTA_LINE => state.row_height,
                WheelEvent::DOM_DELTA_PAGE => state.height,
                _ => 1.0,
            };
            self.scroll_to(state.top + event.delta_y() * unit);
        }
    }

    fn measure(&self, element: &Element) {
        let (width, height) = (element.client_width().into(), element.client_height().into());
        self.state.update(|state| State { width, height, ..state });
        self.redraw.force_update();
    }

    /// The result keeps the listeners alive.
    fn watch(self) -> Option<impl Sized> {
        let element: Element = self.node.cast()?;
        self.measure(&element);
        let viewport = self.clone();
        let resize = dom::ResizeListener::new(&element, move |it| viewport.measure(it))?;
        let (viewport, target) = (self.clone(), element.clone());
        let scroll =
            dom::listen(&element, "scroll", move |_: &Event| viewport.follow_scroll_bar(&target));
        let wheel = dom::listen(&element, "wheel", move |event| self.follow_wheel(event));
        Some((resize, scroll, wheel))
    }
}
