//! The ranges of registers that a shader binds.

use super::{check_record_size, check_whole, skip_later_fields, table};
use crate::model::{
    BindingRange, Diagnostic, Read, Reader, Span, Spanned, Value, codes, counted, enumeration,
    grouped,
};

codes! {
    TOO_MANY = "psv/too-many-resources": "PSV0 has more resources than a table lists.";
}

/// A row of a table takes some thirty times the memory of its record.
const MOST_LISTED: u32 = 100_000;
const FIRST_SIZE: u32 = 16;
const SIZE_WITH_KIND: u32 = 24;

enumeration! {
    struct Binding(u32) {
        0: "invalid",
        1: "sampler",
        2: "CBV",
        3: "typed SRV",
        4: "raw SRV",
        5: "structured SRV",
        6: "typed UAV",
        7: "raw UAV",
        8: "structured UAV",
        9: "structured UAV with counter",
    }
}

impl Binding {
    fn register_letter(self) -> &'static str {
        match self.0 {
            1 => "s",
            2 => "b",
            3..=5 => "t",
            6..=9 => "u",
            _ => "",
        }
    }
}

enumeration! {
    pub struct Shape(u32) {
        0: "invalid",
        1: "Texture1D",
        2: "Texture2D",
        3: "Texture2DMS",
        4: "Texture3D",
        5: "TextureCube",
        6: "Texture1DArray",
        7: "Texture2DArray",
        8: "Texture2DMSArray",
        9: "TextureCubeArray",
        10: "Buffer",
        11: "ByteAddressBuffer",
        12: "StructuredBuffer",
        13: "cbuffer",
        14: "SamplerState",
        15: "tbuffer",
        16: "RaytracingAccelerationStructure",
        17: "FeedbackTexture2D",
        18: "FeedbackTexture2DArray",
    }
}

pub struct Resource {
    binding: Spanned<Binding>,
    space: Spanned<u32>,
    lower: Spanned<u32>,
    upper: Spanned<u32>,
    shape: Option<Spanned<Shape>>,
    span: Span,
}

impl Resource {
    pub fn binding(&self) -> BindingRange {
        let Self { binding, space, lower, upper, shape, span } = *self;
        let kind = binding.map(|it| it.to_string());
        let shape = shape.map(|shape| shape.map(|it| it.to_string()));
        BindingRange { kind, space, lower, upper, shape, span }
    }

    /// Such as `t0–t3, space 1`.
    fn registers(&self) -> String {
        let (letter, lower) = (self.binding.value.register_letter(), self.lower.value);
        let range = match self.upper.value {
            upper if upper == lower => String::new(),
            u32::MAX => " and up".to_owned(),
            upper => format!("–{letter}{upper}"),
        };
        match self.space.value {
            0 => format!("{letter}{lower}{range}"),
            space => format!("{letter}{lower}{range}, space {space}"),
        }
    }
}

pub fn read(r: &mut Reader, resources: &mut Vec<Resource>) -> Read<()> {
    table(r, "Resources", |r| {
        let Spanned { value: count, span } = r.field::<u32>("Count")?;
        r.describe_group(|group| group.value = Value::Unsigned(count.into()));
        if count == 0 {
            return Ok(());
        }
        let stride = r.field("Record size")?;
        check_record_size(r, "a resource", stride, FIRST_SIZE)?;
        let records = r.records("Resources", count, stride.value, |r, index| {
            read_resource(r).map(|resource| (index < MOST_LISTED).then(|| Box::new(resource)))
        });
        let whole = check_whole(&records, count);
        *resources = records.into_iter().flatten().map(|resource| *resource).collect();
        if whole.is_ok() && count > MOST_LISTED {
            let (all, listed) = (counted(count, "resource"), grouped(MOST_LISTED.into()));
            let message = format!("Of {all}, the tree shows all, and tables the first {listed}");
            r.report(Diagnostic::warning(TOO_MANY, span, message));
        }
        whole
    })
}

fn read_resource(r: &mut Reader) -> Read<Resource> {
    let mut resource = Resource {
        span: r.bounds(),
        binding: r.field("Type")?,
        space: r.field("Space")?,
        lower: r.field("First register")?,
        upper: r.field("Last register")?,
        shape: None,
    };
    if resource.upper.value == u32::MAX {
        r.describe_last(|node| node.note = "unbounded".into());
    }
    if resource.span.length >= SIZE_WITH_KIND {
        resource.shape = Some(r.field("Kind")?);
        r.flags::<u32>("Flags", &["Used by 64-bit atomics"])?;
    }
    r.describe_group(|node| {
        node.label = resource.binding.value.to_string().into();
        node.value = resource.registers().into();
    });
    skip_later_fields(r).map(|()| resource)
}
