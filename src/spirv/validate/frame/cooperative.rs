//! The shapes of cooperative matrices and vectors. A size that is not known yet matches any.

use super::*;

/// By their words in the type's declaration.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Scope = 3,
    Rows,
    Columns,
    Use,
}

/// How a cooperative matrix may differ from the one that it is compared with.
#[derive(Clone, Copy, Default)]
pub struct Reshaping {
    /// The use may change, as far as the declared capabilities allow.
    pub converts: bool,
    pub transposes: bool,
}

impl<'a> Type<'a> {
    #[inline]
    pub fn is_cooperative_matrix(self) -> bool {
        matches!(self.op(), Op::TypeCooperativeMatrixKHR | Op::TypeCooperativeMatrixNV)
    }

    /// The component of a cooperative matrix.
    pub fn cooperative_component(self) -> Option<Self> {
        self.0.operand_at(2).definition().ok().filter(|_| self.is_cooperative_matrix())?.as_type()
    }

    /// Of a cooperative matrix, if it is constant.
    pub fn extent(self, extent: Extent) -> Option<u64> {
        self.0.operand_at(extent as usize).integer().ok()
    }
}

impl<'a> Operand<'a> {
    /// That `found`, the cooperative matrix which this operand stands for, has the scope, size
    /// and use of `result`. Components are not compared.
    pub fn expect_matrix_shape(self, found: Type, result: Type, reshaping: Reshaping) -> Check {
        require!(
            found.op() == result.op(),
            self,
            OPERAND_TYPE,
            "{self} is `{found}`; expected an `{}`",
            result.0.name()
        )?;
        let (rows, columns) = match reshaping.transposes {
            true => (Extent::Columns, Extent::Rows),
            false => (Extent::Rows, Extent::Columns),
        };
        self.expect_extent((found, Extent::Scope), (result, Extent::Scope))?;
        self.expect_extent((found, Extent::Rows), (result, rows))?;
        self.expect_extent((found, Extent::Columns), (result, columns))?;
        if found.op() == Op::TypeCooperativeMatrixNV {
            return Ok(());
        }

        let has = |capability| self.inst.cx.declared.has(capability);
        let converts_both_ways = has(Capability::CooperativeMatrixConversionsEXT);
        let (from, to) = (found.extent(Extent::Use), result.extent(Extent::Use));
        let is_sum = |role| role == u64::from(CooperativeMatrixUse::MatrixAccumulatorKHR.0);
        let is_factor = |role| role <= u64::from(CooperativeMatrixUse::MatrixBKHR.0);
        let leaves_sum = from.is_none_or(is_sum) && to.is_none_or(is_factor);
        let becomes_sum = from.is_none_or(is_factor) && to.is_none_or(is_sum);
        if reshaping.transposes && converts_both_ways {
            let use_id = |ty: Type| ty.0.raw().word(Extent::Use as usize);
            require!(
                leaves_sum && use_id(found) != use_id(result),
                self,
                OPERAND_TYPE,
                "{self} is transposed, so it must be an accumulator that becomes matrix A or B"
            )?;
        }
        let may_convert = converts_both_ways && (leaves_sum || becomes_sum)
            || leaves_sum && has(Capability::CooperativeMatrixConversionsNV);
        if reshaping.converts && may_convert {
            return Ok(());
        }
        self.expect_extent((found, Extent::Use), (result, Extent::Use))
    }

    /// That an extent of this operand's cooperative matrix equals one of another.
    pub fn expect_extent(self, own: (Type, Extent), other: (Type, Extent)) -> Check {
        let (Some(found), Some(expected)) = (own.0.extent(own.1), other.0.extent(other.1)) else {
            return Ok(());
        };
        let name = |extent| ["scope", "row count", "column count", "use"][extent as usize - 3];
        require!(
            found == expected,
            Problem::from(self).see(other.0.0, "the matrix that it must match"),
            OPERAND_TYPE,
            "{self} has the {} `{found}`; expected `{expected}`, the other matrix's {}",
            name(own.1),
            name(other.1)
        )
    }

    /// That `found`, the cooperative vector which this operand stands for, is as long as `result`.
    pub fn expect_vector_shape(self, found: Type, result: Type) -> Check {
        let differs = found.count().zip(result.count()).is_some_and(|(own, other)| own != other);
        require!(
            found.op() == result.op() && !differs,
            Problem::from(self).see(result.0, "the vector that it must match"),
            OPERAND_TYPE,
            "{self} is `{found}`; expected an `{}` as long as `{result}`",
            result.0.name()
        )
    }
}
