//! OpenCL pipes.

use super::common::*;

const ANY: Shape = Shape::Any;
const SOURCE: Shape =
    Shape::Typed("a `ReadOnly` pipe", |ty| is_pipe(ty, AccessQualifier::ReadOnly));
const SINK: Shape =
    Shape::Typed("a `WriteOnly` pipe", |ty| is_pipe(ty, AccessQualifier::WriteOnly));
const ONE_WAY: Shape = Shape::Typed("a `ReadOnly` or `WriteOnly` pipe", |ty| {
    is_pipe(ty, AccessQualifier::ReadOnly) || is_pipe(ty, AccessQualifier::WriteOnly)
});
const RESERVATION: Shape = declared_by!(TypeReserveId, "an `OpTypeReserveId`");
const PACKET: Shape = pointer!(&[StorageClass::Generic], ANY);
const SIZES: Shape = Shape::Each(&[INT32]);

fn is_pipe(ty: Type, access: AccessQualifier) -> bool {
    ty.op() == Op::TypePipe && ty.0.raw().word(2) == access.0
}

#[rustfmt::skip]
pub(super) fn check(inst: Inst, op: Op) -> Check {
    inst.expect(match op {
        Op::ReadPipe => signature!(SOURCE, PACKET, SIZES => INT32),
        Op::WritePipe => signature!(SINK, PACKET, SIZES => INT32),
        Op::ReservedReadPipe => signature!(SOURCE, RESERVATION, INT32, PACKET, SIZES => INT32),
        Op::ReservedWritePipe => signature!(SINK, RESERVATION, INT32, PACKET, SIZES => INT32),
        Op::ReserveReadPipePackets => signature!(SOURCE, SIZES => RESERVATION),
        Op::ReserveWritePipePackets => signature!(SINK, SIZES => RESERVATION),
        Op::GroupReserveReadPipePackets => signature!(ANY, SOURCE, SIZES => RESERVATION),
        Op::GroupReserveWritePipePackets => signature!(ANY, SINK, SIZES => RESERVATION),
        Op::CommitReadPipe => signature!(SOURCE, RESERVATION, SIZES => ANY),
        Op::CommitWritePipe => signature!(SINK, RESERVATION, SIZES => ANY),
        Op::GroupCommitReadPipe => signature!(ANY, SOURCE, RESERVATION, SIZES => ANY),
        Op::GroupCommitWritePipe => signature!(ANY, SINK, RESERVATION, SIZES => ANY),
        Op::GetNumPipePackets | Op::GetMaxPipePackets => signature!(ONE_WAY, SIZES => INT32),
        Op::IsValidReserveId => signature!(RESERVATION => ONE_BOOL),
        Op::CreatePipeFromPipeStorage => signature!( => declared_by!(TypePipe, "a pipe")),
        Op::ConstantPipeStorage => signature!( => declared_by!(TypePipeStorage, "pipe storage")),
        _ => return Ok(()),
    })
}
