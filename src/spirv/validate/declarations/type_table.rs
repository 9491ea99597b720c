//! A fact about each type, worked out from those about its parts.

use crate::spirv::validate::frame::*;

pub(super) struct TypeTable<T> {
    /// Of the declarations, rising.
    indices: Vec<u32>,
    facts: Vec<T>,
}

impl<T: Copy + Default> TypeTable<T> {
    /// In file order, so `fact` finds the parts of a type in the table.
    pub fn of<'a>(cx: &'a Context, fact: impl Fn(&Self, Type<'a>) -> T) -> Self {
        let indices = cx.global_types().to_vec();
        let mut table = Self { facts: vec![T::default(); indices.len()], indices };
        for inst in cx.globals() {
            // A pointer is needed from where it is announced.
            let announced =
                (inst.op() == Op::TypeForwardPointer).then(|| cx.lookup(inst.raw().id(1)));
            if let Some(ty) = announced.flatten().unwrap_or(inst).as_type() {
                let found = fact(&table, ty);
                table.update(ty, |known| *known = found);
            }
        }
        table
    }

    pub fn get(&self, ty: Type) -> T {
        self.indices.binary_search(&ty.0.index).map_or_else(|_| T::default(), |at| self.facts[at])
    }

    pub fn update(&mut self, ty: Type, change: impl FnOnce(&mut T)) {
        if let Ok(at) = self.indices.binary_search(&ty.0.index) {
            change(&mut self.facts[at]);
        }
    }

    /// The declarations' indices, in file order.
    pub fn indices(&self) -> &[u32] {
        &self.indices
    }
}

/// For each type, whether it or a structure directly nested in it, at any depth, has `kind`.
pub(super) fn nests_decoration(cx: &Context, kind: Decoration) -> TypeTable<bool> {
    TypeTable::of(cx, |table, ty| {
        ty.op() == Op::TypeStruct
            && (ty.decorations().has(kind) || ty.members().any(|member| table.get(member)))
    })
}

impl TypeTable<u32> {
    /// For each type, the index of what it is a sized array of, at any depth, or else its own.
    pub fn innermost(cx: &Context) -> Self {
        Self::of(cx, |table, ty| match ty.element() {
            Some(element) if ty.op() == Op::TypeArray => table.get(element),
            _ => ty.0.index,
        })
    }
}
