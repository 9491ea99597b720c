//! Entry points, versions and flags, for the overview.

use super::item::{Item, plain_name};
use super::sources::source_list;
use crate::dxil::module::Module;
use crate::model::{Fact, Spanned, counted};

const MOST_ENTRY_POINTS: usize = 256;
const MOST_ARGUMENTS: usize = 1024;

const FLAGS_TAG: u32 = 0;
const THREADS_TAG: u32 = 4;
const KIND_TAG: u32 = 8;
const MESH_TAG: u32 = 9;
const AMPLIFICATION_TAG: u32 = 10;
const WAVE_SIZE_TAG: u32 = 11;
const WAVE_RANGE_TAG: u32 = 23;

const KINDS: &str = "pixel|vertex|geometry|hull|domain|compute|library|ray generation|intersection|any hit|\
    closest hit|miss|callable|mesh|amplification|node";

/// By bit.
const FLAGS: &str = "optimizations disabled|math refactoring disabled|doubles|early depth and stencil|\
    raw and structured buffers|low precision|double extensions|msad|all resources bound|\
    viewport and render target index|inner coverage|stencil reference|tiled resources|\
    typed UAV loads of additional formats|level 9 comparison filtering|64 UAVs|UAVs at every stage|\
    raw and structured buffers on shader model 4|rasterizer-ordered views|wave operations|64-bit integers|\
    view ID|barycentrics|native 16-bit types|shading rate|ray tracing tier 1.1|sampler feedback|\
    64-bit atomics on typed resources|64-bit atomics on group-shared memory|\
    derivatives in mesh and amplification shaders|resource heap indexing|sampler heap indexing|\
    64-bit atomics on heap resources|resources do not alias|advanced texture operations|\
    writable multisampled textures||comparison sampling with gradient or bias|extended command information|\
    derivatives|needs a thread group";

#[derive(Default)]
pub struct Facts {
    pub shader: Vec<Fact>,
    pub compiler: Vec<Fact>,
    pub requirements: Vec<Fact>,
}

impl Facts {
    pub(in crate::dxil) fn of(module: &Module) -> Self {
        let first = Item::first(module, "dx.entryPoints");
        let version = |item: Item, at| {
            Some(item.spanned(format!("{}.{}", item.at(at).number()?, item.at(at + 1).number()?)))
        };
        let text = |item: Item| Some(item.spanned(item.text())).filter(|it| !it.value.is_empty());
        let arguments = source_list(module, "args").next().map(|list| {
            let words = list.items().take(MOST_ARGUMENTS).map(|it| it.text());
            let words =
                words.map(|word| if word.contains(' ') { format!("\"{word}\"") } else { word });
            list.spanned(words.collect::<Vec<_>>().join(" "))
        });
        let mut shader = entry_points(module);
        shader.extend(facts([
            ("Thread group", thread_group(first).map(|it| it.map(times))),
            ("Shader flags", flags(first)),
        ]));
        let compiler = facts([
            ("Compiler", text(Item::first(module, "llvm.ident").at(0))),
            ("Validator version", version(Item::first(module, "dx.valver"), 0)),
            ("Main file", source_list(module, "mainFileName").next().and_then(|it| text(it.at(0)))),
            ("Arguments", arguments),
        ]);
        let model = version(Item::first(module, "dx.shaderModel"), 1);
        Self {
            shader,
            compiler,
            requirements: facts([("Shader model", model), ("Wave size", wave_size(first))]),
        }
    }
}

fn facts<const N: usize>(rows: [(&str, Option<Spanned<String>>); N]) -> Vec<Fact> {
    rows.into_iter()
        .filter_map(|(label, it)| it.map(|it| Fact::new(label, it.value, it.span)))
        .collect()
}

fn times([x, y, z]: [u32; 3]) -> String {
    format!("{x} × {y} × {z}")
}

fn entry_points(module: &Module) -> Vec<Fact> {
    let mut entries =
        Item::list(module, "dx.entryPoints").filter(|entry| !entry.at(1).bytes().is_empty());
    let describe = |entry: Item| {
        let mut name = plain_name(entry.at(1).bytes());
        // Only a library's entries say what kind they are.
        if let Some(kind) = entry.at(4).tagged(KIND_TAG).number() {
            name += " (";
            name += &KINDS
                .split('|')
                .nth(kind as usize)
                .map_or_else(|| format!("kind {kind}"), str::to_owned);
            name.extend(thread_group(entry).map(|it| format!(", {} threads", times(it.value))));
            name.extend(wave_size(entry).map(|it| format!(", wave size {}", it.value)));
            name += ")";
        }
        Fact::new("Entry point", name, entry.span())
    };
    let mut facts: Vec<_> = entries.by_ref().take(MOST_ENTRY_POINTS).map(describe).collect();
    if let more @ 1.. = entries.count() {
        facts.push(Fact::new(
            "Entry point",
            format!("and {}", counted(more, "other")),
            Default::default(),
        ));
    }
    facts
}

pub fn thread_group(entry: Item) -> Option<Spanned<[u32; 3]>> {
    let properties = entry.at(4);
    let states = [MESH_TAG, AMPLIFICATION_TAG].map(|tag| properties.tagged(tag).at(0));
    let sizes =
        [properties.tagged(THREADS_TAG)].into_iter().chain(states).find(|it| it.exists())?;
    Some(sizes.spanned([sizes.at(0).number()?, sizes.at(1).number()?, sizes.at(2).number()?]))
}

fn wave_size(entry: Item) -> Option<Spanned<String>> {
    let sizes = [WAVE_RANGE_TAG, WAVE_SIZE_TAG]
        .map(|tag| entry.at(4).tagged(tag))
        .into_iter()
        .find(|it| it.exists())?;
    let [least, most, preferred] = [0, 1, 2].map(|at| sizes.at(at).number().filter(|&it| it != 0));
    let mut text = least?.to_string();
    text.extend(most.map(|most| format!(" to {most}")));
    text.extend(preferred.map(|preferred| format!(", preferably {preferred}")));
    Some(sizes.spanned(text))
}

fn flags(entry: Item) -> Option<Spanned<String>> {
    let mask = entry.at(4).tagged(FLAGS_TAG).wide_number().filter(|&mask| mask != 0)?;
    let name = |bit: usize| {
        FLAGS
            .split('|')
            .nth(bit)
            .filter(|it| !it.is_empty())
            .map_or_else(|| format!("bit {bit}"), str::to_owned)
    };
    let names: Vec<_> = (0..64).filter(|bit| mask >> bit & 1 == 1).map(name).collect();
    Some(entry.at(4).spanned(names.join(", ")))
}
