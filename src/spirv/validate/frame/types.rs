//! A type, as rules see it.

use super::Inst;
use super::facts::Role;
use crate::spirv::grammar::{FPEncoding, Op, StorageClass};

/// A type's declaration. Types are equal if their ids are. Prints as `vec4` or `Input float*`.
///
/// Every query looks a fixed number of steps deep, so no cycle or nesting can make one slow.
#[derive(Clone, Copy, PartialEq)]
pub struct Type<'a>(pub Inst<'a>);

impl<'a> Type<'a> {
    #[inline]
    pub fn op(self) -> Op {
        self.0.op()
    }

    #[inline]
    fn word(self, n: usize) -> u32 {
        self.0.raw().word(n)
    }

    #[inline]
    fn part(self, word: usize) -> Option<Inst<'a>> {
        self.0.cx.lookup(self.0.raw().id(word))
    }

    #[inline]
    pub fn is_scalar(self) -> bool {
        matches!(self.op(), Op::TypeBool | Op::TypeInt | Op::TypeFloat)
    }

    #[inline]
    pub fn is_vector(self) -> bool {
        matches!(self.op(), Op::TypeVector | Op::TypeVectorIdEXT)
    }

    pub fn is_array(self) -> bool {
        matches!(self.op(), Op::TypeArray | Op::TypeRuntimeArray)
    }

    /// A vector's component, a matrix's column or an array's element.
    pub fn element(self) -> Option<Self> {
        let has_one = self.is_vector() || self.is_array() || self.op() == Op::TypeMatrix;
        self.part(2).filter(|_| has_one)?.as_type()
    }

    /// A scalar itself, or a vector's component.
    #[inline]
    pub fn scalar(self) -> Option<Self> {
        let facts = self.0.facts();
        (facts.role == Role::Numbers).then_some(Self(self.0.cx.inst(facts.link)))
    }

    /// The bits of a number, or of each in a vector.
    #[inline]
    pub fn width(self) -> Option<u32> {
        self.scalar().filter(|scalar| scalar.op() != Op::TypeBool).map(|scalar| scalar.word(2))
    }

    /// How many [elements](Self::element): 1 for a scalar, `None` if it is not fixed yet.
    pub fn count(self) -> Option<u32> {
        match self.op() {
            Op::TypeVector | Op::TypeMatrix => Some(self.word(3)),
            Op::TypeVectorIdEXT | Op::TypeArray => self.part(3)?.integer()?.try_into().ok(),
            _ => self.is_scalar().then_some(1),
        }
    }

    /// Whether it is a scalar integer of signedness 0.
    #[inline]
    pub fn is_unsigned(self) -> bool {
        self.op() == Op::TypeInt && self.word(3) == 0
    }

    /// Of a float, or each in a vector, that is not IEEE 754.
    pub fn encoding(self) -> Option<FPEncoding> {
        let float = self.scalar().filter(|scalar| scalar.op() == Op::TypeFloat)?;
        float.0.raw().words().get(3).map(|&word| FPEncoding(word))
    }

    /// `Some` for every pointer, typed or not.
    pub fn storage_class(self) -> Option<StorageClass> {
        let is_pointer = matches!(self.op(), Op::TypePointer | Op::TypeUntypedPointerKHR);
        is_pointer.then(|| StorageClass(self.word(2)))
    }

    pub fn pointee(self) -> Option<Self> {
        self.part(3).filter(|_| self.op() == Op::TypePointer)?.as_type()
    }

    /// Of a structure; none for anything else.
    pub fn members(self) -> impl Iterator<Item = Self> {
        let end = if self.op() == Op::TypeStruct { self.0.raw().words().len() } else { 0 };
        (2..end).filter_map(move |word| self.part(word)?.as_type())
    }
}
