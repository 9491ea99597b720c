//! The bytes pane.

use std::cell::Cell;
use std::rc::Rc;

use yew::prelude::*;

use super::dom;
use super::hex_row::{Row, byte_at};
use super::hex_tools::HexTools;
use super::rows::use_rows;
use super::view::{Origin, View, use_view};
use super::viewport::{Viewport, use_scroll_to, use_viewport};
use crate::explorer::protocol::{Change, HexRow, Move, Request};
use crate::model::Span;

const ROW_HEIGHT: u32 = 20;
/// What sixteen columns take, in pixels; a narrower pane has eight.
const FULL_WIDTH: f64 = 532.0;
/// Underlining a whole part says nothing.
const LONGEST_UNDERLINE: u32 = 64;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub on_drawn: Callback<()>,
}

/// The two ends of a selection made here.
#[derive(Clone, Copy, Default)]
struct Caret {
    anchor: u32,
    head: u32,
    dragging: bool,
    /// The first digit typed of the byte at the head.
    typed: Option<u8>,
}

#[derive(Clone)]
struct Input {
    view: View,
    viewport: Viewport,
    caret: Rc<Cell<Caret>>,
    columns: u32,
    overwriting: UseStateHandle<bool>,
}

#[component]
pub fn Hex(props: &Props) -> Html {
    let view = use_view();
    let (size, selection) = (view.summary.size, view.selection());
    let viewport = use_viewport(ROW_HEIGHT);
    let columns = if viewport.is_measured() && viewport.width() < FULL_WIDTH { 8 } else { 16 };
    let caret = use_memo((), |()| Cell::new(Caret::default()));
    use_memo(view.chosen.serial, |_| {
        if let Some(chosen) = selection.filter(|_| view.chosen.origin != Origin::Bytes) {
            let start = chosen.span.offset;
            caret.set(Caret { anchor: start, head: start, ..Caret::default() });
        }
    });
    let row = selection.map(|_| caret.get().head / columns);
    use_scroll_to(&viewport, size.div_ceil(columns), row, (view.chosen.serial, columns));
    let request = move |rows| Request::HexRows { rows, columns };
    let rows = use_rows(&viewport, columns, request, Some(&props.on_drawn));

    let digits = format!("{size:X}").len().max(6);
    let selected = selection.map_or(0..0, |selection| selection.bit_range());
    let rows = rows.into_iter().map(|(_, row): (u32, Rc<HexRow>)| {
        let span = Span::new(row.offset, row.bytes.len() as u32);
        let (start, end) = (u64::from(span.offset) * 8, u64::from(span.end()) * 8);
        let local = |bit: u64| (bit.clamp(start, end) - start) as u32;
        let selected = Some(local(selected.start)..local(selected.end)).filter(|bits| !bits.is_empty());
        let errors = view.errors().filter(|error| error.length <= LONGEST_UNDERLINE);
        let faulty = errors.flat_map(|error| error.within(span).range());
        let faulty = faulty.fold(0, |mask, offset| mask | 1 << (offset as u32 - span.offset));
        html! { <Row key={span.offset} {row} {digits} selected={selected.unwrap_or(0..0)} {faulty} /> }
    });

    let typed = caret.get().typed.map(|digit| format!(";--typed:'{digit:X}_'")).unwrap_or_default();
    let overwriting = use_state(|| false);
    let (is_overwriting, on_overwriting) = (*overwriting, overwriting.setter());
    let input =
        Input { view: view.clone(), viewport: viewport.clone(), caret, columns, overwriting };
    let mouse = |handle: fn(&Input, &MouseEvent, u32)| {
        let input = input.clone();
        Callback::from(move |event: MouseEvent| {
            byte_at(&event).inspect(|byte| handle(&input, &event, *byte));
        })
    };
    let (onmousedown, onmousemove, onclick) =
        (mouse(Input::press), mouse(Input::drag), mouse(Input::click));
    html! {
        <section class="pane bytes" aria-label="Bytes" style={format!("--digits:{digits};--columns:{columns}{typed}")}>
            <HexTools grid={&viewport.node} overwriting={is_overwriting} on_overwriting={move |on| on_overwriting.set(on)} />
            <div class="hex-row ruler" aria-hidden="true">
                <span class="offset" />
                <span class="cells">{for (0..columns).map(|at| html! { <i>{format!("{at:X}")}</i> })}</span>
            </div>
            <div class="scroller" role="grid" aria-label="Bytes" aria-multiselectable="true" tabindex="0"
                ref={&viewport.node} {onmousedown} {onmousemove} {onclick}
                onkeydown={move |event| input.key(&event)}>
                {viewport.frame(rows.collect())}
            </div>
        </section>
    }
}

impl Input {
    fn press(&self, event: &MouseEvent, byte: u32) {
        if !event.shift_key() {
            self.caret.set(Caret { anchor: byte, head: byte, dragging: true, typed: None });
        }
    }

    fn drag(&self, event: &MouseEvent, byte: u32) {
        match self.caret.get() {
            caret if event.buttons() != 1 => self.caret.set(Caret { dragging: false, ..caret }),
            Caret { dragging: true, head, .. } if head != byte => self.move_to(byte, true),
            _ => {}
        }
    }

    fn click(&self, event: &MouseEvent, byte: u32) {
        if event.shift_key() {
            return self.move_to(byte, true);
        }
        // A drag along one row's characters ends in a click too.
        if let Caret { dragging: true, anchor, head, .. } = self.caret.get()
            && anchor != head
        {
            return;
        }
        self.caret.set(Caret { anchor: byte, head: byte, ..Caret::default() });
        self.view.send(Request::Move(Move::SelectField(byte)), Origin::Bytes);
    }

    fn key(&self, event: &KeyboardEvent) {
        let rows = dom::row_step(event, self.viewport.rows_per_page());
        let step = rows.map(|rows| rows.saturating_mul(self.columns.cast_signed()));
        if let Some(step) = step.or(dom::column_step(event)) {
            event.prevent_default();
            let last = self.view.summary.size.saturating_sub(1);
            self.move_to(
                self.caret.get().head.saturating_add_signed(step).min(last),
                event.shift_key(),
            );
        } else if let Some(digit) =
            u8::from_str_radix(&event.key(), 16).ok().filter(|_| event.key().len() == 1)
        {
            if *self.overwriting
                && self.view.selection().is_some()
                && !event.ctrl_key()
                && !event.meta_key()
            {
                event.prevent_default();
                self.type_digit(digit);
            }
        } else if event.key() == "Enter" {
            self.view.follow_link();
        } else if event.key() == "Escape" {
            self.overwriting.set(false);
        }
    }

    fn type_digit(&self, digit: u8) {
        let caret = self.caret.get();
        let Some(high) = caret.typed else {
            self.move_to(caret.head, false);
            return self.caret.update(|caret| Caret { typed: Some(digit), ..caret });
        };
        self.view.change(Change::Overwrite { offset: caret.head, byte: high << 4 | digit });
        self.move_to((caret.head + 1).min(self.view.summary.size - 1), false);
    }

    fn move_to(&self, head: u32, extend: bool) {
        let caret = self.caret.get();
        let anchor = if extend { caret.anchor } else { head };
        self.caret.set(Caret { anchor, head, typed: None, ..caret });
        let span = Span::between(anchor.min(head), anchor.max(head) + 1);
        self.view.send(Request::Move(Move::Select(span.into())), Origin::Bytes);
    }
}
