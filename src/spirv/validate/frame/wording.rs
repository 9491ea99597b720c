//! How operands, types and shapes read in a message.

use std::fmt::{self, Display, Formatter};

use super::shape::{Count, Numbers, Scalar, Width};
use super::{Anchor, Extent, Inst, Operand, Shape, Type};
use crate::spirv::Name;
use crate::spirv::grammar::{AccessQualifier, Op, OperandKind, set_bits};

impl Operand<'_> {
    /// ``"`N` of `Reflect`"``, without the name of the id.
    pub fn place(self) -> impl Display {
        fmt::from_fn(move |f| write!(f, "{} of `{}`", self.label(), self.inst.name()))
    }

    /// ``"`N`"`` or `"the result type"`.
    pub fn label(self) -> impl Display {
        fmt::from_fn(move |f| match self.parsed() {
            Some(operand) if !self.is_result_type() => write!(f, "`{}`", operand.label()),
            _ => f.write_str("the result type"),
        })
    }
}

impl Display for Operand<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.place().fmt(f)?;
        let is_id = self.parsed().is_some_and(|operand| operand.kind == OperandKind::IdRef);
        let is_type = self.inst.cx.lookup(self.id()).is_some_and(Inst::is_type);
        match (is_id && !is_type).then(|| self.inst.cx.module.name_of(self.id())) {
            Some(name @ Name::Word(_)) => write!(f, " (`{name}`)"),
            _ => Ok(()),
        }
    }
}

impl Inst<'_> {
    /// ``"an `OpConstant` of type `float`"``, ``"a `DebugSource`"``, ``"the type `vec4`"``.
    pub fn kind(self) -> impl Display {
        fmt::from_fn(move |f| {
            if let Some(ty) = self.as_type() {
                return write!(f, "the type `{ty}`");
            }
            let name = self.name();
            let article = if name.starts_with(['A', 'E', 'I', 'O']) { "an" } else { "a" };
            write!(f, "{article} `{name}`")?;
            match self.ty() {
                Ok(ty) if ty.op() != Op::TypeVoid => write!(f, " of type `{ty}`"),
                _ => Ok(()),
            }
        })
    }
}

impl Display for Type<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write_type(f, *self, 3)
    }
}

/// In the manner of GLSL. Past `depth`, a type goes by its name in the listing.
fn write_type(f: &mut Formatter, ty: Type, depth: u8) -> fmt::Result {
    const MEMBERS_SHOWN: usize = 4;
    // Asked for only if needed, since the first name costs a pass over the module.
    let name = || ty.0.cx.module.name_of(ty.0.raw().id(1));
    let inner = |ty| fmt::from_fn(move |f| write_type(f, ty, depth - 1));
    let count = fmt::from_fn(|f| ty.count().map_or(Ok(()), |count| count.fmt(f)));
    match (ty.op(), ty.element()) {
        (Op::TypeVoid, _) => f.write_str("void"),
        _ if ty.is_scalar() => write_scalar(f, ty),
        (Op::TypeVector | Op::TypeVectorIdEXT, Some(scalar)) => {
            write!(f, "{}vec{count}", prefix(scalar))
        }
        (Op::TypeMatrix, Some(column)) if column.is_vector() => {
            write!(f, "{}mat{count}x{}", prefix(column), column.count().unwrap_or(0))
        }
        (Op::TypeImage | Op::TypeSampledImage, _) => write_image(f, ty),
        (Op::TypePipe, _) => write!(f, "{} pipe", AccessQualifier(ty.0.raw().word(2))),
        _ if depth == 0 => name().fmt(f),
        (_, Some(element)) => write!(f, "{}[{count}]", inner(element)),
        _ if ty.is_cooperative_matrix() => {
            f.write_str("coopmat<")?;
            ty.cooperative_component().map_or(Ok(()), |component| inner(component).fmt(f))?;
            for extent in [Extent::Rows, Extent::Columns] {
                ty.extent(extent).map_or(Ok(()), |size| write!(f, ", {size}"))?;
            }
            f.write_str(">")
        }
        (Op::TypeStruct, _) => match name() {
            Name::Word(word) if !word.starts_with("_struct_") => write!(f, "struct {word}"),
            _ => {
                f.write_str("struct {")?;
                for member in ty.members().take(MEMBERS_SHOWN) {
                    write!(f, " {};", inner(member))?;
                }
                f.write_str(if ty.members().nth(MEMBERS_SHOWN).is_some() { " ... }" } else { " }" })
            }
        },
        _ => match (ty.storage_class(), ty.pointee()) {
            (Some(storage), Some(pointee)) => write!(f, "{storage} {}*", inner(pointee)),
            (Some(storage), None) => write!(f, "{storage} void*"),
            _ => f.write_str(ty.0.name()),
        },
    }
}

/// `utexture2DArray`, `samplerCubeShadow`.
fn write_image(f: &mut Formatter, ty: Type) -> fmt::Result {
    let Some(image) = ty.image() else { return f.write_str(ty.0.name()) };
    if image.component.is_scalar() {
        prefix(image.component).fmt(f)?;
    }
    let noun = match image.sampled {
        _ if ty.op() == Op::TypeSampledImage => "sampler",
        1 => "texture",
        _ => "image",
    };
    write!(f, "{noun}{}", image.dim)?;
    let traits =
        [(image.is_multisampled, "MS"), (image.is_arrayed, "Array"), (image.depth == 1, "Shadow")];
    traits.iter().filter(|(has, _)| *has).try_for_each(|(_, suffix)| f.write_str(suffix))
}

fn write_scalar(f: &mut Formatter, ty: Type) -> fmt::Result {
    let sign = if ty.is_unsigned() { "u" } else { "" };
    match (ty.op(), ty.width().unwrap_or(0), ty.encoding()) {
        (.., Some(encoding)) => encoding.fmt(f),
        (Op::TypeFloat, 32, _) => f.write_str("float"),
        (Op::TypeFloat, 64, _) => f.write_str("double"),
        (Op::TypeFloat, width, _) => write!(f, "float{width}_t"),
        (Op::TypeInt, 32, _) => write!(f, "{sign}int"),
        (Op::TypeInt, width, _) => write!(f, "{sign}int{width}_t"),
        _ => f.write_str("bool"),
    }
}

/// What stands before `vec` or `mat`: `i`, `d`, `u16`.
fn prefix(ty: Type) -> impl Display {
    fmt::from_fn(move |f| {
        let Some(scalar) = ty.scalar() else { return f.write_str("?") };
        let letter = if scalar.is_unsigned() { "u" } else { "i" };
        match (scalar.op(), scalar.width().unwrap_or(0), scalar.encoding()) {
            (.., Some(encoding)) => write!(f, "{encoding} "),
            (Op::TypeFloat, 32, _) => Ok(()),
            (Op::TypeFloat, 64, _) => f.write_str("d"),
            (Op::TypeFloat, width, _) => write!(f, "f{width}"),
            (Op::TypeInt, 32, _) => f.write_str(letter),
            (Op::TypeInt, width, _) => write!(f, "{letter}{width}"),
            _ => f.write_str("b"),
        }
    })
}

/// What follows "expected".
#[derive(Clone, Copy)]
pub(super) struct Expected<'a> {
    pub shape: &'a Shape,
    pub inst: Inst<'a>,
}

impl Display for Expected<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match *self.shape {
            Shape::SameAs(anchor) => {
                let role = if anchor == Anchor::ResultType { "" } else { "the type of " };
                match self.type_at(anchor) {
                    Some(ty) => write!(f, "`{ty}`, {role}{}", self.label(anchor)),
                    None => write!(f, "{role}{}", self.label(anchor)),
                }
            }
            Shape::Numbers(numbers) => self.write_numbers(f, numbers),
            Shape::Pointer(pointer) => {
                f.write_str("a pointer")?;
                if !pointer.storage.is_empty() {
                    let classes: Vec<_> =
                        pointer.storage.iter().map(|it| format!("`{it}`")).collect();
                    write!(f, " in {}", alternatives(&classes))?;
                }
                match pointer.pointee {
                    Shape::Any => Ok(()),
                    _ => write!(f, " to {}", Self { shape: &pointer.pointee, ..*self }),
                }
            }
            Shape::Typed(name, _) | Shape::Defined(name, _) => f.write_str(name),
            Shape::Any | Shape::Rule(_) | Shape::Each(_) => f.write_str("anything"),
        }
    }
}

impl<'a> Expected<'a> {
    /// Unlike [`Operand::ty`], this never reports.
    fn type_at(self, anchor: Anchor) -> Option<Type<'a>> {
        let named = self.inst.cx.lookup(anchor.operand(self.inst).ok()?.id())?;
        if anchor == Anchor::ResultType { named.as_type() } else { named.ty().ok() }
    }

    fn label(self, anchor: Anchor) -> impl Display {
        fmt::from_fn(move |f| anchor.operand(self.inst).map_or(Ok(()), |it| it.label().fmt(f)))
    }

    /// "a scalar or vector of 16 or 32-bit floats", "a scalar integer, to match `x`".
    fn write_numbers(self, f: &mut Formatter, numbers: Numbers) -> fmt::Result {
        let mut compared = None;
        let mut type_at = |anchor| self.type_at(*compared.insert(anchor));
        let counts: Vec<u32> = match numbers.count {
            Count::Any | Count::Vector => Vec::new(),
            Count::Scalar => vec![1],
            Count::OneOf(set) => set_bits(set).map(u32::trailing_zeros).collect(),
            Count::Of(anchor) => type_at(anchor).and_then(Type::count).into_iter().collect(),
        };
        let widths: Vec<u32> = match numbers.width {
            Width::Any => Vec::new(),
            Width::OneOf(set) => set_bits(set.into()).collect(),
            Width::Of(anchor) => type_at(anchor).and_then(Type::width).into_iter().collect(),
            Width::HalfOf(anchor) => {
                type_at(anchor).and_then(Type::width).map(|width| width / 2).into_iter().collect()
            }
        };
        let noun = match numbers.scalar {
            Scalar::Int => "integer".to_owned(),
            Scalar::Float => "float".to_owned(),
            Scalar::IntOrFloat => "number".to_owned(),
            Scalar::Unsigned => "unsigned integer".to_owned(),
            Scalar::Bool => "Boolean".to_owned(),
            Scalar::Any => "Boolean or number".to_owned(),
            Scalar::Of(anchor) => match type_at(anchor).and_then(Type::scalar) {
                Some(scalar) => format!("`{scalar}`"),
                None => "number".to_owned(),
            },
        };

        let listed = |numbers: &[u32], suffix| match numbers {
            [] => String::new(),
            _ => alternatives(&numbers.iter().map(u32::to_string).collect::<Vec<_>>()) + suffix,
        };
        let width = listed(&widths, "-bit ");
        let plural = if noun.ends_with('`') { "" } else { "s" };
        let noun = if counts == [1] { noun } else { noun.replace(" or ", "s or ") };
        match counts[..] {
            [1] => write!(f, "a scalar {width}{noun}")?,
            [] | [1, ..] if !matches!(numbers.count, Count::Vector) => {
                write!(f, "a scalar or vector of {width}{noun}{plural}")?
            }
            _ => write!(f, "a vector of {width}{noun}{plural}")?,
        }
        if counts.last().is_some_and(|&most| most > 1) {
            write!(f, " with {}", listed(&counts, " components"))?;
        }
        compared.map_or(Ok(()), |anchor| write!(f, ", to match {}", self.label(anchor)))
    }
}

/// `a`, `a or b`, `a, b or c`.
fn alternatives(items: &[String]) -> String {
    match items {
        [first @ .., last] if !first.is_empty() => format!("{} or {last}", first.join(", ")),
        _ => items.concat(),
    }
}
