//! Joins the debug information of whichever parts have some.

use super::Container;
use crate::model::{Fact, Shader, Sources, Verdict};

/// The compiler, the main file and the arguments.
pub fn compiler_facts(container: &Container) -> Vec<Fact> {
    let contents = &container.contents;
    let compiler = contents.compiler.iter().map(|it| Fact::new("Compiler", &it.value, it.span));
    let mut facts: Vec<_> = compiler.collect();
    let own = contents.compilation.iter().flat_map(|it| it.facts(&container.file));
    for fact in own.chain(contents.pdb.iter().flat_map(|pdb| pdb.compiler_facts())) {
        if facts.iter().all(|known| known.label != fact.label) {
            facts.push(fact);
        }
    }
    facts
}

pub fn has_source(container: &Container) -> bool {
    let contents = &container.contents;
    contents.compilation.as_ref().is_some_and(|it| it.has_source(&container.file))
        || contents.pdb.as_ref().is_some_and(|pdb| pdb.has_source())
        || container.modules.has_source()
}

pub fn sources(container: &Container) -> Sources {
    let Container { file, contents, modules, .. } = container;
    let files = match (&contents.compilation, &contents.pdb) {
        (Some(compilation), _) => compilation.files(file),
        (_, Some(pdb)) => pdb.files(file),
        _ => Vec::new(),
    };
    let tokens = contents.code.filter(|code| code.bitcode.is_none());
    let Some((pdb, code)) = contents.pdb.as_ref().zip(tokens) else {
        return modules.sources(|| container.interface()).with_texts(files);
    };
    let mut sources = Sources { files, runs: Vec::new() };
    if let Some(listing) = container.listing() {
        pdb.add_lines(&mut sources, &*listing, code.profile.span.offset);
    }
    sources
}

/// Before there was a `HASH` part, DXC's default name for a PDB was the only place for the hash.
pub fn hash(container: &Container) -> Option<[u8; 16]> {
    let from_name = || {
        let digits = container.contents.debug_name.as_ref()?.value.split('.').next()?;
        Some(u128::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 32)?.to_be_bytes())
    };
    container.contents.hash.map(|hash| hash.digest.value).or_else(from_name)
}

pub fn check(container: &Container, verdict: &mut Verdict) {
    let contents = &container.contents;
    contents
        .compilation
        .iter()
        .for_each(|it| verdict.diagnostics.append(it.check(&container.file)));
    contents.pdb.iter().for_each(|pdb| pdb.check(verdict));
}
