//! Explains a row of the tree, in any format.

use super::{Document, Parsed};
use crate::model::{Glossary, Node};

const GLOSSARY: Glossary = Glossary(&[
    include_str!("../model/glossary.txt"),
    include_str!("../container/glossary.txt"),
    include_str!("../container/parts/fxc/glossary.txt"),
    include_str!("../container/parts/rdat/glossary.txt"),
    include_str!("../container/pdb/glossary.txt"),
    include_str!("../d3d9/glossary.txt"),
    include_str!("../dxil/glossary.txt"),
    include_str!("../root_signature/glossary.txt"),
    include_str!("../sm4/glossary.txt"),
    include_str!("../spirv/glossary.txt"),
]);

impl Document {
    /// A line for someone new to the format, about the last node of `path`. The path leads down
    /// from a top row of the outline.
    ///
    /// ```
    /// let shader = shaderscope::Document::open(std::fs::read("www/samples/pixel.dxbc")?).unwrap();
    /// let header = shader.outline().get(0).unwrap();
    /// let checksum = header.children.get(1).unwrap();
    /// assert!(shader.explain(&[header, checksum]).unwrap().contains("MD5"));
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn explain(&self, path: &[Node]) -> Option<&'static str> {
        let section = match self.parsed {
            Parsed::Container(_) => "@container",
            Parsed::D3d9(_) => "@d3d9",
            Parsed::Pdb(_) => "@pdb",
            Parsed::Spirv(_) => "@spirv",
            Parsed::Unassembled(_) => return Some("Text that has no binary until it assembles."),
        };
        GLOSSARY.explain(section, path)
    }
}
