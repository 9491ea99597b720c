//! Splits an instruction's words into operands, by the grammar. Allocates nothing.

use std::borrow::Cow;
use std::ops::Range;

use super::grammar::{Category, Op, OperandKind, OperandSpec, Quantifier};
use super::{Id, Instruction};

#[derive(Clone, Copy, Debug)]
pub struct Operand<'a> {
    /// [`OperandKind::Raw`] for all the words left over in a malformed instruction.
    pub kind: OperandKind,
    /// The number of its first word in the instruction.
    pub start: usize,
    /// Never empty. Only strings, wide numbers and raw words have more than one.
    pub words: &'a [u32],
    /// Its place in the grammar; `None` for raw words, and ids that the grammar leaves open.
    pub spec: Option<&'static OperandSpec>,
    /// Which repetition of its place it is, from 1; 0 if the place does not repeat.
    pub ordinal: u32,
}

impl Operand<'_> {
    /// Its first word.
    #[inline]
    pub fn value(&self) -> u32 {
        self.words[0]
    }

    #[inline]
    pub fn id(&self) -> Id {
        Id(self.value())
    }

    /// Its word numbers, for [`Instruction::words_span`].
    #[inline]
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.words.len()
    }

    /// `Result type`, `Pointer`, `Argument 2`.
    pub fn label(&self) -> Cow<'static, str> {
        let open = if self.kind == OperandKind::Raw { self.kind.name() } else { "Operand" };
        match (self.spec.map_or(open, OperandSpec::name), self.ordinal) {
            (name, 0) => name.into(),
            // Other instructions refer to a structure's members by number, from 0.
            ("Member", ordinal) => format!("Member {}", ordinal - 1).into(),
            (name, ordinal) => format!("{name} {ordinal}").into(),
        }
    }
}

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

    #[inline]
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

/// The operands of an instruction, which hold each of its words but the first.
#[derive(Clone)]
pub struct Operands<'a> {
    instruction: Instruction<'a>,
    position: usize,
    layout: Layout,
    /// Those of the last enumerant or mask bit, which come before the rest of the layout.
    parameters: Layout,
    /// The last mask, less the bits whose parameters have been started.
    mask: (OperandKind, u32),
    /// If any ids may follow the layout: how many have.
    open_ids: Option<u32>,
}

impl<'a> Operands<'a> {
    #[inline]
    pub(super) fn new(instruction: Instruction<'a>) -> Self {
        let places = instruction.opcode().entry().map_or(&[][..], |entry| entry.operands());
        Self {
            instruction,
            position: 1,
            layout: Layout::new(places),
            parameters: Layout::default(),
            mask: (OperandKind::Raw, 0),
            open_ids: None,
        }
    }

    /// After the last operand: the place that should have been filled next, if any.
    pub(super) fn missing(&mut self) -> Option<&'static OperandSpec> {
        let layout = *self.current_layout();
        layout.peek().filter(|place| match place.quantifier {
            Quantifier::One => true,
            // Whether ids pair up is a rule of the instruction, not of the encoding.
            Quantifier::PairEnd => layout.places[layout.next - 1].kind != place.kind,
            _ => false,
        })
    }

    #[inline]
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

    /// Acts on an operand that may shape what follows. Gives its length; `None` if that is unknown.
    fn interpret(&mut self, kind: OperandKind, word: u32) -> Option<usize> {
        let instruction = self.instruction;
        match (kind, kind.category()) {
            (OperandKind::LiteralString, _) => {
                return Some(instruction.string_bytes(self.position).len() / 4 + 1);
            }
            (OperandKind::LiteralContextDependentNumber, _) => {
                return instruction.literal_type().map(|number| number.words());
            }
            (OperandKind::LiteralExtInstInteger, _) => {
                let entry = instruction.ext_entry();
                self.layout = Layout::new(entry.map_or(&[], |entry| entry.operands()));
                let open = instruction.ext_set().is_some_and(|set| set.is_non_semantic());
                self.open_ids = (open || instruction.opcode() != Op::ExtInst).then_some(0);
            }
            (OperandKind::LiteralSpecConstantOpInteger, _) => {
                let entry = Op(word).entry().filter(|_| is_specializable(Op(word)));
                self.layout = Layout::new(entry.map_or(&[], |entry| &entry.operands()[2..]));
            }
            (_, Category::ValueEnum) => self.start_parameters(kind, word),
            // A mask that is itself a parameter has no parameters, and must not displace its owner.
            (_, Category::BitEnum) if self.mask.1 == 0 => self.mask = (kind, word),
            _ => {}
        }
        Some(1)
    }
}

impl<'a> Iterator for Operands<'a> {
    type Item = Operand<'a>;

    #[inline]
    fn next(&mut self) -> Option<Operand<'a>> {
        let start = self.position;
        let rest = self.instruction.words.get(start..)?;
        let &word = rest.first()?;
        let raw = Operand { kind: OperandKind::Raw, start, words: rest, spec: None, ordinal: 0 };
        let operand = match (self.current_layout().take(), &mut self.open_ids) {
            // Only a run of unreadable words is this long, and it may be most of the file.
            _ if start > usize::from(u16::MAX) => raw,
            (Some((place, ordinal)), _) => {
                let kind = place.kind;
                let is_id = kind.category() == Category::Id;
                let length = if is_id { Some(1) } else { self.interpret(kind, word) };
                length.map_or(raw, |length| {
                    let words = &rest[..length.min(rest.len())];
                    Operand { kind, start, words, spec: Some(place), ordinal }
                })
            }
            (None, Some(count)) => {
                *count += 1;
                Operand { kind: OperandKind::IdRef, words: &rest[..1], ordinal: *count, ..raw }
            }
            (None, None) => raw,
        };
        self.position += operand.words.len();
        Some(operand)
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
