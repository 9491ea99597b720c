//! Products of vectors and matrices.

use super::common::*;

const COMPONENT: Shape = Shape::components_of(ResultType);

pub(super) fn check(inst: Inst, op: Op) -> Check {
    match op {
        Op::Dot => {
            inst.expect(
                signature!(COMPONENT.vector(), COMPONENT.count_of(Arg(0)) => FLOAT.scalar()),
            )?;
            match inst.ty()?.encoding() {
                Some(encoding @ FPEncoding::BFloat16KHR) => {
                    inst.result_type().needs(Capability::BFloat16DotProductKHR, encoding)
                }
                _ => Ok(()),
            }
        }
        Op::VectorTimesScalar => {
            inst.expect(signature!(AS_RESULT, COMPONENT.scalar() => FLOAT.vector()))
        }
        Op::MatrixTimesScalar => {
            let result = inst.ty()?;
            let component = result.cooperative_component().map_or_else(
                || Matrix::of(inst.result_type()).map(|matrix| matrix.component),
                Ok,
            )?;
            expect_type(inst.arg(0)?, result, "the result type")?;
            expect_type(inst.arg(1)?, component, "the result's component")
        }
        Op::VectorTimesMatrix => {
            inst.expect(signature!(COMPONENT.vector(), MATRIX => FLOAT.vector()))?;
            let matrix = Matrix::of(inst.arg(1)?)?;
            expect_vector(inst.result_type(), matrix.component, matrix.columns, "column")?;
            expect_vector(inst.arg(0)?, matrix.component, matrix.rows, "row")
        }
        Op::MatrixTimesVector => {
            inst.expect(signature!(MATRIX, FLOAT.vector() => FLOAT.vector()))?;
            let matrix = Matrix::of(inst.arg(0)?)?;
            expect_type(inst.result_type(), matrix.column, "the matrix's column")?;
            expect_vector(inst.arg(1)?, matrix.component, matrix.columns, "column")
        }
        Op::MatrixTimesMatrix => {
            let result = Matrix::of(inst.result_type())?;
            let (left, right) = (inst.arg(0)?, inst.arg(1)?);
            let inner = Matrix::of(left)?.columns;
            expect_matrix(left, result.component, inner, result.rows)?;
            expect_matrix(right, result.component, result.columns, inner)
        }
        Op::OuterProduct => {
            let result = Matrix::of(inst.result_type())?;
            expect_type(inst.arg(0)?, result.column, "the result's column")?;
            expect_vector(inst.arg(1)?, result.component, result.columns, "column")
        }
        _ => Ok(()),
    }
}

pub(super) fn check_transpose(inst: Inst) -> Check {
    let result = Matrix::of(inst.result_type())?;
    expect_matrix(inst.arg(0)?, result.component, result.rows, result.columns)
}

struct Matrix<'a> {
    column: Type<'a>,
    component: Type<'a>,
    columns: u32,
    rows: u32,
}

impl<'a> Matrix<'a> {
    fn of(operand: Operand<'a>) -> Check<Self> {
        operand.expect(&MATRIX)?;
        let ty = operand.ty()?;
        let column = ty.element().ok_or(Stop)?;
        let (columns, rows) = ty.count().zip(column.count()).ok_or(Stop)?;
        Ok(Self { column, component: column.scalar().ok_or(Stop)?, columns, rows })
    }
}

fn expect_vector(operand: Operand, component: Type, count: u32, line: &str) -> Check {
    let found = operand.ty()?;
    agree!(
        found.scalar() == Some(component) && found.count() == Some(count),
        operand,
        "a vector of {count} `{component}`, one for each {line} of the matrix"
    )
}

fn expect_matrix(operand: Operand, component: Type, columns: u32, rows: u32) -> Check {
    let found = Matrix::of(operand)?;
    agree!(
        (found.component, found.columns, found.rows) == (component, columns, rows),
        operand,
        "a matrix of `{component}` with {columns} columns and {rows} rows"
    )
}
