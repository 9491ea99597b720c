//! Shader models 1 to 5 and root signatures as assembly text, and text that the intake searches.

use super::{Extreme, each, long, times};

pub const ALL: &[Extreme] = &[
    ("spirv-long-words", |n| {
        format!("OpCapability {0}\n%{0} = Op{0} {1}", long(n), times(n, "9")).into()
    }),
    ("spirv-errors-on-one-line", |n| times(n, "OpCapability é ").into()),
    ("spirv-misspelt-opcodes", |n| ("OpNop\n".to_owned() + &each(n, "OpImageSample@\n")).into()),
    ("spirv-open-string", |n| ("OpName %a \"".to_owned() + &times(n, "\\\" OpName %a\n")).into()),
    ("sm4-nested-ifs", |n| sm4(times(n, "if_nz r0.x\n") + &times(n, "endif\n"))),
    ("sm4-nested-loops", |n| sm4(times(n, "loop\n") + &times(n, "break\nendloop\n"))),
    ("sm4-many-cases", |n| sm4(format!("switch r0.x\n{}endswitch\n", each(n, "case l(@)\n")))),
    ("sm4-many-subroutines", |n| sm4(each(n, "label l@\ncall l+\nret\n"))),
    ("sm4-many-declarations", |n| {
        let declaration =
            "dcl_constantbuffer cb@[1], immediateIndexed\ndcl_indexableTemp x@[1], 4\n";
        sm4(each(n, declaration) + &each(n, "mov x@[0].x, cb@[0].x\n"))
    }),
    ("sm4-nested-indices", |n| sm4(format!("mov r0.x, {}0{}\n", times(n, "x0["), times(n, "].x")))),
    ("sm4-many-immediate-constants", |n| {
        sm4(format!(
            "dcl_immediateConstantBuffer {{ {}{{ 0, 0, 0, 0 }} }}\n",
            times(n, "{ 1, 2, 3, 4 },\n")
        ))
    }),
    ("sm4-many-errors", |n| sm4(each(n, "sample_@ {\n"))),
    ("d3d9-nested-ifs", |n| d3d9(times(n, "if b0\n") + &times(n, "endif\n"))),
    ("d3d9-many-declarations", |n| {
        d3d9(times(n, "dcl_texcoord v0\ndef c0, 1, 2, 3, 4\nmov r0, c0\n"))
    }),
    ("d3d9-many-constants", |n| d3d9(format!("ctab\n{}", each(n, "const float4 a@ : c0\n")))),
    ("d3d9-nested-structures", |n| {
        d3d9(format!("ctab\nconst {}float a{} : c0\n", times(n, "struct { "), times(n, "; } a")))
    }),
    ("d3d9-huge-arrays", |_| {
        let (open, close) = (times(8, "struct { "), times(8, "; } a[65535]"));
        d3d9(format!("ctab\nconst {open}float4x4 a[65535]{close} : c0, size 1 = {{ 1 }}\n"))
    }),
    ("d3d9-nested-indices", |n| {
        d3d9(format!("mov r0, {}a0.x{}\n", times(n, "c0["), times(n, "]")))
    }),
    ("d3d9-long-name-used-often", |n| {
        d3d9(format!("ctab\nconst float4 {} : c0\n{}", long(n / 2), times(n, "mov r0, c0\n")))
    }),
    ("d3d9-many-errors", |n| d3d9(each(n, "const struct { texld@\n"))),
    ("root-many-parameters", |n| (each(n, "CBV(b@), ") + "SRV(t0)").into()),
    ("root-many-overlapping-ranges", |n| {
        format!("DescriptorTable({}UAV(u0))", times(n, "SRV(t0), ")).into()
    }),
    ("root-nested-tables", |n| (times(n, "DescriptorTable(") + &times(n, ")")).into()),
    ("root-many-defines", |n| each(n, "#define A@ \"CBV(b0), \" A+ A+\n").into()),
    ("nested-braces", |n| (times(n, "BYTE a[] = {") + &times(n, "68, 88, 66, 67 }")).into()),
    ("open-comments", |n| times(n, "{ 68, /* \"").into()),
    ("many-arrays-after-a-long-name", |n| (long(n) + &times(n, "{0xffff0101,0xffff}")).into()),
    ("dump-that-repeats-a-row", |n| {
        let row =
            "00000000  44 58 42 43 00 00 00 00  00 00 00 00 00 00 00 00  |DXBC............|\n";
        times(n / 100, &format!("{row}*\n0ffffff0\n\n")).into()
    }),
];

fn sm4(code: String) -> Vec<u8> {
    format!("ps_5_0\ndcl_temps 1\n{code}ret\n").into()
}

fn d3d9(code: String) -> Vec<u8> {
    format!("vs_3_0\n{code}").into()
}
