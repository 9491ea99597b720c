//! Prints metadata, debug nodes included.

use super::lines::Writer;
use super::values::UNDEFINED;
use crate::dxil::bitstream::narrow;
use crate::dxil::debug_nodes::{DebugNode, EXPRESSION, Field, Form};
use crate::dxil::module::{Instruction, MetaKind, NONE, Part, Run};
use crate::dxil::spelling::{escape, is_name_character, number, quote};
use crate::model::Role;

/// A prefix, and the DWARF constants that begin with it.
type Constants = (&'static str, &'static [(u16, &'static str)]);

const AUTOMATIC_VARIABLE: u16 = 0x100;

#[rustfmt::skip]
const TAGS: Constants = ("DW_TAG_", &[
    (0x01, "array_type"), (0x02, "class_type"), (0x04, "enumeration_type"), (0x08, "imported_declaration"),
    (0x0D, "member"), (0x0F, "pointer_type"), (0x10, "reference_type"), (0x13, "structure_type"),
    (0x15, "subroutine_type"), (0x16, "typedef"), (0x17, "union_type"), (0x1C, "inheritance"),
    (0x1F, "ptr_to_member_type"), (0x26, "const_type"), (0x2A, "friend"), (0x35, "volatile_type"),
    (0x37, "restrict_type"), (0x3A, "imported_module"), (0x3B, "unspecified_type"), (0x42, "rvalue_reference_type"),
    (AUTOMATIC_VARIABLE, "auto_variable"), (0x101, "arg_variable"), (0x4106, "GNU_template_template_param"),
    (0x4107, "GNU_template_parameter_pack"),
]);
#[rustfmt::skip]
const ENCODINGS: Constants = ("DW_ATE_", &[
    (1, "address"), (2, "boolean"), (3, "complex_float"), (4, "float"), (5, "signed"), (6, "signed_char"),
    (7, "unsigned"), (8, "unsigned_char"), (16, "UTF"),
]);
const LANGUAGES: Constants = ("DW_LANG_", &[(1, "C89"), (2, "C"), (4, "C_plus_plus"), (12, "C99")]);
const VIRTUALITIES: Constants = ("DW_VIRTUALITY_", &[(1, "virtual"), (2, "pure_virtual")]);

/// An expression's operations, each with its count of arguments.
const OPERATIONS: [(u64, &str, usize); 3] =
    [(0x06, "DW_OP_deref", 0), (0x22, "DW_OP_plus", 1), (0x9D, "DW_OP_bit_piece", 2)];

/// By bit, after the two that give access.
const FLAGS: &str = "FwdDecl AppleBlock BlockByrefStruct Virtual Artificial Explicit Prototyped ObjcClassComplete \
    ObjectPointer Vector StaticMember LValueReference RValueReference";

impl<'a> Writer<'a> {
    /// Metadata as an operand.
    pub fn reference(&mut self, id: u32) {
        let module = self.module;
        match module.meta(id) {
            None => return self.word(Role::Id, UNDEFINED),
            Some(MetaKind::Value(value)) => return self.typed(value),
            Some(MetaKind::Unreadable(code)) => {
                self.numbered("<metadata record ", code.into(), ">")
            }
            Some(MetaKind::Text(string)) => {
                let string = self.fit(string.of(&module.text));
                self.token(Role::String, |text| {
                    text.push('!');
                    quote(text, string);
                });
            }
            Some(MetaKind::Node { .. }) => {
                let slot = self.index.numbering.node_slots[id as usize];
                self.token(Role::Id, |text| {
                    text.push('!');
                    number(text, slot);
                });
            }
        }
        self.out.link(|| Some(module.metadata.nodes[id as usize].extent));
    }

    fn optional_reference(&mut self, stored: u64) {
        match stored.checked_sub(1) {
            Some(id) => self.reference(narrow(id)),
            None => self.word(Role::Keyword, "null"),
        }
    }

    fn metadata_name(&mut self, role: Role, name: Run) {
        let name = self.fit(name.of(&self.module.text));
        self.token(role, |text| {
            text.push('!');
            escape(text, name, |byte| is_name_character(byte) || byte == b'$');
        });
    }

    #[inline]
    pub fn attachments(&mut self, separator: &str, attachments: Run) {
        let module = self.module;
        for pair in attachments.of(&module.numbers).chunks_exact(2) {
            self.out.push(separator);
            match module.metadata.kinds.get(&pair[0]) {
                Some(&name) => self.metadata_name(Role::Keyword, name),
                None => self.numbered("!<kind ", pair[0], ">"),
            }
            self.out.push(" ");
            self.reference(pair[1] as u32);
        }
    }

    /// The variable that a debug intrinsic is about, or else the instruction's place in the source.
    pub fn origin(&mut self, instruction: &Instruction) {
        let module = self.module;
        let pieces = instruction.pieces.of(&module.pieces);
        let variable =
            pieces.iter().filter(|it| it.part == Part::Metadata).nth(1).map_or(NONE, |it| it.index);
        let name = self.fit(module.meta_text(module.debug_reference(variable, "name")));
        let [line, column] =
            ["line", "column"].map(|label| module.debug_field(instruction.location, label));
        if !name.is_empty() || line != 0 {
            self.out.push(" ");
            self.token(Role::Comment, |text| {
                if !name.is_empty() {
                    *text += "; var:";
                    return quote(text, name);
                }
                *text += "; line:";
                number(text, line);
                *text += " col:";
                number(text, column);
            });
        }
    }

    fn tuple(&mut self, stored: impl Iterator<Item = u64>) {
        self.out.push("!{");
        for (position, stored) in stored.enumerate() {
            self.out.push(if position == 0 { "" } else { ", " });
            self.optional_reference(stored);
        }
        self.out.push("}");
    }

    pub fn named_list(&mut self, at: u32) {
        let module = self.module;
        let list = &module.metadata.lists[at as usize];
        self.metadata_name(Role::Id, list.name);
        self.out.link(|| Some(list.extent));
        self.out.push(" = ");
        self.tuple(list.nodes.of(&module.numbers).iter().map(|id| id + 1));
    }

    pub fn node(&mut self, id: u32) {
        let Some(MetaKind::Node { code, distinct, operands }) = self.module.meta(id) else {
            return;
        };
        let operands = operands.of(&self.module.numbers);
        self.reference(id);
        self.out.push(" = ");
        if distinct {
            self.word(Role::Keyword, "distinct");
            self.out.push(" ");
        }
        let Some(node) = DebugNode::of(code.into()) else {
            return self.tuple(operands.iter().copied());
        };
        self.token(Role::Opcode, |text| text.extend(["!", node.name]));
        self.out.push("(");
        if code == EXPRESSION {
            self.expression(&operands[1..]);
        }
        let mut separator = "";
        for field in node.fields {
            let stored = operands.get(field.at()).copied().unwrap_or(0);
            if self.is_listed(field, stored, operands) {
                [std::mem::replace(&mut separator, ", "), field.label, ": "]
                    .iter()
                    .for_each(|it| self.out.push(it));
                self.field(field.form, stored);
            }
        }
        self.out.push(")");
    }

    fn stored_text(&self, stored: u64) -> &'a [u8] {
        self.module.meta_text(narrow(stored.wrapping_sub(1)))
    }

    fn is_listed(&self, field: &Field, stored: u64, operands: &[u64]) -> bool {
        match field.form {
            Form::Tag(implied) => stored != u64::from(implied),
            Form::Position => {
                stored != 0 || operands.get(1) != Some(&u64::from(AUTOMATIC_VARIABLE))
            }
            Form::Text => field.always || !self.stored_text(stored).is_empty(),
            _ => field.always || stored != 0,
        }
    }

    fn field(&mut self, form: Form, stored: u64) {
        let string = self.fit(self.stored_text(stored));
        match form {
            Form::Unsigned | Form::Position => {
                self.token(Role::Number, |text| number(text, stored))
            }
            Form::Signed => self.token(Role::Number, |text| number(text, stored as i64)),
            Form::Rotated => {
                let value = if stored & 1 == 1 { !(stored >> 1) } else { stored >> 1 };
                self.field(Form::Signed, value);
            }
            Form::Boolean => self.word(Role::Keyword, if stored == 0 { "false" } else { "true" }),
            Form::Reference => self.optional_reference(stored),
            Form::Text => self.token(Role::String, |text| quote(text, string)),
            Form::Tag(_) => self.constant(TAGS, stored),
            Form::Encoding => self.constant(ENCODINGS, stored),
            Form::Language => self.constant(LANGUAGES, stored),
            Form::Virtuality => self.constant(VIRTUALITIES, stored),
            Form::Flags => self.flags(stored),
        }
    }

    fn constant(&mut self, (prefix, names): Constants, stored: u64) {
        match names.iter().find(|row| stored == u64::from(row.0)) {
            Some(&(_, name)) => self.token(Role::Keyword, |text| text.extend([prefix, name])),
            None => self.field(Form::Unsigned, stored),
        }
    }

    fn flags(&mut self, stored: u64) {
        let access = ["", "Private", "Protected", "Public"][stored as usize & 3];
        let bits = (2..).zip(FLAGS.split(' ')).filter(|(bit, _)| stored >> bit & 1 == 1);
        let mut separator = "";
        for name in [access].into_iter().filter(|it| !it.is_empty()).chain(bits.map(|it| it.1)) {
            self.out.push(std::mem::replace(&mut separator, " | "));
            self.token(Role::Keyword, |text| text.extend(["DIFlag", name]));
        }
        if let unknown @ 1.. = stored & !0x7FFF {
            self.out.push(separator);
            self.field(Form::Unsigned, unknown);
        }
    }

    fn expression(&mut self, elements: &[u64]) {
        let mut next_operation = 0;
        for (position, &element) in elements.iter().enumerate() {
            self.out.push(if position == 0 { "" } else { ", " });
            match OPERATIONS.iter().find(|it| position == next_operation && it.0 == element) {
                Some(&(_, name, arguments)) => {
                    next_operation += 1 + arguments;
                    self.word(Role::Keyword, name);
                }
                None => self.field(Form::Unsigned, element),
            }
        }
    }
}
