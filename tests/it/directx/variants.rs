//! Legal containers that today's compilers do not write, and extreme ones.

use shaderscope::model::Diagnostics;

use super::*;

#[test]
fn version_0_finds_its_stage_wherever_the_program_lies() {
    let mut parts = split(&fixture("stages.hs_6_0.val1_0.dxil"));
    // An odd size leaves every later part unaligned.
    parts.insert(0, (*b"PRIV", vec![1; 3]));
    for _ in 0..parts.len() {
        parts.rotate_left(1);
        let state = assert_problems(assemble(&parts), &[]).interface().pipeline_state.unwrap();
        assert_eq!(values(state.facts, "Output control points"), ["4"]);
    }
}

#[test]
fn longer_records_of_a_later_version_are_read_at_their_stride() {
    let lengthen = |psv: &mut Vec<u8>, size_field: usize, records: usize| {
        let size = usize::from(psv[size_field]);
        for record in (1..=records).rev() {
            let end = size_field + 4 + record * size;
            psv.splice(end..end, [0xEE; 12]);
        }
        psv[size_field] += 12;
    };
    let bytes = edited(VERTEX, b"PSV0", |psv| {
        // Elements, resources and runtime information: last first, so that the offsets hold.
        for (size_field, records) in [(172, 6), (60, 2), (0, 1)] {
            lengthen(psv, size_field, records);
        }
    });
    let [later, now] = [bytes, fixture(VERTEX)].map(|bytes| {
        let state = assert_problems(bytes, &[]).interface().pipeline_state.unwrap();
        let lowers: Vec<_> = state.resources.iter().map(|it| it.lower.value).collect();
        (
            lowers,
            state.matrices[0].rows.clone(),
            state.input_to_output,
            values(state.facts, "Entry point"),
        )
    });
    assert_eq!(later, now);
}

#[test]
fn many_parts_are_all_there() {
    let document = assert_problems(assemble(&vec![(*b"NEXT", vec![0; 4]); 100_000]), &[]);
    assert_eq!(document.outline().len(), 100_001);
}

#[test]
fn many_offsets_to_one_large_part_read_it_once() {
    let (count, payload) = (100_000, 1 << 20);
    let start = 32 + count * 4;
    let header = words(&[1, start + 8 + payload, count]);
    let part = [b"PRIV", &words(&[payload])[..], &vec![0; payload as usize]].concat();
    let offsets = words(&vec![start; count as usize]);
    let document = open([b"DXBC", &[0; 16][..], &header, &offsets, &part].concat());
    assert_eq!(document.outline().len(), 2);
    let problems = document.diagnostics();
    assert_eq!((problems.total(), problems.listed().len()), (count - 1, Diagnostics::LIMIT));
}

#[test]
fn many_elements_that_share_a_long_name_cost_little() {
    let count = 100_000;
    let elements = (0..count).flat_map(|index| words(&[8 + count * 24 + index, 0, 0, 3, 0, 15]));
    let name = [vec![b'A'; 1 << 22], vec![0]].concat();
    let part = [words(&[count, 8]), elements.collect(), name].concat();
    let document = Document::open(assemble(&[(*b"ISGN", part)])).unwrap();
    assert_eq!(problems(&document), [("signature/too-many-elements".into(), Span::new(44, 4))]);
    let names: usize = document.interface().inputs.iter().map(|it| it.name.value.len()).sum();
    assert!((1..2 << 20).contains(&names));
    assert_eq!(row(&document, &["ISGN", "Elements"]).children.len(), 100_000);
}

#[test]
fn resources_past_the_limit_stay_in_the_tree_and_are_reported() {
    let count = 100_001;
    let bytes = edited("stages.hs_6_0.val1_0.dxil", b"PSV0", |psv| {
        psv.splice(
            28..,
            [words(&[count, 16]), words(&[2, 0, 0, 0]).repeat(count as usize)].concat(),
        );
    });
    let count_field = Span::new(body(&bytes, b"PSV0") + 28, 4);
    let document = Document::open(bytes).unwrap();
    assert_eq!(problems(&document), [("psv/too-many-resources".into(), count_field)]);
    assert_eq!(document.interface().pipeline_state.unwrap().resources.len(), 100_000);
    assert_eq!(row(&document, &["PSV0", "Resources"]).children.len(), 2 + 100_001);
}
