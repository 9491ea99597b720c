//! The built-in samples, and links to them.

use super::files::{Given, blob_of};
use crate::explorer::excerpt;
use crate::explorer::protocol::parse_offset;
use crate::model::Span;

pub struct Sample {
    pub name: &'static str,
    pub title: &'static str,
    pub pitch: &'static str,
    pub colour: &'static str,
    /// Built in, so that a sample opens without the network too.
    bytes: &'static [u8],
}

pub const SAMPLES: &[Sample] = &[
    Sample {
        name: "hull.dxil",
        title: "A DXIL hull shader",
        pitch: "Three signatures, and tables of which inputs affect which outputs.",
        colour: "c4",
        bytes: include_bytes!("../../www/samples/hull.dxil"),
    },
    Sample {
        name: "pixel.dxbc",
        title: "An FXC pixel shader",
        pitch: "A Direct3D 11 container: its parts, its checksum and its packed registers.",
        colour: "c2",
        bytes: include_bytes!("../../www/samples/pixel.dxbc"),
    },
    Sample {
        name: "broken.spv",
        title: "A broken SPIR-V module",
        pitch: "Several mistakes at once, each on the bytes of the operand at fault.",
        colour: "c5",
        bytes: include_bytes!("../../www/samples/broken.spv"),
    },
];

impl Sample {
    pub fn given(&self) -> Vec<Given> {
        vec![Given::new(self.name, blob_of(self.bytes))]
    }
}

/// What an address that ends in `?sample=hull.dxil&offset=0x40` asks for.
#[derive(Default)]
pub struct Link {
    pub given: Vec<Given>,
    pub selection: Option<Span>,
    /// Why some of it cannot be followed.
    pub complaint: Option<String>,
}

impl Link {
    pub fn parse(query: &str) -> Self {
        let value = |key| query.split(['?', '&']).find_map(|pair| pair.strip_prefix(key));
        let Some(name) = value("sample=") else { return Self::default() };
        let Some(sample) = SAMPLES.iter().find(|sample| sample.name == name) else {
            let complaint = format!("There is no sample called {}.", excerpt(name, 40));
            return Self { complaint: Some(complaint), ..Self::default() };
        };
        let written = value("offset=");
        let offset =
            written.and_then(parse_offset).filter(|&it| Span::of(sample.bytes).contains(it));
        let complaint = written.filter(|_| offset.is_none());
        Self {
            given: sample.given(),
            selection: offset.map(|offset| Span::new(offset, 1)),
            complaint: complaint.map(|it| format!("{name} has no offset {}.", excerpt(it, 40))),
        }
    }
}
