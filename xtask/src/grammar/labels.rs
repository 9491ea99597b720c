//! Turns the grammar's operand names into labels for one operand each.

use super::source::Operand;

/// One label, or two for a pair.
pub fn of(operand: &Operand) -> Vec<String> {
    let name = operand.name.replace(['\'', '~'], "");
    let labels: &[&str] = match (operand.kind.as_str(), name.as_str()) {
        ("IdResultType", _) => &["Result type"],
        ("IdResult", _) => &["Result"],
        ("LiteralSpecConstantOpInteger", _) => &["Opcode"],
        ("PairLiteralIntegerIdRef", _) => &["Case", "Target"],
        ("PairIdRefLiteralInteger", _) => &["Target", "Member"],
        ("IdRef", "") => &["Operand"],
        ("LiteralInteger", "") => &["Value"],
        ("LiteralString", "The name of the opaque type.") => &["Name"],
        ("PairIdRefIdRef", name) => return name.split(", ").take(2).map(sentence_case).collect(),
        (kind, "") => return vec![kind_in_words(kind)],
        (_, name) if operand.quantifier == "*" => return vec![sentence_case(&singular(name))],
        (_, name) => return vec![sentence_case(name)],
    };
    labels.iter().map(|&label| label.to_owned()).collect()
}

/// `FPFastMathMode` as `FP fast math mode`.
pub fn kind_in_words(kind: &str) -> String {
    let letters: Vec<char> = kind.trim_start_matches("Id").chars().collect();
    let mut words = String::new();
    for (at, &letter) in letters.iter().enumerate() {
        let lower = |at: usize| letters.get(at).is_some_and(|letter| letter.is_lowercase());
        if at > 0 && letter.is_uppercase() && (lower(at - 1) || lower(at + 1)) {
            words.push(' ');
        }
        words.push(letter);
    }
    sentence_case(&words)
}

/// `Member 0 type, member 1 type, ...` as `Member`, and `Indexes` as `Index`.
fn singular(list: &str) -> String {
    let first = list.split([',', '.']).next().unwrap_or(list);
    let name = first.split(|c: char| c.is_ascii_digit()).next().unwrap_or(first).trim();
    match name {
        "Indexes" => "Index",
        "Capabilities" => "Capability",
        name => name.strip_suffix('s').unwrap_or(name),
    }
    .to_owned()
}

/// Lowers the capital of every ordinary word but the first. Abbreviations stay as they are.
fn sentence_case(name: &str) -> String {
    let words = name.split_whitespace().enumerate().map(|(index, word)| {
        let ordinary = word.len() > 1 && word.chars().skip(1).all(char::is_lowercase);
        if index > 0 && ordinary { word.to_lowercase() } else { word.to_owned() }
    });
    words.collect::<Vec<_>>().join(" ")
}
