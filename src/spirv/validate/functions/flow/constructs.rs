//! Selections, loops and continue constructs are entered at their header and left by their exits.
//!
//! A construct is a subtree of the structural dominator tree without one or two smaller subtrees,
//! so constructs nest. An edge that suits the innermost one at each of its ends suits them all.

use std::cell::LazyCell;

use super::structured::Structure;
use super::*;

codes! {
    EXTENT = "spirv/construct-extent": "A header does not dominate its merge block, or a continue construct does not end in its back edge.";
    CROSSING = "spirv/unstructured-branch": "A branch enters a construct past its header, or leaves it by no structured exit.";
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Selection,
    Switch,
    Loop,
    Continue,
}

#[derive(Clone, Copy)]
struct Construct {
    kind: Kind,
    /// The block with the merge instruction.
    header: u32,
    /// A place in [`Nest::constructs`], or [`NONE`].
    parent: u32,
    /// The headers of the nearest switch and loop that it may break out of, or [`NONE`].
    switch: u32,
    enclosing_loop: u32,
}

struct Nest<'a> {
    structure: &'a Structure<'a>,
    constructs: Vec<Construct>,
    /// For each block, the smallest construct that holds it.
    innermost: Vec<u32>,
}

/// In the order in which they explain one another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Breach {
    MergeNotDominated,
    LatchNotDominated,
    LatchAvoidable,
    Exit { from: u32, to: u32 },
    Entry { from: u32, to: u32 },
    ContinueFromOutside { from: u32 },
    ContinueNotDominated,
}

/// One wrong edge breaches many constructs. Only the least fault is reported.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fault {
    header: u32,
    kind: Kind,
    breach: Breach,
}

pub(super) fn check(structure: &Structure) -> Check {
    let Structure { flow, forward, backward, dominators, .. } = structure;
    let nest = Nest::of(structure);
    let postdominators = LazyCell::new(|| {
        let sinks = forward.nodes().filter(|&block| forward.from(block).is_empty());
        Dominators::of(backward, forward, &mut sinks.chain(forward.nodes().rev()))
    });
    let mut least: Option<Fault> = None;
    let mut note = |fault: Fault| least = Some(least.map_or(fault, |least| least.min(fault)));
    for &from in dominators.preorder() {
        nest.check_header(from, &|latch, start| postdominators.dominates(latch, start), &mut note);
        flow.successors.from(from).iter().for_each(|&to| nest.check_edge(from, to, &mut note));
    }
    // The cases of a switch that starts before the fault come first.
    let headers = (0..least.map_or(forward.nodes().end, |fault| fault.header))
        .filter(|&it| flow.block(it).is_header() && dominators.reaches(it));
    switches::check(structure, &mut headers.filter(|&it| flow.terminator(it).op() == Op::Switch))?;
    least.map_or(Ok(()), |fault| fault.report(structure))
}

impl<'a> Nest<'a> {
    fn of(structure: &'a Structure<'a>) -> Self {
        let Structure { flow, dominators, .. } = structure;
        let innermost = vec![NONE; flow.blocks.len()];
        let mut nest = Self { structure, constructs: Vec::new(), innermost };
        for &place in dominators.preorder() {
            let (block, above) = (flow.block(place), dominators.parent(place));
            let mut around = nest.innermost.get(above as usize).copied().unwrap_or(NONE);
            while let Some(left) = nest.get(around).filter(|&it| !nest.holds(it, place)) {
                around = left.parent;
            }
            if above != NONE && flow.block(above).continue_target == place {
                around = nest.open(Kind::Continue, above, around);
            }
            if block.is_header() {
                let kind = match flow.terminator(place).op() {
                    _ if block.continue_target == place => Kind::Continue,
                    _ if block.is_loop() => Kind::Loop,
                    Op::Switch => Kind::Switch,
                    _ => Kind::Selection,
                };
                around = nest.open(kind, place, around);
            }
            nest.innermost[place as usize] = around;
        }
        nest
    }

    fn open(&mut self, kind: Kind, header: u32, parent: u32) -> u32 {
        let outer = self.get(parent).map_or((NONE, NONE), |it| (it.switch, it.enclosing_loop));
        let (switch, enclosing_loop) = match kind {
            Kind::Selection => outer,
            Kind::Switch => (header, outer.1),
            Kind::Loop | Kind::Continue => (NONE, header),
        };
        self.constructs.push(Construct { kind, header, parent, switch, enclosing_loop });
        self.constructs.len() as u32 - 1
    }

    fn get(&self, place: u32) -> Option<Construct> {
        self.constructs.get(place as usize).copied()
    }

    fn first_block(&self, construct: Construct) -> u32 {
        match construct.kind {
            Kind::Continue => self.structure.flow.block(construct.header).continue_target,
            _ => construct.header,
        }
    }

    fn holds(&self, construct: Construct, block: u32) -> bool {
        let Structure { flow, dominators, latches, .. } = self.structure;
        let (header, is_under) =
            (flow.block(construct.header), |top| dominators.dominates(top, block));
        is_under(self.first_block(construct))
            && match construct.kind {
                Kind::Selection | Kind::Switch => !is_under(header.merge),
                Kind::Loop => !is_under(header.merge) && !is_under(header.continue_target),
                Kind::Continue => {
                    let latch = latches[construct.header as usize];
                    block == latch || !is_under(latch)
                }
            }
    }

    fn is_exit(&self, construct: Construct, target: u32) -> bool {
        let block = |header: u32| self.structure.flow.blocks.get(header as usize);
        let breaks = |header| block(header).is_some_and(|it| it.merge == target);
        let continues = match construct.kind {
            Kind::Continue => target == construct.header,
            _ => block(construct.enclosing_loop).is_some_and(|it| it.continue_target == target),
        };
        continues
            || [construct.header, construct.switch, construct.enclosing_loop]
                .into_iter()
                .any(breaks)
    }

    fn check_header(
        &self,
        header: u32,
        postdominates: &dyn Fn(u32, u32) -> bool,
        note: &mut dyn FnMut(Fault),
    ) {
        let Structure { flow, dominators, latches, .. } = self.structure;
        let Block { merge, continue_target: start, .. } = flow.block(header);
        let Some(own) = self.get(self.innermost[header as usize]).filter(|_| merge != NONE) else {
            return;
        };
        let mut note = |kind, breach| note(Fault { header, kind, breach });
        if dominators.parent(merge) != header {
            note(own.kind.min(Kind::Loop), Breach::MergeNotDominated);
        }
        if start == NONE {
            return;
        }
        let latch = latches[header as usize];
        if !dominators.dominates(start, latch) {
            note(Kind::Continue, Breach::LatchNotDominated);
        } else if start != latch && !postdominates(latch, start) {
            note(Kind::Continue, Breach::LatchAvoidable);
        }
        if !dominators.dominates(header, start) {
            note(Kind::Continue, Breach::ContinueNotDominated);
        }
        let is_stranger = |&&from: &&u32| {
            dominators.reaches(from) && !self.holds(own, from) && latches[start as usize] != from
        };
        if let Some(&from) =
            flow.predecessors.from(start).iter().find(is_stranger).filter(|_| start != header)
        {
            note(Kind::Loop, Breach::ContinueFromOutside { from });
        }
    }

    fn check_edge(&self, from: u32, to: u32, note: &mut dyn FnMut(Fault)) {
        let mut note =
            |Construct { header, kind, .. }, breach| note(Fault { header, kind, breach });
        let left = self.get(self.innermost[from as usize]).filter(|&it| !self.holds(it, to));
        if let Some(left) = left.filter(|&it| self.holds(it, from) && !self.is_exit(it, to)) {
            note(left, Breach::Exit { from, to });
        }
        let mut around = self.get(self.innermost[to as usize]);
        while let Some(started) = around.filter(|&it| self.first_block(it) == to) {
            around = self.get(started.parent);
        }
        if let Some(entered) = around.filter(|&it| !self.holds(it, from)) {
            note(entered, Breach::Entry { from, to });
        }
    }
}

impl Fault {
    fn report(self, structure: &Structure) -> Check {
        let (flow, header) = (structure.flow, self.header);
        let Block { merge, continue_target, terminator, .. } = flow.block(header);
        let latch = structure.latches[header as usize];
        let kind = ["selection", "switch", "loop", "continue construct"][self.kind as usize];
        let (construct, start) = (flow.name(header), flow.name(continue_target));
        let construct = format_args!("the {kind} of `{construct}`");
        let at = |block| {
            Problem::from(flow.label(block)).see(flow.cx.inst(terminator - 1), "declared here")
        };
        let name = |block| flow.name(block);
        match self.breach {
            Breach::MergeNotDominated => fail!(
                at(merge),
                EXTENT,
                "`{}`, where {construct} merges, can be reached without passing that header first",
                name(merge)
            ),
            Breach::ContinueNotDominated => fail!(
                at(continue_target),
                EXTENT,
                "`{start}` starts {construct}, but can be reached without passing that header"
            ),
            Breach::LatchNotDominated => fail!(
                at(latch),
                EXTENT,
                "`{}` ends {construct}, but can be reached without passing the continue target `{start}`",
                name(latch)
            ),
            Breach::LatchAvoidable => fail!(
                at(latch),
                EXTENT,
                "`{}` ends {construct}, but a path from the continue target `{start}` avoids it",
                name(latch)
            ),
            Breach::Exit { from, to } => fail!(
                flow.at_branch_of(from),
                CROSSING,
                "Block `{}` leaves {construct} for `{}`; expected its merge block, a break or a continue",
                name(from),
                name(to)
            ),
            Breach::Entry { from, to } => fail!(
                flow.at_branch_of(from),
                CROSSING,
                "Block `{}` branches to `{}`, in the middle of {construct}",
                name(from),
                name(to)
            ),
            Breach::ContinueFromOutside { from } => fail!(
                flow.terminator(from),
                CROSSING,
                "Block `{}` branches to the continue target `{start}` from outside {construct}",
                name(from)
            ),
        }
    }
}
