//! What the listing leaves out: the resource behind a handle, the semantic behind an input.

use hashbrown::HashMap;

use super::Index;
use super::lines::Writer;
use crate::dxil::module::{Module, Part, ValueKind, code};
use crate::dxil::operations::{self, *};
use crate::dxil::reflection::{self, Item};
use crate::model::{RegisterClass, Resource, semantic};

/// A handle is followed back through this many instructions at most.
const LONGEST_CHAIN: usize = 8;
const MOST_NAMED: usize = 1 << 14;

/// As much of a text that many tokens may share as a hint shows.
pub fn brief(text: &str) -> &str {
    &text[..text.floor_char_boundary(512)]
}

/// How code can name a resource. Classes are numbered as in DXIL.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Range { class: u32, id: u32 },
    Register { class: u32, space: u32, lower: u32 },
    Global(u32),
}

pub struct Hints {
    resources: HashMap<Key, String>,
    /// By function, the node of its signatures.
    signatures: HashMap<u32, u32>,
    /// The first instruction and the value of each function that has code.
    bodies: Vec<(u32, u32)>,
}

impl Hints {
    fn of(module: &Module, reflected: &[Resource]) -> Self {
        let place = |it: &Resource| (it.class, it.space.value, it.register.value);
        let named: HashMap<(Option<RegisterClass>, _, _), _> =
            reflected.iter().map(|it| (place(it), it)).collect();
        let mut resources = HashMap::new();
        for binding in reflection::bindings(module).take(MOST_NAMED) {
            let own = binding.resource();
            let resource =
                named.get(&place(&own)).filter(|_| own.name.value.is_empty()).map_or(&own, |it| it);
            let words = [&resource.kind.value, &resource.name.value].map(String::as_str).join(" ");
            let text = format!("{} ({})", words.trim_end(), super::header::register(resource));
            let (class, space, lower) =
                (binding.class, own.space.value, own.register.value.unwrap_or(u32::MAX));
            let global = binding
                .symbol()
                .map(|id| module.operands(module.constant_pieces(id)).next().unwrap_or(id));
            let global = global
                .filter(|&id| module.value(id).is_some_and(|it| it.kind == ValueKind::Global));
            let keys =
                [Key::Range { class, id: binding.id() }, Key::Register { class, space, lower }];
            resources.extend(
                keys.into_iter().chain(global.map(Key::Global)).map(|key| (key, text.clone())),
            );
        }
        let entries = Item::list(module, "dx.entryPoints");
        let signatures =
            entries.filter_map(|entry| Some((entry.at(0).value()?, entry.at(2).id))).collect();
        let defined = module.functions.iter().filter(|it| !it.instructions.is_empty());
        let bodies = defined.map(|it| (it.instructions.start, it.value)).collect();
        Self { resources, signatures, bodies }
    }
}

impl Index {
    fn hints(&self) -> &Hints {
        self.hints.get_or_init(|| Hints::of(&self.module, &self.resources))
    }

    /// The resource or semantic that a value stands for, and else its type.
    pub fn explain(&self, id: u32) -> String {
        let type_name = brief(self.type_names.get(self.module.type_of(id)));
        match self.module.values[id as usize].kind {
            ValueKind::Instruction(at) => {
                self.element(at).map(|semantic| format!("{type_name} {semantic}"))
            }
            _ => None,
        }
        .or_else(|| self.resource(id))
        .unwrap_or_else(|| type_name.to_owned())
    }

    fn resource(&self, mut id: u32) -> Option<String> {
        let module = &*self.module;
        let named = |key: Key| self.hints().resources.get(&key).cloned();
        let number = |id: Option<u32>| Some(module.integer(id?)? as u32);
        for _ in 0..LONGEST_CHAIN {
            let instruction = match module.value(id)?.kind {
                ValueKind::Global => return named(Key::Global(id)),
                ValueKind::Instruction(at) => &module.instructions[at as usize],
                ValueKind::Expression(pieces) => {
                    id = module.operands(pieces).next()?;
                    continue;
                }
                _ => return None,
            };
            let mut operands = module.operands(instruction.pieces);
            if matches!(instruction.code, code::LOAD | code::ELEMENT_POINTER | code::CAST) {
                id = operands.next()?;
                continue;
            }
            // The callee and the operation's number come first.
            let (first, second) = (operands.nth(2)?, operands.next());
            match module.operation(instruction)? {
                ANNOTATE_HANDLE | CREATE_HANDLE_FOR_LIB => id = first,
                CREATE_HANDLE => {
                    return named(Key::Range { class: number(Some(first))?, id: number(second)? });
                }
                CREATE_HANDLE_FROM_BINDING => {
                    // A binding that is all zeros has no elements.
                    let field = |at| {
                        number(module.operands(module.constant_pieces(first)).nth(at)).unwrap_or(0)
                    };
                    module.value(first).filter(|it| it.kind.is_constant())?;
                    return named(Key::Register {
                        class: field(3),
                        space: field(2),
                        lower: field(0),
                    });
                }
                CREATE_HANDLE_FROM_HEAP => {
                    let heap = if number(second)? == 0 { "Resource" } else { "Sampler" };
                    let place = number(Some(first)).map_or("…".to_owned(), |it| it.to_string());
                    return Some(format!("{heap}DescriptorHeap[{place}]"));
                }
                _ => return None,
            }
        }
        None
    }

    /// What an instruction loads from or stores to a signature, such as `TEXCOORD1.y`.
    fn element(&self, at: u32) -> Option<String> {
        let module = &*self.module;
        let instruction = &module.instructions[at as usize];
        let direction = operations::signature_used(module.operation(instruction)?)?;
        let mut arguments =
            module.operands(instruction.pieces).skip(2).map(|id| module.integer(id));
        let (id, row, column) = (arguments.next()??, arguments.next()?, arguments.next()?);
        // A hull shader's patch constant function shares its one entry point's signatures.
        let Hints { signatures, bodies, .. } = self.hints();
        let node = signatures.values().next().filter(|_| signatures.len() == 1).or_else(|| {
            let (_, owner) = bodies[..bodies.partition_point(|it| it.0 <= at)].last()?;
            signatures.get(owner)
        })?;
        let element = Item { module, id: *node }.at(direction).at(usize::try_from(id).ok()?);
        let name = Some(element.at(1).text()).filter(|name| !name.is_empty())?;
        let index = row.and_then(|row| element.at(4).at(usize::try_from(row).ok()?).number());
        let name = index.map_or_else(|| format!("{name}[…]"), |index| semantic(&name, index));
        let component =
            column.and_then(|it| [".x", ".y", ".z", ".w"].get(usize::try_from(it).ok()?));
        Some(name + component.unwrap_or(&""))
    }
}

impl Writer<'_> {
    /// A `dx.op` call, with hints on what its arguments mean.
    pub fn explained_call(&mut self, at: u32, operation: u32) {
        let (index, module) = (self.index, self.module);
        let (element, mut values) = (index.element(at), 0_usize);
        for &piece in module.instructions[at as usize].pieces.of(&module.pieces) {
            self.piece(piece);
            if !piece.part.is_value() {
                continue;
            }
            let is_integer = matches!(
                module.value(piece.index).map(|it| it.kind),
                Some(ValueKind::Integer(_) | ValueKind::Null | ValueKind::Undefined)
            );
            match values.checked_sub(1) {
                None | Some(1) if element.is_some() => self.out.hint(|| element.clone()),
                None | Some(0) => {
                    self.out.hint(|| operations::signature(operation).map(str::to_owned))
                }
                Some(position) if is_integer && piece.part == Part::Typed => {
                    self.out.hint(|| operations::parameter(operation, position).map(str::to_owned));
                }
                _ => {}
            }
            values += 1;
        }
    }
}
