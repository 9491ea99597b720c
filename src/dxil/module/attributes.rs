//! Groups of attributes, and the lists that give them to a function, its result and its parameters.

use std::fmt::Write;

use hashbrown::HashMap;

use super::read::{Outcome, Record, UNKNOWN_CODE};
use crate::dxil::bitstream::{Extent, narrow};
use crate::dxil::spelling::quote;

/// A result has slot 0, and parameters those from 1.
pub const FUNCTION_SLOT: u32 = u32::MAX;

/// By code, from 1.
const NAMES: &str = "align alwaysinline byval inlinehint inreg minsize naked nest noalias nobuiltin \
    nocapture noduplicate noimplicitfloat noinline nonlazybind noredzone noreturn nounwind optsize \
    readnone readonly returned returns_twice signext alignstack ssp sspreq sspstrong sret \
    sanitize_address sanitize_thread sanitize_memory uwtable zeroext builtin cold optnone inalloca \
    nonnull jumptable dereferenceable dereferenceable_or_null convergent safestack argmemonly";

pub struct Group {
    slot: u32,
    /// As the listing writes them.
    pub text: String,
    keywords_length: usize,
    pub extent: Extent,
}

impl Group {
    /// Those that are not strings, which come first.
    pub fn keywords(&self) -> &str {
        &self.text[..self.keywords_length]
    }
}

#[derive(Default)]
pub struct Attributes {
    pub groups: Vec<Group>,
    by_id: HashMap<u32, u32>,
    by_list_and_slot: HashMap<(u32, u32), u32>,
    lists: u32,
}

impl Attributes {
    /// Lists count from 1.
    #[inline]
    pub fn group(&self, list: u32, slot: u32) -> Option<u32> {
        (list != 0).then(|| self.by_list_and_slot.get(&(list, slot)).copied())?
    }

    pub(super) fn read_list(&mut self, record: Record) -> Outcome {
        self.lists += 1;
        if record.code != 2 {
            return Err(UNKNOWN_CODE);
        }
        for &id in record.rest {
            let group = *self.by_id.get(&narrow(id)).ok_or("An attribute group is not defined")?;
            self.by_list_and_slot.insert((self.lists, self.groups[group as usize].slot), group);
        }
        Ok(())
    }

    pub(super) fn read_group(&mut self, mut record: Record) -> Outcome {
        if record.code != 3 {
            return Err(UNKNOWN_CODE);
        }
        let (id, slot, mut text) = (record.index()?, record.index()?, String::new());
        let mut read = Ok(());
        while !record.rest.is_empty() && read.is_ok() {
            text += if text.is_empty() { "" } else { " " };
            read = read_attribute(&mut record, slot, &mut text);
        }
        self.by_id.insert(id, self.groups.len() as u32);
        let keywords_length = text.split('"').next().unwrap_or_default().trim_end().len();
        self.groups.push(Group { slot, text, keywords_length, extent: record.extent });
        read
    }
}

fn read_attribute(record: &mut Record, slot: u32, text: &mut String) -> Outcome {
    let string = |record: &mut Record| -> Vec<u8> {
        std::iter::from_fn(|| Some(record.optional()).filter(|&it| it != 0))
            .map(|it| it as u8)
            .collect()
    };
    match record.number()? {
        form @ (0 | 1) => {
            let code = record.index()?;
            let name = NAMES.split(' ').nth(code.wrapping_sub(1) as usize);
            *text += &name.map_or_else(|| format!("attribute{code}"), str::to_owned);
            if form == 1 {
                let value = record.number()?;
                let _ = match (slot, name) {
                    (FUNCTION_SLOT, _) => write!(text, "={value}"),
                    (_, Some("align")) => write!(text, " {value}"),
                    _ => write!(text, "({value})"),
                };
            }
        }
        form @ (3 | 4) => {
            quote(text, &string(record));
            let value = if form == 4 { string(record) } else { Vec::new() };
            if !value.is_empty() {
                text.push('=');
                quote(text, &value);
            }
        }
        _ => return Err("An attribute has no known form"),
    }
    Ok(())
}
