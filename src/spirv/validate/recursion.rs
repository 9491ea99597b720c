//! Vulkan's ban on recursion.

use super::Api;
use super::frame::*;

codes! {
    RECURSION = "spirv/recursion": "An entry point reaches a function that calls itself, which Vulkan does not allow.";
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    NotYet,
    Open,
    Done,
}

pub(super) fn check(cx: &Context) {
    if cx.env.api() != Api::Vulkan || !cx.has_opcode(Op::FunctionCall) {
        return;
    }
    let graph = cx.call_graph();
    let mut visits = vec![Visit::NotYet; cx.module.functions().len()];
    let mut path = Vec::new();
    for root in
        cx.declared.entry_points().iter().filter_map(|entry| cx.function_named(entry.function))
    {
        if visits[root] == Visit::NotYet {
            visits[root] = Visit::Open;
            path.push((root, graph.calls_from(root).iter()));
        }
        while let Some((function, calls)) = path.last_mut() {
            let Some(call) = calls.next() else {
                visits[*function] = Visit::Done;
                path.pop();
                continue;
            };
            let callee = call.callee as usize;
            match visits[callee] {
                Visit::NotYet => {
                    visits[callee] = Visit::Open;
                    path.push((callee, graph.calls_from(callee).iter()));
                }
                Visit::Open => _ = report(cx.inst(call.index)),
                Visit::Done => {}
            }
        }
    }
}

fn report(call: Inst) -> Check {
    let callee = call.arg(0)?;
    let name = call.cx.module.name_of(callee.id());
    let at = Problem::from(callee).vuid("StandaloneSpirv-None-04634");
    fail!(at, RECURSION, "`{name}` ends up calling itself, which Vulkan does not allow")
}
