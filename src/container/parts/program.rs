//! The headers of programs: DXIL, ILDB and DXC's STAT around bitcode, SHDR and SHEX before tokens.

use std::sync::Arc;

use super::{Contents, Context, fxc};
use crate::container::profile::Profile;
use crate::container::tag::Tag;
use crate::model::{BitField, Diagnostic, Read, Reader, Span, Spanned, codes, counted};
use crate::{dxil, sm4};

codes! {
    SIZE = "program/size": "A program's stated size does not fit its part or its own header.";
    MAGIC = "program/magic": "A DXIL program or its bitcode does not start with its signature.";
    BITCODE = "program/bitcode-misplaced": "The bitcode's offset or size leads out of the program.";
}

const DXIL_MAGIC: Tag = Tag(*b"DXIL");
const BITCODE_MAGIC: Tag = Tag(*b"BC\xC0\xDE");

#[derive(Clone, Copy)]
pub struct Program {
    pub profile: Spanned<Profile>,
    pub bitcode: Option<Bitcode>,
}

#[derive(Clone, Copy)]
pub struct Bitcode {
    /// DXIL's major and minor version.
    pub version: Spanned<(u8, u8)>,
    /// `None` unless all of it is there.
    pub span: Option<Span>,
    /// As much of it as is there.
    present: Span,
}

pub fn read_tokens(r: &mut Reader, _: Context, contents: &mut Contents) -> Read<()> {
    let program = Program { profile: Profile::read(r)?, bitcode: None };
    contents.code.get_or_insert(program);
    let end = read_size(r, 8)?;
    let code = Arc::new(sm4::Program::read(r, end));
    r.attach(|| code.outline());
    contents.fxc.code.get_or_insert(code);
    Ok(())
}

pub fn read_dxil(r: &mut Reader, _: Context, contents: &mut Contents) -> Read<()> {
    read_module(r, &mut contents.code, &mut contents.bitcode.code)
}

pub fn read_debug(r: &mut Reader, _: Context, contents: &mut Contents) -> Read<()> {
    read_module(r, &mut contents.companion, &mut contents.bitcode.debug)
}

/// FXC puts instruction counts here, and DXC a module that holds the reflection data.
pub fn read_statistics(r: &mut Reader, _: Context, contents: &mut Contents) -> Read<()> {
    if r.peek_at(r.position() + 8) != Some(DXIL_MAGIC) {
        return fxc::read_statistics(r, contents);
    }
    r.describe_group(|part| part.note = "Reflection".into());
    read_module(r, &mut contents.companion, &mut contents.bitcode.reflection)
}

fn read_module(r: &mut Reader, slot: &mut Option<Program>, place: &mut Option<Span>) -> Read<()> {
    let mut program = Program { profile: Profile::read(r)?, bitcode: None };
    let result = read_size(r, 24).and_then(|end| read_bitcode(r, end, &mut program.bitcode));
    *place = place.or(program.bitcode.map(|bitcode| bitcode.present));
    slot.get_or_insert(program);
    result
}

/// Where the program ends; at the end of the part if its size is wrong.
fn read_size(r: &mut Reader, header_size: u64) -> Read<u32> {
    let (dwords, part) = (r.field::<u32>("Size in dwords")?, r.bounds());
    let cause = match u64::from(dwords.value) * 4 {
        size if size > part.length.into() => format!("its part has {}", part.length),
        size if size < header_size => format!("its header alone takes {header_size}"),
        size => return Ok(part.offset + size as u32),
    };
    let size = counted(u64::from(dwords.value) * 4, "byte");
    let message = format!("The program says that it has {size}, but {cause}");
    r.report(Diagnostic::error(SIZE, dwords.span, message));
    Ok(part.end())
}

fn read_bitcode(r: &mut Reader, program_end: u32, found: &mut Option<Bitcode>) -> Read<()> {
    let magic = r.field("Magic")?;
    check_magic(r, "The program header", magic, DXIL_MAGIC);
    let fields = [BitField::number("Minor version", 0, 8), BitField::number("Major version", 8, 8)];
    let version = r.packed::<u32>("DXIL version", &fields)?;
    let version = version.map(|word| ((word >> 8) as u8, word as u8));
    r.describe_last(|node| node.value = format!("{}.{}", version.value.0, version.value.1).into());
    let bitcode = found.insert(Bitcode { version, span: None, present: Span::default() });

    let offset = r.field::<u32>("Bitcode offset")?;
    let start = magic.span.offset.saturating_add(offset.value);
    let room = Span::between(r.position() + 4, program_end);
    let span = Span::new(start, r.peek_at(r.position()).unwrap_or(0));
    r.describe_last(|node| node.link = room.contains(start).then(|| span.within(room)));
    let size = r.field::<u32>("Bitcode size")?;
    if !room.contains(start) {
        let message = format!(
            "The bitcode's offset is `{}`, which is not between the program's header and its end",
            offset.value
        );
        return Err(r.stop(Diagnostic::error(BITCODE, offset.span, message)));
    }
    if room.covers(span) {
        bitcode.span = Some(span);
        let first = r.confined(span, |r| r.peek_at(start)).unwrap_or(Tag([0; 4]));
        let first = Spanned::new(first, Span::new(start, 4).within(room));
        check_magic(r, "The bitcode", first, BITCODE_MAGIC);
    } else {
        let (size_text, left) = (counted(size.value, "byte"), program_end - start);
        let message = format!("The bitcode needs {size_text}, but the program ends after {left}");
        r.report(Diagnostic::error(BITCODE, size.span, message));
    }
    bitcode.present = span.within(room);
    let file = r.file();
    r.attach(|| dxil::outline(file, bitcode.present));
    r.seek(bitcode.present.end());
    Ok(())
}

fn check_magic(r: &mut Reader, what: &str, found: Spanned<Tag>, expected: Tag) {
    if found.value != expected {
        let message = format!("{what} has the signature `{}`, not `{expected}`", found.value);
        r.report(Diagnostic::error(MAGIC, found.span, message));
    }
}
