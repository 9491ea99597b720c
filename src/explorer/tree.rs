//! The outline as a flat list of the rows that are open, with a cursor.

use std::collections::BTreeMap;
use std::ops::Range;

use super::protocol::{Focus, Move, Path, Selection, TreeRow};
use super::{colour, excerpt};
use crate::model::{Children, Kind, Node, Span};

pub struct TreeView {
    root: Branch,
    cursor: Path,
    revision: u32,
}

/// An open node. Only open nodes take memory.
struct Branch {
    children: Children,
    open: BTreeMap<u32, Branch>,
    /// Opened only to reveal a selection made elsewhere, so it closes when that moves on.
    passing: bool,
}

impl Branch {
    fn new(children: Children, passing: bool) -> Self {
        Self { children, open: BTreeMap::new(), passing }
    }

    fn carried_to(&self, children: Children) -> Self {
        let carried = |(&index, branch): (&u32, &Self)| {
            Some((index, branch.carried_to(children.get(index as usize)?.children)))
        };
        Self {
            open: self.open.iter().filter_map(carried).collect(),
            passing: self.passing,
            children,
        }
    }

    fn row_count(&self) -> u32 {
        self.children.len() as u32 + self.open.values().map(Self::row_count).sum::<u32>()
    }

    /// The row of child `index`, counted from this branch's first.
    fn row_of(&self, index: u32) -> u32 {
        index + self.open.range(..index).map(|(_, branch)| branch.row_count()).sum::<u32>()
    }

    fn path_to_row(&self, mut row: u32) -> Path {
        for (&index, branch) in &self.open {
            let Some(inner) = row.checked_sub(index + 1) else { break };
            let count = branch.row_count();
            if inner < count {
                return [vec![index], branch.path_to_row(inner)].concat();
            }
            row -= count;
        }
        vec![row]
    }

    fn at(&self, path: &[u32]) -> Option<&Self> {
        path.iter().try_fold(self, |branch, index| branch.open.get(index))
    }

    /// Opens every node along `path`.
    fn open(&mut self, path: &[u32], passing: bool) {
        let Some((&index, rest)) = path.split_first() else { return };
        if let Some(node) = self.children.get(index as usize) {
            let branch = || Self::new(node.children, passing);
            self.open.entry(index).or_insert_with(branch).open(rest, passing);
        }
    }

    fn close(&mut self, path: &[u32]) {
        match path {
            [] => {}
            [index] => drop(self.open.remove(index)),
            [index, rest @ ..] => self.open.get_mut(index).into_iter().for_each(|b| b.close(rest)),
        }
    }

    fn close_passing(&mut self) {
        self.open.retain(|_, branch| !branch.passing);
        self.open.values_mut().for_each(Self::close_passing);
    }

    fn keep_open(&mut self) {
        self.passing = false;
        self.open.values_mut().for_each(Self::keep_open);
    }
}

impl TreeView {
    pub fn new(outline: Children) -> Self {
        Self { root: Branch::new(outline, false), cursor: Path::new(), revision: 0 }
    }

    /// The same rows open, in the outline of a changed file.
    pub fn carried_to(&self, outline: Children) -> Self {
        Self {
            root: self.root.carried_to(outline),
            cursor: self.cursor.clone(),
            revision: self.revision + 1,
        }
    }

    pub fn rows(&self, rows: Range<u32>) -> Vec<TreeRow> {
        let rows = rows.start..rows.end.min(self.root.row_count());
        rows.filter_map(|row| self.row(self.root.path_to_row(row))).collect()
    }

    fn row(&self, path: Path) -> Option<TreeRow> {
        let (index, parents) = path.split_last()?;
        let parent = self.root.at(parents)?;
        let node = parent.children.get(*index as usize)?;
        Some(TreeRow {
            siblings: parent.children.len() as u32,
            label: excerpt(&node.label, 200),
            note: excerpt(&node.note, 200),
            value: excerpt(&node.value.to_string(), 300),
            kind: node.kind,
            span: node.span,
            link: node.link,
            colour: colour(path[0] as usize),
            expanded: (!node.children.is_empty()).then(|| parent.open.contains_key(index)),
            path,
        })
    }

    /// The nodes from the top down to the one at `path`, open or not.
    fn nodes_along(&self, path: &[u32]) -> Vec<Node> {
        let mut children = self.root.children.clone();
        let descend = |index: &u32| {
            let node = children.get(*index as usize)?;
            children = node.children.clone();
            Some(node)
        };
        path.iter().map_while(descend).collect()
    }

    /// The nodes from the top down to the cursor.
    pub fn selected_nodes(&self) -> Vec<Node> {
        self.nodes_along(&self.cursor)
    }

    /// The innermost node that covers `selection`.
    fn owner(&self, selection: Selection) -> Path {
        let (mut path, mut children) = (Path::new(), self.root.children.clone());
        let first_byte = Span::new(selection.span.offset, 1);
        loop {
            let covering = |(_, node): &(usize, Node)| extent(node).covers(selection);
            let Some((index, node)) = children.overlapping(first_byte).find(covering) else {
                return path;
            };
            path.push(index as u32);
            children = node.children;
        }
    }

    /// Returns the new selection, if there is one.
    pub fn apply(&mut self, movement: Move) -> Option<Selection> {
        match movement {
            Move::Select(selection) => {
                let is_nothing = selection.span == Span::default();
                self.reveal(if is_nothing { Path::new() } else { self.owner(selection) });
                return Some(selection);
            }
            Move::SelectField(offset) => return Some(self.select_field(offset)),
            Move::Toggle(path) => {
                self.set_open(&path, self.root.at(&path).is_none());
                return None;
            }
            Move::SelectRow(path) => self.cursor = path,
            Move::Step(distance) => self.step(distance),
            Move::Inward | Move::Outward if self.cursor.is_empty() => self.step(0),
            Move::Inward => match self.root.at(&self.cursor) {
                Some(branch) if !branch.children.is_empty() => self.cursor.push(0),
                _ => self.set_open(&self.cursor.clone(), true),
            },
            Move::Outward => match self.root.at(&self.cursor) {
                Some(branch) if !branch.children.is_empty() => {
                    self.set_open(&self.cursor.clone(), false);
                }
                _ => self.cursor.truncate((self.cursor.len() - 1).max(1)),
            },
        }
        self.root.keep_open();
        self.selected_nodes().last().map(extent)
    }

    fn select_field(&mut self, offset: u32) -> Selection {
        let byte = Selection::from(Span::new(offset, 1));
        let path = self.owner(byte);
        let owner = self.nodes_along(&path).pop();
        self.reveal(path);
        // Within a payload there is no field to widen to.
        let field = owner.filter(|node| !matches!(node.kind, Kind::Opaque | Kind::Unknown));
        field.as_ref().map_or(byte, extent)
    }

    fn reveal(&mut self, path: Path) {
        self.root.close_passing();
        self.root.open(&path[..path.len().saturating_sub(1)], true);
        self.cursor = path;
        self.revision += 1;
    }

    fn set_open(&mut self, path: &[u32], open: bool) {
        self.root.keep_open();
        if open {
            self.root.open(path, false);
        } else {
            self.root.close(path);
        }
        self.revision += 1;
    }

    fn step(&mut self, distance: i32) {
        if let Some(last) = self.root.row_count().checked_sub(1) {
            // Without a cursor, the first step down lands on the first row.
            let from = self.cursor_row().map_or(-1, i64::from);
            let row = (from + i64::from(distance)).clamp(0, last.into());
            self.cursor = self.root.path_to_row(row as u32);
        }
    }

    fn cursor_row(&self) -> Option<u32> {
        let (mut branch, mut row) = (Some(&self.root), None);
        for index in &self.cursor {
            let Some(parent) = branch else { break };
            row = Some(row.map_or(0, |row| row + 1) + parent.row_of(*index));
            branch = parent.open.get(index);
        }
        row
    }

    /// The tree's part of a [`Focus`].
    pub fn focus(&self) -> Focus {
        let nodes = self.selected_nodes();
        Focus {
            tree_rows: self.root.row_count(),
            tree_revision: self.revision,
            row: self.cursor_row(),
            path: self.cursor.clone(),
            labels: nodes.iter().map(|node| excerpt(&node.label, 60)).collect(),
            link: nodes.last().and_then(|node| node.link),
            ..Focus::default()
        }
    }
}

fn extent(node: &Node) -> Selection {
    Selection { span: node.span, bits: node.bits }
}
