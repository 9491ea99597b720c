//! Containers, the parts whose tables point at each other, and Direct3D 9's constant table.

use super::{Extreme, long};
use crate::build::{container, words};

pub const ALL: &[Extreme] = &[
    ("many-parts", |n| container(&Vec::from_iter((0..n).map(|tag| (tag.to_le_bytes(), vec![]))))),
    ("many-programs", |n| container(&vec![(*b"SHEX", words(&[0x50, 3, RET])); n as usize])),
    ("many-offsets-of-one-part", |n| {
        let part =
            [vec![u32::from_le_bytes(*b"SHEX"), 8 + 4 * n, 0x50, 2 + n], repeated(&[RET], n)];
        let table = [vec![0, 0, 0, 0, 1, 48 + 8 * n, n], repeated(&[32 + 4 * n], n)];
        [b"DXBC".to_vec(), words(&table.concat()), words(&part.concat())].concat()
    }),
    ("many-library-functions", |n| {
        let function = container(&[(*b"SHEX", words(&[0xFFF0_0050, 3, RET]))]);
        let header = [vec![1, 0, 0, n, 20], repeated(&[0, 20 + 8 * n], n)].concat();
        let functions = vec![(*b"LIBF", function); n as usize];
        container(&[vec![(*b"LIBH", with_name(&header, &long(n)))], functions].concat())
    }),
    ("many-library-functions-with-doubling-types", |n| {
        let function = definitions(&structures(30, 2, |index| index + 1), 1, 1, "m");
        container(&vec![(*b"LIBF", function); n as usize / 100])
    }),
    ("nested-containers", |n| {
        let level = |depth| {
            let size = 44 * (n - depth);
            [&b"DXBC"[..], &words(&[0, 0, 0, 0, 1, size, 1, 36]), b"LIBF", &words(&[size - 44])]
                .concat()
        };
        (0..n).flat_map(level).collect()
    }),
    ("many-signature-elements", |n| {
        let table = [vec![n, 8], repeated(&[8 + 24 * n, 0, 0, 3, 0, 0xF0F], n)].concat();
        let signature = with_name(&table, &long(n));
        let code = (*b"SHEX", words(&[0x1_0050, 3, RET]));
        container(&[(*b"ISGN", signature.clone()), (*b"OSGN", signature), code])
    }),
    ("nested-types", |n| definitions(&structures(n, 1, |index| index + 1), 1, 1, "m")),
    ("ring-of-types", |n| definitions(&structures(n, 2, |index| (index + 1) % n), 1, 1, "m")),
    ("doubling-types-with-long-names", |n| {
        definitions(&structures(60, 2, |index| index + 1), 1, 1, &long(n))
    }),
    ("many-variables-of-a-wide-type", |n| definitions(&structures(1, n / 2, |_| 1), 1, n, "m")),
    ("many-buffers-with-a-long-name", |n| definitions(&structures(0, 0, |_| 0), n, n, &long(n))),
    ("many-interface-slots", |n| {
        let (classes, slots, ids) = (36, 36 + 12 * n, 36 + 28 * n);
        let tables = [
            vec![0, n, n, n, 0, classes, slots, 0, 0],
            repeated(&[ids + 8 * n, 0, 0], n),
            repeated(&[1, n, ids, ids + 4 * n], n),
            repeated(&[0, 0], n),
        ];
        let code = (*b"SHEX", words(&[0x50, 3, RET]));
        container(&[(*b"IFCE", with_name(&tables.concat(), &long(n))), code])
    }),
    ("many-tables-of-many-ranges", |n| {
        let (table, header) = (24 + 12 * n, vec![1, n, 24, 0, 0, 0]);
        let ranges = repeated(&[0, 1, 0, 0, 0], n);
        let body = [header, repeated(&[0, 0, table], n), vec![n, table + 8], ranges];
        container(&[(*b"RTS0", words(&body.concat()))])
    }),
    ("many-bindings-against-many-ranges", |n| {
        let count = n.min(4096);
        let ranges = (0..count).flat_map(|register| [2, 1, register, 0, register]);
        let table = [1, 1, 24, 0, 0, 0, 0, 0, 36, count, 44].into_iter().chain(ranges);
        let declarations = (0..n).flat_map(|register| [0x0400_0059, 0x0020_8E46, register, 1]);
        let code = [0x50, 3 + 4 * n].into_iter().chain(declarations).chain([RET]);
        container(&[
            (*b"SHEX", words(&Vec::from_iter(code))),
            (*b"RTS0", words(&Vec::from_iter(table))),
        ])
    }),
    ("many-pipeline-bindings", |n| {
        let state = [vec![24, 0, 0, 0, 0, 0, 0, n, 16], repeated(&[2, 0, 0, u32::MAX], n)];
        container(&[(*b"PSV0", words(&state.concat()))])
    }),
    ("many-false-starts", |n| {
        let starts = [u32::from_le_bytes(*b"DXBC"), 0, 0, 0, 0, 1, 64 * n, n];
        let module = [0x0723_0203, 0x1_0000, 0, 9, 0, 0x0007_0005, 0xFFFE_0300, 0x0001_FFFE];
        words(&[vec![7], repeated(&[starts, module].concat(), 2 * n)].concat())
    }),
    ("many-exports-that-share-a-long-array", |n| {
        let section = |kind, body: Vec<u8>| [words(&[kind, body.len() as u32]), body].concat();
        let functions = [vec![n, 44], repeated(&[0, 0, u32::MAX, 0, 6, 0, 0, 0, 0, 0, 0], n)];
        let sections = [
            section(1, with_name(&[], &long(n))),
            section(2, words(&[vec![n], repeated(&[0], n)].concat())),
            section(4, words(&functions.concat())),
        ];
        let [first, second] = [0, 1].map(|index| sections[index].len() as u32);
        let header = words(&[0x10, 3, 20, 20 + first, 20 + first + second]);
        container(&[(*b"RDAT", [header, sections.concat()].concat())])
    }),
    ("many-debug-streams", |n| {
        const BLOCK: u32 = 4096;
        let (streams, blocks) = (n / 2, (4 + 4 * (n / 2)).div_ceil(BLOCK));
        let magic = b"Microsoft C/C++ MSF 7.00\r\n\x1aDS\0\0\0".to_vec();
        let header = [magic, words(&[BLOCK, 1, 2 + blocks, 4 + 4 * streams, 0, 1])].concat();
        let directory = [vec![streams], repeated(&[0], streams)].concat();
        let mut pieces = [header, words(&Vec::from_iter(2..2 + blocks)), words(&directory)];
        pieces.iter_mut().for_each(|it| it.resize(it.len().next_multiple_of(BLOCK as usize), 0));
        pieces.concat()
    }),
    ("d3d9-doubling-types-with-long-names", |n| constant_table(14, |index| index + 1, &long(n))),
    ("d3d9-ring-of-types", |_| constant_table(2, |index| 1 - index, "m")),
    ("d3d9-many-constant-tables", |n| {
        let program = constant_table(13, |index| index + 1, "m");
        let (version, rest) = program.split_at(4);
        let (comment, end) = rest.split_at(rest.len() - 4);
        [version, &comment.repeat(n as usize / 100), end].concat()
    }),
];

const RET: u32 = 0x0100_003E;

fn repeated(record: &[u32], count: u32) -> Vec<u32> {
    record.repeat(count as usize)
}

/// The tables, and then a string.
fn with_name(tables: &[u32], name: &str) -> Vec<u8> {
    let mut bytes = [&words(tables), name.as_bytes()].concat();
    bytes.resize((bytes.len() + 1).next_multiple_of(4), 0);
    bytes
}

/// Each structure's count of members, and the index of their type. One past the last is a float.
pub fn structures(count: u32, members: u32, inner: impl Fn(u32) -> u32) -> Vec<(u32, u32)> {
    (0..count).map(|index| (members, inner(index))).collect()
}

/// A shader model 4 shader whose buffers share their variables, which are of the first type.
/// Everything has one name.
pub fn definitions(types: &[(u32, u32)], buffers: u32, variables: u32, name: &str) -> Vec<u8> {
    let (bindings_at, buffers_at) = (28, 28 + 32 * buffers);
    let variables_at = buffers_at + 24 * buffers;
    let mut offsets = vec![variables_at + 24 * variables];
    types
        .iter()
        .for_each(|(members, _)| offsets.push(offsets[offsets.len() - 1] + 16 + 12 * members));
    let name_at = offsets[types.len()] + 16;
    let mut tables = vec![buffers, buffers_at, buffers, bindings_at, 0xFFFF_0400, 0, name_at];
    tables.extend((0..buffers).flat_map(|register| [name_at, 0, 0, 0, 0, register, 1, 0]));
    tables.extend(repeated(&[name_at, variables, variables_at, 16, 0, 0], buffers));
    tables.extend(repeated(&[name_at, 0, 16, 2, offsets[0], 0], variables));
    for (&(members, inner), offset) in types.iter().zip(&offsets) {
        tables.extend([5, 0x1_0001, members << 16, offset + 16]);
        tables.extend((0..members).flat_map(|at| [name_at, offsets[inner as usize], 4 * at]));
    }
    tables.extend([0x3_0000, 0x1_0001, 0, 0]);
    // `mov r0.x, cb0[0].x`, whose hint looks the variable up.
    let load = [0x0600_0036, 0x0010_0012, 0, 0x0020_800A, 0, 0];
    let code = [vec![0x40, 3 + 6 * variables], repeated(&load, variables), vec![RET]].concat();
    container(&[(*b"RDEF", with_name(&tables, name)), (*b"SHDR", words(&code))])
}

/// One constant. Each of `count` structures has two members of the type that `inner` gives.
fn constant_table(count: u32, inner: fn(u32) -> u32, name: &str) -> Vec<u8> {
    let offset = |index| 48 + 32 * index;
    let name_at = offset(count) + 16;
    let mut tables = vec![28, name_at, 0xFFFE_0300, 1, 28, 0, name_at];
    tables.extend([name_at, 2, 1, offset(0), 0]);
    for index in 0..count {
        let member = [name_at, offset(inner(index))];
        tables
            .extend([&[5, 0x1_0001, 0x2_0001, offset(index) + 16][..], &member, &member].concat());
    }
    tables.extend([0x3_0000, 0x1_0001, 1, 0]);
    let comment = [b"CTAB".to_vec(), with_name(&tables, name)].concat();
    [words(&[0xFFFE_0300, (comment.len() as u32) << 14 | 0xFFFE]), comment, words(&[0xFFFF])]
        .concat()
}
