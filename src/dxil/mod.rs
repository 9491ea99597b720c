//! DXIL: LLVM 3.7 bitcode, the module that it holds, and what that module's metadata says.
//!
//! [`bitstream`] feeds both the [`outline`] and the [`module`]. A container holds up to three
//! modules, and [`Modules`] takes each answer from the one that knows most.

mod bitstream;
mod debug_nodes;
mod listing;
mod module;
mod operations;
mod outline;
mod records;
mod reflection;
mod spelling;

use std::sync::{Arc, OnceLock};

use bytes::Bytes;

pub use self::listing::Disassembly;
pub(crate) use self::module::CODES;
use self::module::{Module, Reach};
pub use self::outline::outline;
pub use self::reflection::Facts;
use crate::model::{Diagnostics, Interface, Sources, Span};

/// Where a container's bitcode lies.
#[derive(Clone, Copy, Default)]
pub struct Places {
    /// `DXIL`: the program that runs.
    pub code: Option<Span>,
    /// `ILDB`: the same with debug information.
    pub debug: Option<Span>,
    /// `STAT`: its declarations, with the names that the program has lost.
    pub reflection: Option<Span>,
}

/// A module that is parsed when it is first needed, and only as far as it is needed.
struct Lazy {
    tag: &'static str,
    span: Span,
    declarations: OnceLock<Option<Arc<Module>>>,
    everything: OnceLock<Option<Arc<Module>>>,
}

impl Lazy {
    fn get(&self, file: &[u8], reach: Reach) -> Option<&Arc<Module>> {
        let parsed = self.declarations.get().and_then(Option::as_ref);
        let has_no_bodies = parsed.is_some_and(|module| !module.is_partial);
        let needs_bodies = reach == Reach::Everything && !has_no_bodies;
        let (cell, reach) = match needs_bodies || self.everything.get().is_some() {
            true => (&self.everything, Reach::Everything),
            false => (&self.declarations, Reach::Declarations),
        };
        cell.get_or_init(|| module::read(file, self.span, reach).map(Arc::new)).as_ref()
    }
}

pub struct Modules {
    file: Bytes,
    code: Option<Lazy>,
    debug: Option<Lazy>,
    reflection: Option<Lazy>,
    disassembly: OnceLock<Option<Disassembly>>,
}

impl Modules {
    pub fn new(file: Bytes, places: Places) -> Self {
        let lazy = |tag, span: Option<Span>| {
            let (declarations, everything) = Default::default();
            Some(Lazy { tag, span: span?, declarations, everything })
        };
        Self {
            file,
            code: lazy("DXIL", places.code),
            debug: lazy("ILDB", places.debug),
            reflection: lazy("STAT", places.reflection),
            disassembly: OnceLock::new(),
        }
    }

    /// The first that is sound; failing that, the first that can be read at all.
    fn best<'a>(&self, choices: &[&'a Option<Lazy>], reach: Reach) -> Option<&'a Arc<Module>> {
        let mut modules = choices.iter().filter_map(|lazy| lazy.as_ref()?.get(&self.file, reach));
        let first = modules.clone().next();
        modules.find(|module| !module.diagnostics.has_errors()).or(first)
    }

    fn reflected(&self) -> Option<&Arc<Module>> {
        self.best(&[&self.reflection, &self.debug, &self.code], Reach::Declarations)
    }

    fn with_debug_information(&self) -> Option<&Arc<Module>> {
        self.best(&[&self.debug], Reach::Declarations)
            .or_else(|| self.best(&[&self.code], Reach::Declarations))
    }

    /// Parses all of them.
    pub fn diagnostics(&self) -> Diagnostics {
        let mut all = Diagnostics::default();
        for lazy in [&self.code, &self.debug, &self.reflection].into_iter().flatten() {
            if let Some(module) = lazy.get(&self.file, Reach::Everything) {
                all.append(module.diagnostics.clone().in_place(lazy.tag));
            }
        }
        all
    }

    /// Fills in the resources, buffers and thread group. Bindings that the metadata does not give
    /// are taken from the interface's pipeline state.
    pub fn reflect(&self, interface: &mut Interface) {
        if let Some(module) = self.reflected() {
            reflection::reflect(module, interface);
        }
        reflection::explain_missing_names(interface, self.reflection.is_some());
    }

    pub fn facts(&self) -> Facts {
        // The program's own metadata is what a driver sees; STAT's flags describe no code.
        let program = self.best(&[&self.debug, &self.code, &self.reflection], Reach::Declarations);
        program.map(|module| Facts::of(module)).unwrap_or_default()
    }

    /// `interface` gives the comments at its head.
    pub fn disassembly(&self, interface: impl FnOnce() -> Interface) -> Option<&Disassembly> {
        let disassemble = || {
            let module = self.best(&[&self.debug, &self.code], Reach::Everything);
            let module = module.or_else(|| self.best(&[&self.reflection], Reach::Everything))?;
            Some(Disassembly::new(Arc::clone(module), interface()))
        };
        self.disassembly.get_or_init(disassemble).as_ref()
    }

    pub fn has_source(&self) -> bool {
        self.with_debug_information().is_some_and(|module| reflection::has_source(module))
    }

    pub fn sources(&self, interface: impl FnOnce() -> Interface) -> Sources {
        let Some(module) = self.with_debug_information() else { return Sources::default() };
        let mut sources = reflection::SourceMap::new(module);
        if let Some(listing) = self.disassembly(interface) {
            listing.locations().for_each(|(line, node)| sources.add(listing.module(), line, node));
        }
        sources.finish()
    }
}
