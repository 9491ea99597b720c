//! Every row of the tree has an explanation, and every explanation has a row.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use proptest::prelude::*;
use shaderscope::Document;
use shaderscope::model::{Children, Kind, Node, Span};
use walkdir::WalkDir;

use crate::common::{fixture_path, seeded};

/// So many fit on one line of a page that is 1024 px wide.
const MOST_LETTERS: usize = 125;

fn files_under(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let paths = WalkDir::new(folder).sort_by_file_name().into_iter();
    paths.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file())
}

fn sources(ending: &str) -> impl Iterator<Item = String> {
    let files = files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    files.filter(move |it| it.to_string_lossy().ends_with(ending)).flat_map(fs::read_to_string)
}

/// Finds the rows without an explanation, and asks only once about rows that look alike.
#[derive(Default)]
struct Walk {
    seen: HashSet<String>,
    unexplained: BTreeSet<String>,
}

impl Walk {
    fn visit(&mut self, shader: &Document, rows: &Children, path: &mut Vec<Node>, above: &str) {
        for row in rows.iter() {
            // A name from the shader would make every path new.
            let name = if row.topic == "function" { "" } else { &row.label };
            let place = format!("{above} > {name} ({}, {:?})", row.topic, row.kind);
            let children = row.children.clone();
            path.push(row);
            if self.seen.insert(place.clone()) && shader.explain(path).is_none() {
                self.unexplained.insert(place.clone());
            }
            self.visit(shader, &children, path, &place);
            path.pop();
        }
    }

    fn open(&mut self, bytes: Vec<u8>) {
        if let Ok(shader) = Document::open(bytes) {
            self.visit(&shader, &shader.outline(), &mut Vec::new(), shader.format().title());
        }
    }
}

/// `MORE_SHADERS` may name a folder to walk as well.
#[test]
fn every_row_is_explained() {
    let folders = [Some(fixture_path("")), std::env::var_os("MORE_SHADERS").map(PathBuf::from)];
    let mut walk = Walk::default();
    for file in folders.iter().flatten().flat_map(|folder| files_under(folder)) {
        walk.open(fs::read(file).unwrap());
    }
    assert!(walk.seen.len() > 1000);
    assert!(walk.unexplained.is_empty(), "{:#?}", walk.unexplained);
}

static SMALL_BINARIES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let files = files_under(&fixture_path("")).flat_map(fs::read);
    files.filter(|bytes| bytes.len() < 3000 && Document::recognises(bytes)).collect()
});

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn rows_of_damaged_shaders_are_explained(
        file: prop::sample::Index,
        changes in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..12),
    ) {
        let mut bytes = file.get(&SMALL_BINARIES).clone();
        changes.iter().for_each(|(place, byte)| *place.get_mut(&mut bytes) = *byte);
        let mut walk = Walk::default();
        walk.open(bytes);
        prop_assert!(walk.unexplained.is_empty(), "{:#?}", walk.unexplained);
    }
}

struct Line {
    keys: String,
    explanation: String,
    below: Vec<Line>,
}

fn sections() -> BTreeMap<String, Vec<Line>> {
    let mut top = Vec::new();
    for line in sources("glossary.txt").collect::<String>().lines() {
        let (keys, explanation) = line.trim().split_once(": ").unwrap_or((line.trim(), ""));
        let depth = line.len() - line.trim_start().len();
        let list = (0..depth).fold(&mut top, |list: &mut Vec<Line>, _| {
            &mut list.last_mut().expect("a line to be indented under").below
        });
        list.push(Line { keys: keys.into(), explanation: explanation.into(), below: Vec::new() });
    }
    let count = top.len();
    let sections: BTreeMap<_, _> = top.into_iter().map(|it| (it.keys, it.below)).collect();
    assert_eq!(sections.len(), count, "two sections have one name");
    sections
}

/// A row that has no more than `key` asks for.
fn row_for(key: &str) -> Node {
    let key = key.replace('*', "?");
    let mut row = Node::field(key.trim_end_matches('/').to_owned(), Span::default(), "".into());
    if let Some(topic) = key.strip_prefix('<') {
        (row.label, row.topic) = ("?".into(), topic.trim_end_matches('>').to_owned().leak());
    } else if let Some((label, note)) = key.trim_end_matches(')').split_once(" (") {
        (row.label, row.note) = (label.to_owned().into(), note.to_owned().into());
    } else if let Some((label, value)) = key.split_once(" = ") {
        (row.label, row.value) = (label.to_owned().into(), value.to_owned().into());
    } else if key.ends_with('/') {
        row.kind = Kind::Group;
    }
    row
}

struct Reach<'a> {
    sections: &'a BTreeMap<String, Vec<Line>>,
    entered: BTreeSet<&'a str>,
    /// All the code, which spells every label.
    code: String,
    faults: Vec<String>,
}

impl<'a> Reach<'a> {
    fn enter(&mut self, shader: &Document, section: &'a str, path: &mut Vec<Node>) {
        if self.entered.insert(section) {
            self.visit(shader, &self.sections[section], path);
        }
    }

    fn visit(&mut self, shader: &Document, lines: &'a [Line], path: &mut Vec<Node>) {
        for Line { keys, explanation, below } in lines {
            if keys.starts_with('@') {
                self.enter(shader, keys, path);
                continue;
            }
            for (index, key) in keys.split('|').enumerate() {
                path.push(row_for(key));
                if !explanation.is_empty() && shader.explain(path) != Some(explanation) {
                    self.faults.push(format!("an earlier line hides `{key}: {explanation}`"));
                }
                let mut words = key.split(['*', '/', '<', '>', '(', ')', '=']).map(str::trim);
                if !words.all(|word| self.code.contains(word)) {
                    self.faults.push(format!("no row is called `{key}`"));
                }
                if index == 0 {
                    self.visit(shader, below, path);
                }
                path.pop();
            }
            let is_sentence = explanation.is_empty() || explanation.ends_with('.');
            if !is_sentence || explanation.chars().count() > MOST_LETTERS {
                self.faults.push(format!("`{explanation}` is not one short line"));
            }
        }
    }
}

#[test]
fn every_explanation_can_be_reached() {
    let (sections, code) = (sections(), sources(".rs").collect());
    let mut reach = Reach { sections: &sections, entered: [].into(), code, faults: Vec::new() };
    for (section, start) in [
        ("@spirv", &b"\x03\x02\x23\x07"[..]),
        ("@anywhere", b"\x03\x02\x23\x07"),
        ("@d3d9", b"\x00\x02\xFF\xFF\xFF\xFF\x00\x00"),
        ("@container", b"DXBC"),
    ] {
        let shader = Document::open(start.to_vec()).unwrap();
        reach.enter(&shader, section, &mut Vec::new());
    }
    assert!(reach.faults.is_empty(), "{:#?}", reach.faults);
    assert!(reach.entered.into_iter().eq(sections.keys()), "a section is never named");
}

#[test]
fn a_name_from_the_shader_is_not_taken_for_a_label() {
    let text = "OpName %f \"Header\"\n%void = OpTypeVoid\n%t = OpTypeFunction %void\n\
        %f = OpFunction %void None %t\nOpFunctionEnd";
    let shader = Document::open(text.as_bytes().to_vec()).unwrap();
    let headers = shader.outline();
    let headers = headers.iter().filter(|row| row.label == "Header");
    let found: Vec<_> = headers.map(|row| shader.explain(&[row]).unwrap()).collect();
    assert!(found[0].starts_with("Five 32-bit words") && found[1].starts_with("A function"));
}

#[test]
fn a_row_means_the_same_wherever_its_parent_stands() {
    fn gather(shader: &Document, rows: &Children, path: &mut Vec<Node>, found: &mut Meanings) {
        for row in rows.iter() {
            let (children, parent) = (row.children.clone(), path.last());
            let is_in_block = parent.is_some_and(|it| it.topic == "block");
            let key = match (path.len(), &*row.label) {
                (1, "Tag" | "Size") => Some(row.label.to_string()),
                _ => parent.filter(|_| is_in_block).map(|it| format!("{} {}", it.label, row.label)),
            };
            path.push(row);
            key.into_iter()
                .for_each(|it| _ = found.entry(it).or_default().insert(shader.explain(path)));
            gather(shader, &children, path, found);
            path.pop();
        }
    }
    type Meanings = BTreeMap<String, BTreeSet<Option<&'static str>>>;
    let mut found = Meanings::new();
    for name in ["inlined.ps_5_0.dxbc", "basic.ps_6_0.debug.dxil", "layout.ps_6_0.dxil"] {
        let file = files_under(&fixture_path("directx")).find(|it| it.ends_with(name)).unwrap();
        let shader = Document::open(fs::read(file).unwrap()).unwrap();
        gather(&shader, &shader.outline(), &mut Vec::new(), &mut found);
    }
    assert!(found.contains_key("Tag") && found.contains_key("Metadata Value"));
    found.retain(|_, meanings| meanings.len() > 1);
    assert!(found.is_empty(), "{found:#?}");
}
