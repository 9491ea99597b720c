//! Building composites and taking them apart.

use super::common::*;

const VECTOR: Shape = Shape::Typed("a vector", |ty| ty.is_vector());
const MOST_INDEXES: usize = 255;
const UNDEFINED_COMPONENT: u32 = u32::MAX;

pub(super) fn check(inst: Inst, op: Op) -> Check {
    match op {
        Op::VectorExtractDynamic => inst.expect(signature!(
            Shape::components_of(ResultType).vector(), ONE_INT => SCALAR_OR_VECTOR.scalar()
        )),
        Op::VectorInsertDynamic => {
            inst.expect(signature!(AS_RESULT, Shape::Any, ONE_INT => VECTOR))?;
            expect_type(inst.arg(1)?, part(inst.ty()?, 2)?, "the result's component")
        }
        Op::VectorShuffle => check_shuffle(inst),
        Op::CompositeConstruct => check_construction(inst),
        Op::CompositeConstructReplicateEXT => check_replication(inst),
        Op::CompositeExtract => expect_type(
            inst.result_type(),
            indexed_part(inst.arg(0)?)?,
            "the part that it extracts",
        ),
        Op::CompositeInsert => {
            expect_type(inst.arg(1)?, inst.ty()?, "the result type")?;
            expect_type(inst.arg(0)?, indexed_part(inst.arg(1)?)?, "the part that it replaces")
        }
        Op::CopyObject => {
            const VALUE: Shape = Shape::Typed("the type of a value", |ty| ty.op() != Op::TypeVoid);
            return inst.expect(signature!(AS_RESULT => VALUE));
        }
        Op::CopyLogical => {
            let (source, result) = (inst.arg(0)?, inst.ty()?);
            agree!(source.ty()? != result, source, "another type than the result's")?;
            agree!(source.ty()?.matches_logically(result), source, "a type built like `{result}`")
        }
        Op::Transpose => super::matrices::check_transpose(inst),
        _ => return Ok(()),
    }?;
    expect_full_use(inst.result_type())
}

/// Follows the literal indexes that come after `composite`.
fn indexed_part(composite: Operand) -> Check<Type> {
    let inst = composite.inst;
    let indexes = composite.word + 1..inst.raw().words().len();
    require!(
        (1..=MOST_INDEXES).contains(&indexes.len()),
        inst,
        BAD_COUNT,
        "`{}` has {} indexes; expected 1 to {MOST_INDEXES}",
        inst.name(),
        indexes.len()
    )?;
    let mut ty = composite.ty()?;
    for index in indexes.map(|word| inst.operand_at(word)) {
        let value = index.literal() as usize;
        let (count, word) = match ty.op() {
            Op::TypeVector | Op::TypeMatrix | Op::TypeArray => {
                (ty.count().map(|it| it as usize), 2)
            }
            Op::TypeStruct => (Some(member_count(ty.0)), value.saturating_add(2)),
            Op::TypeRuntimeArray
            | Op::TypeNodePayloadArrayAMDX
            | Op::TypeVectorIdEXT
            | Op::TypeCooperativeMatrixKHR
            | Op::TypeCooperativeMatrixNV => (None, 2),
            _ => return fail!(index, BAD_VALUE, "{index} goes into `{ty}`, which has no parts"),
        };
        if let Some(count) = count.filter(|&count| value >= count) {
            let at = Problem::from(index).see(ty.0, "the type that it indexes");
            return fail!(
                at,
                BAD_VALUE,
                "{index} is `{value}`; expected less than {count}, for `{ty}`"
            );
        }
        ty = part(ty, word)?;
    }
    Ok(ty)
}

fn check_shuffle(inst: Inst) -> Check {
    inst.expect(signature!(VECTOR, VECTOR => VECTOR))?;
    let result = inst.ty()?;
    if let Some(count) = result.count() {
        expect_count(inst, inst.args().len().saturating_sub(2), count.into(), "components")?;
    }
    let component = part(result, 2)?;
    let mut available = Some(0_u64);
    for vector in inst.args().take(2) {
        let ty = vector.ty()?;
        agree!(ty.element() == Some(component), vector, "a vector of `{component}`")?;
        available = available.zip(ty.count()).map(|(sum, count)| sum + u64::from(count));
    }
    let Some(available) = available else { return Ok(()) };
    inst.args().skip(2).try_for_each(|index| {
        let value = index.literal();
        require!(
            value == UNDEFINED_COMPONENT || u64::from(value) < available,
            index,
            BAD_VALUE,
            "{index} is `{value}`; the two vectors have {available} components"
        )
    })
}

fn check_construction(inst: Inst) -> Check {
    let result = inst.ty()?;
    let count = match result.op() {
        Op::TypeVector | Op::TypeVectorIdEXT => return check_vector_construction(inst, result),
        Op::TypeStruct => Some(member_count(result.0) as u64),
        Op::TypeMatrix => result.count().map(u64::from),
        Op::TypeArray => result.0.operand_at(3).integer().ok(),
        Op::TypeCooperativeMatrixKHR | Op::TypeCooperativeMatrixNV => Some(1),
        _ => return want!(false, inst.result_type(), "a composite"),
    };
    let Some(count) = count else { return Ok(()) };
    expect_count(inst, inst.args().len(), count, "constituents")?;
    let is_structure = result.op() == Op::TypeStruct;
    inst.args().enumerate().try_for_each(|(n, constituent)| {
        let wanted = part(result, if is_structure { n + 2 } else { 2 })?;
        agree!(constituent.ty()? == wanted, constituent, "`{wanted}`, part {n} of `{result}`")
    })
}

fn check_vector_construction(inst: Inst, result: Type) -> Check {
    require!(
        inst.args().len() > 1
            || result.op() != Op::TypeVector
            || has(inst, Capability::LongVectorEXT),
        inst,
        BAD_COUNT,
        "a vector is built from at least two constituents"
    )?;
    let component = part(result, 2)?;
    let mut given = 0_usize;
    for constituent in inst.args() {
        let ty = constituent.ty()?;
        let is_vector = ty.op() == Op::TypeVector && ty.element() == Some(component);
        agree!(ty == component || is_vector, constituent, "`{component}` or a vector of it")?;
        given = given.saturating_add(ty.count().unwrap_or(1) as usize);
    }
    result.count().map_or(Ok(()), |count| expect_count(inst, given, count.into(), "components"))
}

fn check_replication(inst: Inst) -> Check {
    let result = inst.ty()?;
    let has_one_part = match result.op() {
        Op::TypeStruct if member_count(result.0) == 0 => return Ok(()),
        Op::TypeStruct => has_equal_members(result),
        Op::TypeTensorARM => result.0.raw().words().len() > 4,
        Op::TypeMatrix | Op::TypeArray => true,
        _ => result.is_vector() || result.is_cooperative_matrix(),
    };
    want!(has_one_part, inst.result_type(), "a composite of a known shape and one type of part")?;
    expect_type(inst.arg(0)?, part(result, 2)?, "the result's part")
}

/// Remembered, since many short instructions can name one long structure.
fn has_equal_members(structure: Type) -> bool {
    let members = &structure.0.raw().words()[2..];
    let mut known = structure.0.cx.analyses.has_equal_members.borrow_mut();
    *known.entry(structure.0.index).or_insert_with(|| members.iter().all(|&it| it == members[0]))
}
