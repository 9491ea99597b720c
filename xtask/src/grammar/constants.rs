//! Writes the types and named constants that hand-written code matches on.

use std::collections::BTreeSet;

use super::source::{Entry, Grammar};

const PREAMBLE: &str = "\
#![allow(non_upper_case_globals)]

use super::values::{mask, values};
use super::{Entry, Extension};
";

pub fn write(grammar: &Grammar) -> String {
    let mut code = PREAMBLE.to_owned();

    let classes: BTreeSet<_> = grammar.entries().map(Entry::class).collect();
    code += &plain_enum("The specification's grouping of opcodes.", "Class", classes, "");
    let kinds = grammar.single_kinds().map(|kind| kind.name.clone());
    let raw = "    /// Words that the grammar does not account for.\n    Raw,\n";
    code += &plain_enum("What an operand's words mean.", "OperandKind", kinds, raw);
    let sets = grammar.sets.iter().map(|set| set.name.to_owned());
    let other = "    /// A set without a grammar, whose name starts with `NonSemantic.`.\n    OtherNonSemantic,\n";
    let about =
        "An extended instruction set. The type of the same name has its instruction numbers.";
    code += &plain_enum(about, "ExtSet", sets, other);

    code += "\nimpl Extension {\n";
    for (index, name) in grammar.extensions.iter().enumerate() {
        code += &format!("    pub const {name}: Self = Self({index});\n");
    }
    code += "}\n";

    code += &newtype("values", "Op", "Entry::of_opcode", &grammar.opcodes);
    for kind in grammar.kinds.iter().filter(|kind| !kind.enumerants.is_empty()) {
        let declare = if kind.category == "BitEnum" { "mask" } else { "values" };
        let lookup = format!("|value| OperandKind::{}.enumerant(value)", kind.name);
        code += &newtype(declare, &kind.name, &lookup, &kind.enumerants);
    }
    for set in &grammar.sets {
        let lookup = format!("|value| ExtSet::{}.instruction(value)", set.name);
        code += &newtype("values", set.name, &lookup, &set.instructions);
    }
    code
}

fn plain_enum(
    about: &str,
    name: &str,
    variants: impl IntoIterator<Item = String>,
    last: &str,
) -> String {
    let variants: String =
        variants.into_iter().map(|variant| format!("    {variant},\n")).collect();
    let derives = "#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]";
    format!("\n/// {about}\n{derives}\npub enum {name} {{\n{variants}{last}}}\n")
}

fn newtype(declare: &str, type_name: &str, lookup: &str, entries: &[Entry]) -> String {
    let mut code = format!("\n{declare}! {{\n    {type_name}, {lookup};\n");
    for entry in entries {
        let constants = [&entry.name].into_iter().chain(&entry.aliases).map(|name| {
            let name = if type_name == "Op" { &name[2..] } else { name };
            let prefix =
                if name.starts_with(|c: char| c.is_ascii_digit()) { type_name } else { "" };
            format!("{prefix}{name} = {},", entry.value)
        });
        code += &format!("    {}\n", constants.collect::<Vec<_>>().join(" "));
    }
    code + "}\n"
}
