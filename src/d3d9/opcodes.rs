//! The operand table, which serves the decoder, the listing, the assembler and the search.

use self::Slot::{
    Boolean as B, Destination as D, Float as F, Integer as I, Source as S, Usage as U,
};
use super::version::Version;

pub const LABEL: u16 = 30;
pub const DCL: u16 = 31;
pub const TEXKILL: u16 = 65;
pub const BREAKP: u16 = 96;
pub const COMMENT: u16 = 0xFFFE;
pub const END: u32 = 0xFFFF;

/// By the value of an instruction's controls.
pub const COMPARISONS: [&str; 7] = ["", "gt", "eq", "ge", "lt", "ne", "le"];

/// What an operand token is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Slot {
    Destination,
    Source,
    Predicate,
    /// What `dcl` says of its register.
    Usage,
    Float,
    Integer,
    Boolean,
    /// A token that the table does not account for.
    #[default]
    Extra,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Straight,
    Opens(Block),
    Else,
    Closes(Block),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Block {
    If,
    Loop,
    Rep,
}

#[derive(Clone, Copy)]
pub struct Opcode {
    pub code: u16,
    pub name: &'static str,
    pub operands: &'static [Slot],
    /// The controls that go with this name; `None` if they hold a comparison.
    pub controls: Option<u8>,
    pub flow: Flow,
    /// The first and last model, as in [`Version::model`], in which the code has this form.
    models: (u16, u16),
    /// The instruction slots that it takes in the texture and the arithmetic unit.
    cost: (u8, u8),
}

/// In the order of their codes.
#[rustfmt::skip]
pub static OPCODES: &[Opcode] = &[
    op(0, "nop", &[]).costs(0), op(1, "mov", &[D, S]), op(2, "add", &[D, S, S]),
    op(3, "sub", &[D, S, S]), op(4, "mad", &[D, S, S, S]), op(5, "mul", &[D, S, S]),
    op(6, "rcp", &[D, S]), op(7, "rsq", &[D, S]), op(8, "dp3", &[D, S, S]),
    op(9, "dp4", &[D, S, S]), op(10, "min", &[D, S, S]), op(11, "max", &[D, S, S]),
    op(12, "slt", &[D, S, S]), op(13, "sge", &[D, S, S]),
    op(14, "exp", &[D, S]).models(0, 0x1FF).costs(10), op(14, "exp", &[D, S]).since(0x200),
    op(15, "log", &[D, S]).models(0, 0x1FF).costs(10), op(15, "log", &[D, S]).since(0x200),
    op(16, "lit", &[D, S]), op(17, "dst", &[D, S, S]), op(18, "lrp", &[D, S, S, S]),
    op(19, "frc", &[D, S]).models(0, 0x1FF).costs(3), op(19, "frc", &[D, S]).since(0x200),
    op(20, "m4x4", &[D, S, S]).costs(4), op(21, "m4x3", &[D, S, S]).costs(3),
    op(22, "m3x4", &[D, S, S]).costs(4), op(23, "m3x3", &[D, S, S]).costs(3),
    op(24, "m3x2", &[D, S, S]).costs(2),
    op(25, "call", &[S]).costs(2), op(26, "callnz", &[S, S]).costs(3),
    op(27, "loop", &[S, S]).costs(3).flow(Flow::Opens(Block::Loop)), op(28, "ret", &[]),
    op(29, "endloop", &[]).costs(2).flow(Flow::Closes(Block::Loop)),
    op(LABEL, "label", &[S]).costs(0), op(DCL, "dcl", &[U, D]).costs(0),
    op(32, "pow", &[D, S, S]).costs(3), op(33, "crs", &[D, S, S]).costs(2),
    op(34, "sgn", &[D, S, S, S]).costs(3), op(35, "abs", &[D, S]), op(36, "nrm", &[D, S]).costs(3),
    op(37, "sincos", &[D, S, S, S]).models(0, 0x2FF).costs(8),
    op(37, "sincos", &[D, S]).since(0x300).costs(8),
    op(38, "rep", &[S]).costs(3).flow(Flow::Opens(Block::Rep)),
    op(39, "endrep", &[]).costs(2).flow(Flow::Closes(Block::Rep)),
    op(40, "if", &[S]).costs(3).flow(Flow::Opens(Block::If)),
    op(41, "if", &[S, S]).compares().costs(3).flow(Flow::Opens(Block::If)),
    op(42, "else", &[]).flow(Flow::Else), op(43, "endif", &[]).flow(Flow::Closes(Block::If)),
    op(44, "break", &[]), op(45, "break", &[S, S]).compares().costs(3), op(46, "mova", &[D, S]),
    op(47, "defb", &[D, B]).costs(0), op(48, "defi", &[D, I, I, I, I]).costs(0),
    tex(64, "texcoord", &[D]).models(0, 0x103), tex(64, "texcrd", &[D, S]).since(0x104),
    op(TEXKILL, "texkill", &[D]),
    tex(66, "tex", &[D]).models(0, 0x103), tex(66, "texld", &[D, S]).models(0x104, 0x1FF),
    tex(66, "texld", &[D, S, S]).since(0x200),
    tex(66, "texldp", &[D, S, S]).since(0x200).controls(1),
    tex(66, "texldb", &[D, S, S]).since(0x200).controls(2),
    tex(67, "texbem", &[D, S]), tex(68, "texbeml", &[D, S]), tex(69, "texreg2ar", &[D, S]),
    tex(70, "texreg2gb", &[D, S]), tex(71, "texm3x2pad", &[D, S]), tex(72, "texm3x2tex", &[D, S]),
    tex(73, "texm3x3pad", &[D, S]), tex(74, "texm3x3tex", &[D, S]), tex(75, "texm3x3diff", &[D, S]),
    tex(76, "texm3x3spec", &[D, S, S]), tex(77, "texm3x3vspec", &[D, S]),
    op(78, "expp", &[D, S]), op(79, "logp", &[D, S]), op(80, "cnd", &[D, S, S, S]),
    op(81, "def", &[D, F, F, F, F]).costs(0), tex(82, "texreg2rgb", &[D, S]),
    tex(83, "texdp3tex", &[D, S]), tex(84, "texm3x2depth", &[D, S]), tex(85, "texdp3", &[D, S]),
    tex(86, "texm3x3", &[D, S]), op(87, "texdepth", &[D]), op(88, "cmp", &[D, S, S, S]),
    op(89, "bem", &[D, S, S]), op(90, "dp2add", &[D, S, S, S]).costs(2),
    op(91, "dsx", &[D, S]).costs(2), op(92, "dsy", &[D, S]).costs(2),
    tex(93, "texldd", &[D, S, S, S, S]).costs(2), op(94, "setp", &[D, S, S]).compares(),
    Opcode { cost: (2, 0), ..op(95, "texldl", &[D, S, S]) }, op(BREAKP, "breakp", &[S]).costs(3),
    op(0xFFFD, "phase", &[]).costs(0),
];

const fn op(code: u16, name: &'static str, operands: &'static [Slot]) -> Opcode {
    let (controls, flow, models) = (Some(0), Flow::Straight, (0, u16::MAX));
    Opcode { code, name, operands, controls, flow, models, cost: (0, 1) }
}

const fn tex(code: u16, name: &'static str, operands: &'static [Slot]) -> Opcode {
    Opcode { cost: (1, 0), ..op(code, name, operands) }
}

impl Opcode {
    const fn costs(self, arithmetic: u8) -> Self {
        Self { cost: (self.cost.0, arithmetic), ..self }
    }

    const fn models(self, first: u16, last: u16) -> Self {
        Self { models: (first, last), ..self }
    }

    const fn since(self, first: u16) -> Self {
        self.models(first, u16::MAX)
    }

    const fn controls(self, controls: u8) -> Self {
        Self { controls: Some(controls), ..self }
    }

    const fn compares(self) -> Self {
        Self { controls: None, ..self }
    }

    const fn flow(self, flow: Flow) -> Self {
        Self { flow, ..self }
    }

    /// The row of an instruction token.
    pub fn of(token: u32, version: Version) -> Option<&'static Self> {
        let (code, controls) = (token as u16, (token >> 16) as u8);
        let from = &OPCODES[OPCODES.partition_point(|row| row.code < code)..];
        let rows = from.iter().take_while(|row| row.code == code);
        rows.filter(|row| row.is_in(version)).min_by_key(|row| row.controls != Some(controls))
    }

    pub fn is_in(&self, version: Version) -> bool {
        (self.models.0..=self.models.1).contains(&version.model())
    }

    /// Whether its operands include literals, which need not have their top bit set.
    pub fn defines(&self) -> bool {
        matches!(self.operands.last(), Some(F | I | B))
    }

    /// Texture slots and arithmetic slots.
    pub fn cost(&self) -> [u32; 2] {
        [self.cost.0.into(), self.cost.1.into()]
    }
}
