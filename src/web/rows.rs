//! Keeps the rows around a viewport fetched from the worker.

use std::ops::Range;
use std::rc::Rc;

use borsh::BorshDeserialize;
use yew::prelude::*;

use super::client::Client;
use super::view::use_view;
use super::viewport::Viewport;
use crate::explorer::protocol::Request;

/// Rows fetched beyond each edge, so that the wheel finds them waiting.
const MARGIN: u32 = 48;
/// What a viewport is taken to show until it is measured, so that one reply mostly does.
const USUAL_ROWS: u32 = 32;

struct Cache<T> {
    asked: Range<u32>,
    rows: Vec<Rc<T>>,
    /// `None` until the first reply.
    revision: Option<(u32, u32)>,
    waiting: bool,
}

/// The visible rows with their indices. While those are on their way, the nearest ones at hand,
/// which is calmer than a blank. A new `revision` makes the rows stale.
#[hook]
pub fn use_rows<T, R>(
    viewport: &Viewport,
    revision: u32,
    request: R,
    on_drawn: Option<&Callback<()>>,
) -> Vec<(u32, Rc<T>)>
where
    T: BorshDeserialize + 'static,
    R: FnOnce(Range<u32>) -> Request + 'static,
{
    let view = use_view();
    use_rows_from(view.client, viewport, (revision, view.revision), request, on_drawn)
}

/// The same, outside the viewer.
#[hook]
pub fn use_rows_from<T, R>(
    client: Client,
    viewport: &Viewport,
    revision: (u32, u32),
    request: R,
    on_drawn: Option<&Callback<()>>,
) -> Vec<(u32, Rc<T>)>
where
    T: BorshDeserialize + 'static,
    R: FnOnce(Range<u32>) -> Request + 'static,
{
    let cache =
        use_mut_ref(|| Cache { asked: 0..0, rows: Vec::new(), revision: None, waiting: false });
    let redraw = use_force_update();
    let (visible, count) = (viewport.visible(), viewport.count());
    let end = if viewport.is_measured() { visible.end } else { USUAL_ROWS };
    let widened = |margin| visible.start.saturating_sub(margin)..count.min(end + margin);
    let (needed, wanted) = (widened(MARGIN / 2), widened(MARGIN));

    let shared = cache.clone();
    use_effect(move || {
        let mut cache = shared.borrow_mut();
        let covered = cache.asked.start <= needed.start && needed.end <= cache.asked.end;
        let is_stale = !covered || cache.revision != Some(revision);
        if is_stale && !cache.waiting {
            cache.waiting = true;
            let shared = shared.clone();
            client.ask(request(wanted.clone()), move |rows: Vec<T>| {
                let rows = rows.into_iter().map(Rc::new).collect();
                shared.replace(Cache {
                    asked: wanted,
                    rows,
                    revision: Some(revision),
                    waiting: false,
                });
                redraw.force_update();
            });
        }
    });

    let (cache, on_drawn) = (cache.borrow(), on_drawn.cloned());
    use_effect_with(cache.revision.is_some(), |has_rows| {
        on_drawn.filter(|_| *has_rows).inspect(|on_drawn| on_drawn.emit(()));
    });
    let skipped = visible.start.saturating_sub(cache.asked.start) as usize;
    let skipped = skipped.min(cache.rows.len().saturating_sub(visible.len()));
    let indexed = (cache.asked.start..).zip(&cache.rows).skip(skipped).take(visible.len());
    indexed.map(|(index, row)| (index, row.clone())).collect()
}
