//! The embedded source files, and the file and line of each debug location.

use hashbrown::{HashMap, HashSet};

use super::item::{Item, name};
use crate::dxil::bitstream::narrow;
use crate::dxil::module::Module;
use crate::model::{SourceFile, Sources, normalized_path};

/// A list that DXC first named `llvm.dbg.*`, and later `dx.source.*`.
pub fn source_list<'a>(module: &'a Module, name: &str) -> impl Iterator<Item = Item<'a>> + use<'a> {
    ["dx.source.", "llvm.dbg."]
        .map(|prefix| Item::list(module, &[prefix, name].concat()))
        .into_iter()
        .flatten()
}

pub fn has_source(module: &Module) -> bool {
    source_list(module, "contents").any(|file| !file.at(1).bytes().is_empty())
}

#[derive(Default)]
pub struct SourceMap {
    sources: Sources,
    by_path: HashMap<String, u32>,
    by_node: HashMap<u32, u32>,
}

impl SourceMap {
    pub fn new(module: &Module) -> Self {
        let main =
            source_list(module, "mainFileName").next().map(|it| normalized_path(&it.at(0).text()));
        let mut files: Vec<_> = source_list(module, "contents").collect();
        // A PDB keeps the texts elsewhere, and leaves one blank entry here.
        files.retain(|file| !file.at(0).bytes().is_empty() || !file.at(1).bytes().is_empty());
        if let Some(at) =
            files.iter().position(|file| Some(normalized_path(&file.at(0).text())) == main)
        {
            files[..=at].rotate_right(1);
        }
        // Files with equal text share one string, so a small module could ask for any amount.
        let (mut map, mut seen) = (Self::default(), HashSet::new());
        let mut room_for_repeats = module.bitcode.length() as usize;
        for file in files {
            let mut text = file.at(1).bytes();
            if !seen.insert(file.at(1).id) {
                text = if text.len() <= room_for_repeats { text } else { &[] };
                room_for_repeats -= text.len();
            }
            let text = String::from_utf8_lossy(text).into_owned();
            map.file(SourceFile { name: file.at(0).text(), text, span: file.at(1).span() });
        }
        map
    }

    fn file(&mut self, file: SourceFile) -> u32 {
        *self.by_path.entry(normalized_path(&file.name)).or_insert_with(|| {
            self.sources.files.push(file);
            self.sources.files.len() as u32 - 1
        })
    }

    pub fn add(&mut self, module: &Module, listing_line: u32, location: u32) {
        let line @ 1.. = narrow(module.debug_field(location, "line")) else { return };
        let node = module.debug_reference(module.debug_reference(location, "scope"), "file");
        let file = self.by_node.get(&node).copied().unwrap_or_else(|| {
            let name = name(module.meta_text(module.debug_reference(node, "filename")));
            self.file(SourceFile { name, ..SourceFile::default() })
        });
        self.by_node.insert(node, file);
        self.sources.add(listing_line, file, line);
    }

    pub fn finish(self) -> Sources {
        self.sources
    }
}
