//! Inputs, outputs and samplers, from the declarations or, where a profile has none, from use.

use std::collections::BTreeMap;

use super::instruction::Operand;
use super::opcodes::{DCL, Slot, TEXKILL};
use super::operand::{
    MASK, RESULT, Register, SWIZZLE, TEXTURE, USAGE, USAGE_INDEX, USAGES, bits, name_in,
};
use super::program::Program;
use super::version::Version;
use crate::model::{Interface, RegisterClass, Resource, SignatureElement, Span, Spanned};

/// More than any profile has registers for.
const MOST_DECLARATIONS: usize = 1024;

struct Declaration {
    usage: Operand,
    target: Operand,
    span: Span,
}

/// The components that operands name, and the first of those operands.
type Uses = BTreeMap<Register, Spanned<u8>>;

pub fn describe(program: &Program) -> Interface {
    let version = program.version;
    let (declarations, uses) = survey(program);
    let mut interface = Interface::default();
    let mut add = |register: Register, element| match register.kind {
        Register::INPUT | Register::TEXTURE | Register::SYSTEM => interface.inputs.push(element),
        _ => interface.outputs.push(element),
    };
    for declaration in &declarations {
        let register = Register::of(declaration.target.token);
        if register.kind != Register::SAMPLER {
            add(register, declared(declaration, uses.get(&register), version));
        }
    }
    for (&register, &used) in uses.iter().filter(|(it, _)| !program.declarations.contains_key(it)) {
        if let Some((name, index)) = fixed_semantic(register, version) {
            add(register, element(name, index, None, used));
        }
    }
    match &program.constants {
        Some(table) => {
            (interface.resources, interface.buffers) = (table.samplers(), table.buffers())
        }
        None => {
            interface.resources = declarations.iter().filter_map(sampler).collect();
            let note = "from the declarations; the shader has no constant table";
            interface.resources_note = Some(note.to_owned());
        }
    }
    interface
}

fn survey(program: &Program) -> (Vec<Declaration>, Uses) {
    let (mut declarations, mut uses) = (Vec::new(), Uses::new());
    for instruction in (0..program.item_count()).filter_map(|index| program.instruction(index)) {
        if let (DCL, &[usage, target]) = (instruction.code(), instruction.operands()) {
            if declarations.len() < MOST_DECLARATIONS {
                declarations.push(Declaration { usage, target, span: instruction.span });
            }
            continue;
        }
        for operand in instruction.operands() {
            let Some(register) = operand.register() else { continue };
            let mask = match operand.slot {
                Slot::Destination => bits(MASK, operand.token),
                _ if register.kind == Register::TEMPORARY => continue,
                _ => (0..4)
                    .fold(0, |mask, at| mask | 1 << (bits(SWIZZLE, operand.token) >> (2 * at) & 3)),
            };
            if register.kind != Register::TEMPORARY || instruction.code() != TEXKILL {
                uses.entry(register).or_insert(Spanned::new(0, operand.span)).value |= mask as u8;
            }
        }
    }
    (declarations, uses)
}

/// The semantic of a register that has only one.
fn fixed_semantic(register: Register, version: Version) -> Option<(&'static str, u32)> {
    let Register { kind, number } = register;
    let (is_pixel, is_fixed) = (!version.is_vertex(), version.major() < 3);
    Some(match kind {
        Register::INPUT if is_pixel && is_fixed => ("COLOR", number),
        Register::TEXTURE if is_pixel => ("TEXCOORD", number),
        Register::SYSTEM => (*["VPOS", "VFACE"].get(number as usize)?, 0),
        Register::RASTERIZER => (*["POSITION", "FOG", "PSIZE"].get(number as usize)?, 0),
        Register::VERTEX_COLOR | Register::COLOR => ("COLOR", number),
        Register::OUTPUT if is_fixed => ("TEXCOORD", number),
        Register::DEPTH => ("DEPTH", 0),
        Register::TEMPORARY if is_pixel && version.major() < 2 && number == 0 => ("COLOR", 0),
        _ => return None,
    })
}

fn declared(
    declaration: &Declaration,
    used: Option<&Spanned<u8>>,
    version: Version,
) -> SignatureElement {
    let Declaration { usage, target, span } = *declaration;
    let register = Register::of(target.token);
    let mask = Spanned::new(bits(MASK, target.token) as u8, target.span);
    let element = match fixed_semantic(register, version) {
        Some((name, index)) => element(name, index, None, mask),
        None => {
            let code = bits(USAGE, usage.token);
            let name =
                name_in(&USAGES, code).map_or_else(|| format!("usage {code}"), str::to_uppercase);
            let name = Spanned::new(name, usage.span);
            let index = Spanned::new(bits(USAGE_INDEX, usage.token), usage.span);
            SignatureElement { name, index, ..element("", 0, Some(register.number), mask) }
        }
    };
    let is_partial = bits(RESULT, target.token) & 2 != 0;
    SignatureElement {
        used_mask: used.map_or_else(Spanned::default, |used| used.map(|used| used & mask.value)),
        min_precision: mask.map(|_| is_partial.then(|| "partial".to_owned())),
        span,
        ..element
    }
}

/// A register of a fixed meaning has no number here, because several kinds would share each.
fn element(name: &str, index: u32, register: Option<u32>, mask: Spanned<u8>) -> SignatureElement {
    SignatureElement {
        name: mask.map(|_| name.to_owned()),
        index: mask.map(|_| index),
        stream: Spanned::default(),
        register: mask.map(|_| register),
        mask,
        used_mask: mask,
        system_value: Spanned::default(),
        component_type: Spanned::new("float".to_owned(), Span::default()),
        min_precision: Spanned::default(),
        span: mask.span,
    }
}

fn sampler(&Declaration { usage, target, span }: &Declaration) -> Option<Resource> {
    let register = target.register().filter(|register| register.kind == Register::SAMPLER)?;
    let kinds = ["", "", "sampler2D", "samplerCUBE", "sampler3D"];
    let kind = name_in(&kinds, bits(TEXTURE, usage.token)).unwrap_or("sampler");
    Some(Resource {
        kind: Spanned::new(kind.to_owned(), usage.span),
        class: Some(RegisterClass::Sampler),
        register: Spanned::new(Some(register.number), target.span),
        count: Spanned::new(Some(1), Span::default()),
        span,
        ..Resource::default()
    })
}
