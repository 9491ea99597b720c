//! Which kind of operand comes next. The parser and the assembler both follow this.

use super::grammar::{Category, ExtSet, Op, OperandKind, OperandSpec, Quantifier};

/// A position in a list of places.
#[derive(Clone, Copy, Default)]
struct Layout {
    places: &'static [OperandSpec],
    next: usize,
    repeats: u32,
}

impl Layout {
    #[inline]
    fn new(places: &'static [OperandSpec]) -> Self {
        Self { places, next: 0, repeats: 0 }
    }

    #[inline]
    fn peek(&self) -> Option<&'static OperandSpec> {
        self.places.get(self.next)
    }

    #[inline(always)]
    fn take(&mut self) -> Option<(&'static OperandSpec, u32)> {
        let place = self.peek()?;
        match place.quantifier {
            Quantifier::One | Quantifier::Optional => self.next += 1,
            Quantifier::Many => self.repeats += 1,
            Quantifier::PairStart => (self.next, self.repeats) = (self.next + 1, self.repeats + 1),
            Quantifier::PairEnd => self.next -= 1,
        }
        Some((place, self.repeats))
    }
}

/// The places of one instruction that are still to be filled.
#[derive(Clone)]
pub(super) struct Places {
    layout: Layout,
    /// Those of the last enumerant or mask bit, which come before the rest of the layout.
    parameters: Layout,
    /// The last mask, less the bits whose parameters have been started.
    mask: (OperandKind, u32),
    /// If any ids may follow the layout: how many have.
    pub open_ids: Option<u32>,
}

impl Places {
    #[inline]
    pub fn of(opcode: Op) -> Self {
        Self {
            layout: Layout::new(opcode.entry().map_or(&[], |entry| entry.operands())),
            parameters: Layout::default(),
            mask: (OperandKind::Raw, 0),
            open_ids: None,
        }
    }

    #[inline]
    pub fn peek(&mut self) -> Option<&'static OperandSpec> {
        self.current_layout().peek()
    }

    /// The next place, and which repetition of it this is.
    #[inline(always)]
    pub fn take(&mut self) -> Option<(&'static OperandSpec, u32)> {
        self.current_layout().take()
    }

    /// Goes on with the operands of an extended instruction.
    #[inline]
    pub fn enter_extended(&mut self, opcode: Op, set: Option<ExtSet>, number: u32) {
        let entry = set.and_then(|set| set.instruction(number));
        self.layout = Layout::new(entry.map_or(&[], |entry| entry.operands()));
        let open = set.is_some_and(|set| set.is_non_semantic());
        self.open_ids = (open || opcode != Op::ExtInst).then_some(0);
    }

    /// Acts on an operand whose value may bring operands of its own.
    #[inline]
    pub fn follow(&mut self, kind: OperandKind, word: u32) {
        match (kind, kind.category()) {
            (OperandKind::LiteralSpecConstantOpInteger, _) => {
                let entry = Op(word).entry().filter(|_| is_specializable(Op(word)));
                self.layout = Layout::new(entry.map_or(&[], |entry| &entry.operands()[2..]));
            }
            (_, Category::ValueEnum) => self.start_parameters(kind, word),
            // A mask that is itself a parameter has no parameters, and must not displace its owner.
            (_, Category::BitEnum) if self.mask.1 == 0 => self.mask = (kind, word),
            _ => {}
        }
    }

    /// After the last operand: the place that should have been filled next, if any.
    pub fn missing(&mut self) -> Option<&'static OperandSpec> {
        let layout = *self.current_layout();
        layout.peek().filter(|place| match place.quantifier {
            Quantifier::One => true,
            // Whether ids pair up is a rule of the instruction, not of the encoding.
            Quantifier::PairEnd => layout.places[layout.next - 1].kind != place.kind,
            _ => false,
        })
    }

    #[inline(always)]
    fn current_layout(&mut self) -> &mut Layout {
        while self.parameters.peek().is_none() {
            let (kind, bits) = self.mask;
            if bits == 0 {
                return &mut self.layout;
            }
            let lowest = bits & bits.wrapping_neg();
            self.mask.1 ^= lowest;
            self.start_parameters(kind, lowest);
        }
        &mut self.parameters
    }

    #[inline]
    fn start_parameters(&mut self, kind: OperandKind, value: u32) {
        match kind.enumerant(value).map(|entry| entry.operands()) {
            Some([]) => {}
            Some(places) => self.parameters = Layout::new(places),
            None => self.give_up(),
        }
    }

    /// What follows cannot be told apart.
    fn give_up(&mut self) {
        (self.layout, self.parameters, self.mask.1) = Default::default();
    }
}

/// Whether `OpSpecConstantOp` can hold `opcode`, given the right capabilities.
#[rustfmt::skip]
pub(super) fn is_specializable(opcode: Op) -> bool {
    matches!(
        opcode,
        Op::VectorShuffle | Op::CompositeExtract | Op::CompositeInsert | Op::Select
        | Op::AccessChain | Op::InBoundsAccessChain | Op::PtrAccessChain
        | Op::InBoundsPtrAccessChain | Op::UntypedAccessChainKHR | Op::UntypedPtrAccessChainKHR
        | Op::UntypedInBoundsAccessChainKHR | Op::UntypedInBoundsPtrAccessChainKHR
        | Op::ConvertFToU | Op::ConvertFToS | Op::ConvertSToF | Op::ConvertUToF | Op::UConvert
        | Op::SConvert | Op::FConvert | Op::QuantizeToF16 | Op::ConvertPtrToU | Op::ConvertUToPtr
        | Op::PtrCastToGeneric | Op::GenericCastToPtr | Op::Bitcast
        | Op::SNegate | Op::FNegate | Op::IAdd | Op::FAdd | Op::ISub | Op::FSub | Op::IMul
        | Op::FMul | Op::UDiv | Op::SDiv | Op::FDiv | Op::UMod | Op::SRem | Op::SMod | Op::FRem
        | Op::FMod
        | Op::LogicalEqual | Op::LogicalNotEqual | Op::LogicalOr | Op::LogicalAnd | Op::LogicalNot
        | Op::IEqual | Op::INotEqual | Op::UGreaterThan | Op::SGreaterThan | Op::UGreaterThanEqual
        | Op::SGreaterThanEqual | Op::ULessThan | Op::SLessThan | Op::ULessThanEqual
        | Op::SLessThanEqual
        | Op::ShiftRightLogical | Op::ShiftRightArithmetic | Op::ShiftLeftLogical | Op::BitwiseOr
        | Op::BitwiseXor | Op::BitwiseAnd | Op::Not
        | Op::CooperativeMatrixLengthKHR | Op::CooperativeMatrixLengthNV
    )
}
