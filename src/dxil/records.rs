//! The names of blocks, of records and of their operands.

use super::bitstream::Block;
use super::debug_nodes::DebugNode;

/// A code, then its name and its operands' labels, parted by `|`. A last label that starts with
/// `*` repeats, and one that starts with `$` takes the remaining operands as text.
type Row = (u8, &'static str);

#[rustfmt::skip]
const BLOCKS: &[(u32, &str, &[Row])] = &[
    (Block::INFO, "Block information", &[
        (1, "Target block|Block ID"), (2, "Block name|$Name"), (3, "Record name|Code|$Name"),
    ]),
    (Block::MODULE, "Module", &[
        (1, "Version|Version"), (2, "Target triple|$Triple"), (3, "Data layout|$Layout"),
        (4, "Assembly|$Text"), (5, "Section name|$Name"), (6, "Library|$Name"),
        (7, "Global variable|Type|Flags|Initializer|Linkage|Alignment|Section|Visibility|Thread-local mode|Unnamed address|Externally initialized|DLL storage|Comdat"),
        (8, "Function|Type|Calling convention|Is declaration|Linkage|Attributes|Alignment|Section|Visibility|Collector|Unnamed address|Prologue|DLL storage|Comdat|Prefix|Personality"),
        (9, "Alias|Type|Target|Linkage|Visibility"), (11, "Collector name|$Name"),
        (12, "Comdat|Selection|Name length|$Name"),
    ]),
    (Block::ATTRIBUTE_LISTS, "Attribute lists", &[(2, "List|*Group")]),
    (Block::ATTRIBUTE_GROUPS, "Attribute groups", &[(3, "Group|ID|Parameter|*Attribute data")]),
    (Block::CONSTANTS, "Constants", &[
        (1, "Set type|Type"), (2, "Null"), (3, "Undefined"), (4, "Integer|Signed value"),
        (5, "Wide integer|*Word"), (6, "Float|Bits"), (7, "Aggregate|*Value"), (8, "String|$Text"),
        (9, "C string|$Text"), (10, "Binary operation|Operation|Left|Right|Flags"),
        (11, "Cast|Operation|Type|Value"), (12, "Element pointer"), (13, "Select|Condition|If true|If false"),
        (14, "Extract element"), (15, "Insert element"), (16, "Shuffle vector|Left|Right|Mask"),
        (17, "Compare|Type|Left|Right|Predicate"), (20, "In-bounds element pointer"),
        (21, "Block address"), (22, "Data|*Element"),
    ]),
    // A value that is defined later is followed by its type, so few labels have a fixed place.
    (Block::FUNCTION, "Function body", &[
        (1, "Block count|Count"), (2, "Binary operation|Left"), (3, "Cast|Value"),
        (6, "Extract element|Vector"), (7, "Insert element|Vector"), (8, "Shuffle vector|Left"),
        (10, "Return|Value"), (11, "Branch|Target|If false|Condition"),
        (12, "Switch|Type|Value|Default"), (15, "Unreachable"), (16, "Phi|Type"),
        (19, "Allocate|Type|Count type|Count|Alignment"), (20, "Load|Pointer"),
        (26, "Extract value|Aggregate"), (27, "Insert value|Aggregate"), (28, "Compare|Left"),
        (29, "Select|If true"), (33, "Same debug location"),
        (34, "Call|Attributes|Calling convention|Function type|Callee|*Argument"),
        (35, "Debug location|Line|Column|Scope|Inlined at"), (36, "Fence|Ordering|Scope"),
        (38, "Atomic update|Pointer"), (41, "Atomic load|Pointer"),
        (43, "Element pointer|In bounds|Type|Pointer"), (44, "Store|Pointer"),
        (45, "Atomic store|Pointer"), (46, "Compare and exchange|Pointer"),
    ]),
    (Block::SYMBOLS, "Symbol table", &[(1, "Value name|Value|$Name"), (2, "Block name|Block|$Name")]),
    (Block::METADATA, "Metadata", &[
        (1, "String|$Text"), (2, "Value|Type|Value"), (3, "Node|*Element"), (4, "Name|$Name"),
        (5, "Distinct node|*Element"), (6, "Kind|ID|$Name"), (10, "Named node|*Element"),
    ]),
    (Block::ATTACHMENTS, "Metadata attachments", &[(11, "Attachment")]),
    (Block::TYPES, "Types", &[
        (1, "Type count|Count"), (2, "Void"), (3, "Float"), (4, "Double"), (5, "Label"), (6, "Opaque"),
        (7, "Integer|Width"), (8, "Pointer|Target|Address space"), (10, "Half"),
        (11, "Array|Length|Element"), (12, "Vector|Length|Element"), (16, "Metadata"),
        (18, "Literal structure|Packed|*Member"), (19, "Structure name|$Name"),
        (20, "Named structure|Packed|*Member"), (21, "Function|Variadic|Result|*Parameter"),
    ]),
    (Block::USE_LISTS, "Use-list orders", &[(1, "Order of a value's uses"), (2, "Order of a block's uses")]),
];

pub fn block_name(id: u32) -> Option<&'static str> {
    BLOCKS.iter().find(|block| block.0 == id).map(|block| block.1)
}

#[derive(Clone, Copy, Default)]
pub struct Names {
    pub record: Option<&'static str>,
    labels: &'static str,
    debug_node: Option<&'static DebugNode>,
}

impl Names {
    pub fn of(block: u32, code: u64) -> Self {
        if let Some(node) = DebugNode::of(code).filter(|_| block == Block::METADATA) {
            return Self { record: Some(node.name), labels: "Distinct", debug_node: Some(node) };
        }
        let rows = BLOCKS.iter().find(|row| row.0 == block).map_or(&[][..], |row| row.2);
        rows.iter().find(|row| u64::from(row.0) == code).map_or_else(Self::default, |(_, row)| {
            let (name, labels) = row.split_once('|').unwrap_or((row, ""));
            Self { record: Some(name), labels, debug_node: None }
        })
    }

    /// The operand at which text starts.
    pub fn text_start(self) -> Option<usize> {
        self.labels.split('|').position(|label| label.starts_with('$'))
    }

    pub fn operand(self, index: usize) -> &'static str {
        let field = self.debug_node.and_then(|node| node.fields.iter().find(|it| it.at() == index));
        let repeated = || self.labels.rsplit('|').next().filter(|last| last.starts_with('*'));
        let label =
            field.map(|it| it.label).or(self.labels.split('|').nth(index)).or_else(repeated);
        label.filter(|it| !it.is_empty()).map_or("Operand", |it| it.trim_start_matches(['*', '$']))
    }
}
