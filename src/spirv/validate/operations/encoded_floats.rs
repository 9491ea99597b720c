//! Floats that are not IEEE 754, which most operations do not take.

use super::common::*;

pub(super) fn is_microscaled(ty: Type) -> bool {
    ty.encoding().is_some_and(|encoding| {
        use FPEncoding as E;
        !matches!(encoding, E::BFloat16KHR | E::Float8E4M3EXT | E::Float8E5M2EXT)
    })
}

#[rustfmt::skip]
pub(super) fn check(inst: Inst) -> Check {
    let words: &[usize] = match inst.op() {
        Op::Dot if inst.ty()?.encoding() == Some(FPEncoding::BFloat16KHR) => &[],
        Op::FAdd | Op::FSub | Op::FMul | Op::FDiv | Op::FRem | Op::FMod | Op::FNegate | Op::FmaKHR
        | Op::VectorTimesScalar | Op::MatrixTimesScalar | Op::VectorTimesMatrix | Op::Dot
        | Op::MatrixTimesVector | Op::MatrixTimesMatrix | Op::OuterProduct
        | Op::AtomicFAddEXT | Op::AtomicFMinEXT | Op::AtomicFMaxEXT | Op::AtomicLoad
        | Op::AtomicExchange | Op::GroupNonUniformRotateKHR | Op::GroupNonUniformBroadcast
        | Op::GroupNonUniformBroadcastFirst | Op::GroupNonUniformShuffle
        | Op::GroupNonUniformShuffleXor | Op::GroupNonUniformShuffleUp
        | Op::GroupNonUniformShuffleDown | Op::GroupNonUniformQuadBroadcast
        | Op::GroupNonUniformQuadSwap | Op::GroupNonUniformFAdd | Op::GroupNonUniformFMul
        | Op::GroupNonUniformFMin => &[1],
        Op::CooperativeMatrixMulAddNV => &[1, 3, 4, 5],
        Op::GroupNonUniformAllEqual => &[4],
        Op::AtomicStore if is_microscaled(inst.arg(3)?.ty()?) => &[4],
        op if super::logical::tests_floats(op) => &[3],
        _ => &[],
    };
    words.iter().map(|&word| inst.operand_at(word)).try_for_each(|operand| {
        let ty = operand.ty()?;
        require!(
            !ty.holds(Holds::ENCODED_FLOAT),
            operand,
            STORAGE_ONLY,
            "{operand} is `{ty}`; convert it to IEEE 754 floats first"
        )
    })
}
