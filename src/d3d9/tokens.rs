//! The stream of 32-bit tokens: how long each comment and instruction is.

use std::fmt;

use bytes::Bytes;

use crate::model::{
    BitField, Diagnostic, Field, Hex, Kind, Node, Read, Reader, Span, Tree, Value, codes, counted,
};

codes! {
    NO_END = "d3d9/no-end-token": "Direct3D 9 bytecode stops without its end token.";
    TRAILING = "d3d9/trailing-bytes": "The file goes on after the end token.";
}

const OPCODE: BitField = BitField::number("Opcode", 0, 16);
const CONTROLS: BitField = BitField::number("Controls", 16, 8);
const LENGTH: BitField = BitField::number("Operand tokens", 24, 4);
const PREDICATED: BitField = BitField::flag("Predicated", 28);
const CO_ISSUED: BitField = BitField::flag("Co-issued", 30);
const COMMENT_LENGTH: BitField = BitField::number("Length in dwords", 16, 15);

const DEF: u64 = 0x51;
const COMMENT: u64 = 0xFFFE;
const END: u32 = 0xFFFF;

/// The first token. Displays as a profile, such as `vs_2_0`.
#[derive(Clone, Copy, Default)]
pub struct Version {
    minor: u8,
    major: u8,
    kind: u16,
}

impl Version {
    const VERTEX: u16 = 0xFFFE;
    const PIXEL: u16 = 0xFFFF;
    const SOFTWARE: u8 = 0xFF;

    pub fn is_known(self) -> bool {
        matches!(self.kind, Self::VERTEX | Self::PIXEL)
            && matches!((self.major, self.minor), (1, 0..=4) | (2, 1) | (2 | 3, 0 | Self::SOFTWARE))
    }

    pub fn stage(self) -> &'static str {
        if self.kind == Self::VERTEX { "vertex" } else { "pixel" }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let prefix = if self.kind == Self::VERTEX { "vs" } else { "ps" };
        match (self.major, self.minor) {
            (2, 1) => write!(f, "{prefix}_2_x"),
            (major, Self::SOFTWARE) => write!(f, "{prefix}_{major}_sw"),
            (major, minor) => write!(f, "{prefix}_{major}_{minor}"),
        }
    }
}

impl Field for Version {
    const SIZE: u32 = 4;

    fn decode(bytes: &[u8]) -> Option<Self> {
        let &[minor, major, low, high] = bytes.first_chunk()?;
        Some(Self { minor, major, kind: u16::from_le_bytes([low, high]) })
    }

    fn value(self) -> Value {
        self.to_string().into()
    }
}

/// Where each comment and instruction starts, and then where the last one ends.
pub fn walk(r: &mut Reader, version: Version) -> Vec<u32> {
    let mut bounds = vec![r.position()];
    loop {
        let (rest, is_last) = (r.remaining(), r.peek_at(r.position()) == Some(END));
        if rest.is_empty() {
            let last_token = Span::between(rest.offset.saturating_sub(4), rest.offset);
            r.report(Diagnostic::error(NO_END, last_token, "The file stops before the end token"));
            return bounds;
        }
        if read_item(r, version).is_err() {
            bounds.push(rest.end());
            return bounds;
        }
        bounds.push(r.position());
        if is_last {
            let rest = r.remaining();
            if !rest.is_empty() {
                let size = counted(rest.length, "byte");
                let message = format!("The file goes on for {size} after the end token");
                r.report(Diagnostic::warning(TRAILING, rest, message));
            }
            return bounds;
        }
    }
}

/// The row of a comment or instruction that [`walk`] found.
pub fn node(file: &Bytes, span: Span, version: Version) -> Node {
    let mut reader = Reader::new(file, span, Tree::Build);
    reader.describe_group(|node| node.label = "Instruction".into());
    // Any problem was reported by the walk.
    let _ = read_item(&mut reader, version);
    reader.finish().0
}

fn read_item(r: &mut Reader, version: Version) -> Read<()> {
    match r.peek_at::<u32>(r.position()) {
        Some(END) => {
            r.describe_group(|node| node.label = "End".into());
            r.field::<Hex<u32>>("Token").map(drop)
        }
        Some(token) if OPCODE.of(token.into()) == COMMENT => read_comment(r),
        _ => read_instruction(r, version),
    }
}

fn read_comment(r: &mut Reader) -> Read<()> {
    let token = r.packed::<u32>("Token", &[OPCODE.shown(Value::Hex), COMMENT_LENGTH])?;
    let length = COMMENT_LENGTH.of(token.value.into()) as u32 * 4;
    let tag = r.bytes(Span::new(r.position(), length.min(4)));
    r.describe_group(|node| {
        node.label = "Comment".into();
        if tag.iter().all(u8::is_ascii_uppercase) {
            node.note = tag.escape_ascii().to_string().into();
        }
    });
    r.skip(Kind::Opaque, "Comment", length).map(drop)
}

fn read_instruction(r: &mut Reader, version: Version) -> Read<()> {
    let fields = [OPCODE, CONTROLS, LENGTH, PREDICATED, CO_ISSUED];
    let token = u64::from(r.packed::<u32>("Token", &fields)?.value);
    r.describe_group(|node| node.value = format!("opcode {}", OPCODE.of(token)).into());
    let operands = match OPCODE.of(token) {
        _ if version.major >= 2 => LENGTH.of(token) as u32,
        // Shader model 1 states no length. Its operands have the top bit set, but floats need not.
        DEF => 5,
        _ => {
            let is_operand =
                |at: &u32| r.peek_at::<i32>(r.position() + at * 4).is_some_and(i32::is_negative);
            (0..).take_while(is_operand).count() as u32
        }
    };
    r.skip(Kind::Opaque, "Operands", operands * 4).map(drop)
}
