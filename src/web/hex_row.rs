//! One row of the bytes pane.

use std::fmt::Write;
use std::ops::Range;
use std::rc::Rc;

use yew::prelude::*;

use super::dom::{self, aria, colour_class};
use crate::explorer::protocol::{HexRow, Shade};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub row: Rc<HexRow>,
    pub digits: usize,
    /// The selected bits, counted from the row's first.
    pub selected: Range<u32>,
    /// A bit for each byte that has an error.
    pub faulty: u32,
}

/// A component, so that scrolling redraws only the rows that come into view.
#[component]
pub fn Row(props @ Props { row, digits, selected, .. }: &Props) -> Html {
    let shown = |byte: &u8| if matches!(byte, b' '..=b'~') { char::from(*byte) } else { '·' };
    let [start, end] = [selected.start / 8, selected.end.div_ceil(8)].map(|at| at as usize);
    let [before, within, after] = [0..start, start..end, end..row.bytes.len()]
        .map(|columns| row.bytes[columns].iter().map(shown).collect::<String>());
    html! {
        <div class="hex-row" role="row">
            <span class="offset" role="rowheader">{format!("{:0digits$X}", row.offset)}</span>
            {Html::from_html_unchecked(cells(props).into())}
            <span class="ascii" aria-hidden="true" data-characters={row.offset.to_string()}>
                {before}<span class="selected">{within}</span>{after}
            </span>
        </div>
    }
}

/// As markup, which is several times faster than an element at a time. It holds only numbers.
fn cells(Props { row, selected, faulty, .. }: &Props) -> String {
    let mut markup = String::from(r#"<span class="cells" role="presentation">"#);
    for (column, (byte, shade)) in (0..).zip(row.bytes.iter().zip(&row.shades)) {
        let within = |bit: u32| bit.saturating_sub(column * 8).min(8);
        let (shade, bits) = (Shade(*shade), within(selected.start)..within(selected.end));
        let is_partly = (1..8).contains(&bits.len());
        let (offset, is_selected) = (row.offset + column, aria(!bits.is_empty()));
        // Writing to a string cannot fail.
        let _ = write!(
            markup,
            r#"<i role="gridcell" data-byte="{offset}" aria-selected="{is_selected}" "#
        );
        if is_partly {
            let _ = write!(markup, r#"style="--low:{};--high:{}" "#, bits.start, bits.end);
        }
        markup.extend([r#"class=""#, colour_class(shade.0 & Shade::COLOUR)]);
        let classes = [
            (" alternate", shade.has(Shade::ALTERNATE)),
            (" first", shade.has(Shade::STARTS_FIELD)),
            (" unused", shade.has(Shade::UNUSED)),
            (" zero", *byte == 0),
            (" faulty", faulty >> column & 1 == 1),
            (" partly", is_partly),
        ];
        markup.extend(classes.into_iter().filter_map(|(class, applies)| applies.then_some(class)));
        let _ = write!(markup, r#"">{byte:02X}</i>"#);
    }
    markup + "</span>"
}

/// The offset of the byte whose digits or character the pointer is on.
pub fn byte_at(event: &MouseEvent) -> Option<u32> {
    dom::number_at(event, "data-byte").or_else(|| {
        let characters = dom::closest(event, "[data-characters]")?;
        let count = characters.text_content()?.chars().count() as u32;
        let frame = characters.get_bounding_client_rect();
        let column = (f64::from(event.client_x()) - frame.x()) / frame.width() * f64::from(count);
        Some(dom::number_at(event, "data-characters")? + (column as u32).min(count.checked_sub(1)?))
    })
}
