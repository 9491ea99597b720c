//! The shapes that every format fills and every front end shows. Nothing here knows a format.

mod assembled;
mod budget;
mod claims;
mod diagnostic;
mod exports;
mod field;
mod flow;
mod glossary;
mod interface;
mod listing;
mod order;
mod outline;
mod overview;
mod reader;
mod resources;
mod root_signature;
mod scanner;
mod shader;
mod sheet;
mod sources;
mod span;
mod strings;
mod text;
mod unicode;
mod writer;

pub use assembled::{Assembled, TextLines, suggestion};
pub use budget::Budget;
pub use claims::Claims;
pub use diagnostic::{
    Code, Diagnostic, Diagnostics, Problems, Quote, Related, Severity, SourceLine, Verdict,
};
pub use exports::{Export, Subobject};
pub use field::{BitField, Field, Hex};
pub use flow::{BasicBlock, Branch, ControlFlow, MOST_BLOCKS};
pub use interface::*;
pub use listing::{Joined, Line, Listing, Printer, Role, Token};
pub use outline::{Children, Kind, Node, Value};
pub use overview::{Badge, Fact, FactGroup, Overview, Tone};
pub use reader::{Read, Reader, Stopped, Tree};
pub use resources::{
    Buffer, KernelArgument, Member, Members, RegisterClass, Repeat, Resource,
    SpecializationConstant,
};
pub use root_signature::{RootParameter, RootParameterKind, RootRange, RootSignature};
pub use scanner::{Scanned, Scanner, exact_float, is_word, parse_unsigned};
pub use shader::{Format, Shader};
pub use sheet::*;
pub use sources::{SourceFile, SourceRun, Sources, normalized_path};
pub use span::{Bits, Selection, Span, Spanned};
pub use strings::StringTable;
pub use text::{
    byte_size, counted, grouped, hex_string, path_end, printable, printable_lines, steers_display,
};
pub use unicode::decode_text;
pub use writer::{Reserved, Writer};

pub(crate) use diagnostic::codes;
pub(crate) use field::enumeration;
pub(crate) use glossary::Glossary;
pub(crate) use order::Order;
pub(crate) use reader::{CODES, gap};
