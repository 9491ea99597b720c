//! Data graphs: their types, entry points, inputs and outputs.

use std::collections::BTreeMap;

use super::*;

codes! {
    REPEATED = "spirv/graph-duplicate": "Two graph constants, entry points, inputs or outputs have the same number or name.";
}

const FIRST_PORT: usize = 3;

pub(super) fn check(inst: Inst) -> Check {
    const TENSOR: Shape = Shape::Typed("a tensor", |ty| ty.op() == Op::TypeTensorARM);
    match inst.op() {
        Op::TypeGraphARM => check_type(inst),
        Op::GraphConstantARM => inst.result_type().expect(&TENSOR),
        Op::GraphEntryPointARM => check_entry_point(inst),
        _ => check_graph(inst),
    }
}

pub(super) fn check_uniqueness(cx: &Context) {
    if !cx.declared.has(Capability::GraphARM) {
        return;
    }
    let mut first_of = BTreeMap::new();
    for inst in cx.instructions().filter(|inst| inst.trust() == Trust::Sound) {
        let (operand, key) = match inst.op() {
            Op::GraphConstantARM => (inst.operand_at(3), Ok(inst.raw().word(3))),
            Op::GraphEntryPointARM => (inst.operand_at(2), Err(inst.raw().string_bytes(2))),
            _ => continue,
        };
        let _ = expect_first(operand, *first_of.entry(key).or_insert(inst));
    }
}

fn expect_first(operand: Operand, first: Inst) -> Check {
    let at = Problem::from(operand).see(first, "first used here");
    require!(first == operand.inst, at, REPEATED, "{operand} repeats that of an earlier one")
}

fn check_type(inst: Inst) -> Check {
    const PORT: Shape = Shape::Defined("a tensor type, or an array of one", |inst| {
        without_array(Type(inst)).op() == Op::TypeTensorARM
    });
    let (operand, ports) = (inst.operand_at(2), inst.args().skip(1));
    let (inputs, count) = (operand.literal() as usize, ports.len());
    require!(
        inputs < count,
        operand,
        COUNT,
        "{operand} is `{inputs}`, which leaves none of the {count} types for an output"
    )?;
    all(ports.map(|port| port.expect(&PORT)))
}

fn check_entry_point(inst: Inst) -> Check {
    const GRAPH: Shape = Shape::Defined("an `OpGraphARM`", |inst| inst.op() == Op::GraphARM);
    const RESOURCE: Shape = Shape::Defined("an `OpVariable` in `UniformConstant`", |inst| {
        inst.op() == Op::Variable && inst.raw().word(3) == StorageClass::UniformConstant.0
    });
    let graph = inst.operand_at(1);
    graph.expect(&GRAPH)?;
    let ty = graph.ty().ok().filter(|ty| ty.op() == Op::TypeGraphARM).ok_or(Stop)?;
    let interface = inst.args().skip(2 + inst.raw().string_bytes(2).len() / 4);
    let (found, expected) = (interface.len(), ty.0.args().len() - 1);
    require!(
        found == expected,
        inst,
        COUNT,
        "The entry point lists {found} variables, but its graph has {expected} inputs and outputs"
    )?;
    all(interface.zip(FIRST_PORT..).map(|(variable, word)| {
        variable.expect(&RESOURCE)?;
        let (found, expected) = (part(variable.ty()?, 3)?, part(ty, word)?);
        require!(
            found == expected,
            variable,
            OPERAND_TYPE,
            "{variable} holds `{found}`; expected `{expected}`, as the graph's type says"
        )
    }))
}

fn check_graph(graph: Inst) -> Check {
    const GRAPH_TYPE: Shape = Shape::Typed("an `OpTypeGraphARM`", |ty| ty.op() == Op::TypeGraphARM);
    graph.result_type().expect(&GRAPH_TYPE)?;
    let ty = graph.ty()?;
    let first_output = FIRST_PORT + ty.0.raw().word(2) as usize;
    let rest =
        (graph.index + 1..graph.cx.module.instruction_count()).map(|index| graph.cx.inst(index));
    let body = rest.take_while(|inst| !matches!(inst.op(), Op::GraphEndARM | Op::GraphARM));
    let mut first_of = BTreeMap::new();
    all(body.filter(|inst| inst.trust() == Trust::Sound).map(|inst| {
        let (index, ports, vuid) = match inst.op() {
            Op::GraphInputARM => (
                inst.operand_at(3),
                FIRST_PORT..first_output,
                "StandaloneSpirv-OpGraphInputARM-09931",
            ),
            Op::GraphSetOutputARM => (
                inst.operand_at(2),
                first_output..ty.0.raw().words().len(),
                "StandaloneSpirv-OpGraphSetOutputARM-09932",
            ),
            _ => return Ok(()),
        };
        let element = Some(index.neighbour(1)).filter(|&it| it.is_present());
        all([Some(index), element].into_iter().flatten().map(|it| check_index(it, vuid)))?;
        let (number, count) = (index.integer()?, ports.len());
        require!(
            number < count as u64,
            index,
            BAD_VALUE,
            "{index} is `{number}`, but the graph's type has {count} of them"
        )?;
        let port = ports.start + number as usize;
        check_port(inst.operand_at(1), part(ty, port)?, element)?;
        let element = element.map(Operand::integer).transpose()?;
        let whole = first_of.get(&(port, None)).copied();
        expect_first(index, whole.unwrap_or(*first_of.entry((port, element)).or_insert(inst)))
    }))
}

fn check_index(index: Operand, vuid: &'static str) -> Check {
    index.expect(&INT32)?;
    let is_fine = !in_vulkan(index.inst) || is_constant(index.definition()?);
    require!(is_fine, Problem::from(index).vuid(vuid), BAD_VALUE, "{index} has to be a constant")
}

/// `value` is the result type of an input, or the value of an output.
fn check_port(value: Operand, port: Type, element: Option<Operand>) -> Check {
    let Some(element) = element else {
        return expect_type(value, port, "as the graph's type says");
    };
    let is_outside = element
        .integer()
        .ok()
        .zip(port.count())
        .is_some_and(|(index, count)| index >= count.into());
    require!(
        port.is_array() && !is_outside,
        element,
        BAD_VALUE,
        "{element} selects no element of `{port}`"
    )?;
    expect_type(value, without_array(port), "as the graph's type says")
}
