//! FXC's STAT: instruction counts, and a copy of some declarations.

use crate::container::parts::Contents;
use crate::model::{Fact, Read, Reader, Span, counted};
use crate::sm4;

/// Shader model 4 has the first 29, and older compilers wrote one fewer.
#[rustfmt::skip]
const LABELS: [&str; 37] = [
    "Instructions", "Temporary registers", "Constant definitions", "Declarations",
    "Float instructions", "Signed integer instructions", "Unsigned integer instructions",
    "Static flow control", "Dynamic flow control", "Macro instructions",
    "Indexable temporary registers", "Array instructions", "Cuts", "Emits", "Texture samples",
    "Texture loads", "Texture comparisons", "Texture samples with a bias",
    "Texture samples with gradients", "Moves", "Conditional moves", "Conversions",
    "Bitwise instructions", "Input primitive", "Output topology", "Most output vertices", "Gathers",
    "Level of detail queries", "Runs for each sample", "Geometry shader instances", "Control points",
    "Tessellator output", "Partitioning", "Domain", "Barriers", "Atomic instructions", "Stores",
];
const FEWEST: usize = 28;

pub const INSTRUCTIONS: usize = 0;
pub const SAMPLE_FREQUENCY: usize = 28;
pub const CONTROL_POINTS: usize = 30;
pub const OUTPUT_PRIMITIVE: usize = 31;
pub const PARTITIONING: usize = 32;
pub const DOMAIN: usize = 33;

pub struct Statistics {
    /// Zero where the part is too short to say.
    pub values: [u32; LABELS.len()],
    offset: u32,
}

fn text(index: usize, value: u32) -> String {
    let names = match index {
        23 => sm4::INPUT_PRIMITIVE.names,
        24 => sm4::TOPOLOGY.names,
        SAMPLE_FREQUENCY => &["no", "yes"],
        OUTPUT_PRIMITIVE => sm4::OUTPUT_PRIMITIVE.names,
        PARTITIONING => sm4::PARTITIONING.names,
        DOMAIN => sm4::DOMAIN.names,
        _ => &[],
    };
    names.get(value as usize).map_or_else(|| value.to_string(), |name| (*name).to_owned())
}

impl Statistics {
    pub fn span(&self, index: usize) -> Span {
        Span::new(self.offset + index as u32 * 4, 4)
    }

    /// Those that are not zero.
    pub fn facts(&self) -> Vec<Fact> {
        let set = self.values.into_iter().enumerate().filter(|&(_, value)| value != 0);
        set.map(|(at, value)| Fact::new(LABELS[at], text(at, value), self.span(at))).collect()
    }
}

pub fn read(r: &mut Reader, contents: &mut Contents) -> Read<()> {
    let mut statistics = Statistics { values: [0; LABELS.len()], offset: r.position() };
    let count = (r.remaining().length as usize / 4).max(FEWEST);
    for (index, label) in LABELS.into_iter().enumerate().take(count) {
        let value = r.field::<u32>(label)?.value;
        r.describe_last(|node| node.value = text(index, value).into());
        statistics.values[index] = value;
    }
    r.describe_group(|part| {
        part.value = counted(statistics.values[INSTRUCTIONS], "instruction").into()
    });
    contents.fxc.statistics.get_or_insert(statistics);
    Ok(())
}
