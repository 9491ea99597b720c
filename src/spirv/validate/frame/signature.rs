//! Holds operands against their [`Shape`]s.

use super::shape::{Count, Numbers, Pointer, Scalar, Width};
use super::wording::Expected;
use super::{Anchor, Check, Inst, Operand, Problem, Shape, Stop, Trust, Type, fail};
use crate::model::codes;
use crate::spirv::Id;
use crate::spirv::grammar::Op;

codes! {
    pub RESULT_TYPE = "spirv/result-type": "An instruction cannot give a result of this type.";
    pub OPERAND_TYPE = "spirv/operand-type": "An operand has a type that its instruction does not take.";
    OPERAND_KIND = "spirv/operand-kind": "An operand is the result of the wrong kind of instruction.";
}

/// The shapes of an instruction's result type and [arguments](Inst::args). Optional arguments may
/// be absent, and those past the list are not looked at.
pub struct Signature {
    pub result: Shape,
    pub args: &'static [Shape],
}

/// A `&'static Signature`, written `signature!(ARGUMENT, ARGUMENT => RESULT)`.
macro_rules! signature {
    ($($arg:expr),* => $result:expr) => {
        const { &$crate::spirv::validate::frame::Signature { result: $result, args: &[$($arg),*] } }
    };
}
pub(crate) use signature;

impl Signature {
    /// Whether every argument may have the result's type, given that the result fits.
    #[inline]
    fn takes_result_type(&self) -> bool {
        use Anchor::ResultType as R;
        match (&self.result, self.args) {
            (_, [Shape::Each([Shape::SameAs(R)])]) => true,
            (
                Shape::Numbers(Numbers { scalar: Scalar::Int, .. }),
                [Shape::Each([Shape::Numbers(each)])],
            ) => matches!(
                each,
                Numbers { scalar: Scalar::Int, width: Width::Of(R), count: Count::Of(R) }
            ),
            _ => false,
        }
    }

    fn shape_of(&self, arg: usize) -> Option<&Shape> {
        match self.args.split_last() {
            Some((Shape::Each(cycle), fixed)) if arg >= fixed.len() => {
                cycle.get((arg - fixed.len()) % cycle.len())
            }
            _ => self.args.get(arg),
        }
    }
}

impl Inst<'_> {
    /// Whether every argument has the result's type, as in most arithmetic.
    #[inline]
    fn is_uniform(self) -> bool {
        let Ok(result) = self.ty() else { return false };
        let first = self.raw().words().len() - self.args().len();
        let is_alike = |value: Inst| value.is_usable_value() && value.link == result.0.index;
        self.raw().words()[first..]
            .iter()
            .all(|&word| self.cx.lookup(Id(word)).is_some_and(is_alike))
    }

    /// Reports every operand that is wrong on its own account.
    pub fn expect(self, signature: &Signature) -> Check {
        let mut checker = Checker::new(self);
        let mut outcome = checker.check(self.result_type(), &signature.result);
        if outcome.is_ok() && signature.takes_result_type() && self.is_uniform() {
            return Ok(());
        }
        for (n, arg) in self.args().enumerate() {
            let Some(shape) = signature.shape_of(n) else { break };
            outcome = outcome.and(checker.check(arg, shape));
        }
        checker.finish(outcome)
    }
}

impl Operand<'_> {
    pub fn expect(self, shape: &Shape) -> Check {
        let mut checker = Checker::new(self.inst);
        let outcome = checker.check(self, shape);
        checker.finish(outcome)
    }
}

impl Anchor {
    pub(super) fn operand(self, inst: Inst) -> Check<Operand> {
        match self {
            Self::ResultType => Ok(inst.result_type()),
            Self::Arg(n) => inst.arg(n.into()),
        }
    }
}

struct Checker<'a> {
    inst: Inst<'a>,
    /// A bit for each word whose operand failed. Nothing is compared with those.
    failed: u32,
    /// Whether the operand at hand has been compared with an anchor.
    has_compared: bool,
    /// The last type that disagreed with an anchor. If the next is the same, so is the mistake.
    dissenter: Option<Type<'a>>,
    has_agreement: bool,
}

impl<'a> Checker<'a> {
    fn new(inst: Inst<'a>) -> Self {
        Self { inst, failed: 0, has_compared: false, dissenter: None, has_agreement: false }
    }

    fn finish(self, outcome: Check) -> Check {
        // With no operand on its side, the result type may be the mistake.
        if self.dissenter.is_some() && !self.has_agreement {
            self.inst.distrust(Trust::Unusable);
        }
        outcome
    }

    #[inline(always)]
    fn check(&mut self, operand: Operand<'a>, shape: &Shape) -> Check {
        let outcome = match *shape {
            Shape::Any => Ok(()),
            Shape::Rule(rule) => rule(operand),
            Shape::Defined(expected, test) => check_definition(operand, expected, test),
            _ => self.check_type(operand, shape),
        };
        outcome.inspect_err(|_| self.failed |= word_bit(operand))
    }

    fn check_type(&mut self, operand: Operand<'a>, shape: &Shape) -> Check {
        let found = operand.ty()?;
        self.has_compared = false;
        if self.fits(found, shape)? {
            self.has_agreement |= self.has_compared;
            return Ok(());
        }
        if self.has_compared && self.dissenter.replace(found) == Some(found) {
            return Err(Stop);
        }
        refuse(operand, found, shape)
    }

    #[inline]
    fn type_at(&mut self, anchor: Anchor) -> Check<Type<'a>> {
        if anchor == Anchor::ResultType && self.failed == 0 {
            self.has_compared = true;
            return self.inst.ty();
        }
        let operand = anchor.operand(self.inst)?;
        self.has_compared = true;
        if self.failed & word_bit(operand) == 0 { operand.ty() } else { Err(Stop) }
    }

    /// Consults every anchor, even once the answer is known, so that one that failed ends the check.
    #[inline(always)]
    fn fits(&mut self, ty: Type<'a>, shape: &Shape) -> Check<bool> {
        Ok(match *shape {
            Shape::SameAs(anchor) => ty == self.type_at(anchor)?,
            Shape::Numbers(numbers) => self.fits_numbers(ty, numbers)?,
            Shape::Typed(_, test) => test(ty),
            Shape::Pointer(pointer) => self.fits_pointer(ty, pointer)?,
            Shape::Any | Shape::Defined(..) | Shape::Rule(_) | Shape::Each(_) => true,
        })
    }

    #[inline(never)]
    fn fits_pointer(&mut self, ty: Type<'a>, pointer: &Pointer) -> Check<bool> {
        let is_placed = |class| pointer.storage.is_empty() || pointer.storage.contains(&class);
        let has_pointee = self.fits(ty.pointee().unwrap_or(ty), &pointer.pointee)?;
        Ok(ty.storage_class().is_some_and(is_placed)
            && if ty.pointee().is_some() { has_pointee } else { pointer.may_be_untyped })
    }

    #[inline(always)]
    fn fits_numbers(&mut self, ty: Type<'a>, numbers: Numbers) -> Check<bool> {
        let scalar = ty.scalar().unwrap_or(ty);
        let width = || ty.width().unwrap_or(0);
        let has_scalar = match numbers.scalar {
            Scalar::Int => scalar.op() == Op::TypeInt,
            Scalar::Float => scalar.op() == Op::TypeFloat,
            Scalar::IntOrFloat => matches!(scalar.op(), Op::TypeInt | Op::TypeFloat),
            Scalar::Unsigned => scalar.is_unsigned(),
            Scalar::Bool => scalar.op() == Op::TypeBool,
            Scalar::Any => scalar.is_scalar(),
            Scalar::Of(anchor) => Some(scalar) == self.type_at(anchor)?.scalar(),
        };
        let has_width = match numbers.width {
            Width::Any => true,
            Width::OneOf(set) => width().is_power_of_two() && width() & u32::from(set) != 0,
            Width::Of(anchor) => Some(width()) == self.type_at(anchor)?.width(),
            Width::HalfOf(anchor) => width().checked_mul(2) == self.type_at(anchor)?.width(),
        };
        let has_count = match numbers.count {
            Count::Any => true,
            Count::Scalar => ty == scalar,
            Count::Vector => ty != scalar,
            Count::OneOf(set) => ty.count().is_some_and(|count| set.unbounded_shr(count) & 1 != 0),
            Count::Of(anchor) => ty.count() == self.type_at(anchor)?.count(),
        };
        Ok(has_scalar && has_width && has_count)
    }
}

#[cold]
#[inline(never)]
fn refuse(operand: Operand, found: Type, shape: &Shape) -> Check {
    let code = if operand.is_result_type() { RESULT_TYPE } else { OPERAND_TYPE };
    let expected = Expected { shape, inst: operand.inst };
    fail!(operand, code, "{operand} is `{found}`; expected {expected}")
}

fn word_bit(operand: Operand) -> u32 {
    1_u32.unbounded_shl(operand.word as u32)
}

fn check_definition(operand: Operand, expected: &str, test: fn(Inst) -> bool) -> Check {
    let definition = operand.definition()?;
    if test(definition) {
        return Ok(());
    }
    if definition.raw().result_type().is_some() {
        // A test cannot tell a wrong type from one that has an error of its own.
        definition.ty()?;
    }
    // Debug instructions have one purpose each, so the one that is named is the likely mistake.
    let at = match definition.ext_set() {
        Some(_) => Problem::from(operand).once_for(definition.index),
        None => operand.into(),
    };
    fail!(at, OPERAND_KIND, "{operand} is {}; expected {expected}", definition.kind())
}
