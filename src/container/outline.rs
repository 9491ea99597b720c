//! The top rows of the tree. A part is read again, with a tree, when its row is asked for.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use bytes::Bytes;

use super::layout::Layout;
use super::parts::{self, Contents, Context};
use crate::model::{Children, Kind, Node, Tree, gap};

/// The first parts and the large ones are kept once read. The rest are cheap to read again, and
/// a file can hold millions of them.
const KEPT_PARTS: u32 = 64;
const KEPT_SIZE: u32 = 4096;

#[derive(Clone, Copy)]
enum Row {
    Part(u32),
    GapBefore(u32),
}

pub fn rows(file: &Bytes, layout: &Arc<Layout>, header: Node, context: Context) -> Children {
    let count = layout.parts.len() as u32;
    let rows: Vec<Row> = (0..=count)
        .flat_map(|index| {
            let has_gap = !layout.gap_before(index as usize).is_empty();
            [has_gap.then_some(Row::GapBefore(index)), (index < count).then_some(Row::Part(index))]
        })
        .flatten()
        .collect();
    let kept = (0..)
        .zip(&layout.parts)
        .filter(|(at, part)| *at < KEPT_PARTS || part.span.length >= KEPT_SIZE);
    let kept: HashMap<u32, OnceLock<Node>> = kept.map(|(at, _)| (at, OnceLock::new())).collect();
    let trailing = Some(layout.trailing()).filter(|span| !span.is_empty());
    let trailing = trailing.map(|span| Node::sized(Kind::Unknown, "Trailing bytes", span));

    let (file, layout) = (file.clone(), Arc::clone(layout));
    let middle = Children::indexed(rows.len(), move |row| match rows[row] {
        Row::GapBefore(index) => {
            let span = layout.gap_before(index as usize);
            let padding = gap(span, &file).filter(|node| node.kind == Kind::Padding);
            padding.unwrap_or_else(|| Node::sized(Kind::Unknown, "Gap", span))
        }
        Row::Part(index) => {
            let part = layout.parts[index as usize];
            let read =
                || parts::read(&file, part, context, &mut Contents::default(), Tree::Build).0;
            kept.get(&index).map_or_else(read, |node| node.get_or_init(read).clone())
        }
    });
    Children::from(vec![header]).followed_by(middle).followed_by(Vec::from_iter(trailing).into())
}
