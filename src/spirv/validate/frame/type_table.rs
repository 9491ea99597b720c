//! A fact about each type, worked out from those about its parts.

use super::{Context, Inst, Type, is_variable};
use crate::spirv::Section;
use crate::spirv::grammar::Op;

/// By [`Type::place`]. Whatever is not declared among the globals has the default.
pub struct TypeTable<T>(Vec<T>);

impl<T: Copy + Default> TypeTable<T> {
    pub fn new(cx: &Context) -> Self {
        Self(vec![T::default(); cx.facts.scalars.len()])
    }

    /// In file order, so `fact` finds the parts of a type in the table.
    pub fn of<'a>(cx: &'a Context, fact: impl Fn(&Self, Type<'a>) -> T) -> Self {
        let mut table = Self::new(cx);
        for (_, ty) in cx.type_declarations() {
            *table.get_mut(ty) = fact(&table, ty);
        }
        table
    }

    #[inline]
    pub fn get(&self, ty: Type) -> T {
        self.0[ty.place()]
    }

    pub fn get_mut(&mut self, ty: Type) -> &mut T {
        &mut self.0[ty.place()]
    }
}

impl Context<'_> {
    /// Types, constants, global variables and whatever else stands among them, sound or not.
    pub fn globals(&self) -> impl Iterator<Item = Inst<'_>> {
        let list = || {
            let regions = self.module.regions().iter().filter(|it| it.section == Section::Globals);
            let mut all = Vec::new();
            regions.for_each(|region| all.extend(region.instructions.clone()));
            all.retain(|&index| !self.inst(index).raw().is_malformed());
            all
        };
        self.analyses.globals.get_or_init(list).iter().map(|&index| self.inst(index))
    }

    pub fn global_variables(&self) -> impl Iterator<Item = Inst<'_>> {
        let list = || {
            let mut all = Vec::with_capacity(16);
            all.extend(self.globals().filter(|&inst| is_variable(inst)).map(|inst| inst.index));
            all
        };
        self.analyses.global_variables.get_or_init(list).iter().map(|&index| self.inst(index))
    }

    /// The types among the globals, each with its declaration. A pointer that is announced comes
    /// there too, with its `OpTypeForwardPointer`.
    pub fn type_declarations(&self) -> impl DoubleEndedIterator<Item = (Inst<'_>, Type<'_>)> {
        let list = || {
            let mut all = Vec::with_capacity(self.facts.scalars.len());
            all.extend(self.globals().filter_map(|inst| {
                let ty = match inst.op() {
                    Op::TypeForwardPointer => self.lookup(inst.raw().id(1))?,
                    _ => inst,
                };
                ty.is_type().then_some([inst.index, ty.index])
            }));
            all
        };
        let all = self.analyses.type_declarations.get_or_init(list).iter();
        all.map(|&[declaration, ty]| (self.inst(declaration), Type(self.inst(ty))))
    }
}
