//! The comments that RDEF gives: buffer definitions and the table of bindings.

use std::fmt::Write;

use super::super::definitions::*;
use super::super::heap::Name;
use super::super::types::Class;
use super::Comments;
use crate::model::{Budget, RegisterClass, Span};

const OFFSET_COLUMN: usize = 40;

pub struct Writer<'a> {
    pub file: &'a [u8],
    pub all: &'a Definitions,
    pub out: &'a mut Comments,
    pub budget: &'a mut Budget,
}

impl Writer<'_> {
    pub fn buffers(&mut self) {
        if self.all.buffers.is_empty() {
            return;
        }
        self.out.lines(&["//", "// Buffer Definitions: ", "//"]);
        for buffer in &self.all.buffers {
            if !self.budget.spend() {
                return self.out.lines(&["// There are too many members to list."]);
            }
            let kind = match buffer.kind {
                BufferKind::ELEMENT => "Resource bind info for",
                kind => kind.name().unwrap_or("buffer"),
            };
            self.out.push("// ").push(kind).push(" ");
            self.name(buffer.name).end(buffer.span);
            self.out.lines(&["// {", "//"]);
            let variables = &self.all.variables[buffer.variables.clone()];
            for (position, variable) in variables.iter().enumerate() {
                if !self.budget.spend() {
                    break;
                }
                self.variable(variable, position == 0);
            }
            self.out.lines(&["//", "// }", "//"]);
        }
    }

    fn name(&mut self, name: Name) -> &mut Comments {
        let name = name.text(self.file);
        self.budget.spend_text(&name);
        self.out.name(&name)
    }

    fn variable(&mut self, variable: &Variable, is_first: bool) {
        self.declaration(variable.name, variable.kind, variable.offset, 3, is_first);
        match variable.offset {
            u32::MAX => self.out.push("  N/A Size:   N/A"),
            offset => self.out.number(offset, 4).push(" Size:").number(variable.size, 5),
        };
        self.out.push(if variable.is_used { "" } else { " [unused]" }).end(variable.span);
        for ((first, count), (title, letter)) in
            variable.slots.into_iter().zip([("Texture", 't'), ("Sampler", 's')])
        {
            if let Some(first) = first.filter(|_| count > 0) {
                self.out.push("//").tab(OFFSET_COLUMN);
                _ = match count {
                    1 => write!(self.out.text, "// {title}:   {letter}{first}"),
                    _ => write!(
                        self.out.text,
                        "// {title}s:  {letter}{first}-{letter}{}",
                        first.saturating_add(count - 1)
                    ),
                };
                self.out.end(variable.span);
            }
        }
        let rows = self.all.defaults[variable.default.clone()].chunks(4);
        for (position, row) in rows.take_while(|_| self.budget.spend()).enumerate() {
            self.out.push(if position == 0 { "//      = " } else { "//        " });
            row.iter().for_each(|word| _ = write!(self.out.text, "{:#010x} ", word.value));
            self.out.end(Span::new(row[0].span.offset, row.len() as u32 * 4));
        }
    }

    /// Up to the word `Offset:` of its last line.
    fn declaration(
        &mut self,
        name: Name,
        kind: Option<usize>,
        offset: u32,
        indent: usize,
        is_first: bool,
    ) {
        let (file, types) = (self.file, &self.all.types);
        let kind = kind.map(|kind| &types.list[kind]);
        let is_struct = kind.is_some_and(|kind| kind.shape.class == Class::STRUCT);
        if is_struct && !is_first {
            self.out.push("//").spaces(indent).end(Span::default());
        }
        self.out.push("//").spaces(indent);
        match kind {
            Some(kind) if is_struct || kind.shape.class == Class::INTERFACE => {
                let name = kind.name.text(file);
                self.budget.spend_text(&name);
                kind.shape.write(&crate::model::printable(&name), &mut self.out.text);
            }
            Some(kind) => kind.shape.write("", &mut self.out.text),
            None => self.out.text.push('?'),
        }
        if let Some(kind) = kind.filter(|_| is_struct) {
            self.out.end(Span::default());
            self.out.push("//").spaces(indent).push("{").end(Span::default());
            self.out.push("//").spaces(indent + 4).end(Span::default());
            for (position, field) in types.fields[kind.members.clone()].iter().enumerate() {
                if !self.budget.spend() {
                    break;
                }
                let offset = offset.wrapping_add(field.offset);
                self.declaration(field.name, field.kind, offset, indent + 4, position == 0);
                self.out.number(offset, 4).end(field.span);
            }
            self.out.lines(&["//"]);
            self.out.push("//").spaces(indent).push("}");
        }
        self.out.push(" ");
        self.name(name);
        if let Some(kind) = kind.filter(|kind| kind.elements > 1) {
            self.out.push("[").push(itoa::Buffer::new().format(kind.elements)).push("]");
        }
        self.out.push(";").tab(OFFSET_COLUMN).push("// Offset:");
    }

    pub fn bindings(&mut self) {
        let Some(first) = self.all.bindings.first() else { return };
        let [id, rule] = if first.range.is_some() { ["      ID", " -------"] } else { ["", ""] };
        self.out.lines(&["//", "// Resource Bindings:", "//"]);
        self.out.push("// Name                                 Type  Format         Dim").push(id);
        self.out.lines(&["      HLSL Bind  Count"]);
        self.out
            .push("// ------------------------------ ---------- ------- -----------")
            .push(rule);
        self.out.lines(&[" -------------- ------"]);
        let mut cell = String::new();
        for binding in &self.all.bindings {
            if !self.budget.spend() {
                break;
            }
            self.out.push("// ");
            self.name(binding.name).tab(33);
            binding_cells(binding, self.out, &mut cell);
        }
        self.out.lines(&["//", "//"]);
    }
}

fn binding_cells(binding: &Binding, out: &mut Comments, cell: &mut String) {
    let mut digits = itoa::Buffer::new();
    let mut right = |out: &mut Comments, pieces: &[&str], width| {
        cell.clear();
        cell.extend(pieces.iter().copied());
        out.right(cell, width);
    };
    let (kind, letter, range_letter) = match (binding.class(), binding.kind.value) {
        (RegisterClass::ConstantBuffer, _) => ("cbuffer", "cb", "CB"),
        (RegisterClass::Sampler, _) if binding.compares() => ("sampler_c", "s", "S"),
        (RegisterClass::Sampler, _) => ("sampler", "s", "S"),
        (RegisterClass::ShaderResource, BindingKind::TEXTURE_BUFFER) => ("tbuffer", "t", "T"),
        (RegisterClass::ShaderResource, _) => ("texture", "t", "T"),
        (RegisterClass::UnorderedAccess, _) => ("UAV", "u", "U"),
    };
    let (format, width, dimension) = match binding.kind.value {
        BindingKind::TEXTURE | BindingKind::TYPED_UAV => (
            binding.return_type.value.name().unwrap_or("?"),
            binding.width(),
            binding.dimension.name().unwrap_or("?"),
        ),
        BindingKind::STRUCTURED => ("struct", "", "r/o"),
        BindingKind::STRUCTURED_UAV => ("struct", "", "r/w"),
        BindingKind::RAW => ("byte", "", "r/o"),
        BindingKind::RAW_UAV => ("byte", "", "r/w"),
        BindingKind::APPEND => ("struct", "", "append"),
        BindingKind::CONSUME => ("struct", "", "consume"),
        BindingKind::COUNTED => ("struct", "", "r/w+cnt"),
        _ => ("NA", "", "NA"),
    };
    right(out.right(kind, 10), &[format, width], 7);
    let has_samples =
        matches!(binding.dimension, Dimension::MULTISAMPLED | Dimension::MULTISAMPLED_ARRAY);
    right(
        out,
        &[
            dimension,
            if has_samples && binding.samples > 0 { digits.format(binding.samples) } else { "" },
        ],
        11,
    );
    if let Some((_, id)) = binding.range {
        right(out, &[range_letter, digits.format(id)], 7);
    }
    let space = binding.range.map(|(space, _)| space.value).filter(|&space| space != 0);
    let space = space.map(|space| format!(",space{space}")).unwrap_or_default();
    right(out, &[letter, digits.format(binding.register.value.unwrap_or(u32::MAX)), &space], 14);
    match binding.count.value {
        0 => out.push(" unbounded"),
        count => out.number(count, 6),
    };
    out.push(" ").end(binding.span);
}
