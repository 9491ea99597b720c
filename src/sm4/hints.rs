//! What the listing's registers stand for, and where they are declared.

use std::collections::BTreeMap;

use super::Program;
use super::controls::{COMPONENT, COMPONENT_COUNT, INDEX_COUNT, MASK, SELECTION};
use super::opcodes::*;
use super::operand::*;
use super::print::numbered_register;
use crate::model::{Interface, Member, RegisterClass, Resource, SignatureElement, Span};

pub struct Hints {
    interface: Interface,
    has_ranges: bool,
    /// By register type, number and place, since each hull phase declares its registers anew.
    declarations: BTreeMap<(u32, u32, u32), Span>,
    /// Which of the interface's resources a binding's declaration is, by where it stands.
    resources: BTreeMap<u32, usize>,
    /// Which of the interface's buffers has a name.
    buffers: BTreeMap<String, usize>,
    /// Where outputs start to be patch constants, or those of another stream.
    outputs: BTreeMap<u32, Outputs>,
}

#[derive(Clone, Copy)]
enum Outputs {
    Stream(u32),
    PatchConstants,
}

/// The index that tells registers of one type apart. For a vertex's input it is the last.
fn number(operand: Operand) -> Option<u32> {
    match (operand.register(), INDEX_COUNT.of(operand.token)) {
        (_, 0) | (IMMEDIATE_CONSTANTS, _) => Some(0),
        (INPUT | INPUT_CONTROL_POINT | OUTPUT_CONTROL_POINT, 2) => operand.fixed_index(1),
        _ => operand.fixed_index(0),
    }
}

/// The components that it names; bit 0 is x.
fn component_mask(token: u32) -> u32 {
    let selected = |position: u32| 1 << COMPONENT.of(token >> (2 * position));
    match SELECTION.of(token) {
        _ if COMPONENT_COUNT.of(token) != FOUR_COMPONENTS => 15,
        SWIZZLED => (0..4).fold(0, |mask, position| mask | selected(position)),
        SELECTED => selected(0),
        _ => MASK.of(token),
    }
}

impl Hints {
    pub fn new(program: &Program, interface: Interface) -> Self {
        let place = |it: &Resource| (it.class, it.space.value, it.register.value);
        let bound: BTreeMap<_, _> = interface.resources.iter().map(place).zip(0..).collect();
        let names = interface.buffers.iter().map(|buffer| buffer.name.clone());
        let buffers = names.zip(0..).collect();
        let (mut declarations, mut resources, mut outputs) =
            (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
        for instruction in program.instructions() {
            let (at, opcode) = (instruction.words.offset(), instruction.number());
            let mut declare = |register, number, span: Span| {
                declarations.insert((register, number, span.offset), span);
            };
            if instruction.constants().is_some() {
                declare(IMMEDIATE_CONSTANTS, 0, Span::new(at, 4));
            } else if (HS_CONTROL_POINT_PHASE..=HS_JOIN_PHASE).contains(&opcode) {
                let is_patch = opcode != HS_CONTROL_POINT_PHASE;
                outputs.insert(
                    at,
                    if is_patch { Outputs::PatchConstants } else { Outputs::Stream(0) },
                );
            }
            let declares =
                instruction.opcode().is_some_and(|it| it.is_declaration) || opcode == LABEL;
            let Some(fields) = declares.then(|| instruction.fields()).flatten() else { continue };
            for (letter, words) in fields.list() {
                if let Some(register) = numbered_register(letter) {
                    declare(register, words.first(), words.span());
                } else if opcode == DCL_TEMPS {
                    declare(TEMP, 0, words.span());
                } else if let b'r' | b'R' | b'o' = letter
                    && let operand = Operand::new(words)
                    && let Some(number) = number(operand)
                {
                    declare(operand.register(), number, words.span());
                    if opcode == DCL_STREAM {
                        outputs.insert(at, Outputs::Stream(number));
                    }
                }
            }
            if let Some(declared) = super::declarations::binding(instruction, &fields) {
                // Before 5.1, each element of an array is declared on its own.
                let (class, space, register) = place(&declared);
                let found =
                    bound.range((class, space, None)..=(class, space, register)).next_back();
                resources.extend(found.map(|(_, &index)| (declared.register.span.offset, index)));
            }
        }
        let has_ranges = program.version.has_ranges();
        Self { interface, has_ranges, declarations, resources, buffers, outputs }
    }

    /// The last declaration before `offset`, or else the first after it.
    pub fn declaration(&self, register: u32, number: u32, offset: u32) -> Option<Span> {
        let key = |offset| (register, number, offset);
        let before = self.declarations.range(key(0)..=key(offset)).next_back();
        let found = before.or_else(|| self.declarations.range(key(0)..=key(u32::MAX)).next());
        found.map(|(_, span)| *span)
    }

    pub fn declaration_of(&self, operand: Operand) -> Option<Span> {
        let number = if operand.register() == TEMP { 0 } else { number(operand)? };
        self.declaration(operand.register(), number, operand.words.offset())
    }

    pub fn explain(&self, operand: Operand, letter: u8) -> Option<String> {
        let Interface { inputs, outputs, patch_constants, .. } = &self.interface;
        let (elements, stream) = match operand.register() {
            INPUT | INPUT_CONTROL_POINT => (inputs, None),
            OUTPUT_CONTROL_POINT => (outputs, None),
            PATCH_CONSTANT => (patch_constants, None),
            OUTPUT => match self.outputs.range(..operand.words.offset()).next_back() {
                Some((_, Outputs::PatchConstants)) => (patch_constants, None),
                // In the code, a register belongs to whichever stream is emitted next.
                Some((_, Outputs::Stream(stream))) if letter == b'r' => (outputs, Some(*stream)),
                _ => (outputs, None),
            },
            _ => return self.binding(operand, letter),
        };
        let (register, mask) = (number(operand)?, component_mask(operand.token));
        let is_named = |element: &&SignatureElement| {
            element.register.value == Some(register)
                && u32::from(element.mask.value) & mask != 0
                && stream.is_none_or(|stream| stream == element.stream.value)
        };
        joined(elements.iter().filter(is_named).map(SignatureElement::semantic).collect())
    }

    fn binding(&self, operand: Operand, letter: u8) -> Option<String> {
        let (class, _) = binding_class(operand.register())?;
        let declared = self.declaration_of(operand)?;
        let resource = &self.interface.resources[*self.resources.get(&declared.offset)?];
        let mut name = Some(resource.name.value.clone()).filter(|name| !name.is_empty())?;
        let position = usize::from(self.has_ranges);
        if resource.count.value != Some(1) && !(letter == b'R' && self.has_ranges) {
            match operand.fixed_index(position).zip(resource.register.value) {
                Some((register, first)) => {
                    let element = register.checked_sub(first)?;
                    resource.count.value.is_none_or(|count| element < count).then_some(())?;
                    name += &format!("[{element}]");
                }
                None => name += "[…]",
            }
        } else if operand.fixed_index(position) != resource.register.value {
            return None;
        }
        if class != RegisterClass::ConstantBuffer || letter == b'R' {
            return Some(name);
        }
        let buffer = &self.interface.buffers[*self.buffers.get(&resource.name.value)?];
        let row = operand.indices().nth(position + 1)?;
        let mask = component_mask(operand.token);
        let start = u32::try_from(row.value()).ok()?.checked_mul(16)?;
        let offsets = (0..4).filter(|bit| mask >> bit & 1 == 1).map(|bit| start + bit * 4);
        let paths = offsets.filter_map(|at| path(&buffer.members, at, !row.register.is_empty()));
        Some(joined(paths.collect()).map_or(name.clone(), |paths| format!("{name}: {paths}")))
    }
}

fn joined(mut names: Vec<String>) -> Option<String> {
    names.dedup();
    (!names.is_empty()).then(|| names.join(", "))
}

/// Such as `lamps[1].dir`. Where a register adds to the offset, elements are not told.
fn path(members: &[Member], offset: u32, is_relative: bool) -> Option<String> {
    let member = members.iter().find(|it| Span::new(it.offset, it.size).contains(offset))?;
    let (mut name, mut within) = (member.name.clone(), offset - member.offset);
    for array in member.arrays.iter().filter(|array| array.count != Some(1)) {
        let element = within.checked_div(array.stride)?;
        name += &if is_relative { "[…]".to_owned() } else { format!("[{element}]") };
        within %= array.stride;
    }
    Some(match path(&member.members, within, is_relative) {
        Some(inner) => format!("{name}.{inner}"),
        None => name,
    })
}
