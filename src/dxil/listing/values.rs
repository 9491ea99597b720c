//! Prints pieces, and the values that they name.

use super::hints::brief;
use super::lines::Writer;
use super::type_names::brackets;
use crate::dxil::module::{Part, Piece, Run, TypeKind, Value, ValueKind};
use crate::dxil::spelling::{self, identifier, number, quote};
use crate::model::Role;

const DEEPEST_CONSTANT: u32 = 64;
pub const UNDEFINED: &str = "<badref>";

impl Writer<'_> {
    pub fn pieces(&mut self, pieces: Run) {
        for &piece in pieces.of(&self.module.pieces) {
            if self.is_full() {
                return;
            }
            self.piece(piece);
        }
    }

    pub fn piece(&mut self, Piece { lead, part, index }: Piece) {
        let module = self.module;
        self.out.push(lead.text());
        match part {
            Part::Nothing => {}
            Part::Value | Part::Callee => self.value(index),
            Part::Typed => self.typed(index),
            Part::Type => self.type_name(index),
            Part::Block => self.block(index),
            Part::Label | Part::Metadata => {
                self.word(Role::Keyword, if part == Part::Label { "label" } else { "metadata" });
                self.out.push(" ");
                if part == Part::Label { self.block(index) } else { self.reference(index) }
            }
            Part::Number => self.token(Role::Number, |text| number(text, index)),
            Part::Alignment => {
                self.numbered("align ", 1_u64.checked_shl(index - 1).unwrap_or(0), "")
            }
            Part::AddressSpace => self.numbered("addrspace(", index.into(), ")"),
            Part::CallingConvention => match index {
                8 => self.word(Role::Keyword, "fastcc"),
                9 => self.word(Role::Keyword, "coldcc"),
                _ => self.numbered("cc", index.into(), ""),
            },
            Part::Section => {
                let name = module.sections.get(index as usize - 1).copied().unwrap_or_default();
                self.word(Role::Keyword, "section ");
                let name = self.fit(name.of(&module.text));
                self.token(Role::String, |text| quote(text, name));
            }
            Part::Attributes => self.attributes(index),
            Part::AttributeSet => self.attribute_set(index),
            Part::Word(words) => match words.get(index) {
                Some(word) => {
                    self.word(if words.is_opcode() { Role::Opcode } else { Role::Keyword }, word)
                }
                None => self.numbered("<unknown ", index.into(), ">"),
            },
        }
    }

    pub fn numbered(&mut self, before: &str, value: u64, after: &str) {
        self.token(Role::Keyword, |text| {
            *text += before;
            number(text, value);
            *text += after;
        });
    }

    pub fn attributes(&mut self, group: u32) {
        self.word(
            Role::Keyword,
            self.fit_text(&self.module.attributes.groups[group as usize].text),
        );
    }

    pub fn attribute_set(&mut self, index: u32) {
        let group = &self.module.attributes.groups[index as usize];
        self.numbered("#", self.index.numbering.attribute_slots[index as usize].into(), "");
        self.out.link(|| Some(group.extent));
        self.out.hint(|| Some(brief(&group.text).to_owned()));
    }

    #[inline]
    pub fn type_name(&mut self, id: u32) {
        let module = self.module;
        self.word(Role::Keyword, self.fit_text(self.index.type_names.get(id)));
        self.out.link(|| {
            let named = module.type_kind(id).element().unwrap_or(id);
            module
                .types
                .get(named as usize)
                .filter(|it| it.kind.is_identified())
                .map(|it| it.extent)
        });
    }

    pub fn block(&mut self, index: u32) {
        let module = self.module;
        let Some(block) = module.blocks.get(index as usize) else {
            return self.word(Role::Id, UNDEFINED);
        };
        let name = self.fit(block.name.of(&module.text));
        self.token(Role::Id, |text| {
            text.push('%');
            identifier(text, name, block.slot);
        });
        self.out.link(|| Some(module.block_extent(block)));
    }

    #[inline]
    pub fn typed(&mut self, id: u32) {
        self.type_name(self.module.type_of(id));
        self.out.push(" ");
        self.value(id);
    }

    pub fn value(&mut self, id: u32) {
        let (index, module) = (self.index, self.module);
        let Some(value) = module.value(id) else { return self.word(Role::Id, UNDEFINED) };
        let kind = module.type_kind(value.type_id);
        match value.kind {
            ValueKind::Global | ValueKind::Argument | ValueKind::Instruction(_) => {
                let name = self.fit(value.name.of(&module.text));
                self.token(Role::Id, |text| {
                    text.push(if value.kind == ValueKind::Global { '@' } else { '%' });
                    identifier(text, name, value.slot);
                });
                self.out.hint(|| Some(index.explain(id)));
            }
            ValueKind::Undefined => self.word(Role::Keyword, "undef"),
            ValueKind::Null => match kind {
                TypeKind::Integer(_) | TypeKind::Half | TypeKind::Float | TypeKind::Double => {
                    self.scalar(kind, 0)
                }
                TypeKind::Pointer { .. } => self.word(Role::Keyword, "null"),
                _ => self.word(Role::Keyword, "zeroinitializer"),
            },
            ValueKind::Integer(number) => self.scalar(kind, number as u64),
            ValueKind::Float(bits) => self.scalar(kind, bits),
            ValueKind::Unreadable(code) => self.numbered("<constant record ", code.into(), ">"),
            ValueKind::Aggregate(elements)
            | ValueKind::Expression(elements)
            | ValueKind::Data(elements) => {
                return self.compound(value, elements);
            }
        }
        self.out.link(|| Some(value.extent));
    }

    #[inline]
    fn scalar(&mut self, kind: TypeKind, bits: u64) {
        self.token(Role::Number, |text| match kind {
            TypeKind::Half => spelling::half(text, bits),
            TypeKind::Float => spelling::double(text, spelling::widen(bits as u32)),
            TypeKind::Double => spelling::double(text, bits),
            TypeKind::Integer(width) => spelling::integer(text, bits as i64, width),
            _ => number(text, bits),
        });
        self.out.hint(|| match kind {
            TypeKind::Half => Some(format!("{:?}", spelling::half_value(bits))),
            TypeKind::Float => Some(format!("{:?}", f32::from_bits(bits as u32))),
            TypeKind::Double => Some(format!("{:?}", f64::from_bits(bits))),
            _ => None,
        });
    }

    fn compound(&mut self, value: &Value, elements: Run) {
        if self.depth == DEEPEST_CONSTANT {
            return self.word(Role::Keyword, "...");
        }
        self.depth += 1;
        let kind = self.module.type_kind(value.type_id);
        let [open, close] = brackets(kind);
        match value.kind {
            ValueKind::Expression(_) => self.pieces(elements),
            ValueKind::Aggregate(_) => {
                self.out.push(open);
                self.pieces(elements);
                self.out.push(close);
            }
            _ => self.data(kind, self.fit(elements.of(&self.module.numbers))),
        }
        self.depth -= 1;
    }

    fn data(&mut self, kind: TypeKind, elements: &[u64]) {
        let element = kind.element().unwrap_or(u32::MAX);
        let (scalar, [open, close]) = (self.module.type_kind(element), brackets(kind));
        if matches!((kind, scalar), (TypeKind::Array { .. }, TypeKind::Integer(8))) {
            return self.token(Role::String, |text| {
                text.push('c');
                quote(text, &elements.iter().map(|&it| it as u8).collect::<Vec<_>>());
            });
        }
        self.out.push(open);
        for (position, &bits) in elements.iter().enumerate() {
            self.out.push(if position == 0 { "" } else { ", " });
            self.type_name(element);
            self.out.push(" ");
            self.scalar(scalar, bits);
        }
        self.out.push(close);
    }
}
