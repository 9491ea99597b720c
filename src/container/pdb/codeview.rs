//! FXC's module stream: who compiled the shader and how, and the line of each instruction.

use std::borrow::Cow;

use super::inlining::Inlining;
use super::streams::Module;
use crate::model::{BitField, Hex, Kind, Read, Reader, Span, Spanned, Stopped, enumeration};

enumeration! {
    struct Symbol(u16) {
        0x0006: "End",
        0x1103: "Block",
        FUNCTION = 0x1110: "Function",
        COMPILER = 0x113C: "Compiler",
        SETTINGS = 0x113D: "Settings",
        0x113E: "Variable",
        CALL = 0x114D: "Inlined call",
        0x114E: "End of inlined call",
        0x1150: "Variable's place",
    }
}

enumeration! {
    struct Subsection(u32) {
        LINES = 0xF2: "Lines",
        FILES = 0xF4: "Files",
        INLINED = 0xF6: "Inlined functions",
    }
}

/// CodeView's number for the language.
const HLSL: u32 = 0x10;

/// The compiler's flags, and the options that set them.
#[rustfmt::skip]
const OPTIONS: &[(u32, &str)] = &[
    (0x1, "Zi"), (0x2, "Vd"), (0x4, "Od"), (0x8, "Zpr"), (0x10, "Zpc"), (0x20, "Gpp"),
    (0x100, "Op"), (0x200, "Gfa"), (0x400, "Gfp"), (0x800, "Ges"), (0x1000, "Gec"), (0x2000, "Gis"),
    (0xC000, "O2"), (0x4000, "O0"), (0x8000, "O3"), (0x4_0000, "WX"), (0x8_0000, "res_may_alias"),
    (0x10_0000, "enable_unbounded_descriptor_tables"), (0x20_0000, "all_resources_bound"),
    (0x40_0000, "Zss"), (0x80_0000, "Zsb"),
];

#[derive(Default)]
pub struct CodeView {
    pub is_hlsl: bool,
    pub compiler: Option<Spanned<String>>,
    pub arguments: Option<Spanned<String>>,
    /// Each file's key, and the offset of its name in `/names`.
    pub files: Vec<(u32, u32)>,
    pub lines: Vec<Line>,
    inlining: Inlining,
}

pub struct Line {
    /// From the program's version token.
    pub offset: u32,
    pub file_key: u32,
    pub number: u32,
}

impl CodeView {
    pub fn read(&mut self, r: &mut Reader, module: Module) -> Read<()> {
        r.field::<u32>("Signature")?;
        let symbols = r.take("Symbols", module.symbols_size.saturating_sub(4).into())?;
        r.region("Symbols", symbols, |r| until_end(r, |r| self.read_symbol(r)));
        r.skip(Kind::Opaque, "Old line tables", module.old_lines_size)?;
        let lines = r.take("Line tables", module.lines_size.into())?;
        r.region("Line tables", lines, |r| until_end(r, |r| self.read_subsection(r)));
        self.inlining.apply(&mut self.lines);
        r.skip_rest(Kind::Opaque, "References").map(drop)
    }

    fn read_symbol(&mut self, r: &mut Reader) -> Read<()> {
        let size = r.peek_at::<u16>(r.position()).unwrap_or(0);
        let span = r.take("Symbol", u64::from(size) + 2)?;
        r.confined(span, |r| {
            r.group("Symbol", |r| {
                r.field::<u16>("Size")?;
                let kind = r.field::<Symbol>("Kind")?.value;
                r.describe_group(|node| node.label = kind.name().unwrap_or("Symbol").into());
                match kind {
                    Symbol::COMPILER => self.read_compiler(r),
                    Symbol::FUNCTION => self.inlining.read_caller(r),
                    Symbol::CALL => self.inlining.read_call(r),
                    Symbol::SETTINGS => self.read_settings(r),
                    _ => r.skip_rest(Kind::Opaque, "Payload").map(drop),
                }
            })
        })
    }

    fn read_compiler(&mut self, r: &mut Reader) -> Read<()> {
        let flags = [BitField::number("Language", 0, 8), BitField::number("Flags", 8, 24)];
        self.is_hlsl = r.packed::<u32>("Language and flags", &flags)?.value & 0xFF == HLSL;
        r.field::<Hex<u16>>("Machine")?;
        for end in ["Front end version", "Back end version"] {
            r.group(end, |r| {
                let mut labels = ["Major", "Minor", "Build", "Revision"].into_iter();
                labels.try_for_each(|label| r.field::<u16>(label).map(drop))
            })?;
        }
        self.compiler = Some(r.string("Name")?.map(Cow::into_owned));
        Ok(())
    }

    fn read_settings(&mut self, r: &mut Reader) -> Read<()> {
        r.field::<u8>("Flags")?;
        let (mut words, span) = (<[String; 4]>::default(), r.remaining());
        while r.peek_at::<u8>(r.position()).is_some_and(|first| first != 0) {
            let (name, value) = (r.string("Name")?.value, r.string("Value")?.value);
            match &*name {
                "hlslTarget" => words[0] = format!("/T {value}"),
                "hlslEntry" => words[1] = format!("/E {value}"),
                "hlslFlags" => words[2] = options(&value),
                "hlslDefines" => words[3] = value.trim().to_owned(),
                _ => {}
            }
        }
        let words: Vec<_> = words.into_iter().filter(|word| !word.is_empty()).collect();
        self.arguments = (!words.is_empty()).then(|| Spanned::new(words.join(" "), span));
        r.skip_rest(Kind::Padding, "Padding").map(drop)
    }

    fn read_subsection(&mut self, r: &mut Reader) -> Read<()> {
        let size = r.peek_at::<u32>(r.position() + 4).unwrap_or(0);
        let span = r.take("Line table", u64::from(size).next_multiple_of(4) + 8)?;
        r.region("Table", span, |r| {
            let kind = r.field::<Subsection>("Kind")?.value;
            r.field::<u32>("Size")?;
            r.describe_group(|node| node.label = kind.name().unwrap_or("Table").into());
            let body = Span::new(r.position(), size);
            r.confined(body, |r| match kind {
                Subsection::FILES => until_end(r, |r| r.group("File", |r| self.read_file(r, body))),
                Subsection::INLINED => {
                    let has_more_files = r.field::<u32>("Version")?.value == 1;
                    until_end(r, |r| {
                        r.group("Function", |r| self.inlining.read_function(r, has_more_files))
                    })
                }
                Subsection::LINES => self.read_lines(r),
                _ => r.skip_rest(Kind::Opaque, "Payload").map(drop),
            })
        })
        .ok_or(Stopped)
    }

    fn read_file(&mut self, r: &mut Reader, table: Span) -> Read<()> {
        let key = r.position() - table.offset;
        self.files.push((key, r.field("Name offset")?.value));
        let size = u32::from(r.field::<u8>("Checksum size")?.value);
        r.field::<u8>("Checksum kind")?;
        r.skip(Kind::Opaque, "Checksum", size)?;
        let padding = (size + 6).next_multiple_of(4) - (size + 6);
        r.skip(Kind::Padding, "Padding", padding.min(r.remaining().length)).map(drop)
    }

    fn read_lines(&mut self, r: &mut Reader) -> Read<()> {
        let start = r.field::<u32>("Code offset")?.value;
        r.field::<u16>("Segment")?;
        let has_columns = r.flags::<u16>("Flags", &["Has columns"])?.value & 1 == 1;
        r.field::<u32>("Code size")?;
        until_end(r, |r| {
            let (file_key, count) = (r.field("File")?.value, r.field("Line count")?.value);
            r.field::<u32>("Size")?;
            self.lines.extend(r.records("Lines", count, 8, move |r, _| {
                let offset = start.saturating_add(r.field::<u32>("Code offset")?.value);
                let fields = [
                    BitField::number("Line", 0, 24),
                    BitField::number("Further lines", 24, 7),
                    BitField::flag("Is a statement", 31),
                ];
                let number = r.packed::<u32>("Place", &fields)?.value & 0xFF_FFFF;
                Ok(Line { offset, file_key, number })
            }));
            if has_columns {
                r.records("Columns", count, 4, |r, _| {
                    r.field::<u16>("First column")?;
                    r.field::<u16>("Last column").map(drop)
                });
            }
            Ok(())
        })
    }
}

fn until_end(r: &mut Reader, mut read: impl FnMut(&mut Reader) -> Read<()>) -> Read<()> {
    while !r.remaining().is_empty() {
        read(r)?;
    }
    Ok(())
}

/// `0x5` as `/Zi /Od`.
fn options(flags: &str) -> String {
    let Ok(mut left) = u32::from_str_radix(flags.trim_start_matches("0x"), 16) else {
        return format!("(flags {flags})");
    };
    let mut words = Vec::new();
    for &(mask, option) in OPTIONS {
        if left & mask == mask {
            left &= !mask;
            words.push(format!("/{option}"));
        }
    }
    words.extend((left != 0).then(|| format!("(flags {left:#x})")));
    words.join(" ")
}
