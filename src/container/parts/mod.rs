//! The kinds of part. A new kind is a row of [`KINDS`] and a file with its reader.

mod compilation;
mod compiler;
mod debug_name;
mod features;
pub mod fxc;
mod hash;
mod program;
mod psv;
mod rdat;
mod signature;

use std::sync::Arc;

use bytes::Bytes;

use self::features::Features;
use self::hash::ShaderHash;
use self::program::Program;
use self::psv::Psv;
pub use self::signature::Direction;
use self::signature::Direction::{Input, Output, Patch};
use self::signature::Record::{Basic, WithPrecision, WithStream};
use self::signature::Signature;
use super::layout::{Layout, Part};
use super::pdb::{self, Pdb};
use super::profile::{Profile, Stage};
use super::tag::Tag;
use crate::d3d9::{self, Level9};
use crate::model::{
    Code, Diagnostic, Diagnostics, Interface, Kind, Node, Read, Reader, Severity, Spanned, Tree,
    byte_size, codes,
};
use crate::root_signature::RootSignature;

codes! {
    REPEATED = "container/repeated-part": "A part that must be unique appears more than once.";
}

pub fn codes() -> impl Iterator<Item = &'static Code> {
    [CODES, debug_name::CODES, program::CODES, compilation::CODES, rdat::CODES, signature::CODES]
        .into_iter()
        .chain(psv::CODES)
        .chain(fxc::CODES)
        .flatten()
}

/// Reads a part's body, which is all that the reader can reach, into the contents.
type ReadBody = fn(&mut Reader, Context, &mut Contents) -> Read<()>;

pub struct PartKind {
    pub tag: &'static [u8; 4],
    title: &'static str,
    read: ReadBody,
    repeats: bool,
    /// Read before the others, because it gives them their [`Context`].
    early: bool,
    /// What validation covers of it, and what not, in the words of a verdict.
    pub checked: Option<&'static str>,
    pub unchecked: Option<&'static str>,
}

#[rustfmt::skip]
const KINDS: &[PartKind] = &[
    part(b"DXIL", "Program", program::read_dxil).early().checks("program header and bitcode encoding").leaves("the rules of DXIL"),
    part(b"ILDB", "Debug program", program::read_debug).early().leaves("debug information"),
    part(b"STAT", "Statistics", program::read_statistics).early().leaves("statistics and reflection"),
    part(b"SHDR", "Program", program::read_tokens).early().checks("instruction encoding and nesting").leaves("register use and stage rules"),
    part(b"SHEX", "Program", program::read_tokens).early().checks("instruction encoding and nesting").leaves("register use and stage rules"),
    signature(b"ISGN", "Inputs", |r, cx, to| signature::read(r, cx, to, Input, Basic)),
    signature(b"ISG1", "Inputs", |r, cx, to| signature::read(r, cx, to, Input, WithPrecision)),
    signature(b"OSGN", "Outputs", |r, cx, to| signature::read(r, cx, to, Output, Basic)),
    signature(b"OSG5", "Outputs", |r, cx, to| signature::read(r, cx, to, Output, WithStream)),
    signature(b"OSG1", "Outputs", |r, cx, to| signature::read(r, cx, to, Output, WithPrecision)),
    signature(b"PCSG", "Patch constants", |r, cx, to| signature::read(r, cx, to, Patch, Basic)),
    signature(b"PSG1", "Patch constants", |r, cx, to| signature::read(r, cx, to, Patch, WithPrecision)),
    part(b"PSV0", "Pipeline state", psv::read).checks("pipeline state"),
    part(b"SFI0", "Features", features::read),
    part(b"HASH", "Shader hash", hash::read),
    part(b"ILDN", "Debug name", debug_name::read),
    part(b"VERS", "Compiler version", compiler::read_version),
    part(b"RDEF", "Resource definitions", fxc::read_definitions).checks("resource tables").leaves("agreement of reflection and code"),
    part(b"PRIV", "Private data", private_data),
    part(b"RTS0", "Root signature", root_signature).checks("root signature"),
    part(b"RDAT", "Runtime data", rdat::read).checks("runtime data tables").leaves("agreement of runtime data and code"),
    part(b"IFCE", "Interfaces", fxc::read_classes).checks("interface tables").leaves("agreement of reflection and code"),
    part(b"Aon9", "Level 9 program", level9).repeats().checks("level 9 program").leaves(d3d9::UNCHECKED),
    part(b"XNAS", "XNA program", payload).leaves("XNA programs"),
    part(b"XNAP", "XNA prepass program", payload).leaves("XNA programs"),
    part(b"LIBH", "Library header", fxc::read_library).checks("library tables"),
    part(b"LIBF", "Library function", fxc::read_function).repeats().checks("instruction encoding and nesting").leaves("each function's checksum and register use"),
    part(b"LFS0", "Function signature", fxc::read_parameters).checks("library tables"),
    part(b"FX10", "Effect", payload).leaves("effect"),
    part(b"SDBG", "Debug information", payload).leaves("debug information"),
    part(b"SPDB", "Program database", database).checks("PDB blocks and streams").leaves("debug information"),
    part(b"SRCI", "Sources", compilation::read_srci).checks("embedded sources").leaves("debug information"),
    part(b"PDBI", "Sources", compilation::read_pdbi).checks("embedded sources").leaves("debug information"),
];

const UNKNOWN: PartKind = part(&[0; 4], "Unknown part", payload).repeats().leaves("unknown parts");

const fn part(tag: &'static [u8; 4], title: &'static str, read: ReadBody) -> PartKind {
    PartKind { tag, title, read, repeats: false, early: false, checked: None, unchecked: None }
}

const fn signature(tag: &'static [u8; 4], title: &'static str, read: ReadBody) -> PartKind {
    part(tag, title, read).checks("signature tables")
}

fn payload(r: &mut Reader, _: Context, _: &mut Contents) -> Read<()> {
    r.skip_rest(Kind::Opaque, "Payload").map(drop)
}

/// DXC can put its PDB here.
fn private_data(r: &mut Reader, context: Context, contents: &mut Contents) -> Read<()> {
    if !pdb::recognises(r.bytes(r.remaining())) {
        return payload(r, context, contents);
    }
    r.describe_group(|part| part.note = "Program database".into());
    database(r, context, contents)
}

fn database(r: &mut Reader, context: Context, contents: &mut Contents) -> Read<()> {
    // A PDB holds a container, so this could go on without end.
    if context.is_nested {
        return payload(r, context, contents);
    }
    Pdb::read(r).map(|pdb| _ = contents.pdb.get_or_insert(pdb.into()))
}

fn level9(r: &mut Reader, _: Context, contents: &mut Contents) -> Read<()> {
    Level9::read(r).map(|program| contents.level9.push(program))
}

fn root_signature(r: &mut Reader, _: Context, contents: &mut Contents) -> Read<()> {
    RootSignature::read(r).map(|signature| _ = contents.root_signature.get_or_insert(signature))
}

impl PartKind {
    pub fn of(tag: Tag) -> &'static Self {
        KINDS.iter().find(|kind| *kind.tag == tag.0).unwrap_or(&UNKNOWN)
    }

    const fn early(self) -> Self {
        Self { early: true, ..self }
    }

    const fn repeats(self) -> Self {
        Self { repeats: true, ..self }
    }

    const fn checks(self, what: &'static str) -> Self {
        Self { checked: Some(what), ..self }
    }

    const fn leaves(self, what: &'static str) -> Self {
        Self { unchecked: Some(what), ..self }
    }
}

/// What one part needs to know of the others.
#[derive(Clone, Copy, Default)]
pub struct Context {
    /// The program's, wherever that lies in the file.
    profile: Option<Profile>,
    /// Whether the container is itself a part of one.
    pub is_nested: bool,
}

impl Context {
    fn stage(self) -> Option<Stage> {
        self.profile.map(|profile| profile.stage)
    }
}

/// What the parts say. Where a part is repeated, the first counts.
#[derive(Default)]
pub struct Contents {
    /// The program that runs.
    pub code: Option<Program>,
    /// A copy of it with debug or reflection data.
    companion: Option<Program>,
    pub bitcode: crate::dxil::Places,
    signatures: [Option<Signature>; 3],
    pub psv: Option<Psv>,
    pub root_signature: Option<RootSignature>,
    /// A library function has one for each stage.
    pub level9: Vec<Level9>,
    pub runtime_data: Option<Arc<rdat::RuntimeData>>,
    pub compilation: Option<compilation::Compilation>,
    pub pdb: Option<Box<Pdb>>,
    pub features: Option<Features>,
    pub hash: Option<ShaderHash>,
    pub debug_name: Option<Spanned<String>>,
    pub compiler: Option<Spanned<String>>,
    pub fxc: fxc::Fxc,
    is_nested: bool,
}

impl Contents {
    pub fn program(&self) -> Option<Program> {
        self.code.or(self.companion)
    }

    /// The root signature, if there is no program for it to be part of.
    pub fn bare_root_signature(&self) -> Option<&RootSignature> {
        self.root_signature.as_ref().filter(|_| self.program().is_none())
    }

    pub fn signature(&self, direction: Direction) -> Option<&Signature> {
        self.signatures[direction as usize].as_ref()
    }

    /// An interface that has only the signatures.
    pub fn signature_interface(&self) -> Interface {
        let [inputs, outputs, patch_constants] = Direction::ALL
            .map(|it| self.signature(it).map(|it| it.elements.clone()).unwrap_or_default());
        Interface { inputs, outputs, patch_constants, ..Interface::default() }
    }

    pub fn stage(&self) -> Option<Stage> {
        self.context().stage().or_else(|| Some(self.psv.as_ref()?.info.stage?.value))
    }

    pub fn context(&self) -> Context {
        Context {
            profile: self.program().map(|program| program.profile.value),
            is_nested: self.is_nested,
        }
    }
}

pub fn read_all(file: &Bytes, layout: &Layout, problems: &mut Diagnostics) -> Contents {
    let mut contents = Contents { is_nested: layout.bounds.offset > 0, ..Contents::default() };
    for early in [true, false] {
        let context = contents.context();
        for &part in layout.parts.iter().filter(|part| PartKind::of(part.tag).early == early) {
            problems.append(read(file, part, context, &mut contents, Tree::Skip).1);
        }
    }
    check_repeats(layout, problems);
    problems.append(psv::check_agreement(layout, &contents));
    contents
}

pub fn read(
    file: &Bytes,
    part: Part,
    context: Context,
    contents: &mut Contents,
    tree: Tree,
) -> (Node, Diagnostics) {
    let kind = PartKind::of(part.tag);
    let mut reader = Reader::new(file, part.span, tree);
    let mut read = |r: &mut Reader| {
        r.field::<Tag>("Tag")?;
        let size = r.field::<u32>("Size")?;
        r.describe_group(|node| {
            (node.label, node.note) = (part.tag.to_string().into(), kind.title.into());
            node.value = byte_size(size.value).into();
        });
        r.confined(r.remaining(), |r| (kind.read)(r, context, contents))
    };
    // A part that stops has said why, and keeps what it read.
    let _ = read(&mut reader);
    let (node, problems) = reader.finish();
    (node, problems.in_place(part.tag))
}

fn check_repeats(layout: &Layout, problems: &mut Diagnostics) {
    let mut firsts: Vec<Part> = Vec::new();
    for &part in layout.parts.iter().filter(|part| !PartKind::of(part.tag).repeats) {
        match firsts.iter().find(|first| first.tag == part.tag) {
            None => firsts.push(part),
            Some(first) => problems.push_with(Severity::Error, || {
                let message = format!("A container may have only one `{}` part", part.tag);
                Diagnostic::error(REPEATED, part.tag_span(), message)
                    .in_place(part.tag.to_string())
                    .related(first.tag_span(), "the first one")
            }),
        }
    }
}
