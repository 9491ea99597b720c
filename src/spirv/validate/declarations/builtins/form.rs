//! The type that a built-in must have.

use std::fmt;

use crate::spirv::validate::frame::*;

#[derive(Clone, Copy)]
enum Scalar {
    Boolean,
    AnyInt,
    Int,
    Unsigned,
    Float,
}

#[derive(Clone, Copy)]
enum Outer {
    Nothing,
    /// Of any length, for 0.
    Array(u8),
    Columns(u8),
}

#[derive(Clone, Copy)]
pub(super) struct Form {
    scalar: Scalar,
    components: u8,
    outer: Outer,
}

pub(super) const BOOLEAN: Form = Form::of(Scalar::Boolean);
pub(super) const ANY_INT: Form = Form::of(Scalar::AnyInt);
pub(super) const I32: Form = Form::of(Scalar::Int);
pub(super) const U32: Form = Form::of(Scalar::Unsigned);
pub(super) const F32: Form = Form::of(Scalar::Float);

impl Form {
    const fn of(scalar: Scalar) -> Self {
        Self { scalar, components: 1, outer: Outer::Nothing }
    }

    pub const fn vector(self, components: u8) -> Self {
        Self { components, ..self }
    }

    pub const fn array(self, length: u8) -> Self {
        Self { outer: Outer::Array(length), ..self }
    }

    pub const fn columns(self, count: u8) -> Self {
        Self { outer: Outer::Columns(count), ..self }
    }

    pub fn fits(self, ty: Type) -> bool {
        let has = |op, count: u8| ty.op() == op && (count == 0 || ty.count() == Some(count.into()));
        let inner = match self.outer {
            Outer::Nothing => Some(ty),
            Outer::Array(length) => ty.element().filter(|_| has(Op::TypeArray, length)),
            Outer::Columns(count) => ty.element().filter(|_| has(Op::TypeMatrix, count)),
        };
        let is_shaped = |it: &Type| {
            it.count() == Some(self.components.into()) && it.is_vector() == (self.components > 1)
        };
        inner.filter(is_shaped).and_then(Type::scalar).is_some_and(|scalar| {
            let is_word = scalar.width() == Some(32);
            match self.scalar {
                Scalar::Boolean => scalar.op() == Op::TypeBool,
                Scalar::AnyInt => scalar.op() == Op::TypeInt,
                Scalar::Int => scalar.op() == Op::TypeInt && is_word,
                Scalar::Unsigned => scalar.is_unsigned() && is_word,
                Scalar::Float => scalar.op() == Op::TypeFloat && is_word,
            }
        })
    }

    /// Whether `ty` is an array of this form.
    pub fn fits_element(self, ty: Type) -> bool {
        ty.op() == Op::TypeArray && ty.element().is_some_and(|it| self.fits(it))
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let spell = |f: &mut fmt::Formatter, scalar, prefix| {
            match (self.outer, self.components) {
                (Outer::Columns(columns), rows) => write!(f, "`mat{columns}x{rows}"),
                (_, 1) => write!(f, "`{scalar}"),
                (_, count) => write!(f, "`{prefix}vec{count}"),
            }?;
            match self.outer {
                Outer::Array(0) => f.write_str("[N]`"),
                Outer::Array(length) => write!(f, "[{length}]`"),
                _ => f.write_str("`"),
            }
        };
        match self.scalar {
            Scalar::Boolean => spell(f, "bool", "b"),
            Scalar::AnyInt => f.write_str("an integer"),
            Scalar::Int => spell(f, "int", "i").and(f.write_str(" or ")).and(spell(f, "uint", "u")),
            Scalar::Unsigned => spell(f, "uint", "u"),
            Scalar::Float => spell(f, "float", ""),
        }
    }
}
