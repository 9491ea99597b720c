//! Every opcode, and what follows it.
//!
//! A row's syntax is its operands as the listing writes them, with a letter for each field.
//!
//! | Letter | Field |
//! | --- | --- |
//! | `d` | A destination |
//! | `f` `i` `u` `x` | A source, whose literals are floats, signed, unsigned or of any type |
//! | `o` | A resource, sampler, label or the like |
//! | `r` `R` | A declared register; a declared binding, which in 5.1 is a range |
//! | `Z` `S` | In 5.1 only: a constant buffer's size; a register space |
//! | `n` `F` `v` `T` | A number; a float; a system value; four return types |
//! | `X` `B` `A` `P` | The number of an `x`, `fb`, `ft` or `fp` register |
//! | `L` `I` | A table's function bodies; an interface's lengths and tables |
//! | `K` `G` | The row's keyword, as one value or as flags. It lies in the opcode token. |

use self::Nesting::{Closes, Divides, Opens};
use super::controls::*;
use super::instruction::is_operand;

pub const CUSTOM_DATA: u32 = 53;
pub const LABEL: u32 = 44;
pub const DCL_RESOURCE: u32 = 88;
pub const DCL_INPUT: u32 = 95;
pub const DCL_TEMPS: u32 = 104;
pub const DCL_GLOBAL_FLAGS: u32 = 106;
pub const ABORT: u32 = 207;
pub const DEBUG_BREAK: u32 = 208;
pub const DCL_THREAD_GROUP: u32 = 155;
pub const HS_CONTROL_POINT_PHASE: u32 = 114;
pub const HS_JOIN_PHASE: u32 = 116;
pub const DCL_STREAM: u32 = 143;
pub const DCL_UAV_TYPED: u32 = 156;
pub const DCL_UAV_STRUCTURED: u32 = 158;
pub const DCL_RESOURCE_STRUCTURED: u32 = 162;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Nesting {
    None,
    Opens,
    Divides,
    Closes,
}

pub struct Opcode {
    pub name: &'static str,
    pub syntax: &'static str,
    /// Whether the syntax is only operands with commas between, as most are.
    pub is_plain_list: bool,
    /// Written straight after the name.
    pub suffixes: &'static [Control],
    /// Written after the extensions.
    pub result: Option<&'static Control>,
    pub keyword: Option<&'static Control>,
    pub is_declaration: bool,
    /// Whether the first two fields are stored in the other order.
    pub is_swapped: bool,
    /// A bit for each field that keeps its own precision, and does not take the destination's.
    pub kept_precisions: u8,
    /// Whether FXC lists its float literals as integers.
    pub lists_bits: bool,
    pub nesting: Nesting,
}

const fn op(name: &'static str, syntax: &'static str) -> Opcode {
    Opcode {
        name,
        syntax,
        is_plain_list: is_plain_list(syntax.as_bytes()),
        suffixes: if matches!(syntax.as_bytes(), [b'd', ..]) { &[SATURATE] } else { &[] },
        result: None,
        keyword: None,
        is_declaration: false,
        is_swapped: false,
        kept_precisions: 0,
        lists_bits: false,
        nesting: Nesting::None,
    }
}

const fn is_plain_list(syntax: &[u8]) -> bool {
    match syntax {
        [last] => is_operand(*last),
        [first, b',', b' ', rest @ ..] => is_operand(*first) && is_plain_list(rest),
        _ => false,
    }
}

const fn declare(name: &'static str, syntax: &'static str) -> Opcode {
    Opcode { is_declaration: true, ..op(name, syntax) }
}

impl Opcode {
    #[inline]
    pub fn of(number: u32) -> Option<&'static Self> {
        OPCODES.get(number as usize).filter(|opcode| !opcode.name.is_empty())
    }

    /// Those that have a spelling of their own, with their numbers.
    pub fn all() -> impl Iterator<Item = (u32, &'static Self)> {
        (0..).zip(OPCODES).filter(|(number, it)| !it.name.is_empty() && *number != CUSTOM_DATA)
    }

    const fn with(self, suffixes: &'static [Control]) -> Self {
        Self { suffixes, ..self }
    }

    const fn result(self, result: &'static Control) -> Self {
        Self { result: Some(result), ..self }
    }

    const fn keyword(self, keyword: &'static Control) -> Self {
        Self { keyword: Some(keyword), ..self }
    }

    const fn swapped(self) -> Self {
        Self { is_swapped: true, is_plain_list: false, ..self }
    }

    const fn mixed(self) -> Self {
        self.keeps(u8::MAX)
    }

    const fn keeps(self, kept_precisions: u8) -> Self {
        Self { kept_precisions, ..self }
    }

    const fn lists_bits(self) -> Self {
        Self { lists_bits: true, ..self }
    }

    const fn nests(self, nesting: Nesting) -> Self {
        Self { nesting, ..self }
    }
}

const RESERVED: Opcode = op("", "");

/// By number.
#[rustfmt::skip]
static OPCODES: &[Opcode] = &[
    op("add", "d, f, f"),
    op("and", "d, u, u"),
    op("break", ""),
    op("breakc", "x").with(&[TEST]),
    op("call", "o"),
    op("callc", "x, o").with(&[TEST]),
    op("case", "i"),
    op("continue", ""),
    op("continuec", "x").with(&[TEST]),
    op("cut", ""),
    op("default", ""),
    op("deriv_rtx", "d, f"),
    op("deriv_rty", "d, f"),
    op("discard", "x").with(&[TEST]),
    op("div", "d, f, f"),
    op("dp2", "d, f, f"),
    op("dp3", "d, f, f"),
    op("dp4", "d, f, f"),
    op("else", "").nests(Divides),
    op("emit", ""),
    op("emit_then_cut", ""),
    op("endif", "").nests(Closes),
    op("endloop", "").nests(Closes),
    op("endswitch", "").nests(Closes),
    op("eq", "d, f, f").mixed(),
    op("exp", "d, f"),
    op("frc", "d, f"),
    op("ftoi", "d, f").mixed(),
    op("ftou", "d, f").mixed(),
    op("ge", "d, f, f").mixed(),
    op("iadd", "d, i, i"),
    op("if", "x").with(&[TEST]).nests(Opens),
    op("ieq", "d, i, i").mixed(),
    op("ige", "d, i, i").mixed(),
    op("ilt", "d, i, i").mixed(),
    op("imad", "d, i, i, i"),
    op("imax", "d, i, i"),
    op("imin", "d, i, i"),
    op("imul", "d, d, i, i"),
    op("ine", "d, i, i").mixed(),
    op("ineg", "d, i"),
    op("ishl", "d, i, i").keeps(!0b11),
    op("ishr", "d, i, i").keeps(!0b11),
    op("itof", "d, i").mixed(),
    op("label", "o"),
    op("ld", "d, i, o").mixed(),
    op("ldms", "d, i, o, i").mixed(),
    op("log", "d, f"),
    op("loop", "").nests(Opens),
    op("lt", "d, f, f").mixed(),
    op("mad", "d, f, f, f"),
    op("min", "d, f, f"),
    op("max", "d, f, f"),
    op("customdata", ""),
    op("mov", "d, x"),
    op("movc", "d, x, x, x").keeps(0b10),
    op("mul", "d, f, f"),
    op("ne", "d, f, f").mixed(),
    op("nop", ""),
    op("not", "d, u"),
    op("or", "d, u, u"),
    op("resinfo", "d, u, o").result(&SIZE_RESULT).mixed(),
    op("ret", ""),
    op("retc", "x").with(&[TEST]),
    op("round_ne", "d, f"),
    op("round_ni", "d, f"),
    op("round_pi", "d, f"),
    op("round_z", "d, f"),
    op("rsq", "d, f"),
    op("sample", "d, f, o, o").mixed(),
    op("sample_c", "d, f, o, o, f").mixed(),
    op("sample_c_lz", "d, f, o, o, f").mixed(),
    op("sample_l", "d, f, o, o, f").mixed(),
    op("sample_d", "d, f, o, o, f, f").mixed(),
    op("sample_b", "d, f, o, o, f").mixed(),
    op("sqrt", "d, f"),
    op("switch", "i").nests(Opens),
    op("sincos", "d, d, f"),
    op("udiv", "d, d, u, u"),
    op("ult", "d, u, u").mixed(),
    op("uge", "d, u, u").mixed(),
    op("umul", "d, d, u, u"),
    op("umad", "d, u, u, u"),
    op("umax", "d, u, u"),
    op("umin", "d, u, u"),
    op("ushr", "d, u, u").keeps(!0b11),
    op("utof", "d, u").mixed(),
    op("xor", "d, u, u"),
    declare("dcl_resource_", "T RS").with(&[DIMENSION]).swapped(),
    declare("dcl_constantbuffer", "RZ, KS").keyword(&ACCESS),
    declare("dcl_sampler", "R, KS").keyword(&SAMPLER_MODE),
    declare("dcl_indexrange", "r n"),
    declare("dcl_outputtopology", "K ").keyword(&TOPOLOGY),
    declare("dcl_inputprimitive", "K ").keyword(&INPUT_PRIMITIVE),
    declare("dcl_maxout", "n"),
    declare("dcl_input", "r"),
    declare("dcl_input_sgv", "r, v"),
    declare("dcl_input_siv", "r, v"),
    declare("dcl_input_ps", "K r").keyword(&INTERPOLATION),
    declare("dcl_input_ps_sgv", "K r, v").keyword(&INTERPOLATION),
    declare("dcl_input_ps_siv", "K r, v").keyword(&INTERPOLATION),
    declare("dcl_output", "r"),
    declare("dcl_output_sgv", "r, v"),
    declare("dcl_output_siv", "r, v"),
    declare("dcl_temps", "n"),
    declare("dcl_indexableTemp", "X[n], n"),
    declare("dcl_globalFlags", "G").keyword(&GLOBAL_FLAGS),
    RESERVED,
    op("lod", "d, f, o, o").mixed().lists_bits(),
    op("gather4", "d, f, o, o").mixed(),
    op("samplepos", "d, o, u").mixed(),
    op("sampleinfo", "d, o").result(&COUNT_RESULT).mixed(),
    RESERVED,
    op("hs_decls", ""),
    op("hs_control_point_phase", ""),
    op("hs_fork_phase", ""),
    op("hs_join_phase", ""),
    op("emit_stream", "o"),
    op("cut_stream", "o"),
    op("emit_then_cut_stream", "o"),
    op("fcall", "o[n]").swapped(),
    op("bufinfo", "d, o").mixed(),
    op("deriv_rtx_coarse", "d, f").lists_bits(),
    op("deriv_rtx_fine", "d, f").lists_bits(),
    op("deriv_rty_coarse", "d, f").lists_bits(),
    op("deriv_rty_fine", "d, f").lists_bits(),
    op("gather4_c", "d, f, o, o, f").mixed(),
    op("gather4_po", "d, f, i, o, o").mixed().lists_bits(),
    op("gather4_po_c", "d, f, i, o, o, f").mixed().lists_bits(),
    op("rcp", "d, f").lists_bits(),
    op("f32tof16", "d, f").mixed(),
    op("f16tof32", "d, u").mixed(),
    op("uaddc", "d, d, u, u"),
    op("usubb", "d, d, u, u"),
    op("countbits", "d, u"),
    op("firstbit_hi", "d, u"),
    op("firstbit_lo", "d, u"),
    op("firstbit_shi", "d, i"),
    op("ubfe", "d, u, u, u").keeps(!0b11),
    op("ibfe", "d, i, i, i").keeps(!0b11),
    op("bfi", "d, u, u, u, u").keeps(!0b11),
    op("bfrev", "d, u"),
    op("swapc", "d, d, x, x, x").mixed(),
    declare("dcl_stream", "r"),
    declare("dcl_function_body", "B"),
    declare("dcl_function_table", "A = L"),
    declare("dcl_interface", "PI").with(&[INDEXED_INTERFACE]),
    declare("dcl_input_control_point_count", "K").keyword(&CONTROL_POINTS),
    declare("dcl_output_control_point_count", "K").keyword(&CONTROL_POINTS),
    declare("dcl_tessellator_domain", "K").keyword(&DOMAIN),
    declare("dcl_tessellator_partitioning", "K").keyword(&PARTITIONING),
    declare("dcl_tessellator_output_primitive", "K").keyword(&OUTPUT_PRIMITIVE),
    declare("dcl_hs_max_tessfactor", "F"),
    declare("dcl_hs_fork_phase_instance_count", "n"),
    declare("dcl_hs_join_phase_instance_count", "n"),
    declare("dcl_thread_group", "n, n, n"),
    declare("dcl_uav_typed_", "T RS").with(&[DIMENSION, COHERENT, ORDERED]).swapped(),
    declare("dcl_uav_raw", "RS").with(&[COHERENT, ORDERED]),
    declare("dcl_uav_structured", "R, nS").with(&[COHERENT, COUNTER, ORDERED]),
    declare("dcl_tgsm_raw", "r, n"),
    declare("dcl_tgsm_structured", "r, n, n"),
    declare("dcl_resource_raw", "RS"),
    declare("dcl_resource_structured", "R, nS"),
    op("ld_uav_typed", "d, u, o").mixed(),
    op("store_uav_typed", "d, x, x").mixed(),
    op("ld_raw", "d, u, o").mixed(),
    op("store_raw", "d, x, x").mixed(),
    op("ld_structured", "d, u, u, o").mixed(),
    op("store_structured", "d, x, x, x").mixed(),
    op("atomic_and", "d, u, u").mixed(),
    op("atomic_or", "d, u, u").mixed(),
    op("atomic_xor", "d, u, u").mixed(),
    op("atomic_cmp_store", "d, u, u, u").mixed(),
    op("atomic_iadd", "d, u, i").mixed(),
    op("atomic_imax", "d, u, i").mixed(),
    op("atomic_imin", "d, u, i").mixed(),
    op("atomic_umax", "d, u, u").mixed(),
    op("atomic_umin", "d, u, u").mixed(),
    op("imm_atomic_alloc", "d, d"),
    op("imm_atomic_consume", "d, d"),
    op("imm_atomic_iadd", "d, d, u, i").mixed(),
    op("imm_atomic_and", "d, d, u, u").mixed(),
    op("imm_atomic_or", "d, d, u, u").mixed(),
    op("imm_atomic_xor", "d, d, u, u").mixed(),
    op("imm_atomic_exch", "d, d, u, u").mixed(),
    op("imm_atomic_cmp_exch", "d, d, u, u, u").mixed(),
    op("imm_atomic_imax", "d, d, u, i").mixed(),
    op("imm_atomic_imin", "d, d, u, i").mixed(),
    op("imm_atomic_umax", "d, d, u, u").mixed(),
    op("imm_atomic_umin", "d, d, u, u").mixed(),
    op("sync", "").with(&SYNC),
    op("dadd", "d, f, f"),
    op("dmax", "d, f, f"),
    op("dmin", "d, f, f"),
    op("dmul", "d, f, f"),
    op("deq", "d, f, f").mixed(),
    op("dge", "d, f, f").mixed(),
    op("dlt", "d, f, f").mixed(),
    op("dne", "d, f, f").mixed(),
    op("dmov", "d, f"),
    op("dmovc", "d, f, f, f").keeps(0b10),
    op("dtof", "d, f"),
    op("ftod", "d, f").mixed(),
    op("eval_snapped", "d, f, i").keeps(0b100).lists_bits(),
    op("eval_sample_index", "d, f, i").keeps(0b100).lists_bits(),
    op("eval_centroid", "d, f").lists_bits(),
    declare("dcl_gsinstances", "n"),
    op("abort", ""),
    op("debug_break", ""),
    RESERVED,
    op("ddiv", "d, f, f"),
    op("dfma", "d, f, f, f").lists_bits(),
    op("drcp", "d, f").lists_bits(),
    op("msad", "d, u, u, u"),
    op("dtoi", "d, f").mixed().lists_bits(),
    op("dtou", "d, f").mixed().lists_bits(),
    op("itod", "d, i").mixed(),
    op("utod", "d, u").mixed(),
    RESERVED,
    op("gather4_s", "d, d, f, o, o").mixed(),
    op("gather4_c_s", "d, d, f, o, o, f").mixed(),
    op("gather4_po_s", "d, d, f, i, o, o").mixed().lists_bits(),
    op("gather4_po_c_s", "d, d, f, i, o, o, f").mixed().lists_bits(),
    op("ld_s", "d, d, i, o").mixed(),
    op("ldms_s", "d, d, i, o, i").mixed(),
    op("ld_uav_typed_s", "d, d, u, o").mixed(),
    op("ld_raw_s", "d, d, u, o").mixed(),
    op("ld_structured_s", "d, d, u, u, o").mixed(),
    op("sample_l_s", "d, d, f, o, o, f").mixed(),
    op("sample_c_lz_s", "d, d, f, o, o, f").mixed(),
    op("sample_cl_s", "d, d, f, o, o, f").mixed(),
    op("sample_b_cl_s", "d, d, f, o, o, f, f").mixed(),
    op("sample_d_cl_s", "d, d, f, o, o, f, f, f").mixed(),
    op("sample_c_cl_s", "d, d, f, o, o, f, f").mixed(),
    op("check_access_fully_mapped", "d, u").mixed(),
];
