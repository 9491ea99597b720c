//! An entry point's inputs and outputs, as one element for each location or built-in.

use super::lengths::length;
use super::{decorated_number, member_name, name};
use crate::model::{Budget, EntryInterface, SignatureElement, Span, Spanned};
use crate::spirv::validate::frame::*;

const DEEPEST: u32 = 8;

/// What is known of the value being laid out, from its variable down.
#[derive(Clone)]
struct Varying {
    name: Spanned<String>,
    component: u32,
    stream: Spanned<u32>,
    /// A patch constant, or a value for each primitive of a mesh.
    is_patch: bool,
    span: Span,
}

struct Walk<'a> {
    entry: &'a mut EntryInterface,
    is_input: bool,
    budget: &'a mut Budget,
    /// The next free one, once one has been given.
    location: Option<Spanned<u32>>,
    /// Counts the locations under one name.
    index: u32,
}

pub(super) fn add(
    variable: Inst,
    model: ExecutionModel,
    entry: &mut EntryInterface,
    budget: &mut Budget,
) -> Option<()> {
    use ExecutionModel as M;
    let (storage, decorations) = (StorageClass(variable.raw().word(3)), variable.decorations());
    let is_input =
        [StorageClass::Output, StorageClass::Input].iter().position(|it| *it == storage)? == 1;
    let ty = variable.ty().ok()?.pointee()?;
    let is_patch = |ty: Type| ty.member_decorations(0).has(Decoration::Patch);
    let has_one_for_each_vertex = match model {
        _ if decorations.has(Decoration::Patch) || ty.element().is_some_and(is_patch) => false,
        M::TessellationControl => true,
        M::TessellationEvaluation | M::Geometry => is_input,
        M::MeshEXT | M::MeshNV => !is_input,
        _ => decorations.has(Decoration::PerVertexKHR),
    };
    let ty = ty.element().filter(|_| has_one_for_each_vertex && ty.is_array()).unwrap_or(ty);
    let own_name =
        Some(name(variable)).filter(|it| !it.value.is_empty()).unwrap_or_else(|| name(ty.0));
    let varying = Varying {
        name: own_name,
        component: 0,
        stream: Spanned::default(),
        is_patch: false,
        span: variable.raw().span(),
    };
    Walk { entry, is_input, budget, location: None, index: 0 }.decorated(
        ty,
        decorations,
        varying,
        0,
    )
}

impl Walk<'_> {
    fn decorated(
        &mut self,
        ty: Type,
        decorations: Decorations,
        outer: Varying,
        depth: u32,
    ) -> Option<()> {
        let is_per_primitive = !self.is_input && decorations.has(Decoration::PerPrimitiveEXT);
        let varying = Varying {
            component: decorations.value(Decoration::Component).unwrap_or(0).min(3),
            stream: decorated_number(decorations, Decoration::Stream).unwrap_or(outer.stream),
            is_patch: outer.is_patch || is_per_primitive || decorations.has(Decoration::Patch),
            ..outer
        };
        (self.location, self.index) =
            (decorated_number(decorations, Decoration::Location).or(self.location), 0);
        match decorated_number(decorations, Decoration::BuiltIn) {
            Some(built_in) => {
                let built_in = built_in.map(|it| Some(BuiltIn(it).to_string()));
                let count = if ty.is_vector() { ty.count()? } else { 1 };
                self.push(&varying, Spanned::default(), built_in, ty, 0..count)
            }
            None => self.value(ty, &varying, depth),
        }
    }

    fn value(&mut self, ty: Type, varying: &Varying, depth: u32) -> Option<()> {
        (self.budget.spend() && depth < DEEPEST).then_some(())?;
        match ty.op() {
            Op::TypeStruct => (0..).zip(ty.members()).try_for_each(|(index, member)| {
                let decorations = ty.member_decorations(index);
                let own = member_name(ty, index);
                let name = match &varying.name.value {
                    outer if outer.is_empty() || decorations.has(Decoration::BuiltIn) => own,
                    outer => own.map(|own| format!("{outer}.{own}")),
                };
                self.decorated(member, decorations, Varying { name, ..varying.clone() }, depth + 1)
            }),
            Op::TypeArray | Op::TypeMatrix => {
                let (count, element) = (length(ty).or(ty.count())?, ty.element()?);
                (0..count).try_for_each(|_| self.value(element, varying, depth + 1))
            }
            _ => {
                // A 64-bit number takes two components, and a long vector of them two locations.
                let each =
                    if ty.width() == Some(64) || ty.storage_class().is_some() { 2 } else { 1 };
                let end = varying.component + each * ty.count().unwrap_or(1).min(4);
                let rows = [varying.component..end.min(4), 0..end.saturating_sub(4)];
                rows.into_iter().filter(|row| !row.is_empty()).try_for_each(|components| {
                    let location = self.location.map(|it| it.map(Some)).unwrap_or_default();
                    self.location =
                        self.location.map(|it| it.map(|location| location.saturating_add(1)));
                    self.push(varying, location, Spanned::default(), ty, components)
                })
            }
        }
    }

    fn push(
        &mut self,
        varying: &Varying,
        register: Spanned<Option<u32>>,
        system_value: Spanned<Option<String>>,
        ty: Type,
        components: std::ops::Range<u32>,
    ) -> Option<()> {
        self.budget.spend().then_some(())?;
        self.budget.spend_text(&varying.name.value);
        let mask = components.take_while(|&bit| bit < 4).fold(0, |mask, bit| mask | 1 << bit);
        let [mask, used_mask] = [Spanned::new(mask, Span::default()); 2];
        let list = match (varying.is_patch, self.is_input) {
            (true, _) => &mut self.entry.patch_constants,
            (_, true) => &mut self.entry.inputs,
            _ => &mut self.entry.outputs,
        };
        list.push(SignatureElement {
            name: varying.name.clone(),
            index: Spanned::new(self.index, Span::default()),
            stream: varying.stream,
            component_type: Spanned::new(ty.scalar().unwrap_or(ty).to_string(), ty.0.raw().span()),
            min_precision: Spanned::default(),
            span: varying.span,
            register,
            mask,
            used_mask,
            system_value,
        });
        self.index += 1;
        Some(())
    }
}
