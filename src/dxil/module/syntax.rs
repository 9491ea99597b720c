//! Instructions, constant expressions and globals are held as the pieces that they are written in,
//! so that one loop lists them all and one finds what they refer to.

#[derive(Clone, Copy)]
pub struct Piece {
    pub lead: Lead,
    pub part: Part,
    pub index: u32,
}

/// The punctuation before a piece.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lead {
    Tight,
    Space,
    Comma,
    Open,
    SpaceOpen,
    Close,
    To,
    FirstPair,
    NextPair,
    LastPair,
}

impl Lead {
    pub fn text(self) -> &'static str {
        ["", " ", ", ", "(", " (", ")", " to ", " [ ", " ], [ ", " ]"][self as usize]
    }
}

/// What a piece's index means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Nothing,
    Value,
    /// A value after its type.
    Typed,
    Callee,
    Type,
    Block,
    /// A block that is branched to.
    Label,
    Metadata,
    Number,
    /// One more than its logarithm.
    Alignment,
    AddressSpace,
    CallingConvention,
    Section,
    /// A group, written out.
    Attributes,
    /// A group, by its number.
    AttributeSet,
    Word(Words),
}

impl Part {
    #[inline]
    pub fn is_value(self) -> bool {
        matches!(self, Self::Value | Self::Typed | Self::Callee)
    }
}

/// The words that a field's values stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Words {
    Instruction,
    IntegerOperation,
    FloatOperation,
    Cast,
    Comparison,
    Tail,
    FloatPredicate,
    IntegerPredicate,
    FastMath,
    Wrapping,
    Exact,
    InBounds,
    Volatile,
    Atomic,
    Weak,
    Ordering,
    Scope,
    Update,
    External,
    Linkage,
    Visibility,
    DllStorage,
    ThreadLocal,
    UnnamedAddress,
    ExternallyInitialized,
    Global,
}

impl Words {
    pub fn is_opcode(self) -> bool {
        self as u8 <= Self::Tail as u8
    }

    /// Empty for a value that is not written.
    #[inline]
    #[rustfmt::skip]
    pub fn get(self, index: u32) -> Option<&'static str> {
        let words: &[&str] = match self {
            Self::Instruction => return super::code::mnemonic(index),
            Self::IntegerOperation => &["add", "sub", "mul", "udiv", "sdiv", "urem", "srem", "shl", "lshr", "ashr", "and", "or", "xor"],
            Self::FloatOperation => &["fadd", "fsub", "fmul", "udiv", "fdiv", "urem", "frem"],
            Self::Cast => &[
                "trunc", "zext", "sext", "fptoui", "fptosi", "uitofp", "sitofp", "fptrunc", "fpext", "ptrtoint", "inttoptr",
                "bitcast", "addrspacecast",
            ],
            Self::Comparison => &["fcmp", "icmp"],
            Self::Tail => &["call", "tail call", "musttail call"],
            Self::FloatPredicate => &[
                "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult", "ule", "une", "true",
            ],
            Self::IntegerPredicate => {
                let words = ["eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle"];
                return words.get(index.checked_sub(32)? as usize).copied();
            }
            Self::FastMath => &["fast", "nnan", "ninf", "nsz", "arcp"],
            Self::Wrapping => &["", "nuw", "nsw", "nuw nsw"],
            Self::Exact => &["", "exact"],
            Self::InBounds => &["", "inbounds"],
            Self::Volatile => &["", "volatile"],
            Self::Atomic => &["", "atomic"],
            Self::Weak => &["", "weak"],
            Self::Ordering => &["", "unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst"],
            Self::Scope => &["singlethread", ""],
            Self::Update => &["xchg", "add", "sub", "and", "nand", "or", "xor", "max", "min", "umax", "umin"],
            Self::External => &["", "external"],
            Self::Linkage => &[
                "", "weak", "appending", "internal", "linkonce", "", "", "extern_weak", "common", "private", "weak_odr",
                "linkonce_odr", "available_externally", "private", "private", "", "weak", "weak_odr", "linkonce", "linkonce_odr",
            ],
            Self::Visibility => &["", "hidden", "protected"],
            Self::DllStorage => &["", "dllimport", "dllexport"],
            Self::ThreadLocal => &["", "thread_local", "thread_local(localdynamic)", "thread_local(initialexec)", "thread_local(localexec)"],
            Self::UnnamedAddress => &["", "unnamed_addr"],
            Self::ExternallyInitialized => &["", "externally_initialized"],
            Self::Global => &["global", "constant", "alias"],
        };
        words.get(index as usize).copied()
    }
}
