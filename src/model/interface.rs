//! What a shader takes, gives and binds, in terms that every format shares.
//! Serialized, this is the JSON of `reflect`.

use borsh::{BorshDeserialize, BorshSerialize};
use serde::Serialize;

use super::{
    Buffer, Export, Fact, KernelArgument, Resource, RootSignature, Sheet, Span, Spanned,
    SpecializationConstant, Subobject,
};

#[derive(Clone, Debug, Default, Serialize)]
pub struct Interface {
    /// In lower case: `vertex`, `pixel`, `fragment`, `library` ...
    pub stage: Option<String>,
    #[serde(skip)]
    pub linkage: Linkage,
    /// This and the next two are the first entry point's, where there are several.
    pub inputs: Vec<SignatureElement>,
    pub outputs: Vec<SignatureElement>,
    /// Patch constants, or a mesh shader's per-primitive outputs.
    pub patch_constants: Vec<SignatureElement>,
    /// Only for a format in which a shader can have several.
    pub entry_points: Vec<EntryInterface>,
    pub resources: Vec<Resource>,
    /// Where the bindings come from, if the file lacks their names.
    pub resources_note: Option<String>,
    /// Whether it has more than a limit let be listed.
    #[serde(skip)]
    pub is_cut_short: bool,
    pub buffers: Vec<Buffer>,
    pub specialization_constants: Vec<SpecializationConstant>,
    pub kernel_arguments: Vec<KernelArgument>,
    pub exports: Vec<Export>,
    pub subobjects: Vec<Subobject>,
    pub capabilities: Vec<String>,
    pub extensions: Vec<String>,
    pub workgroup_size: Option<[u32; 3]>,
    pub checksum: Option<Checksum>,
    pub pipeline_state: Option<PipelineState>,
    pub root_signature: Option<RootSignature>,
    /// Tabs for what only one format has, such as a library's exports.
    #[serde(skip)]
    pub extra_sheets: Vec<Sheet>,
}

/// What ties one stage's outputs to the next one's inputs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Linkage {
    /// Direct3D's way.
    #[default]
    Semantic,
    /// Vulkan's way. An element's `register` is its location, and its `name` only a label.
    Location,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct EntryInterface {
    pub name: String,
    pub stage: String,
    pub inputs: Vec<SignatureElement>,
    pub outputs: Vec<SignatureElement>,
    pub patch_constants: Vec<SignatureElement>,
    #[serde(skip)]
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Checksum {
    Valid,
    Wrong,
    Unsigned,
    /// A value that tells the runtime not to check.
    Bypass,
}

#[derive(Clone, Debug, Serialize)]
pub struct SignatureElement {
    pub name: Spanned<String>,
    pub index: Spanned<u32>,
    pub stream: Spanned<u32>,
    pub register: Spanned<Option<u32>>,
    /// The components that it occupies; bit 0 is x.
    pub mask: Spanned<u8>,
    /// The components that the shader reads (of an input) or may write (of an output).
    pub used_mask: Spanned<u8>,
    pub system_value: Spanned<Option<String>>,
    pub component_type: Spanned<String>,
    pub min_precision: Spanned<Option<String>>,
    #[serde(flatten)]
    pub span: Span,
}

impl SignatureElement {
    /// What people know it by: its semantic, or its variable's name.
    pub fn label(&self, linkage: Linkage) -> String {
        match (linkage, &self.name.value, self.index.value) {
            (Linkage::Semantic, ..) => self.semantic(),
            (_, name, _) if name.is_empty() => {
                self.system_value.value.clone().unwrap_or_else(|| "unnamed".to_owned())
            }
            (_, name, 0) => name.clone(),
            (_, name, index) => format!("{name}[{index}]"),
        }
    }

    /// `TEXCOORD3`, or `SV_Position`.
    pub fn semantic(&self) -> String {
        semantic(&self.name.value, self.index.value)
    }
}

/// A semantic as HLSL spells it: a system value drops an index of 0.
pub fn semantic(name: &str, index: u32) -> String {
    match name.get(..3) {
        Some(prefix) if index == 0 && prefix.eq_ignore_ascii_case("SV_") => name.to_owned(),
        _ => format!("{name}{index}"),
    }
}

pub const COMPONENTS: [char; 4] = ['x', 'y', 'z', 'w'];

/// `0b1011` as `xyw`.
pub fn components(mask: u8) -> String {
    let set = |(bit, letter)| (mask >> bit & 1 == 1).then_some(letter);
    COMPONENTS.into_iter().enumerate().filter_map(set).collect()
}

/// What the runtime checks a pipeline against, without reading the code.
#[derive(Clone, Debug, Default, Serialize)]
pub struct PipelineState {
    pub version: u32,
    pub facts: Vec<Fact>,
    pub resources: Vec<BindingRange>,
    /// This and the next four are the tables' raw dwords. Arrays are by stream.
    pub input_to_output: [Vec<u32>; 4],
    pub view_id_outputs: [Vec<u32>; 4],
    pub input_to_patch: Vec<u32>,
    pub patch_to_output: Vec<u32>,
    pub view_id_patch: Vec<u32>,
    /// The same tables, labelled.
    #[serde(skip)]
    pub matrices: Vec<Matrix>,
}

#[derive(Clone, Debug, Serialize)]
pub struct BindingRange {
    /// How it is bound, such as `CBV` or `typed SRV`.
    pub kind: Spanned<String>,
    pub space: Spanned<u32>,
    pub lower: Spanned<u32>,
    pub upper: Spanned<u32>,
    /// What it is, such as `Texture2D`, where the file says.
    pub shape: Option<Spanned<String>>,
    #[serde(flatten)]
    pub span: Span,
}

/// A table of bits that says which of its rows affect which of its columns.
#[derive(Clone, Debug, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
pub struct Matrix {
    pub title: String,
    pub rows: Vec<Lane>,
    pub columns: Vec<Lane>,
    /// Where `words` starts in the file.
    pub offset: u32,
    /// Row after row, each filled up to whole words. Column 0 is the lowest bit.
    pub words: Vec<u32>,
}

impl Matrix {
    fn words_per_row(&self) -> usize {
        self.columns.len().div_ceil(32)
    }

    pub fn row_span(&self, row: usize) -> Span {
        let length = self.words_per_row() as u32 * 4;
        Span::new(self.offset + row as u32 * length, length)
    }

    pub fn is_set(&self, row: usize, column: usize) -> bool {
        let word = self.words.get(row * self.words_per_row() + column / 32);
        word.is_some_and(|word| word >> (column % 32) & 1 == 1)
    }

    /// The columns that `row` affects, as `SV_Position.xyzw, COLOR0.x`.
    pub fn affected_by(&self, row: usize) -> String {
        let (mut text, mut previous) = (String::new(), None);
        for (column, lane) in self.columns.iter().enumerate() {
            if self.is_set(row, column) {
                match previous.replace(lane.owner()) {
                    None => text = lane.to_string(),
                    Some(owner) if owner == lane.owner() => text += &lane.component,
                    Some(_) => text += &format!(", {lane}"),
                }
            }
        }
        text
    }
}

/// One component of one register.
#[derive(Clone, Debug, Default, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
pub struct Lane {
    /// Such as `v1`; empty for a value that has no register.
    pub register: String,
    /// Empty where no element occupies the component.
    pub semantic: String,
    /// Such as `x`; empty for a value that has none.
    pub component: String,
}

impl Lane {
    fn owner(&self) -> &str {
        if self.semantic.is_empty() { &self.register } else { &self.semantic }
    }
}

impl std::fmt::Display for Lane {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.owner())?;
        if self.component.is_empty() { Ok(()) } else { write!(f, ".{}", self.component) }
    }
}
