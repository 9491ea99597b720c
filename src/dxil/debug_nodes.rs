//! The kinds of debug metadata. One table serves the tree, the module and the listing.

use self::Form::*;

pub const LOCATION: u8 = 7;
pub const EXPRESSION: u8 = 29;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Unsigned,
    Signed,
    /// Signed, with the sign in the lowest bit.
    Rotated,
    Boolean,
    /// Another node, counted from 1; 0 for none.
    Reference,
    /// A reference to a string.
    Text,
    /// A DWARF tag, which the listing leaves out if it is this one.
    Tag(u8),
    Encoding,
    Language,
    Virtuality,
    Flags,
    /// A parameter's position, which only other variables leave out.
    Position,
}

pub struct Field {
    pub label: &'static str,
    at: u8,
    pub form: Form,
    /// Listed even if zero or empty.
    pub always: bool,
}

impl Field {
    /// Its place among the record's operands.
    pub fn at(&self) -> usize {
        self.at.into()
    }

    pub fn refers(&self) -> bool {
        matches!(self.form, Reference | Text)
    }
}

pub struct DebugNode {
    code: u8,
    pub name: &'static str,
    /// LLVM holds a scope's file before its other references, and numbers nodes in that order.
    pub file_first: bool,
    /// In the listing's order.
    pub fields: &'static [Field],
}

impl DebugNode {
    pub fn of(code: u64) -> Option<&'static Self> {
        // Tuples, the most common nodes, have lower codes.
        (code >= LOCATION.into()).then(|| NODES.iter().find(|node| u64::from(node.code) == code))?
    }

    pub fn field(&self, label: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.label == label)
    }
}

const fn some(label: &'static str, at: u8, form: Form) -> Field {
    Field { label, at, form, always: false }
}

const fn all(label: &'static str, at: u8, form: Form) -> Field {
    Field { label, at, form, always: true }
}

const fn node(code: u8, name: &'static str, fields: &'static [Field]) -> DebugNode {
    DebugNode { code, name, file_first: false, fields }
}

const fn scope(code: u8, name: &'static str, fields: &'static [Field]) -> DebugNode {
    DebugNode { code, name, file_first: true, fields }
}

#[rustfmt::skip]
const NODES: &[DebugNode] = &[
    node(LOCATION, "DILocation", &[
        all("line", 1, Unsigned), some("column", 2, Unsigned), all("scope", 3, Reference), some("inlinedAt", 4, Reference),
    ]),
    node(13, "DISubrange", &[all("count", 1, Signed), some("lowerBound", 2, Rotated)]),
    node(14, "DIEnumerator", &[all("name", 2, Text), all("value", 1, Rotated)]),
    node(15, "DIBasicType", &[
        all("tag", 1, Tag(0x24)), some("name", 2, Text), some("size", 3, Unsigned), some("align", 4, Unsigned),
        some("encoding", 5, Encoding),
    ]),
    node(16, "DIFile", &[all("filename", 1, Text), all("directory", 2, Text)]),
    scope(17, "DIDerivedType", &[
        all("tag", 1, Tag(0)), some("name", 2, Text), some("scope", 5, Reference), some("file", 3, Reference),
        some("line", 4, Unsigned), all("baseType", 6, Reference), some("size", 7, Unsigned), some("align", 8, Unsigned),
        some("offset", 9, Unsigned), some("flags", 10, Flags), some("extraData", 11, Reference),
    ]),
    scope(18, "DICompositeType", &[
        all("tag", 1, Tag(0)), some("name", 2, Text), some("scope", 5, Reference), some("file", 3, Reference),
        some("line", 4, Unsigned), some("baseType", 6, Reference), some("size", 7, Unsigned), some("align", 8, Unsigned),
        some("offset", 9, Unsigned), some("flags", 10, Flags), some("elements", 11, Reference),
        some("runtimeLang", 12, Language), some("vtableHolder", 13, Reference), some("templateParams", 14, Reference),
        some("identifier", 15, Text),
    ]),
    node(19, "DISubroutineType", &[some("flags", 1, Flags), all("types", 2, Reference)]),
    node(20, "DICompileUnit", &[
        all("language", 1, Language), all("file", 2, Reference), some("producer", 3, Text), all("isOptimized", 4, Boolean),
        some("flags", 5, Text), all("runtimeVersion", 6, Unsigned), some("splitDebugFilename", 7, Text),
        all("emissionKind", 8, Unsigned), some("enums", 9, Reference), some("retainedTypes", 10, Reference),
        some("subprograms", 11, Reference), some("globals", 12, Reference), some("imports", 13, Reference),
        some("dwoId", 14, Unsigned),
    ]),
    scope(21, "DISubprogram", &[
        some("name", 2, Text), some("linkageName", 3, Text), all("scope", 1, Reference), some("file", 4, Reference),
        some("line", 5, Unsigned), some("type", 6, Reference), all("isLocal", 7, Boolean), all("isDefinition", 8, Boolean),
        some("scopeLine", 9, Unsigned), some("containingType", 10, Reference), some("virtuality", 11, Virtuality),
        some("virtualIndex", 12, Unsigned), some("flags", 13, Flags), all("isOptimized", 14, Boolean),
        some("function", 15, Reference), some("templateParams", 16, Reference), some("declaration", 17, Reference),
        some("variables", 18, Reference),
    ]),
    scope(22, "DILexicalBlock", &[
        all("scope", 1, Reference), some("file", 2, Reference), some("line", 3, Unsigned), some("column", 4, Unsigned),
    ]),
    scope(23, "DILexicalBlockFile", &[all("scope", 1, Reference), some("file", 2, Reference), all("discriminator", 3, Unsigned)]),
    scope(24, "DINamespace", &[
        some("name", 3, Text), all("scope", 1, Reference), some("file", 2, Reference), some("line", 4, Unsigned),
    ]),
    node(25, "DITemplateTypeParameter", &[some("name", 1, Text), all("type", 2, Reference)]),
    node(26, "DITemplateValueParameter", &[
        all("tag", 1, Tag(0x30)), some("name", 2, Text), some("type", 3, Reference), all("value", 4, Reference),
    ]),
    node(27, "DIGlobalVariable", &[
        some("name", 2, Text), some("linkageName", 3, Text), all("scope", 1, Reference), some("file", 4, Reference),
        some("line", 5, Unsigned), some("type", 6, Reference), all("isLocal", 7, Boolean), all("isDefinition", 8, Boolean),
        some("variable", 9, Reference), some("declaration", 10, Reference),
    ]),
    node(28, "DILocalVariable", &[
        all("tag", 1, Tag(0)), some("name", 3, Text), all("arg", 7, Position), all("scope", 2, Reference),
        some("file", 4, Reference), some("line", 5, Unsigned), some("type", 6, Reference), some("flags", 8, Flags),
    ]),
    node(EXPRESSION, "DIExpression", &[]),
    node(31, "DIImportedEntity", &[
        all("tag", 1, Tag(0)), some("name", 5, Text), all("scope", 2, Reference), some("entity", 3, Reference),
        some("line", 4, Unsigned),
    ]),
];
