//! The drawing on screen, and the mouse and keys that move it.

use std::cell::Cell;
use std::rc::Rc;

use web_sys::Element;
use yew::prelude::*;

use super::camera::Camera;
use crate::explorer::protocol::{GraphRequest, GraphSummary, Rect, Request};
use crate::web::dom;
use crate::web::view::{Origin, View, use_view};

const ZOOM_STEP: f64 = 1.3;
const KEY_STEP: f64 = 80.0;
/// A press that moves less than this is a click.
const LEAST_DRAG: i32 = 4;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub summary: Rc<GraphSummary>,
    pub revision: u32,
}

/// A function, and the revision of the file.
type Subject = (u32, u32);

#[derive(Clone)]
struct Controls {
    node: NodeRef,
    camera: Rc<Cell<Camera>>,
    redraw: UseForceUpdateHandle,
}

#[derive(Clone, Copy)]
struct Press {
    at: (i32, i32),
    block: Option<u32>,
    is_drag: bool,
}

struct Tile {
    subject: Subject,
    area: Rect,
    has_text: bool,
    markup: AttrValue,
}

#[component]
pub fn Canvas(Props { summary, revision }: &Props) -> Html {
    let view = use_view();
    let camera = use_memo((), |()| Cell::new(Camera::default()));
    let controls = Controls { node: use_node_ref(), camera, redraw: use_force_update() };
    let (function, subject) = (summary.function, (summary.function, *revision));
    use_effect_with((), {
        let controls = controls.clone();
        move |()| {
            let watchers = controls.watch();
            move || drop(watchers)
        }
    });
    let framed = use_memo((), |()| Cell::new(None));
    use_effect_with((subject, summary.selected), {
        let (controls, summary, framed) = (controls.clone(), summary.clone(), framed.clone());
        move |_| {
            controls.steer(|camera| {
                let drawing = Some((function, summary.bounds));
                if framed.replace(drawing) != drawing {
                    camera.open(summary.bounds, summary.entry);
                }
                summary.selected.inspect(|(_, area)| camera.reveal(*area));
            });
        }
    });
    let camera = controls.camera.get();
    let tile = use_tile(&view, subject, camera);

    let select = view.on(move |view, block| {
        view.send(Request::Graph(GraphRequest::Select { function, block }), Origin::Elsewhere);
    });
    let press = use_memo((), |()| Cell::new(None::<Press>));
    let onpointerdown = {
        let (press, node) = (press.clone(), controls.node.clone());
        move |event: PointerEvent| {
            if event.button() == 0 {
                node.cast::<Element>().map(|it| it.set_pointer_capture(event.pointer_id()));
                let block = dom::number_at(&event, "data-block");
                press.set(Some(Press {
                    at: (event.client_x(), event.client_y()),
                    block,
                    is_drag: false,
                }));
            }
        }
    };
    let onpointermove = {
        let (press, controls) = (press.clone(), controls.clone());
        move |event: PointerEvent| {
            let Some(last) = press.get().filter(|_| event.buttons() != 0) else { return };
            let at = (event.client_x(), event.client_y());
            let (right, down) = (last.at.0 - at.0, last.at.1 - at.1);
            if last.is_drag || right.abs().max(down.abs()) >= LEAST_DRAG {
                press.set(Some(Press { at, block: None, is_drag: true }));
                controls.steer(|camera| camera.pan(right.into(), down.into()));
            }
        }
    };
    let onpointerup = {
        let select = select.clone();
        move |_| {
            press.take().and_then(|press| press.block).into_iter().for_each(|it| select.emit(it))
        }
    };
    let onkeydown = {
        let (controls, summary) = (controls.clone(), summary.clone());
        move |event: KeyboardEvent| {
            if event.alt_key() || event.ctrl_key() || event.meta_key() {
                return;
            }
            match block_for_key(&event.key(), &summary) {
                Some(block) => select.emit(block),
                None if controls.follow_key(&event.key()) => {}
                None => return,
            }
            event.prevent_default();
        }
    };
    let button = |text: &'static str, label: &'static str, key: &'static str| {
        let controls = controls.clone();
        let onclick = move |_| {
            controls.follow_key(key);
        };
        html! { <button aria-label={label} title={format!("{label} ({key})")} {onclick}>{text}</button> }
    };
    html! {
        <div class="graph">
            <div class="canvas" role="application" aria-label="Control-flow graph" tabindex="0" ref={&controls.node}
                {onpointerdown} {onpointermove} {onpointerup} {onkeydown}>
                if let Some(tile) = tile {
                    <div class="tile" style={camera.place(tile.area)}>{Html::from_html_unchecked(tile.markup.clone())}</div>
                }
                if let Some((block, area)) = summary.selected {
                    <div class="ring" data-selected-block={block.to_string()} style={camera.place(area)} />
                }
            </div>
            <div class="zoom">
                {button("−", "Zoom out", "-")}{button("+", "Zoom in", "+")}{button("Fit", "Fit the graph", "0")}
            </div>
        </div>
    }
}

fn block_for_key(key: &str, summary: &GraphSummary) -> Option<u32> {
    let (current, last) = (summary.selected.map(|it| it.0), summary.blocks.checked_sub(1)?);
    match key {
        "Home" => Some(0),
        "End" => Some(last),
        "PageDown" => Some(current.map_or(0, |block| last.min(block + 1))),
        "PageUp" => Some(current.map_or(0, |block| block.saturating_sub(1))),
        _ => None,
    }
}

/// The drawing around what is visible. One request at a time keeps a fast drag from queueing more.
#[hook]
fn use_tile(view: &View, subject: Subject, camera: Camera) -> Option<Rc<Tile>> {
    let tile = use_state(|| None::<Rc<Tile>>);
    let is_asking = use_memo((), |()| Cell::new(false));
    let current = (*tile).clone().filter(|tile| tile.subject == subject);
    let (visible, has_text) = (camera.visible(), camera.has_text());
    let margin = visible.width.max(visible.height) / 2.0;
    let serves = current.as_ref().is_some_and(|tile| {
        let is_near = tile.area.covers(visible.grown(margin / 3.0));
        is_near && tile.has_text == has_text && tile.area.width < 3.0 * visible.grown(margin).width
    });
    if camera.is_ready() && !serves && !is_asking.replace(true) {
        let Rect { x, y, width, height } = visible.grown(margin);
        let area =
            Rect { x: x.round(), y: y.round(), width: width.round(), height: height.round() };
        let request = GraphRequest::Window { function: subject.0, area, has_text };
        view.client.ask(Request::Graph(request), move |markup: String| {
            is_asking.set(false);
            tile.set(Some(Tile { subject, area, has_text, markup: markup.into() }.into()));
        });
    }
    current
}

impl Controls {
    fn steer(&self, change: impl FnOnce(&mut Camera)) {
        let mut camera = self.camera.get();
        change(&mut camera);
        self.camera.set(camera);
        self.redraw.force_update();
    }

    /// Whether the key means something.
    fn follow_key(&self, key: &str) -> bool {
        let change: fn(&mut Camera) = match key {
            "ArrowLeft" => |camera| camera.pan(-KEY_STEP, 0.0),
            "ArrowRight" => |camera| camera.pan(KEY_STEP, 0.0),
            "ArrowUp" => |camera| camera.pan(0.0, -KEY_STEP),
            "ArrowDown" => |camera| camera.pan(0.0, KEY_STEP),
            "+" | "=" => |camera| camera.zoom_by(ZOOM_STEP, None),
            "-" => |camera| camera.zoom_by(1.0 / ZOOM_STEP, None),
            "0" => Camera::fit,
            _ => return false,
        };
        self.steer(change);
        true
    }

    /// A pinch on a touchpad arrives as the wheel with Ctrl.
    fn follow_wheel(&self, event: &WheelEvent, element: &Element) {
        event.prevent_default();
        let unit = if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { 20.0 };
        let (right, down) = (event.delta_x() * unit, event.delta_y() * unit);
        let frame = element.get_bounding_client_rect();
        let point =
            (f64::from(event.client_x()) - frame.x(), f64::from(event.client_y()) - frame.y());
        self.steer(|camera| match (event.ctrl_key() || event.meta_key(), event.shift_key()) {
            (true, _) => camera.zoom_by(1.0 - down.clamp(-25.0, 25.0) / 125.0, Some(point)),
            (false, true) => camera.pan(right + down, 0.0),
            (false, false) => camera.pan(right, down),
        });
    }

    fn measure(&self, element: &Element) {
        let size = (element.client_width().max(1).into(), element.client_height().max(1).into());
        self.steer(|camera| camera.size = size);
    }

    /// The result keeps the listeners alive.
    fn watch(self) -> Option<impl Sized> {
        let element: Element = self.node.cast()?;
        self.measure(&element);
        let controls = self.clone();
        let resize = dom::ResizeListener::new(&element, move |it| controls.measure(it))?;
        let target = element.clone();
        let wheel = dom::listen(&element, "wheel", move |event| self.follow_wheel(event, &target));
        Some((resize, wheel))
    }
}
