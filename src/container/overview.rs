//! What a container is, who made it, and what it asks of the device.

use super::checksum::{Seal, Variant};
use super::integrity::{HashState, hash_state};
use super::parts::Contents;
use super::profile::{Profile, Stage};
use super::{Container, debug};
use crate::model::{
    Badge, Fact, FactGroup, Format, Overview, Shader, Spanned, Tone, counted, hex_string,
};

/// More tags than this are summed up.
const LISTED_PARTS: usize = 16;

pub fn describe(container: &Container) -> Overview {
    let contents = &container.contents;
    let format = if container.format() == Format::Dxil { "DXIL" } else { "DXBC" };
    let profile = contents.program().map(|program| program.profile.value.to_string());
    let plain = [Some(format.to_owned()), profile].into_iter().flatten();
    let badges = plain.map(|text| Badge::new(text, Tone::Plain));
    Overview {
        title: title(container),
        badges: badges.chain(container.seal().map(seal_badge)).collect(),
        groups: vec![
            FactGroup::new("Shader", shader_facts(container)),
            FactGroup::new("Compiled by", compiler_facts(container)),
            FactGroup::new("The device must support", requirements(contents)),
            FactGroup::derived("Container", container_facts(container)),
        ],
    }
}

fn title(container: &Container) -> String {
    let contents = &container.contents;
    let Some(Profile { stage, major, minor }) = contents.program().map(|it| it.profile.value)
    else {
        let titles = [
            (b"FX10", "Direct3D 10 effect"),
            (b"LIBH", "Direct3D 11 shader library"),
            (b"PSV0", "Direct3D 12 shader without its program"),
            (b"RTS0", "Direct3D 12 root signature"),
        ];
        let found = titles.into_iter().find(|(tag, _)| container.layout.find(tag).is_some());
        return found.map_or("DirectX container", |(_, title)| title).to_owned();
    };
    let api = match (major, minor) {
        (..=4, _) => 10,
        (5, 0) => 11,
        _ => 12,
    };
    let noun = match stage.name() {
        _ if stage == Stage::LIBRARY => "shader library".to_owned(),
        Some(stage) => format!("{stage} shader"),
        None => "shader".to_owned(),
    };
    match contents.code {
        Some(_) => format!("Direct3D {api} {noun}"),
        None => format!("Debug or reflection data of a Direct3D {api} {noun}"),
    }
}

fn seal_badge(seal: Seal) -> Badge {
    match seal {
        Seal::Valid(_) => Badge::new("Checksum valid", Tone::Good),
        Seal::Wrong { .. } => Badge::new("Checksum wrong", Tone::Bad),
        Seal::Unsigned => Badge::new("Unsigned", Tone::Plain),
        Seal::Bypass | Seal::PreviewBypass => Badge::new("Checksum bypassed", Tone::Plain),
    }
}

fn fact(label: &str, field: Option<Spanned<impl ToString>>) -> Option<Fact> {
    field.map(|field| Fact::new(label, field.value, field.span))
}

fn shader_facts(container: &Container) -> Vec<Fact> {
    let contents = &container.contents;
    let profile = contents.program().map(|program| program.profile);
    let psv = contents.psv.as_ref();
    [
        fact("Stage", profile.map(|profile| profile.map(|profile| profile.stage))),
        fact("Profile", profile),
        fact("Entry point", psv.and_then(|psv| psv.info.entry_name.clone())),
        psv.and_then(|psv| psv.info.thread_group()),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn compiler_facts(container: &Container) -> Vec<Fact> {
    let contents = &container.contents;
    let bitcode = contents.program().and_then(|program| program.bitcode);
    let version = bitcode.map(|it| it.version.map(|(major, minor)| format!("{major}.{minor}")));
    let validators = contents.psv.as_ref().and_then(|psv| psv.validators());
    let versions = [fact("DXIL version", version), fact("Validator version", validators)];
    debug::compiler_facts(container).into_iter().chain(versions.into_iter().flatten()).collect()
}

fn requirements(contents: &Contents) -> Vec<Fact> {
    let model = contents.program().map(|program| program.profile.map(Profile::model));
    let waves = contents.psv.as_ref().and_then(|psv| psv.info.required_wave_size());
    let features = contents.features.iter().flat_map(|features| features.required());
    let features = features.map(|name| fact("Feature", Some(name)));
    let facts = [fact("Shader model", model), fact("Wave size", waves)].into_iter().chain(features);
    facts.flatten().collect()
}

fn parts_fact(container: &Container) -> Option<Fact> {
    let layout = &container.layout;
    let mut tags: Vec<_> =
        layout.parts.iter().take(LISTED_PARTS).map(|part| part.tag.to_string()).collect();
    if layout.parts.len() > LISTED_PARTS {
        tags.push(format!("and {}", counted(layout.parts.len() - LISTED_PARTS, "other")));
    }
    let parts = if tags.is_empty() { "none".to_owned() } else { tags.join(" ") };
    fact("Parts", layout.header.map(|header| header.part_count.map(|_| parts)))
}

fn container_facts(container: &Container) -> Vec<Fact> {
    let contents = &container.contents;
    let digest = |digest: Spanned<[u8; 16]>, remark: &str| {
        digest.map(|digest| format!("{} ({remark})", hex_string(&digest)))
    };
    let checksum = container.layout.header.zip(container.seal()).map(|(header, seal)| {
        let remark = match seal {
            Seal::Valid(Variant::Retail) => "valid",
            Seal::Valid(Variant::Debug) => "valid, debug variant",
            Seal::Wrong { .. } => "wrong",
            Seal::Unsigned => "unsigned",
            Seal::Bypass => "bypass",
            Seal::PreviewBypass => "preview bypass",
        };
        digest(header.checksum, remark)
    });
    let hash = contents.hash.zip(hash_state(container)).map(|(hash, state)| {
        let remark = match state {
            HashState::Matches => "matches the bitcode",
            HashState::Differs { .. } => "does not match the bitcode",
            HashState::OfSource => "includes the source, not checked",
            HashState::NoBitcode => "no bitcode to check it against",
        };
        digest(hash.digest, remark)
    });
    let debug_name = fact("Debug name", contents.debug_name.clone());
    [parts_fact(container), fact("Checksum", checksum), fact("Shader hash", hash), debug_name]
        .into_iter()
        .flatten()
        .collect()
}
