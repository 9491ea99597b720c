//! A type, as rules see it.

use super::Inst;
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

    /// Its number among the types, from 1; 0 if it is none.
    #[inline]
    pub(super) fn place(self) -> usize {
        if self.0.is_type() { self.0.link as usize } else { 0 }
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
    #[inline]
    pub fn element(self) -> Option<Self> {
        let has_one = self.is_vector() || self.is_array() || self.op() == Op::TypeMatrix;
        if has_one { self.part(2)?.as_type() } else { None }
    }

    /// A scalar itself, or a vector's component.
    #[inline]
    pub fn scalar(self) -> Option<Self> {
        self.0.cx.facts.scalars[self.place()].map(|scalar| Self(self.0.cx.inst(scalar.index)))
    }

    /// The bits of a number, or of each in a vector.
    #[inline]
    pub fn width(self) -> Option<u32> {
        self.0.cx.facts.scalars[self.place()]?.width
    }

    /// How many [elements](Self::element): 1 for a scalar, `None` if it is not fixed yet.
    #[inline]
    pub fn count(self) -> Option<u32> {
        match self.op() {
            Op::TypeVector | Op::TypeMatrix => Some(self.word(3)),
            Op::TypeVectorIdEXT | Op::TypeArray => self.length(),
            _ => self.is_scalar().then_some(1),
        }
    }

    fn length(self) -> Option<u32> {
        self.part(3)?.integer()?.try_into().ok()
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
    #[inline]
    pub fn storage_class(self) -> Option<StorageClass> {
        let is_pointer = matches!(self.op(), Op::TypePointer | Op::TypeUntypedPointerKHR);
        is_pointer.then(|| StorageClass(self.word(2)))
    }

    #[inline]
    pub fn pointee(self) -> Option<Self> {
        if self.op() == Op::TypePointer { self.part(3)?.as_type() } else { None }
    }

    /// Of a structure; none for anything else.
    pub fn members(self) -> impl Iterator<Item = Self> {
        let end = if self.op() == Op::TypeStruct { self.0.raw().words().len() } else { 0 };
        (2..end).filter_map(move |word| self.part(word)?.as_type())
    }
}
