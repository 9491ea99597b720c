//! What changed between two shaders.

mod align;
mod code;
mod declarations;

use borsh::{BorshDeserialize, BorshSerialize};
use serde::Serialize;

use crate::model::{Diagnostics, Shader, Span, counted};

#[derive(Clone, Debug, Default, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
pub struct Comparison {
    /// One for each thing that was compared, with or without changes.
    pub groups: Vec<ChangeGroup>,
    pub unchecked: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
pub struct ChangeGroup {
    pub title: String,
    pub changes: Vec<Change>,
    /// How many more there are than are listed.
    pub omitted: u32,
}

/// A line or a declaration that changed, came or went.
#[derive(Clone, Debug, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
pub struct Change {
    pub subject: String,
    pub before: Option<Excerpt>,
    pub after: Option<Excerpt>,
}

#[derive(Clone, Debug, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
pub struct Excerpt {
    pub text: String,
    #[serde(flatten)]
    pub span: Span,
}

impl ChangeGroup {
    pub const CODE: &str = "Code";

    /// `describe` runs only for those that are listed.
    fn new<T>(
        title: &str,
        mut all: impl Iterator<Item = T>,
        describe: impl Fn(T) -> Change,
    ) -> Self {
        let changes = all.by_ref().take(Diagnostics::LIMIT).map(describe).collect();
        Self { title: title.to_owned(), changes, omitted: all.count() as u32 }
    }
}

impl Comparison {
    pub fn change_count(&self) -> u32 {
        self.groups.iter().map(|group| group.changes.len() as u32 + group.omitted).sum()
    }

    /// The outcome in a few words. It claims no more than was compared.
    pub fn summary(&self) -> String {
        match self.change_count() {
            0 if self.unchecked.is_empty() => "No changes".to_owned(),
            0 => "No changes in what was compared".to_owned(),
            count => counted(count, "change"),
        }
    }
}

/// Compares two shaders, each given with its bytes. Renumbered ids and reordered parts are no
/// changes. Across formats, only what the application sees of them is compared.
///
/// ```
/// use shaderscope::{Document, analysis::diff};
///
/// let [old, new] = ["ps_4_0\nmov o0.x, l(1)", "ps_4_0\nmov o0.x, l(2)"].map(Document::open);
/// let [old, new] = [old.unwrap(), new.unwrap()];
/// assert_eq!(diff([(&*old, old.bytes()), (&*new, new.bytes())]).change_count(), 1);
/// ```
pub fn diff(files: [(&dyn Shader, &[u8]); 2]) -> Comparison {
    let shaders = files.map(|(shader, _)| shader);
    let interfaces = shaders.map(Shader::interface);
    let are_alike = shaders[0].format() == shaders[1].format();
    let mut comparison = Comparison::default();
    let groups = &mut comparison.groups;
    if are_alike {
        groups.push(declarations::facts(shaders));
    }
    groups.extend(declarations::interfaces(interfaces.each_ref(), are_alike));
    if shaders.iter().any(|shader| shader.diagnostics().has_errors()) {
        comparison.unchecked.push("what is too damaged to read".to_owned());
    }
    if interfaces.iter().any(|interface| interface.is_cut_short) {
        comparison.unchecked.push("the bindings and members that are too many to list".to_owned());
    }
    if !are_alike {
        comparison.unchecked.push("code and registers, since the formats differ".to_owned());
        return comparison;
    }
    if let [Some(before), Some(after)] = shaders.map(Shader::listing) {
        groups.push(code::compare([&*before, &*after]));
    }
    // Any change alters some part's bytes, which is news only if nothing else explains it.
    let parts = declarations::parts(files, comparison.change_count() == 0);
    if let Some(parts) = parts {
        comparison.groups.insert(1, parts);
    }
    comparison
}
