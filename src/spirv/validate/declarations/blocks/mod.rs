//! Vulkan's explicit layout: which memory has one, and under which rules.

mod measure;
mod offsets;

use std::cell::OnceCell;

use self::measure::Packing;
use super::queries::*;
use crate::spirv::validate::Relaxation;
use crate::spirv::validate::frame::*;

use Decoration as D;
use StorageClass as S;

codes! {
    LAYOUT = "spirv/block-layout": "An offset or a stride breaks the rules of a buffer's layout.";
    NEEDLESS = "spirv/needless-layout": "A type has offsets or strides in memory that has no explicit layout.";
}

const NO_LAYOUT_VUID: &str = "StandaloneSpirv-None-10684";

/// Memory that shares its rules.
#[derive(Clone, Copy)]
enum Memory {
    Uniform,
    Storage,
    Workgroup,
}

impl Memory {
    /// The sets of features that could loosen its rules, from the most widely supported.
    fn features(self) -> &'static [&'static [Relaxation]] {
        use Relaxation::*;
        match self {
            Self::Uniform => &[
                &[BlockLayout],
                &[UniformBufferStandardLayout],
                &[BlockLayout, UniformBufferStandardLayout],
                &[ScalarBlockLayout],
            ],
            Self::Storage => &[&[BlockLayout], &[ScalarBlockLayout]],
            Self::Workgroup => &[&[BlockLayout], &[WorkgroupScalarBlockLayout]],
        }
    }

    fn packing(self, cx: &Context, features: &[Relaxation]) -> Packing {
        let has = |feature| cx.rules.allows(feature) || features.contains(&feature);
        let is_scalar = has(match self {
            Self::Workgroup => Relaxation::WorkgroupScalarBlockLayout,
            _ => Relaxation::ScalarBlockLayout,
        });
        let pads = matches!(self, Self::Uniform) && !has(Relaxation::UniformBufferStandardLayout);
        Packing {
            is_scalar,
            is_relaxed: !is_scalar && (cx.env.version() > (1, 0) || has(Relaxation::BlockLayout)),
            is_padded: !is_scalar && pads,
        }
    }
}

struct Survey<'a> {
    /// The types that are laid out, for each [`Memory`].
    roots: [Vec<Type<'a>>; 3],
    /// For each type, the index of an instruction that gives it or a part of it a layout.
    layouts: OnceCell<TypeTable<Option<u32>>>,
}

pub(super) fn check(cx: &Context, doubts: &Doubts) {
    let mut survey = Survey { roots: Default::default(), layouts: OnceCell::new() };
    let has = |capability| cx.declared.has(capability);
    let has_untyped = has(Capability::UntypedPointersKHR);
    let has_pointers = has_untyped || has(Capability::PhysicalStorageBufferAddresses);
    let mut add = |inst| match Inst::op(inst) {
        Op::Variable => _ = survey.add_variable(inst),
        _ => _ = survey.add_access(inst, has_untyped),
    };
    match has_pointers {
        true => cx.instructions().for_each(&mut add),
        false => cx.with_opcode(Op::Variable).for_each(&mut add),
    }
    if !cx.rules.allows(Relaxation::SkipBlockLayout) {
        let memories = [Memory::Uniform, Memory::Storage, Memory::Workgroup];
        for (memory, roots) in memories.into_iter().zip(survey.roots).filter(|it| !it.1.is_empty())
        {
            check_memory(cx, memory, &roots, doubts);
        }
    }
}

fn check_memory(cx: &Context, memory: Memory, roots: &[Type], doubts: &Doubts) {
    let faults_with = |features| offsets::faults(cx, memory.packing(cx, features), roots, doubts);
    let mut faults = faults_with(&[]);
    if faults.is_empty() {
        return;
    }
    let remedy = memory.features().iter().find(|&&features| faults_with(features).is_empty());
    match (remedy, memory.features().last()) {
        (Some(features), _) if cx.assumes_features() => {
            for &feature in *features {
                faults[0].at.unless(feature).report(&LAYOUT, format_args!("{}", faults[0].message));
            }
            return;
        }
        (None, Some(loosest)) if cx.assumes_features() => faults = faults_with(loosest),
        _ => {}
    }
    let hint = std::fmt::from_fn(|f| match remedy.and_then(|it| it.last()) {
        Some(it) => {
            write!(f, "; `{}` (`--{}`) would allow it", it.feature().unwrap_or(""), it.flag())
        }
        None => Ok(()),
    });
    for fault in faults.iter().rev() {
        fault.at.report(&fault.code, format_args!("{}{hint}", fault.message));
    }
}

fn forbids_layout(cx: &Context, class: S) -> bool {
    class == S::UniformConstant
        || matches!(class, S::Function | S::Private)
            && cx.module.header().version > Version::new(1, 4)
}

fn layout_decoration(table: &TypeTable<Option<u32>>, ty: Type) -> Option<u32> {
    #[rustfmt::skip]
    const KINDS: [D; 9] = [
        D::Block, D::BufferBlock, D::Offset, D::OffsetIdEXT, D::ArrayStride, D::ArrayStrideIdEXT,
        D::MatrixStride, D::RowMajor, D::ColMajor,
    ];
    if ty.op() == Op::TypePointer && !forbids_layout(ty.0.cx, ty.storage_class()?) {
        return None;
    }
    let own =
        ty.decorations().chain(ty.all_member_decorations()).find(|it| KINDS.contains(&it.kind));
    own.filter(|it| it.is_sound()).map(|it| it.inst.index).or_else(|| match ty.op() {
        Op::TypeStruct => ty.members().find_map(|it| table.get(it)),
        Op::TypeArray | Op::TypeRuntimeArray => table.get(ty.element()?),
        _ => table.get(ty.pointee()?),
    })
}

impl<'a> Survey<'a> {
    fn add_root(&mut self, class: S, data: Type<'a>) {
        let memory = match class {
            S::Uniform if !data.decorations().has(D::BufferBlock) => Memory::Uniform,
            S::Workgroup => Memory::Workgroup,
            _ => Memory::Storage,
        };
        let roots = &mut self.roots[memory as usize];
        if roots.last() != Some(&data) {
            roots.push(data);
        }
    }

    fn add_variable(&mut self, variable: Inst<'a>) -> Check {
        let (class, mut data) = (storage(variable), data_type(variable)?);
        if !is_sound(variable) {
            return Err(Stop);
        }
        if matches!(class, S::Uniform | S::UniformConstant | S::StorageBuffer) {
            data = one_descriptor(variable, data)?;
        }
        match class {
            S::Uniform | S::StorageBuffer | S::PushConstant | S::PhysicalStorageBuffer => {}
            S::Workgroup if data.decorations().has(D::Block) => {}
            _ if class == S::Workgroup || forbids_layout(variable.cx, class) => {
                let has_parts =
                    data.op() == Op::TypeStruct || data.is_array() || data.pointee().is_some();
                if !has_parts
                    && data.decorations().chain(data.all_member_decorations()).next().is_none()
                {
                    return Ok(());
                }
                let layouts =
                    self.layouts.get_or_init(|| TypeTable::of(variable.cx, layout_decoration));
                let Some(index) = layouts.get(data) else { return Ok(()) };
                let at = Problem::from(variable).see(variable.cx.inst(index), "the decoration");
                return fail!(
                    at.vuid(NO_LAYOUT_VUID).once_for(index),
                    NEEDLESS,
                    "`{}` is in `{class}`, so its type, `{data}`, cannot have an explicit layout",
                    name(variable)
                );
            }
            _ => return Ok(()),
        }
        self.add_root(class, data);
        Ok(())
    }

    /// Memory that is reached through an address or an untyped pointer has no variable's type.
    #[rustfmt::skip]
    fn add_access(&mut self, inst: Inst<'a>, has_untyped: bool) -> Check {
        let result = inst.ty().ok().and_then(|ty| ty.storage_class().zip(ty.pointee()));
        if let Some((class, data)) = result
            && (class == S::PhysicalStorageBuffer || inst.op() == Op::BufferPointerEXT)
        {
            self.add_root(class, data);
            return Ok(());
        }
        let named = |word| inst.operand_at(word).definition();
        let as_type = |word| named(word)?.as_type().ok_or(Stop);
        let (pointer, data) = match inst.op() {
            _ if !has_untyped || !is_sound(inst) => return Ok(()),
            Op::UntypedVariableKHR => (inst.ty()?, as_type(4)?),
            Op::UntypedAccessChainKHR | Op::UntypedInBoundsAccessChainKHR
            | Op::UntypedPtrAccessChainKHR | Op::UntypedInBoundsPtrAccessChainKHR => (inst.ty()?, as_type(3)?),
            Op::UntypedArrayLengthKHR => (named(4)?.ty()?, as_type(3)?),
            Op::Load => (named(3)?.ty()?, inst.ty()?),
            Op::Store => (named(1)?.ty()?, named(2)?.ty()?),
            _ => return Ok(()),
        };
        let class = pointer.storage_class().filter(|_| pointer.pointee().is_none()).ok_or(Stop)?;
        let element = without_array(data).decorations();
        let data = match element.has(D::Block) || element.has(D::BufferBlock) {
            true => one_descriptor(inst, data)?,
            false => data,
        };
        require!(
            !(is_variable(inst) && class == S::Workgroup) || data.decorations().has(D::Block),
            Problem::from(inst).vuid(NO_LAYOUT_VUID),
            super::resources::MISSING,
            "`{}` is untyped and in `Workgroup`, so `{data}` needs `Block`",
            name(inst)
        )?;
        self.add_root(class, data);
        Ok(())
    }
}

/// An array of descriptors is not memory.
fn one_descriptor<'a>(user: Inst, data: Type<'a>) -> Check<Type<'a>> {
    let Some(stride) = measure::stride_decoration(data).filter(|_| data.is_array()) else {
        return Ok(without_array(data));
    };
    let at = Problem::from(user).see(stride.inst, "the stride").vuid(NO_LAYOUT_VUID);
    fail!(
        at.once_for(data.0.index),
        NEEDLESS,
        "`{data}` is an array of descriptors, so it cannot have a stride"
    )
}
