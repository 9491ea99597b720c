//! The expected faults are those that the fixtures' sources were written to have.

use shaderscope::analysis::{LinkReport, link};
use shaderscope::{Document, Edit, Rules, assemble, edit};

use super::{directx, spirv};

fn linked(shaders: &[Document]) -> LinkReport {
    link(&shaders.iter().map(|it| ("shader", &**it)).collect::<Vec<_>>(), None)
}

/// Each finding's code, and the first name in its message.
fn findings(report: &LinkReport) -> Vec<String> {
    let all = report.findings.listed().iter().map(|it| &it.diagnostic);
    let mut all: Vec<_> = all
        .map(|it| format!("{} {}", it.code, it.message.split('`').nth(1).unwrap_or("-")))
        .collect();
    all.sort();
    all
}

#[test]
fn matching_stages_fit_in_either_order() {
    for suffix in ["5_0.dxbc", "6_0.dxil"] {
        let report =
            linked(&["link.good.ps_", "link.vs_"].map(|it| directx(&format!("{it}{suffix}"))));
        assert!(report.fits() && report.findings.total() == 0, "{report:?}");
        assert_eq!((report.boards[0].from.shader, report.boards[0].wires.len()), (1, 3));
    }
    let report = linked(&["tess.quad.ds_5_0.dxbc", "tess.quad.hs_5_0.dxbc"].map(directx));
    assert!(report.fits(), "{report:?}");
    assert_eq!(report.boards[1].to.title, "domain shader, patch constants");
}

#[test]
fn each_mismatch_is_named() {
    for suffix in ["5_0.dxbc", "6_0.dxil"] {
        let report =
            linked(&["link.vs_", "link.bad.ps_"].map(|it| directx(&format!("{it}{suffix}"))));
        let expected = [
            "link/missing TANGENT0",
            "link/register NORMAL0",
            "link/register TEXCOORD0",
            "link/type TEXCOORD0",
        ];
        assert_eq!(findings(&report), expected);
    }
}

#[test]
fn what_cannot_be_checked_does_not_fit() {
    assert!(!linked(&[directx("doubles.cs_5_0.dxbc")]).fits());
    let mixed = linked(&["link.vs_5_0.dxbc", "link.good.ps_6_0.dxil"].map(directx));
    assert_eq!(findings(&mixed), ["link/mixed-formats -"]);
    let gap = linked(&["tess.quad.hs_5_0.dxbc", "minprec.ps_5_0.dxbc"].map(directx));
    assert!(!gap.fits() && gap.unchecked[0].contains("missing"));
}

#[test]
fn a_root_signature_has_exactly_its_gaps() {
    let expected = [
        "binding/absent counts",
        "binding/range-too-short layers",
        "binding/visibility Camera",
        "binding/wrong-space detail",
    ];
    for name in ["uncovered.ps_5_1.dxbc", "uncovered.ps_6_0.dxil"] {
        assert_eq!(
            findings(&linked(&[name, "uncovered.1_1.rts0"].map(directx))),
            expected,
            "{name}"
        );
    }
    assert!(linked(&["uncovered.vs_6_0.dxil", "uncovered.1_1.rts0"].map(directx)).fits());
}

#[test]
fn an_embedded_root_signature_is_checked_by_validation() {
    let codes = |signature: &str| {
        let signature = assemble(signature.as_bytes(), &Default::default()).bytes;
        let body = Document::open(signature).unwrap();
        let body = body.bytes().slice(body.parts()[0].span.range()).slice(8..);
        let shader = directx("link.good.ps_5_0.dxbc");
        let changed = edit(shader.bytes(), &[Edit::Set("RTS0".parse().unwrap(), body)]).unwrap();
        let verdict = Document::open(changed).unwrap().validate(&Rules::default());
        let all = verdict.diagnostics.listed().iter().map(|it| it.code.to_string());
        all.filter(|code| code.starts_with("binding/")).collect::<Vec<_>>()
    };
    assert_eq!(codes("DescriptorTable(SRV(t0)), StaticSampler(s0)"), [""; 0]);
    assert_eq!(codes("SRV(t0), StaticSampler(s0)"), ["binding/needs-table"]);
    let denied =
        "RootFlags(DENY_PIXEL_SHADER_ROOT_ACCESS), DescriptorTable(SRV(t0)), StaticSampler(s0)";
    assert_eq!(codes(denied), ["binding/denied"]);
}

#[test]
fn vulkan_links_by_location_component_and_type() {
    let stage = |model, storage, ty, place: &str| {
        let declarations =
            format!("%p = OpTypePointer {storage} %{ty}\n%v = OpVariable %p {storage}");
        spirv(model, &format!("OpName %v \"v\"\nOpDecorate %v {place}"), &declarations)
    };
    for (ty, place, expected) in [
        ("float2", "Location 1", &[][..]),
        ("float", "Location 1", &[]),
        ("float2", "BuiltIn PointCoord", &[]),
        ("float2", "Location 0", &["link/missing v"]),
        ("float3", "Location 1", &["link/mask v"]),
        ("uint2", "Location 1", &["link/type v"]),
        ("float", "Location 1\nOpDecorate %v Component 2", &["link/missing v"]),
    ] {
        let vertex = stage("Vertex", "Output", "float2", "Location 1");
        let report = linked(&[vertex, stage("Fragment", "Input", ty, place)]);
        assert_eq!(findings(&report), expected, "{ty} at {place}");
    }
}

#[test]
fn one_binding_must_be_of_one_kind() {
    let stage = |model, storage, offset| {
        let decorations = format!(
            "OpName %u \"u\"\nOpMemberName %b 0 \"m\"\nOpDecorate %u DescriptorSet 0\nOpDecorate %u Binding 3
            OpDecorate %b Block\nOpMemberDecorate %b 0 Offset {offset}"
        );
        let declarations = format!(
            "%b = OpTypeStruct %float\n%p = OpTypePointer {storage} %b\n%u = OpVariable %p {storage}
            %q = OpTypePointer Private %float\n%v = OpVariable %q Private"
        );
        spirv(model, &decorations, &declarations)
    };
    let with = |fragment| findings(&linked(&[stage("Vertex", "Uniform", 0), fragment]));
    assert_eq!(with(stage("Fragment", "Uniform", 0)), [""; 0]);
    assert_eq!(with(stage("Fragment", "StorageBuffer", 0)), ["binding/conflict u"]);
    assert_eq!(with(stage("Fragment", "Uniform", 4)), ["binding/layout u.m"]);
}

#[test]
fn a_mismatch_says_which_of_several_stages_it_is_with() {
    let [vertex, pixel] = ["link.vs_5_0.dxbc", "link.bad.ps_5_0.dxbc"].map(directx);
    let report = link(&[("a", &*vertex), ("b", &*vertex), ("c", &*pixel)], None);
    let with = |name: &str| {
        let findings = report.findings.listed().iter();
        findings.filter(|it| it.diagnostic.message.ends_with(&format!("(in `{name}`)"))).count()
    };
    assert!(with("a") > 0 && with("a") == with("b"), "{report:?}");
}
