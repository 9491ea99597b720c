//! Loading and storing cooperative matrices, and the functions that are applied to their elements.

use super::memory_operands::{self, Access};
use super::*;
use StorageClass as S;

pub(super) const SHARED: &[StorageClass] =
    &[S::Workgroup, S::StorageBuffer, S::PhysicalStorageBuffer];

pub(super) fn check(inst: Inst) -> Check {
    let (is_load, first) = match inst.op() {
        Op::CooperativeMatrixLengthNV | Op::CooperativeMatrixLengthKHR => {
            return check_length(inst.op(), inst.arg(0)?);
        }
        Op::CooperativeMatrixGetCoordinateEXT => {
            return inst.expect(signature!(MATRIX_KHR, INT32 => INT.bits(32).counts(&[2])));
        }
        Op::CooperativeMatrixPerElementOpNV => return check_per_element(inst),
        _ => (inst.raw().result().is_some(), inst.arg(0)?),
    };
    let (matrix, access) =
        if is_load { (inst.result_type(), Access::Read) } else { (inst.arg(1)?, Access::Write) };
    let pointer = logical_pointers::accessed(first)?;
    // What follows the pointer and the object.
    let rest = first.neighbour(if is_load { 1 } else { 2 });
    let mask = match inst.op() {
        Op::CooperativeMatrixLoadNV | Op::CooperativeMatrixStoreNV => {
            matrix.expect(&MATRIX_NV).and(first.expect(&pointer!(SHARED, NUMBER)))?;
            rest.expect(&INTEGER).and(rest.neighbour(1).expect(&BOOLEAN_CONSTANT))?;
            rest.neighbour(2)
        }
        Op::CooperativeMatrixLoadKHR | Op::CooperativeMatrixStoreKHR => {
            matrix.expect(&MATRIX_KHR).and(first.expect(&pointer!(untyped or &[], NUMBER)))?;
            if in_vulkan(inst) {
                check_shared(first)?;
            }
            check_layout(rest, matrix.ty()?)?;
            rest.neighbour(2)
        }
        _ => {
            matrix.expect(&MATRIX_KHR).and(first.expect(&TYPED_POINTER))?;
            check_shared(first)?;
            if is_load {
                rest.expect(&AS_RESULT)?;
            }
            check_tensor_addressing(first.neighbour(2), matrix.ty()?)?;
            first.neighbour(3)
        }
    };
    if mask.is_present() { memory_operands::check(mask, access, &[pointer]) } else { Ok(()) }
}

fn check_shared(pointer: Operand) -> Check {
    let class = pointer.ty()?.storage_class().ok_or(Stop)?;
    let at = Problem::from(pointer).vuid_in_vulkan("StandaloneSpirv-Pointer-08973");
    require!(
        SHARED.contains(&class),
        at,
        STORAGE_CLASS,
        "{pointer} points into `{class}`; expected `Workgroup`, `StorageBuffer` or `PhysicalStorageBuffer`"
    )
}

/// `op` is the instruction's own, or that of a specialization constant.
pub(super) fn check_length(op: Op, matrix: Operand) -> Check {
    const UINT: Shape = Shape::Typed("`uint`", |ty| ty.is_unsigned() && ty.width() == Some(32));
    matrix.inst.result_type().expect(&UINT)?;
    let expected = if op == Op::CooperativeMatrixLengthNV {
        Op::TypeCooperativeMatrixNV
    } else {
        Op::TypeCooperativeMatrixKHR
    };
    let found = matrix.definition()?;
    require!(
        found.op() == expected,
        matrix,
        OPERAND_TYPE,
        "{matrix} is {}; expected an `{expected}`",
        found.kind()
    )
}

fn check_layout(operand: Operand, matrix: Type) -> Check {
    use CooperativeMatrixLayout as L;
    operand.expect(&INTEGER_CONSTANT)?;
    let (inst, stride) = (operand.inst, operand.neighbour(1));
    let layout = L(operand.integer().map_or(u32::MAX, |value| value as u32));
    let is_blocked = matches!(layout, L::RowBlockedInterleavedARM | L::ColumnBlockedInterleavedARM);
    if !stride.is_present() {
        let needs_stride = is_blocked || matches!(layout, L::RowMajorKHR | L::ColumnMajorKHR);
        return require!(
            !needs_stride,
            operand,
            COUNT,
            "{operand} is `{layout}`, which needs a `Stride`"
        );
    }
    if !is_blocked {
        return stride.expect(&INTEGER);
    }
    expect_capability(
        operand.into(),
        inst,
        &[Capability::CooperativeMatrixLayoutsARM],
        format_args!("`{layout}`"),
    )?;
    stride.expect(&INTEGER_CONSTANT)?;
    expect_value(stride, "1, 2 or 4", |value| matches!(value, 1 | 2 | 4))?;
    let Ok(blocks) = stride.integer() else { return Ok(()) };
    let in_row = u64::from(128 / part(matrix, 2)?.width().unwrap_or(0).clamp(8, 128));
    let (rows, columns) = if layout == L::RowBlockedInterleavedARM {
        (4, in_row * blocks)
    } else {
        (4 * blocks, in_row)
    };
    let is_tiled = |extent, unit| matrix.extent(extent).is_none_or(|size| size % unit == 0);
    require!(
        is_tiled(Extent::Rows, rows) && is_tiled(Extent::Columns, columns),
        stride,
        BAD_VALUE,
        "`{layout}` with a `Stride` of {blocks} needs a multiple of {rows} rows and of {columns} columns"
    )
}

fn check_tensor_addressing(layout: Operand, matrix: Type) -> Check {
    use TensorAddressingOperands as T;
    const LAYOUT: Shape = Shape::Typed("a tensor layout", |ty| ty.op() == Op::TypeTensorLayoutNV);
    const VIEW: Shape = Shape::Typed("a tensor view", |ty| ty.op() == Op::TypeTensorViewNV);
    layout.expect(&LAYOUT)?;
    let operand = memory_operands::after(layout.neighbour(1));
    let (mask, mut next) = (TensorAddressingOperands(operand.literal()), operand.neighbour(1));
    if mask.contains(T::TensorView) {
        next.expect(&VIEW)?;
        next = next.neighbour(1);
    }
    if !mask.intersects(T::DecodeFunc | T::DecodeVectorFunc) {
        return Ok(());
    }
    require!(
        layout.inst.op() == Op::CooperativeMatrixLoadTensorNV,
        operand,
        BAD_VALUE,
        "{operand} is `{mask}`, but a store decodes nothing"
    )?;
    require!(
        mask.contains(T::DecodeFunc),
        operand,
        BAD_VALUE,
        "`DecodeVectorFunc` needs `DecodeFunc` too"
    )?;
    let (component, dimensions) = (part(matrix, 2)?, layout.ty()?.0.operand_at(2).integer().ok());
    let returned = check_decoder(next, dimensions)?;
    require!(
        returned == component,
        next,
        OPERAND_TYPE,
        "{next} returns `{returned}`; expected `{component}`, the matrix's component"
    )?;
    if !mask.contains(T::DecodeVectorFunc) {
        return Ok(());
    }
    let next = next.neighbour(1);
    let returned = check_decoder(next, dimensions)?;
    let is_vector = returned.is_vector()
        && returned.scalar() == Some(component)
        && matches!(returned.count(), None | Some(2 | 4 | 8));
    require!(
        is_vector,
        next,
        OPERAND_TYPE,
        "{next} returns `{returned}`; expected a vector of 2, 4 or 8 `{component}`"
    )
}

/// Gives the type that the function returns.
fn check_decoder(function: Operand, dimensions: Option<u64>) -> Check<Type> {
    let ty = calls::type_of(function)?;
    let parameter = |n| calls::parameter_type(ty, n);
    let is_coordinate = |ty: Type| {
        ty.op() == Op::TypeArray
            && ty.count().zip(dimensions).is_none_or(|(count, all)| u64::from(count) == all)
    };
    let fits = calls::parameter_count(ty) >= 3
        && parameter(0)?.storage_class() == Some(S::PhysicalStorageBuffer)
        && is_coordinate(parameter(1)?)
        && is_coordinate(parameter(2)?);
    require!(
        fits,
        function,
        OPERAND_TYPE,
        "{function} has to take a `PhysicalStorageBuffer` pointer and two arrays with an integer for each dimension"
    )?;
    part(ty, 2)
}

fn check_per_element(inst: Inst) -> Check {
    inst.expect(signature!(AS_RESULT => MATRIX_KHR))?;
    let (matrix, function) = (inst.ty()?, inst.arg(1)?);
    let (component, ty) = (part(matrix, 2)?, calls::type_of(function)?);
    let (parameter, extras) = (|n| calls::parameter_type(ty, n), inst.args().skip(2));
    let is_index = |ty: Type| ty.op() == Op::TypeInt && ty.width() == Some(32);
    let count = extras.len();
    let fits = calls::parameter_count(ty) == 3 + count
        && part(ty, 2)? == component
        && is_index(parameter(0)?)
        && is_index(parameter(1)?)
        && parameter(2)? == component;
    require!(
        fits,
        function,
        OPERAND_TYPE,
        "{function} has to take two 32-bit integers, a `{component}` and {count} more arguments, and to return `{component}`"
    )?;
    all(extras.enumerate().map(|(n, extra)| match parameter(3 + n)? {
        expected if expected == component && extra.ty()?.is_cooperative_matrix() => {
            extra.expect(&AS_RESULT)
        }
        expected if expected.is_cooperative_matrix() => fail!(
            extra,
            OPERAND_TYPE,
            "The function takes all of a matrix for {extra}; expected one element"
        ),
        expected => expect_type(extra, expected, "the type of that parameter"),
    }))
}
