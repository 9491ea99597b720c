//! Which functions use which globals, and so which stages do.

use super::queries::*;
use super::stages::*;
use crate::spirv::IdMap;
use crate::spirv::validate::frame::*;

/// [`Stages`], and the marks below.
pub(super) type Reach = u32;

/// From an entry point that lacks `DepthReplacing`.
pub(super) const KEEPS_DEPTH: Reach = 1 << 29;
/// From an entry point that has `FPFastMathDefault`.
pub(super) const FAST_MATH_DEFAULT: Reach = 1 << 30;
/// From a function that no `MeshEXT` entry point calls.
pub(super) const OUTSIDE_MESH: Reach = 1 << 31;

/// Indexes the arrays of a [`Node`].
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Input,
    Output,
    Other,
}

/// A function, a global that some rule follows, or a global that is built on such a one.
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    /// Of its instruction.
    pub index: u32,
    pub reach: Reach,
    /// The part of `reach` that comes through an input, and through an output.
    pub reach_by_side: [Reach; 2],
    /// The first pointer type or variable of each side that is built on it.
    pub declared: [Option<u32>; 3],
    /// The first instruction that uses it, however indirectly, in a function that a stage reaches.
    pub first_use: Option<u32>,
    first_edge: u32,
    last_user: u32,
}

impl Node {
    /// For a function's own variable, which the graph leaves out.
    pub fn local(variable: Inst) -> Self {
        Self { declared: [None, None, Some(variable.index)], ..Self::default() }
    }
}

/// A node's first use of another.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub to: u32,
    /// Of the instruction.
    pub index: u32,
}

/// Functions come first among the nodes, by their place in the module.
pub(super) struct Uses<'a> {
    cx: &'a Context<'a>,
    pub nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// 1 more than the node of each followed global.
    places: IdMap<u32>,
    functions: usize,
}

impl<'a> Uses<'a> {
    pub fn of(cx: &'a Context) -> Self {
        let functions = cx.module.functions();
        let node = |index| Node { index, last_user: u32::MAX, ..Node::default() };
        let mut nodes = Vec::with_capacity(functions.len() + 24);
        nodes.extend(functions.iter().map(|it| node(it.instructions.start)));
        let places = cx.module.id_map();
        let mut uses =
            Self { cx, nodes, edges: Vec::with_capacity(32), places, functions: functions.len() };
        for raw in cx.globals().map(Inst::raw) {
            let Some(result) = raw.result() else { continue };
            let mut is_followed = is_followed(cx.inst(raw.index()));
            raw.for_each_id(|_, id| is_followed |= uses.places.get(id) != 0);
            if is_followed {
                uses.nodes.push(node(raw.index()));
                uses.places.set(result, uses.nodes.len() as u32);
            }
        }
        for user in 0..uses.nodes.len() {
            let index = uses.nodes[user].index;
            let body = functions.get(user).map_or(index..index + 1, |it| it.instructions.clone());
            uses.add_edges(user as u32, body);
        }
        uses.spread_over_functions();
        uses.spread_over_globals();
        uses
    }

    fn add_edges(&mut self, user: u32, body: std::ops::Range<u32>) {
        self.nodes[user as usize].first_edge = self.edges.len() as u32;
        for raw in self.cx.instructions_in(body).map(Inst::raw).filter(|raw| !raw.is_malformed()) {
            raw.for_each_id(
                #[inline(always)]
                |_, id| {
                    let Some(to) = self.places.get(id).checked_sub(1) else { return };
                    if std::mem::replace(&mut self.nodes[to as usize].last_user, user) != user {
                        self.edges.push(Edge { to, index: raw.index() });
                    }
                },
            );
        }
        if self.is_function(user as usize) {
            let calls = self.cx.call_graph().calls_from(user as usize).iter();
            self.edges.extend(calls.map(|call| Edge { to: call.callee, index: call.index }));
        }
    }

    /// A function is visited again only when it gains a bit.
    fn spread_over_functions(&mut self) {
        let mut pending = Vec::new();
        for entry in self.cx.declared.entry_points() {
            let mark =
                |mode, has, mark| if self.cx.has_mode(entry, mode) == has { mark } else { 0 };
            let reach = stage_of(entry.model)
                | mark(ExecutionMode::DepthReplacing, false, KEEPS_DEPTH)
                | mark(ExecutionMode::FPFastMathDefault, true, FAST_MATH_DEFAULT);
            pending.extend(self.cx.function_named(entry.function));
            while let Some(function) = pending.pop() {
                if reach & !self.nodes[function].reach != 0 {
                    self.nodes[function].reach |= reach;
                    let calls = self.cx.call_graph().calls_from(function);
                    pending.extend(calls.iter().map(|call| call.callee as usize));
                }
            }
        }
        for function in
            self.nodes[..self.functions].iter_mut().filter(|it| it.reach & MESH_EXT == 0)
        {
            function.reach |= OUTSIDE_MESH;
        }
    }

    /// Users come after what they use, so one pass from the end does it.
    fn spread_over_globals(&mut self) {
        let earlier = |a: Option<u32>, b: Option<u32>| a.into_iter().chain(b).min();
        for user in (0..self.functions).chain((self.functions..self.nodes.len()).rev()) {
            if let Some(side) = side_of(self.cx.inst(self.nodes[user].index)) {
                let node = &mut self.nodes[user];
                node.declared[side as usize] = Some(node.index);
                if let Some(by_side) = node.reach_by_side.get_mut(side as usize) {
                    *by_side = node.reach;
                }
            }
            let from = self.nodes[user];
            let is_reached_code = self.is_function(user) && from.reach & ALL_STAGES != 0;
            for place in self.edge_range(user) {
                let Edge { to, index } = self.edges[place];
                if self.is_function(to as usize) {
                    continue;
                }
                let to = &mut self.nodes[to as usize];
                to.reach |= from.reach;
                to.reach_by_side = [0, 1].map(|n| to.reach_by_side[n] | from.reach_by_side[n]);
                to.declared = [0, 1, 2].map(|n| earlier(to.declared[n], from.declared[n]));
                to.first_use =
                    earlier(to.first_use, from.first_use.or(is_reached_code.then_some(index)));
            }
        }
    }

    fn edge_range(&self, node: usize) -> std::ops::Range<usize> {
        let end =
            self.nodes.get(node + 1).map_or(self.edges.len(), |next| next.first_edge as usize);
        self.nodes[node].first_edge as usize..end
    }

    pub fn edges(&self, node: usize) -> &[Edge] {
        &self.edges[self.edge_range(node)]
    }

    pub fn is_function(&self, node: usize) -> bool {
        node < self.functions
    }

    /// The node of a followed global.
    pub fn place(&self, global: Inst) -> Option<usize> {
        Some(self.places.get(global.raw().result()?).checked_sub(1)? as usize)
    }

    /// Of a followed global, or of an instruction in a function.
    pub fn reach(&self, inst: Inst) -> Reach {
        let node = self.place(inst).or_else(|| self.cx.module.function_containing(inst.index));
        node.map_or(0, |node| self.nodes[node].reach)
    }
}

/// Of a pointer type or a variable.
pub(super) fn declared_storage(inst: Inst) -> Option<StorageClass> {
    if is_variable(inst) { Some(storage(inst)) } else { Type(inst).storage_class() }
}

fn side_of(inst: Inst) -> Option<Side> {
    Some(match declared_storage(inst)? {
        StorageClass::Input => Side::Input,
        StorageClass::Output => Side::Output,
        _ => Side::Other,
    })
}

fn is_followed(global: Inst) -> bool {
    let kinds = [Decoration::BuiltIn, Decoration::NoContraction, Decoration::FPFastMathMode];
    let is_marked = |mut own: Decorations| own.any(|it| kinds.contains(&it.kind));
    is_variable(global)
        || is_marked(global.decorations())
        || global.op() == Op::TypeStruct && has_anywhere(global, Decoration::BuiltIn)
}
