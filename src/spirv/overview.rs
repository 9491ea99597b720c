//! What a module is, who made it, and what it needs.

use super::declarations::Stage;
use super::grammar::{
    Capability, ExecutionModel, Op, OperandKind, SourceLanguage, Version, generator_name,
};
use super::{Header, Instruction, Module, Section, hints};
use crate::model::{Badge, Fact, FactGroup, Overview, Span, Tone, byte_size, counted, grouped};

/// Facts of one sort past these many are only counted.
const MOST_FACTS: usize = 48;

pub(super) fn of(module: &Module) -> Overview {
    let badges = [Some(module.format_name()), module.stage().map(Stage::title)];
    let groups = [
        FactGroup::new("Module", identity(module)),
        FactGroup::derived("Entry points", entry_points(module)),
        FactGroup::new("The device must support", requirements(module)),
        FactGroup::derived("Contents", contents(module)),
    ];
    Overview {
        title: match module.stage() {
            Some(stage @ (Stage::LIBRARY | Stage::KERNEL)) => format!("SPIR-V {}", stage.0),
            Some(stage) => format!("SPIR-V {} shader", stage.0),
            None => "SPIR-V module".to_owned(),
        },
        badges: badges.into_iter().flatten().map(|text| Badge::new(text, Tone::Plain)).collect(),
        groups: groups.into_iter().filter(|group| !group.facts.is_empty()).collect(),
    }
}

/// A fact for each of the first `instructions`, and one that counts the rest.
fn facts<'a>(
    label: &str,
    mut instructions: impl Iterator<Item = Instruction<'a>>,
    describe: impl Fn(Instruction) -> String,
) -> Vec<Fact> {
    let fact =
        |instruction: Instruction| Fact::new(label, describe(instruction), instruction.span());
    let mut facts: Vec<_> = instructions.by_ref().take(MOST_FACTS).map(fact).collect();
    facts.extend(others(label, instructions));
    facts
}

fn others<'a>(label: &str, mut rest: impl Iterator<Item = Instruction<'a>>) -> Option<Fact> {
    let first = rest.next()?;
    Some(Fact::new(label, format!("and {} more", grouped(1 + rest.count() as u64)), first.span()))
}

/// An instruction's operands after the first `skipped`, as the listing spells them.
fn operands_after(instruction: Instruction, skipped: usize, separator: &str) -> String {
    let texts = instruction.operands().skip(skipped).map(|operand| match operand.kind {
        OperandKind::LiteralString => hints::excerpt(instruction, operand.start),
        _ => instruction.operand_text(operand),
    });
    hints::listed(texts, separator)
}

/// Those of `facts` whose words the file has.
fn from_header<const N: usize>(module: &Module, facts: [Fact; N]) -> Vec<Fact> {
    facts.into_iter().filter(|fact| module.span().covers(fact.span)).collect()
}

fn identity(module: &Module) -> Vec<Fact> {
    let header = module.header();
    let tool = generator_name(header.tool())
        .map_or_else(|| format!("Unknown tool {}", header.tool()), Into::into);
    let generator = format!("{tool}, version {}", header.tool_version());
    let mut all = from_header(module, [Fact::new("Generator", generator, Header::GENERATOR_SPAN)]);
    if header.big_endian {
        all.push(Fact::new("Byte order", "Big-endian", Header::MAGIC_SPAN));
    }
    let source = module.declared(Section::Debug, Op::Source).take(1);
    all.extend(facts("Source language", source, source_language));
    all.extend(facts("Source file", module.source_file().into_iter(), |file| {
        hints::excerpt(file, 2)
    }));
    let steps = module.declared(Section::Debug, Op::ModuleProcessed);
    all.extend(facts("Processed with", steps, |step| hints::excerpt(step, 1)));
    let models = module.declared(Section::Mode, Op::MemoryModel);
    all.extend(facts("Memory model", models, |model| operands_after(model, 0, " addressing, ")));
    let imports = module.declared(Section::Mode, Op::ExtInstImport);
    all.extend(facts("Instruction set", imports, |import| hints::excerpt(import, 2)));
    all
}

fn source_language(source: Instruction) -> String {
    match (SourceLanguage(source.word(1)), source.word(2)) {
        (language, 0) => language.to_string(),
        (language @ (SourceLanguage::OpenCL_C | SourceLanguage::OpenCL_CPP), version) => {
            format!("{language} {}.{}", version / 100_000, version / 1000 % 100)
        }
        (language, version) => format!("{language} {version}"),
    }
}

fn entry_points(module: &Module) -> Vec<Fact> {
    let mut entry_points = module.declared(Section::Mode, Op::EntryPoint);
    let mut all = Vec::new();
    for entry in entry_points.by_ref().take(MOST_FACTS) {
        let model = ExecutionModel(entry.word(1));
        let stage = Stage::of(model).map_or_else(|| model.to_string(), Stage::title);
        all.push(Fact::new(stage, hints::excerpt(entry, 3), entry.span()));
        let modes = module.execution_modes().filter(|mode| mode.id(1) == entry.id(2));
        all.extend(facts("Execution mode", modes, |mode| operands_after(mode, 1, " ")));
    }
    all.extend(others("Entry point", entry_points));
    let graphs = module.declared(Section::Globals, Op::GraphEntryPointARM);
    all.extend(facts("Graph", graphs, |graph| hints::excerpt(graph, 2)));
    all
}

fn requirements(module: &Module) -> Vec<Fact> {
    let version = module.header().version;
    let vulkan = [(0, "1.0"), (3, "1.1"), (5, "1.2"), (6, "1.3")]
        .into_iter()
        .find(|&(minor, _)| (Version::FIRST..=Version::new(1, minor)).contains(&version));
    let version = match vulkan.filter(|_| !module.declares(Capability::Kernel)) {
        Some((_, vulkan)) => format!("{version} (part of Vulkan {vulkan})"),
        None => version.to_string(),
    };
    let mut all = from_header(module, [Fact::new("SPIR-V version", version, Header::VERSION_SPAN)]);
    for (label, opcode) in [("Capability", Op::Capability), ("Extension", Op::Extension)] {
        let declared = module.declared(Section::Mode, opcode);
        all.extend(facts(label, declared, |declaration| operands_after(declaration, 0, " ")));
    }
    all
}

fn contents(module: &Module) -> Vec<Fact> {
    let instructions = grouped(module.instruction_count().into());
    let functions = grouped(module.functions().len() as u64);
    let functions = format!("{functions}, with {}", counted(module.blocks().len(), "block"));
    from_header(
        module,
        [
            Fact::new("Size", byte_size(module.span().length), Span::default()),
            Fact::new("Instructions", instructions, Span::default()),
            Fact::new("Functions", functions, Span::default()),
            Fact::new("Id bound", grouped(module.header().bound.into()), Header::BOUND_SPAN),
        ],
    )
}
