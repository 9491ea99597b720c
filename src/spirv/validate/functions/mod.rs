//! Rules about types, constants, memory, functions and their control flow.

mod access_chains;
mod adjacency;
mod branches;
mod calls;
mod constants;
mod cooperative_matrices;
mod cooperative_vectors;
mod edges;
mod expectations;
mod flow;
mod graphs;
mod logical_pointers;
mod memory;
mod memory_operands;
mod miscellaneous;
mod shaped_types;
mod small_types;
mod storage_classes;
mod types;
mod uses;
mod variable_pointers;
mod variables;

use self::expectations::*;
use super::frame::*;
use super::{Api, Limit, Relaxation};
use crate::model::Code;

pub(super) const CODES: &[&[Code]] = &[
    access_chains::CODES,
    adjacency::CODES,
    branches::CODES,
    expectations::CODES,
    flow::CODES,
    flow::CONSTRUCT_CODES,
    flow::DOMINANCE_CODES,
    flow::PHI_CODES,
    flow::RECONVERGENCE_CODES,
    flow::STRUCTURE_CODES,
    flow::SWITCH_CODES,
    graphs::CODES,
    logical_pointers::CODES,
    memory::CODES,
    memory_operands::CODES,
    small_types::CODES,
    types::CODES,
    uses::CODES,
    variable_pointers::CODES,
    variables::CODES,
];

/// Before the rules of single instructions, which take types with different ids to be different.
pub(super) fn check_uniqueness(cx: &Context) {
    types::check_uniqueness(cx);
    graphs::check_uniqueness(cx);
}

/// After the rules of single instructions.
pub(super) fn check_module(cx: &Context, distant_users: &[u32]) {
    adjacency::check(cx);
    flow::check(cx, distant_users);
    uses::check(cx);
    variable_pointers::check(cx);
}

#[rustfmt::skip]
pub(super) fn check(inst: Inst) -> Check {
    match inst.op() {
        Op::Load | Op::PredicatedLoadINTEL => memory::check_load(inst),
        Op::Store | Op::PredicatedStoreINTEL => memory::check_store(inst),
        Op::CopyMemory | Op::CopyMemorySized => memory::check_copy(inst),
        Op::Variable | Op::UntypedVariableKHR => variables::check(inst),
        Op::AccessChain | Op::InBoundsAccessChain | Op::PtrAccessChain | Op::InBoundsPtrAccessChain
        | Op::UntypedAccessChainKHR | Op::UntypedInBoundsAccessChainKHR
        | Op::UntypedPtrAccessChainKHR | Op::UntypedInBoundsPtrAccessChainKHR => access_chains::check(inst),
        Op::RawAccessChainNV => access_chains::check_raw(inst),
        Op::ArrayLength | Op::UntypedArrayLengthKHR => access_chains::check_array_length(inst),
        Op::BufferPointerEXT => access_chains::check_buffer_pointer(inst),
        Op::PtrEqual | Op::PtrNotEqual | Op::PtrDiff => logical_pointers::check_comparison(inst),
        Op::Function => calls::check_function(inst),
        Op::FunctionCall => calls::check_call(inst),
        Op::Return | Op::ReturnValue => calls::check_return(inst),
        Op::Phi => branches::check_phi(inst),
        Op::Branch | Op::BranchConditional | Op::Switch => branches::check_branch(inst),
        Op::SelectionMerge | Op::LoopMerge => branches::check_merge(inst),
        Op::CooperativeMatrixLoadNV | Op::CooperativeMatrixStoreNV
        | Op::CooperativeMatrixLoadKHR | Op::CooperativeMatrixStoreKHR
        | Op::CooperativeMatrixLoadTensorNV | Op::CooperativeMatrixStoreTensorNV
        | Op::CooperativeMatrixLengthNV | Op::CooperativeMatrixLengthKHR
        | Op::CooperativeMatrixGetCoordinateEXT
        | Op::CooperativeMatrixPerElementOpNV => cooperative_matrices::check(inst),
        Op::CooperativeVectorLoadNV | Op::CooperativeVectorStoreNV
        | Op::CooperativeVectorMatrixMulNV | Op::CooperativeVectorMatrixMulAddNV
        | Op::CooperativeVectorOuterProductAccumulateNV
        | Op::CooperativeVectorReduceSumAccumulateNV => cooperative_vectors::check(inst),
        Op::TypeGraphARM | Op::GraphConstantARM | Op::GraphEntryPointARM
        | Op::GraphARM => graphs::check(inst),
        Op::TypeForwardPointer => types::check_forward_pointer(inst),
        _ if inst.is_type() => types::check(inst),
        _ if is_constant(inst) => constants::check(inst),
        _ => miscellaneous::check(inst),
    }
}
