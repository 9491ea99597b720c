//! The two streams that tell what the others are.

use crate::model::{Hex, Kind, Read, Reader, Span, StringTable};

#[derive(Default)]
pub struct Identity {
    /// DXC puts the shader's hash here, and FXC a random number.
    pub id: Option<[u8; 16]>,
    /// Streams that have a name, by index.
    pub names: Vec<(u32, String)>,
}

pub fn read_identity(r: &mut Reader, identity: &mut Identity, stream_count: usize) -> Read<()> {
    r.field::<u32>("Version")?;
    r.field::<u32>("Time stamp")?;
    r.field::<u32>("Age")?;
    identity.id = Some(r.field("Id")?.value);
    let size = r.field::<u32>("Names size")?.value;
    let span = r.take("Names", size.into())?;
    r.strings("Names", span);
    let strings = StringTable::new(r, span);
    let count = r.field::<u32>("Name count")?.value;
    r.field::<u32>("Capacity")?;
    for label in ["Present entries", "Deleted entries"] {
        let words = r.field::<u32>("Mask size in dwords")?.value;
        r.skip(Kind::Opaque, label, words.saturating_mul(4))?;
    }
    let entries = r.records("Named streams", count, 8, move |r, _| {
        let name = strings.pointer(r, "Name")?;
        strings.check(r, "a stream's name", name);
        Ok((r.field::<u32>("Stream")?.value, name.value))
    });
    let named = |(index, name)| Some((index, strings.get(r.file(), name)?.value.into_owned()));
    identity.names = entries.into_iter().take(stream_count).filter_map(named).collect();
    r.skip_rest(Kind::Opaque, "Features").map(drop)
}

/// Where a module's debug information is. A shader is one module.
#[derive(Clone, Copy)]
pub struct Module {
    pub stream: u16,
    pub symbols_size: u32,
    pub old_lines_size: u32,
    pub lines_size: u32,
}

/// The first module.
pub fn read_modules(r: &mut Reader) -> Read<Option<Module>> {
    r.field::<i32>("Signature")?;
    r.field::<u32>("Version")?;
    r.field::<u32>("Age")?;
    for label in [
        "Globals stream",
        "Build",
        "Publics stream",
        "Writer's version",
        "Symbols stream",
        "Writer's build",
    ] {
        r.field::<u16>(label)?;
    }
    let size = r.field::<u32>("Modules size")?.value;
    for label in [
        "Contributions size",
        "Section map size",
        "Files size",
        "Type servers size",
        "Type server index",
        "Optional streams size",
        "Edit names size",
    ] {
        r.field::<u32>(label)?;
    }
    r.field::<u16>("Flags")?;
    r.field::<u16>("Machine")?;
    r.field::<u32>("Reserved")?;
    let module = (size > 0).then(|| r.group("Module", read_module)).transpose()?;
    r.skip_rest(Kind::Opaque, "Other tables").map(|_| module)
}

fn read_module(r: &mut Reader) -> Read<Module> {
    r.field::<u32>("Reserved")?;
    r.skip(Kind::Opaque, "Contribution", 28)?;
    r.field::<u16>("Flags")?;
    let module = Module {
        stream: r.field("Stream")?.value,
        symbols_size: r.field("Symbols size")?.value,
        old_lines_size: r.field("Old line tables size")?.value,
        lines_size: r.field("Line tables size")?.value,
    };
    r.field::<u16>("File count")?;
    r.skip(Kind::Opaque, "Reserved", 14)?;
    r.string("Name")?;
    r.string("Object name").map(|_| module)
}

/// The strings of the `/names` stream.
pub fn read_names(r: &mut Reader) -> Read<Span> {
    r.field::<Hex<u32>>("Signature")?;
    r.field::<u32>("Hash version")?;
    let size = r.field::<u32>("Strings size")?.value;
    let strings = r.take("Strings", size.into())?;
    r.strings("Strings", strings);
    r.skip_rest(Kind::Opaque, "Hash table").map(|_| strings)
}
