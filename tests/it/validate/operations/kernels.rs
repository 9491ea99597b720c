//! Pipes, group copies and pointer casts.

use super::*;

const KERNEL: Setting = Setting {
    arguments: "opencl2.2",
    needs: "Kernel Addresses GenericPointer Pipes Groups",
    imports: "",
    model: "Physical32 OpenCL",
    entry: "OpEntryPoint Kernel %main \"main\"",
    globals: "
        %source = OpTypePipe ReadOnly  %ticket = OpTypeReserveId  %event = OpTypeEvent
        %generic = OpTypePointer Generic %float  %local = OpTypePointer Workgroup %float
        %global = OpTypePointer CrossWorkgroup %float  %counts = OpTypePointer CrossWorkgroup %uint
        %pipe = OpUndef %source  %p = OpUndef %generic  %l = OpUndef %local  %g = OpUndef %global
        %e = OpConstantNull %event",
};

#[test]
fn pipes() {
    KERNEL.check(
        "%1 = OpReadPipe %uint %pipe %p %u4 %u4  %2 = OpReserveReadPipePackets %ticket %pipe %u1 %u4 %u4
        OpCommitReadPipe %pipe %2 %u4 %u4
        %x = OpWritePipe %uint «operand-type: %pipe» %p %u4 %u4
        %x = OpReadPipe %uint %pipe «operand-type: %g» %u4 %u4
        OpCommitReadPipe %pipe «operand-type: %1» %u4 %u4",
    );
}

#[test]
fn work_groups() {
    KERNEL.check(
        "%1 = OpGroupAsyncCopy %event %u2 %l %g %u4 %u1 %e  %2 = OpGroupFMax %float %u2 Reduce %f
        %x = OpGroupAsyncCopy %event %u2 %l «operand-type: %l» %u4 %u1 %e
        %x = OpGroupAll %bool %u2 «operand-type: %u1»",
    );
}

#[test]
fn pointer_casts() {
    KERNEL.check(
        "%1 = OpPtrCastToGeneric %generic %l  %2 = OpGenericCastToPtrExplicit %local %p Workgroup
        %3 = OpConvertPtrToU %uint %g  %4 = OpConvertUToPtr %global %u4  %5 = OpBitcast %counts %g
        %x = OpPtrCastToGeneric %generic «operand-type: %p»
        %x = OpGenericCastToPtr %counts «operand-type: %p»
        %x = OpGenericCastToPtrExplicit «result-type: %global» %p Workgroup
        %x = OpConvertPtrToU %uint «operand-type: %u1»
        %x = OpBitcast %global «operand-type: %f»",
    );
}
