//! Instructions that belong to no larger family.

use super::*;

static ANY_HIT: EntryLimit = EntryLimit {
    allows: |_, entry| entry.model == ExecutionModel::AnyHitKHR,
    needs: "an any-hit shader",
};
static INTERLOCK: EntryLimit = EntryLimit {
    allows: has_interlock,
    needs: "a fragment shader with an interlock execution mode",
};

const EXPECTED: Shape = Shape::Typed("a scalar or vector of integers or `bool`", |ty| {
    ty.scalar().is_some_and(|it| it.op() != Op::TypeFloat)
});

#[inline]
#[rustfmt::skip]
pub(super) fn check(inst: Inst) -> Check {
    let limit = |limit| {
        inst.limit_entry_points(limit);
        Ok(())
    };
    match inst.op() {
        Op::Undef | Op::PoisonKHR => inst.result_type().expect(&NOT_VOID).and_then(|()| small_types::check_made_value(inst)),
        Op::Kill | Op::TerminateInvocation | Op::DemoteToHelperInvocation => limit(&FRAGMENT_ONLY),
        Op::IgnoreIntersectionKHR | Op::TerminateRayKHR => limit(&ANY_HIT),
        Op::BeginInvocationInterlockEXT | Op::EndInvocationInterlockEXT => limit(&INTERLOCK),
        Op::IsHelperInvocationEXT => limit(&FRAGMENT_ONLY).and(inst.result_type().expect(&BOOLEAN)),
        Op::ReadClockKHR => check_clock(inst),
        Op::AssumeTrueKHR => inst.arg(0)?.expect(&BOOLEAN),
        Op::ExpectKHR => inst.expect(signature!(AS_RESULT, AS_RESULT => EXPECTED)),
        Op::AbortKHR => check_abort(inst),
        Op::LifetimeStart | Op::LifetimeStop => check_lifetime(inst),
        Op::ImageQueryFormat | Op::ImageQueryOrder | Op::ImageQuerySizeLod | Op::ImageQuerySize
        | Op::ImageQueryLod | Op::ImageQueryLevels | Op::ImageQuerySamples => variables::check_queried_image(inst.arg(0)?),
        _ => Ok(()),
    }
}

#[rustfmt::skip]
fn has_interlock(cx: &Context, entry: &EntryPoint) -> bool {
    use ExecutionMode as M;
    let modes = [
        M::PixelInterlockOrderedEXT, M::PixelInterlockUnorderedEXT, M::SampleInterlockOrderedEXT,
        M::SampleInterlockUnorderedEXT, M::ShadingRateInterlockOrderedEXT, M::ShadingRateInterlockUnorderedEXT,
    ];
    entry.model == ExecutionModel::Fragment && modes.iter().any(|&mode| cx.has_mode(entry, mode))
}

fn check_clock(inst: Inst) -> Check {
    let (operand, result) = (inst.arg(0)?, inst.result_type().expect(&UNSIGNED_64));
    match (inst.cx.env.api(), operand.expect_scope()?) {
        (_, None | Some(Scope::Subgroup | Scope::Device)) | (Api::Universal | Api::OpenGl, _) => {
            result
        }
        (Api::OpenCl | Api::OpenClEmbedded, Some(Scope::Workgroup)) => result,
        (_, Some(scope)) => {
            let at = Problem::from(operand).vuid_in_vulkan("StandaloneSpirv-OpReadClockKHR-04652");
            fail!(at, BAD_VALUE, "{operand} is `{scope}`, which has no clock in {}", inst.cx.env)
        }
    }
}

fn check_abort(inst: Inst) -> Check {
    let (expected, message) = (named_type(inst.arg(0)?)?, inst.arg(1)?);
    let is_abstract = expected.holds(Holds::BOOL | Holds::OPAQUE | Holds::ACCELERATION_STRUCTURE)
        || expected.holds(Holds::LOGICAL_POINTER)
            && logical_pointers::has_logical_pointers(inst.cx);
    let operand = inst.arg(0)?;
    require!(
        !is_abstract,
        operand,
        OPERAND_TYPE,
        "{operand} is `{expected}`; expected a type made of numbers and physical pointers"
    )?;
    match message.ty()?.matches_logically(expected) {
        true => Ok(()),
        false => expect_type(message, expected, "or a type that matches it logically"),
    }
}

fn check_lifetime(inst: Inst) -> Check {
    inst.arg(0)?.expect(&pointer!(&[StorageClass::Function], Shape::Any))?;
    match inst.arg(1)? {
        size if size.literal() == 0 => Ok(()),
        size => expect_capability(
            size.into(),
            inst,
            &[Capability::Addresses],
            format_args!("A lifetime with a size"),
        ),
    }
}
