//! NonSemantic.Graph.DebugInfo.

use crate::spirv::validate::frame::*;

codes! {
    GRAPH = "spirv/graph-debug-info": "Debug information does not fit the graph or the tensor that it describes.";
}

const GRAPH_DEFINITION: Shape = Shape::Defined("an `OpGraphARM`", |inst| inst.op() == Op::GraphARM);
const DEBUG_GRAPH: Shape = Shape::Defined("a `DebugGraph`", |inst| {
    inst.ext_set() == Some(ExtSet::GraphDebug) && inst.ext_number() == GraphDebug::DebugGraph.0
});
const TENSORS: Shape =
    Shape::Typed("a tensor, or an array or structure of tensors", |ty| match ty.op() {
        Op::TypeStruct => ty.members().all(is_tensor),
        _ => is_tensor(ty) || ty.is_array() && ty.element().is_some_and(is_tensor),
    });

fn is_tensor(ty: Type) -> bool {
    ty.op() == Op::TypeTensorARM
}

pub(super) fn check(inst: Inst) -> Check {
    match GraphDebug(inst.ext_number()) {
        GraphDebug::DebugGraph => inst.expect(signature!(GRAPH_DEFINITION, STRING => VOID)),
        GraphDebug::DebugOperation => {
            inst.expect(signature!(DEBUG_GRAPH, STRING => VOID))?;
            check_operation(inst)
        }
        GraphDebug::DebugTensor => {
            inst.expect(signature!(TENSORS, STRING, UINT32_CONSTANT => VOID))?;
            check_index(inst)
        }
        _ => inst.expect(signature!(=> VOID)),
    }
}

fn check_operation(inst: Inst) -> Check {
    require!(inst.args().len() > 2, inst, GRAPH, "`DebugOperation` names no instruction")?;
    let graph = inst.arg(0)?.definition()?.arg(0)?.definition()?;
    let check = |operand: Operand| {
        let is_inside = graph.region().instructions.contains(&operand.definition()?.index);
        let at = Problem::from(operand).see(graph, "the graph");
        require!(is_inside, at, GRAPH, "{operand} is not in the graph that is described")
    };
    inst.args().skip(2).map(check).fold(Ok(()), Result::and)
}

fn check_index(inst: Inst) -> Check {
    let tensor = inst.arg(0)?;
    match (is_tensor(tensor.ty()?), inst.arg(2)) {
        (true, Ok(index)) => fail!(index, GRAPH, "{index} is given, but there is only one tensor"),
        (false, Err(_)) => {
            fail!(tensor, GRAPH, "{tensor} holds several tensors, so it needs an `Index`")
        }
        _ => Ok(()),
    }
}
