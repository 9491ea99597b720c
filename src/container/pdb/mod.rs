//! Program databases, alone or in a part. DXC's wraps a container; FXC's has CodeView records and
//! a stream for each source file.

mod codeview;
mod file;
mod inlining;
mod msf;
mod streams;

use std::collections::HashMap;

use bytes::Bytes;

use self::codeview::CodeView;
pub use self::file::PdbFile;
pub(crate) use self::msf::CODES;
use self::msf::Stream;
use self::streams::Identity;
use super::Container;
use crate::model::{
    Fact, Listing, Node, Order, Read, Reader, Shader, SourceFile, Sources, Span, StringTable,
    Verdict,
};

const IDENTITY_STREAM: usize = 1;
const MODULES_STREAM: usize = 3;
const CONTAINER_STREAM: usize = 5;
const FIXED_STREAMS: [&str; 5] = ["Previous directory", "Identity", "Types", "Modules", "Ids"];
const SOURCE_PREFIX: &str = "/src/files/";

/// The first line of the signature, less its version.
pub fn recognises(bytes: &[u8]) -> bool {
    bytes.starts_with(&msf::MAGIC[..20])
}

#[derive(Default)]
pub struct Pdb {
    id: Option<[u8; 16]>,
    /// DXC's. Its spans are the file's if the stream is in one piece, as DXC writes it.
    container: Option<(Container, Stream)>,
    code_view: CodeView,
    files: Vec<(String, Stream)>,
    /// Indices into `files`, by the keys that lines give.
    file_indices: HashMap<u32, u32>,
}

impl Pdb {
    pub fn read(r: &mut Reader) -> Read<Self> {
        let mut streams = msf::read(r)?;
        let (mut pdb, mut identity, count) = (Self::default(), Identity::default(), streams.len());
        let mut take =
            |index: usize| streams.get_mut(index).map(std::mem::take).unwrap_or_default();
        take(IDENTITY_STREAM).read(r, FIXED_STREAMS[IDENTITY_STREAM], |r| {
            streams::read_identity(r, &mut identity, count)
        });
        pdb.id = identity.id;
        let modules =
            take(MODULES_STREAM).read(r, FIXED_STREAMS[MODULES_STREAM], streams::read_modules);
        match modules.flatten() {
            Some(module) => pdb.read_module(r, &take(module.stream.into()), module),
            None => pdb.read_container(r, take(CONTAINER_STREAM)),
        }
        // In the order in which the compiler met them, so that the main file is first.
        identity.names.order();
        let mut names = Stream::default();
        for (index, name) in identity.names {
            match (take(index as usize), name.strip_prefix(SOURCE_PREFIX)) {
                (stream, Some(path)) => {
                    stream.show(r, &name);
                    pdb.files.push((path.to_owned(), stream));
                }
                (stream, None) if name == "/names" && names.is_empty() => names = stream,
                (stream, None) => stream.show(r, &name),
            }
        }
        names.read(r, "/names", |r| streams::read_names(r).map(|span| pdb.name_files(r, span)));
        for (index, stream) in streams.iter().enumerate().filter(|(_, it)| !it.is_empty()) {
            let label = FIXED_STREAMS.get(index).map(|&label| label.to_owned());
            stream.show(r, &label.unwrap_or_else(|| format!("Stream {index}")));
        }
        Ok(pdb)
    }

    fn read_module(&mut self, r: &mut Reader, stream: &Stream, module: streams::Module) {
        stream.read(r, "Module", |r| self.code_view.read(r, module));
        let CodeView { compiler, arguments, .. } = &mut self.code_view;
        compiler.iter_mut().chain(arguments).for_each(|it| it.span = stream.locate(it.span));
    }

    fn read_container(&mut self, r: &mut Reader, stream: Stream) {
        let (bytes, span) = stream.gather(r.file());
        if !super::recognises(&bytes[span.range()]) {
            return stream.show(r, &format!("Stream {CONTAINER_STREAM}"));
        }
        let container = Container::parse_within(bytes, span);
        match stream.is_in_one_piece() {
            true => r.attach(|| Node::group("Container", span, container.outline())),
            false => stream.show(r, "Container"),
        }
        self.container = Some((container, stream));
    }

    /// A stream's name is in lower case, and the line tables have it as it was written.
    fn name_files(&mut self, r: &Reader, strings: Span) {
        const MOST_FILES: usize = 1 << 16;
        let strings = StringTable::new(r, strings);
        let folded = |name: &str| name.to_ascii_lowercase();
        let mut by_name: HashMap<_, _> =
            self.files.iter().zip(0..).map(|((name, _), index)| (folded(name), index)).collect();
        for &(key, name) in self.code_view.files.iter().take(MOST_FILES) {
            let Some(name) = strings.get(r.file(), name) else { continue };
            let index = *by_name.entry(folded(&name.value)).or_insert_with(|| {
                self.files.push(Default::default());
                self.files.len() as u32 - 1
            });
            self.files[index as usize].0 = name.value.into_owned();
            self.file_indices.insert(key, index);
        }
    }

    pub fn compiler_facts(&self) -> Vec<Fact> {
        if let Some((container, stream)) = &self.container {
            let locate = |fact: Fact| Fact { span: stream.locate(fact.span), ..fact };
            return super::debug::compiler_facts(container).into_iter().map(locate).collect();
        }
        let CodeView { compiler, arguments, .. } = &self.code_view;
        let facts = [("Compiler", compiler), ("Arguments", arguments)].into_iter();
        let facts = facts
            .filter_map(|(label, it)| it.as_ref().map(|it| Fact::new(label, &it.value, it.span)));
        let main =
            self.files.first().map(|(name, it)| Fact::new("Main file", name, it.first_piece()));
        facts.chain(main).collect()
    }

    pub fn has_source(&self) -> bool {
        self.container.as_ref().is_some_and(|(container, _)| container.has_source())
            || self.files.iter().any(|(_, stream)| !stream.is_empty())
    }

    pub fn files(&self, file: &Bytes) -> Vec<SourceFile> {
        if let Some((container, stream)) = &self.container {
            let locate = |file: SourceFile| SourceFile { span: stream.locate(file.span), ..file };
            return container.sources().files.into_iter().map(locate).collect();
        }
        let source = |(name, stream): &(String, Stream)| {
            let (bytes, span) = stream.gather(file);
            SourceFile::new(name, &bytes[span.range()], stream.first_piece())
        };
        self.files.iter().map(source).collect()
    }

    /// Ties the lines of FXC's `listing`, whose program starts at `origin`, to [`Self::files`].
    pub fn add_lines(&self, sources: &mut Sources, listing: &dyn Listing, origin: u32) {
        let places =
            self.code_view.lines.iter().filter(|line| line.number > 0).filter_map(|line| {
                let listed = listing.line_at(origin.checked_add(line.offset)?)?;
                Some((listed as u32, *self.file_indices.get(&line.file_key)?, line.number))
            });
        let mut places: Vec<_> = places.collect();
        // An instruction is listed for its statement and then for its expression. FXC gives the first.
        places.order_by(|place| place.0);
        places.dedup_by_key(|place| place.0);
        places.into_iter().for_each(|(listed, file, line)| sources.add(listed, file, line));
    }

    /// Adds what is wrong with the container inside.
    pub fn check(&self, verdict: &mut Verdict) {
        let Some((container, stream)) = &self.container else { return };
        let mut inner = container.validate();
        // It has no checksum, and the hash that it holds is the shader's.
        inner.unchecked.retain(|it| !["checksum", "shader hash"].contains(&&**it));
        verdict.diagnostics.append(stream.relocate(inner.diagnostics));
        for (list, more) in
            [(&mut verdict.checked, inner.checked), (&mut verdict.unchecked, inner.unchecked)]
        {
            let new: Vec<_> = more.into_iter().filter(|entry| !list.contains(entry)).collect();
            list.extend(new);
        }
    }
}
