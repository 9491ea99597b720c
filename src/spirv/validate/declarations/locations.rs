//! Vulkan's inputs and outputs: what they may hold, and the locations that they take.

use std::collections::{BTreeMap, BTreeSet};

use super::interfaces::{INTERFACE, interface};
use super::queries::*;
use super::resources::MISSING;
use super::stages::*;
use crate::spirv::validate::frame::*;

use Decoration as D;
use StorageClass as S;

codes! {
    OVERLAP = "spirv/location-overlap": "Two inputs or outputs take the same component of a location.";
    LOCATION = "spirv/location": "A location is given to something that cannot have one.";
}

/// No device has this many, so overlaps past it are not looked for.
const LOCATIONS: u64 = 4096;

#[derive(Clone, Copy, Default)]
struct Footprint {
    locations: u32,
    /// 0 if it takes its locations whole.
    components: u32,
    /// The index of a type in it that cannot take locations.
    misfit: Option<u32>,
    has_offsets: bool,
    has_builtins: bool,
    has_address: bool,
}

fn footprint(table: &TypeTable<Footprint>, ty: Type) -> Footprint {
    if ty.storage_class().is_some_and(|class| class != S::PhysicalStorageBuffer) {
        return Footprint { misfit: Some(ty.0.index), ..Footprint::default() };
    }
    let part = ty.element().map(|it| table.get(it)).unwrap_or_default();
    let (count, is_wide) = (ty.count(), ty.width() == Some(64));
    let repeated = part.locations.saturating_mul(count.unwrap_or(1));
    let single =
        Footprint { locations: 1, components: 1 + u32::from(is_wide), ..Footprint::default() };
    match ty.op() {
        Op::TypeInt | Op::TypeFloat => single,
        Op::TypeVector | Op::TypeVectorIdEXT => Footprint {
            locations: 1 + u32::from(is_wide && count > Some(2)),
            components: part.components.saturating_mul(count.unwrap_or(0)),
            ..single
        },
        Op::TypeMatrix => Footprint { locations: repeated, ..Footprint::default() },
        Op::TypeArray => Footprint { locations: repeated, misfit: None, ..part },
        Op::TypePointer => Footprint { components: 2, has_address: true, ..single },
        Op::TypeStruct => {
            let has = |kind| has_anywhere(ty.0, kind);
            let mut whole = Footprint {
                misfit: has(D::Location).then_some(ty.0.index),
                has_offsets: has(D::Offset),
                has_builtins: has(D::BuiltIn),
                ..Footprint::default()
            };
            for member in ty.members().map(|it| table.get(it)) {
                whole.locations = whole.locations.saturating_add(member.locations);
                whole.misfit = whole.misfit.or(member.misfit);
                whole.has_address |= member.has_address;
            }
            whole
        }
        _ => Footprint { misfit: Some(ty.0.index), locations: 0, components: 0, ..part },
    }
}

/// Locations that are numbered apart from the others.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Space {
    /// `None` for a patch's, which inputs and outputs share.
    class: Option<S>,
    stream: u32,
    is_second_source: bool,
}

struct Assignment<'a> {
    footprints: &'a TypeTable<Footprint>,
    doubts: &'a Doubts,
    stage: Stages,
    /// The variable that has each component of each location.
    owners: BTreeMap<(Space, u64), [Option<Inst<'a>>; 4]>,
}

pub(super) fn check(cx: &Context, doubts: &Doubts) {
    let footprints = TypeTable::of(cx, footprint);
    for variable in variables(cx).filter(|&it| matches!(storage(it), S::Input | S::Output)) {
        let _ = check_contents(variable, &footprints);
    }
    let mut checked = BTreeSet::new();
    for entry in cx.declared.entry_points() {
        let (inst, stage) = (cx.inst(entry.index), stage_of(entry.model));
        let Some(first) = interface(inst).next().filter(|_| !inst.raw().is_malformed()) else {
            continue;
        };
        if !checked.insert((stage, &inst.raw().words()[first.word..])) {
            continue;
        }
        let mut assignment =
            Assignment { footprints: &footprints, doubts, stage, owners: BTreeMap::new() };
        let mut seen = BTreeSet::new();
        for operand in interface(inst).filter(|it| seen.insert(it.id())) {
            let _ = assignment.add(operand);
        }
    }
}

fn check_contents(variable: Inst, footprints: &TypeTable<Footprint>) -> Check {
    match footprints.get(data_type(variable)?).has_address {
        true => refuse_contents(variable, "StandaloneSpirv-Input-09557", "a buffer address"),
        false => Ok(()),
    }
}

fn check_offsets(variable: Inst) -> Check {
    let has = |capability| variable.cx.declared.has(capability);
    let (vuid, found) = match storage(variable) {
        // Its task memory is an interface with offsets.
        _ if has(Capability::MeshShadingNV) => return Ok(()),
        S::Input => ("StandaloneSpirv-Offset-12509", "members with an `Offset`"),
        S::Output if !has(Capability::TransformFeedback) => {
            ("StandaloneSpirv-Offset-04716", "members with an `Offset` without transform feedback")
        }
        _ => return Ok(()),
    };
    refuse_contents(variable, vuid, found)
}

fn refuse_contents(variable: Inst, vuid: &'static str, found: &str) -> Check {
    let (at, class) = (Problem::from(variable).vuid(vuid), storage(variable));
    fail!(at, INTERFACE, "`{}` is in `{class}`, so it cannot hold {found}", name(variable))
}

impl<'a> Assignment<'a> {
    fn add(&mut self, listed: Operand<'a>) -> Check {
        let variable = listed.definition().ok().filter(|&it| is_variable(it)).ok_or(Stop)?;
        let (class, data, decorations) =
            (storage(variable), data_type(variable)?, variable.decorations());
        if data.op() == Op::TypeStruct && self.footprints.get(data).has_offsets {
            check_offsets(variable)?;
        }
        match class {
            S::Input | S::Output if data.holds(Holds::BFLOAT16) => {
                return refuse_contents(
                    variable,
                    "StandaloneSpirv-OpTypeFloat-10370",
                    "`BFloat16KHR`",
                );
            }
            S::Input | S::Output if data.holds(Holds::ENCODED_FLOAT) => {
                return refuse_contents(
                    variable,
                    "StandaloneSpirv-OpTypeFloat-10823",
                    "floats under 16 bits",
                );
            }
            _ if self.stage & (VERTEX | TESSELLATION | GEOMETRY | FRAGMENT) == 0 => return Ok(()),
            S::Input | S::Output if !decorations.has(D::BuiltIn) => {}
            S::TileImageEXT => {
                let space = Space { class: Some(class), stream: 0, is_second_source: false };
                let first = u64::from(decorations.value(D::Location).ok_or(Stop)?) * 4;
                return self.claim(listed, space, first..first + 1);
            }
            _ => return Ok(()),
        }

        let data = self.per_vertex(variable, data)?;
        if data.op() == Op::TypeStruct && self.footprints.get(data).has_builtins {
            return Ok(());
        }
        let (is_patch, has_streams) =
            (decorations.has(D::Patch), self.stage == GEOMETRY && class == S::Output);
        let space = Space {
            class: Some(class).filter(|_| !is_patch),
            stream: decorations.value(D::Stream).filter(|_| has_streams).unwrap_or(0),
            is_second_source: decorations.value(D::Index) == Some(1),
        };
        match decorations.value(D::Location) {
            Some(location) => {
                let (element, count) = match data.op() {
                    Op::TypeArray => (without_array(data), data.count().unwrap_or(1)),
                    _ => (data, 1),
                };
                let component = decorations.value(D::Component).unwrap_or(0);
                self.place(listed, space, (location, component), self.footprint(element)?, count)
            }
            None if data.decorations().has(D::Block) => self.place_members(listed, space, data),
            None => {
                [D::Location, D::BuiltIn, D::Block]
                    .into_iter()
                    .try_for_each(|it| self.doubts.rule_out(it))?;
                let vuid = match data.op() {
                    Op::TypeStruct => "StandaloneSpirv-Location-04917",
                    _ => "StandaloneSpirv-Location-04916",
                };
                let at = Problem::from(variable).vuid(vuid);
                fail!(at, MISSING, "`{}` is in `{class}`, so it needs a `Location`", name(variable))
            }
        }
    }

    /// The type for one vertex, of a variable that may be an array over several.
    fn per_vertex(&self, variable: Inst<'a>, data: Type<'a>) -> Check<Type<'a>> {
        let (decorations, is_input) = (variable.decorations(), storage(variable) == S::Input);
        let refuse = |decorated: Decorated, vuid, expected: &str| {
            let at = declaration(variable, decorated).vuid_in_vulkan(vuid);
            let code = super::annotations::TARGET;
            fail!(at, code, "`{}` is on `{}`; expected {expected}", decorated.kind, name(variable))
        };
        let is_fragment = self.stage == FRAGMENT;
        let is_arrayed = match (decorations.get(D::Index), decorations.get(D::PerVertexKHR)) {
            (Some(index), _) if is_input || !is_fragment => {
                return refuse(index, "", "a fragment output");
            }
            (_, Some(it)) if !is_fragment => {
                return refuse(it, "StandaloneSpirv-PerVertexKHR-06777", "a fragment input");
            }
            (_, Some(it)) if !data.is_array() => {
                return refuse(it, "StandaloneSpirv-Input-06778", "an array");
            }
            (_, Some(_)) => is_input,
            _ if self.stage == GEOMETRY => is_input,
            _ => {
                !decorations.has(D::Patch)
                    && (self.stage == CONTROL || self.stage == EVALUATION && is_input)
            }
        };
        Ok(if is_arrayed { without_array(data) } else { data })
    }

    fn footprint(&self, ty: Type) -> Check<Footprint> {
        let footprint = self.footprints.get(ty);
        let Some(misfit) = footprint.misfit.map(|index| Type(ty.0.cx.inst(index))) else {
            return Ok(footprint);
        };
        let at = Problem::from(misfit.0).once_for(misfit.0.index);
        match misfit.op() {
            Op::TypeStruct => fail!(
                at.vuid("StandaloneSpirv-Location-04918"),
                LOCATION,
                "`{misfit}` is given a location as a whole, so its members cannot have their own"
            ),
            _ => fail!(at, LOCATION, "`{misfit}` cannot be passed in a location"),
        }
    }

    fn place_members(&mut self, listed: Operand<'a>, space: Space, block: Type) -> Check {
        for (member, ty) in (0..).zip(block.members()) {
            let decorations = block.member_decorations(member);
            let Some(location) = decorations.value(D::Location) else {
                self.doubts.rule_out(D::Location).and(self.doubts.rule_out(D::BuiltIn))?;
                let at = Problem::from(member_operand(block.0, member))
                    .vuid("StandaloneSpirv-Location-04919");
                let (member, variable) =
                    (subject(block.0, Some(member)), name(listed.definition()?));
                return fail!(
                    at,
                    MISSING,
                    "{member} needs a `Location`, since `{variable}` has none"
                );
            };
            let mut footprint = self.footprint(ty)?;
            let is_strip = ty.op() == Op::TypeArray && (1..4).contains(&footprint.components);
            let count = if is_strip { std::mem::replace(&mut footprint.locations, 1) } else { 1 };
            let start = (location, decorations.value(D::Component).unwrap_or(0));
            self.place(
                listed,
                Space { is_second_source: false, ..space },
                start,
                footprint,
                count,
            )?;
        }
        Ok(())
    }

    /// `count` elements, from a location and a component.
    fn place(
        &mut self,
        listed: Operand<'a>,
        space: Space,
        start: (u32, u32),
        each: Footprint,
        count: u32,
    ) -> Check {
        let step = u64::from(each.locations);
        let locations = (0..count.into()).map(|element: u64| u64::from(start.0) + element * step);
        for location in locations.take_while(|&location| location < LOCATIONS && step > 0) {
            let (first, length) = match each.components {
                0 => (location * 4, step * 4),
                components => (location * 4 + u64::from(start.1), components.into()),
            };
            self.claim(listed, space, first..(first + length).min(LOCATIONS * 4))?;
        }
        Ok(())
    }

    /// Components are counted from the first of location 0.
    fn claim(
        &mut self,
        listed: Operand<'a>,
        space: Space,
        components: std::ops::Range<u64>,
    ) -> Check {
        let variable = listed.definition()?;
        for (location, component) in components.map(|it| (it / 4, it as usize % 4)) {
            let owner = &mut self.owners.entry((space, location)).or_default()[component];
            let Some(other) = owner.replace(variable) else { continue };
            let (at, vuid) = match storage(variable) {
                S::Input => (listed.into(), "StandaloneSpirv-OpEntryPoint-08721"),
                S::Output => (listed.into(), "StandaloneSpirv-OpEntryPoint-08722"),
                _ => (Problem::from(variable), "StandaloneSpirv-TileImageEXT-08723"),
            };
            return fail!(
                at.see(other, "what is there already").vuid(vuid).once_for(other.index),
                OVERLAP,
                "`{}` and `{}` both take `{}` location `{location}`, component `{component}`",
                name(other),
                name(variable),
                storage(variable)
            );
        }
        Ok(())
    }
}
