//! What an operand is expected to be, as data. [`Signature`](super::Signature) checks it.

use super::{Check, Inst, Operand, Type};
use crate::spirv::grammar::{Op, StorageClass};

#[derive(Clone, Copy)]
pub enum Shape {
    Any,
    /// The very type of another operand.
    SameAs(Anchor),
    /// A scalar or a vector. Start from [`FLOAT`], [`INT`] or [`NUMBER`].
    Numbers(Numbers),
    Pointer(&'static Pointer),
    /// A type that passes a test, and what to call such a type.
    Typed(&'static str, fn(Type) -> bool),
    /// The result of an instruction that passes a test, and what to call such a result.
    Defined(&'static str, fn(Inst) -> bool),
    /// Whatever a function accepts. It words its own errors.
    Rule(fn(Operand) -> Check),
    /// Last in a signature: these in turn, for all the operands that remain.
    Each(&'static [Shape]),
}

/// An operand that a later one is compared with.
#[derive(Clone, Copy, PartialEq)]
pub enum Anchor {
    ResultType,
    Arg(u8),
}

pub use Anchor::{Arg, ResultType};

#[derive(Clone, Copy)]
pub struct Numbers {
    pub(super) scalar: Scalar,
    pub(super) width: Width,
    pub(super) count: Count,
}

#[derive(Clone, Copy)]
pub(super) enum Scalar {
    Int,
    Float,
    IntOrFloat,
    Unsigned,
    Bool,
    Any,
    Of(Anchor),
}

#[derive(Clone, Copy)]
pub(super) enum Width {
    Any,
    /// Widths are powers of two, so their sum is a set.
    OneOf(u8),
    Of(Anchor),
    HalfOf(Anchor),
}

#[derive(Clone, Copy)]
pub(super) enum Count {
    Any,
    Scalar,
    Vector,
    /// Bit `n` allows `n` components.
    OneOf(u32),
    Of(Anchor),
}

pub struct Pointer {
    /// Empty for any.
    pub storage: &'static [StorageClass],
    /// A shape that is about a type.
    pub pointee: Shape,
    pub may_be_untyped: bool,
}

/// `pointer!(STORAGE CLASSES, POINTEE)`. After `untyped or`, an untyped pointer will do as well.
macro_rules! pointer {
    (untyped or $storage:expr, $pointee:expr) => {
        Shape::Pointer(&Pointer { storage: $storage, pointee: $pointee, may_be_untyped: true })
    };
    ($storage:expr, $pointee:expr) => {
        Shape::Pointer(&Pointer { storage: $storage, pointee: $pointee, may_be_untyped: false })
    };
}
pub(crate) use pointer;

pub const FLOAT: Shape = Shape::numbers(Scalar::Float);
pub const INT: Shape = Shape::numbers(Scalar::Int);
pub const NUMBER: Shape = Shape::numbers(Scalar::IntOrFloat);
pub const UNSIGNED: Shape = Shape::numbers(Scalar::Unsigned);
pub const BOOLS: Shape = Shape::numbers(Scalar::Bool);
pub const SCALAR_OR_VECTOR: Shape = Shape::numbers(Scalar::Any);
pub const INT32: Shape = INT.bits(32).scalar();
pub const VOID: Shape = Shape::Typed("`void`", |ty| ty.op() == Op::TypeVoid);
pub const ANY_POINTER: Shape = Shape::Typed("a pointer", |ty| ty.storage_class().is_some());
pub const MATRIX_NV: Shape =
    Shape::Typed("an `OpTypeCooperativeMatrixNV`", |ty| ty.op() == Op::TypeCooperativeMatrixNV);
pub const MATRIX_KHR: Shape =
    Shape::Typed("an `OpTypeCooperativeMatrixKHR`", |ty| ty.op() == Op::TypeCooperativeMatrixKHR);
pub const UNSIGNED_64: Shape = Shape::Typed("`uint64_t` or `uvec2`", |ty| {
    ty.scalar().is_some_and(Type::is_unsigned)
        && matches!((ty.count(), ty.width()), (Some(1), Some(64)) | (Some(2), Some(32)))
});
pub const ALL_AS_RESULT: Shape = Shape::Each(&[AS_RESULT]);
pub const AS_RESULT: Shape = Shape::SameAs(ResultType);
pub const STRING: Shape = Shape::Defined("an `OpString`", |inst| inst.op() == Op::String);
pub const FUNCTION: Shape = Shape::Defined("an `OpFunction`", |inst| inst.op() == Op::Function);
pub const UINT32_CONSTANT: Shape = Shape::Defined("an `OpConstant` of type `uint`", |inst| {
    inst.op() == Op::Constant && is_uint32(inst)
});

pub fn is_uint32(value: Inst) -> bool {
    value.ty().is_ok_and(|ty| ty.is_unsigned() && ty.width() == Some(32))
}

/// Narrows [`Shape::Numbers`]. Tables are constants, so any other shape fails to compile.
impl Shape {
    const fn numbers(scalar: Scalar) -> Self {
        Self::Numbers(Numbers { scalar, width: Width::Any, count: Count::Any })
    }

    /// A scalar or a vector with the anchor's type of component.
    pub const fn components_of(anchor: Anchor) -> Self {
        Self::numbers(Scalar::Of(anchor))
    }

    const fn with_width(self, width: Width) -> Self {
        let Self::Numbers(numbers) = self else { panic!("only numbers have a width") };
        Self::Numbers(Numbers { width, ..numbers })
    }

    const fn with_count(self, count: Count) -> Self {
        let Self::Numbers(numbers) = self else { panic!("only numbers have a count") };
        Self::Numbers(Numbers { count, ..numbers })
    }

    /// One width, or several: `bits(16 | 32)`.
    pub const fn bits(self, widths: u8) -> Self {
        self.with_width(Width::OneOf(widths))
    }

    pub const fn bits_of(self, anchor: Anchor) -> Self {
        self.with_width(Width::Of(anchor))
    }

    pub const fn half_the_bits_of(self, anchor: Anchor) -> Self {
        self.with_width(Width::HalfOf(anchor))
    }

    pub const fn scalar(self) -> Self {
        self.with_count(Count::Scalar)
    }

    pub const fn vector(self) -> Self {
        self.with_count(Count::Vector)
    }

    /// The numbers of components allowed; 1 is a scalar.
    pub const fn counts(self, mut counts: &[u8]) -> Self {
        let mut set = 0;
        while let [count, rest @ ..] = counts {
            (set, counts) = (set | 1 << *count, rest);
        }
        self.with_count(Count::OneOf(set))
    }

    pub const fn count_of(self, anchor: Anchor) -> Self {
        self.with_count(Count::Of(anchor))
    }

    /// The anchor's width and number of components.
    pub const fn sized_as(self, anchor: Anchor) -> Self {
        self.bits_of(anchor).count_of(anchor)
    }
}
