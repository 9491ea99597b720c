//! Writes the tables. Rows refer to shared pools by position, not by pointer, which keeps the
//! download small and leaves the loader nothing to relocate.

use anyhow::{Context, Result, ensure};

use super::labels;
use super::source::{Entry, Grammar, Kind, Operand};

/// Stands for "any number" in a shape.
const UNBOUNDED: usize = 255;

const PREAMBLE: &str = "\
use super::table::{Category, KindRow, Quantifier::*, Run, SetRow, entry, kind, operand, run, set};
use super::{Capability, Class, Entry, ExtSet, Extension, OperandKind as K, OperandSpec};

/// The opcodes are the first of the entries.
";

pub fn write(grammar: &Grammar) -> Result<String> {
    let mut pools = Pools::default();
    let (mut entries, mut aliases) = (Vec::new(), Vec::new());
    for (index, entry) in grammar.entries().enumerate() {
        entries.push(pools.entry(grammar, entry).with_context(|| format!("in {}", entry.name))?);
        aliases.extend(entry.aliases.iter().map(|alias| format!("({index}, {alias:?}),")));
    }

    let mut next_entry = grammar.opcodes.len();
    let mut claim = |entries: &[Entry]| {
        next_entry += entries.len();
        format!("{}..{next_entry}", next_entry - entries.len())
    };
    let mut kinds = Vec::new();
    for kind in grammar.single_kinds() {
        let (label, entries) =
            (pools.text(&labels::kind_in_words(&kind.name)), claim(&kind.enumerants));
        kinds.push(format!(
            "kind({label}, Category::{}, {entries}), // {}",
            kind.category, kind.name
        ));
    }
    kinds.push(format!("kind({}, Category::Literal, 0..0), // Raw", pools.text("Unknown words")));
    let mut sets = Vec::new();
    for set in &grammar.sets {
        let (import, entries) = (pools.text(set.import), claim(&set.instructions));
        sets.push(format!("set(ExtSet::{}, {import}, {}, {entries}),", set.name, set.revision));
    }
    sets.push(format!("set(ExtSet::OtherNonSemantic, {}, 0, 0..0),", pools.text("NonSemantic.")));
    let extensions: Vec<_> =
        grammar.extensions.iter().map(|name| format!("{},", pools.text(name))).collect();
    let generators = grammar.generators.iter().map(|(number, vendor, tool)| {
        format!("({number}, {}),", pools.text(format!("{vendor} {tool}").trim_end()))
    });
    let generators: Vec<_> = generators.collect();

    let text = pools
        .text
        .as_bytes()
        .chunks(96)
        .map(|line| format!("{:?},", String::from_utf8_lossy(line)));
    ensure!(pools.text.is_ascii(), "a name is not ASCII");
    Ok([
        PREAMBLE.to_owned(),
        format!("pub const OPCODE_COUNT: usize = {};\n", grammar.opcodes.len()),
        array("ENTRIES", "Entry", &entries),
        array("ALIASES", "(u16, &str)", &aliases),
        array("KINDS", "KindRow", &kinds),
        array("SETS", "SetRow", &sets),
        array("OPERANDS", "OperandSpec", &pools.operands),
        array("CAPABILITIES", "Capability", &pools.capabilities),
        array("EXTENSIONS", "Extension", &pools.extensions),
        array("EXTENSION_NAMES", "Run", &extensions),
        array("GENERATORS", "(u16, Run)", &generators),
        format!(
            "\npub static TEXT: &str = concat!(\n    {}\n);\n",
            text.collect::<Vec<_>>().join("\n    ")
        ),
    ]
    .concat())
}

fn array(name: &str, row_type: &str, rows: &[String]) -> String {
    format!(
        "\npub static {name}: [{row_type}; {}] = [\n    {}\n];\n",
        rows.len(),
        rows.join("\n    ")
    )
}

#[derive(Default)]
struct Pools {
    text: String,
    operands: Vec<String>,
    capabilities: Vec<String>,
    extensions: Vec<String>,
}

/// One operand of a layout; a pair makes two.
struct Slot<'a> {
    kind: &'a Kind,
    quantifier: &'static str,
    label: String,
}

impl Pools {
    fn text(&mut self, text: &str) -> String {
        let start = self.text.find(text).unwrap_or_else(|| {
            self.text += text;
            self.text.len() - text.len()
        });
        format!("run({start}, {})", text.len())
    }

    fn entry(&mut self, grammar: &Grammar, entry: &Entry) -> Result<String> {
        let mut slots = Vec::new();
        for operand in &entry.operands {
            slots.extend(slots_of(grammar, operand)?);
        }
        let operands = slots.iter().map(|Slot { kind, quantifier, label }| {
            format!("operand(K::{}, {quantifier}, {}), // {label}", kind.name, self.text(label))
        });
        let operands = operands.collect();
        let capabilities = entry.capabilities.iter().map(|name| format!("Capability::{name},"));
        let extensions = entry.extensions.iter().map(|name| format!("Extension::{name},"));
        let runs = [
            self.text(&entry.name),
            intern(&mut self.operands, operands),
            intern(&mut self.capabilities, capabilities.collect()),
            intern(&mut self.extensions, extensions.collect()),
        ];
        let versions = [
            version(entry.version.as_deref().or(Some("1.0")))?,
            version(entry.last_version.as_deref())?,
        ];
        let (value, class, runs, shape) =
            (entry.value, entry.class(), runs.join(", "), shape(&slots));
        let [first, last] = versions;
        Ok(format!(
            "entry({value}, Class::{class}, [{runs}], [{first:#x}, {last:#x}], {shape:?}), // {}",
            entry.name
        ))
    }
}

fn intern(pool: &mut Vec<String>, rows: Vec<String>) -> String {
    let length = rows.len();
    let start =
        (0..=pool.len()).find(|&start| pool[start..].starts_with(&rows)).unwrap_or_else(|| {
            pool.extend(rows);
            pool.len() - length
        });
    format!("run({start}, {length})")
}

fn slots_of<'a>(grammar: &'a Grammar, operand: &Operand) -> Result<Vec<Slot<'a>>> {
    let kind = grammar.kind(&operand.kind)?;
    let halves = match (kind.bases.as_slice(), operand.quantifier.as_str()) {
        // Only OpSwitch starts a pair with a literal, which is as wide as its selector.
        ([first, second], _) if first == "LiteralInteger" => {
            vec![("LiteralContextDependentNumber", "PairStart"), (second.as_str(), "PairEnd")]
        }
        ([first, second], _) => vec![(first.as_str(), "PairStart"), (second.as_str(), "PairEnd")],
        (_, "?") => vec![(kind.name.as_str(), "Optional")],
        (_, "*") => vec![(kind.name.as_str(), "Many")],
        _ => vec![(kind.name.as_str(), "One")],
    };
    // The operand walk keeps one level of parameters.
    for parameter in kind.enumerants.iter().flat_map(|enumerant| &enumerant.operands) {
        let flat =
            grammar.kind(&parameter.kind)?.enumerants.iter().all(|inner| inner.operands.is_empty());
        ensure!(flat, "a parameter of {} has parameters of its own", kind.name);
    }
    let labels = labels::of(operand);
    ensure!(labels.len() == halves.len(), "{:?} does not name both halves", operand.name);
    let slot =
        |((kind, quantifier), label)| Ok(Slot { kind: grammar.kind(kind)?, quantifier, label });
    halves.into_iter().zip(labels).map(slot).collect()
}

/// Which word holds the result, how many operands are required, how many leading ones are ids, and
/// how many leading ones are those ids and the plain integers after them.
fn shape(slots: &[Slot]) -> [usize; 4] {
    let count = |slots: &[Slot], length: usize| match slots[..length].last() {
        Some(Slot { quantifier: "Many" | "PairEnd", .. }) => UNBOUNDED,
        Some(Slot { quantifier: "PairStart", .. }) => length - 1,
        _ => length,
    };
    let required = slots.iter().filter(|slot| slot.quantifier == "One").count();
    let ids = slots.iter().take_while(|slot| slot.kind.category == "Id").count();
    let is_integer =
        |slot: &&Slot| slot.kind.name == "LiteralInteger" && slot.quantifier != "PairEnd";
    let integers = slots[ids..].iter().take_while(is_integer).count();
    let result_word =
        slots.iter().position(|slot| slot.kind.name == "IdResult").map_or(0, |at| at + 1);
    [result_word, required, count(slots, ids), count(slots, ids + integers)]
}

/// `1.5` as 0x15, and no version as 0.
fn version(text: Option<&str>) -> Result<u8> {
    let Some((major, minor)) = text.and_then(|text| text.split_once('.')) else { return Ok(0) };
    Ok(major.parse::<u8>()? << 4 | minor.parse::<u8>()?)
}
