//! One instruction: its mnemonic with what is joined to it, and its operands.

use super::operands::{self, Tokens};
use super::{Word, is_line_over};
use crate::d3d9::instruction::{CO_ISSUED, CONTROLS, LENGTH, PREDICATED, predicate_place};
use crate::d3d9::opcodes::{BREAKP, COMPARISONS, DCL, OPCODES, Opcode, Slot};
use crate::d3d9::operand::{
    MARK, MASK, RESULT, RESULT_MODIFIERS, SCALES, SHIFT, SWIZZLE, TEXTURE, TEXTURES, USAGE_INDEX,
    USAGES, bits,
};
use crate::d3d9::version::Version;
use crate::model::{Scanned, Scanner, Spanned, counted, suggestion};

/// What a mnemonic says, as bits of the tokens that hold it.
#[derive(Default)]
struct Suffixes {
    comparison: Option<u32>,
    usage: Option<u32>,
    destination: u32,
}

pub fn assemble(s: &mut Scanner, version: Version, words: &mut Vec<Word>) -> Scanned<()> {
    let is_co_issued = s.eat("+");
    let mut predicate = None;
    if s.eat("(") {
        predicate = Some(operands::source(s, version)?);
        s.expect(")")?;
    }
    let mnemonic = s.name("an instruction")?;
    let (opcode, suffixes) = identify(s, mnemonic, version)?;
    let mut operands = match opcode.code {
        BREAKP => vec![condition(s, version, suffixes.destination)?],
        _ => operand_list(s, opcode, &suffixes, mnemonic, version)?,
    };
    let controls = suffixes.comparison.or(opcode.controls.map(u32::from)).unwrap_or(0);
    let mut token = u32::from(opcode.code) | controls << CONTROLS.shift;
    token |= u32::from(is_co_issued) << CO_ISSUED.shift;
    if let Some(predicate) = predicate {
        token |= 1 << PREDICATED.shift;
        operands.insert(predicate_place(opcode.operands), predicate);
    }
    let tokens = || operands.iter().flat_map(|&(token, index)| [Some(token), index]).flatten();
    if version.major() >= 2 {
        token |= (tokens().count() as u32) << LENGTH.shift;
    }
    words.extend([Spanned::new(token, mnemonic.span)].into_iter().chain(tokens()));
    Ok(())
}

fn identify(
    s: &mut Scanner,
    mnemonic: Spanned<&str>,
    version: Version,
) -> Scanned<(&'static Opcode, Suffixes)> {
    let lower = mnemonic.value.to_ascii_lowercase();
    let (mut pieces, mut suffixes) = (lower.split('_'), Suffixes::default());
    let mut name = pieces.next().unwrap_or_default();
    let rows = |name| OPCODES.iter().filter(move |row: &&Opcode| row.name == name);
    let fail = |s: &Scanner, message: String| s.error(mnemonic.span, message);
    if rows(name).next().is_none() {
        let hint = suggestion(name, OPCODES.iter().map(|row| row.name));
        return Err(fail(s, format!("`{name:.60}` is no Direct3D 9 instruction{hint}")));
    }
    for piece in pieces {
        let wrong =
            || fail(s, format!("`_{piece:.60}` is no modifier that `{name}` can take here"));
        suffixes.add(piece).ok_or_else(wrong)?;
    }
    if name == "break" && suffixes.comparison.is_none() && !is_line_over(s) {
        name = "breakp";
    }
    let mut forms = rows(name).filter(|row| row.is_in(version)).peekable();
    forms.peek().ok_or_else(|| fail(s, format!("`{version}` has no `{name}`")))?;
    let opcode = forms.find(|row| row.controls.is_none() == suffixes.comparison.is_some());
    let opcode = opcode.ok_or_else(|| match suffixes.comparison {
        Some(_) => fail(s, format!("`{name}` takes no comparison")),
        None => fail(s, format!("`{name}` needs a comparison, such as `{name}_gt`")),
    })?;
    let has_result = opcode.operands.contains(&Slot::Destination) || opcode.code == BREAKP;
    if suffixes.usage.is_some() && opcode.code != DCL || suffixes.destination != 0 && !has_result {
        return Err(fail(s, format!("`{name}` does not take the modifiers of `{lower:.60}`")));
    }
    Ok((opcode, suffixes))
}

impl Suffixes {
    /// `None` if `piece` is unknown, or contradicts an earlier one.
    fn add(&mut self, piece: &str) -> Option<()> {
        let find = |names: &[&str], name: &str| {
            names.iter().position(|it| *it == name && !name.is_empty()).map(|at| at as u32)
        };
        let once = |slot: &mut Option<u32>, value| slot.replace(value).is_none().then_some(());
        if let Some(bit) = find(&RESULT_MODIFIERS, piece) {
            self.destination |= 1 << bit << RESULT.shift;
            Some(())
        } else if let Some(scale) = find(&SCALES, piece) {
            (bits(SHIFT, self.destination) == 0).then(|| self.destination |= scale << SHIFT.shift)
        } else if let Some(comparison) = find(&COMPARISONS, piece) {
            once(&mut self.comparison, comparison)
        } else if let Some(texture) = find(&TEXTURES, piece) {
            once(&mut self.usage, texture << TEXTURE.shift)
        } else {
            let (name, digits) = piece.split_at(piece.trim_end_matches(char::is_numeric).len());
            let index = if digits.is_empty() {
                0
            } else {
                digits.parse().ok().filter(|&it: &u32| it < 16)?
            };
            once(&mut self.usage, find(&USAGES, name)? | index << USAGE_INDEX.shift)
        }
    }
}

fn operand_list(
    s: &mut Scanner,
    opcode: &Opcode,
    suffixes: &Suffixes,
    mnemonic: Spanned<&str>,
    version: Version,
) -> Scanned<Vec<Tokens>> {
    let miscount = |s: &Scanner| {
        let listed = opcode.operands.iter().filter(|&&slot| slot != Slot::Usage).count();
        let (name, wanted) = (mnemonic.value, counted(listed, "operand"));
        s.error(s.since(mnemonic.span.offset), format!("In `{version}`, `{name}` takes {wanted}"))
    };
    let (mut operands, mut is_first) = (Vec::new(), true);
    for &slot in opcode.operands {
        if slot == Slot::Usage {
            operands.push((mnemonic.map(|_| MARK | suffixes.usage.unwrap_or(0)), None));
            continue;
        }
        if is_line_over(s) {
            return Err(miscount(s));
        }
        if !std::mem::take(&mut is_first) {
            s.expect(",")?;
        }
        operands.push(match slot {
            Slot::Destination => operands::destination(s, version, suffixes.destination)?,
            Slot::Float => (s.float()?, None),
            Slot::Integer => (s.integer()?, None),
            Slot::Boolean => (operands::boolean(s)?, None),
            _ => operands::source(s, version)?,
        });
    }
    if s.rest().starts_with(',') { Err(miscount(s)) } else { Ok(operands) }
}

/// The operand of `breakp`, which FXC lists as if it were a destination.
fn condition(s: &mut Scanner, version: Version, modifiers: u32) -> Scanned<Tokens> {
    let mut ahead = *s;
    match operands::destination(&mut ahead, version, modifiers) {
        Ok((token, None)) if modifiers != 0 || bits(MASK, token.value) == 0 => {
            *s = ahead;
            let swizzle = (bits(MASK, token.value) & 3) * 0x55;
            Ok((token.map(|it| it & !(0xFF << SWIZZLE.shift) | swizzle << SWIZZLE.shift), None))
        }
        Err(problem) if modifiers != 0 => Err(problem),
        _ => operands::source(s, version),
    }
}
