//! DXIL's types, constants, metadata and code. Codes are those of LLVM 3.7's records.

use super::{Extreme, long};
use crate::bitcode::{Dxil, Record, text};

const FLOAT: u64 = 2;
const NEXT_TYPE: u64 = Dxil::TYPES;

pub const ALL: &[Extreme] = &[
    ("nested-blocks", |n| Dxil::nested_blocks(n)),
    ("nested-arrays", |n| buffer_of(chain(n, |inner| vec![11, 1, inner]), "m", 1)),
    ("nested-pointers", |n| buffer_of(chain(n, |inner| vec![8, inner, 0]), "m", 1)),
    ("nested-structures", |n| buffer_of(chain(n, |inner| vec![20, 0, inner]), "m", 1)),
    ("doubling-structures", |_| buffer_of(chain(200, |inner| vec![18, 0, inner, inner]), "m", 1)),
    ("doubling-structures-with-long-names", |n| {
        buffer_of(chain(30, |inner| vec![20, 0, inner, inner]), &long(n), 1)
    }),
    ("structure-made-of-itself", |_| buffer_of(vec![vec![20, 0, NEXT_TYPE, NEXT_TYPE]], "m", 1)),
    ("wide-structure", |n| buffer_of(vec![record(&[20, 0], FLOAT, n)], "m", 1)),
    ("many-buffers-with-a-long-name", |n| buffer_of(vec![record(&[20, 0], FLOAT, n)], &long(n), n)),
    ("nested-constants", |n| {
        let mut module = Dxil::default();
        let mut value = module.number(1);
        (0..n).for_each(|_| value = module.constant(0, vec![7, value, value]));
        module.body = vec![vec![10, value]];
        module.file()
    }),
    ("large-constant-used-often", |n| {
        let mut module = Dxil::default();
        module.types.push(vec![11, n.into(), 1]);
        let value = module.constant(NEXT_TYPE, record(&[22], 7, n));
        module.body = vec![vec![10, value]; n as usize];
        module.file()
    }),
    ("nested-metadata", |n| {
        let mut module = Dxil::default();
        let mut node = module.tuple(&[]);
        (0..n).for_each(|_| node = module.tuple(&[node, node, node + 2]));
        module.tuple(&[]);
        module.list("dx.entryPoints", &[node]);
        module.file()
    }),
    ("long-string-used-often", |n| {
        let mut module = Dxil::default();
        let string = module.string(&long(n));
        let nodes: Vec<_> = (0..n).map(|_| module.tuple(&[string, string])).collect();
        let all = module.tuple(&vec![string; n as usize]);
        module.list("dx.source.args", &[all]);
        module.list("dx.source.contents", &nodes);
        module.list("dx.entryPoints", &nodes);
        module.file()
    }),
    ("long-function-name-used-often", |n| {
        let mut module = Dxil::default();
        module.symbols.push(text(&[1, 0], &format!("dx.op.{}", long(n))));
        module.body = [vec![vec![34, 0, 0, 0]; n as usize], vec![vec![10]]].concat();
        module.file()
    }),
    ("long-type-name-used-often", |n| {
        let mut module = Dxil::default();
        module.types.extend([text(&[19], &long(n)), vec![20, 0], record(&[20, 0], NEXT_TYPE, n)]);
        let value = module.constant(NEXT_TYPE, vec![3]);
        module.constant(NEXT_TYPE + 1, vec![3]);
        module.body = [vec![vec![10, value]; n as usize], vec![vec![10, value + 1]]].concat();
        module.file()
    }),
    ("long-block-name-used-often", |n| {
        let (body, local_symbols) = (vec![vec![11, 0]; n as usize], vec![text(&[2, 0], &long(n))]);
        Dxil { body, local_symbols, ..Dxil::default() }.file()
    }),
    ("long-attribute-used-often", |n| {
        let attribute_group = [text(&[3, 1, 0, 3], &long(n)), vec![0]].concat();
        let body = [vec![vec![34, 1, 0, 0]; n as usize], vec![vec![10]]].concat();
        Dxil { attribute_group, body, ..Dxil::default() }.file()
    }),
    ("chain-of-blocks", |n| {
        let branches = (1..=n).map(|next| vec![11, next.into()]);
        Dxil { body: branches.chain([vec![10]]).collect(), ..Dxil::default() }.file()
    }),
    ("many-globals-with-one-large-initializer", |n| {
        let mut module = Dxil::default();
        module.types.push(vec![11, n.into(), 1]);
        module.globals.extend(vec![vec![7, NEXT_TYPE, 3, u64::from(n) + 2, 0]; n as usize]);
        module.constant(NEXT_TYPE, record(&[22], 7, n));
        module.file()
    }),
    ("wide-switch", |n| {
        let mut module = Dxil::default();
        let value = module.number(1);
        let cases = (1..=n).flat_map(|block| [value, block.into()]);
        module.body = vec![[12, 1, value, 1].into_iter().chain(cases).collect()];
        module.body.extend(vec![vec![10]; n as usize]);
        module.file()
    }),
    ("many-functions-with-many-parameters", |n| {
        let mut module = Dxil::default();
        module.types.push(record(&[21, 0, 0], FLOAT, n));
        module.globals.extend(vec![vec![8, NEXT_TYPE, 0, 1]; n as usize]);
        module.file()
    }),
];

fn record(start: &[u64], repeated: u64, count: u32) -> Record {
    [start, &vec![repeated; count as usize]].concat()
}

/// Types, each made from the one before it.
fn chain(depth: u32, level: fn(u64) -> Record) -> Vec<Record> {
    [FLOAT].into_iter().chain(NEXT_TYPE..).take(depth as usize).map(level).collect()
}

/// `count` constant buffers of the last of `types`. They and all members have one name.
pub fn buffer_of(types: Vec<Record>, name: &str, count: u32) -> Vec<u8> {
    let mut module = Dxil::default();
    let (zero, one, name) = (module.meta_number(0), module.meta_number(1), module.string(name));
    let tag = module.meta_number(6);
    let (field, mut annotations) = (module.tuple(&[tag, name]), vec![zero]);
    for (id, record) in (NEXT_TYPE..).zip(&types) {
        let fields = [vec![one], vec![field; record.len() - 2]].concat();
        annotations.extend([module.meta_undefined(id), module.tuple(&fields)]);
    }
    let symbol = annotations[annotations.len() - 2];
    let buffer = module.tuple(&[zero, symbol, name, zero, zero, one, one]);
    let (none, buffers) = (module.tuple(&[]), module.tuple(&vec![buffer; count as usize]));
    let (resources, annotations) =
        (module.tuple(&[none, none, buffers]), module.tuple(&annotations));
    module.list("dx.resources", &[resources]);
    module.list("dx.typeAnnotations", &[annotations]);
    module.types.extend(types);
    module.file()
}
