//! Function libraries: LIBH names the functions, and each LIBF is a container with one's parts.

use std::sync::Arc;

use super::heap::{Heap, Name, Pointers, Table, optional};
use super::types::{Base, Class, Shape};
use crate::container::layout::Layout;
use crate::container::parts::{Contents, Context, payload, read_all};
use crate::container::{outline, recognises};
use crate::model::{Diagnostic, Field, Node, Read, Reader, Span, codes, counted};

codes! {
    FUNCTION = "library/function-unread": "A LIBF part holds no container, lies inside another, or is one too many.";
}

pub const MOST_FUNCTIONS: usize = 100_000;

pub struct Header {
    pub creator: Name,
    pub flags: u32,
    pub names: Vec<Name>,
    pub span: Span,
}

pub struct Function {
    pub contents: Arc<Contents>,
}

pub struct Parameter {
    pub name: Name,
    pub semantic: Name,
    pub shape: Shape,
    flags: u32,
    /// The first register and component that it comes in by, and goes out by.
    pub places: [Option<(u32, u32)>; 2],
    pub span: Span,
}

impl Parameter {
    pub fn direction(&self) -> &'static str {
        ["", "in ", "out ", "inout "][(self.flags & 3) as usize]
    }
}

pub fn read_header(r: &mut Reader, _: Context, contents: &mut Contents) -> Read<()> {
    let header = Heap::read(r, |r, heap| {
        let (pointers, mut names) = (heap.pointers, Vec::new());
        r.field::<u32>("Version")?;
        let (creator, flags) = (pointers.name(r, "Creator offset")?, r.field("Flags")?.value);
        let count = r.field::<u32>("Function count")?.value;
        let table = Table::new("Functions", pointers.offset(r, "Functions offset")?, count, 8);
        heap.end_header(r);
        heap.table(r, table, &mut names, move |r, _| {
            r.field::<u32>("Flags")?;
            pointers.name(r, "Name offset").inspect(|name| name.label_group(r))
        });
        Ok(Header { creator, flags, names, span: r.bounds() })
    })?;
    r.describe_group(|part| part.value = counted(header.names.len(), "function").into());
    contents.compiler.get_or_insert_with(|| header.creator.get(r.file()).map(Into::into));
    contents.fxc.library.get_or_insert(header);
    Ok(())
}

pub fn read_function(r: &mut Reader, context: Context, contents: &mut Contents) -> Read<()> {
    let (file, span) = (r.file(), r.bounds());
    let refusal = match () {
        _ if context.is_nested => Some("A library function cannot hold another"),
        _ if !recognises(r.bytes(span)) => Some("The function does not start with `DXBC`"),
        _ if contents.fxc.functions.len() >= MOST_FUNCTIONS => {
            Some("Only 100,000 functions are read")
        }
        _ => None,
    };
    if let Some(message) = refusal {
        r.report(Diagnostic::error(FUNCTION, span, message));
        return payload(r, context, contents);
    }
    let (layout, mut problems) = Layout::read(file, span);
    let inner = read_all(file, &layout, &mut problems);
    problems.listed().iter().for_each(|problem| r.report(problem.clone()));
    if let Some(function) = inner.fxc.parameters.first() {
        r.describe_group(|part| part.value = function.name.text(file).into_owned().into());
    }
    r.attach(|| {
        let header = layout.header_node(file);
        Node::group("Container", span, outline::rows(file, &layout.into(), header, inner.context()))
    });
    contents.fxc.functions.push(Function { contents: inner.into() });
    Ok(())
}

pub fn read_parameters(r: &mut Reader, _: Context, contents: &mut Contents) -> Read<()> {
    let mut parameters = Vec::new();
    Heap::read(r, |r, heap| {
        let (pointers, count) = (heap.pointers, r.field::<u32>("Parameter count")?.value);
        let table = Table::new("Parameters", pointers.offset(r, "Parameters offset")?, count, 48);
        heap.end_header(r);
        Ok(heap.table(r, table, &mut parameters, move |r, _| read_parameter(r, pointers)))
    })?;
    if contents.fxc.parameters.is_empty() {
        contents.fxc.parameters = parameters;
    }
    Ok(())
}

/// A field that RDEF stores in 16 bits, and LFS0 in 32.
fn widened<T: Field>(r: &mut Reader, label: &'static str, make: fn(u16) -> T) -> Read<T> {
    let narrow = u16::try_from(r.field::<u32>(label)?.value).ok().map(make);
    narrow.inspect(|value| r.describe_last(|node| node.value = value.value()));
    Ok(narrow.unwrap_or(make(u16::MAX)))
}

fn read_parameter(r: &mut Reader, pointers: Pointers) -> Read<Parameter> {
    let (name, semantic) = (pointers.name(r, "Name offset")?, pointers.name(r, "Semantic offset")?);
    let mut shape = Shape {
        base: widened(r, "Base type", Base)?,
        class: widened(r, "Class", Class)?,
        rows: widened(r, "Rows", u16::from)?,
        columns: widened(r, "Columns", u16::from)?,
    };
    // Unlike RDEF, this counts registers as rows.
    if shape.class == Class::COLUMN_MAJOR {
        (shape.rows, shape.columns) = (shape.columns, shape.rows);
    }
    name.label_group(r);
    r.describe_group(|node| node.value = shape.text("").into());
    r.field::<u32>("Interpolation")?;
    let flags = r.flags("Flags", &["In", "Out"])?.value;
    let mut place =
        |register, component| Ok(optional(r, register)?.value.zip(optional(r, component)?.value));
    let places = [
        place("Input register", "Input component")?,
        place("Output register", "Output component")?,
    ];
    Ok(Parameter { name, semantic, shape, flags, places, span: r.bounds() })
}
