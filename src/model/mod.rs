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
#[cfg(test)]
mod tests;
mod text;
mod unicode;
mod writer;

pub use assembled::Assembled;
pub use diagnostic::{
    Code, Diagnostic, Diagnostics, Problems, Quote, Related, Severity, SourceLine, Verdict,
};
pub use exports::{Export, Subobject};
pub use flow::{BasicBlock, Branch, ControlFlow, MOST_BLOCKS};
pub use interface::*;
pub use listing::{Line, Listing, Printer, Role, Token};
pub use outline::{Children, Kind, Node, Value};
pub use overview::{Badge, Fact, FactGroup, Overview, Tone};
pub use resources::{
    Buffer, KernelArgument, Member, Members, RegisterClass, Repeat, Resource,
    SpecializationConstant,
};
pub use root_signature::{RootParameter, RootParameterKind, RootRange, RootSignature};
pub use shader::{Format, Shader};
pub use sheet::*;
pub use sources::{SourceFile, SourceRun, Sources};
pub use span::{Bits, Selection, Span, Spanned};
pub use text::{printable, printable_lines};

// The tools that formats and front ends are written with.
pub(crate) use assembled::{TextLines, suggestion};
pub(crate) use budget::Budget;
pub(crate) use claims::Claims;
pub(crate) use diagnostic::codes;
pub(crate) use field::{BitField, Field, Hex, enumeration};
pub(crate) use glossary::Glossary;
pub(crate) use listing::Joined;
pub(crate) use order::Order;
pub(crate) use reader::{CODES, Read, Reader, Stopped, Tree, gap};
pub(crate) use scanner::{Scanned, Scanner, exact_float, is_word, parse_unsigned};
pub(crate) use sources::normalized_path;
pub(crate) use strings::StringTable;
pub(crate) use text::{byte_size, counted, grouped, hex_string, path_end, steers_display};
pub(crate) use unicode::decode_text;
pub(crate) use writer::Writer;
